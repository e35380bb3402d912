"""What wears a figure down: hits, and the 0-1-2 dice of the pool, pushing, stress and burning out."""

from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.events import Hurt
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, counted
from skirmish.rules.mission.state import Status
from skirmish.rules.mission.things import put_out
from .book import DIE, LAST_BURNOUT, PSYCHIC_SHIELD, STALKER
from .state import STEPS, Figure, Op, change, is_shielded, record


def feel_for_stalkers(table: Op) -> None:
    stalked = any(figure.role == STALKER and figure.standing for figure in table.pieces.values())
    if stalked != table.ledger.stalked and not table.setting.battle:
        record(table, stalked=stalked)
        if stalked:
            table.note("", "A Stalker is at work", "Every agent is at −1 to TP, ESP and PK.")
        else:
            table.note("", "No Stalker is at work now", "The agents’ stats are their own again.")


def take_out(table: Op, who: Id, status: Status, text: str) -> None:
    change(table, who, lure=None, roused=0)
    put_out(table, who, status, text)
    feel_for_stalkers(table)


def hit(table: Op, who: Id) -> None:
    figure = table[who]
    if is_shielded(table, figure):
        table.note(who, f"{figure.name}’s Psychic Shield stops the hit")
        if table.setting.battle:  # Or nobody who had one could ever be beaten.
            others = (each for each in table.ledger.lasting if each.use[:2] != (who, PSYCHIC_SHIELD.word))
            record(table, lasting=tuple(others))
    elif change(table, who, hits=figure.hits - 1).hits:
        table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} takes a hit"))
    else:
        take_out(table, who, "unconscious", f"{figure.name} is out cold")


class Push(NamedTuple):
    points: int
    stress: int


@STEPS.add("roll_pool")
def roll_pool(table: Op, who: Id) -> Rule[None]:
    figure, dice = table[who], table.setting.rules.pool_dice
    pool = Roll(
        key="pool",
        figure=who,
        prompt=f"{figure.name} rolls for points",
        dice=(DIE,) * dice,
        lowest=0,
        summed=True,
        read=lambda total, _: total,
        tell=lambda total: (f"{figure.name} has {counted(total, 'point')}", ""),
        side=figure.side,
        good=lambda total: total >= dice,
    )
    change(table, who, points=(yield from roll(pool)))


def pays(figure: Figure, cost: int, push: Push) -> bool:
    return figure.points + push.points >= cost


def burns_out(table: Op, figure: Figure, stress: int) -> bool:
    return figure.stress + stress >= table.setting.rules.burnout_at


def push_roll(figure: Figure, dice: int, cost: int) -> Roll[Push]:
    return Roll(
        key="push",
        figure=figure.id,
        prompt=f"{figure.name} pushes",
        dice=(DIE,) * dice,
        lowest=0,
        pooled=True,
        read=lambda total, faces: Push(total, faces.count(0)),
        tell=lambda push: (f"{figure.name} pushes", f"{counted(push.points, 'point')} and {push.stress} stress."),
        side=figure.side,
        good=lambda push: pays(figure, cost, push),
    )


def chance_to_pay(figure: Figure, dice: int, cost: int) -> Fraction:
    return push_roll(figure, dice, cost).chance(lambda push: pays(figure, cost, push))


def chance_to_burn(table: Op, figure: Figure, dice: int) -> Fraction:
    return push_roll(figure, dice, 0).chance(lambda push: burns_out(table, figure, push.stress))


def price_of_burning(figure: Figure) -> str:
    """What his next burn-out would do."""
    if figure.burnouts + 1 >= LAST_BURNOUT:
        return "the end, for good"
    if figure.burnouts == 1 and not figure.scarred:
        return "out of this operation, and −1 to every stat for good"
    return "out of this operation"


@STEPS.add("strain")
def strain(table: Op, who: Id, stress: int) -> None:
    """After the power has had its effect."""
    figure = table[who]
    if not burns_out(table, figure, stress):
        change(table, who, stress=figure.stress + stress)
        return
    count = figure.burnouts + 1
    change(table, who, stress=0, burnouts=count, burnt_out=True, scarred=figure.scarred or count > 1)
    take_out(table, who, "dead" if count >= LAST_BURNOUT else "unconscious", f"{figure.name} burns out")
    ordinal = ("first", "second", "third")[count - 1]
    table.note(who, f"A {ordinal} burn-out: {price_of_burning(figure)}")
