"""What tells the edits that a provider drops from those that it heeds."""
from __future__ import annotations

import json
import re
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Callable, Iterator

from measure.settings import PROJECT, REGION
from measure.wire import UNKNOWN

from .cases import Case
from .facts_file import Lines, Member, Words
from .objects import Body, holds_unknown, is_blank

CHOICE = re.compile(r"(?!.*(\d{4}|[\da-f]{12}))[A-Za-z][\w.-]{0,40}|-1|0")
COST_OF_A_PART = 0.2
MOST_KINDS = 3
MOST_CHOICES = 3
# Where the source says that an argument is read, chance is no likely explanation.
MOST_CHOICES_IF_READ = 12


def is_constant(value: Any, written: Any) -> bool:
    """Whether a planned value can be a default: it owes nothing to this object or provider."""
    if is_blank(value) or holds_unknown(value):
        return False
    text = json.dumps(value)
    own = [PROJECT, REGION, "us-central1", "example", "abcd", "efgh", "made", "other"]
    own += [name for name in written.values() if isinstance(name, str) and len(name) > 3]
    return not any(part in text for part in own)


def is_choice(value: Any) -> bool:
    if is_blank(value) or value is True:
        return True
    return bool(CHOICE.fullmatch(str(value)) and is_constant(value, {}))


@dataclass
class Situation:
    """One argument in one case."""

    case: Case
    before: Any
    after: Any
    # The other arguments that may matter, as the planner will see them.
    others: dict[str, Any]


class Argument:
    def __init__(
        self, path: str, members: dict[str, Member], lines: Lines, context: list[str]
    ) -> None:
        self.path, self.members, self.lines, self.context = path, members, lines, context
        parents = {"", path.rpartition(".")[0]}
        self.others = context or [
            other
            for other, member in members.items()
            if other != path and other.rpartition(".")[0] in parents and member.is_settable
        ]

    def situation(self, case: Case, unedited: Body) -> Situation:
        state = json.loads(case.state or "{}")

        def value(path: str) -> Any:
            found = _at(case.written, unedited, path)
            if found is None and self.members[path].is_computed:
                return _at(state, {}, path)
            return self.lines.get(path, {}).get("default") if found is None else found

        before = _at(unedited, case.written, self.path)
        if before is None or unedited is case.written:
            before = _at(state, {}, self.path)
        # The older SDK shows its provider an unknown value as zero.
        others = {path: None if value(path) is UNKNOWN else value(path) for path in self.others}
        return Situation(case, before, value(self.path), others)

    def switches(self, dropped: list[Situation], heeded: list[Situation]) -> Iterator[Words]:
        """The one other argument, if there is just one, that tells the two apart."""
        found = [
            words
            for words, covers in self._settings(dropped, "inert-if", "inert-with")
            if not any(map(covers, heeded))
        ]
        if len(found) == 1 and len({one.case.number for one in heeded}) > 1:
            yield found[0]

    def narrow_doubts(self, dropped: list[Situation], heeded: list[Situation]) -> Iterator[Words]:
        """Doubts that cover all that was dropped, with those first that cover the least else."""
        kinds = [test for test in _kinds(dropped) if any(map(test[1], dropped))]
        tests = [
            _union(some) for count in range(MOST_KINDS) for some in combinations(kinds, count + 1)
        ]
        if self.context:
            for words, covers in self._settings(dropped, "doubt-only-if", "doubt-only-with"):
                tests += [({**kind, **words}, _both(fits, covers)) for kind, fits in kinds]
            tests += self._settings(dropped, "doubt-if", "doubt-with")
        costs = [
            (sum(map(covers, heeded)) / len(heeded) + _intricacy(words), number)
            for number, (words, covers) in enumerate(tests)
            if heeded and all(map(covers, dropped)) and sum(map(covers, heeded)) < len(heeded) / 2
        ]
        yield from (tests[number][0] for _, number in sorted(costs)[:2])

    def rare_settings(self, dropped: list[Situation], cases: list[Case]) -> Iterator[Words]:
        """For what nobody edits: the rarest argument that is written wherever it went wrong."""
        shared = [path for path in self.others if dropped and all(o.others[path] for o in dropped)]
        if shared:
            counts = {path: sum(bool(case.written.get(path)) for case in cases) for path in shared}
            yield {"doubt-with": min(shared, key=counts.__getitem__)}

    def _settings(self, dropped: list[Situation], by_value: str, if_set: str) -> Iterator[Test]:
        objects = len({one.case.number for one in dropped})
        for other in self.others if dropped else []:
            values = [one.others[other] for one in dropped]
            if holds_unknown(values):
                continue
            choices = _distinct(values)
            # A value that only one object has, such as its name, explains nothing.
            most = min(objects // 2, MOST_CHOICES_IF_READ if self.context else MOST_CHOICES)
            if len(choices) <= most and all(map(is_choice, choices)):
                yield {by_value: {other: choices}}, _has_value(other, choices)
            elif all(values):
                yield {if_set: other}, _is_set(other)


Predicate = Callable[[Situation], bool]
Test = tuple[Words, Predicate]


def _kinds(dropped: list[Situation]) -> Iterator[Test]:
    yield {"doubt-if-respelt": None}, lambda one: bool(_plain(one.before) == _plain(one.after))
    yield {"doubt-if-set": None}, lambda one: is_blank(one.before) and one.after is not UNKNOWN
    yield {"doubt-if-unset": None}, lambda one: is_blank(one.after)
    yield {"doubt-if-lowered": None}, lambda one: _growth(one) < 0
    yield {"doubt-if-raised": None}, lambda one: _growth(one) > 0
    if len({one.case.number for one in dropped}) < 2:
        return
    if before := usual_values([one.before for one in dropped]):
        yield {"doubt-from": before}, lambda one: one.before in before
    if after := usual_values([one.after for one in dropped]):
        yield {"doubt-to": after}, lambda one: one.after in after


def usual_values(values: list[Any]) -> list[Any]:
    """The numbers and choices among them, if they are few."""
    usual = _distinct([one for one in values if one and (type(one) is int or is_choice(one))])
    return usual if len(usual) <= MOST_CHOICES else []


def left_out(case: Case, path: str) -> list[Any]:
    """The primitive values at `path` in the state, if no block writes one."""

    def every(value: Any, names: list[str]) -> list[Any]:
        if isinstance(value, list):
            return [found for item in value for found in every(item, names)]
        if isinstance(value, dict):
            return every(value.get(names[0]), names[1:]) if names else []
        return [] if value is None else [value]

    names = path.split(".")
    return [] if every(case.written, names) else every(json.loads(case.state), names)


def _intricacy(words: Words) -> float:
    """A condition with many parts may fit by chance, so it must spare more edits."""
    listed = [value for value in words.values() if isinstance(value, list)]
    return COST_OF_A_PART * (len(words) + sum(map(len, listed)))


def _union(tests: tuple[Test, ...]) -> Test:
    words = {word: detail for own, _ in tests for word, detail in own.items()}
    return words, lambda one: any(covers(one) for _, covers in tests)


def _both(first: Predicate, second: Predicate) -> Predicate:
    return lambda one: first(one) and second(one)


def _has_value(path: str, choices: list[Any]) -> Predicate:
    return lambda one: (one.others[path] or None) in choices


def _is_set(path: str) -> Predicate:
    return lambda one: bool(one.others[path])


def _distinct(values: list[Any]) -> list[Any]:
    by_text = {json.dumps(value or None): value or None for value in values}
    return [by_text[text] for text in sorted(by_text)]


def _growth(one: Situation) -> float:
    sizes = [len(v) if isinstance(v, (list, dict)) else v for v in (one.before, one.after)]
    are_sizes = all(size and type(size) in (int, float) for size in sizes)
    return float(sizes[1] - sizes[0]) if are_sizes else 0


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(map(str, map(_plain, value)))
    return value.lower().strip(" \n.").rpartition("/")[2] if isinstance(value, str) else value


def _at(body: Any, other: Any, path: str) -> Any:
    """Of several blocks, it looks into one that `other` lacks."""
    for name in path.split("."):
        if isinstance(body, list):
            theirs = other if isinstance(other, list) else []
            own = [one for one in body if one not in theirs] or body or [None]
            gone = [one for one in theirs if one not in body] or theirs or [None]
            body, other = own[0], gone[0]
        body, other = (side.get(name) if isinstance(side, dict) else None for side in (body, other))
    return body
