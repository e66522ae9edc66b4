$ actions() { tfhush plan --json "$@" | python3 "$TOP/tests/cli/actions.py"; }
$ object() { printf '{"module": "%s", "mode": "%s", "type": "%s", "name": "%s", "provider": "provider[\\"%s\\"]", "instances": [%s]}\n' \
>   "$1" "$2" "$3" "$4" "${PROVIDER:-terraform.io/builtin/terraform}" "$5"; }
$ state() { echo "{\"version\": 4, \"outputs\": {$1}, \"resources\": [$(paste -s -d , -)]}" >terraform.tfstate; }
$ bare='{"attributes": {"id": "1"}}' first='{"index_key": 0, "attributes": {"id": "1"}}'

## -replace takes an instance, drops ignore_changes, and respects prevent_destroy.
$ echo 'resource "terraform_data" "a" {
>   count = 1
>   lifecycle { ignore_changes = all }
> }
> resource "terraform_data" "kept" {
>   lifecycle { prevent_destroy = true }
> }' >main.tf
$ { object "" managed terraform_data a "$first"; object "" managed terraform_data kept "$bare"; } | state
$ actions -replace='terraform_data.a[0]'
delete+create terraform_data.a[0] replace_by_request
no-op terraform_data.kept
$ tfhush plan -replace terraform_data.a >/dev/null
warning: Nothing to replace
  = --replace names terraform_data.a, but the configuration has no such instance. Name one of the resource's instances, by its key.
$ tfhush plan -replace terraform_data.kept
error: Instance cannot be destroyed
 --> main.tf:5:1
5 | resource "terraform_data" "kept" {
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = The plan would replace terraform_data.kept, which prevent_destroy forbids. Undo the change, or lift the protection.
[1]
$ tfhush plan -replace module.a
error: Invalid option
  = --replace takes the address of a managed resource instance, such as 'aws_instance.web["a"]'. "module.a" is none.
[1]

## A removed block forgets all that a module held, in each instance and at any depth.
$ echo 'removed {
>   from = module.gone
>   lifecycle { destroy = false }
> }' >main.tf
$ for module in 'module.gone[1]' 'module.gone[0].module.inner' module.other; do object $module managed terraform_data a "$bare"; done | state
$ actions
forget module.gone[1].terraform_data.a delete_because_no_resource_config
delete module.other.terraform_data.a delete_because_no_resource_config
forget module.gone[0].module.inner.terraform_data.a delete_because_no_resource_config

## An import id may be sensitive, and then does not show.
$ echo 'resource "terraform_data" "a" {}
> import {
>   to = terraform_data.a
>   id = sensitive("import-s3cret")
> }' >main.tf
$ state </dev/null; tfhush plan
Changes:

  # terraform_data.a will be imported
  # (imported from (sensitive value))
    resource "terraform_data" "a" {
        id = (sensitive value)
    }

Against the recorded state: 0 to add, 0 to change, 0 to destroy, 1 to import; 0 suppressed, 0 unsure, 0 data sources from state.

## What a module that is not installed holds is never destroyed, and what reads it is unsure.
$ echo 'module "net" { source = "example/net/aws" }
> resource "terraform_data" "reader" { input = module.net.id }
> resource "terraform_data" "each" { count = length(module.net.zones) }
> resource "terraform_data" "watcher" {
>   lifecycle { replace_triggered_by = [terraform_data.reader.input] }
> }
> output "id" { value = module.net.id }
> output "pair" { value = ["new", module.net.id] }' >main.tf
$ { object module.net managed terraform_data inner "$bare"; object module.gone managed terraform_data inner "$bare"
>   object "" managed terraform_data reader '{"attributes": {"id": "1", "input": {"value": "x", "type": "string"}}}'
>   object "" managed terraform_data each "$first"; object "" managed terraform_data watcher "$bare"
> } | state '"id": {"value": "x", "type": "string"}, "pair": {"value": ["old", "x"], "type": ["list", "string"]}'
$ actions
no-op terraform_data.each[0]
  unsure : The count of terraform_data.each depends on a module that is not installed.
no-op terraform_data.reader
  unsure input: It depends on a module that is not installed.
no-op terraform_data.watcher
  unsure : Its replace_triggered_by watches something whose own plan is unsure, so it may be replaced.
delete module.gone.terraform_data.inner delete_because_no_resource_config
no-op module.net.terraform_data.inner
  unsure : module.net is not installed. Run "terraform get".
no-op output.id "x" unsure
update output.pair ["new", null]
unsure_blocks {"address": "module.net", "why": "module.net is not installed. Run \"terraform get\"."}
unsure_blocks {"address": "terraform_data.each", "why": "The count of terraform_data.each depends on a module that is not installed."}

## Without a schema: data comes from state, a set there draws no false error, and a deleted object shows only its id.
$ echo 'terraform {
>   required_providers { acme = { source = "acme/acme" } }
> }
> data "acme_zones" "all" { size = "2" }
> data "acme_zones" "edited" { size = 3 }
> resource "terraform_data" "each" { for_each = data.acme_zones.all.names }
> output "names" { value = data.acme_zones.all.names }' >main.tf
$ zones='{"attributes": {"size": 2, "names": ["a"]}}'
$ { export PROVIDER=registry.terraform.io/acme/acme; object "" data acme_zones all "$zones"; object "" data acme_zones edited "$zones"
>   object "" managed acme_user old '{"attributes": {"id": "u-1", "password": "unmarked-s3cret"}}'
> } | state '"names": {"value": ["a"], "type": ["set", "string"]}'
$ actions
no-op data.acme_zones.edited
  unsure : Its arguments differ from those in the state, so the recorded result is stale. Terraform reads it again.
delete acme_user.old delete_because_no_resource_config
no-op output.names null
unsure_blocks {"address": "terraform_data.each", "why": "The for_each of terraform_data.each depends on a resource whose provider has no schema here."}
data_from_state {"address": "data.acme_zones.all", "feeds_secret": false}
$ tfhush plan | grep -e u-1 -e password
      - id       = "u-1" -> null
      - password = (sensitive value) -> null

## Data from state is named if it feeds a managed argument, through modules too, and so is a secret.
$ mkdir box; echo 'variable "text" {}
> resource "local_sensitive_file" "copy" {
>   filename = "copy"
>   content  = var.text
> }' >box/main.tf
$ echo 'data "local_file" "name" { filename = "f" }
> data "local_file" "token" { filename = "f" }
> data "local_file" "unused" { filename = "f" }
> locals { token = data.local_file.token.content }
> module "box" {
>   source = "./box"
>   text   = local.token
> }
> resource "terraform_data" "a" {
>   input      = data.local_file.name.content
>   depends_on = [data.local_file.unused]
> }' >main.tf
$ for name in name token unused; do object "" data local_file $name '{"attributes": {"filename": "f", "content": "c"}}'; done | state
$ actions
create terraform_data.a
create module.box.local_sensitive_file.copy
data_from_state {"address": "data.local_file.name", "feeds_secret": false}
data_from_state {"address": "data.local_file.token", "feeds_secret": true}

## An argument that our schema lacks, and an import that only the provider can plan.
$ echo 'resource "random_pet" "a" { brand_new_argument = 1 }
> resource "random_pet" "b" {}
> import {
>   to = random_pet.b
>   id = "b"
> }' >main.tf
$ object "" managed random_pet a '{"attributes": {"id": "a-b", "length": 2, "separator": "-"}}' | state
$ actions
no-op random_pet.a
  unsure brand_new_argument: Our schema has no place for it, so a change cannot be seen. See "tfhush schema import".
no-op random_pet.b
  unsure : It is imported, and only its provider can read what it holds now.

## default_tags come from the provider block that the resource is given, through aliases and calls.
$ rm terraform.tfstate; echo 'resource "aws_sqs_queue" "q" { name = "q" }
> output "tags" { value = aws_sqs_queue.q.tags_all }' >box/main.tf
$ echo 'provider "aws" {
>   default_tags { tags = { by = "default" } }
> }
> provider "aws" {
>   alias = "west"
>   default_tags { tags = { by = "west" } }
> }
> module "inherits" { source = "./box" }
> module "passed" {
>   source    = "./box"
>   providers = { aws = aws.west }
> }
> output "tags" { value = [module.inherits.tags, module.passed.tags] }' >main.tf
$ actions | grep output
create output.tags [{"by": "default"}, {"by": "west"}]

## OpenTofu: provider instances, enabled, destroy, and a removed block that forgets by default.
$ echo 'provider "aws" {
>   alias    = "by"
>   for_each = toset(["x", "y"])
>   default_tags { tags = { by = each.key } }
> }
> module "each" {
>   source    = "./box"
>   for_each  = { one = "y" }
>   providers = { aws = aws.by[each.value] }
> }
> output "tags" { value = module.each["one"].tags }
> resource "terraform_data" "off" {
>   lifecycle { enabled = false }
> }
> output "off" { value = terraform_data.off == null }
> resource "terraform_data" "left" {
>   triggers_replace = 1
>   lifecycle { destroy = false }
> }
> removed { from = terraform_data.removed }' >main.tofu
$ for name in off left removed; do object "" managed terraform_data $name "$bare"; done | state
$ actions; rm main.tofu
forget+create terraform_data.left replace_because_cannot_update
delete terraform_data.off delete_because_enabled_false
forget terraform_data.removed delete_because_no_resource_config
create module.each["one"].aws_sqs_queue.q
create output.off true
create output.tags {"by": "y"}

## A module source follows the variable that decides it.
$ mkdir one two; for m in one two; do echo "resource terraform_data $m {}" >$m/main.tf; done; state </dev/null
$ echo 'variable "which" { default = "one" }
> module "m" { source = "./${var.which}" }' >main.tofu
$ actions
create module.m.terraform_data.one
$ echo 'which = "two"' | actions --var-file -; rm main.tofu
create module.m.terraform_data.two

## A fault is reported once, with the first instance that has it, and stops only what needs it.
$ echo 'resource "terraform_data" "a" {
>   count = 100
>   input = [1][count.index]
> }
> resource "terraform_data" "b" { count = length(terraform_data.a[0].id) }' >main.tf
$ tfhush plan
error: Invalid index
 --> main.tf:3:14
3 |   input = [1][count.index]
  |              ^^^^^^^^^^^^^
  = The last index of this tuple is 0.
  = This is in terraform_data.a[1].
[1]

## The limit on instances holds for one block, and for all together.
$ echo 'variable "n" {}
> resource "terraform_data" "a" { count = var.n }' >box/main.tf
$ echo 'module "box" {
>   source = "./box"
>   count  = 2000
>   n      = 1e9
> }' >main.tf
$ tfhush plan
error: Too many instances
 --> box/main.tf:2:41
2 | resource "terraform_data" "a" { count = var.n }
  |                                         ^^^^^
  = The limit is 1000000 instances.
  = This is in module.box[0].
[1]
$ sed -i.old 's/1e9/1000/' main.tf; tfhush plan
error: Too many instances
 --> box/main.tf:2:1
2 | resource "terraform_data" "a" { count = var.n }
  | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  = With those of module.box[998].terraform_data.a, the plan has more than 1000000 resource and module instances, which is the limit.
[1]

## The report is the same for any number of threads.
$ sed -i.old 's/2000/20/; s/1000/30/' main.tf
$ tfhush plan --json --jobs 1 >one.json; tfhush plan --json --jobs 7 | cmp - one.json; grep -o '"create"' one.json | grep -c .
600

## An ephemeral resource is never opened, but ephemeralasnull makes it null whatever it holds.
$ mkdir "$PWD/opened"; cd opened; echo 'ephemeral "random_password" "p" { length = 8 }' >main.tf
$ tfhush eval --dir . 'ephemeralasnull(ephemeral.random_password.p.length) == null'
true

## A computed trigger fails only where there is an instance to plan.
$ computed() {
>   printf 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {\n  count = %s\n  lifecycle { replace_triggered_by = [(terraform_data.a)] }\n}\n' "$1" >main.tf
>   tfhush plan 2>&1 | grep '^error\|^Against'
> }
$ computed 0
Against the recorded state: 1 to add, 0 to change, 0 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.
$ computed 1
error: Trigger is not a plain reference

## A text plan drops the values of no-ops, but not of one that a late validation or a condition reads.
$ echo 'variable "v" {
>   default = "1"
>   validation {
>     condition     = terraform_data.validated.id != var.v
>     error_message = "The variable saw ${terraform_data.validated.id}."
>   }
> }
> resource "terraform_data" "validated" {}
> resource "terraform_data" "own" {
>   lifecycle {
>     postcondition {
>       condition     = self.id != "1"
>       error_message = "The object saw ${self.id}."
>     }
>   }
> }' >main.tf
$ for name in validated own; do object "" managed terraform_data $name "$bare"; done | state
$ tfhush plan 2>&1 | grep -o 'The [a-z]* saw 1'
The variable saw 1
The object saw 1
