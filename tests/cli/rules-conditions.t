## when and prevent_destroy in rules, --audit, and --suggest for another's module.
$ . "$TOP/tests/cli/small-plans.sh"
$ echo 'variable "env" { default = "test" }
> variable "size" {
>   type    = number
>   default = 1
> }
> resource "aws_ssm_document" "a" {
>   name          = "a"
>   document_type = "Command"
>   content       = "{}"
>   tags          = { run = "new", owner = "us", pin = "CANARY-new" }
>   lifecycle { ignore_changes = [tags["owner"], tags["idle"], tags.owner] }
> }' >main.tf
$ object() { echo '{'$1'"mode":"managed","type":"'$2'","name":"'$3'","provider":"provider[\"registry.terraform.io/hashicorp/'${2%%_*}'\"]","instances":[{"attributes":'$4'}]}'; }
$ tags='{"run":"old","owner":"them","pin":"CANARY-new"}'
$ document=$(object '' aws_ssm_document a '{"id":"a","name":"a","region":"us-east-1","document_type":"Command","document_format":"JSON","content":"{}","tags":'$tags',"tags_all":'$tags'}')
$ echo '{"version":4,"resources":['$document']}' >terraform.tfstate
$ brief() { tfhush "$@" 2>&1 | grep '^error\|^warning\|^  = \|^Against\|^Plan\|CANARY'; return "${PIPESTATUS[0]}"; }

## A condition reads variables, the workspace and functions.
$ rule 'when = startswith(var.env, "prod") && var.size == 2 || terraform.workspace == "live"' 'ignore_changes = [tags.run]'
$ brief plan; brief plan --var env=prod-eu --var size=2; brief plan --workspace live --state terraform.tfstate
Against the recorded state: 0 to add, 1 to change, 0 to destroy; 1 suppressed, 0 unsure, 0 data sources from state.
Against the recorded state: no changes; 3 suppressed, 0 unsure, 0 data sources from state.
Against the recorded state: no changes; 3 suppressed, 0 unsure, 0 data sources from state.

## If it cannot be decided, the rule masks and ignores nothing. If it is false, it does neither.
$ rule 'when = var.nope' 'ignore_changes = [tags.run]' 'write_only = [tags.pin]'; brief plan --json | grep -c CANARY; brief plan
0
warning[undecided-rule]: Condition cannot be decided
  = The root module has no variable "nope". So rule "r" ignores nothing, but still masks and protects.
Against the recorded state: 0 to add, 1 to change, 0 to destroy; 1 suppressed, 0 unsure, 0 data sources from state.
$ rule 'when = timestamp() != ""' 'ignore_changes = [tags.run]'; brief plan
warning[undecided-rule]: Condition cannot be decided
  = It needs a value, which is not known here. So rule "r" ignores nothing, but still masks and protects.
Against the recorded state: 0 to add, 1 to change, 0 to destroy; 1 suppressed, 0 unsure, 0 data sources from state.
$ rule 'when = fileexists("quiet")' 'ignore_changes = [tags.run]'; touch quiet; brief plan
Against the recorded state: no changes; 3 suppressed, 0 unsure, 0 data sources from state.
$ rule 'when = false' 'hide_output = [tags.pin]'; brief plan --json | grep -c CANARY
1

## What is wrong whatever the inputs are is an error in the file.
$ for when in 'local.on' '"yes"' 'nope(var.env)' 'null'; do rule "when = $when" 'prevent_destroy = true'; brief plan; done
error: Invalid reference
  = "when" may read only var.NAME and terraform.workspace.
error: Invalid condition
  = "when" must come to true or false.
error: Unknown function
  = No function is called "nope".
error: Invalid condition
  = "when" must come to true or false.
[1]
$ rule 'prevent_destroy = var.env == "prod"'; brief plan
error: Invalid value
  = "prevent_destroy" takes true or false. A condition goes in "when".
[1]

## Protection outlasts the block and its module, and holds against a replacement.
$ rule 'type = "null_*"' 'address = "module.db.*"' 'prevent_destroy = true' 'reason = "It holds the orders."'
$ echo '{"version":4,"resources":['$document,$(object '"module":"module.db",' null_resource this '{"id":"1"}')']}' >gone.tfstate
$ brief plan --state gone.tfstate
error[prevent-destroy]: Protected object would be destroyed
  = The plan deletes module.db.null_resource.this, and rule "r" forbids that. To go ahead, change the rule. Its reason: It holds the orders.
[1]
$ rule 'when = var.nope' 'prevent_destroy = true'; brief plan --replace aws_ssm_document.a
warning[undecided-rule]: Condition cannot be decided
  = The root module has no variable "nope". So rule "r" ignores nothing, but still masks and protects.
error[prevent-destroy]: Protected object would be destroyed
  = The plan replaces aws_ssm_document.a, and rule "r" forbids that. To go ahead, change the rule.
[1]
$ rule 'when = var.env == "prod"' 'prevent_destroy = true'; brief plan --replace aws_ssm_document.a
Against the recorded state: 1 to add, 0 to change, 1 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.

## In review too. Forgetting an object destroys nothing, and a move is no way out.
$ mkdir far; cd far; rule 'address = "t_t.a"' 'prevent_destroy = true'
$ for actions in delete create,delete delete,create forget update; do plan "$(change t_t.a $actions '{}' '{}')"; tfhush review plan.json >/dev/null 2>&1; echo "$actions $?"; done
delete 1
create,delete 1
delete,create 1
forget 0
update 0
$ plan "$(change t_t.b delete,create '{}' '{}' | sed 's/^{/{"previous_address":"t_t.a",/')"; brief review plan.json; cd ..
error[prevent-destroy]: Protected object would be destroyed
  = The plan replaces t_t.b, and rule "r" forbids that. To go ahead, change the rule.

## review takes the variables from the plan, where -var size=2 is text. Only the configuration says
## that it is a number. The workspace is unknown unless it is named or selected.
$ cd far; plan "$(change terraform_data.a update '{"input":1}' '{"input":2}')" '"variables":{"env":{"value":"prod"},"size":{"value":"2"}}'
$ acts() { command tfhush review plan.json "$@" 2>&1 | grep -o '^warning.undecided-rule.\|[0-9] suppressed' | xargs; }
$ rule 'when = var.env == "prod"' 'ignore_changes = [input]'; acts
1 suppressed
$ rule 'when = var.size == 2' 'ignore_changes = [input]'; acts; acts --dir .. --rules .tfhush.hcl
warning[undecided-rule] 0 suppressed
1 suppressed
$ rule 'when = terraform.workspace == "prod"' 'ignore_changes = [input]'; acts; acts --workspace prod; TF_WORKSPACE=test acts; cd ..
warning[undecided-rule] 0 suppressed
1 suppressed
0 suppressed

## A file of version 1 means what it did.
$ printf 'version = 1\nrule "r" {\n  ignore_changes = [tags["r*"]]\n  except = [tags.rest]\n}\n' >.tfhush.hcl; brief plan
Against the recorded state: no changes; 3 suppressed, 0 unsure, 0 data sources from state.
$ sed -i 's/= 1/= 2/' .tfhush.hcl; brief plan
Against the recorded state: no changes; 3 suppressed, 0 unsure, 0 data sources from state.

## --audit says what each entry and rule does now, also where two hide the same.
$ echo 'rule "twin" { ignore_changes = [tags.run] }
> rule "idle" { ignore_changes = [content] }
> rule "off" {
>   when           = var.env == "prod"
>   ignore_changes = all
> }
> rule "guard" {
>   hide_output     = [tags.pin]
>   prevent_destroy = true
> }' >>.tfhush.hcl
$ tfhush plan --audit | sed -n '/^Audit/,$p'
Audit:

  # tags["owner"] of aws_ssm_document.a, at main.tf:11
    hides aws_ssm_document.a: tags["owner"]

  # tags["idle"] of aws_ssm_document.a, at main.tf:11
    hides nothing in this state

  # tags.owner of aws_ssm_document.a, at main.tf:11
    hides nothing in this state

  # rule "r", at .tfhush.hcl:2
    hides aws_ssm_document.a: tags["run"]
    hides aws_ssm_document.a: tags_all["run"]

  # rule "twin", at .tfhush.hcl:6
    hides aws_ssm_document.a: tags["run"]
    hides aws_ssm_document.a: tags_all["run"]

  # rule "idle", at .tfhush.hcl:7
    hides nothing in this state

  # rule "off", at .tfhush.hcl:8
    is off, as its condition is false

  # rule "guard", at .tfhush.hcl:12
    masks aws_ssm_document.a: tags["pin"]
    masks aws_ssm_document.a: tags_all["pin"]
    protects aws_ssm_document.a
    hides nothing in this state

Terraform does not read the rules file: apply would still make the changes that a rule hid.

Against the recorded state: no changes; 3 suppressed, 0 unsure, 0 data sources from state.
$ tfhush plan --audit --json | python3 -c 'import json, sys; print(*json.load(sys.stdin)["audit"][0::7], sep="\n")'
{'entry': 'tags["owner"]', 'resource': 'aws_ssm_document.a', 'source': 'main.tf:11', 'unsure': False, 'hides': [{'address': 'aws_ssm_document.a', 'path': 'tags["owner"]'}]}
{'rule': 'guard', 'source': '.tfhush.hcl:12', 'state': 'on', 'unsure': False, 'hides': [], 'masks': [{'address': 'aws_ssm_document.a', 'path': 'tags["pin"]'}, {'address': 'aws_ssm_document.a', 'path': 'tags_all["pin"]'}], 'protects': [{'address': 'aws_ssm_document.a'}]}

## In a module from elsewhere, --suggest gives a rule, since an entry would not last.
$ mkdir -p user/.git user/.terraform/modules/doc; sed '/lifecycle/d' main.tf >user/.terraform/modules/doc/main.tf; cd user
$ echo '{"Modules":[{"Key":"doc","Source":"registry.terraform.io/acme/doc/aws","Version":"1.0.0","Dir":".terraform/modules/doc"}]}' >.terraform/modules/modules.json
$ echo 'module "doc" { source = "acme/doc/aws" }' >main.tf; sed 's/"mode"/"module":"module.doc",&/' ../terraform.tfstate >terraform.tfstate
$ tfhush plan --suggest | sed -n '/^To stop/,/^Against/p' | tee said
To stop seeing these changes:

  # module.doc.aws_ssm_document.a
    # In .tfhush.hcl, since the module is not yours to edit:
    rule "module.doc.aws_ssm_document.a" {
      address        = "module.doc.aws_ssm_document.a"
      ignore_changes = [tags["owner"], tags["run"]]
    }

Against the recorded state: 0 to add, 1 to change, 0 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.
$ sed -n '/^    rule/,/^    }/p' said >.tfhush.hcl; brief plan; rm .tfhush.hcl
Against the recorded state: no changes; 4 suppressed, 0 unsure, 0 data sources from state.
$ plan "$(change null_resource.a update '{"triggers":{"a":"1"}}' '{"triggers":{"a":"2"}}' | sed 's/"address":"/"module_address":"module.m[0].module.n",&module.m[0].module.n./')" \
>   '"configuration":{"root_module":{"module_calls":{"m":{"source":"git::https://git.example.com/m.git"}}}}'; member 'c["suggestions"]' --suggest
{"ignore_changes": [], "rule": ["triggers[\"a\"]"], "wider_ignore_changes": []}
