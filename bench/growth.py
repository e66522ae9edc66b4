"""Ten times the input, along one axis at a time."""
import json
from collections.abc import Callable
from pathlib import Path

from . import modules, stack
from .modules import SETTINGS, write
from .timing import Command, measure, show

BOUND = 12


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


def secrets_to_mask(folder: Path, n: int) -> list[str]:
    secrets = {f"k{i}": f"secret-number-{i:07}" for i in range(n)}
    write(folder / "terraform.tfvars.json", json.dumps({"secrets": secrets}))
    write(folder / "main.tf", """
variable "secrets" { sensitive = true }
resource "terraform_data" "copy" {
  for_each = nonsensitive(var.secrets)
  input    = "https://user:${each.value}@example.com/"
}
""")
    return ["plan"]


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
        small, large = measure(*commands)
        ratios = large.seconds / small.seconds, large.megabytes / small.megabytes
        print(f"  {title:<30}{size:>7,} {show(small)} -> {show(large)}   time {ratios[0]:4.1f}x, "
              f"memory {ratios[1]:4.1f}x{'   OVER' if max(ratios) > BOUND else ''}", flush=True)
