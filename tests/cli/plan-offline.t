$ actions() { tfhush plan --json "$@" | python3 "$TOP/tests/cli/actions.py"; }
$ outputs() { tfhush plan --json "$@" | python3 -c 'import json, sys
> for name, change in json.load(sys.stdin)["output_changes"].items():
>     print(name, "unsure" if change.get("unsure") else change.get("after", "unknown"))'; }
$ object() { printf '{"mode": "%s", "type": "%s", "name": "%s", "provider": "provider[\\"registry.terraform.io/hashicorp/%s\\"]", "instances": [{"attributes": {%s}}]}\n' \
>   "$1" "$2" "$3" "${2%%_*}" "$4"; }
$ state() { echo "{\"version\": 4, \"resources\": [$(paste -s -d , -)]}" >terraform.tfstate; }
$ pin() { echo "terraform {
>   required_providers { aws = { version = \"$1\" } }
> }" >versions.tf; }
$ true | state

## A policy document needs no state.  Sets come out in falling order, and "&{" becomes "${".
$ cat >main.tf <<'END'
> data "aws_iam_policy_document" "a" {
>   statement {
>     actions   = ["s3:GetObject", "s3:PutObject"]
>     resources = ["arn:aws:s3:::b/&{aws:username}/<*>"]
>     principals {
>       type        = "AWS"
>       identifiers = ["b", "a", "c"]
>     }
>     principals {
>       type        = "AWS"
>       identifiers = ["z", "y"]
>     }
>     condition {
>       test     = "Bool"
>       variable = "aws:SecureTransport"
>       values   = [true]
>     }
>   }
> }
> output "json" { value = data.aws_iam_policy_document.a.json }
> output "effect" { value = data.aws_iam_policy_document.a.statement[0].effect }
> END
$ outputs
effect Allow
json {
  "Version": "2012-10-17",
  "Statement": [
    {
      "Effect": "Allow",
      "Action": [
        "s3:PutObject",
        "s3:GetObject"
      ],
      "Resource": "arn:aws:s3:::b/${aws:username}/\u003c*\u003e",
      "Principal": {
        "AWS": [
          "c",
          "b",
          "a",
          "z",
          "y"
        ]
      },
      "Condition": {
        "Bool": {
          "aws:SecureTransport": "true"
        }
      }
    }
  ]
}

## Before aws 5, a statement always has a Sid.  A major that we have not checked is unsure.
$ pin '~> 4.0'; outputs | grep -c '"Sid": ""'
1
$ pin '~> 9.0'; outputs; rm versions.tf
effect unsure
json unsure

## Blocks override the sources by Sid, and the overrides both.  The sources may not repeat one.
$ cat >main.tf <<'END'
> locals {
>   docs = { for name in ["A", "B", "C"] : name => jsonencode({ Statement = [{ Sid = name, Action = "json" }] }) }
> }
> data "aws_iam_policy_document" "merged" {
>   source_policy_documents   = [local.docs.A, local.docs.B]
>   override_policy_documents = [local.docs.C]
>   dynamic "statement" {
>     for_each = ["C", "A", null]
>     content {
>       sid     = statement.value
>       actions = ["block"]
>     }
>   }
> }
> data "aws_iam_policy_document" "repeated" { source_policy_documents = [local.docs.A, local.docs.A] }
> output "merged" { value = data.aws_iam_policy_document.merged.minified_json }
> output "repeated" { value = data.aws_iam_policy_document.repeated.json }
> END
$ outputs
merged {"Version":"2012-10-17","Statement":[{"Sid":"A","Effect":"Allow","Action":"block"},{"Sid":"B","Action":"json"},{"Sid":"C","Action":"json"},{"Effect":"Allow","Action":"block"}]}
repeated unsure

## An edit shows as a sure change of what reads the document.
$ cat >main.tf <<'END'
> variable "action" {}
> data "aws_iam_policy_document" "a" {
>   statement { actions = [var.action] }
> }
> resource "aws_iam_policy" "a" {
>   name   = "a"
>   policy = data.aws_iam_policy_document.a.json
> }
> END
$ policy() { object managed aws_iam_policy a '"id": "p", "name": "a", "path": "/", "policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",\"Action\":\"'"$1"'\"}]}"'; }
$ policy s3:Get | state
$ actions --var action=s3:Get
no-op aws_iam_policy.a
$ actions --var action=s3:Put
update aws_iam_policy.a

## A result has no mark, as in Terraform, but one that is made from a secret does not show.
$ sed -i 's/variable "action" {}/variable "action" { sensitive = true }/' main.tf
$ { policy s3:OldHunter2; object data aws_iam_policy_document a '"statement": [{"actions": ["s3:OldHunter2"]}]' |
>   sed 's/{"attributes"/{"sensitive_attributes": [[{"type": "get_attr", "value": "statement"}]], "attributes"/'; } | state
$ for format in text json markdown; do tfhush plan --var 'action=s3:<Hunter2>' --format $format; done | grep -c Hunter2
0
[1]
$ actions --var action=s3:OldHunter2
no-op aws_iam_policy.a
$ true | state; cat >main.tf <<'END'
> data "cloudinit_config" "a" {
>   gzip = false
>   part { content = "password: ${sensitive("hunter2-hunter2")}" }
> }
> resource "terraform_data" "a" { input = data.cloudinit_config.a.rendered }
> END
$ tfhush plan | grep input
      + input  = (sensitive value)

## It is read at apply when Terraform would put it off.
$ cat >main.tf <<'END'
> resource "terraform_data" "new" { input = "a" }
> locals { input = terraform_data.new.input }
> data "aws_iam_policy_document" "direct" { policy_id = terraform_data.new.input }
> data "aws_iam_policy_document" "through_local" { policy_id = local.input }
> data "aws_iam_policy_document" "unknown" { policy_id = terraform_data.new.id }
> data "aws_iam_policy_document" "unsure" { policy_id = base64gzip("a") }
> output "through_local" { value = data.aws_iam_policy_document.through_local.minified_json }
> END
$ actions
read data.aws_iam_policy_document.direct read_because_dependency_pending
read data.aws_iam_policy_document.unknown read_because_config_unknown
no-op data.aws_iam_policy_document.unsure
  unsure : Its arguments depend on a function whose result cannot be worked out offline.
create terraform_data.new
create output.through_local "{\"Version\":\"2012-10-17\",\"Id\":\"a\"}"

## The region and the partition come from the provider block, if it names one.
$ cat >main.tf <<'END'
> provider "aws" {
>   region = "cn-north-1"
>   default_tags { tags = { team = "a", cost = "b" } }
>   ignore_tags { keys = ["cost"] }
> }
> provider "aws" { alias = "bare" }
> data "aws_partition" "a" {}
> data "aws_partition" "bare" { provider = aws.bare }
> data "aws_region" "a" {}
> data "aws_default_tags" "a" {}
> data "aws_arn" "a" { arn = "arn:aws:logs:eu-west-1:111122223333:log-group:a:*" }
> data "aws_service_principal" "a" {
>   service_name = "logs"
>   region       = "eu-west-1"
> }
> output "partition" { value = data.aws_partition.a }
> output "bare" { value = data.aws_partition.bare.partition }
> output "region" { value = data.aws_region.a.endpoint }
> output "description" { value = data.aws_region.a.description }
> output "tags" { value = data.aws_default_tags.a.tags }
> output "arn" { value = [data.aws_arn.a.account, data.aws_arn.a.resource] }
> output "principal" { value = data.aws_service_principal.a.name }
> END
$ outputs
arn ['111122223333', 'log-group:a:*']
bare unsure
description unsure
partition {'dns_suffix': 'amazonaws.com.cn', 'id': 'aws-cn', 'partition': 'aws-cn', 'reverse_dns_prefix': 'cn.com.amazonaws'}
principal logs.amazonaws.com
region ec2.cn-north-1.amazonaws.com.cn
tags {'team': 'a'}

## The state adds what only the provider knows, unless the region has changed since.
$ region() { object data aws_region a "\"id\": \"$1\", \"name\": \"$1\", \"region\": \"$1\", \"endpoint\": \"ec2.$1.amazonaws.com.cn\", \"description\": \"$2\""; }
$ region cn-north-1 Beijing | state; outputs | grep -e ^region -e ^description
description Beijing
region ec2.cn-north-1.amazonaws.com.cn
$ region cn-northwest-1 Ningxia | state; outputs | grep -e ^region -e ^description
description unsure
region ec2.cn-north-1.amazonaws.com.cn

## google joins bindings by role and condition.
$ true | state; cat >main.tf <<'END'
> data "google_iam_policy" "a" {
>   dynamic "binding" {
>     for_each = { "user:b" = "roles/viewer", "user:a" = "roles/viewer", "user:c" = "roles/editor" }
>     content {
>       role    = binding.value
>       members = [binding.key]
>     }
>   }
>   audit_config {
>     service = "allServices"
>     audit_log_configs { log_type = "DATA_READ" }
>     audit_log_configs { log_type = "ADMIN_READ" }
>   }
> }
> output "policy" { value = data.google_iam_policy.a.policy_data }
> END
$ outputs
policy {"auditConfigs":[{"auditLogConfigs":[{"logType":"DATA_READ"},{"logType":"ADMIN_READ"}],"service":"allServices"}],"bindings":[{"members":["user:c"],"role":"roles/editor"},{"members":["user:a","user:b"],"role":"roles/viewer"}]}

## Texts.  A compressed archive, a template that calls a function and an absent file are unsure.
$ printf hello >file.txt; cat >main.tf <<'END'
> data "cloudinit_config" "plain" {
>   gzip          = false
>   base64_encode = false
>   part { content = "a" }
> }
> data "cloudinit_config" "zipped" {
>   part { content = "a" }
> }
> data "template_file" "plain" {
>   template = "$${n + 1} in all"
>   vars     = { n = 1 }
> }
> data "template_file" "calling" { template = "a $${upper(\"b\")}" }
> data "local_file" "present" { filename = "file.txt" }
> data "local_file" "absent" { filename = "absent.txt" }
> output "archives" { value = jsonencode(data.cloudinit_config.plain.rendered) }
> output "archives_zipped" { value = data.cloudinit_config.zipped.rendered }
> output "template" { value = data.template_file.plain.rendered }
> output "template_calling" { value = data.template_file.calling.rendered }
> output "file" { value = [data.local_file.present.content, data.local_file.present.id] }
> output "file_absent" { value = data.local_file.absent.content }
> END
$ outputs
archives "Content-Type: multipart/mixed; boundary=\"MIMEBOUNDARY\"\nMIME-Version: 1.0\r\n\r\n--MIMEBOUNDARY\r\nContent-Transfer-Encoding: 7bit\r\nContent-Type: text/plain\r\nMime-Version: 1.0\r\n\r\na\r\n--MIMEBOUNDARY--\r\n"
archives_zipped unsure
file ['hello', 'aaf4c61ddcc5e8a2dabede0f3b482cd9aea9434d']
file_absent unsure
template 2 in all
template_calling unsure
