"""Puts cases to the provider, and keeps its answers: a file for each type."""
from __future__ import annotations

import json
import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest
from pathlib import Path
from typing import Any, Collection, Iterable, Iterator

from measure.plugin import Names
from measure.shape import Node
from measure.wire import UNKNOWN

from . import core, edits, invent, store
from .cases import INVENTED, VARIANT, Case, hcl_body
from .examples import Example
from .moto import Moto
from .objects import Body, absent, members, ordered, replaced, value_at
from .subject import Subject
from .suspects import Suspect

MOST_CALLS_FOR_AN_OBJECT = 12
NODES_AT_FULL_DEPTH = 400
OBJECTS_FOR_PROVIDER_EDITS = 2
Trait = tuple[Node, Any]


@dataclass
class Depth:
    """How much is tried of a type."""

    objects: int
    # Objects that are made from the schema alone.
    invented: int
    # The most edits for each object. They are drawn at random.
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
        last_call = subject.plugin.calls + MOST_CALLS_FOR_AN_OBJECT * (depth.objects + 40)
        for number, (source, config) in enumerate(self._written(examples, depth)):
            config = self.moto.suited(subject, config) if self.moto else config
            self.objects += self._create(Object(number, source, config, {}), "plain")
            if subject.plugin.calls > last_call:
                break
        self._ask_upstream()
        self._edit(depth, [])
        del self.objects[OBJECTS_FOR_PROVIDER_EDITS:]

    def vary(self, examples: list[Example], depth: Depth, suspects: dict[str, Suspect]) -> None:
        """Records variants of the examples. Given suspects, they differ in what the code of those
        reads, and only those are edited. Otherwise they differ in whatever people write."""
        subject = self.subject
        bases = [
            config
            for _, config in self._written(examples, depth)
            if subject.plan(None, subject.before_apply(config))
        ]
        paths = {path for own, suspect in suspects.items() for path in (own, *suspect.context)}
        paths = paths or {node.path for node, values in subject.written.items() if values}
        count = depth.objects * (1 + any(one.decides_replacement for one in suspects.values()))
        count = count if suspects else min(count, 2 + len(examples))
        for number, config in enumerate(invent.variants(subject, bases, paths, count)):
            self.objects += self._create(Object(number, VARIANT, config, {}), "plain")
        self._ask_upstream()
        self._edit(depth, [], suspects)
        self.objects = [] if suspects else self.objects[::3]

    def _ask_upstream(self) -> None:
        for obj in self.objects:
            if (waiting := self.subject.before_apply(obj.config)) is not obj.config:
                self._ask(obj, "upstream", "", "plain", waiting)

    def _written(self, examples: list[Example], depth: Depth) -> Iterator[tuple[str, Body]]:
        found = self._configurations(examples, depth.objects)
        if depth.invented:
            invented = invent.objects(self.subject, depth.invented)
            found = chain(found, zip(repeat(INVENTED), invented))
        for source, config in found:
            if mended := self.subject.mend(config):
                yield source, mended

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
        is_done = any(case.kind == "provider" for case in cases)
        del self.objects[0 if is_done else OBJECTS_FOR_PROVIDER_EDITS:]

    def _edit(self, depth: Depth, earlier: list[Case], aims: Collection[str] = ()) -> None:
        subject = self.subject
        tried = Counter((case.kind, case.path) for case in earlier)
        seen = {(case.number, (case.kind, case.path)) for case in earlier}
        chance = random.Random(subject.type_name)
        pending = [
            (obj, edit)
            for obj in self.objects
            for edit in edits.of(subject, obj.config, chance if obj.source == VARIANT else None)
            if not aims or edit.node.path in aims or edit.node.path.rpartition(".")[0] in aims
        ]
        chance.shuffle(pending)

        def rank(pair: tuple[Object, edits.Edit]) -> tuple[bool, int]:
            """People mostly edit what they wrote, and add what others write. Each such edit is
            tried once before any is tried again."""
            kind, node = pair[1].kind, pair[1].node
            tried[kind, node.path] += 1
            is_likely = node.path in aims if aims else bool(subject.written[node])
            return not is_likely, tried[kind, node.path]

        tolerated: dict[int, set[Names]] = {}
        # A call takes time in proportion to the size of the schema.
        share = min(1, NODES_AT_FULL_DEPTH / len(list(subject.root.below())))
        most = depth.edits * len(self.objects) * share
        done = len(earlier)
        for obj, edit in sorted(pending, key=rank):
            key = edit.kind, edit.node.path
            if done >= most:
                break
            if (obj.number, key) in seen:
                continue
            seen.add((obj.number, key))
            if obj.number not in tolerated:
                tolerated[obj.number] = set(subject.objections(obj.config))
            for value in edit.values:
                config = ordered(subject.root, replaced(obj.config, edit.steps, value))
                objections = subject.objections(config).keys()
                if objections <= tolerated[obj.number] - {edit.node.names}:
                    done += self._ask(obj, *key, "plain", config)
                    break

    def other(self, block: str) -> None:
        objects = self.tagged if block == "retagged" else self.objects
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
        """Those of real stacks, those that write what no earlier one does, then the rest. Of those
        that write the same arguments, flags and choices, one comes before any other."""
        subject = self.subject
        by_shape: defaultdict[frozenset[Trait], list[tuple[Example, Body]]] = defaultdict(list)
        for example in examples[:most]:
            subject.note_documents(example.config)
        for example in sorted(examples, key=lambda example: not example.is_from_stack):
            config = subject.adopt(example.config)
            by_shape[frozenset(_traits(subject, config))].append((example, config))
        groups: list[list[tuple[Example, Body]]] = []
        covered: frozenset[Trait] = frozenset()
        while by_shape and len(groups) < most:
            shape = max(
                by_shape, key=lambda s: len(s - covered) + 3 * by_shape[s][0][0].is_from_stack
            )
            covered |= shape
            groups.append(by_shape.pop(shape))
        in_turns = filter(None, chain.from_iterable(zip_longest(*groups)))
        distinct = {repr(config): (example.source, config) for example, config in in_turns}
        return list(distinct.values())[:most]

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


def _traits(subject: Subject, config: Body) -> Iterator[Trait]:
    """What is written, with the value where a provider may well act on it."""
    for node, _, value in members(subject.root, config):
        if value != absent(node):
            sample = subject.samples.get(node)
            is_choice = isinstance(value, str) and sample and sample.choices
            yield node, value if is_choice else bool(value)
