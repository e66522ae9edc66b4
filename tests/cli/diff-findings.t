## What `diff` says of an edit, most dangerous first, and the line that it names.
$ . "$TOP/tests/cli/diff.sh"
$ base <<'E'
> locals {
>   engine = "postgres"
> }
> resource "aws_db_instance" "main" {
>   engine         = local.engine
>   instance_class = "db.t3.micro"
>   password       = "first-password"
>   lifecycle {
>     prevent_destroy = true
>     ignore_changes  = [password]
>   }
> }
> resource "aws_ssm_parameter" "token" {
>   name             = "token"
>   type             = "SecureString"
>   value_wo         = "first-token"
>   value_wo_version = 1
> }
> E
$ edit 's/postgres/mysql/'
prevent_destroy:
  # aws_db_instance.main would be replaced, so prevent_destroy will stop the apply
  # (edited at main.tf:2; prevent_destroy is at main.tf:9)
Destroyed or replaced:
  # aws_db_instance.main must be replaced
  # (engine, which forces it, is edited at main.tf:2)
-/+ resource "aws_db_instance" "main" {
      ~ engine = "postgres" -> "mysql" # forces replacement
    }
Against HEAD: 1 to replace, 1 stopped by prevent_destroy.
$ edit '/^resource "aws_db_instance"/,/^}/d' | head -8
prevent_destroy:
  # aws_db_instance.main will be destroyed, and the same edit removes its prevent_destroy
  # (edited at main.tf:4 of the base; prevent_destroy is at main.tf:9 of the base)
Destroyed or replaced:
  # aws_db_instance.main will be destroyed
  # (because its block is gone from the configuration)
  # (at main.tf:4 of the base)
  - resource "aws_db_instance" "main" {
$ edit 's/first-password/second-password/; s/first-token/second-token/' --show-suppressed
Edits that Terraform will ignore:
  # aws_db_instance.main keeps its old password
  # (edited at main.tf:7)
  # (the ignore_changes entry at main.tf:10 swallows it)
  # (it is a secret, and the new value will not be sent)
      ~ value = (sensitive value)
  # aws_ssm_parameter.token keeps its old write-only value_wo
  # (edited at main.tf:16)
  # (it changes and value_wo_version does not, so Terraform will not send it)
Against HEAD: 2 edits ignored.
$ verdicts 's/first-token/second-token/; s/version = 1/version = 2/'
  # aws_ssm_parameter.token will be updated in-place
Against HEAD: 1 to update.
$ edit '/ignore_changes/d'
No longer ignored:
  # aws_db_instance.main no longer ignores password
  # (the entry was at main.tf:10 of the base)
  # (the next apply undoes whatever it hid)
Against HEAD: 1 no longer ignored.
$ verdicts 's/\[password\]/all/'
Against HEAD: no changes.

## --fail-on makes a gate of it.
$ gate() { edit "$1" >/dev/null; shift; for kinds in "$@"; do tfhush diff --fail-on "$kinds" >/dev/null; echo "$kinds $?"; done; }
$ gate 's/postgres/mysql/' destroy replace ignored,replace
destroy 0
replace 2
ignored,replace 2
$ gate 's/first-token/second-token/' destroy,replace ignored
destroy,replace 0
ignored 2
$ gate '/ignore_changes/d' ignored unignored
ignored 0
unignored 2
$ tfhush diff --detailed-exitcode >/dev/null
[3]
$ edit 's/micro/small/' >/dev/null; tfhush diff --detailed-exitcode >/dev/null
[2]
$ tfhush diff --fail-on update
error: Invalid option
  = --fail-on takes destroy, replace, ignored, unignored or unsure, with commas between them.
[1]

## The other formats.
$ edit 's/first-password/second-password/; s/micro/small/' --format github
::notice file=main.tf,line=6,endLine=6,col=20,endColumn=33,title=An object is updated in place (update)::aws_db_instance.main will be updated in-place.%0A- instance_class is edited at main.tf:6
::warning file=main.tf,line=7,endLine=7,col=20,endColumn=20,title=Terraform will ignore this edit (ignored-edit)::aws_db_instance.main keeps its old password.%0A- edited at main.tf:7%0A- the ignore_changes entry at main.tf:10 swallows it%0A- it is a secret, and the new value will not be sent
$ tfhush diff --format markdown
<p><b>Against HEAD: 1 edit ignored, 1 to update.</b></p>

<h3>Edits that Terraform will ignore</h3>
<details open><summary><code>aws_db_instance.main</code> keeps its old password</summary>

```diff
  # aws_db_instance.main keeps its old password
  # (edited at main.tf:7)
  # (the ignore_changes entry at main.tf:10 swallows it)
  # (it is a secret, and the new value will not be sent)
```

</details>

<h3>Updated</h3>
<details><summary><code>aws_db_instance.main</code> will be updated in-place</summary>

```diff
  # aws_db_instance.main will be updated in-place
  # (instance_class is edited at main.tf:6)
!   resource "aws_db_instance" "main" {
        id             = aws_db_instance.main.id
!       instance_class = "db.t3.micro" -> "db.t3.small"
        # (61 unchanged attributes hidden)
    }
```

</details>
$ tfhush diff --format sarif | jq -c '.runs[0] | [.tool.driver.rules[].id], (.results[] | [.ruleId, .level, .locations[0].physicalLocation.region.startLine])'
["ignored-edit","update"]
["update","note",6]
["ignored-edit","warning",7]
$ tfhush diff --json | jq -c '.diagnostics, (.roots[] | .path, (.resource_changes[] | [.address, .change.actions, .change.after.id, .suppressed[].path]), (.findings[] | [.kind, .edited.line, .related.line]))'
[]
"."
["aws_db_instance.main",["update"],"${aws_db_instance.main.id}","password"]
["ignored-edit",7,10]
["update",6,null]

## A rule hides a change, and protects an object whose block is gone.
$ printf 'version = 2\nrule "r" {\n  type = "aws_db_instance"\n  ignore_changes = [instance_class]\n}\n' > .tfhush.hcl
$ edit 's/micro/small/'
Hidden by rules:
  # aws_db_instance.main has a change to instance_class that a rule hides
  # (edited at main.tf:6)
  # (Terraform does not read the rule at .tfhush.hcl:4, and will apply it)
Against HEAD: 1 hidden by a rule.
$ printf 'version = 2\nrule "r" {\n  address = "*.token"\n  prevent_destroy = true\n}\n' > .tfhush.hcl
$ verdicts '/^resource "aws_ssm/,/^}/d'
error[prevent-destroy]: Protected object would be destroyed
 --> .tfhush.hcl:4:3
4 |   prevent_destroy = true
  |   ^^^^^^^^^^^^^^^
  = The plan deletes aws_ssm_parameter.token, and rule "r" forbids that. To go ahead, change the rule.
  # aws_ssm_parameter.token will be destroyed
Against HEAD: 1 to destroy.

## The moved block that a rename lacks. With it, nothing is destroyed.
$ moves() { edit "$@" | sed -n '/add this block/,/^  }/p; $p'; }
$ base <<'E'
> variable "names" { type = list(string) }
> resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
> resource "aws_subnet" "one" { vpc_id = aws_vpc.main.id }
> resource "aws_sqs_queue" "q" {
>   count = 2
>   name  = ["a", "b"][count.index]
> }
> resource "aws_sns_topic" "t" {
>   count = length(var.names)
>   name  = var.names[count.index]
> }
> E
$ moves 's/main/core/; s/"one"/"first"/'
  # (to keep it, add this block to the module in ".")
  moved {
    from = aws_subnet.one
    to   = aws_subnet.first
  }
  # (to keep it, add this block to the module in ".")
  moved {
    from = aws_vpc.main
    to   = aws_vpc.core
  }
Against HEAD: 2 to destroy, 2 to create.
$ verdicts 's/main/core/; $a moved {\n from = aws_vpc.main\n to = aws_vpc.core\n}'
  # aws_vpc.core will move
Against HEAD: 1 other action.
$ moves 's/count = 2/for_each = toset(["b", "a"])/; s/\["a", "b"\]\[count.index\]/each.key/'
  # (to keep it, add this block to the module in ".")
  moved {
    from = aws_sqs_queue.q[0]
    to   = aws_sqs_queue.q["a"]
  }
  # (to keep it, add this block to the module in ".")
  moved {
    from = aws_sqs_queue.q[1]
    to   = aws_sqs_queue.q["b"]
  }
Against HEAD: 2 to destroy, 2 to create.
$ moves 's/count = length(var.names)/for_each = toset(var.names)/; s/var.names\[count.index\]/each.key/'
  # (to keep it, add this block to the module in ".", once for each instance, with its own keys)
  moved {
    from = aws_sns_topic.t[0]
    to   = aws_sns_topic.t["KEY"]
  }
Against HEAD: 1 to destroy, 1 to create.

## No block would save an object that must be replaced anyway.
$ moves 's/main/core/; s/10.0.0.0/10.9.0.0/'
Against HEAD: 1 to destroy, 1 to replace, 1 to create.

## Into a module, and a whole module.
$ git checkout -q . && mkdir net && echo 'resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }' > net/main.tf && commit
$ moves '/^resource "aws_vpc"/c module "net" { source = "./net" }
> /"one"/d'
  # (to keep it, add this block to the module in ".")
  moved {
    from = aws_vpc.main
    to   = module.net.aws_vpc.main
  }
Against HEAD: 2 to destroy, 1 to create.
$ echo 'resource "aws_eip" "a" {}' >> net/main.tf && commit && base <<< 'module "net" { source = "./net" }'
$ moves 's/"net"/"network"/'
  # (to keep it, add this block to the module in ".")
  moved {
    from = module.net
    to   = module.network
  }
Against HEAD: 2 to destroy, 2 to create.

## The edited line is found through locals, module inputs, outputs, variable files and templates.
$ mkdir app && cat > app/main.tf <<'E'
> variable "settings" {}
> resource "terraform_data" "size" { input = var.settings.size }
> output "motto" { value = "hello" }
> E
$ printf 'one\ntwo ${x}\nthree\n' > text.tpl; printf 'zone = "a"\n' > terraform.tfvars; commit
$ base <<'E'
> variable "zone" {}
> locals {
>   apps = {
>     web = { size = 1 }
>     job = { size = 2 }
>   }
> }
> module "app" {
>   source   = "./app"
>   for_each = local.apps
>   settings = each.value
> }
> resource "terraform_data" "motto" { input = module.app["web"].motto }
> resource "terraform_data" "zone" { input = var.zone }
> resource "terraform_data" "text" { input = templatefile("text.tpl", { x = 1 }) }
> provider "aws" {
>   region = "eu-west-1"
>   default_tags { tags = { Team = "a" } }
> }
> resource "aws_sqs_queue" "q" {}
> E
$ sed -i s/hello/bye/ app/main.tf; sed -i s/two/2/ text.tpl; sed -i 's/"a"/"b"/' terraform.tfvars
$ edit 's/size = 1/size = 3/; s/size = 2/size = 4/; s/Team = "a"/Team = "b"/' | grep '^  #'
  # aws_sqs_queue.q will be updated in-place
  # (tags_all is edited at main.tf:18)
  # terraform_data.motto will be updated in-place
  # (input is edited at app/main.tf:3)
  # terraform_data.text will be updated in-place
  # (input is edited at text.tpl:2)
  # terraform_data.zone will be updated in-place
  # (input is edited at terraform.tfvars:1)
  # module.app["job"].terraform_data.size will be updated in-place
  # (input is edited at main.tf:5)
  # module.app["web"].terraform_data.size will be updated in-place
  # (input is edited at main.tf:4)
$ git checkout -q .; edit '/job = /d' | grep '^  #'
  # module.app["job"].terraform_data.size will be destroyed
  # (because its module instance is gone from the configuration)
  # (at main.tf:5 of the base)
$ verdicts 's/eu-west-1/eu-west-2/' | grep -A1 provider
  ? provider.aws  (main.tf:17)
    # Its region changes. If that leads to another account or region, its objects are not found there.

## A fault that the edit brings in is an error. One that the base has too is not.
$ base <<'E'
> variable "size" {
>   default = 1
>   validation {
>     condition     = var.size < 5
>     error_message = "Too large."
>   }
> }
> resource "terraform_data" "a" { input = [var.size, [][0]] }
> E
$ verdicts 's/default = 1/default = 2/'
  # terraform_data.a will be updated in-place
Against HEAD: 1 to update.
$ edit 's/default = 1/default = 9/' 2>&1 | grep '^error\|^Against'; tfhush diff >/dev/null 2>&1
error: Invalid value for a variable
Against HEAD: 1 to update.
[1]

## The edited line is found when the two sides declare things in another order.
$ base <<'E'
> resource "terraform_data" "a" { input = local.sizes[local.tier] }
> locals {
>   tier  = "small"
>   sizes = { small = 1, large = 8 }
> }
> E
$ edit 's/small = 1/small = 2/; s/^locals {/&\n  one = 1\n  two = 2\n  three = 3/' | grep 'main.tf'
  # (input is edited at main.tf:7)
