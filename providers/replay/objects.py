"""Whole objects of a resource type: their elements, and the ways to walk and rebuild them."""
from __future__ import annotations

from typing import Any, Callable, Iterator

from measure.plugin import Steps
from measure.shape import Node
from measure.wire import UNKNOWN

Body = dict[str, Any]


def is_known(value: Any) -> bool:
    return value is not None and value is not UNKNOWN


def is_blank(value: Any) -> bool:
    return value is not UNKNOWN and not value


def holds_unknown(value: Any) -> bool:
    if isinstance(value, (dict, list)):
        return any(map(holds_unknown, value.values() if isinstance(value, dict) else value))
    return value is UNKNOWN


def absent(node: Node) -> Any:
    """What the configuration holds for a node that is not written."""
    if node.block and node.nesting != "single":
        return {} if node.nesting == "map" else []
    return None


def is_argument(node: Node) -> bool:
    """The older SDK lets id be set, and aws tags_all, but nobody does."""
    return node.settable and not (node.computed and node.path in ("id", "tags_all"))


def elements(node: Node, value: Any) -> Iterator[tuple[Steps, Body]]:
    """The objects in a node's value, each with the steps that lead to it."""
    if not node.nesting or not is_known(value):
        return
    if node.nesting == "single":
        yield (), value
        return
    for key, element in value.items() if node.nesting == "map" else enumerate(value):
        if is_known(element):
            yield (key,), element


def with_elements(node: Node, value: Any, change: Callable[[Body], Any]) -> Any:
    for steps, element in list(elements(node, value)):
        value = replaced(value, steps, change(element))
    return value


def members(node: Node, body: Body, steps: Steps = ()) -> Iterator[tuple[Node, Steps, Any]]:
    """Every attribute and block in `body`, at any depth."""
    for child in node.children:
        at, value = steps + (child.name,), body.get(child.name)
        yield child, at, value
        for inner, element in elements(child, value):
            yield from members(child, element, at + inner)


def fits_counts(node: Node, body: Body) -> bool:
    """Terraform checks the numbers of blocks itself, so a provider may not."""
    return all(
        child.least <= len(value) <= (child.most or len(value))
        for child, _, value in members(node, body)
        if child.block and isinstance(value, list)
    )


def replaced(value: Any, steps: Steps, new: Any) -> Any:
    if not steps:
        return new
    copy = value.copy()
    copy[steps[0]] = replaced(value[steps[0]], steps[1:], new)
    return copy


def value_at(value: Any, steps: Steps) -> Any:
    for step in steps:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int):
            value = value[step] if step < len(value) else None
    return value


def ordered(node: Node, body: Any) -> Any:
    """`body` with sets in a fixed order and no number as text, so that == compares by value."""
    if not is_known(body):
        return body
    out = {}
    for child in node.children:
        value = body.get(child.name)
        if value and value is not UNKNOWN:
            value = with_elements(child, value, lambda element: ordered(child, element))
            if child.type == "number":
                value = _number(value)
            elif child.type in (["list", "number"], ["set", "number"]):
                value = list(map(_number, value))
            if child.nesting == "set" or child.type and child.type[0] == "set":
                value = sorted(value, key=repr)
                # Elements that are not wholly known may yet turn out to differ.
                value = [a for a, b in zip(value, value[1:]) if a != b or holds_unknown(a)] + value[
                    -1:
                ]
        out[child.name] = value
    return out


def _number(value: Any) -> Any:
    return float(value) if isinstance(value, str) else value
