"""The verb `psi`: reading the order, paying and pushing for it, its dial and its preview."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil, dist
from typing import NamedTuple

from skirmish.engine.events import Thought
from skirmish.engine.questions import Dialling, Knob, Notch, Option, Order, PickPoint, Rule, roll
from skirmish.engine.scene import Line, Mark, Peril, Preview, Ring, Row, Style
from skirmish.engine.values import Id, Point, Refused, counted, inches, listed, percent, sentence, signed
from skirmish.geometry.plane import BASE, ahead, bearing
from skirmish.rules.mission.previews import chance_preview, extended
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, ask, offered, placed, plain_number, refusal
from .. import book
from ..book import CELL, DISTANCE, POWERS, TIME, Measure, Power
from ..powers import WORKINGS, Aim, cost_of, minds, penalties, price_tag, take_effect
from ..state import STEPS, Figure, Op, Use, change
from ..stress import Push, chance_to_burn, chance_to_pay, pays, price_of_burning, push_roll, strain

PUSH_GRAMMAR = Grammar("push 3", "name")
RECKLESS = Fraction(1, 3)
"""A burn-out loses an agent, so this much chance of one is worth a second thought."""


# Reading an order.


class Wish(NamedTuple):
    """An order as it was given. `dialled` are the steps of the measures that it names."""

    power: Power
    target: Id
    at: Point | None
    dialled: dict[Measure, int]
    dice: int


def powers_of(table: Op, figure: Figure) -> tuple[Power, ...]:
    if figure.side == CELL and not table.setting.battle:
        return tuple(POWERS.values())
    return book.STALKING if figure.psychic else ()


def _dice(table: Op, dice: float) -> int:
    if dice % 1 or dice > table.setting.rules.push_cap:
        raise Refused(f"A push is a whole number of dice, {table.setting.rules.push_cap} at most")
    return int(dice)


def wish_of(table: Op, user: Figure, order: Order) -> Wish:
    """A click puts the target before the power, and a written order after it."""
    power = next((POWERS[word] for word in order.words if word in POWERS), None)
    if power is None or power not in powers_of(table, user):
        raise Refused(f"Name one of {user.name}’s powers" if user.psychic else f"{user.name} is no psychic")
    targets, dialled, dice = [], {}, 0.0
    measures = {measure.name: measure for measure in power.measures}
    for word in (word for word in order.words if word != power.word):
        key, equals, value = word.partition("=")
        if not equals:
            targets.append(word)
        elif key == "push":
            dice = plain_number(key, value)
        elif key in measures:
            dialled[measures[key]] = measures[key].steps_for(plain_number(key, value))
        else:
            raise Refused(f"{power.name} takes {listed([*measures, 'push'], 'or')}, not {key}")
    most_targets = 1 if power == book.NEURO_LOCATION or WORKINGS[power].subjects else 0
    if len(targets) > most_targets:
        raise Refused(f"{power.name} takes no such target")
    if order.points and power != book.REMOTE_VIEWING:
        raise Refused(f"{power.name} is not aimed at a point")
    if power == book.NEURO_LOCATION:
        targets += [who for who, _ in minds(table, user)]
    return Wish(power, next(iter(targets), ""), next(iter(order.points), None), dialled, _dice(table, dice))


def steps_of(table: Op, user: Figure, wish: Wish, aim: Aim) -> tuple[int, ...]:
    """A measure that is not dialled is the least that will do, except that he takes all the time that is free."""
    power = wish.power
    chosen = {DISTANCE: aim.usual, **aim.least, **wish.dialled}
    steps = tuple(chosen.get(measure, 0) for measure in power.measures)
    if power in book.BETTER_LONGER and TIME not in wish.dialled:
        longer = ((*steps[:-1], time) for time in range(steps[-1], len(TIME.labels)))
        return max((each for each in longer if not cost_of(table, user, power, each)), default=steps)
    return steps


def aim_of(table: Op, user: Figure, wish: Wish) -> Aim:
    return WORKINGS[wish.power].aim(table, user, wish.target, wish.at)


def price_of(table: Op, user: Figure, order: Order) -> int:
    """What an order would cost, whether or not he could pay. One that is wrongly aimed is refused."""
    wish = wish_of(table, user, order)
    return cost_of(table, user, wish.power, steps_of(table, user, wish, aim_of(table, user, wish)))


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


# Paying, and pushing.


def fewest_dice(figure: Figure, cost: int) -> int:
    """That could make up what he lacks."""
    return max(0, ceil((cost - figure.points) / book.BEST_FACE))


def _refuse_if_hopeless(user: Figure, cost: int, dice: int) -> None:
    if fewest_dice(user, cost) > dice:
        pushing = f", and a push of {book.dice_in_words(dice)} cannot make it up" if dice else ""
        raise Refused(f"That costs {counted(cost, 'point')}. {user.name} has {user.points}{pushing}")


def _ask_to_push(table: Op, use: Use) -> Rule[Plan | None]:
    user, power, cap = table[use.user], POWERS[use.power], table.setting.rules.push_cap
    cost = cost_of(table, user, power, use.steps)

    def accept(order: Order) -> Plan:
        dice = _dice(table, plain_number("push", order.words[0])) if order.words else 0
        if not dice:
            raise Refused("Say how many dice to push")
        _refuse_if_hopeless(user, cost, dice)
        return (exert(*use, dice),)

    def option(dice: int) -> Option:
        works, burns = percent(chance_to_pay(user, dice, cost)), chance_to_burn(table, user, dice)
        label = f"{book.dice_in_words(dice)}: {f'{works}, {percent(burns)} burn' if burns else f'{works} works'}"
        return Option("push", label, "dices", "More dice are surer, but each blank is a stress.", words=(str(dice),))

    prompt = f"{power.name} costs {cost}, and {user.name} has {user.points}. Push?"
    options = map(option, range(fewest_dice(user, cost), cap + 1))
    return ask(user, prompt, *options, accept=accept, otherwise="Let it go", weighty=True)


@STEPS.add("fall_short")
def fall_short(table: Op, who: Id, power: str, target: Id, at: Point | None, steps: tuple[int, ...]) -> Rule[None]:
    """If he will not push, nothing is spent, not even the turn's power."""
    if plan := (yield from _ask_to_push(known(table, table[who].side), Use(who, power, target, at, steps))):
        table.then(*plan)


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
    if push.stress:
        table.then(strain(who, push.stress))


# The dial.


def _on_the_table(measure: Measure, step: int) -> str:
    if measure == DISTANCE:
        return inches(book.REACH[step]) if step else "touch"
    return counted(book.turns_of(step), "turn") if measure == TIME else ""


def _prices(table: Op, user: Figure, power: Power, steps: tuple[int, ...], place: int) -> list[int]:
    """The whole price at each step of one measure, with the others as they are."""
    turned = ((*steps[:place], step, *steps[place + 1 :]) for step in range(len(power.measures[place].labels)))
    return [cost_of(table, user, power, each) for each in turned]


def _knobs(table: Op, user: Figure, wish: Wish, steps: tuple[int, ...]) -> Iterator[Knob]:
    if wish.power == book.NEURO_LOCATION:
        every = minds(table, user)
        at = next((place for place, (who, _) in enumerate(every) if who == wish.target), 0)
        yield Knob("Mind", tuple(Notch(who, name) for who, name in every), at)
    for place, measure in enumerate(wish.power.measures):
        notches = []
        for step, cost in enumerate(_prices(table, user, wish.power, steps, place)):
            word = f"{measure.name}={measure.amount(step):.10g}"
            notches.append(Notch(word, measure.labels[step], price_tag(cost), dear=cost > user.points))
        yield Knob(measure.name.title(), tuple(notches), steps[place], _on_the_table(measure, steps[place]))
    if cap := table.setting.rules.push_cap:
        cost, pushes = cost_of(table, user, wish.power, steps), [Notch("push=0", "No")]
        for dice in range(1, cap + 1):
            works, burns = chance_to_pay(user, dice, cost), chance_to_burn(table, user, dice)
            pushes.append(Notch(f"push={dice}", str(dice), percent(works), dear=burns > 0))
        yield Knob("Push", tuple(pushes), wish.dice, "dice, and how often it works. Red may burn out")


def _rings(table: Op, user: Figure, power: Power, steps: tuple[int, ...]) -> Iterator[Mark]:
    """The step that is dialled is drawn boldly. One that takes in the whole table is drawn round its edge."""
    width, height = table.setting.board.plan.size
    corners = ((0.0, 0.0), (width, 0.0), (width, height), (0.0, height))
    inward = bearing(user.at, (width / 2, height / 2))
    for step, cost in enumerate(_prices(table, user, power, steps, 0) if DISTANCE in power.measures else ()):
        radius = BASE + book.REACH[step]
        style: Style = "band" if step != steps[0] else "route" if cost <= user.points else "hurry"
        if any(dist(user.at, corner) > radius for corner in corners):
            yield Ring(user.at, radius, style)
            if book.REACH[step] > 1:
                yield Ring(ahead(user.at, inward, radius), 0, "band", f"{DISTANCE.labels[step]}: {price_tag(cost)}")
        elif step == steps[0]:
            yield Line((*corners, corners[0]), style)


def dialling(table: Op, user: Figure, order: Order) -> Dialling:
    wish = wish_of(table, user, order)
    try:
        aim = aim_of(table, user, wish)
    except Refused:
        aim = Aim({TIME: 1} if wish.power == book.MENTAL_PROBE else {}, "")
    steps = steps_of(table, user, wish, aim)
    return Dialling(tuple(_knobs(table, user, wish, steps)), tuple(_rings(table, user, wish.power, steps)))


def _barred(table: Op, user: Figure, power: Power) -> str:
    """A power that needs no target is greyed only if it cannot be had even at its base measures."""
    usual = Order("psi", (power.word,), (user.at,) if power == book.REMOTE_VIEWING else ())
    least = usual._replace(words=(power.word, *(f"{measure.name}=0" for measure in power.measures)))
    return refusal(accept_psi, table, user, usual) if refusal(accept_psi, table, user, least) else ""


def _options(table: Op, user: Figure) -> Iterator[Option]:
    """Every power is rash, so that a stray click never spends a point."""
    dial, accept = partial(dialling, table, user), partial(accept_psi, table, user)
    for power in powers_of(table, user):
        working, talent = WORKINGS[power], ", a Talent" if power.name in user.talents else ""
        hint, words = f"{power.stat.upper()}{talent}. {power.effect}", (power.word,)
        if working.subjects and not user.acted:
            offer = Offer(power.name, power.icon, hint, placed(working.subjects(table, user)), words, none=working.none)
            yield from (option._replace(dial=dial) for option in offered("psi", offer, accept, rash=True))
        else:
            pick, barred = PickPoint() if power == book.REMOTE_VIEWING else None, _barred(table, user, power)
            yield Option("psi", power.name, power.icon, hint, pick, words=words, barred=barred, rash=True, dial=dial)


# A bot's candidates.


def _aimed(table: Op, user: Figure, power: Power) -> list[Order]:
    """At each target. Remote Viewing looks where an enemy was last seen, and into the rooms of the briefing."""
    if subjects := WORKINGS[power].subjects:
        return [Order("psi", (power.word, subject.id)) for subject in subjects(table, user)]
    if power == book.NEURO_LOCATION:
        return [Order("psi", (power.word, who)) for who, _ in minds(table, user)]
    if power == book.REMOTE_VIEWING:
        rooms = [table.setting.board.stands_in(room)[0] for room in table.setting.rooms.values()]
        leads = [lead.at for lead in table.ledger.sightings if lead.figure not in table.pieces]
        return [Order("psi", (power.word,), (at,)) for at in dict.fromkeys((*leads, *rooms))]
    return [Order("psi", (power.word,))]


def _candidates(table: Op, user: Figure) -> Iterator[Order]:
    """The least that will do, and a step more where that buys something.

    He pushes a die for each point that he lacks, or enough to be fairly sure.
    """
    for power in powers_of(table, user):
        settings: list[tuple[str, ...]] = [()]
        if power in book.BETTER_LONGER:
            settings.append(("time=100",))
        elif power == book.DOWSING:
            settings.append(("distance=100",))
        for aimed, words in product(_aimed(table, user, power), settings):
            order = aimed._replace(words=(*aimed.words, *words))
            try:
                dice = min(price_of(table, user, order) - user.points, table.setting.rules.push_cap)
                if dice > 0:
                    order = order._replace(words=(*order.words, f"push={dice}"))
                accept_psi(table, user, order)
            except Refused:
                continue
            yield order
            if 0 < dice < (cap := table.setting.rules.push_cap):
                yield order._replace(words=(*order.words[:-1], f"push={min(cap, 2 * dice + 1)}"))


# Previews.


def _bill(table: Op, user: Figure, use: Use) -> Iterator[Row]:
    power = POWERS[use.power]
    yield Row("To use a power", "1")
    for measure, step in zip(power.measures, use.steps, strict=True):
        if step:
            yield Row(f"{measure.name.title()} {measure.labels[step]}", signed(step))
    if stat := user.stats[book.STATS.index(power.stat)]:
        yield Row(f"{power.stat.upper()} {signed(stat)}", signed(-stat))
    if power.name in user.talents:
        yield Row("A Talent", signed(-1))
    yield from (Row(penalty.reason, signed(-penalty.amount)) for penalty in penalties(table, user))


def _priced(table: Op, user: Figure, use: Use, cost: int) -> Preview:
    says = WORKINGS[POWERS[use.power]].aim(table, user, use.target, use.at).says
    tag, short = price_tag(cost), cost - user.points
    shown = Preview(sentence(tag), says, "ours", rows=tuple(_bill(table, user, use)), tag=tag, brief=tag)
    if short <= 0:
        return extended(shown, [Row("Points left", str(-short), strong=True)])
    shown = shown._replace(tone="attention", tag=f"{tag}, with a push")
    return extended(shown, [Row(f"{short} short: you will be asked to push", strong=True)])


def _pushed(table: Op, user: Figure, cost: int, dice: int) -> Preview:
    works, burns = chance_to_pay(user, dice, cost), chance_to_burn(table, user, dice)
    rows = (
        Row(f"It costs {cost}, and {user.name} has", str(user.points)),
        Row("Each die adds 0, 1 or 2. A 0 is a stress"),
        Row("Stress so far", f"{user.stress} of {table.setting.rules.burnout_at}"),
        Row(f"Burns out: {price_of_burning(user)}", percent(burns), strong=True),
    )
    shown = chance_preview(works, f"that it works, with {book.dice_in_words(dice)}", rows, "Works")
    tag = f"{percent(works)} works · {percent(burns)} burns out"
    return extended(shown._replace(tag=tag), perils=[Peril(f"burns {user.name} out", burns, RECKLESS)])


def preview_power(table: Op, user: Figure, order: Order, plan: Plan) -> Preview:
    """Of an order to use a power, or to push for one. Either's step holds the use, and then any dice."""
    args, fields = plan[0].args, len(Use._fields)
    use, dice = Use(*args[:fields]), sum(args[fields:])
    cost = cost_of(table, user, POWERS[use.power], use.steps)
    shown = _pushed(table, user, cost, dice) if dice else _priced(table, user, use, cost)
    if use.at:
        return extended(shown, marks=[Ring(use.at, book.VIEWED, "goal")])
    if use.target in table.setting.props and use.power != book.PSYCHOMETRY.word:
        radius = book.FIRELIGHT if use.power == book.PYROKINESIS.word else book.EARSHOT
        return extended(shown, marks=[Ring(table.setting.props[use.target].at, radius, "heard", "Draws watchers")])
    return shown


_GRAMMAR = Grammar("psi mind-scan guard time=100 push=2", "|".join(POWERS), "id?", "entries?", points=(0, 1))
PSI = Verb(_GRAMMAR, _options, accept_psi, preview=preview_power, candidates=_candidates)
