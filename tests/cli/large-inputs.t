## Inputs that are large enough to take the quicker paths, which must give the same answers.
$ . "$TOP/tests/cli/small-plans.sh"

## Many rules with one filter. The first that covers a part gets the credit, and each that reaches
## nothing is named, even if another covers the same object.
$ for i in 1 2 3 4 5 6 7 8; do
>   echo "rule \"r$i\" { ignore_changes = [input[\"k$i-*\"]] }"
> done >.tfhush.hcl
$ echo 'rule "later" { ignore_changes = [input["k2-a"], input["*-z"]] }' >>.tfhush.hcl
$ echo 'rule "inside" { ignore_changes = [input["k3-a"].deep] }' >>.tfhush.hcl
$ side() { for i in 1 2 4 5 6 7; do printf '"k%s-a":%s,' $i "$1"; done; printf '"k3-a":{"deep":%s},"xk1-a":%s' "$1" "$1"; }
$ update terraform_data.a "{\"input\":{$(side 1)}}" "{\"input\":{$(side 2)}}"
$ tfhush review plan.json 2>&1
warning[unmatched-rule]: Rule matched nothing
 --> .tfhush.hcl:8:1
8 | rule "r8" { ignore_changes = [input["k8-*"]] }
  | ^^^^^^^^^
  = The resources that pass its filters hold nothing at the paths of rule "r8".
Changes:

  # terraform_data.a will be updated in-place
  ~ resource "terraform_data" "a" {
      ~ input = {
          ~ xk1-a = 1 -> 2
            # (7 unchanged attributes hidden)
        }
    }

Suppressed:

  # terraform_data.a
    = input.k1-a  by the rule at .tfhush.hcl:1
    = input.k2-a  by the rule at .tfhush.hcl:2
    = input.k3-a.deep  by the rule at .tfhush.hcl:3
    = input.k4-a  by the rule at .tfhush.hcl:4
    = input.k5-a  by the rule at .tfhush.hcl:5
    = input.k6-a  by the rule at .tfhush.hcl:6
    = input.k7-a  by the rule at .tfhush.hcl:7

Terraform does not read the rules file: apply would still make the changes that a rule hid.

Configuration: .blocks. Rules file: .tfhush.hcl.

Plan: 0 to add, 1 to change, 0 to destroy; 7 suppressed, 0 unsure.

## Many filters.
$ for filter in 'address = "terraform_data.a"' 'address = "terraform_data.ab"' 'address = "*.a"' \
>   'address = "terraform_data.b"' 'type = "terraform_*"' 'type = "aws_*"' 'address = "*"' 'address = "a*"'; do
>   i=$((i + 1)); printf 'rule "r%s" {\n  %s\n  ignore_changes = [input.k%s]\n}\n' $i "$filter" $((i - 7))
> done >.tfhush.hcl
$ side() { for i in 1 2 3 4 5 6 7; do printf '"k%s":%s,' $i "$1"; done; printf '"k8":%s' "$1"; }
$ update terraform_data.a "{\"input\":{$(side 1)}}" "{\"input\":{$(side 2)}}"; verdict 2>/dev/null
update input.k2 input.k4 input.k6 input.k8
[2]
$ rm .tfhush.hcl

## A state that is read ahead, as Terraform and OpenTofu write it. Its objects hold text that looks
## like the start of another, and a fault in the middle is still found at its place.
$ echo 'resource "terraform_data" "a" { count = 3000 }' >main.tf
$ python3 -c '
> import json
> def instance(i):
>     input = {"value": {"schema_version": 0}, "type": ["object", {"schema_version": "number"}]}
>     return {"index_key": i, **({"status": "tainted"} if i % 1000 == 999 else {}), "schema_version": 0,
>         "attributes": {"id": "{" * 100, "input": input if i % 7 == 0 else None, "output": None, "triggers_replace": None}}
> resource = {"mode": "managed", "type": "terraform_data", "name": "a", "instances": [instance(i) for i in range(3001)],
>     "provider": "provider[\"terraform.io/builtin/terraform\"]"}
> json.dump({"version": 4, "resources": [resource]}, open("indented.json", "w"), indent=2)
> json.dump({"version": 4, "resources": [resource]}, open("compact.json", "w"), separators=(",", ":"))'
$ tfhush plan --state indented.json >one.txt; tail -n 1 one.txt
Against the recorded state: 3 to add, 429 to change, 4 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.
$ tfhush plan --state compact.json --jobs 4 | cmp - one.txt
$ sed 's/"index_key": 2000,/"index_key": -1,/' indented.json | tfhush plan --state - 2>&1 | head -n 3
error: Invalid state
     --> <stdin>:22872:26
      = An instance's index_key is negative.

## So is a plan. Data sources among the objects of its state are found, each object there is counted,
## and each block of its configuration is known.
$ mkdir ahead; python3 -c '
> import json
> numbers, compact = range(1500), {"separators": (",", ":")}
> def head(mode, name, type="terraform_data"):
>     return {"address": "data." * (mode == "data") + type + "." + name, "mode": mode, "type": type, "name": name,
>         "provider_name": "terraform.io/builtin/terraform"}
> old = {"id": "{" * 100, "input": "same", "output": "same", "triggers_replace": None}
> changes = [{**head("managed", f"a{i}"), "change": {"actions": ["no-op"], "before": old, "after": old}} for i in numbers]
> state, blocks = [], []
> with open("ahead/main.tf", "w") as out:
>     for i in numbers:
>         state.append({**head("managed", f"a{i}"), "values": old})
>         blocks.append({**head("managed", f"a{i}"), "provider_config_key": "terraform", "expressions": {"input": {}}})
>         input = "\"same\""
>         if i % 100 == 50:
>             state.append({**head("data", f"d{i}", "terraform_remote_state"), "values": {"backend": "local"}})
>             out.write(f"data \"terraform_remote_state\" \"d{i}\" {{ backend = \"local\" }}\n")
>             input = f"data.terraform_remote_state.d{i}.backend"
>         out.write(f"resource \"terraform_data\" \"a{i}\" {{\n input = {input}\n lifecycle {{ ignore_changes = [input] }}\n}}\n")
> plan = {"format_version": "1.2", "resource_changes": changes, "prior_state": {"values": {"root_module": {"resources": state}}},
>     "configuration": {"root_module": {"resources": blocks}}}
> json.dump(plan, open("ahead/whole.json", "w"), **compact)
> json.dump(plan, open("ahead/indented.json", "w"), indent=1)
> del changes[700]
> json.dump(plan, open("ahead/partial.json", "w"), **compact)'
$ tfhush review ahead/whole.json >one.txt; tail -n 1 one.txt
Plan: no changes; 15 suppressed, 0 unsure.
$ tfhush review ahead/indented.json | cmp - one.txt
$ for plan in whole partial; do tfhush review ahead/$plan.json --json | grep -c '"complete":false'; done
0
1

## An argument that is unsure leaves its block's entries in doubt, though they hide nothing.
$ sed -i '1,6s/^ input = "same"/&\n triggers_replace = data.other_thing.a.id/' ahead/main.tf
$ echo 'data "other_thing" "a" {}' >>ahead/main.tf
$ tfhush review ahead/whole.json --audit --json --jobs 1 | grep -o '"resource":"[^"]*","source":"[^"]*","unsure":true'
"resource":"terraform_data.a0","source":"ahead/main.tf:4","unsure":true
"resource":"terraform_data.a1","source":"ahead/main.tf:9","unsure":true

## Long secrets that start alike are each found whole, and their shared start is no secret.
$ python3 -c '
> import json
> start = "shared-start-" * 9
> secrets = [start + str(i) + "x" * (i * 37) for i in range(1, 20)]
> json.dump({"secrets": secrets, "copies": ["<" + text + ">" for text in secrets] + [start[:40]]}, open("terraform.tfvars.json", "w"))'
$ cat >main.tf <<'EOF'
> variable "secrets" { sensitive = true }
> variable "copies" {}
> output "copies" { value = var.copies }
> EOF
$ tfhush plan 2>&1 | grep -e sensitive -e shared | sort | uniq -c | sed 's/^ *//'
1       + "shared-start-shared-start-shared-start-s",
19       + (sensitive value),

## Only the first hundred undeclared names of a module get a suggestion, and none is reported twice.
$ rm terraform.tfvars.json; for i in $(seq 120); do
>   echo "variable \"name$i\" {}"; echo "output \"o$i\" { value = [for x in [1] : var.nmae$i] }"
> done >main.tf
$ tfhush validate >found.txt; grep -c 'does not declare' found.txt; grep -c 'Did you mean' found.txt
120
100
