"""Fire between cars: Short in one circle, Medium at one, Long at two."""

from collections.abc import Iterator

from skirmish.engine.events import Fired
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Line, Preview, Row
from skirmish.engine.values import Id, Refused
from skirmish.rules.chases import rivals, vehicle_of
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from skirmish.systems.covert_ops.book import BANDS, GUNS
from skirmish.systems.covert_ops.chase.book import ARMOR, HARDENED, SIGHT
from skirmish.systems.covert_ops.chase.ending import forecast, react, review_drivers
from skirmish.systems.covert_ops.chase.state import STEPS, Car, Chase, city_of
from skirmish.systems.covert_ops.checks import action, when
from skirmish.systems.covert_ops.combat import (
    DODGED,
    RAPID,
    SHOULDERED,
    Mode,
    bullet_roll,
    damage_words,
    hurt,
    mode_for,
    modes,
    reload,
    reload_verb,
    resist_shot,
    shot_check,
    spend_rounds,
)
from skirmish.systems.covert_ops.people import Person, change
from skirmish.systems.covert_ops.present import allowing_for, attack_preview, harm_done

STYLES = (RAPID,)
"""The others need cover to get round, or a man who can put his hands up."""
A_RIDER = 0.8
"""How far from a car a click still picks someone in it."""


def shelter(car: Car) -> tuple[int, int]:
    """The DR that a car gives, and how much of it stops armor-piercing rounds."""
    resistance = max((ARMOR.get(upgrade, 0) for upgrade in car.upgrades), default=0)
    return resistance, resistance if HARDENED in car.upgrades else 0


def hindrances(table: Chase, who: Id, whom: Id) -> tuple[Modifier, ...]:
    return (when(vehicle_of(table, who).smoking or vehicle_of(table, whom).smoking, "Smoke", -40),)


def has_a_shot(table: Chase, car: Car, person: Person) -> bool:
    reaches = [BANDS.index(GUNS[gun].reach) for gun, left in person.guns if left or person.reloads]
    if not reaches or not person.standing:
        return False
    return any(city_of(table).gap(car.circle, other.circle) <= max(reaches) for other in rivals(table, car))


def _offers(table: Chase, person: Person) -> Iterator[Offer]:
    others = rivals(table, vehicle_of(table, person.id))
    groups = {"Driver": [car.driver for car in others]}
    riders = (next((who for who in car.passengers if table[who].standing), "") for car in others)
    if gunmen := list(filter(None, riders)):
        groups["Passenger"] = gunmen
    # A second gun's every manner would crowd the buttons; an order can still name it.
    for mode in (mode for mode in modes(person, STYLES) if not mode.style or mode.gun == person.guns[0][0]):
        gun = f"{mode.gun.split()[0]}: " if len(person.guns) > 1 else ""
        rounds, manner = (f" ×{mode.rounds}", f", {mode.manner}") if mode.manner else ("", "")
        hint = f"{mode.gun}{manner}: {damage_words(person, mode)}. Click the car."
        for label, people in groups.items():
            targets = placed(table[whom] for whom in people)
            yield Offer(gun + label + rounds, "crosshair", hint, targets, (mode.word,), none="No shot", radius=A_RIDER)


def _accept(table: Chase, person: Person, order: Order) -> Plan:
    """Naming a car means its driver."""
    car, whom = vehicle_of(table, person.id), first_word(order, "a target")
    other = next((c for c in rivals(table, car) if whom == c.id or whom in c.crew), None)
    target = other and table[other.driver if whom == other.id else whom]
    if not other or not target or not target.standing:
        raise Refused("That is nobody in a car that is still in the chase")
    if (gap := city_of(table).gap(car.circle, other.circle)) > SIGHT:
        raise Refused(f"{other.name} is out of sight")
    return (fire(person.id, target.id, *mode_for(person, "".join(order.words[1:]), BANDS[gap], STYLES)),)


@STEPS.add("fire")
def fire(table: Chase, who: Id, whom: Id, gun: str, burst: bool, style: str = "") -> Rule[None]:
    person, target, mode = table[who], table[whom], Mode(gun, burst, style)
    check = shot_check(person, target, mode, *hindrances(table, who, whom))
    spend_rounds(table, who, mode)
    change(table, who, traced=person.traced or burst)
    result = yield from action(table, who, lambda _: check)
    outcome = (yield from resist_shot(table, whom, person, mode, sudden=result.critical)) if result else DODGED
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=outcome != DODGED))
    if outcome != DODGED:
        resistance, hardened = shelter(vehicle_of(table, whom))
        damage = bullet_roll(person, mode, target.dr + resistance, hardened, halvings=outcome == SHOULDERED)
        hurt(table, whom, (yield from roll(damage)))
        review_drivers(table)


def _preview(table: Chase, person: Person, order: Order, plan: Plan) -> Preview:
    who, whom, *manner = plan[0].args
    target, mode, car = table[whom], Mode(*manner), vehicle_of(table, whom)
    band = BANDS[city_of(table).gap(vehicle_of(table, who).circle, car.circle)]
    damage = Row(f"{band} range, less DR {target.dr + shelter(car)[0]}", damage_words(person, mode))
    check = shot_check(person, target, mode, *hindrances(table, who, whom))
    harm = harm_done(target, forecast(table, plan, allowing_for(react, table.setting, person.side)))
    shown = attack_preview(check, target, damage, harm, harm_done(target, forecast(table, plan)))
    return shown._replace(marks=(Line((person.at, target.at), "shot"),))


SHOOT = Verb(Grammar("shoot cop", "id", "kit?"), _offers, _accept, preview=_preview)
RELOAD: Verb[Chase, Person] = reload_verb(STEPS.add("reload")(reload))
