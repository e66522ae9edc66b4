"""Facts that might explain the disagreements on one argument. The sure ones come first."""
from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Iterator

from measure.settings import PROJECT, REGION

from .blame import Blame
from .facts_file import Lines, Member, Words
from .objects import holds_unknown, is_blank

SPELLINGS = (
    ("stored-lower",),
    ("stored-lower", "case"),
    ("stored-lower", "case", "spaces"),
    ("stored-upper", "case"),
    ("stored-sha1",),
    ("stored-sha256",),
    ("case",),
    ("json",),
    ("last-segment",),
)
REPLACING_KINDS = {"added": "set", "removed": "unset", "unknown": "unknown"}


@dataclass
class Guess:
    path: str
    # The whole new line.
    words: Words
    # On how many different objects it must mend something.
    witnesses: int


def guesses(path: str, member: Member, lines: Lines, found: list[Blame]) -> Iterator[Guess]:
    words = lines.get(path, {})
    faults = [blame for blame in found if blame.is_fault]
    for added, removed, witnesses in _rules(member, words, faults):
        kept = {word: detail for word, detail in words.items() if not word.startswith(removed)}
        yield Guess(path, {**kept, **added}, witnesses)
    # A doubt on the argument, and failing that on each block around it.
    while path and faults:
        for doubts in _doubts(member, faults):
            yield Guess(path, {**lines.get(path, {}), **dict.fromkeys(doubts)}, 1)
        path = path.rpartition(".")[0]


def is_constant(value: Any, written: Any) -> bool:
    """Whether a planned value can be a default: it owes nothing to this object or provider."""
    if is_blank(value) or holds_unknown(value):
        return False
    text = json.dumps(value)
    own = [PROJECT, REGION, "us-central1", "example", "abcd", "made"]
    own += [name for name in written.values() if isinstance(name, str) and len(name) > 3]
    return not any(part in text for part in own)


def _rules(
    member: Member, words: Words, faults: list[Blame]
) -> Iterator[tuple[Words, tuple[str, ...], int]]:
    """The words to add, the starts of those to remove, and the number of witnesses."""
    differences = [(blame.case, blame.difference) for blame in faults if blame.difference]
    actions = {(blame.verdict.action, blame.case.action) for blame in faults}
    for case, difference in differences[:20]:
        if case.action == "create" and is_constant(difference.theirs, case.written):
            if difference.kind == "too_unknown":
                yield {"initial": difference.theirs}, (), 2
            if difference.ours is None and not member.holds_objects:
                yield {"default": difference.theirs}, (), 2
        if case.action == "create" and difference.kind == "too_known":
            if member.is_block:
                yield {"unknown-if-new": None, "kept": None}, (), 2
                yield {"unknown-if-new": None}, (), 2
            yield {}, ("default", "initial"), 2
    if any(isinstance(d.ours, str) and isinstance(d.theirs, str) for _, d in differences):
        for spelling in SPELLINGS:
            yield dict.fromkeys(spelling), (), 2

    causes = {
        kind: {
            c.path.split(".")[0] for c, d in differences if d.kind == kind and c.action == "update"
        }
        - {""}
        for kind in ("too_known", "too_unknown")
    }
    listed = set(words.get("recomputed-by") or ())
    if member.is_computed and causes["too_known"]:
        yield {"recomputed": None}, ("recomputed",), 2
        yield {"recomputed-by": sorted(listed | causes["too_known"])}, (), 2
    if listed - causes["too_unknown"] and causes["too_unknown"] & listed:
        yield {"recomputed-by": sorted(listed - causes["too_unknown"])}, (), 2

    removals = [blame for blame in faults if blame.case.kind == "removed"]
    if any(blame.case.action == "no-op" for blame in removals):
        yield {"kept": None}, (), 2
    if any(blame.verdict.action == "no-op" for blame in removals) and member.is_computed:
        yield {"cleared": None}, (), 2
    if ("update", "replace") in actions:
        # The probes saw an update, so it takes more to overrule them.
        yield {"replace": None}, ("replace",), 3
        for kind in sorted({blame.case.kind for blame in faults} & REPLACING_KINDS.keys()):
            yield {"replace-if-" + REPLACING_KINDS[kind]: None}, (), 3


def _doubts(member: Member, faults: list[Blame]) -> Iterator[tuple[str, ...]]:
    kinds = {blame.verdict.fault for blame in faults}
    if kinds & {"wrong_action", "wrong_paths"}:
        yield ("doubt-replace",)
    if "missed" in kinds:
        yield ("doubt-drop",)
    if kinds & {"wrong_values", "missed", "false"}:
        yield ("doubt-unset",)
        yield ("doubt-edit",)
        yield ("doubt-value",)
    if "wrong_action" in kinds:
        yield ("doubt-edit",)
