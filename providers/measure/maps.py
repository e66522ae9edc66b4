"""Maps that a provider merges from one of the object's own and from its own block."""
from __future__ import annotations

from typing import Any

from .bench import Bench
from .findings import Findings
from .plugin import Plugin
from .shape import Node, Values

STRINGS = ["map", "string"]
OWN = {"own": "abcd"}
# Each takes several restarts to find, and all types of a provider have the same.
STAMPS: dict[Plugin, dict[str, Any]] = {}


def measure(bench: Bench, found: Findings) -> None:
    merged = [
        node
        for node in bench.nodes
        if node.type == STRINGS and not node.settable and node.computed and not node.outer_set
        if node.path != "tags_all"  # `absence` measures it, also where it can be set
    ]
    for source in bench.arguments:
        near = [node for node in merged if node.parent is source.parent]
        if source.type != STRINGS or not near:
            continue
        config = bench.small_with({source: OWN})
        outcome = bench.plan(None, config)
        mirrors = [node for node in near if outcome and _holds(outcome.planned.get(node), OWN)]
        for node in mirrors:
            assert outcome
            found.add(node, "mirrors", source.name)
            _provider_entries(bench, found, node, config, outcome.planned[node])
        if mirrors and (outcome := bench.plan(None, config)):
            _updates(bench, found, source, {node: outcome.planned[node] for node in mirrors})


def _holds(planned: Any, entries: dict[str, str]) -> bool:
    return isinstance(planned, dict) and entries.items() <= planned.items()


def prepare(plugin: Plugin) -> None:
    """Gives each map of defaults in the provider block an entry by which to know it."""
    marked = {
        node.name: {node.name: "abcd"}
        for node in plugin.provider_block.children
        if node.type == STRINGS and node.name.startswith("default_")
    }
    if marked:
        plugin.configure(plugin.settings | marked)


def _provider_entries(
    bench: Bench, found: Findings, node: Node, config: Values, planned: dict[str, str]
) -> None:
    for name, value in bench.plugin.settings.items():
        if isinstance(value, dict) and value and _holds(planned, value):
            found.add(node, "provider-entries", name)
            if bench.plugin not in STAMPS:
                STAMPS[bench.plugin] = _stamp(bench, node, config)
            stamp, outcome = STAMPS[bench.plugin], bench.plan(None, config)
            if stamp and outcome and _holds(outcome.planned[node], stamp["entries"]):
                found.add(node, "stamped", stamp)


def _stamp(bench: Bench, node: Node, config: Values) -> dict[str, Any]:
    """The entries that a flag of the provider block adds to each new object. It is left on."""
    plugin, usual = bench.plugin, bench.plugin.settings

    def planned(flag: Node, value: bool | None) -> dict[str, str]:
        plugin.configure(usual | {flag.name: value})
        outcome = bench.plan(None, config)
        return dict(outcome.planned[node]) if outcome else {}

    arguments = plugin.provider_block.children
    for flag in arguments:
        if flag.type != "bool" or node.name.split("_")[-1].rstrip("s") not in flag.name:
            continue
        unset, off, on = (planned(flag, value) for value in (None, False, True))
        if entries := {key: value for key, value in on.items() if key not in off}:
            # A setting that is named like the flag may say when else the entries are added.
            stem = flag.name.partition("_")[2]
            return {
                "entries": entries,
                "flag": flag.name,
                "default": _holds(unset, entries),
                "unsure-with": [other.name for other in arguments if other.name.startswith(stem)],
            }
    plugin.configure(usual)
    return {}


def _updates(bench: Bench, found: Findings, source: Node, planned: Values) -> None:
    """Which entries of the state stay, and whether a new entry forces replacement."""
    calm = {node: (value, None) for node, value in planned.items()}
    for node, value in planned.items():
        stray = {**value, "stray": "abcd"}
        outcome = bench.edit_small({**calm, node: (stray, None), source: (OWN, OWN)})
        if outcome and outcome.planned.get(node) == stray:
            # An entry goes once the map that lists the managed ones loses it.
            for ledger in [other for other in planned if other is not node] + [source]:
                before = {**planned.get(ledger, OWN), "stray": "abcd"}
                edits = {**calm, source: (OWN, OWN), node: (stray, None)}
                edits[ledger] = (before, edits[ledger][1])
                if (again := bench.edit_small(edits)) and again.planned.get(node) == value:
                    found.add(node, "keeps-others", ledger.name)
                    break
    outcomes = [
        bench.edit_small({**calm, source: (OWN, after)})
        for after in ({**OWN, "more": "efgh"}, {"own": "efgh"})
    ]
    for node in planned:
        forced = {outcome and node.names in outcome.replace for outcome in outcomes}
        if forced != {False}:
            found.add(node, "replace" if forced == {True} else "replace-maybe")
