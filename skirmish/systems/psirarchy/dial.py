"""The power dial: the price of each tenfold step, and its reach on the board."""

from collections.abc import Iterator
from functools import partial
from math import dist

from skirmish.engine.questions import Dialling, Knob, Notch, Option, Order, PickPoint
from skirmish.engine.scene import Line, Mark, Ring, Style
from skirmish.engine.values import Refused, counted, inches, percent
from skirmish.geometry.plane import BASE, ahead, bearing
from skirmish.rules.verbs import Offer, offered, placed
from skirmish.systems.psirarchy.aiming import AIMING, Aim, minds
from skirmish.systems.psirarchy.measures import DISTANCE, REACH, TIME, Measure, turns_of
from skirmish.systems.psirarchy.psi import Wish, accept_psi, aim_of, cost_of, powers_of, steps_of, wish_of
from skirmish.systems.psirarchy.state import Figure, Op
from skirmish.systems.psirarchy.stress import chance_to_burn
from skirmish.systems.psirarchy.tables import MENTAL_PROBE, NEURO_LOCATION, REMOTE_VIEWING, Power


def price_tag(cost: int) -> str:
    return counted(cost, "pt") if cost else "free"


def _on_the_table(measure: Measure, step: int) -> str:
    if measure == DISTANCE:
        return inches(REACH[step]) if step else "touch"
    return counted(turns_of(step), "turn") if measure == TIME else ""


def _prices(table: Op, user: Figure, power: Power, steps: tuple[int, ...], place: int) -> list[int]:
    """The whole price at each step of one measure, with the others as they are."""
    turned = ((*steps[:place], step, *steps[place + 1 :]) for step in range(len(power.measures[place].labels)))
    return [cost_of(table, user, power, each) for each in turned]


def _knobs(table: Op, user: Figure, wish: Wish, steps: tuple[int, ...]) -> Iterator[Knob]:
    if wish.power == NEURO_LOCATION:
        every = minds(table, user)
        at = next((place for place, (who, _) in enumerate(every) if who == wish.target), 0)
        yield Knob("Mind", tuple(Notch(who, name) for who, name in every), at)
    for place, measure in enumerate(wish.power.measures):
        notches = tuple(
            Notch(
                f"{measure.name}={measure.amount(step):.10g}", measure.labels[step], price_tag(cost), cost > user.points
            )
            for step, cost in enumerate(_prices(table, user, wish.power, steps, place))
        )
        yield Knob(measure.name.title(), notches, steps[place], _on_the_table(measure, steps[place]))
    if cap := table.setting.rules.push_cap:
        burns = [chance_to_burn(table, user, dice) for dice in range(1, cap + 1)]
        pushes = (Notch(f"push={dice}", str(dice), percent(burn), burn > 0) for dice, burn in enumerate(burns, 1))
        yield Knob("Push", (Notch("push=0", "No"), *pushes), wish.dice, "dice, and the chance to burn out")


def _rings(table: Op, user: Figure, power: Power, steps: tuple[int, ...]) -> Iterator[Mark]:
    """The step that is dialled is drawn boldly. One that takes in the whole table is drawn round its edge."""
    width, height = table.setting.board.plan.size
    corners = ((0.0, 0.0), (width, 0.0), (width, height), (0.0, height))
    inward = bearing(user.at, (width / 2, height / 2))
    for step, cost in enumerate(_prices(table, user, power, steps, 0) if DISTANCE in power.measures else ()):
        radius = BASE + REACH[step]
        style: Style = "band" if step != steps[0] else "route" if cost <= user.points else "hurry"
        if any(dist(user.at, corner) > radius for corner in corners):
            yield Ring(user.at, radius, style)
            if REACH[step] > 1:
                yield Ring(ahead(user.at, inward, radius), 0, "band", f"{DISTANCE.labels[step]}: {price_tag(cost)}")
        elif step == steps[0]:
            yield Line((*corners, corners[0]), style)


def dialling(table: Op, user: Figure, order: Order) -> Dialling:
    wish = wish_of(table, user, order)
    try:
        aim = aim_of(table, user, wish)
    except Refused:
        aim = Aim({TIME: 1} if wish.power == MENTAL_PROBE else {}, "")
    steps = steps_of(table, user, wish, aim)
    return Dialling(tuple(_knobs(table, user, wish, steps)), tuple(_rings(table, user, wish.power, steps)))


def _barred(table: Op, user: Figure, power: Power) -> str:
    """A power that needs no target is greyed only if it cannot be had even at its base measures."""
    reason = ""
    for words in ([f"{measure.name}=0" for measure in power.measures], []):
        try:
            accept_psi(table, user, Order("psi", (power.word, *words), (user.at,) * (power == REMOTE_VIEWING)))
        except Refused as refusal:
            reason = str(refusal)
        else:
            return ""
    return reason


def power_options(table: Op, user: Figure) -> Iterator[Option]:
    """Every power is rash, so that a stray click never spends a point."""
    dial, accept = partial(dialling, table, user), partial(accept_psi, table, user)
    for power in powers_of(user):
        aiming = AIMING[power]
        hint = f"{power.stat.upper()}{', a Talent' * (power.name in user.talents)}. {power.effect}"
        if aiming.subjects and not user.acted:
            offer = Offer(
                power.name, power.icon, hint, placed(aiming.subjects(table, user)), (power.word,), none=aiming.none
            )
            yield from (option._replace(dial=dial) for option in offered("psi", offer, accept, rash=True))
        else:
            pick = PickPoint() if power == REMOTE_VIEWING else None
            yield Option(
                "psi", power.name, power.icon, hint, pick, (power.word,), _barred(table, user, power), True, dial
            )
