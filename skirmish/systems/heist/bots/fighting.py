"""Choosing whom to attack, for either side."""

from collections.abc import Iterator

from skirmish.engine.questions import Order
from skirmish.engine.values import Path
from skirmish.geometry.squares import apart
from skirmish.rules.mission.state import foes
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.kit import AMMO, GUNS, KINDS, ROCKET
from skirmish.systems.heist.state import Figure, Heist, board_of
from skirmish.systems.heist.structures import in_line_of_fire
from skirmish.systems.heist.tables import CREW, GENERAL, ITEM
from skirmish.systems.heist.weapons import gun_modes, in_range, loaded, reloadable

STEADY = 8
"""Below this skill, three shots at −2 hit less often than one."""


def worth_fighting(table: Heist, figure: Figure) -> list[Figure]:
    """The crew leave alone whoever is harmless, unless it is a plain fight."""
    plain = figure.side != CREW or not table.setting.objectives
    return [f for f in foes(table, figure) if not f.tied and (plain or (f.hostile and f.guns))]


def shots(table: Heist, figure: Figure) -> list[Order]:
    """The nearest to falling first, each with the weapon that does most."""
    modes = [mode for mode in gun_modes(figure) if mode.calibre != ROCKET and loaded(figure, mode)]
    modes = [m for m in modes if m.usual or rating(figure.character, KINDS[GUNS[m.weapon].kind].skill).value >= STEADY]
    modes.sort(
        key=lambda mode: (not mode.burst, -sum(AMMO[mode.calibre].damage.dice) - 2 * AMMO[mode.calibre].damage.plus)
    )
    found = []
    for foe in sorted(worth_fighting(table, figure), key=lambda f: f.health + 2 * f.armor) if modes else ():
        mode = next((mode for mode in modes if in_range(figure, foe, mode)), None)
        if mode and in_line_of_fire(table, figure.at, foe.at):
            found.append(Order("shoot", (foe.id, mode.word)))
    return found


def attacks(table: Heist, figure: Figure) -> Iterator[Order]:
    fire = shots(table, figure)
    if fire and figure.step <= GENERAL and not figure.moved:
        yield Order("aim")
    yield from fire
    if figure.step <= ITEM and any(not left and gun in reloadable(figure) for gun, left in figure.guns):
        yield Order("reload")
    yield from (Order("strike", (foe.id,)) for foe in worth_fighting(table, figure) if apart(foe.at, figure.at) < 2)


def opening(table: Heist, path: Path) -> Iterator[Order]:
    """Two who block each other at a shut door would wait for ever, unless one opens it."""
    board = board_of(table)
    if path[1:] and (door := board.squares.doors_between(*path[:2]) & table.ledger.doors.shut):
        yield Order("open", (board.plan.doors[door.bit_length() - 1].id,))
