"""Objects that no example has: the least that the provider accepts, fuller ones, and variants."""
from __future__ import annotations

import random
from itertools import cycle, islice
from typing import Iterator

from measure.shape import Node

from . import edits
from .edits import Edit
from .objects import Body, members, replaced
from .subject import CLASH, Subject

SHARE_OF_ARGUMENTS = 0.35
SHARE_OF_VARIED = 0.6
MOST_VARIED = 7
MOST_DEPTH = 4
MOST_REFUSALS = 40
MOST_FIRST_ADDITIONS = 30


def objects(subject: Subject, count: int) -> Iterator[Body]:
    least = _least(subject)
    if least is None:
        return
    yield least
    chance = random.Random(subject.type_name)
    covered: set[Node] = set()
    for left in range(count - 1, 0, -1):
        grower = _Grower(subject, least)
        for depth in range(1, MOST_DEPTH + 1):
            # The last object takes all that no other has.
            grower.add(
                [
                    edit
                    for edit in _additions(subject, grower.config)
                    if len(edit.node.names) == depth
                    and chance.random()
                    < (SHARE_OF_ARGUMENTS if edit.node in covered else 1.3 / left)
                ]
            )
        covered.update(node for node, _, value in members(subject.root, grower.config) if value)
        if grower.config is not least:
            yield grower.config


def variants(subject: Subject, bases: list[Body], paths: set[str], count: int) -> Iterator[Body]:
    """The bases in turn, with the arguments at `paths` written, left out or changed at random."""
    chance = random.Random(subject.type_name)
    around = {path[:at] for path in paths for at, letter in enumerate(path) if letter == "."}
    for base in islice(cycle(bases), count):
        grower = _Grower(subject, base)
        for depth in range(1, MOST_DEPTH + 1):
            found = [
                edit
                for edit in edits.of(subject, grower.config, chance)
                if len(edit.node.names) == depth
                and edit.kind != "unknown"
                and edit.node.path in (paths | around if edit.kind == "added" else paths)
            ]
            chance.shuffle(found)
            one_each = {edit.steps: edit for edit in found}.values()
            share = min(SHARE_OF_VARIED, MOST_VARIED / (len(one_each) or 1))
            grower.add([edit for edit in one_each if chance.random() < share])
        yield grower.config


def _additions(subject: Subject, config: Body) -> list[Edit]:
    return [edit for edit in edits.of(subject, config) if edit.kind == "added"]


def _least(subject: Subject) -> Body | None:
    """A provider may insist on one of several optional arguments."""
    config = subject.body(subject.root, {})
    for edit in _additions(subject, config)[:MOST_FIRST_ADDITIONS * 4]:
        problems = subject.objections(config)
        if not any(map(CLASH.search, problems.values())):
            break
        fuller = replaced(config, edit.steps, edit.values[0])
        if any(edit.node.name in text for text in problems.values()):
            config = fuller if len(subject.objections(fuller)) < len(problems) else config
    tries = [replaced(config, edit.steps, edit.values[0]) for edit in _additions(subject, config)]
    small = {name: 1 if type(value) is int else value for name, value in config.items()}
    for attempt in [config, small] + tries[:MOST_FIRST_ADDITIONS]:
        if (mended := subject.mend(attempt)) and subject.plan(None, subject.before_apply(mended)):
            return mended
    return None


class _Grower:
    def __init__(self, subject: Subject, config: Body) -> None:
        self.subject, self.config = subject, config
        self.tolerated = subject.objections(config).keys()
        self.refusals = 0

    def add(self, additions: list[Edit]) -> None:
        """Makes them together where the provider lets it."""
        if not additions or self.refusals > MOST_REFUSALS:
            return
        config = self.config
        for edit in additions:
            config = replaced(config, edit.steps, edit.values[0])
        objected = self.subject.objections(config).keys() - self.tolerated
        if not objected and self.subject.plan(None, self.subject.before_apply(config)):
            self.config = config
            return
        self.refusals += 1
        rest = [
            edit
            for edit in additions
            if not any(names[:len(edit.node.names)] == edit.node.names for names in objected)
        ]
        if len(rest) < len(additions):
            self.add(rest)
        elif len(additions) > 1:
            self.add(additions[:len(additions) // 2])
            self.add(additions[len(additions) // 2:])
