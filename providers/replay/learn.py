"""Mends a facts file until tfhush agrees with the recorded answers.

The planner itself judges each guess: it is written to the file, tfhush is built, and the cases
of the type are planned again. Guesses about unrelated arguments share a round.
"""
from __future__ import annotations

import json
import sys
from collections import Counter, defaultdict
from itertools import chain, groupby
from typing import Callable, Iterable, Iterator, Mapping

from . import first_facts, strictness
from .blame import Blame, blames
from .cases import Case
from .conditions import Argument
from .facts_file import FactsFile, Lines, Member, Schema
from .guesses import Guess, borrowings, guesses
from .score import Judged
from .suspects import Suspect
from .verdict import overlap

MOST_ROUNDS = 250
TYPES_OF_A_USUAL_LINE = 20
SHARED = {"tags-all", "mirrors", "from-provider", "initial-from-provider"}
INHERITED = {
    *("replace-maybe", "update-if-unknown", "doubt-replace", "doubt-edit", "doubt-drop"),
    *("doubt-unknown", "doubt-spelling", "doubt-if-set", "doubt-if-unset", "doubt-if-raised"),
    *("doubt-if-lowered", "doubt-if-respelt"),
}


class Pupil:
    """One type that has disagreements.

    A guess is first screened on the few cases that it is meant to mend. When no more can be tried
    beside those that passed, these are checked on all the cases that they may bear on.
    """

    def __init__(
        self,
        lines: Lines,
        models: list[Lines],
        members: dict[str, Member],
        suspects: dict[str, Suspect],
        judged: list[Judged],
    ) -> None:
        self.lines, self.models, self.members, self.suspects = lines, models, members, suspects
        self.cases = [case for case, _ in judged]
        self.found = [blame for pair in judged for blame in blames(*pair, members)]
        self.tried: set[str] = set()
        self.has_learnt = False
        self.screened: list[Guess] = []
        self.passed: list[Guess] = []
        self.before: Lines = {}
        self.sample: list[Case] = []

    def guess(self) -> list[Case]:
        """Writes the next guesses into the lines, and returns the cases to plan."""
        by_path: defaultdict[str, list[Blame]] = defaultdict(list)
        for blame in self.found:
            if (blame.is_fault or blame.doubts_identity) and blame.path in self.members:
                by_path[blame.path].append(blame)
        self.screened, sample = [], {}
        for path in sorted(by_path, key=lambda path: (-_weight(by_path[path]), path)):
            context = self.suspects.get(path, Suspect()).context
            argument = Argument(path, self.members, self.lines, context)
            own = guesses(argument, by_path[path], self.cases)
            borrowed = [guess for model in self.models for guess in borrowings(path, model)]
            if self._is_free(path) and self._try_one(chain(borrowed, own)):
                # One case of each kind for each object is enough.
                sample.update({(path, b.case.number, b.case.kind): b.case for b in by_path[path]})
        for guess in self.screened:
            self.before[guess.path] = self.lines.get(guess.path, {})
            self.lines[guess.path] = guess.words
        self.sample = list({id(case): case for case in sample.values()}.values())
        if not self.sample and self.passed:
            self.sample = self._touched_by(self.passed)
        elif not self.sample and self.has_learnt:
            # One fault can hide the cure of another, so what failed beside it is tried again.
            self.tried, self.has_learnt = set(), False
            return self.guess()
        return self.sample

    def conclude(self, found: list[Blame]) -> None:
        sampled = set(map(id, self.sample))
        old = [blame for blame in self.found if id(blame.case) in sampled]
        if self.screened:
            self.passed += self._sift(self.screened, old, found)
            return
        kept = self._sift(self.passed, old, found)
        failed = [guess.path for guess in self.passed if guess not in kept]
        self.passed = []
        if kept:
            self.has_learnt = True
            self.found = [blame for blame in found if not self._is_near(blame.path, failed)] + [
                blame
                for blame in self.found
                if id(blame.case) not in sampled or self._is_near(blame.path, failed)
            ]

    def _touched_by(self, trials: list[Guess]) -> list[Case]:
        """Of the edits to other arguments, a few from each object stand for the rest."""
        named = json.dumps([[trial.path, trial.words] for trial in trials])
        tops = {top for top in self.members if f'"{top}' in named}
        blamed = {id(blame.case) for blame in self.found if blame.path.split(".")[0] in tops}
        others = {(case.number, case.action): id(case) for case in self.cases}
        return [
            case
            for case in self.cases
            if not case.path
            or case.path.split(".")[0] in tops
            or id(case) in blamed
            or id(case) == others[case.number, case.action]
            or any("recomputed" in word for trial in trials for word in trial.words)
        ]

    def give_up(self) -> None:
        self.lines.update((guess.path, self.before[guess.path]) for guess in self.passed)

    def _sift(self, trials: list[Guess], old: list[Blame], new: list[Blame]) -> list[Guess]:
        """Takes back the guesses that are not borne out, and returns the others."""
        kept = []
        for guess in trials:
            was, now = (
                [blame for blame in side if self._is_near(blame.path, [guess.path])]
                for side in (old, new)
            )
            if _is_borne_out(guess, was, now, {id(b.case) for b in old if b.is_fault}):
                kept.append(guess)
            else:
                self.lines[guess.path] = self.before[guess.path]
        return kept

    def _try_one(self, candidates: Iterable[Guess]) -> bool:
        for guess in candidates:
            old = self.lines.get(guess.path, {})
            change = {word: new for word, new in guess.words.items() if old.get(word, ...) != new}
            key = json.dumps([guess.path, change, sorted(old.keys() - guess.words.keys())])
            if guess.words != old and key not in self.tried:
                if is_free := self._is_free(guess.path):
                    self.tried.add(key)
                    self.screened.append(guess)
                return is_free
        return False

    def _is_free(self, path: str) -> bool:
        return not self._is_near(path, [guess.path for guess in self.screened + self.passed])

    def _is_near(self, path: str, others: list[str]) -> bool:
        return path in self.members and any(
            overlap(self.members[path].unit, self.members[other].unit) for other in others
        )


def _is_borne_out(guess: Guess, old: list[Blame], new: list[Blame], faulty: set[int]) -> bool:
    was, now = ({(id(b.case), b.path): b.case for b in side if b.is_fault} for side in (old, new))
    if _weight(new) >= _weight(old) or any(case not in faulty for case, _ in now):
        return False
    mended = [was[key] for key in was.keys() - now.keys()]
    doubted = [{id(b.case): b.case for b in side if not b.is_fault} for side in (old, new)]
    newly_doubted = [case for key, case in doubted[1].items() if key not in doubted[0]]
    if guess.witnesses:
        # A rule must make cases right, and not merely unsure.
        right = {case.number for case in mended} - {case.number for case in newly_doubted}
        return len(right) >= guess.witnesses
    return True


def _weight(found: list[Blame]) -> float:
    return round(sum(blame.weight for blame in found), 3)


def usual_lines(facts: FactsFile) -> Lines:
    """What a provider does with one attribute in very many types, such as tags_all."""
    counts = Counter(
        (path, json.dumps(words, sort_keys=True))
        for lines in facts.types.values()
        for path, words in lines.items()
        if words.keys() & SHARED
    )
    common = [line for line, count in counts.most_common() if count >= TYPES_OF_A_USUAL_LINE]
    return {path: json.loads(words) for path, words in reversed(common)}


def inherit_doubts(facts: FactsFile, schema: Schema, neighbour: FactsFile) -> None:
    """A rule that failed in one release cannot be trusted in another. Doubts that would show in
    every plan are left to this release's own answers."""
    for name in facts.types.keys() & neighbour.types.keys() & schema.types.keys():
        members = schema.members(name)
        for path, words in neighbour.types[name].items():
            if path in members and (doubts := words.keys() & INHERITED):
                facts.types[name].setdefault(path, {}).update(dict.fromkeys(doubts))


def learn(
    facts: FactsFile,
    schema: Schema,
    recorded: Callable[[], Iterator[Case]],
    judge: Callable[[Iterable[Case]], Iterator[Judged]],
    suspects: Mapping[str, dict[str, Suspect]],
    neighbour: FactsFile | None = None,
    afresh: bool = False,
) -> None:
    """`recorded` gives the cases type by type. `judge` builds tfhush from the file, and plans.
    The lines of `neighbour`, a release that is better known, are the first guesses."""
    if neighbour:
        inherit_doubts(facts, schema, neighbour)
    habits = strictness.loosely_spelt(facts, schema)
    for name, answers in groupby(recorded(), lambda case: case.type_name):
        lines, members, cases = facts.types[name], schema.members(name), list(answers)
        if first_facts.has_gaps(lines):
            first_facts.fill_in(lines, members, cases)
        first_facts.note_stored_json(lines, members, cases)
        witnesses = strictness.Witnesses(cases)
        if afresh:
            strictness.forget(lines, members, suspects.get(name, {}), witnesses)
        if "." in lines:
            strictness.hedge(lines, suspects.get(name, {}), witnesses)
            strictness.doubt_spellings(lines, members, suspects.get(name, {}), habits)
    facts.save()
    usual = usual_lines(facts)
    pupils: dict[str, Pupil] = {}
    for name, group in groupby(judge(recorded()), lambda pair: pair[0].type_name):
        pairs = list(group)
        if any(verdict.fault or verdict.unsure for _, verdict in pairs):
            models = [neighbour.types[name], usual] if neighbour else [usual]
            own = suspects.get(name, {})
            pupils[name] = Pupil(facts.types[name], models, schema.members(name), own, pairs)
    for turn in range(MOST_ROUNDS):
        asked = {name: pupil.guess() for name, pupil in pupils.items()}
        pupils = {name: pupil for name, pupil in pupils.items() if asked[name]}
        if not pupils:
            break
        print(f"round {turn + 1}: {len(pupils)} types", file=sys.stderr)
        facts.save()
        outcome: dict[str, list[Blame]] = {name: [] for name in pupils}
        for case, verdict in judge(case for cases in asked.values() for case in cases):
            if verdict.fault or verdict.unsure or verdict.may_replace:
                outcome[case.type_name] += blames(case, verdict, pupils[case.type_name].members)
        for name, pupil in pupils.items():
            pupil.conclude(outcome[name])
    for pupil in pupils.values():
        pupil.give_up()
    facts.save()
