"""Holds what the full object showed against a second, small one.

Where they disagree, the argument that decides is looked for. Failing that, the fact is doubtful.
"""
from __future__ import annotations

from functools import partial
from typing import Any

from . import switches
from .bench import Bench, Edits, Outcome
from .conditions import explain
from .findings import Findings, same
from .replacement import edits_of_kind
from .shape import Node, Values
from .wire import UNKNOWN

GROUPS = 3
DEEPEST_BLOCK = 2
KINDS = ("raised", "lowered", "set", "unset")
CONDITIONAL = {"replace-maybe", "replace-with-flag", "replace-between", "replace-with-element"}


def measure(bench: Bench, found: Findings) -> None:
    leaves = [node for node in bench.arguments if not node.nesting and node not in bench.confirmed]
    plain = [node for node in leaves if not node.outer_set]
    confirmed: set[Node] = set()
    for kind in KINDS:
        edits = edits_of_kind(bench, found, plain, kind)
        if kind == "unset":
            edits.update(_removals_of_defaults(bench, found, plain))
        for node, outcome in _survey(bench, edits).items():
            if _disagrees(bench, found, node, kind, edits[node], outcome):
                # Another edit in the same plan may have been the cause.
                outcome = bench.survey_small({node: edits[node]}).get(node, outcome)
                _reconcile(bench, found, node, kind, edits[node], outcome)
            if not same(outcome.planned.get(node), edits[node][0]):
                confirmed.add(node)
    confirmed |= _set_members(bench, found, [node for node in leaves if node.outer_set])
    _settings(bench, found)
    _blocks(bench, found)
    for node in leaves:
        if node not in confirmed and not found.has(node, "replace-maybe"):
            found.add(node, "doubt-replace")
    found.add(bench.root, "confirmed")


def _survey(bench: Bench, edits: Edits) -> dict[Node, Outcome]:
    """Each plan holds only a part of the arguments, so that the object stays small."""
    seen: dict[Node, Outcome] = {}
    tops = {top.name: i for i, top in enumerate(bench.root.children)}
    for turn in range(GROUPS):
        part = {node: e for node, e in edits.items() if tops[node.names[0]] % GROUPS == turn}
        seen.update(bench.survey_small(part))
    return seen


def _removals_of_defaults(bench: Bench, found: Findings, nodes: list[Node]) -> Edits:
    edits: Edits = {}
    for node in nodes:
        if (default := found.details[node].get("default")) is not None:
            sample = bench.samples[node]
            edits[node] = (sample.low if same(sample.high, default) else sample.high, None)
    return {node: edit for node, edit in edits.items() if edit[0] != found.default(node)}


def _expects_drop(bench: Bench, found: Findings, node: Node, edit: Any, outcome: Outcome) -> bool:
    before, after = edit
    words, details = found.words[node], found.details[node]
    applies = partial(switches.holds, bench, found, node, outcome=outcome)
    if after is None:
        if "kept" in words or before in details.get("kept-if", []) or applies("no-default-if"):
            return True
        if node.computed and not words & {"default", "cleared", "from-provider"}:
            return True
        after = found.default(node)
    if before is None and ("inert-if-blank" in words or after in details.get("blank-means", [])):
        return "inert-only-if" not in words or applies("inert-only-if")
    moves = details.get("inert-between", [])
    return (before, after) in moves or any(
        map(applies, ("inert-if", "inert-with", "inert-with-written"))
    )


def _expects_replacement(found: Findings, node: Node, kind: str) -> bool | None:
    """None if the facts leave it open."""
    words = found.words[node]
    if words & CONDITIONAL or found.has(node, "replace-only") or "doubt-replace" in words:
        return None
    if (
        kind == "unset"
        and "default" in words
        and words & {"replace-if-raised", "replace-if-lowered"}
    ):
        return None
    return "replace" in words or "replace-if-" + kind in words


def _was_dropped(node: Node, edit: Any, outcome: Outcome) -> bool:
    return same(outcome.planned.get(node), edit[0])


def _drop_is_wrong(bench: Bench, found: Findings, node: Node, edit: Any, outcome: Outcome) -> bool:
    if same(edit[0], edit[1] if edit[1] is not None else found.default(node)):
        return False
    if found.words[node] & {"loose", "doubt-edit", "from-provider"} or (
        edit[1] is None and (found.has(node, "recomputed") or found.has(node, "stored"))
    ):
        return False
    return _was_dropped(node, edit, outcome) != _expects_drop(bench, found, node, edit, outcome)


def _disagrees(
    bench: Bench, found: Findings, node: Node, kind: str, edit: Any, outcome: Outcome
) -> bool:
    if _drop_is_wrong(bench, found, node, edit, outcome):
        return True
    return not _was_dropped(node, edit, outcome) and _expects_replacement(found, node, kind) is (
        not outcome.replaces(node)
    )


def _reconcile(
    bench: Bench, found: Findings, node: Node, kind: str, edit: Any, outcome: Outcome
) -> None:
    if _drop_is_wrong(bench, found, node, edit, outcome):
        dropped = _was_dropped(node, edit, outcome)
        if edit[1] is None:
            # A computed value that the provider works out anew is the same in an untouched object.
            planned = outcome.planned.get(node)
            is_derived = node.computed and planned and not dropped
            if planned is not UNKNOWN:
                found.add(node, "doubt-value" if is_derived else "doubt-unset")
        elif not dropped:
            found.add(node, "doubt-drop")
        elif kind not in ("raised", "lowered") or not switches.learn(
            bench, found, node, edit, bench.config
        ):
            found.add(node, "doubt-edit")
    elif _disagrees(bench, found, node, kind, edit, outcome):
        _learn_replacement(bench, found, node, edit, bench.config)


def _learn_replacement(bench: Bench, found: Findings, node: Node, edit: Any, other: Values) -> None:
    """The small object and `other` disagree on whether this edit forces replacement."""
    condition = explain(bench, {node: edit}, lambda outcome: outcome.replaces(node), other)
    found.remove(node, *[word for word in found.words[node] if word.startswith("replace")])
    if not condition:
        found.add(node, "doubt-replace")
        return
    switch, values = condition.switch, condition.values
    setting = {switch: values[0] if values else bench.full[switch]}
    forced = {
        name: outcome.replaces(node)
        for name in KINDS
        if (edits := edits_of_kind(bench, found, [node], name))
        and (outcome := bench.edit_small(edits, setting))
        and not _was_dropped(node, edits[node], outcome)
    }
    if all(forced.values()):
        found.add(node, "replace")
    for name in forced if not all(forced.values()) else []:
        if forced[name]:
            found.add(node, "replace-if-" + name)
    if values:
        found.add(node, "replace-only-if", {switch.path: values})
    else:
        found.add(node, "replace-only-with", switch.path)


def _settings(bench: Bench, found: Findings) -> None:
    """The full object was also edited with each flag and choice turned."""
    for node, forced in bench.forced_in.items():
        expected = _expects_replacement(found, node, "raised")
        odd = [setting for setting in forced if forced[setting] is (not expected)]
        if expected is None or not odd:
            continue
        edits = bench.raising([node])
        if (alone := bench.edit(edits, odd[0])) and alone.replaces(node) != expected:
            _learn_replacement(bench, found, node, edits[node], bench.config | dict(odd[0]))


def _set_members(bench: Bench, found: Findings, members: list[Node]) -> set[Node]:
    """Those that force replacement were seen to do so in a full element and in a bare one."""
    forcing = {node for node in members if found.has(node, "replace")}
    sets = {node.outer_set for node in forcing}
    calm = [node for node in members if node.outer_set not in sets]
    seen = _survey(bench, bench.raising(calm))
    # Beside a member that forces replacement, the others were each tried in a bare element.
    return set(members) - set(calm) | {node for node in seen if not seen[node].replaces(node)}


def _blocks(bench: Bench, found: Findings) -> None:
    for depth in range(1, DEEPEST_BLOCK + 1):
        level = [
            node
            for node in bench.arguments
            if node.nesting
            and not node.required
            and not node.outer_set
            and len(node.names) == depth
        ]
        for kind, edit in (("set", (None, True)), ("unset", (True, None))):
            for node, outcome in bench.survey_small(dict.fromkeys(level, edit)).items():
                if outcome.planned.get(node) is UNKNOWN:
                    continue
                stays = outcome.planned.get(node) is edit[0]
                keeps = node.computed or bool(found.words[node] & {"kept", "emptied"})
                if kind == "unset" and stays != keeps:
                    if not stays or "kept-if-zero" not in found.words[node]:
                        found.add(node, "doubt-unset")
                elif not stays and node.nesting != "set":
                    forced = node.names in outcome.replace
                    if _expects_replacement(found, node, kind) is (not forced):
                        found.add(node, "doubt-replace")
