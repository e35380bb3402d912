"""Security: guards walk up to whoever they suspect, and once hostile hunt by what they have seen."""

from collections.abc import Iterator

from skirmish.engine.questions import Order
from skirmish.engine.values import Point
from skirmish.geometry.squares import apart
from skirmish.systems.common.state import things
from skirmish.systems.heist.bots.fighting import attacks, foes, shots
from skirmish.systems.heist.movement import allowance, as_far_as, barred_doors
from skirmish.systems.heist.state import Figure, Heist, board_of, sees
from skirmish.systems.heist.tables import ARMED_ROLES, MOVE, NEAR, SECURITY

CLOSE_ENOUGH = 6
"""Squares from a lead at which a gunman who can see it stops."""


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
    """Where the crew were last seen; then the trouble; then the loot, or the way out once that is gone."""
    if not table.setting.objectives:
        return sorted((foe.at for foe in foes(table, figure)), key=lambda at: apart(at, figure.at))
    ledger, board = table.ledger, table.setting.board
    seen = sorted((lead.at for lead in ledger.sightings if lead.side == SECURITY), key=lambda at: apart(at, figure.at))
    items = things(table, "item")
    loot = [] if any(item.holder for item in items) else [max(items, key=lambda i: i.value).at] if items else []
    exits = [goal.target for goal in table.setting.objectives if goal.kind == "escape"]
    ways_out = [board.zone_shapes[zone].representative_point().coords[0] for zone in exits]
    return [*seen[:2], *filter(None, [ledger.trouble]), *loot, *((x, y) for x, y in ways_out)]


def _towards(table: Heist, figure: Figure, places: list[Point], near: float) -> Iterator[Order]:
    """To the first place that he has a way to, stopping once it is `near` and in sight."""
    squares, barred = board_of(table).squares, barred_doors(table, figure)
    for place in places:
        goal = place if not squares.obstacle(place) else squares.nearest_stand(place)
        # Measured from the place, which many share, so that the search is made once for them all.
        if way := squares.way(squares.points[squares.index(goal)], figure.at, barred):
            path = as_far_as(table, figure, way._replace(path=way.path[::-1]), allowance(table, figure))
            there = (n for n, p in enumerate(path) if apart(p, place) <= near and sees(table, p, place))
            first = next(there, len(path) - 1)
            # Just short of a lead he would never search it, so he goes on unless someone is there.
            stop = (
                first
                if any(foe.at == place for foe in foes(table, figure)) and sees(table, path[first], place)
                else len(path) - 1
            )
            ends = (*path[stop:], *path[:stop][::-1]) if stop else path[:1]
            yield from (Order("move", (), (end,)) for end in ends[:6])
            return
