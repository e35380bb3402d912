"""One shot, wherever it is fired: the check, the dodge, and the damage."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from skirmish.engine.events import Fell, Fired, Hurt, Noted
from skirmish.engine.questions import Choose, Modifier, Option, Refused, Roll, Rule, choose, roll
from skirmish.engine.values import Id, counted, signed
from skirmish.systems.common.names import squashed
from skirmish.systems.common.state import change
from skirmish.systems.covert_ops.checks import Check, Ops, action, check_of, extra_actions, spend_bone, talent
from skirmish.systems.covert_ops.dossier import DODGING, half
from skirmish.systems.covert_ops.kit import (
    ALIASES,
    BANDS,
    BURST_BONUS,
    BURST_ROUNDS,
    GUNS,
    HEAVIER_CALIBER,
    TRACER,
    through,
)
from skirmish.systems.covert_ops.locations import AREAS, CHEST, adjusted, vitality
from skirmish.systems.covert_ops.maneuvers import SIGNATURE, WELL_MAINTAINED
from skirmish.systems.covert_ops.people import Person

RAPID, TRICK, HELD = "rapid", "trick", "hold"
DODGED, SHOULDERED = "dodge", "shoulder"


class Mode(NamedTuple):
    """`style` is a way of firing single shots that a maneuver allows."""

    gun: str
    burst: bool = False
    style: str = ""

    @property
    def manner(self) -> str:
        return "burst" if self.burst else self.style

    @property
    def word(self) -> str:
        return squashed(self.gun) + f"-{self.manner}" * bool(self.manner)

    @property
    def rounds(self) -> int:
        return BURST_ROUNDS if self.burst else 2 if self.style == RAPID else 1

    def answers_to(self, name: str) -> bool:
        gun = name.removesuffix(self.manner)
        return name.endswith(self.manner) and (not gun or squashed(ALIASES.get(gun, gun)) == squashed(self.gun))


def modes(person: Person) -> list[Mode]:
    """Single shots first."""
    return [Mode(gun, burst) for gun, _ in person.guns for burst in (False, True)[: 1 + GUNS[gun].bursts]]


def mode_for(person: Person, named: str, band: str, among: Iterable[Mode] | None = None) -> Mode:
    """The first loaded gun that reaches, of those that answer to a name."""
    name = squashed(named)
    fitting = [mode for mode in (modes(person) if among is None else among) if mode.answers_to(name)]
    if not fitting:
        raise Refused(f"{person.name} has no {'such ' * bool(name)}gun")
    reaching = [mode for mode in fitting if BANDS.index(GUNS[mode.gun].reach) >= BANDS.index(band)]
    if not reaching:
        raise Refused(f"That is {band} range, and the {fitting[0].gun} reaches {GUNS[fitting[0].gun].reach}")
    for mode in reaching:
        if dict(person.guns)[mode.gun] >= mode.rounds:
            return mode
    raise Refused(f"The {reaching[0].gun} must be reloaded")


def gun_parts(person: Person, mode: Mode) -> tuple[Modifier, ...]:
    """What the gun, and the way that he fires it, add to a Soldier check."""
    return (
        Modifier(mode.gun, GUNS[mode.gun].accuracy),
        Modifier(SIGNATURE, 5 * (person.knows(SIGNATURE) and mode.gun == person.guns[0][0])),
        Modifier("Burst", BURST_BONUS * mode.burst),
        Modifier("Tracers", 10 * (mode.burst and person.traced and person.ammunition == TRACER)),
        Modifier("Rapid-fire", 10 * (mode.style == RAPID)),
        Modifier("Snap Shot", -10 * person.snapped),
    )


def shot_check(person: Person, target: Person, mode: Mode, *parts: Modifier, located: bool = False) -> Check:
    words, doing = (f"misses {target.name}", f"is on target for {target.name}"), f"shoots at {target.name}"
    parts = (*gun_parts(person, mode), *parts, extra_actions(person))
    check = check_of(person, "soldier", doing, words, *parts, located=located)
    return replace(check, excusable=True) if person.knows(WELL_MAINTAINED) else check


def damage_code(person: Person, mode: Mode) -> tuple[int, int]:
    """So many d10s, and a number to add."""
    gun = GUNS[mode.gun]
    return gun.dice + mode.burst, gun.plus + person.dossier.damage_bonus + HEAVIER_CALIBER * person.heavier_caliber


def damage_words(person: Person, mode: Mode) -> str:
    dice, plus = damage_code(person, mode)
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
        total += plus
        for _ in range(halvings):
            total = half(total)
        return through(total, person.ammunition, resistance, hardened)

    against = f", against DR {resistance}" * bool(resistance)
    how = f"{damage_words(person, mode)}{', halved' * halvings}, {person.ammunition}{against}."
    return damage_roll(person.id, mode.gun, dice, done, how)


def dodge_check(person: Person, *, bullet: bool = True) -> Check:
    dex = person.scores["dex"]
    parts = (Modifier("A bullet", (half(dex) - dex) * bullet), talent(person, DODGING), extra_actions(person))
    return check_of(person, "dex", "dodges", ("is too slow", "dodges"), *parts)


def _shoulder_check(person: Person) -> Check:
    words = ("turns too late", "takes it in the shoulder")
    return check_of(person, "soldier", "turns a shoulder", words, extra_actions(person))


def resist(
    table: Ops, who: Id, what: str, *, bullet: bool = True, shoulder: bool = False, only_bones: bool = False
) -> Rule[str]:
    """`DODGED`, `SHOULDERED` or nothing. The question's plan is the check, or True for a bone."""
    person = table[who]

    def accept(verb: str) -> Check | bool:
        if verb == "bone":
            if not person.bones:
                raise Refused(f"{person.name} has no bones left")
            return True
        if only_bones:
            raise Refused("Only a bone can turn this aside")
        return dodge_check(person, bullet=bullet) if verb == DODGED else _shoulder_check(person)

    def options() -> tuple[Option, ...]:
        cost = "It is an action, so later ones this turn are at −20 more."
        dodge = Option(DODGED, "Dodge", "wind", f"{'Half DEX' if bullet else 'A DEX check'}. {cost}")
        turn = Option(SHOULDERED, "Shoulder", "shield", f"A Soldier check to make it a lesser wound. {cost}")
        bone = Option("bone", "Use a bone", "dices", f"Dodge with no roll. {counted(person.bones, 'bone')} left.")
        return (*[dodge, *[turn] * shoulder] * (not only_bones), *[bone] * bool(person.bones))

    chosen = yield from choose(
        Choose(
            key="dodge",
            seat=person.side,
            figure=who,
            prompt=f"{person.name} is about to be hit by {what}",
            verbs=frozenset({DODGED, "bone", *[SHOULDERED] * shoulder}),
            options=options,
            accept=lambda order: accept(order.verb),
            pass_label="Take the hit",
            forced=only_bones and not person.bones,
        )
    )
    if not isinstance(chosen, Check):
        if chosen:
            spend_bone(table, who, "to dodge")
        return DODGED if chosen else ""
    passed = yield from action(table, who, lambda _: chosen)
    return "" if not passed else SHOULDERED if chosen.skill == "Soldier" else DODGED


def dodges(table: Ops, who: Id, what: str) -> Rule[bool]:
    return bool((yield from resist(table, who, what)))


def hurt(table: Ops, who: Id, damage: int, area: int = CHEST) -> None:
    """`area` counts only for someone who has hit locations."""
    body = table[who].body and adjusted(table[who].body, area, -damage)
    person = change(table, who, body=body, bp=vitality(body) if body else max(0, table[who].bp - damage))
    text = f"{person.name} loses {damage} BP{f' in the {AREAS[area]}' * bool(body)}"
    table.emit(Hurt(figure=who, at=person.at, text=text if damage else "The armor holds"))
    if not person.bp and person.standing:
        change(table, who, status="unconscious")
        table.emit(Fell(figure=who, at=person.at, status="unconscious", side=person.side, text=f"{person.name} is out"))


def spend_rounds(table: Ops, who: Id, mode: Mode) -> None:
    change(table, who, guns=tuple((gun, left - mode.rounds * (gun == mode.gun)) for gun, left in table[who].guns))


def shoot(
    table: Ops, who: Id, whom: Id, mode: Mode, parts: tuple[Modifier, ...], shelter: tuple[int, int] = (0, 0)
) -> Rule[None]:
    """`shelter` is the DR of what the target is inside, and how much of that is hardened."""
    spend_rounds(table, who, mode)
    person, target = table[who], table[whom]
    hit = bool((yield from action(table, who, lambda shooter: shot_check(shooter, target, mode, *parts))))
    hit = hit and not (yield from dodges(table, whom, f"{person.name}’s {mode.gun}"))
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=hit))
    if hit:
        hurt(table, whom, (yield from roll(bullet_roll(person, mode, target.dr + shelter[0], shelter[1]))))


def refill(table: Ops, who: Id) -> None:
    person = change(table, who, guns=tuple((gun, table[who].magazine(gun)) for gun, _ in table[who].guns))
    table.emit(Noted(figure=who, text=f"{person.name} reloads"))


def reload(table: Ops, who: Id) -> None:
    """An action that needs no roll."""
    change(table, who, actions=table[who].actions + 1)
    refill(table, who)
