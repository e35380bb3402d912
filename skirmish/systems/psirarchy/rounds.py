"""For a bot: where the watchers will be."""

from collections.abc import Iterable
from math import dist

from skirmish.ai.caching import kept
from skirmish.ai.cones import Pose, walked_on
from skirmish.ai.ground import LatticeGround
from skirmish.ai.lookahead import Forecast, Gloom
from skirmish.engine.world import Table, World
from skirmish.rules.mission.darkness import dark_zones
from skirmish.rules.mission.patrols import Beat
from skirmish.rules.mission.reacting import SWEEP, reaction_of
from skirmish.rules.mission.state import active, stage_turn
from skirmish.rules.mission.vigil import Vigil, leader_of, vigil_of
from .book import MOVE, OPPOSITION
from .state import Figure, Ledger, Op, Setting, has_a_will, is_roused
from .watchers import AT_HIS_POST, Eye, beats_ahead, cameras, is_lured, turns_foreseen

HORIZON = 5  # The turns ahead that are worth planning for.


def poses_of(table: Op, ground: LatticeGround, watcher: Figure, horizon: int = HORIZON) -> tuple[Pose, ...]:
    """Now, and after each move that is foreseen. One whose moves are unknown is taken to walk straight on."""
    if watcher.duty is None or has_a_will(table, watcher):
        return ((watcher.at, watcher.facing), walked_on(ground.lattice, watcher.at, watcher.facing, MOVE))
    turns, vigil = min(horizon, turns_foreseen(table, watcher)), vigil_of(table)
    if leader_of(table, watcher.id):
        return _along(watcher, beats_ahead(table, watcher, turns))
    # Only how a sentry turns his head depends on the turn, and that goes round.
    turn = 1 + (stage_turn(table) - 1) % len(SWEEP) if vigil else 1
    if vigil:
        posts = tuple(post for post in vigil.posts if post.who == watcher.id)
        searches = tuple(search for search in vigil.searches if search.who == watcher.id)
        vigil = Vigil(posts, searches=searches, level=vigil.level)
    lure = watcher.lure if is_lured(table, watcher) else None
    lure = lure and (lure[0], lure[1] - table.turn + turn)
    dazed = turn if watcher.dazed >= table.turn else 0
    timeless = watcher._replace(hidden=False, veiled=False, roused=0, dazed=dazed, lure=lure)
    return _rounds(ground, table.setting, timeless, Ledger(table.ledger.doors, vigil=vigil), turn, turns)


@kept(8192)
def _rounds(
    ground: LatticeGround, setting: Setting, watcher: Figure, ledger: Ledger, turn: int, turns: int
) -> tuple[Pose, ...]:
    """As if he were alone on the table in an early turn, so that the answer serves in many turns of any game.

    The ground keeps the answers. The setting is handed to the seats of later games, who are not to have this patrol.
    """
    alone = Table(setting, World({watcher.id: watcher}, ledger, (), turn))
    return _along(watcher, beats_ahead(alone, watcher, turns))


def _along(watcher: Figure, beats: Iterable[Beat]) -> tuple[Pose, ...]:
    return ((watcher.at, watcher.facing), *((beat.path[-1], beat.facing) for beat in beats))


def gloom_of(table: Op) -> Gloom:
    return Gloom(dark_zones(table), table.setting.dark_sight)


def never_moves(table: Op, eye: Eye) -> bool:
    if not isinstance(eye, Figure):
        return True
    posted = eye.duty and not eye.duty.patrol and dist(eye.at, eye.duty.post) <= AT_HIS_POST
    return bool(posted and not has_a_will(table, eye) and not reaction_of(table, eye))


def forecast(table: Op, ground: LatticeGround, agent: Figure) -> Forecast:
    """An eye that remembers him has no more harm to do by looking."""
    remembering = [notice.by for notice in table.ledger.notices if notice.of == agent.id]
    every: list[Eye] = [*active(table, OPPOSITION), *cameras(table)]
    fresh = [eye for eye in every if eye.id not in remembering]
    rounds = [poses_of(table, ground, eye) for eye in fresh if isinstance(eye, Figure) and not never_moves(table, eye)]
    dazed = [(eye.at, eye.facing) for eye in fresh if isinstance(eye, Figure) and eye.dazed >= table.turn]
    turns = range(max((2, *map(len, rounds))))
    return Forecast(
        MOVE,
        table.setting.cone,
        table.ledger.doors,
        tuple((eye.at, eye.facing) for eye in fresh if never_moves(table, eye)),
        tuple(tuple(each[turn] for each in rounds if each[turn:] and (turn or each[0] not in dazed)) for turn in turns),
        tuple(eye.at for eye in every if isinstance(eye, Figure) and is_roused(table, eye)),
        gloom_of(table),
    )
