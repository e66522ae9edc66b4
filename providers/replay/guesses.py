"""Facts that might explain the disagreements on one argument. The sure ones come first."""
from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any, Callable, Iterator

from measure.settings import PROJECT, REGION

from .blame import Blame
from .cases import Case
from .facts_file import Lines, Member, Words
from .objects import holds_unknown, is_blank

# Each with a rough test of our text and the provider's.
SPELLINGS: dict[str, Callable[[str, str], bool]] = {
    "case": lambda ours, theirs: ours.lower() == theirs.lower(),
    "stored-lower": lambda ours, theirs: ours.lower() == theirs,
    "stored-upper": lambda ours, theirs: ours.upper() == theirs,
    "stored-lower case spaces": lambda ours, theirs: ours.lower().replace(" ", "") == theirs,
    "stored-sha1": lambda _, theirs: len(theirs) == 40,
    "stored-sha256": lambda _, theirs: len(theirs) == 64,
    "last-segment": lambda ours, theirs: ours.split("/")[-1] == theirs.split("/")[-1],
}
REPLACING_KINDS = {"added": "set", "removed": "unset", "unknown": "unknown"}
CHOICE = re.compile(r"(?!.*\d{4})[A-Za-z][\w-]{0,30}|-1")
MOST_CHOICES = 3


@dataclass
class Guess:
    path: str
    # The whole new line.
    words: Words
    # On how many different objects it must mend something. A doubt needs none.
    witnesses: int


@dataclass
class Rule:
    added: Words
    # The starts of the words that it takes the place of.
    removed: tuple[str, ...] = ()
    witnesses: int = 2


def guesses(
    path: str, members: dict[str, Member], lines: Lines, found: list[Blame], cases: list[Case]
) -> Iterator[Guess]:
    words, member = lines.get(path, {}), members[path]
    faults = [blame for blame in found if blame.is_fault]
    for rules in (
        _first_values(member, words, faults),
        _spellings(words, faults),
        _recomputing(member, words, faults),
        _dropping(path, members, words, faults, cases),
        _replacing(faults),
    ):
        for rule in rules if faults else []:
            kept = {word: words[word] for word in words if not word.startswith(rule.removed)}
            yield Guess(path, {**kept, **rule.added}, rule.witnesses)
    # A doubt on the argument, and failing that on each block around it.
    while path and faults:
        for doubts in _doubts(faults):
            words = lines.get(path, {})
            # Nobody writes a derived map, so this doubt would fall on every tagged object.
            if "doubt-unset" not in doubts or not words.keys() & {"tags-all", "mirrors"}:
                yield Guess(path, {**words, **dict.fromkeys(doubts)}, 0)
        path = path.rpartition(".")[0]


def borrowings(path: str, model: Lines) -> Iterator[Guess]:
    if words := model.get(path):
        yield Guess(path, words, 2)
        # An older release may stamp its label only when it is asked to.
        if "stamped" in words:
            yield Guess(path, {**words, "stamped": {**words["stamped"], "default": False}}, 2)


def is_constant(value: Any, written: Any) -> bool:
    """Whether a planned value can be a default: it owes nothing to this object or provider."""
    if is_blank(value) or holds_unknown(value):
        return False
    text = json.dumps(value)
    own = [PROJECT, REGION, "us-central1", "example", "abcd", "made"]
    own += [name for name in written.values() if isinstance(name, str) and len(name) > 3]
    return not any(part in text for part in own)


def _is_choice(value: Any) -> bool:
    return isinstance(value, bool) or bool(CHOICE.fullmatch(str(value)) and is_constant(value, {}))


def _first_values(member: Member, words: Words, faults: list[Blame]) -> Iterator[Rule]:
    for blame in faults:
        if not (found := blame.difference) or blame.case.action != "create":
            continue
        if found.path == blame.path and is_constant(found.theirs, blame.case.written):
            if found.kind == "too_unknown":
                yield Rule({"initial": found.theirs})
            if found.ours is None and not member.holds_objects:
                yield Rule({"default": found.theirs})
        if found.kind == "too_unknown":
            yield Rule({"null-if-new" if is_blank(found.theirs) else "known-if-new": None})
        elif found.kind == "too_known":
            if member.is_block:
                yield Rule({"unknown-if-new": None, "kept": None})
            yield Rule({"unknown-if-new": None})
            yield Rule({"unknown-if-blank": None})
            yield Rule({}, ("default", "initial", "null-if-new"))
        if is_blank(found.theirs) and any(word.startswith(("inert", "blank")) for word in words):
            yield Rule({"inert-if-new": None}, witnesses=1)


def _spellings(words: Words, faults: list[Blame]) -> Iterator[Rule]:
    aliases = {}
    for blame in faults:
        found = blame.difference
        if found and isinstance(found.ours, str) and isinstance(found.theirs, str):
            for spelling, fits in SPELLINGS.items():
                if fits(found.ours, found.theirs):
                    yield Rule(dict.fromkeys(spelling.split()))
            # Of several elements that differ, it is not known which became which.
            is_alone = sum(d.path == found.path for d in blame.verdict.differences) == 1
            if blame.case.action == "create" and is_alone and is_constant(found.theirs, {}):
                aliases[found.ours] = found.theirs
    if aliases := {text: aliases[text] for text in aliases if _is_choice(text)}:
        yield Rule({"stored-as": {**(words.get("stored-as") or {}), **aliases}}, witnesses=1)


def _recomputing(member: Member, words: Words, faults: list[Blame]) -> Iterator[Rule]:
    causes: dict[str, set[str]] = {"too_known": set(), "too_unknown": set(), "value": set()}
    for blame in faults:
        if blame.difference and blame.case.action == "update" and blame.case.path != blame.path:
            if blame.case.kind not in ("provider", "upstream"):
                causes[blame.difference.kind].add(blame.case.path.split(".")[0])
    listed = set(words.get("recomputed-by") or ())
    if causes["too_known"] and (member.is_computed or "kept" in words):
        yield Rule({"recomputed": None}, ("recomputed",))
        yield Rule({"recomputed-by": sorted(listed | causes["too_known"])}, witnesses=1)
    if listed - causes["too_unknown"] and causes["too_unknown"] & listed:
        yield Rule({"recomputed-by": sorted(listed - causes["too_unknown"])})


def _dropping(
    path: str, members: dict[str, Member], words: Words, faults: list[Blame], cases: list[Case]
) -> Iterator[Rule]:
    member = members[path]
    dropped = [blame.case for blame in faults if blame.case.action == "no-op"]
    kinds = {case.kind for case in dropped if case.path == path}
    if "unknown" in kinds:
        yield Rule({"inert-if-unknown": None})
    if "removed" in kinds:
        yield Rule({"kept": None})
    if member.is_block and kinds & {"added", "removed"}:
        yield Rule({"inert-if-zero" if "added" in kinds else "kept-if-zero": None})
    if kinds and member.unit != path:
        yield Rule({"unhashed": None})
    if member.is_computed and any(b.case.kind == "removed" and b.case.after for b in faults):
        yield Rule({"cleared": None})
    for blame in faults:
        found = blame.difference
        if found and found.kind == "value" and is_blank(found.theirs):
            dropped.append(blame.case)
            if found.ours == words.get("default") and "blank-means" not in words:
                yield Rule({"blank-means": [found.ours], "inert-if-new": None})
    if dropped and not member.is_computed:
        dropped = [case for case in dropped if case.kind != "unknown"]
        heeded = [
            case
            for case in cases
            if case.path == path and case.action != "no-op" and case.kind != "unknown"
        ]
        for added in _switches(path, members, words, dropped, heeded):
            if "inert-if" in added and "default" in words:
                yield Rule({"no-default-if": added["inert-if"]})
            yield Rule({**added, "inert-if-new": None})
            yield Rule(added)


def _switches(
    path: str, members: dict[str, Member], words: Words, dropped: list[Case], heeded: list[Case]
) -> Iterator[Words]:
    """The one other argument, if there is just one, that tells dropped edits from heeded ones."""
    found: list[Words] = []
    parents = {"", path.rpartition(".")[0]}
    for other, member in members.items():
        if other == path or other.rpartition(".")[0] not in parents or not member.is_settable:
            continue
        off, on = ([_written(case.written, other) for case in side] for side in (dropped, heeded))
        if not off or holds_unknown(off) or any(value in on for value in off):
            continue
        choices = list({json.dumps(value): value for value in off}.values())
        # A value that only one object has, such as its name, explains nothing.
        is_shared = len(choices) < len({case.number for case in dropped})
        if is_shared and len(choices) <= MOST_CHOICES and all(map(_is_choice, choices)):
            found.append({"inert-if": {**(words.get("inert-if") or {}), other: choices}})
        elif all(off) and not any(on) and "inert-with" not in words:
            found.append({"inert-with": other})
    if len(found) == 1 and len({case.number for case in heeded}) > 1:
        yield found[0]


def _written(body: Any, path: str) -> Any:
    for name in path.split("."):
        body = body[0] if isinstance(body, list) and body else body
        body = body.get(name) if isinstance(body, dict) else None
    return body


def _replacing(faults: list[Blame]) -> Iterator[Rule]:
    """The probes saw an update, so it takes more witnesses to overrule them."""
    kinds = {
        blame.case.kind
        for blame in faults
        if (blame.verdict.action, blame.case.action) == ("update", "replace")
    }
    for kind in sorted(kinds & REPLACING_KINDS.keys()):
        yield Rule({"replace-if-" + REPLACING_KINDS[kind]: None}, witnesses=3)
    if any(b.case.kind == "unknown" and b.verdict.action == "replace" for b in faults):
        yield Rule({"update-if-unknown": None})
    if kinds - REPLACING_KINDS.keys():
        yield Rule({"replace": None}, ("replace",), witnesses=3)


def _doubts(faults: list[Blame]) -> Iterator[tuple[str, ...]]:
    kinds = {blame.verdict.fault for blame in faults}
    if kinds & {"wrong_action", "wrong_paths"}:
        # The first leaves the replacements that are known as they are.
        yield ("replace-maybe",)
        yield ("doubt-replace",)
    if any(blame.case.kind in ("unknown", "upstream") for blame in faults):
        yield ("doubt-unknown",)
    if any(blame.difference and blame.case.action == "update" for blame in faults):
        yield ("recomputed-at-once",)
        yield ("recomputed", "recomputed-at-once")
    if "missed" in kinds:
        yield ("doubt-drop",)
    if kinds - {"wrong_paths"}:
        yield ("doubt-unset",)
        yield ("doubt-edit",)
        yield ("doubt-value",)
