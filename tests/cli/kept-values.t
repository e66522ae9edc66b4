## What ignore_changes keeps in state, and what a rule hides, stay hidden wherever they flow.
$ . "$TOP/tests/cli/small-plans.sh"
$ cat >main.tf <<'END'
> variable "first" { default = "placeholder" }
> resource "terraform_data" "a" {
>   input = var.first
>   lifecycle { ignore_changes = [input] }
> }
> module "m" {
>   source = "./m"
>   text   = terraform_data.a.output
> }
> resource "terraform_data" "stranger" { input = "set-outside ${terraform_data.a.id}" }
> output "copy" { value = module.m.json }
> END
$ mkdir m; cat >m/main.tf <<'END'
> variable "text" {}
> resource "terraform_data" "reader" { input = { url = "db://${var.text}@host", port = 5432 } }
> output "json" { value = jsonencode({ key = var.text, size = 2 }) }
> END
$ echo '{"version":4,"resources":[{"mode":"managed","type":"terraform_data","name":"a","provider":"provider[\"terraform.io/builtin/terraform\"]",
>   "instances":[{"attributes":{"id":"1","input":{"value":"set-outside","type":"string"},"output":{"value":"set-outside","type":"string"}}}]}]}' >terraform.tfstate

## A block that reads the kept value does not show it. One that has the same text by chance does.
$ tfhush plan | grep ' = '
      + id     = (known after apply)
      + input  = "set-outside 1"
      + output = (known after apply)
      + id     = (known after apply)
      + input  = {
          + port = 5432
          + url  = (ignored value)
      + output = (known after apply)
  + copy = (ignored value)
    = input  by ignore_changes at main.tf:4
$ tfhush plan --show-suppressed | grep -c set-outside
4

## The same for review, which takes ignore_changes from the configuration beside the plan.
$ kept='{"id":"1","input":"set-outside","output":"set-outside"}'
$ plan "$(change terraform_data.a no-op "$kept" "$kept"),$(change terraform_data.stranger create null '{"input":"set-outside 1"}')" \
>   '"output_changes":{"copy":{"actions":["create"],"after":"is set-outside"}},"configuration":{"root_module":{"resources":[
>   {"address":"terraform_data.a","expressions":{"input":{"references":["var.first"]}}}]}}'
$ member 'c["change"]["after"]'
{"id": "1", "input": null, "output": null}
$ tfhush review - <plan.json | grep ' = '
      + input = "set-outside 1"
  + copy = (ignored value)

## eval marks what a report masks before the expression sees it, however short it is.
$ echo 'resource "terraform_data" "pin" {
>   for_each = toset(["x"])
>   input    = { code = "42", name = "door" }
> }' >pin.tf; rule 'address = "*.pin"' 'hide_output = [input.code]'
$ tfhush eval --dir . '[upper(terraform_data.a.output), module.m.json, terraform_data.a.id, var.first]'
[
  (sensitive value),
  (sensitive value),
  "1",
  "placeholder",
]
$ tfhush eval --dir . '[for p in terraform_data.pin : [p.input.code + 1, p.input.name]]'
[
  [
    (sensitive value),
    "door",
  ],
]
$ tfhush eval --dir . --show-sensitive '[upper(terraform_data.a.output), terraform_data.pin["x"].input.code]'
[
  "SET-OUTSIDE",
  "42",
]

## Neither shows in a message or a quoted line, in any command that plans.
$ echo 'check "c" {
>   assert {
>     condition     = terraform_data.a.input == ""
>     error_message = "It is ${terraform_data.a.input}."
>   }
> }' >check.tf
$ for command in plan expand fingerprint 'eval 1 --dir .'; do
>   TFHUSH_KEY=0123456789abcdef tfhush $command 2>&1 | grep '^  = ' | head -n 1
> done
  = The condition is false. Its error message is not shown, since it holds a sensitive value.
  = The condition is false. Its error message is not shown, since it holds a sensitive value.
  = The condition is false. Its error message is not shown, since it holds a sensitive value.
  = The condition is false. Its error message is not shown, since it holds a sensitive value.
$ echo 'resource "terraform_data" "b" { input = { code = "1234", name = var.missing } }' >check.tf
$ tfhush plan 2>&1 | grep '^1 '
1 | ...ource "terraform_data" "b" { input = { (sensitive) = (sensitive), (sensitive) = var.missing } }
$ rm check.tf pin.tf

## The keys of a sensitive map stay out of replace_paths and out of the fingerprint file.
$ plan "$(change t_t.a delete,create '{"m":{"ann":1}}' '{"m":{"ann":2}}' '"after_sensitive":{"m":true},"replace_paths":[["m","ann"]]')"
$ member 'c["change"]["replace_paths"]'
[["m"]]
$ member 'c["change"]["replace_paths"]' --show-sensitive
[["m", "ann"]]
$ echo 'resource "terraform_data" "users" { input = sensitive({ ann = "pw-1", bob = "pw-2" }) }' >main.tf
$ rule 'write_only = [input["*"]]'; export TFHUSH_KEY=0123456789abcdef
$ tfhush fingerprint; grep -c ann .tfhush-fingerprints.json
Recorded 1 (1 new, 0 changed) in .tfhush-fingerprints.json.
0
[1]
$ sed -i 's/ann/cat/' main.tf; tfhush fingerprint
Recorded 1 (0 new, 1 changed) in .tfhush-fingerprints.json.

## An ignored tag is a plain word: reading another attribute of its resource masks nothing.
$ rm .tfhush.hcl; cat >main.tf <<'END'
> resource "aws_vpc" "a" {
>   tags = local.tags
>   lifecycle { ignore_changes = [tags] }
> }
> resource "aws_subnet" "near" { cidr_block = aws_vpc.a.cidr_block }
> resource "aws_subnet" "heir" { tags = aws_vpc.a.tags_all }
> resource "aws_subnet" "next" { cidr_block = aws_subnet.heir.cidr_block }
> locals { tags = {} }
> END
$ tagged='{"tags":{"Name":"production-db","Stage":"production"}}' vpc='{"tags":{"Stage":"production"},"tags_all":{"Stage":"production"}}'
$ plan "$(change aws_vpc.a no-op "$vpc" "$vpc")$(for name in near heir next; do printf ,; change aws_subnet.$name create null "$tagged"; done),
>   $(change aws_subnet.gone delete "$tagged" null)"
$ tfhush review plan.json | grep '# aws\|" *= \|tags.*(ign'
  # aws_subnet.near will be created
          + "Name"  = "production-db"
          + "Stage" = "production"
  # aws_subnet.heir will be created
      + tags = (ignored value)
  # aws_subnet.next will be created
          + "Name"  = "production-db"
          + "Stage" = "production"
  # aws_subnet.gone will be destroyed
          - "Name"  = "production-db"
          - "Stage" = (ignored value)
  # aws_vpc.a
