"""A resource type's schema as a tree of nodes, and objects with one element in each block."""
from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Iterator

from .wire import UNKNOWN, Message

NESTING = {1: "single", 2: "list", 3: "set", 4: "map", 5: "single"}
MOST_NODES = 1400
MOST_NODES_IN_FRAMEWORK = 300
# A provider rebuilds a huge recursive schema for every call, so such a type gets a short visit.
MOST_NODES_IF_HUGE = 150


@dataclass(eq=False)
class Node:
    """An attribute or a block. One that holds objects has a `nesting` and `children`."""

    name: str
    parent: Node | None
    type: Any = None
    nesting: str = ""
    block: bool = False
    required: bool = False
    least: int = 0
    most: int = 0
    settable: bool = True
    computed: bool = False
    write_only: bool = False
    cut: bool = False
    children: list[Node] = field(default_factory=list)
    unread: Any = None

    def __post_init__(self) -> None:
        above = self.parent
        self.names: tuple[str, ...] = above.names + (self.name,) if above else ()
        self.path = ".".join(self.names) or "."
        self.outer_set: Node | None = above and (
            above.outer_set or (above if above.nesting == "set" else None)
        )

    def below(self) -> Iterator[Node]:
        for child in self.children:
            yield child
            yield from child.below()

    def holds(self, other: Node) -> bool:
        return other.names[: len(self.names)] == self.names


# What an object holds: a value for a leaf, True for a container that has its one element.
Values = dict[Node, Any]


def read_type(block: bytes, protocol: int, budget: int = MOST_NODES) -> Node:
    """The tree of a schema block, as deep as the node budget allows."""
    root = Node("", None, nesting="single", block=True, unread=block)
    level = [root]
    while level:
        found = {node: list(_read_children(node, protocol)) for node in level}
        budget -= sum(map(len, found.values()))
        for node, children in found.items():
            node.cut = budget < 0 and node is not root
            node.children = [] if node.cut else sorted(children, key=lambda child: child.name)
        level = [child for node in level for child in node.children if child.nesting]
    return root


def _read_children(parent: Node, protocol: int) -> Iterator[Node]:
    if isinstance(parent.unread, dict):
        for name, kind in parent.unread.items():
            yield _typed(Node(name, parent), kind)
        return
    body = Message(parent.unread)
    for attribute in body.messages(2 if parent.block else 1):
        write_only = attribute.number(10 if protocol == 5 else 11)
        node = Node(
            attribute.text(1),
            parent,
            required=bool(attribute.number(4)),
            computed=bool(attribute.number(6)),
            write_only=bool(write_only),
            settable=bool(attribute.number(4) or attribute.number(5)) and not write_only,
        )
        if attribute.raw(2):
            yield _typed(node, json.loads(attribute.raw(2)))
        else:
            node.unread, node.nesting = attribute.raw(10), NESTING[attribute.message(10).number(3)]
            yield node
    for nested in body.messages(3) if parent.block else []:
        yield Node(
            nested.text(1),
            parent,
            nesting=NESTING[nested.number(3)],
            block=True,
            required=nested.number(4) > 0,
            least=nested.number(4),
            most=nested.number(5),
            unread=nested.raw(2),
        )


def _typed(node: Node, kind: Any) -> Node:
    node.type = kind
    if kind[0] == "object":
        node.nesting, node.unread = "single", kind[1]
    elif kind[0] in ("list", "set") and kind[1][0] == "object":
        node.nesting, node.unread = kind[0], kind[1][1]
    return node


def build(node: Node, values: Values) -> dict[str, Any]:
    """The object of `node` that holds `values`, with all else null or empty."""
    out: dict[str, Any] = {}
    for child in node.children:
        value = values.get(child)
        if child.nesting and value is True:
            value = build(child, values)
            if child.nesting != "single":
                value = {"key": value} if child.nesting == "map" else [value]
        elif value is None and child.block and child.nesting != "single":
            value = {} if child.nesting == "map" else []
        out[child.name] = value
    return out


def flatten(node: Node, body: dict[str, Any], out: Values) -> Values:
    """The reverse of `build`."""
    for child in node.children:
        value = body.get(child.name)
        if not child.nesting or value is None or value is UNKNOWN:
            out[child] = value
            continue
        elements = (
            [value]
            if child.nesting == "single"
            else list(value.values())
            if child.nesting == "map"
            else value
        )
        elements = [element for element in elements if isinstance(element, dict)]
        out[child] = True if elements else None
        if elements:
            # The older SDK may leave a blank element beside the real one in a set.
            flatten(child, max(elements, key=lambda element: sum(map(bool, element.values()))), out)
    return out


def propose(node: Node, prior: Values, config: Values, out: Values) -> Values:
    """Terraform's merge: a computed attribute that is not configured keeps its prior value."""
    for child in node.children:
        value = config.get(child)
        if value is None and child.computed:
            out[child] = prior.get(child)
            if child.nesting:
                out.update((inner, prior.get(inner)) for inner in child.below())
        else:
            out[child] = value
            if value is True and child.nesting:
                propose(child, prior if prior.get(child) else {}, config, out)
    return out
