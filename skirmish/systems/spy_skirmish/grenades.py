"""Throwing grenades, and what each kind does."""

from math import dist

from skirmish.engine.events import Burst
from skirmish.engine.questions import Option, Order, PickPoint, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Path, Point, Refused, inches
from skirmish.geometry.plane import BASE, SLACK, ahead
from skirmish.rules.mission.inches import until_shut
from skirmish.rules.mission.state import sees, whereabouts
from skirmish.rules.verbs import first_word
from skirmish.systems.spy_skirmish.abilities import smitten
from skirmish.systems.spy_skirmish.alarm import give_away, raise_alarm
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import AGENTS, GRENADES, THROW
from skirmish.systems.spy_skirmish.wounds import blind, hit, knock_out

EFFECTS = {"frag": "takes a hit", "gas": "sleeps for d6 turns", "stun": "is blinded for d3 turns"}
_ICONS = {"frag": "bomb", "gas": "wind", "stun": "zap"}


def blast_radius(table: Spy, kind: str) -> float:
    return table.setting.rules.grenade_radius / (2 if kind == "stun" else 1)


def blast(table: Spy, kind: str, at: Point) -> tuple[Path, list[Figure]]:
    """The ground that a burst reaches, and everyone with any part of a base on it, the thrower included."""
    radius, sight, shut = blast_radius(table, kind), table.setting.board.sight, table.ledger.doors.shut
    near = [
        figure
        for figure in table.pieces.values()
        if (figure.standing or figure.status == "unconscious") and dist(figure.at, at) <= radius + BASE + SLACK
    ]
    if not table.setting.rules.walls_stop_blast:
        return tuple(ahead(at, turn, radius) for turn in range(0, 360, 3)), near
    shut &= sight.doors_near(at, radius + 1)
    field = sight.field(at, 0, 360, radius, shut)
    return field.outline, [figure for figure in near if sight.blasts(at, radius, figure.at, shut)]


def spared(table: Spy, thrower: Figure, kind: str, at: Point) -> Figure | None:
    """Someone in a blast whose Debonair stays the thrower's hand."""
    if not any(smitten(thrower, figure) for figure in table.pieces.values()):
        return None
    return next((victim for victim in blast(table, kind, at)[1] if smitten(thrower, victim)), None)


def flight(table: Spy, thrower: Figure, order: Order) -> Path:
    """It lands where it is aimed, by an open path from the edge of his base that may bend once."""
    kind, (width, height) = first_word(order, "frag, gas or stun"), table.setting.board.plan.size
    if kind not in thrower.grenades:
        raise Refused(f"{thrower.name} has no {GRENADES.get(kind, 'such grenade')}")
    if not order.points or not (0 <= order.points[0][0] <= width and 0 <= order.points[0][1] <= height):
        raise Refused("Aim at a point on the table")
    far = dist(thrower.at, order.points[0]) - BASE
    if far > THROW + SLACK:
        raise Refused(f"That is {inches(far)}, and a grenade goes {inches(THROW)}")
    path = table.setting.board.sight.throw(thrower.at, order.points[0], table.ledger.doors.shut, THROW + BASE)
    if path is None:
        raise Refused(f"No open path of {inches(THROW)} with one bend leads there")
    return path


def offer_grenades(figure: Figure) -> list[Option]:
    return [
        Option(
            "throw",
            f"{kind.title()} ×{figure.grenades.count(kind)}",
            _ICONS[kind],
            f"Everyone in the blast {EFFECTS[kind]}, unless he rolls a 6. You may still shoot.",
            PickPoint(),
            (kind,),
        )
        for kind in dict.fromkeys(figure.grenades)
    ]


@STEPS.add("burst")
def burst(table: Spy, who: Id, kind: str, path: Path) -> None:
    path = until_shut(table, path)
    thrower, at = table[who], path[-1]
    left = list(thrower.grenades)
    left.remove(kind)
    change(table, who, grenades=tuple(left), charmed=())
    area, caught = blast(table, kind, at)
    table.emit(Burst(figure=who, kind=kind, path=path, area=area, text=f"{thrower.name} throws a {GRENADES[kind]}"))
    raise_alarm(table, "A grenade", who, at, f"A grenade bursts{whereabouts(table, at)}.")
    give_away(table, who)
    for victim in caught:
        bystander = victim.rank == "civilian" and not victim.hidden
        meant = bystander and thrower.side == AGENTS and sees(table, thrower.at, victim.at)
        table.then(take_cover(victim.id, kind, meant))


def saving_roll(victim: Figure, kind: str) -> Roll[bool]:
    return Roll(
        key=f"save:{kind}",
        figure=victim.id,
        prompt=f"{victim.name} is in the blast",
        read=lambda total, _: total == 6,
        tell=lambda saved: (f"{victim.name} {'escapes' if saved else 'is caught in'} the blast", "A 6 saves."),
        side=victim.side,
    )


@STEPS.add("take_cover")
def take_cover(table: Spy, who: Id, kind: str, deliberate: bool) -> Rule[None]:
    if table[who].status == "dead" or (yield from roll(saving_roll(table[who], kind))):
        return
    if kind == "frag":
        yield from hit(table, who, deliberate=deliberate)
    else:
        (knock_out if kind == "gas" else blind)(table, who)
