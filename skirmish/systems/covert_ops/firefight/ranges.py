"""What a shot on the map needs: range, sight, cover, and all else that changes the check."""

from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Refused
from skirmish.geometry.sight import Cover
from skirmish.geometry.squares import apart
from skirmish.rules.mission.state import foes, sees, touching
from skirmish.systems.covert_ops import maneuvers
from skirmish.systems.covert_ops.checks import EXTRA_ACTION, Check
from skirmish.systems.covert_ops.firefight.hits import calling, is_located
from skirmish.systems.covert_ops.firefight.state import Fight, friends
from skirmish.systems.covert_ops.kit import BANDS
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.shots import STYLES, TRICK, Mode, mode_for, shot_check

REACHES = (10, 25, 60, 120)
"""In spaces: Short, Medium, Long, and the band beyond that Extended Range gives a rifle."""
HINDERED, AIMED, CLOSE, EARSHOT = -20, 10, 2, 5


def band_to(person: Person, target: Person) -> str:
    """The band that his gun must reach."""
    spaces, longer = apart(person.at, target.at), person.aimed and person.knows(maneuvers.EXTENDED_RANGE)
    for band, reach in zip(BANDS, REACHES[longer:], strict=False):
        if spaces <= reach:
            return band
    raise Refused(f"{target.name} is beyond Long range")


def cover_of(table: Fight, person: Person, target: Person) -> Cover | None:
    return table.setting.board.sight.cover(person.at, target.at, table.ledger.doors.shut)


def chosen_mode(table: Fight, person: Person, target: Person, named: str) -> Mode:
    mode = mode_for(person, named, band_to(person, target), STYLES)
    if not sees(table, person.at, target.at):
        raise Refused(f"{person.name} cannot see {target.name}")
    return mode


def check_to_hit(table: Fight, person: Person, target: Person, mode: Mode) -> Check:
    spaces, knows = apart(person.at, target.at), person.knows
    covered = mode.style != TRICK and any(cover_of(table, person, target) or ())
    dark = target.at in table.setting.dark and not (knows(maneuvers.IN_THE_DARK) and spaces <= EARSHOT)
    beset = not knows(maneuvers.FROM_MELEE) and any(touching(table, person.at, p.at) for p in foes(table, person))
    tangled = not knows(maneuvers.INTO_MELEE) and any(touching(table, target.at, p.at) for p in friends(table, person))
    parts = (
        Modifier("Cover", HINDERED * covered),
        Modifier("Darkness", HINDERED * dark),
        Modifier("From melee", HINDERED * beset),
        Modifier("Into melee", HINDERED * tangled),
        Modifier("Aimed", AIMED * person.aimed),
        Modifier("Point blank", 10 * (spaces <= CLOSE and knows(maneuvers.POINT_BLANK))),
        Modifier(maneuvers.ON_THE_RUN, -EXTRA_ACTION * (person.ran and knows(maneuvers.ON_THE_RUN))),
        *calling(person, target),
    )
    return shot_check(person, target, mode, *parts, located=is_located(person, target))
