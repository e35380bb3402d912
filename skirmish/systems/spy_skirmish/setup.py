"""From a scenario file to a setting and the world at its start, checking that they fit the board."""

from math import dist

from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, Table, World
from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE, SLACK
from skirmish.systems.schema import Checks, Place, Problem, title_of
from skirmish.systems.spy_skirmish.deployment import camera_ids, deploy
from skirmish.systems.spy_skirmish.guards import patrol_through
from skirmish.systems.spy_skirmish.model import Deployment, Effects, FigureEntry, Objective, Profile, SpyFile, Trigger
from skirmish.systems.spy_skirmish.noticing import cameras_on
from skirmish.systems.spy_skirmish.state import Duty, Figure, Ledger, Setting, SpyWorld, Thing, active
from skirmish.systems.spy_skirmish.tables import (
    ABILITIES,
    AGENTS,
    ANTAGONISTS,
    CIVILIANS,
    RANKS,
    THING_RADIUS,
    VEHICLE_RADIUS,
)
from skirmish.systems.spy_skirmish.turn import set_up

_THINGS = {"camera": "cctv", "vehicle": "car", "item": "", "terminal": "monitor", "container": "archive"}
_OBJECTIVE_TARGETS = {
    "take": "item", "use": "terminal", "reach": "zone", "escape": "zone",
    "defeat": "figure", "protect": "figure", "escort": "figure",
}  # fmt: skip
_CONDITION_TARGETS = {"objective": "objective", "enter": "zone", "fall": "figure", "unlock": "door"}
_EFFECT_TARGETS = {"arrive": "figure", "unlock": "door", "lock": "door", "disable": "camera"}
_OBJECTIVE_WORDS = {
    "take": "Take the {}", "use": "Use the {}", "reach": "Reach the {}", "escape": "Escape by the {}",
    "defeat": "Defeat {}", "protect": "Keep {} alive", "escort": "Get {} out", "survive": "Hold out",
    "quiet": "Never raise the Alarm",
}  # fmt: skip


class Builder:
    def __init__(self, file: SpyFile, board: Board) -> None:
        self.file, self.board, self.checks = file, board, Checks()
        self.names: dict[str, dict[Id, str]] = {
            "figure": {entry.id: entry.name or title_of(entry.id) for entry in file.figures},
            "door": {door.id: door.name for door in board.plan.doors},
            "zone": {zone.id: zone.name or title_of(zone.id).lower() for zone in board.plan.zones},
            "objective": {goal.id: goal.text for goal in file.objectives},
        }
        for kind in _THINGS:
            entries = getattr(file, f"{kind}s")
            spell = title_of if kind == "camera" else lambda which: title_of(which).lower()
            self.names[kind] = {entry.id: entry.name or spell(entry.id) for entry in entries}
        if file.deployment.cameras:
            # So that written orders can name a camera that is not yet placed.
            taken = [name for kind in ("figure", "door", *_THINGS) for name in self.names[kind]]
            self.names["free camera"] = {which: title_of(which) for which in camera_ids(taken)}

    def build(self) -> tuple[Setting, SpyWorld]:
        file, checks = self.file, self.checks
        lists = ("figures", *(f"{kind}s" for kind in _THINGS))
        doors: list[tuple[Place, Id]] = [((), door) for door in self.names["door"]]
        for number, entry in enumerate(file.figures):
            if entry.id in ("turn", AGENTS, ANTAGONISTS):
                checks.add(
                    ("figures", number, "id"), f'orders use the word "{entry.id}" themselves. Choose another id.'
                )
        checks.distinct(doors + [((k, n, "id"), e.id) for k in lists for n, e in enumerate(getattr(file, k))])
        checks.distinct((("objectives", n, "id"), goal.id) for n, goal in enumerate(file.objectives))
        triggers = [self._trigger(("triggers", n), trigger) for n, trigger in enumerate(file.triggers)]
        terminals = {t.id: self._effects(("terminals", n, "do"), t.do) for n, t in enumerate(file.terminals)}
        reserves = {who for do in (*(t.do for t in triggers), *terminals.values()) for who in do.arrive}
        figures: dict[Id, Figure] = {}
        for number, entry in enumerate(file.figures):
            if entry.present or entry.id in reserves:
                figure = self._figure(("figures", number), entry)
                figure = figure._replace(status="reserve" if entry.id in reserves else "active")
                self._check_room(("figures", number, "at"), figure, figures)
                figures[entry.id] = figure
        things = self._things()
        present = {*figures, *(thing.id for thing in things), *self.names["zone"]}
        goals = tuple(self._objective(("objectives", n), goal, present) for n, goal in enumerate(file.objectives))
        self._check_sequence(goals)
        deployment = self._deployment()
        checks.close()
        duties = {f.id: f.duty for f in figures.values() if f.duty and f.rank == "goon" and deployment.guards}
        figures |= {who: figures[who]._replace(duty=None) for who in duties}
        cameras = tuple(thing for thing in things if thing.kind == "camera" and deployment.cameras)
        things = tuple(thing for thing in things if thing not in cameras)
        present_triggers = tuple(trigger for trigger in triggers if trigger.present)
        fragile = frozenset(terminal.id for terminal in file.terminals if terminal.fragile)
        setting = Setting(
            self.board,
            file.rules,
            file.turn_limit,
            goals,
            present_triggers,
            terminals,
            fragile,
            deployment,
            duties,
            cameras,
        )
        ledger = Ledger(self.board.doors, things, alarm=file.alarm, roused=file.alarm)
        return setting, World(figures, ledger, (deploy(), set_up(), NEXT_TURN))

    def _deployment(self) -> Deployment:
        given = self.file.deployment
        zones = tuple(self._find(("deployment", "zones", n), zone, "zone") for n, zone in enumerate(given.zones))
        start = given.start and self._find(("deployment", "start"), given.start, "zone")
        return given.model_copy(update={"zones": zones, "start": start})

    def _find(self, place: Place, name: str, kind: str) -> Id:
        if not name:
            self.checks.add(place, f"this needs the id of the {kind} that it is about")
            return ""
        return self.checks.find(place, name, self.names[kind], kind)

    def _figure(self, place: Place, entry: FigureEntry) -> Figure:
        rank, usual = RANKS[entry.rank], self.file.ranks.get(entry.rank, Profile())
        stats = []
        for stat, fallback in zip(("cool", "brains", "brawn"), rank.profile, strict=True):
            stats.append(getattr(entry, stat) or getattr(usual, stat) or fallback)
            if stats[-1] > rank.cap:
                where = (*place, stat) if getattr(entry, stat) else ("ranks", entry.rank, stat)
                self.checks.add(
                    where, f"a {entry.rank.title()}’s {stat.title()} is at most {rank.cap}, not {stats[-1]}"
                )
        self._check_traits(place, entry)
        grenades = entry.grenades if entry.grenades is not None else usual.grenades or {}
        return Figure(
            id=entry.id,
            name=self.names["figure"][entry.id],
            rank=entry.rank,
            side=rank.side,
            icon=entry.icon or rank.icon,
            at=entry.at,
            facing=entry.facing,
            cool=stats[0],
            brains=stats[1],
            brawn=stats[2],
            full_brawn=stats[2],
            abilities=tuple(dict.fromkeys(entry.abilities)),
            weapons=entry.weapons if entry.weapons is not None else usual.weapons or (),
            grenades=tuple(sorted(kind for kind, count in grenades.items() for _ in range(count))),
            female=entry.female,
            duty=self._duty(place, entry),
            holds=entry.holds,
            captive=entry.captive,
            hatch=entry.hatch,
        )

    def _check_traits(self, place: Place, entry: FigureEntry) -> None:
        rank, title = RANKS[entry.rank], entry.rank.title()
        if len(set(entry.abilities)) > rank.abilities:
            self.checks.add((*place, "abilities"), f"the {title} rank has room for {rank.abilities or 'no'} abilities")
        for number, ability in enumerate(entry.abilities):
            if rank.abilities and entry.rank not in ABILITIES[ability].ranks:
                self.checks.add((*place, "abilities", number), f"{ability.title()} is not open to the {title} rank")
        if ("escape hatch" in entry.abilities) != bool(entry.hatch):
            self.checks.add((*place, "hatch"), 'the ability "escape hatch" and hatch = [x, y] go together')
        elif entry.hatch and (obstacle := self.board.footing.obstacle(entry.hatch, 0)):
            self.checks.add((*place, "hatch"), f"the hatch is {obstacle}")
        if entry.captive and rank.side != CIVILIANS:
            self.checks.add((*place, "captive"), "only a civilian can be a captive")
        if (entry.guard or entry.holds) and rank.side != ANTAGONISTS:
            self.checks.add((*place, "guard" if entry.guard else "holds"), "this is only for Antagonists")

    def _duty(self, place: Place, entry: FigureEntry) -> Duty | None:
        if (entry.guard == "mobile") != bool(entry.patrol):
            self.checks.add((*place, "patrol"), 'guard = "mobile" and patrol = [[x, y], [x, y]] go together')
        elif entry.patrol and not self.board.footing.obstacle(entry.at, 0):
            try:
                return patrol_through(self.board, entry.at, entry.patrol)
            except ValueError as error:
                self.checks.add((*place, "patrol"), str(error))
        return Duty(entry.at, entry.facing) if entry.guard else None

    def _check_room(self, place: Place, figure: Figure, others: dict[Id, Figure]) -> None:
        if not self.checks.on_table(place, figure.at, self.board.plan.size):
            return
        if obstacle := self.board.footing.obstacle(figure.at, self.board.doors.shut):
            x, y = self.board.footing.nearest_stand(figure.at, self.board.doors.shut)
            self.checks.add(place, f"his 1″ base would be {obstacle}. The nearest free spot is [{x:g}, {y:g}].")
        for other in others.values():
            if other.standing and figure.standing and dist(other.at, figure.at) < 2 * BASE - 0.02 - SLACK:
                self.checks.add(place, f'his base overlaps that of "{other.id}". Keep their centres 1″ apart.')

    def _things(self) -> tuple[Thing, ...]:
        found = []
        for kind, icon in _THINGS.items():
            for number, entry in enumerate(getattr(self.file, f"{kind}s")):
                place = (f"{kind}s", number, "at")
                if not entry.present or not self.checks.on_table(place, entry.at, self.board.plan.size):
                    continue
                if kind == "vehicle" and not self.board.footing.wide_enough((entry.at,), VEHICLE_RADIUS - 0.02, -1):
                    self.checks.add(place, "a vehicle needs 1″ clear of walls, doors, cover and the table’s edge")
                name, facing = self.names[kind][entry.id], getattr(entry, "facing", 0.0)
                found.append(Thing(entry.id, kind, name, icon or entry.icon, entry.at, facing))
        return tuple(found)

    def _effects(self, place: Place, effects: Effects) -> Effects:
        return effects.model_copy(
            update={
                key: tuple(self._find((*place, key, n), name, kind) for n, name in enumerate(getattr(effects, key)))
                for key, kind in _EFFECT_TARGETS.items()
            }
        )

    def _target(self, place: Place, name: str, kind: str | None, owner: str) -> Id:
        if kind is None and name:
            self.checks.add(place, f'"{owner}" takes no {place[-1]}')
        return self._find(place, name, kind) if kind else ""

    def _trigger(self, place: Place, trigger: Trigger) -> Trigger:
        when = trigger.when
        target = self._target((*place, "when", "target"), when.target, _CONDITION_TARGETS.get(when.event), when.event)
        do = self._effects((*place, "do"), trigger.do)
        return trigger.model_copy(update={"when": when.model_copy(update={"target": target}), "do": do})

    def _objective(self, place: Place, goal: Objective, present: set[Id]) -> Objective:
        kind = _OBJECTIVE_TARGETS.get(goal.kind)
        target = self._target((*place, "target"), goal.target, kind, goal.kind)
        if target and target not in present:
            self.checks.add((*place, "target"), f'"{target}" has present = false, so this could never be met')
        exits = [other.target for other in self.file.objectives if (other.kind, other.side) == ("escape", goal.side)]
        escorts = goal.kind == "escort"
        to = goal.to or (exits[0] if escorts and exits else "")
        if goal.turns and goal.kind != "survive":
            self.checks.add((*place, "turns"), f'"{goal.kind}" takes no turns')
        return goal.model_copy(
            update={
                "target": target,
                "to": self._target((*place, "to"), to, "zone" if escorts else None, goal.kind),
                "after": tuple(self._find((*place, "after", n), a, "objective") for n, a in enumerate(goal.after)),
                "text": goal.text or _OBJECTIVE_WORDS[goal.kind].format(self.names.get(kind or "", {}).get(target)),
            }
        )

    def _check_sequence(self, goals: tuple[Objective, ...]) -> None:
        possible = {""}
        for _ in goals:
            possible |= {goal.id for goal in goals if possible.issuperset(goal.after)}
        for number, goal in enumerate(goals):
            if goal.id not in possible:
                self.checks.add(("objectives", number, "after"), "these wait for each other, so none could be met")


def unreachable_goals(setting: Setting, world: SpyWorld) -> list[Problem]:
    """Objectives that nobody of their side could walk to, even with every door unlocked."""
    board, found = setting.board, []
    places = {thing.id: thing.at for thing in world.ledger.things} | {f.id: f.at for f in world.pieces.values()}
    for number, goal in enumerate(setting.objectives):
        if _OBJECTIVE_TARGETS.get(goal.kind) == "zone":
            spots = board.stands_in(goal.target)
        elif goal.kind in ("take", "use", "escort"):
            spots = board.stands_near(places[goal.target], THING_RADIUS)
        else:
            continue
        starts = [figure.at for figure in world.pieces.values() if figure.side == goal.side]
        if not any(board.paths.route((start, spot)) for spot in spots for start in starts):
            found.append(Problem(("objectives", number), f'nobody on its side can walk to "{goal.target}"'))
    return found


def filmed_starts(setting: Setting, world: SpyWorld) -> list[Problem]:
    table = Table(setting, world)
    return [
        Problem(("cameras",), f'"{camera.id}" covers where "{agent.id}" starts, so he cannot stay there unseen')
        for agent in active(table, AGENTS)
        for camera in cameras_on(table, agent.at)
    ]
