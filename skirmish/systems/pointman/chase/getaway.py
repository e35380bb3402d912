"""A chase that follows a mission. The agents bring all that they have left, and take home all that befalls them."""

from collections.abc import Mapping

from skirmish.engine.world import NEXT_TURN, AnyWorld, Table, World
from skirmish.rules.chases import rider_id
from skirmish.rules.schema import Invalid, Problem
from skirmish.rules.stages import NEXT
from skirmish.rules.system import GetawayRules, Scenario, Survivor
from ..book import AGENTS
from ..state import Agent, forget_the_turn
from .state import Track, TrackWorld, change_ride


def _seated(chase: Scenario, seats: Mapping[str, str]) -> Scenario:
    if any(side != seat for side, seat in seats.items()):
        advice = 'Remove the key. For the agents to give chase, the chase itself says: quarry = "opposition"'
        raise Invalid([Problem((NEXT, "sides"), f"the agents are the agents in this chase too. {advice}")])
    return chase


def _first_world(chase: Scenario, survivors: tuple[Survivor, ...], end: AnyWorld) -> TrackWorld:
    """They take over the agents' first vehicle, and the best driver drives."""
    start: TrackWorld = chase.start
    ride = next(ride for ride in start.ledger.rides if ride.side == AGENTS)
    riders: dict[str, Agent] = {}
    for each in sorted(survivors, key=lambda survivor: -survivor.driving):
        who = rider_id(start, AGENTS, each)
        riders[who] = end.pieces[each.id]._replace(id=who, status="active", hidden=False, borrowed=0)
    people = riders | {who: agent for who, agent in start.pieces.items() if who not in ride.crew}
    ledger = start.ledger._replace(began=end.turn, template=end.ledger.template, group=end.ledger.group)
    table: Track = Table(chase.setting, World(people, ledger, (), end.turn))
    change_ride(table, ride.id, crew=tuple(riders))
    forget_the_turn(table)
    return table.frozen()._replace(agenda=(NEXT_TURN,))


def _brought_home(chase: Scenario, world: TrackWorld, survivors: tuple[Survivor, ...], end: AnyWorld) -> AnyWorld:
    """With their wounds, and without the Fate that they have spent or the friends who were killed."""
    pieces = dict(end.pieces)
    for each in survivors:
        before, after = end.pieces[each.id], world.pieces[rider_id(chase.start, AGENTS, each)]
        pieces[each.id] = after._replace(id=each.id, status="dead" if after.status == "dead" else before.status)
    return end._replace(pieces=pieces)


GETAWAY = GetawayRules(seated=_seated, begin=_first_world, brought_home=_brought_home, only_after="pointman")
