$ actions() { tfhush plan --json "$@" | python3 "$TOP/tests/cli/actions.py"; }
$ outputs() { tfhush plan --json "$@" | python3 -c 'import json, sys
> for name, change in json.load(sys.stdin)["output_changes"].items():
>     print(name, "unsure" if change.get("unsure") else change["after"])'; }
$ object() { printf '{"mode": "%s", "type": "%s", "name": "%s", "provider": "provider[\\"registry.terraform.io/hashicorp/%s\\"]", "instances": [{"schema_version": %s, "attributes": {%s}}]}\n' \
>   "$1" "$2" "$3" "${2%%_*}" "${5:-0}" "$4"; }
$ state() { echo "{\"version\": 4, \"resources\": [$(paste -s -d , -)]}" >terraform.tfstate; }

## An unsure argument that would force replacement makes the computed attributes unsure.
## What the replacement would have too stays sure.
$ echo 'resource "aws_iam_user" "a" {
>   name = "a"
> }
> resource "aws_iam_policy" "a" {
>   name        = "a"
>   description = base64gzip("x")
>   policy      = "{}"
> }
> output "arn" { value = aws_iam_policy.a.arn }
> output "name" { value = aws_iam_policy.a.name }
> output "path" { value = aws_iam_policy.a.path }' >main.tf
$ policy='"id": "p", "arn": "arn:p", "name": "a", "path": "/", "description": "old", "policy": "{}"'
$ user='"id": "a", "arn": "arn:a", "name": "a", "path": "/", "force_destroy": false'
$ { object managed aws_iam_policy a "$policy"; object managed aws_iam_user a "$user"; } | state
$ outputs
arn unsure
name a
path /

## So does one that forces replacement only for some values.
$ mkdir lb; echo 'resource "aws_lb" "a" {
>   name               = "a"
>   load_balancer_type = "network"
>   subnets            = ["s"]
>
>   secondary_ips_auto_assigned_per_subnet = length(base64gzip("x"))
> }
> output "arn" { value = aws_lb.a.arn }' >lb/main.tf
$ object managed aws_lb a '"id": "a", "arn": "arn:a", "name": "a", "load_balancer_type": "network", "subnets": ["s"], "secondary_ips_auto_assigned_per_subnet": 2' | (cd lb && state)
$ outputs lb
arn unsure

## One that could only be updated in place leaves them sure.
$ sed -i 's/base64gzip("x")/"old"/; s/"{}"/base64gzip("x")/' main.tf
$ outputs
arn arn:p
name a
path /

## But not those that an update computes anew.
$ echo 'resource "aws_launch_template" "a" {
>   name      = "a"
>   user_data = base64gzip("x")
> }
> output "id" { value = aws_launch_template.a.id }
> output "version" { value = aws_launch_template.a.latest_version }' >main.tf
$ object managed aws_launch_template a '"id": "lt-1", "name": "a", "user_data": "eA==", "latest_version": 3' | state
$ outputs
id lt-1
version unsure

## A trigger that may fire spreads doubt too.  A replacement would not keep an ignored value.
$ echo 'resource "terraform_data" "watched" { input = base64gzip("x") }
> resource "aws_iam_user" "a" {
>   name = "a"
>   path = "/new/"
>   lifecycle {
>     ignore_changes       = [path]
>     replace_triggered_by = [terraform_data.watched]
>   }
> }
> output "arn" { value = aws_iam_user.a.arn }
> output "name" { value = aws_iam_user.a.name }
> output "path" { value = aws_iam_user.a.path }' >main.tf
$ watched='"id": "1", "input": {"value": "x", "type": "string"}, "output": {"value": "x", "type": "string"}'
$ { object managed terraform_data watched "$watched" | sed 's,registry.terraform.io/hashicorp,terraform.io/builtin,'
>   object managed aws_iam_user a "$user"; } | state
$ outputs
arn unsure
name a
path unsure

## So does an update that may be a replacement.
$ echo 'resource "acme_box" "a" { size = 2 }
> output "id" { value = acme_box.a.id }
> output "size" { value = acme_box.a.size }' >main.tf
$ object managed acme_box a '"id": "b", "size": 1' | state
$ outputs 2>/dev/null
id unsure
size None

## A data source is read at apply if what it depends on changes, so that is unsure as well.
$ echo 'resource "aws_iam_policy" "a" {
>   name        = "a"
>   description = "old"
>   policy      = base64gzip("x")
> }
> data "aws_iam_role" "after" {
>   name       = "r"
>   depends_on = [aws_iam_policy.a]
> }
> data "aws_iam_role" "apart" { name = "r" }
> output "after" { value = data.aws_iam_role.after.arn }
> output "apart" { value = data.aws_iam_role.apart.arn }' >main.tf
$ { object managed aws_iam_policy a "$policy"
>   for name in after apart; do object data aws_iam_role $name '"name": "r", "arn": "arn:r"'; done; } | state
$ outputs
after unsure
apart arn:r

## An object that a newer release of the provider wrote is unsure, with all that it computes.
$ echo 'resource "aws_iam_user" "a" { name = "a" }
> output "arn" { value = aws_iam_user.a.arn }' >main.tf
$ object managed aws_iam_user a "$user" 7 | state
$ tfhush plan --detailed-exitcode
Unsure:

  ? aws_iam_user.a
    # A newer release of its provider wrote it to the state, in a form that our schema does not describe. See "tfhush schema import".

  ? output.arn
    # It depends on a resource whose own plan is unsure.

Against the recorded state: no sure changes; 0 suppressed, 2 unsure, 0 data sources from state.
[3]

## A provider may work a computed value out while it plans, so repeating by one is unsure.
$ true | state; mkdir m
$ echo 'variable "names" {}
> resource "terraform_data" "in" { for_each = toset(var.names) }' >m/main.tf
$ echo 'resource "aws_iam_user" "a" { name = "a" }
> resource "aws_acm_certificate" "a" { domain_name = "a.example.com" }
> locals { arn = one(aws_acm_certificate.a.validation_emails) }
> resource "terraform_data" "counted" { count = local.arn == "x" ? 1 : 0 }
> resource "terraform_data" "keyed" { for_each = { for user in [aws_iam_user.a] : user.arn => 1 } }
> module "given" {
>   source = "./m"
>   names  = [local.arn]
> }
> module "by_each" {
>   source   = "./m"
>   for_each = { a = local.arn }
>   names    = [each.value]
> }
> module "repeated" {
>   source   = "./m"
>   for_each = toset([local.arn])
>   names    = []
> }
> resource "aws_iam_policy" "by_id" { policy = "{}" }
> import {
>   to = aws_iam_policy.by_id
>   id = local.arn
> }
> resource "terraform_data" "by_each" {}
> import {
>   for_each = toset([local.arn])
>   to       = terraform_data.by_each
>   id       = each.key
> }' >main.tf
$ tfhush plan | sed -n '/^Unsure/,$p'
Unsure:

  ? aws_iam_policy.by_id
    # It is imported, and only its provider can read what it holds now.

  ? terraform_data.by_each
    # It is created unless an import block takes it, which cannot be told offline.

  ? module.repeated
    # The instances of module.repeated depend on a computed value. Terraform refuses that, unless the provider works the value out while it plans.

  ? terraform_data.counted
    # The instances of terraform_data.counted depend on a computed value. Terraform refuses that, unless the provider works the value out while it plans.

  ? terraform_data.keyed
    # The instances of terraform_data.keyed depend on a computed value. Terraform refuses that, unless the provider works the value out while it plans.

  ? module.by_each["a"].terraform_data.in
    # The instances of module.by_each["a"].terraform_data.in depend on a computed value. Terraform refuses that, unless the provider works the value out while it plans.

  ? module.given.terraform_data.in
    # The instances of module.given.terraform_data.in depend on a computed value. Terraform refuses that, unless the provider works the value out while it plans.

Against the recorded state: 2 to add, 0 to change, 0 to destroy, 1 to import; 0 suppressed, 7 unsure, 0 data sources from state.

## The usual records that validate a certificate.
$ echo 'resource "aws_acm_certificate" "c" {
>   domain_name       = "a.example.com"
>   validation_method = "DNS"
> }
> resource "terraform_data" "record" {
>   for_each = { for d in aws_acm_certificate.c.domain_validation_options : d.domain_name => d }
> }' >main.tf
$ tfhush plan >report && grep -c -m 1 terraform_data.record report
1

## What no provider can know while it plans is still an error, and so is any other fault.
$ for value in 'toset([aws_iam_user.a.id])' 'toset([aws_iam_user.a.arn])' 'toset([random_pet.a.id])' 'toset([timestamp()])' '[aws_iam_user.a.arn]'; do
>   echo 'resource "aws_iam_user" "a" { name = "a" }
> resource "random_pet" "a" {}
> resource "terraform_data" "b" {
>   input    = aws_iam_user.a.arn
>   for_each = '"$value"'
> }' >main.tf; tfhush plan 2>&1 | head -n 1; done
error: Instances are not known until apply
error: Instances are not known until apply
error: Instances are not known until apply
error: Instances are not known until apply
error: Invalid for_each

## The aws provider reads an unknown region as its own.  That changes nothing only where they agree.
$ echo 'provider "aws" { region = "us-east-1" }
> resource "terraform_data" "new" {}
> resource "aws_kms_alias" "here" {
>   name          = "alias/a"
>   target_key_id = "k"
>   region        = terraform_data.new.id
> }
> resource "aws_kms_alias" "there" {
>   name          = "alias/a"
>   target_key_id = "k"
>   region        = terraform_data.new.id
> }' >main.tf
$ for place in here:us-east-1 there:eu-west-1; do
>   object managed aws_kms_alias "${place%:*}" '"id": "a", "name": "alias/a", "target_key_id": "k", "region": "'"${place#*:}"'"'
> done | state
$ actions
no-op aws_kms_alias.here
no-op aws_kms_alias.there
  unsure region: The provider may not count a value that is not known yet as a change.
create terraform_data.new
