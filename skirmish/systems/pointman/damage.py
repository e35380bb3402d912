"""Damage: its exploding dice, what adds to it, and the wounds that it leaves."""

from fractions import Fraction
from functools import lru_cache
from math import prod

from skirmish.engine.events import Hurt, Noted
from skirmish.engine.questions import Choose, Option, Rule, choose, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, signed
from skirmish.engine.world import Step
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.kit import WEAPONS
from skirmish.systems.pointman.state import SHARED, AnyGame, use_up
from skirmish.systems.pointman.tables import BODY_OF_STEEL, LOCATIONS, MASSIVE_ATTACK, PRECISE_SHOT, title

STEEL = 2
CHEAT = "cheat"


def _total(rolled: int, extra: int, halved: bool) -> int:
    return max(0, (-(-rolled // 2) if halved else rolled) + extra)


def _dice(who: Id, dice: int, rolled: int, extra: int, halved: bool, enough: int) -> Roll[tuple[int, int]]:
    """It reads as the sum so far, and the dice that explode. None does once the damage is `enough`."""

    def read(total: int, faces: tuple[int, ...]) -> tuple[int, int]:
        return rolled + total, faces.count(6) * (_total(rolled + total, extra, halved) < enough)

    def tell(reading: tuple[int, int]) -> tuple[str, str]:
        so_far, sixes = reading
        sums = f"{so_far}{', halved' * halved}{f', {signed(extra)}' * bool(extra)}." * (halved or bool(extra))
        return f"{_total(so_far, extra, halved)} damage{', and it explodes' * bool(sixes)}", sums

    return Roll(key="damage", figure=who, prompt="Damage", dice=(6,) * dice, read=read, tell=tell, pooled=True)


@SHARED.add("damage")
def damage(
    table: AnyGame, who: Id, lands: tuple[str, Id], dice: int, extra: int, halved: bool, enough: int, rolled: int = 0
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


def weapon_damage(who: Id, lands: tuple[str, Id], weapon: str, margin: int, extra: int, enough: int) -> Step:
    kind = WEAPONS[weapon]
    return damage(who, lands, kind.dice, kind.plus + min(margin, kind.most) + extra, kind.halved, enough)


def wounding(attacker: Agent, victim: Agent, weapon: str, margin: int, extra: int = 0) -> Step:
    extra += attacker.zeal(victim) - STEEL * victim.has(BODY_OF_STEEL)
    return weapon_damage(attacker.id, ("wound", victim.id), weapon, margin, extra, victim.hp)


@SHARED.add("land")
def land(table: AnyGame, who: Id, whom: Id, weapon: str, margin: int, ranged: bool) -> Rule[None]:
    """A hit that nothing has stopped."""
    attacker, victim, extra = table[who], table[whom], 0
    talent, level = (PRECISE_SHOT, attacker.dossier.thief) if ranged else (MASSIVE_ATTACK, attacker.dossier.pointman)
    if level and attacker.may_use(talent):
        steps = [wounding(attacker, victim, weapon, margin, more) for more in (0, level)]
        option = Option("press", title(talent), "zap", f"Add {level} to the damage. Once a mission.")
        question = Choose(
            key="press",
            seat=attacker.side,
            figure=who,
            prompt=f"{attacker.name} has hit {victim.name}",
            verbs=frozenset({"press"}),
            options=lambda: (option,),
            accept=lambda _: steps,
            pass_label="Save it",
        )
        if (yield from choose(question)):
            extra = level
            use_up(table, who, talent)
    table.then(locate(who, whom), wounding(attacker, victim, weapon, margin, extra))


@SHARED.add("locate")
def locate(table: AnyGame, who: Id, whom: Id) -> Rule[None]:
    """It colours the story, and changes nothing."""
    if called := table[who].called:
        table.emit(Noted(figure=whom, text=f"{table[whom].name} is hit in the {called}"))
        return
    name = table[whom].name
    yield from roll(
        Roll(
            key="location",
            figure=whom,
            prompt=f"Where {name} is hit",
            read=lambda total, _: LOCATIONS[total],
            tell=lambda part: (f"{name} is hit in the {part}", ""),
        )
    )


@SHARED.add("wound")
def wound(table: AnyGame, whom: Id, amount: int) -> Rule[None]:
    """From an attack, which Fate can turn into a miss if it would kill."""
    victim = table[whom]
    if amount >= victim.hp and victim.fate and victim.seated:
        hint = f"Spend a point, and the attack just misses. He has {victim.fate} Fate."
        question = Choose(
            key="death",
            seat=victim.side,
            figure=whom,
            prompt=f"That would kill {victim.name}",
            verbs=frozenset({CHEAT}),
            options=lambda: (Option(CHEAT, "Fate: it misses", "heart-pulse", hint, advised=True),),
            accept=lambda _: True,
            pass_label="Take the hit",
            weighty=True,
        )
        if (yield from choose(question)):
            change(table, whom, fate=victim.fate - 1)
            table.emit(Noted(figure=whom, text=f"It misses {victim.name} by a hair", detail="A point of Fate."))
            return
    table.then(harm(whom, amount))


@SHARED.add("harm")
def harm(table: AnyGame, whom: Id, amount: int) -> None:
    if not amount or not table[whom].standing:
        return
    victim = change(table, whom, hp=max(0, table[whom].hp - amount))
    if victim.hp:
        detail = "Seriously wounded: −3 on every check." * victim.seriously_wounded
        text = f"{victim.name} is down to {victim.hp} of {victim.dossier.hp}"
        table.emit(Hurt(figure=whom, at=table.setting.place_of(table, victim), text=text, detail=detail))
    else:
        table.then(Step("fall", (whom,)))
