"""Changes an object until the provider accepts it, guided by what its objections name."""
from __future__ import annotations

import re
from typing import Any, Callable, Iterator

from .samples import Sample
from .shape import Node, Values

MOST_TRIES = 60
MOST_STEPS = 10
MOST_VALUES = 5

# The provider's objection to an object with these values on top, or "" if it has none.
Judge = Callable[[Values], str]


def repair(
    judge: Judge, objection: str, config: Values, samples: dict[Node, Sample], nodes: list[Node]
) -> Values | None:
    """The values that `nodes` need on top of `config`. A new objection counts as progress.

    Adding what is missing keeps the object of the usual kind, so that is tried first.
    """
    words = set(re.findall(r"[\w-]+", objection))
    missing = [
        node
        for node in nodes
        if config.get(node) is None and not (node in samples and words & set(samples[node].choices))
    ]
    return _search(judge, objection, config, samples, missing) or _search(
        judge, objection, config, samples, nodes
    )


def _search(
    judge: Judge, objection: str, config: Values, samples: dict[Node, Sample], nodes: list[Node]
) -> Values | None:
    heard = {objection}
    tries = 0

    def search(changes: Values, text: str, steps: int) -> Values | None:
        nonlocal tries
        leads = []
        for node, value in _moves(text, {**config, **changes}, samples, nodes):
            if node in changes or tries >= MOST_TRIES:
                continue
            tries += 1
            changed = {**changes, node: value}
            if not (answer := judge(changed)):
                return changed
            if answer not in heard:
                heard.add(answer)
                leads.append((changed, answer))
        # An objection that merely quotes another value is the same objection.
        leads.sort(key=lambda lead: lead[1][:40] == text[:40])
        for changed, answer in leads if steps > 1 else []:
            if found := search(changed, answer, steps - 1):
                return found
        return None

    return search({}, objection, MOST_STEPS)


def _moves(
    text: str, config: Values, samples: dict[Node, Sample], nodes: list[Node]
) -> Iterator[tuple[Node, Any]]:
    words = re.findall(r"[\w-]+", text)
    spoken = " " + " ".join(words).lower().replace("_", " ") + " "
    named = [node for node in nodes if f" {node.name.replace('_', ' ')} " in spoken]
    # What is near the top, or in a block that is there or is named too, is likelier to be meant.
    named = [
        node
        for node in named
        if len(node.names) == 1 or config.get(node.parent or node) or node.parent in named
    ]
    named.sort(key=lambda node: (config.get(node) is not None, node.name not in words))
    named += [
        node
        for node in nodes
        if node not in named
        and len(node.names) <= 2
        and node in samples
        and set(samples[node].choices) & set(words)
    ]
    values = {node: _values(node, samples.get(node), words, config.get(node)) for node in named}
    for turn in range(MOST_VALUES):
        yield from ((node, tried[turn]) for node, tried in values.items() if turn < len(tried))


def _values(node: Node, sample: Sample | None, words: list[str], current: Any) -> list[Any]:
    values: list[Any] = [True] if node.nesting else []
    if sample:
        values = [choice for choice in sample.choices if choice in words]
        values += [True, False] if node.type == "bool" else [sample.low, sample.high]
    if not node.required:
        values.insert(1, None)
    values += sample.choices if sample else []
    if node.type == "number":
        values += [int(word) for word in words if word.isdigit()][:1] + [1]
    return [value for i, value in enumerate(values) if value != current and value not in values[:i]]
