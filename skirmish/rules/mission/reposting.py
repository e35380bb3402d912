"""What becomes of a watcher's round when a ruling has taken him from it."""

from collections.abc import Callable
from typing import Any

from skirmish.engine.values import Id, Point
from skirmish.engine.world import Table
from skirmish.geometry.plane import nearest_on, point_along
from skirmish.rules.mission.circuits import Circuit, circuit_lines
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.vigil import Post, Search, keep, put_search, vigil_of

Sentry = Callable[[Point, float], Duty | None]
"""The duty that a book gives someone who stands at a place, facing one way."""

ON_HIS_ROUND = 0.75
"""Someone who is put this near his patrol is put on it."""


def post_here(table: Table[Any, Any, Any], who: Id, sentry: Sentry) -> None:
    """He stands guard where he now is. If that is on his patrol, he walks on from there."""
    figure = table[who]
    if duty := getattr(figure, "duty", None):
        apart, along = nearest_on(duty.patrol, figure.at) if duty.patrol else (ON_HIS_ROUND, 0.0)
        walks_on = apart < ON_HIS_ROUND
        duty = duty._replace(along=round(along, 6), waiting=0) if walks_on else sentry(figure.at, figure.facing)
        table.put(figure._replace(duty=duty))
    elif (beat := getattr(figure, "beat", None)) and not _is_on(table, beat, figure.at):
        table.put(figure._replace(beat=Circuit((figure.at,), figure.facing)))
    forget_errands(table, who, sentry)
    if (vigil := vigil_of(table)) and figure.side == table.setting.sides[1]:
        others = (post for post in vigil.posts if post.who != who)
        keep(table, vigil._replace(posts=(*others, Post(who, figure.at, figure.facing))))


def _is_on(table: Table[Any, Any, Any], circuit: Circuit, at: Point) -> bool:
    return any(nearest_on(line.points, at)[0] < ON_HIS_ROUND for line in circuit_lines(table, circuit))


def forget_errands(table: Table[Any, Any, Any], who: Id, sentry: Sentry) -> None:
    """His search, his partner and his hiding place."""
    if vigil := vigil_of(table):
        searches = tuple(search for search in vigil.searches if search.who != who)
        pairs = tuple(pair for pair in vigil.pairs if who not in pair)
        lurks = tuple(lurk for lurk in vigil.lurks if who not in (lurk.who, lurk.quarry))
        keep(table, vigil._replace(searches=searches, pairs=pairs, lurks=lurks))
        # One who followed him is off his own round too.
        for follower in (follower for follower, leader in vigil.pairs if leader == who):
            send_back(table, follower, sentry)


def send_back(table: Table[Any, Any, Any], who: Id, sentry: Sentry) -> None:
    """To his round. On squares he finds it by himself, and in inches only Guards who react know the way."""
    figure = table[who]
    if not (duty := getattr(figure, "duty", None)):
        return
    home, outward = point_along(duty.patrol, duty.along) if duty.patrol else (duty.post, duty.outward)
    if table.setting.space.distance(home, figure.at) < ON_HIS_ROUND:
        return
    if vigil_of(table):
        put_search(table, who, Search(who, home, "colleague", "returning", home, outward))
    else:
        post_here(table, who, sentry)
