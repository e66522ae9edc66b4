"""The least configuration of a type that its provider validates and plans."""
from __future__ import annotations

import re
from typing import Callable

from .plugin import Crash, Plugin
from .repair import repair
from .samples import Sample
from .shape import Node, Values, build

DEMAND = re.compile(r"(?:one|all) of `([^`]*)` must be specified")
MOST_DEMANDS = 8


def opened(values: Values, full: Values, changes: Values) -> Values:
    """`values` with `changes`, the blocks around those, and what each such block requires."""
    values = dict(values)

    def fill(block: Node) -> None:
        for child in block.children:
            if child.required and values.get(child) is None:
                values[child] = full[child]
                fill(child)

    for node, value in changes.items():
        above = node if node.nesting else node.parent
        while value is not None and above and above.parent and not values.get(above):
            values[above] = True
            fill(above)
            above = above.parent
    return values | changes


def find(
    plugin: Plugin,
    type_name: str,
    root: Node,
    full: Values,
    samples: dict[Node, Sample],
    objection_to: Callable[[Values], str],
    needs: dict[Node, Values],
) -> Values | None:
    """Where one of several arguments must be set, `needs` gets the one that makes way."""
    config = opened({}, full, {node: full[node] for node in root.children if node.required})
    by_names = {node.names: node for node in root.below()}
    for _ in range(MOST_DEMANDS):
        try:
            problems = plugin.validate(type_name, build(root, config))
        except Crash:
            break
        demands = [
            [node for path in demand[1].split(",") if (node := _named(by_names, path))]
            for problem in problems
            if (demand := DEMAND.search(problem.text))
        ]
        demanded = [nodes for nodes in demands if any(config.get(node) is None for node in nodes)]
        if not demanded:
            break
        chosen, *others = (node for node in demanded[0] if config.get(node) is None)
        config = opened(config, full, {chosen: full[chosen]})
        if len(others) + 1 == len(demanded[0]):
            needs.update((other, {chosen: None}) for other in others)
    if not (objection := objection_to(config)):
        return config
    changes = repair(
        lambda changes: objection_to(opened(config, full, changes)),
        objection,
        config,
        samples,
        [node for node in root.below() if node.settable and full[node] is not None],
    )
    return opened(config, full, changes) if changes else None


def _named(by_names: dict[tuple[str, ...], Node], path: str) -> Node | None:
    node = by_names.get(tuple(name for name in path.strip().split(".") if not name.isdigit()))
    return node if node and node.settable else None
