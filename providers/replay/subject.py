"""One resource type with its provider: configurations that suit it, and states to go with them."""
from __future__ import annotations

import json
import math
import re
from collections import defaultdict
from typing import Any

from measure import samples
from measure.plugin import Crash, Names as PathNames, Plugin, Unplannable
from measure.shape import Node
from measure.wire import UNKNOWN

from . import core
from .names import Names
from .objects import (
    Body,
    absent,
    fits_counts,
    is_argument,
    is_blank,
    is_known,
    members,
    ordered,
    replaced,
    with_elements,
)

MOST_ROUNDS = 3
CLASH = re.compile(r"conflicts|one of `|must be specified|too many|required|Combination|JSON", re.I)
REFERENCE = re.compile(r"(^|_)(id|arn)s?$")
LINK = re.compile(r"arn:aws:|projects/|/subscriptions/|https://www.googleapis.com/compute")
LISTS_OF_TEXT = (["list", "string"], ["set", "string"])
ZEROS: dict[str, Any] = {"string": "", "number": 0, "bool": False, "list": [], "set": [], "map": {}}


def kind_of(type_: Any) -> str:
    return str(type_ if isinstance(type_, str) else type_[0])


class Subject:
    def __init__(
        self, plugin: Plugin, type_name: str, root: Node, names: Names, hints: dict[str, list[Any]]
    ) -> None:
        self.plugin, self.type_name, self.root, self.names = plugin, type_name, root, names
        self.hints = hints
        self.samples = samples.find(plugin, type_name, root, hints)
        # The values that the examples give to each node.
        self.written: defaultdict[Node, list[Any]] = defaultdict(list)
        # JSON that an example gives, since a provider may read a sample's as empty.
        self.documents: dict[Node, str] = {}

    def plan(self, prior: Body | None, config: Body) -> core.Answer | None:
        answer = core.plan(self.plugin, self.type_name, self.root, prior, config)
        # Some arguments take the objection to their text for their value.
        texts = (
            (value for value in answer.after.values() if isinstance(value, str)) if answer else ()
        )
        return None if any(text.startswith("Error parsing JSON") for text in texts) else answer

    def objections(self, config: Body) -> dict[PathNames, str]:
        """Leaves out those to the form of a made-up id, which a plan does not mind."""
        if not fits_counts(self.root, config):
            return {(): "too few or too many blocks"}
        try:
            problems = self.plugin.validate(self.type_name, config)
        except (Crash, Unplannable):
            return {(): "crash"}
        return {
            problem.names: problem.text
            for problem in problems
            if CLASH.search(problem.text)
            or not (problem.names and REFERENCE.search(problem.names[-1]))
        }

    def note_documents(self, example: Body) -> None:
        for node, _, value in members(self.root, self.body(self.root, example)):
            sample = self.samples.get(node)
            if sample and sample.low in samples.JSON and value and value not in samples.JSON:
                if value.lstrip().startswith("{") and not self.documents.get(node):
                    self.documents[node] = value

    def adopt(self, example: Body) -> Body:
        """An example's configuration in this release's schema, and wholly known."""
        config: Body = ordered(self.root, self.body(self.root, example))
        for node, _, value in members(self.root, config):
            if is_known(value) and value != absent(node) and value not in self.written[node]:
                self.written[node].append(value)
        return config

    def body(self, node: Node, example: Body) -> Body:
        return {child.name: self._member(child, example.get(child.name)) for child in node.children}

    def made_up(self, node: Node, label: str = "example") -> Any:
        """A plausible value for an attribute."""
        sample = self.samples.get(node)
        kind = kind_of(node.type)
        if node in self.documents:
            return self.documents[node]
        if node.name == "policy_data":
            return json.dumps({"bindings": [{"members": ["allUsers"], "role": f"roles/{label}"}]})
        if sample and sample.low not in (samples.WORDS[0], samples.WORDS[:1]):
            return sample.low
        if kind == "string":
            return self.names.value(self.type_name, label, node.name) or label
        if sample and kind in ("list", "set"):
            return [self.names.value(self.type_name, label, node.name.removesuffix("s")) or label]
        return sample and sample.low

    def mend(self, config: Body) -> Body | None:
        """Makes a configuration valid where it can. None if its arguments do not go together."""
        problems = self.objections(config)
        for node, steps, value in list(members(self.root, config)) if problems else []:
            if node.names in problems and not node.nesting and is_known(value):
                others = [other for other in self.written[node] if other != value]
                sample = self.samples.get(node)
                if sample and (sample.choices or not others):
                    others = [sample.low]
                config = replaced(config, steps, others[0] if others else value)
        problems = problems and self.objections(config)
        if any(map(CLASH.search, problems.values())):
            return None
        result: Body = ordered(self.root, config)
        return result

    def before_apply(self, config: Body) -> Body:
        """`config` while the objects that it refers to are not made yet."""
        for node, steps, value in list(members(self.root, config)):
            if isinstance(value, str) and (REFERENCE.search(node.name) or LINK.match(value)):
                config = replaced(config, steps, UNKNOWN)
            elif value and node.type in LISTS_OF_TEXT and REFERENCE.search(node.name):
                config = replaced(config, steps, [UNKNOWN])
        return config

    def settle(self, config: Body, created: core.Answer, label: str, zeros: bool) -> Body | None:
        """A state in which the provider finds nothing to change. The older SDK's types mostly
        record what is not set as a zero value, which `zeros` asks for."""
        for invents in (True, False):
            answer: core.Answer | None = created
            for _ in range(MOST_ROUNDS):
                assert answer
                filler = _Filler(self, label, zeros and created.legacy, invents)
                state: Body = ordered(self.root, filler.body(self.root, answer.after))
                answer = self.plan(state, config)
                if answer and answer.action == "no-op":
                    return state
                if not answer or answer.action == "replace":
                    break
                # What the provider does not accept as zero, it would not have recorded so.
                zeros = False
        return None

    def _member(self, node: Node, value: Any) -> Any:
        if not is_argument(node) or node.type == "dynamic":
            return None
        if node.nesting:
            return self._nested(node, value)
        value = _convert(node.type, value, lambda: self.made_up(node))
        if node.name in ("chart", "repository") and "chart" in self.hints:
            return self.hints["chart"][0] if node.name == "chart" else None
        return self.made_up(node) if value is None and node.required else value

    def _nested(self, node: Node, value: Any) -> Any:
        if node.nesting == "map" and isinstance(value, dict):
            return {key: self.body(node, value[key]) for key in value if is_known(value[key])}
        items = value if isinstance(value, list) else [value]
        bodies = [self.body(node, item) for item in items if isinstance(item, dict)]
        bodies = bodies or [self.body(node, {})] * node.required
        if not bodies or node.nesting == "map":
            return [] if value == [] and node.nesting in ("list", "set") else absent(node)
        return bodies[0] if node.nesting == "single" else bodies


def _convert(type_: Any, value: Any, made_up: Any) -> Any:
    """Terraform's conversion. What is unknown, or does not suit the type, is made up."""
    kind = kind_of(type_)
    if value is None or kind in ("object", "tuple", "dynamic"):
        return None
    if kind in ("list", "set", "map") and isinstance(value, dict if kind == "map" else list):
        pairs = value.items() if kind == "map" else enumerate(value)
        items = {
            key: _convert(type_[1], item, lambda: _another(made_up(), key)) for key, item in pairs
        }
        known = {key: item for key, item in items.items() if item is not None}
        return known if kind == "map" else list(known.values())
    if isinstance(value, (str, int, float)):
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if kind == "string":
            return text
        if kind == "bool" and text in ("true", "false"):
            return text == "true"
        if kind == "number" and re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
            return int(float(text)) if float(text) == math.floor(float(text)) else float(text)
    return made_up()


def _another(collection: Any, key: Any) -> Any:
    """A made-up element, which differs from its neighbours where its form allows."""
    item = next(
        iter(collection.values() if isinstance(collection, dict) else collection or []), None
    )
    return f"{item}{key}" if isinstance(item, str) and item.endswith("example") else item


class _Filler:
    """Stands in for an apply: it gives each unknown a value."""

    def __init__(self, subject: Subject, label: str, zeros: bool, invents: bool) -> None:
        self.subject, self.label, self.zeros, self.invents = subject, label, zeros, invents

    def body(self, node: Node, planned: Body) -> Body:
        return {child.name: self._member(child, planned[child.name]) for child in node.children}

    def _member(self, node: Node, value: Any) -> Any:
        zero = ZEROS.get(node.nesting or kind_of(node.type))
        if value is None:
            is_zeroed = self.zeros and not node.write_only
            return zero if is_zeroed else None
        if value is not UNKNOWN:
            if isinstance(value, list) and not node.nesting:
                return [self.label if item is UNKNOWN else item for item in value]
            if isinstance(value, dict) and not node.nesting:
                return {key: self.label if item is UNKNOWN else item for key, item in value.items()}
            return with_elements(node, value, lambda element: self.body(node, element))
        if node.type != "string":
            seen = self.invents and not node.nesting and self.subject.written[node]
            return seen[0] if seen and node.type == "number" else zero
        named = self.subject.names.value(self.subject.type_name, self.label, node.name)
        if not is_argument(node):
            sample = self.subject.samples.get(node)
            return named or (sample.low if sample else self.label)
        if node.name.endswith("_prefix") or not (self.invents or node.name == "name"):
            return ""
        seen = [value for value in self.subject.written[node] if not is_blank(value)]
        return named or (seen[0] if seen else self.subject.made_up(node, self.label))
