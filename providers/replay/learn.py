"""Mends a facts file until tfhush agrees with the recorded answers.

The planner itself judges each guess: it is written to the file, tfhush is built, and all the cases
of the type are planned again. Guesses about unrelated arguments share a round.
"""
from __future__ import annotations

import json
import sys
from collections import defaultdict
from itertools import groupby
from typing import Callable, Iterable, Iterator

from . import first_facts
from .blame import Blame, blames
from .cases import Case
from .facts_file import FactsFile, Lines, Member, Schema
from .guesses import Guess, guesses
from .score import Judged
from .verdict import overlap

MOST_ROUNDS = 150


class Pupil:
    """One type that has disagreements."""

    def __init__(
        self, lines: Lines, members: dict[str, Member], cases: list[Case], found: list[Blame]
    ) -> None:
        self.lines, self.members, self.cases, self.found = lines, members, cases, found
        self.tried: set[str] = set()
        self.trials: list[Guess] = []
        self.before: Lines = {}
        # Whether `found` was seen with guesses that have since been taken back.
        self.is_stale = False

    def guess(self) -> bool:
        """Writes the next guesses into the lines. False when there is no more to do."""
        self.trials = []
        by_path: defaultdict[str, list[Blame]] = defaultdict(list)
        for blame in self.found:
            by_path[blame.path].append(blame)
        for path in sorted(by_path, key=lambda path: (-_weight(by_path[path]), path)):
            if path in self.members and not self.is_stale:
                self._try_one(guesses(path, self.members[path], self.lines, by_path[path]))
        self.before = {trial.path: self.lines.get(trial.path, {}) for trial in self.trials}
        self.lines.update((trial.path, trial.words) for trial in self.trials)
        return bool(self.trials) or self.is_stale

    def conclude(self, found: list[Blame]) -> None:
        """Keeps the guesses that the new disagreements bear out."""
        kept = [trial for trial in self.trials if self._is_borne_out(trial, found)]
        self.lines.update((t.path, self.before[t.path]) for t in self.trials if t not in kept)
        self.is_stale = 0 < len(kept) < len(self.trials)
        if kept or not self.trials:
            self.found = found

    def _try_one(self, candidates: Iterable[Guess]) -> None:
        for guess in candidates:
            old = self.lines.get(guess.path, {})
            change = {word: new for word, new in guess.words.items() if old.get(word, ...) != new}
            key = json.dumps([guess.path, change, sorted(old.keys() - guess.words.keys())])
            if guess.words == old or key in self.tried:
                continue
            if not any(self._are_related(guess.path, trial.path) for trial in self.trials):
                self.tried.add(key)
                self.trials.append(guess)
            return

    def _are_related(self, a: str, b: str) -> bool:
        return b in self.members and overlap(self.members[a].unit, self.members[b].unit)

    def _is_borne_out(self, trial: Guess, found: list[Blame]) -> bool:
        old, new = (
            [blame for blame in side if self._are_related(trial.path, blame.path)]
            for side in (self.found, found)
        )
        if _weight(new) >= _weight(old):
            return False
        was, now = (
            {(id(blame.case), blame.path): blame.case for blame in side if blame.is_fault}
            for side in (old, new)
        )
        if trial.witnesses == 1:
            return len(now) < len(was) or _weight(new) < _weight(old) / 2
        mended = {was[key].number for key in was.keys() - now.keys()}
        spoilt = {key[0] for key in now} - {
            id(blame.case) for blame in self.found if blame.is_fault
        }
        return len(mended) >= trial.witnesses and not spoilt


def _weight(found: list[Blame]) -> int:
    return sum(blame.weight for blame in found)


def learn(
    facts: FactsFile,
    schema: Schema,
    recorded: Callable[[], Iterator[Case]],
    judge: Callable[[Iterable[Case]], Iterator[Judged]],
) -> None:
    """`recorded` gives the cases type by type. `judge` builds tfhush from the file, and plans."""
    for name, cases in groupby(recorded(), lambda case: case.type_name):
        lines = facts.types[name]
        if "." not in lines or any({"incomplete", "unmeasured"} & w.keys() for w in lines.values()):
            first_facts.fill_in(lines, schema.members(name), list(cases))
    facts.save()
    pupils: dict[str, Pupil] = {}
    for name, group in groupby(judge(recorded()), lambda pair: pair[0].type_name):
        pairs = list(group)
        if any(verdict.fault for _, verdict in pairs):
            members = schema.members(name)
            found = [blame for pair in pairs for blame in blames(*pair, members)]
            pupils[name] = Pupil(facts.types[name], members, [case for case, _ in pairs], found)
    for turn in range(MOST_ROUNDS):
        pupils = {name: pupil for name, pupil in pupils.items() if pupil.guess()}
        if not pupils:
            break
        print(f"round {turn + 1}: {len(pupils)} types", file=sys.stderr)
        facts.save()
        outcome: dict[str, list[Blame]] = {name: [] for name in pupils}
        for case, verdict in judge(case for pupil in pupils.values() for case in pupil.cases):
            if verdict.fault or verdict.unsure or verdict.may_replace:
                outcome[case.type_name] += blames(case, verdict, pupils[case.type_name].members)
        for name, pupil in pupils.items():
            pupil.conclude(outcome[name])
    facts.save()
