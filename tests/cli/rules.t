## The rules file, and what its rules do to a change.
$ . "$TOP/tests/cli/small-plans.sh"
$ update t_t.a '{"n":1}' '{"n":2}'

## A broken file is an error, never a run without its masks.
$ rule 'hide_outputs = [n]'; tfhush review plan.json
error: Unknown argument
 --> .tfhush.hcl:2:3
2 |   hide_outputs = [n]
  |   ^^^^^^^^^^^^
  = A rule has no argument "hide_outputs". Did you mean "hide_output"?
[1]
$ problem() { tfhush review plan.json "$@" 2>&1 | grep '^error\|^ *= '; }
$ rule 'ignore_changes = ["n", all]' 'type = ""' 'hide_output = n'; problem
error: Path is written as a string
  = Write the path without the quotes around it.
error: Invalid path
  = The word all stands alone, without brackets, and not after "except".
error: Invalid value
  = "type" takes text in quotes, which may not be empty.
error: Invalid list of paths
  = "hide_output" takes a list of paths, such as [tags["Owner"]], or the word all.
$ rule 'except = [n]'; problem
error: Rule has no effect
  = Give it a path under ignore_changes, write_only or hide_output, or prevent_destroy = true.
$ printf 'version = 3\nfuture {}\n' >.tfhush.hcl; problem
error: Unsupported rules version
  = This file is of version 3, and this tfhush reads up to version 2. A later version needs a newer tfhush.
$ printf 'rules "a" {}\nrule {}\nlint {\n  ignore-all = "warn"\n}\n' >.tfhush.hcl; problem
error: Unknown block
  = A rules file holds rule and lint blocks. Did you mean "rule"?
error: Wrong number of labels
  = Write this block as rule "NAME" { ... }.
error: Unknown level
  = A lint rule is set to "off", "notice", "warning" or "error".
$ problem --rules missing.hcl
error: Cannot read file
  = missing.hcl: No such file or directory.
$ problem --rules ''
error: Invalid option
  = --rules takes the name of a file, and it is empty.
$ printf '\357\273\277version = 1\r\nrule "r" {\r\n\tignore_changes = [n]\r\n}' >.tfhush.hcl; verdict
no-op n

## It is found upward, as far as the repository's root.
$ mkdir -p a/b; cp plan.json a/b; (cd a/b; verdict)
no-op n
$ mkdir a/.git; (cd a/b; verdict)
update
[2]

## A rule that matched nothing is reported.
$ rule 'type = "aws_*"' 'ignore_changes = [n]'; tfhush review plan.json 2>&1 >/dev/null
warning[unmatched-rule]: Rule matched nothing
 --> .tfhush.hcl:1:1
1 | rule "r" {
  | ^^^^^^^^
  = No resource here passes the filters of rule "r".
$ rule 'ignore_changes = [m]'; member '[d["detail"] for d in r["diagnostics"]]'
["The resources that pass its filters hold nothing at the paths of rule \"r\"."]

## Only * is special in a filter, and an address without its keys stands for every instance.
$ plan "$(change t_t.a update '{"n":1}' '{"n":2}' | sed 's/"t_t.a"/"module.m[\\"x.y\\"].t_t.a[10]"/')"
$ for address in 'module.m[\"x.y\"].t_t.a[10]' 'module.m[\"x.y\"].t_t.a' module.m.t_t.a 'module.m.*' '*[1*]' '*.a[1]' 'module.?*' t_t.a; do
>   rule "address = \"$address\"" 'ignore_changes = [n]'; printf '%s: ' "$address"; verdict
> done
module.m[\"x.y\"].t_t.a[10]: no-op n
module.m[\"x.y\"].t_t.a: no-op n
module.m.t_t.a: no-op n
module.m.*: no-op n
*[1*]: no-op n
*.a[1]: update
module.?*: update
t_t.a: update
[2]

## Key patterns and exceptions. Another rule is not bound by them.
$ update t_t.a '{"m":{"aws:a":1,"aws:owner":1}}' '{"m":{"aws:b":1,"aws:owner":2}}'
$ rule 'ignore_changes = [m["aws:*"]]' 'except = [m["aws:owner"]]'; verdict
update m["aws:a"] m["aws:b"]
[2]
$ echo 'rule "s" { ignore_changes = [m["*:own*r"]] }' >>.tfhush.hcl; verdict
no-op m["aws:a"] m["aws:b"] m["aws:owner"]
$ rule 'ignore_changes = all' 'except = [m["aws:b"]]'; verdict
update m["aws:a"] m["aws:owner"]
[2]

## A rule on tags covers the same keys of tags_all, and not the provider's default tags.
$ rule 'ignore_changes = [tags]'
$ update aws_vpc.a '{"tags":null,"tags_all":{"d":"1"}}' '{"tags":{"a":"1"},"tags_all":{"a":"1","d":"1"}}'; verdict
no-op tags["a"] tags_all["a"]
$ update aws_vpc.a '{"tags":null,"tags_all":{"d":"1"}}' '{"tags":{"a":"1"},"tags_all":{"a":"1","d":"2"}}'; verdict
update tags["a"] tags_all["a"]
[2]

## What may remain in a no-op: null against empty, and unknowns that nobody configured.
$ rule 'ignore_changes = [description]'
$ update aws_vpc.a '{"description":1,"tags":null,"arn":"x"}' '{"description":2,"tags":{}}' '"after_unknown":{"arn":true}'; verdict
no-op description
$ update aws_vpc.a '{"description":1,"tags":null}' '{"description":1,"tags":{}}'; verdict
update
[2]
$ update aws_vpc.a '{"description":1,"tags":{}}' '{"description":2,"tags":{"a":""}}'; verdict
update description
[2]
$ vpc=$(change aws_vpc.a update '{"description":1,"cidr_block":"x"}' '{"description":2}' '"after_unknown":{"cidr_block":true}')
$ configuring() { echo '"configuration":{"root_module":{"resources":[{"address":"aws_vpc.a","expressions":{"'"$1"'":{"references":["x.y"]}}}]}}'; }
$ plan "$vpc" "$(configuring description)"; verdict
no-op description
$ plan "$vpc" "$(configuring cidr_block)"; verdict
update description
[2]

## No rule hides a create, a delete or a replacement.
$ rule 'ignore_changes = all'
$ plan "$(change t_t.a create null '{"n":1}'),$(change t_t.b delete '{"n":1}' null),$(change t_t.c create,delete '{"n":1}' '{"n":2}')"; verdict
create
delete
create delete
[2]

## Sets: elements are one only if the rule covers all that differs, whatever their order.
$ group() { update aws_security_group.a "{\"ingress\":[$1]}" "{\"ingress\":[$2]}"; verdict; }
$ ssh() { echo '{"from_port":22,"cidr_blocks":["'"$1"'"]}'; }; web() { echo '{"from_port":80,"cidr_blocks":["'"$1"'"]}'; }
$ rule 'ignore_changes = [ingress[*].cidr_blocks]'
$ group "$(ssh a),$(web b)" "$(web a),$(ssh b)"
no-op ingress[*].cidr_blocks[0] ingress[*].cidr_blocks[0]
$ group "$(ssh a)" "$(web b)"
update
[2]
$ group "$(ssh a)" "$(ssh a),$(ssh b)"
update
[2]
$ tfhush review plan.json | grep '"b"'
                  + "b",
$ rule 'ignore_changes = [ingress[{ from_port = "22" }]]'
$ group "$(web a)" "$(ssh b),$(web a)"
no-op ingress[*]
$ group "$(ssh a),$(web a)" "$(web b)"
update ingress[*]
[2]

## Lists: a covered element may come or go and shift the rest, but order counts.
$ rule 'ignore_changes = [l[{ name = "sidecar" }]]'
$ update t_t.a '{"l":[{"name":"sidecar"},{"name":"a"},{"name":"b"}]}' '{"l":[{"name":"a"},{"name":"b"}]}'; verdict
no-op l[0]
$ update t_t.a '{"l":[{"name":"sidecar"},{"name":"a"},{"name":"b"}]}' '{"l":[{"name":"b"},{"name":"a"}]}'; verdict
update
[2]

## JSON text: what the rule does not cover still shows.
$ rule 'ignore_changes = [doc.meta["stamp"]]'
$ update t_t.a '{"doc":"{\"n\":1}"}' '{"doc":"{ \"n\": 1, \"meta\": {\"stamp\": 7} }"}'; verdict
no-op doc.meta.stamp
$ update t_t.a '{"doc":"{\"n\":1,\"meta\":{\"stamp\":6}}"}' '{"doc":"{\"n\":2,\"meta\":{\"stamp\":7}}"}'; tfhush review plan.json --show-suppressed
Changes:

  # t_t.a will be updated in-place
  ~ resource "t_t" "a" {
      ~ doc = jsonencode(
          ~ {
              ~ n = 1 -> 2
                # (1 unchanged attribute hidden)
            }
        )
    }

Suppressed:

  # t_t.a
    = doc.meta.stamp  by the rule at .tfhush.hcl:2
      ~ value = 6 -> 7

Terraform does not read the rules file: apply would still make the changes that a rule hid.

Configuration: .blocks. Rules file: .tfhush.hcl.

Plan: 0 to add, 1 to change, 0 to destroy; 1 suppressed, 0 unsure.

## An update that may be a replacement is unsure, not gone.
$ echo 'resource "acme_thing" "a" { size = 2 }' >main.tf; rule 'ignore_changes = [size]'
$ echo '{"version":4,"resources":[{"mode":"managed","type":"acme_thing","name":"a",
>   "provider":"provider[\"registry.terraform.io/hashicorp/acme\"]","instances":[{"attributes":{"size":1}}]}]}' >terraform.tfstate
$ tfhush plan --detailed-exitcode | tail -n 1
Against the recorded state: no sure changes; 1 suppressed, 1 unsure, 0 data sources from state.

## An unknown value is hidden under its key. A map that is unknown as a whole needs every key covered.
$ one() { python3 "$TOP/tests/cli/one_object.py" "$@" | grep -v 'is unknown'; }
$ group='{"name":"g","retention_in_days":0,"skip_destroy":false,"tags":{"At":"then","Team":"red"},"tags_all":{"At":"then","Team":"red"}}'
$ rule 'ignore_changes = [tags["At"]]'
$ one aws_cloudwatch_log_group "$group" 'name = "g"; tags = { At = timestamp(), Team = "red" }'
no-op
  suppressed tags["At"]
$ one aws_cloudwatch_log_group "$group" 'name = "g"; tags = { At = timestamp(), Team = "blue" }'
update
  tags = {"At": "then", "Team": "blue"}
  suppressed tags["At"]
$ update t_t.a '{"m":{"a":1}}' '{}' '"after_unknown":{"m":true}'; rule 'ignore_changes = [m["a"]]'; verdict
update
[2]
$ rule 'ignore_changes = [m["*"]]'; verdict
no-op m

## An ignored argument need not be known, unless it could force a replacement.
$ rule 'ignore_changes = [retention_in_days, name]'
$ one aws_cloudwatch_log_group "$group" 'name = data.acme_it.a.name; retention_in_days = data.acme_it.a.days; tags = { At = "then", Team = "red" }' 'data "acme_it" "a" {}'
no-op
  unsure : The state has no result for it, and only its provider can read one.
no-op
  suppressed retention_in_days
  unsure name: It depends on something that only a provider can read.
