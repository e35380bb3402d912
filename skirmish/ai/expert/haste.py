"""A plan made in a few seconds, for when many missions are to be played once each."""

from skirmish.ai.expert.briefing import scheming_in
from skirmish.ai.expert.expert import Plan, StageExpert, expert_of
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.ways import IMPROVISED, Way
from skirmish.rules.system import Scenario

BUDGET = search.BUDGET // 10
GAMES = 4
WAYS = 2


def hasty_plan(scenario: Scenario) -> Plan:
    """For the first side."""
    return tuple(map(_hasty_way, expert_of(scenario, next(iter(scenario.sides))).stages))


def _hasty_way(expert: StageExpert) -> Way:
    """Careful play, if it wins all of a few made-up games. Or else the better of that and a short search's best."""
    briefing = expert.briefing
    if not briefing.system.mapped or scheming_in(briefing.system, briefing.setting):
        # Made-up games lack what fog hides, so a few would say little of a scheme.
        return expert.find_ways(BUDGET)[0]
    best, losses = IMPROVISED, _losses(expert, IMPROVISED, GAMES)
    for way in [way for way in expert.find_ways(BUDGET) if way != IMPROVISED][:WAYS] if losses else ():
        # A way that only draws level is still taken over careful play, being the quieter.
        allowed = min(GAMES - 1, losses if best == IMPROVISED else losses - 1)
        if allowed >= 0 and (lost := _losses(expert, way, allowed)) <= allowed:
            best, losses = way, lost
    return best


def _losses(expert: StageExpert, way: Way, allowed: int) -> int:
    """The games stop once it has lost more than are `allowed`."""
    lost = 0
    for game in range(GAMES):
        lost += not expert.rehearse(way, [game])[0].won
        if lost > allowed:
            break
    return lost
