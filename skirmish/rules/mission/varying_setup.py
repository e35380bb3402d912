"""Reading a file's variations, and `check`'s warnings over all the set-ups that they make."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product
from math import comb
from typing import Any, ClassVar, Protocol

from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules.mission.file import MissionFile, Objective, Variation
from skirmish.rules.mission.state import MissionSetting, record
from skirmish.rules.mission.varying import DOORS, EXIT, KEY, PLACE, POSTS, arrange, pick_words, picks_of
from skirmish.rules.schema import Checks, Place, Problem, ids_in

AMONG = {POSTS: "figure", KEY: "figure", DOORS: "door", EXIT: "zone"}
"""What each kind draws from."""
ABOUT = {KEY: "door", PLACE: "item"}
"""And what its target is."""
MOST_PICKS = 100
MOST_CHECKED = 48


class Building(Protocol):
    """As much of a builder as variations are read with."""

    file: MissionFile
    board: Board
    checks: Checks
    reserves: set[Id]
    sides: ClassVar[tuple[str, str]]

    @property
    def figures(self) -> Mapping[Id, Any]: ...
    @property
    def things(self) -> tuple[Any, ...]: ...
    def find(self, place: Place, name: str, kind: str) -> Id: ...


class VariationReader:
    """`lay` gives the point at which a thing would lie."""

    def __init__(
        self,
        builder: Building,
        goals: tuple[Objective, ...],
        stored: Mapping[Id, Id],
        lay: Callable[[Place, Point], Point],
    ) -> None:
        self.builder, self.checks, self.goals, self.stored, self.lay = builder, builder.checks, goals, stored, lay
        self._varied: dict[tuple[str, Id], str] = {}

    def variations(self) -> tuple[Variation, ...]:
        self.checks.distinct(ids_in(self.builder.file, "variations"))
        listed = enumerate(self.builder.file.variations)
        found = [(n, read) for n, each in listed if each.present and (read := self._read(("variations", n), each))]
        for number, variation in found:
            for who in variation.among if variation.kind == KEY else ():
                if posts := self._varied.get((POSTS, who)):
                    self.checks.add(("variations", number, "among"), f'"{posts}" may leave "{who}" off the table')
        return tuple(variation for _, variation in found)

    def _read(self, place: Place, variation: Variation) -> Variation | None:
        """None if taking figures away has left nothing to vary."""
        kind, faults = variation.kind, len(self.checks.problems)
        unused = ["among", "count"] if kind == PLACE else ["places"]
        for key in unused if kind in ABOUT else [*unused, "target"]:
            if getattr(variation, key) != Variation.model_fields[key].default:
                self.checks.add((*place, key), f'"{kind}" takes no {key}')
        target = self.builder.find((*place, "target"), variation.target, ABOUT[kind]) if kind in ABOUT else ""
        if kind == PLACE:
            return self._place(place, variation.model_copy(update={"target": target}))
        among = [self.builder.find((*place, "among", n), name, AMONG[kind]) for n, name in enumerate(variation.among)]
        for number, which in enumerate(among):
            if which and (fault := self._claim(variation, target, which) or self._fault(kind, which)):
                self.checks.add((*place, "among", number), f'"{which}" {fault}')
        if len(among) <= variation.count:
            self.checks.add(
                (*place, "among"), f"nothing would vary. List more than {variation.count}, which is its count"
            )
        elif (ways := comb(len(among), variation.count)) > MOST_PICKS:
            self.checks.add((*place, "among"), f"that is {ways:,} ways, and the most is {MOST_PICKS}. Split it in two")
        if AMONG[kind] == "figure":
            among = [who for who in among if who in self.builder.figures]
        if len(self.checks.problems) > faults or not among:
            return None
        found = {"target": target, "among": tuple(among), "count": min(variation.count, len(among))}
        return variation.model_copy(update=found)

    def _place(self, place: Place, variation: Variation) -> Variation | None:
        """The item's own place comes first."""
        item = next((thing for thing in self.builder.things if thing.id == variation.target), None)
        others = [self.lay((*place, "places", n), at) for n, at in enumerate(variation.places)]
        if not others:
            self.checks.add((*place, "places"), "list where else it may lie, such as places = [[4, 6], [12, 3]]")
        if item is None:
            return None
        if fault := self._claim(variation, "", item.id) or (item.id in self.stored and "is inside a terminal"):
            self.checks.add((*place, "target"), f'"{item.id}" {fault}')
        places = (item.at, *others)
        for number, at in enumerate(others):
            if at in places[: number + 1]:
                self.checks.add((*place, "places", number), "it has this place already. Its own `at` is one of them")
        return variation.model_copy(update={"places": places})

    def _claim(self, variation: Variation, target: Id, which: Id) -> str:
        """What is wrong, if two variations would settle the same thing."""
        what = (f"{variation.kind}{target}", which)
        if earlier := self._varied.get(what):
            return "is listed twice" if earlier == variation.id else f'is varied by "{earlier}" already'
        self._varied[what] = variation.id
        return ""

    def _fault(self, kind: str, which: Id) -> str:
        board, figure = self.builder.board, self.builder.figures.get(which)
        if kind == DOORS and board.doors.state(board.door_index[which]) != "locked":
            return 'must have state = "locked", since those that are drawn are unlocked'
        if kind == EXIT and not any((goal.kind, goal.target) == ("escape", which) for goal in self.goals):
            return "is no exit. Give it an escape objective"
        if AMONG[kind] != "figure" or figure is None:
            return ""
        if which in self.builder.reserves:
            return "arrives later, so he is not there at the start"
        if kind == POSTS and any(goal.target == which and goal.kind != "reach" for goal in self.goals):
            return "is the target of an objective, so he must be there"
        return "is one of the intruders" if figure.side == self.builder.sides[0] else ""


def over_all_set_ups(
    setting: MissionSetting[Any, Any], start: AnyWorld, check: Callable[[AnyWorld], list[Problem]]
) -> list[Problem]:
    """What a check finds in any set-up. If it is not so in all, the first in which it is so is named."""
    if not setting.variations:
        return check(start)
    found: dict[Problem, list[str]] = {}
    worlds = list(islice(_set_ups(setting, start), MOST_CHECKED))
    for words, world in worlds:
        for problem in check(world):
            found.setdefault(problem, []).append(words)
    return [
        problem if len(where) == len(worlds) else Problem(problem[0], f"{problem[1]}, in the set-up “{where[0]}”")
        for problem, where in found.items()
    ]


def _set_ups(setting: MissionSetting[Any, Any], start: AnyWorld) -> Iterator[tuple[str, AnyWorld]]:
    """Each pick comes up early, since there may be too many set-ups to try."""
    every = [picks_of(variation) for variation in setting.variations]
    early = [tuple(picks[n % len(picks)] for picks in every) for n in range(max(map(len, every)))]
    for picks in dict.fromkeys((*early, *islice(product(*every), MOST_CHECKED))):
        table = Table(setting, start)
        pairs = list(zip(setting.variations, picks, strict=True))
        for variation, pick in pairs:
            arrange(table, variation, pick)
        record(table, drawn=tuple((pick,) for pick in picks))
        off_duty = {f.id for f in table.pieces.values() if f.status != start.pieces[f.id].status}
        world = table.frozen()
        world = world._replace(pieces={who: f for who, f in world.pieces.items() if who not in off_duty})
        yield "; ".join(pick_words(table, *pair) for pair in pairs), world
