"""Checking a scenario's objectives and triggers against what they name."""

from collections.abc import Iterable, Mapping
from math import dist
from typing import Any

from skirmish.engine.values import Id, Point
from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE, SLACK
from skirmish.rules.mission.file import Effects, MissionFile, Objective, Trigger
from skirmish.rules.schema import Checks, Place, title_of

TARGETS = {
    "take": "item", "use": "terminal", "reach": "zone", "escape": "zone",
    "defeat": "figure", "protect": "figure", "escort": "figure",
}  # fmt: skip
CONDITION_TARGETS = {"objective": "objective", "enter": "zone", "fall": "figure", "unlock": "door"}
_WORDS = {
    "take": "Take the {}", "use": "Use the {}", "reach": "Reach the {}", "escape": "Escape by the {}",
    "defeat": "Defeat {}", "protect": "Keep {} alive", "escort": "Get {} out", "survive": "Hold out",
    "quiet": "Never raise the Alarm",
}  # fmt: skip


class MissionBuilder:
    """`names` holds what can be referred to, by kind. `disabled` is the kind that the effect `disable` names."""

    disabled = "camera"
    passing_enters = False
    """Whether passing through a zone sets off an `enter` trigger that does not say."""

    def __init__(self, file: MissionFile, board: Board, sides: Iterable[str], entries: Mapping[str, Any]) -> None:
        """`entries` are the file's lists of figures and things, by kind."""
        self.mission, self.board, self.checks = file, board, Checks()
        self.sides, self.entries = tuple(sides), entries
        self.names: dict[str, dict[Id, str]] = {
            "door": {door.id: door.name for door in board.plan.doors},
            "zone": {zone.id: zone.name or title_of(zone.id).lower() for zone in board.plan.zones},
            "objective": {goal.id: goal.text for goal in file.objectives},
        }
        for kind, listed in entries.items():
            proper = kind in ("figure", "camera")
            self.names[kind] = {e.id: e.name or (title_of(e.id) if proper else title_of(e.id).lower()) for e in listed}

    @property
    def ids(self) -> tuple[Id, ...]:
        """Everything that an order can name."""
        kinds = (names for kind, names in self.names.items() if kind not in ("zone", "objective"))
        return (*(name for names in kinds for name in names), *self.sides)

    def check_ids(self) -> None:
        placed = [((f"{kind}s", n, "id"), e.id) for kind, listed in self.entries.items() for n, e in enumerate(listed)]
        self.checks.unreserved(((place, name) for place, name in placed if place[0] == "figures"), self.sides)
        doors: list[tuple[Place, Id]] = [((), door) for door in self.names["door"]]
        self.checks.distinct([*doors, *placed])
        self.checks.distinct((("objectives", n, "id"), goal.id) for n, goal in enumerate(self.mission.objectives))

    def check_worthless(self) -> None:
        """For a system whose items have no price."""
        for number, goal in enumerate(self.mission.objectives):
            if goal.value:
                self.checks.add(("objectives", number, "value"), "items have no value here. Name one as the target")

    def find(self, place: Place, name: str, kind: str) -> Id:
        if not name:
            self.checks.add(place, f"this needs the id of the {kind} that it is about")
            return ""
        return self.checks.find(place, name, self.names.get(kind, ()), kind)

    def find_all(self, place: Place, names: Iterable[str], kind: str) -> tuple[Id, ...]:
        return tuple(self.find((*place, n), name, kind) for n, name in enumerate(names))

    def triggers(self) -> list[Trigger]:
        return [self._trigger(("triggers", n), trigger) for n, trigger in enumerate(self.mission.triggers)]

    def terminals(self) -> dict[Id, Effects]:
        listed = enumerate(self.entries.get("terminal", ()))
        return {terminal.id: self._effects(("terminals", n, "do"), terminal.do) for n, terminal in listed}

    def stores(self) -> dict[Id, Id]:
        """Each item that is locked away, with the terminal that frees it."""
        stored = ((n, item) for n, item in enumerate(self.entries["item"]) if item.inside)
        return {item.id: self.find(("items", n, "inside"), item.inside, "terminal") for n, item in stored}

    def objectives(self, present: Iterable[Id]) -> tuple[Objective, ...]:
        there = {*present, *self.names["zone"]}
        sided = [
            goal.model_copy(update={"side": self.checks.find(("objectives", n, "side"), side, self.sides, "side")})
            for n, goal in enumerate(self.mission.objectives)
            for side in [goal.side or self.sides[0]]
        ]
        goals = tuple(self._objective(("objectives", n), goal, sided, there) for n, goal in enumerate(sided))
        possible = {""}
        for _ in goals:
            possible |= {goal.id for goal in goals if possible.issuperset(goal.after)}
        for number, goal in enumerate(goals):
            if goal.id not in possible:
                self.checks.add(("objectives", number, "after"), "these wait for each other, so none could be met")
        return goals

    def check_room(self, place: Place, at: Point, others: Mapping[Id, Point]) -> None:
        """Whether a base fits at a point, clear of the map and of `others`."""
        if not self.checks.on_table(place, at, self.board.plan.size):
            return
        if obstacle := self.board.footing.obstacle(at, self.board.doors.shut):
            x, y = self.board.footing.nearest_stand(at, self.board.doors.shut)
            self.checks.add(place, f"his 1″ base would be {obstacle}. The nearest free spot is [{x:g}, {y:g}].")
        for other, there in others.items():
            if dist(there, at) < 2 * BASE - 0.02 - SLACK:
                self.checks.add(place, f'his base overlaps that of "{other}". Keep their centres 1″ apart.')

    def _effects(self, place: Place, effects: Effects) -> Effects:
        kinds = {"arrive": "figure", "unlock": "door", "lock": "door", "disable": self.disabled}
        found = {key: self.find_all((*place, key), getattr(effects, key), kind) for key, kind in kinds.items()}
        return effects.model_copy(update=found)

    def _target(self, place: Place, name: str, kind: str | None, owner: str) -> Id:
        if kind is None and name:
            self.checks.add(place, f'"{owner}" takes no {place[-1]}')
        return self.find(place, name, kind) if kind else ""

    def _trigger(self, place: Place, trigger: Trigger) -> Trigger:
        when = trigger.when
        target = self._target((*place, "when", "target"), when.target, CONDITION_TARGETS.get(when.event), when.event)
        do = self._effects((*place, "do"), trigger.do)
        if when.passing is not None and when.event != "enter":
            self.checks.add((*place, "when", "passing"), f'"{when.event}" takes no passing. Only "enter" does')
        passing = self.passing_enters if when.passing is None else when.passing
        when = when.model_copy(update={"target": target, "passing": passing})
        return trigger.model_copy(update={"when": when, "do": do})

    def _objective(self, place: Place, goal: Objective, goals: list[Objective], present: set[Id]) -> Objective:
        if goal.value and (goal.kind != "take" or goal.target):
            self.checks.add((*place, "value"), 'only a "take" with no target has a value')
        kind = None if goal.value and not goal.target else TARGETS.get(goal.kind)
        target = self._target((*place, "target"), goal.target, kind, goal.kind)
        if target and target not in present:
            self.checks.add((*place, "target"), f'"{target}" has present = false, so this could never be met')
        exits = [other.target for other in goals if (other.kind, other.side) == ("escape", goal.side)]
        escorts = goal.kind == "escort"
        to = goal.to or (exits[0] if escorts and exits else "")
        if goal.turns and goal.kind != "survive":
            self.checks.add((*place, "turns"), f'"{goal.kind}" takes no turns')
        usual = _WORDS[goal.kind].format(self.names.get(kind or "", {}).get(target))
        return goal.model_copy(
            update={
                "target": target,
                "to": self._target((*place, "to"), to, "zone" if escorts else None, goal.kind),
                "after": self.find_all((*place, "after"), goal.after, "objective"),
                "text": goal.text or (f"Take ${goal.value:,} in loot" if goal.value else usual),
            }
        )
