"""Members of a set's elements that the older SDK leaves out of an element's identity."""
from __future__ import annotations

from .bench import Bench, Edits, Outcome
from .findings import Findings, same
from .shape import Node

MOST_MEMBERS = 24


def measure(bench: Bench, found: Findings) -> None:
    """An edit to such a member is dropped, so each plan edits only one member of each set."""
    members: dict[Node, list[Node]] = {}
    for node in bench.arguments if bench.legacy else []:
        if node.outer_set and node.parent is node.outer_set and bench.is_present(node):
            members.setdefault(node.outer_set, []).append(node)
    for turn in range(min(MOST_MEMBERS, max(map(len, members.values()), default=0))):
        nodes = [nodes[turn] for nodes in members.values() if turn < len(nodes)]
        edits: Edits = {node: (None, True) for node in nodes if node.nesting and not node.required}
        edits.update(bench.raising([node for node in nodes if not node.nesting]))
        edits = {node: edit for node, edit in edits.items() if edit[0] != edit[1]}
        for node, outcome in bench.survey(edits).items():
            if _is_dropped(node, edits, outcome):
                _judge(bench, found, node, edits)
    # Something tells elements apart. If nothing seems to, the provider hashed our samples alike.
    for nodes in members.values():
        if all(found.has(node, "unhashed") for node in nodes):
            for node in nodes:
                found.remove(node, "unhashed")
                found.add(node, "loose")


def _is_dropped(node: Node, edits: Edits, outcome: Outcome | None) -> bool:
    return outcome is not None and same(outcome.planned.get(node), edits[node][0])


def _judge(bench: Bench, found: Findings, node: Node, edits: Edits) -> None:
    if _is_dropped(node, edits, bench.edit_small({node: edits[node]})):
        found.add(node, "unhashed")
        if not found.has(node, "unknown-if-new"):
            found.remove(node, "kept")
    else:
        found.add(node, "loose")
