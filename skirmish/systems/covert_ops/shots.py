"""One shot, wherever it is fired: the check, the dodge, and the damage."""

from typing import NamedTuple

from skirmish.engine.events import Fell, Fired, Hurt, Noted
from skirmish.engine.questions import Choose, Modifier, Option, Refused, Roll, Rule, choose, roll
from skirmish.engine.values import Id, counted, signed
from skirmish.systems.common.names import squashed
from skirmish.systems.common.state import change
from skirmish.systems.covert_ops.checks import Check, Ops, action, check_of, extra_actions, spend_bone
from skirmish.systems.covert_ops.dossier import half
from skirmish.systems.covert_ops.kit import BANDS, BURST_BONUS, BURST_ROUNDS, GUNS, through
from skirmish.systems.covert_ops.people import Person


class Mode(NamedTuple):
    gun: str
    burst: bool = False

    @property
    def word(self) -> str:
        return squashed(self.gun) + "-burst" * self.burst

    @property
    def rounds(self) -> int:
        return BURST_ROUNDS if self.burst else 1


def modes(person: Person) -> list[Mode]:
    """Single shots first."""
    return [Mode(gun, burst) for gun, _ in person.guns for burst in (False, True)[: 1 + GUNS[gun].bursts]]


def mode_for(person: Person, named: str, band: str) -> Mode:
    """The first loaded gun that reaches, of those that answer to a name."""
    name = squashed(named)
    fitting = [m for m in modes(person) if name in (squashed(m.word), "burst" * m.burst)]
    if not fitting:
        raise Refused(f"{person.name} has no {'such ' * bool(name)}gun")
    reaching = [mode for mode in fitting if BANDS.index(GUNS[mode.gun].reach) >= BANDS.index(band)]
    if not reaching:
        raise Refused(f"That is {band} range, and the {fitting[0].gun} reaches {GUNS[fitting[0].gun].reach}")
    for mode in reaching:
        if dict(person.guns)[mode.gun] >= mode.rounds:
            return mode
    raise Refused(f"The {reaching[0].gun} must be reloaded")


def shot_check(person: Person, target: Person, mode: Mode, *parts: Modifier) -> Check:
    own = (Modifier(mode.gun, GUNS[mode.gun].accuracy), Modifier("Burst", BURST_BONUS * mode.burst))
    words = (f"misses {target.name}", f"is on target for {target.name}")
    return check_of(person, "soldier", f"shoots at {target.name}", words, *own, *parts, extra_actions(person))


def damage_words(person: Person, mode: Mode) -> str:
    gun = GUNS[mode.gun]
    plus = gun.plus + person.dossier.damage_bonus
    return f"{gun.dice + mode.burst}D{signed(plus) * bool(plus)}"


def dodge_check(person: Person) -> Check:
    score, words = half(person.scores["dex"]), ("is too slow", "dodges")
    return check_of(
        person, "dex", "dodges", words, Modifier("A bullet", score - person.scores["dex"]), extra_actions(person)
    )


def dodges(table: Ops, who: Id, what: str) -> Rule[bool]:
    """The question's plan is the check, or True for a bone."""
    person = table[who]

    def accept(verb: str) -> Check | bool:
        if verb == "bone" and not person.bones:
            raise Refused(f"{person.name} has no bones left")
        return verb == "bone" or dodge_check(person)

    dodge = Option("dodge", "Dodge", "wind", "Half DEX. It is an action, so later ones this turn are at −20 more.")
    bone = Option("bone", "Use a bone", "dices", f"Dodge with no roll. {counted(person.bones, 'bone')} left.")
    chosen = yield from choose(
        Choose(
            key="dodge",
            seat=person.side,
            figure=who,
            prompt=f"{person.name} is about to be hit by {what}",
            verbs=frozenset({"dodge", "bone"}),
            options=lambda: (dodge, *[bone] * bool(person.bones)),
            accept=lambda order: accept(order.verb),
            pass_label="Take the hit",
        )
    )
    if chosen is True:
        spend_bone(table, who, "to dodge")
        return True
    return bool(chosen) and bool((yield from action(table, who, dodge_check)))


def hurt(table: Ops, who: Id, damage: int) -> None:
    person = change(table, who, bp=max(0, table[who].bp - damage))
    table.emit(Hurt(figure=who, at=person.at, text=f"{person.name} loses {damage} BP" if damage else "The armor holds"))
    if not person.bp and person.standing:
        change(table, who, status="unconscious")
        table.emit(Fell(figure=who, at=person.at, status="unconscious", side=person.side, text=f"{person.name} is out"))


def shoot(
    table: Ops, who: Id, whom: Id, mode: Mode, parts: tuple[Modifier, ...], shelter: tuple[int, int] = (0, 0)
) -> Rule[None]:
    """`shelter` is the DR of what the target is inside, and how much of that is hardened."""
    change(table, who, guns=tuple((gun, left - mode.rounds * (gun == mode.gun)) for gun, left in table[who].guns))
    person, target, gun = table[who], table[whom], GUNS[mode.gun]
    hit = bool((yield from action(table, who, lambda shooter: shot_check(shooter, target, mode, *parts))))
    hit = hit and not (yield from dodges(table, whom, f"{person.name}’s {mode.gun}"))
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=hit))
    if hit:
        plus, resistance = gun.plus + person.dossier.damage_bonus, target.dr + shelter[0]
        how = f"{damage_words(person, mode)}, {person.ammunition}{f', against DR {resistance}' * bool(resistance)}."
        damage = yield from roll(
            Roll(
                key="damage",
                figure=who,
                prompt=f"Damage of the {mode.gun}",
                dice=(10,) * (gun.dice + mode.burst),
                read=lambda total, _: through(total + plus, person.ammunition, resistance, shelter[1]),
                tell=lambda amount: (f"{mode.gun}: {amount} damage", how),
                summed=True,
            )
        )
        hurt(table, whom, damage)


def reload(table: Ops, who: Id) -> None:
    """An action that needs no roll."""
    guns = tuple((gun, GUNS[gun].rounds) for gun, _ in table[who].guns)
    person = change(table, who, guns=guns, actions=table[who].actions + 1)
    table.emit(Noted(figure=who, text=f"{person.name} reloads"))
