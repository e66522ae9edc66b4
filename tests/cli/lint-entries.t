## Entries in all their spellings. `try` prints a line for each finding, with its fix.
$ brief() { tfhush lint --json "$@" | python3 -c 'import json, sys
> for d in json.load(sys.stdin)["diagnostics"]:
>     fix = d.get("fix")
>     print(d["range"]["start"]["line"], d["severity"], d.get("rule"), *([fix["safety"] + ":", fix["description"]] if fix else []))'; }
$ try() { printf 'resource "%s" "it" {\n%b\nlifecycle {\nignore_changes = %s\n}\n}\n' "$1" "$2" "$3" > main.tf; brief; }
$ DISK='root_block_device { volume_size = 1 }'

## What is no list.
$ for list in '"all"' '"*"' ALL tags '"tags"' null var.x; do try aws_instance '' "$list"; done
4 error all-spelling safe: Write ignore_changes = all
4 error all-spelling safe: Write ignore_changes = all
4 error all-spelling safe: Write ignore_changes = all
4 error not-static safe: Put it in brackets
4 error not-static safe: Put it in brackets
4 error not-static
4 error not-static

## What is no path.
$ for entry in '(ami)' '"${ami}"' 'tags[Name]' tags.example.com/owner "\"tags['a']\"" 'tags[*]' 'tags[-1]' '"ta*"' '""' '"tags.%"' '"tags[true]"' null count aws_instance.it.ami; do
>   echo "$entry: $(try aws_instance '' "[$entry]")"; done
(ami): 4 error not-static safe: Write ami
"${ami}": 4 error not-static safe: Write ami
tags[Name]: 4 error not-static safe: Write tags["Name"]
tags.example.com/owner: 4 error not-static safe: Write tags["example.com/owner"]
"tags['a']": 4 error legacy-path safe: Write tags["a"]
tags[*]: 4 error wildcard-path safe: Write tags
tags[-1]: 4 error not-static
"ta*": 4 error wildcard-path
"": 4 error not-static
"tags.%": 4 error legacy-path manual: Write tags, to ignore all of it
"tags[true]": 4 error legacy-path safe: Write tags["true"]
null: 4 error unknown-name
count: 4 error unknown-name
aws_instance.it.ami: 4 error address-prefix safe: Write ami

## A name that is a configured key, or stands one level too deep.
$ try aws_instance "tags = { Owner = 1 }\nami = 1\n$DISK" '[Owner, root_block_device[0].ami]'
6 error unknown-name safe: Write tags["Owner"]
6 error unknown-name safe: Write ami

## The type of the value decides below a dynamic attribute, and an unknown type decides nothing.
$ echo 'variable "any" {}
> variable "map" { type = map(string) }
> variable "n" { type = number }' > variables.tf
$ for input in '{ a = 1 }' 'tomap({ a = 1 })' var.map var.any '[1]' 'toset([1])' '"text"'; do
>   echo "$input:" $(for entry in input.a 'input["a"]' 'input[0]'; do try terraform_data "input = $input" "[$entry]" | cut -d' ' -f3 | grep . || echo ok; done); done
{ a = 1 }: ok hides-too-much invalid-index
tomap({ a = 1 }): map-key-by-dot ok invalid-index
var.map: map-key-by-dot ok invalid-index
var.any: ok ok ok
[1]: missing-index hides-too-much ok
toset([1]): path-into-set hides-too-much path-into-set
"text": path-into-text hides-too-much path-into-text
$ try terraform_data 'input = { replicas = 1 }' '[input.replica, input.other.x, input[null]]'
4 warning not-written unsafe: Write input.replicas
4 warning not-written manual: Write input, to ignore all of it
4 error invalid-index

## A dynamic block counts when its number is known, and else says nothing.
$ for each in '[1]' 'range(var.n)' 'terraform.workspace == "a" ? [1, 2] : []'; do
>   echo "$each: $(try aws_lb_listener "load_balancer_arn = 1\ndynamic \"default_action\" {\nfor_each = $each\ncontent { type = 1 }\n}" '[default_action[1].type]')"; done
[1]: 8 warning index-out-of-range manual: Write default_action, to ignore all of it
range(var.n): 
terraform.workspace == "a" ? [1, 2] : []: 

## Both spellings of a key, or a key that really has a star, are meant.
$ try aws_instance 'tags = { Name = 1, "a*" = 2 }' '[tags["Name"], tags["name"], tags["a*"]]'

## No message shows the keys of a sensitive value.
$ try terraform_data 'input = sensitive({ hunter2 = 1, b = 2 })' '[input["b"], input.Hunter2]'
4 warning hides-too-much unsafe: Write input.b
4 warning not-written manual: Write input, to ignore all of it
$ tfhush lint --json | grep -c hunter2
0
[1]

## Default tags.
$ echo 'provider "aws" {
>   default_tags { tags = { Revision = 2 } }
> }' > provider.tf
$ try aws_instance '' '[tags["Revision"], id]'
4 warning wrong-tag-map manual: Add tags_all["Revision"]
4 notice computed-only manual: Remove the entry
$ try aws_instance '' '[tags["Revision"], tags_all["Revision"]]'
$ rm provider.tf

## What one release rejects and another takes is no error until the major is pinned.
$ try helm_release 'name = 1\nchart = 1' '[postrender[0].binary_path]'
5 notice invalid-index manual: Write postrender.binary_path, if that is meant
$ echo 'terraform {
>   required_providers { helm = "~> 3.0" }
> }' > versions.tf
$ brief
5 error invalid-index safe: Write postrender.binary_path

## OpenTofu lets some indices through that then do nothing.
$ try helm_release 'name = 1\nchart = 1' '[timeouts[0].create]' >/dev/null; brief --dialect opentofu
5 warning invalid-index unsafe: Write timeouts.create
$ rm versions.tf

## Without a schema, only what needs none.
$ try acme_thing 'labels = { a = 1 }\nat = uuid()' '[labels["a"], labels.b, "rule.0.port", "rule.0.env.KEY", self.size, var.n, all]'
1 notice no-schema
3 warning perpetual-diff unsafe: Add at to ignore_changes
5 error legacy-path safe: Write rule[0].port
5 error legacy-path manual: Write rule[0].env.KEY, if that is meant
5 error address-prefix safe: Write size
5 error address-prefix
5 error all-spelling safe: Write ignore_changes = all

## Override files: an empty list clears nothing, and no list undoes all.
$ over() { printf 'resource "aws_instance" "it" {\nlifecycle { ignore_changes = %s }\n}\n' "$2" > override.tf; try aws_instance '' "$1"; }
$ over '[ami]' '[]'
2 warning empty-list safe: Remove ignore_changes
$ over all '[ami]'
4 notice ignore-all
2 warning overridden-list
$ over '[ami, amj]' all
4 notice overridden-list
4 error unknown-name safe: Write ami
4 notice overridden-list
2 notice ignore-all
$ over '[tags["a"], "a.0"]' '[tags, arn]'
4 error legacy-path
2 warning computed-only manual: Remove the entry
$ rm override.tf

## Triggers.
$ cat > main.tf <<'END'
> resource "terraform_data" "one" { input = { a = 1 } }
> resource "terraform_data" "two" { count = 2 }
> resource "terraform_data" "each" { for_each = toset(["a"]) }
> resource "terraform_data" "frozen" {
>   input = 1
>   lifecycle { ignore_changes = [input] }
> }
> data "aws_region" "here" {}
> resource "terraform_data" "it" {
>   lifecycle {
>     replace_triggered_by = [
>       terraform_data.one, terraform_data.one.input.a, terraform_data.one.output.b,
>       terraform_data.two, terraform_data.two[1].id, terraform_data.each["a"], terraform_data.frozen.id,
>       terraform_data.onr,
>       data.aws_region.here,
>       terraform_data.it.input,
>       terraform_data.one[0],
>       terraform_data.two.input,
>       terraform_data.two[2],
>       terraform_data.two["0"],
>       terraform_data.two[count.index],
>       terraform_data.each["b"],
>       terraform_data.one.input["a"],
>       terraform_data.one.input.b,
>       terraform_data.frozen.input,
>     ]
>   }
> }
> END
$ tfhush lint | grep -E '^[a-z0-9]|  = '
error[trigger-fails]: Trigger fails in a plan
14 |       terraform_data.onr,
   = This module declares no terraform_data.onr. Did you mean "terraform_data.one"?
   = unsafe fix: Write terraform_data.one
error[trigger-fails]: Trigger fails in a plan
15 |       data.aws_region.here,
   = Only a managed resource has a planned change to watch. Store this value as the input of a terraform_data, and watch that.
error[trigger-fails]: Trigger fails in a plan
16 |       terraform_data.it.input,
   = A resource cannot watch itself. Store the value as the input of a terraform_data, and watch that.
error[trigger-fails]: Trigger fails in a plan
17 |       terraform_data.one[0],
   = terraform_data.one has neither count nor for_each, so it takes no key in brackets.
error[trigger-fails]: Trigger fails in a plan
18 |       terraform_data.two.input,
   = terraform_data.two has several instances, so a key in brackets must come before an attribute.
error[trigger-fails]: Trigger fails in a plan
19 |       terraform_data.two[2],
   = terraform_data.two has no instance with this key.
error[trigger-fails]: Trigger fails in a plan
20 |       terraform_data.two["0"],
   = terraform_data.two has count, so its keys are numbers, and a string is not converted.
error[trigger-fails]: Trigger fails in a plan
21 |       terraform_data.two[count.index],
   = terraform_data.two is picked by count.index, and this resource has no count.
error[trigger-fails]: Trigger fails in a plan
22 |       terraform_data.each["b"],
   = terraform_data.each has no instance with this key.
warning[trigger-never-fires]: Trigger never fires
23 |       terraform_data.one.input["a"],
   = input is an object, not a map. Only a dot reaches what it holds. Terraform accepts the trigger, and never sees a change in it.
   = unsafe fix: Write input.a as the attribute
warning[trigger-never-fires]: Trigger watches what is not there
24 |       terraform_data.one.input.b,
   = terraform_data.one does not set input.b, so the trigger fires only if that is added.
warning[trigger-never-fires]: Trigger watches what is ignored
25 |       terraform_data.frozen.input,
   = terraform_data.frozen ignores changes to input, so no edit of it fires this trigger. Only a replacement of that resource can.
9 errors, 3 warnings. 2 fixes may change the plan, and wait for --fix --unsafe-fixes.
$ tfhush validate
Valid: 1 module checked.

## A trigger that is no plain reference is valid, and fails in a plan.
$ mkdir triggers; cd triggers
$ watch() { printf 'resource "terraform_data" "source" { count = 2 }\nresource "terraform_data" "it" {\ncount = 1\nlifecycle { replace_triggered_by = %s }\n}\n' "$1" > main.tf; echo "$1: validate $(tfhush validate > /dev/null; echo $?), plan $(tfhush plan > /dev/null 2>&1; echo $?)"; brief; }
$ for entry in '(terraform_data.source)' '"${terraform_data.source[0].id}"' 'lower(terraform_data.source[0].id)' 'terraform_data.source[*].id' 'terraform_data.source[count.index + 1]' '[for one in terraform_data.source : one.id]'; do watch "[$entry]"; done
[(terraform_data.source)]: validate 0, plan 1
4 error trigger-fails safe: Write terraform_data.source
["${terraform_data.source[0].id}"]: validate 0, plan 1
4 error trigger-fails safe: Write terraform_data.source[0].id
[lower(terraform_data.source[0].id)]: validate 0, plan 1
4 error trigger-fails
[terraform_data.source[*].id]: validate 0, plan 1
4 error trigger-fails
[terraform_data.source[count.index + 1]]: validate 0, plan 1
4 error trigger-fails
[[for one in terraform_data.source : one.id]]: validate 0, plan 1
4 error trigger-fails
$ for list in '[resource.terraform_data.source[count.index]]' '["terraform_data.source"]' terraform_data.source '[terraform_data.sorce[0]]' '[timestamp()]' '[[terraform_data.source, terraform_data.it]]'; do watch "$list"; done
[resource.terraform_data.source[count.index]]: validate 0, plan 0
["terraform_data.source"]: validate 1, plan 1
4 error validate safe: Write terraform_data.source
terraform_data.source: validate 1, plan 1
4 error validate safe: Put it in brackets
[terraform_data.sorce[0]]: validate 0, plan 1
4 error trigger-fails unsafe: Write terraform_data.source
[timestamp()]: validate 1, plan 1
4 error validate
[[terraform_data.source, terraform_data.it]]: validate 1, plan 1
4 error validate

## A template of constant parts is a quoted path.
$ for list in '["in${"put"}"]' '["in${var.x}"]'; do try terraform_data 'input = 1' "$list"; done
4 warning quoted-path safe: Write input
4 error not-static

## A key that stands for a position, a longer address, and dots after a key that the map has.
$ try aws_instance "$DISK" '[root_block_device["first"].volume_size, resource.aws_instance.it.ami]'
4 warning invalid-index unsafe: Write root_block_device[0].volume_size
4 error address-prefix safe: Write ami
$ try terraform_data 'input = [{ name = "db", image = 1 }, { name = "web", image = 2 }]' '[input["web"].image, input["cache"].image]'
4 warning invalid-index unsafe: Write input[1].image
4 warning invalid-index
$ try aws_instance 'tags = { Spec = "{}" }' '[tags.Spec.size, tags.cost.centre]'
4 error path-into-text manual: Write tags["Spec.size"], if that is meant
4 error path-into-text safe: Write tags["cost.centre"]

## A misspelt argument of lifecycle.
$ echo 'resource "terraform_data" "it" {
>   lifecycle { ignore_change = [input] }
> }' > main.tf; tfhush lint --fix; sed -n 2p main.tf
Made 1 fix in 1 file. Nothing is left.
  lifecycle { ignore_changes = [input] }
$ rm main.tf; echo '{"resource": {"terraform_data": {"it": {"lifecycle": {"prevent_destory": true}}}}}' > main.tf.json; tfhush lint --fix; cat main.tf.json; rm main.tf.json
Made 1 fix in 1 file. Nothing is left.
{"resource": {"terraform_data": {"it": {"lifecycle": {"prevent_destroy": true}}}}}

## One rewrite is clearly meant: a single block, a near miss in an object, each.value as a key.
$ mkdir clear; cd clear; cat > main.tf <<'END'
> resource "aws_instance" "single" {
>   lifecycle { ignore_changes = [root_block_device[0].volume_size, root_block_device[0].iops] }
> }
> resource "terraform_data" "near" {
>   for_each = toset(["a"])
>   input    = { release = 1, node1 = 1, spec = { replicas = 1 } }
>   lifecycle { ignore_changes = [input.relase, input.spec.replica, input.node2] }
> }
> resource "terraform_data" "watcher" {
>   for_each = toset(["a"])
>   lifecycle { replace_triggered_by = [terraform_data.near[each.value].id] }
> }
> END
$ tfhush lint --fix --unsafe-fixes --format compact | sed 's/\. .*\. W/. W/'; grep lifecycle main.tf
main.tf:7:69: warning: Path is not in the configuration. Write input.node1, if that is meant. [not-written]
  lifecycle { ignore_changes = [root_block_device] }
  lifecycle { ignore_changes = [input.release, input.spec.replicas, input.node2] }
  lifecycle { replace_triggered_by = [terraform_data.near[each.key].id] }
