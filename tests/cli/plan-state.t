## Where state is found, and what is said of a file that will not do.
$ actions() { tfhush plan --json "$@" | python3 "$TOP/tests/cli/actions.py"; }
$ state() { echo '{"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "'"$1"'",
>   "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": "1"}}]}]}'; }
$ unset TF_WORKSPACE TF_DATA_DIR
$ echo 'resource "terraform_data" "a" {}
> resource "terraform_data" "in" { for_each = toset([terraform.workspace]) }' >main.tf
$ actions
notice: No state
create terraform_data.a
create terraform_data.in["default"]
$ state a >terraform.tfstate; actions
no-op terraform_data.a
create terraform_data.in["default"]

## Such a state may be of any workspace, so what rests on the name is unsure until it is given.
$ state piped | actions --state -
create terraform_data.a
delete terraform_data.piped delete_because_no_resource_config
unsure_blocks {"address": "terraform_data.in", "why": "The for_each of terraform_data.in depends on the workspace, which --workspace would name."}
$ state piped | actions --state - --workspace default
create terraform_data.a
create terraform_data.in["default"]
delete terraform_data.piped delete_because_no_resource_config
$ actions --state ./terraform.tfstate
no-op terraform_data.a
create terraform_data.in["default"]

## A byte order mark and CRLF change nothing.
$ { printf '\357\273\277'; state a | sed 's/$/\r/'; } >'saved by hand.json'; actions -state='saved by hand.json' --workspace default
no-op terraform_data.a
create terraform_data.in["default"]

## Workspaces: the option, then the environment, then the selected one.
$ for name in one two three; do mkdir -p terraform.tfstate.d/$name; state $name >terraform.tfstate.d/$name/terraform.tfstate; done
$ mkdir .terraform; printf one >.terraform/environment; actions
create terraform_data.a
create terraform_data.in["one"]
delete terraform_data.one delete_because_no_resource_config
$ TF_WORKSPACE=two actions
create terraform_data.a
create terraform_data.in["two"]
delete terraform_data.two delete_because_no_resource_config
$ TF_WORKSPACE=two actions --workspace three
create terraform_data.a
create terraform_data.in["three"]
delete terraform_data.three delete_because_no_resource_config
$ TF_WORKSPACE=four actions
notice: No state
create terraform_data.a
create terraform_data.in["four"]
$ tfhush plan --workspace four
error: No such workspace
  = The workspace "four" is selected, but there is no folder terraform.tfstate.d/four for its state.
[1]
$ tfhush plan --workspace ../..
error: Invalid workspace name
  = "../.." cannot name a workspace. Use letters, digits, dashes and underscores.
[1]
$ rm .terraform/environment

## The local backend's path, as written or as initialised.
$ state elsewhere >other.tfstate
$ printf 'terraform {\n  backend "local" { path = "other.tfstate" }\n}\n' >backend.tf; actions
create terraform_data.a
delete terraform_data.elsewhere delete_because_no_resource_config
create terraform_data.in["default"]
$ printf 'terraform {\n  backend "local" {}\n}\n' >backend.tf
$ echo '{"version": 3, "backend": {"type": "local", "config": {"path": "other.tfstate"}}}' >.terraform/terraform.tfstate; actions
create terraform_data.a
delete terraform_data.elsewhere delete_because_no_resource_config
create terraform_data.in["default"]

## With another backend, a file that was left behind is not the state.
$ printf 'terraform {\n  backend "s3" {}\n}\n' >backend.tf; tfhush plan
error: State is in a backend
 --> backend.tf:2:3
2 |   backend "s3" {}
  |   ^^^^^^^^^^^^
  = tfhush does not contact backends, and without the state everything would look new. Pipe it in:
  = terraform state pull | tfhush plan --state -
[1]
$ state a | actions --state -
no-op terraform_data.a
create terraform_data.in["default"]

## Files that are no state of version 4.
$ tfhush plan --state missing.tfstate
error: Cannot read file
  = missing.tfstate: No such file or directory.
[1]
$ : | tfhush plan --state -
error: State is empty
  = <stdin> holds nothing, as after a failed write or pull. To plan from no state, give none and leave no empty state file.
[1]
$ state a | head -c 70 | tfhush plan --state -
error: State is truncated
  = <stdin> stops before the end of its JSON. Pull it again, or restore it from a backup.
[1]
$ state a | head -c 169 | tfhush plan --state -
error: State is truncated
  = <stdin> stops before the end of its JSON. Pull it again, or restore it from a backup.
[1]
$ echo '{"version": 3, "modules": []}' | tfhush plan --state -
error: State is too old
  = <stdin> is in the format of Terraform 0.11 or older, and tfhush reads version 4. Upgrade it by applying with Terraform 0.12.
[1]
$ echo '{"version": 5, "resources": {}}' | tfhush plan --state -
error: State is too new
  = <stdin> is in a later format than version 4, which is the one that tfhush reads.
[1]
$ echo '{"serial": 1, "encrypted_data": "AAAA", "encryption_version": "v0"}' | tfhush plan --state -
error: State is encrypted
  = <stdin> is encrypted by OpenTofu. Pipe it in decrypted: tofu state pull | tfhush plan --state -
[1]
$ tfhush plan --state .terraform/terraform.tfstate
error: Not a state file
  = .terraform/terraform.tfstate only says which backend holds the state. Pipe the state in: terraform state pull | tfhush plan --state -
[1]
$ printf 'PK\3\4' | tfhush plan --state -
error: Not a state file
  = <stdin> is a saved plan. Run: terraform show -json PLAN | tfhush review -
[1]
$ echo '{"format_version": "1.2", "planned_values": {}}' | tfhush plan --state -
error: Not a state file
  = <stdin> is a plan in JSON. Give that to "tfhush review".
[1]
$ echo '{"format_version": "1.0", "values": {}}' | tfhush plan --state -
error: Not a state file
  = <stdin> is the output of "terraform show -json". Pipe the state in: terraform state pull | tfhush plan --state -
[1]
$ echo '{"name": "a package"}' | tfhush plan --state -
error: Not a state file
  = <stdin> is JSON, but has no state version.
[1]
$ state a | sed 's/\[{"attributes": {"id": "1"}}/[{"attributes": {}}, {"attributes": {}}/' | tfhush plan --state -
error: Invalid state
  = The state records terraform_data.a twice.
[1]
$ state a | sed 's/{"id": "1"}/"s3cret"/' | tfhush plan --state -
error: Invalid state
 --> <stdin>:2:92
  = An instance's attributes are not an object.
[1]
