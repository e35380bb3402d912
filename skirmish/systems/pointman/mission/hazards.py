"""Falls, fire, suffocation and poison."""

from collections.abc import Iterable
from typing import NamedTuple

from skirmish.engine.questions import Rule, roll
from skirmish.engine.values import Id, Path
from skirmish.engine.world import Step
from skirmish.rules.dice import total_of, when
from .. import book
from ..attacks import damage, harm
from ..checks import Check, check_of, passes
from ..state import Agent, change
from .file import FALL, LETHAL_POISON, MILD_POISON, Hazard
from .state import STEPS, Job

YARDS_A_DIE = 3  # The height of a fall that each die of its damage stands for.
CLIMBING = 3  # What Climbing Gear adds.


class Poison(NamedTuple):
    sides: int
    each_turn: int
    difficulty: int


POISONS = {MILD_POISON: Poison(3, 1, book.ROUTINE), LETHAL_POISON: Poison(6, 2, book.HARD)}


def described(hazard: Hazard) -> str:
    if poison := POISONS.get(hazard.kind):
        return f"{book.title(hazard.kind)}: 1d{poison.sides}, then {poison.each_turn} a turn"
    if hazard.kind == FALL:
        return f"A fall of {hazard.yards} yards: {hazard.yards // YARDS_A_DIE}d6"
    return f"{book.title(hazard.kind)}: 1d6 a turn"


def hazards_on(table: Job, path: Path) -> list[int]:
    """The numbers of those that a base's centre passes through. A drop is met only by someone who comes to it."""
    board, hazards = table.setting.board, enumerate(table.setting.hazards)
    crossed = ((n, hazard) for n, hazard in hazards if board.enters(hazard.zone, path))
    return [n for n, hazard in crossed if hazard.kind != FALL or not board.enters(hazard.zone, path[:1])]


def perils(who: Id, numbers: Iterable[int]) -> list[Step]:
    return [peril(who, number) for number in numbers]


def climb_check(table: Job, agent: Agent) -> Check:
    gear = when(book.CLIMBING_GEAR in agent.dossier.gear, "Climbing Gear", CLIMBING)
    return check_of(table, agent, "athletics", gear).against(book.CHALLENGING, "falls", "climbs it safely")


@STEPS.add("peril")
def peril(table: Job, who: Id, number: int) -> Rule[None]:
    agent, hazard = table[who], table.setting.hazards[number]
    if not agent.standing or agent.poison == hazard.kind or number in agent.hazards_met:
        return
    change(table, who, hazards_met=(*agent.hazards_met, number))
    dice = 1
    if hazard.kind == FALL:
        dice = hazard.yards // YARDS_A_DIE
        never_falls = book.GRAPNEL_BELT in agent.dossier.gear or book.JETPACK in agent.dossier.gear
        if never_falls or (yield from passes(table, climb_check(table, agent))):
            return
    else:
        table.note(who, f"{agent.name} is caught by {hazard.kind}")
    if hazard.kind in POISONS and agent.poison != LETHAL_POISON:
        change(table, who, poison=hazard.kind)
    if hazard.kind != MILD_POISON:
        table.then(damage(who, ("harm", who), dice, 0, False, agent.hp))
        return
    die = total_of((POISONS[MILD_POISON].sides,), "poison", who, "Damage", lambda total: f"{total} damage")
    table.then(harm(who, (yield from roll(die))))


@STEPS.add("sicken")
def sicken(table: Job, who: Id) -> Rule[None]:
    """As his go begins."""
    agent = table[who]
    poison, words = POISONS[agent.poison], ("is still poisoned", "shakes off the poison")
    check = check_of(table, agent, "", attribute=book.POINTMAN).against(poison.difficulty, *words)
    if (yield from passes(table, check)):
        change(table, who, poison="")
    else:
        table.then(harm(who, poison.each_turn))
