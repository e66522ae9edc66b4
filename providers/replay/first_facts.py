"""Facts for what the probes could not measure, read straight from the provider's answers."""
from __future__ import annotations

from collections import defaultdict
from typing import Any, Iterator

from measure.wire import UNKNOWN

from .cases import Case
from .facts_file import Lines, Member, Words
from .guesses import is_constant
from .objects import is_blank

ABSENCE_WORDS = ("default", "initial", "from-provider", "kept")


def fill_in(lines: Lines, members: dict[str, Member], cases: list[Case]) -> None:
    if not any(case.kind == "untouched" for case in cases):
        return
    root = lines.get(".")
    if root is None or "incomplete" in root:
        lines["."] = {"legacy" if cases[0].legacy else "measured": None}
        gaps = [""]
    else:
        gaps = [path + "." for path, words in lines.items() if "unmeasured" in words]
    unwritten: defaultdict[str, list[tuple[Case, Any]]] = defaultdict(list)
    edits: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases if gaps else []:
        if case.action == "create":
            for path, value in _unwritten(case.written, case.after, "", members):
                unwritten[path].append((case, value))
        elif case.action != "no-op":
            edits[case.path].append(case)
    seen = {case.path for case in cases} | unwritten.keys()
    for path, member in members.items():
        if (
            not member.is_settable
            or path in ("id", "tags_all")
            or not (path + ".").startswith(tuple(gaps))
        ):
            continue
        words = lines.get(path, {})
        if path in seen:
            words = {word: detail for word, detail in words.items() if word != "unmeasured"}
            is_known = any(word.startswith(ABSENCE_WORDS) for word in words)
            lines[path] = words if is_known else {**_absence(member, unwritten[path]), **words}
            if not any(word.startswith("replace") for word in words):
                lines[path].update(_replacement(member, edits[path]))
        elif (parent := path.rpartition(".")[0]) in seen or not parent:
            lines[path] = {**words, "unmeasured": None}


def _unwritten(
    written: Any, planned: Any, prefix: str, members: dict[str, Member]
) -> Iterator[tuple[str, Any]]:
    for name, value in written.items():
        path, outcome = prefix + name, planned.get(name)
        if value is None or value == [] and members[path].is_block:
            yield path, outcome
        elif members[path].holds_objects:
            before, after = _only_element(value), _only_element(outcome)
            if before and after and all(f"{path}.{inner}" in members for inner in before):
                yield from _unwritten(before, after, path + ".", members)


def _only_element(value: Any) -> Any:
    """Several elements of a set could not be paired."""
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    return value if isinstance(value, dict) else None


def _absence(member: Member, seen: list[tuple[Case, Any]]) -> Words:
    values = [value for _, value in seen]
    if not values or member.is_computed:
        return {}
    if member.is_block:
        return {"kept": None, "unknown-if-new": None} if UNKNOWN in values else {}
    if all(value == values[0] for value in values) and (
        is_blank(values[0]) or any(is_constant(value, case.written) for case, value in seen)
    ):
        return {"default": values[0]} if values[0] not in (None, "", [], {}) else {}
    return {} if all(map(is_blank, values)) else {"doubt-unset": None}


def _replacement(member: Member, edits: list[Case]) -> Words:
    actions = {case.action for case in edits}
    if len(actions) != 1 or len({case.number for case in edits}) < 2:
        return {"doubt-replace": None}
    return {"replace": None} if actions == {"replace"} else {}
