"""What was learnt about one type, and its lines in a facts file."""
from __future__ import annotations

import json
from collections import defaultdict
from typing import Any, Iterator

from .shape import Node


class Findings:
    def __init__(self) -> None:
        self.words: defaultdict[Node, set[str]] = defaultdict(set)
        self.details: defaultdict[Node, dict[str, Any]] = defaultdict(dict)

    def add(self, node: Node, word: str, detail: Any = None) -> None:
        self.words[node].add(word)
        if detail is not None and (detail != [] or word in ("default", "initial")):
            self.details[node][word] = detail

    def remove(self, node: Node, *words: str) -> None:
        for word in words:
            self.words[node].discard(word)
            self.details[node].pop(word, None)

    def default(self, node: Node) -> Any:
        return self.details[node].get("default")

    def has(self, node: Node, prefix: str) -> bool:
        return any(word.startswith(prefix) for word in self.words[node])

    def lines(self, type_name: str) -> Iterator[str]:
        for node, words in self.words.items():
            details: Any = self.details[node]
            if list(details) == ["default"]:
                details = details["default"]
            elif details:
                words = words | {"details"}
            columns = (
                [json.dumps(details, separators=(",", ":"), sort_keys=True)]
                if self.details[node]
                else []
            )
            if words:
                yield "\t".join([type_name, node.path, " ".join(sorted(words))] + columns)


def same(a: Any, b: Any) -> bool:
    """Equal, without regard to the order of elements or to null against zero."""
    if isinstance(a, list) and isinstance(b, list):
        return sorted(map(repr, a)) == sorted(map(repr, b))
    return bool(a == b or (not a and not b))
