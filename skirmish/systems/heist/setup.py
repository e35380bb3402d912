"""From a job file to a setting and the world at its start, checking that they fit the board."""

from itertools import count, islice, pairwise

from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import NEXT_TURN, World
from skirmish.geometry.board import Board
from skirmish.geometry.plane import samples
from skirmish.geometry.squares import centre
from skirmish.rules.mission.placing import placed_on, reserves_of, square_near
from skirmish.rules.mission.reachable import unreachable_goals
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.schema import Place, Problem, fold, in_a_word
from skirmish.systems.heist.locks import cash_of
from skirmish.systems.heist.model import FigureEntry, HeistFile, Member
from skirmish.systems.heist.people import figure_of
from skirmish.systems.heist.planning import prepare
from skirmish.systems.heist.rules import Rules
from skirmish.systems.heist.state import Beat, Figure, HeistWorld, Ledger, Setting, Trap
from skirmish.systems.heist.structures import material_of
from skirmish.systems.heist.tables import CREW, CREW_SIZE, HOSTILE, SECURITY
from skirmish.systems.heist.turn import set_up

MOST_RECRUITS = 20


class Builder(MissionBuilder):
    disabled = "trap"

    passing_enters = True

    def __init__(self, file: HeistFile, board: Board) -> None:
        kinds = ("figure", "item", "terminal", "trap")
        super().__init__(file, board, (CREW, SECURITY), {kind: getattr(file, f"{kind}s") for kind in kinds})
        self.file = file
        self.names["trap"] = {trap.id: trap.name or trap.kind for trap in file.traps}
        self.names["cash"] = {cash_of(machine.id): "" for machine in file.terminals if machine.value}

    def build(self) -> tuple[Setting, HeistWorld]:
        file = self.file
        self.check_ids()
        self._check_cash_ids()
        self._check_materials()
        triggers, terminals = self.triggers(), self.terminals()
        reserves = reserves_of(triggers, terminals.values())
        figures: dict[Id, Figure] = {}
        for number, entry in enumerate(file.figures):
            if entry.present:
                figure = self._figure(
                    ("figures", number), entry, waiting=entry.id in reserves or entry.role == "police"
                )
                taken = {f.at: f.id for f in figures.values() if f.standing and figure.standing}
                if figure.at in taken:
                    self.checks.add(("figures", number, "at"), f'"{taken[figure.at]}" is on that square already')
                figures[entry.id] = figure
        if not any(f.side == CREW and f.standing for f in figures.values()):
            self.checks.add(("figures",), 'nobody is in the crew. Give at least one figure: side = "crew"')
        things = (*self._loot(), *self._terminals())
        goals = self.objectives((*figures, *(thing.id for thing in things)))
        locks = {self.find(("locks", door), door, "door"): kind for door, kind in file.locks.items()}
        locks |= {item.id: item.lock for item in file.items if item.lock}
        rooms = {
            zone: entry.dress
            for number, entry in enumerate(file.restricted)
            for zone in self.find_all(("restricted", number, "zones"), entry.zones, "zone")
        }
        unlit, traps = self.find_all(("dark",), file.dark, "zone"), self._traps()
        self.checks.close()
        members = file.crew.members if file.crew else ()
        figures = self._with_crew(figures, members) if members else figures
        self.names["recruit"] = dict.fromkeys(self._fresh_ids("recruit", MOST_RECRUITS * file.plan.crew), "")
        setting = Rules(
            board=self.board,
            sides=(CREW, SECURITY),
            turn_limit=file.turn_limit,
            fog=file.rules.fog,
            objectives=goals,
            triggers=tuple(trigger for trigger in triggers if trigger.present),
            terminals=terminals,
            file=file,
            rules=file.rules,
            locks=locks,
            restricted={square: dress for zone, dress in rooms.items() for square in self._squares_in(zone)},
            dark=frozenset(square for zone in unlit for square in self._squares_in(zone)),
            restricted_zones=tuple(rooms),
            dark_zones=unlit,
            police=tuple(f.id for f in figures.values() if f.role == "police" and f.id not in reserves),
            recruits=tuple(self.names["recruit"]),
            members=tuple(figures)[: len(members)],
        )
        money, days = file.crew.money if file.crew else 0, file.plan.days
        ledger = Ledger(self.board.doors, things, traps, money=money, days=days, cased=not days)
        return setting, World(figures, ledger, (prepare(), set_up(), NEXT_TURN))

    def _check_cash_ids(self) -> None:
        ids = [fold(name) for name in self.ids]
        for number, machine in enumerate(self.file.terminals):
            if machine.value and ids.count(fold(cash := cash_of(machine.id))) > 1:
                self.checks.add(("terminals", number, "id"), f'its cash needs the id "{cash}", which is taken')

    def _check_materials(self) -> None:
        plan = self.board.plan
        for kind, parts in (("wall", plan.walls), ("window", plan.windows), ("door", plan.doors)):
            for written in dict.fromkeys(part.material for part in parts):
                try:
                    material_of(kind, written)
                except ValueError as error:
                    self.checks.add(("map",), f"for a {kind} of this map, {error}")

    def _square(self, place: Place, at: Point, *, standing: bool = True) -> Point:
        return placed_on(self.board, self.checks, place, at, standing=standing)

    def _squares_in(self, zone: Id) -> list[Point]:
        return self.board.squares.inside(self.board.zone_shapes[zone])

    def _figure(self, place: Place, entry: FigureEntry, *, waiting: bool) -> Figure:
        at, role = self._square((*place, "at"), entry.at), entry.role or ""
        if entry.side == CREW:
            for key in ("role", "patrol", "suspicion"):
                if getattr(entry, key):
                    self.checks.add((*place, key), "this is only for NPCs")
        lockable = [*self.names["door"], *self.names["item"]]
        keys = tuple(
            self.checks.find((*place, "keys", n), key, lockable, "door or item") for n, key in enumerate(entry.keys)
        )
        corners = tuple(self._square((*place, "patrol", n), p) for n, p in enumerate(entry.patrol))
        figure = figure_of(entry.id, self.names["figure"][entry.id], at, entry, role, self.file.roles.get(role))
        return figure._replace(
            side=entry.side,
            icon=figure.icon if entry.icon or role or entry.side == CREW else "shield",
            facing=entry.facing,
            keys=keys,
            status="reserve" if waiting else "active",
            suspicion=HOSTILE if role == "police" else entry.suspicion,
            beat=self._beat((*place, "patrol"), at, entry.facing, corners) if entry.side == SECURITY else None,
        )

    def _beat(self, place: Place, at: Point, facing: float, corners: Path) -> Beat:
        squares = self.board.squares
        for number, corner in enumerate(corners if not squares.obstacle(at) else ()):
            if not squares.obstacle(corner) and not squares.way(at, corner, 0):
                self.checks.add((*place, number), "there is no way to walk there")
        return Beat(corners or (at,), facing, int(corners[:1] == (at,) and len(corners) > 1))

    def _loot(self) -> list[Thing]:
        return [
            Thing(
                item.id,
                "item",
                self.names["item"][item.id],
                item.icon,
                at,
                0,
                "",
                not item.lock,
                item.value,
                item.weight,
            )
            for number, item in enumerate(self.file.items)
            if item.present and (at := self._square(("items", number, "at"), item.at, standing=False))
        ]

    def _terminals(self) -> list[Thing]:
        return [
            Thing(entry.id, "terminal", self.names["terminal"][entry.id], "monitor", at, value=entry.value)
            for number, entry in enumerate(self.file.terminals)
            if entry.present and (at := self._square(("terminals", number, "at"), entry.at, standing=False))
        ]

    def _traps(self) -> tuple[Trap, ...]:
        found = []
        for number, entry in enumerate(self.file.traps):
            start = self._square(("traps", number, "at"), entry.at)
            end = self._square(("traps", number, "to"), entry.to) if entry.to else start
            line = list(map(centre, samples((start, end), 0.3)))
            # Squares that met only at a corner could be passed between, on the other diagonal.
            squares = tuple(dict.fromkeys((start, *(p for a, b in pairwise(line) for p in ((b[0], a[1]), b)))))
            trap = Trap(
                entry.id, entry.kind, self.names["trap"][entry.id], squares, SECURITY, entry.alarm, entry.located
            )
            found += [trap] * entry.present
        return tuple(found)

    def _fresh_ids(self, stem: str, many: int) -> list[Id]:
        taken = {fold(name) for name in (*self.ids, "turn")}
        names = (f"{stem}-{n}" if n else stem for n in count(int(stem == "recruit")))
        return list(islice((name for name in names if fold(name) not in taken), many))

    def _with_crew(self, figures: dict[Id, Figure], members: tuple[Member, ...]) -> dict[Id, Figure]:
        """A kept crew takes the ready crew's squares. Those whom an objective names stay, since the job needs them.

        Members past the seventh stay at home.
        """
        needed = {fold(goal.target) for goal in self.file.objectives}
        ready = [f for f in figures.values() if f.side == CREW and f.standing]
        leaving = [f.id for f in ready if fold(f.id) not in needed]
        rest, crew = {who: f for who, f in figures.items() if who not in leaving}, dict[Id, Figure]()
        self.names["figure"] = {who: name for who, name in self.names["figure"].items() if who not in leaving}
        for number, member in enumerate(members):
            stem = (
                member.id or "".join(c for c in fold(member.name) if in_a_word(c) or c in "-_").strip("-") or "member"
            )
            who = self._fresh_ids(stem[:36], 1)[0]
            taken = [f.at for f in (*rest.values(), *crew.values()) if f.standing]
            place = ready[number % len(ready)]
            figure = figure_of(
                who, member.name, square_near(self.board, place.at, taken, self.board.doors.shut), member
            )
            if number >= CREW_SIZE[1]:
                figure = figure._replace(status="reserve")
            crew[who], self.names["figure"][who] = figure._replace(facing=place.facing), member.name
        return crew | rest


def out_of_reach(setting: Setting, world: HeistWorld) -> list[Problem]:
    """Objectives that could not be met, even with every door unlocked and every wall left whole."""
    total = sum(thing.value for thing in world.ledger.things)
    short = [n for n, goal in enumerate(setting.objectives) if goal.value > total]
    found = [Problem(("objectives", n, "value"), f"all the loot together is worth ${total:,}") for n in short]
    walled = unreachable_goals(setting, world)
    return [Problem(place, f"{text} without a breach") for place, text in walled] + found
