$ inputs() { tfhush plan --json --show-sensitive "$@" | python3 -c 'import json, sys
> for entry in json.load(sys.stdin)["resource_changes"]:
>     print(json.dumps(entry["change"]["after"]["input"]))'; }

## What does not depend on the instance is worked out once.  Each instance still gets its own value.
$ cat >main.tf <<'END'
> locals { m = { for i in range(1000) : format("k%04d", i) => { n = i } } }
> resource "terraform_data" "a" {
>   count = 300
>   input = [
>     keys(local.m)[count.index] == format("k%04d", count.index),
>     element(values(local.m), count.index).n == count.index,
>     values(local.m).*.n[count.index] == count.index,
>     [for item in local.m : item.n + floor(count.index / 10)][0] == floor(count.index / 10),
>     index(concat(keys(local.m), keys(local.m)), format("k%04d", count.index)) == count.index,
>     contains(keys(local.m), format("k%04d", count.index * 4)) == (count.index < 250),
>     (count.index % 2 == 0 ? keys(local.m) : reverse(keys(local.m)))[0] == (count.index % 2 == 0 ? "k0000" : "k0999"),
>     issensitive([for comma in [[",", sensitive(",")][min(1, floor(count.index / 100))]] : join(comma, keys(local.m))][0]) == (count.index >= 100),
>   ]
> }
> END
$ inputs | uniq -c | tr -s ' '
 300 [true, true, true, true, true, true, true, true]

## The same goes for the instances of a module, and for names that loops bind.
$ mkdir m; cat >m/main.tf <<'END'
> variable "settings" {}
> variable "numbers" { type = list(string) }
> resource "terraform_data" "a" {
>   input = [
>     keys(var.settings.m)[0] == var.settings.first,
>     var.numbers[0] == var.settings.first,
>     [for item in [1, 1, 1, 2] : [for item in concat([item], var.numbers) : item][0]],
>   ]
> }
> END
$ cat >main.tf <<'END'
> locals {
>   lists = [range(1000, 2000), range(2000, 3000)]
>   maps  = [for list in local.lists : { for n in list : n => n }]
> }
> module "m" {
>   source   = "./m"
>   count    = 40
>   numbers  = local.lists[floor(count.index / 10) % 2]
>   settings = { m = local.maps[floor(count.index / 10) % 2], first = "${floor(count.index / 10) % 2 + 1}000" }
> }
> END
$ inputs | uniq -c | tr -s ' '
 40 [true, true, [1, 1, 1, 2]]

## A fault in one instance is found after many have passed.
$ cat >main.tf <<'END'
> resource "terraform_data" "a" {
>   count = 50
>   input = [for n in range(1000) : n + (count.index < 49 ? 1 : "x")][0]
> }
> END
$ tfhush plan 2>&1 | grep 'This is in'
  = This is in terraform_data.a[49].
