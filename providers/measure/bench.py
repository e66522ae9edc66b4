"""One resource type on the bench: a full and a small object that the provider accepts, and
edits to them."""
from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Callable

from . import samples, small
from .plugin import Crash, Names, Plugin
from .repair import repair
from .shape import Node, Values, build, flatten, propose


MOST_CRASHES = 40
MOST_CALLS_IF_HUGE = 70
MOST_REFUSALS = 1500
MOST_CRASHES_BY_ONE = 2
MOST_REPAIR_CALLS = 300

# For each edited node, its value in the state and its value in the configuration.
Edits = dict[Node, tuple[Any, Any]]
# Values that other arguments hold, in both.
Setting = tuple[tuple[Node, Any], ...]


@dataclass
class Outcome:
    planned: Values
    replace: set[Names]
    whole: Any
    state: Values
    config: Values

    def replaces(self, node: Node) -> bool:
        """A provider names a whole set for a change to anything in it."""
        return any(node.names[:length] in self.replace for length in range(1, len(node.names) + 1))


class Bench:
    def __init__(
        self, plugin: Plugin, type_name: str, root: Node, hints: dict[str, list[Any]]
    ) -> None:
        self.plugin, self.type_name, self.root = plugin, type_name, root
        self.legacy = False
        self.hinted = set(hints)
        self.provided = set(plugin.settings)
        self.crashes = self.refusals = 0
        self.huge = any(node.cut for node in root.below())
        self.last_call = plugin.calls + MOST_CALLS_IF_HUGE if self.huge else math.inf
        self.objection = ""
        self.objected_to: Names = ()
        # Those that are edited alone: their edits may be refused, or they decide for others.
        self.fragile: set[Node] = set()
        self.gates: set[Node] = set()
        # Those whose edits are dropped in every object that was tried.
        self.deaf: set[Node] = set()
        self.setting: dict[Node, Setting] = {}
        # Those that are edited in the small object, and what else they need there.
        self.apart: set[Node] = set()
        self.needs: dict[Node, Values] = {}
        self.repair_calls = 0
        self.gates_of: defaultdict[Node, set[Node]] = defaultdict(set)
        self.crashes_by: Counter[Node] = Counter()
        self.defaults: Values = {}
        # Those that a probe has already tried in both objects.
        self.confirmed: set[Node] = set()
        # For each argument, whether raising it forced replacement in each setting that was tried.
        self.forced_in: dict[Node, dict[Setting, bool]] = {}
        self.samples = samples.find(plugin, type_name, root, hints)
        self.nodes = list(root.below())
        self.by_path = {node.path: node for node in self.nodes}
        # The objects, which `objects.prepare` fills in. `full` has a value for every node.
        self.arguments: list[Node] = []
        self.full: Values = {}
        self.state: Values = {}
        self.config: Values = {}
        self.settled = Outcome({}, set(), {}, {}, {})
        self.small_state: Values = {}
        self.small_config: Values = {}
        self.variation: Values = {}

    @property
    def gave_up(self) -> bool:
        return (
            self.crashes >= MOST_CRASHES
            or self.refusals >= MOST_REFUSALS
            or self.plugin.calls >= self.last_call
        )

    def is_argument(self, node: Node) -> bool:
        """The older SDK lets id be set, and aws tags_all, but nobody does."""
        return node.settable and not (node.computed and node.path in ("id", "tags_all"))

    def plan(self, state: Values | None, config: Values) -> Outcome | None:
        """None if the provider refuses."""
        if self.gave_up:
            return None
        proposed = propose(self.root, state or {}, config, {})
        try:
            plan = self.plugin.plan(
                self.type_name,
                state and build(self.root, state),
                build(self.root, proposed),
                build(self.root, config),
            )
        except Crash as crash:
            self.crashes += 1
            self.objection = f"crash: {crash}"
            return None
        if plan.problems or not plan.planned:
            self.refusals += 1
            self.objection = plan.problems[0].text if plan.problems else "no plan"
            self.objected_to = plan.problems[0].names if plan.problems else ()
            return None
        self.legacy = plan.legacy
        planned = flatten(self.root, plan.planned, {})
        return Outcome(planned, plan.replace, plan.planned, state or {}, config)

    def raising(self, nodes: list[Node]) -> Edits:
        return {node: (self.samples[node].low, self.samples[node].high) for node in nodes}

    def edit(self, edits: Edits, setting: Setting | None = None) -> Outcome | None:
        """Plans the full object with these edits; by default, in the setting that the last one
        needs."""
        if setting is None and len(edits) == 1 and edits.keys() <= self.apart:
            return self.edit_small(edits, dict(self.setting.get(next(iter(edits)), ())))
        state, config = dict(self.state), dict(self.config)
        if setting is None:
            setting = self.setting.get(next(reversed(edits)), ()) if edits else ()
        for node, value in setting:
            state[node] = config[node] = value
        for node in edits:
            # An argument that the full object had to do without comes back, with the blocks around
            # it.
            above = node.parent
            while above and above is not self.root:
                state[above] = config[above] = True
                above = above.parent
        for node, (before, after) in edits.items():
            state[node], config[node] = before, after
        return self.plan(state, config)

    def small_with(self, changes: Values) -> Values:
        return small.opened(self.small_config, self.full, changes)

    def edit_small(self, edits: Edits, setting: Values | None = None) -> Outcome | None:
        """Plans the small object with these edits, in the blocks that they need."""
        steady: Values = {}
        for node in edits:
            steady |= self.needs.get(node, {})
        steady |= setting or {}
        config = self.small_with(steady | {node: True for node in edits})
        state = self.small_state | {
            node: value for node, value in config.items() if value != self.small_config.get(node)
        }
        for block in [node for node in config if node.nesting and not self.small_state.get(node)]:
            for node in block.children:
                if config.get(node) is None and not node.nesting:
                    state[node] = self.state[node] if node.computed else self.defaults.get(node)
        for node, (before, after) in edits.items():
            state[node], config[node] = before, after
        return self.plan(state, config)

    def survey(self, edits: Edits) -> dict[Node, Outcome]:
        """Makes the edits together where the provider lets it. One that it refuses alone is tried
        on the other object, and failing that is left out."""

        def plan(group: list[Node]) -> Outcome | None:
            node, part = group[0], {node: edits[node] for node in group}
            setting = self.setting.get(node, ())
            if len(group) > 1:
                return self.edit(part)
            if node in self.apart:
                return self._edit_alone(part, dict(setting)) or self.edit(part, setting)
            if outcome := self.edit(part):
                return outcome
            self.fragile.add(node)
            if outcome := self._edit_alone(part, dict(setting)):
                self.apart.add(node)
            return outcome

        return self._split(edits, self.fragile | self.gates | self.apart, plan)

    def survey_small(self, edits: Edits) -> dict[Node, Outcome]:
        """The same on a variant of the small object, which `survey` never uses."""

        def plan(group: list[Node]) -> Outcome | None:
            setting = self.variation | dict(self.setting.get(group[0], ()))
            part = {node: edits[node] for node in group}
            return self.edit_small(part, setting) if group[1:] else self._edit_alone(part, setting)

        return self._split(edits, self.needs.keys() | self.gates | self.apart, plan)

    def _split(
        self, edits: Edits, alone: set[Node], plan: Callable[[list[Node]], Outcome | None]
    ) -> dict[Node, Outcome]:
        seen: dict[Node, Outcome] = {}
        groups: dict[Node | Setting, list[Node]] = {}
        for node in edits:
            if self.crashes_by[node] < MOST_CRASHES_BY_ONE:
                groups.setdefault(node if node in alone else self.setting.get(node, ()), []).append(
                    node
                )
        pending = list(groups.values())
        while pending:
            group, crashes = pending.pop(), self.crashes
            if outcome := plan(group):
                seen.update(dict.fromkeys(group, outcome))
            elif len(group) > 1:
                pending += [group[: len(group) // 2], group[len(group) // 2:]]
            else:
                self.crashes_by[group[0]] += self.crashes - crashes
        return seen

    def _edit_alone(self, edits: Edits, setting: Values) -> Outcome | None:
        """One edit to the small object, which at its first refusal gets what the provider asks
        for."""
        (node,) = edits
        if outcome := self.edit_small(edits, setting):
            return outcome
        if node in self.needs or self.repair_calls > MOST_REPAIR_CALLS or "crash" in self.objection:
            return None

        def judge(more: Values) -> str:
            if not (outcome := self.edit_small(edits, setting | more)):
                return self.objection
            # Nothing is gained by an object in which the argument does not count.
            before, after = edits[node]
            return "dropped" if after is not None and outcome.planned.get(node) == before else ""

        calls = self.plugin.calls
        needs = repair(
            judge,
            self.objection,
            self.small_with({node: True}),
            self.samples,
            [n for n in self.arguments if not n.holds(node) and n not in self.gates_of[node]],
        )
        self.repair_calls += self.plugin.calls - calls
        self.needs[node] = needs or {}
        return self.edit_small(edits, setting) if needs else None

    def is_present(self, node: Node | None) -> bool:
        return node is self.root or (
            node is not None and self.config.get(node) is not None and self.is_present(node.parent)
        )
