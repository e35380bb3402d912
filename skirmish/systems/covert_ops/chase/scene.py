"""What the table shows of a chase."""

from collections.abc import Iterator

from skirmish.engine.scene import JUNCTION, Mark, Meter, Ring, Scene, Sheet, Token, Tone
from skirmish.engine.values import counted
from skirmish.engine.world import NONE
from skirmish.geometry.plane import ahead
from skirmish.rules.mission.scene import State, first_state
from skirmish.rules.mission.state import stage_turn
from skirmish.systems.covert_ops.cards import sheet_of
from skirmish.systems.covert_ops.chase.circles import colour_of
from skirmish.systems.covert_ops.chase.driving import ICONS
from skirmish.systems.covert_ops.chase.goals import goals
from skirmish.systems.covert_ops.chase.gunfire import shelter
from skirmish.systems.covert_ops.chase.state import (
    CLOSING,
    FLEEING,
    FOLLOWING,
    SHOOTING,
    Car,
    Chase,
    bit,
    chasing,
    city_of,
    held,
    quarry_of,
    spot,
)
from skirmish.systems.covert_ops.chase.tables import (
    ARMOR,
    CLEAR,
    DEAD_END,
    GADGETS,
    HAZARD,
    KINDS,
    LOST_EM,
    OIL,
    POTENTIAL,
    SIGHT,
    UNKNOWN,
)
from skirmish.systems.covert_ops.kit import BANDS

_PHASES = {FLEEING: "Quarry", FOLLOWING: "Pursuers", SHOOTING: "Shooting", CLOSING: "End"}
_SIGN_TONES: dict[str, Tone] = {DEAD_END: "theirs", LOST_EM: "ours", HAZARD: "attention", CLEAR: "plain"}


def scene(table: Chase) -> Scene:
    ledger, limit = table.ledger, table.setting.file.turn_limit
    return Scene(
        tokens=(*_signs(table), *(_token(table, car) for car in reversed(ledger.cars))),
        marks=tuple(_smoke(table)),
        details=tuple(
            (car.id, ring) for car in ledger.cars if car.status == "active" for ring in _in_sight(table, car)
        ),
        sheets=tuple(sheet for car in ledger.cars for sheet in _sheets(table, car)),
        goals=tuple(goals(table)),
        clock=f"Turn {table.turn} of {ledger.began + limit}" if stage_turn(table) else "Set-up",
        phases=tuple(_PHASES.values()),
        phase=_PHASES.get(ledger.phase, ""),
        meter=_meter(table),
        measuring=False,
        acting=ledger.acting,
        chart=city_of(table).chart,
    )


def _tone(table: Chase, car: Car) -> Tone:
    return "plain" if car.status in ("lost", "stopped") else "ours" if car.side == table.setting.ours else "theirs"


def _state(car: Car) -> State:
    return first_state(
        (car.status != "active", "", {"lost": "Left behind"}.get(car.status, car.status.title())),
        (car.stuck, "triangle-alert", "Stuck: its next move is a Pilot check to get free"),
        (car.halted, "pause", "Stopped: it loses its next move"),
        (car.smoking, "wind", "In smoke"),
        (car.flat, "circle-x", "Flat tires: −20 to Pilot"),
    )


def _token(table: Chase, car: Car) -> Token:
    return Token(car.id, spot(table, car), car.facing, car.name, "car", _tone(table, car), "car", _state(car).badge)


def _sheets(table: Chase, car: Car) -> Iterator[Sheet]:
    """A car's card is its driver's."""
    driver = sheet_of(table[car.driver], _tone(table, car), ("pilot", "soldier", "dex"), _state(car).words)
    upgrades = [upgrade for upgrade in car.upgrades if upgrade not in ARMOR]
    if armor := shelter(car)[0]:
        upgrades.insert(0, f"Car DR {armor}")
    traits = " · ".join((f"Driving {car.called}", driver.traits, *upgrades))
    yield driver._replace(id=car.id, icon="car", traits=traits, out=driver.out or car.status in ("lost", "stopped"))
    for who in car.passengers:
        rider = sheet_of(table[who], _tone(table, car), ("soldier", "dex"))
        yield rider._replace(traits=f"In {car.called} · {rider.traits}")


def _signs(table: Chase) -> Iterator[Token]:
    ledger, city = table.ledger, city_of(table)
    for circle in city.circles.values():
        kind, mask = held(table, circle.id), bit(table, circle.id)
        if kind != UNKNOWN and (ledger.revealed & mask or table.result != NONE):
            title, icon, effect, _ = KINDS[kind]
            if kind == POTENTIAL and ledger.rigged & mask:
                title, icon, effect = "Blocked", KINDS[HAZARD].icon, "A Hazard, for the pursuers only."
            elif kind == POTENTIAL and ledger.fumbled & mask:
                title, icon, effect = "Clear", KINDS[CLEAR].icon, "The chance to block it has gone."
            note, at = f"{colour_of(table, circle.id, kind)} {effect}", ahead(circle.at, 50, JUNCTION + 0.3)
            yield Token(f"sign {circle.id}", at, 0, title, icon, _SIGN_TONES.get(kind, "neutral"), "sign", note=note)
    for n, drop in enumerate(ledger.drops):
        at = ahead(city.circles[drop.circle].at, 310 if drop.kind == OIL else 270, JUNCTION + 0.3)
        yield Token(f"drop {n}", at, 0, drop.kind, ICONS[drop.kind], "attention", "thing", note=GADGETS[drop.kind])


def _smoke(table: Chase) -> Iterator[Mark]:
    return (Ring(spot(table, car), 1.3, "band", "Smoke") for car in table.ledger.cars if car.smoking)


def _in_sight(table: Chase, car: Car) -> Iterator[Mark]:
    city = city_of(table)
    for circle in city.circles.values():
        if (gap := city.gap(car.circle, circle.id)) <= SIGHT:
            yield Ring(circle.at, JUNCTION + 0.15, "band", BANDS[gap])


def _meter(table: Chase) -> Meter:
    gaps = [city_of(table).gap(quarry_of(table).circle, car.circle) for car in chasing(table)]
    if not gaps:
        return Meter("In the clear", "", "car", "plain")
    gap, fleeing = min(gaps), table.setting.ours == table.setting.quarry
    tone: Tone = "attention" if gap == 1 else "ours" if (gap > 1) == fleeing else "theirs"
    return Meter(
        f"Gap {gap}", f"{BANDS[gap] if gap <= SIGHT else 'Out of sight'} · {counted(len(gaps), 'pursuer')}", "car", tone
    )
