## Where nothing says what is secret, no value is shown.
$ . "$TOP/tests/cli/small-plans.sh"
$ object() { printf '{"mode":"%s","type":"%s","name":"%s","provider":"provider[\\"%s\\"]","instances":[{"attributes":%s}]}' "$@"; }

## A type with no schema shows only its id, and so does whatever is made from its values.
$ mkdir untyped; cd untyped; cat >main.tf <<'END'
> resource "acme_user" "a" {
>   password    = "new-pw"
>   password_wo = "never"
>   labels      = { team = "red", size = 2 }
> }
> data "acme_vault" "db" {}
> resource "terraform_data" "reader" {
>   for_each = { for key, value in data.acme_vault.db.data : key => value }
>   input    = { cut = substr(each.value, 0, 3), key = each.key, owner = data.acme_vault.db.id }
> }
> END
$ acme=registry.terraform.io/hashicorp/acme
$ echo "{\"version\":4,\"resources\":[$(object managed acme_user a $acme '{"id":"u-1","password":"old-pw","labels":{"team":"blue","size":2}}'),
>   $(object data acme_vault db $acme '{"id":"v-1","data":{"pw":"vault-pw"}}')]}" >terraform.tfstate
$ tfhush plan
Changes:

  # acme_user.a will be updated in-place
  # (it may be a replacement: nothing is known of what forces one here)
  ~ resource "acme_user" "a" {
        id       = "u-1"
      ~ labels   = {
          ~ team = (value not shown)
            # (1 unchanged attribute hidden)
        }
      ~ password = (value not shown)
    }

  # terraform_data.reader["pw"] will be created
  + resource "terraform_data" "reader" {
      + id     = (known after apply)
      + input  = {
          + cut   = (sensitive value)
          + key   = "pw"
          + owner = "v-1"
        }
      + output = (known after apply)
    }

Unsure:

  ? acme_user.a: password_wo
    # Without a schema, this may be a default, a write-only argument or another spelling.

Data sources taken from state:

  # data.acme_vault.db

No schema says what is secret in some types of hashicorp/acme, so only their ids are shown. Run: terraform providers schema -json | tfhush schema import -

Against the recorded state: 1 to add, 1 to change, 0 to destroy; 0 suppressed, 1 unsure, 1 data source from state.
$ tfhush plan --show-sensitive --json | grep -o 'new-pw\|never\|"vau"'
new-pw
"vau"
$ tfhush eval --dir . '[data.acme_vault.db.id, upper(data.acme_vault.db.data.pw)]'
[
  "v-1",
  (sensitive value),
]
$ echo 'locals { n = data.acme_vault.db.data.pw + 1 }' >fault.tf; tfhush plan 2>&1 | grep -c vault-pw
0
[1]
$ cd ..

## review needs the block, since a plan does not list ignore_changes.
$ mkdir infra; echo 'variable "first" {}
> resource "terraform_data" "a" {
>   input = tomap({ token = var.first, rev = "2" })
>   lifecycle { ignore_changes = [input["token"]] }
> }' >infra/main.tf
$ plan "$(change terraform_data.a update '{"id":"1","input":{"rev":"1","token":"set-outside"}}' '{"id":"1","input":{"rev":"2","token":"set-outside"}}')" \
>   '"variables":{"first":{"value":"placeholder"}},"output_changes":{"o":{"actions":["create"],"after":"set-outside"}}'
$ tfhush review - --detailed-exitcode <plan.json
Changes:

  # terraform_data.a will be updated in-place
  ~ resource "terraform_data" "a" {
        id    = (value not shown)
      ~ input = {
          ~ rev = (value not shown)
            # (1 unchanged attribute hidden)
        }
    }

Outputs:

  + o = (value not shown)

Values are not shown where a block was not found, since ignore_changes may keep a secret there. Name the root module with --dir, with its modules installed, or give --show-suppressed.

Configuration: none. Rules file: none.

Plan: 0 to add, 1 to change, 0 to destroy, 1 output; 0 suppressed, 0 unsure.
[2]
$ tfhush review - --show-suppressed <plan.json | grep rev
          ~ rev = "1" -> "2"
$ tfhush review - --dir nowhere <plan.json
error: Cannot find the path
  = "nowhere": No such file or directory.
[1]

## With the block, it lists what ignore_changes hid, from the plan's variables and refreshed state.
$ tfhush review - --dir infra <plan.json
Changes:

  # terraform_data.a will be updated in-place
  ~ resource "terraform_data" "a" {
        id    = "1"
      ~ input = {
          ~ rev = "1" -> "2"
            # (1 unchanged attribute hidden)
        }
    }

Outputs:

  + o = (value not shown)

Suppressed:

  # terraform_data.a
    = input["token"]  by ignore_changes at infra/main.tf:4

Values are not shown where a block was not found, since ignore_changes may keep a secret there. Name the root module with --dir, with its modules installed, or give --show-suppressed.

Configuration: infra. Rules file: none.

Plan: 0 to add, 1 to change, 0 to destroy, 1 output; 1 suppressed, 0 unsure.
$ tfhush review - --dir infra --show-suppressed <plan.json | grep 'value ='
      ~ value = "set-outside" -> "placeholder"
$ sed 's/placeholder/set-outside/' plan.json | tfhush review - --dir infra | tail -n 1
Plan: 0 to add, 1 to change, 0 to destroy, 1 output; 0 suppressed, 0 unsure.

## A module that does not load costs what it holds, and the arguments that read it.
$ mkdir part; echo 'module "m" { source = "./missing" }
> resource "aws_sqs_queue" "q" {
>   name          = module.m.name
>   delay_seconds = 5
> }' >part/main.tf
$ inner=$(change terraform_data.a delete '{"input":"set-outside"}' null | sed 's/"address":"/"module_address":"module.m",&module.m./')
$ plan "$(change aws_sqs_queue.q create null '{"name":"set-outside","delay_seconds":5}'),$inner"
$ tfhush review - --dir part <plan.json | grep ' = '
      + delay_seconds = 5
      + name          = (value not shown)
      - input = (value not shown) -> null
$ echo 'locals {' >part/broken.tf; tfhush review - --dir part <plan.json | grep delay
      + delay_seconds = (value not shown)

## A plan of Terraform 0.14 has no marks. Only its outputs say whether they are sensitive.
$ plan "$(change aws_sqs_queue.q create null '{"name":"from-a-secret"}')" '"planned_values":{"outputs":{"open":{"sensitive":false},"shut":{"sensitive":true}}},
>   "output_changes":{"open":{"actions":["create"],"after":"a"},"shut":{"actions":["create"],"after":"b"},"gone":{"actions":["delete"],"before":"c"}}'
$ sed 's/"1.2"/"0.1"/' plan.json | tfhush review - --show-suppressed | grep ' = \|too old'
      + name = (value not shown)
  + open = "a"
  + shut = (sensitive value)
  - gone = (sensitive value) -> null
This plan is too old to say what is sensitive, so only ids are shown. --show-sensitive shows all values.

## A secret document is known by the secrets in it, and not by its settings.
$ update terraform_data.a '{}' '{"input":"db:\n  region: us-east-1\n  password: hunter\n  url: amqp://app:p%40ss-word@mq\n",
>   "output":{"a":"us-east-1","b":"hunter","c":"p@ss-word","d":"Basic YXBwOnBAc3Mtd29yZA==","e":"app"}}' '"after_sensitive":{"input":true}'
$ tfhush review plan.json | grep '+ [a-e] = '
          + a = "us-east-1"
          + b = (sensitive value)
          + c = (sensitive value)
          + d = (sensitive value)
          + e = "app"

## An import id is masked where it may be the secret itself.
$ mkdir imports; cd imports
$ for pair in random_password:pw-1 aws_sqs_queue:queue-1 aws_sns_topic:https://u:pw-2@host acme_thing:pw-3; do
>   printf 'import {\n  to = %s.a\n  id = "%s"\n}\n' "${pair%%:*}" "${pair#*:}"
>   echo "resource \"${pair%%:*}\" \"a\" {}"
> done | sed 's/"random_password" "a" {}/"random_password" "a" { length = 4 }/' >main.tf
$ tfhush plan --json | grep -o '"importing":{[^}]*}'
"importing":{"id":null}
"importing":{"id":null}
"importing":{"id":"queue-1"}
"importing":{"id":null}
$ cd ..

## A log line before or after the JSON is named as the cause, in a plan, a state and a schema.
$ { echo '[command]terraform-bin show -json tfplan'; cat plan.json; } | tfhush review -
error: Text before the JSON
 --> <stdin>:1:1
  = Something wrote a log line before the JSON, as a CI wrapper, Terragrunt or "2>&1" does. Save only Terraform's standard output. With the setup-terraform or setup-opentofu action, set terraform_wrapper or tofu_wrapper to false.
[1]
$ { cat plan.json; echo '::debug::exitcode: 0'; } | tfhush review - 2>&1 | head -n 1
error: Text after the JSON
$ { echo 'Acquiring state lock.'; cat untyped/terraform.tfstate; } | tfhush plan imports --state - 2>&1 | head -n 1
error: Text before the JSON
$ printf '{"level":"info"}\n{"format_version":"1.0"}\n' | tfhush schema import - 2>&1 | head -n 1
error: Text before the JSON

## A secret that is written in a file, and damaged, shows in no message and no tree.
$ python3 "$TOP/tests/cli/plant_in_source.py"
no secret printed
