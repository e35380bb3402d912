"""Quick measures of a set-up, none of which has any luck in it.

One is the chance of the luckiest game: every roll goes the side's way, and their chances are multiplied. It is below
the chance of winning, but rises and falls with it. Another is what the team could then do at each thing on the table.
The last is what becomes of the chance of each roll that a mission is known to call for.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from math import dist
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.choosing import first_legal
from skirmish.ai.expert.briefing import Briefing, Dice, imagine, imagined_dice
from skirmish.ai.expert.practice import Practice, put_at
from skirmish.ai.expert.set_up.set_ups import KindDice
from skirmish.ai.ground import ground_of
from skirmish.engine.questions import Answer, Choose, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.values import Faces, Id, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, CONTACT
from skirmish.rules.mission.state import NOWHERE, THING_RADIUS
from skirmish.rules.system import Bot

MOST_SUBJECTS = 6  # The things at which a figure is stood, to see what he could do.
AT_A_DISTANCE = 4.0  # He is also stood about so far from each figure.
GAMES_WATCHED = 3  # The first is the luckiest. The others show the rolls that a mishap brings.
LISTING = 4  # The work of listing his orders at one place, in steps of a game.

Script = Mapping[tuple[int, Id, str], Sequence[Order]]
"""The orders of one game, by turn, figure and question."""


class Deed(NamedTuple):
    """Something that a figure could do. With no `verb`, it is to be in a certain team or to go so far."""

    who: Id
    verb: str
    how: Hashable
    is_at_hand: bool = True
    """If not, it is only offered, and something else must be done first."""


Means = frozenset[Deed]


class Yardstick:
    """Each measure takes a briefing that starts from the end of a set-up. `steps` counts what they have cost."""

    def __init__(self, usual: Briefing) -> None:
        self._usual, self._practice = usual.start, Practice(usual)
        self.played = 0

    @cached_property
    def _usual_means(self) -> Means:
        return frozenset(self._means(self._usual, self._practice.team(self._usual)))

    @cached_property
    def _places(self) -> list[Point]:
        return list(dict.fromkeys(self._worth_standing_at(self._usual)))

    @property
    def steps(self) -> int:
        return self.played + self._practice.work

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
        self.played += steps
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
        found = [Deed("", "", tuple(team))] if team != self._practice.team(usual) else []
        return frozenset((*found, *self._means(start, changed or team[:1]))) - self._usual_means

    def is_slower(self, ready: Briefing, other: Briefing) -> bool:
        """Whether anyone goes less far in a turn than after another set-up."""
        return not self._strides(other.start) <= self._strides(ready.start)

    def _strides(self, start: AnyWorld) -> set[tuple[Id, int]]:
        """Each inch that each figure can go."""
        practice = self._practice
        goes = practice.goes(practice.without_team(start))[0]
        paces = ((question.figure, pace) for world, question in goes for pace in practice.paces(world, question))
        return {(who, inch) for who, pace in paces for inch in range(int(pace.far))}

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

    def _means(self, start: AnyWorld, figures: Sequence[Id]) -> Iterator[Deed]:
        """The orders that some figures could give with any hope, and how far they could go."""
        practice, activation = self._practice, self._practice.activation
        for world, question in practice.goes(practice.without_team(start))[0]:
            if (who := question.figure) not in figures:
                continue
            paces, table = practice.paces(world, question), practice.table(world)
            yield from (Deed(who, "", inch) for pace in paces for inch in range(int(pace.far)))
            deeds = question.verbs.difference(activation.walks)
            for verb in (verb for word, verb in activation.verbs.items() if word in question.verbs):
                yield from (
                    Deed(who, verb.word, None, is_at_hand=False) for _ in islice(verb.offers(table, table[who]), 1)
                )
            for place in (start.pieces[who].at, *self._places) if deeds else ():
                there = put_at(world, who, place)
                table = practice.table(there)
                asked = activation.question(table, table[who], key=question.key, prompt="", pass_label="", only=deeds)
                practice.work += LISTING
                for order in asked.candidates():
                    if self._has_hope(there, asked, order):
                        yield Deed(who, order.verb, tuple(word for word in order.words if "=" not in word))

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


class Rolls:
    """The steps in which dice decide something, in a few of a bot's games. Any set-up can be tried in those alone."""

    def __init__(self, yardstick: Yardstick, ready: Briefing, bot: Bot) -> None:
        self._yardstick, self._ready = yardstick, ready
        steps: dict[Hashable, tuple[AnyWorld, Roll[Any]]] = {}
        for key in range(GAMES_WATCHED):
            watching = partial(self._watch, steps, key, KindDice(ready.side) if key == 0 else None)
            yardstick.played += imagine(ready, key, {**ready.careful, ready.side: bot}, dice=watching).steps
        self._steps = [(world, roll, self._chance(world)) for world, roll in steps.values()]

    @staticmethod
    def _watch(
        steps: dict[Hashable, tuple[AnyWorld, Roll[Any]]], key: int, dice: Dice | None, world: AnyWorld, roll: Roll[Any]
    ) -> Faces:
        """Of the rolls that are alike, one is kept."""
        if roll.side:
            steps.setdefault((roll.figure, roll.key, roll.chance(roll.good)), (world, roll))
        return dice(world, roll) if dice else imagined_dice(key, world, roll, len(steps))

    def ratios(self, ready: Briefing) -> list[float]:
        """What another set-up multiplies each chance by. One that costs a figure, or any of his strength, gives a 0."""
        side, before, after = ready.side, self._ready.start.pieces, ready.start.pieces
        changes: dict[Id, dict[str, Any]] = {}
        for who, now in after.items():
            if now.side == side and now != (was := before.get(who)):
                hits = ready.setting.hits_left
                if was is None or now.status != was.status or hits(now) < hits(was):
                    return [0.0]
                changes[who] = {field: new for field, old, new in zip(now._fields, was, now, strict=True) if new != old}
        found = []
        for world, roll, chance in self._steps if changes else ():
            if roll.figure in changes or roll.side != side:
                pieces = {**world.pieces, **{who: world.pieces[who]._replace(**new) for who, new in changes.items()}}
                found.append(self._chance(world._replace(pieces=pieces)) / chance)
        if any(ratio > 1 for ratio in found) and self._yardstick.is_slower(ready, self._ready):
            return [0.0]
        return found

    def _chance(self, world: AnyWorld) -> float:
        """That the dice of a world's next step are kind."""
        running, dice = Running(self._ready.setting, world, recording=False), KindDice(self._ready.side)
        self._yardstick.played += 1
        while isinstance(roll := running.question, Roll):
            running.give(dice(world, roll))
        return dice.chance
