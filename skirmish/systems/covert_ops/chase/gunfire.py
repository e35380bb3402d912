"""Fire between cars: Short in one circle, Medium at one, Long at two."""

from collections.abc import Iterator

from skirmish.engine.events import Fired
from skirmish.engine.questions import Choose, Option, Order, Rule, Target, choose, offer, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.rules.verbs import Plan, first_word
from skirmish.systems.covert_ops import reloading
from skirmish.systems.covert_ops.chase.ending import review_drivers
from skirmish.systems.covert_ops.chase.state import SHOOTING, STEPS, Car, Chase, car_of, city_of, enemies, record
from skirmish.systems.covert_ops.chase.tables import ARMOR, HARDENED, SIGHT
from skirmish.systems.covert_ops.checks import action, initiative
from skirmish.systems.covert_ops.damage import bullet_roll, damage_words, hurt
from skirmish.systems.covert_ops.dodging import DODGED, SHOULDERED, resist_shot
from skirmish.systems.covert_ops.kit import BANDS, GUNS
from skirmish.systems.covert_ops.people import Person, change
from skirmish.systems.covert_ops.shots import RAPID, Mode, mode_for, modes, shot_check, spend_rounds

MOST_ACTIONS = 4
"""Past this many the checks could only pass on the 6% that always does, and a gun would be emptied every turn."""
STYLES = (RAPID,)
"""The others need cover to get round, or a man who can put his hands up."""
_VERBS = frozenset({"shoot", "reload"})

reload = STEPS.add("reload")(reloading.reload)


def shelter(car: Car) -> tuple[int, int]:
    resistance = max((ARMOR.get(upgrade, 0) for upgrade in car.upgrades), default=0)
    return resistance, resistance * (HARDENED in car.upgrades)


def hindrances(table: Chase, who: Id, whom: Id) -> tuple[Modifier, ...]:
    return (Modifier("Smoke", -40 * (car_of(table, who).smoking or car_of(table, whom).smoking)),)


def _in_range(table: Chase, car: Car, person: Person) -> bool:
    reach = max((BANDS.index(GUNS[gun].reach) for gun, left in person.guns if left or person.reloads), default=-1)
    return person.standing and any(
        city_of(table).gap(car.circle, other.circle) <= reach for other in enemies(table, car)
    )


@STEPS.add("draw_guns")
def draw_guns(table: Chase) -> None:
    """Initiative is rolled only by those who have a shot, since it orders nothing else."""
    cars = [car for car in table.ledger.cars if car.status == "active"]
    armed = tuple(who for car in cars for who in car.occupants if table[who].guns and _in_range(table, car, table[who]))
    if armed:
        record(table, phase=SHOOTING, acting="")
        table.then(line_up(armed, ()) if armed[1:] else gunplay(armed[0]))


@STEPS.add("line_up")
def line_up(table: Chase, waiting: tuple[Id, ...], rolled: tuple[tuple[Id, int], ...]) -> Rule[None]:
    """Operatives win ties, and then the quarry."""
    rolled += ((waiting[0], (yield from initiative(table[waiting[0]]))),)
    if waiting[1:]:
        table.then(line_up(waiting[1:], rolled))
    else:
        table.then(
            *(gunplay(who) for who, _ in sorted(rolled, key=lambda pair: (-pair[1], table[pair[0]].dossier.minor)))
        )


def _question(table: Chase, person: Person) -> Choose[Plan]:
    car, city = car_of(table, person.id), city_of(table)

    def accept(order: Order) -> Plan:
        if order.verb == "reload":
            if reason := reloading.why_no_reload(person):
                raise Refused(reason)
            return (reload(person.id),)
        whom = first_word(order, "a target")
        # Naming a car means its driver.
        other = next((c for c in enemies(table, car) if whom == c.id or whom in c.occupants), None)
        target = other and table[other.driver if whom == other.id else whom]
        if not other or not target or not target.standing:
            raise Refused("That is nobody in a car that is still in the chase")
        if (gap := city.gap(car.circle, other.circle)) > SIGHT:
            raise Refused(f"{other.name} is out of sight")
        mode = mode_for(person, "".join(order.words[1:]), BANDS[gap], STYLES)
        return (fire(person.id, target.id, *mode),)

    def targets(people: list[Id], mode: Mode) -> list[Target]:
        return [
            Target(whom, table[whom].at, question.refusal(Order("shoot", (whom, mode.word))), 0.8) for whom in people
        ]

    def options() -> Iterator[Option]:
        drivers = [other.driver for other in enemies(table, car)]
        gunmen = [
            who for other in enemies(table, car) for who in [w for w in other.passengers if table[w].standing][:1]
        ]
        # A second gun's every manner would crowd the buttons; an order can still name it.
        for mode in (mode for mode in modes(person, STYLES) if not mode.style or mode.gun == person.guns[0][0]):
            gun = f"{mode.gun.split()[0]}: " * (len(person.guns) > 1)
            rounds = f" ×{mode.rounds}" * (mode.rounds > 1)
            hint = f"{mode.gun}{f', {mode.manner}' * bool(mode.manner)}: {damage_words(person, mode)}. Click the car."
            for label, people in (("Driver", drivers), ("Passenger", gunmen))[: 1 + bool(gunmen)]:
                option = offer("shoot", gun + label + rounds, "crosshair", hint, targets(people, mode), "No shot")
                yield option._replace(words=(mode.word,))
        if reloading.worth_reloading(person):
            yield Option("reload", "Reload", "rotate-cw", reloading.reload_hint(person))

    question = Choose(
        key="shoot",
        seat=person.side,
        figure=person.id,
        prompt=f"{person.name}: shoot{f', at −{20 * person.actions}' * bool(person.actions)}?",
        verbs=_VERBS,
        options=lambda: tuple(options()),
        accept=accept,
        pass_label="Hold fire",
        idle=lambda: not any(left for _, left in person.guns) and not reloading.worth_reloading(person),
    )
    return question


@STEPS.add("gunplay")
def gunplay(table: Chase, who: Id) -> Rule[None]:
    car, person = car_of(table, who), table[who]
    able = car.status == "active" and person.actions < MOST_ACTIONS and _in_range(table, car, person)
    if able and (plan := (yield from choose(_question(table, person)))):
        table.then(*plan, gunplay(who))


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
        resistance, hardened = shelter(car_of(table, whom))
        damage = bullet_roll(person, mode, target.dr + resistance, hardened, halvings=outcome == SHOULDERED)
        hurt(table, whom, (yield from roll(damage)))
        review_drivers(table)
