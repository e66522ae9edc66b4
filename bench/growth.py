"""Ten times the input, along one axis at a time."""
import json
import math
from collections.abc import Callable
from pathlib import Path

from . import modules, stack
from .modules import SETTINGS, write
from .timing import Command, measure, show

BOUND = 12
RUNS = 21  # the same for both sizes, so that they meet the same noise


def files(folder: Path, n: int) -> list[str]:
    modules.monorepo(folder, n)
    return ["lint", "-r"]


def resources_in_a_file(folder: Path, n: int) -> list[str]:
    stack.stack(folder, n, 1)
    return ["plan"]


def instances_in_a_block(folder: Path, n: int) -> list[str]:
    stack.stack(folder, 1, n)
    return ["plan"]


def chain_of_locals(folder: Path, n: int) -> list[str]:
    chain = "".join(f"  v{i} = local.v{i + 1} + 1\n" for i in range(n))
    write(folder / "main.tf",
          f'locals {{\n{chain}  v{n} = 0\n}}\noutput "o" {{ value = local.v0 }}\n')
    return ["plan"]


def one_log_group(folder: Path, n: int, ignored: str) -> None:
    """It has n tags, which all differ from state."""
    tags = "".join(f'    key{i} = "new"\n' for i in range(n))
    write(folder / "main.tf", f"""{SETTINGS}{stack.PROVIDER}
resource "aws_cloudwatch_log_group" "r" {{
  name              = "r"
  retention_in_days = 30
  tags = {{\n{tags}  }}
  lifecycle {{ ignore_changes = [{ignored}] }}
}}
""")
    old = stack.stored("aws_cloudwatch_log_group", "r", {f"key{i}": "old" for i in range(n)})
    stack.write_state(folder, [stack.resource("aws_cloudwatch_log_group", "r",
                                              [{"attributes": old}])])


def keys_in_a_map(folder: Path, n: int) -> list[str]:
    one_log_group(folder, n, "")
    return ["plan"]


def entries_planned(folder: Path, n: int) -> list[str]:
    one_log_group(folder, n, "".join(f'\n      tags["key{i}"],' for i in range(n)))
    return ["plan"]


def entries_linted(folder: Path, n: int) -> list[str]:
    one_log_group(folder, n, "".join(f"\n      tags.key{i}," for i in range(n)))
    return ["lint", "--unsafe-fixes", "--diff"]


def elements_in_a_set(folder: Path, n: int) -> list[str]:
    write(folder / "main.tf", f"""{SETTINGS}{stack.PROVIDER}
resource "aws_security_group" "r" {{
  name = "r"
  dynamic "ingress" {{
    for_each = {json.dumps(list(range(n)))}
    content {{
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.1.0.0/16"]
    }}
  }}
}}
""")
    write(folder / ".tfhush.hcl", 'rule "r" { ignore_changes = [ingress[*].cidr_blocks] }\n')
    old = stack.stored("aws_security_group", "r", {})
    old["ingress"] = [old["ingress"][0] | {"from_port": i, "to_port": i} for i in range(n)]
    stack.write_state(folder, [stack.resource("aws_security_group", "r", [{"attributes": old}])])
    return ["plan"]


def copy_secrets(folder: Path, texts: list[str]) -> None:
    secrets = {f"k{i}": text for i, text in enumerate(texts)}
    write(folder / "terraform.tfvars.json", json.dumps({"secrets": secrets, "copies": secrets}))
    write(folder / "main.tf", """
variable "secrets" { sensitive = true }
variable "copies" {}
resource "terraform_data" "copy" {
  for_each = var.copies
  input    = "https://user:${each.value}@example.com/"
}
""")


def secrets_to_mask(folder: Path, n: int) -> list[str]:
    copy_secrets(folder, [f"secret-number-{i:07}" for i in range(n)])
    return ["plan"]


def long_secrets(folder: Path, n: int) -> list[str]:
    """They differ only near their ends, and in their lengths."""
    copy_secrets(folder, [f"{'common-prefix-' * 20}{i}{'x' * (i * 7919 % 1000)}" for i in range(n)])
    return ["plan"]


def drifted_log_groups(folder: Path, n: int, rules: str) -> list[str]:
    """Block i has lost the tag Key{i}-scan, which the rules ignore."""
    write(folder / "main.tf", SETTINGS + stack.PROVIDER + "".join(
        f'resource "aws_cloudwatch_log_group" "r{i}" {{\n  name = "r{i}"\n'
        '  retention_in_days = 30\n  tags = { Team = "core" }\n}\n' for i in range(n)))
    kind = "aws_cloudwatch_log_group"
    stack.write_state(folder, [stack.resource(kind, f"r{i}", [{"attributes": stack.stored(
        kind, f"r{i}", {f"Key{i}-scan": "old", "Team": "core"})}]) for i in range(n)])
    write(folder / ".tfhush.hcl", rules)
    return ["plan"]


def patterns_in_a_rule(folder: Path, n: int) -> list[str]:
    paths = "".join(f'    tags["Key{i}-*"],\n' for i in range(n))
    return drifted_log_groups(folder, n, f'rule "r" {{\n  ignore_changes = [\n{paths}  ]\n}}\n')


def rules_with_a_pattern(folder: Path, n: int) -> list[str]:
    return drifted_log_groups(folder, n, "".join(
        f'rule "r{i}" {{\n  type = "aws_*"\n  ignore_changes = [tags["Key{i}-*"]]\n}}\n'
        for i in range(n)))


def rules_with_an_address(folder: Path, n: int) -> list[str]:
    return drifted_log_groups(folder, n, "".join(
        f'rule "r{i}" {{\n  address = "aws_cloudwatch_log_group.r{i}"\n'
        '  ignore_changes = [tags["Key*"]]\n}\n' for i in range(n)))


def count_index_idioms(folder: Path, n: int) -> list[str]:
    write(folder / "terraform.tfvars.json", json.dumps({"m": {f"k{i}": f"v{i}" for i in range(n)}}))
    write(folder / "main.tf", """
variable "m" { type = map(string) }
resource "terraform_data" "first" {
  count = length(var.m)
  input = [keys(var.m)[count.index], element(values(var.m), count.index),
           lookup(var.m, element(sort(keys(var.m)), count.index)),
           tolist(toset(keys(var.m)))[count.index]]
}
resource "terraform_data" "second" {
  count = length(var.m)
  input = [element(terraform_data.first.*.id, count.index), terraform_data.first[count.index].id,
           element(concat(terraform_data.first[*].id, [""]), count.index)]
}
""")
    return ["plan"]


def errors_in_a_module(folder: Path, n: int) -> list[str]:
    write(folder / "main.tf", "".join(
        f'variable "name{i}" {{}}\noutput "o{i}" {{ value = var.nmae{i} }}\n' for i in range(n)))
    return ["validate"]


def edited_blocks(folder: Path, n: int) -> list[str]:
    stack.stack(folder / "old", n, 1)
    write(folder / "new/main.tf", (folder / "old/main.tf").read_text().replace('"core"', '"edge"'))
    return ["diff", "--from", "old", "new"]


def rivals_for_a_parent(folder: Path, n: int) -> list[str]:
    """For the two-owners rule: each group has inline rules, and a rule resource as well."""
    write(folder / "main.tf", SETTINGS + "".join(f"""
resource "aws_security_group" "r{i}" {{
  {stack.BODIES["aws_security_group"]}
}}
resource "aws_vpc_security_group_ingress_rule" "r{i}" {{
  security_group_id = aws_security_group.r{i}.id
  ip_protocol       = "-1"
  cidr_ipv4         = "10.1.0.0/16"
}}
""" for i in range(n)))
    return ["lint"]


def length_of_a_line(folder: Path, n: int) -> list[str]:
    items = ", ".join(f"var.missing{i % 10}" if i % 50 == 0 else f'"é{i}"' for i in range(n))
    write(folder / "main.tf", f"locals {{ list = [{items}] }}\n")
    return ["validate"]


AXES: dict[str, tuple[Callable[[Path, int], list[str]], int]] = {
    "modules (lint -r)": (files, 100),
    "resources in one file": (resources_in_a_file, 3000),
    "instances in one block": (instances_in_a_block, 5000),
    "a chain of locals": (chain_of_locals, 20000),
    "keys in a map": (keys_in_a_map, 20000),
    "elements in a set under [*]": (elements_in_a_set, 3000),
    "ignore_changes entries (plan)": (entries_planned, 5000),
    "ignore_changes entries (fix)": (entries_linted, 5000),
    "secrets to mask": (secrets_to_mask, 5000),
    "long secrets, common prefix": (long_secrets, 300),
    "key patterns and resources": (patterns_in_a_rule, 300),
    "pattern rules and resources": (rules_with_a_pattern, 300),
    "address rules and resources": (rules_with_an_address, 1000),
    "count.index idioms": (count_index_idioms, 1000),
    "errors in one module": (errors_in_a_module, 1000),
    "edited blocks (diff)": (edited_blocks, 1000),
    "conflicts (lint)": (rivals_for_a_parent, 500),
    "items on one line": (length_of_a_line, 50000),
}


def run(tfhush: Path, work: Path) -> None:
    print(f"\nTen times the input (the bound is {BOUND}x)")
    for title, (generate, size) in AXES.items():
        commands = []
        for n in (size, 10 * size):
            folder = work / f"{generate.__name__}-{n}"
            words = generate(folder, n)
            commands.append(Command([tfhush, *words], folder, (1,) if "validate" in words
                                    else (0, 2)))
        small, large = measure(*commands, seconds=math.inf, runs=RUNS)
        ratios = large.seconds / small.seconds, large.megabytes / small.megabytes
        print(f"  {title:<30}{size:>7,} {show(small)} -> {show(large)}   time {ratios[0]:4.1f}x, "
              f"memory {ratios[1]:4.1f}x{'   OVER' if max(ratios) > BOUND else ''}", flush=True)
