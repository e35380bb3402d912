"""A designer's plan: playing one until a bot takes over, and making one of a game that has been played."""

from collections.abc import Hashable, Mapping
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from skirmish.ai.caching import kept
from skirmish.engine.events import Alerted
from skirmish.engine.forms import PickForm
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Id, Refused
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.orders import Written, lines_of
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders
from skirmish.play.stretches import Stretches
from skirmish.rules.system import Scenario

if TYPE_CHECKING:
    from skirmish.ai.expert.expert import Plan


class Strategy(NamedTuple):
    """What the first side follows: the text of some `orders`, if there are any, and after them its bot."""

    plan: "Plan | None" = None
    """For the bot, if that is the expert."""
    orders: str = ""
    bold: bool = False
    """Whether the orders are kept to after the Alarm."""
    opposing: "Plan | None" = None
    """For the other side, if that is the expert's."""


def played(loaded: Loaded, seats: Mapping[str, str], seed: int, strategy: Strategy) -> Match:
    """A whole game."""
    written = _orders_that_fit(loaded.scenario, strategy.orders) if strategy.orders else ()
    match = Match(loaded, seats, seed, Orders(written))
    match.plan, match.opposing_plan = strategy.plan, strategy.opposing
    if written:
        side = next(iter(seats))
        match.seats[side] = ORDERS
        _follow(match, written, bold=strategy.bold)
        match.hand_over(side, seats[side])
    _stretches_of(loaded.scenario, tuple(match.seats.items()), strategy.plan, strategy.opposing).play_out(match)
    return match


@kept(1)
def _stretches_of(scenario: Scenario, *players: Hashable) -> Stretches:
    return Stretches()


@kept(64)
def _orders_that_fit(scenario: Scenario, text: str) -> tuple[Written, ...]:
    """A variant may lack something that a plan names, and the rest of the plan may still be good."""
    return tuple(each for each in lines_of(text, scenario) if isinstance(each, Written))


def _follow(match: Match, written: tuple[Written, ...], *, bold: bool) -> None:
    """Play until the orders run out, or unless they are `bold`, until the Alarm."""
    # Orders that were to spare for a job must not leave its getaway with nobody at the wheel.
    last_turns = [max(entry.turn for entry in written)] + [
        max((entry.turn for entry in written if entry.order.verb in stage.system.forms), default=-1)
        for stage in match.scenario.stages[1:]
    ]
    game = match.game
    while match.tick():
        if game.question:
            continue
        last = last_turns[game.world.stage]
        if game.world.turn > last or game.world.has_ended(last):
            return
        if not bold and any(isinstance(event, Alerted) for event in game.journal[-1].events):
            return


class _Answered(NamedTuple):
    turn: int
    figure: Id
    verbs: frozenset[str]
    order: Order


def keep_as_plan(match: Match) -> Path:
    """Add what the first side did in a finished game to its scenario's plans. Gives the file that now has them."""
    from skirmish.files.scenarios.copying import add_plan

    if match.game.rulings:
        raise BadInput("This game was overruled, so its orders would not play the same way again.")
    try:
        orders = orders_of(match.scenario, match.game)
    except Refused as reason:
        raise BadInput(f"The rules have changed since this game began, and would not allow it now: {reason}.") from None
    return add_plan(match.loaded, f"Played game: {match.scenario.presenter.verdict(match.game.world).title}", orders)


def orders_of(scenario: Scenario, game: Game) -> str:
    """What the first side did in a game, as the text of an orders file. With the same dice it plays the same.

    Raises `Refused` if the game was played by other rules than today's.
    """
    side, again, answered = next(iter(scenario.sides)), Game(scenario, game.start), list[_Answered]()
    for entry in game.journal:
        again.advance()
        for _, _, answer in entry.answers:
            question = again.question
            if isinstance(question, Choose) and question.seat == side and isinstance(answer, Order):
                order = _as_written(scenario, question, answer)
                answered.append(_Answered(again.world.turn, question.figure, question.verbs, order))
            again.answer(answer)
    lines = []
    for turn, answers in groupby(answered, key=lambda each: each.turn):
        if needed := _worth_writing(list(answers)):
            lines += [f"turn {turn}", *(f"{each.figure} {each.order}" for each in needed)]
    return "".join(f"{line}\n" for line in lines)


def _as_written(scenario: Scenario, question: Choose[Any], order: Order) -> Order:
    """A click names its target first, and a form that is left as offered has no words. A written order may not."""

    def can_be_read(spelling: Order) -> bool:
        (line,) = lines_of(f"{question.figure} {spelling}", scenario)
        return isinstance(line, Written) and not question.refusal(line.order)

    if order.verb == PASS or can_be_read(order):
        return order
    swapped = (*order.words[1:2], *order.words[:1], *order.words[2:])
    forms = (each.pick for each in question.options() if each.verb == order.verb and isinstance(each.pick, PickForm))
    wordings = chain([order.words, swapped], (form.in_full() for form in forms))
    spellings = (order._replace(words=tuple(word.replace(" ", "-") for word in words)) for words in wordings)
    return next(filter(can_be_read, spellings), order)


def _worth_writing(turn: list[_Answered]) -> list[_Answered]:
    """A pass goes without saying, unless its question would otherwise take an order that is meant for a later one."""
    found: list[_Answered] = []
    for each in reversed(turn):
        later = {other.order.verb for other in found if other.figure == each.figure}
        if each.order.verb != PASS or later & {PASS, *each.verbs}:
            found.append(each)
    return found[::-1]
