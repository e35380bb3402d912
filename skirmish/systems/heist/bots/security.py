"""Security: guards walk up to whoever they suspect, and once hostile hunt by what they have seen."""

from collections.abc import Iterator

from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.squares import apart
from skirmish.rules.mission.squares import as_far_as
from skirmish.rules.mission.state import sees
from skirmish.systems.heist.bots.errands import within
from skirmish.systems.heist.bots.fighting import attacks, opening, shots, worth_fighting
from skirmish.systems.heist.movement import allowance, barred_doors
from skirmish.systems.heist.state import Figure, Heist, board_of
from skirmish.systems.heist.structures import in_line_of_fire
from skirmish.systems.heist.tables import ARMED_ROLES, MOVE, NEAR, SECURITY

CLOSE_ENOUGH = 6
"""Squares from a lead at which a gunman who can see it stops."""

A_ROOM = 4
"""The rounds that a searcher gives to each room."""


def security_turn(table: Heist, npc: Figure) -> Iterator[Order]:
    if npc.hostile or not table.setting.objectives:
        if npc.guns or npc.role not in ("civilian", "employee"):
            yield from hunt(table, npc)
    elif npc.role in ARMED_ROLES and npc.suspicion >= 1 and npc.step == MOVE:
        suspect, sight = table.pieces.get(npc.suspect), table.setting.rules.sight or float("inf")
        if suspect and suspect.standing and apart(npc.at, suspect.at) <= sight and sees(table, npc.at, suspect.at):
            yield from _towards(table, npc, [suspect.at], NEAR)


def hunt(table: Heist, figure: Figure) -> Iterator[Order]:
    if figure.step == MOVE and not shots(table, figure):
        yield from _towards(table, figure, _leads(table, figure), CLOSE_ENOUGH if shots_left(figure) else 1)
    yield from attacks(table, figure)


def shots_left(figure: Figure) -> bool:
    return any(left for _, left in figure.guns)


def _leads(table: Heist, figure: Figure) -> list[Point]:
    """Where the crew were last seen, and then the trouble. With neither, some hold the way out and the rest search."""
    if not table.setting.objectives:
        return sorted((foe.at for foe in worth_fighting(table, figure)), key=lambda at: apart(at, figure.at))
    ledger, board = table.ledger, table.setting.board
    seen = sorted((lead.at for lead in ledger.sightings if lead.side == SECURITY), key=lambda at: apart(at, figure.at))
    rank = [entry.id for entry in table.setting.file.figures].index(figure.id)
    rooms = table.setting.restricted_zones if rank % 3 else ()
    sweep = [rooms[(rank + table.turn // A_ROOM + n) % len(rooms)] for n in range(min(3, len(rooms)))]
    exits = [goal.target for goal in table.setting.objectives if goal.kind == "escape"]
    middles = (places[len(places) // 2] for zone in (*sweep, *exits) if (places := within(board, zone)))
    return [*seen[:2], *filter(None, [ledger.trouble]), *middles]


def _towards(table: Heist, figure: Figure, places: list[Point], near: float) -> Iterator[Order]:
    """To the first place that he has a way to. If a foe is there, he stops once it is `near` and in sight."""
    squares, barred = board_of(table).squares, barred_doors(table, figure)
    for place in (place for place in places if place != figure.at):
        # Measured from the place, which many share, so that the search is made once for them all.
        if way := squares.way(squares.nearest_stand(place) if squares.obstacle(place) else place, figure.at, barred):
            onward = way.path[::-1]
            path = as_far_as(table, figure, way._replace(path=onward), allowance(table, figure))
            there = (n for n, p in enumerate(path) if apart(p, place) <= near and in_line_of_fire(table, p, place))
            stop = (
                next(there, len(path) - 1)
                if any(f.at == place for f in worth_fighting(table, figure))
                else len(path) - 1
            )
            yield from (Order("move", (), (end,)) for end in path[stop:0:-1][:6])
            yield from opening(table, onward)
            return
