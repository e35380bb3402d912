"""The Shooting Phase. Figures of equal Cool declare one by one, and then all fire together."""

from contextlib import suppress
from functools import partial
from itertools import groupby
from math import dist

from skirmish.engine.events import Fired, Noted
from skirmish.engine.questions import Choose, Option, Order, Rule, choose, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused, sentence
from skirmish.engine.world import Step
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.objectives import review_objectives
from skirmish.rules.mission.state import Thing, change_thing, sees, standing
from skirmish.rules.mission.things import take_effect
from skirmish.rules.mission.views import known
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Offer, first_word, offered
from skirmish.systems.spy_skirmish.abilities import audience, keeps_nerve, monologue, refuse_if_smitten
from skirmish.systems.spy_skirmish.aiming import (
    OutOfRange,
    aim,
    breakable,
    guns,
    object_named,
    out_of_range,
    ranges,
    sums_of,
    targets,
    to_hit_roll,
)
from skirmish.systems.spy_skirmish.alarm import check_witnesses, give_away, raise_alarm
from skirmish.systems.spy_skirmish.grenades import blast_radius, burst, flight, offer_grenades, spared
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change, hostile, record
from skirmish.systems.spy_skirmish.tables import AGENTS, BANDS, CIVILIANS, JUMPY_BELOW, THROW, WEAPONS, kit_name
from skirmish.systems.spy_skirmish.wounds import hit, use_escape_hatches

QUIET_GRENADES = "Offer grenades before the Alarm"
_VERBS = frozenset({"shoot", "throw", "monologue"})


def shooting_order(table: Spy) -> list[Step]:
    sign = -1 if table.setting.rules.shooting_order == "highest-cool" else 1

    def turn_of(figure: Figure) -> tuple[bool, int]:
        return ("quick draw" not in figure.abilities, sign * figure.cool)

    armed = [f for f in standing(table) if f.side != CIVILIANS]
    steps = []
    for _, equals in groupby(sorted(armed, key=lambda f: (turn_of(f), f.side != AGENTS)), turn_of):
        steps.append(take_aim(tuple(figure.id for figure in equals)))
    return steps


@STEPS.add("take_aim")
def take_aim(table: Spy, equals: tuple[Id, ...]) -> None:
    """Antagonists hold their fire until the Alarm, which an earlier shot this turn may have raised."""
    if ready := [who for who in equals if table.ledger.alarm or table[who].side == AGENTS]:
        table.then(*map(declare, ready), volley())


def _declared(table: Spy, who: Id) -> list[str]:
    return [step.name for _, step in table.ledger.declared if step.args[0] == who]


def attack(table: Spy, figure: Figure, order: Order) -> Step:
    """The step that an order to shoot, throw or speak will become, when its moment comes."""
    done = _declared(table, figure.id)
    if figure.side != AGENTS and not table.ledger.alarm:
        raise Refused("Antagonists hold their fire until the Alarm")
    if figure.task:
        raise Refused(f"{figure.name} is busy this turn")
    if order.verb == "throw":
        if "burst" in done:
            raise Refused("Only one grenade may be thrown in a turn")
        path = flight(table, figure, order)
        if charmer := spared(table, figure, order.words[0], path[-1]):
            refuse_if_smitten(figure, charmer)
        return burst(figure.id, order.words[0], path)
    if any(name != "burst" for name in done):
        raise Refused("Only one weapon may be fired in a turn")
    if order.verb == "monologue":
        if not audience(table, figure):
            raise Refused("A Monologue needs its Boss, once a game, and an Agent in sight within 10″")
        return monologue(figure.id)
    try:
        shot = aim(table, figure, first_word(order, "a target"), "-".join(order.words[1:]))
    except OutOfRange as reason:
        if table.setting.rules.premeasure:
            raise
        return misjudge(figure.id, "", order.words[0], reason.apart, reason.gun)
    return fire(figure.id, shot.target, shot.weapon, shot.need, "", BANDS.index(shot.band), shot.situations)


def _options(table: Spy, figure: Figure) -> tuple[Option, ...]:
    options: list[Option] = []
    carried = list(dict.fromkeys(guns(figure)))
    for gun in carried:
        label = "Shoot" if len(carried) == 1 else sentence(kit_name(WEAPONS[gun].kind))
        hint, none = f"Fire the {kit_name(gun)}.", "Nothing is in sight and range"
        offer = Offer(label, "crosshair", hint, targets(table, figure), (fold(gun),), none=none)
        options += offered("shoot", offer, partial(attack, table, figure))
    if "burst" not in _declared(table, figure.id):
        options += offer_grenades(figure)
    if audience(table, figure):
        hint = "Once a game: Agents in sight within 10″ must pass Cool on 2d6, or lose their next move."
        options.append(Option("monologue", "Monologue", "message-circle", hint))
    return tuple(options)


def _has_a_shot(table: Spy, figure: Figure) -> bool:
    reach = max((ranges(figure, gun)[-1] for gun in guns(figure)), default=-1.0)
    for which, at in targets(table, figure) if reach > 0 else ():
        if (dist(figure.at, at) < reach + 1.1 or not table.setting.rules.premeasure) and sees(table, figure.at, at):
            with suppress(Refused):
                return bool(attack(table, figure, Order("shoot", (which,))))
    return bool(audience(table, figure))


def _has_a_throw(table: Spy, figure: Figure) -> bool:
    """Under fog anyone might be round the corner."""
    if not figure.grenades or "burst" in _declared(table, figure.id):
        return False
    reach = THROW + blast_radius(table, "frag") + 1
    return table.setting.rules.fog or any(
        hostile(figure, f) and dist(f.at, figure.at) <= reach for f in standing(table)
    )


def _attacked(table: Spy, step: Step) -> Id:
    """Whom an attack is made on, as far as Debonair is concerned."""
    if step.name == "burst":
        who, kind, path = step.args
        charmer = spared(table, table[who], kind, path[-1])
        return charmer.id if charmer else ""
    return str(step.args[1]) if step.name == "fire" else ""


@STEPS.add("declare")
def declare(table: Spy, who: Id) -> Rule[None]:
    """A figure may fire one weapon, and throw one grenade as well."""
    figure = table[who]
    if figure.status != "active":
        return
    seen = known(table, figure.side)
    may_act = (figure.side == AGENTS or table.ledger.alarm) and not figure.task
    may_act = may_act and all(name == "burst" for name in _declared(table, who))
    can_shoot = may_act and _has_a_shot(seen, figure)
    step = yield from choose(
        Choose(
            key="shoot",
            seat=figure.side,
            figure=who,
            prompt=f"{figure.name} may shoot",
            verbs=_VERBS,
            options=lambda: _options(seen, figure),
            accept=lambda order: attack(seen, figure, order),
            pass_label="Hold fire",
            forced=not (can_shoot or (may_act and _has_a_throw(seen, figure))),
            optional="" if can_shoot or table.ledger.alarm else QUIET_GRENADES,
        )
    )
    if step is None:
        return
    if (yield from keeps_nerve(table, who, _attacked(seen, step))):
        record(table, declared=(*table.ledger.declared, (figure.side, step)))
    table.then(declare(who))


@STEPS.add("volley")
def volley(table: Spy) -> None:
    """Grenades burst first, and then the guns fire."""
    declared = table.ledger.declared
    if bursts := [step for _, step in declared if step.name == "burst"]:
        record(table, declared=tuple(entry for entry in declared if entry[1].name != "burst"))
        table.then(*bursts, gunfire(tuple(step.args[0] for step in bursts)))
    elif declared:
        table.then(gunfire(()))


@STEPS.add("gunfire")
def gunfire(table: Spy, throwers: tuple[Id, ...]) -> None:
    """One who falls in a volley still fires in it, except a thrower: his shot comes after the blast."""
    stopped = [who for who in throwers if table[who].status != "active"]
    steps = [step for _, step in table.ledger.declared if step.args[0] not in stopped]
    record(table, declared=())
    table.then(*steps, aftermath(tuple(step.args[:2] for step in steps if step.name == "fire")))


@STEPS.add("fire")
def fire(
    table: Spy, who: Id, which: Id, weapon: str, need: int, sums: str, band: int = 0, situations: tuple[str, ...] = ()
) -> Rule[None]:
    """Only a save from an earlier release has its `sums` in words."""
    sums = sums or sums_of(weapon, band, situations)
    shooter, figure = table[who], table.pieces.get(which)
    target = figure or object_named(table, which) or shooter
    change(table, who, charmed=(), facing=bearing(shooter.at, target.at))
    if figure and who not in figure.shot_by:
        change(table, which, shot_by=(*figure.shot_by, who))
    hits = yield from roll(to_hit_roll(shooter, which, target.name, need, sums))
    table.emit(Fired(figure=who, target=which, start=shooter.at, end=target.at, hit=hits))
    if not WEAPONS[weapon].silenced:
        raise_alarm(table, "A gunshot", who, shooter.at, f"{shooter.name}’s {kit_name(weapon)} is not silenced.")
        give_away(table, who)
    if figure is None:
        if hits and isinstance(target, Thing) and breakable(table, target):
            change_thing(table, which, done=True)
            table.emit(Noted(text=f"{sentence(target.name)} goes dark"))
            take_effect(table, table.setting.terminals.get(which, Effects()), target.at)
            review_objectives(table)
    elif hits:
        yield from hit(table, which, deliberate=shooter.side == AGENTS)
    else:
        raise_alarm(table, "A missed shot", who, shooter.at, f"{shooter.name} misses {target.name}.")


@STEPS.add("misjudge")
def misjudge(table: Spy, who: Id, reason: str, which: Id = "", apart: float = 0.0, gun: str = "") -> Rule[None]:
    """The target was out of range. The shot is lost, and a jumpy Agent may loose it off anyway.

    Only a save from an earlier release has its `reason` in words.
    """
    figure = table[who]
    if target := table.pieces.get(which) or object_named(table, which):
        reason = f"{out_of_range(figure, target.name, apart, gun)}."
    table.emit(Noted(figure=who, text=f"{figure.name} is out of range", detail=reason))
    if figure.rank == "agent" and figure.cool < JUMPY_BELOW:
        fires = yield from roll(
            Roll(
                key="jumpy",
                figure=who,
                prompt=f"Does {figure.name} fire anyway?",
                read=lambda total, _: total == 1,
                tell=lambda did: (f"{figure.name} {'fires anyway' if did else 'holds fire'}", "A 1 fires."),
                side=figure.side,
                good=lambda did: not did,
            )
        )
        if fires:
            raise_alarm(table, "A jumpy shot", who, figure.at, f"{figure.name} fires from out of range.")


@STEPS.add("aftermath")
def aftermath(table: Spy, shots: tuple[tuple[Id, Id], ...]) -> None:
    """A silenced shot is silent only if its target is dead once all have fired, and nobody saw."""
    at_figures = [(who, target) for who, target in shots if target in table.pieces]
    for who, target in at_figures:
        if table[target].status != "dead":
            raise_alarm(table, "A survivor", target, table[who].at, f"{table[target].name} survives the shot.")
    check_witnesses(table, at_figures)
    use_escape_hatches(table)
