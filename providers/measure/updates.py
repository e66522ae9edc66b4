"""What an update does to the values that the provider computes."""
from __future__ import annotations

from .bench import Bench, Edits, Outcome
from .findings import Findings, same
from .shape import Node
from .wire import UNKNOWN

REPLACING = {
    "replace",
    "replace-if-raised",
    "replace-with-element",
    "replace-between",
    "replace-maybe",
}


def measure(bench: Bench, found: Findings) -> None:
    movable = [
        node
        for node in bench.arguments
        if not node.nesting
        and bench.is_present(node)
        and bench.samples[node].low != bench.samples[node].high
        and not found.words[node] & REPLACING
    ]
    if bench.legacy:
        _triggered(bench, found, movable)
    else:
        _recomputed(bench, found, movable)


def _unset_computed(bench: Bench, found: Findings) -> Edits:
    """Takes the optional computed arguments out of the configuration, but not the blocks around
    others."""
    return {
        node: (bench.state[node], None)
        for node in bench.arguments
        if node.computed
        and bench.is_present(node)
        and not found.words[node] & {"default", "cleared"}
        and not (node.nesting and bench.legacy)
        and not node.outer_set
    }


def _disturbed(
    bench: Bench, found: Findings, outcome: Outcome | None, calm: Outcome, edits: Edits
) -> set[Node]:
    """The computed values, not configured, that a plan does not leave as they were."""
    if not outcome:
        return set()
    return {
        node
        for node in bench.nodes
        if (node.computed or node.block)
        and node in outcome.planned
        and not found.words[node] & {"tags-all", "mirrors"}
        and (edits[node][1] if node in edits else bench.config.get(node)) is None
        and outcome.planned[node] is not None
        and not same(outcome.planned[node], calm.planned.get(node))
    }


def _recomputed(bench: Bench, found: Findings, movable: list[Node]) -> None:
    """The newer framework forgets every computed value on an update, unless told to keep it."""
    # Any difference starts an update, so a type with nothing to edit in place gets one in its
    # state.
    causes = [node for node in movable if not node.outer_set] or [
        n for n in bench.arguments if not n.nesting
    ]
    unset = _unset_computed(bench, found)
    blamed: dict[Node, list[Node]] = {}
    example: dict[Node, Edits] = {}
    tried = _one_per_top_level(causes)
    for cause in list(tried):
        edits = {**{n: e for n, e in unset.items() if not n.holds(cause)}, **bench.raising([cause])}
        outcome = bench.edit(edits) or bench.edit(edits := bench.raising([cause]))
        if not outcome:
            tried.remove(cause)
            continue
        for node in _disturbed(
            bench, found, outcome, Outcome(bench.state, set(), {}, {}, {}), edits
        ):
            if not node.block:
                blamed.setdefault(node, []).append(cause)
                if outcome.planned[node] is not UNKNOWN or node not in example:
                    example[node] = edits
                if (
                    outcome.planned[node] is UNKNOWN
                    and node.names in outcome.replace
                    and cause in movable
                ):
                    found.add(node, "replace-if-recomputed")
    for node, culprits in blamed.items():
        if found.words[node] & {"default", "from-provider"}:
            continue
        _refine(bench, found, node, list(blamed), example[node])
        if len(culprits) >= len([cause for cause in tried if not node.holds(cause)]):
            found.add(node, "recomputed")
        else:
            found.add(node, "recomputed-by", [cause.names[0] for cause in culprits])


def _refine(bench: Bench, found: Findings, node: Node, disturbed: list[Node], edits: Edits) -> None:
    if (outcome := bench.edit(edits)) and outcome.planned.get(node) is not UNKNOWN:
        found.add(node, "recomputed-at-once")
    # Values such as an address and its DNS name come and go together, so all are blanked.
    blank: Edits = {
        other: (None, None)
        for other in disturbed
        if not other.nesting and edits.get(other, (None, None))[1] is None
    }
    if (
        node in blank
        and (outcome := bench.edit({**edits, **blank}))
        and outcome.planned.get(node) is None
    ):
        found.add(node, "recomputed-if-set")


def _one_per_top_level(nodes: list[Node]) -> list[Node]:
    return list({node.names[0]: node for node in reversed(nodes)}.values())[::-1]


def _triggered(bench: Bench, found: Findings, movable: list[Node]) -> None:
    """The older SDK keeps computed values, unless the provider's own code has a reason not to."""
    flags = [node for node in movable if node.type == "bool" and node.parent is bench.root]
    merged = {node.names for node in bench.nodes if found.has(node, "mirrors")}
    unset = _unset_computed(bench, found)
    if not (calm := bench.edit(unset, ())):
        unset, calm = {}, bench.settled
    sturdy = [node for node in movable if node not in bench.fragile]
    trials = [
        {**unset, **bench.raising([node for node in sturdy if (node in unset) == computed])}
        for computed in (False, True)
    ]
    if all(
        (outcome := bench.edit(edits, ()))
        and outcome.replace <= calm.replace | merged
        and not _disturbed(bench, found, outcome, calm, edits)
        for edits in trials
    ):
        return
    raised: Edits = {node: (True, True) for node in flags}
    if not (calm_raised := bench.edit({**unset, **raised}, ())):
        raised, calm_raised = {}, calm
    blamed: dict[Node, list[str]] = {}
    example: dict[Node, Edits] = {}
    for name in sorted({node.names[0] for node in movable}):
        group = [node for node in movable if node.names[0] == name]
        edits = {**unset, **raised, **bench.raising(group)}
        outcome = bench.edit(edits)
        if outcome and outcome.replace - calm_raised.replace - merged:
            flag = next(
                (
                    flag
                    for flag in raised
                    if flag not in group
                    and (lowered := bench.edit({**edits, flag: (False, False)}))
                    and lowered.replace <= calm_raised.replace | merged
                ),
                None,
            )
            for node in group:
                found.add(node, *(("replace-with-flag", flag.name) if flag else ("replace-maybe",)))
            continue
        for node in _disturbed(bench, found, outcome, calm_raised, edits):
            assert outcome
            if node.parent is bench.root or outcome.planned[node] is UNKNOWN:
                blamed.setdefault(node, []).append(name)
                if group[0] not in flags:
                    example[node] = edits
    for node, names in blamed.items():
        found.add(node, "recomputed-by", names)
        if node in example:
            _refine(bench, found, node, list(blamed), example[node])
        for flag in raised if node in example else []:
            edits = {**example[node], flag: (False, False)}
            if (outcome := bench.edit(edits)) and node not in _disturbed(
                bench, found, outcome, calm, edits
            ):
                found.add(node, "recomputed-only-if", flag.name)
