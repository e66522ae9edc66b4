"""What adding and removing a block does."""
from __future__ import annotations

from .bench import Bench, Edits, Outcome
from .findings import Findings, same
from .shape import Node
from .wire import UNKNOWN

DEEPEST_ZERO_BLOCK = 3


def measure(bench: Bench, found: Findings) -> None:
    containers = [node for node in bench.arguments if node.nesting]
    for depth in sorted({len(node.names) for node in containers}):
        level = [node for node in containers if len(node.names) == depth]
        removed = bench.survey({node: (True, None) for node in level})
        added = bench.survey({node: (None, True) for node in level})
        for node in level:
            if node.outer_set and bench.legacy and not (node.required or bench.huge):
                # Together, the edits make a new element of the set, which keeps nothing.
                removed.update(bench.survey({node: (True, None)}))
            _judge_removal(bench, found, node, removed.get(node))
            if not node.outer_set:
                _judge_replacement(bench, found, node, added.get(node), removed.get(node))
        _unknown_when_new(bench, found, [node for node in level if found.has(node, "kept")])
    if bench.legacy and not bench.huge:
        _zero_blocks(bench, found, containers)
    _timeouts(bench, found)


def _zero_blocks(bench: Bench, found: Findings, containers: list[Node]) -> None:
    """A provider may take a block that switches nothing on to be the same as none."""
    blocks = [
        node
        for node in containers
        if not node.required
        and not node.outer_set
        and all(child.type == "bool" for child in node.children if child.required)
    ]
    for depth in range(1, DEEPEST_ZERO_BLOCK + 1):
        level = [node for node in blocks if len(node.names) == depth]
        for node, outcome in bench.survey_small(dict.fromkeys(level, (None, True))).items():
            if outcome.planned.get(node) is None and _counts_when_full(bench, node):
                found.add(node, "inert-if-zero")
                new = bench.plan(None, bench.small_with({node: True}))
                if new and new.planned.get(node) is None:
                    found.add(node, "inert-if-new")
        level = [n for n in level if not (n.computed or found.words[n] & {"kept", "emptied"})]
        for node, outcome in bench.survey_small(dict.fromkeys(level, (True, None))).items():
            if outcome.planned.get(node) is True:
                found.add(node, "kept-if-zero")


def _counts_when_full(bench: Bench, block: Node) -> bool:
    high: Edits = {
        node: (None, bench.samples[node].high)
        for node in block.children
        if node in bench.arguments and not node.nesting
    }
    added: Edits = {block: (None, True)}
    bare, full = bench.edit_small(added), bench.edit_small(high | added)
    return bool(bare and not bare.planned.get(block) and full and full.planned.get(block))


def _judge_removal(bench: Bench, found: Findings, node: Node, outcome: Outcome | None) -> None:
    if not outcome or node.computed or outcome.planned.get(node) is not True:
        return
    if found.has(node, "unhashed"):
        return
    # A default looks kept when it is merely filled in again.
    high = {
        inner: (sample.low if sample.high == found.default(inner) else sample.high,) * 2
        for inner in node.below()
        if (sample := bench.samples.get(inner)) and bench.is_present(inner)
    }
    again = bench.edit({**high, node: (True, None)})
    steady = all(
        same(again.planned.get(inner), high[inner][0])
        if again
        else same(outcome.planned.get(inner), bench.state[inner])
        for inner in high
    )
    found.add(node, "kept" if steady else "emptied")


def _unknown_when_new(bench: Bench, found: Findings, kept: list[Node]) -> None:
    """A schema cannot say that a block is computed, but the plan of a new object shows it."""
    if kept and not bench.huge:
        outcome = bench.plan(None, {**bench.config, **dict.fromkeys(kept)})
        for node in kept:
            if not outcome or outcome.planned.get(node) is UNKNOWN:
                found.add(node, "unknown-if-new")


def _judge_replacement(
    bench: Bench, found: Findings, node: Node, added: Outcome | None, removed: Outcome | None
) -> None:
    verdicts = {"set": added, "unset": removed}
    if node.nesting == "set" and any(
        outcome and node.names in outcome.replace for outcome in verdicts.values()
    ):
        # With a bare element, it is the set's own doing and not that of an argument in it.
        bare = {inner: (None, None) for inner in node.children if not inner.required}
        verdicts = {
            "set": bench.edit({**bare, node: (None, True)}) or added,
            "unset": bench.edit({**bare, node: (True, None)}) or removed,
        }
    if found.has(node, "kept") or found.has(node, "emptied") or node.computed:
        del verdicts["unset"]
    forced = [
        word for word, outcome in verdicts.items() if outcome and node.names in outcome.replace
    ]
    if len(forced) == len(verdicts):
        found.add(node, "replace")
    else:
        for word in forced:
            found.add(node, "replace-if-" + word)


def _timeouts(bench: Bench, found: Findings) -> None:
    for node in bench.root.children:
        if node.path == "timeouts" and node.children:
            outcome = bench.edit(
                {node: (True, True), **{child: ("1m", "2m") for child in node.children}}
            )
            if outcome and bench.legacy:
                found.add(node, "passive")
