## The user's set-up counts as it does for Terraform.
$ unset TF_WORKSPACE TF_DATA_DIR TF_CLI_ARGS TF_CLI_ARGS_plan
$ actions() { tfhush plan --json "$@" | python3 "$TOP/tests/cli/actions.py"; }
$ mkdir app; echo 'variable "stage" { default = "dev" }
> resource "terraform_data" "x" { for_each = toset([var.stage]) }' >app/main.tf
$ echo 'stage = "prod"' >'app/our prod.tfvars'; echo '{"version": 4}' >app/terraform.tfstate

## A file in TF_CLI_ARGS is named from the module. The general variable wins, and the command line over both.
$ export TF_CLI_ARGS_plan='-lock-timeout 5s -var-file="our prod.tfvars" -no-color'; actions app
create terraform_data.x["prod"]
$ TF_CLI_ARGS="--var 'stage=\$a \\b'" actions app
create terraform_data.x["$a \\b"]
$ TF_CLI_ARGS='-var=stage=a\ b' actions app --var stage=c
create terraform_data.x["c"]
$ echo '{"stage": "piped"}' | actions app --var-file -
create terraform_data.x["piped"]
$ unset TF_CLI_ARGS_plan
$ TF_CLI_ARGS='-var "stage=CANARY' tfhush plan app
error: Invalid environment variable
  = TF_CLI_ARGS has a quote that is never closed, or ends in a backslash.
[1]
$ TF_CLI_ARGS='-var stag=CANARY -var-file=gone.tfvars' tfhush plan app
error: Cannot read file
  = app/gone.tfvars: No such file or directory. TF_CLI_ARGS names it.

error: Value for an undeclared variable
  = -var in TF_CLI_ARGS sets "stag", but the root module has no such variable. Did you mean "stage"?
[1]

## Its other options.
$ echo '{"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "x",
>   "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"index_key": "dev", "attributes": {"id": "1"}}]}]}' >app/old.tfstate
$ TF_CLI_ARGS_plan="-state=old.tfstate -destroy=false -replace 'terraform_data.x[\"dev\"]'" actions app
delete+create terraform_data.x["dev"] replace_by_request
$ TF_CLI_ARGS_plan=-exclude=terraform_data.y actions app
warning: The plan is not narrowed
create terraform_data.x["dev"]
$ TF_CLI_ARGS_plan=-destroy tfhush plan app
error: Unsupported planning mode
  = TF_CLI_ARGS_plan has -destroy, so Terraform would make another kind of plan. Unset it, or give Terraform's own plan to "tfhush review".
[1]

## What init recorded of the backend wins over the block, and outlives it.
$ mkdir app/.terraform; recorded() { echo '{"version": 3, "backend": {"type": "'$1'", "config": {"path": "old.tfstate"}}}' >app/.terraform/terraform.tfstate; }
$ printf 'terraform {\n  backend "local" { path = "other.tfstate" }\n}\n' >app/backend.tf
$ recorded local; actions app
no-op terraform_data.x["dev"]
$ recorded s3; rm app/backend.tf; tfhush plan app
error: State is in a backend
  = The last "init" here set one up. tfhush does not contact backends, and without the state everything would look new. Pipe it in:
  = terraform state pull | tfhush plan --state -
[1]

## There, a piped state is that of the default workspace. A cloud block may name its own.
$ TF_CLI_ARGS= tfhush eval --dir app --state - terraform.workspace <app/old.tfstate
"default"
$ mkdir cloud; printf 'terraform {\n  cloud {\n    workspaces { name = "web" }\n  }\n}\n' >cloud/main.tf
$ tfhush eval --dir cloud terraform.workspace
"web"

## A module whose source rests on a guessed workspace is not read.
$ mkdir -p staged/default staged/prod; echo 'module "m" { source = "./${terraform.workspace}" }' >staged/main.tofu
$ for name in default prod; do echo "resource \"terraform_data\" \"$name\" {}" >staged/$name/main.tf; done
$ echo '{"version":4,"resources":[]}' >staged.tfstate
$ for option in '' '--workspace prod'; do TF_CLI_ARGS= tfhush plan staged --state staged.tfstate $option | grep '^  [#?]\|^    # '; done
  ? module.m
    # module.m is not installed, or its source is not known. Run "terraform get", or give its variables and --workspace.
  # module.m.terraform_data.prod will be created

## A record of the backend that cannot be read is an error, since the state may lie anywhere.
$ mkdir staged/.terraform; echo '{"backend":' >staged/.terraform/terraform.tfstate; TF_CLI_ARGS= tfhush plan staged
error: Cannot tell where the state lies
  = terraform.tfstate in staged/.terraform should record the backend, but is not JSON. Run "terraform init -reconfigure", or name the state with --state.
[1]

## Installed modules lie under TF_DATA_DIR, and -r does not take them for the user's own.
$ mkdir -p root/data/modules/m; export TF_DATA_DIR=data
$ printf 'resource "terraform_data" "x" {\n  lifecycle { ignore_changes = [input, input] }\n}\n' >root/data/modules/m/main.tf
$ suits() {
>   printf 'module "m" {\n  source = "%s"\n  %s\n}\n' "$1" "${3:+version = \"$3\"}" >root/main.tf
>   printf '{"Modules": [{"Key": "m", "Source": "%s", "Version": "%s", "Dir": "data/modules/m"}]}' "$2" "${4-}" >root/data/modules/modules.json
>   tfhush validate root | grep -e '^notice' -e '^error' || echo installed; }
$ suits github.com/acme/net git::https://github.com/acme/net.git; actions root
installed
notice: No state
create module.m.terraform_data.x
$ tfhush lint -r root
No findings.

## A source is compared in its normal form.
$ suits 'git@github.com:acme/net.git//sub?ref=a/b&depth=1' 'git::ssh://git@github.com/acme/net.git//sub?depth=1&ref=a%2Fb'
installed
$ suits 'github.com/acme/net/sub//x?ref=v1' 'git::https://github.com/acme/net.git//sub/x?ref=v1'
installed
$ suits acme/net/aws//modules/a/../b/ registry.opentofu.org/acme/net/aws//modules/b
installed
$ suits App.Example.com:443/acme/net/aws app.example.com/acme/net/aws
installed
$ suits bucket.s3.eu-west-1.amazonaws.com/a.zip s3::https://s3.eu-west-1.amazonaws.com/bucket/a.zip
installed
$ suits www.googleapis.com/storage/v1/bucket/a.zip gcs::https://www.googleapis.com/storage/v1/bucket/a.zip
installed
$ suits 'git::/srv/net?ref=a' 'git::file:///srv/net?ref=a'
installed

## Another folder, ref, host or name is another module.
$ suits 'github.com/acme/net//sub?ref=v1' 'git::https://github.com/acme/net.git//old/sub?ref=v1'
notice[module-not-installed]: Module is not installed (root/main.tf:1)
$ suits 'github.com/acme/net?ref=v1' 'git::https://github.com/acme/net.git//sub?ref=v1'
notice[module-not-installed]: Module is not installed (root/main.tf:1)
$ suits 'github.com/acme/net?ref=1.0' 'git::https://github.com/acme/net.git?ref=11.0'
notice[module-not-installed]: Module is not installed (root/main.tf:1)
$ suits acme/net/aws app.example.com/acme/net/aws
notice[module-not-installed]: Module is not installed (root/main.tf:1)
$ suits acme/net/aws registry.terraform.io/acme/subnet/aws
notice[module-not-installed]: Module is not installed (root/main.tf:1)

## Versions: these three suit, and the next four do not.
$ version() { suits acme/net/aws registry.terraform.io/acme/net/aws "$@"; }
$ version '~> 5' 6.1.0; version '~> 5.1, != 5.2.0' 5.3.0; version 2.0.0-rc1 2.0.0-rc1
installed
installed
installed
$ version '~> 5.0' 6.1.0; version '!= 5.2.0' 5.2.0; version '>= 1.0' 2.0.0-rc1; version 2.0.0-rc2 2.0.0-rc1
notice[module-not-installed]: Module is not installed (root/main.tf:1)
notice[module-not-installed]: Module is not installed (root/main.tf:1)
notice[module-not-installed]: Module is not installed (root/main.tf:1)
notice[module-not-installed]: Module is not installed (root/main.tf:1)
