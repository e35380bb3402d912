"""All that the expert is told of a scenario, and games that are made up to fit it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from skirmish.ai.expert.race import Run
from skirmish.engine.dice import derive
from skirmish.engine.questions import PASS, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.values import Faces, Id
from skirmish.engine.world import NONE, AnyWorld, Table
from skirmish.rules.mission import views
from skirmish.rules.mission.schemes import Scheming
from skirmish.rules.mission.system import MissionSystem
from skirmish.rules.system import MOST_ASKED, Bot, Scenario, System


class Briefing(NamedTuple):
    """One stage as a side knows it before anyone moves. It holds no secret, so neither can anything planned from it."""

    side: str
    system: System
    setting: Any
    start: AnyWorld
    careful: Mapping[str, Bot]
    """The ordinary player of each side. The side that the scenario is written for comes first."""
    denied: str = ""
    """A verb for which no job is to be found, so that the lab can learn what it is worth."""

    @property
    def is_first_side(self) -> bool:
        return self.side == next(iter(self.careful))

    def is_won(self, world: AnyWorld) -> bool:
        """For the second side it is enough that the first has not won."""
        first = next(iter(self.careful))
        return world.result == self.side or (not self.is_first_side and world.result not in (first, NONE))

    def run(self, bot: Bot, key: int) -> Run:
        """How a bot fares against careful play, in a game that is made up from `key`."""
        end, steps = imagine(self, key, {**self.careful, self.side: bot})
        run = Run(self.is_won(end), end.result == self.side and end.grade == "silent", steps)
        if run.won and self.is_first_side and scheming_in(self.system, self.setting):
            return run._replace(in_hand=1 - end.turn / self.setting.turn_limit)
        return run


def scheming_in(system: System, setting: Any) -> Scheming | None:
    """A book's schemes take the place of his own search where there is anybody for fog to hide."""
    if not (isinstance(system, MissionSystem) and setting.fog) or setting.battle:
        return None
    return system.scheming if any(each.side != setting.sides[0] for each in setting.cast.values()) else None


def briefings_of(scenario: Scenario, side: str) -> tuple[Briefing, ...]:
    """One for each stage."""
    found = []
    for stage in scenario.stages:
        start = stage.view(stage.start, side)
        if side == next(iter(scenario.sides)) and (scheming := scheming_in(stage.system, stage.setting)):
            shown = {each.id: each for each in scheming.first_look(Table(stage.setting, stage.start))}
            start = start._replace(pieces={**start.pieces, **shown})
        careful = {each: stage.bots(each)["careful"] for each in scenario.sides}
        found.append(Briefing(side, stage.system, stage.setting_for(start), start, careful))
    return tuple(found)


def imagined_dice(key: object, world: AnyWorld, roll: Roll[Any], asked: int = 0) -> Faces:
    parts = ("imagined", key, world.turn, roll.figure, roll.key, asked)
    return tuple(derive(*parts, place) % sides + roll.lowest for place, sides in enumerate(roll.dice))


Dice = Callable[[AnyWorld, Roll[Any]], Faces]
"""The faces for a roll, given the world as its step began."""


class Imagined(NamedTuple):
    world: AnyWorld
    steps: int


def imagine(
    briefing: Briefing,
    key: int,
    bots: Mapping[str, Bot],
    until: Callable[[Question], bool] | None = None,
    dice: Dice | None = None,
) -> Imagined:
    """Play a mission that is made up to fit the briefing, to its end or to the step that puts some question."""
    setting, steps = briefing.setting, 0
    world = views.sample(setting, briefing.start, key)
    asked: dict[tuple[int, Id, str], int] = {}
    while world.agenda:
        running = Running(setting, world, recording=False)
        while question := running.question:
            if until and until(question):
                return Imagined(world, steps)
            place = (world.turn, question.figure, question.key)
            asked[place] = times = asked.get(place, -1) + 1
            if isinstance(question, Roll):
                running.give(dice(world, question) if dice else imagined_dice(key, world, question, times))
            elif question.forced or times >= MOST_ASKED:
                running.give(Order(PASS))
            else:
                seat = question.seat
                view = views.view(setting, world, seat)
                running.give(bots[seat](setting.known_to(seat), view, question, derive(key, *place, times)))
        world = running.table.frozen()
        steps += 1
    return Imagined(world, steps)
