"""Builds the two objects of a bench: the full one, and the small one with its variant."""
from __future__ import annotations

from functools import partial
from typing import Any, Callable, Iterator

from . import samples, small
from .bench import Bench, Outcome
from .plugin import Plugin, Unplannable
from .settings import DEFAULT_TAGS
from .shape import Node, Values
from .wire import UNKNOWN


def prepare(plugin: Plugin, type_name: str, root: Node, hints: dict[str, list[Any]]) -> Bench:
    bench = Bench(plugin, type_name, root, hints)
    bench.state = {node: _full_value(bench, node) for node in bench.nodes}
    least = small.find(
        plugin,
        type_name,
        root,
        bench.state,
        bench.samples,
        partial(_objection_to_new, bench),
        bench.needs,
    )
    bench.small_config = least or {}
    for node, value in bench.small_config.items():
        if isinstance(value, str) and value != (sample := bench.samples[node]).low:
            sample.low, sample.high, bench.state[node] = value, sample.low, value
    for node in bench.nodes:
        if bench.is_argument(node) and (
            node.parent is root or node.parent and bench.config.get(node.parent)
        ):
            bench.config[node] = bench.state[node]
    bench.arguments = [node for node in bench.config if bench.config[node] is not None]
    bench.full = dict(bench.state)
    bench.settled = _settle(bench)
    if least is None:
        bench.small_config = _stripped(bench)
    bench.small_state = _settle_small(bench)
    bench.variation = _vary(bench)
    return bench


def _objection_to_new(bench: Bench, config: Values) -> str:
    return "" if bench.plan(None, config) else bench.objection


def _stripped(bench: Bench) -> Values:
    """The full object, less the optional arguments that the provider can do without."""
    kept = {node: value for node, value in bench.config.items() if bench.is_present(node)}
    pending = [[node for node in kept if node.parent is bench.root and not node.required]]
    while pending:
        group = pending.pop()
        less = {n: value for n, value in kept.items() if not any(g.holds(n) for g in group)}
        if bench.plan(bench.state | dict.fromkeys(bench.config) | less, less):
            kept = less
        elif len(group) > 1:
            pending += [group[: len(group) // 2], group[len(group) // 2:]]
    return kept


def _settle_small(bench: Bench) -> Values:
    """What creating the small object would leave, with samples for what is unknown."""
    config = bench.small_config
    created = bench.plan(None, config)
    planned = created.planned if created else config
    bare = {
        node: None if value is UNKNOWN else value
        for node, value in planned.items()
        if node in config or value is UNKNOWN or not node.nesting
    }
    bare |= {
        node: bench.state[node]
        for node in bench.nodes
        if node.computed and node not in bench.config and planned.get(node, UNKNOWN) is UNKNOWN
    }
    filled = bare | {
        node: bench.state[node]
        for node, value in planned.items()
        if value is UNKNOWN and not node.nesting
    }
    return filled if bench.plan(filled, config) else bare


def _vary(bench: Bench) -> Values:
    """Other texts for the arguments of the small object that take any."""
    varied: Values = {
        node: samples.WORDS[1]
        for node, value in bench.small_config.items()
        if value == samples.WORDS[0] and not node.outer_set
    }
    # A provider may tell kinds of objects apart by the form of their ids.
    other_id = (
        {bench.by_path["id"]: samples.RESOURCE_ID} if bench.legacy and "id" in bench.by_path else {}
    )
    return next((more for more in (varied | other_id, varied) if bench.edit_small({}, more)), {})


def _full_value(bench: Bench, node: Node) -> Any:
    if node.nesting:
        return None if node.cut or node.path == "timeouts" else True
    if node not in bench.samples or not (node.settable or node.computed):
        return None
    if node.path == "tags_all":
        return {**DEFAULT_TAGS, **bench.samples[node].low}
    return bench.samples[node].low


def _settle(bench: Bench) -> Outcome:
    """Leaves out what the provider refuses, then takes over the values that it derives."""
    outcome = (
        bench.plan(bench.state, bench.config) or _mend_computed(bench) or _leave_out_refused(bench)
    )
    derived = {
        node: value
        for node, value in outcome.planned.items()
        if node.computed
        and node not in bench.config
        and not node.nesting
        and value is not UNKNOWN
        and value is not None
        and value != bench.state[node]
    }
    if derived:
        bench.state.update(derived)
        outcome = bench.plan(bench.state, bench.config) or outcome
    return outcome


def _mend_computed(bench: Bench) -> Outcome | None:
    """Validation never saw the computed values, but the newer framework checks their form
    too."""
    loose = [
        node
        for node in bench.nodes
        if node not in bench.config and bench.state[node] == samples.WORDS[0]
    ]
    for _ in loose:
        named = [
            node
            for node in loose
            if node.names == bench.objected_to and bench.state[node] == samples.WORDS[0]
        ]
        if not named:
            break
        sample = samples.next_try(named[0], bench.objection, [])
        bench.state[named[0]] = sample and sample.low
        if outcome := bench.plan(bench.state, bench.config):
            return outcome
    if samples.WORDS[0] not in bench.objection:
        return None
    for value in (samples.TIMES[0], samples.ARNS[0], None):
        state = {**bench.state, **{node: value for node in loose if node.path != "id" or value}}
        bare = {node: bench.config[node] for node in bench.arguments if node.required}
        if bench.plan({**state, **dict.fromkeys(bench.arguments), **bare}, bare):
            bench.state = state
            return bench.plan(bench.state, bench.config)
    return None


def _smaller_objects(bench: Bench) -> Iterator[Callable[[Node], bool]]:
    """A provider may insist on one of several optional arguments, or on a pair."""
    optional = [node for node in bench.arguments if node.parent is bench.root and not node.required]
    if bench.small_config:
        yield lambda node: bench.small_config.get(node) is not None
    yield lambda node: node.required
    for one in optional:
        yield lambda node: node.required or node is one
    for one in optional:
        yield lambda node: node.required or node is one or (
            node.parent is bench.root and not node.nesting
        )
    for one in optional:
        yield lambda node: node is not one
    for block in (node for node in optional if node.nesting):
        for one in (node for node in optional if not node.nesting):
            yield lambda node: node.required or node is one or node is block
    yield lambda node: False


def _leave_out_refused(bench: Bench) -> Outcome:
    leaves = [node for node in bench.arguments if not node.nesting]
    for kept in _smaller_objects(bench):
        absent = [node for node in bench.arguments if not kept(node)]
        for node in bench.arguments:
            value = bench.small_config.get(node, bench.full[node])
            bench.state[node] = bench.config[node] = value if kept(node) else None
        if outcome := bench.plan(bench.state, bench.config):
            break
    else:
        raise Unplannable(bench.objection)
    for depth in range(1, max(len(node.names) for node in bench.arguments) + 1):
        pending = [
            [node for node in absent if len(node.names) == depth and bench.is_present(node.parent)]
        ]
        while pending:
            group = pending.pop()
            if not group:
                continue
            if found := bench.edit({node: (bench.full[node],) * 2 for node in group}):
                outcome = found
                for node in group:
                    bench.state[node] = bench.config[node] = bench.full[node]
            elif len(group) > 1:
                pending += [group[len(group) // 2:], group[: len(group) // 2]]
    bench.fragile = {node for node in leaves if bench.config[node] is None}
    return outcome
