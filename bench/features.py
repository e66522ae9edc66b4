"""Every other command and format, on a small input and a large one."""
import gzip
import json
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

from . import modules, stack
from .modules import write
from .timing import Command, measure, show

SCHEMAS = Path(__file__).resolve().parent.parent / "providers/schemas"
TITLE_WIDTH = 44


def lay_findings(folder: Path, size: int) -> None:
    """A monorepo in which about a third of the resources have a faulty entry."""
    modules.monorepo(folder, size)
    for path in folder.rglob("part*.tf"):
        path.write_text(path.read_text().replace('tags["Patched"]', "tags.Patched"))


def lay_json(folder: Path, size: int) -> None:
    groups = {f"r{i}": {"name": f"${{var.prefix}}-{i}", "tags": {"Team": "core", "Number": i},
                        "lifecycle": {"ignore_changes": ['tags["Scanned"]']}}
              for i in range(size * 100)}
    module = {"variable": {"prefix": {"type": "string"}},
              "resource": {"aws_cloudwatch_log_group": groups}}
    write(folder / "main.tf.json", json.dumps(module, indent=2))


def lay_stack(tfhush: Path, folder: Path, size: int) -> None:
    stack.stack(folder, size)
    with open(folder / "plan.json", "wb") as output:
        subprocess.run([tfhush, "plan", "-json", "--show-sensitive"], cwd=folder, stdout=output,
                       check=True)
    write(folder / "one.hcl", 'rule "r" {\n  ignore_changes = [tags["T*"]]\n'
                              '  write_only = [tags["Shard"]]\n}\n')
    write(folder / "many.hcl", "".join(
        f'rule "r{i}" {{\n  address = "*.r{i}[*"\n  ignore_changes = [tags["T*"]]\n}}\n'
        for i in range(size)))
    (folder / "empty").mkdir(exist_ok=True)
    stack.write_state(folder / "empty", [])


def restore(original: Path, copy: Path) -> None:
    shutil.copytree(original, copy, dirs_exist_ok=True)


def lay_edited(folder: Path, size: int) -> None:
    """A git repository, with an edit to one module in ten that is not committed."""
    lay_findings(folder, size)
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for words in ("init -q", "add .", "commit -q --allow-empty -m base", "repack -qad"):
        subprocess.run([*git, *words.split()], cwd=folder, check=True)
    for path in folder.glob("*/m*1/part0.tf"):
        path.write_text(path.read_text().replace("${var.prefix}", "${var.prefix}-new"))


def commands(tfhush: Path, work: Path, size: int, schema: str) -> dict[str, Command]:
    findings, as_json, planned = work / "findings", work / "json", work / "stack"
    lay_findings(findings, size)
    lay_edited(work / "edited", size)
    lay_json(as_json, size)
    lay_stack(tfhush, planned, size)
    packed = sorted(SCHEMAS.glob(f"{schema}*"))[-1]
    (work / "schema.json").write_bytes(gzip.decompress(packed.read_bytes()))

    lines = {findings: ["validate -r", "lint -r", "lint -r --format json", "lint -r --format sarif",
                        "lint -r --format github", "lint -r --format junit",
                        "lint -r --format compact", "lint -r --unsafe-fixes --diff"],
             work / "edited": ["lint --since HEAD", "diff -r", "diff -r --format json",
                               "diff -r --format markdown", "diff -r --format sarif",
                               "diff -r --format github"],
             as_json: ["lint main.tf.json", "parse main.tf.json"],
             planned: ["plan", "plan --format json", "plan --format markdown", "plan --suggest",
                       "plan --state empty/terraform.tfstate", "plan --rules one.hcl",
                       "plan --rules many.hcl", "review plan.json",
                       "review plan.json --format json", "review plan.json --rules many.hcl",
                       "expand --rules many.hcl", "eval --dir . local.keys", "parse main.tf"],
             work: ["schema import schema.json --provider-version 99.0.0", "schema list"]}
    found = {line: Command([tfhush, *line.split()], folder, (0, 2))
             for folder, own in lines.items() for line in own}
    restore(planned, work / "fingerprinted")
    found["fingerprint --rules one.hcl"] = Command(
        [tfhush, "fingerprint", "--rules", "one.hcl"], work / "fingerprinted")
    restore(findings, work / "fixed")
    found["lint -r --fix --unsafe-fixes"] = Command(
        [tfhush, "lint", "-r", "--fix", "--unsafe-fixes"], work / "fixed", (0, 2),
        partial(restore, findings, work / "fixed"))
    return found


def run(tfhush: Path, work: Path) -> None:
    os.environ["TFHUSH_KEY"] = "a key that only the benchmark uses"
    small = commands(tfhush, work / "small", 3, "random-")
    large = commands(tfhush, work / "large", 500, "aws-6")
    print(f"\n{'Each feature':<{TITLE_WIDTH + 2}}{'small':>19}{'large':>19}")
    for line in small:
        cache = work / ("cache" if line.startswith("schema import") else "no-cache")
        os.environ["TFHUSH_CACHE"] = str(cache)
        figures = measure(small[line], large[line], seconds=0.5)
        print(f"  {line[:TITLE_WIDTH]:<{TITLE_WIDTH}}{''.join(map(show, figures))}", flush=True)
