"""What each side knows: by sight, and by the powers that are at work."""

from collections.abc import Iterable
from random import Random

from skirmish.engine.events import Alerted, Event, Moved, Rolled, Thought
from skirmish.engine.values import Id, Point
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import BASE, SLACK
from skirmish.rules.mission.state import (
    AWAY,
    NOWHERE,
    UNKNOWN,
    Thing,
    active,
    change_thing,
    distance,
    has_sight,
    whereabouts,
)
from skirmish.rules.mission.subjects import gap_to
from skirmish.systems.psirarchy import book
from skirmish.systems.psirarchy.book import CELL
from skirmish.systems.psirarchy.state import Figure, Op, PsiWorld, Use, at_work, change, record


def is_viewed(table: Op, use: Use, at: Point) -> bool:
    return use.at is not None and distance(table, use.at, at) <= book.VIEWED + BASE


def _shows(table: Op, use: Use, figure: Figure) -> bool:
    if use.power == book.REMOTE_VIEWING.word:
        return is_viewed(table, use, figure.at)
    if use.power == book.NEURO_LOCATION.word:
        return use.target == figure.id and gap_to(table, table[use.user], figure) <= book.REACH[use.steps[0]] + SLACK
    return use.power == book.MIND_SCAN.word and use.target == figure.id


def _open_to_psi(figure: Figure) -> bool:
    return figure.role != book.NULL and figure.status not in AWAY


def is_sensed(table: Op, side: str, figure: Figure) -> bool:
    return _open_to_psi(figure) and any(
        each.side == side and _shows(table, each.use, figure) for each in table.ledger.lasting
    )


def turns_foreseen(table: Op, figure: Figure) -> int:
    """How many of a watcher's moves the cell can see coming. Without fog his next is plain to all."""
    scans = [each for each in at_work(table, CELL, book.MIND_SCAN) if each.use.target == figure.id]
    visions = (*scans, *at_work(table, CELL, book.PRECOGNITION)) if _open_to_psi(figure) else ()
    return max((0 if table.setting.fog else 1, *(each.until - table.turn for each in visions)))


def follows(table: Op, side: str, event: Event) -> bool:
    """Whether a power shows a side what someone does, though he may be out of sight."""
    figure = table.pieces.get(event.figure)
    foreseen = figure and side == CELL and isinstance(event, Moved | Alerted) and _is_foreseen(table, figure)
    return bool(figure and (foreseen or is_sensed(table, side, figure)))


def is_private(table: Op, side: str, event: Event) -> bool:
    """The other side's powers and dice show only to a Mind Scan."""
    figure = table.pieces.get(event.figure)
    inward = table.setting.fog and isinstance(event, Thought | Rolled)
    return bool(inward and figure and figure.side != side and not _is_scanned(table, side, figure))


def _is_scanned(table: Op, side: str, figure: Figure) -> bool:
    return any(each.use.target == figure.id for each in at_work(table, side, book.MIND_SCAN))


def _is_foreseen(table: Op, figure: Figure) -> bool:
    return figure.standing and figure.role != book.NULL and bool(at_work(table, CELL, book.PRECOGNITION))


def would_show(table: Op, side: str, figure: Figure) -> bool:
    """Whether a power puts someone in a side's view, though he may be out of sight."""
    return is_sensed(table, side, figure) or (side == CELL and _is_foreseen(table, figure))


def outwardly(figure: Figure) -> Figure:
    """Without his rounds, his errand, and what a psychic has left to spend."""
    return figure._replace(duty=None, lure=None, points=0, stress=0, spent=())


def _as_known(table: Op, side: str, figure: Figure, *, in_sight: bool) -> Figure | None:
    if figure.side == side or _is_scanned(table, side, figure):
        return figure
    present = in_sight or is_sensed(table, side, figure)
    if side == CELL and _is_foreseen(table, figure):
        return outwardly(figure)._replace(veiled=True, hidden=not present, duty=figure.duty, lure=figure.lure)
    return outwardly(figure)._replace(veiled=True) if present else None


def conceal(table: Op, side: str, view: PsiWorld) -> PsiWorld:
    """What powers add to a view under fog, and what the cell has yet to find."""
    seen, ledger = view.pieces, view.ledger
    shown = (_as_known(table, side, figure, in_sight=who in seen) for who, figure in table.pieces.items())
    pieces = {figure.id: figure for figure in shown if figure}
    shields = (
        each for each in ledger.lasting if each.use.power == book.PSYCHIC_SHIELD.word and each.use.user in pieces
    )
    lasting = (*(each for each in ledger.lasting if each.side == side), *(s for s in shields if s.side != side))
    if side == CELL:
        # A goal that is yet to be found stays, without its place, since the objectives name it.
        things = tuple(
            thing if thing.id in ledger.found else thing._replace(at=NOWHERE, holder=UNKNOWN)
            for thing in table.ledger.things
            if thing.id in ledger.found or thing.kind != book.CAMERA
        )
        ledger = ledger._replace(lasting=lasting, things=things, doors=_doors_known(table, ledger.doors), memories=())
    else:
        ledger = ledger._replace(lasting=lasting, found=tuple(thing.id for thing in ledger.things), codes=(), assets=())
    return view._replace(pieces=pieces, ledger=ledger)


def _doors_known(table: Op, seen: Doors) -> Doors:
    """The cell sees more doors by Remote Viewing."""
    doors, really = seen, table.ledger.doors
    viewing = [each.use for each in at_work(table, CELL, book.REMOTE_VIEWING)]
    for number, door in enumerate(table.setting.board.plan.doors):
        if any(is_viewed(table, use, door.at) for use in viewing):
            doors = doors.with_state(number, really.state(number))
    return doors


def imagine(table: Op, side: str, chance: Random) -> None:
    """Make up what `conceal` took out: the other side's points, and the place of each goal within its room."""
    for figure in table.pieces.values():
        if table.setting.fog and figure.side != side and not _is_scanned(table, side, figure):
            points = chance.randint(0, table.setting.rules.pool_dice * book.BEST_FACE) if figure.psychic else 0
            change(table, figure.id, veiled=False, hidden=False, points=points)
    for thing in table.ledger.things:
        if thing.id not in table.ledger.found:
            places = table.setting.board.stands_in(table.setting.rooms[thing.id])
            unseen = [at for at in places if not any(has_sight(table, agent, at) for agent in active(table, CELL))]
            change_thing(table, thing.id, at=chance.choice(unseen or places), holder="")


def unfound(table: Op) -> list[Thing]:
    return [thing for thing in table.ledger.things if thing.id not in table.ledger.found and not thing.holder]


def find(table: Op, who: Id, things: Iterable[Thing]) -> None:
    for thing in things:
        record(table, found=tuple(sorted((*table.ledger.found, thing.id))))
        text = f"{table[who].name} finds the {thing.name}{whereabouts(table, thing.at)}"
        table.emit(Thought(figure=who, text=text))
