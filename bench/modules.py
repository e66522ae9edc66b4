"""Generate configurations that read like a company's monorepo."""
import random
import subprocess
from pathlib import Path
from string import Template

HEADER = "".join(f"# Line {n} of the notice that every file of this repository begins with.\n"
                 for n in range(6))

SETTINGS = """terraform {
  required_version = ">= 1.5"
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}
"""

VARIABLES = Template("""
variable "${n}_enabled" {
  description = "Whether to create the $n service, and all that belongs to it"
  type        = bool
  default     = true
}

variable "${n}_settings" {
  description = "How the $n service is sized, and who may reach it. Keyed by environment."
  type = map(object({
    size      = optional(string, "t3.micro")
    retention = optional(number, 30)
    ports     = optional(list(number), [443])
    tags      = optional(map(string), {})
  }))
  default = {}

  validation {
    condition     = alltrue([for s in values(var.${n}_settings) : s.retention > 0])
    error_message = "The retention must be positive."
  }
}
""")

RESOURCES = [Template(text) for text in ("""
locals {
  ${n}_name = lower(format("%s-%s", var.prefix, "$n"))
  ${n}_ports = distinct(flatten([
    for name, s in var.${n}_settings : [for port in s.ports : { name = name, port = port }]
  ]))
}

resource "aws_security_group" "$n" {
  count = var.${n}_enabled && length(local.${n}_ports) > 0 ? 1 : 0

  name_prefix = "$${local.${n}_name}-"
  description = "Lets the load balancer reach $${local.${n}_name}"

  # One rule for each port of each environment.
  dynamic "ingress" {
    for_each = local.${n}_ports
    content {
      from_port   = ingress.value.port
      to_port     = ingress.value.port
      protocol    = "tcp"
      cidr_blocks = [cidrsubnet("10.0.0.0/8", 8, ingress.key)]
    }
  }

  tags = merge(var.tags, { Name = local.${n}_name })

  lifecycle {
    create_before_destroy = true
  }
}
""", """
resource "aws_instance" "$n" {
  for_each = var.${n}_enabled ? var.${n}_settings : {}

  ami           = lookup(var.tags, "Image", "ami-0123456789abcdef0")
  instance_type = try(each.value.size, "t3.micro")
  monitoring    = coalesce(each.value.retention, 0) > 7
  user_data     = <<-EOT
    #!/bin/sh
    echo "$${each.key}" > /etc/environment-name
    %{for port in each.value.ports~}
    open-port $${port}
    %{endfor~}
  EOT

  root_block_device {
    encrypted   = true
    volume_size = max(8, each.value.retention)
  }

  tags = merge(var.tags, each.value.tags, { Name = "$${var.prefix}-$n-$${each.key}" })

  lifecycle {
    ignore_changes = [ami, tags["Patched"], root_block_device[0].volume_size]
  }
}
""", """
resource "aws_iam_role" "$n" {
  count = var.${n}_enabled ? 1 : 0

  name = substr("$${var.prefix}-$n", 0, 64)
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRole"
      Principal = { Service = "ec2.amazonaws.com" }
    }]
  })
  tags = var.tags
}

resource "aws_cloudwatch_log_group" "$n" {
  for_each = { for name, s in var.${n}_settings : name => s if var.${n}_enabled }

  name              = "/$${var.prefix}/$n/$${each.key}"
  retention_in_days = each.value.retention
  tags              = merge(var.tags, { Role = try(aws_iam_role.$n[0].name, "none") })
}
""")]
TYPES = ["aws_security_group", "aws_instance", "aws_cloudwatch_log_group"]

OUTPUT = Template("""
output "${n}_arns" {
  description = "The ARN of each object that the $n service has"
  value       = try([for object in $type.$n : object.arn], [])
}
""")

SHARED = """
variable "prefix" {
  type = string
}

variable "tags" {
  type    = map(string)
  default = {}
}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def module(folder: Path, services: int, files: int, rng: random.Random, calls: str = "") -> None:
    """`services` spread over `files` files, beside the usual three."""
    kinds = {f"service{i}": rng.randrange(len(RESOURCES)) for i in range(services)}
    names = list(kinds)
    write(folder / "versions.tf", HEADER + SETTINGS + calls)
    write(folder / "variables.tf",
          HEADER + SHARED + "".join(VARIABLES.substitute(n=n) for n in names))
    write(folder / "outputs.tf",
          HEADER + "".join(OUTPUT.substitute(n=n, type=TYPES[kinds[n]]) for n in names))
    for i in range(files):
        write(folder / f"part{i}.tf",
              HEADER + "".join(RESOURCES[kinds[n]].substitute(n=n) for n in names[i::files]))


def monorepo(folder: Path, modules: int = 344) -> None:
    """About 4,100 files and 12 MB.  Every eighth module is a root that calls shared ones."""
    rng = random.Random(1)
    shared = [i for i in range(modules) if i % 8]
    for i in range(modules):
        calls = "".join(
            f'\nmodule "use{j}" {{\n  source = "../../modules/m{j}"\n  prefix = var.prefix\n}}\n'
            for j in (rng.sample(shared, min(10, len(shared))) if i % 8 == 0 else [])
        )
        place = folder / ("modules" if i % 8 else "live") / f"m{i}"
        module(place, rng.randrange(9, 32), rng.randrange(6, 13), rng, calls)


def edited_monorepo(folder: Path) -> None:
    """The monorepo in git, with an edit to one more module that ten of its roots call."""
    monorepo(folder)
    shared = folder / "modules/common"
    module(shared, 20, 8, random.Random(3))
    write(shared / "queue.tf", 'resource "aws_sqs_queue" "events" {\n  delay_seconds = 5\n}\n')
    for i in range(0, 80, 8):
        write(folder / f"live/m{i}/common.tf",
              'module "common" {\n  source = "../../modules/common"\n  prefix = var.prefix\n}\n')
    for words in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Base"]):
        subprocess.run(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com",
                        *words], cwd=folder, check=True)
    write(shared / "queue.tf", 'resource "aws_sqs_queue" "events" {\n  delay_seconds = 9\n}\n')


def large_module(folder: Path) -> None:
    """About 144 kB in one module."""
    module(folder, 99, 2, random.Random(2))
