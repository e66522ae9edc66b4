"""Generate 10,000 aws instances in 100 calls of one module, where one in ten has drifted."""
import json
from pathlib import Path
from typing import Any

from .modules import SETTINGS, write
from .stack import PROVIDER, resource, write_state

ACCOUNT, REGION = "123456789012", "us-east-1"

MODULE = """
variable "team" {
  type = string
}

variable "services" {
  type = map(object({
    minutes = optional(number, 5)
    scanned = optional(bool, true)
  }))
}

locals {
  names = { for name, service in var.services : name => "${var.team}-${name}" }
  tags  = { Team = var.team, Stage = "live" }
}

resource "aws_ecr_repository" "image" {
  for_each = var.services
  name     = local.names[each.key]
  tags     = merge(local.tags, { Service = each.key })
  image_scanning_configuration {
    scan_on_push = each.value.scanned
  }
}

resource "aws_iam_policy" "pull" {
  for_each = aws_ecr_repository.image
  name     = each.value.name
  tags     = merge(local.tags, { Service = each.key })
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["ecr:BatchGetImage"], Resource = each.value.arn }]
  })
}

resource "aws_iam_user" "deployer" {
  for_each = local.names
  name     = each.value
  tags     = merge(local.tags, { Service = each.key })
  lifecycle {
    ignore_changes = [tags["Stage"]]
  }
}

resource "aws_cloudwatch_event_rule" "timer" {
  for_each            = var.services
  name                = local.names[each.key]
  schedule_expression = format("rate(%d minutes)", each.value.minutes)
  tags                = merge(local.tags, { Service = each.key })
}

resource "aws_ssm_parameter" "image" {
  for_each = var.services
  name     = "/${local.names[each.key]}"
  type     = "String"
  value    = "${aws_ecr_repository.image[each.key].repository_url}:stable"
  tags     = merge(local.tags, { Service = each.key })
}

output "repositories" {
  value = [for repository in aws_ecr_repository.image : repository.repository_url]
}
"""

ROOT = """
variable "teams" {
  type = map(map(any))
}

module "team" {
  source   = "./team"
  for_each = var.teams
  team     = each.key
  services = each.value
}
"""


def stored(name: str) -> dict[tuple[str, str], dict[str, Any]]:
    """The objects of one service, by their blocks, as the provider leaves them."""
    repository = f"arn:aws:ecr:{REGION}:{ACCOUNT}:repository/{name}"
    url = f"{ACCOUNT}.dkr.ecr.{REGION}.amazonaws.com/{name}"
    policy = f"arn:aws:iam::{ACCOUNT}:policy/{name}"
    statement = {"Action": ["ecr:BatchGetImage"], "Effect": "Allow", "Resource": repository}
    return {
        ("aws_cloudwatch_event_rule", "timer"): {
            "arn": f"arn:aws:events:{REGION}:{ACCOUNT}:rule/{name}", "description": "",
            "event_bus_name": "default", "event_pattern": None, "force_destroy": False,
            "id": name, "is_enabled": True, "name": name, "name_prefix": "", "region": REGION,
            "role_arn": "", "schedule_expression": "rate(5 minutes)", "state": "ENABLED"},
        ("aws_ecr_repository", "image"): {
            "arn": repository, "force_delete": None, "id": name, "name": name, "region": REGION,
            "encryption_configuration": [{"encryption_type": "AES256", "kms_key": ""}],
            "image_scanning_configuration": [{"scan_on_push": True}],
            "image_tag_mutability": "MUTABLE", "image_tag_mutability_exclusion_filter": [],
            "registry_id": ACCOUNT, "repository_url": url, "timeouts": None},
        ("aws_iam_policy", "pull"): {
            "arn": policy, "attachment_count": 0, "delay_after_policy_creation_in_ms": None,
            "description": "", "id": policy, "name": name, "name_prefix": "", "path": "/",
            "policy": json.dumps({"Statement": [statement], "Version": "2012-10-17"},
                                 separators=(",", ":")), "policy_id": "ANPAEXAMPLE"},
        ("aws_iam_user", "deployer"): {
            "arn": f"arn:aws:iam::{ACCOUNT}:user/{name}", "force_destroy": False, "id": name,
            "name": name, "path": "/", "permissions_boundary": "", "unique_id": "AIDAEXAMPLE"},
        ("aws_ssm_parameter", "image"): {
            "allowed_pattern": "", "arn": f"arn:aws:ssm:{REGION}:{ACCOUNT}:parameter/{name}",
            "data_type": "text", "description": "", "has_value_wo": False, "id": f"/{name}",
            "insecure_value": None, "key_id": "", "name": f"/{name}", "overwrite": None,
            "region": REGION, "tier": "Standard", "type": "String", "value": f"{url}:stable",
            "value_wo": None, "value_wo_version": None, "version": 1},
    }


def instance(block: tuple[str, str], team: str, service: str, has_drifted: bool) -> dict[str, Any]:
    tags = {"Service": service, "Stage": "live", "Team": "former" if has_drifted else team}
    attributes = stored(f"{team}-{service}")[block] | {"tags": tags, "tags_all": tags}
    secret = ["value", "value_wo"] if block[0] == "aws_ssm_parameter" else []
    return {"index_key": service, "schema_version": int(block[0] == "aws_cloudwatch_event_rule"),
            "attributes": dict(sorted(attributes.items())), "private": "bnVsbA==",
            "sensitive_attributes": [[{"type": "get_attr", "value": name}] for name in secret]}


def services(folder: Path) -> None:
    teams = [f"team{i:02}" for i in range(100)]
    names = [f"service{i:02}" for i in range(20)]
    write(folder / "main.tf", SETTINGS + PROVIDER + ROOT)
    write(folder / "team/main.tf", SETTINGS + MODULE)
    write(folder / "terraform.tfvars.json",
          json.dumps({"teams": {team: {name: {} for name in names} for team in teams}}))
    write_state(folder, [
        {"module": f'module.team["{team}"]'} |
        resource(*block, [instance(block, team, name, i % 10 == 3) for i, name in enumerate(names)])
        for team in teams for block in stored("")])
