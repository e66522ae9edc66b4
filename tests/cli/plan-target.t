## -target plans what it names and what that needs. Terraform 1.15.5 lists the same.
$ mkdir -p target/m causes/queue; cd target
$ cat > m/main.tf <<'END'
> variable "v" {}
> resource "terraform_data" "a" { input = var.v }
> output "a" { value = terraform_data.a.output }
> END
$ cat > main.tf <<'END'
> resource "terraform_data" "base" { count = 2 }
> resource "terraform_data" "user" { input = terraform_data.base[0].id }
> module "m" {
>   source   = "./m"
>   for_each = toset(["x", "y"])
>   v        = 1
> }
> output "plain" { value = 1 }
> output "user" { value = terraform_data.user.input }
> output "both" { value = [terraform_data.user.input, module.m["x"].a] }
> END
$ object() { printf '{"mode":"managed","type":"%s","name":"%s","module":"%s","provider":"provider[\\"%s\\"]","instances":[{"schema_version":%s,"attributes":{%s}}]}' "$1" "$2" "$3" "$4" "${6:-0}" "$5"; }
$ state() { local IFS=,; printf '{"version":4,"serial":1,"lineage":"a","outputs":{},"resources":[%s]}' "$*" > terraform.tfstate; }
$ builtin=terraform.io/builtin/terraform; state "$(object terraform_data gone '' $builtin '"id":"1"')" "$(object terraform_data a 'module.m[\"z\"]' $builtin '"id":"2"')"
$ acts() { tfhush plan --json "$@" | jq -r '[(.resource_changes[] | "\(.change.actions[0]) \(.address)"), (.output_changes // {} | keys[])] | join(", ")'; }
$ acts -target terraform_data.user
create terraform_data.base[0], create terraform_data.base[1], create terraform_data.user, user
$ acts -target 'terraform_data.base[1]' -target=terraform_data.gone
create terraform_data.base[1], delete terraform_data.gone
$ acts -target module.m
create module.m["x"].terraform_data.a, create module.m["y"].terraform_data.a, delete module.m["z"].terraform_data.a
$ acts -target 'module.m["y"].terraform_data.a'
create module.m["y"].terraform_data.a
$ TF_CLI_ARGS_plan='-target=terraform_data.gone' acts
delete terraform_data.gone
$ tfhush plan -input=false -lock=false -refresh=false -target terraform_data.nope
warning: Nothing to target
  = --target names terraform_data.nope, but neither the configuration nor the state has it.
This plan is partial: it was targeted, or it puts changes off. A complete plan may show more.

Against the recorded state (partial): no changes; 0 suppressed, 0 unsure, 0 data sources from state.
$ tfhush plan -target 'a b'
error: Invalid option
  = --target takes the address of a resource or a module, such as 'module.web["a"].aws_instance.this'. "a b" is none.
[1]
$ tfhush plan -refresh=true
error: Invalid option
  = -refresh can only be false: tfhush never prompts, locks or refreshes. For a plan that does, run "tfhush terraform plan".
[1]
$ printf 'resource "terraform_data" "new" {}\nmoved {\nfrom = terraform_data.gone\nto = terraform_data.new\n}\n' > moved.tf
$ tfhush plan -target terraform_data.new
error: A move is not targeted
  = terraform_data.gone moves to terraform_data.new, and Terraform refuses a plan that leaves a move out. Add --target for both.
[1]
$ acts -target terraform_data.new -target terraform_data.gone
no-op terraform_data.new

## A replacement names the depends_on behind it, and --suggest gives causes in place of entries.
$ cd ../causes; cp -r "$TOP"/testdata/conformance/causes/module-depends-on/{main.tf,queue} .
$ cat > more.tf <<'END'
> resource "aws_route_table" "public" {
>   vpc_id = "vpc-1"
>   route  = []
>   tags   = { Name = "new" }
> }
> resource "aws_route" "partner" { route_table_id = aws_route_table.public.id }
> resource "google_container_node_pool" "work" {
>   cluster    = "shop"
>   node_count = 2
>   autoscaling { max_node_count = 9 }
> }
> END
$ aws=registry.terraform.io/hashicorp/aws; state "$(object aws_cloudwatch_log_group orders module.queue $aws '"id":"orders-1","name":"orders-1"')" "$(object aws_route_table public '' $aws '"id":"rtb-1","vpc_id":"vpc-1","tags":{"Name":"old"},"tags_all":{"Name":"old"},"route":[{"cidr_block":"192.0.2.0/24"}]')" "$(object google_container_node_pool work '' registry.terraform.io/hashicorp/google '"id":"a","cluster":"shop","node_count":7,"autoscaling":[{"max_node_count":9}]' 1)"
$ tfhush plan | grep -A1 'must be replaced'
  # module.queue.aws_cloudwatch_log_group.orders must be replaced
  # (because depends_on at main.tf:11 puts off module.queue.data.aws_caller_identity.me, which name reads)
$ tfhush plan --suggest | sed -n '/^To stop/,/^[A-S]/p'
To stop seeing these changes:

  # aws_route.partner
    # The cause is two-owners, at more.tf:3
    # aws_route_table.public manages its routes in "route", and aws_route.partner changes that from outside, so each apply undoes the last. Keep one owner: only "route", or only separate resources.

  # aws_route_table.public
    # The cause is two-owners, at more.tf:3
    # aws_route_table.public manages its routes in "route", and aws_route.partner changes that from outside, so each apply undoes the last. Keep one owner: only "route", or only separate resources.
    # In its lifecycle block:
    ignore_changes = [tags["Name"]]

  # google_container_node_pool.work
    # The cause is autoscaled-count, at more.tf:9
    # An autoscaler scales the nodes of google_container_node_pool.work, and every apply sets "node_count" back to what is written. Ignore it, so that it is only the value to start with.
    # In its lifecycle block:
    ignore_changes = [node_count]

  # module.queue.aws_cloudwatch_log_group.orders
    # The cause is deferred-read, at main.tf:11
    # Whenever what it names has a change pending, data.aws_caller_identity.me in module.queue is not read until the apply. Then name of aws_cloudwatch_log_group.orders is unknown, which forces its replacement. Pass an attribute of what it names as an input in place of depends_on, or read the data source outside the module.

Against the recorded state: 3 to add, 2 to change, 1 to destroy, 1 to read; 0 suppressed, 0 unsure, 0 data sources from state.
$ tfhush plan --suggest --json | jq -c '.resource_changes[] | select(.type == "aws_cloudwatch_log_group") | .. | objects | select(.cause) | [.cause, .suggestions.ignore_changes, .suggestions.causes[0].place]'
["depends_on at main.tf:11 puts off module.queue.data.aws_caller_identity.me, which name reads",[],"main.tf:11"]

## So does diff.
$ rm more.tf terraform.tfstate; git init -q; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm first
$ sed -i 's/r2/r3/' main.tf; tfhush diff | grep depends_on
  # (because depends_on at main.tf:11 puts off module.queue.data.aws_caller_identity.me, which name reads)
