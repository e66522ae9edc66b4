"""Facts for what the probes could not measure, read straight from the provider's answers."""
from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Iterator

from measure.wire import UNKNOWN

from .cases import Case
from .conditions import is_constant
from .facts_file import Lines, Member, Words
from .objects import is_blank
from .verdict import differences

ABSENCE_WORDS = ("default", "initial", "from-provider", "kept")
GAPS = {"incomplete", "unmeasured", "stored-otherwise"}
# Their keys are the user's own.
MAPS_IN_CONTAINERS = ("options", "dockerLabels", "driverOpts", "labels")


@dataclass
class Creation:
    """One argument of a new object."""

    case: Case
    written: Any
    planned: Any


def has_gaps(lines: Lines) -> bool:
    return "." not in lines or any(GAPS & words.keys() for words in lines.values())


def fill_in(lines: Lines, members: dict[str, Member], cases: list[Case]) -> None:
    if not any(case.kind == "untouched" for case in cases):
        return
    gaps = tuple(path + "." for path, words in lines.items() if "unmeasured" in words)
    if "." not in lines or "incomplete" in lines["."]:
        lines["."] = {"legacy" if cases[0].legacy else "measured": None}
        gaps = ("",)
    created: defaultdict[str, list[Creation]] = defaultdict(list)
    edits: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases:
        if case.action == "create":
            for path, written, planned in _pairs(case.written, case.after, "", members):
                created[path].append(Creation(case, written, planned))
        elif case.action != "no-op":
            edits[case.path].append(case)
    for path, member in members.items():
        words = lines.get(path, {})
        if "stored-otherwise" in words and "json" in words and _is_stored_as_json(created[path]):
            del words["stored-otherwise"]
        if not member.is_settable or path.split(".")[0] in ("id", "tags_all", "timeouts"):
            continue
        if not (path + ".").startswith(gaps):
            continue
        parent = path.rpartition(".")[0]
        if created[path]:
            words = {w: words[w] for w in words if w not in ("unmeasured", "replace-maybe")}
            if not any(word.startswith(ABSENCE_WORDS) for word in words):
                words.update(_absence(member, created[path]))
            if not any(word.startswith("replace") for word in words):
                words.update(_replacement(edits[path]))
            lines[path] = words
        elif created[parent] or not parent:
            lines[path] = {**words, "unmeasured": None}


def note_stored_json(lines: Lines, members: dict[str, Member], cases: list[Case]) -> None:
    """A verdict takes JSON by its value, so no disagreement would show how it is stored."""
    is_rewritten: defaultdict[str, set[bool]] = defaultdict(set)
    for case in (case for case in cases if case.action == "create"):
        for path, written, planned in _pairs(case.written, case.after, "", members):
            if not isinstance(written, str) or not isinstance(planned, str):
                continue
            words = lines.get(path, {})
            if "containers" in words and (planned != written or planned == _compact(planned)):
                names = dict(_names(_document(planned), ""))
                words["json-names"] = {**(words.get("json-names") or {}), **names}
            elif (compact := _compact(written)) != written and planned in (written, compact):
                is_rewritten[path].add(planned == compact)
    for path in (path for path in is_rewritten if is_rewritten[path] == {True}):
        words = lines.setdefault(path, {})
        if "json" not in words:
            words.update({"json": None, "json-normal-state": None})
        elif "json-normal-state" not in words:
            words["stored-json"] = None


def _document(text: str) -> Any:
    try:
        return json.loads(text) if text.lstrip()[:1] in "[{" else None
    except ValueError:
        return None


def _compact(text: str) -> str:
    value = _document(text)
    return text if value is None else json.dumps(value, separators=(",", ":"), sort_keys=True)


def _names(value: Any, outer: str) -> Iterator[tuple[str, str]]:
    for item in value if isinstance(value, list) else []:
        yield from _names(item, outer)
    for name in value if isinstance(value, dict) and outer not in MAPS_IN_CONTAINERS else []:
        yield f"{outer}.{name}".lower(), name
        yield from _names(value[name], name)


def _pairs(
    written: Any, planned: Any, prefix: str, members: dict[str, Member]
) -> Iterator[tuple[str, Any, Any]]:
    """Each path with its value in both. A block that is not written is None."""
    for name, value in written.items():
        path, outcome = prefix + name, planned.get(name)
        yield path, None if value == [] and members[path].is_block else value, outcome
        before, after = _only_element(value), _only_element(outcome)
        if before and after and all(f"{path}.{inner}" in members for inner in before):
            yield from _pairs(before, after, path + ".", members)


def _is_stored_as_json(created: list[Creation]) -> bool:
    texts = [one for one in created if isinstance(one.written, str)]
    return len({one.case.number for one in texts}) > 1 and not any(
        differences(one.written, one.planned, "") for one in texts
    )


def _only_element(value: Any) -> Any:
    """Several elements of a set could not be paired."""
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    return value if isinstance(value, dict) else None


def _absence(member: Member, created: list[Creation]) -> Words:
    unwritten = [one for one in created if one.written is None]
    values = [one.planned for one in unwritten]
    if member.is_computed or member.is_required:
        return {}
    if not values:
        return {"doubt-unset": None}
    if member.is_block:
        return {"kept": None, "unknown-if-new": None} if UNKNOWN in values else {}
    if all(value in (None, "", [], {}) for value in values):
        return {}
    is_fixed = is_blank(values[0]) or any(is_constant(values[0], o.case.written) for o in unwritten)
    if is_fixed and all(value == values[0] for value in values):
        return {"default": values[0]}
    return {"doubt-unset": None}


def _replacement(edits: list[Case]) -> Words:
    actions = {case.action for case in edits}
    if len(actions) != 1 or len({case.number for case in edits}) < 2:
        return {"doubt-replace": None}
    return {"replace": None} if actions == {"replace"} else {}
