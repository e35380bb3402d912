"""From a mission's file to a setting and the world at its start, checking that they fit the board."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, ClassVar, Generic, Protocol, TypedDict, TypeVar, cast

from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import NEXT_TURN, Step, World
from skirmish.geometry.board import Board
from skirmish.geometry.facing import open_facing
from skirmish.geometry.obstacles import Obstacle
from skirmish.geometry.plane import BASE, SLACK, samples
from skirmish.geometry.space import Grid, Inches, Space
from skirmish.geometry.squares import centre
from skirmish.rules import homemade
from skirmish.rules.homemade import OwnAbility, OwnWeapon
from skirmish.rules.mission.battle_setup import OF_BATTLES, battle_of
from skirmish.rules.mission.circuits import Circuit
from skirmish.rules.mission.contest import Contest
from skirmish.rules.mission.deploying import draw_up
from skirmish.rules.mission.file import (
    Battle,
    Effects,
    ItemEntry,
    MissionFile,
    Objective,
    StoredItem,
    TerminalEntry,
    Trigger,
    Variation,
)
from skirmish.rules.mission.gadgets import Carried
from skirmish.rules.mission.keys import with_keys_of
from skirmish.rules.mission.patrols import Duty, patrol_through, with_halts
from skirmish.rules.mission.state import F, Kind, Thing
from skirmish.rules.mission.varying import KEY, vary
from skirmish.rules.mission.varying_setup import VariationReader
from skirmish.rules.mission.vigil_file import Looping, Watchful
from skirmish.rules.phrases import common_noun
from skirmish.rules.schema import Checks, Place, ids_in, title_of
from skirmish.rules.updates import replaced

TARGETS = {
    "take": "item",
    "use": "terminal",
    "reach": "zone",
    "escape": "zone",
    "defeat": "figure",
    "protect": "figure",
    "escort": "figure",
    "hold": "zone",
    "deliver": "item",
}
"""What each kind of objective is about."""
CONDITION_TARGETS = {"objective": "objective", "enter": "zone", "fall": "figure", "unlock": "door"}
"""What each event that sets off a trigger is about."""

LONGEST_PATROL = 100.0
"""In inches, where a book sets no limit of its own."""
_OVERLAP = 0.02
"""Files round their points, so bases that are meant to touch may overlap by this much."""

_SAMPLING = 0.3
"""How finely a line is followed, in squares, so that none that it crosses is missed."""

_WORDS = {
    "take": "Take the {}",
    "use": "Use the {}",
    "reach": "Reach the {}",
    "escape": "Escape by the {}",
    "defeat": "Defeat {}",
    "protect": "Keep {} alive",
    "escort": "Get {} out",
    "survive": "Hold out",
    "hold": "Hold the {}",
    "deliver": "Bring the {} home",
    "quiet": "Never raise the Alarm",
}
_ICONS = {"camera": "cctv", "vehicle": "car", "terminal": "monitor", "container": "archive", "prop": "package"}


class Entry(Protocol):
    """Anything that a file puts on the table."""

    @property
    def id(self) -> Id: ...
    @property
    def name(self) -> str: ...
    @property
    def at(self) -> Point: ...
    @property
    def present(self) -> bool: ...


class FacingEntry(Entry, Protocol):
    @property
    def facing(self) -> float: ...


class Terms(TypedDict):
    """The arguments of `MissionSetting` that follow from any mission's file."""

    board: Board
    sides: tuple[str, str]
    turn_limit: int
    time: str
    objectives: tuple[Objective, ...]
    triggers: tuple[Trigger, ...]
    terminals: Mapping[Id, Effects]
    inside: Mapping[Id, Id]
    arsenal: tuple[OwnWeapon[Any], ...]
    abilities: tuple[OwnAbility, ...]
    variations: tuple[Variation, ...]
    dark: tuple[Id, ...]
    has_switches: bool
    has_keys: bool
    item_keys: Mapping[Id, tuple[Id, ...]]
    cast: Mapping[Id, Any]
    has_gadgets: bool
    battle: Battle | None


E = TypeVar("E", bound=FacingEntry)
L = TypeVar("L")


class MissionBuilder(ABC, Generic[E, F]):
    """Reads a mission's file, noting every problem so that all are reported at once.

    A system's builder says how an entry `E` becomes its `figure`. Its `build` calls `lay_out`, makes its own setting
    and ledger, and ends with `first_world`. This one measures in inches; `GridBuilder` is for squares.
    """

    sides: ClassVar[tuple[str, str]]
    kinds: ClassVar[tuple[Kind, ...]] = ("item", "terminal")
    """The things that its files list, each under its plural."""
    measure: ClassVar[type[Space]] = Inches
    disabled: ClassVar[str] = "camera"
    """The kind that the effect `disable` names."""
    lockable: ClassVar[tuple[str, ...]] = ("door",)
    """The kinds of which a key may open one."""
    book_names: ClassVar[Mapping[str, Iterable[str]]] = {}
    """For `weapons` and `abilities`, the names that a scenario's own may not take."""
    passing_enters: ClassVar[bool] = False
    """Whether passing through a zone sets off an `enter` trigger that does not say."""

    def __init__(self, file: MissionFile, board: Board) -> None:
        self.file, self.board = file, board
        self.space = self.measure(board)
        self.checks = Checks()
        lists = dict(file)
        self._cast: Sequence[E] = lists["figures"]
        self.entries: dict[str, Sequence[Entry]] = {kind: lists[f"{kind}s"] for kind in ("figure", *self.kinds)}
        self.names: dict[str, dict[Id, str]] = {
            "door": {door.id: door.name for door in board.plan.doors},
            "zone": {zone.id: zone.name or title_of(zone.id).lower() for zone in board.plan.zones},
            "objective": {goal.id: goal.text for goal in file.objectives},
            **{kind: {e.id: _name_of(kind, e) for e in listed} for kind, listed in self.entries.items()},
        }
        """All that can be referred to, by kind."""
        self.reserves: set[Id] = set()
        """Whoever some effect brings on, and who therefore starts off the table."""
        self.figures: dict[Id, F] = {}
        self.things: tuple[Thing, ...] = ()
        self.abilities = homemade.abilities_of(homemade.defined(file, homemade.ABILITIES))
        self.variations: tuple[Variation, ...] = ()
        self._gadgets: Carried = ()

    @property
    def ids(self) -> tuple[Id, ...]:
        """Everything that an order can name."""
        kinds = (names for kind, names in self.names.items() if kind not in ("zone", "objective"))
        return (*(name for names in kinds for name in names), *self.sides)

    def lay_out(self) -> Terms:
        """Place `figures` and `things`, and work out what the file's references mean."""
        self.check_ids()
        for table in homemade.TABLES:
            homemade.check_names(self.checks, table, getattr(self.file, table, ()), self.book_names.get(table, ()))
        triggers = [self._trigger(("triggers", n), trigger) for n, trigger in enumerate(self.file.triggers)]
        terminals = {
            entry.id: self.effects(("terminals", n, "do"), entry.do)
            for n, entry in enumerate(self.entries.get("terminal", ()))
            if isinstance(entry, TerminalEntry)
        }
        effects = (*(trigger.do for trigger in triggers), *terminals.values())
        self.reserves = {who for effect in effects for who in effect.arrive}
        self._place_figures()
        self._hand_out_gadgets()
        self.check_figures()
        self.things = tuple(thing for kind in self.kinds for thing in self._place_things(kind))
        objectives, inside = self._objectives(), self._stores()
        self.variations = VariationReader(self, objectives, inside, self._lay).variations()
        dark = self.find_all(("dark",), self.file.dark, "zone")
        item_keys = {
            item.id: self._keys(("items", number, "keys"), item.keys)
            for number, item in enumerate(self.entries.get("item", ()))
            if isinstance(item, ItemEntry) and item.keys
        }
        keyed = [self.figures[entry.id] for entry in self._cast if entry.id in self.figures and _keys_of(entry)]
        if not self.checks.problems:
            self.field_roster()
            self._restore_abilities()
            self.figures = with_keys_of(keyed, self.figures, self.sides[0]) if keyed else self.figures
        return Terms(
            board=self.board,
            sides=self.sides,
            turn_limit=self.file.turn_limit,
            time=self.file.time or "",
            objectives=objectives,
            triggers=tuple(trigger for trigger in triggers if trigger.present),
            terminals=terminals,
            inside=inside,
            arsenal=self.arsenal,
            abilities=self.abilities,
            variations=self.variations,
            dark=dark,
            has_switches=any(effect.darken or effect.light for effect in effects),
            has_keys=bool(keyed or item_keys) or any(each.kind == KEY for each in self.variations),
            item_keys=item_keys,
            cast=self.figures,
            has_gadgets=bool(self._gadgets),
            battle=battle_of(self.checks, self.file, self.board, self.sides, self.figures.values()),
        )

    def first_world(self, ledger: L, *opening: Step) -> World[F, L]:
        """The world with the steps that come before the first turn. Raises `Invalid` if any problem was noted."""
        battle = self.file.battle
        if battle and not hasattr(ledger, "contest"):
            self.checks.add(("battle",), "this system has no battles")
        self.checks.close()
        if battle:
            ledger = replaced(ledger, {"alarm": True, "contest": Contest()})
            opening = (draw_up(), *opening) if battle.deploy else opening
        if self._gadgets:
            ledger = replaced(ledger, {"gadgets": self._gadgets})
        return World(self.figures, ledger, (*([vary()] if self.variations else []), *opening, NEXT_TURN))

    # What a system has its say in.

    @abstractmethod
    def figure(self, place: Place, entry: E) -> F:
        """The figure that an entry describes. It is then stood in its place, or held in reserve."""

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        """A thing that has been placed, with whatever more the system reads from its entry."""
        return thing

    @cached_property
    def arsenal(self) -> tuple[OwnWeapon[Any], ...]:
        """The scenario's own weapons."""
        return ()

    def takes_part(self, entry: E) -> bool:
        return entry.present

    def field_roster(self) -> None:
        """Put a kept roster's members among `figures`. It is only asked of a file that is sound so far."""

    def check_figures(self) -> None:
        if not any(figure.standing for figure in self.figures.values()):
            self.checks.add(("figures",), "nobody is on the table. Add a [[figures]] entry with id, side and at")

    def check_ids(self) -> None:
        placed = [((f"{kind}s", n, "id"), e.id) for kind, listed in self.entries.items() for n, e in enumerate(listed)]
        self.checks.unreserved(((place, name) for place, name in placed if place[0] == "figures"), self.sides)
        doors: list[tuple[Place, Id]] = [((), door) for door in self.names["door"]]
        self.checks.distinct([*doors, *placed])
        self.checks.distinct(ids_in(self.file, "objectives"))

    def effects(self, place: Place, effects: Effects) -> Effects:
        """What a trigger or terminal does, with the ids that its names mean."""
        kinds = {"arrive": "figure", "unlock": "door", "lock": "door", "disable": self.disabled}
        kinds |= {"darken": "zone", "light": "zone"}
        found = {key: self.find_all((*place, key), getattr(effects, key), kind) for key, kind in kinds.items()}
        for zone in sorted(set(found["darken"]) & set(found["light"]) - {""}):
            self.checks.add((*place, "light"), f'"{zone}" is in darken as well. Keep one')
        return effects.model_copy(update=found)

    # What a system may call on.

    def find(self, place: Place, name: str, kind: str) -> Id:
        """The id that a reference means; empty, with a problem noted, if there is none."""
        if not name:
            self.checks.add(place, f"this needs the id of the {kind} that it is about")
            return ""
        return self.checks.find(place, name, self.names.get(kind, ()), kind)

    def find_all(self, place: Place, names: Iterable[str], kind: str) -> tuple[Id, ...]:
        return tuple(self.find((*place, n), name, kind) for n, name in enumerate(names))

    def patrol(
        self, place: Place, at: Point, points: Path, longest: float = LONGEST_PATROL, *, loop: bool = False
    ) -> Duty | None:
        """The duty of walking some points, if there are any and they can be walked."""
        # A figure who cannot stand where he starts has been told so, and his patrol is not faulted as well.
        if points and not self.board.footing.obstacle(at, 0):
            try:
                return patrol_through(self.board, at, points, longest, loop=loop)
            except ValueError as error:
                self.checks.add(place, str(error))
        return None

    def rounds(self, place: Place, entry: E, longest: float = LONGEST_PATROL) -> Duty | None:
        """The patrol of the figure at `place`, with its loop and its halts. A loop is ours, so no book limits it."""
        assert isinstance(entry, Looping)
        points: Path = vars(entry)["patrol"]
        longest = LONGEST_PATROL if entry.loop else longest
        duty = self.patrol((*place, "patrol"), entry.at, points, longest, loop=entry.loop)
        return duty and with_halts(duty, points, entry.turns_paused, looks_about=entry.look_about)

    def check_unused(self, place: Place, entry: E, keys: Iterable[str], *, only_for: str) -> None:
        """Fault each of some keys that an entry gives, since they are not for a figure of its kind."""
        for key in keys:
            if getattr(entry, key):
                self.checks.add((*place, key), f"this is only for {only_for}")

    def check_worthless(self) -> None:
        """For a system whose items have no price."""
        for number, goal in enumerate(self.file.objectives):
            if goal.value:
                self.checks.add(("objectives", number, "value"), "items have no value here. Name one as the target")

    # Placing.

    def _place_figures(self) -> None:
        for number, entry in enumerate(self._cast):
            if not self.takes_part(entry):
                continue
            figure = self.figure(("figures", number), entry)
            if entry.id in self.reserves:
                figure = figure._replace(status="reserve")
            figure = homemade.with_named(cast("Any", figure), getattr(entry, homemade.ABILITIES, ()), self.abilities)
            if keys := _keys_of(entry):
                figure = figure._replace(keys=self._keys(("figures", number, "keys"), keys))
            others = {f.id: f.at for f in self.figures.values() if f.standing} if figure.standing else {}
            at = self._stand(("figures", number, "at"), entry.at, others)
            facing = self.facing_of(entry, at) if figure.side == self.sides[1] else entry.facing
            self.figures[entry.id] = figure._replace(at=at, facing=facing)
            self._check_watchful(("figures", number), entry, figure)

    def _restore_abilities(self) -> None:
        """To the members of a roster. Their ids are the system's own affair, so they are known by name, in order."""
        roster = homemade.roster_in(self.file)
        left = [figure for figure in self.figures.values() if figure.side == self.sides[0]]
        for member in roster.members if roster else ():
            if figure := next((each for each in left if each.name == member.name), None):
                left.remove(figure)
                self.figures[figure.id] = homemade.with_named(cast("Any", figure), member.abilities, self.abilities)

    def facing_of(self, entry: E, at: Point) -> float:
        """Of a defender. Where Guards react, none is left staring at a wall."""
        reacts = getattr(dict(self.file).get("rules"), "guards_react", False)
        return open_facing(self.board, at, entry.facing) if reacts else entry.facing

    def _check_watchful(self, place: Place, entry: E, figure: F) -> None:
        if not isinstance(entry, Watchful):
            return
        if figure.side != self.sides[1]:
            self.check_unused(place, entry, ("look_about",), only_for="the defenders")
        if not vars(entry)["patrol"]:
            keys = ("pause", "loop") if isinstance(entry, Looping) else ("pause",)
            self.check_unused(place, entry, keys, only_for="someone who has a patrol")

    def _hand_out_gadgets(self) -> None:
        for number, entry in enumerate(self._cast):
            if (kinds := getattr(entry, "gadgets", ())) and (figure := self.figures.get(entry.id)):
                self._gadgets += tuple((entry.id, kind) for kind in kinds)
                if figure.side != self.sides[0]:
                    self.checks.add(("figures", number, "gadgets"), f"only the {self.sides[0]} can have gadgets")

    def _place_things(self, kind: Kind) -> Iterator[Thing]:
        for number, entry in enumerate(self.entries[kind]):
            if entry.present:
                place = (f"{kind}s", number)
                icon = _item_icon(entry) if isinstance(entry, ItemEntry) else _ICONS[kind]
                at, facing = self._lay((*place, "at"), entry.at), getattr(entry, "facing", 0.0)
                yield self.thing(place, entry, Thing(entry.id, kind, self.names[kind][entry.id], icon, at, facing))

    def _stand(self, place: Place, at: Point, others: Mapping[Id, Point]) -> Point:
        """Where a figure stands, which must be clear of the map and of `others`."""
        if not self.checks.on_table(place, at, self.board.plan.size):
            return at
        if obstacle := self.board.footing.obstacle(at, self.board.doors.shut):
            x, y = self.board.footing.nearest_stand(at, self.board.doors.shut)
            self.checks.add(place, f"his 1″ base would be {obstacle}. The nearest free spot is [{x:g}, {y:g}].")
        for other, there in others.items():
            if dist(there, at) < 2 * BASE - _OVERLAP - SLACK:
                self.checks.add(place, f'his base overlaps that of "{other}". Keep their centres 1″ apart.')
        return at

    def _lay(self, place: Place, at: Point) -> Point:
        """Where a thing lies."""
        self.checks.on_table(place, at, self.board.plan.size)
        return at

    # References.

    def _keys(self, place: Place, names: Iterable[str]) -> tuple[Id, ...]:
        known, kind = [name for kind in self.lockable for name in self.names[kind]], " or ".join(self.lockable)
        return tuple(dict.fromkeys(self.checks.find((*place, n), name, known, kind) for n, name in enumerate(names)))

    def _stores(self) -> dict[Id, Id]:
        """Each item that is locked away, with the terminal that frees it."""
        return {
            item.id: self.find(("items", number, "inside"), item.inside, "terminal")
            for number, item in enumerate(self.entries.get("item", ()))
            if isinstance(item, StoredItem) and item.inside
        }

    def _objectives(self) -> tuple[Objective, ...]:
        present = {*self.figures, *(thing.id for thing in self.things), *self.names["zone"]}
        sided = []
        for number, goal in enumerate(self.file.objectives):
            side = self.checks.find(("objectives", number, "side"), goal.side or self.sides[0], self.sides, "side")
            sided.append(goal.model_copy(update={"side": side}))
        goals = tuple(self._objective(("objectives", n), goal, sided, present) for n, goal in enumerate(sided))
        possible = {""}  # A name that was not found has been faulted already.
        for _ in goals:
            possible |= {goal.id for goal in goals if possible.issuperset(goal.after)}
        for number, goal in enumerate(goals):
            if goal.id not in possible:
                self.checks.add(("objectives", number, "after"), "these wait for each other, so none could be met")
        return goals

    def _target(self, place: Place, name: str, kind: str | None, owner: str) -> Id:
        if kind is None and name:
            self.checks.add(place, f'"{owner}" takes no {place[-1]}')
        return self.find(place, name, kind) if kind else ""

    def _trigger(self, place: Place, trigger: Trigger) -> Trigger:
        when = trigger.when
        target = self._target((*place, "when", "target"), when.target, CONDITION_TARGETS.get(when.event), when.event)
        do = self.effects((*place, "do"), trigger.do)
        if when.passing is not None and when.event != "enter":
            self.checks.add((*place, "when", "passing"), f'"{when.event}" takes no passing. Only "enter" does')
        if when.event == "turn" and not when.turn:
            self.checks.add((*place, "when", "turn"), "say which turn, counting from 1, such as turn = 5")
        elif when.event != "turn" and when.turn:
            self.checks.add((*place, "when", "turn"), f'"{when.event}" takes no turn. To wait some turns, use delay')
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
        if goal.turns and goal.kind not in ("survive", *OF_BATTLES):
            self.checks.add((*place, "turns"), f'"{goal.kind}" takes no turns')
        elif goal.kind == "hold" and not goal.turns:
            self.checks.add((*place, "turns"), "say for how many turns it must be held, such as turns = 3")
        usual = _WORDS[goal.kind].format(self.names.get(kind or "", {}).get(target))
        return goal.model_copy(
            update={
                "target": target,
                "to": self._target(
                    (*place, "to"), to, "zone" if escorts or goal.kind == "deliver" else None, goal.kind
                ),
                "after": self.find_all((*place, "after"), goal.after, "objective"),
                "text": goal.text or (f"Take ${goal.value:,} in loot" if goal.value else usual),
            }
        )


class GridBuilder(MissionBuilder[E, F]):
    """The builder of a system that is played on squares. Whatever a file places goes to the middle of its square."""

    measure = Grid

    def square(self, place: Place, at: Point, *, allowed: Obstacle | None = None) -> Point:
        """The square that a point is in, which must be free of any obstacle but the one `allowed`."""
        squares = self.board.squares
        square = squares.place(at)
        obstacle = squares.obstacle(square)
        if obstacle and obstacle is not allowed and self.checks.on_table(place, at, self.board.plan.size):
            x, y = squares.nearest_stand(at)
            self.checks.add(place, f"that square is {obstacle}. The nearest free one is [{x:g}, {y:g}].")
        return square

    def squares_in(self, *zones: Id) -> list[Point]:
        """The squares of some zones, passing over any that `find` could not."""
        return [square for zone in zones if zone for square in self.board.squares.inside(self.board.zone_shapes[zone])]

    def squares_along(self, start: Point, end: Point) -> Path:
        """Those that a line crosses. None meet only at a corner, where they could be passed between."""
        line = map(centre, samples((start, end), _SAMPLING))
        return tuple(dict.fromkeys((start, *(p for a, b in pairwise(line) for p in ((b[0], a[1]), b)))))

    def circuit(self, place: Place, at: Point, facing: float, corners: Path) -> Circuit:
        """That of a figure who starts `at` a square. With no corners it is his post."""
        squares = self.board.squares
        for number, corner in enumerate(corners if not squares.obstacle(at) else ()):
            if not squares.obstacle(corner) and not self.space.route((at, corner)):
                self.checks.add((*place, number), "there is no way to walk there")
        starts_on_first = len(corners) > 1 and corners[0] == at
        return Circuit(corners or (at,), facing, 1 if starts_on_first else 0)

    def _stand(self, place: Place, at: Point, others: Mapping[Id, Point]) -> Point:
        square = self.square(place, at)
        if other := next((who for who, there in others.items() if there == square), None):
            self.checks.add(place, f'"{other}" is on that square already')
        return square

    def _lay(self, place: Place, at: Point) -> Point:
        return self.square(place, at, allowed=Obstacle.FURNITURE)


def _keys_of(entry: Entry) -> tuple[str, ...]:
    return getattr(entry, "keys", ())


def _item_icon(item: ItemEntry) -> str:
    return "key-round" if item.keys and "icon" not in item.model_fields_set else item.icon


def _name_of(kind: str, entry: Entry) -> str:
    """With no name it is called by its id: a figure or camera as a proper name, and the rest as common nouns."""
    return entry.name or (title_of(entry.id) if kind in ("figure", "camera") else common_noun(entry.id))
