"""A chase that follows a job: those who got out take over a car."""

from skirmish.engine.values import Id
from skirmish.engine.world import Table, World
from skirmish.rules.schema import fold
from skirmish.rules.system import Scenario, Survivor
from skirmish.systems.covert_ops.book import GUNS, Dossier, dex_bonus, half
from skirmish.systems.covert_ops.chase.state import Chase, ChaseWorld, seat_people
from skirmish.systems.covert_ops.chase.turn import build
from skirmish.systems.covert_ops.people import Person, refreshed

SIDEARM = "Semi-Auto Pistol"
"""The gun of an armed survivor from another book."""
SURVIVORS_BONES = 1


def _rider(survivor: Survivor, who: Id, side: str) -> Person:
    """An operative comes as he is. Anyone else has the DEX that lies between his two skills."""
    if isinstance(survivor.piece, Person):
        return refreshed(survivor.piece)._replace(id=who, side=side, status="active", body=())
    dex = half(survivor.driving + survivor.shooting)
    given = (("bp", survivor.health), ("pilot", survivor.driving), ("soldier", survivor.shooting))
    dossier = Dossier((50, dex, 50, 50), damage_bonus=dex_bonus(dex), given=given)
    guns = ((SIDEARM, GUNS[SIDEARM].rounds),) if survivor.armed else ()
    return Person(who, survivor.name, side, survivor.icon, dossier, survivor.health, SURVIVORS_BONES, guns=guns)


def rider_id(start: ChaseWorld, side: str, survivor: Survivor) -> Id:
    """His own id, unless someone or something that stays in the chase has it."""
    replaced = next(car for car in start.ledger.cars if car.side == side).crew
    names = (*(who for who in start.pieces if who not in replaced), *(car.id for car in start.ledger.cars))
    return f"{survivor.id}-away" if fold(survivor.id) in map(fold, names) else survivor.id


def wounds(chase: Scenario, world: ChaseWorld, survivors: tuple[Survivor, ...]) -> dict[Id, int]:
    riders = {each: world.pieces[rider_id(chase.start, chase.setting.ours, each)] for each in survivors}
    return {each.id: each.health - rider.bp for each, rider in riders.items() if rider.bp < each.health}


def first_world(chase: Scenario, survivors: tuple[Survivor, ...], turn: int) -> ChaseWorld:
    """They take over the first car of their side, and the best driver drives."""
    start: ChaseWorld = chase.start
    side = chase.setting.ours
    car = next(car for car in start.ledger.cars if car.side == side)
    people = {who: person for who, person in start.pieces.items() if who not in car.crew}
    riders = {}
    for each in sorted(survivors, key=lambda survivor: -survivor.driving):
        who = rider_id(start, side, each)
        riders[who] = _rider(each, who, side)
    driver, *passengers = riders
    car = car._replace(driver=driver, passengers=tuple(passengers), villains=False)
    ledger = start.ledger._replace(
        cars=tuple(car if other.id == car.id else other for other in start.ledger.cars), began=turn
    )
    table: Chase = Table(chase.setting, World(riders | people, ledger, (), turn))
    seat_people(table, car)
    unbuilt = {build(who) for who in start.pieces}
    return table.frozen()._replace(agenda=tuple(step for step in start.agenda if step not in unbuilt))
