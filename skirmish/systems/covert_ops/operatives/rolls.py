"""The dice of creation: ability scores and backgrounds."""

from bisect import bisect_left
from fractions import Fraction

from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.systems.covert_ops.checks import PERCENTILE, d00
from skirmish.systems.covert_ops.people import Person

FIXED_SCORES = (65, 60, 55, 50)

PRIMARY, SECONDARY, TYPICAL = (55, 3), (45, 4), (35, 5)
"""The columns of the prioritized table: the lowest score, and the rise with each row."""
_ROWS = (2, 9, 21, 38, 60, 77, 89, 96, 99)
"""The highest roll that reads each row."""

GIFTED = "Gifted"
EXPERIENCED = "Experienced"
WELL_EQUIPPED = "Well-Equipped"
ESTABLISHED = "Established"
QUICK = "Quick"
ALERT = "Alert"
TOUGH = "Tough"
TALENTED = "Talented"
DIVERSE = "Diverse"
BACKGROUNDS = {
    GIFTED: "+5 to one ability",
    EXPERIENCED: "One more skill level",
    WELL_EQUIPPED: "+6 allowance",
    ESTABLISHED: "+3 allowance, and a Traveler’s Lifestyle",
    QUICK: "+1 MOV",
    ALERT: "+1 INIT",
    TOUGH: "+5 BP",
    TALENTED: "+10 to one kind of ability check",
}
_BACKGROUND_ROWS = (19, 34, 44, 54, 64, 74, 84, 94, 99)
"""The highest roll that gives each background, Diverse being the last."""


def rolled_score(person: Person) -> Roll[int]:
    return Roll(
        key="ability",
        figure=person.id,
        prompt=f"One of {person.name}’s ability scores",
        dice=(10,) * 5,
        read=lambda total, _: total + 30,
        tell=lambda score: (f"{person.name} rolls a score of {score}", "5D+30."),
        summed=True,
    )


def prioritized_score(person: Person, ability: str, column: tuple[int, int]) -> Roll[int]:
    return Roll(
        key="ability",
        figure=person.id,
        prompt=f"{person.name}’s {ability.upper()}",
        dice=PERCENTILE,
        read=lambda _, faces: column[0] + column[1] * bisect_left(_ROWS, d00(faces)),
        tell=lambda score: (f"{person.name} rolls {ability.upper()} {score}", ""),
        percentile=True,
    )


def is_high(question: Roll[int], score: int) -> bool:
    """Whether fewer than one reroll in ten would beat a score. The manual leaves the line to the game master."""
    return question.chance(lambda rolled: rolled > score) < Fraction(1, 10)


def least_raise(question: Roll[int] | None, score: int, step: int) -> int:
    """The lowest that a bone can make of a score. One that was not rolled, or is high already, goes up by `step`."""
    if question is None or is_high(question, score):
        return score + step
    return min(rolled for rolled in question.outcomes() if rolled > score)


def raised(question: Roll[int] | None, score: int, step: int) -> Rule[int]:
    """What a bone makes of a score: it is rolled again until it is higher."""
    if question is None or is_high(question, score):
        return score + step
    while (rolled := (yield from roll(question))) <= score:
        pass
    return rolled


def rolled_backgrounds(person: Person) -> Rule[tuple[str, ...]]:
    """Diverse comes with two more."""
    question = Roll(
        key="background",
        figure=person.id,
        prompt=f"{person.name}’s background",
        dice=PERCENTILE,
        read=lambda _, faces: (*BACKGROUNDS, DIVERSE)[bisect_left(_BACKGROUND_ROWS, d00(faces))],
        tell=lambda name: (f"{person.name}’s background: {name}", f"{BACKGROUNDS.get(name, 'Two others')}."),
        percentile=True,
    )
    found = [(yield from roll(question))]
    while found[0] == DIVERSE and len(found) < 3:
        if (another := (yield from roll(question))) != DIVERSE:
            found.append(another)
    return tuple(found)
