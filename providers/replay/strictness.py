"""Doubts that follow from how many objects have witnessed an edit, and not from a disagreement."""
from __future__ import annotations

from collections import Counter, defaultdict

from .cases import Case
from .facts_file import FactsFile, Lines, Member, Schema
from .suspects import Suspect

WITNESSES_OF_A_SUSPECT = 8
WITNESSES_TO_FORGET = 5
TYPES_OF_A_HABIT = 10
SPELLINGS = {"case", "last-segment", "json", "loose", "quantity", "containers"}
# The kinds of edit that would show the need for each doubt.
EDITS = ("added", "added-false", "emptied", "edited", "raised", "lowered", "grown", "shrunk")
KNOWN = (*EDITS, "removed")
FORGETTABLE = {
    "doubt-edit": EDITS,
    "doubt-unknown": ("unknown",),
    "doubt-unset": ("removed",),
}
NARROW_DOUBTS = ("doubt-if", "doubt-with", "doubt-from", "doubt-to", "doubt-only")


class Witnesses:
    def __init__(self, cases: list[Case]) -> None:
        self.objects: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for case in cases:
            self.objects[case.path, case.kind].add(case.number)

    def count(self, path: str, kinds: tuple[str, ...]) -> int:
        return len(set().union(*(self.objects[path, kind] for kind in kinds)))


def hedge(lines: Lines, suspects: dict[str, Suspect], witnesses: Witnesses) -> None:
    """Where a provider has code of its own, only many different objects make a verdict sure."""
    for path, suspect in suspects.items():
        words = lines.setdefault(path, {})

        def is_rare(kinds: tuple[str, ...]) -> bool:
            return witnesses.count(path, kinds) < WITNESSES_OF_A_SUSPECT

        if suspect.decides_replacement:
            if is_rare(KNOWN):
                words["replace-maybe"] = None
            # Code is shown an unknown as zero, and what it makes of that depends on the old value.
            if "replace-with-flag" not in words or is_rare(("unknown",)):
                words["update-if-unknown"] = None
        if any(word.startswith("inert") for word in words) and is_rare(KNOWN):
            words["doubt-drop"] = None


def loosely_spelt(facts: FactsFile, schema: Schema) -> set[str]:
    """The names of the arguments that most types let be spelt in several ways."""
    types = [name for name in facts.types if name in schema.types]
    paths = [(name, path) for name in types for path in schema.members(name)]
    every = Counter(path.rpartition(".")[2] for _, path in paths)
    loose = Counter(
        path.rpartition(".")[2]
        for name, path in paths
        if SPELLINGS & facts.types[name].get(path, {}).keys()
    )
    return {name for name in loose if loose[name] >= max(TYPES_OF_A_HABIT, every[name] / 2)}


def doubt_spellings(
    lines: Lines, members: dict[str, Member], suspects: dict[str, Suspect], habits: set[str]
) -> None:
    """A probe cannot try spellings where it finds no valid one, as of a choice."""
    for path, member in members.items():
        is_likely = path.rpartition(".")[2] in habits or suspects.get(path, Suspect()).compares
        if is_likely and member.is_text and not SPELLINGS & lines.get(path, {}).keys():
            lines.setdefault(path, {})["doubt-spelling"] = None


def forget(
    lines: Lines, members: dict[str, Member], suspects: dict[str, Suspect], witnesses: Witnesses
) -> None:
    """Takes back the doubts that the answers would bring again if they were needed."""
    for path, words in lines.items():
        needless = [
            word
            for word, kinds in FORGETTABLE.items()
            if witnesses.count(path, kinds) >= WITNESSES_TO_FORGET
        ]
        if "doubt-edit" in needless:
            needless += [word for word in words if word.startswith(NARROW_DOUBTS)]
            # Outside a set, and with no code to decide, one object is like another.
            member, suspect = members[path], suspects.get(path, Suspect())
            is_plain = member.is_primitive and member.unit == path
            if is_plain and not suspect.decides_replacement:
                needless += ["doubt-replace", "replace-maybe"]
            # A probe takes an argument for loose where another one has switched it off.
            needless += ["loose"] * bool(suspect.compares and suspect.context)
        if witnesses.count("", ("create",)) >= WITNESSES_TO_FORGET and "doubt-value" in words:
            needless.append("doubt-value")
        lines[path] = {word: words[word] for word in words if word not in needless}
