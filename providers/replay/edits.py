"""The edits that people make to a configuration, one argument or block at a time."""
from __future__ import annotations

import json
import re
from dataclasses import dataclass
from random import Random
from typing import Any, Iterator

from measure.plugin import Steps
from measure.shape import Node
from measure.wire import UNKNOWN

from .objects import Body, absent, elements, is_argument, members
from .subject import ZEROS, Subject, kind_of

MOST_TRIES = 3


@dataclass
class Edit:
    kind: str
    node: Node
    steps: Steps
    # The first of these that the provider accepts is used.
    values: list[Any]


def of(subject: Subject, config: Body, chance: Random | None = None) -> Iterator[Edit]:
    """With `chance`, any value may come first, and empty ones are tried too."""
    for node, steps, value in members(subject.root, config):
        if not is_argument(node) or node.names[0] == "timeouts" or node.type == "dynamic":
            continue
        choices = _nested(subject, node, value) if node.nesting else _plain(subject, node, value)
        if chance and not node.nesting and node.type != "bool" and kind_of(node.type) in ZEROS:
            # A module passes on a variable's empty default.
            choices["emptied" if value else "added-empty"] = [ZEROS[kind_of(node.type)]]
        if value != absent(node) and not node.required:
            choices["removed"] = [absent(node)]
        for kind, values in choices.items():
            if values := [new for new in values if new != value]:
                if chance:
                    chance.shuffle(values)
                yield Edit(kind, node, steps, values[:MOST_TRIES])


def _nested(subject: Subject, node: Node, value: Any) -> dict[str, list[Any]]:
    seen = [element for other in subject.written[node] for _, element in elements(node, other)]
    fresh = seen[:2] + [subject.body(node, {})]
    if node.nesting == "map":
        return {}
    if not value:
        return {"added": [body if node.nesting == "single" else [body] for body in fresh]}
    if node.nesting == "single":
        return {}
    return {
        "grown": [value + [body] for body in seen if body not in value],
        "shrunk": [value[1:]] if len(value) > 1 else [],
    }


def _plain(subject: Subject, node: Node, value: Any) -> dict[str, list[Any]]:
    sample = subject.samples.get(node)
    others = list(subject.written[node])
    if sample:
        others += sample.choices + [subject.made_up(node, "other"), sample.high]
    others = [other for other in others if other is not None]
    kind = kind_of(node.type)
    if value is None and kind == "bool":
        return {"added": [True], "added-false": [False]}
    if value is None:
        return {"added": others}
    choices: dict[str, list[Any]] = {"unknown": [UNKNOWN]}
    if kind == "bool":
        choices["edited"] = [not value]
    elif kind == "number":
        choices["raised"] = [other for other in others if other > value][:1] + [
            value * 2,
            value + 1,
        ]
        choices["lowered"] = [other for other in others if other < value][:2] + [value - 1]
    elif kind == "string":
        is_choice = sample and sample.choices
        others = [other for other in others if other != value]
        choices["edited"] = others if is_choice else others[:1] + [_altered(value)] + others[1:]
    elif kind == "map":
        choices["grown"] = [{**other, **value} for other in others]
        for key in list(value)[:1]:
            choices["shrunk"] = [{other: value[other] for other in value if other != key}]
            choices["edited"] = [{**value, key: _altered(value[key])}]
    elif kind in ("list", "set"):
        items = [item for other in others for item in other] + [_altered(item) for item in value]
        items = [item for item in items if item not in value]
        choices["grown"] = [value + [item] for item in items]
        choices["edited"] = [[item] + value[1:] for item in items if value]
        choices["shrunk"] = [value[1:]] if len(value) > 1 else []
    return choices


def _altered(value: Any) -> Any:
    """A value of the same form."""
    if not isinstance(value, str):
        return value
    if value.startswith(("{", "[")):
        try:
            return json.dumps(_altered_document(json.loads(value)), separators=(",", ":"))
        except ValueError:
            return value
    if digit := re.search(r"\d(?=\D{0,3}$)", value):
        return value[:digit.start()] + str(int(digit[0]) % 8 + 1) + value[digit.end():]
    return value + "x"


def _altered_document(value: Any) -> Any:
    """Alters one string, deep in the document."""
    if not value or not isinstance(value, (dict, list)):
        return _altered(value)
    keys: list[Any] = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = max(keys, key=lambda key: len(json.dumps(value[key])))
    value[key] = _altered_document(value[key])
    return value
