## Arguments that a provider plans with code of its own.
$ one() { python3 "$TOP/tests/cli/one_object.py" "$@"; }
$ later='resource "terraform_data" "later" {}'

## A doubt covers only the edits that the provider was seen to drop.
$ storage() { one aws_db_instance '{"allocated_storage": 50, "max_allocated_storage": '"$2"'}' "instance_class = \"a\"; allocated_storage = $1; max_allocated_storage = $2" | grep allocated_storage; }
$ storage 60 100; storage 40 100
  allocated_storage = 60
  unsure allocated_storage: The provider drops some edits to this argument, by a rule that is not known here.

## A rule for all protocols has no ports, so one that is written changes nothing.
$ rule() { one aws_security_group_rule '{"type": "egress", "security_group_id": "a", "self": false, "protocol": "'"$1"'", "from_port": 0, "to_port": 0}' 'type = "egress"; security_group_id = "a"; protocol = "'"$1"'"; from_port = 0; to_port = 443'; }
$ rule -1; rule tcp
no-op
delete create to_port

## Code that decides on replacement is shown an unknown as zero, so the action is open.
$ subnet() { one aws_subnet '{"vpc_id": "a", "ipv6_cidr_block": "2001:db8::/64", "assign_ipv6_address_on_creation": true}' 'vpc_id = "a"; assign_ipv6_address_on_creation = true; ipv6_cidr_block = '"$1" "$later" | head -n 1; }
$ subnet '"2001:db9::/64"'; subnet terraform_data.later.id
delete create ipv6_cidr_block
update (may replace)

## An unknown may get past a rule that drops every known value.
$ one aws_dynamodb_table '{"name": "a", "server_side_encryption": [{"enabled": false, "kms_key_arn": ""}]}' 'name = "a"; server_side_encryption {; enabled = false; kms_key_arn = terraform_data.later.id; }' "$later" | grep 'unsure server'
  unsure server_side_encryption[0].kms_key_arn: The provider drops some edits to this argument, by a rule that is not known here.

## An empty string leaves a computed value alone, unless the provider looks at it.
$ topic() { one google_pubsub_topic '{"name": "a", "project": "old", "deletion_policy": "DELETE"}' 'name = "a"; project = ""' 'provider "google" {; project = "'"$1"'"; }'; }
$ topic old; topic new
no-op
no-op
  unsure project: The provider may count this empty value as a change.
$ one aws_lambda_function '{"function_name": "a", "role": "a", "source_code_hash": "abc"}' 'function_name = "a"; role = "a"; source_code_hash = ""' | grep source_code_hash
  unsure source_code_hash: The provider may count this empty value as a change.

## A computed flag may go back to its default from false too.
$ one azurerm_log_analytics_workspace '{"name": "a", "location": "a", "resource_group_name": "a", "local_authentication_enabled": false}' 'name = "a"; location = "a"; resource_group_name = "a"' | grep local_authentication_enabled
  unsure local_authentication_enabled: It is not set, and the value in state may be the provider's default.

## A block that goes does not force replacement by a value that is the default.
$ check() { one google_monitoring_uptime_check_config '{"display_name": "a", "timeout": "10s", "period": "300s", "http_check": [{"request_method": "'"$1"'"}]}' 'display_name = "a"; timeout = "10s"' | head -n 1; }
$ check GET; check POST
update
delete create http_check.0.request_method

## An element may leave out a computed value that the provider hashes as none.
$ bucket() { one google_storage_bucket '{"name": "a", "location": "EU", "lifecycle_rule": [{"action": [{"type": "Delete"}], "condition": [{"age": 3, "num_newer_versions": 0, "with_state": "'"$1"'"}]}]}' 'name = "a"; location = "EU"; lifecycle_rule {; action {; type = "Delete"; }; condition {; age = 3; }; }' | grep 'unsure lifecycle_rule' || echo sure; }
$ bucket LIVE; bucket ANY
  unsure lifecycle_rule[0].condition: An element leaves out a value that it has in state, so the provider may take it for a new one.
sure

## A container definition loses the names that the provider does not know.
$ task() { one aws_ecs_task_definition '{"family": "a", "skip_destroy": false, "track_latest": false, "container_definitions": "[{\"name\":\"a\"}]"}' 'family = "a"; container_definitions = jsonencode([{ name = "a", '"$1"' = "b" }])'; }
$ task user; task hostPath
delete create container_definitions
no-op
  unsure container_definitions: The provider stores this argument in a form that cannot be reproduced here.

## An object may override the provider's default tags.
$ one aws_s3_object '{"bucket": "a", "key": "a", "force_destroy": false, "tags_all": {}, "override_provider": [{"default_tags": [{"tags": {}}]}]}' 'bucket = "a"; key = "a"; override_provider {; default_tags {; tags = {}; }; }' 'provider "aws" {; default_tags {; tags = { team = "a" }; }; }'
no-op
  unsure tags_all: The provider works out its new value while it plans.
