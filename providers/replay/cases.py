"""A case: one provider block, configuration and state, with the provider's answer."""
from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from measure.settings import PROJECT, REGION
from measure.shape import Node
from measure.wire import UNKNOWN

from .objects import Body, elements
from .tfhush import UNKNOWN_VALUE

# The sources of objects that are not from an example.
MADE_UP = INVENTED, VARIANT = "invented", "variant"
_AWS = {"region": REGION}
_GOOGLE = {"project": PROJECT, "region": "us-central1", "zone": "us-central1-a"}
# The provider blocks that cases are planned with. Each starts from the states that "plain" made,
# but for "retagged", which starts from those of "tagged".
PROVIDER_BLOCKS: dict[str, dict[str, dict[str, Any]]] = {
    "aws": {
        "plain": _AWS,
        "tagged": {**_AWS, "default_tags": {"tags": {"team": "a"}}},
        "retagged": {**_AWS, "default_tags": {"tags": {"team": "b"}}},
        "moved": {"region": "us-west-2"},
    },
    "google": {
        "plain": _GOOGLE,
        "tagged": {**_GOOGLE, "default_labels": {"team": "a"}},
        "retagged": {**_GOOGLE, "default_labels": {"team": "b"}},
        "moved": {"project": "another-project", "region": "us-east1", "zone": "us-east1-b"},
    },
}


@dataclass
class Case:
    type_name: str
    # The object's number within its type, and where it was found.
    number: int
    source: str
    # "create", "untouched", "provider", "upstream" when all that it refers to is being replaced, or
    # a kind of edit with the path that it is made to.
    kind: str
    path: str
    provider_block: str
    # The resource block's body in HCL, and the state's attributes in JSON.
    config: str
    state: str
    schema_version: int
    action: str
    replace: list[str]
    # None for a no-op.
    after: Body | None
    # The configuration again, as a value.
    written: Body
    legacy: bool


def provider_blocks(provider: str) -> dict[str, dict[str, Any]]:
    return PROVIDER_BLOCKS.get(provider, {"plain": {}})


def hcl_body(node: Node, body: Body) -> str:
    lines = []
    for child in node.children:
        value = body[child.name]
        if child.block:
            for steps, element in elements(child, value):
                label = json.dumps(steps[0]) if child.nesting == "map" else ""
                lines.append(f"{child.name} {label}{{\n{hcl_body(child, element)}}}\n")
        elif value is not None:
            lines.append(f"{child.name} = {hcl_value(value)}\n")
    return "".join(lines)


def hcl_value(value: Any) -> str:
    if value is UNKNOWN:
        return UNKNOWN_VALUE
    if isinstance(value, dict):
        return "{" + ", ".join(f"{hcl_value(k)} = {hcl_value(value[k])}" for k in value) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(hcl_value, value)) + "]"
    text = json.dumps(value, ensure_ascii=False)
    return text.replace("${", "$${").replace("%{", "%%{")
