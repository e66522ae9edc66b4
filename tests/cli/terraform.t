## tfhush terraform plan, with a stand-in for Terraform that replays recorded plans.
$ . "$TOP/tests/cli/small-plans.sh"
$ cp -r "$TOP/testdata/obey" repo; chmod -R u+w repo; mkdir repo/.git "$HOME/tmp" "$HOME/hold"; cd repo/prod
$ for name in terraform tofu; do ln -s "$TOP/tests/cli/fake_terraform.py" "$HOME/bin/$name"; done
$ R=$TOP/testdata/obey/plans; export TMPDIR=$HOME/tmp CALLS=$HOME/calls PLANS="$R/first.json $R/obeyed.json"
$ calls() { cat "$CALLS"; rm "$CALLS"; }
$ tree() { (cd "$HOME"; find work/repo tmp | sort); }; tree >"$HOME/clean"
$ left() { tree | comm -13 "$HOME/clean" - | sed 's/plan-....../plan-X/'; }
$ saved() { tail -c +5 "$1" | cmp - "$R/$2.json" && rm "$1" && echo "saved $2"; }
$ brief() { "$@" 2>&1 | grep '^error\|^warning\|^ *= \|^Plan\|^| '; return "${PIPESTATUS[0]}"; }

## It plans again with the entries that the rules call for, and saves only that plan.
$ tfhush terraform plan -var build=second -var size=2 -out=tfplan -detailed-exitcode
Changes:

  # module.app.terraform_data.disk will be updated in-place
  ~ resource "terraform_data" "disk" {
        id     = "f9dee6ea-a95a-b5de-78f1-87fdd17135c7"
      ~ input  = {
          ~ size = 1 -> 2
            # (1 unchanged attribute hidden)
        }
      ~ output = {
          - size  = 1
          - token = (sensitive value)
        } -> (known after apply)
    }

Suppressed:

  # module.app.null_resource.job
    = triggers["ci:run"]  by the rule at ../.tfhush.hcl:2
      It would have forced a replacement.

  # module.app.terraform_data.task
    = input.image  by the rule at ../.tfhush.hcl:2

Plan: 0 to add, 1 to change, 0 to destroy; 2 suppressed, 0 unsure.
[2]
$ calls; saved tfplan obeyed; left
terraform plan -json -no-color -detailed-exitcode -var build=second -var size=2
terraform plan -json -no-color -detailed-exitcode -var build=second -var size=2
  ignoring triggers["note"], triggers["ci:run"], input,
saved obeyed

## With nothing to ignore, it plans once.
$ PLANS=$R/unchanged.json tfhush tofu plan -detailed-exitcode; calls; left
Plan: no changes; 0 suppressed, 0 unsure.
tofu plan -json -no-color -detailed-exitcode

## Our options go before the word. Terraform's are passed on as they are, TF_CLI_ARGS first.
$ (cd ..; TF_CLI_ARGS_plan='-out "my plan" -lock=false' tfhush --format markdown terraform -chdir=prod plan -target 'a.b["$(x); y"]' | head -n 1); calls | head -n 1; saved 'my plan' obeyed
<p><b>Plan: 0 to add, 1 to change, 0 to destroy; 2 suppressed, 0 unsure.</b></p>
terraform plan -json -no-color -lock=false -target a.b["$(x); y"]
saved obeyed
$ tfhush terraform plan -json | python3 -c 'import json, sys; print(*(len(c.get("suppressed", [])) for c in json.load(sys.stdin)["resource_changes"]))'; rm "$CALLS"
1 0 0 1
$ brief tfhush terraform apply
error: Only plan is run
  = Usage: tfhush [OPTION...] terraform [-chdir=DIR] plan [ARGUMENT...]
  = To apply under the rules, save the plan with -out=FILE, and run "terraform apply FILE".
[1]
$ brief tfhush --executable ./none terraform plan; PATH=$HOME/tmp "$HOME/bin/tfhush" tofu plan
error: Cannot run a program
  = "./none": No such file or directory.
error: Program not found
  = There is no "tofu" in PATH. Install it, or name it with --executable.
[1]

## A user's own override files count, and ours comes after them.
$ echo 'resource "null_resource" "job" {
>   lifecycle { ignore_changes = [triggers["note"], triggers["mine"]] }
> }' >../app/zzz_override.tf
$ tfhush terraform plan >/dev/null; calls | tail -n 1
  ignoring triggers["note"], triggers["mine"], triggers["ci:run"], input,
$ mv ../app/zzz_override.tf ../app/über_override.tf; brief tfhush terraform plan; rm ../app/*_override.tf "$CALLS"
error: A later override would win
  = This list would replace the one in ~tfhush_running_override.tf. Give this file a name that sorts before that one.

## After a failure no plan is left, not even an older one. Terraform's words come through, masked.
$ echo '{"type":"diagnostic","diagnostic":{"severity":"error","summary":"Refused CANARY-given","detail":"Not CANARY-given.","address":"a.b","range":{"filename":"main.tf","start":{"line":4,"byte":99},"end":{"byte":108}},"snippet":{"code":"CANARY-token"}}}
> panic: CANARY-given
> ::error::from a provider' >"$HOME/says"
$ fails() { PLANS= STATUS=${STATUS:-1} SAYS=$HOME/says tfhush terraform plan -out=tfplan "$@"; }
$ tfhush terraform plan -out=tfplan >/dev/null; fails -var token=CANARY-given; left
| panic: (sensitive)
| ::error::from a provider
error[terraform]: Refused (sensitive)
 --> main.tf:4:10
4 |   default   = (sensitive)
  |          ^^^^^^^^^^^^^^^^
  = Not (sensitive).
  = With a.b.
$ echo 'token = "CANARY-given"' >"$HOME/vars"; { fails -var-file "$HOME/vars"; TF_VAR_token=CANARY-given fails -json; } 2>&1 | grep -c CANARY
0
[1]
$ echo crashed >"$HOME/says"; STATUS=11 brief fails; STATUS=2 brief fails
| crashed
error: The plan failed
  = terraform ended with status 11.
| crashed
error: The plan failed
  = terraform ended with status 2.
[1]

## Its warnings are masked with the secrets of the plan.
$ echo '{"type":"diagnostic","diagnostic":{"severity":"warning","summary":"Weak","detail":"CANARY-token is weak."}}' >"$HOME/says"
$ SAYS=$HOME/says brief tfhush terraform plan
warning[terraform]: Weak
  = (sensitive) is weak.
    = triggers["ci:run"]  by the rule at ../.tfhush.hcl:2
    = input.image  by the rule at ../.tfhush.hcl:2
Plan: 0 to add, 1 to change, 0 to destroy; 2 suppressed, 0 unsure.

## An ignored value that drifts between the plans is a failure. So is a change that vanishes.
$ sed 's/app:first/app:third/g' "$R/obeyed.json" >"$HOME/drifted.json"
$ PLANS="$R/first.json $HOME/drifted.json" brief tfhush terraform plan -out=tfplan; left
error[plans-disagree]: An ignored value changed between the plans
  = module.app.terraform_data.task: input was changed outside while Terraform planned, so ignoring it might hide more than the rules do. No plan was saved. Run the command again.
$ PLANS="$R/first.json $R/unchanged.json" brief tfhush terraform plan -out=tfplan; left
error[plans-disagree]: A change vanished between the plans
  = module.app.terraform_data.disk: input was to change, and no rule covers that, but the last plan lacks it. No plan was saved. Run the command again.

## What Terraform still plans is never listed as suppressed.
$ rm "$CALLS"; PLANS=$R/first.json brief tfhush terraform plan; calls | grep ignoring
warning[rule-not-obeyed]: The apply will undo what this rule ignores
  = These stay in the plan. Terraform cannot ignore part of a set or a text, nor tell instances apart, so this happens when something that no rule covers differs there too:
  = module.app.null_resource.job: triggers["ci:run"] (the object is replaced)
warning[rule-not-obeyed]: The apply will undo what this rule ignores
  = These stay in the plan. Terraform cannot ignore part of a set or a text, nor tell instances apart, so this happens when something that no rule covers differs there too:
  = module.app.terraform_data.task: input.image
Plan: 1 to add, 3 to change, 1 to destroy; 0 suppressed, 0 unsure.
  ignoring triggers["note"], triggers["ci:run"], input,
  ignoring triggers["note"], triggers, triggers["ci:run"], input,

## A protected module cannot be removed.
$ echo 'rule "keep" {
>   address         = "module.app.*.disk"
>   prevent_destroy = true
> }' >"$HOME/keep.hcl"
$ PLANS=$R/removed.json brief tfhush --rules "$HOME/keep.hcl" terraform plan -out=tfplan; left
error[prevent-destroy]: Protected object would be destroyed
  = The plan deletes module.app.terraform_data.disk, and rule "keep" forbids that. To go ahead, change the rule.

## A condition is decided in the workspace of the plan.
$ echo 'rule "r" {
>   when           = terraform.workspace == "prod"
>   ignore_changes = [triggers["ci:*"], input.image]
> }' >"$HOME/when.hcl"
$ for workspace in prod test; do TF_WORKSPACE=$workspace brief tfhush --rules "$HOME/when.hcl" terraform plan | tail -n 1; done; rm "$CALLS"
Plan: 0 to add, 1 to change, 0 to destroy; 2 suppressed, 0 unsure.
Plan: 1 to add, 3 to change, 1 to destroy; 0 suppressed, 0 unsure.

## review and expand take a saved plan. expand gets the refreshed state from it.
$ PLANS=$R/first.json terraform plan -out="$HOME/tfplan" >/dev/null; rm "$CALLS"; tfhush review "$HOME/tfplan" --audit | sed -n '/^Audit/,/^Terraform/p'
Audit:

  # triggers["note"] of null_resource.job, at ../app/main.tf:8
    hides nothing in this state

  # rule "pipeline", at ../.tfhush.hcl:1
    hides module.app.terraform_data.task: input.image

Terraform does not read the rules file: apply would still make the changes that a rule hid.
$ sed 's/"ci:run":"first"/"ci:outside":"1",&/' "$HOME/tfplan" >"$HOME/outside"; tfhush expand "$HOME/outside" 2>/dev/null | grep 'File\|triggers'
# File: ../app/tfhush_override.tf
      triggers["note"],
      triggers["ci:outside"],
      triggers["ci:run"],
$ brief tfhush review ../../../tfplan --executable false
error: Cannot show a saved plan
  = "../../../tfplan" is a saved plan, which only the program that made it can read.
  = "false show -json" in "." failed:
[1]

## An interrupt reaches Terraform once, also when it is sent to our whole group. We wait for it.
$ await() { until [ -e "$HOME/hold/$1" ]; do sleep 0.02; done; }
$ start() { rm -f "$HOME"/hold/*; set -m; HOLD=$HOME/hold command tfhush terraform plan -out=tfplan >"$HOME/said" 2>&1 & pid=$!; set +m; await waiting; }
$ start; left
tmp/tfhush-plan-X
work/repo/app/~tfhush_running_override.tf
$ kill -INT -$pid; await interrupted; kill -0 $pid && touch "$HOME/hold/go"; wait $pid; echo $?; cat "$HOME/said"; calls | tail -n 1; left
1
error: Interrupted
  = No plan was saved.
released the state lock after 1 interrupt

## At a terminal, Ctrl-C does the same, and progress is shown without values.
$ rm "$HOME"/hold/*; HOLD=$HOME/hold python3 "$TOP/tests/cli/press_ctrl_c.py" tfhush terraform plan -out=tfplan; calls | tail -n 1; left
Planning
Planning: 1 read, at null_resource.job
Planning again, with the rules
error: Interrupted
status 1
released the state lock after 1 interrupt

## After SIGKILL the override cannot be read, so a plain plan fails. Our next run cleans up.
$ start; { kill -KILL $pid "$(cat "$HOME/hold/pid")"; wait $pid; } 2>/dev/null; left
tmp/tfhush-plan-X
work/repo/app/~tfhush_running_override.tf
$ terraform plan
Error: Failed to read file ../app/~tfhush_running_override.tf
[1]
$ tfhush validate | tail -n 1
Valid: 2 modules checked.
$ PLANS=$R/unchanged.json tfhush terraform plan; left; rm "$CALLS"
Plan: no changes; 0 suppressed, 0 unsure.

## A second run waits for the first, in one folder or in another that shares a module.
$ cp -r ../prod ../test; echo 'rule "r" { hide_output = [triggers] }' >../test/.tfhush.hcl; tree >"$HOME/clean"
$ start; rm "$CALLS"
$ CALLS=$HOME/test-calls tfhush terraform -chdir=../test plan >"$HOME/test-said" 2>&1 & other=$!
$ until grep -qs Waiting "$HOME/test-said"; do sleep 0.02; done
$ tfhush terraform plan -out=second >"$HOME/same-said" 2>&1 & same=$!
$ until grep -qs Waiting "$HOME/same-said"; do sleep 0.02; done; touch "$HOME/hold/go"; wait $pid && wait $other && wait $same
$ cat "$HOME/test-calls"; grep -h 'Plan:' "$HOME"/{,same-,test-}said; saved tfplan obeyed; saved second obeyed; left
terraform plan -json -no-color
Plan: 0 to add, 1 to change, 0 to destroy; 2 suppressed, 0 unsure.
Plan: 0 to add, 1 to change, 0 to destroy; 2 suppressed, 0 unsure.
Plan: 1 to add, 3 to change, 1 to destroy; 0 suppressed, 0 unsure.
saved obeyed
saved obeyed
