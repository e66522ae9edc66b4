"""What a provider makes of an argument or block that is not written."""
from __future__ import annotations

from typing import Any

from .bench import Bench, Edits
from .findings import Findings, same
from .samples import WORDS
from .shape import Node, Values
from .wire import UNKNOWN

MOST_CHOICES = 6
MOST_CREATIONS = 36
MOST_SET_MEMBERS = 60


def measure(bench: Bench, found: Findings) -> None:
    optional = [node for node in bench.arguments if not node.nesting and not node.required]
    created = _create(bench)
    from_low, from_high = (
        {
            node: outcome.planned.get(node)
            for node, outcome in bench.survey(
                {node: (getattr(bench.samples[node], end), None) for node in optional}
            ).items()
        }
        for end in ("low", "high")
    )
    for node in bench.nodes:
        if node.path == "tags_all" and node in bench.samples and "tags" in bench.by_path:
            outcome = bench.edit({node: (bench.samples[node].low, None)})
            if outcome and outcome.planned[node] == bench.full[node]:
                found.add(node, "tags-all")
                blank = bench.plan(None, bench.small_with({bench.by_path["tags"]: {"one": ""}}))
                if blank and blank.planned[node] is UNKNOWN:
                    found.add(node, "unknown-if-blank")
    for node in bench.arguments:
        # Blocks and the attributes of an object type have no flag to say that they are computed.
        if created.get(node) is UNKNOWN and not node.computed and node.parent is not bench.root:
            found.add(node, "unknown-if-new")
            if not node.block:
                found.add(node, "kept")
    for node in optional:
        if node in from_low or node in from_high:
            seen = {"low": from_low, "high": from_high}
            results = [
                (getattr(bench.samples[node], end), seen[end][node])
                for end in seen
                if node in seen[end]
            ]
            _judge_leaf(bench, found, node, created.get(node), results)
        elif not node.computed and created.get(node) not in (None, "", [], {}, UNKNOWN):
            found.add(node, "default", created[node])
    for node in optional:
        if (
            node.computed
            and not bench.legacy
            and "default" in found.words[node]
            and node.parent is bench.root
        ):
            _confirm_default(bench, found, node)
    _nested_values(found, created)
    bench.defaults = {node: found.default(node) for node in optional}
    if bench.legacy:
        _set_members(
            bench, found, [node for node in optional if node.outer_set and not node.computed]
        )
        _choices(
            bench, found, [node for node in optional if not node.outer_set and not node.computed]
        )
        _blank_state(bench, found)


def _create(bench: Bench) -> Values:
    """The plans for the small object when new, and for that with as many blocks as it can take."""
    created: Values = {}
    blocks = [node for node in bench.arguments if node.nesting]
    # A block shows that it is computed only where it is left out.
    depths = range(max((len(node.names) for node in blocks), default=0), -1, -1)
    pending = [[node for node in blocks if len(node.names) <= depth] for depth in depths]
    for _ in range(MOST_CREATIONS):
        if not pending:
            break
        group = pending.pop()
        config = bench.small_with(dict.fromkeys(group, True))
        if outcome := bench.plan(None, config):
            fresh = {n: value for n, value in outcome.planned.items() if config.get(n) is None}
            created = fresh | created
        elif len(group) > 1:
            pending += [group[: len(group) // 2], group[len(group) // 2:]]
    # The provider may insist on an argument that it can also fill from its own block.
    for node in bench.root.children:
        if node.path in bench.provided and node not in created:
            if outcome := bench.plan(None, {**bench.config, node: None}):
                created[node] = outcome.planned[node]
    return created


def _nested_values(found: Findings, created: Values) -> None:
    """The computed values that are blank in a new block. `creation` sees to those at the top."""
    for node, value in created.items():
        if (
            node.computed
            and len(node.names) > 1
            and not node.nesting
            and not value
            and found.default(node) is None
        ):
            found.add(node, *(("null-if-new",) if value is None else ("initial", value)))


def _judge_leaf(
    bench: Bench, found: Findings, node: Node, created: Any, results: list[tuple[Any, Any]]
) -> None:
    """`results` pair a value in state with what is planned once it is no longer written."""
    (low, from_low), (high, from_high) = results[0], results[-1]
    default = None if created is UNKNOWN else created
    if default is None and from_low == from_high and from_low is not UNKNOWN and low != high:
        default = from_low or None
    if bench.legacy and isinstance(default, (list, dict, str)) and not default:
        default = None
    if WORDS[0] in str(default) or (node.path in bench.hinted and node.path not in bench.provided):
        default = None  # It follows from another argument.
    kept = [same(before, after) for before, after in results if not same(before, default)]
    if node.computed:
        if node.path in bench.provided:
            if default is not None:
                found.add(node, "from-provider" if not any(kept) else "initial-from-provider")
        elif default is not None and not any(kept) and (kept or not bench.legacy):
            found.add(node, "default", default)
            if created is UNKNOWN:
                found.add(node, "unknown-if-new")
        elif default is not None and isinstance(default, bool):
            found.add(node, "initial", default)
        elif kept and not from_low and not from_high:
            found.add(node, "cleared")
        return
    if default is not None:
        found.add(node, "default", default)
    if kept and all(kept) and node not in bench.deaf:
        found.add(node, "kept")


def _confirm_default(bench: Bench, found: Findings, node: Node) -> None:
    """What looks like a default while nothing is written may follow from another argument."""

    def planned(edits: Edits) -> Any:
        outcome = bench.edit({**edits, node: (bench.samples[node].low, None)})
        return outcome.planned.get(node) if outcome else default

    default = found.details[node]["default"]
    if planned({}) == default:
        return
    for other in bench.root.children:
        if other is not node and other.type == node.type and other in bench.arguments:
            values = [bench.samples[other].low, bench.samples[other].high]
            if [planned({other: (value, value)}) for value in values] == values:
                found.add(node, "default-from", other.name)
    if not found.has(node, "default-from"):
        found.remove(node, "default")


def _set_members(bench: Bench, found: Findings, members: list[Node]) -> None:
    """An edit to one member makes a new element of the set, which hides what happens to the
    others."""
    for node in members if len(members) <= MOST_SET_MEMBERS else []:
        value = bench.samples[node].high
        if not same(value, found.details[node].get("default")):
            outcome = bench.edit({node: (value, None)})
            if outcome and same(outcome.planned.get(node), value):
                found.add(node, "kept")


def _blank_state(bench: Bench, found: Findings) -> None:
    """Finds the values that make no change when the state has none, as after an import."""
    values: dict[Node, list[Any]] = {}
    for node in bench.arguments:
        if not node.nesting and not node.outer_set and node not in bench.deaf:
            sample = bench.samples[node]
            tried = [
                found.details[node].get("default"),
                sample.high,
                sample.low,
                *sample.choices[2:MOST_CHOICES],
            ]
            values[node] = [
                value for i, value in enumerate(tried) if value and value not in tried[:i]
            ]
    dropped: dict[Node, list[Any]] = {}
    for turn in range(max(map(len, values.values()), default=0)):
        edits = {node: (None, tried[turn]) for node, tried in values.items() if turn < len(tried)}
        for node, outcome in bench.survey(edits).items():
            if not outcome.planned.get(node):
                dropped.setdefault(node, []).append(edits[node][1])
    for node in dropped:
        # Alone in the small object, as another edit in the same plan may have been the cause.
        confirmed = [value for value in values[node] if _is_not_filled(bench, node, value, {})]
        if not confirmed:
            if not found.has(node, "inert"):
                found.add(node, "doubt-edit")
        elif confirmed == values[node] and (len(confirmed) > 1 or node.type == "bool"):
            found.add(node, "inert-if-blank")
        else:
            found.add(node, "blank-means", confirmed)
        if confirmed and not (found.has(node, "inert-with") or "inert-if" in found.words[node]):
            _filled_while(bench, found, node, confirmed[0])


def _is_not_filled(bench: Bench, node: Node, value: Any, setting: Values) -> bool:
    outcome = bench.edit_small({node: (None, value)}, dict(bench.setting.get(node, ())) | setting)
    return outcome is not None and not outcome.planned.get(node)


def _filled_while(bench: Bench, found: Findings, node: Node, value: Any) -> None:
    """A flag beside it may make the value count after all."""
    assert node.parent
    flags = [n for n in node.parent.children if n.type == "bool" and n in bench.arguments]
    for flag in [flag for flag in flags if flag is not node][:MOST_CHOICES]:
        if (
            outcome := bench.edit_small({node: (None, value)}, {flag: True})
        ) and outcome.planned.get(node):
            found.add(node, "inert-only-if", {flag.path: [False]})
            return


def _choices(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    """Finds the choices that a provider takes to be the same as none."""
    nodes = [node for node in nodes if not found.has(node, "kept")]
    for turn in range(MOST_CHOICES):
        chosen = {
            node: bench.samples[node].choices[turn]
            for node in nodes
            if turn < len(bench.samples[node].choices)
        }
        chosen = {
            node: value
            for node, value in chosen.items()
            if value != found.details[node].get("default")
        }
        for node, outcome in bench.survey(
            {node: (value, None) for node, value in chosen.items()}
        ).items():
            if outcome.planned.get(node) == chosen[node]:
                found.add(node, "kept-if", found.details[node].get("kept-if", []) + [chosen[node]])
