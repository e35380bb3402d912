"""From a firefight's file to a setting and the world at its start, checking that they fit the board."""

from skirmish.engine.values import Id, Point
from skirmish.engine.world import NEXT_TURN, World
from skirmish.geometry.board import Board
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.placing import placed_on, reserves_of
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.schema import Place
from skirmish.systems.covert_ops.firefight.model import OPPOSITION, SIDES, FigureEntry, FirefightFile
from skirmish.systems.covert_ops.firefight.recruiting import recruit
from skirmish.systems.covert_ops.firefight.rules import Rules
from skirmish.systems.covert_ops.firefight.state import FightWorld, Ledger, Setting
from skirmish.systems.covert_ops.firefight.turn import set_up
from skirmish.systems.covert_ops.locations import AREAS
from skirmish.systems.covert_ops.people import Person, person_of

_NO_ALARM = "a firefight is loud from the start, and has no Alarm"


class Builder(MissionBuilder):
    def __init__(self, file: FirefightFile, board: Board) -> None:
        super().__init__(file, board, SIDES, {"figure": file.figures, "item": file.items, "terminal": file.terminals})
        self.file = file

    def build(self) -> tuple[Setting, FightWorld]:
        file = self.file
        self.check_ids()
        self._check_loud()
        self.check_worthless()
        triggers, terminals = self.triggers(), self.terminals()
        people = self._people(reserves_of(triggers, terminals.values()))
        things = self._things()
        goals = self.objectives((*people, *(thing.id for thing in things)))
        inside = self.stores()
        secrets = {
            entry.id: self.find_all(("figures", number, "knows"), entry.knows, "terminal")
            for number, entry in enumerate(file.figures)
        }
        unlit = self.find_all(("dark",), file.dark, "zone")
        self.checks.close()
        setting = Rules(
            board=self.board,
            sides=SIDES,
            turn_limit=file.turn_limit,
            fog=file.rules.fog,
            objectives=goals,
            triggers=tuple(trigger for trigger in triggers if trigger.present),
            terminals=terminals,
            file=file,
            rules=file.rules,
            tasks={task.id: task for task in file.terminals},
            inside=inside,
            secrets=secrets,
            posts={entry.id: people[entry.id].at for entry in file.figures if entry.present and entry.holds},
            dark_zones=unlit,
            dark=frozenset(square for zone in unlit for square in squares_in(self.board, zone)),
        )
        return setting, World(people, Ledger(self.board.doors, things), (recruit(), set_up(), NEXT_TURN))

    def _check_loud(self) -> None:
        for number, goal in enumerate(self.file.objectives):
            if goal.kind == "quiet":
                self.checks.add(("objectives", number, "kind"), _NO_ALARM)
        for number, trigger in enumerate(self.file.triggers):
            if trigger.when.event == "alarm":
                self.checks.add(("triggers", number, "when", "event"), f'{_NO_ALARM}. Use "start"')

    def _effects(self, place: Place, effects: Effects) -> Effects:
        if effects.alarm:
            self.checks.add((*place, "alarm"), _NO_ALARM)
        return super()._effects(place, effects)

    def _people(self, reserves: set[Id]) -> dict[Id, Person]:
        people: dict[Id, Person] = {}
        taken: dict[Point, Id] = {}
        for number, entry in enumerate(self.file.figures):
            if entry.present:
                place = ("figures", number, "at")
                person = people[entry.id] = self._person(place, entry, waiting=entry.id in reserves)
                if person.standing and taken.setdefault(person.at, person.id) != person.id:
                    self.checks.add(place, f'"{taken[person.at]}" is on that square already')
        if not taken:
            self.checks.add(("figures",), "nobody is on the table. Add a [[figures]] entry with id, side and at")
        return people

    def _person(self, place: Place, entry: FigureEntry, *, waiting: bool) -> Person:
        rules = self.file.rules
        if entry.side == OPPOSITION and entry.score is not None:
            entry = entry.model_copy(update={"score": max(0, entry.score + rules.opposition_bonus)})
        person = person_of(entry, entry.side)
        return person._replace(
            at=placed_on(self.board, self.checks, place, entry.at),
            facing=entry.facing,
            status="reserve" if waiting else "active",
            body=(person.bp,) * len(AREAS) * (rules.hit_locations and not person.dossier.minor),
        )

    def _things(self) -> tuple[Thing, ...]:
        found = []
        for kind in ("terminal", "item"):
            for number, entry in enumerate(self.entries[kind]):
                if entry.present:
                    at = placed_on(self.board, self.checks, (f"{kind}s", number, "at"), entry.at, standing=False)
                    icon = entry.icon if kind == "item" else "lock" if entry.skill == "thief" else "monitor"
                    found.append(Thing(entry.id, kind, self.names[kind][entry.id], icon, at))
        return tuple(found)


def squares_in(board: Board, zone: Id) -> list[Point]:
    return board.squares.inside(board.zone_shapes[zone])
