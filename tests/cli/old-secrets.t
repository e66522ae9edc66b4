## The old value of whatever read a secret is masked, also where no new value carries the mark.
$ . "$TOP/tests/cli/small-plans.sh"
$ object() { printf '{"mode":"managed","type":"%s","name":"%s","provider":"provider[\\"%s\\"]","instances":[{"attributes":%s}]}' "$@"; }
$ null() { object null_resource "$1" registry.terraform.io/hashicorp/null "{\"id\":\"1\",\"triggers\":$2}"; }
$ state() { echo "{\"version\":4,\"resources\":[$1],\"outputs\":{${2-}}}" >terraform.tfstate; }

## An echo of a secret is about to be worked out anew.
$ mkdir echo; cd echo; cat >main.tf <<'END'
> resource "terraform_data" "a" { input = sensitive("new-password") }
> resource "null_resource" "b" { triggers = { cut = substr(terraform_data.a.output, 0, 3) } }
> END
$ old='{"value":"old-password","type":"string"}'
$ state "$(object terraform_data a terraform.io/builtin/terraform "{\"id\":\"1\",\"input\":$old,\"output\":$old}"),$(null b '{"cut":"old"}')"
$ tfhush plan | grep cut
          ~ "cut" = (sensitive value) -> (known after apply)
$ cd ..

## So is an attribute of a type with no schema.  Its id may hold a password too.
$ mkdir untyped; cd untyped; cat >main.tf <<'END'
> resource "acme_token" "a" {}
> resource "null_resource" "b" { triggers = { token = acme_token.a.value } }
> output "token" { value = acme_token.a.value }
> END
$ state "$(object acme_token a registry.terraform.io/hashicorp/acme '{"id":"pg://u:older-pw@h","value":"new"}'),$(null b '{"token":"older"}')" '"token":{"value":"older","type":"string"}'
$ tfhush plan --replace acme_token.a | grep -E ' (id|"?token"?) '
      - id    = (value not shown) -> null
      ~ id       = "1" -> (known after apply)
          ~ "token" = (sensitive value) -> (known after apply)
  ~ token = (sensitive value) -> (known after apply)
$ tfhush plan --json | grep -c older
0
[1]
$ cd ..

## A replacement gives up the value that ignore_changes kept.
$ mkdir reset; cd reset; cat >main.tf <<'END'
> resource "null_resource" "a" {
>   triggers = { rev = 2, token = "placeholder" }
>   lifecycle { ignore_changes = [triggers["token"]] }
> }
> resource "null_resource" "b" { triggers = { header = "t=${null_resource.a.triggers.token}" } }
> END
$ state "$(null a '{"rev":"1","token":"set-outside"}'),$(null b '{"header":"t=set-outside"}')"
$ tfhush plan | grep -E 'rev|token|header'
          ~ "rev"   = "1" -> "2"
          ~ "token" = (ignored value) -> "placeholder"
          ~ "header" = (ignored value)
$ cd ..

## No block is evaluated for an object that is destroyed.  Only the arguments that may read a secret are masked.
$ mkdir leaving; cd leaving; cat >main.tf <<'END'
> locals { password = sensitive("a-password") }
> resource "terraform_data" "a" {
>   count            = 0
>   input            = substr(nonsensitive(local.password), 2, 3)
>   triggers_replace = "plain"
> }
> output "cut" { value = substr(nonsensitive(local.password), 2, 3) }
> END
$ state "$(object terraform_data a terraform.io/builtin/terraform '{"id":"1","input":{"value":"pas","type":"string"},"triggers_replace":{"value":"plain","type":"string"}}')"
$ tfhush plan | grep -E 'input|triggers'
      - input            = (sensitive value) -> null
      - triggers_replace = "plain" -> null
$ plan "$(change terraform_data.a delete '{"id":"1","input":"pas","output":"pas","triggers_replace":"plain"}' null)" '"output_changes":{"cut":{"actions":["delete"],"before":"pas","after":null}}'
$ tfhush review plan.json | grep -e '-> null'
      - id               = "1" -> null
      - input            = (sensitive value) -> null
      - output           = (sensitive value) -> null
      - triggers_replace = "plain" -> null
  - cut = (sensitive value) -> null

## Nor is one that lacks a file, or any block of a configuration with an error elsewhere.
$ sed -i '/count/d; s/= substr(\(.*\))$/= "${file("absent")}${substr(\1)}"/' main.tf
$ update terraform_data.a '{"id":"1","input":"old"}' '{"id":"1","input":"pas"}'
$ tfhush review plan.json | grep input
      ~ input = (sensitive value)
$ mkdir m; echo 'oops {' >m/main.tf; echo 'module "m" { source = "./m" }' >>main.tf
$ tfhush review plan.json | grep input
      ~ input = (sensitive value)
$ cd ..

## A token is known without its scheme, and a password in a comment is not quoted.
$ mkdir parts; cd parts; echo 'resource "terraform_data" "a" { input = sensitive("Bearer quiettoken") }' >main.tf
$ state "$(null gone '{"copy":"quiettoken","scheme":"Bearer"}')"
$ tfhush plan | grep -E 'copy|scheme'
          - "copy"   = (sensitive value)
          - "scheme" = "Bearer"
$ echo 'locals { a = var.missing } # password = "older-pw"' >main.tf
$ tfhush validate 2>&1 | grep locals
1 | locals { a = var.missing } # password = "(sensitive)"

## Terraform drops the mark of another state's output, so its name decides.
$ cat >main.tf <<'END'
> data "terraform_remote_state" "db" { backend = "s3" }
> resource "terraform_data" "a" {
>   input = [data.terraform_remote_state.db.outputs.password, data.terraform_remote_state.db.outputs.secret_arn]
> }
> END
$ outputs='{"password":"pw","secret_arn":"arn"}'
$ state "$(object terraform_remote_state db terraform.io/builtin/terraform '{"backend":"s3","outputs":{"value":'"$outputs"',"type":["object",{"password":"string","secret_arn":"string"}]}}' | sed s/managed/data/)"
$ tfhush plan | grep -A2 '+ input'
      + input  = [
          + (sensitive value),
          + "arn",
$ plan "$(change terraform_data.a create null '{"input":["pw","arn"]}')" '"prior_state":{"values":{"root_module":{"resources":[{"address":"data.terraform_remote_state.db",
>   "mode":"data","type":"terraform_remote_state","name":"db","provider_name":"terraform.io/builtin/terraform","values":{"backend":"s3","outputs":'"$outputs"'}}]}}}'
$ tfhush review plan.json | grep -A2 '+ input'
      + input = [
          + (sensitive value),
          + "arn",
