"""Whether tfhush's plan of a case agrees with the provider's."""
from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from measure.wire import UNKNOWN

from . import tfhush
from .cases import Case
from .objects import is_blank

FAULTS = ("refused", "missed", "wrong_action", "false", "wrong_values", "wrong_paths")


@dataclass
class Difference:
    # "value", or "too_known" and "too_unknown" when only one side is known.
    kind: str
    path: str
    ours: Any
    theirs: Any


@dataclass
class Verdict:
    action: str
    fault: str = ""
    # For a false or missed change, the side that is not a change is the state.
    differences: list[Difference] = field(default_factory=list)
    replace: list[str] = field(default_factory=list)
    unsure: dict[str, str] = field(default_factory=dict)
    may_replace: bool = False


def judge(case: Case, change: dict[str, Any]) -> Verdict:
    """An unsure path excuses only itself, and "may replace" only a missed replacement."""
    actions = change["change"]["actions"]
    verdict = Verdict(
        "replace" if len(actions) == 2 else actions[0],
        replace=sorted({_dotted(path) for path in change["change"].get("replace_paths", [])}),
        unsure={_dotted(doubt["path"]): doubt["why"] for doubt in change.get("unsure", [])},
        may_replace=change.get("may_replace", False),
    )
    if verdict.action == "no-op" and (case.action == "no-op" or verdict.unsure):
        return verdict
    if verdict.action == "update" and case.action == "replace":
        verdict.fault = "" if verdict.may_replace or verdict.unsure else "wrong_action"
        return verdict
    theirs = case.after or json.loads(case.state)
    verdict.differences = [
        difference
        for difference in differences(tfhush.after(change), theirs, "")
        if not any(overlap(path, difference.path) for path in verdict.unsure)
    ]
    if verdict.action == "no-op":
        verdict.fault = "missed"
    elif case.action == "no-op":
        verdict.fault = "false"
    elif verdict.action != case.action:
        verdict.fault = "wrong_action"
    elif verdict.differences:
        verdict.fault = "wrong_values"
    elif not all(any(overlap(a, b) for b in case.replace) for a in verdict.replace):
        verdict.fault = "wrong_paths"
    return verdict


def overlap(a: str, b: str) -> bool:
    return not a or not b or (a + ".").startswith(b + ".") or (b + ".").startswith(a + ".")


def differences(ours: Any, theirs: Any, path: str) -> list[Difference]:
    """Null against a zero value does not count, nor the spelling of JSON, nor order in a list."""
    if ours == theirs or is_blank(ours) and is_blank(theirs):
        return []
    if ours is UNKNOWN or theirs is UNKNOWN:
        return [Difference("too_unknown" if ours is UNKNOWN else "too_known", path, ours, theirs)]
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return [
            difference
            for key in sorted({*ours, *theirs})
            if ours.get(key) != theirs.get(key)
            for difference in differences(
                ours.get(key), theirs.get(key), f"{path}.{key}".lstrip(".")
            )
        ]
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return _paired(ours, theirs, path)
    return [] if _same_json(ours, theirs) else [Difference("value", path, ours, theirs)]


def _paired(ours: list[Any], theirs: list[Any], path: str) -> list[Difference]:
    straight = [found for a, b in zip(ours, theirs) for found in differences(a, b, path)]
    if not straight or len(ours) == 1:
        return straight
    left, nearest = list(theirs), []
    for item in ours:
        tries = [differences(item, other, path) for other in left]
        best = min(tries, key=lambda found: sum(10 if d.kind == "value" else 1 for d in found))
        nearest += best
        del left[tries.index(best)]
    return min(straight, nearest, key=len)


def _same_json(a: Any, b: Any) -> bool:
    try:
        return a[:1] in "{[" and bool(json.loads(a) == json.loads(b))
    except (TypeError, ValueError):
        return False


def _dotted(path: str | list[Any]) -> str:
    steps = re.split(r'[.\[\]"]+', path) if isinstance(path, str) else map(str, path)
    return ".".join(step for step in steps if step and step != "*" and not step.isdigit())
