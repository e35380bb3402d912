"""Suspicion and known traps, as a planner weighs them."""

from collections.abc import Iterator

from skirmish.ai.caching import kept
from skirmish.engine.values import Point
from skirmish.rules.mission.state import active
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, Stealth, all_round
from ..book import NEAR, SECURITY
from ..state import Figure, Heist, Setting
from ..suspicion import CLOTHING, SNEAK, Notice, attentive, cone_of, flaunted, notice_check
from ..verbs.traps import threats

A_SLIP = 0.33  # The share of the Alarm that one level of suspicion is taken to be.
A_GUN_SEEN = 2 * A_SLIP
A_TRAP = 0.4
NEARLY = 0.9  # The most that suspicion adds up to while nobody has called the police.


class HeistStealth(Stealth):
    def risks(self, table: Heist, figure: Figure, pace: Pace) -> Iterator[Risk]:
        everywhere = all_round(sum(table.setting.board.plan.size))
        for trap in threats(table, figure):
            if trap.located:
                squares = frozenset(trap.squares)
                yield Risk(trap.id, trap.squares[0], 0, everywhere, passing=A_TRAP, through_walls=True, only=squares)
        cone, gun = cone_of(table.setting), A_GUN_SEEN if flaunted(table, figure) else 0.0
        for npc in active(table, SECURITY):
            if not attentive(table, npc):
                continue
            yield Risk(npc.id, npc.at, npc.facing, cone, passing=gun, standing=gun, working=A_SLIP, finding=SURELY)
            if pace.verb == "sneak":
                heard = _slip(table, figure, Notice(npc.id, SNEAK, npc.at))
                standing = heard if npc.beat and npc.beat.corners[1:] else 0.0
                yield Risk(npc.id, npc.at, 0, all_round(NEAR), passing=heard, standing=standing, through_walls=True)
            elif dict(npc.convinced).get(figure.id, 0) < table.turn:
                for squares in _restricted_by_dress(table.setting):
                    doubted = _slip(table, figure, Notice(npc.id, CLOTHING, next(iter(squares))))
                    yield Risk(npc.id, npc.at, npc.facing, cone, passing=doubted, standing=doubted, only=squares)

    def heat(self, table: Heist) -> float:
        if table.ledger.alarm:
            return 1.0
        return min(NEARLY, A_SLIP * sum(npc.suspicion for npc in active(table, SECURITY)))


def _slip(table: Heist, figure: Figure, notice: Notice) -> float:
    check, known = notice_check(table, figure, notice), _slips(table.setting)
    if check.under not in known:
        known[check.under] = A_SLIP * float(1 - check.chance(bool))
    return known[check.under]


@kept(1)
def _slips(setting: Setting) -> dict[int, float]:
    """By the number to be rolled under."""
    return {}


@kept(1)
def _restricted_by_dress(setting: Setting) -> list[frozenset[Point]]:
    dresses = dict.fromkeys(setting.restricted.values())
    return [frozenset(at for at, worn in setting.restricted.items() if worn == dress) for dress in dresses]
