## The causes of a perpetual diff. Each resource named "quiet..." is a harmless twin.
$ pairs() { tfhush lint --json "$@" | jq -r '.diagnostics[] | select(.severity != "notice") | "\(.rule) \(.range.filename):\(.range.start.line) \(.related.range | if . then "\(.filename):\(.start.line)" else "-" end) \([.detail | scan("(?:aws|azurerm|google|kubernetes|helm|module|data)[a-z0-9_]*(?:\\.[a-z0-9_]+)+")] | join(" "))\(if .fix then " (\(.fix.description))" else "" end)"'; }
$ mkdir -p counts keys iam lists scaled stored calls/policy calls/group deferred/inner names json installed/.terraform/modules/b

## Counts and switches: defaults and variable files count, and unknown ones must go together.
$ cat > counts/main.tf <<'END'
> variable "on" { type = bool }
> variable "other" { type = bool }
> variable "mode" { type = string }
> variable "off" { default = true }
> variable "names" { type = set(string) }
> locals { off = !var.on }
> resource "aws_s3_bucket_acl" "quiet_a" {
>   count  = var.on ? 1 : 0
>   bucket = "excluded"
> }
> resource "aws_s3_bucket_acl" "quiet_b" {
>   count  = local.off ? 1 : 0
>   bucket = "excluded"
> }
> resource "aws_s3_bucket_acl" "quiet_c" {
>   count  = var.mode == "a" ? 1 : 0
>   bucket = "modes"
> }
> resource "aws_s3_bucket_acl" "quiet_d" {
>   count  = var.mode == "b" ? 1 : 0
>   bucket = "modes"
> }
> resource "aws_s3_bucket_acl" "quiet_e" {
>   count  = var.on ? 1 : 0
>   bucket = "unrelated-switches"
> }
> resource "aws_s3_bucket_acl" "quiet_f" {
>   count  = var.other ? 1 : 0
>   bucket = "unrelated-switches"
> }
> resource "aws_s3_bucket_acl" "quiet_g" { bucket = "off-in-tfvars" }
> resource "aws_s3_bucket_acl" "quiet_h" {
>   count  = var.off ? 1 : 0
>   bucket = "off-in-tfvars"
> }
> resource "aws_s3_bucket_acl" "wide" {
>   count  = var.on ? 1 : 0
>   bucket = "implied"
> }
> resource "aws_s3_bucket_acl" "narrow" {
>   for_each = var.on && var.other ? { one = 1 } : {}
>   bucket   = "implied"
> }
> resource "aws_s3_bucket_notification" "repeated" {
>   for_each = toset(["a", "b"])
>   bucket   = "one"
> }
> resource "aws_s3_bucket_notification" "quiet_each" {
>   for_each = toset(["a", "b"])
>   bucket   = each.key
> }
> resource "aws_s3_bucket" "all" { for_each = var.names }
> resource "aws_s3_bucket_ownership_controls" "first" {
>   for_each = var.names
>   bucket   = aws_s3_bucket.all[each.key].id
>   rule { object_ownership = "ObjectWriter" }
> }
> resource "aws_s3_bucket_ownership_controls" "second" {
>   for_each = var.names
>   bucket   = aws_s3_bucket.all[each.key].bucket
>   rule { object_ownership = "BucketOwnerPreferred" }
> }
> resource "aws_s3_bucket_public_access_block" "quiet_x" { bucket = aws_s3_bucket.all["x"].id }
> resource "aws_s3_bucket_public_access_block" "quiet_y" { bucket = aws_s3_bucket.all["y"].id }
> resource "aws_route_table" "quiet_table" {
>   vpc_id = "vpc-1"
>   dynamic "route" {
>     for_each = var.on ? [1] : []
>     content { cidr_block = "0.0.0.0/0" }
>   }
> }
> resource "aws_route" "quiet_route" {
>   count          = var.on ? 0 : 1
>   route_table_id = aws_route_table.quiet_table.id
> }
> resource "aws_route_table" "each" {
>   for_each = var.names
>   vpc_id   = "vpc-1"
>   route    = []
> }
> resource "aws_route" "each" {
>   for_each       = aws_route_table.each
>   route_table_id = each.value.id
> }
> END
$ echo 'off = false' > counts/terraform.tfvars; pairs counts
two-owners counts/main.tf:40 counts/main.tf:36 aws_s3_bucket_acl.narrow aws_s3_bucket_acl.wide
two-owners counts/main.tf:44 - aws_s3_bucket_notification.repeated
two-owners counts/main.tf:58 counts/main.tf:53 aws_s3_bucket_ownership_controls.second aws_s3_bucket_ownership_controls.first
two-owners counts/main.tf:79 counts/main.tf:81 aws_route_table.each aws_route.each

## The same parent by name, by reference or through functions; another in another account.
$ cat > keys/main.tf <<'END'
> variable "bucket" {}
> provider "aws" { alias = "other" }
> resource "aws_s3_bucket" "logs" {
>   count  = 1
>   bucket = "logs"
> }
> resource "aws_s3_bucket_notification" "literal" { bucket = "logs" }
> resource "aws_s3_bucket_notification" "wrapped" { bucket = try(join("", aws_s3_bucket.logs[*].id), "") }
> resource "aws_s3_bucket_notification" "quiet_longer" { bucket = "old-${aws_s3_bucket.logs[0].id}" }
> resource "aws_s3_bucket_notification" "variable" { bucket = "${var.bucket}-x" }
> locals { names = { x = "${var.bucket}-x" } }
> resource "aws_s3_bucket_notification" "local" { bucket = local.names.x }
> resource "aws_api_gateway_account" "quiet_here" {}
> resource "aws_api_gateway_account" "quiet_there" { provider = aws.other }
> resource "aws_api_gateway_account" "quiet_region" { region = "eu-west-1" }
> resource "azurerm_network_security_group" "web" {
>   name                = "web"
>   location            = "westeurope"
>   resource_group_name = "shop"
>   security_rule       = []
> }
> resource "azurerm_network_security_rule" "by_name" {
>   network_security_group_name = "web"
>   resource_group_name         = "shop"
>   name                        = "a"
>   access                      = "Allow"
>   direction                   = "Inbound"
>   priority                    = 100
>   protocol                    = "Tcp"
> }
> resource "azurerm_route_table" "quiet_table" {
>   name                = "web"
>   location            = "westeurope"
>   resource_group_name = "shop"
>   route               = []
> }
> resource "azurerm_route" "quiet_other_group" {
>   route_table_name    = "web"
>   resource_group_name = "lab"
>   name                = "a"
>   address_prefix      = "0.0.0.0/0"
>   next_hop_type       = "None"
> }
> END
$ pairs keys
two-owners keys/main.tf:8 keys/main.tf:7 aws_s3_bucket_notification.wrapped aws_s3_bucket_notification.literal
two-owners keys/main.tf:12 keys/main.tf:10 aws_s3_bucket_notification.local aws_s3_bucket_notification.variable
two-owners keys/main.tf:20 keys/main.tf:22 azurerm_network_security_group.web azurerm_network_security_rule.by_name

## google's IAM families.
$ cat > iam/main.tf <<'END'
> variable "project" { type = string }
> resource "google_pubsub_topic" "orders" { name = "orders" }
> resource "google_pubsub_topic_iam_binding" "readers" {
>   topic   = google_pubsub_topic.orders.name
>   role    = "roles/viewer"
>   members = ["user:a@example.com"]
> }
> resource "google_pubsub_topic_iam_member" "by_id" {
>   topic  = google_pubsub_topic.orders.id
>   role   = "roles/viewer"
>   member = "user:b@example.com"
> }
> resource "google_pubsub_subscription_iam_member" "quiet_other_family" {
>   subscription = "orders"
>   role         = "roles/viewer"
>   member       = "user:b@example.com"
> }
> resource "google_project_iam_binding" "quiet_binding" {
>   project = var.project
>   role    = "roles/viewer"
>   members = ["user:a@example.com", "serviceAccount:x@${var.project}.iam.gserviceaccount.com"]
> }
> resource "google_project_iam_member" "quiet_listed" {
>   project = var.project
>   role    = "roles/viewer"
>   member  = "serviceAccount:x@${var.project}.iam.gserviceaccount.com"
> }
> resource "google_project_iam_member" "quiet_condition" {
>   project = var.project
>   role    = "roles/viewer"
>   member  = "user:b@example.com"
>   condition {
>     title      = "weekdays"
>     expression = "true"
>   }
> }
> resource "google_project_iam_member" "quiet_project" {
>   project = "lab"
>   role    = "roles/viewer"
>   member  = "user:b@example.com"
> }
> resource "google_storage_bucket_iam_policy" "whole" {
>   bucket      = "site"
>   policy_data = "{}"
> }
> resource "google_storage_bucket_iam_member" "any_role" {
>   for_each = toset(["roles/storage.admin"])
>   bucket   = "site"
>   role     = each.value
>   member   = "user:b@example.com"
> }
> resource "google_folder_iam_binding" "twice" {
>   for_each = { a = "user:a@example.com", b = "user:b@example.com" }
>   folder   = "folders/1"
>   role     = "roles/viewer"
>   members  = [each.value]
> }
> END
$ pairs iam
two-owners iam/main.tf:6 iam/main.tf:8 google_pubsub_topic_iam_binding.readers google_pubsub_topic_iam_member.by_id
two-owners iam/main.tf:44 iam/main.tf:46 google_storage_bucket_iam_policy.whole google_storage_bucket_iam_member.any_role
two-owners iam/main.tf:52 - google_folder_iam_binding.twice

## A holder that lists what the other adds is quiet. Some remove it even with nothing written.
$ cat > lists/main.tf <<'END'
> variable "more" { type = list(string) }
> resource "aws_iam_role_policy_attachment" "quiet_listed" {
>   for_each   = toset(["arn:a", "arn:b"])
>   role       = "job"
>   policy_arn = each.key
> }
> resource "aws_iam_role_policy_attachments_exclusive" "quiet_job" {
>   role_name   = "job"
>   policy_arns = [for attachment in aws_iam_role_policy_attachment.quiet_listed : attachment.policy_arn]
> }
> resource "aws_iam_user_policy_attachment" "left_out" {
>   user       = "ann"
>   policy_arn = "arn:a"
> }
> resource "aws_iam_user_policy_attachments_exclusive" "ann" {
>   user_name   = "ann"
>   policy_arns = []
> }
> resource "aws_iam_group_policy_attachment" "quiet_perhaps_listed" {
>   group      = "staff"
>   policy_arn = "arn:a"
> }
> resource "aws_iam_group_policy_attachments_exclusive" "quiet_staff" {
>   group_name  = "staff"
>   policy_arns = var.more
> }
> resource "aws_route53_zone" "private" {
>   name = "example.com"
>   vpc { vpc_id = "vpc-1" }
> }
> resource "aws_route53_zone_association" "peer" {
>   zone_id = aws_route53_zone.private.zone_id
>   vpc_id  = "vpc-2"
> }
> resource "azurerm_ip_group" "offices" {
>   name                = "offices"
>   location            = "westeurope"
>   resource_group_name = "shop"
> }
> resource "azurerm_ip_group_cidr" "paris" {
>   ip_group_id = azurerm_ip_group.offices.id
>   cidr        = "192.0.2.0/24"
> }
> resource "aws_subnet" "public" { vpc_id = "vpc-1" }
> resource "aws_ec2_tag" "role" {
>   resource_id = aws_subnet.public.id
>   key         = "role"
>   value       = "elb"
> }
> END
$ pairs lists
two-owners lists/main.tf:17 lists/main.tf:11 aws_iam_user_policy_attachments_exclusive.ann aws_iam_user_policy_attachment.left_out
two-owners lists/main.tf:29 lists/main.tf:31 aws_route53_zone.private aws_route53_zone_association.peer (Add vpc to ignore_changes)
two-owners lists/main.tf:35 lists/main.tf:40 azurerm_ip_group.offices azurerm_ip_group_cidr.paris (Add cidrs to ignore_changes)
two-owners lists/main.tf:44 lists/main.tf:45 aws_subnet.public aws_ec2_tag.role
$ tfhush lint --fix --unsafe-fixes lists >/dev/null; echo 'provider "aws" {
> ignore_tags { keys = ["role"] }
> }' > lists/provider.tf; tfhush lint lists
warning[two-owners]: One thing has two owners
  --> lists/main.tf:17:3
17 |   policy_arns = []
   |   ^^^^^^^^^^^
  ::: lists/main.tf:11:1
11 | resource "aws_iam_user_policy_attachment" "left_out" {
   | ---------------------------------------------------- the other owner
   = aws_iam_user_policy_attachments_exclusive.ann and aws_iam_user_policy_attachment.left_out both manage the managed policies of the same user. The first removes what the second adds, and the next apply puts it back. Add it to "policy_arns".

1 warning.
[2]

## Autoscalers.
$ cat > scaled/main.tf <<'END'
> variable "auto" { type = bool }
> variable "cluster_arn" {}
> variable "cluster_name" {}
> resource "aws_ecs_service" "cart" {
>   name          = "cart"
>   cluster       = var.cluster_arn
>   desired_count = 2
> }
> resource "aws_ecs_service" "quiet_till" {
>   name          = "till"
>   cluster       = var.cluster_arn
>   desired_count = 2
> }
> resource "aws_appautoscaling_target" "cart" {
>   service_namespace  = "ecs"
>   scalable_dimension = "ecs:service:DesiredCount"
>   resource_id        = "service/${var.cluster_name}/${aws_ecs_service.cart.name}"
>   min_capacity       = 2
>   max_capacity       = 12
> }
> resource "aws_dynamodb_table" "orders" {
>   name           = "orders"
>   read_capacity  = 5
>   write_capacity = 5
> }
> resource "aws_appautoscaling_target" "reads" {
>   service_namespace  = "dynamodb"
>   scalable_dimension = "dynamodb:table:ReadCapacityUnits"
>   resource_id        = "table/orders"
>   min_capacity       = 5
>   max_capacity       = 50
> }
> resource "aws_autoscaling_group" "quiet_fixed" {
>   min_size         = 2
>   max_size         = 2
>   desired_capacity = 2
> }
> resource "aws_autoscaling_group" "web" {
>   min_size         = 1
>   max_size         = 4
>   desired_capacity = 2
> }
> resource "aws_autoscaling_policy" "both" {
>   for_each               = { a = aws_autoscaling_group.quiet_fixed, b = aws_autoscaling_group.web }
>   name                   = each.key
>   autoscaling_group_name = each.value.name
> }
> resource "aws_eks_node_group" "work" {
>   cluster_name  = "shop"
>   node_role_arn = "arn:a"
>   subnet_ids    = []
>   scaling_config {
>     desired_size = 2
>     min_size     = 1
>     max_size     = 9
>   }
> }
> resource "helm_release" "autoscaler" {
>   name  = "autoscaler"
>   chart = "cluster-autoscaler"
> }
> resource "azurerm_kubernetes_cluster_node_pool" "quiet_either" {
>   name                  = "work"
>   kubernetes_cluster_id = "shop"
>   auto_scaling_enabled  = var.auto
>   node_count            = var.auto ? null : 2
> }
> resource "google_container_node_pool" "quiet_initial" {
>   cluster            = "shop"
>   initial_node_count = 2
>   autoscaling { max_node_count = 9 }
> }
> resource "kubernetes_deployment_v1" "api" {
>   metadata { name = "api" }
>   spec {
>     replicas = 3
>     template {
>       metadata {}
>       spec {}
>     }
>   }
> }
> resource "kubernetes_horizontal_pod_autoscaler_v2" "api" {
>   metadata { name = "api" }
>   spec {
>     max_replicas = 9
>     scale_target_ref {
>       kind = "Deployment"
>       name = kubernetes_deployment_v1.api.metadata[0].name
>     }
>   }
> }
> END
$ pairs scaled
autoscaled-count scaled/main.tf:7 scaled/main.tf:14 aws_appautoscaling_target.cart aws_ecs_service.cart (Add desired_count to ignore_changes)
autoscaled-count scaled/main.tf:23 scaled/main.tf:26 aws_appautoscaling_target.reads aws_dynamodb_table.orders (Add read_capacity to ignore_changes)
autoscaled-count scaled/main.tf:41 scaled/main.tf:43 aws_autoscaling_policy.both aws_autoscaling_group.web (Add desired_capacity to ignore_changes)
autoscaled-count scaled/main.tf:53 scaled/main.tf:58 helm_release.autoscaler aws_eks_node_group.work (Add scaling_config[0].desired_size to ignore_changes)
autoscaled-count scaled/main.tf:76 scaled/main.tf:83 kubernetes_horizontal_pod_autoscaler_v2.api kubernetes_deployment_v1.api (Add spec[0].replicas to ignore_changes)
$ tfhush lint --fix --unsafe-fixes scaled
Made 5 fixes in 1 file. Nothing is left.

## A name may come from a long file, under a key that is not known.
$ mkdir decoded && printf '{"live": {"name": "cart"}, "note": "%05000d"}' 0 > decoded/stages.json
$ cat > decoded/main.tf <<'END'
> locals { stage = jsondecode(file("stages.json"))[terraform.workspace] }
> resource "aws_ecs_service" "cart" {
>   name          = "${local.stage.name}-service"
>   cluster       = local.stage.name
>   desired_count = 2
> }
> resource "aws_appautoscaling_target" "cart" {
>   service_namespace  = "ecs"
>   scalable_dimension = "ecs:service:DesiredCount"
>   resource_id        = "service/${local.stage.name}/${aws_ecs_service.cart.name}"
>   min_capacity       = 2
>   max_capacity       = 12
> }
> END
$ pairs decoded
autoscaled-count decoded/main.tf:5 decoded/main.tf:7 aws_appautoscaling_target.cart aws_ecs_service.cart (Add desired_count to ignore_changes)

## Another form.
$ cat > stored/main.tf <<'END'
> resource "aws_security_group" "web" { name = "web" }
> resource "aws_instance" "quiet_names" { security_groups = [aws_security_group.web.name] }
> resource "aws_instance" "ids" { security_groups = concat(["default"], [aws_security_group.web.id]) }
> resource "aws_kms_key" "main" {}
> resource "aws_kms_alias" "main" { target_key_id = aws_kms_key.main.id }
> resource "aws_efs_file_system" "alias" { kms_key_id = aws_kms_alias.main.arn }
> resource "aws_efs_file_system" "quiet_target" { kms_key_id = aws_kms_alias.main.target_key_arn }
> resource "aws_s3_object" "encrypted" {
>   bucket                 = "a"
>   key                    = "a"
>   etag                   = md5("a")
>   server_side_encryption = "aws:kms"
> }
> resource "aws_s3_object" "quiet_plain" {
>   bucket = "a"
>   key    = "b"
>   etag   = md5("a")
> }
> resource "aws_s3_object" "by_default" {
>   bucket = "b"
>   key    = "b"
>   etag   = md5("a")
> }
> resource "aws_s3_bucket_server_side_encryption_configuration" "b" {
>   bucket = "b"
>   rule {
>     apply_server_side_encryption_by_default { sse_algorithm = "aws:kms" }
>   }
> }
> resource "aws_nat_gateway" "out" { subnet_id = "subnet-1" }
> resource "aws_route_table" "private" {
>   vpc_id = "vpc-1"
>   dynamic "route" {
>     for_each = { "0.0.0.0/0" = aws_nat_gateway.out.id }
>     content {
>       cidr_block = route.key
>       gateway_id = route.value
>     }
>   }
> }
> resource "aws_rds_cluster" "two_zones" {
>   engine             = "aurora-mysql"
>   availability_zones = ["eu-west-1a", "eu-west-1b"]
> }
> END
$ pairs stored
stored-differently stored/main.tf:3 - aws_instance.ids
stored-differently stored/main.tf:6 - aws_efs_file_system.alias
stored-differently stored/main.tf:11 stored/main.tf:12 aws_s3_object.encrypted
stored-differently stored/main.tf:22 stored/main.tf:24 aws_s3_object.by_default
stored-differently stored/main.tf:37 - aws_route_table.private
stored-differently stored/main.tf:43 - aws_rds_cluster.two_zones

## Modules: what the caller passes decides, and two calls are shown in place of the one block.
$ cat > calls/policy/main.tf <<'END'
> variable "bucket" {}
> resource "aws_s3_bucket_policy" "this" {
>   bucket = var.bucket
>   policy = "{}"
> }
> END
$ cat > calls/group/main.tf <<'END'
> variable "ports" { default = [443] }
> resource "aws_security_group" "this" {
>   dynamic "ingress" {
>     for_each = var.ports
>     content {
>       from_port = ingress.value
>       to_port   = ingress.value
>       protocol  = "tcp"
>     }
>   }
> }
> resource "aws_vpc_security_group_ingress_rule" "probe" {
>   security_group_id = aws_security_group.this.id
>   ip_protocol       = "icmp"
> }
> END
$ cat > calls/main.tf <<'END'
> resource "aws_s3_bucket" "site" {}
> module "read" {
>   source = "./policy"
>   bucket = aws_s3_bucket.site.id
> }
> module "tls" {
>   source = "./policy"
>   bucket = aws_s3_bucket.site.id
> }
> module "quiet_elsewhere" {
>   source = "./policy"
>   bucket = "logs"
> }
> module "quiet_no_ports" {
>   source = "./group"
>   ports  = []
> }
> END
$ tfhush lint calls
warning[two-owners]: One thing has two owners
 --> calls/main.tf:6:1
6 | module "tls" {
  | ^^^^^^^^^^^^
 ::: calls/main.tf:2:1
2 | module "read" {
  | ------------- the other owner
  = aws_s3_bucket_policy.this in module.tls and aws_s3_bucket_policy.this in module.read both set the policy of the same bucket, so each overwrites the other. Merge them into one resource.

1 warning.
[2]
$ pairs calls/group
two-owners calls/group/main.tf:3 calls/group/main.tf:12 aws_security_group.this aws_vpc_security_group_ingress_rule.probe

## An installed module is not the user's to edit.
$ cp calls/policy/main.tf installed/.terraform/modules/b/
$ echo '{"Modules":[{"Key":"b","Source":"registry.terraform.io/acme/b/aws","Version":"1.0.0","Dir":".terraform/modules/b"}]}' > installed/.terraform/modules/modules.json
$ cat > installed/main.tf <<'END'
> resource "aws_s3_bucket_policy" "own" {
>   bucket = "site"
>   policy = "{}"
> }
> module "b" {
>   source = "acme/b/aws"
>   bucket = "site"
> }
> END
$ pairs installed
two-owners installed/main.tf:5 installed/main.tf:1 aws_s3_bucket_policy.this module.b aws_s3_bucket_policy.own

## JSON syntax.
$ cat > json/main.tf.json <<'END'
> {"resource": {
>   "aws_route_table": {"t": {"vpc_id": "vpc-1", "route": []}},
>   "aws_route": {"r": {"route_table_id": "${aws_route_table.t.id}"}},
>   "google_container_node_pool": {"p": {"cluster": "a", "node_count": 1, "autoscaling": {"max_node_count": 3}},
>     "quiet": {"cluster": "a", "node_count": 1}}}}
> END
$ pairs json
two-owners json/main.tf.json:2 json/main.tf.json:3 aws_route_table.t aws_route.r
autoscaled-count json/main.tf.json:4 json/main.tf.json:4 google_container_node_pool.p (Add "node_count" to ignore_changes)

## depends_on.
$ cat > deferred/inner/main.tf <<'END'
> data "aws_availability_zones" "all" {}
> data "aws_region" "here" {}
> output "zones" { value = data.aws_availability_zones.all.names }
> resource "aws_sqs_queue" "quiet_in_place" { tags = { Region = data.aws_region.here.region } }
> END
$ cat > deferred/main.tf <<'END'
> variable "stage" {}
> resource "terraform_data" "step" {}
> module "zones" {
>   source     = "./inner"
>   depends_on = [terraform_data.step]
> }
> resource "aws_subnet" "first" {
>   vpc_id            = "vpc-1"
>   availability_zone = element(module.zones.zones, 0)
> }
> module "quiet_unread" {
>   source     = "./inner"
>   depends_on = [terraform_data.step]
> }
> data "aws_caller_identity" "late" { depends_on = [terraform_data.step] }
> locals { parts = { name = format("%s-%s", var.stage, data.aws_caller_identity.late.account_id), plain = var.stage } }
> resource "aws_sns_topic" "quiet_other_part" { name = local.parts.plain }
> resource "aws_sns_topic" "named" { name = local.parts.name }
> data "aws_caller_identity" "quiet_after_data" { depends_on = [data.aws_caller_identity.quiet_ignored] }
> resource "aws_sns_topic" "quiet_a" { name = data.aws_caller_identity.quiet_after_data.id }
> data "aws_caller_identity" "quiet_ignored" { depends_on = [terraform_data.step] }
> resource "aws_sns_topic" "quiet_b" {
>   name = data.aws_caller_identity.quiet_ignored.id
>   lifecycle { ignore_changes = [name] }
> }
> END
$ pairs deferred
deferred-read deferred/main.tf:5 deferred/main.tf:9 data.aws_availability_zones.all module.zones aws_subnet.first
deferred-read deferred/main.tf:15 deferred/main.tf:18 data.aws_caller_identity.late aws_sns_topic.named

## create_before_destroy and names.
$ cat > names/main.tf <<'END'
> variable "ami" {}
> variable "stage" {}
> resource "random_id" "suffix" { byte_length = 2 }
> resource "aws_launch_configuration" "fixed" {
>   name          = "web-${var.stage}"
>   image_id      = var.ami
>   instance_type = "t3.small"
>   lifecycle { create_before_destroy = true }
> }
> resource "aws_launch_configuration" "quiet_follows" {
>   name          = "web-${var.ami}"
>   image_id      = var.ami
>   instance_type = "t3.small"
>   lifecycle { create_before_destroy = true }
> }
> resource "aws_security_group" "quiet_random" {
>   name   = "web-${random_id.suffix.hex}"
>   vpc_id = "vpc-1"
>   lifecycle { create_before_destroy = true }
> }
> resource "aws_lb_target_group" "quiet_hash" {
>   name = "web-${substr(md5("8080"), 0, 4)}"
>   port = 8080
>   lifecycle { create_before_destroy = true }
> }
> resource "aws_security_group" "quiet_prefix" {
>   name_prefix = "web-"
>   vpc_id      = "vpc-1"
>   lifecycle { create_before_destroy = true }
> }
> resource "aws_s3_bucket" "quiet_only_the_name_replaces" {
>   bucket = "site"
>   lifecycle { create_before_destroy = true }
> }
> resource "terraform_data" "quiet_no_dependant" {
>   lifecycle { create_before_destroy = false }
> }
> resource "time_rotating" "monthly" { rotation_days = 30 }
> resource "terraform_data" "relay" { input = time_rotating.monthly.id }
> resource "random_password" "quiet_relayed" {
>   length = 9
>   lifecycle { replace_triggered_by = [terraform_data.relay] }
> }
> resource "random_password" "by_id" {
>   length = 9
>   lifecycle { replace_triggered_by = [time_rotating.monthly.id] }
> }
> resource "local_file" "fixed" {
>   filename = "a"
>   content  = var.stage
>   lifecycle { create_before_destroy = true }
> }
> END
$ pairs names
name-collision names/main.tf:5 names/main.tf:8 aws_launch_configuration.fixed
rotating-trigger names/main.tf:46 names/main.tf:38 
name-collision names/main.tf:49 names/main.tf:51 

## The second place in the other formats, with its secrets masked as in the first.
$ tfhush lint --format github calls/group
::warning file=calls/group/main.tf,line=3,endLine=3,col=3,endColumn=20,title=One thing has two owners (two-owners)::aws_security_group.this manages its ingress rules in "ingress", and aws_vpc_security_group_ingress_rule.probe changes that from outside, so each apply undoes the last. Keep one owner: only "ingress", or only separate resources.%0ASee calls/group/main.tf:12 (the other owner).
[2]
$ tfhush lint --format sarif calls/group | jq -c '.runs[0].results[0].relatedLocations'
[{"physicalLocation":{"artifactLocation":{"uri":"calls/group/main.tf"},"region":{"startLine":12,"startColumn":1,"endLine":12,"endColumn":55}},"message":{"text":"the other owner"}}]
$ cat > main.tf <<'END'
> resource "terraform_data" "step" {}
> data "aws_caller_identity" "late" { depends_on = [terraform_data.step] }
> resource "local_sensitive_file" "key" {
>   filename = "key"
>   content  = "hunter2-${data.aws_caller_identity.late.id}"
> }
> END
$ tfhush lint
warning[deferred-read]: depends_on leads to a replacement
 --> main.tf:2:37
2 | data "aws_caller_identity" "late" { depends_on = [terraform_data.step] }
  |                                     ^^^^^^^^^^
 ::: main.tf:5:3
5 |   content  = "(sensitive)${data.aws_caller_identity.late.id}"
  |   ------- forces replacement
  = Whenever what it names has a change pending, data.aws_caller_identity.late is not read until the apply. Then content of local_sensitive_file.key is unknown, which forces its replacement. Refer to an attribute of what it names, in place of the data source or of depends_on.

1 warning.
[2]
