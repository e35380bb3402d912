"""Before a battle each side places its figures in its own zone. Under fog that is done in secret, as all set-up is."""

from functools import partial
from math import dist

from skirmish.engine.questions import Option, Order, PickPoint, Rule
from skirmish.engine.scene import Ghost, Preview
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import bearing
from skirmish.geometry.space import Grid
from skirmish.rules.mission.battles import camp_of, middle_of, roll_for_lead, standing_in
from skirmish.rules.mission.contest import lead_of
from skirmish.rules.mission.state import CORE, Figure, MissionTable, change, friends, room_near, standing
from skirmish.rules.verbs import Grammar, ask, by_word, first_point

DEPLOYING, DEPLOYED = "deploy_figure", "deployed"
"""The keys of its two questions."""
DEPLOY, READY, REDEPLOY = "deploy", "ready", "redeploy"
DEPLOYING_GRAMMAR = by_word(Grammar(f"{DEPLOY} 10,5", points=(1, 1)), Grammar(READY), Grammar(REDEPLOY))
_NUDGE = 1.5
"""How far a figure is shifted from the point given, to find room."""


def _to_deploy(table: MissionTable, side: str) -> list[Id]:
    """Whoever the scenario starts outside the zone stays where he is."""
    return [figure.id for figure in standing_in(table, side, camp_of(table, side))]


@CORE.add("draw_up")
def draw_up(table: MissionTable) -> None:
    """Without fog the second to deploy sees the first, so the order is rolled for."""
    if not table.setting.fog:
        table.then(roll_for_lead())
    table.then(deploy_sides())


@CORE.add("deploy_sides")
def deploy_sides(table: MissionTable) -> None:
    first = lead_of(table)
    for side in (first, table.setting.opponent(first)):
        table.then(*map(deploy_figure, _to_deploy(table, side)[:1]))


def _place_for(table: MissionTable, figure: Figure, order: Order) -> Point:
    """Only friends are in his way, so no refusal tells where an enemy is."""
    board, wanted = table.setting.board, first_point(order, "a place")
    zone, taken = camp_of(table, figure.side), tuple(friend.at for friend in friends(table, figure))
    if zone not in board.zones_at(wanted):
        raise Refused("That is outside the ground on which this side deploys")
    if table.setting.measure is Grid:
        at = board.squares.nearest_stand(wanted, taken)
    else:
        at = board.footing.nearest_stand(wanted, table.ledger.doors.shut, taken)
    is_near = dist(at, wanted) <= _NUDGE and zone in board.zones_at(at)
    if not is_near or (table.setting.measure is not Grid and board.footing.obstacle(at, table.ledger.doors.shut)):
        raise Refused("There is no room to stand there")
    return at


def _accept(table: MissionTable, figure: Figure, order: Order) -> Point | str:
    return READY if order.verb == READY else _place_for(table, figure, order)


def _facing(table: MissionTable, figure: Figure, at: Point) -> float:
    theirs = camp_of(table, table.setting.opponent(figure.side))
    return bearing(at, middle_of(table, theirs)) if theirs else figure.facing


@CORE.add("deploy_figure")
def deploy_figure(table: MissionTable, who: Id) -> Rule[None]:
    figure, everyone = table[who], _to_deploy(table, table[who].side)
    place = everyone.index(who) + 1
    answer = yield from ask(
        figure,
        f"Deploy {figure.name}: {place} of {len(everyone)}",
        Option(DEPLOY, "Deploy", "map-pin", "Click where he starts, inside your outlined ground.", PickPoint()),
        Option(READY, "Ready", "check", "Start with everyone where he stands.", advised=True),
        accept=partial(_accept, table, figure),
        otherwise="Next figure",
        key=DEPLOYING,
    )
    if answer == READY:
        return
    if isinstance(answer, tuple):
        # A scenario may have hidden an enemy on this side's own ground.
        is_taken = any(dist(other.at, answer) < 1 for other in standing(table) if other.side != figure.side)
        at = room_near(table, answer) if is_taken else answer
        change(table, who, at=at, facing=_facing(table, figure, at))
    table.then(deploy_figure(everyone[place]) if everyone[place:] else review_deployment(everyone[0]))


@CORE.add("review_deployment")
def review_deployment(table: MissionTable, first: Id) -> Rule[None]:
    again = Option(REDEPLOY, "Go through them again", "undo-2", "Move any of them once more.")
    if (yield from ask(table[first], "All are deployed", again, accept=bool, otherwise="Ready", key=DEPLOYED)):
        table.then(deploy_figure(first))


def deployment_preview(table: MissionTable, figure: Figure, plan: object) -> Preview:
    if not isinstance(plan, tuple):
        return Preview()
    return Preview(marks=(Ghost(plan, _facing(table, figure, plan), "route"),))
