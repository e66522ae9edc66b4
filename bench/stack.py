"""Generate an aws configuration with its state, where one instance in a hundred has drifted."""
import json
from pathlib import Path
from typing import Any

from .modules import SETTINGS, write

PROVIDER = """
provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}
"""
TRUST = {"Statement": [{"Action": "sts:AssumeRole", "Effect": "Allow",
                        "Principal": {"Service": "ec2.amazonaws.com"}}], "Version": "2012-10-17"}
BODIES = {
    "aws_cloudwatch_log_group": "retention_in_days = 30",
    "aws_iam_role": f"assume_role_policy = jsonencode({json.dumps(TRUST)})",
    "aws_security_group": 'ingress {\n    from_port = 443\n    to_port = 443\n'
                          '    protocol = "tcp"\n    cidr_blocks = ["10.0.0.0/16"]\n  }',
}
TYPES = ["aws_cloudwatch_log_group", "aws_iam_role", "aws_cloudwatch_log_group",
         "aws_security_group", "aws_cloudwatch_log_group"]


def stored(kind: str, name: str, tags: dict[str, str]) -> dict[str, Any]:
    common = {"arn": f"arn:aws:service:us-east-1:123456789012:{name}", "id": name, "name": name,
              "name_prefix": "", "tags": tags, "tags_all": tags}
    if kind == "aws_cloudwatch_log_group":
        own: dict[str, Any] = {
            "deletion_protection_enabled": False, "kms_key_id": "", "log_group_class": "STANDARD",
            "region": "us-east-1", "retention_in_days": 30, "skip_destroy": False}
    elif kind == "aws_iam_role":
        own = {"assume_role_policy": json.dumps(TRUST, separators=(",", ":")),
               "create_date": "2026-01-01T00:00:00Z", "description": "",
               "force_detach_policies": False, "inline_policy": [], "managed_policy_arns": [],
               "max_session_duration": 3600, "path": "/", "permissions_boundary": "",
               "unique_id": "AROAEXAMPLE"}
    else:
        own = {"description": "Managed by Terraform", "egress": [], "owner_id": "123456789012",
               "region": "us-east-1", "revoke_rules_on_delete": False, "timeouts": None,
               "vpc_id": "vpc-0123456789abcdef0",
               "ingress": [{"cidr_blocks": ["10.0.0.0/16"], "description": "", "from_port": 443,
                            "ipv6_cidr_blocks": [], "prefix_list_ids": [], "protocol": "tcp",
                            "security_groups": [], "self": False, "to_port": 443}]}
    return dict(sorted((common | own).items()))


def resource(kind: str, name: str, instances: list[dict[str, Any]]) -> dict[str, Any]:
    source = ("terraform.io/builtin/terraform" if kind == "terraform_data"
              else "registry.terraform.io/hashicorp/aws")
    version = int(kind == "aws_security_group")
    return {"mode": "managed", "type": kind, "name": name, "provider": f'provider["{source}"]',
            "instances": [{"schema_version": version, "sensitive_attributes": []} | instance
                          for instance in instances]}


def write_state(folder: Path, resources: list[dict[str, Any]]) -> None:
    state = {"version": 4, "terraform_version": "1.15.5", "serial": 1, "outputs": {},
             "lineage": "00000000-0000-4000-8000-000000000000", "resources": resources}
    write(folder / "terraform.tfstate", json.dumps(state, indent=2))


def stack(folder: Path, blocks: int = 500, instances: int = 20) -> None:
    text = SETTINGS + PROVIDER
    keys = sorted(f"k{i}" for i in range(instances))
    text += f"\nlocals {{\n  keys = toset({json.dumps(keys)})\n}}\n"
    resources = []
    for block in range(blocks):
        kind = TYPES[block % len(TYPES)]
        text += f"""
resource "{kind}" "r{block}" {{
  for_each = local.keys
  name     = "r{block}-${{each.key}}"
  {BODIES[kind]}
  tags = {{ Team = "core", Shard = each.key }}
  lifecycle {{
    ignore_changes = [tags["Scanned"]]
  }}
}}
"""
        objects = []
        for i, key in enumerate(keys):
            number = block * instances + i
            tags = {"Shard": key, "Team": "old" if number % 100 == 7 else "core"}
            if number % 100 == 8:
                tags["Scanned"] = "yesterday"
            objects.append({"index_key": key, "attributes": stored(kind, f"r{block}-{key}", tags),
                            "private": "bnVsbA=="})
        resources.append(resource(kind, f"r{block}", objects))
    write(folder / "main.tf", text)
    write_state(folder, resources)
