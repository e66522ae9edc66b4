"""Facts that might explain the disagreements on one argument. The sure ones come first."""
from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Callable, Iterator

from .blame import Blame
from .cases import Case
from .conditions import Argument, Situation, is_choice, is_constant, left_out, usual_values
from .facts_file import Lines, Member, Words
from .objects import is_blank
from .strictness import NARROW_DOUBTS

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
DERIVED = {"tags-all", "mirrors"}
WITNESSES_OF_A_HASH = 3
REPLACING_KINDS = {"added": "set", "removed": "unset", "unknown": "unknown"}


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


def guesses(argument: Argument, found: list[Blame], cases: list[Case]) -> Iterator[Guess]:
    path, lines = argument.path, argument.lines
    words, member = lines.get(path, {}), argument.members[path]
    faults = [blame for blame in found if blame.is_fault]
    for rules in (
        _first_values(member, words, faults),
        _spellings(words, faults),
        _recomputing(member, words, faults),
        _dropping(member, path, words, faults),
        _conditions(argument, words, faults, cases),
        _replacing(faults),
    ):
        for rule in rules if faults else []:
            kept = {word: words[word] for word in words if not word.startswith(rule.removed)}
            yield Guess(path, {**kept, **rule.added}, rule.witnesses)
    yield from _identities(argument, found)
    # A doubt on the argument, and failing that on each block around it.
    while path and faults:
        for doubts in _doubts(member, faults):
            words = lines.get(path, {})
            # Nobody writes a derived map, so this doubt would fall on every tagged object.
            if "doubt-unset" not in doubts or not words.keys() & DERIVED:
                yield Guess(path, {**words, **dict.fromkeys(doubts)}, 0)
        path = path.rpartition(".")[0]


def _identities(argument: Argument, found: list[Blame]) -> Iterator[Guess]:
    """The computed values that the elements of a set leave out, and stay what they are."""
    cases = [b.case for b in found if b.doubts_identity and b.case.kind == "untouched"]
    for path, member in argument.members.items():
        if path.startswith(argument.path + ".") and member.is_computed and member.is_settable:
            seen = Counter(value for case in cases for value in set(left_out(case, path)))
            usual = usual_values([value for value in seen if seen[value] >= WITNESSES_OF_A_HASH])
            if usual:
                yield Guess(path, {**argument.lines.get(path, {}), "unhashed-if": usual}, 0)


def borrowings(path: str, model: Lines) -> Iterator[Guess]:
    if words := model.get(path):
        yield Guess(path, words, 2)
        # An older release may stamp its label only when it is asked to.
        if "stamped" in words:
            yield Guess(path, {**words, "stamped": {**words["stamped"], "default": False}}, 2)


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
    if aliases := {text: aliases[text] for text in aliases if text and is_choice(text)}:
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


def _dropping(member: Member, path: str, words: Words, faults: list[Blame]) -> Iterator[Rule]:
    dropped = [blame.case for blame in faults if blame.case.action == "no-op"]
    kinds = {case.kind for case in dropped if case.path == path}
    if "removed" in kinds:
        yield Rule({"kept": None}, witnesses=3)
    if member.is_block and kinds & {"added", "removed"}:
        yield Rule({"inert-if-zero" if "added" in kinds else "kept-if-zero": None})
    if kinds and member.unit != path:
        yield Rule({"unhashed": None})
    if member.is_computed and any(b.case.kind == "removed" and b.case.after for b in faults):
        yield Rule({"cleared": None})
    for blame in faults:
        if not (found := blame.difference) or found.kind != "value" or found.path != path:
            continue
        if is_blank(found.theirs) and found.ours == words.get("default", ...):
            if "blank-means" not in words:
                yield Rule({"blank-means": [found.ours], "inert-if-new": None})
        elif blame.case.kind == "removed" and blame.case.after and is_choice(found.theirs):
            if found.theirs and not member.holds_objects:
                yield Rule({"default": found.theirs})
                late = {"default": found.theirs, "unknown-if-new": None}
                yield Rule(late)
                yield Rule({**late, "doubt-unset": None}, witnesses=0)
        elif blame.case.kind == "provider" and "from-provider" in words:
            yield Rule({"initial-from-provider": None}, ("from-provider",), witnesses=1)


def _conditions(
    argument: Argument, words: Words, faults: list[Blame], cases: list[Case]
) -> Iterator[Rule]:
    unedited = {case.number: case.written for case in cases if case.kind == "untouched"}

    def situations(chosen: list[Case]) -> list[Situation]:
        return [argument.situation(one, unedited.get(one.number, one.written)) for one in chosen]

    def is_dropped(blame: Blame) -> bool:
        found = blame.difference
        is_left_out = found and found.kind == "value" and is_blank(found.theirs)
        return blame.case.action == "no-op" or bool(is_left_out)

    edits = [case for case in cases if case.path == argument.path and case.kind != "unknown"]
    faulty = [blame.case for blame in faults if is_dropped(blame)]
    known = situations([case for case in faulty if case.kind not in ("unknown", "upstream")])
    heeded = situations([case for case in edits if case.action != "no-op"])
    if "kept" in words and any(b.case.kind == "removed" and b.case.after for b in faults):
        kept = situations([one for one in edits if (one.kind, one.action) == ("removed", "no-op")])
        if values := usual_values([one.before for one in kept]):
            yield Rule({"kept-if": values}, ("kept",), witnesses=1)
    for added in argument.switches(known, heeded):
        if "inert-if" in added:
            old = words.get("inert-if") or {}
            new = {path: old.get(path, []) + added["inert-if"][path] for path in added["inert-if"]}
            added = {"inert-if": {**old, **new}}
            if "default" in words:
                yield Rule({"no-default-if": added["inert-if"]})
        elif "inert-with" in words:
            continue
        if not argument.members[argument.path].is_computed:
            yield Rule({**added, "inert-if-new": None})
            yield Rule(added)
    if not any(word.startswith("inert") for word in words) and argument.context:
        unset = [one for one in heeded if is_blank(one.before)]
        for added in argument.switches([one for one in known if is_blank(one.before)], unset):
            if "inert-if" in added:
                yield Rule({"inert-if-set": None, "inert-only-if": added["inert-if"]}, witnesses=4)
    if words.keys() & DERIVED:
        yield from (Rule(added, witnesses=0) for added in argument.rare_settings(known, cases))
    elif not any(word.startswith(NARROW_DOUBTS) for word in words):
        changes = [one for one in known if one.case.action != "create"]
        for added in argument.narrow_doubts(changes, heeded):
            yield Rule(added, witnesses=0)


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
        yield Rule({"update-if-unknown": None}, witnesses=0)
    if kinds - REPLACING_KINDS.keys():
        yield Rule({"replace": None}, ("replace",), witnesses=3)


def _doubts(member: Member, faults: list[Blame]) -> Iterator[tuple[str, ...]]:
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
    is_written = member.is_settable and all(b.difference and b.difference.ours for b in faults)
    if kinds == {"wrong_values"} and is_written:
        yield ("stored-otherwise",)
    if "missed" in kinds:
        yield ("doubt-drop",)
        yield ("doubt-if-unset",)
    if kinds - {"wrong_paths"}:
        yield ("doubt-unset",)
        yield ("doubt-edit",)
        yield ("doubt-value",)
