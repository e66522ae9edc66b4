"""Which arguments a disagreement is put down to, and how much it weighs."""
from __future__ import annotations

from dataclasses import dataclass

from .cases import MADE_UP, Case
from .facts_file import Member
from .verdict import Difference, Verdict, overlap

# A missed change or a wrong action.
DANGER = 3000
FALSE_CHANGE = 200
WRONG_VALUE = 20
WRONG_PATH = 6
# To be unsure of an argument that nobody touched is a nuisance in every plan.
IDLE_DOUBT = 10
DOUBT = 6
MAY_REPLACE = 2
# But for a danger, what nobody wrote is little reason to doubt what people do write.
SHARE_IF_MADE_UP = 0.1


@dataclass
class Blame:
    path: str
    severity: int
    case: Case
    verdict: Verdict
    difference: Difference | None = None
    is_fault: bool = False

    @property
    def weight(self) -> float:
        is_discounted = self.case.source in MADE_UP and self.severity != DANGER
        return self.severity * SHARE_IF_MADE_UP if is_discounted else self.severity

    @property
    def doubts_identity(self) -> bool:
        """Whether it is unsure only since a set's element leaves out a computed value."""
        return self.verdict.unsure.get(self.path, "").startswith("An element leaves out")


def blames(case: Case, verdict: Verdict, members: dict[str, Member]) -> list[Blame]:
    edited = [case.path] if case.path in members else []
    differing = {_member(d.path, members): d for d in verdict.differences}
    paths, weight = list(differing), FALSE_CHANGE if verdict.fault == "false" else DANGER
    if verdict.fault == "wrong_values":
        weight = WRONG_VALUE
    elif verdict.fault == "wrong_paths":
        paths = [a for a in verdict.replace if not any(overlap(a, b) for b in case.replace)]
        weight = WRONG_PATH
    elif verdict.action == "replace":
        paths = [path for path in edited if any(overlap(path, p) for p in verdict.replace)]
        paths = paths or verdict.replace
    elif case.action == "replace":
        paths = edited or case.replace
    elif verdict.fault == "missed":
        paths = edited or paths
    else:
        # What turns unknown only follows from the false change.
        causes = [path for path in paths if differing[path].kind == "value" or path in edited]
        paths = causes or edited or paths
    found = [
        Blame(member, weight, case, verdict, differing.get(member), is_fault=True)
        for member in {_member(path, members) for path in paths if verdict.fault}
    ]
    for path in {_member(path, members) for path in verdict.unsure}:
        is_idle = not any(overlap(path, other) for other in edited)
        found.append(Blame(path, IDLE_DOUBT if is_idle else DOUBT, case, verdict))
    if verdict.may_replace and edited:
        found.append(Blame(case.path, MAY_REPLACE, case, verdict))
    return found


def _member(path: str, members: dict[str, Member]) -> str:
    """Leaves out the keys of a map."""
    while path and path not in members:
        path = path.rpartition(".")[0]
    return path
