"""What the plan of a new object holds beyond its configuration."""
from __future__ import annotations

import re
from string import ascii_lowercase
from typing import Any

from .bench import Bench
from .findings import Findings, same
from .samples import WORDS
from .shape import Node, Values
from .wire import UNKNOWN

SHORTEST_PART = 4
EXPLAINED = {"default", "from-provider", "initial-from-provider", "tags-all", "mirrors", "includes"}


def measure(bench: Bench, found: Findings) -> None:
    _dropped_values(bench, found)
    configs = [bench.small_config, bench.second_config]
    plans = [outcome.planned for config in configs if (outcome := bench.plan(None, config))]
    for node in bench.root.children if plans else []:
        value = plans[0][node]
        if node.block and value is UNKNOWN:
            found.add(node, "unknown-if-new")
            if not found.has(node, "emptied"):
                found.add(node, "kept")
        if (
            not node.computed
            or node.block
            or bench.small_config.get(node) is not None
            or found.words[node] & EXPLAINED
            or value is UNKNOWN
        ):
            continue
        found.remove(node, "initial")
        if node.nesting and value:
            _elements(bench, found, node)
        elif isinstance(value, str) and (template := _template(bench, node)):
            found.add(node, "template", template)
        elif all(plan[node] == value for plan in plans) and not _is_made_up(value):
            found.add(node, *(("null-if-new",) if value is None else ("initial", value)))
        else:
            found.add(node, "known-if-new")


def _is_made_up(value: Any) -> bool:
    return any(word in str(value) for word in WORDS) or "ExtType" in repr(value)


def _dropped_values(bench: Bench, found: Findings) -> None:
    """A provider that drops an edit may do so in a new object too."""
    for node in bench.arguments:
        details = found.details[node]
        if node.nesting or node.outer_set:
            continue
        value, setting = bench.samples[node].high, {}
        if "inert-if" in details:
            path, values = next(iter(details["inert-if"].items()))
            setting = {bench.by_path[path]: values[0]}
        elif "inert-with" in details:
            rival = bench.by_path[details["inert-with"]]
            setting = {rival: bench.full[rival]}
        elif "blank-means" in details:
            value = details["blank-means"][0]
        elif "inert-if-blank" not in found.words[node]:
            continue
        outcome = bench.plan(None, bench.small_with({**setting, node: value}))
        if outcome and (outcome.planned.get(node) is UNKNOWN or not outcome.planned.get(node)):
            found.add(node, "inert-if-new")


def _marked(bench: Bench, word: str) -> Values:
    """The small object, with a text of its own in each argument that takes any."""
    config = dict(bench.small_config)
    free = [node for node in bench.root.children if config.get(node) == WORDS[0]]
    config.update((node, word + letter * 2) for node, letter in zip(free, ascii_lowercase))
    return config


def _template(bench: Bench, node: Node) -> list[Any] | None:
    """Texts, and in a list each argument that stands between them."""
    first = bench.plan(None, _marked(bench, WORDS[0]))
    if not first or not isinstance(text := first.planned[node], str):
        return None
    names = {
        value: other
        for other in bench.root.children
        if other in bench.arguments
        and other is not node
        and isinstance(value := first.planned[other], str)
        and len(value) >= SHORTEST_PART
        and value in text
    }
    if not names:
        return None
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    parts = [names.get(part, part) for part in re.split(f"({pattern})", text) if part]
    config = _marked(bench, WORDS[1])
    config.update((n, bench.samples[n].high) for n in names.values() if config.get(n) is None)
    second = bench.plan(None, config)
    if not second or second.planned[node] != "".join(
        part if isinstance(part, str) else str(second.planned[part]) for part in parts
    ):
        return None
    return [part if isinstance(part, str) else [part.name] for part in parts]


def _elements(bench: Bench, found: Findings, node: Node) -> None:
    """A provider may plan one object for each element of a collection, with all else unknown."""
    for source in bench.root.children:
        if source not in bench.arguments or source.type not in (["set", "string"], ["list", "string"]):
            continue
        outcome = bench.plan(None, {**bench.small_config, source: ["ijkl", "mnop"]})
        elements = outcome.whole[node.name] if outcome else None
        for key in node.children if outcome and isinstance(elements, list) else []:
            assert outcome and elements
            if same([element[key.name] for element in elements], outcome.planned[source]):
                found.add(node, "one-for-each", [source.name, key.name])
                return
    found.add(node, "known-if-new")
