"""From a chase's file to a setting and the world at its start."""

from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, World
from skirmish.rules.schema import Checks, Place, title_of
from skirmish.systems.pointman.book import BANDS, GUNNERY, MEDIUM, MELEE, MOTORCYCLE, SIDES, THROWN, VEHICLES, WEAPONS
from skirmish.systems.pointman.chase.file import TrackFile, VehicleEntry
from skirmish.systems.pointman.chase.state import Ledger, Ride, Setting, TrackWorld
from skirmish.systems.pointman.state import Agent
from skirmish.systems.pointman.team import agent_of, campaign_of, check_characters, fielded, group_of
from skirmish.systems.pointman.training import make_ready

LIGHT_MOUNTS = 2
"""The guns that any vehicle with a body can carry, besides heavy ones."""


def build(file: TrackFile) -> tuple[Setting, TrackWorld]:
    checks = Checks()
    check_characters(checks, file, file.figures)
    ids = [((key, n, "id"), entry.id) for key in ("figures", "vehicles") for n, entry in enumerate(getattr(file, key))]
    checks.distinct(ids)
    checks.unreserved(ids, SIDES)
    people = {e.id: agent_of(e.id, e.name or title_of(e.id), e.side, e) for e in file.figures}
    seated: dict[Id, Id] = {}
    entries = [(("vehicles", number), entry) for number, entry in enumerate(file.vehicles)]
    found = [(place, entry, _ride(checks, place, entry, people, seated)) for place, entry in entries]
    for number, figure in enumerate(file.figures):
        if figure.id not in seated:
            checks.add(("figures", number), 'he is in no vehicle. Seat him, or give him one with kind = "on foot"')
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
    people |= fielded(file, people)
    setting = Setting(campaign=campaign_of(file, file.rules, people), turn_limit=file.turn_limit)
    return setting, World(people, Ledger(rides, group_of(file), group_of(file)), (make_ready(), NEXT_TURN))


def _starting_band(entry: VehicleEntry, quarry: Ride) -> int:
    if entry.apart:
        return max(MELEE, BANDS.index(entry.apart.title()) - min(VEHICLES[entry.kind].shift, quarry.make.shift))
    return BANDS.index(entry.start.title()) if entry.start else MEDIUM


def _ride(checks: Checks, place: Place, entry: VehicleEntry, people: dict[Id, Agent], seated: dict[Id, Id]) -> Ride:
    make, crew = VEHICLES[entry.kind], list[Id]()
    passengers = (((*place, "passengers", number), name) for number, name in enumerate(entry.passengers))
    for seat, name in (((*place, "driver"), entry.driver), *passengers):
        if who := checks.find(seat, name, people, "figure"):
            if who in seated:
                checks.add(seat, f'"{who}" is in "{seated[who]}" already')
            elif crew and people[who].side != people[crew[0]].side:
                checks.add(seat, f'"{who}" is not on the driver’s side')
            seated[who] = entry.id
            crew.append(who)
    if entry.start and entry.apart:
        checks.add((*place, "apart"), "give either start or apart, not both")
    _check_mounts(checks, place, entry)
    side = people[crew[0]].side if crew else ""
    speed = make.speed if entry.speed is None else entry.speed
    name = entry.name or title_of(entry.id)
    return Ride(entry.id, name, side, entry.kind, crew=tuple(crew), body=make.body, speed=speed, mounts=entry.mounts)


def _check_mounts(checks: Checks, place: Place, entry: VehicleEntry) -> None:
    make = VEHICLES[entry.kind]
    heavy = sum(weapon in GUNNERY for weapon in entry.mounts)
    light = LIGHT_MOUNTS if make.body else 0
    room = 0 if entry.kind == MOTORCYCLE else make.shift
    if any(WEAPONS[weapon].held or weapon in THROWN for weapon in entry.mounts):
        checks.add((*place, "mounts"), "only a gun or an RPG can be mounted")
    elif heavy > room or len(entry.mounts) - heavy > light:
        checks.add((*place, "mounts"), f"it has room for {light} guns, and {room} heavy machine guns or RPGs")
