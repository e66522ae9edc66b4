## Values that differ on every run: through locals, merges, blocks and modules.
$ brief() { tfhush lint --verbose "$@" | grep -E '^[a-z]|-->|  = '; }
$ cat > main.tf <<'END'
> variable "tags" { type = map(string) }
> locals {
>   now    = formatdate("YYYY", timestamp())
>   common = merge(var.tags, { Built = local.now, Team = "a" })
> }
> resource "aws_instance" "merged" {
>   tags = merge(local.common, { Id = uuid() })
>   root_block_device {
>     tags = { At = local.now }
>   }
>   ebs_block_device {
>     device_name = local.now
>   }
>   lifecycle {
>     ignore_changes = [
>       tags["Id"], # kept
>     ]
>   }
> }
> resource "terraform_data" "always" {
>   triggers_replace = timestamp()
>   input            = [1, { hash = bcrypt("x") }]
>   lifecycle {
>     create_before_destroy = true
>   }
> }
> resource "terraform_data" "frozen" {
>   input = local.now
>   lifecycle { ignore_changes = [input] }
> }
> END
$ brief
warning[perpetual-diff]: Value differs on every run
 --> main.tf:7:3
  = tags["Built"] takes a value from a function such as timestamp() or uuid(), so every plan will change aws_instance.merged.
  = unsafe fix: Add tags["Built"] to ignore_changes
warning[perpetual-diff]: Value differs on every run
 --> main.tf:9:5
  = root_block_device[0].tags["At"] takes a value from a function such as timestamp() or uuid(), so every plan will change aws_instance.merged.
  = unsafe fix: Add root_block_device[0].tags["At"] to ignore_changes
warning[perpetual-diff]: Value differs on every run
  --> main.tf:11:3
   = ebs_block_device takes a value from a function such as timestamp() or uuid(), so every plan will change aws_instance.merged.
   = suggestion: Add ebs_block_device, or just that part of it, to ignore_changes
notice[perpetual-diff]: Value differs on every run
  --> main.tf:21:3
   = triggers_replace takes a value from a function such as timestamp() or uuid(), so every plan will change terraform_data.always.
warning[perpetual-diff]: Value differs on every run
  --> main.tf:22:3
22 |   input            = [1, { hash = bcrypt("x") }]
   = input[1].hash takes a value from a function such as timestamp() or uuid(), so every plan will change terraform_data.always.
   = unsafe fix: Add input[1].hash to ignore_changes
$ tfhush lint --diff --unsafe-fixes
--- main.tf
+++ main.tf
@@ -16,0 +17,2 @@
+      tags["Built"],
+      root_block_device[0].tags["At"],
@@ -25 +27,2 @@
-  }
+    ignore_changes = [input[1].hash]
+  }
--fix would make 3 fixes in 1 file. 1 warning, 1 notice would be left.
[2]

## A fallback is reported as one.  What is taken from beside a volatile value is not volatile.
$ cat > main.tf <<'END'
> variable "tags" { type = map(string) }
> variable "id" { type = string }
> locals { tags = merge(var.tags, { At = timestamp(), Name = "a" }) }
> resource "terraform_data" "fallback" { input = coalesce(var.id, split("-", uuid())[0]) }
> resource "terraform_data" "name" { input = [local.tags.Name, lookup(local.tags, "Name")] }
> resource "terraform_data" "keys" { input = keys(local.tags) }
> END
$ brief
warning[perpetual-diff]: Value differs on every run
 --> main.tf:4:40
  = input can take a value from a function such as timestamp() or uuid(). When it does, every plan will change terraform_data.fallback.
  = suggestion: Add input to ignore_changes

## A secret that the provider never reads back.
$ mkdir pipeline; cat > pipeline/main.tf <<'END'
> terraform {
>   required_providers { aws = "~> 2.0" }
> }
> variable "token" { sensitive = true }
> resource "aws_codepipeline" "it" {
>   name     = "it"
>   role_arn = "arn"
>   artifact_store {
>     type     = "S3"
>     location = "it"
>   }
>   dynamic "stage" {
>     for_each = [{ OAuthToken = var.token }, { ProjectName = "it" }]
>     content {
>       name = stage.key
>       action {
>         name          = "it"
>         category      = "Source"
>         owner         = "ThirdParty"
>         provider      = "GitHub"
>         version       = "1"
>         configuration = stage.value
>       }
>     }
>   }
> }
> END
$ brief pipeline
warning[never-read-secret]: Secret is never read back
  --> pipeline/main.tf:12:3
   = The provider cannot read stage[0].action[0].configuration["OAuthToken"] from the service, so every plan will change aws_codepipeline.it.
   = unsafe fix: Add stage[0].action[0].configuration["OAuthToken"] to ignore_changes
$ tfhush lint --fix --unsafe-fixes pipeline | grep -E "^[a-zM]"; tail -n 5 pipeline/main.tf
notice[ignored-secret]: Ignored value holds a secret (pipeline/main.tf:28)
Made 1 fix in 1 file. 1 notice left. --verbose lists notices.

  lifecycle {
    ignore_changes = [stage[0].action[0].configuration["OAuthToken"]]
  }
}

## Into a module, out of it, and into the next.
$ mkdir -p calls/clock calls/store; cd calls
$ echo 'output "now" { value = timestamp() }' > clock/main.tf
$ cat > store/main.tf <<'END'
> variable "tags" { type = map(string) }
> resource "aws_instance" "it" {
>   tags = merge(var.tags, { Name = "it" })
> }
> END
$ cat > main.tf <<'END'
> module "clock" { source = "./clock" }
> module "store" {
>   source = "./store"
>   tags   = { At = module.clock.now, Team = "a" }
> }
> resource "terraform_data" "it" { input = module.clock.now }
> END
$ brief
warning[perpetual-diff]: Value differs on every run
 --> main.tf:6:34
  = input takes a value from a function such as timestamp() or uuid(), so every plan will change terraform_data.it.
  = suggestion: Add input to ignore_changes
warning[perpetual-diff]: Value differs on every run
 --> store/main.tf:3:3
  = tags["At"] takes a value from a function such as timestamp() or uuid(), so every plan will change aws_instance.it.
  = unsafe fix: Add tags["At"] to ignore_changes
$ tfhush lint store
No findings.

## An installed module is neither linted nor fixed; the input that is passed to it is reported.
$ mkdir -p .terraform/modules; mv store .terraform/modules/
$ echo 'resource "terraform_data" "old" {
>   lifecycle { ignore_changes = ["input", inptu] }
> }' > .terraform/modules/store/old.tf
$ echo '{"Modules": [{"Key": "store", "Source": "git::https://example.com/store", "Dir": ".terraform/modules/store"}]}' > .terraform/modules/modules.json
$ sed -e 's|./store|git::https://example.com/store|' -e '$d' main.tf > new; mv new main.tf
$ brief --fix --unsafe-fixes
error[unknown-name]: No such argument or block
 --> .terraform/modules/store/old.tf:2:42
  = terraform_data has no argument or block named "inptu".
warning[perpetual-diff]: Input differs on every run
 --> main.tf:4:3
4 |   tags   = { At = module.clock.now, Team = "a" }
  = It comes from a function such as timestamp() or uuid(), and module.store stores such an input without ignoring it, so no plan will be empty. Pass the value of a time_static or random_uuid resource, or ignore it by a rule in .tfhush.hcl.
$ grep -c '"input", inptu' .terraform/modules/store/old.tf
1

## A fallback of try() counts, unless what comes before it cannot fail.
$ mkdir fallback; for first in var.x.at var.x; do printf 'variable "x" {}\nresource "terraform_data" "a" { input = try(%s, timestamp()) }\n' $first > fallback/main.tf; tfhush lint fallback | head -1; done
warning[perpetual-diff]: Value differs on every run
No findings.
