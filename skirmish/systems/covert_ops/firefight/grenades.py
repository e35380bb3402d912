"""Throwing grenades, and what they do."""

from collections.abc import Iterator

from skirmish.engine.events import Burst, Noted
from skirmish.engine.questions import Order, PickPoint, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.sight import Field
from skirmish.geometry.squares import SIDES, apart, centre
from skirmish.rules.mission.state import standing
from skirmish.rules.verbs import Action, Offer, Plan
from skirmish.systems.covert_ops.checks import Check, action, check_of, extra_actions
from skirmish.systems.covert_ops.damage import damage_roll
from skirmish.systems.covert_ops.dodging import resist
from skirmish.systems.covert_ops.dossier import half
from skirmish.systems.covert_ops.firefight.ranges import REACHES
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, turn_on
from skirmish.systems.covert_ops.firefight.wounds import wound
from skirmish.systems.covert_ops.kit import FLASH_BANG, FRAG
from skirmish.systems.covert_ops.locations import CHEST
from skirmish.systems.covert_ops.people import Person, change

THROW, BLAST, SCATTER, FRAG_DICE = REACHES[0], 3, 3, 4
KINDS = {"frag": FRAG, "flash": FLASH_BANG}
_EFFECTS = {FRAG: f"{FRAG_DICE}D to everyone", FLASH_BANG: "A lost go for everyone"}


def _clear(table: Fight, a: Point, b: Point) -> bool:
    return a == b or table.setting.board.sight.clear(a, b, table.ledger.doors.shut)


def blast_field(table: Fight, at: Point) -> Field:
    return table.setting.board.sight.field(at, 0, 360, BLAST + 0.25, table.ledger.doors.shut)


def caught(table: Fight, at: Point) -> list[Person]:
    return [p for p in standing(table) if apart(at, p.at) <= BLAST and _clear(table, at, p.at)]


def throw_check(person: Person) -> Check:
    words = ("throws wide", "throws true")
    return check_of(person, "soldier", "throws a grenade", words, extra_actions(person), kind="throw")


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    for word, kind in KINDS.items():
        if kind in person.grenades:
            hint = f"{kind}: a Soldier check to throw it up to {THROW} spaces. {_EFFECTS[kind]} within {BLAST}."
            yield Offer(word.title(), "bomb" if kind == FRAG else "sparkles", hint, words=(word,), pick=PickPoint())


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    kind = KINDS.get(order.words[0]) if order.words else next(iter(person.grenades), None)
    if kind not in person.grenades:
        raise Refused(f"{person.name} has no such grenade")
    if not order.points:
        raise Refused("Name a square")
    at = centre(order.points[0])
    if (spaces := apart(person.at, at)) > THROW:
        raise Refused(f"That is {spaces:g} spaces, and a throw reaches {THROW}")
    if table.setting.board.squares.index(at) < 0 or not _clear(table, person.at, at):
        raise Refused(f"{person.name} cannot see that square")
    return (throw(person.id, kind, at),)


def _rolled_on(table: Fight, at: Point, side: str) -> Point:
    squares, (dx, dy) = table.setting.board.squares, SIDES[side]
    for _ in range(SCATTER):
        if squares.touching(at, further := (at[0] + dx, at[1] + dy), table.ledger.doors.shut):
            at = further
    return at


@STEPS.add("throw")
def throw(table: Fight, who: Id, kind: str, at: Point) -> Rule[None]:
    person = table[who]
    place = person.grenades.index(kind)
    change(table, who, grenades=person.grenades[:place] + person.grenades[place + 1 :])
    turn_on(table, who, [victim.id for victim in caught(table, at)])
    if not (yield from action(table, who, throw_check)):
        side = yield from roll(
            Roll(
                key="scatter",
                figure=who,
                prompt="Which way the grenade rolls",
                dice=(4,),
                read=lambda face, _: tuple(SIDES)[face - 1],
                tell=lambda side: (f"It rolls {side}", f"Up to {SCATTER} spaces."),
            )
        )
        at = _rolled_on(table, at, side)
    look, area = "frag" if kind == FRAG else "stun", blast_field(table, at).outline
    table.emit(Burst(figure=who, kind=look, path=(person.at, at), area=area, text="The grenade bursts"))
    table.then(*(blast(victim.id, kind) for victim in caught(table, at)))


@STEPS.add("blast")
def blast(table: Fight, who: Id, kind: str) -> Rule[None]:
    """A dodge avoids a flash, but only halves fragments."""
    what = f"a grenade ({FRAG_DICE}D, or half if he dodges)" if kind == FRAG else "a flash-bang"
    dived, armor = bool((yield from resist(table, who, what, bullet=False))), table[who].dr
    if kind == FRAG:
        how = f"{FRAG_DICE}D{', halved' * dived}{f', against DR {armor}' * bool(armor)}."
        damage = damage_roll(who, "Grenade", FRAG_DICE, lambda n: max(0, (half(n) if dived else n) - armor), how)
        wound(table, who, (yield from roll(damage)), CHEST)
    elif not dived:
        table.emit(Noted(figure=who, text=f"{change(table, who, stunned=True).name} is dazzled"))


ACTIONS = {"throw": Action(_offers, _accept)}
