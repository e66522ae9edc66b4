## Which entries tfhush terraform plan writes. The stand-in replays one plan, so they have no effect.
$ . "$TOP/tests/cli/small-plans.sh"
$ ln -s "$TOP/tests/cli/fake_terraform.py" "$HOME/bin/terraform"; export CALLS=$HOME/calls PLANS=plan.json TMPDIR=$HOME
$ entries() { tfhush terraform plan >said 2>&1; grep -m 1 ignoring "$CALLS" || echo none; rm "$CALLS"; }
$ lapses() { grep 'warning.rule-not\|^  = [a-z_]*\.' said; }
$ doc() { python3 -c 'import json, sys; print(json.dumps({sys.argv[1]: sys.argv[2]}))' "$@"; }
$ nth() { sed "s/\"address\":\"\([^\"]*\)\"/\"index\":$1,\"address\":\"\1[$1]\"/"; }
$ for type in aws_vpc aws_security_group aws_ecs_task_definition aws_codebuild_project helm_release acme_thing; do echo "resource \"$type\" \"a\" {}"; done >main.tf

## A key by itself. Its twin in tags_all needs no entry, but a default tag does.
$ rule 'ignore_changes = [tags["cost:*"]]'
$ update aws_vpc.a '{"tags":{"cost:a":"1","n":"1"},"tags_all":{"cost:a":"1","cost:d":"1","n":"1"}}' '{"tags":{"n":"2"},"tags_all":{"cost:d":"2","n":"2"}}'; entries
  ignoring tags["cost:a"], tags_all["cost:d"],

## Also in a map that the provider plans as unknown. Whether that works shows only in the apply.
$ update aws_vpc.a '{"tags":{"cost:a":"1","n":"1"}}' '{}' '"after_unknown":{"tags":true}'; entries; lapses
  ignoring tags["cost:a"],
warning[rule-not-obeyed]: The apply may undo what this rule ignores
  = aws_vpc.a: tags["cost:a"]

## A whole set or text, if all that differs in it is covered.
$ rule 'ignore_changes = [ingress[{ from_port = 22 }].cidr_blocks, container_definitions[*].image, values[*].image.tag]'
$ group() { change aws_security_group.a update '{"ingress":[{"from_port":22,"cidr_blocks":["a"]},{"from_port":80,"cidr_blocks":["a"]}]}' '{"ingress":[{"from_port":22,"cidr_blocks":["'$1'"]},{"from_port":80,"cidr_blocks":["'$2'"]}]}'; }
$ plan "$(group b a)"; entries
  ignoring ingress,
$ plan "$(group b b)"; entries; lapses
none
warning[rule-not-obeyed]: The apply will undo what this rule ignores
  = aws_security_group.a: ingress[*].cidr_blocks[0]
$ update helm_release.a '{"values":["image: {tag: a}","n: 1"]}' '{"values":["image: {tag: b}","n: 2"]}'; entries
  ignoring values[0],

## In every instance: the entry holds for all of them.
$ plan "$(group b a | nth 0),$(group a b | nth 1)"; entries; lapses
none
warning[rule-not-obeyed]: The apply will undo what this rule ignores
  = aws_security_group.a[0]: ingress[*].cidr_blocks[0]
$ rule 'address = "aws_vpc.a[0]"' 'ignore_changes = [tags.n]'
$ vpc() { change aws_vpc.a update '{"tags":{"n":"1","m":"1"}}' '{"tags":{"n":"'$1'","m":"2"}}'; }
$ plan "$(vpc 2 | nth 0),$(vpc 1 | nth 1)"; entries
  ignoring tags["n"],
$ plan "$(vpc 2 | nth 0),$(vpc 2 | nth 1)"; entries; lapses
none
warning[rule-not-obeyed]: The apply will undo what this rule ignores
  = aws_vpc.a[0]: tags["n"]

## An entry can do away with a replacement, unless something else forces it.
$ rule 'ignore_changes = [container_definitions[*].image]'
$ task() { plan "$(change aws_ecs_task_definition.a delete,create "$(doc container_definitions '[{"name":"a","image":"2","essential":true,"environment":[]}]')" "$(doc container_definitions '[{"name":"a","image":"1"}]')" "\"replace_paths\":[$1]")"; }
$ task '["container_definitions"]'; entries
  ignoring container_definitions,
$ task '["container_definitions"],["family"]'; entries; lapses
none
warning[rule-not-obeyed]: The apply will undo what this rule ignores
  = aws_ecs_task_definition.a: container_definitions[0].image (the object is replaced)

## Also one that Terraform's own prevent_destroy refused.
$ task '["container_definitions"]'; sed -i 's/^{/{"errored":true,/' plan.json; entries; grep ^error said
  ignoring container_definitions,
error: The plan failed

## A list is entered by position, but not when its elements have shifted.
$ rule 'ignore_changes = [environment[*].environment_variable[{ name = "RUN" }]]'
$ build() { update aws_codebuild_project.a '{"environment":[{"image":"1","environment_variable":['$1']}]}' '{"environment":[{"image":"2","environment_variable":['$2']}]}'; entries; }
$ build '{"name":"RUN","value":"1"},{"name":"A","value":"1"}' '{"name":"RUN","value":"2"},{"name":"A","value":"2"}'
  ignoring environment[0].environment_variable[0].value,
$ build '{"name":"RUN","value":"1"},{"name":"A","value":"1"}' '{"name":"A","value":"1"}'
  ignoring environment[0].environment_variable,

## write_only only masks here, since Terraform will send the value.
$ rule 'write_only = [tags.n]'; plan "$(vpc CANARY)"; entries; grep '"n"\|Plan' said
none
          ~ "n" = (write-only value)
Plan: 0 to add, 1 to change, 0 to destroy; 0 suppressed, 0 unsure.

## For a provider that is not bundled, the schema comes from Terraform.
$ echo '{"format_version":"1.0","provider_schemas":{"registry.terraform.io/hashicorp/acme":{"resource_schemas":{"acme_thing":{"version":0,"block":{"attributes":{"labels":{"type":["map","string"],"optional":true}}}}}}}}' >schemas.json
$ rule 'ignore_changes = [labels.run]'; update acme_thing.a '{"labels":{"run":"1","n":"1"}}' '{"labels":{"run":"2","n":"2"}}'; SCHEMAS=schemas.json entries
  ignoring labels["run"],

## Under an attribute of any type, the configuration tells a map from an object.
$ input() { echo "resource \"terraform_data\" \"a\" { input = $1 }" >data.tf; entries; }
$ rule 'ignore_changes = [input.run]'; update terraform_data.a '{"input":{"run":"1","n":"1"}}' '{"input":{"run":"2","n":"2"}}'
$ input '{ run = "2", n = "2" }'; input 'tomap({ run = "2", n = "2" })'
  ignoring input.run,
  ignoring input["run"],

## Nothing can be added to a block's own `all`.
$ echo 'resource "terraform_data" "a" {
>   lifecycle { ignore_changes = all }
> }' >data.tf; entries
none

## With no block to add to, the plan cannot obey, and so fails.
$ echo 'resource "terraform_data" "a" {' >data.tf; entries; grep ^error said
none
error: Cannot obey the rules
error[syntax]: Unclosed block
