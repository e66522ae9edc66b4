"""One resource type on the bench: a full and a small object that the provider accepts, and
edits to them."""
from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Callable, Iterator

from . import samples, small
from .plugin import Crash, Names, Plugin, Unplannable
from .repair import repair
from .settings import DEFAULT_TAGS
from .shape import Node, Values, build, flatten, propose
from .wire import UNKNOWN

MOST_CRASHES = 40
MOST_CALLS_IF_HUGE = 45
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
        self.fragile: set[Node] = set()
        self.deaf: set[Node] = set()
        self.gates: set[Node] = set()
        self.setting: dict[Node, Setting] = {}
        # Those that are edited in the small object, and what else they need there.
        self.apart: set[Node] = set()
        self.needs: dict[Node, Values] = {}
        self.repair_calls = 0
        self.gates_of: defaultdict[Node, set[Node]] = defaultdict(set)
        self.crashes_by: Counter[Node] = Counter()
        self.defaults: Values = {}
        # For each argument, whether raising it forced replacement in each setting that was tried.
        self.forced_in: dict[Node, dict[Setting, bool]] = {}
        self.samples = samples.find(plugin, type_name, root, hints)
        self.nodes = list(root.below())
        self.by_path = {node.path: node for node in self.nodes}
        self.state: Values = {node: self._full_value(node) for node in self.nodes}
        least = small.find(
            plugin, type_name, root, self.state, self.samples, self._objection_to_new, self.needs
        )
        self.small_config = least or {}
        for node, value in self.small_config.items():
            if isinstance(value, str) and value != (sample := self.samples[node]).low:
                sample.low, sample.high, self.state[node] = value, sample.low, value
        self.config: Values = {}
        for node in self.nodes:
            if self.is_argument(node) and (
                node.parent is root or node.parent and self.config.get(node.parent)
            ):
                self.config[node] = self.state[node]
        self.arguments = [node for node in self.config if self.config[node] is not None]
        self.full = dict(self.state)
        self.settled = self._settle()
        if least is None:
            self.small_config = self._stripped()
        self.small_state = self._settle_small()
        self.variation = self._vary()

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

    def _objection_to_new(self, config: Values) -> str:
        return "" if self.plan(None, config) else self.objection

    def _stripped(self) -> Values:
        """The full object, less the optional arguments that the provider can do without."""
        kept = {node: value for node, value in self.config.items() if self.is_present(node)}
        pending = [[node for node in kept if node.parent is self.root and not node.required]]
        while pending:
            group = pending.pop()
            less = {n: value for n, value in kept.items() if not any(g.holds(n) for g in group)}
            if self.plan(self.state | dict.fromkeys(self.config) | less, less):
                kept = less
            elif len(group) > 1:
                pending += [group[: len(group) // 2], group[len(group) // 2:]]
        return kept

    def _settle_small(self) -> Values:
        """What creating the small object would leave, with samples for what is unknown."""
        config = self.small_config
        created = self.plan(None, config)
        planned = created.planned if created else config
        bare = {
            node: None if value is UNKNOWN else value
            for node, value in planned.items()
            if node in config or value is UNKNOWN or not node.nesting
        }
        bare |= {
            node: self.state[node]
            for node in self.nodes
            if node.computed and node not in self.config and planned.get(node, UNKNOWN) is UNKNOWN
        }
        filled = bare | {
            node: self.state[node]
            for node, value in planned.items()
            if value is UNKNOWN and not node.nesting
        }
        return filled if self.plan(filled, config) else bare

    def _vary(self) -> Values:
        """Other texts for the arguments of the small object that take any."""
        varied: Values = {
            node: samples.WORDS[1]
            for node, value in self.small_config.items()
            if value == samples.WORDS[0] and not node.outer_set
        }
        # A provider may tell kinds of objects apart by the form of their ids.
        other_id = (
            {self.by_path["id"]: samples.RESOURCE_ID}
            if self.legacy and "id" in self.by_path
            else {}
        )
        return next((more for more in (varied | other_id, varied) if self.edit_small({}, more)), {})

    def _full_value(self, node: Node) -> Any:
        if node.nesting:
            return None if node.cut or node.path == "timeouts" else True
        if node not in self.samples or not (node.settable or node.computed):
            return None
        if node.path == "tags_all":
            return {**DEFAULT_TAGS, **self.samples[node].low}
        return self.samples[node].low

    def _settle(self) -> Outcome:
        """Leaves out what the provider refuses, then takes over the values that it derives."""
        outcome = (
            self.plan(self.state, self.config) or self._mend_computed() or self._leave_out_refused()
        )
        derived = {
            node: value
            for node, value in outcome.planned.items()
            if node.computed
            and node not in self.config
            and not node.nesting
            and value is not UNKNOWN
            and value is not None
            and value != self.state[node]
        }
        if derived:
            self.state.update(derived)
            outcome = self.plan(self.state, self.config) or outcome
        return outcome

    def _mend_computed(self) -> Outcome | None:
        """Validation never saw the computed values, but the newer framework checks their form
        too."""
        loose = [
            node
            for node in self.nodes
            if node not in self.config and self.state[node] == samples.WORDS[0]
        ]
        for _ in loose:
            named = [
                node
                for node in loose
                if node.names == self.objected_to and self.state[node] == samples.WORDS[0]
            ]
            if not named:
                break
            sample = samples.next_try(named[0], self.objection, [])
            self.state[named[0]] = sample and sample.low
            if outcome := self.plan(self.state, self.config):
                return outcome
        if samples.WORDS[0] not in self.objection:
            return None
        for value in (samples.TIMES[0], samples.ARNS[0], None):
            state = {**self.state, **{node: value for node in loose if node.path != "id" or value}}
            bare = {node: self.config[node] for node in self.arguments if node.required}
            if self.plan({**state, **dict.fromkeys(self.arguments), **bare}, bare):
                self.state = state
                return self.plan(self.state, self.config)
        return None

    def _smaller_objects(self) -> Iterator[Callable[[Node], bool]]:
        """A provider may insist on one of several optional arguments, or on a pair."""
        optional = [
            node for node in self.arguments if node.parent is self.root and not node.required
        ]
        if self.small_config:
            yield lambda node: self.small_config.get(node) is not None
        yield lambda node: node.required
        for one in optional:
            yield lambda node: node.required or node is one
        for one in optional:
            yield lambda node: node.required or node is one or (
                node.parent is self.root and not node.nesting
            )
        for one in optional:
            yield lambda node: node is not one
        for block in (node for node in optional if node.nesting):
            for one in (node for node in optional if not node.nesting):
                yield lambda node: node.required or node is one or node is block
        yield lambda node: False

    def _leave_out_refused(self) -> Outcome:
        leaves = [node for node in self.arguments if not node.nesting]
        for kept in self._smaller_objects():
            absent = [node for node in self.arguments if not kept(node)]
            for node in self.arguments:
                value = self.small_config.get(node, self.full[node])
                self.state[node] = self.config[node] = value if kept(node) else None
            if outcome := self.plan(self.state, self.config):
                break
        else:
            raise Unplannable(self.objection)
        for depth in range(1, max(len(node.names) for node in self.arguments) + 1):
            pending = [
                [
                    node
                    for node in absent
                    if len(node.names) == depth and self.is_present(node.parent)
                ]
            ]
            while pending:
                group = pending.pop()
                if not group:
                    continue
                if found := self.edit({node: (self.full[node],) * 2 for node in group}):
                    outcome = found
                    for node in group:
                        self.state[node] = self.config[node] = self.full[node]
                elif len(group) > 1:
                    pending += [group[len(group) // 2:], group[: len(group) // 2]]
        self.fragile = {node for node in leaves if self.config[node] is None}
        return outcome

    def is_present(self, node: Node | None) -> bool:
        return node is self.root or (
            node is not None and self.config.get(node) is not None and self.is_present(node.parent)
        )
