"""Finds the one other argument that decides what an edit does."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

from .bench import Bench, Edits, Outcome
from .shape import Node, Values

MOST_CHOICES = 10
MOST_TRIED_SINGLY = 40


@dataclass
class Condition:
    """It holds while `switch` has one of `values`, or without those, while it is set."""

    switch: Node
    values: list[Any] | None
    # A value with which it was seen not to hold.
    otherwise: Any


def positions(bench: Bench, node: Node) -> list[Any]:
    """The values of an argument that has only a few."""
    if node.type == "bool":
        return [False, True]
    choices: list[Any] = bench.samples[node].choices if node in bench.samples else []
    if not 0 < len(choices) <= MOST_CHOICES:
        return []
    return choices + [None] * (not node.required and not node.computed)


def explain(
    bench: Bench, edits: Edits, happens: Callable[[Outcome], bool], other: Values
) -> Condition | None:
    """When `happens` is true, by how the small object differs from `other`."""

    def observe(values: Values) -> bool | None:
        outcome = bench.edit_small(edits, values)
        return happens(outcome) if outcome else None

    def flips(group: list[Node]) -> bool:
        return observe({node: other[node] for node in group}) is (not usual)

    usual, least = observe({}), dict(bench.small_config)
    for edited in edits:
        least |= bench.needs.get(edited, {})
    suspects = [
        node
        for node in bench.arguments
        if other.get(node) is not None
        and other[node] != least.get(node)
        and not node.outer_set
        and not any(node.holds(edited) or edited.holds(node) for edited in edits)
        and (len(node.names) <= 2 or any(node.parent is edited.parent for edited in edits))
    ]
    if usual is None:
        return None
    if not (switch := _culprit(suspects, flips)):
        return _among_the_least(bench, edits, usual, observe)
    if tried := positions(bench, switch):
        seen = [(value, observe({switch: value})) for value in tried]
        values = [value for value, result in seen if result]
        if least.get(switch) is None and usual and switch.computed:
            values.append(None)
        others = [value for value, result in seen if result is False]
        return Condition(switch, values, others[0] if others else None) if values else None
    if least.get(switch) is not None:
        return None
    # Any value must do, or the condition is on values that cannot be listed.
    if not switch.nesting and observe({switch: bench.samples[switch].high}) is usual:
        return None
    return Condition(switch, [None], other[switch]) if usual else Condition(switch, None, None)


def _among_the_least(
    bench: Bench, edits: Edits, usual: bool, observe: Callable[[Values], bool | None]
) -> Condition | None:
    """Both objects may have the argument that decides."""
    for node in bench.small_config:
        if not node.required and not any(node.holds(edited) for edited in edits):
            if observe({node: None}) is (not usual):
                return (
                    Condition(node, None, None)
                    if usual
                    else Condition(node, [None], bench.full[node])
                )
    return None


def _culprit(suspects: list[Node], flips: Callable[[list[Node]], bool]) -> Node | None:
    group = suspects
    while len(group) > 1:
        halves = group[: len(group) // 2], group[len(group) // 2:]
        if not (half := next(filter(flips, halves), None)):
            break
        if len(group := half) == 1:
            return group[0]
    # The provider may refuse some of them, which hides the others.
    return next((node for node in group[:MOST_TRIED_SINGLY] if flips([node])), None)
