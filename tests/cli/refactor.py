"""Refactor random configurations without changing their meaning, and expect `diff` to say nothing.

usage: refactor.py [CASES]

A case is a tree of meanings. Each side writes it out with choices of its own: other spellings,
locals, a module that passes a value through, other names with moved blocks, another order. Then one
literal is changed as well, and `diff` must find that, or silence would prove nothing.
"""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

PRELUDE = """
variable "env" { type = string }
variable "on" { type = bool }
variable "anything" {}
variable "tags" { type = map(string) }
variable "items" { type = list(object({ name = string, note = optional(string, "none") })) }
module "remote" { source = "example/remote/aws" }
"""
SYMBOLS = ["var.env", "var.anything.name", "terraform.workspace", "module.remote.id",
           "timestamp()", "DATA.account_id"]


def meaning(rng, depth, earlier):
    """A string, as nested tuples."""
    kind = rng.choice(
        ["text", "symbol", "id"] + ["join", "if", "call", "key", "list"] * (depth > 0))
    if kind == "id" and earlier:
        return kind, rng.choice(earlier)
    if kind in ("symbol", "id"):
        return "symbol", rng.choice(SYMBOLS)
    if kind == "text":
        return kind, f"t{rng.randrange(1000)}"
    return (kind, *(meaning(rng, depth - 1, earlier) for _ in range(2)))


class Writer:
    def __init__(self, rng, names, counted):
        self.rng, self.names, self.counted = rng, names, counted
        self.blocks = []
        self.data = f"caller{rng.randrange(3)}"

    def spellings(self, kind, a, b):
        v = self.rng.choice("vwx") + str(self.rng.randrange(10**6))
        return {
            "join": [f'"${{{a}}}-${{{b}}}"', f'format("%s-%s", {a}, {b})',
                     f'join("-", [{a}, {b}])'],
            "if": [f"(var.on ? {a} : {b})", f"(!var.on ? {b} : {a})",
                   f"(var.on ? {{ k = {a}, z = 1 }} : {{ k = {b}, z = 2 }}).k"],
            "call": [f"replace({a}, \"a\", {b})", f"replace([{a}, \"a\", {b}]...)"],
            "key": [f"lookup(var.tags, {a}, {b})", f"try(var.tags[{a}], {b})"],
            "list": [f"join({a}, concat(var.items[*].name, [{b}]))",
                     f"join({a}, concat([for {v} in var.items : {v}.name], [], [{b}]))",
                     f"join({a}, concat([for {v} in var.items : {v}[\"name\"]], tolist([{b}])))"],
        }[kind]

    def reference(self, index):
        name = f"aws_sqs_queue.{self.names[index]}"
        if not self.counted[index]:
            return self.rng.choice([f"{name}.arn",  f"one({name}[*].arn)"])
        return self.rng.choice([f"{name}[0].arn", f"{name}.0.arn"])

    def write(self, tree):
        kind, *parts = tree
        if kind == "text":
            text = f'"{parts[0]}"'
        elif kind == "symbol":
            text = parts[0].replace("DATA", f"data.aws_caller_identity.{self.data}")
        elif kind == "id":
            text = self.reference(parts[0])
        else:
            text = self.rng.choice(self.spellings(kind, *map(self.write, parts)))
        return self.disguise(text)

    def disguise(self, text):
        name = f"n{len(self.blocks)}"
        way = self.rng.randrange(9)
        if way == 0:
            self.blocks.append(f"locals {{\n  {name} = {text}\n}}")
            return f"local.{name}"
        if way == 1:
            self.blocks.append(f'module "{name}" {{\n  source = "./relay"\n  in = {text}\n}}')
            return f"module.{name}.out"
        return {2: f"({text} /* why */)", 3: f"[{text}][0]", 4: f"{{ k = {text} }}.k",
                5: f'"${{{text}}}"'}.get(way, text)

    def resource(self, index, name, tag, extra):
        tags = self.rng.choice(["merge(var.tags, { A = %s, B = %s })",
                                'merge(var.tags, { "A" = %s }, {}, { B = %s })',
                                "merge(merge(var.tags, { A = %s }), { B = %s })"])
        lines = [f"name = {self.write(name)}", "tags = " + tags % (self.write(tag), f'"{extra}"')]
        if self.counted[index]:
            lines.append(self.rng.choice(["count = var.on ? 1 : 0", "count = !var.on ? 0 : 1"]))
        self.rng.shuffle(lines)
        self.blocks.append('resource "aws_sqs_queue" "%s" {\n  %s\n}'
                           % (self.names[index], "\n  # A comment.\n  ".join(lines)))

    def save(self, folder):
        (folder / "relay").mkdir(parents=True)
        (folder / "relay/main.tf").write_text('variable "in" {}\noutput "out" { value = var.in }\n')
        self.blocks.append(f'data "aws_caller_identity" "{self.data}" {{}}')
        self.rng.shuffle(self.blocks)
        cut = self.rng.randrange(len(self.blocks))
        (folder / "main.tf").write_text(PRELUDE + "\n".join(self.blocks[:cut]) + "\n")
        (folder / "more.tf").write_text("\n".join(self.blocks[cut:]) + "\n")


def findings(folder, side):
    done = subprocess.run(["tfhush", "diff", "--json", "--from", folder / "base", folder / side],
                          capture_output=True, text=True)
    report = json.loads(done.stdout)
    assert done.returncode == 0 and not report["diagnostics"], report["diagnostics"]
    # A moved block is an action, but not on the object.
    return [(f["kind"], f["address"]) for f in report["roots"][0]["findings"]
            if f["summary"].split(",")[0] != "will move"]


def check_case(seed, folder):
    rng = random.Random(seed)
    size = rng.randrange(1, 5)
    trees = [[meaning(rng, 3, range(i)) for _ in "nt"] for i in range(size)]
    counted = [rng.random() < 0.3 for _ in trees]
    old = [f"q{i}" for i in range(size)]
    new = [rng.choice([name, name + "_renamed"]) for name in old]
    edited = rng.randrange(size)
    for side, names in (("base", old), ("same", new), ("edited", new)):
        writer = Writer(rng, names, counted)
        for i, (name, tag) in enumerate(trees):
            writer.resource(i, name, tag, "new" if side == "edited" and i == edited else "old")
            if names[i] != old[i]:
                writer.blocks.append(
                    "moved {\n  from = aws_sqs_queue.%s\n  to = aws_sqs_queue.%s\n}"
                    % (old[i], names[i]))
        writer.save(folder / side)
    found = findings(folder, "same")
    assert not found, found
    found = findings(folder, "edited")
    assert found == [("update", f"aws_sqs_queue.{new[edited]}" + "[*]" * counted[edited])], found


def main():
    for seed in range(int(sys.argv[1]) if len(sys.argv) > 1 else 60):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            try:
                check_case(seed, folder)
            except AssertionError as fault:
                subprocess.run(["tfhush", "diff", "--from", folder / "base", folder / "same"])
                sys.exit(f"seed {seed}: {fault}")
    print("no refactoring was taken for a change")


main()
