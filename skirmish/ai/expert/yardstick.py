"""Two quick measures of a set-up, neither of which has any luck in it.

One is the chance of the luckiest game: every roll goes the side's way, and their chances are multiplied. It is below
the chance of winning, but rises and falls with it. The other is what the team could then do at each thing on the table.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import dist
from typing import Any

import numpy as np

from skirmish.ai.choosing import first_legal
from skirmish.ai.expert.briefing import Briefing, imagine
from skirmish.ai.expert.practice import Practice, put_at
from skirmish.ai.expert.set_ups import KindDice
from skirmish.ai.ground import ground_of
from skirmish.engine.questions import Answer, Choose, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, CONTACT
from skirmish.rules.mission.state import NOWHERE, THING_RADIUS
from skirmish.rules.system import Bot

MOST_SUBJECTS = 6  # The things at which a figure is stood, to see what he could do.
AT_A_DISTANCE = 4.0  # He is also stood about so far from each figure.
LISTING = 4  # The work of listing his orders at one place, in steps of a game.

Script = Mapping[tuple[int, Id, str], Sequence[Order]]
"""The orders of one game, by turn, figure and question."""
Means = frozenset[Hashable]


class Yardstick:
    """Each measure takes a briefing that starts from the end of a set-up. `steps` counts what they have cost."""

    def __init__(self, usual: Briefing) -> None:
        self._usual, self._practice = usual.start, Practice(usual)
        self._places = list(dict.fromkeys(self._worth_standing_at(usual.start)))
        self._played = 0
        self._usual_means = frozenset(self._means(usual.start, self._practice.team(usual.start)))

    @property
    def steps(self) -> int:
        return self._played + self._practice.work

    def luckiest(self, ready: Briefing, bot: Bot, last_turn: int | None = None) -> tuple[float, Script]:
        """The chance of a bot's luckiest game, or 0 if even that is not won by `last_turn`. Also his orders in it."""
        dice, script = KindDice(ready.side), defaultdict[tuple[int, Id, str], list[Order]](list)
        turn = 0

        def noting(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
            nonlocal turn
            turn, order = view.turn, bot(setting, view, question, key)
            script[turn, question.figure, question.key].append(order)
            return order

        bots = {**ready.careful, ready.side: noting}
        end, steps = imagine(ready, 0, bots, lambda _: last_turn is not None and turn > last_turn, dice)
        self._played += steps
        return dice.chance * (end.result == ready.side), script

    def replayed(self, ready: Briefing, script: Script) -> float:
        """The chance of the luckiest game with another's orders, which takes no thought."""
        left = {moment: iter(orders) for moment, orders in script.items()}

        def reciting(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
            orders = left.get((view.turn, question.figure, question.key), iter(()))
            return first_legal(question, orders)

        return self.luckiest(ready, reciting, max((turn for turn, _, _ in script), default=0))[0]

    def new_means(self, ready: Briefing) -> Means:
        """What the team could do, and with the usual set-up could not. To have other members counts too."""
        start, usual = ready.start, self._usual
        team = self._practice.team(start)
        changed = [who for who in team if start.pieces[who] != usual.pieces.get(who)]
        found = {tuple(team)} - {tuple(self._practice.team(usual))}
        return frozenset((*found, *self._means(start, changed or team[:1]))) - self._usual_means

    def _worth_standing_at(self, world: AnyWorld) -> Iterator[Point]:
        """Beside what the objectives name, and then beside locks, things and figures."""
        table, side = self._practice.table(world), self._practice.side
        board, ground, locked = table.setting.board, ground_of(table), world.ledger.doors.locked
        subjects = {door.id: door.at for number, door in enumerate(board.plan.doors) if locked >> number & 1}
        others = (figure for figure in world.pieces.values() if figure.side != side and figure.standing)
        subjects |= {each.id: each.at for each in (*world.ledger.things, *others) if each.at != NOWHERE}
        sought = {goal.target for goal in self._practice.briefing.setting.objectives}
        for subject in sorted(subjects, key=lambda each: each not in sought)[:MOST_SUBJECTS]:
            at, radius = subjects[subject], BASE if subject in world.pieces else THING_RADIUS
            if self._practice.briefing.system.squared or subject in board.door_index:
                beside = [ground.point(spot) for spot in ground.beside(at, radius)]
            else:
                beside = list(board.stands_near(at, radius + CONTACT / 2))
            yield from sorted(beside, key=lambda place: (place == at, dist(place, at)))[:1]
            if subject in world.pieces:
                off = np.where(ground.seen(at, world.ledger.doors.shut), abs(ground.walk(at) - AT_A_DISTANCE), np.inf)
                yield from [ground.point(int(off.argmin()))] if np.isfinite(off.min()) else ()

    def _means(self, start: AnyWorld, figures: Sequence[Id]) -> Iterator[Hashable]:
        """The orders that some figures could give with any hope, and how far they could go."""
        practice, activation = self._practice, self._practice.activation
        for world, question in practice.goes(practice.without_team(start))[0]:
            if (who := question.figure) not in figures:
                continue
            yield from ((who, inch) for pace in practice.paces(world, question) for inch in range(int(pace.far)))
            deeds = question.verbs.difference(activation.walks)
            for place in (start.pieces[who].at, *self._places) if deeds else ():
                there = put_at(world, who, place)
                table = practice.table(there)
                asked = activation.question(table, table[who], key=question.key, prompt="", pass_label="", only=deeds)
                practice.work += LISTING
                for order in asked.candidates():
                    if self._has_hope(there, asked, order):
                        yield who, order.verb, *(word for word in order.words if "=" not in word)

    def _has_hope(self, world: AnyWorld, question: Choose[Any], order: Order) -> bool:
        """Whether an order is accepted, and its first roll could go well."""
        try:
            steps = question.plan(order) or ()
        except Refused:
            return False
        hopeful = True

        def answer(_: AnyWorld, asked: Question) -> Answer | None:
            nonlocal hopeful
            if isinstance(asked, Roll) and asked.side == question.seat:
                hopeful = bool(asked.chance(asked.good))
            return None

        self._practice.play(world._replace(agenda=steps), answer, world.turn)
        return hopeful
