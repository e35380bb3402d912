"""The exact chance that a move raises the Alarm, from the same steps that will play it.

Forking a whole move at once would multiply every Guard's rolls together. Guards who cannot get in
each other's way are independent, so each is run by himself and the fractions are multiplied.
"""

from collections.abc import Callable
from fractions import Fraction
from math import dist, prod
from typing import NamedTuple

from skirmish.engine.events import Alerted, Event
from skirmish.engine.odds import Spread, spread
from skirmish.engine.questions import PASS, Order
from skirmish.engine.steps import Rules, Running
from skirmish.engine.values import Id
from skirmish.engine.world import Step, Table
from skirmish.rules.mission.patrols import KEEP_OFF
from skirmish.rules.mission.state import active
from skirmish.rules.verbs import Plan
from skirmish.systems.spy_skirmish.guards import guard_move, stride_of
from skirmish.systems.spy_skirmish.state import Figure, Spy, SpyWorld
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS
from skirmish.systems.spy_skirmish.turn import by_brains


class Made(NamedTuple):
    """A plan carried out, except for the watchers' chances to notice it."""

    world: SpyWorld
    events: tuple[Event, ...]
    notices: tuple[Step, ...]

    @property
    def alarm(self) -> Alerted | None:
        return next((event for event in self.events if isinstance(event, Alerted)), None)


def carry_out(rules: Rules, view: SpyWorld, plan: Plan) -> Made:
    world, events, notices = view._replace(agenda=plan), [], []
    while world.agenda:
        if world.agenda[0].name == "notice":
            notices.append(world.agenda[0])
            world = world._replace(agenda=world.agenda[1:])
            continue
        running = Running(rules, world)
        while running.question:
            running.give(Order(PASS))
        world = running.table.frozen()
        events += running.table.events
    return Made(world, tuple(events), tuple(notices))


def alarmed(world: SpyWorld) -> bool:
    return world.ledger.alarm


def outcomes(rules: Rules, world: SpyWorld, *steps: Step, until: Callable[[SpyWorld], bool] | None = None) -> Spread:
    return spread(rules, world._replace(agenda=steps), until=until or (lambda _: False))


def risk_by_watcher(rules: Rules, made: Made) -> dict[Id, Fraction]:
    steps: dict[Id, list[Step]] = {}
    for step in made.notices:
        steps.setdefault(step.args[0], []).append(step)
    return {who: outcomes(rules, made.world, *own, until=alarmed).chance(alarmed) for who, own in steps.items()}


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


def party_moves(rules: Rules, made: Made, party: list[Figure], *, to_the_end: bool = False) -> Spread:
    ids = [figure.id for figure in party]
    steps = (*(step for step in made.notices if step.args[0] in ids), *map(guard_move, ids))
    return outcomes(rules, made.world, *steps, until=None if to_the_end else alarmed)


def party_of(rules: Rules, made: Made, who: Id) -> list[Figure]:
    return next((p for p in _parties(Table(rules.setting, made.world)) if who in [f.id for f in p]), [])


def risk_after_guards(rules: Rules, made: Made, now: dict[Id, Fraction]) -> Fraction:
    """The chance of the Alarm once the Guards have moved too, if the other Agents stay where they are."""
    table = Table(rules.setting, made.world)
    agents, sight = active(table, AGENTS), table.setting.rules.guard_sight
    chances, counted = [], set()
    for party in _parties(table) if sight else ():
        if any(dist(f.at, agent.at) < sight + stride_of(table, f) + 1 for f in party for agent in agents):
            chances.append(party_moves(rules, made, party).chance(alarmed))
            counted |= {figure.id for figure in party}
    return either(chances + [chance for who, chance in now.items() if who not in counted])
