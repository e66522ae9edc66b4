## One object against its state: what the provider's facts decide, and what stays unsure.
$ one() { python3 "$TOP/tests/cli/one_object.py" "$@"; }

## Null is zero only for the older plugin SDK.
$ one aws_cloudwatch_log_group '{"name": "a", "kms_key_id": "", "retention_in_days": 0, "tags": {}}' 'name = "a"'
no-op
$ one terraform_data '{"input": {"value": "", "type": "string"}}' ''
update
  input = null
  output is unknown
$ one terraform_data '{"triggers_replace": {"value": false, "type": "bool"}}' ''
delete create triggers_replace
$ one terraform_data '{"input": {"value": ["a"], "type": ["list", "string"]}}' 'input = ["a"]'
update
  output is unknown

## An argument that is taken out goes back to its default, or to nothing.
$ one aws_iam_user '{"name": "a", "path": "/"}' 'name = "a"'
no-op
$ one aws_iam_user '{"name": "a", "path": "/robots/", "permissions_boundary": "x"}' 'name = "a"'
update
  path = "/"
  permissions_boundary = null
$ one aws_iam_user '{"name": "a"}' 'name = "a"'
no-op
  unsure path: The state lacks this argument's default. Another version of the provider may not have it.

## A default may come from another argument, and a computed value may be beyond us.
$ one random_string '{"length": 6, "number": false, "numeric": false, "lower": true, "upper": true, "special": true,
>   "min_lower": 0, "min_upper": 0, "min_special": 0, "min_numeric": 0}' 'length = 6; numeric = false'
no-op
$ one time_offset '{"offset_days": 7, "day": 8}' 'offset_days = 14' | sed -n 1,3p
update
  offset_days = 14
  unsure day: The provider works out its new value while it plans.

## Replacement: always, between some values, with a flag, and when a number falls.
$ one aws_cloudwatch_log_group '{"name": "a"}' 'name = "b"'
delete create name
$ ssm() { one aws_ssm_parameter '{"name": "a", "type": "String", "value": "v", "tier": "'"$1"'"}' 'name = "a"; type = "String"; value = "v"; tier = "'"$2"'"'; }
$ ssm Standard Advanced; ssm Advanced Standard; ssm Standard Intelligent-Tiering
update
  tier = "Advanced"
delete create tier
no-op
$ host='"source_dest_check": true, "user_data": "a", "user_data_replace_on_change"'
$ one aws_instance "{$host: false}" 'user_data = "b"'
update
  ipv6_addresses is unknown
  secondary_private_ips is unknown
  security_groups is unknown
  user_data = "b"
  vpc_security_group_ids is unknown
$ one aws_instance "{$host: true}" 'user_data = "b"; user_data_replace_on_change = true'
delete create user_data
$ warm() { one aws_dynamodb_table '{"name": "a", "billing_mode": "PROVISIONED", "table_class": "STANDARD", "warm_throughput": [{"read_units_per_second": 13000}]}' 'name = "a"; warm_throughput {; read_units_per_second = '"$1"'; }'; }
$ warm 14000; warm 12000
update
  warm_throughput = [{"read_units_per_second": 14000, "write_units_per_second": null}]
delete create warm_throughput.0.read_units_per_second

## Another argument may switch one off, and timeouts alone start no update.
$ lb() { one aws_lb '{"load_balancer_type": "'"$1"'", "idle_timeout": 5}' 'load_balancer_type = "'"$1"'"; idle_timeout = 6' | grep -e idle -e no-op; }
$ lb network; lb application
no-op
  idle_timeout = 6
$ one aws_ebs_volume '{"availability_zone": "z"}' 'availability_zone = "z"; timeouts {; create = "1m"; }'
no-op

## tags_all follows tags and the provider's block.
$ tagged='{"name": "a", "tags": {"a": "1"}, "tags_all": {"a": "1", "b": "2"}}'
$ one aws_cloudwatch_log_group "$tagged" 'name = "a"; tags = { a = 1 }' 'provider "aws" {; default_tags {; tags = { a = 0, b = 2 }; }; }'
no-op
$ one aws_cloudwatch_log_group "$tagged" 'name = "a"; tags = { a = 1 }'
update
  tags_all = {"a": "1"}
$ one aws_cloudwatch_log_group "$tagged" 'name = "a"; tags = { a = 1 }; lifecycle {; ignore_changes = [tags_all["b"]]; }'
no-op
$ one aws_cloudwatch_log_group "$tagged" 'name = "a"; tags = { a = 1 }' 'provider "aws" {; default_tags {; tags = { b = 2, cx = 3 }; }; ignore_tags {; key_prefixes = ["c"]; }; }'
no-op

## An update makes some computed values unknown, and only for some causes.
$ fn='"function_name": "f", "role": "r", "memory_size": 128, "package_type": "Zip", "timeout": 3, "reserved_concurrent_executions": -1, "version": "1"'
$ one aws_lambda_function "{$fn}" 'function_name = "f"; role = "r"; timeout = 9'
update
  architectures is unknown
  timeout = 9
$ one aws_lambda_function "{$fn, \"publish\": true}" 'function_name = "f"; role = "r"; timeout = 9; publish = true'
update
  architectures is unknown
  qualified_arn is unknown
  qualified_invoke_arn is unknown
  timeout = 9
  version is unknown

## The elements of a set pair up whatever their order and spelling.
$ group() { one aws_security_group '{"description": "Managed by Terraform", "ingress": [
>   {"protocol": "tcp", "from_port": 1, "to_port": 1, "self": false, "description": ""},
>   {"protocol": "udp", "from_port": 2, "to_port": 2, "self": false, "cidr_blocks": []}]}' "$1" | cut -c1-20; }
$ group 'ingress {; protocol = "17"; from_port = 2; to_port = 2; }; ingress {; protocol = "TCP"; from_port = 1; to_port = 1; }'
no-op
$ group 'ingress {; protocol = "17"; from_port = 2; to_port = 2; }; ingress {; protocol = "UDP"; from_port = 1; to_port = 1; }'
update
  egress is unknown
  ingress = [{"cidr_
$ group ''; group 'ingress = []'
no-op
update
  egress is unknown
  ingress = []

## Only a difference that was really hidden is listed, once, and it says what it would have done.
$ one aws_iam_role '{"name": "a", "path": "/", "max_session_duration": 3600, "assume_role_policy": "{\"a\":1}", "tags": {"k": "1"}, "tags_all": {"k": "1"}}' \
>   'name = "b"; assume_role_policy = "{ \"a\": 1 }"; lifecycle {; ignore_changes = [name, assume_role_policy, tags, tags["k"]]; }'
no-op
  suppressed name (would replace)
  suppressed tags["k"]

## A value that we cannot work out is unsure, beside a sure change.
$ one aws_cloudwatch_log_group '{"name": "a", "kms_key_id": "k"}' 'name = "a"; kms_key_id = base64gzip("k"); retention_in_days = 7'
update
  retention_in_days = 7
  unsure kms_key_id: It depends on a function whose result cannot be worked out offline.

## With no schema, and then with a schema but no facts, only a plain difference is sure.
$ echo '{"format_version": "1.0", "provider_schemas": {"registry.terraform.io/hashicorp/acme": {"resource_schemas": {"acme_box": {"version": 0,
>   "block": {"attributes": {"id": {"type": "string", "computed": true}, "size": {"type": "string", "optional": true}},
>   "block_types": {"lid": {"nesting_mode": "list", "block": {}}}}}}}}}' >acme.json
$ one acme_box '{"size": "big"}' 'size = "big"'
no-op
$ one acme_box '{"size": "big", "colour": "red"}' 'size = "small"'
update (may replace)
  size = "small"
  unsure : Its provider has no schema here, so an argument that was removed looks like one that is computed.
$ one acme_box '{"size": 1, "tags": {"a": "1"}}' 'size = "1"; tags = { a = "2" }; lifecycle {; ignore_changes = [tags["a"]]; }'
no-op
  suppressed tags["a"]
$ tfhush schema import acme.json >/dev/null 2>&1
$ one acme_box '{"size": "big"}' 'size = "small"'
update (may replace)
  size = "small"
$ one acme_box '{"size": "big"}' 'size = "BIG"'
no-op
  unsure size: Only the spelling differs, and the provider may take both to be the same.
$ one acme_box '{"size": "big", "lid": [{}]}' ''
no-op
  unsure lid: No such block is written, and the provider may keep the one in state.
  unsure size: It is not set, and the value in state may be the provider's default.

## Label maps follow `labels` and the provider's defaults. Entries that others added stay, and the
## provider's own mark stays where it is.
$ stamp='"goog-terraform-provisioned": "true"'
$ topic='"name": "t", "project": "p", "deletion_policy": "DELETE", "message_storage_policy": [], "schema_settings": [], "labels": {"a": "1"}'
$ one google_pubsub_topic "{$topic, \"terraform_labels\": {\"a\": \"1\", $stamp}, \"effective_labels\": {\"a\": \"1\", \"billing\": \"x\", $stamp}}" 'name = "t"; labels = { b = "2" }'
update
  effective_labels = {"b": "2", "billing": "x", "goog-terraform-provisioned": "true"}
  labels = {"b": "2"}
  terraform_labels = {"b": "2", "goog-terraform-provisioned": "true"}
$ one google_pubsub_topic "{$topic, \"terraform_labels\": {\"a\": \"1\"}, \"effective_labels\": {\"a\": \"1\"}}" 'name = "t"; labels = { a = "1" }'
no-op
$ one google_pubsub_topic "{$topic, \"terraform_labels\": {\"a\": \"1\"}, \"effective_labels\": {\"a\": \"1\"}}" 'name = "t"; labels = { a = "1" }' \
>   'provider "google" {; default_labels = { a = "0", team = "red" }; }'
update
  effective_labels = {"a": "1", "team": "red"}
  terraform_labels = {"a": "1", "team": "red"}
$ one google_pubsub_topic "{$topic, \"terraform_labels\": {\"a\": \"1\"}, \"effective_labels\": {\"a\": \"1\"}}" 'name = "t"; labels = { a = "1" }' \
>   'provider "google" {; terraform_attribution_label_addition_strategy = "PROACTIVE"; }'
no-op
  unsure effective_labels: The provider may add entries of its own.
  unsure terraform_labels: The provider may add entries of its own.

## A value that is made from a setting of the provider is unsure while that is left to the environment.
$ rm terraform.tfstate; echo 'resource "google_service_account" "it" { account_id = "worker" }' >main.tf
$ account() { tfhush plan --json | python3 -c 'import json, sys
> entry = json.load(sys.stdin)["resource_changes"][0]
> print(entry["change"]["after"].get("email"), *(doubt["path"] for doubt in entry.get("unsure", [])))'; }
$ account
None email member
$ echo 'provider "google" { project = "shop" }' >>main.tf; account
worker@shop.iam.gserviceaccount.com

## A number may force replacement in one direction only. An unknown one may go either way.
$ server='{"name": "a", "resource_group_name": "g", "location": "eastus", "storage_mb": 65536, "public_network_access_enabled": true, "authentication": []}'
$ store() { one azurerm_postgresql_flexible_server "$server" "name = \"a\"; resource_group_name = \"g\"; location = \"East US\"; storage_mb = $1" | head -1; }
$ store 131072; store 32768; store 'length(timestamp())'
update
delete create storage_mb
update (may replace)

## An edit to a member that is no part of its element's identity counts only with another one.
$ machine='"name": "a", "resource_group_name": "g", "location": "eastus", "vm_size": "s", "network_interface_ids": ["n"], "storage_os_disk": [{"name": "d", "create_option": "Attach"}]'
$ image() { one azurerm_virtual_machine "{$machine, \"storage_image_reference\": [{\"id\": \"\", \"publisher\": \"p\", \"offer\": \"o\", \"sku\": \"s\", \"version\": \"1\"}]}" \
>   "name = \"a\"; resource_group_name = \"g\"; location = \"eastus\"; vm_size = \"s\"; network_interface_ids = [\"n\"]; storage_os_disk {; name = \"d\"; create_option = \"Attach\"; }; storage_image_reference {; publisher = \"p\"; offer = \"o\"; $1; }"; }
$ image 'sku = "s"; version = "2"'; image 'sku = "t"; version = "2"'
no-op
delete create storage_image_reference

## An ignored secret "will not be sent" only if the configuration has one.
$ login() { one aws_db_instance '{"instance_class": "small", "password": "hunter2"}' "instance_class = \"small\"; $1; lifecycle {; ignore_changes = [password]; }" >/dev/null; tfhush plan | grep -e '= password' -e sent; }
$ login 'password = "hunter3"'
    = password  by ignore_changes at main.tf:5
      This secret differs from state, and the new value will not be sent.
$ login ''
    = password  by ignore_changes at main.tf:5
