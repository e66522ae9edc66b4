/* relations.c - the table.  A test holds every name in it against the bundled schemas. */
#include "lint/causes/relations.h"

/* clang-format off */
#define RECORDED TFH_RECORDED
#define DOCS TFH_DOCS
#define LABELLED TFH_LABELLED

/* The holder is the parent, and the rival names it by `key`. */
#define INLINE(evidence, thing, holder, argument, rival, key, ...) \
    {TFH_INLINE, evidence, thing, {holder, "id"}, argument, {rival, key}, __VA_ARGS__}
#define ONLY_ONE(evidence, thing, type, keys, argument) \
    {TFH_ONLY_ONE, evidence, thing, {type, keys}, argument}
#define STORED(evidence, thing, types, argument, when, what_to_do) \
    {TFH_STORED, evidence, thing, {types, NULL, when}, argument, .cure = (what_to_do)}
#define NAMED(evidence, types, argument, is_id) \
    {TFH_NAMED, evidence, "name", {types}, argument, .flags = (is_id)}

#define GROUPS "aws_security_group aws_default_security_group"
#define NETWORK_ACLS "aws_network_acl aws_default_network_acl"
#define BUCKET(evidence, thing, argument, rival) \
    INLINE(evidence, thing, "aws_s3_bucket", argument, rival, "bucket", 0)
#define IN_GROUP " resource_group_name"
#define AZURE(evidence, thing, holder, argument, rival, key, ...) \
    {TFH_INLINE, evidence, thing, {holder, "name" IN_GROUP}, argument, {rival, key IN_GROUP}, \
     __VA_ARGS__}
#define WEB_APPS "azurerm_linux_web_app azurerm_windows_web_app"
#define FUNCTION_APPS "azurerm_linux_function_app azurerm_windows_function_app"
#define IAM_GRANT "role condition.title condition.description condition.expression"
#define PERIMETER "google_access_context_manager_service_perimeter"
#define WORKLOAD(types, kind) \
    {TFH_SCALED, LABELLED, "replicas", {types, "metadata.name metadata.namespace?"}, "spec.replicas", \
     {"kubernetes_horizontal_pod_autoscaler kubernetes_horizontal_pod_autoscaler_v1 " \
      "kubernetes_horizontal_pod_autoscaler_v2 kubernetes_horizontal_pod_autoscaler_v2beta2", \
      "spec.scale_target_ref.name metadata.namespace?", \
      "spec.scale_target_ref.kind=" kind " spec.min_replicas<spec.max_replicas"}}
#define TARGET(dimension, key) \
    {"aws_appautoscaling_target", key, "scalable_dimension=" dimension " min_capacity<max_capacity"}
#define NODES_MAY_VARY "scaling_config.min_size<scaling_config.max_size"

#define ALIAS "alias/*|arn:*:alias/*|aws_kms_alias.arn|aws_kms_alias.name|aws_kms_alias.id"
#define ALIAS_OR_ID ALIAS "|aws_kms_key.id|aws_kms_key.key_id|aws_kms_alias.target_key_id"
#define KEY_ARN(evidence, types, argument, forms) \
    STORED(evidence, "the ARN of the key itself", types, argument, argument "=" forms, \
           "Write the key's arn, or the alias's target_key_arn.")
#define NOT_A_GATEWAY(evidence, type, path, forms, argument) \
    STORED(evidence, "this id as " argument, type, path, path "=" forms, \
           "Write " argument " in place of gateway_id.")
#define APP_SETTING(types, key, argument) \
    STORED(LABELLED, "this setting as " argument, types, "app_settings." key, "app_settings." key, \
           "Set " argument " in its place.")

static const struct tfh_relation relations[] = {
    /* aws: inline beside separate */
    {TFH_INLINE, RECORDED, "ingress rules", {GROUPS, "id"}, "ingress",
     {"aws_security_group_rule", "security_group_id", "type=ingress"}},
    {TFH_INLINE, RECORDED, "egress rules", {GROUPS, "id"}, "egress",
     {"aws_security_group_rule", "security_group_id", "type=egress"}},
    INLINE(RECORDED, "ingress rules", GROUPS, "ingress", "aws_vpc_security_group_ingress_rule", "security_group_id", 0),
    INLINE(RECORDED, "egress rules", GROUPS, "egress", "aws_vpc_security_group_egress_rule", "security_group_id", 0),
    {TFH_INLINE, RECORDED, "ingress rules", {NETWORK_ACLS, "id"}, "ingress",
     {"aws_network_acl_rule", "network_acl_id", "!egress=true"}, TFH_EVEN_UNSET},
    {TFH_INLINE, RECORDED, "egress rules", {NETWORK_ACLS, "id"}, "egress",
     {"aws_network_acl_rule", "network_acl_id", "egress=true"}, TFH_EVEN_UNSET},
    INLINE(DOCS, "subnets", "aws_network_acl", "subnet_ids", "aws_network_acl_association", "network_acl_id", .listed = "subnet_id"),
    INLINE(RECORDED, "routes", "aws_route_table", "route", "aws_route", "route_table_id", 0),
    {TFH_INLINE, RECORDED, "routes", {"aws_default_route_table", "default_route_table_id"}, "route", {"aws_route", "route_table_id"}},
    INLINE(DOCS, "propagating gateways", "aws_route_table", "propagating_vgws", "aws_vpn_gateway_route_propagation", "route_table_id", .listed = "vpn_gateway_id"),
    INLINE(RECORDED, "entries", "aws_ec2_managed_prefix_list", "entry", "aws_ec2_managed_prefix_list_entry", "prefix_list_id", 0),
    INLINE(RECORDED, "route tables", "aws_vpc_endpoint", "route_table_ids", "aws_vpc_endpoint_route_table_association", "vpc_endpoint_id", .listed = "route_table_id"),
    INLINE(DOCS, "subnets", "aws_vpc_endpoint", "subnet_ids", "aws_vpc_endpoint_subnet_association", "vpc_endpoint_id", .listed = "subnet_id"),
    INLINE(DOCS, "security groups", "aws_vpc_endpoint", "security_group_ids", "aws_vpc_endpoint_security_group_association", "vpc_endpoint_id", .listed = "security_group_id"),
    INLINE(LABELLED, "policy", "aws_vpc_endpoint", "policy", "aws_vpc_endpoint_policy", "vpc_endpoint_id", .listed = "policy"),
    INLINE(DOCS, "allowed principals", "aws_vpc_endpoint_service", "allowed_principals", "aws_vpc_endpoint_service_allowed_principal", "vpc_endpoint_service_id", .listed = "principal_arn"),
    {TFH_INLINE, DOCS, "accepter's options", {"aws_vpc_peering_connection", "id"}, "accepter",
     {"aws_vpc_peering_connection_options", "vpc_peering_connection_id", "accepter"}},
    {TFH_INLINE, DOCS, "requester's options", {"aws_vpc_peering_connection", "id"}, "requester",
     {"aws_vpc_peering_connection_options", "vpc_peering_connection_id", "requester"}},
    INLINE(RECORDED, "security groups", "aws_network_interface", "security_groups", "aws_network_interface_sg_attachment", "network_interface_id", .listed = "security_group_id"),
    {TFH_INLINE, DOCS, "security groups", {"aws_instance", "primary_network_interface_id"}, "vpc_security_group_ids",
     {"aws_network_interface_sg_attachment", "network_interface_id"}, .listed = "security_group_id"},
    INLINE(RECORDED, "attached volumes", "aws_instance", "ebs_block_device", "aws_volume_attachment", "instance_id", 0),
    {TFH_INLINE, RECORDED, "public address", {"aws_instance", "id", "associate_public_ip_address=false"},
     "associate_public_ip_address", {"aws_eip", "instance"},
     .cure = "Leave associate_public_ip_address out: it reads true once the instance has an Elastic IP."},
    {TFH_INLINE, LABELLED, "public address", {"aws_instance", "id", "associate_public_ip_address=false"},
     "associate_public_ip_address", {"aws_eip_association", "instance_id"},
     .cure = "Leave associate_public_ip_address out: it reads true once the instance has an Elastic IP."},
    INLINE(RECORDED, "tags", "aws_vpc aws_subnet aws_instance aws_security_group aws_route_table aws_internet_gateway "
           "aws_nat_gateway aws_ebs_volume aws_network_interface aws_vpc_endpoint aws_ec2_transit_gateway",
           "tags", "aws_ec2_tag", "resource_id", TFH_EVEN_UNSET | TFH_IS_TAG, .listed = "key"),
    INLINE(DOCS, "tags", "aws_ecs_cluster aws_ecs_service", "tags", "aws_ecs_tag", "resource_arn", TFH_EVEN_UNSET | TFH_IS_TAG, .listed = "key"),
    INLINE(DOCS, "tags", "aws_dynamodb_table", "tags", "aws_dynamodb_tag", "resource_arn", TFH_EVEN_UNSET | TFH_IS_TAG, .listed = "key"),
    INLINE(DOCS, "instances", "aws_elb", "instances", "aws_elb_attachment", "elb", .listed = "instance"),
    {TFH_INLINE, RECORDED, "target groups", {"aws_autoscaling_group", "id"}, "target_group_arns",
     {"aws_autoscaling_attachment", "autoscaling_group_name", "!elb"}, TFH_EVEN_UNSET, .listed = "lb_target_group_arn"},
    {TFH_INLINE, DOCS, "load balancers", {"aws_autoscaling_group", "id"}, "load_balancers",
     {"aws_autoscaling_attachment", "autoscaling_group_name", "elb"}, TFH_EVEN_UNSET, .listed = "elb"},
    INLINE(DOCS, "tags", "aws_autoscaling_group", "tag", "aws_autoscaling_group_tag", "autoscaling_group_name", TFH_EVEN_UNSET | TFH_IS_TAG),
    INLINE(DOCS, "traffic sources", "aws_autoscaling_group", "traffic_source", "aws_autoscaling_traffic_source_attachment", "autoscaling_group_name", 0),
    INLINE(RECORDED, "VPCs", "aws_route53_zone", "vpc", "aws_route53_zone_association", "zone_id", TFH_EVEN_UNSET),
    INLINE(RECORDED, "managed policies", "aws_iam_role", "managed_policy_arns", "aws_iam_role_policy_attachment", "role", .listed = "policy_arn"),
    INLINE(DOCS, "managed policies", "aws_iam_role", "managed_policy_arns", "aws_iam_policy_attachment", "roles[]", .listed = "policy_arn"),
    INLINE(RECORDED, "inline policies", "aws_iam_role", "inline_policy", "aws_iam_role_policy", "role", 0),
    BUCKET(DOCS, "policy", "policy", "aws_s3_bucket_policy"),
    BUCKET(DOCS, "grants", "grant", "aws_s3_bucket_acl"),
    BUCKET(DOCS, "CORS rules", "cors_rule", "aws_s3_bucket_cors_configuration"),
    BUCKET(DOCS, "lifecycle rules", "lifecycle_rule", "aws_s3_bucket_lifecycle_configuration"),
    BUCKET(DOCS, "logging", "logging", "aws_s3_bucket_logging"),
    BUCKET(DOCS, "versioning", "versioning", "aws_s3_bucket_versioning"),
    BUCKET(DOCS, "website", "website", "aws_s3_bucket_website_configuration"),
    BUCKET(DOCS, "replication", "replication_configuration", "aws_s3_bucket_replication_configuration"),
    BUCKET(DOCS, "encryption", "server_side_encryption_configuration", "aws_s3_bucket_server_side_encryption_configuration"),
    BUCKET(DOCS, "object lock rule", "object_lock_configuration.rule", "aws_s3_bucket_object_lock_configuration"),
    INLINE(DOCS, "acceleration", "aws_s3_bucket", "acceleration_status", "aws_s3_bucket_accelerate_configuration", "bucket", .listed = "status"),
    INLINE(DOCS, "payer", "aws_s3_bucket", "request_payer", "aws_s3_bucket_request_payment_configuration", "bucket", .listed = "payer"),
    INLINE(DOCS, "policy", "aws_s3_access_point", "policy", "aws_s3control_access_point_policy", "access_point_arn", .listed = "policy"),
    INLINE(RECORDED, "policy", "aws_sqs_queue", "policy", "aws_sqs_queue_policy", "queue_url", .listed = "policy"),
    INLINE(LABELLED, "redrive policy", "aws_sqs_queue", "redrive_policy", "aws_sqs_queue_redrive_policy", "queue_url", .listed = "redrive_policy"),
    INLINE(LABELLED, "redrive allow policy", "aws_sqs_queue", "redrive_allow_policy", "aws_sqs_queue_redrive_allow_policy", "queue_url", .listed = "redrive_allow_policy"),
    INLINE(RECORDED, "policy", "aws_sns_topic", "policy", "aws_sns_topic_policy", "arn", .listed = "policy"),
    INLINE(RECORDED, "policy", "aws_kms_key", "policy", "aws_kms_key_policy", "key_id", .listed = "policy"),
    INLINE(RECORDED, "policy", "aws_secretsmanager_secret", "policy", "aws_secretsmanager_secret_policy", "secret_arn", .listed = "policy"),
    INLINE(DOCS, "policy", "aws_api_gateway_rest_api", "policy", "aws_api_gateway_rest_api_policy", "rest_api_id", .listed = "policy"),
    INLINE(LABELLED, "access policy", "aws_opensearch_domain", "access_policies", "aws_opensearch_domain_policy", "domain_name", .listed = "access_policies"),
    INLINE(LABELLED, "access policy", "aws_elasticsearch_domain", "access_policies", "aws_elasticsearch_domain_policy", "domain_name", .listed = "access_policies"),
    INLINE(DOCS, "roles", "aws_rds_cluster", "iam_roles", "aws_rds_cluster_role_association", "db_cluster_identifier", .listed = "role_arn"),
    INLINE(DOCS, "roles", "aws_redshift_cluster", "iam_roles", "aws_redshift_cluster_iam_roles", "cluster_identifier", 0),
    INLINE(DOCS, "replicas", "aws_dynamodb_table", "replica", "aws_dynamodb_table_replica", "global_table_arn", TFH_EVEN_UNSET),
    INLINE(DOCS, "users", "aws_elasticache_user_group", "user_ids", "aws_elasticache_user_group_association", "user_group_id", TFH_EVEN_UNSET, .listed = "user_id"),
    INLINE(DOCS, "capacity providers", "aws_ecs_cluster", "capacity_providers", "aws_ecs_cluster_capacity_providers", "cluster_name", 0),
    INLINE(DOCS, "rules", "aws_wafv2_web_acl", "rule", "aws_wafv2_web_acl_rule_group_association", "web_acl_arn", TFH_EVEN_UNSET),

    /* aws: a full list beside a single entry */
    {TFH_EXCLUSIVE, RECORDED, "managed policies of the same role", {"aws_iam_role_policy_attachments_exclusive", "role_name"}, "policy_arns",
     {"aws_iam_role_policy_attachment", "role"}, TFH_MEANT_TO_LIST, .listed = "policy_arn"},
    {TFH_EXCLUSIVE, DOCS, "managed policies of the same user", {"aws_iam_user_policy_attachments_exclusive", "user_name"}, "policy_arns",
     {"aws_iam_user_policy_attachment", "user"}, TFH_MEANT_TO_LIST, .listed = "policy_arn"},
    {TFH_EXCLUSIVE, DOCS, "managed policies of the same group", {"aws_iam_group_policy_attachments_exclusive", "group_name"}, "policy_arns",
     {"aws_iam_group_policy_attachment", "group"}, TFH_MEANT_TO_LIST, .listed = "policy_arn"},
    {TFH_EXCLUSIVE, DOCS, "inline policies of the same role", {"aws_iam_role_policies_exclusive", "role_name"}, "policy_names",
     {"aws_iam_role_policy", "role"}, TFH_MEANT_TO_LIST, .listed = "name"},
    {TFH_EXCLUSIVE, DOCS, "inline policies of the same user", {"aws_iam_user_policies_exclusive", "user_name"}, "policy_names",
     {"aws_iam_user_policy", "user"}, TFH_MEANT_TO_LIST, .listed = "name"},
    {TFH_EXCLUSIVE, DOCS, "inline policies of the same group", {"aws_iam_group_policies_exclusive", "group_name"}, "policy_names",
     {"aws_iam_group_policy", "group"}, TFH_MEANT_TO_LIST, .listed = "name"},
    {TFH_EXCLUSIVE, DOCS, "managed policies of the same permission set", {"aws_ssoadmin_managed_policy_attachments_exclusive", "permission_set_arn"}, "managed_policy_arns",
     {"aws_ssoadmin_managed_policy_attachment", "permission_set_arn"}, TFH_MEANT_TO_LIST, .listed = "managed_policy_arn"},
    {TFH_EXCLUSIVE, DOCS, "ingress rules of the same security group", {"aws_vpc_security_group_rules_exclusive", "security_group_id"}, "ingress_rule_ids",
     {"aws_vpc_security_group_ingress_rule", "security_group_id"}, TFH_MEANT_TO_LIST, .listed = "id"},
    {TFH_EXCLUSIVE, DOCS, "egress rules of the same security group", {"aws_vpc_security_group_rules_exclusive", "security_group_id"}, "egress_rule_ids",
     {"aws_vpc_security_group_egress_rule", "security_group_id"}, TFH_MEANT_TO_LIST, .listed = "id"},
    {TFH_EXCLUSIVE, RECORDED, "roles that have the same policy", {"aws_iam_policy_attachment", "policy_arn"}, "roles",
     {"aws_iam_role_policy_attachment", "policy_arn"}, .listed = "role"},
    {TFH_EXCLUSIVE, DOCS, "users that have the same policy", {"aws_iam_policy_attachment", "policy_arn"}, "users",
     {"aws_iam_user_policy_attachment", "policy_arn"}, .listed = "user"},
    {TFH_EXCLUSIVE, DOCS, "groups that have the same policy", {"aws_iam_policy_attachment", "policy_arn"}, "groups",
     {"aws_iam_group_policy_attachment", "policy_arn"}, .listed = "group"},
    {TFH_EXCLUSIVE, RECORDED, "users of the same group", {"aws_iam_group_membership", "group"}, "users",
     {"aws_iam_user_group_membership", "groups[]"}, .listed = "user"},

    /* aws: what a parent has one of */
    ONLY_ONE(RECORDED, "attachments of the same policy", "aws_iam_policy_attachment", "policy_arn", NULL),
    ONLY_ONE(RECORDED, "users of the same group", "aws_iam_group_membership", "group", "users"),
    {TFH_ONLY_ONE, RECORDED, "inline policy of the same name", {"aws_iam_role_policy", "role", "name"}, "policy", .same = "name"},
    ONLY_ONE(LABELLED, "password policy of the same account", "aws_iam_account_password_policy", "", NULL),
    ONLY_ONE(RECORDED, "policy of the same bucket", "aws_s3_bucket_policy", "bucket", "policy"),
    ONLY_ONE(DOCS, "notifications of the same bucket", "aws_s3_bucket_notification", "bucket", NULL),
    ONLY_ONE(DOCS, "lifecycle rules of the same bucket", "aws_s3_bucket_lifecycle_configuration", "bucket", "rule"),
    ONLY_ONE(DOCS, "CORS rules of the same bucket", "aws_s3_bucket_cors_configuration", "bucket", "cors_rule"),
    ONLY_ONE(DOCS, "replication of the same bucket", "aws_s3_bucket_replication_configuration", "bucket", "rule"),
    ONLY_ONE(LABELLED, "versioning of the same bucket", "aws_s3_bucket_versioning", "bucket", "versioning_configuration"),
    ONLY_ONE(LABELLED, "encryption of the same bucket", "aws_s3_bucket_server_side_encryption_configuration", "bucket", "rule"),
    ONLY_ONE(LABELLED, "logging of the same bucket", "aws_s3_bucket_logging", "bucket", NULL),
    ONLY_ONE(LABELLED, "website of the same bucket", "aws_s3_bucket_website_configuration", "bucket", NULL),
    ONLY_ONE(LABELLED, "ACL of the same bucket", "aws_s3_bucket_acl", "bucket", NULL),
    ONLY_ONE(LABELLED, "ownership controls of the same bucket", "aws_s3_bucket_ownership_controls", "bucket", "rule"),
    ONLY_ONE(LABELLED, "public access block of the same bucket", "aws_s3_bucket_public_access_block", "bucket", NULL),
    ONLY_ONE(DOCS, "public access block of the same account", "aws_s3_account_public_access_block", "account_id?", NULL),
    ONLY_ONE(DOCS, "lifecycle rules of the same bucket", "aws_s3control_bucket_lifecycle_configuration", "bucket", "rule"),
    ONLY_ONE(LABELLED, "policy of the same queue", "aws_sqs_queue_policy", "queue_url", "policy"),
    ONLY_ONE(LABELLED, "redrive policy of the same queue", "aws_sqs_queue_redrive_policy", "queue_url", "redrive_policy"),
    ONLY_ONE(LABELLED, "redrive allow policy of the same queue", "aws_sqs_queue_redrive_allow_policy", "queue_url", "redrive_allow_policy"),
    ONLY_ONE(RECORDED, "policy of the same topic", "aws_sns_topic_policy", "arn", "policy"),
    ONLY_ONE(LABELLED, "policy of the same key", "aws_kms_key_policy", "key_id", "policy"),
    ONLY_ONE(LABELLED, "policy of the same secret", "aws_secretsmanager_secret_policy", "secret_arn", "policy"),
    ONLY_ONE(RECORDED, "lifecycle policy of the same repository", "aws_ecr_lifecycle_policy", "repository", "policy"),
    ONLY_ONE(RECORDED, "policy of the same repository", "aws_ecr_repository_policy", "repository", "policy"),
    ONLY_ONE(LABELLED, "policy of the same registry", "aws_ecr_registry_policy", "", "policy"),
    ONLY_ONE(LABELLED, "replication of the same registry", "aws_ecr_replication_configuration", "", NULL),
    ONLY_ONE(LABELLED, "policy of the same file system", "aws_efs_file_system_policy", "file_system_id", "policy"),
    ONLY_ONE(LABELLED, "policy of the same vault", "aws_backup_vault_policy", "backup_vault_name", "policy"),
    ONLY_ONE(LABELLED, "notifications of the same vault", "aws_backup_vault_notifications", "backup_vault_name", NULL),
    ONLY_ONE(LABELLED, "policy of the same event bus", "aws_cloudwatch_event_bus_policy", "event_bus_name?", "policy"),
    ONLY_ONE(LABELLED, "policy of the same table or stream", "aws_dynamodb_resource_policy", "resource_arn", "policy"),
    ONLY_ONE(LABELLED, "policy of the same API", "aws_api_gateway_rest_api_policy", "rest_api_id", "policy"),
    ONLY_ONE(LABELLED, "API Gateway settings of the same region", "aws_api_gateway_account", "", "cloudwatch_role_arn"),
    ONLY_ONE(LABELLED, "policy of the same catalog", "aws_glue_resource_policy", "", "policy"),
    ONLY_ONE(LABELLED, "policy of the same endpoint", "aws_vpc_endpoint_policy", "vpc_endpoint_id", "policy"),
    ONLY_ONE(LABELLED, "DHCP options of the same VPC", "aws_vpc_dhcp_options_association", "vpc_id", "dhcp_options_id"),
    ONLY_ONE(LABELLED, "main route table of the same VPC", "aws_main_route_table_association", "vpc_id", "route_table_id"),
    ONLY_ONE(LABELLED, "default security group of the same VPC", "aws_default_security_group", "vpc_id", NULL),
    ONLY_ONE(LABELLED, "capacity providers of the same cluster", "aws_ecs_cluster_capacity_providers", "cluster_name", NULL),
    ONLY_ONE(LABELLED, "web ACL of the same resource", "aws_wafv2_web_acl_association", "resource_arn", "web_acl_arn"),
    ONLY_ONE(DOCS, "inline policy of the same permission set", "aws_ssoadmin_permission_set_inline_policy", "permission_set_arn", "inline_policy"),
    ONLY_ONE(DOCS, "credential for the same type of server", "aws_codebuild_source_credential", "server_type", NULL),

    /* azurerm */
    AZURE(DOCS, "subnets", "azurerm_virtual_network", "subnet", "azurerm_subnet", "virtual_network_name", 0),
    AZURE(DOCS, "rules", "azurerm_network_security_group", "security_rule", "azurerm_network_security_rule", "network_security_group_name", 0),
    AZURE(DOCS, "routes", "azurerm_route_table", "route", "azurerm_route", "route_table_name", 0),
    INLINE(DOCS, "DNS servers", "azurerm_virtual_network", "dns_servers", "azurerm_virtual_network_dns_servers", "virtual_network_id", 0),
    INLINE(DOCS, "routes", "azurerm_virtual_hub_route_table", "route", "azurerm_virtual_hub_route_table_route", "route_table_id", 0),
    INLINE(DOCS, "address ranges", "azurerm_ip_group", "cidrs", "azurerm_ip_group_cidr", "ip_group_id", TFH_EVEN_UNSET, .listed = "cidr"),
    INLINE(DOCS, "access policies", "azurerm_key_vault", "access_policy", "azurerm_key_vault_access_policy", "key_vault_id", 0),
    INLINE(LABELLED, "contacts", "azurerm_key_vault", "contact", "azurerm_key_vault_certificate_contacts", "key_vault_id", 0),
    INLINE(DOCS, "network rules", "azurerm_storage_account", "network_rules", "azurerm_storage_account_network_rules", "storage_account_id", 0),
    INLINE(DOCS, "key", "azurerm_storage_account", "customer_managed_key", "azurerm_storage_account_customer_managed_key", "storage_account_id", TFH_EVEN_UNSET),
    INLINE(LABELLED, "static website", "azurerm_storage_account", "static_website", "azurerm_storage_account_static_website", "storage_account_id", 0),
    INLINE(LABELLED, "queue properties", "azurerm_storage_account", "queue_properties", "azurerm_storage_account_queue_properties", "storage_account_id", 0),
    INLINE(DOCS, "key", "azurerm_cognitive_account", "customer_managed_key", "azurerm_cognitive_account_customer_managed_key", "cognitive_account_id", TFH_EVEN_UNSET),
    INLINE(DOCS, "key", "azurerm_servicebus_namespace", "customer_managed_key", "azurerm_servicebus_namespace_customer_managed_key", "namespace_id", TFH_EVEN_UNSET),
    INLINE(DOCS, "storage account", "azurerm_stream_analytics_job", "job_storage_account", "azurerm_stream_analytics_job_storage_account", "stream_analytics_job_id", TFH_EVEN_UNSET),
    INLINE(DOCS, "data disks", "azurerm_virtual_machine", "storage_data_disk", "azurerm_virtual_machine_data_disk_attachment", "virtual_machine_id", 0),
    INLINE(DOCS, "gallery applications", "azurerm_linux_virtual_machine azurerm_windows_virtual_machine", "gallery_application",
           "azurerm_virtual_machine_gallery_application_assignment", "virtual_machine_id", TFH_EVEN_UNSET),
    INLINE(LABELLED, "extensions", "azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set", "extension",
           "azurerm_virtual_machine_scale_set_extension", "virtual_machine_scale_set_id", 0),
    INLINE(DOCS, "subnet", WEB_APPS " " FUNCTION_APPS " azurerm_logic_app_standard azurerm_function_app_flex_consumption", "virtual_network_subnet_id",
           "azurerm_app_service_virtual_network_swift_connection", "app_service_id", TFH_EVEN_UNSET, .listed = "subnet_id"),
    INLINE(DOCS, "host names", "azurerm_api_management", "hostname_configuration", "azurerm_api_management_custom_domain", "api_management_id", 0),
    INLINE(LABELLED, "subscriptions", "azurerm_management_group", "subscription_ids", "azurerm_management_group_subscription_association", "management_group_id", 0),
    {TFH_INLINE, DOCS, "schedules", {"azurerm_automation_runbook", "name automation_account_name" IN_GROUP}, "job_schedule",
     {"azurerm_automation_job_schedule", "runbook_name automation_account_name" IN_GROUP}},
    INLINE(DOCS, "endpoints", "azurerm_iothub", "endpoint", "azurerm_iothub_endpoint_eventhub azurerm_iothub_endpoint_servicebus_queue "
           "azurerm_iothub_endpoint_servicebus_topic azurerm_iothub_endpoint_storage_container azurerm_iothub_endpoint_cosmosdb_account", "iothub_id", 0),
    AZURE(DOCS, "routes", "azurerm_iothub", "route", "azurerm_iothub_route", "iothub_name", 0),
    AZURE(DOCS, "enrichments", "azurerm_iothub", "enrichment", "azurerm_iothub_enrichment", "iothub_name", 0),
    AZURE(DOCS, "fallback route", "azurerm_iothub", "fallback_route", "azurerm_iothub_fallback_route", "iothub_name", 0),
    INLINE(DOCS, "file upload", "azurerm_iothub", "file_upload", "azurerm_iothub_file_upload", "iothub_id", 0),
    INLINE(LABELLED, "members", "azuread_group", "members", "azuread_group_member", "group_object_id", .listed = "member_object_id"),
    ONLY_ONE(DOCS, "network rules of the same storage account", "azurerm_storage_account_network_rules", "storage_account_id", NULL),
    ONLY_ONE(LABELLED, "lifecycle rules of the same storage account", "azurerm_storage_management_policy", "storage_account_id", "rule"),
    ONLY_ONE(LABELLED, "DNS servers of the same network", "azurerm_virtual_network_dns_servers", "virtual_network_id", "dns_servers"),
    ONLY_ONE(LABELLED, "security group of the same subnet", "azurerm_subnet_network_security_group_association", "subnet_id", NULL),
    ONLY_ONE(LABELLED, "route table of the same subnet", "azurerm_subnet_route_table_association", "subnet_id", NULL),
    ONLY_ONE(LABELLED, "NAT gateway of the same subnet", "azurerm_subnet_nat_gateway_association", "subnet_id", NULL),
    ONLY_ONE(LABELLED, "security group of the same interface", "azurerm_network_interface_security_group_association", "network_interface_id", NULL),
    ONLY_ONE(LABELLED, "global policy of the same service", "azurerm_api_management_policy", "api_management_id", NULL),
    ONLY_ONE(LABELLED, "host names of the same service", "azurerm_api_management_custom_domain", "api_management_id", NULL),

    /* google: each family of IAM resources, then the rest */
    {TFH_EXCLUSIVE, DOCS, "members of the same role", {"google_*_iam_binding", "*"}, "members",
     {"google_*_iam_member", "*"}, .same = IAM_GRANT, .listed = "member"},
    {TFH_EXCLUSIVE, DOCS, "IAM policy of the same resource", {"google_*_iam_policy", "*"}, "policy_data",
     {"google_*_iam_member google_*_iam_binding google_*_iam_audit_config", "*"}},
    {TFH_ONLY_ONE, DOCS, "members of the same role", {"google_*_iam_binding", "*"}, "members", .same = IAM_GRANT},
    ONLY_ONE(DOCS, "IAM policy of the same resource", "google_*_iam_policy", "*", "policy_data"),
    {TFH_ONLY_ONE, DOCS, "audit logging of the same service", {"google_*_iam_audit_config", "*"}, "audit_log_config", .same = "service"},
    {TFH_INLINE, DOCS, "access", {"google_bigquery_dataset", "dataset_id project?"}, "access",
     {"google_bigquery_dataset_access google_bigquery_dataset_iam_member google_bigquery_dataset_iam_binding "
      "google_bigquery_dataset_iam_policy", "dataset_id project?"}},
    {TFH_EXCLUSIVE, DOCS, "access to the same dataset", {"google_bigquery_dataset_iam_policy", "dataset_id project?"}, "policy_data",
     {"google_bigquery_dataset_access", "dataset_id project?"}},
    {TFH_INLINE, DOCS, "attached disks", {"google_compute_instance", "name zone? project?"}, "attached_disk",
     {"google_compute_attached_disk", "instance zone? project?"}, TFH_EVEN_UNSET},
    {TFH_INLINE, DOCS, "instances", {"google_compute_instance_group", "name zone? project?"}, "instances",
     {"google_compute_instance_group_membership", "instance_group zone? project?"}, .listed = "instance"},
    {TFH_INLINE, LABELLED, "named ports", {"google_compute_instance_group", "name zone? project?"}, "named_port",
     {"google_compute_instance_group_named_port", "group zone? project?"}},
    {TFH_INLINE, LABELLED, "rules", {"google_compute_security_policy", "name project?"}, "rule",
     {"google_compute_security_policy_rule", "security_policy project?"}},
    {TFH_INLINE, LABELLED, "rules", {"google_compute_region_security_policy", "name region? project?"}, "rules",
     {"google_compute_region_security_policy_rule", "security_policy region? project?"}},
    {TFH_INLINE, DOCS, "addresses", {"google_compute_router_nat", "name router region? project?"}, "nat_ips",
     {"google_compute_router_nat_address", "router_nat router region? project?"}},
    {TFH_INLINE, DOCS, "node pools", {"google_container_cluster", "name location? project?"}, "node_pool",
     {"google_container_node_pool", "cluster location? project?"}},
    {TFH_INLINE, DOCS, "version", {"google_container_node_pool", NULL, "management.auto_upgrade=true"}, "version",
     .cure = "Leave version out, or set auto_upgrade to false."},
    INLINE(DOCS, "conditions", "google_access_context_manager_access_level", "basic.conditions", "google_access_context_manager_access_level_condition", "access_level", TFH_EVEN_UNSET),
    INLINE(DOCS, "resources", PERIMETER, "status.resources", PERIMETER "_resource", "perimeter_name", TFH_EVEN_UNSET, .listed = "resource"),
    INLINE(DOCS, "ingress policies", PERIMETER, "status.ingress_policies", PERIMETER "_ingress_policy", "perimeter", TFH_EVEN_UNSET),
    INLINE(DOCS, "egress policies", PERIMETER, "status.egress_policies", PERIMETER "_egress_policy", "perimeter", TFH_EVEN_UNSET),
    INLINE(DOCS, "dry-run resources", PERIMETER, "spec.resources", PERIMETER "_dry_run_resource", "perimeter_name", TFH_EVEN_UNSET, .listed = "resource"),
    INLINE(DOCS, "dry-run ingress policies", PERIMETER, "spec.ingress_policies", PERIMETER "_dry_run_ingress_policy", "perimeter", TFH_EVEN_UNSET),
    INLINE(DOCS, "dry-run egress policies", PERIMETER, "spec.egress_policies", PERIMETER "_dry_run_egress_policy", "perimeter", TFH_EVEN_UNSET),
    {TFH_EXCLUSIVE, DOCS, "access levels of the same policy", {"google_access_context_manager_access_levels", "parent"}, "access_levels",
     {"google_access_context_manager_access_level", "parent"}},
    {TFH_EXCLUSIVE, DOCS, "perimeters of the same policy", {PERIMETER "s", "parent"}, "service_perimeters", {PERIMETER, "parent"}},
    {TFH_EXCLUSIVE, DOCS, "metadata of the same project", {"google_compute_project_metadata", "project?"}, "metadata",
     {"google_compute_project_metadata_item", "project?"}, .listed = "key"},
    {TFH_EXCLUSIVE, DOCS, "endpoints of the same group", {"google_compute_network_endpoints", "network_endpoint_group zone? project?"}, "network_endpoints",
     {"google_compute_network_endpoint", "network_endpoint_group zone? project?"}},
    {TFH_EXCLUSIVE, DOCS, "ACL of the same bucket", {"google_storage_bucket_acl", "bucket"}, "role_entity",
     {"google_storage_bucket_access_control", "bucket"}},
    {TFH_EXCLUSIVE, DOCS, "default object ACL of the same bucket", {"google_storage_default_object_acl", "bucket"}, "role_entity",
     {"google_storage_default_object_access_control", "bucket"}},
    ONLY_ONE(DOCS, "metadata of the same project", "google_compute_project_metadata", "project?", "metadata"),
    ONLY_ONE(DOCS, "usage export of the same project", "google_project_usage_export_bucket", "project?", NULL),
    ONLY_ONE(DOCS, "ACL of the same bucket", "google_storage_bucket_acl", "bucket", NULL),
    {TFH_ONLY_ONE, DOCS, "records of the same name and type", {"google_dns_record_set", "managed_zone project?"}, "rrdatas", .same = "name type"},

    /* kubernetes */
    {TFH_INLINE, LABELLED, "data", {"kubernetes_config_map kubernetes_config_map_v1", "metadata.name metadata.namespace?"}, "data",
     {"kubernetes_config_map_v1_data", "metadata.name metadata.namespace?"}, TFH_EVEN_UNSET},
    {TFH_INLINE, LABELLED, "data", {"kubernetes_secret kubernetes_secret_v1", "metadata.name metadata.namespace?"}, "data",
     {"kubernetes_secret_v1_data", "metadata.name metadata.namespace?"}, TFH_EVEN_UNSET},
    {TFH_INLINE, LABELLED, "labels", {"kubernetes_namespace kubernetes_namespace_v1", "metadata.name"}, "metadata.labels",
     {"kubernetes_labels", "metadata.name", "kind=Namespace"}},
    {TFH_INLINE, LABELLED, "annotations", {"kubernetes_namespace kubernetes_namespace_v1", "metadata.name"}, "metadata.annotations",
     {"kubernetes_annotations", "metadata.name", "kind=Namespace"}},

    /* Counts that an autoscaler owns */
    {TFH_SCALED, DOCS, "tasks", {"aws_ecs_service", "service/{cluster}/{name}"}, "desired_count",
     TARGET("ecs:service:DesiredCount", "resource_id")},
    {TFH_SCALED, DOCS, "read capacity", {"aws_dynamodb_table", "table/{name}", "!billing_mode=PAY_PER_REQUEST"}, "read_capacity",
     TARGET("dynamodb:table:ReadCapacityUnits", "resource_id")},
    {TFH_SCALED, DOCS, "write capacity", {"aws_dynamodb_table", "table/{name}", "!billing_mode=PAY_PER_REQUEST"}, "write_capacity",
     TARGET("dynamodb:table:WriteCapacityUnits", "resource_id")},
    {TFH_SCALED, LABELLED, "read capacity of an index", {"aws_dynamodb_table", "table/{name}", "!billing_mode=PAY_PER_REQUEST"},
     "global_secondary_index.read_capacity", TARGET("dynamodb:index:ReadCapacityUnits", "resource_id</index/")},
    {TFH_SCALED, LABELLED, "write capacity of an index", {"aws_dynamodb_table", "table/{name}", "!billing_mode=PAY_PER_REQUEST"},
     "global_secondary_index.write_capacity", TARGET("dynamodb:index:WriteCapacityUnits", "resource_id</index/")},
    {TFH_SCALED, LABELLED, "shards", {"aws_elasticache_replication_group", "replication-group/{replication_group_id}"}, "num_node_groups",
     TARGET("elasticache:replication-group:NodeGroups", "resource_id")},
    {TFH_SCALED, LABELLED, "replicas", {"aws_elasticache_replication_group", "replication-group/{replication_group_id}"}, "replicas_per_node_group",
     TARGET("elasticache:replication-group:Replicas", "resource_id")},
    {TFH_SCALED, LABELLED, "capacity", {"aws_spot_fleet_request", "spot-fleet-request/{id}"}, "target_capacity",
     TARGET("ec2:spot-fleet-request:TargetCapacity", "resource_id")},
    {TFH_SCALED, LABELLED, "concurrency", {"aws_lambda_provisioned_concurrency_config", "function:{function_name}:{qualifier}"},
     "provisioned_concurrent_executions", TARGET("lambda:function:ProvisionedConcurrency", "resource_id")},
    {TFH_SCALED, LABELLED, "storage", {"aws_msk_cluster", "arn"}, "broker_node_group_info.storage_info.ebs_storage_info.volume_size",
     {"aws_appautoscaling_target", "resource_id", "scalable_dimension=kafka:broker-storage:VolumeSize"}},
    {TFH_SCALED, DOCS, "instances", {"aws_autoscaling_group", "id", "min_size<max_size"}, "desired_capacity",
     {"aws_autoscaling_policy", "autoscaling_group_name", "!enabled=false"}},
    {TFH_SCALED, LABELLED, "instances", {"aws_autoscaling_group", "id"}, "desired_capacity",
     {"aws_autoscaling_schedule", "autoscaling_group_name", "!desired_capacity=-1"}},
    {TFH_SCALED, LABELLED, "instances", {"aws_autoscaling_group", "id", "min_size<max_size"}, "desired_capacity",
     {"aws_ecs_capacity_provider", "auto_scaling_group_provider.auto_scaling_group_arn",
      "auto_scaling_group_provider.managed_scaling.status=ENABLED"}},
    {TFH_SCALED, LABELLED, "instances", {"aws_autoscaling_group", NULL, "tag.key=k8s.io/cluster-autoscaler/enabled min_size<max_size"}, "desired_capacity"},
    {TFH_SCALED, DOCS, "nodes", {"aws_eks_node_group", NULL, "tags=k8s.io/cluster-autoscaler/* " NODES_MAY_VARY}, "scaling_config.desired_size"},
    {TFH_SCALED, DOCS, "nodes", {"aws_eks_node_group", "id", NODES_MAY_VARY}, "scaling_config.desired_size",
     {"aws_autoscaling_policy aws_autoscaling_schedule", "autoscaling_group_name"}},
    {TFH_SCALED, LABELLED, "nodes", {"aws_eks_node_group", "id", NODES_MAY_VARY}, "scaling_config.desired_size",
     {"aws_autoscaling_group_tag", "autoscaling_group_name", "tag.key=k8s.io/cluster-autoscaler/*"}},
    {TFH_SCALED, LABELLED, "nodes", {"aws_eks_node_group", "", NODES_MAY_VARY}, "scaling_config.desired_size",
     {"helm_release", "", "chart=cluster-autoscaler|*/cluster-autoscaler"}},
    {TFH_SCALED, DOCS, "nodes", {"azurerm_kubernetes_cluster_node_pool", NULL, "auto_scaling_enabled=true min_count<max_count"}, "node_count"},
    {TFH_SCALED, DOCS, "nodes", {"azurerm_kubernetes_cluster_node_pool", NULL, "enable_auto_scaling=true min_count<max_count"}, "node_count"},
    {TFH_SCALED, DOCS, "nodes", {"azurerm_kubernetes_cluster", NULL,
     "default_node_pool.auto_scaling_enabled=true default_node_pool.min_count<default_node_pool.max_count"}, "default_node_pool.node_count"},
    {TFH_SCALED, DOCS, "nodes", {"azurerm_kubernetes_cluster", NULL,
     "default_node_pool.enable_auto_scaling=true default_node_pool.min_count<default_node_pool.max_count"}, "default_node_pool.node_count"},
    {TFH_SCALED, DOCS, "instances", {"azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set "
     "azurerm_orchestrated_virtual_machine_scale_set", "id"}, "instances",
     {"azurerm_monitor_autoscale_setting", "target_resource_id", "!enabled=false"}},
    {TFH_SCALED, LABELLED, "instances", {"azurerm_virtual_machine_scale_set azurerm_app_service_plan", "id"}, "sku.capacity",
     {"azurerm_monitor_autoscale_setting", "target_resource_id", "!enabled=false"}},
    {TFH_SCALED, LABELLED, "workers", {"azurerm_service_plan", "id"}, "worker_count",
     {"azurerm_monitor_autoscale_setting", "target_resource_id", "!enabled=false"}},
    {TFH_SCALED, LABELLED, "throughput units", {"azurerm_eventhub_namespace", NULL, "auto_inflate_enabled=true capacity<maximum_throughput_units"}, "capacity"},
    {TFH_SCALED, DOCS, "nodes", {"google_container_node_pool", NULL, "autoscaling autoscaling.min_node_count<autoscaling.max_node_count"}, "node_count"},
    {TFH_SCALED, DOCS, "instances", {"google_compute_instance_group_manager", "name zone? project?"}, "target_size",
     {"google_compute_autoscaler", "target zone? project?", "!autoscaling_policy.mode=OFF"}},
    {TFH_SCALED, DOCS, "instances", {"google_compute_region_instance_group_manager", "name region? project?"}, "target_size",
     {"google_compute_region_autoscaler", "target region? project?", "!autoscaling_policy.mode=OFF"}},
    {TFH_SCALED, DOCS, "disk size", {"google_sql_database_instance", NULL, "settings.disk_autoresize=true"}, "settings.disk_size"},
    WORKLOAD("kubernetes_deployment kubernetes_deployment_v1", "Deployment"),
    WORKLOAD("kubernetes_stateful_set kubernetes_stateful_set_v1", "StatefulSet"),
    WORKLOAD("kubernetes_replication_controller kubernetes_replication_controller_v1", "ReplicationController"),

    /* What comes back in another form */
    STORED(RECORDED, "the names of groups there, and not their ids", "aws_instance aws_spot_instance_request", "security_groups",
           "security_groups=sg-*|aws_security_group.id|aws_default_security_group.id|aws_vpc.default_security_group_id",
           "Write vpc_security_group_ids in place of security_groups."),
    STORED(DOCS, "an ETag that is no MD5 sum for an object encrypted with KMS", "aws_s3_object aws_s3_bucket_object", "etag",
           "server_side_encryption=aws:kms*", "Write source_hash in place of etag."),
    STORED(DOCS, "an ETag that is no MD5 sum for an object encrypted with KMS", "aws_s3_object aws_s3_bucket_object", "etag",
           "kms_key_id", "Write source_hash in place of etag."),
    {TFH_STORED, DOCS, "an ETag that is no MD5 sum for an object encrypted with KMS",
     {"aws_s3_object aws_s3_bucket_object", "bucket", "!server_side_encryption"}, "etag",
     {"aws_s3_bucket_server_side_encryption_configuration", "bucket", "rule.apply_server_side_encryption_by_default.sse_algorithm=aws:kms*"},
     .cure = "Write source_hash in place of etag."},
    NOT_A_GATEWAY(LABELLED, "aws_route", "gateway_id", "nat-*|aws_nat_gateway.id", "nat_gateway_id"),
    NOT_A_GATEWAY(LABELLED, "aws_route", "gateway_id", "tgw-*|aws_ec2_transit_gateway.id", "transit_gateway_id"),
    NOT_A_GATEWAY(LABELLED, "aws_route", "gateway_id", "pcx-*|aws_vpc_peering_connection.id", "vpc_peering_connection_id"),
    NOT_A_GATEWAY(DOCS, "aws_route_table aws_default_route_table", "route.gateway_id", "nat-*|aws_nat_gateway.id", "nat_gateway_id"),
    NOT_A_GATEWAY(LABELLED, "aws_route_table aws_default_route_table", "route.gateway_id", "tgw-*|aws_ec2_transit_gateway.id", "transit_gateway_id"),
    NOT_A_GATEWAY(LABELLED, "aws_route_table aws_default_route_table", "route.gateway_id", "pcx-*|aws_vpc_peering_connection.id", "vpc_peering_connection_id"),
    NOT_A_GATEWAY(LABELLED, "aws_route_table aws_default_route_table", "route.gateway_id", "eigw-*|aws_egress_only_internet_gateway.id", "egress_only_gateway_id"),
    STORED(DOCS, "the number of the version", "aws_eks_node_group", "launch_template.version", "launch_template.version=$Latest|$Default",
           "Write the launch template's latest_version or default_version."),
    STORED(DOCS, "three zones, however few are given", "aws_rds_cluster", "availability_zones", "availability_zones#1|2",
           "List three zones, or leave availability_zones out."),
    STORED(LABELLED, "the full ARN of the API in place of execute-api:/", "aws_api_gateway_rest_api aws_api_gateway_rest_api_policy", "policy",
           "policy=*\"execute-api:/*", "Set the policy with an aws_api_gateway_rest_api_policy that uses the API's execution_arn."),
    KEY_ARN(LABELLED, "aws_db_instance aws_rds_cluster aws_docdb_cluster aws_redshift_cluster aws_efs_file_system aws_ebs_volume", "kms_key_id", ALIAS),
    KEY_ARN(LABELLED, "aws_elasticache_replication_group", "kms_key_id", ALIAS_OR_ID),
    KEY_ARN(LABELLED, "aws_neptune_cluster aws_dms_replication_instance", "kms_key_arn", ALIAS),
    KEY_ARN(LABELLED, "aws_dynamodb_table", "server_side_encryption.kms_key_arn", ALIAS),
    KEY_ARN(LABELLED, "aws_eks_cluster", "encryption_config.provider.key_arn", ALIAS),
    KEY_ARN(LABELLED, "aws_ecr_repository", "encryption_configuration.kms_key", ALIAS_OR_ID),
    KEY_ARN(LABELLED, "aws_instance", "root_block_device.kms_key_id", ALIAS_OR_ID),
    KEY_ARN(LABELLED, "aws_instance", "ebs_block_device.kms_key_id", ALIAS_OR_ID),
    KEY_ARN(LABELLED, "aws_workspaces_workspace", "volume_encryption_key", ALIAS),
    APP_SETTING(FUNCTION_APPS, "APPINSIGHTS_INSTRUMENTATIONKEY", "site_config's application_insights_key"),
    APP_SETTING(FUNCTION_APPS, "APPLICATIONINSIGHTS_CONNECTION_STRING", "site_config's application_insights_connection_string"),
    APP_SETTING(FUNCTION_APPS, "FUNCTIONS_EXTENSION_VERSION", "functions_extension_version"),
    APP_SETTING(FUNCTION_APPS, "AzureWebJobsStorage", "storage_account_name"),
    APP_SETTING(FUNCTION_APPS " " WEB_APPS, "WEBSITE_VNET_ROUTE_ALL", "site_config's vnet_route_all_enabled"),
    APP_SETTING(FUNCTION_APPS " " WEB_APPS, "WEBSITE_HEALTHCHECK_MAXPINGFAILURES", "site_config's health_check_eviction_time_in_min"),

    /* Names that no two objects can share */
    NAMED(LABELLED, "aws_s3_bucket", "bucket", TFH_NAME_IS_ID),
    NAMED(LABELLED, "aws_iam_role aws_iam_user aws_iam_group aws_iam_instance_profile aws_autoscaling_group aws_launch_configuration "
          "aws_ecs_cluster aws_ecr_repository aws_dynamodb_table aws_elb aws_backup_vault aws_cloudwatch_log_group "
          "aws_cloudwatch_event_bus aws_eks_cluster google_storage_bucket", "name", TFH_NAME_IS_ID),
    NAMED(LABELLED, "aws_lambda_function", "function_name", TFH_NAME_IS_ID),
    NAMED(LABELLED, "aws_rds_cluster aws_docdb_cluster aws_neptune_cluster aws_redshift_cluster", "cluster_identifier", TFH_NAME_IS_ID),
    NAMED(LABELLED, "aws_elasticache_replication_group", "replication_group_id", TFH_NAME_IS_ID),
    NAMED(LABELLED, "aws_opensearch_domain aws_elasticsearch_domain", "domain_name", TFH_NAME_IS_ID),
    NAMED(LABELLED, "aws_security_group aws_iam_policy aws_iam_server_certificate aws_lb aws_alb aws_lb_target_group aws_alb_target_group "
          "aws_db_parameter_group aws_rds_cluster_parameter_group aws_db_option_group aws_db_subnet_group aws_elasticache_parameter_group "
          "aws_docdb_cluster_parameter_group aws_neptune_parameter_group aws_redshift_parameter_group aws_ecs_service "
          "aws_ecs_capacity_provider aws_sqs_queue aws_secretsmanager_secret aws_kinesis_stream aws_placement_group", "name", 0),
    NAMED(LABELLED, "aws_db_instance aws_rds_cluster_instance", "identifier", 0),
    NAMED(LABELLED, "aws_eks_node_group", "node_group_name", 0),
    NAMED(LABELLED, "aws_batch_compute_environment", "compute_environment_name", 0),
    NAMED(LABELLED, "aws_elasticache_cluster", "cluster_id", 0),
    NAMED(LABELLED, "aws_cloudwatch_event_rule aws_sns_topic aws_kms_alias aws_glue_job aws_sfn_state_machine aws_wafv2_web_acl "
          "aws_wafv2_ip_set aws_wafv2_rule_group aws_service_discovery_service google_pubsub_subscription", "name", 0),
    {TFH_NAMED, LABELLED, "name", {"local_file local_sensitive_file"}, "filename",
     .cure = "destroying the old object deletes the new file"},
    NAMED(LABELLED, "aws_key_pair", "key_name", 0),
    NAMED(DOCS, "google_compute_instance_template google_compute_region_instance_template google_compute_ssl_certificate "
          "google_compute_region_ssl_certificate google_compute_instance_group", "name", 0),
    NAMED(LABELLED, "google_compute_managed_ssl_certificate google_compute_instance google_compute_disk google_compute_address "
          "google_compute_global_address google_compute_firewall google_compute_subnetwork google_compute_health_check "
          "google_compute_instance_group_manager google_compute_region_instance_group_manager google_compute_network_endpoint_group "
          "google_compute_region_network_endpoint_group google_container_cluster google_container_node_pool "
          "google_sql_database_instance", "name", 0),
    NAMED(LABELLED, "azurerm_kubernetes_cluster azurerm_kubernetes_cluster_node_pool azurerm_public_ip azurerm_storage_account "
          "azurerm_key_vault azurerm_linux_virtual_machine azurerm_windows_virtual_machine azurerm_managed_disk "
          "azurerm_network_interface azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set "
          "azurerm_service_plan azurerm_resource_group", "name", 0),

    {TFH_EXPIRES, RECORDED, "rotation", {"time_rotating"}},
};
/* clang-format on */

_Static_assert(TFH_COUNT(relations) <= TFH_MAX_RELATIONS, "raise TFH_MAX_RELATIONS");
const struct tfh_relations tfh_relations = {relations, TFH_COUNT(relations)};
