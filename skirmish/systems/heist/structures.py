"""Walls, windows and doors of the ten materials, and the damage that opens them."""

from fractions import Fraction
from typing import NamedTuple

from skirmish.ai.caching import kept
from skirmish.engine.events import Breached
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import chance_that
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import Step
from skirmish.geometry.board import Board
from skirmish.geometry.panels import Screens, parts_at
from skirmish.geometry.squares import SIDES, centre
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.state import sees, whereabouts
from skirmish.rules.mission.triggers import spring
from skirmish.rules.verbs import first_word
from .book import MATERIALS, called
from .checks import rerolling
from .state import Figure, Heist, HeistWorld, board_of, record
from .suspicion import observe

USUAL = {"wall": "drywall", "window": "glass", "door": "hardwood"}
"""What each is made of, where the map does not say."""


SIDE_WORDS = "north|east|south|west"


class Structure(NamedTuple):
    """One square's length of something. `door` is its number, if it is one."""

    panel: Point
    kind: str
    material: str
    door: int | None = None

    @property
    def name(self) -> str:
        return self.material if self.material.endswith(self.kind) else f"{self.material} {self.kind}"


def material_of(kind: str, written: str) -> str:
    return called(written, MATERIALS, "material") if written else USUAL[kind]


@kept(4_000)
def built_at(board: Board, panel: Point) -> Structure | None:
    """Where several walls share a panel, the toughest counts."""
    found = [Structure(panel, kind, material_of(kind, written)) for kind, written in parts_at(board, panel)]
    return max(found, key=lambda structure: MATERIALS[structure.material], default=None)


def structure_at(table: Heist, at: Point, side: str) -> Structure | None:
    """What bars the way from a square to its north, east, south or west."""
    board, (dx, dy) = board_of(table), SIDES[side]
    at = centre(at)
    beyond, panel = (at[0] + dx, at[1] + dy), (at[0] + dx / 2, at[1] + dy / 2)
    if board.squares.index(beyond) < 0 or board.squares.touching(at, beyond, table.ledger.doors.shut):
        return None
    if doors := board.squares.doors_between(at, beyond) & table.ledger.doors.shut:
        number = doors.bit_length() - 1
        return Structure(panel, "door", material_of("door", board.plan.doors[number].material), number)
    return built_at(board, panel)


def structures_round(table: Heist, at: Point) -> dict[str, Structure]:
    return {side: found for side in SIDES if (found := structure_at(table, at, side))}


@kept(1)
def _screens(board: Board) -> Screens:
    panes = [w.points for w in board.plan.windows if material_of("window", w.material) == "bulletproof glass"]
    return Screens(board, panes)


def shielded(table: Heist, a: Point, b: Point) -> bool:
    """Whether bulletproof glass parts two squares. It lets sight through, but no shot, throw or blast."""
    return _screens(board_of(table)).part(a, b, table.ledger.doors.shut)


def in_line_of_fire(table: Heist, a: Point, b: Point) -> bool:
    return sees(table, a, b) and not shielded(table, a, b)


def strength_left(table: Heist, structure: Structure) -> int:
    return MATERIALS[structure.material] - dict(table.ledger.damage).get(structure.panel, 0)


def batter(table: Heist, who: Id, structure: Structure, damage: int) -> None:
    """A material's threshold is a total, as Health is."""
    panel, left = structure.panel, strength_left(table, structure) - damage
    marks = {p: amount for p, amount in table.ledger.damage if p != panel}
    if left > 0:
        record(table, damage=tuple(sorted({**marks, panel: MATERIALS[structure.material] - left}.items())))
        table.note(who, f"The {structure.name} holds", f"It can take {left} more.")
        return
    record(table, damage=tuple(marks.items()))
    if structure.door is None:
        record(table, breaches=tuple(sorted({*table.ledger.breaches, panel})))
    else:
        record(table, broken=(*table.ledger.broken, panel))
        set_door(table, structure.door, "open")
        # Breaking a door counts as unlocking it, even if it was only shut.
        spring(table, "unlock", table.setting.board.plan.doors[structure.door].id)
    table.emit(Breached(figure=who, at=panel, text=f"The {structure.name} gives way{whereabouts(table, panel)}"))
    observe(table)


def structure_named(table: Heist, figure: Figure, order: Order) -> Structure:
    """The one on that side of a figure which an order names."""
    side = first_word(order, "north, east, south or west")
    if side not in SIDES or not (wall := structure_at(table, figure.at, side)):
        raise Refused("No wall or shut door is on that side")
    return wall


def structure_targets(table: Heist, figure: Figure) -> list[tuple[Id, Point]]:
    return [(side, wall.panel) for side, wall in structures_round(table, figure.at).items()]


def chance_to_breach(table: Heist, *steps: Step) -> Fraction:
    def gone(world: HeistWorld) -> bool:
        return (world.ledger.breaches, world.ledger.broken) != (table.ledger.breaches, table.ledger.broken)

    return chance_that(gone, table, *steps, decide=rerolling)
