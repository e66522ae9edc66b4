"""Arguments whose edits a provider drops, always or depending on another argument.

This runs first, and leaves on the bench the setting in which each such argument does count.
"""
from __future__ import annotations

from typing import Any, Iterator

from .bench import Bench, Setting
from .findings import Findings, same
from .shape import Node

MOST_CHOICES = 10
MOST_TURNS = 24
DEEPEST_SWITCH = 2


def measure(bench: Bench, found: Findings) -> None:
    if not bench.legacy:
        return
    leaves = [
        node
        for node in bench.arguments
        if not node.nesting
        and not node.outer_set
        and bench.samples[node].low != bench.samples[node].high
    ]
    switches = [
        node
        for node in bench.arguments
        if not node.nesting
        and not node.outer_set
        and (node.type == "bool" or bench.samples[node].choices)
        and len(node.names) <= DEEPEST_SWITCH
        and bench.is_present(node)
    ]
    others = [node for node in leaves if node not in switches]
    usual = _dropped(bench, others, ())
    usual.update(_dropped(bench, [node for node in switches if node in leaves], ()))
    stuck = [node for node in switches if usual.get(node) and _dropped(bench, [node], ()).get(node)]
    usual.update((node, node in stuck) for node in switches if node in usual)
    unusual: dict[Node, dict[Node, list[Any]]] = {}
    _turn(bench, switches, others + stuck, usual, unusual)
    bench.gates = {switch for causes in unusual.values() for switch in causes}
    rest = [
        node for node in switches if node in usual and node not in bench.gates and node not in stuck
    ]
    usual.update(_dropped(bench, rest, ()) if bench.gates else {})
    _turn(bench, [node for node in switches if node in bench.gates], rest, usual, unusual)
    for node, dropped in usual.items():
        _judge(bench, found, node, dropped, unusual.get(node, {}))
    for node in reversed(bench.arguments):
        settings = {
            bench.setting.get(child, ())
            for child in node.children
            if child in usual or child in bench.setting
        }
        if len(settings) == 1 and (setting := settings.pop()) and not node.holds(setting[0][0]):
            bench.setting[node] = setting


def _positions(bench: Bench, node: Node) -> list[Any]:
    """The values of an argument that has only a few."""
    if node.type == "bool":
        return [False, True]
    choices: list[Any] = bench.samples[node].choices
    return (
        choices + [None] * (not node.required and not node.computed)
        if 0 < len(choices) <= MOST_CHOICES
        else []
    )


def _turn(
    bench: Bench,
    switches: list[Node],
    moving: list[Node],
    usual: dict[Node, bool],
    unusual: dict[Node, dict[Node, list[Any]]],
) -> None:
    moving = [node for node in moving if node in usual and node not in bench.fragile]
    for setting in _settings(bench, switches):
        near = [
            node
            for node in moving
            if node not in dict(setting)
            and any(switch.parent and switch.parent.holds(node) for switch, _ in setting)
        ]
        for node, dropped in _dropped(bench, near, setting).items():
            for switch, position in setting:
                if dropped != usual[node] and switch.parent and switch.parent.holds(node):
                    unusual.setdefault(node, {}).setdefault(switch, []).append(position)


def _settings(bench: Bench, switches: list[Node]) -> Iterator[Setting]:
    """One top-level switch at a time; then one in each block at a time, as it acts only there."""
    by_parent: dict[Node | None, list[tuple[Node, Any]]] = {}
    for node in sorted(switches, key=lambda node: bool(node.type == "bool")):
        by_parent.setdefault(node.parent, []).extend(
            (node, position)
            for position in _positions(bench, node)
            if position != bench.state[node]
        )
    yield from ((move,) for move in by_parent.pop(bench.root, [])[:MOST_TURNS])
    for turn in range(min(MOST_TURNS, max(map(len, by_parent.values()), default=0))):
        yield tuple(moves[turn] for moves in by_parent.values() if turn < len(moves))


def _dropped(bench: Bench, nodes: list[Node], setting: Setting) -> dict[Node, bool]:
    edits = bench.raising(nodes)
    if not setting:
        seen = bench.survey(edits)
    elif edits and (outcome := bench.edit(edits, setting)):
        seen = dict.fromkeys(edits, outcome)
    else:
        return {}
    return {node: same(outcome.planned.get(node), edits[node][0]) for node, outcome in seen.items()}


def _judge(
    bench: Bench, found: Findings, node: Node, dropped: bool, causes: dict[Node, list[Any]]
) -> None:
    if not dropped:
        if causes:
            found.add(node, "inert-if", {switch.path: values for switch, values in causes.items()})
    elif len(causes) == 1:
        ((switch, live),) = causes.items()
        bench.setting[node] = ((switch, live[0]),)
        found.add(
            node, "inert-if", {switch.path: [p for p in _positions(bench, switch) if p not in live]}
        )
    elif not causes and (rival := _rival(bench, node)):
        bench.setting[node] = ((rival, None),)
        bench.gates.add(rival)
        found.add(node, "inert-with", rival.name)
    else:
        bench.deaf.add(node)
        found.add(node, "loose")


def _rival(bench: Bench, node: Node) -> Node | None:
    """The one top-level argument without which an edit to `node` counts."""

    def releases(group: list[Node]) -> bool:
        return _dropped(bench, [node], tuple((other, None) for other in group)).get(node) is False

    group = [
        other
        for other in bench.root.children
        if bench.is_present(other) and not other.required and not other.holds(node)
    ]
    while group and releases(group):
        if len(group) == 1:
            return group[0]
        half = group[:len(group) // 2]
        group = half if releases(half) else group[len(group) // 2:]
    return None
