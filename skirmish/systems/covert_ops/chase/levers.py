"""What the set-up screen and the balance lab may change in a chase."""

from collections.abc import Iterator

from skirmish.rules.mission.levers import nudges, widened
from skirmish.rules.system import Dial, Lever, Tweak
from skirmish.systems.covert_ops.chase.model import ChaseFile
from skirmish.systems.covert_ops.chase.state import ChaseWorld
from skirmish.systems.covert_ops.chase.tables import BOOST, GADGETS, QUARRY
from skirmish.systems.covert_ops.operatives.building import build_dials

REVEALS = {"entry": "On entry", "sight": "Within 2", "all": "From the start"}


def dials(file: ChaseFile) -> tuple[Dial, ...]:
    reveal = Dial("rules.chase_reveal", "Circles are shown", file.rules.chase_reveal, tuple(REVEALS.items()), "entry")
    return (*build_dials(file.build), reveal)


def _rating(start: ChaseWorld, who: str) -> tuple[str, int]:
    """The `--set` key of what a driver's Pilot comes from, and its value."""
    key = "score" if start.pieces[who].dossier.minor else "dex"
    return f"figures.{who}.{key}", start.pieces[who].scores["dex"]


def handicap(start: ChaseWorld, side: str, level: int) -> list[str]:
    """Each level against a side is +10 to the other side's Pilot scores. An operative's is half his DEX."""
    drivers = [car.driver for car in start.ledger.cars if car.side != side] * bool(level)
    ratings = [(*_rating(start, who), 10 if start.pieces[who].dossier.minor else 20) for who in drivers]
    return [f"{key}={min(200, max(0, value + step * level))}" for key, value, step in ratings]


def levers(file: ChaseFile, start: ChaseWorld) -> tuple[Lever, ...]:
    found = []
    for car in start.ledger.cars:
        driver, (key, value) = start.pieces[car.driver], _rating(start, car.driver)
        found.append(Lever(key, f"{driver.name}: {'score' if driver.dossier.minor else 'DEX'}", value, 20, 100, 5))
        if not driver.dossier.minor:
            found.append(Lever(f"figures.{driver.id}.bones", f"{driver.name}: bones", driver.bones, 0, 6))
    return widened([*found, Lever("turn_limit", "Turn limit", file.turn_limit, 1, 40)])


def tweaks(file: ChaseFile, start: ChaseWorld) -> tuple[Tweak, ...]:
    sliders = levers(file, start)
    return (
        *nudges(sliders, {lever.key: 10 for lever in sliders if lever.step > 1} | {"turn_limit": 5}),
        *_cars(file, start),
    )


def _cars(file: ChaseFile, start: ChaseWorld) -> Iterator[Tweak]:
    sides = {entry.id: entry.side for entry in file.cars}
    for car in start.ledger.cars:
        if sides[car.id] != QUARRY and len(start.ledger.cars) > 2:
            yield Tweak(f"{car.name} removed", f"cars.{car.id}.present=false")
        for upgrade in dict.fromkeys((*car.upgrades, BOOST, *(GADGETS if sides[car.id] == QUARRY else ()))):
            fitted = upgrade in car.upgrades
            after = ", ".join(f'"{u}"' for u in (*car.upgrades, upgrade) if u != upgrade or not fitted)
            yield Tweak(f"{car.name} {'without' if fitted else 'with'} {upgrade}", f"cars.{car.id}.upgrades=[{after}]")
