"""Using a power: reading the order, its price, and paying it."""

from math import ceil, isfinite
from typing import NamedTuple

from skirmish.engine.events import Thought
from skirmish.engine.questions import Choose, Option, Order, Rule, choose, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Point, Refused, counted, listed, percent
from skirmish.rules.verbs import Plan
from skirmish.systems.psirarchy.aiming import AIMING, Aim, minds
from skirmish.systems.psirarchy.effects import take_effect
from skirmish.systems.psirarchy.measures import DISTANCE, TIME, Measure, dice_in_words
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, Use, change
from skirmish.systems.psirarchy.stress import BEST_FACE, Push, chance_to_burn, pays, push_roll, strain
from skirmish.systems.psirarchy.tables import (
    BETTER_LONGER,
    CELL,
    NEURO_LOCATION,
    POWERS,
    REMOTE_VIEWING,
    STALKING,
    STATS,
    Power,
)


class Wish(NamedTuple):
    """An order as it was given. `dialled` are the steps of the measures that it names."""

    power: Power
    target: Id
    at: Point | None
    dialled: dict[Measure, int]
    dice: int


def powers_of(figure: Figure) -> tuple[Power, ...]:
    return tuple(POWERS.values()) if figure.side == CELL else STALKING * figure.psychic


def penalties(table: Op, figure: Figure) -> list[Modifier]:
    stalked = figure.side == CELL and table.ledger.stalked
    return [Modifier("Second burn-out", -1)] * figure.scarred + [Modifier("A Stalker at work", -1)] * stalked


def stat_of(table: Op, figure: Figure, stat: str) -> int:
    return figure.stats[STATS.index(stat)] + sum(penalty.amount for penalty in penalties(table, figure))


def cost_of(table: Op, figure: Figure, power: Power, steps: tuple[int, ...]) -> int:
    return max(0, 1 + sum(steps) - stat_of(table, figure, power.stat) - (power.name in figure.talents))


def fewest_dice(figure: Figure, cost: int) -> int:
    """That could make up what he lacks."""
    return max(0, ceil((cost - figure.points) / BEST_FACE))


def _number(key: str, written: str) -> float:
    try:
        amount = float(written)
    except ValueError:
        amount = -1
    if not isfinite(amount) or amount < 0:
        raise Refused(f"Give {key} as a plain number, such as {key}=10")
    return amount


def wish_of(table: Op, user: Figure, order: Order) -> Wish:
    """A click puts the target before the power, and a written order after it."""
    power = next((POWERS[word] for word in order.words if word in POWERS), None)
    if power is None or power not in powers_of(user):
        raise Refused(f"Name one of {user.name}’s powers" if user.psychic else f"{user.name} is no psychic")
    targets, dialled, dice = [], {}, 0.0
    measures = {measure.name: measure for measure in power.measures}
    for word in order.words:
        key, equals, value = word.partition("=")
        if not equals:
            targets += [word] * (word != power.word)
        elif key == "push":
            dice = _number(key, value)
        elif key in measures:
            dialled[measures[key]] = measures[key].steps_for(_number(key, value))
        else:
            raise Refused(f"{power.name} takes {listed([*measures, 'push'], 'or')}, not {key}")
    if len(targets) > (power == NEURO_LOCATION or AIMING[power].subjects is not None):
        raise Refused(f"{power.name} takes no such target")
    if order.points and power != REMOTE_VIEWING:
        raise Refused(f"{power.name} is not aimed at a point")
    if power == NEURO_LOCATION:
        targets += [who for who, _ in minds(table, user)]
    return Wish(power, next(iter(targets), ""), next(iter(order.points), None), dialled, _dice(table, dice))


def _dice(table: Op, dice: float) -> int:
    if dice % 1 or dice > table.setting.rules.push_cap:
        raise Refused(f"A push is a whole number of dice, {table.setting.rules.push_cap} at most")
    return int(dice)


def steps_of(table: Op, user: Figure, wish: Wish, aim: Aim) -> tuple[int, ...]:
    """A measure that is not dialled is the least that will do, except that he takes all the time that is free."""
    power = wish.power
    steps = tuple(wish.dialled.get(m, aim.least.get(m, aim.usual * (m == DISTANCE))) for m in power.measures)
    if power in BETTER_LONGER and TIME not in wish.dialled:
        longer = ((*steps[:-1], time) for time in range(steps[-1], len(TIME.labels)))
        return max((each for each in longer if not cost_of(table, user, power, each)), default=steps)
    return steps


def aim_of(table: Op, user: Figure, wish: Wish) -> Aim:
    return AIMING[wish.power].aim(table, user, wish.target, wish.at)


def accept_psi(table: Op, user: Figure, order: Order) -> Plan:
    wish = wish_of(table, user, order)
    if user.acted:
        raise Refused(f"{user.name} has {'used a power' if user.side == CELL else 'acted'} this turn")
    aim = aim_of(table, user, wish)
    steps = steps_of(table, user, wish, aim)
    for measure, step in zip(wish.power.measures, steps, strict=True):
        if step < aim.least.get(measure, 0):
            raise Refused(f"That takes a {measure.name} of {measure.labels[aim.least[measure]]}")
    cost = cost_of(table, user, wish.power, steps)
    _refuse_if_hopeless(user, cost, wish.dice or table.setting.rules.push_cap)
    use = Use(user.id, wish.power.word, wish.target, wish.at, steps)
    return (exert(*use, wish.dice) if wish.dice or cost <= user.points else fall_short(*use),)


def _refuse_if_hopeless(user: Figure, cost: int, dice: int) -> None:
    if fewest_dice(user, cost) > dice:
        pushing = f", and a push of {dice_in_words(dice)} cannot make it up" * bool(dice)
        raise Refused(f"That costs {counted(cost, 'point')}. {user.name} has {user.points}{pushing}")


def _push_question(table: Op, use: Use) -> Choose[Plan]:
    user, power, cap = table[use.user], POWERS[use.power], table.setting.rules.push_cap
    cost = cost_of(table, user, power, use.steps)

    def accept(order: Order) -> Plan:
        dice = _dice(table, _number("push", order.words[0])) if order.words else 0
        if not dice:
            raise Refused("Say how many dice to push")
        _refuse_if_hopeless(user, cost, dice)
        return (exert(*use, dice),)

    def option(dice: int) -> Option:
        burn = percent(chance_to_burn(table, user, dice))
        return Option(
            "push", f"{dice_in_words(dice)}: {burn} burn", "dices", "Each blank is a stress.", words=(str(dice),)
        )

    return Choose(
        key="push",
        seat=user.side,
        figure=user.id,
        prompt=f"{power.name} costs {cost}, and {user.name} has {user.points}. Push?",
        verbs=frozenset({"push"}),
        options=lambda: tuple(map(option, range(fewest_dice(user, cost), cap + 1))),
        accept=accept,
        pass_label="Let it go",
    )


@STEPS.add("fall_short")
def fall_short(table: Op, who: Id, power: str, target: Id, at: Point | None, steps: tuple[int, ...]) -> Rule[None]:
    """If he will not push, nothing is spent, not even the turn's power."""
    table.then(*(yield from choose(_push_question(table, Use(who, power, target, at, steps)))) or ())


@STEPS.add("exert")
def exert(
    table: Op, who: Id, power: str, target: Id, at: Point | None, steps: tuple[int, ...], dice: int
) -> Rule[None]:
    """Pushed points are spent first, and those left over are lost. A push that falls short leaves the pool alone."""
    user, used = table[who], POWERS[power]
    cost = cost_of(table, user, used, steps)
    push = (yield from roll(push_roll(user, dice, cost))) if dice else Push(0, 0)
    if pays(user, cost, push):
        user = change(table, who, acted=True, points=user.points - max(0, cost - push.points))
        measured = ", ".join(measure.labels[step] for measure, step in zip(used.measures, steps, strict=True))
        price = counted(cost, "point") if cost else "free"
        table.emit(Thought(figure=who, text=f"{user.name} uses {used.name}", detail=f"{measured}: {price}."))
        table.then(take_effect(who, power, target, at, steps))
    else:
        change(table, who, acted=True)
        table.emit(Thought(figure=who, text=f"{user.name}’s {used.name} fails", detail=f"It takes {cost} points."))
    table.then(*[strain(who, push.stress)] * bool(push.stress))
