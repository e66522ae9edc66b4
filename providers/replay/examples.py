"""Resource blocks as people write them, taken from public repositories.

tfhush evaluates them. Their types are renamed so that it has no schema, and its plan then holds the
configuration as written. References to other objects become well-formed made-up values.
"""
from __future__ import annotations

import hashlib
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

from measure.settings import REGION

from . import tfhush
from .names import Names

PROVIDERS = r"(?:aws|azurerm|azuread|google|kubernetes|helm|random|tls)"
DISGUISE = "unbundled"
BLOCK = re.compile(rf'^resource "({PROVIDERS}_\w+)" "[^"\n]+" \{{\n(.*?)^\}}', re.M | re.S)
ATTRIBUTE = re.compile(
    rf"(?<![\w.\"/-])(?:data\.)?({PROVIDERS}_\w+)\.([\w-]+)(?:\[[\w.\"]+\])?\.(\w+)(?![\w.\[])"
)
ANY_OBJECT = re.compile(
    r"(?<![\w.\"/-])(?:data\.\w+|var|local|module|each|count|[a-z]+_\w+(?=\.(?!value|key)))\.[\w-]+"
)
BLOCKS_IN_A_RUN = 400


@dataclass
class Example:
    type_name: str
    config: dict[str, Any]
    source: str
    part: str
    # Whether it comes from a configuration, and not from a provider's tests or manual.
    is_from_stack: bool


def part_of(unit: str) -> str:
    """The split. It goes by a repository's or a service's name alone."""
    digit = int(hashlib.sha256(unit.encode()).hexdigest(), 16) % 10
    return "held-out" if digit < 4 else "learning"


def service(type_name: str) -> str:
    return "_".join(type_name.split("_")[:2])


def gather(binary: Path, repository: Path, names: Names) -> Iterator[Example]:
    is_provider = repository.name.startswith("terraform-provider-")
    loose: list[Path] = []
    if is_provider:
        loose = sorted(p for p in repository.rglob("*") if p.is_file())
    else:
        yield from _stacks(binary, repository, names, loose)
    blocks = {
        (found[1], _standalone(found[2], names, path.suffix == ".go")): path
        for path in loose
        for found in BLOCK.finditer(path.read_text(errors="replace"))
    }
    keys = _distinct(list(blocks))
    for start in range(0, len(keys), BLOCKS_IN_A_RUN):
        for key, config in _evaluate(binary, keys[start:start + BLOCKS_IN_A_RUN]):
            source = blocks[key].relative_to(repository.parent)
            unit = service(key[0]) if is_provider else repository.name
            yield Example(key[0], config, str(source), part_of(unit), not is_provider)


def _stacks(binary: Path, repository: Path, names: Names, failed: list[Path]) -> Iterator[Example]:
    """Plans each folder whole. The files of those that cannot be are added to `failed`."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(repository, Path(scratch) / repository.name))
        folders = sorted({path.parent for path in copy.rglob("*.tf")})
        for path in copy.rglob("*.tf"):
            path.write_text(_disguised(path.read_text(errors="replace"), names))
        for folder in folders:
            source = folder.relative_to(scratch)
            _give_variables(folder, names)
            report = tfhush.plan(binary, folder)
            if tfhush.errors(report):
                failed += sorted((repository.parent / source).glob("*.tf"))
            for change in report.get("resource_changes", []):
                if change["type"].startswith(DISGUISE):
                    type_name = change["type"].removeprefix(DISGUISE)
                    part = part_of(repository.name)
                    yield Example(type_name, tfhush.after(change), str(source), part, True)


def _with_values(text: str, names: Names) -> str:
    def literal(found: re.Match[str]) -> str:
        value = names.value(found[1], found[2], found[3])
        return found[0] if value is None else f'("{value}")'

    zones = ", ".join(f'"{REGION}{letter}"' for letter in "abcd")
    text = re.sub(r"data\.aws_availability_zones\.\w+\.names", f"tolist([{zones}])", text)
    text = re.sub(r"^ *provider += [\w.-]+ *$", "", text, flags=re.M)
    text = re.sub(r"^  depends_on += \[(?:[^][]|\[[^][]*\])*\]", "", text, flags=re.M)
    text = re.sub(r"^  lifecycle \{\n.*?^  \}", "", text, flags=re.M | re.S)
    return ATTRIBUTE.sub(literal, text)


def _disguised(text: str, names: Names) -> str:
    text = re.sub(r"^(terraform|moved|import|removed) \{\n.*?^\}", "", text, flags=re.M | re.S)
    text = re.sub(r'^output "[^"\n]*" \{\n.*?^\}', _kept_output, text, flags=re.M | re.S)
    text = re.sub(r'^provider "[^"\n]*" \{\n.*?^\}', "", text, flags=re.M | re.S)
    text = re.sub(r"^  providers = \{.*?\}", "", _with_values(text, names), flags=re.M | re.S)
    text = re.sub(rf'^resource "(?={PROVIDERS}_)', f'resource "{DISGUISE}', text, flags=re.M)
    return re.sub(rf"(?<![\w.\"/-])(?={PROVIDERS}_\w+\.(?!value|key\b))", DISGUISE, text)


def _kept_output(found: re.Match[str]) -> str:
    """A made-up value may not suit an output, which must not stop the plan."""
    value = re.search(r"^  value += (.*[^{(\[ \n])$", found[0], re.M)
    header = found[0].partition("\n")[0]
    simple = value[1] if value and not re.search(r"<<|#|//", value[1]) else "null"
    if simple.count("(") + simple.count("[") != simple.count(")") + simple.count("]"):
        simple = "null"
    return f"{header}\n  value = try(nonsensitive({simple}), null)\n}}"


def _give_variables(folder: Path, names: Names) -> None:
    lines = []
    for path in sorted(folder.glob("*.tf")):
        for name, body in re.findall(
            r'^variable "([\w-]+)" \{(\}|.*?^\})', path.read_text(), re.M | re.S
        ):
            if not re.search(r"^\s*default\s*=", body, re.M):
                lines.append(f'{name} = "{names.value("_", name, name) or "example"}"\n')
    (folder / "replay.auto.tfvars").write_text("".join(lines))


def _standalone(body: str, names: Names, is_go: bool) -> str:
    """The body of a block, without anything that it needs from its module."""
    if is_go:
        body = re.sub(r"%(\[\d+\])?d", "1", body)
        body = re.sub(r"%(\[\d+\])?t", "true", body)
        body = re.sub(r'%(\[\d+\])?q|"%(\[\d+\])?s"|"%\{\w+\}"', tfhush.UNKNOWN_VALUE, body)
        body = re.sub(r"^\s*%(\[\d+\])?s\s*$", "", body, flags=re.M)
        body = re.sub(r"(?<== )(%(\[\d+\])?[sv]|%\{\w+\})", tfhush.UNKNOWN_VALUE, body)
        body = re.sub(r"%(\[\d+\])?[sv]|%\{\w+\}", "abc", body).replace("%%", "%")
    body = re.sub(r"^  (count|for_each) += .*[^{(\[\n]$", "", _with_values(body, names), flags=re.M)
    body = re.sub(r"\bfile\w*\([^()]*\)", tfhush.UNKNOWN_VALUE, body)
    return ANY_OBJECT.sub(tfhush.UNKNOWN_VALUE, body)


def _distinct(blocks: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """One block for each set of written names."""
    return list(
        {
            (block[0], tuple(sorted(re.findall(r"^\s*(\w+) +[={]", block[1], re.M)))): block
            for block in reversed(blocks)
        }.values()
    )


def _evaluate(
    binary: Path, blocks: list[tuple[str, str]]
) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
    """Leaves out the blocks that are not valid."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "unknown.tf").write_text(tfhush.UNKNOWN_SOURCE)
        for number, (type_name, body) in enumerate(blocks):
            text = f'resource "{DISGUISE}{type_name}" "b{number}" {{\n{body}}}\n'
            (folder / f"b{number}.tf").write_text(text)
        while faults := tfhush.errors(report := tfhush.plan(binary, folder)):
            for name in {fault["range"]["filename"] for fault in faults}:
                (folder / name).unlink()
    for change in report.get("resource_changes", []):
        if change["type"].startswith(DISGUISE):
            yield blocks[int(change["name"][1:])], tfhush.after(change)
