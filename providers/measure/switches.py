"""Arguments whose edits a provider drops, always or depending on another argument.

This runs first, and leaves on the bench the setting in which each such argument does count.
"""
from __future__ import annotations

from typing import Any, Iterator

from .bench import Bench, Outcome, Setting
from .conditions import explain, positions
from .findings import Findings, same
from .samples import ADDRESSES, ARNS, LINKS, RANGES, WORDS, sample_of
from .shape import Node, Values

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
    for node in others:
        if usual.get(node) and _counts_in_another_form(bench, node):
            usual[node] = False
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


def _counts_in_another_form(bench: Bench, node: Node) -> bool:
    """To a provider that parses a value, all values that do not parse may be the same."""
    usual = bench.samples[node]
    if usual != sample_of(node.type, *WORDS):
        return False
    for pair in (LINKS, ARNS, ADDRESSES, RANGES):
        bench.samples[node] = sample_of(node.type, *pair)
        if _dropped(bench, [node], ()).get(node) is False:
            return True
    bench.samples[node] = usual
    return False


def _turn(
    bench: Bench,
    switches: list[Node],
    moving: list[Node],
    usual: dict[Node, bool],
    unusual: dict[Node, dict[Node, list[Any]]],
) -> None:
    moving = [node for node in moving if node in usual and node not in bench.fragile | bench.apart]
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
            (node, position) for position in positions(bench, node) if position != bench.state[node]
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
    dropped = {node: same(seen[node].planned.get(node), edits[node][0]) for node in seen}
    for node in seen:
        if setting and not dropped[node]:
            bench.forced_in.setdefault(node, {})[setting] = seen[node].replaces(node)
    return dropped


def _judge(
    bench: Bench, found: Findings, node: Node, dropped: bool, causes: dict[Node, list[Any]]
) -> None:
    """`causes` are the positions in which the full object does otherwise. A rule is recorded only
    as far as the small object bears it out."""
    edit = bench.raising([node])[node]

    def drops(setting: Values) -> bool | None:
        outcome = bench.edit_small({node: edit}, setting)
        return same(outcome.planned.get(node), edit[0]) if outcome else None

    if not dropped and not causes:
        return
    bench.gates_of[node] |= causes.keys()
    if not dropped:
        if drops({}):
            bench.needs[node] = {switch: bench.config.get(switch) for switch in causes}
        for switch, values in causes.items():
            seen = [(value, drops({switch: value})) for value in values]
            if inert := [value for value, result in seen if result]:
                rules = found.details[node].get("inert-if", {})
                found.add(node, "inert-if", rules | {switch.path: inert})
            if len(inert) < len(values):
                found.add(node, "doubt-edit")
        return
    released = [bench.config | {switch: live[0]} for switch, live in causes.items()]
    others = released if released and drops({}) else [bench.config]
    if not any(learn(bench, found, node, edit, other) for other in others):
        found.add(node, "loose")
        # Its other facts can be measured wherever its edits count.
        (bench.apart if drops({}) is False else bench.deaf).add(node)


def learn(bench: Bench, found: Findings, node: Node, edit: Any, other: Values) -> bool:
    """Records when edits are dropped, by how the small object differs from `other`."""

    def is_dropped(outcome: Outcome) -> bool:
        return same(outcome.planned.get(node), edit[0])

    if not (condition := explain(bench, {node: edit}, is_dropped, other)):
        return False
    switch, values = condition.switch, condition.values
    if values is None:
        # A computed argument may count only where it is written.
        left = bench.edit_small({switch: (bench.full[switch], None), node: edit})
        is_written = switch.computed and left is not None and not is_dropped(left)
        found.add(node, "inert-with-written" if is_written else "inert-with", switch.path)
    else:
        found.add(node, "inert-if", found.details[node].get("inert-if", {}) | {switch.path: values})
    if not isinstance(condition.otherwise, (list, dict)):
        bench.setting[node] = ((switch, condition.otherwise),)
    bench.gates.add(switch)
    bench.gates_of[node].add(switch)
    if values is None or not (outcome := bench.edit({node: edit})) or is_dropped(outcome):
        bench.apart.add(node)
    return True


def holds(bench: Bench, found: Findings, node: Node, word: str, outcome: Outcome) -> bool:
    """Whether `node` has this word about another argument, and it applies to this object."""

    def value_at(path: str) -> Any:
        other = bench.by_path[path]
        if (value := outcome.config.get(other)) is not None:
            return value
        return outcome.state.get(other) if other.computed else found.default(other)

    details = found.details[node]
    if word == "inert-with-written":
        return word in details and bool(outcome.config.get(bench.by_path[details[word]]))
    if word == "inert-with":
        return word in details and bool(value_at(details[word]))
    rules = details.get(word, {})
    return any(same(value_at(path), value) for path in rules for value in rules[path])
