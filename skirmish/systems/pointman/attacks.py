"""An attack roll, and the number that it must reach against each of its targets."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, Refused, listed, signed
from skirmish.engine.world import Step
from skirmish.rules.names import called
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.checks import UNBOUNDED, Check, best_check
from skirmish.systems.pointman.damage import chance_of_enough
from skirmish.systems.pointman.kit import ALIASES, COVERS, WEAPONS
from skirmish.systems.pointman.state import AnyGame
from skirmish.systems.pointman.tables import CALLED_SHOT, CLEVER_SHOT, HACKER, title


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
        return [Row(first, str(amount)), *(Row(reason, signed(amount)) for reason, amount in rest)]


class Attack(NamedTuple):
    weapon: str
    ranged: bool
    check: Check
    aims: tuple[Aim, ...]


def aim_at(attacker: Agent, target: Agent, cover: int = 0, *more: Modifier) -> Aim:
    own = [part for part in (Modifier("Champion", -attacker.zeal(target)), *more) if part.amount]
    defense = Modifier(f"{target.name}’s Defense", target.dossier.defense)
    shelter = [Modifier(*COVERS[cover])] if cover else []
    return Aim(target.id, target.name, (defense, *shelter, *own), -sum(part.amount for part in own))


def attack_with(
    table: AnyGame,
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
    kind, aims = WEAPONS[weapon], tuple(aims)
    if attacker.called:
        more = (*more, Modifier("Called shot", CALLED_SHOT))
    check = best_check(table, attacker, kind.skills, *more)
    if ranged and attacker.has(CLEVER_SHOT):
        check = max(check, best_check(table, attacker, kind.skills, *more, attribute=HACKER), key=lambda c: c.bonus)
    needs, one = [aim.need for aim in aims] or [0], aims[0].name if len(aims) == 1 else ""
    words = (f"misses {one}", f"hits {one}") if one else ("misses them all", f"opens up with the {title(weapon)}")
    enough = UNBOUNDED if contested else max(needs) + kind.most
    return Attack(weapon, ranged, check.against(max(1, min(needs)), *words, enough), aims)


def chance_by(attack: Attack, need: int, damage: Callable[[int], Step]) -> Fraction:
    """That it hits, and that the `damage` for its margin is enough."""
    hits: defaultdict[Step, Fraction] = defaultdict(Fraction)
    for total, share in attack.check.totals().items():
        if total >= need:
            hits[damage(total - need)] += share
    return sum((share * chance_of_enough(step) for step, share in hits.items()), Fraction(0))


def weapon_named(word: str, carried: Iterable[str], owner: str) -> str:
    carried = tuple(dict.fromkeys(carried))
    try:
        return called(word, carried, "weapon", ALIASES)
    except ValueError:
        has = listed(map(title, carried)) or "nothing of the kind"
        raise Refused(f"For that {owner} has {has}") from None
