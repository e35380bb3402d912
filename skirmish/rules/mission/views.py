"""A side's view of a world, and a whole world made up to fit a view.

A bot, a preview and the window get only a view and the setting as that side knows it, so they hold no secret.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, TypeVar

from skirmish.engine.values import Id, Point, packed
from skirmish.engine.world import NONE, AnyWorld, Table, World
from skirmish.geometry.plane import ahead
from skirmish.geometry.space import Grid
from skirmish.rules.mission.battles import camp_of, middle_of
from skirmish.rules.mission.gadgets import gadgets_as_known
from skirmish.rules.mission.memory import Look, eyes_of, is_seen, keep_ruled_out, recalled
from skirmish.rules.mission.state import (
    NOWHERE,
    UNKNOWN,
    Figure,
    Ledger,
    MissionSetting,
    MissionTable,
    change_thing,
    space_of,
    stage_turn,
    standing,
)
from skirmish.rules.mission.varying import make_up
from skirmish.rules.mission.vigil import as_defenders_know, as_intruders_know, vigil_of

T = TypeVar("T", bound=Table[Any, Any, Any])

PLACES_TRIED = 200
"""After so many in plain sight, there is taken to be nowhere that an unseen figure could be."""
WANDERS = 5.0
"""How far someone is imagined to get from where he was last seen, in each turn since."""


def view(setting: MissionSetting[Any, Any], world: AnyWorld, side: str) -> AnyWorld:
    """The world with all that a side cannot know taken out."""
    last, seen = setting.last_views.get(side, (None, None))
    pieces, ledger, agenda, turn, result, grade, _, _ = world
    if not (last and seen and last.pieces is pieces and last.ledger is ledger and last[3:6] == (turn, result, grade)):
        table = Table(setting, world)
        if setting.fog:
            pieces, ledger = _in_fog(table, side)
        seen = setting.conceal(table, side, packed(World, (pieces, ledger, (), turn, result, grade, None, "")))
        if setting.fog and vigil_of(table):
            seen = _with_vigil_as_known(setting, seen, side)
        if setting.fog and setting.has_gadgets:
            in_view = {*seen.pieces, *(thing.id for thing in seen.ledger.things)}
            seen = seen._replace(ledger=gadgets_as_known(seen.ledger, in_view, owners=side == setting.sides[0]))
        setting.last_views[side] = (world, seen)
    if setting.fog:
        agenda = setting.known_agenda(world, seen)
    return packed(World, (seen.pieces, seen.ledger, agenda, turn, result, grade, None, side))


def _with_vigil_as_known(setting: MissionSetting[Any, Any], seen: AnyWorld, side: str) -> AnyWorld:
    vigil, figures = seen.ledger.vigil, seen.pieces.values()
    if side == setting.sides[0] and (vigilance := setting.vigilance):
        vigil = as_intruders_know(vigil, figures, [f.id for f in figures if vigilance.shows_rounds(f)])
    else:
        vigil = as_defenders_know(vigil)
    return seen._replace(ledger=seen.ledger._replace(vigil=vigil))


def known(table: T, side: str) -> T:
    """The table as a side knows it. Its orders are judged on this, so that no refusal betrays a secret."""
    setting = table.setting
    return type(table)(setting.known_to(side), view(setting, table.frozen(), side))


def _in_fog(table: MissionTable, side: str) -> tuple[dict[Id, Figure], Ledger]:
    """The figures that a side has sight of, its own too, and the ledger as it remembers it."""
    setting, ledger, over = table.setting, table.ledger, table.result != NONE
    look = Look(table, eyes_of(table, side))
    memory = recalled(table, side, look)
    sought = [goal.target for goal in setting.objectives if goal.side == side]
    pieces = {}
    for figure in table.pieces.values():
        if figure.side == side:
            pieces[figure.id] = figure
        elif is_seen(figure, look) or (figure.status == "escaped" and (over or figure.id in sought)):
            pieces[figure.id] = setting.outwardly(figure)
    for who, at, missing in memory.bodies:
        pieces[who] = setting.as_remembered(pieces[who], at, missing=missing)
    return pieces, ledger._replace(
        doors=memory.doors,
        things=tuple(t._replace(holder=UNKNOWN) if t.holder and t.holder not in pieces else t for t in memory.things),
        sightings=tuple(sighting for sighting in ledger.sightings if sighting.side == side),
        memories=(memory,),
        met=ledger.met if over else memory.met,
        drawn=memory.drawn,
        sprung=(),
        due=(),
        order=tuple(who for who in ledger.order if who in pieces),
        acting=ledger.acting if ledger.acting in pieces else "",
    )


def sample(setting: MissionSetting[Any, Any], seen: AnyWorld, key: int) -> AnyWorld:
    """A whole world that looks to its viewer just as `seen` does. It is made from the view alone, and from `key`."""
    side, chance = seen.viewer, Random(key)
    table = Table(setting.known_to(side), seen)
    unseen = [figure for figure in table.setting.cast.values() if figure.id not in table.pieces]
    for figure in unseen:
        table.put(_imagined(table, side, figure, chance))
    if setting.variations and table.ledger.drawn:
        make_up(table, [figure.id for figure in unseen], chance)
    bearers = [figure.id for figure in unseen if table[figure.id].standing and figure.side in setting.sides]
    for thing in table.ledger.things:
        if thing.holder == UNKNOWN and thing.at != NOWHERE and bearers:
            change_thing(table, thing.id, holder=chance.choice(bearers))
    table.setting.imagine(table, side, chance)
    if setting.fog and seen.ledger.drawn:
        keep_ruled_out(table, side, seen.ledger.drawn)
    return seen._replace(pieces=table.pieces, ledger=table.ledger, viewer="")


def _imagined(table: MissionTable, side: str, figure: Figure, chance: Random) -> Figure:
    """Someone who is out of sight: down if he was seen down, and else near where he was last seen, if he was."""
    look = Look(table, eyes_of(table, side))
    fallen = (entry for memory in table.ledger.memories for entry in memory.fallen if entry[0] == figure.id)
    lead = next((lead for lead in table.ledger.sightings if lead.figure == figure.id), None)
    status, near, spread = figure.status, None, 0.0
    if body := next(fallen, None):
        _, status, near = body
    elif lead:
        status, near, spread = "active", lead.at, WANDERS * (1 + table.turn - lead.turn)
    elif camp := camp_of(table, figure.side):
        near, spread = middle_of(table, camp), WANDERS * (1 + stage_turn(table))
    for at in free_places(table, chance, near, spread):
        if not look.base(at):
            placed: Figure = table.setting.outwardly(
                figure._replace(at=at, facing=chance.uniform(0, 360), status=status)
            )
            if not table.setting.senses(table, side, placed):
                return placed
    return figure._replace(status="reserve")


def free_places(table: MissionTable, chance: Random, near: Point | None = None, spread: float = 0.0) -> Iterator[Point]:
    """Places at random where someone could stand: at first within `spread` of `near`, and then anywhere."""
    space = space_of(table)
    board, taken = space.board, [figure.at for figure in standing(table)]
    width, height = board.plan.size
    for tried in range(PLACES_TRIED):
        if near and tried < PLACES_TRIED // 4:
            at = ahead(near, chance.uniform(0, 360), chance.uniform(0, spread))
        else:
            at = (round(chance.uniform(0, width), 1), round(chance.uniform(0, height), 1))
        if isinstance(space, Grid):
            at = board.squares.place(at)
            obstacle = board.squares.obstacle(at)
        else:
            obstacle = board.footing.obstacle(at, table.ledger.doors.shut)
        if not obstacle and all(space.distance(at, other) >= 1 for other in taken):
            yield at
