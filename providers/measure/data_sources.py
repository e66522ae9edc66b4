"""The defaults that a data source records, so that an argument which is taken out can be told."""
from __future__ import annotations

from typing import Any

from .findings import Findings
from .plugin import Plugin
from .shape import Node, Values, build, flatten, read_type

PREFIX = "data."
# Only a read shows the defaults, and only these put their result together without an API.
OFFLINE_ENDING = "_document"
SAMPLES: dict[str, Any] = {"string": "sample", "number": 1, "bool": True}


def measurable(plugin: Plugin) -> set[str]:
    return {PREFIX + name for name in plugin.data_sources if name.endswith(OFFLINE_ENDING)}


def may_have_default(node: Node) -> bool:
    return node.settable and not (node.required or node.computed) and isinstance(node.type, str)


def least_config(node: Node, values: Values) -> Values:
    """What is required, and one element of each block in which a default could stand."""
    for child in node.children:
        if child.nesting and (
            child.required or child.block and any(map(may_have_default, child.below()))
        ):
            values[child] = True
            least_config(child, values)
        elif child.required and isinstance(child.type, str):
            values[child] = SAMPLES.get(child.type)
        elif child.required and child.type[0] in ("list", "set"):
            values[child] = [SAMPLES.get(str(child.type[1]))]
    return values


def measure(plugin: Plugin, label: str) -> list[str]:
    """No lines if the provider refuses the read."""
    name = label.removeprefix(PREFIX)
    root = read_type(plugin.data_sources[name], plugin.protocol)
    result = plugin.read(name, build(root, least_config(root, {})))
    if result is None:
        return []
    found = Findings()
    found.add(root, "measured")
    for node, value in flatten(root, result, {}).items():
        if value and may_have_default(node):
            found.add(node, "default", value)
    return list(found.lines(label))
