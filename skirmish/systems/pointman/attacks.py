"""An attack's roll, its exploding damage and the wounds that it leaves, and how people react along the way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from math import prod
from typing import NamedTuple

from skirmish.engine.events import Hurt
from skirmish.engine.questions import Choose, Option, Order, Rule, roll
from skirmish.engine.rehearsal import chance_that, next_is
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, listed, percent, signed
from skirmish.engine.world import Step
from skirmish.rules import homemade
from skirmish.rules.dice import die_of, modifier_rows
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.names import called
from skirmish.rules.reactions import Harm, Reaction, react, reacting
from skirmish.rules.verbs import ask
from . import book
from .checks import SECOND_CHANCE, UNBOUNDED, Check, best_check
from .state import SHARED, Agent, Game, change, spend_fate, use_up

STEEL = 2  # What Body of Steel takes off each hit.
CHEAT = "cheat"
WORTH_PRESSING = 0.2
"""What a talent that works once a mission must add to the chance of a kill."""


class Aim(NamedTuple):
    """A target, with all that makes up the total which hits it. A penalty against one target raises its number."""

    whom: Id
    name: str
    parts: tuple[Modifier, ...]
    edge: int = 0
    """How much of that is really the attacker's own bonus or penalty, which a parry or a dodge must meet."""

    @property
    def need(self) -> int:
        return sum(part.amount for part in self.parts)

    def itemised(self) -> list[Row]:
        (first, amount), *rest = self.parts
        return [Row(first, str(amount)), *modifier_rows(rest)]


class Attack(NamedTuple):
    weapon: str
    ranged: bool
    check: Check
    aims: tuple[Aim, ...]


def aim_at(attacker: Agent, target: Agent, cover: int = 0, *more: Modifier) -> Aim:
    own = [part for part in (Modifier("Champion", -attacker.zeal(target)), *more) if part.amount]
    defense = Modifier(f"{target.name}’s Defense", target.dossier.defense)
    shelter = [Modifier(*book.COVERS[cover])] if cover else []
    return Aim(target.id, target.name, (defense, *shelter, *own), -sum(part.amount for part in own))


def attack_with(
    table: Game,
    attacker: Agent,
    weapon: str,
    aims: Iterable[Aim],
    *more: Modifier,
    ranged: bool = True,
    contested: bool = True,
) -> Attack:
    """One roll serves for every target. Fate can be spent on it only if it misses them all.

    Unless a parry or a dodge may be `contested` against it, the die stops once every margin is at its cap.
    """
    kind, aims = attacker.weapon(weapon), tuple(aims)
    more = (*more, *homemade.helping(attacker, homemade.SHOOTING if ranged else homemade.MELEE))
    if attacker.called:
        more = (*more, Modifier("Called shot", book.CALLED_SHOT))
    check = best_check(table, attacker, kind.skills, *more)
    if ranged and attacker.has(book.CLEVER_SHOT):
        clever = best_check(table, attacker, kind.skills, *more, attribute=book.HACKER)
        check = max(check, clever, key=lambda each: each.bonus)
    needs, one = [aim.need for aim in aims] or [0], aims[0].name if len(aims) == 1 else ""
    words = (f"misses {one}", f"hits {one}") if one else ("misses them all", f"opens up with the {book.title(weapon)}")
    enough = UNBOUNDED if contested else max(needs) + kind.most
    return Attack(weapon, ranged, check.against(max(1, min(needs)), *words, enough), aims)


def weapon_named(word: str, carried: Iterable[str], owner: str) -> str:
    carried = tuple(dict.fromkeys(carried))
    try:
        return called(word, carried, "weapon", book.ALIASES)
    except ValueError:
        has = listed(map(book.title, carried)) or "nothing of the kind"
        raise Refused(f"For that {owner} has {has}") from None


# Damage.


def _total(rolled: int, extra: int, halved: bool) -> int:
    return max(0, ((rolled + 1) // 2 if halved else rolled) + extra)


def _dice(who: Id, dice: int, rolled: int, extra: int, halved: bool, enough: int) -> Roll[tuple[int, int]]:
    """It reads as the sum so far, and the dice that explode. None does once the damage is `enough`."""

    def read(total: int, faces: tuple[int, ...]) -> tuple[int, int]:
        return rolled + total, faces.count(6) if _total(rolled + total, extra, halved) < enough else 0

    def tell(reading: tuple[int, int]) -> tuple[str, str]:
        so_far, sixes = reading
        changes = (", halved" if halved else "") + (f", {signed(extra)}" if extra else "")
        text = f"{_total(so_far, extra, halved)} damage{', and it explodes' if sixes else ''}"
        return text, f"Rolled {so_far}{changes}." if changes else ""

    return Roll(key="damage", figure=who, prompt="Damage", dice=(6,) * dice, read=read, tell=tell, pooled=True)


@SHARED.add("damage")
def damage(
    table: Game, who: Id, lands: tuple[str, Id], dice: int, extra: int, halved: bool, enough: int, rolled: int = 0
) -> Rule[None]:
    """`lands` names the step that takes the damage, and on whom. Each throw is a step, so that the odds can merge."""
    rolled, sixes = yield from roll(_dice(who, dice, rolled, extra, halved, enough))
    if sixes:
        table.then(damage(who, lands, sixes, extra, halved, enough, rolled))
    else:
        table.then(Step(lands[0], (lands[1], min(enough, _total(rolled, extra, halved)))))


@lru_cache(20_000)
def _chance_of_enough(dice: int, extra: int, halved: bool, enough: int, rolled: int = 0) -> Fraction:
    throw, chance = _dice("", dice, rolled, extra, halved, enough), Fraction(0)
    for (so_far, sixes), (_, ways) in throw.outcomes().items():
        enough_now = _total(so_far, extra, halved) >= enough
        chance += ways * (_chance_of_enough(sixes, extra, halved, enough, so_far) if sixes else enough_now)
    return chance / prod(throw.dice)


def chance_of_enough(step: Step) -> Fraction:
    """That a `damage` step does all that it takes. Many margins share their dice, so the throws are remembered."""
    return _chance_of_enough(*step.args[2:])


def damage_by(who: Id, lands: tuple[str, Id], kind: book.Weapon, margin: int, extra: int, enough: int) -> Step:
    return damage(who, lands, kind.dice, kind.plus + min(margin, kind.most) + extra, kind.halved, enough)


def wounding(attacker: Agent, victim: Agent, weapon: str, margin: int, extra: int = 0) -> Step:
    extra += attacker.zeal(victim) - (STEEL if victim.has(book.BODY_OF_STEEL) else 0)
    return damage_by(attacker.id, ("wound", victim.id), attacker.weapon(weapon), margin, extra, victim.hp)


@SHARED.add("land")
def land(table: Game, who: Id, whom: Id, weapon: str, margin: int, ranged: bool) -> Rule[None]:
    """A hit that nothing has stopped."""
    attacker, victim, extra = table[who], table[whom], 0
    talent = book.PRECISE_SHOT if ranged else book.MASSIVE_ATTACK
    level = attacker.dossier.thief if ranged else attacker.dossier.pointman
    if level and attacker.may_use(talent):
        seen = table.setting.as_known(table, attacker.side, victim)
        steps = [wounding(attacker, seen, weapon, margin, more) for more in (0, level)]
        option = Option("press", book.title(talent), "zap", f"Add {level} to the damage. Once a mission.")
        prompt = f"{attacker.name} has hit {seen.name}"
        if (yield from ask(attacker, prompt, option, accept=lambda _: steps, otherwise="Save it", weighty=True)):
            extra = level
            use_up(table, who, talent)
    table.then(locate(who, whom), wounding(attacker, victim, weapon, margin, extra))


@SHARED.add("locate")
def locate(table: Game, who: Id, whom: Id) -> Rule[None]:
    """It colours the story, and changes nothing."""
    name = table[whom].name
    if called := table[who].called:
        table.note(whom, f"{name} is hit in the {called}")
        return
    parts, prompt = tuple(book.LOCATIONS.values()), f"Where {name} is hit"
    yield from roll(die_of(parts, "location", whom, prompt, lambda part: f"{name} is hit in the {part}"))


@SHARED.add("wound")
def wound(table: Game, whom: Id, amount: int) -> Rule[None]:
    """From an attack, which Fate can turn into a miss if it would kill."""
    victim = table[whom]
    if amount >= victim.hp and victim.fate and victim.seated:
        hint = f"Spend a point, and the attack just misses. He has {victim.fate} Fate."
        cheat = Option(CHEAT, "Fate: it misses", "heart-pulse", hint, advised=True)
        prompt = f"That would kill {victim.name}"
        if (yield from ask(victim, prompt, cheat, accept=bool, otherwise="Take the hit", key="death", weighty=True)):
            spend_fate(table, whom)
            table.note(whom, f"It misses {victim.name} by a hair", "A point of Fate.")
            return
    table.then(harm(whom, amount))


@SHARED.add("harm")
def harm(table: Game, whom: Id, amount: int) -> None:
    if not amount or not table[whom].standing:
        return
    victim = change(table, whom, hp=max(0, table[whom].hp - amount))
    if victim.hp:
        detail = "Seriously wounded: −3 on every check." if victim.seriously_wounded else ""
        text = f"{victim.name} is down to {victim.hp} of {victim.dossier.hp} HP"
        table.emit(Hurt(figure=whom, at=table.setting.place_of(table, victim), text=text, detail=detail))
    else:
        table.then(Step("fall", (whom,)))


# Reactions.


def _careful_press(agent: Agent, question: Choose[list[Step]]) -> Iterator[Order]:
    without, pressed = map(chance_of_enough, question.accept(Order("press")))
    if pressed - without > WORTH_PRESSING:
        yield Order("press")


def _press_preview(question: Choose[list[Step]], pressing: object) -> Preview:
    without, pressed = map(chance_of_enough, question.accept(Order("press")))
    other = Row("Without it", percent(without)) if pressing else Row("With it", percent(pressed))
    return chance_preview(pressed if pressing else without, "to fell him", [other])


REACTIONS = {
    "fate": SECOND_CHANCE,
    "death": Reaction((CHEAT,), "Cheat death for me", lambda agent, question: [Order(CHEAT)]),
    "press": Reaction(("press",), "Use talents for me", _careful_press, _press_preview),
}
"""Those of missions and chases alike, by their questions' keys."""


# Forecasts.


def chance_by(attack: Attack, need: int, damage: Callable[[int], Step]) -> Fraction:
    """That it hits, and that the `damage` for its margin is enough."""
    hits: defaultdict[Step, Fraction] = defaultdict(Fraction)
    for total, share in attack.check.totals().items():
        if total >= need:
            hits[damage(total - need)] += share
    return sum((share * chance_of_enough(step) for step, share in hits.items()), Fraction(0))


def harm_of(table: Game, damage: Step, victim: Agent) -> Harm:
    """What comes of a `damage` step. A killing hit that he cheats with Fate is a miss."""
    deadly, decide = chance_of_enough(damage), reacting(table.setting, partial(react, REACTIONS))
    taken = chance_that(next_is("harm"), table, wound(victim.id, victim.hp), decide=decide)
    return Harm(1 - deadly * (1 - taken), deadly * taken)


def harm_rows(victim: Agent, harm: Harm, rolled: Fraction) -> list[Row]:
    """`rolled` is the chance that the attack's roll is high enough."""
    rows = [Row(f"Killed ({victim.hp} HP left)", percent(harm.felled), strong=True)]
    if harm.hurt != rolled:
        rows.append(Row("To hit, if nobody reacts", percent(rolled)))
    if victim.fate and victim.seated:
        rows.append(Row(f"Has {victim.fate} Fate"))
    return rows
