"""From a scenario file to a setting and the world at its start, checking that they fit the board."""

from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, Table, World
from skirmish.geometry.board import Board
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.placing import patrol_of, reserves_of
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.state import VEHICLE_RADIUS, Kind, Thing, active
from skirmish.rules.schema import Place, Problem, title_of
from skirmish.systems.spy_skirmish.model import Deployment, FigureEntry, Profile, SpyFile
from skirmish.systems.spy_skirmish.mounting import camera_ids
from skirmish.systems.spy_skirmish.noticing import cameras_on
from skirmish.systems.spy_skirmish.rules import Rules
from skirmish.systems.spy_skirmish.state import Figure, Ledger, Setting, SpyWorld
from skirmish.systems.spy_skirmish.tables import ABILITIES, AGENTS, ANTAGONISTS, CIVILIANS, LONGEST_PATROL, RANKS
from skirmish.systems.spy_skirmish.turn import deploy, set_up

_THINGS: dict[Kind, str] = {
    "camera": "cctv",
    "vehicle": "car",
    "item": "",
    "terminal": "monitor",
    "container": "archive",
}


class Builder(MissionBuilder):
    def __init__(self, file: SpyFile, board: Board) -> None:
        super().__init__(file, board, (AGENTS, ANTAGONISTS), {k: getattr(file, f"{k}s") for k in ("figure", *_THINGS)})
        self.file = file
        if file.deployment.cameras:
            # So that written orders can name a camera that is not yet placed.
            taken = [name for kind in ("figure", "door", *_THINGS) for name in self.names[kind]]
            self.names["free camera"] = {which: title_of(which) for which in camera_ids(taken)}

    def build(self) -> tuple[Setting, SpyWorld]:
        file, checks = self.file, self.checks
        self.check_ids()
        triggers, terminals = self.triggers(), self.terminals()
        reserves = reserves_of(triggers, terminals.values())
        figures: dict[Id, Figure] = {}
        for number, entry in enumerate(file.figures):
            if entry.present or entry.id in reserves:
                figure = self._figure(("figures", number), entry)
                figure = figure._replace(status="reserve" if entry.id in reserves else "active")
                others = {f.id: f.at for f in figures.values() if f.standing and figure.standing}
                self.check_room(("figures", number, "at"), figure.at, others)
                figures[entry.id] = figure
        things = self._things()
        goals = self.objectives((*figures, *(thing.id for thing in things)))
        deployment = self._deployment()
        checks.close()
        duties = {f.id: f.duty for f in figures.values() if f.duty and f.rank == "goon" and deployment.guards}
        figures |= {who: figures[who]._replace(duty=None) for who in duties}
        cameras = tuple(thing for thing in things if thing.kind == "camera" and deployment.cameras)
        things = tuple(thing for thing in things if thing not in cameras)
        present_triggers = tuple(trigger for trigger in triggers if trigger.present)
        fragile = frozenset(terminal.id for terminal in file.terminals if terminal.fragile)
        setting = Rules(
            board=self.board,
            sides=(AGENTS, ANTAGONISTS),
            turn_limit=file.turn_limit,
            fog=file.rules.fog,
            objectives=goals,
            triggers=present_triggers,
            terminals=terminals,
            rules=file.rules,
            fragile=fragile,
            deployment=deployment,
            suggested_duties=duties,
            suggested_cameras=cameras,
        )
        ledger = Ledger(self.board.doors, things, alarm=file.alarm, roused=file.alarm)
        return setting, World(figures, ledger, (deploy(), set_up(), NEXT_TURN))

    def _deployment(self) -> Deployment:
        given = self.file.deployment
        zones = self.find_all(("deployment", "zones"), given.zones, "zone")
        start = given.start and self.find(("deployment", "start"), given.start, "zone")
        return given.model_copy(update={"zones": zones, "start": start})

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
        elif entry.patrol:
            return patrol_of(self, (*place, "patrol"), entry, LONGEST_PATROL)
        return Duty(entry.at, entry.facing) if entry.guard else None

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


def filmed_starts(setting: Setting, world: SpyWorld) -> list[Problem]:
    table = Table(setting, world)
    return [
        Problem(("cameras",), f'"{camera.id}" covers where "{agent.id}" starts, so he cannot stay there unseen')
        for agent in active(table, AGENTS)
        for camera in cameras_on(table, agent.at)
    ]
