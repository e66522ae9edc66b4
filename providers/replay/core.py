"""What Terraform does around a provider's plan: the proposal before it, and the action after."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from measure.plugin import Crash, Plugin, Unplannable
from measure.shape import Node

from .objects import Body, holds_unknown, is_known, ordered, value_at


@dataclass
class Answer:
    action: str
    replace: list[str]
    after: Body
    legacy: bool


def plan(
    plugin: Plugin, type_name: str, root: Node, prior: Body | None, config: Body
) -> Answer | None:
    """None if the provider refuses."""
    try:
        reply = plugin.plan(type_name, prior, propose(root, prior, config), config)
    except (Crash, Unplannable):
        return None
    if reply.problems or not reply.planned:
        return None
    planned = ordered(root, reply.planned)
    if prior is None:
        return Answer("create", [], planned, reply.legacy)
    # A provider may name paths that do not change.
    forcing = {
        ".".join(step for step in steps if isinstance(step, str))
        for steps in reply.replace_steps
        if holds_unknown(new := value_at(planned, steps)) or new != value_at(prior, steps)
    }
    if not forcing:
        return Answer("no-op" if planned == prior else "update", [], planned, reply.legacy)
    successor = plan(plugin, type_name, root, None, config)
    return successor and Answer("replace", sorted(forcing), successor.after, reply.legacy)


def propose(node: Node, prior: Any, config: Any) -> Any:
    """`config`, with the prior value of each computed attribute that it leaves out."""
    if not is_known(prior) or not is_known(config):
        return config
    out = {}
    for child in node.children:
        value, old = config[child.name], prior.get(child.name)
        if value is None and child.computed:
            value = old
        elif child.type is None and is_known(value) and is_known(old):
            value = _propose_nested(child, old, value)
        out[child.name] = value
    return out


def _propose_nested(node: Node, prior: Any, config: Any) -> Any:
    if node.nesting == "single":
        return propose(node, prior, config)
    if node.nesting == "map":
        return {key: propose(node, prior.get(key), config[key]) for key in config}
    if node.nesting == "list":
        return [propose(node, value_at(prior, (i,)), element) for i, element in enumerate(config)]
    # An element of a set goes with the prior one that it could have become.
    left, out = list(prior), []
    for element in config:
        match = next(
            (old for old in left if ordered(node, propose(node, old, element)) == old), None
        )
        if match is not None:
            left.remove(match)
        out.append(element if match is None else match)
    return out
