"""Two acceptable values for each argument, found by reading the provider's objections."""
from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from .plugin import Crash, Plugin, Problem
from .shape import Node, Values, build


def policy(*actions: str, single: bool = False) -> str:
    return json.dumps(
        {
            "Statement": [
                {"Action": actions[0] if single else actions, "Effect": "Allow", "Resource": "*"}
            ],
            "Version": "2012-10-17",
        },
        separators=(",", ":"),
    )


WORDS = ["abcd", "efgh"]
ARNS = ["arn:aws:iam::123456789012:role/" + word for word in WORDS]
JSON = [policy("s3:GetObject"), policy("s3:PutObject")]
CONTAINERS = ['[{"essential":true,"image":"%s","name":"app"}]' % word for word in WORDS]
LINKS = ["projects/measured-project/global/networks/" + word for word in WORDS]
RESOURCE_ID = "/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/abcd"
ADDRESSES = ["10.0.0.1", "10.0.0.2"]
RANGES = ["10.1.0.0/16", "10.2.0.0/16"]
URLS = ["https://example.com/" + word for word in WORDS]
TIMES = ["2030-01-01T00:00:00Z", "2031-01-01T00:00:00Z"]
# The first pattern that an objection matches gives the next values to try.
FORMS: list[tuple[str, list[Any]]] = [
    (r"\barn\b", ARNS),
    (r"container.?definition", CONTAINERS),
    (r"json|policy", JSON),
    (r"ipv6", ["2001:db8::/56", "2001:db9::/56"]),
    (r"cidr", RANGES),
    (r"\bip(v4)?\b", ADDRESSES),
    (r"rfc ?3339|timestamp", TIMES),
    (r"duration", ["600s", "1200s"]),
    (r"uuid|guid", ["11111111-1111-4111-8111-11111111111" + digit for digit in "12"]),
    (r"\bur[li]\b|https", URLS),
    (r"account.?id", ["123456789012", "210987654321"]),
    (r"ddd:hh", ["sun:04:00-sun:05:00", "mon:04:00-mon:05:00"]),
    (r"permission|octal", ["0644", "0755"]),
    (r"hh24", ["01:00-02:00", "02:00-03:00"]),
    (r"bool|\btrue\b", ["false", "true"]),
    (r"integer|number|float|parse", ["1", "2"]),
]
ROUNDS = 4
MOST_TRIED_ALONE = 60


@dataclass
class Sample:
    low: Any
    high: Any
    choices: list[str] = field(default_factory=list)


def element_type(node: Node) -> Any:
    return node.type[1] if node.type[0] in ("list", "set", "map") else node.type


def sample_of(kind: Any, low: Any, high: Any) -> Sample:
    """A collection's high value has one more element than its low one."""
    if kind[0] not in ("list", "set", "map"):
        return Sample(low, high)
    inner = sample_of(kind[1], low, high)
    if kind[0] == "map":
        return Sample({"one": inner.low}, {"one": inner.low, "two": inner.high})
    return Sample([inner.low], [inner.low] + [inner.high] * (low != high))


def _first_try(node: Node) -> Sample | None:
    kind = node.type
    while kind[0] in ("list", "set", "map"):
        kind = kind[1]
    words = ARNS if re.search(r"(^|_)arns?$", node.name) else WORDS
    if node.name.endswith("_pem"):
        words = [f"-----BEGIN KEY-----\n{word}\n-----END KEY-----\n" for word in WORDS]
    if node.name == "protocol":
        words = ["tcp", "udp"]
    if not node.settable and re.search(r"_(at|time|date|on|timestamp)$|rfc3339", node.name):
        words = TIMES
    pairs: dict[str, list[Any]] = {"string": words, "number": [11, 12], "bool": [False, True]}
    return sample_of(node.type, *pairs[kind]) if isinstance(kind, str) and kind in pairs else None


def next_try(node: Node, objection: str, tried: list[Any]) -> Sample | None:
    if element_type(node) == "number":
        listed = re.search(
            r"(?:one of|range|between|at least|at most):? ?[\[(]?([-\d\s,\".]|and|to)+", objection
        )
        numbers = [int(n) for n in re.findall(r"(?<![\d.])-?\d+", listed[0])] if listed else []
        if listed and numbers and numbers not in tried:
            tried.append(numbers)
            low = (
                next((n for n in numbers if n > 0), numbers[0])
                if "one of" in listed[0]
                else max(numbers[0], 1)
            )
            low = min(low, 1) if "at most" in listed[0] else low
            return sample_of(node.type, low, numbers[-1] if "one of" in listed[0] else low + 1)
    if element_type(node) != "string":
        return None
    if (example := re.search(r"^> (/\S+)$", objection, re.M)) and example[1] not in tried:
        tried.append(example[1])
        return sample_of(node.type, example[1], example[1] + "2")
    listed = re.search(r"(?:one of|Valid Values):? \[(.*?)\]", objection, re.S)
    choices = (
        (re.findall(r'"([^"]+)"', listed[1]) or listed[1].replace('""', "").split())
        if listed
        else []
    )
    if choices and not re.search(r"\bTRUE\b.*\btrue\b|bool", listed[0] if listed else ""):
        choices = list(dict.fromkeys(choices))
        sample = sample_of(node.type, choices[0], choices[1 % len(choices)])
        sample.choices = choices if node.type == "string" else []
        return sample
    for pattern, pair in FORMS:
        if pair not in tried and re.search(pattern, objection, re.I):
            tried.append(pair)
            return sample_of(node.type, *pair)
    return None


def find(
    plugin: Plugin, type_name: str, root: Node, hints: dict[str, list[Any]]
) -> dict[Node, Sample]:
    samples = {
        node: sample for node in root.below() if not node.nesting and (sample := _first_try(node))
    }
    samples.update(
        (node, sample_of(node.type, *hints[node.name]))
        for node in root.children
        if node.name in hints and node in samples and element_type(node) == "string"
    )
    by_names = {node.names: node for node in samples if node.settable}
    tried: dict[Node, list[Any]] = {node: [] for node in samples}
    config: Values = {
        node: True for node in root.below() if node.nesting and node.settable and not node.cut
    }
    config.update((node, samples[node].low) for node in by_names.values())

    def improve(config: Values) -> list[Node]:
        """Returns those in conflict, which hides the objections to their values."""
        conflicting: set[Node] = set()
        for _ in range(ROUNDS):
            progress = False
            for problem in _objections(plugin, type_name, root, config):
                node = _quoted_node(problem.text, by_names)
                # Deep in an object, the older SDK may report the path of a neighbour.
                if not node or len(node.names) == 1:
                    node = by_names.get(problem.names, node)
                if not node:
                    continue
                if re.search(r"conflicts with|only one of|must be specified", problem.text):
                    conflicting.add(node)
                elif (sample := next_try(node, problem.text, tried[node])) and sample != samples[
                    node
                ]:
                    samples[node], config[node], progress = sample, sample.low, True
            if not progress:
                break
        return sorted(conflicting, key=lambda node: node.path)

    for node in improve(config)[:MOST_TRIED_ALONE]:
        if element_type(node) != "bool" and not samples[node].choices:
            around = {other: True for other in config if other.nesting and other.holds(node)}
            improve(around | {node: samples[node].low})
    return samples


def _objections(plugin: Plugin, type_name: str, root: Node, config: Values) -> list[Problem]:
    for values in (
        config,
        {node: value for node, value in config.items() if node.required or not node.nesting},
    ):
        try:
            return plugin.validate(type_name, build(root, values))
        except Crash:
            continue
    return []


def _quoted_node(text: str, by_names: dict[tuple[str, ...], Node]) -> Node | None:
    """The oldest providers name the argument in the message only."""
    for word in re.findall(r"[a-z][\w.]*\w", text):
        if node := by_names.get(tuple(name for name in word.split(".") if not name.isdigit())):
            return node
    return None
