"""Chases: from a file to a scenario, checking that it is sound, and the parts that each client is given."""

from collections.abc import Iterator
from dataclasses import replace

from skirmish.ai.choosing import bots_with
from skirmish.engine.questions import Order
from skirmish.engine.scene import FAST
from skirmish.engine.values import Fact, Id, counted
from skirmish.engine.world import NEXT_TURN, AnyWorld, World
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.chases import ChaseScenario, ChaseSystem, ChaseTuning, Seating
from skirmish.rules.help import read_help
from skirmish.rules.parameters import Change
from skirmish.rules.reactions import forms_of, standing_orders
from skirmish.rules.schema import Checks, Place, Problem, ids_in, title_of
from skirmish.rules.system import Commands, System, Words
from skirmish.rules.tables import read_authoring
from skirmish.rules.verbs import grammar_of
from .. import team
from ..attacks import REACTIONS
from ..book import BANDS, CLOSE, FAR, GUNNERY, MEDIUM, MELEE, MOTORCYCLE, SIDES, THROWN, VEHICLES, WEAPONS, band_name
from ..present import CHARACTERS, CHASES, CHECKS, SIDE_NAMES, agent_facts, group_facts
from ..state import Agent
from ..team import TeamTuning
from .bots import STYLES_OF_PLAY, careful
from .file import TrackFile, VehicleEntry
from .getaway import GETAWAY
from .outlook import OUTLOOK
from .present import TrackPresenter
from .roads import ROADS
from .rulings import TrackRulings
from .state import Ledger, Ride, Setting, TrackWorld, chart_of
from .verbs import DRIVER, ROAD, SHOOTER

LIGHT_MOUNTS = 2
"""The guns that any vehicle with a body can carry, besides heavy ones."""


def build(file: TrackFile) -> tuple[Setting, TrackWorld]:
    checks = Checks()
    team.check_characters(checks, file, file.figures)
    ids = ids_in(file, "figures", "vehicles")
    checks.distinct(ids)
    checks.unreserved(ids, SIDES)
    people = {e.id: team.agent_of(e.id, e.name or title_of(e.id), e.side, e) for e in file.figures}
    seating = Seating(checks, people)
    entries = [(("vehicles", number), entry) for number, entry in enumerate(file.vehicles)]
    found = [(place, entry, _ride(checks, place, entry, people, seating)) for place, entry in entries]
    for place, _ in seating.left_out():
        checks.add(place, 'he is in no vehicle. Seat him, or give him one with kind = "on foot"')
    checks.close()
    fleeing = [(place, entry, ride) for place, entry, ride in found if entry.present and ride.side == file.quarry]
    chasing = [(place, entry, ride) for place, entry, ride in found if entry.present and ride.side != file.quarry]
    if len(fleeing) != 1 or not chasing:
        fault = f"a chase needs one vehicle of the {file.quarry} to flee, and at least one to pursue it"
        checks.add(("vehicles",), fault)
    for place, entry, _ in fleeing:
        if entry.start or entry.apart:
            checks.add((*place, "start" if entry.start else "apart"), "this is only for a pursuer")
    checks.close()
    quarry = fleeing[0][2]
    rides = (quarry, *(ride._replace(gap=_starting_band(entry, quarry)) for _, entry, ride in chasing))
    people = {who: people[who] for ride in rides for who in ride.crew}
    people |= team.fielded(file, people)
    setting = Setting(
        campaign=team.campaign_of(file, file.rules, people),
        turn_limit=file.turn_limit,
        rules=file.rules,
        destination=file.destination,
    )
    group = team.group_of(file)
    ledger = Ledger(rides, group, group, miles=file.destination.miles if file.rules.routes else 0)
    return setting, World(people, ledger, (team.make_ready(), NEXT_TURN))


def _starting_band(entry: VehicleEntry, quarry: Ride) -> int:
    if entry.apart:
        return max(MELEE, BANDS.index(entry.apart.title()) - min(VEHICLES[entry.kind].shift, quarry.make.shift))
    return BANDS.index(entry.start.title()) if entry.start else MEDIUM


def _ride(checks: Checks, place: Place, entry: VehicleEntry, people: dict[Id, Agent], seating: Seating) -> Ride:
    make, seats = VEHICLES[entry.kind], seating.crew(place, entry.id, entry.driver, entry.passengers)
    crew = tuple(seats.values())
    for seat, who in seats.items():
        if people[who].side != people[crew[0]].side:
            checks.add(seat, f'"{who}" is not on the driver’s side')
    if entry.start and entry.apart:
        checks.add((*place, "apart"), "give either start or apart, not both")
    _check_mounts(checks, place, entry)
    if entry.damage and entry.damage >= make.body:
        checks.add((*place, "damage"), f"it has only {make.body} Body to lose")
    side = people[crew[0]].side if crew else ""
    speed = make.speed if entry.speed is None else entry.speed
    name, body = entry.name or title_of(entry.id), make.body - entry.damage
    return Ride(entry.id, name, side, entry.kind, crew=crew, body=body, speed=speed, mounts=entry.mounts)


def _check_mounts(checks: Checks, place: Place, entry: VehicleEntry) -> None:
    make = VEHICLES[entry.kind]
    heavy = sum(weapon in GUNNERY for weapon in entry.mounts)
    light = LIGHT_MOUNTS if make.body else 0
    room = 0 if entry.kind == MOTORCYCLE else make.shift
    if any(WEAPONS[weapon].held or weapon in THROWN for weapon in entry.mounts):
        checks.add((*place, "mounts"), "only a gun or an RPG can be mounted")
    elif heavy > room or len(entry.mounts) - heavy > light:
        checks.add((*place, "mounts"), f"it has room for {light} guns, and {room} heavy machine guns or RPGs")


# The parts that each client is given.


class TrackChase(ChaseScenario):
    def __init__(self, system: System, file: TrackFile, board: Board) -> None:
        setting, start = build(file)
        ids = (*start.pieces, *(ride.id for ride in start.ledger.rides), *system.sides)
        super().__init__(
            system, file, Board(Plan(chart_of(file.rules).size, file.name)), setting=setting, start=start, ids=ids
        )

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        """A chase has no secrets."""
        return world._replace(prior=None, viewer=side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world)
        for number, ride in enumerate(world.ledger.rides):
            facts |= {f"{ride.id}.status": ride.status, f"{ride.id}.body": ride.body}
            facts |= {f"{ride.id}.gap": band_name(ride.gap).lower()} if number else {}
        for agent in world.pieces.values():
            facts |= agent_facts(agent)
        if self.setting.rules.routes:
            quarry = world.ledger.rides[0]
            facts |= {"miles": world.ledger.miles, "road": world.ledger.road, f"{quarry.id}.harmed": quarry.harmed}
        return facts | group_facts(world.ledger.group)

    def warnings(self) -> list[Problem]:
        given, rules = self.file.model_fields_set, self.setting.rules
        if "destination" in given and "routes" not in rules.model_fields_set:
            return [Problem(("destination",), "it counts only with: rules.routes = true")]
        if rules.routes and self.start.ledger.miles > self.file.turn_limit * ROADS[FAST].miles:
            return [
                Problem(("destination",), f"no road covers so many miles in {counted(self.file.turn_limit, 'turn')}")
            ]
        return []


class TrackCommands(Commands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        if figure not in world.pieces:
            return "Orders are given to people, not to their vehicles"
        return super().excuse(world, figure, order)


class TrackTuning(TeamTuning, ChaseTuning):
    file: TrackFile

    def idle_sliders(self) -> Iterator[str]:
        if not self.file.rules.routes:
            yield "destination.miles"

    def piece_changes(self) -> Iterator[Change]:
        fixed = {entry.id for entry in self.file.vehicles if entry.apart}
        for ride in self.start.ledger.rides[1:]:
            for band in (ride.gap - 1, ride.gap + 1):
                if CLOSE <= band <= FAR and ride.id not in fixed:
                    yield Change(f"{ride.name} starts at {BANDS[band]}", f"vehicles.{ride.id}.start={BANDS[band]}")
            yield from self.without_pursuer(ride, "vehicles")


SYSTEM = ChaseSystem(
    id="pointman-chase",
    title="Pointman Hacker Thief chase",
    sides=SIDE_NAMES,
    records=(Agent, Ledger),
    scenario=TrackChase,
    forms=grammar_of(SHOOTER | DRIVER | {ROAD.word: ROAD}) | forms_of(REACTIONS) | team.TEAM_FORMS,
    bots=bots_with(careful, dict.fromkeys(SIDES, STYLES_OF_PLAY)),
    authoring=read_authoring(TrackFile, __file__),
    outlook=OUTLOOK,
    presenter=TrackPresenter,
    commands=TrackCommands,
    tuning=TrackTuning,
    rulings=TrackRulings,
    carry_over=replace(team.KEEPS_THE_TEAM, getaway=GETAWAY),
    words=Words((CHASES, *read_help(__file__), CHECKS, CHARACTERS)),
    standing_orders=standing_orders(REACTIONS),
)
