"""Puts cases to the provider, and keeps its answers: a file for each type."""
from __future__ import annotations

import json
import random
from collections import Counter
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Iterable, Iterator

from measure.plugin import Names
from measure.shape import Node
from measure.wire import UNKNOWN

from . import core, edits, invent, store
from .cases import Case, hcl_body
from .examples import Example
from .moto import Moto
from .objects import Body, members, ordered, replaced, value_at
from .subject import Subject

MOST_CALLS_FOR_OBJECTS = 500
NODES_AT_FULL_DEPTH = 400
OBJECTS_FOR_PROVIDER_EDITS = 2


@dataclass
class Depth:
    """How much is tried of a type."""

    objects: int
    # Objects that are made from the schema alone.
    invented: int
    # On how many objects each edit of each argument is tried.
    repeats: int
    # The most edits, which are drawn at random.
    edits: int


@dataclass
class Object:
    number: int
    source: str
    config: Body
    state: Body


class Recorder:
    """Records one type. Each provider block needs a provider of its own, so they take turns."""

    def __init__(self, subject: Subject, target: Path, moto: Moto | None) -> None:
        self.subject, self.target, self.moto = subject, target, moto
        self.objects: list[Object] = []
        self.tagged: list[Object] = []
        self.cases: list[Case] = []

    def plain(self, examples: list[Example], depth: Depth) -> None:
        subject = self.subject
        last_call = subject.plugin.calls + MOST_CALLS_FOR_OBJECTS
        found = self._configurations(examples, depth.objects)
        if depth.invented:
            found = chain(found, zip(repeat("invented"), invent.objects(subject, depth.invented)))
        for number, (source, config) in enumerate(found):
            if mended := subject.mend(config):
                config = self.moto.suited(subject, mended) if self.moto else mended
                self.objects += self._create(Object(number, source, config, {}), "plain")
            if subject.plugin.calls > last_call:
                break
        for obj in self.objects:
            if (waiting := subject.before_apply(obj.config)) is not obj.config:
                self._ask(obj, "upstream", "", "plain", waiting)
        self._edit(depth, [])

    def resume(self, examples: list[Example], depth: Depth) -> None:
        """Takes up the objects of an earlier run, and makes the edits that it did not."""
        cases = [Case(*fields) for fields in store.read(self.target)]
        self.objects = [
            Object(case.number, case.source, case.written, json.loads(case.state))
            for case in cases
            if (case.kind, case.action, case.provider_block) == ("untouched", "no-op", "plain")
        ]
        for example in examples:
            self.subject.adopt(example.config)
        self._edit(depth, [case for case in cases if case.path])
        if any(case.kind == "provider" for case in cases):
            self.objects = []

    def _edit(self, depth: Depth, earlier: list[Case]) -> None:
        subject = self.subject
        tried = Counter((case.kind, case.path) for case in earlier)
        seen = {(case.number, (case.kind, case.path)) for case in earlier}
        done = len(earlier)
        pending = [(obj, edit) for obj in self.objects for edit in edits.of(subject, obj.config)]
        random.Random(subject.type_name).shuffle(pending)
        # People mostly edit what they wrote, and add what others write.
        pending.sort(key=lambda pair: not subject.written[pair[1].node])
        tolerated: dict[int, set[Names]] = {}
        # A call takes time in proportion to the size of the schema.
        most = depth.edits * min(1, NODES_AT_FULL_DEPTH / len(list(subject.root.below())))
        for obj, edit in pending:
            key = edit.kind, edit.node.path
            if done >= most:
                break
            if tried[key] >= depth.repeats or (obj.number, key) in seen:
                continue
            seen.add((obj.number, key))
            tried[key] += 1
            if obj.number not in tolerated:
                tolerated[obj.number] = set(subject.objections(obj.config))
            for value in edit.values:
                config = ordered(subject.root, replaced(obj.config, edit.steps, value))
                objections = subject.objections(config).keys()
                if objections <= tolerated[obj.number] - {edit.node.names}:
                    done += self._ask(obj, *key, "plain", config)
                    break

    def other(self, block: str) -> None:
        objects = self.tagged if block == "retagged" else self.objects[:OBJECTS_FOR_PROVIDER_EDITS]
        names = {node.name for node in self.subject.root.children}
        if block != "moved" and not names & {"tags_all", "effective_labels"}:
            return
        for obj in objects:
            self._ask(obj, "provider", block, block, obj.config)
            if block == "tagged":
                self.tagged += self._create(obj, block)

    def save(self) -> None:
        with self.target.open("ab") as file:
            for case in self.cases:
                store.write(file, list(vars(case).values()))
        self.cases = []

    def _configurations(self, examples: list[Example], most: int) -> Iterable[tuple[str, Body]]:
        """Those of real stacks, those that write what no earlier one does, then the rest."""
        subject, by_shape = self.subject, {}
        for example in sorted(examples, key=lambda example: example.is_from_stack):
            config = subject.adopt(example.config)
            shape = frozenset(node for node, _, value in members(subject.root, config) if value)
            by_shape[shape] = example.source, config, example.is_from_stack
        chosen: list[tuple[str, Body]] = []
        covered: frozenset[Node] = frozenset()
        while by_shape and len(chosen) < most:
            shape = max(by_shape, key=lambda s: len(s - covered) + 3 * by_shape[s][2])
            covered |= shape
            chosen.append(by_shape.pop(shape)[:2])
        return chosen

    def _create(self, obj: Object, block: str) -> Iterator[Object]:
        """Yields the object with its state, if it gets one."""
        created = None
        waiting = self.subject.before_apply(obj.config)
        for config in [waiting] * (waiting is not obj.config) + [obj.config]:
            if answer := self.subject.plan(None, config):
                self._keep(Object(obj.number, obj.source, config, {}), "create", "", block, answer)
                created = answer
        if not created:
            return
        if not answer:
            # The provider would look up what the object refers to, so that is filled in here.
            for _, steps, value in members(self.subject.root, waiting):
                if value in (UNKNOWN, [UNKNOWN]) and value_at(created.after, steps) == value:
                    created.after = replaced(created.after, steps, value_at(obj.config, steps))
        if self.moto:
            state = self.moto.apply(self.subject, created.after, obj.config)
            answer = self.subject.plan(state, obj.config) if state else None
        else:
            label = f"made{obj.number}"
            state = self.subject.settle(obj.config, created, label, zeros=obj.number % 4 != 1)
            answer = core.Answer("no-op", [], {}, created.legacy)
        if state and answer:
            made = Object(obj.number, obj.source, obj.config, state)
            self._keep(made, "untouched", "", block, answer)
            if answer.action == "no-op":
                yield made

    def _ask(self, obj: Object, kind: str, path: str, block: str, config: Body) -> bool:
        if answer := self.subject.plan(obj.state, config):
            self._keep(Object(obj.number, obj.source, config, obj.state), kind, path, block, answer)
        return answer is not None

    def _keep(self, obj: Object, kind: str, path: str, block: str, answer: core.Answer) -> None:
        subject = self.subject
        self.cases.append(
            Case(
                subject.type_name,
                obj.number,
                obj.source,
                kind,
                path,
                block,
                hcl_body(subject.root, obj.config),
                json.dumps(obj.state) if obj.state else "",
                subject.plugin.schema_versions[subject.type_name],
                answer.action,
                answer.replace,
                None if answer.action == "no-op" else answer.after,
                obj.config,
                answer.legacy,
            )
        )
