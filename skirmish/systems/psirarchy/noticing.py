"""Being noticed, by watchers and cameras, and having it forgotten."""

from collections.abc import Iterable
from math import dist

from skirmish.engine.events import Alerted
from skirmish.engine.values import Id, Point
from skirmish.rules.mission.state import Thing, Trail, active, things, whereabouts
from skirmish.rules.mission.triggers import spring
from skirmish.rules.mission.watching import best_glimpse, in_cone
from skirmish.systems.psirarchy.secrets import find
from skirmish.systems.psirarchy.state import Figure, Notice, Op, change, record
from skirmish.systems.psirarchy.tables import CELL, MOVE, OPPOSITION, ROUSED_FOR

Eye = Figure | Thing


def is_looking(table: Op, figure: Figure) -> bool:
    return figure.side == OPPOSITION and figure.standing and figure.dazed < max(1, table.turn)


def cameras(table: Op) -> list[Thing]:
    return [camera for camera in things(table, "camera") if not camera.done]


def eyes(table: Op) -> list[Eye]:
    return [*(figure for figure in table.pieces.values() if is_looking(table, figure)), *cameras(table)]


def add_notice(table: Op, notice: Notice, at: Point, cause: str, detail: str) -> None:
    record(table, notices=(*table.ledger.notices, notice), alarm=True)
    text = f"Noticed: {len(table.ledger.notices)} of {table.setting.rules.notices}"
    table.emit(Alerted(figure=notice.by * (notice.by in table.pieces), at=at, cause=cause, text=text, detail=detail))
    spring(table, "alarm")


def forget(table: Op, notices: Iterable[Notice]) -> None:
    gone = set(notices)
    left = tuple(notice for notice in table.ledger.notices if notice not in gone)
    record(table, notices=left, alarm=bool(left))


def _notice(table: Op, eye: Eye, seen: Figure, at: Point) -> None:
    """Each eye counts each figure once, for as long as it remembers him."""
    remembered = any(notice[:2] == (eye.id, seen.id) for notice in table.ledger.notices)
    if seen.side == OPPOSITION and any(notice.of == seen.id for notice in table.ledger.notices):
        return
    if isinstance(eye, Figure):
        change(table, eye.id, roused=table.turn + ROUSED_FOR, lure=None)
    if remembered:
        return
    where = whereabouts(table, at)
    if isinstance(eye, Thing):
        cause, detail = "On camera", f"The {eye.name} catches {seen.name}{where}."
        find(table, seen.id, [eye] * (eye.id not in table.ledger.found))
    elif seen.side == CELL:
        cause, detail = "Seen", f"{eye.name} sees {seen.name}{where}."
    else:
        cause, detail = "A body", f"{eye.name} finds {seen.name} out cold{where}."
    add_notice(table, Notice(eye.id, seen.id, table.turn), at, cause, detail)


def watch_move(table: Op, who: Id, trail: Trail) -> None:
    """Every cone that an agent's move touches."""
    agent, cone, sight = table[who], table.setting.cone, table.setting.board.sight
    for eye in eyes(table):
        near = dist(eye.at, agent.at) <= cone.reach + MOVE + 1
        if near and (glimpse := best_glimpse(sight, eye.at, eye.facing, cone, trail)):
            _notice(table, eye, agent, glimpse.at)


def look(table: Op, eye: Eye) -> None:
    """At the agents who stand in a cone. A watcher also notices a colleague who is down."""
    sights = active(table, CELL)
    if isinstance(eye, Figure):
        sights += [f for f in table.pieces.values() if f.status == "unconscious" and f.side == OPPOSITION]
    for figure in sights:
        if in_cone(table, eye.at, eye.facing, table.setting.cone, figure.at):
            _notice(table, eye, figure, figure.at)


def all_look(table: Op) -> None:
    for eye in eyes(table):
        look(table, eye)
