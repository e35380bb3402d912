"""What a watcher finds amiss: a door left open, a light put out, a prize gone, a colleague missing from his post."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Cone, Row
from skirmish.engine.values import Id, Point
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.darkness import dark_zones, rooms_named
from skirmish.rules.mission.doors import doors_in
from skirmish.rules.mission.gadgets import is_blinded
from skirmish.rules.mission.noises import UNEASE, add_unease, intention, send_to_look
from skirmish.rules.mission.state import DOWN, Figure, MissionTable, distance
from skirmish.rules.mission.vigil import Cause, Vigil, keep, search_of, vigil_of
from skirmish.rules.mission.watching import in_cone
from skirmish.rules.verbs import Plan

A_GLANCE = Cone(10.0, 90.0, "watch")
"""What he takes in, where a scenario gives him no cone."""
DRAGGED_OFF = 1.5
"""A body that lies nearer than this to its post is left to the book's own rule for bodies."""


class Sign(NamedTuple):
    cause: Cause
    subject: Id
    at: Point
    words: str
    """They go on from "sees that"."""


def signs(table: MissionTable) -> list[Sign]:
    """Those that nobody has noticed yet, the gravest first."""
    vigil = vigil_of(table)
    if vigil is None:
        return []
    found = (*_absences(table, vigil), *_thefts(table, vigil), *_open_doors(table, vigil), *_lights_out(table, vigil))
    return [sign for sign in found if sign[:2] not in vigil.noticed]


def _absences(table: MissionTable, vigil: Vigil) -> Iterator[Sign]:
    """Nobody expects a patrol to be in any one place."""
    vigilance, pieces = table.setting.vigilance, table.pieces
    for post in vigil.posts:
        figure = pieces.get(post.who)
        if figure is None or figure.status not in DOWN or not vigilance or vigilance.patrols(figure):
            continue
        if figure.hidden or distance(table, figure.at, post.at) > DRAGGED_OFF:
            yield Sign("colleague", post.who, post.at, f"{figure.name} is not at his post")


def _thefts(table: MissionTable, vigil: Vigil) -> Iterator[Sign]:
    places = dict(vigil.prizes)
    for item in table.ledger.things:
        if item.id in places and (item.holder or item.at != places[item.id]):
            yield Sign("prize", item.id, places[item.id], f"the {item.name} has gone")


def _open_doors(table: MissionTable, vigil: Vigil) -> Iterator[Sign]:
    opened = vigil.shut & ~table.ledger.doors.shut
    for number in range(opened.bit_length()):
        if opened >> number & 1:
            door = table.setting.board.plan.doors[number]
            yield Sign("door", door.id, door.at, f"the {door.name} is open")


def doors_left_open(table: MissionTable, plan: Plan) -> list[Row]:
    """For the preview of a move: the doors that it would leave for a watcher to notice."""
    vigil, vigilance = vigil_of(table), table.setting.vigilance
    if not (plan and vigil and vigilance and vigilance.reacts and vigilance.is_calm(table)):
        return []
    opened = vigil.shut & table.ledger.doors.shut & ~begin(table, plan[0]).table.ledger.doors.shut
    return [Row(f"Leaves the {door.name} open, to be noticed") for door in doors_in(table, opened)]


def _lights_out(table: MissionTable, vigil: Vigil) -> Iterator[Sign]:
    for zone in dark_zones(table):
        if zone not in vigil.dark:
            middle = table.setting.board.zone_shapes[zone].representative_point()
            yield Sign("dark", zone, (middle.x, middle.y), f"the lights are out in {rooms_named(table, (zone,))}")


def has_in_view(table: MissionTable, watcher: Figure, sign: Sign) -> bool:
    """Darkness hides everything but itself. Any part of it will do, except the strip along its walls."""
    eye, facing, vigilance = watcher.at, watcher.facing, table.setting.vigilance
    cone = (vigilance and vigilance.cone(table, watcher)) or A_GLANCE
    if sign.cause != "dark":
        return in_cone(table, eye, facing, cone, sign.at)
    board = table.setting.board
    field = board.sight.field(eye, facing, cone.arc, cone.reach, table.ledger.doors.shut)
    return bool(field.shape.intersects(board.zone_shapes[sign.subject].buffer(-BASE / 2)))


def look_for_signs(table: MissionTable, who: Id) -> None:
    """After a watcher's move. He notices one thing at a time, and nothing more while he is on his way to it."""
    vigil, vigilance, search = vigil_of(table), table.setting.vigilance, search_of(table, who)
    if not (vigil and vigilance and vigilance.reacts) or (search and search.stage != "returning"):
        return
    watcher, found = table[who], signs(table)
    if not found or watcher not in vigilance.watchers(table) or is_blinded(table, who):
        return
    sign = next((sign for sign in found if has_in_view(table, watcher, sign)), None)
    if sign is None:
        return
    keep(table, vigil._replace(noticed=tuple(sorted((*vigil.noticed, (sign.cause, sign.subject))))))
    add_unease(table, UNEASE[sign.cause])
    if sent := send_to_look(table, who, sign.at, sign.cause, sign.subject):
        table.note(who, f"{watcher.name} sees that {sign.words}", intention(sent))
    vigilance.unsettle(table, who, sign.cause, sign.at)
