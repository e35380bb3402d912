"""What a car and those in it can do. Its move is one circle a turn, with another road to try after each failure."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.engine.events import Fired, Moved
from skirmish.engine.odds import Decide, Spread, always_pass
from skirmish.engine.questions import Choose, Option, Order, PickTarget, Rule, Target, roll
from skirmish.engine.rehearsal import outcomes, table_at
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import FAST, JUNCTION, SLOW, STREET, Line, Peril, Preview, Row, Share
from skirmish.engine.values import Id, Refused, percent, signed
from skirmish.engine.world import Table
from skirmish.geometry.cities import FAR
from skirmish.geometry.plane import bearing
from skirmish.rules.chases import PUSH, quarry_of, rivals, vehicle_named, vehicle_of
from skirmish.rules.dice import when
from skirmish.rules.kit import without
from skirmish.rules.mission.previews import chance_preview, extended
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from .. import combat
from ..book import BANDS
from ..checks import EXTRA_ACTION, Check, action, attempt, count_action, extra_actions
from ..combat import Mode
from ..people import Person, change
from ..present import allowing_for, attack_preview, harm_done
from . import book
from .book import ARMOR, CLEAR, DEAD_END, GADGETS, HARDENED, KINDS, LOST_EM, OIL, SIGHT, SMOKE, SPIKES, UNKNOWN
from .pursuit import close_in, enter, review_drivers, table_for
from .state import (
    CLOSING,
    STEPS,
    Car,
    Chase,
    ChaseWorld,
    Drop,
    Onward,
    Setting,
    bit,
    change_car,
    city_of,
    held,
    pilot_check,
    record,
    seat_people,
    spot,
)

ICONS = {OIL: "droplets", SMOKE: "wind", SPIKES: "spline"}


# How a careful player reacts, which previews allow for.

WORTH_A_BONE = 40  # The least score at which a second try is likely enough to pay.
A_HARD_HIT = 16  # With no more BP than this, one hit could be the last.


def react(setting: Setting, view: ChaseWorld, question: Choose[Any], key: int) -> Order:
    """How a careful player answers a hit or a failed check. The careful bot does so, and previews allow for it."""
    table, ideas = Table(setting, view), []
    if question.key == "dodge":
        ideas = [Order(combat.SHOULDERED), Order(combat.DODGED)]
        if table[question.figure].bp <= A_HARD_HIT:
            ideas.insert(0, Order("bone"))
    elif question.key == "bone" and _worth_a_bone(table, question.accept(Order("reroll"))):
        ideas = [Order("reroll")]
    return first_legal(question, ideas)


def _worth_a_bone(table: Chase, check: Check) -> bool:
    """The quarry keeps the last one for the capture contest."""
    car, person = vehicle_of(table, check.figure), table[check.figure]
    contest = car.circle == quarry_of(table).circle and table.ledger.phase == CLOSING
    spare = person.bones > 1 or car.side != table.setting.quarry
    return check.skill == "pilot" and check.target >= WORTH_A_BONE and (contest or spare)


def forecast(table: Chase, plan: Plan, decide: Decide = always_pass) -> Spread:
    """Every way that some steps can go, short of the next turn."""
    return outcomes(table, *plan, decide=decide, until=lambda world: world.has_ended(world.turn))


# Driving.


def roads(table: Chase, car: Car) -> list[Id]:
    """A car turns round in a Dead End, even against the arrows."""
    cornered = car.came_from and held(table, car.circle) == DEAD_END
    return [c for c in ([car.came_from] if cornered else city_of(table).exits[car.circle]) if c not in car.tried]


def _barred(table: Chase, car: Car, circle: Id) -> str:
    city = city_of(table)
    if circle in roads(table, car):
        return ""
    if circle not in city.neighbours[car.circle]:
        there = city.title(circle) if circle in city.circles else circle
        return f"No road leads from {city.title(car.circle)} to {there}"
    if circle in car.tried:
        return "That road has been tried this turn"
    return "A Dead End is left by the way in" if held(table, car.circle) == DEAD_END else "That road is one-way"


def road_to(table: Chase, car: Car, circle: Id) -> str:
    """The kind of road that leads there."""
    return city_of(table).kinds.get((car.circle, circle), STREET)


def _house_modifiers(table: Chase, car: Car, circle: Id) -> tuple[Modifier, ...]:
    city, road = city_of(table), book.ROADS[road_to(table, car, circle)]
    guided = city.destinations and city.gap(quarry_of(table).circle, car.circle) > SIGHT
    lookouts = Modifier("Lookouts" if car.lookouts > 1 else "Lookout", book.A_LOOKOUT * car.lookouts)
    return (Modifier(road.title, road.pilot), when(guided, "Radio", book.RADIO), lookouts)


def drive_check(table: Chase, car: Car, circle: Id) -> Check:
    city = city_of(table)
    smoke = any(other.smoking and city.gap(other.circle, car.circle) <= 1 for other in rivals(table, car))
    words = (f"cannot make {city.title(circle)}", "has a clear run")
    driver = table[car.driver]
    if car.moved:  # This is a push, which the first road does not count against.
        driver = driver._replace(actions=driver.actions - 1)
    parts = (when(smoke, "Smoke", -20), extra_actions(driver))
    ours = _house_modifiers(table, car, circle) if table.setting.rules.routes or car.lookouts else ()
    return pilot_check(
        table, car, f"drives for {city.title(circle)}", words, *ours, *parts, kind="drive", against=circle
    )


def is_past_trying(table: Chase, car: Car) -> bool:
    """Whether it has failed at one road this turn, and the rest are hopeless."""
    return bool(car.tried) and all(drive_check(table, car, circle).hopeless for circle in roads(table, car))


def _drive_offers(table: Chase, car: Car) -> Iterator[Option]:
    city = city_of(table)
    ends = (Target(c, city.circles[c].at, _barred(table, car, c), JUNCTION) for c in city.neighbours[car.circle])
    hint = "Click the next circle. If the Pilot check fails, another road can be tried at −20."
    yield Option("drive", "Drive", "car", hint, PickTarget(tuple(ends)))


def _accept_drive(table: Chase, car: Car, order: Order) -> Plan:
    first_word(order, "a circle")
    for circle in order.words:
        if reason := _barred(table, car, circle):
            raise Refused(reason)
        if order.words.count(circle) > 1:
            raise Refused("Each road can be tried once")
    return tuple(try_road(car.id, circle) for circle in order.words)


@STEPS.add("try_road")
def try_road(table: Chase, which: Id, circle: Id) -> Rule[None]:
    car = vehicle_named(table, which)
    if car.moved:
        return
    road, check = road_to(table, car, circle), drive_check(table, car, circle)
    if road == FAST:
        # It takes no time, and so is an action only if it fails.
        if (yield from attempt(table, check)):
            _arrive(table, car, circle, "free")
        else:
            count_action(table, car.driver)
            change_car(table, which, moved=True)
    elif (yield from action(table, check)):
        _arrive(table, car, circle, "push" if table.setting.rules.pushing and road != SLOW else "")
    else:
        change_car(table, which, tried=(*car.tried, circle))


def _arrive(table: Chase, car: Car, circle: Id, onward: Onward) -> None:
    which, facing = car.id, bearing(*city_of(table).course(car.circle, circle)[-2:])
    after = change_car(
        table, which, circle=circle, came_from=car.circle, moved=True, tried=(), facing=facing, onward=onward
    )
    seat_people(table, after)
    path = (spot(table, car), *city_of(table).lane(car.circle, circle), spot(table, after))
    table.emit(Moved(figure=which, path=path, text=f"{car.name} reaches {city_of(table).title(circle)}"))
    table.then(enter(which))


def _chance_of_sticking(table: Chase, car: Car, circle: Id, plan: Plan) -> Fraction:
    """What else would come into view has no bearing on it, and so is not rolled for."""
    view, place = table.frozen(), table.ledger.cars.index(car)
    pairs = zip(city_of(table).circles, view.ledger.holds, strict=True)
    holds = tuple(CLEAR if kind == UNKNOWN and other != circle else kind for other, kind in pairs)
    after = forecast(table_at(table, view._replace(ledger=view.ledger._replace(holds=holds))), plan)
    return after.chance(lambda world: world.ledger.cars[place].stuck)


def _what_is_there(table: Chase, car: Car, circle: Id) -> Iterator[Row]:
    kind = held(table, circle)
    if car.side == table.setting.quarry and circle in city_of(table).destinations:
        yield Row("The destination. Get there, and the chase is won.")
    elif kind == UNKNOWN:
        faces = table_for(table, circle)
        yield Row("Not yet seen. By the table:", strong=True)
        yield from (Row(KINDS[each].title, percent(Fraction(n, len(faces)))) for each, n in Counter(faces).items())
    else:
        known = KINDS[CLEAR if table.ledger.scattered & bit(table, circle) else kind]
        yield Row(f"{known.title}. {known.effect}")


def _true_chance(place: str, road: str, reaches: Fraction, stuck: Fraction) -> Preview:
    """That of getting there and past any hazard, which is what the choice of road turns on."""
    bar = (Share("Through", reaches - stuck, "ours"), Share("Stuck", stuck, "attention"))
    shown = chance_preview(reaches - stuck, f"to {'get through' if stuck else 'reach'} {place}", (), bar)
    return shown if road == STREET else shown._replace(brief=f"{road.title()} · {shown.brief}")


def _of_the_road(table: Chase, car: Car, circle: Id, *, pushing: bool) -> Iterator[Row]:
    city, road = city_of(table), road_to(table, car, circle)
    if road != STREET and not pushing:
        yield Row(book.ROADS[road].title, "Drive on at once" if road == FAST else "No pushing", True)
    if car.side == table.setting.quarry and 0 < city.to_go(circle) < FAR:
        yield Row("Roads to go from there", str(city.to_go(circle)), True)


def _drive_preview(table: Chase, car: Car, order: Order, plan: Plan) -> Preview:
    circle, pushing = order.words[0], order.verb == PUSH
    city, check, road = city_of(table), drive_check(table, car, circle), road_to(table, car, circle)
    shown = check.preview(f"to reach {city.title(circle)}")
    rows, kind, reaches = list(shown.rows), held(table, circle), check.chance(bool)
    rows += _what_is_there(table, car, circle)
    if stuck := _chance_of_sticking(table, car, circle, plan[:1]):
        rows.append(Row("Gets there and is stuck", percent(stuck), True))
    if table.setting.rules.routes:
        shown = _true_chance(city.title(circle), road, reaches, stuck)
        rows = [*_of_the_road(table, car, circle, pushing=pushing), *rows]
    if pushing:
        rows.insert(0, Row(f"Damages the car: {signed(book.DAMAGED)} to Pilot", percent(1 - reaches), True))
    if gaps := [city.gap(circle, other.circle) for other in rivals(table, car)]:
        rows.append(Row("The gap from there", str(min(gaps)), True))
    if (others := [c for c in roads(table, car) if c != circle]) and road != FAST and not pushing:
        count_action(table, car.driver)
        again = max(drive_check(table, car, other).chance(bool) for other in others)
        rows.append(Row(f"On a failure, another road at −{-EXTRA_ACTION}", percent(again)))
    fleeing = car.side == table.setting.quarry
    fatal = kind == (DEAD_END if fleeing else LOST_EM) and len(roads(table, car)) > 1
    perils = [Peril(f"leads {'into a Dead End' if fleeing else 'out of the chase'}")] if fatal else []
    return extended(shown._replace(rows=()), rows, [Line(city.course(car.circle, circle), "route")], perils)


def staying_put(table: Chase, side: str) -> Preview:
    after = forecast(table, (close_in(),), allowing_for(react, table.setting, side))
    for result, words in ((table.setting.pursuers, "a capture"), (table.setting.quarry, "an escape")):
        if chance := sum((share for world, share in after.worlds if world.result == result), Fraction(0)):
            good = result == table.setting.ours
            bar = (Share(words, chance, "ours" if good else "theirs"),)
            perils = () if result == side else (Peril(f"ends in {words}", chance),)
            return Preview(percent(chance), f"of {words}, as things stand,", bar[0].tone, bar, perils=perils)
    return Preview()


DRIVE = Verb(Grammar("drive c d", "ids"), _drive_offers, _accept_drive, preview=_drive_preview)

# Pushing the car: a second road in the same turn. A failure damages it.


def _why_not_push(table: Chase, car: Car, circle: Id) -> str:
    if reason := _barred(table, car, circle):
        return reason
    if car.damage >= book.MOST_DAMAGE:
        return f"{car.name} is too damaged to be pushed"
    return "No car can be pushed along a slow road" if road_to(table, car, circle) == SLOW else ""


def roads_to_push(table: Chase, car: Car) -> list[Id]:
    return [circle for circle in roads(table, car) if not _why_not_push(table, car, circle)]


def _push_offers(table: Chase, car: Car) -> Iterator[Option]:
    city = city_of(table)
    ends = (Target(c, city.circles[c].at, _why_not_push(table, car, c), JUNCTION) for c in city.neighbours[car.circle])
    hint = f"A second road, at the usual odds. A failure damages the car: {signed(book.DAMAGED)} to Pilot from now on."
    yield Option(PUSH, "Push", "zap", hint, PickTarget(tuple(ends)))


def _accept_push(table: Chase, car: Car, order: Order) -> Plan:
    if reason := _why_not_push(table, car, circle := first_word(order, "a circle")):
        raise Refused(reason)
    return (push(car.id, circle),)


@STEPS.add("push")
def push(table: Chase, which: Id, circle: Id) -> Rule[None]:
    car = vehicle_named(table, which)
    if (yield from action(table, drive_check(table, car, circle))):
        _arrive(table, car, circle, "")
    else:
        change_car(table, which, damage=car.damage + 1)
        table.note(which, f"{car.name} is pushed too hard", f"{signed(book.DAMAGED)} to Pilot from now on.")


PUSH_ON = Verb(Grammar("push d", "id"), _push_offers, _accept_push, preview=_drive_preview)

# Gadgets.


def gadgets(car: Car) -> list[str]:
    """Those that it could use now."""
    return [gadget for gadget in GADGETS if gadget in car.upgrades and not (gadget == SMOKE and car.smoking)]


def _use_offers(table: Chase, car: Car) -> Iterator[Offer]:
    for gadget in gadgets(car):
        yield Offer(gadget.split()[0], ICONS[gadget], GADGETS[gadget], words=(squashed(gadget),))


def _accept_use(table: Chase, car: Car, order: Order) -> Plan:
    name = squashed(first_word(order, "an upgrade"))
    for gadget in gadgets(car):
        if name and squashed(gadget).startswith(name):
            return (use(car.id, gadget),)
    raise Refused(f"{car.name} has no such upgrade left")


@STEPS.add("use")
def use(table: Chase, which: Id, gadget: str) -> None:
    """A switch on the dashboard, and no action."""
    car = vehicle_named(table, which)
    change_car(table, which, upgrades=without(car.upgrades, gadget), smoking=car.smoking or gadget == SMOKE)
    if gadget != SMOKE and (drop := Drop(car.circle, gadget, car.side)) not in table.ledger.drops:
        record(table, drops=(*table.ledger.drops, drop))
    table.note(which, f"{car.name} uses its {gadget}")


USE_GADGET = Verb(Grammar("use oil", "kit"), _use_offers, _accept_use)


# Fire between cars: Short in one circle, Medium at one, Long at two.

STYLES = (combat.RAPID,)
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
    reaches = [BANDS.index(person.gun(gun).reach) for gun, left in person.guns if left or person.reloads]
    if not reaches or not person.standing:
        return False
    return any(city_of(table).gap(car.circle, other.circle) <= max(reaches) for other in rivals(table, car))


def _shot_offers(table: Chase, person: Person) -> Iterator[Offer]:
    others = rivals(table, vehicle_of(table, person.id))
    groups = {"Driver": [car.driver for car in others]}
    riders = (next((who for who in car.passengers if table[who].standing), "") for car in others)
    if gunmen := list(filter(None, riders)):
        groups["Passenger"] = gunmen
    # A second gun's every manner would crowd the buttons; an order can still name it.
    for mode in (mode for mode in combat.modes(person, STYLES) if not mode.style or mode.gun == person.guns[0][0]):
        gun = f"{mode.gun.split()[0]}: " if len(person.guns) > 1 else ""
        rounds, manner = (f" ×{mode.rounds}", f", {mode.manner}") if mode.manner else ("", "")
        hint = f"{mode.gun}{manner}: {combat.damage_words(person, mode)}. Click the car."
        for label, people in groups.items():
            targets = placed(table[whom] for whom in people)
            yield Offer(gun + label + rounds, "crosshair", hint, targets, (mode.word,), none="No shot", radius=A_RIDER)


def _accept_shot(table: Chase, person: Person, order: Order) -> Plan:
    """Naming a car means its driver."""
    car, whom = vehicle_of(table, person.id), first_word(order, "a target")
    other = next((c for c in rivals(table, car) if whom == c.id or whom in c.crew), None)
    target = other and table[other.driver if whom == other.id else whom]
    if not other or not target or not target.standing:
        raise Refused("That is nobody in a car that is still in the chase")
    if (gap := city_of(table).gap(car.circle, other.circle)) > SIGHT:
        raise Refused(f"{other.name} is out of sight")
    return (fire(person.id, target.id, *combat.mode_for(person, "".join(order.words[1:]), BANDS[gap], STYLES)),)


def _shot_candidates(table: Chase, person: Person) -> Iterator[Order]:
    """The buttons leave out some passengers and manners."""
    for car in rivals(table, vehicle_of(table, person.id)):
        yield from (Order("shoot", (whom, mode.word)) for whom in car.crew for mode in combat.modes(person, STYLES))


@STEPS.add("fire")
def fire(table: Chase, who: Id, whom: Id, gun: str, burst: bool, style: str = "") -> Rule[None]:
    person, target, mode = table[who], table[whom], Mode(gun, burst, style)
    check = combat.shot_check(person, target, mode, *hindrances(table, who, whom))
    combat.spend_rounds(table, who, mode)
    change(table, who, traced=person.traced or burst)
    result = yield from action(table, check)
    outcome = combat.DODGED
    if result:
        outcome = yield from combat.resist_shot(table, whom, person, mode, sudden=result.critical)
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=outcome != combat.DODGED))
    if outcome != combat.DODGED:
        resistance, hardened = shelter(vehicle_of(table, whom))
        damage = combat.bullet_roll(
            person, mode, target.dr + resistance, hardened, halvings=outcome == combat.SHOULDERED
        )
        combat.hurt(table, whom, (yield from roll(damage)))
        review_drivers(table)


def _shot_preview(table: Chase, person: Person, order: Order, plan: Plan) -> Preview:
    who, whom, *manner = plan[0].args
    target, mode, car = table[whom], Mode(*manner), vehicle_of(table, whom)
    band = BANDS[city_of(table).gap(vehicle_of(table, who).circle, car.circle)]
    damage = Row(f"{band} range, less DR {target.dr + shelter(car)[0]}", combat.damage_words(person, mode))
    check = combat.shot_check(person, target, mode, *hindrances(table, who, whom))
    harm = harm_done(target, forecast(table, plan, allowing_for(react, table.setting, person.side)))
    shown = attack_preview(check, target, damage, harm, harm_done(target, forecast(table, plan)))
    return shown._replace(marks=(Line((person.at, target.at), "shot"),))


RELOAD: Verb[Chase, Person] = combat.reload_verb(STEPS.add("reload")(combat.reload))
SHOOT = Verb(
    Grammar("shoot cop", "id", "kit?"), _shot_offers, _accept_shot, preview=_shot_preview, candidates=_shot_candidates
)
