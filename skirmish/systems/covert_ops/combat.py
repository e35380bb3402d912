"""A shot, wherever it is fired: the gun and its manner, the check to hit, dodging, damage and reloading."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from skirmish.engine.events import Fell, Hurt
from skirmish.engine.questions import Option, Order, Rule
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Refused, counted, signed
from skirmish.engine.world import Step
from skirmish.rules import homemade
from skirmish.rules.dice import damage_of_dice, when
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, ask, by_word
from . import book
from .checks import ALWAYS, Check, action, check_of, count_action, extra_actions, spend_bone, talent
from .people import L, People, Person, S, change

RAPID, TRICK, HELD = "rapid", "trick", "hold"
STYLES = {RAPID: book.RAPID_FIRE, TRICK: book.TRICK_SHOT, HELD: book.DEAD_TO_RIGHTS}
"""Each with the maneuver that allows it."""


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
        return f"{squashed(self.gun)}-{self.manner}" if self.manner else squashed(self.gun)

    @property
    def rounds(self) -> int:
        return book.BURST_ROUNDS if self.burst else 2 if self.style == RAPID else 1

    def answers_to(self, name: str) -> bool:
        gun = name.removesuffix(self.manner)
        return name.endswith(self.manner) and (not gun or squashed(book.ALIASES.get(gun, gun)) == squashed(self.gun))


def modes(person: Person, styles: Iterable[str] = ()) -> list[Mode]:
    """Single shots first. Of `styles`, only those that he knows."""
    plain = [
        Mode(gun, burst) for gun, _ in person.guns for burst in (False, True) if person.gun(gun).bursts or not burst
    ]
    return plain + [Mode(gun, style=style) for style in styles if person.knows(STYLES[style]) for gun, _ in person.guns]


def mode_for(person: Person, named: str, band: str, styles: Iterable[str] = ()) -> Mode:
    """The first loaded gun that reaches, of those that answer to a name."""
    name = squashed(named)
    fitting = [mode for mode in modes(person, styles) if mode.answers_to(name)]
    if not fitting:
        raise Refused(f"{person.name} has no {'such gun' if name else 'gun'}")
    reaching = [mode for mode in fitting if book.BANDS.index(person.gun(mode.gun).reach) >= book.BANDS.index(band)]
    if not reaching:
        raise Refused(f"That is {band} range, and the {fitting[0].gun} reaches {person.gun(fitting[0].gun).reach}")
    for mode in reaching:
        if dict(person.guns)[mode.gun] >= mode.rounds:
            return mode
    raise Refused(f"The {reaching[0].gun} must be reloaded")


def gun_parts(person: Person, mode: Mode) -> tuple[Modifier, ...]:
    """What the gun, and the way that he fires it, add to a Soldier check."""
    return (
        Modifier(mode.gun, person.gun(mode.gun).accuracy),
        when(person.knows(book.SIGNATURE) and mode.gun == person.guns[0][0], book.SIGNATURE, 5),
        when(mode.burst, "Burst", book.BURST_BONUS),
        when(mode.burst and person.traced and person.ammunition == book.TRACER, "Tracers", 10),
        when(mode.style == RAPID, "Rapid-fire", 10),
        when(person.snapped, "Snap Shot", -10),
        *homemade.helping(person, homemade.SHOOTING),
    )


def shot_check(person: Person, target: Person, mode: Mode, *parts: Modifier, located: bool = False) -> Check:
    words, doing = (f"misses {target.name}", f"is on target for {target.name}"), f"shoots at {target.name}"
    parts = (*gun_parts(person, mode), *parts, *homemade.hindering(target, homemade.EVASION), extra_actions(person))
    check = check_of(person, "soldier", doing, words, *parts, kind="shot", against=target.id, located=located)
    return replace(check, excusable=True) if person.knows(book.WELL_MAINTAINED) else check


def spend_rounds(table: People[S, L], who: Id, mode: Mode) -> None:
    guns = dict(table[who].guns)
    guns[mode.gun] -= mode.rounds
    change(table, who, guns=tuple(guns.items()))


# Damage.


def damage_code(person: Person, mode: Mode) -> tuple[int, int]:
    """So many d10s, and a number to add, before the ammunition."""
    gun, caliber = person.gun(mode.gun), book.HEAVIER_CALIBER if person.heavier_caliber else 0
    return gun.dice + 1 if mode.burst else gun.dice, gun.plus + person.dossier.damage_bonus + caliber


def damage_words(person: Person, mode: Mode) -> str:
    dice, plus = damage_code(person, mode)
    plus += book.AMMUNITION_DAMAGE.get(person.ammunition, 0)
    return f"{dice}D{signed(plus)}" if plus else f"{dice}D"


def bullet_roll(person: Person, mode: Mode, resistance: int, hardened: int = 0, halvings: int = 0) -> Roll[int]:
    dice, plus = damage_code(person, mode)

    def done(total: int) -> int:
        return book.through(total + plus, person.ammunition, resistance, hardened, halvings=halvings)

    how = f"{damage_words(person, mode)}{', halved' * halvings}, {person.ammunition}{against_dr(resistance)}."
    return damage_of_dice((10,) * dice, person.id, mode.gun, done, how)


def healed(person: Person, amount: int) -> Person:
    """With so many more BP in every hit location, up to his best."""
    best = max(1, person.bp, person.scores["bp"])
    body = tuple(min(best, left + amount) for left in person.body)
    return person._replace(body=body, bp=book.vitality(body) if body else min(best, person.bp + amount))


def hurt(table: People[S, L], who: Id, damage: int, area: int = book.CHEST) -> None:
    """`area` counts only for someone who has hit locations."""
    body = table[who].body and book.adjusted(table[who].body, area, -damage)
    person = change(table, who, body=body, bp=book.vitality(body) if body else max(0, table[who].bp - damage))
    text = f"{person.name} loses {damage} BP" + (f" in the {book.AREAS[area]}" if body else "")
    table.emit(Hurt(figure=who, at=person.at, text=text if damage else "The armor holds"))
    if not person.bp and person.standing:
        change(table, who, status="unconscious")
        table.emit(Fell(figure=who, at=person.at, status="unconscious", side=person.side, text=f"{person.name} is out"))


def against_dr(resistance: int) -> str:
    return f", against DR {resistance}" if resistance else ""


# Getting out of the way of a hit: by a dodge, a turned shoulder or a bone.

DODGED, SHOULDERED = "dodge", "shoulder"
DODGE_FORMS = by_word(Grammar(DODGED), Grammar(SHOULDERED), Grammar("bone"))


def dodge_check(person: Person, *, bullet: bool = True) -> Check:
    dex = person.scores["dex"]
    parts = (when(bullet, "A bullet", book.half(dex) - dex), talent(person, book.DODGING), extra_actions(person))
    return check_of(person, "dex", "dodges", ("is too slow", "dodges"), *parts, kind=DODGED)


def resist(
    table: People[S, L], who: Id, what: str, *, bullet: bool = True, shoulder: bool = False, sudden: bool = False
) -> Rule[str]:
    """`DODGED`, `SHOULDERED` or nothing. The question's plan is the check, or True for a bone."""
    person, options = table[who], []
    only_bones = sudden or person.pain == "overcome"

    def accept(order: Order) -> Check | bool:
        if order.verb == "bone":
            if not person.bones:
                raise Refused(f"{person.name} has no bones left")
            return True
        if only_bones:
            raise Refused("Only a bone can turn this aside")
        if order.verb == DODGED:
            return dodge_check(person, bullet=bullet)
        words = ("turns too late", "takes it in the shoulder")
        return check_of(person, "soldier", "turns a shoulder", words, extra_actions(person), kind=SHOULDERED)

    cost = "It is an action, so later ones this turn are at −20 more."
    if not only_bones:
        options.append(Option(DODGED, "Dodge", "wind", f"{'Half DEX' if bullet else 'A DEX check'}. {cost}"))
    if shoulder and not only_bones:
        options.append(Option(SHOULDERED, "Shoulder", "shield", f"A Soldier check to make it a lesser wound. {cost}"))
    if person.bones:
        hint = f"Dodge with no roll. {counted(person.bones, 'bone')} left."
        options.append(Option("bone", "Use a bone", "dices", hint))
    prompt = f"{person.name} is about to be hit by {what}{', too fast to dodge' if sudden else ''}"
    verbs = DODGE_FORMS if shoulder else (DODGED, "bone")
    chosen = yield from ask(
        person,
        prompt,
        *options,
        accept=accept,
        otherwise="Take the hit",
        key="dodge",
        verbs=verbs,
        forced=not options,
        weighty=True,
    )
    if isinstance(chosen, Check):
        return chosen.kind if (yield from action(table, chosen)) else ""
    if chosen:
        spend_bone(table, who, "to dodge")
    return DODGED if chosen else ""


def resist_shot(table: People[S, L], who: Id, shooter: Person, mode: Mode, *, sudden: bool) -> Rule[str]:
    what = f"{shooter.name}’s {mode.gun} ({damage_words(shooter, mode)})"
    return resist(table, who, what, shoulder=table[who].knows(book.SHOULDER), sudden=sudden)


# Reloading.


def _is_loaded(person: Person) -> bool:
    return all(left == person.magazine(gun) for gun, left in person.guns)


def reload_check(person: Person) -> Check:
    emptiest = min(person.guns, key=lambda gun: gun[1] / person.magazine(gun[0]))[0]
    load = person.gun(emptiest).loaded_with
    words = (f"fumbles the {load}", f"gets the {load} in")
    return check_of(person, "dex", "reloads", words, extra_actions(person), kind="reload")


def worth_reloading(person: Person, least: int = ALWAYS + 1) -> bool:
    """Whether he can, and either it is his first action or his check comes to `least`."""
    if _is_loaded(person) or not person.reloads:
        return False
    return person.knows(book.SWIFT_LOAD) or not person.actions or reload_check(person).target >= least


def reload(table: People[S, L], who: Id) -> Rule[None]:
    """A step for either system to add."""
    person = table[who]
    if person.knows(book.SWIFT_LOAD):
        count_action(table, who)
    elif not (yield from action(table, reload_check(person))):
        return
    change(table, who, reloads=person.reloads - 1, guns=tuple((gun, person.magazine(gun)) for gun, _ in person.guns))
    table.note(who, f"{person.name} reloads")


def reload_verb(step: Callable[[Id], Step]) -> Verb[People[S, L], Person]:
    """`step` is `reload`, as one of the games has added it."""

    def offers(table: People[S, L], person: Person) -> Iterator[Offer]:
        if worth_reloading(person):
            cost = "An action" if person.knows(book.SWIFT_LOAD) else "A DEX check"
            yield Offer("Reload", "rotate-cw", f"{cost}. {counted(person.reloads, 'reload')} left.")

    def accept(table: People[S, L], person: Person, order: Order) -> Plan:
        if _is_loaded(person):
            raise Refused(f"{person.name} has nothing to reload")
        if not person.reloads:
            raise Refused(f"{person.name} has no spare ammunition")
        return (step(person.id),)

    def preview(table: People[S, L], person: Person, order: Order, plan: Plan) -> Preview:
        return Preview() if person.knows(book.SWIFT_LOAD) else reload_check(person).preview()

    return Verb(Grammar("reload"), offers, accept, preview=preview)
