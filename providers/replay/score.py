"""Puts recorded cases to tfhush, many in one plan, and counts how it does."""
from __future__ import annotations

import json
import tempfile
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from typing import Any, Iterable, Iterator

from . import tfhush
from .cases import Case, hcl_value, provider_blocks
from .verdict import FAULTS, Verdict, judge

CASES_IN_A_PLAN = 1000
Judged = tuple[Case, Verdict]


def judged(binary: Path, release: str, cases: Iterable[Case]) -> Iterator[Judged]:
    stream = iter(cases)
    while batch := dict(enumerate(islice(stream, CASES_IN_A_PLAN))):
        refused: dict[int, Verdict] = {}
        with tempfile.TemporaryDirectory() as scratch:
            while True:
                accepted = {number: batch[number] for number in batch if number not in refused}
                lines = write_stack(Path(scratch), release, accepted)
                report = tfhush.plan(binary, Path(scratch))
                if not (errors := tfhush.errors(report)):
                    break
                for error in errors:
                    if error.get("range", {}).get("filename") != "main.tf":
                        raise SystemExit(f"tfhush refuses the stack: {error}")
                    number = lines[error["range"]["start"]["line"] - 1]
                    refused[number] = Verdict(f"{error['summary']}: {error['detail']}", "refused")
        changes = {change["name"]: change for change in report["resource_changes"]}
        for number, case in batch.items():
            yield case, refused.get(number) or judge(case, changes[f"c{number}"])


def write_stack(folder: Path, release: str, cases: dict[int, Case]) -> list[int]:
    """Returns the number of the case on each line of main.tf."""
    provider, version = release.rsplit("-", 1)
    address = f"registry.terraform.io/hashicorp/{provider}"
    blocks, objects, lines = [], [], []
    for number, case in cases.items():
        blocks.append(
            f'resource "{case.type_name}" "c{number}" {{\n'
            f"provider = {provider}.{case.provider_block}\n{case.config}}}\n"
        )
        lines += [number] * blocks[-1].count("\n")
        if case.state:
            user = json.dumps(f'provider["{address}"].{case.provider_block}')
            objects.append(
                f'{{"mode":"managed","type":"{case.type_name}","name":"c{number}",'
                f'"provider":{user},"instances":[{{"schema_version":{case.schema_version},'
                f'"attributes":{case.state}}}]}}'
            )
    used = {case.provider_block for case in cases.values()}
    (folder / "main.tf").write_text("".join(blocks))
    (folder / "providers.tf").write_text(
        tfhush.UNKNOWN_SOURCE
        + "".join(
            f'provider "{provider}" {{\nalias = "{alias}"\n{_settings(provider, settings)}}}\n'
            for alias, settings in provider_blocks(provider).items()
            if alias in used
        )
    )
    (folder / ".terraform.lock.hcl").write_text(
        f'provider "{address}" {{\n  version = "{version}"\n}}\n'
    )
    (folder / "terraform.tfstate").write_text(
        f'{{"version":4,"serial":1,"resources":[{",".join(objects)}]}}'
    )
    return lines


def _settings(provider: str, settings: dict[str, Any]) -> str:
    lines = ["features {}\n"] if provider == "azurerm" else []
    for name, value in settings.items():
        if name == "default_tags":
            lines.append(f"{name} {{\n{_settings(provider, value)}}}\n")
        else:
            lines.append(f"{name} = {hcl_value(value)}\n")
    return "".join(lines)


class Tally:
    COLUMNS = ("cases", *FAULTS, "unsure", "may_replace")

    def __init__(self) -> None:
        self.rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.objects: set[tuple[str, int]] = set()

    def add(self, case: Case, verdict: Verdict) -> None:
        self.objects.add((case.type_name, case.number))
        row = case.kind if case.kind in ("create", "untouched", "provider") else "edited"
        for counts in self.rows[row], self.rows["all"]:
            counts.update(("cases", verdict.fault))
            counts["unsure"] += bool(verdict.unsure)
            counts["may_replace"] += verdict.may_replace

    def lines(self) -> Iterator[str]:
        yield f"{len(self.objects)} objects of {len({name for name, _ in self.objects})} types"
        yield " " * 10 + " ".join(self.COLUMNS)
        for row in ("create", "untouched", "edited", "provider", "all"):
            counts = self.rows[row]
            yield f"{row:10}" + " ".join(f"{counts[name]:{len(name)}}" for name in self.COLUMNS)


def describe(case: Case, verdict: Verdict, number: int) -> str:
    """One line of tab-separated columns, to sort and count."""
    details = [
        f"{d.kind} {d.path}: {_brief(d.ours)} / {_brief(d.theirs)}" for d in verdict.differences[:5]
    ]
    if verdict.replace != case.replace:
        details.append(f"replace {','.join(verdict.replace)} / {','.join(case.replace)}")
    details += [f"unsure {path}: {why}" for path, why in list(verdict.unsure.items())[:3]]
    return "\t".join(
        [
            verdict.fault or ("unsure" if verdict.unsure else "may_replace"),
            f"{case.type_name}:{number}",
            case.kind,
            case.path,
            f"{verdict.action}/{case.action}",
            "; ".join(details),
        ]
    )


def _brief(value: Any) -> str:
    return hcl_value(value).replace(tfhush.UNKNOWN_VALUE, "?")[:90]
