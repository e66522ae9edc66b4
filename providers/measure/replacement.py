"""Which edits force a replacement."""
from __future__ import annotations

from typing import Any

from .bench import Bench, Edits
from .findings import Findings, same
from .samples import WORDS
from .shape import Node
from .wire import UNKNOWN

MOST_CHOICES = 5
FROM_PROVIDER = {"from-provider", "initial-from-provider"}


def measure(bench: Bench, found: Findings) -> None:
    leaves = [node for node in bench.arguments if not node.nesting]
    plain = [node for node in leaves if not node.outer_set]
    kinds = {
        name: edits_of_kind(bench, found, plain, name)
        for name in ("raised", "lowered", "set", "unset", "unknown")
    }
    for turn in range(2, MOST_CHOICES):
        kinds[f"choice{turn}"] = {
            node: (sample.choices[turn - 1], sample.choices[turn])
            for node in plain
            if turn < len((sample := bench.samples[node]).choices)
        }
    verdicts: dict[Node, dict[str, bool]] = {node: {} for node in plain}
    partly_deaf: set[Node] = set()
    for name, edits in kinds.items():
        for node, outcome in bench.survey(edits).items():
            if not same(outcome.planned.get(node), edits[node][0]):
                verdicts[node][name] = outcome.replaces(node)
            elif name not in ("set", "unset", "unknown") and node not in bench.deaf:
                partly_deaf.add(node)
    for node, verdict in verdicts.items():
        if len(set(verdict.values())) > 1:
            # Another edit in the same plan may have been the cause.
            for name in [name for name, forced in verdict.items() if forced]:
                if alone := bench.edit({node: kinds[name][node]}):
                    verdict[name] = alone.replaces(node)
        _judge(bench, found, node, verdict)
        if found.has(node, "replace-maybe") or node in partly_deaf:
            _transitions(bench, found, node)
    _blanks(bench, found, plain)
    _unknown_settings(bench, found)
    _write_only_versions(bench, found)
    _set_members(bench, found, [node for node in leaves if node.outer_set])


def edits_of_kind(bench: Bench, found: Findings, nodes: list[Node], name: str) -> Edits:
    edits: Edits = {}
    for node in nodes:
        low, high = bench.samples[node].low, bench.samples[node].high
        default = found.details[node].get("default")
        other = low if same(high, default) else high
        pairs: dict[str, tuple[Any, Any]] = {
            "raised": (low, high),
            "lowered": (high, low),
            "unknown": (high, UNKNOWN),
        }
        if low == high and node.type == "string":
            pairs["raised"] = ("old", high)  # It has only one choice today.
        if not node.required and default is None:
            pairs.update(set=(None, other), unset=(other, None))
        if name in pairs and pairs[name][0] != pairs[name][1]:
            edits[node] = pairs[name]
    return edits


def _judge(bench: Bench, found: Findings, node: Node, verdict: dict[str, bool]) -> None:
    # A rule that looks into a value with a form, such as a range of addresses, may pass other
    # values.
    is_plain = (
        node.type != "string" or bench.samples[node].low == WORDS[0] or verdict.get("unknown", True)
    )
    forced = {name for name in verdict if verdict[name]}
    known = set(verdict) - {"unknown"}
    # A number may force replacement in one direction only, so one direction says little.
    sample = bench.samples[node]
    is_one_sided = (
        node.type == "number" and sample.low != sample.high and not (known >= {"raised", "lowered"})
    )
    if verdict and is_one_sided:
        found.add(node, "replace-maybe")
        for name in forced & {"raised", "lowered"}:
            found.add(node, "replace-if-" + name)
    elif not verdict and not found.has(node, "loose"):
        found.add(node, "replace-maybe")
    elif forced and forced >= known and is_plain:
        found.add(node, "replace")
        if not verdict.get("unknown", bench.legacy):
            found.add(node, "update-if-unknown")
    elif forced:
        between = {name for name in known if name not in ("set", "unset")}
        if between and forced >= between and is_plain:
            forced = forced - between | {"raised", "lowered"}
        elif forced == {"unknown"} or (node.type == "string" and forced & between):
            # Strings have no order, so the condition is on values that were not all tried.
            found.add(node, "replace-maybe")
            forced -= between
        for name in forced:
            found.add(node, "replace-if-" + name)


def _unknown_settings(bench: Bench, found: Findings) -> None:
    """For an unknown value, a provider may go by its own block, which the low value agrees with."""
    for node in bench.root.children:
        if "replace" in found.words[node] and found.words[node] & FROM_PROVIDER:
            low = bench.samples[node].low
            if (outcome := bench.edit_small({node: (low, UNKNOWN)})) and not outcome.replaces(node):
                is_dropped = outcome.planned[node] == low
                found.add(node, "inert-if-unknown" if is_dropped else "update-if-unknown")


def _blanks(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    """The newer framework tells null from empty, but some of its types forgive that here."""
    edits: Edits = {
        node: (None, {})
        for node in nodes
        if not bench.legacy and node.type[0] == "map" and "replace" in found.words[node]
    }
    for node, outcome in bench.survey(edits).items():
        if not outcome.replaces(node):
            found.add(node, "update-if-blank")


def _write_only_versions(bench: Bench, found: Findings) -> None:
    """A version counts only while its write-only argument is configured, in place of the ordinary
    one."""
    by_path = {node.path: node for node in bench.nodes}
    for secret in (node for node in bench.nodes if node.write_only and node in bench.samples):
        version, twin = by_path.get(secret.path + "_version"), by_path.get(
            secret.path.removesuffix("_wo")
        )
        if version in bench.arguments and version and "replace" not in found.words[version]:
            edits: Edits = {twin: (None, None)} if twin else {}
            edits.update({secret: (None, bench.samples[secret].low), **bench.raising([version])})
            outcomes = [bench.edit(edits), bench.edit_small(edits)]
            forced = [outcome.replaces(version) for outcome in outcomes if outcome]
            if any(forced):
                found.remove(version, "replace-maybe")
                found.add(version, "replace")
            if forced in ([True, True], [False, False]):
                bench.confirmed.add(version)


def _transitions(bench: Bench, found: Findings, node: Node) -> None:
    """With few enough choices, the condition can be had in full."""
    choices = bench.samples[node].choices
    moves = (
        [(old, new) for old in choices for new in choices if old != new]
        if len(choices) <= MOST_CHOICES
        else []
    )
    seen = {move: outcome for move in moves if (outcome := bench.edit({node: move}))}
    dropped = [move for move in seen if seen[move].planned.get(node) == move[0]]
    forced = [move for move in seen if seen[move].replaces(node)]
    if dropped:
        found.add(node, "inert-between", dropped)
    if forced and found.has(node, "replace-maybe"):
        found.remove(node, "replace-maybe")
        found.add(node, "replace-between", forced)


def _set_members(bench: Bench, found: Findings, members: list[Node]) -> None:
    edits: Edits = {node: (bench.samples[node].low, bench.samples[node].high) for node in members}
    seen = bench.survey(edits)
    for node in members:
        if node not in seen:
            found.add(node, "replace-maybe")
        elif seen[node].replaces(node):
            assert node.outer_set
            # An edit remakes the whole element, so any other argument in it could be the cause.
            bare: Edits = {
                other: (None, None)
                for other in node.outer_set.below()
                if not other.required and not other.holds(node)
            }
            before, after = edits[node]
            edit = {node: (before, after) if before != after else (None, after)}
            alone = bench.edit({**bare, **edit})
            if alone and alone.replaces(node):
                found.add(node, "replace")
            elif not alone or not (full := bench.edit(edit)) or full.replaces(node):
                found.add(node, "replace-with-element")
