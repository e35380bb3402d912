"""Which doors are at hand or broken, and swinging one by hand."""

from skirmish.engine.values import Point
from skirmish.geometry.plane import nearest_on
from skirmish.rules.mission.doors import door_verbs
from skirmish.systems.heist.state import Action, Heist, board_of
from skirmish.systems.heist.tables import FREE


def doors_beside(table: Heist, at: Point) -> int:
    return board_of(table).squares.doors_beside(at)


def broken_doors(table: Heist) -> list[int]:
    numbered = enumerate(table.setting.board.plan.doors)
    return [n for n, door in numbered if any(nearest_on(door.ends, panel)[0] < 0.5 for panel in table.ledger.broken)]


_SWINGS = door_verbs(("Open the door. Free.", "Close the door. Free."))
ACTIONS = {verb.word: Action(FREE, verb.offers, verb.accept) for verb in _SWINGS}  # type: ignore[arg-type]
