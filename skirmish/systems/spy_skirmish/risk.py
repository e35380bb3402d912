"""The exact chance that a move raises the Alarm, from the same steps that will play it.

Forking a whole move at once would multiply every Guard's rolls together. Guards who cannot get in
each other's way are independent, so each is run by himself and the fractions are multiplied.
"""

from fractions import Fraction
from math import dist, prod

from skirmish.engine.rehearsal import Rehearsal, lowest_or_pass, rehearse
from skirmish.engine.values import Id
from skirmish.engine.world import Step
from skirmish.rules.mission.patrols import KEEP_OFF
from skirmish.rules.mission.previews import alarm_risk
from skirmish.rules.mission.state import active
from skirmish.rules.verbs import Plan
from skirmish.systems.spy_skirmish.guards import guard_move, stride_of
from skirmish.systems.spy_skirmish.state import Figure, Spy
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS
from skirmish.systems.spy_skirmish.turn import by_brains


def carry_out(table: Spy, *steps: Step) -> Rehearsal[Spy]:
    """Some steps carried out, with the watchers' chances to notice them held back."""
    return rehearse(table, *steps, answer=lowest_or_pass, holding=("notice",))


def risk_by_watcher(made: Rehearsal[Spy]) -> dict[Id, Fraction]:
    steps: dict[Id, list[Step]] = {}
    for step in made.held:
        steps.setdefault(step.args[0], []).append(step)
    return {who: alarm_risk(made.table, *own) for who, own in steps.items()}


def either(chances: list[Fraction]) -> Fraction:
    """The chance that at least one of some independent things happens."""
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def _parties(table: Spy) -> list[list[Figure]]:
    """The Antagonists, grouped so that nobody's move can be changed by anyone in another group."""
    parties: list[list[Figure]] = []
    for figure in active(table, ANTAGONISTS):
        met = [
            party
            for party in parties
            for other in party
            if figure.duty and other.duty
            if dist(figure.at, other.at) < stride_of(table, figure) + stride_of(table, other) + KEEP_OFF
        ]
        parties = [party for party in parties if party not in met]
        parties.append([*{other.id: other for party in met for other in party}.values(), figure])
    order = {figure.id: place for place, figure in enumerate(by_brains(active(table, ANTAGONISTS)))}
    return [sorted(party, key=lambda figure: order[figure.id]) for party in parties]


def party_moves(made: Rehearsal[Spy], party: list[Figure]) -> Plan:
    """The steps in which some Guards notice what they may, and then move."""
    ids = [figure.id for figure in party]
    return (*(step for step in made.held if step.args[0] in ids), *map(guard_move, ids))


def party_of(table: Spy, who: Id) -> list[Figure]:
    return next((p for p in _parties(table) if who in [f.id for f in p]), [])


def risk_after_guards(made: Rehearsal[Spy], now: dict[Id, Fraction]) -> Fraction:
    """The chance of the Alarm once the Guards have moved too, if the other Agents stay where they are."""
    table = made.table
    agents, sight = active(table, AGENTS), table.setting.rules.guard_sight
    chances, counted = [], set()
    for party in _parties(table) if sight else ():
        if any(dist(f.at, agent.at) < sight + stride_of(table, f) + 1 for f in party for agent in agents):
            chances.append(alarm_risk(made.table, *party_moves(made, party)))
            counted |= {figure.id for figure in party}
    return either(chances + [chance for who, chance in now.items() if who not in counted])
