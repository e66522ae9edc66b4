## Every fault of a module is reported in one run, each with its cause.
$ mkdir faults && cat > faults/main.tf <<'END'
> variable "region" {}
> locals { zone = "${var.regoin}a" }
> resource "terraform_data" "a" {
>   inptu          = local.region
>   ignore_changes = [input]
>   lifecycle = {
>     prevent_destroy = true
>   }
> }
> END
$ tfhush validate faults
error[undeclared]: Undeclared variable
 --> faults/main.tf:2:20
2 | locals { zone = "${var.regoin}a" }
  |                    ^^^^^^^^^^
  = This module does not declare var.regoin. Did you mean "var.region"?

error[unsupported-argument]: Unsupported argument
 --> faults/main.tf:4:3
4 |   inptu          = local.region
  |   ^^^^^
  = There is no argument "inptu" in terraform_data. Did you mean "input"?

error[undeclared]: Undeclared local value
 --> faults/main.tf:4:20
4 |   inptu          = local.region
  |                    ^^^^^^^^^^^^
  = This module does not declare local.region. Did you mean "var.region"?

error[unsupported-argument]: Unsupported argument
 --> faults/main.tf:5:3
5 |   ignore_changes = [input]
  |   ^^^^^^^^^^^^^^
  = There is no argument "ignore_changes" in terraform_data. It belongs in the resource's lifecycle block.

error[invalid-expression]: Invalid reference
 --> faults/main.tf:5:21
5 |   ignore_changes = [input]
  |                     ^^^^^
  = This word names nothing here. Text needs double quotes, and a reference has a prefix, as in var.NAME or TYPE.NAME.

error[unsupported-argument]: Unsupported argument
 --> faults/main.tf:6:3
6 |   lifecycle = {
  |   ^^^^^^^^^
  = There is no argument "lifecycle" in a resource block. It is a block: leave out the "=".
  = fix: Remove the "="
Not valid: 1 module checked, 6 errors.
[1]

## A run that finds nothing to check is no pass.
$ mkdir empty && tfhush validate empty
error: No configuration files
  = There is no .tf, .tf.json or .tofu file in "empty".
[1]
$ tfhush validate -r empty --format json
{"format_version":"1.0","valid":false,"error_count":1,"warning_count":0,"notice_count":0,"diagnostics":[{"severity":"error","summary":"No configuration files","detail":"There is no .tf, .tf.json or .tofu file in or below \"empty\"."}]}
[1]
$ tfhush validate missing
error: Cannot find the path
  = "missing": No such file or directory.
[1]

## -r skips hidden folders, survives a loop of links, follows a linked file, and reports a module's
## fault once however often it is called.
$ mkdir -p repo/a repo/b repo/shared repo/.terraform/x repo/.git && cd repo
$ echo 'junk' | tee .terraform/x/main.tf > .git/main.tf
$ echo 'locals { x = var.missing }' > shared/main.tf
$ printf 'module "one" { source = "../shared" }\nmodule "two" { source = "../shared" }\n' > a/main.tf
$ ln -s ../a/main.tf b/main.tf && ln -s .. a/loop
$ tfhush validate -r
error[undeclared]: Undeclared variable
 --> shared/main.tf:1:14
1 | locals { x = var.missing }
  |              ^^^^^^^^^^^
  = This module does not declare var.missing.
Not valid: 3 modules checked, 1 error.
[1]

## A file stands for its module.
$ tfhush validate a/main.tf b/main.tf | tail -n 1
Not valid: 3 modules checked, 1 error.
$ cd ..

## A module that is not installed has unknown outputs, and draws one notice.
$ mkdir remote && cat > remote/main.tf <<'END'
> module "a" {
>   source  = "example/network/aws"
>   version = "~> 2.0"
>   cidr    = "10.0.0.0/16"
> }
> module "b" { source = "example/network/aws" }
> output "id" { value = module.a.vpc_id }
> END
$ tfhush validate --verbose remote
notice[module-not-installed]: Module is not installed
 --> remote/main.tf:1:1
1 | module "a" {
  | ^^^^^^^^^^
  = There is no copy in .terraform, so the inputs of module.a and of other calls with its source are not checked, and their outputs are unknown. "terraform get" installs it.
Valid: 1 module checked, 1 notice.

## Once it is installed, its inputs and outputs are checked; a stale copy is not used.
$ mkdir -p remote/.terraform/modules/a && echo 'variable "cidr_block" {}' > remote/.terraform/modules/a/main.tf
$ manifest() { echo '{"Modules":[{"Key":"a","Source":"registry.terraform.io/example/network/aws","Version":"'$1'","Dir":".terraform/modules/a"}]}' > remote/.terraform/modules/modules.json; }
$ manifest 2.1.0 && tfhush validate remote | grep -e '^[a-z]*:' -e '^ *='
  = "cidr_block" must be set in module.a: the variable has no default.
  = The module that module.a calls has no variable "cidr".
  = This object has no attribute "vpc_id".
$ manifest 1.0.0 && tfhush validate remote | grep -e '^[a-z]*:' -e '^ *='
[1]

## OpenTofu's extensions need a sign that OpenTofu is meant.
$ mkdir tofu && cat > tofu/main.tf <<'END'
> variable "on" { default = true }
> variable "where" { default = "./child" }
> module "m" { source = var.where }
> resource "terraform_data" "a" {
>   lifecycle { enabled = var.on }
> }
> terraform {
>   encryption {}
> }
> END
$ mkdir tofu/child && touch tofu/child/main.tf
$ tfhush validate tofu | grep '^ *='
  = A module's source or version is needed before anything is planned, so Terraform lets it use only variables with const = true. If this module is for OpenTofu, pass --dialect opentofu.
  = "enabled" in a lifecycle block is not part of Terraform. If this module is for OpenTofu, pass --dialect opentofu.
  = An encryption block is not part of Terraform. If this module is for OpenTofu, pass --dialect opentofu.
$ tfhush validate tofu --dialect opentofu
Valid: 2 modules checked.
$ echo '# This file is maintained automatically by "tofu init".' > tofu/.terraform.lock.hcl
$ tfhush validate tofu
Valid: 2 modules checked.

## A .tofu file hides its .tf twin.
$ mkdir twin && echo 'locals { a = var.missing }' > twin/main.tf && echo 'locals { a = 1 }' > twin/main.tofu
$ tfhush validate twin
Valid: 1 module checked.
$ tfhush validate twin --dialect terraform | tail -n 1
Not valid: 1 module checked, 1 error.

## The provider's release comes from the lock file, else from the constraints of the whole tree.
$ mkdir -p release/child && cat > release/main.tf <<'END'
> terraform {
>   required_providers {
>     aws = { source = "hashicorp/aws", version = "~> 2.70" }
>   }
> }
> module "m" { source = "./child" }
> END
$ echo 'resource "aws_eip" "a" { vpc = true }' > release/child/main.tf
$ tfhush validate release
Valid: 2 modules checked.
$ sed -i 's/~> 2.70/>= 2.0/' release/main.tf
$ tfhush validate release | grep -e '^[a-z]*:' -e '^ *='
[1]
$ echo 'provider "registry.terraform.io/hashicorp/aws" { version = "6.46.0" }' > release/.terraform.lock.hcl
$ tfhush validate release | grep -e '^[a-z]*:' -e '^ *='
  = There is no argument "vpc" in aws_eip.

## Terraform validates neither of these, and fails on both later.
$ mkdir later && cat > later/main.tf <<'END'
> variable "rules" { type = list(number) }
> resource "aws_security_group" "a" {
>   name = aws_security_group.a.id
>   dynamic "ingress" {
>     for_each = var.rules
>     content { from_port = each.value }
>   }
> }
> END
$ tfhush validate later | grep -e '^[a-z]*:' -e '^ *='
  = aws_security_group.a cannot be planned, since its arguments are needed before it has any attributes.
  = each.key and each.value exist only inside a block that sets "for_each". A dynamic block's iterator is named after the block. Terraform fails here as soon as the dynamic block makes a block.

## No quoted line shows a secret: a sensitive default, a sensitive argument, a sensitive input, or
## a local that feeds one.
$ mkdir -p secret/child && cat > secret/main.tf <<'END'
> variable "key" {
>   type      = number
>   sensitive = true
>   default   = { hunter1 = "hunter2" }
> }
> locals { pass = "hunter3-${var.missing}" }
> resource "aws_db_instance" "a" {
>   instance_class = "db.t3.micro"
>   password       = ["hunter4", local.pass]
>   pasword        = "hunter5"
> }
> module "m" {
>   source = "./child"
>   pin    = "hunter6"
> }
> END
$ cat > secret/child/main.tf <<'END'
> variable "pin" {
>   sensitive = true
>   validation {
>     condition     = length(var.pin) == 4
>     error_message = "${var.pin} is too long."
>   }
> }
> END
$ tfhush validate secret
error[wrong-value]: Value of the wrong type
 --> secret/main.tf:4:15
4 |   default   = (sensitive)
  |               ^^^^^^^^^^^
  = The default of this secret must be a constant of type number.

error[undeclared]: Undeclared variable
 --> secret/main.tf:6:28
6 | locals { pass = "(sensitive)${var.missing}" }
  |                               ^^^^^^^^^^^
  = This module does not declare var.missing.

error[wrong-value]: Value of the wrong type
 --> secret/main.tf:9:20
9 |   password       = [(sensitive), local.pass]
  |                    ^^^^^^^^^^^^^^^^^^^^^^^^^
  = This value does not suit "password": a string is required, not a tuple.

error[unsupported-argument]: Unsupported argument
  --> secret/main.tf:10:3
10 |   pasword        = (sensitive)
   |   ^^^^^^^
   = There is no argument "pasword" in aws_db_instance. Did you mean "password"?

error[wrong-value]: Invalid value for a variable
  --> secret/main.tf:14:12
14 |   pin    = (sensitive)
   |            ^^^^^^^^^^^
   = The validation of var.pin refuses it: The condition is false. Its error message is not shown, since it holds a sensitive value.
Not valid: 2 modules checked, 5 errors.
[1]
$ for format in json sarif github; do tfhush validate secret --format $format; done | grep -c hunter
0
[1]

## The output is the same for any number of threads.
$ for jobs in 1 2 7; do tfhush validate -r "$TOP/testdata/conformance/validate" --jobs $jobs | cksum; done | uniq | wc -l
1

## Blocks that Terraform refuses before it plans.
$ verdict() { rm -rf one; mkdir one; printf '%b\n' "$1" > one/main.tf; printf '%b\n' "$2" > one/override.tf; tfhush validate one | grep -E '^(error|warning|Valid| *-->)' | xargs; }
$ DATA='resource "terraform_data" "a"'; RULE='error_message = "No."'
$ for id in '""' null '"x"'; do verdict "$DATA {}\nimport {\nto = terraform_data.a\nid = $id\n}"; done
error[validate]: Invalid import block --> one/main.tf:4:6
error[validate]: Invalid import block --> one/main.tf:4:6
Valid: 1 module checked.
$ verdict "$DATA {}\nimport {\nfor_each = 1\nto = terraform_data.a\nid = 1\n}"
error[validate]: Invalid for_each --> one/main.tf:3:12
$ verdict 'moved {\nfrom = var.a\nto = terraform_data.b\n}'
error[validate]: Invalid address --> one/main.tf:2:8
$ verdict 'removed {\nfrom = terraform_data.a\nprovisioner "local-exec" { command = "true" }\n}'
error[missing-argument]: Missing required argument --> one/main.tf:3:1
$ for from in '' 'source = "a"\ncontent = "b"' 'source = "a"'; do verdict "$DATA {\nprovisioner \"file\" {\ndestination = \"a\"\n$from\n}\n}"; done
error[validate]: Invalid file provisioner --> one/main.tf:2:1
error[validate]: Invalid file provisioner --> one/main.tf:2:1
Valid: 1 module checked.
$ verdict 'provider "terraform" { alias = "two words" }'
error[validate]: Invalid name --> one/main.tf:1:32
$ verdict 'terraform {\nbackend "local" {}\ncloud {}\n}'
error[declared-twice]: Second backend --> one/main.tf:2:1
$ verdict 'variable "v" {}' "variable \"v\" {\nvalidation {\ncondition = var.v\n$RULE\n}\n}"
error[validate]: Block cannot be overridden --> one/override.tf:2:1
$ for test in '[var.v]' 'can(var.v.x)' 'var.v != ""'; do verdict "variable \"v\" {\ntype = string\nvalidation {\ncondition = $test\n$RULE\n}\n}"; done
error[invalid-expression]: Invalid condition --> one/main.tf:4:13
error[validate]: Validation refuses every value --> one/main.tf:4:13
Valid: 1 module checked.

## A template of constant parts is a quoted reference.
$ verdict "$DATA {}"'\nresource "terraform_data" "b" { depends_on = ["terraform_data.${"a"}"] }'
warning[quoted-reference]: Reference in quotes --> one/main.tf:2:47 Valid: 1 module checked, 1 warning.

## A fault in a dynamic block is reported once: as an error if a block is made.
$ for each in '[]' '[1, 2]'; do verdict "resource \"aws_instance\" \"a\" {\ndynamic \"root_block_device\" {\nfor_each = $each\ncontent { iops = var.missing }\n}\n}"; done
warning[undeclared]: Undeclared variable --> one/main.tf:4:18 Valid: 1 module checked, 1 warning.
error[undeclared]: Undeclared variable --> one/main.tf:4:18

## No range gives the length of a secret away.
$ for secret in a abcdef; do verdict "variable \"v\" {\ntype = number\nsensitive = true\ndefault = \"$secret\"\n}" > /dev/null; for format in sarif github; do tfhush validate one --format $format; done | cksum; done | uniq | wc -l
1

## An iterator of another block is named as a likely cause.
$ echo 'locals { port = ingress.value }' > one/main.tf; tfhush validate one | grep '  = '
  = This module does not declare ingress.value. If it is meant for an iterator, no dynamic block around it has that name.

## Labelled blocks make a map, written out or dynamic, and a nested attribute may be null or unknown.
$ mkdir labelled && cat > labelled.json <<'END'
> {"format_version": "1.0", "provider_schemas": {"example/acme": {"resource_schemas": {"acme_site": {"block": {
>   "attributes": {"limits": {"optional": true, "nested_type": {"nesting_mode": "list",
>     "attributes": {"rate": {"type": "number", "required": true}}}}},
>   "block_types": {"page": {"nesting_mode": "map",
>     "block": {"attributes": {"title": {"type": "string", "optional": true}}}}}}}}}}}
> END
$ cat > labelled/main.tf <<'END'
> terraform {
>   required_providers {
>     acme = { source = "example/acme" }
>   }
> }
> resource "acme_site" "a" {
>   limits = [null, { rate = "5" }]
>   page "home" { title = "Home" }
>   dynamic "page" {
>     for_each = ["b", "a"]
>     labels   = [page.value]
>     content { title = upper(page.value) }
>   }
> }
> END
$ tfhush plan labelled --schema labelled.json --json | jq -c '.resource_changes[0].change.after'
{"limits":[null,{"rate":5}],"page":{"a":{"title":"A"},"b":{"title":"B"},"home":{"title":"Home"}}}

## A dynamic block that does make a block turns the warning about its content into an error.
$ mkdir made && cat > made/main.tf <<'END'
> resource "terraform_data" "source" {}
> resource "aws_instance" "a" {
>   dynamic "root_block_device" {
>     for_each = [1]
>     content { volume_type = terraform_data.source.outptu }
>   }
> }
> END
$ tfhush validate made | grep -e '^[a-z]*:' -e '^ *='
  = terraform_data has no attribute "outptu". Did you mean "output"?
