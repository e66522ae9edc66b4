"""A file of providers/facts/, and the schema that its paths are in."""
from __future__ import annotations

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

# The words of one line, each with its detail or None.
Words = dict[str, Any]
# A type's lines by path.
Lines = dict[str, Words]


class FactsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.header, *lines = path.read_text().splitlines()
        self.types: defaultdict[str, Lines] = defaultdict(dict)
        for line in lines:
            type_name, member, text, *column = line.split("\t")
            detail = json.loads(column[0]) if column else None
            details = detail if "details" in text.split() else {"default": detail}
            self.types[type_name].setdefault(member, {}).update(
                (word, details.get(word)) for word in text.split() if word != "details"
            )

    def save(self) -> None:
        lines = sorted(
            "\t".join([type_name, path, *_columns(words)])
            for type_name, by_path in self.types.items()
            for path, words in by_path.items()
            if words
        )
        measured = sum("." in by_path for name, by_path in self.types.items() if "." not in name)
        start, _, total = self.header.rpartition(", ")
        header = f"{start}, {measured} {total.partition(' ')[2]}"
        self.path.write_text("\n".join([header] + lines) + "\n")


def _columns(words: Words) -> list[str]:
    details = {word: detail for word, detail in words.items() if detail is not None}
    if not details:
        return [" ".join(sorted(words))]
    is_plain = list(details) == ["default"]
    text = json.dumps(
        details["default"] if is_plain else details, separators=(",", ":"), sort_keys=True
    )
    return [" ".join(sorted([*words] + ["details"] * (not is_plain))), text]


@dataclass
class Member:
    # The outermost set around it, or else its own path. An edit in a set remakes the element.
    unit: str
    is_block: bool = False
    is_computed: bool = False
    is_required: bool = False
    is_settable: bool = True
    holds_objects: bool = False
    is_text: bool = False
    is_primitive: bool = False


class Schema:
    def __init__(self, path: Path) -> None:
        (provider,) = json.loads(gzip.decompress(path.read_bytes()))["provider_schemas"].values()
        self.types = provider["resource_schemas"]

    def members(self, type_name: str) -> dict[str, Member]:
        return dict(_members(self.types[type_name]["block"], "", ""))


def _members(block: dict[str, Any], prefix: str, outer_set: str) -> Iterator[tuple[str, Member]]:
    for is_block, group in (False, "attributes"), (True, "block_types"):
        for name, spec in block.get(group, {}).items():
            path = prefix + name
            inner = spec.get("block", spec.get("nested_type"))
            nesting = (spec if is_block else inner or {}).get("nesting_mode")
            type_ = spec.get("type", "")
            if type_[:1] in (["list"], ["set"]) and type_[1][0] == "object":
                nesting, type_ = type_[0], type_[1]
            if type_[:1] == ["object"]:
                inner = {"attributes": {k: {**spec, "type": t} for k, t in type_[1].items()}}
            is_required = "required" in spec or "min_items" in spec
            yield path, Member(
                unit=outer_set or path,
                is_block=is_block,
                is_computed="computed" in spec,
                is_required=is_required,
                is_settable=is_block or is_required or "optional" in spec,
                holds_objects=inner is not None,
                is_text="string" in type_ and (is_required or "optional" in spec),
                is_primitive=type_ in ("string", "number", "bool"),
            )
            if inner is not None:
                yield from _members(inner, path + ".", outer_set or path * (nesting == "set"))
