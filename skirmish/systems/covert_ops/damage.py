"""Rolling damage, and taking it."""

from collections.abc import Callable

from skirmish.engine.events import Fell, Hurt
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, signed
from skirmish.systems.covert_ops.checks import Ops
from skirmish.systems.covert_ops.kit import (
    AMMUNITION_DAMAGE,
    GUNS,
    HEAVIER_CALIBER,
    through,
)
from skirmish.systems.covert_ops.locations import AREAS, CHEST, adjusted, vitality
from skirmish.systems.covert_ops.people import Person, change
from skirmish.systems.covert_ops.shots import Mode


def damage_code(person: Person, mode: Mode) -> tuple[int, int]:
    """So many d10s, and a number to add, before the ammunition."""
    gun = GUNS[mode.gun]
    return gun.dice + mode.burst, gun.plus + person.dossier.damage_bonus + HEAVIER_CALIBER * person.heavier_caliber


def damage_words(person: Person, mode: Mode) -> str:
    dice, plus = damage_code(person, mode)
    plus += AMMUNITION_DAMAGE.get(person.ammunition, 0)
    return f"{dice}D{signed(plus) * bool(plus)}"


def damage_roll(who: Id, weapon: str, dice: int, done: Callable[[int], int], how: str) -> Roll[int]:
    """`done` turns the sum of the dice into the BP lost."""
    return Roll(
        key="damage",
        figure=who,
        prompt=f"Damage of the {weapon}",
        dice=(10,) * dice,
        read=lambda total, _: done(total),
        tell=lambda amount: (f"{weapon}: {amount} damage", how),
        summed=True,
    )


def bullet_roll(person: Person, mode: Mode, resistance: int, hardened: int = 0, halvings: int = 0) -> Roll[int]:
    dice, plus = damage_code(person, mode)

    def done(total: int) -> int:
        return through(total + plus, person.ammunition, resistance, hardened, halvings=halvings)

    against = f", against DR {resistance}" * bool(resistance)
    how = f"{damage_words(person, mode)}{', halved' * halvings}, {person.ammunition}{against}."
    return damage_roll(person.id, mode.gun, dice, done, how)


def hurt(table: Ops, who: Id, damage: int, area: int = CHEST) -> None:
    """`area` counts only for someone who has hit locations."""
    body = table[who].body and adjusted(table[who].body, area, -damage)
    person = change(table, who, body=body, bp=vitality(body) if body else max(0, table[who].bp - damage))
    text = f"{person.name} loses {damage} BP{f' in the {AREAS[area]}' * bool(body)}"
    table.emit(Hurt(figure=who, at=person.at, text=text if damage else "The armor holds"))
    if not person.bp and person.standing:
        change(table, who, status="unconscious")
        table.emit(Fell(figure=who, at=person.at, status="unconscious", side=person.side, text=f"{person.name} is out"))
