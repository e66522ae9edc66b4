## Module sources, providers and actions.
## `check TEXT [MODULE] [OPTION]` validates main.tf with m/main.tf; "; " stands for a new line.
$ unset TF_WORKSPACE; mkdir -p m/v2 m/n; echo 'output "o" { value = 2 }' >m/v2/main.tf; : >m/n/main.tf
$ lines() { python3 -c 'import sys; print(sys.argv[1].replace("; ", "\n"))' "$1"; }
$ check() { lines "$1" >main.tf; lines "${2-}" >m/main.tf; tfhush validate ${3-} | grep -e '^error' -e '^warning' || echo valid; }
$ needs() { echo "terraform {; required_providers {; $1 = { source = \"hashicorp/$1\"${2:+, $2} }; }; }; "; }
$ tofu=--dialect=opentofu

## A source takes the values that each caller gives.
$ chosen='variable "impl" {; const = true; default = "unset"; }; module "n" { source = "./${var.impl}" }; output "o" { value = module.n.o }'
$ check 'module "m" {; source = "./m"; impl = "v2"; }' "$chosen"
valid
$ check 'module "m" {; source = "./m"; impl = "v2"; }; module "other" {; source = "./m"; impl = "n"; }' "$chosen"
error[unsupported-attribute]: No such attribute
$ check 'module "m" { source = "./m" }' "$chosen"
error[missing-module]: Module folder is missing
$ check 'variable "v" { const = true }; module "m" {; source = "./m"; impl = var.v; }' "$chosen"
valid
$ TF_VAR_v=gone tfhush validate | grep '='
5 | module "n" { source = "./${var.impl}" }
  = There is no folder "m/gone".
$ check 'module "m" { source = "./m" }' 'module "n" { source = "./../${path.module}/n" }'
valid

## What such a source names is no root, whatever the order of the folders.
$ echo 'output "o" { value = sensitive(2) }' >m/v2/main.tf; mkdir z; : >m/n/main.tf
$ lines 'locals { v = "v2" }; module "m" { source = "../m/${local.v}" }' >z/main.tf; check 'locals {}' '' -r; rm -r z
valid

## What it may refer to.
$ check 'resource "terraform_data" "x" {}; module "m" { source = try(terraform_data.x.id, "./m") }'
error[validate]: Value is not constant
$ check 'variable "v" { default = "v2" }; module "m" {; source = "./m"; impl = var.v; }' 'variable "impl" { const = true }'
error[validate]: Value is not constant
$ check 'module "m" {; source = "./m"; for_each = toset(["a"]); impl = each.key; }' 'variable "impl" { const = true }' $tofu
error[validate]: Value is not constant
$ check 'module "m" { source = terraform.workspace == "default" ? "./m" : "./gone" }' '' $tofu
valid
$ check 'module "m" { source = terraform.workspace == "default" ? "./m" : "./gone" }'
error[validate]: Value is not constant
$ check 'module "m" { source = sensitive("./m") }'
error[validate]: Secret in a module's source
$ check 'locals {; a = local.b; b = local.a; }; module "m" { source = local.a }'
error[validate]: Cycle
$ for source in .. example.com/net modules/net/a_b 'git::https://example.com/net.git//../a'; do check "module \"m\" { source = \"$source\" }"; done
error[validate]: Invalid module source
error[validate]: Invalid module source
error[validate]: Invalid module source
error[validate]: Invalid module source
$ check 'module "m" {; source = "github.com/acme/net"; version = "1.0.0"; }'
error[validate]: Version on a module from a URL

## ignore_nested_deprecations is a meta-argument in Terraform, and an input in OpenTofu.
$ quiet='module "m" {; source = "./m"; ignore_nested_deprecations = true; }'
$ check "$quiet"; tfhush plan 2>/dev/null | tail -n 1
valid
Against the recorded state: no changes; 0 suppressed, 0 unsure, 0 data sources from state.
$ check "$quiet" '' $tofu; check "$quiet" 'variable "ignore_nested_deprecations" {}' $tofu
error[unsupported-argument]: Unsupported argument
valid

## hashicorp/null is named like any other provider.
$ check 'provider "null" {}; provider "null" { alias = "b" }; resource "null_resource" "x" { provider = null.b }
> module "m" {; source = "./m"; providers = { null = null, null.a = null.b }; }' "$(needs null 'configuration_aliases = [null.a]')"
valid

## A provider block counts only if something uses it, here or in a called module.
$ broken='provider "tls" {; proxy { url = var.gone }; }; '; key='resource "tls_private_key" "k" { algorithm = "RSA" }; '
$ check "$broken"'module "m" { source = "./m" }'; tfhush plan 2>/dev/null | tail -n 1
warning[undeclared]: Undeclared variable
Against the recorded state: no changes; 0 suppressed, 0 unsure, 0 data sources from state.
$ check "$broken"'module "m" { source = "./m" }' "$key"
error[undeclared]: Undeclared variable
$ check "$broken"'module "m" { source = "./m" }' "$key"'provider "tls" {}'
warning[undeclared]: Undeclared variable
$ check "$broken"'provider "tls" { alias = "b" }; module "m" {; source = "./m"; providers = { tls = tls.b }; }' "$key"
warning[undeclared]: Undeclared variable
$ calls="$(needs time)"'provider "time" {; alias = "b"; size = var.gone; }; output "o" { value = provider::time::b::rfc3339_parse("") }'
$ check "$calls" '' $tofu
error[undeclared]: Undeclared variable
$ check "$(needs time)"'output "o" { value = provider::time::b::rfc3339_parse("") }' '' $tofu; tfhush validate | grep '^error'
valid
error[invalid-expression]: Unknown function

## Passing providers.
$ check 'provider "tls" {}; module "m" {; source = "./m"; providers = { time = tls }; }'
error[validate]: Another provider is passed
$ check 'module "m" {; source = "./m"; providers = { tls = tls }; }' "$key"
error[undeclared]: Undeclared provider
$ check 'provider "tls" {}; module "m" { source = "./m" }' 'module "n" {; source = "./n"; providers = { tls = tls }; }'
error[missing-argument]: Provider is not passed
$ onward="$(needs tls)"'module "n" {; source = "./n"; providers = { tls = tls }; }'
$ check 'provider "tls" {}; module "m" { source = "./m" }' "$onward"
error[missing-argument]: Provider is not passed
$ check 'provider "tls" {}; module "m" {; source = "./m"; providers = { tls = tls }; }' "$onward"
valid
$ check 'provider "tls" {}; module "m" { source = "./m" }' "$(needs tls 'configuration_aliases = [tls]')"
error[missing-argument]: Provider is not passed
$ check 'provider "tls" {}; module "m" {; source = "./m"; providers = { tls = tls }; }' "$(needs tls 'configuration_aliases = [tls]')"
valid
$ check 'provider "tls" {}; module "m" {; source = "./m"; providers = { tls = tls }; }' 'provider "tls" { version = "4.3.0" }'
error[validate]: Module configures its own provider
$ check 'provider "tls" {}; module "m" {; source = "./m"; providers = { tls = tls, tls = tls }; }'
error[validate]: Invalid provider reference
$ echo 'provider "tls" { version = "4.3.0" }' >m/n/main.tf; check 'module "m" {; source = "./m"; count = 1; }' 'module "n" { source = "./n" }'
error[validate]: Module configures its own provider
$ each='provider "tls" {; alias = "a"; for_each = toset(["x"]); }; '
$ check "$each"'resource "tls_private_key" "k" {; algorithm = "RSA"; provider = tls.a; }' '' $tofu
error[validate]: Invalid provider reference
$ check 'resource "terraform_data" "x" {}; provider "tls" { for_each = toset([terraform_data.x.id]) }' '' $tofu
error[missing-argument]: Missing required argument
error[validate]: Value is not constant
$ check 'provider "my_tls" {}; provider "TLS" {}; terraform {; provider_meta "tls" { a = upper("a") }; }'
error[validate]: Invalid provider name
error[validate]: Invalid provider name
error[validate]: Function call not allowed here

## Constraints that nothing meets, or that the lock file does not.
$ check "$(needs random 'version = "~> 3.0"')"'module "m" { source = "./m" }' "$(needs random 'version = "~> 2.0"')"; tfhush validate | grep '  = '
error[validate]: Version constraints conflict
  = No release of hashicorp/random meets all that "." and the modules it calls ask for: ~> 3.0, ~> 2.0.
$ check "$(needs random 'version = "3.9.0, != 3.9.0"')"
error[validate]: Version constraints conflict
$ lines 'provider "registry.terraform.io/hashicorp/random" {; version = "3.1.0"; }' >.terraform.lock.hcl
$ check "$(needs random 'version = ">= 3.9"')"; check "$(needs random 'version = "~> 3"')"; rm .terraform.lock.hcl
warning[validate]: Lock file is out of date
valid

## Only the root's last backend is ever set up.
$ check 'module "m" { source = "./m" }' 'terraform {; backend "etcd" {}; }'
valid
$ lines 'terraform {; backend "local" {}; }' >override.tf; check 'terraform {; backend "etcd" {}; }'
valid
$ rm override.tf; check 'terraform {; backend "etcd" {}; }'
error[validate]: Unknown backend

## Actions.
$ run='action "local_command" "run" {; config { command = terraform_data.x.id }; }; '
$ trigger() { echo "resource \"terraform_data\" \"x\" {; lifecycle {; action_trigger {; events = [$1]; actions = [$2]; ${3-}; }; }; }"; }
$ check "$run$(trigger after_create action.local_command.run)"; tfhush plan 2>/dev/null | tail -n 1
valid
Against the recorded state: 1 to add, 0 to change, 0 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.
$ tfhush validate $tofu | grep '^error'
error[validate]: Only Terraform has this
error[validate]: Only Terraform has this
$ check "$(trigger after_create action.local_command.run)"
error[undeclared]: Undeclared action
$ check "$run$(trigger 'after_destroy, after_create, after_create' '')"
error[validate]: Invalid event
error[validate]: Invalid event
error[validate]: Empty list
$ check "$run$(trigger after_create action.local_command.run 'condition = var.gone')"
warning[undeclared]: Undeclared variable
$ check 'action "local_command" "run" {; command = "a"; config {; command = var.gone; stdin = upper([]); }; }'
error[unsupported-argument]: Unsupported argument
error[undeclared]: Undeclared variable
error[invalid-expression]: Invalid argument to upper

## Conditions and imports.
$ check 'resource "terraform_data" "x" {; lifecycle {; postcondition {; condition = terraform_data.x.id != ""; error_message = "a"; }; }; }'
error[validate]: Condition refers to its own resource
$ check "$key"'import {; to = tls_private_key.k; id = "a"; provider = tls; }'
error[validate]: Invalid import block
$ imports='resource "terraform_data" "x" {}; import {; to = terraform_data.x; id = "a"; }'
$ check 'module "m" { source = "./m" }' "$imports"; check 'module "m" { source = "./m" }' "$imports" $tofu
valid
error[validate]: Import block in a called module

## OpenTofu 1.12 works prevent_destroy out.
$ guarded='variable "keep" { default = true }; resource "terraform_data" "x" {; triggers_replace = 1; lifecycle { prevent_destroy = var.keep }; }'
$ check "$guarded"; check "$guarded" '' $tofu
error[validate]: Only OpenTofu has this
valid
$ echo '{"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "x",
>   "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": "1"}}]}]}' >terraform.tfstate
$ tfhush plan $tofu 2>&1 | grep '^error'; tfhush plan $tofu --var keep=false | tail -n 1
error: Instance cannot be destroyed
Against the recorded state: 1 to add, 0 to change, 1 to destroy; 0 suppressed, 0 unsure, 0 data sources from state.

## RE2 repeats a group up to 1,000 times, however large it is.
$ tfhush eval 'regex("^(?i)([a-z0-9]|[-_.]){1,1000}([0-9]{2})$", "aBc12")'
[
  "c",
  "12",
]
$ tfhush eval 'regex("^(alpha|beta|gamma|delta|epsilon|zeta|be){1,1000}ta$", "zetabeta")[0]'
"be"
$ tfhush eval 'can(regex("^(?:[a-z0-9]|[-_.]){1,1000}$", join("", [for i in range(1001) : "a"])))'
false
