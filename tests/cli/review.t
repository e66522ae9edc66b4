## Reading a plan's JSON, and the diff that is printed for it.
$ . "$TOP/tests/cli/small-plans.sh"

## What is no finished plan is refused, with the cure.
$ printf 'PK\3\4binary' >tfplan; tfhush review - <tfplan
error: Binary plan
  = "<stdin>" is a plan in Terraform's own format. Run "terraform show -json PLAN | tfhush review -", or the same with tofu.
[1]
$ : >empty.json; tfhush review empty.json
error: Empty plan
  = "empty.json" is empty. Run "terraform plan -out=tfplan", then "terraform show -json tfplan > plan.json".
[1]
$ tfhush review testdata/examples/pipeline/terraform.tfstate
error: State instead of a plan
  = "testdata/examples/pipeline/terraform.tfstate" holds state, which "tfhush plan --state" reads. review needs a plan. Run "terraform plan -out=tfplan", then "terraform show -json tfplan > plan.json".
[1]
$ echo '{"format_version":"1.0","values":{}}' | tfhush review -
error: State instead of a plan
  = "<stdin>" holds state, which "tfhush plan --state" reads. review needs a plan. Run "terraform plan -out=tfplan", then "terraform show -json tfplan > plan.json".
[1]
$ printf '{"@level":"info"}\n{"@level":"info"}\n' | tfhush review -
error: Not a plan
  = "<stdin>" is the log that "terraform plan -json" prints. Run "terraform plan -out=tfplan", then "terraform show -json tfplan > plan.json".
[1]
$ echo '{"format_version":"2.0","resource_changes":7}' | tfhush review -
error: Unknown plan format
 --> <stdin>:1:24
  = The plan's format_version is "2.0", and this tfhush reads 1.x. A later format needs a newer tfhush.
[1]
$ plan '' '"errored":true'; tfhush review plan.json
error: The plan failed
  = Terraform stopped with an error while it made "plan.json", so its changes are not all there. Mend that error and plan again.
[1]
$ plan "$(change t_t.a dance null null)"; tfhush review plan.json
error: Unknown action in the plan
 --> plan.json:1:215
  = The change that ends here has no "actions" that this tfhush knows. A plan from a newer Terraform may need a newer tfhush.
[1]
$ plan ''; iconv -f UTF-8 -t UTF-16 plan.json >wide.json; tfhush review wide.json
error: File is UTF-16
 --> wide.json:1:1
  = This file is encoded as UTF-16, which is what ">" writes in Windows PowerShell. Save it as UTF-8, or write it with "| Out-File -Encoding utf8".
[1]
$ printf '{"format_version":"1.2","variables":{"a":{"value":"hunter2-cut' | tfhush review -
error: Unclosed string
 --> <stdin>:1:63
  = The string has no closing quote on its line. Write \n for a line break.
[1]

## A byte order mark, CRLF and indentation change nothing.
$ update t_t.a '{"n":1}' '{"n":2}'; tfhush review plan.json >plain.txt
$ { printf '\357\273\277'; python3 -m json.tool plan.json | sed 's/$/\r/'; } | tfhush review - --dir .blocks | cmp - plain.txt

## Exit status: an import, a move and an output count as changes; a deferred change is unsure.
$ status() { tfhush review plan.json --detailed-exitcode | tail -n 1; tfhush review plan.json -detailed-exitcode >/dev/null; }
$ plan "$(change t_t.a no-op '{}' '{}')"; status
Plan: no changes; 0 suppressed, 0 unsure.
$ plan "$(change t_t.a no-op '{"id":"7"}' '{"id":"7"}' '"importing":{"id":"7"}')"; status
Plan: 0 to add, 0 to change, 0 to destroy, 1 to import; 0 suppressed, 0 unsure.
[2]
$ plan "$(change t_t.a no-op '{}' '{}' | sed 's/^{/{"previous_address":"t_t.b",/')"; status
Plan: 0 to add, 0 to change, 0 to destroy, 1 to move; 0 suppressed, 0 unsure.
[2]
$ plan '' '"output_changes":{"o":{"actions":["create"],"before":null,"after":1}}'; status
Plan: 0 to add, 0 to change, 0 to destroy, 1 output; 0 suppressed, 0 unsure.
[2]
$ plan '' '"deferred_changes":[{"resource_change":{"address":"t_t.later"}}]'; status
Plan: no sure changes; 0 suppressed, 1 unsure.
[3]

## Drift is shown under the same rules. It counts only in a refresh-only plan.
$ drift=$(change t_t.a update '{"n":1,"stamp":"a"}' '{"n":2,"stamp":"b"}'),$(change t_t.b update '{"stamp":"a"}' '{"stamp":"b"}')
$ rule 'ignore_changes = [stamp]'
$ plan "$(change t_t.a no-op '{}' '{}')" "\"resource_drift\":[$drift]"; tfhush review plan.json --detailed-exitcode
Changed outside Terraform:

  # t_t.a has changed
  ~ resource "t_t" "a" {
      ~ n = 1 -> 2
        # (1 unchanged attribute hidden)
    }

Suppressed:

  # t_t.a (changed outside)
    = stamp  by the rule at .tfhush.hcl:2

  # t_t.b (changed outside)
    = stamp  by the rule at .tfhush.hcl:2

Configuration: .blocks. Rules file: .tfhush.hcl.

Plan: no changes; 2 suppressed, 0 unsure, 1 changed outside.
$ plan '' "\"resource_drift\":[$drift],\"applyable\":true"; status
Plan: 0 to add, 0 to change, 0 to destroy; 2 suppressed, 0 unsure, 1 changed outside.
[2]
$ rm .tfhush.hcl
$ plan '' "\"resource_drift\":[$(change t_t.a update '{"tags":null}' '{"tags":{}}')]"; tfhush review plan.json --detailed-exitcode
Configuration: .blocks. Rules file: none.

Plan: no changes; 0 suppressed, 0 unsure.

## Lists line up on what stays, and long text and JSON text are compared inside.
$ update t_t.a '{"list":[1,2,3,4,5,6,7],"text":"a\nb\nc\nd\ne\nf\ng\n","json":"{\"a\":[1],\"b\":2}","same":"{\"a\":1}","kind":[1]}' \
>   '{"list":[0,1,2,3,4,6,7],"text":"a\nb\nc\nd\ne\nf\nG\n","json":"{\"a\":[1,2],\"b\":2}","same":"{ \"a\": 1 }","kind":"x"}' '"after_unknown":{"new":true}'
$ tfhush review plan.json
Changes:

  # t_t.a will be updated in-place
  ~ resource "t_t" "a" {
      ~ json = jsonencode(
          ~ {
              ~ a = [
                    1,
                  + 2,
                ]
                # (1 unchanged attribute hidden)
            }
        )
      ~ kind = [
          - 1,
        ] -> "x"
      ~ list = [
          + 0,
            1,
            # (2 unchanged elements hidden)
            4,
          - 5,
            6,
            # (1 unchanged element hidden)
        ]
      + new  = (known after apply)
      ~ same = jsonencode( # only the layout of the text changes
            {
                a = 1
            }
        )
      ~ text = <<-EOT
            # (3 unchanged lines hidden)
            d
            e
            f
          - g
          + G
        EOT
    }

Configuration: .blocks. Rules file: none.

Plan: 0 to add, 1 to change, 0 to destroy; 0 suppressed, 0 unsure.

## With a schema: blocks, sets, and the line that forces a replacement.
$ plan "$(change aws_instance.a delete,create '{"ami":"a","security_groups":["a","b"],"root_block_device":[{"encrypted":false,"iops":1}]}' \
>   '{"ami":"a","security_groups":["b","c"],"root_block_device":[{"encrypted":true,"iops":1}]}' '"replace_paths":[["root_block_device",0,"encrypted"],["security_groups"]]')"
$ tfhush review plan.json
Changes:

  # aws_instance.a must be replaced
-/+ resource "aws_instance" "a" {
      ~ security_groups = [ # forces replacement
          - "a",
          + "c",
            # (1 unchanged element hidden)
        ]
        # (1 unchanged attribute hidden)

      ~ root_block_device {
          ~ encrypted = false -> true # forces replacement
            # (1 unchanged attribute hidden)
        }
    }

Configuration: .blocks. Rules file: none.

Plan: 1 to add, 0 to change, 1 to destroy; 0 suppressed, 0 unsure.
$ member 'c["change"]["replace_paths"]'
[["root_block_device", 0, "encrypted"], ["security_groups"]]

## Users' text stays text: no escape sequence, CI command or end of a fence gets through.
$ plan "$(change t_t.a create null '{"::k":"\u001b[31m","text":"::error::x\n  ```\n##[group]\n"}')"
$ tfhush review plan.json --format markdown
<p><b>Plan: 1 to add, 0 to change, 0 to destroy; 0 suppressed, 0 unsure.</b></p>
<p>Configuration: .blocks. Rules file: none.</p>

<h3>Other changes</h3>
<details><summary><code>t_t.a</code> will be created</summary>

```diff
  # t_t.a will be created
+   resource "t_t" "a" {
+       "::k" = "\u001b[31m"
+       text  = <<-EOT
            \u003a:error::x
              \u0060``
            \u0023#[group]
        EOT
    }
```

</details>

## What differs in nothing that a diff shows is folded with the unchanged.
$ update aws_lb_listener.a '{"port":1,"default_action":[{"type":"x","redirect":null},{"type":"y"}]}' \
>   '{"port":2,"default_action":[{"type":"x","redirect":[]},{"type":"y","order":null}]}'
$ tfhush review plan.json --show-suppressed | grep '[~#]'
  # aws_lb_listener.a will be updated in-place
  ~ resource "aws_lb_listener" "a" {
      ~ port = 1 -> 2
        # (2 unchanged blocks hidden)
$ update aws_lb_listener.a '{"default_action":[{"type":"y"}]}' '{"default_action":[{"type":"y","order":null}]}'
$ tfhush review plan.json --show-suppressed | grep '[~#]'
  # aws_lb_listener.a will be updated in-place
  ~ resource "aws_lb_listener" "a" {
        # (1 unchanged block hidden)
        # (only a type changes, or null against empty)

## Colour only on a terminal.
$ update t_t.a '{"n":1}' '{"n":2}'
$ NO_COLOR= TERM=xterm python3 -c 'import pty; pty.spawn(["tfhush", "review", "plan.json", "--show-suppressed"])' </dev/null | grep ' n = ' | tr -d '\r' | tr '\033' E
      E[33m~E[0m n = 1E[33m -> E[0m2

## JSON keeps Terraform's shape and exact numbers, and copies nothing else through.
$ update t_t.a '{"n":123456789012345678901234567890.5,"l":[1]}' '{"n":1,"l":[null]}' '"after_unknown":{"id":true,"l":[true]},"generated_config":"private"'
$ tfhush review plan.json --json
{"format_version":"1.2","offline":false,"configuration_dir":".blocks","rules_file":null,"notes":["Configuration: .blocks. Rules file: none."],"summary":{"add":0,"change":1,"destroy":0,"read":0,"import":0,"move":0,"forget":0,"outputs":0,"rotations":0,"drifted":0,"suppressed":0,"suppressed_by_rule":0,"unsure":0},"resource_changes":[{"address":"t_t.a","mode":"managed","type":"t_t","name":"a","provider_name":"registry.terraform.io/hashicorp/t","change":{"actions":["update"],"before":{"l":[1],"n":123456789012345678901234567890.5},"after":{"l":[null],"n":1},"after_unknown":{"id":true,"l":[true]},"before_sensitive":{},"after_sensitive":{}}}],"output_changes":{},"unsure_blocks":[],"data_from_state":[],"diagnostics":[]}

## --suggest gives an entry where Terraform would obey one, and else a rule.
$ update aws_security_group.a '{"tags":{"a":"1"},"tags_all":{"a":"1","d":"1"},"ingress":[{"from_port":22,"self":true},{"from_port":80,"self":true}]}' \
>   '{"tags":{"a":"2"},"tags_all":{"a":"2","d":"2"},"ingress":[{"from_port":22,"self":false},{"from_port":80,"self":true}]}'
$ tfhush review plan.json --suggest | sed -n '/^To stop/,$p'
To stop seeing these changes:

  # aws_security_group.a
    # In its lifecycle block:
    ignore_changes = [tags["a"], tags_all["d"]]
    # In .tfhush.hcl, since no entry is as narrow:
    rule "aws_security_group.a" {
      address        = "aws_security_group.a"
      ignore_changes = [ingress[{ from_port = 22 }].self]
    }
    # Terraform itself can only ignore more than differs: [ingress]

Configuration: .blocks. Rules file: none.

Plan: 0 to add, 1 to change, 0 to destroy; 0 suppressed, 0 unsure.
$ tfhush review plan.json --suggest | sed -n '/^    rule /,/^    }/p' >suggested.hcl; verdict --rules suggested.hcl
update ingress[*].self
[2]
$ update terraform_data.a '{"input":{"k":1}}' '{"input":{"k":2}}'; member 'c["suggestions"]' --suggest
{"ignore_changes": [], "rule": ["input.k"], "wider_ignore_changes": ["input"]}

## A plan that is big enough to be read in parallel gives the same bytes however it is read.
$ python3 -c '
> import json
> def change(i):
>     before = {"value": f"secret-{i:06}", "copy": f"secret-{i * 7 % 5000:06}", "list": [{"address": "x"}]}
>     after = dict(before, n=i) if i % 9 == 0 else before
>     return {"address": f"t_t.a[{i}]", "mode": "managed", "type": "t_t", "name": "a", "index": i, "change": {
>         "actions": ["update" if i % 9 == 0 else "no-op"], "before": before, "after": after, "before_sensitive": {"value": True}}}
> changes = [change(i) for i in range(5000)]
> plan = {"format_version": "1.2", "planned_values": {"resources": changes}, "resource_changes": changes}
> json.dump(plan, open("big.json", "w"), separators=(",", ":"))
> json.dump(plan, open("spaced.json", "w"))'
$ for format in text json; do
>   tfhush review spaced.json --format $format --jobs 1 >one.txt
>   tfhush review big.json --format $format --jobs 4 | cmp - one.txt; grep -c secret- one.txt
> done; tfhush review big.json | tail -n 1
0
0
Plan: 0 to add, 556 to change, 0 to destroy; 0 suppressed, 0 unsure.
$ sed 's/"index":4000,/"index":4000;/' big.json | tfhush review - 2>&1 | head -n 1
error: Invalid JSON
