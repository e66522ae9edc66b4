"""What the plan of a new object holds beyond its configuration."""
from __future__ import annotations

import re
from string import ascii_lowercase
from typing import Any

from .bench import Bench
from .conditions import positions
from .findings import Findings, same
from .samples import WORDS
from .shape import Node, Values
from .wire import UNKNOWN

MOST_TURNS = 30
SHORTEST_PART = 4
EXPLAINED = {"default", "from-provider", "initial-from-provider", "tags-all", "mirrors", "includes"}

# For each flag or choice, the plan of a new object in each of its positions.
Turns = dict[Node, list[tuple[Any, Values]]]


def measure(bench: Bench, found: Findings) -> None:
    _dropped_values(bench, found)
    if not (usual := bench.plan(None, bench.small_config)):
        return
    turns = _turns(bench)
    for node in bench.root.children:
        if bench.small_config.get(node) is not None:
            continue
        if node.block and usual.planned[node] is UNKNOWN:
            found.add(node, "unknown-if-new")
            if not found.has(node, "emptied"):
                found.add(node, "kept")
        elif node.computed and not found.words[node] & EXPLAINED:
            _computed(bench, found, node, usual.planned[node], turns)
        elif found.default(node) and usual.planned[node] and not found.has(node, "inert-if"):
            _default(found, node, turns)


def _turns(bench: Bench) -> Turns:
    moves = [
        (node, position)
        for node in sorted(bench.root.children, key=lambda node: bool(node.type == "bool"))
        if node in bench.arguments
        for position in positions(bench, node)
        if position is not None
    ]
    turns: Turns = {}
    for node, position in moves[:MOST_TURNS]:
        if position is False and not bench.defaults.get(node):
            continue
        if outcome := bench.plan(None, bench.small_with({node: position})):
            turns.setdefault(node, []).append((position, outcome.planned))
    return turns


def _default(found: Findings, node: Node, turns: Turns) -> None:
    """A default may be left out of one kind of object."""
    rules = {
        switch.path: values
        for switch, plans in turns.items()
        if switch is not node
        and (values := [position for position, planned in plans if planned[node] is None])
    }
    if rules:
        found.add(node, "no-default-if", rules)


def _computed(bench: Bench, found: Findings, node: Node, usual: Any, turns: Turns) -> None:
    config, values = bench.small_config, [usual] * (usual is not UNKNOWN)
    found.remove(node, "initial")
    for switch, plans in turns.items():
        known = [position for position, planned in plans if planned[node] is not UNKNOWN]
        if switch is node:
            continue
        values += [planned[node] for position, planned in plans if position in known]
        if len(known) == len(plans) * (usual is not UNKNOWN) or found.has(node, "new-only-if"):
            continue
        if usual is UNKNOWN:
            config = bench.small_with({switch: known[0]})
        else:
            known.append(config.get(switch, found.default(switch)))
        found.add(node, "new-only-if", {switch.path: list(dict.fromkeys(known))})
    if not values:
        return
    varied = {other: value for other, value in bench.variation.items() if other in config}
    if second := bench.plan(None, config | varied):
        values.append(second.planned[node])
    value = values[0]
    if node.nesting and value:
        _elements(bench, found, node, config)
    elif isinstance(value, str) and value and (template := _template(bench, node, config)):
        found.add(node, "template", template)
    elif all(other == value for other in values) and not _is_made_up(bench, node, value):
        found.add(node, *(("null-if-new",) if value is None else ("initial", value)))
    else:
        found.add(node, "known-if-new")


def _is_made_up(bench: Bench, node: Node, value: Any) -> bool:
    """Whether the value may come from a sample, a setting or the clock, or is partly unknown."""
    settings = [text for text in bench.plugin.settings.values() if isinstance(text, str)]
    return bool(value) and (
        node.path in bench.hinted
        or any(text in repr(value) for text in WORDS + settings + ["ExtType"])
        or re.search(r"\d{4}-\d\d-\d\d|\d{10}", repr(value)) is not None
    )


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
        elif path := details.get("inert-with") or details.get("inert-with-written"):
            rival = bench.by_path[path]
            setting = {rival: bench.full[rival]}
        elif "blank-means" in details:
            value = details["blank-means"][0]
        elif "inert-if-blank" not in found.words[node]:
            continue
        outcome = bench.plan(None, bench.small_with({**setting, node: value}))
        if outcome and (outcome.planned.get(node) is UNKNOWN or outcome.planned.get(node) is None):
            found.add(node, "inert-if-new")


def _marked(bench: Bench, config: Values, word: str) -> Values:
    """`config`, with a text of its own in each argument that takes any."""
    config = dict(config)
    free = [node for node in bench.root.children if config.get(node) == WORDS[0]]
    config.update((node, word + letter * 2) for node, letter in zip(free, ascii_lowercase))
    return config


def _template(bench: Bench, node: Node, config: Values) -> list[Any] | None:
    """Texts, and in a list each argument that stands between them."""
    first = bench.plan(None, _marked(bench, config, WORDS[0]))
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
    config = _marked(bench, config, WORDS[1])
    config.update((n, bench.samples[n].high) for n in names.values() if config.get(n) is None)
    second = bench.plan(None, config)
    if not second or second.planned[node] != "".join(
        part if isinstance(part, str) else str(second.planned[part]) for part in parts
    ):
        return None
    return [part if isinstance(part, str) else [part.name] for part in parts]


def _elements(bench: Bench, found: Findings, node: Node, config: Values) -> None:
    """A provider may plan one object for each element of a collection, with all else unknown."""
    for source in bench.root.children:
        if source not in bench.arguments or source.type not in (
            ["set", "string"],
            ["list", "string"],
        ):
            continue
        outcome = bench.plan(None, {**config, source: ["ijkl", "mnop"]})
        elements = outcome.whole[node.name] if outcome else None
        for key in node.children if outcome and isinstance(elements, list) else []:
            assert outcome and elements
            if same([element[key.name] for element in elements], outcome.planned[source]):
                found.add(node, "one-for-each", [source.name, key.name])
                return
    found.add(node, "known-if-new")
