"""Moving, on foot or in a vehicle: charging, dragging a body, and what is done in passing."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, dist, floor
from typing import NamedTuple

from skirmish.engine.events import Moved
from skirmish.engine.questions import Option, Order, PickPath, PickPoint, Rule
from skirmish.engine.rehearsal import Rehearsal, outcomes
from skirmish.engine.scene import Peril, Preview, Row, Share
from skirmish.engine.values import Id, Path, Refused, counted, inches, percent, signed
from skirmish.geometry import plane
from skirmish.geometry.paths import Route
from skirmish.rules.chances import either
from skirmish.rules.kit import kit_named, without
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import route_to_touch, route_within, stride
from skirmish.rules.mission.moving import (
    MOST_WAYPOINTS,
    MOVE_GRAMMAR,
    SHUT,
    after_stride,
    move_pick,
    moves_about,
    walking_verb,
)
from skirmish.rules.mission.objectives import at_an_exit, review_objectives, try_to_escape
from skirmish.rules.mission.previews import RAISES_THE_ALARM, alarmed, chance_preview, extended
from skirmish.rules.mission.state import (
    DOWN,
    THING_RADIUS,
    VEHICLE_RADIUS,
    Thing,
    active,
    change_thing,
    figure_named,
    standing,
    thing_named,
    things,
    touching,
)
from skirmish.rules.mission.things import lying_about, take_up
from skirmish.rules.mission.triggers import spring_entered
from skirmish.rules.mission.vehicles import as_driven, check_road, has_room
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, ask, by_word, first_word, needing, placed
from ..book import (
    AGENTS,
    ANTAGONISTS,
    ARGH,
    CIVILIANS,
    DRAG,
    DRIVE,
    DRIVE_PER_TURN,
    OOF,
    QUIET_MOVE,
    RUN,
    SEATS,
    WALK,
    kit_name,
)
from ..combat import melee_modifiers, melee_pairs, melees, nerve, refuse_if_smitten, smitten
from ..guards import film, gets_past, give_away, raise_alarm
from ..risk import ground_preview, innocent_perils, party_moves, party_of, rehearsed, walk_preview, witnessing
from ..state import STEPS, Figure, Spy, bodies, by_brains, change

WALK_TO_GRAMMAR = Grammar("charge gate", "id", "shut?", points=(0, MOST_WAYPOINTS))
TRAILING = 0.8
"""How far behind a figure the body that he drags comes to rest."""
LARGEST_BRAWL = 3
"""Past this many figures a preview shows the charge's own pair, so that it stays quick."""


def has_ridden(figure: Figure) -> bool:
    """Of someone whose own move is still to come."""
    return bool(figure.riding and figure.moved)


def route_to(table: Spy, figure: Figure, waypoints: Path, allowance: float = RUN) -> Route:
    """The core's shortest legal way, with what this book forbids besides."""
    if has_ridden(figure):
        raise Refused(f"{figure.name} has been driven this turn, and cannot move on foot as well")
    route = route_within(table, figure, waypoints, allowance)
    for who, approach in figure.charmed:
        if who in table.pieces and table[who].standing and gets_past(route.points, table[who].at, approach):
            raise Refused(f"{table[who].name} will not let her past")
    # Contact is a melee, so no other kind of move may spare her the roll against Debonair.
    for other in standing(table) if figure.female else ():
        if smitten(figure, other) and other.id != figure.charged and touching(table, route.points[-1], other.at):
            raise Refused(f"To reach {other.name} she must charge him")
    return route


@STEPS.add("walk")
def walk(
    table: Spy, who: Id, path: Path, shut_behind: bool, verb: str = "", charged: Id = "", dragged: Id = ""
) -> None:
    """The whole move is made first; then each watcher on the way gets his chance to notice it.

    Only a save from an earlier release has a `verb`.
    """
    if charged or dragged:
        verb = f"charges {table[charged].name}" if charged else f"drags {table[dragged].name}"
    route, trail = stride(table, who, path, lambda far: verb or ("runs" if far > WALK else "moves"), shut=shut_behind)
    after_stride(table, who, route, trail)


@STEPS.add("arrive")
def arrive(table: Spy, who: Id) -> None:
    """What comes of ending a move somewhere, or of staying there."""
    figure = table[who]
    spring_entered(table, who)
    if figure.side == AGENTS:
        for other in standing(table):
            if other.captive and touching(table, figure.at, other.at):
                change(table, other.id, captive=False, side=AGENTS)
                detail = "From next turn they move with the Agents, and can be seen and heard."
                table.note(who, f"{figure.name} frees {other.name}", detail)
    for item in wanted_items(table, figure):
        if touching(table, figure.at, item.at, THING_RADIUS):
            take_up(table, who, item)
    review_objectives(table)
    if figure.side == AGENTS and not table.ledger.alarm:
        table.then(film(who))
    if at_an_exit(table, figure):
        table.then(leave(who))


def wanted_items(table: Spy, figure: Figure) -> list[Thing]:
    """Loose items that a figure would pick up. Antagonists leave alone what they are not sent to fetch."""
    if figure.side == AGENTS or table.setting.battle:
        return lying_about(table)
    sought = [goal.target for goal in table.setting.objectives if (goal.kind, goal.side) == ("take", figure.side)]
    return [item for item in lying_about(table) if item.id in sought] if sought else []


leave = STEPS.add("leave")(try_to_escape)


# Move.


def _offer_move(table: Spy, figure: Figure) -> Iterator[Offer]:
    offer = Offer("Get out" if figure.riding else "Move", "footprints", "Walk 15″, or run 20″.")
    if has_ridden(figure):
        yield offer._replace(targets=(), none="Not in a turn in which he was driven")
    else:
        quiet = ((QUIET_MOVE, "quiet"),) if figure.side == AGENTS and not table.ledger.alarm else ()
        yield offer._replace(pick=move_pick(table, figure, (*quiet, (WALK, "walk"), (RUN, "run"))))


def _accept_move(table: Spy, figure: Figure, order: Order) -> Plan:
    route = route_to(table, figure, order.points)
    return (walk(figure.id, route.points, SHUT in order.words), arrive(figure.id))


def _walks(table: Spy, figure: Figure) -> Iterator[Order]:
    """Not runs, which would spoil his aim."""
    return (Order("move", points=(end,)) for end in moves_about(move_pick(table, figure, ((WALK, "walk"),))))


MOVE = Verb(MOVE_GRAMMAR, _offer_move, _accept_move, preview=walk_preview, candidates=_walks)

# Charge.


def _offer_charge(table: Spy, figure: Figure) -> Iterator[Offer]:
    foes = placed(other for other in standing(table) if other.side != figure.side and not other.captive)
    hint = "Move into contact, and fight in the Melee Phase."
    yield Offer("Charge", "swords", hint, foes, none="Nobody is within reach")


def _accept_charge(table: Spy, figure: Figure, order: Order) -> Plan:
    target = figure_named(table, first_word(order, "whom to charge"))
    if target.side == figure.side or not target.standing or target.captive:
        raise Refused(f"{target.name} is not someone to fight")
    if target.riding:
        raise Refused(f"{target.name} is in a vehicle")
    refuse_if_smitten(figure, target)
    charging = figure._replace(charged=target.id)
    path = route_to_touch(table, charging, target.at, RUN, via=order.points, router=route_to).points
    shut = SHUT in order.words[1:]
    return (walk(figure.id, path, shut, "", target.id), engage(figure.id, target.id), arrive(figure.id))


@STEPS.add("engage")
def engage(table: Spy, who: Id, target: Id) -> None:
    change(table, who, charged=target)


def _staying(made: Rehearsal[Spy], attacker: Figure, target: Figure) -> tuple[Fraction, list[Row], str]:
    """The chance that someone who is charged is still there to fight. If it cannot be known, a proviso instead."""
    table = made.table
    if target.status != "active":
        return Fraction(1), [], ""
    if target.side == CIVILIANS:
        return Fraction(1), [Row("He wanders first, and may walk away")], ", if he stays"
    if table.ledger.roused:
        if by_brains([target, attacker])[0] is attacker:
            return Fraction(1), [Row("He moves later, and may walk away")], ", if he stays"
    elif target.duty and target.duty.veiled:
        if target.duty.paused < table.turn:
            return Fraction(1), [Row("He stays to be fought", "unknown", True)], ", if he stays"
    elif target.duty:
        moves = outcomes(table, *party_moves(made, party_of(table, target.id)))
        stays = moves.chance(lambda w: touching(table, w.pieces[target.id].at, attacker.at))
        return stays, [Row("He stays to be fought", percent(stays), stays < 1)], ""
    return Fraction(1), [], ""


def _charge_preview(before: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = rehearsed(before, *plan)
    approach = ground_preview(before, figure, order, made)
    table, who, foe = made.table, figure.id, order.words[0]
    attacker, target = table[who], table[foe]
    pairs = tuple(pair for pair in melee_pairs(table) if who in pair or foe in pair)
    rows = []
    if len(set(sum(pairs, ()))) > LARGEST_BRAWL:
        pairs = tuple(pair for pair in pairs if who in pair and foe in pair)
        rows.append(Row("These two alone; others join in"))
    dares, steeling = nerve(attacker, target)
    stays, leaving, proviso = _staying(made, attacker, target)
    fight, fought = outcomes(table, *melees(pairs)), dares * stays
    down = fought * fight.chance(lambda w: w.pieces[foe].status in DOWN)
    killed = fought * fight.chance(lambda w: w.pieces[foe].status == "dead")
    hurt = fought * fight.chance(lambda w: w.pieces[who].status in DOWN or w.pieces[who].brawn < attacker.brawn)
    for fighter in (attacker, target):
        modifiers = melee_modifiers(fighter)
        reasons, bonus = ", ".join(m.reason for m in modifiers), sum(m.amount for m in modifiers)
        rows.append(Row(f"{fighter.name}: {reasons}", f"d6{signed(bonus)}"))
    rows += [
        *steeling,
        *leaving,
        Row("Killed / knocked out", f"{percent(killed)} / {percent(down - killed)}"),
        Row(f"{attacker.name} is hurt", percent(hurt)),
    ]
    seen, marks = witnessing(table, target.at, [foe])
    tag, perils = f"{percent(down)} to put down{proviso}", innocent_perils(attacker, [target])
    if not table.ledger.alarm:
        noisy = fought * fight.chance(alarmed)
        on_the_way = approach.danger or Fraction(0)
        if not marks:
            seen.append(Row(f"Only a win by {OOF if table.setting.rules.silent_knockouts else ARGH} or more is silent"))
        rows += [*seen, Row("Alarm on the way", percent(on_the_way), True)]
        rows.append(Row("Alarm from the fight", percent(noisy), True))
        why = "from witnesses" if marks else "from a noisy fight"
        tag += f" · Alarm {f'{percent(on_the_way)} on the way, ' if on_the_way else ''}{percent(noisy)} {why}"
        perils.append(Peril(RAISES_THE_ALARM, either([on_the_way, noisy])))
    bar = (Share("Killed", killed, "ours"), Share("Knocked out", down - killed, "attention"))
    shown = chance_preview(down, f"to put {target.name} down{proviso}", rows, bar)
    return extended(shown._replace(tag=tag), marks=(*approach.marks, *marks), perils=perils)


CHARGE = Verb(WALK_TO_GRAMMAR, _offer_charge, _accept_charge, preview=_charge_preview)

# Drag.


def _draggable(table: Spy, figure: Figure) -> list[Figure]:
    return [b for b in bodies(table) if not (figure.riding or b.moved) and touching(table, figure.at, b.at)]


def _offer_drag(table: Spy, figure: Figure) -> Iterator[Offer]:
    near, hint = _draggable(table, figure), "Drag the body up to 5″. End at a hiding place to put it out of sight."
    if not near and bodies(table):
        yield Offer("Drag", "hand", hint, (), none="Start the turn touching a body")
    for body in near:
        pick = move_pick(table, figure, ((DRAG, "drag"),))
        yield Offer("Drag" if len(near) == 1 else body.name, "hand", hint, words=(body.id,), pick=pick)


def _accept_drag(table: Spy, figure: Figure, order: Order) -> Plan:
    body = figure_named(table, first_word(order, "a body"))
    if body.standing:
        raise Refused(f"{body.name} is on his feet")
    if body.moved:
        raise Refused(f"{body.name} has already been dragged this turn")
    if figure.riding or not touching(table, figure.at, body.at):
        raise Refused(f"{figure.name} must start the turn touching {body.name}")
    path = route_to(table, figure, order.points, DRAG).points
    shut = SHUT in order.words[1:]
    return (walk(figure.id, path, shut, "", "", body.id), dump(figure.id, body.id, path), arrive(figure.id))


@STEPS.add("dump")
def dump(table: Spy, who: Id, which: Id, path: Path) -> None:
    """The body ends just behind whoever dragged it, on his side of any door that he shut."""
    figure = table[who]
    walked = plane.length(path) if figure.at == path[-1] else plane.nearest_on(path, figure.at)[1]
    behind = plane.point_along(path, max(0.0, walked - TRAILING))[0]
    clear = not table.setting.board.footing.obstacle(behind, table.ledger.doors.shut)
    change(table, which, at=behind if clear and touching(table, figure.at, behind) else figure.at, moved=walked)
    for container in things(table, "container"):
        if touching(table, figure.at, container.at, THING_RADIUS):
            body = change(table, which, hidden=True, at=figure.at)
            table.note(who, f"{figure.name} hides {body.name} in the {container.name}")
            return


_DRAG = Grammar("drag gate 12,8", "id", "shut?", points=(1, MOST_WAYPOINTS))
DRAG_BODY = walking_verb(_DRAG, _offer_drag, _accept_drag, walk_preview)


# What costs none of the move: charming a Guard, working a door, and dropping a weapon.


def _offer_charm(table: Spy, figure: Figure) -> Iterator[Offer]:
    if "sex appeal" in figure.abilities and figure.side == AGENTS and not table.ledger.alarm:
        guards = placed(g for g in active(table, ANTAGONISTS) if g.duty and g.id not in dict(figure.charmed))
        hint = "A Guard ignores her until she attacks, but will not let her past. It costs no movement."
        yield Offer("Charm", "heart", hint, guards, none="No Guard is left to charm")


def _accept_charm(table: Spy, figure: Figure, order: Order) -> Plan:
    guard = figure_named(table, first_word(order, "a Guard"))
    if "sex appeal" not in figure.abilities or figure.side != AGENTS:
        raise Refused(f"{figure.name} does not have Sex Appeal")
    if table.ledger.alarm:
        raise Refused("It is too late for that: the Alarm is up")
    if not guard.duty or guard.status != "active":
        raise Refused("It works only on Guards")
    if guard.id in dict(figure.charmed):
        raise Refused(f"{guard.name} is already charmed")
    return (charm(figure.id, guard.id),)


@STEPS.add("charm")
def charm(table: Spy, who: Id, guard: Id) -> None:
    figure = table[who]
    change(table, who, charmed=(*figure.charmed, (guard, plane.bearing(table[guard].at, figure.at))))
    table.note(who, f"{figure.name} charms {table[guard].name}", "He ignores her, but will not let her past.")


def check_on_foot(table: Spy, figure: Figure) -> None:
    if figure.riding:
        raise Refused(f"{figure.name} is in a vehicle")


def _accept_drop(table: Spy, figure: Figure, order: Order) -> Plan:
    weapon = kit_named(first_word(order, "a weapon"), figure.weapons, f"{figure.name} has no such weapon")
    return (drop(figure.id, weapon),)


@STEPS.add("drop")
def drop(table: Spy, who: Id, weapon: str) -> None:
    figure = change(table, who, weapons=without(table[who].weapons, weapon))
    table.note(who, f"{figure.name} throws away the {kit_name(weapon)}")


CHARM = Verb(Grammar("charm gate", "id"), _offer_charm, _accept_charm, preview=walk_preview, free=True)
OPEN, CLOSE = (needing(check_on_foot, replace(verb, preview=walk_preview)) for verb in door_verbs())
DROP = Verb[Spy, Figure](Grammar("drop cosh", "kit"), lambda table, figure: (), _accept_drop, free=True)


# Boarding and driving. A vehicle earns a turn of 90° for each full 5" driven, and may save them up.

STRAIGHT = 1.0
"""A change of course under this many degrees is not a turn."""
TURNING_GRAMMAR = by_word(Grammar("face 10,5", points=(1, 1)))


class Drive(NamedTuple):
    """A vehicle's way, its facing at the end, and the turns that it has earned and not spent."""

    path: Path
    facing: float
    banked: int


def riders(table: Spy, vehicle: Id) -> list[Figure]:
    return [figure for figure in standing(table) if figure.riding == vehicle]


def _seat_riders(table: Spy, which: Id) -> None:
    vehicle = thing_named(table, which, "vehicle")
    for rider, (forward, right) in zip(riders(table, which), SEATS, strict=False):
        at = plane.ahead(plane.ahead(vehicle.at, vehicle.facing, forward), vehicle.facing + 90, right)
        # Tight against a wall a seat would overhang it, so the rider is taken to be at the centre.
        fits = not table.setting.board.footing.obstacle(at, table.ledger.doors.shut)
        change(table, rider.id, at=at if fits else vehicle.at, facing=vehicle.facing)


def _offer_board(table: Spy, figure: Figure) -> Iterator[Offer]:
    if not figure.riding and (vehicles := placed(things(table, "vehicle"))):
        hint = "Walk to a vehicle and get in. That ends the move."
        yield Offer("Board", "car", hint, vehicles, none="No vehicle is within reach")


def _accept_board(table: Spy, figure: Figure, order: Order) -> Plan:
    vehicle = thing_named(table, first_word(order, "a vehicle"), "vehicle")
    aboard = riders(table, vehicle.id)
    if figure.riding == vehicle.id:
        raise Refused(f"{figure.name} is already aboard")
    if len(aboard) >= len(SEATS) or any(rider.side != figure.side for rider in aboard):
        raise Refused("There is no seat to be had")
    path = route_to_touch(table, figure, vehicle.at, RUN, VEHICLE_RADIUS, via=order.points, router=route_to).points
    return (walk(figure.id, path, SHUT in order.words[1:]), board(figure.id, vehicle.id), arrive(figure.id))


@STEPS.add("board")
def board(table: Spy, who: Id, which: Id) -> None:
    vehicle, figure = thing_named(table, which, "vehicle"), table[who]
    free = all(rider.side == figure.side for rider in riders(table, which))
    if free and touching(table, figure.at, vehicle.at, VEHICLE_RADIUS):
        change(table, who, riding=which, moved=max(figure.moved, plane.BASE))
        _seat_riders(table, which)
        table.note(who, f"{figure.name} gets into the {vehicle.name}")


BOARD = Verb(WALK_TO_GRAMMAR.like("board car"), _offer_board, _accept_board, preview=walk_preview)


def _turns_needed(facing: float, wanted: float) -> int:
    return ceil((abs(plane.turn_between(facing, wanted)) - STRAIGHT) / 90)


def course(vehicle: Thing, waypoints: Path) -> Drive:
    """Before a turn that it has not earned, a vehicle runs straight on until it has."""
    path, facing, spent = [vehicle.at], vehicle.facing, 0
    for point in waypoints:
        while dist(path[-1], point) > 0.05:
            driven = plane.length(tuple(path)) + plane.SLACK
            earned, needed = floor(driven / DRIVE_PER_TURN), _turns_needed(facing, plane.bearing(path[-1], point))
            if spent + needed <= earned:
                facing, spent = plane.bearing(path[-1], point), spent + needed
                path.append(point)
            else:
                path.append(plane.ahead(path[-1], facing, (earned + 1) * DRIVE_PER_TURN - driven + plane.SLACK))
    return Drive(tuple(path), facing, floor((plane.length(tuple(path)) + plane.SLACK) / DRIVE_PER_TURN) - spent)


def _offer_drive(table: Spy, figure: Figure) -> Iterator[Offer]:
    if not figure.riding:
        return
    vehicle = thing_named(table, figure.riding, "vehicle")
    offer = Offer("Drive", "car", "Up to 40″, with a turn of 90° earned by each 5″. It raises the Alarm.")
    if vehicle.done:
        yield offer._replace(targets=(), none="It has already been driven this turn")
    else:
        yield offer._replace(pick=PickPath(vehicle.at, lambda waypoints: waypoints))


def _accept_drive(table: Spy, figure: Figure, order: Order) -> Plan:
    if not figure.riding:
        raise Refused(f"{figure.name} is not in a vehicle")
    vehicle = thing_named(table, figure.riding, "vehicle")
    if vehicle.done:
        raise Refused(f"The {vehicle.name} has already been driven this turn")
    path = course(vehicle, order.points).path
    if len(path) < 2:
        raise Refused("Say where to drive")
    if plane.length(path) > DRIVE + 2 * plane.SLACK:
        raise Refused(f"That is {inches(plane.length(path))}, and the most is {inches(DRIVE)}")
    if not has_room(table, path):
        raise Refused("There is no room for it there. It runs 5″ straight to earn each turn")
    check_road(table, vehicle, riders(table, vehicle.id), path)
    return (drive(figure.id, order.points),)


def _drives(table: Spy, figure: Figure) -> Iterator[Order]:
    """Straight on, and towards each of eight points of the compass, which needs room for turning."""
    if figure.riding:
        vehicle = thing_named(table, figure.riding, "vehicle")
        ends = [plane.ahead(vehicle.at, vehicle.facing, DRIVE * share) for share in (1, 0.9, 0.75, 0.5, 0.25)]
        ends += [plane.ahead(vehicle.at, way, DRIVE * share) for way in range(0, 360, 45) for share in (0.85, 0.5)]
        yield from (Order("drive", points=(end,)) for end in ends)


_DRIVE = Grammar("drive 30,5 30,20", points=(1, MOST_WAYPOINTS))
DRIVE_VEHICLE = Verb(_DRIVE, _offer_drive, _accept_drive, preview=walk_preview, candidates=_drives)


def _as_driven(table: Spy, vehicle: Thing, meant: Drive) -> Drive:
    """There is no ramming. One that is stopped short loses the turns in its bank."""
    path = as_driven(table, vehicle, riders(table, vehicle.id), meant.path)
    return meant if path == meant.path else Drive(path, plane.last_heading(path, vehicle.facing), 0)


@STEPS.add("drive")
def drive(table: Spy, who: Id, waypoints: Path) -> None:
    driver = table[who]
    vehicle = thing_named(table, driver.riding, "vehicle")
    path, facing, banked = _as_driven(table, vehicle, course(vehicle, waypoints))
    change_thing(table, vehicle.id, at=path[-1], facing=facing, done=True)
    _seat_riders(table, vehicle.id)
    for rider in riders(table, vehicle.id):
        change(table, rider.id, moved=RUN)
        spring_entered(table, rider.id, path)
    text = f"{driver.name} drives the {vehicle.name}"
    table.emit(Moved(figure=vehicle.id, path=path, text=text, detail=f"{inches(round(plane.length(path), 1))}."))
    raise_alarm(table, "A vehicle", who, vehicle.at, f"The {vehicle.name}’s engine roars.")
    give_away(table, who)
    observe(table, who, path if table.setting.fog else ())
    table.then(*(arrive(rider.id) for rider in riders(table, vehicle.id)))
    if banked:
        table.then(steer(who, banked))


@STEPS.add("steer")
def steer(table: Spy, who: Id, banked: int) -> Rule[None]:
    """Turns left in the bank may be spent at the end of the drive. The rest are lost."""
    driver = table[who]
    if driver.status != "active":
        return
    vehicle = thing_named(table, driver.riding, "vehicle")

    def accept(order: Order) -> float:
        if not order.points or order.points[0] == vehicle.at:
            raise Refused("Point where it should face")
        wanted = plane.bearing(vehicle.at, order.points[0])
        if _turns_needed(vehicle.facing, wanted) > banked:
            raise Refused("Only one turn of 90° is banked")
        return wanted

    option = Option("face", "Turn", "rotate-cw", "Point where it should face.", PickPoint())
    prompt = f"The {vehicle.name} has {counted(banked, 'turn')} banked"
    facing = yield from ask(driver, prompt, option, accept=accept, otherwise="Keep straight")
    if facing is not None:
        change_thing(table, vehicle.id, facing=facing)
        _seat_riders(table, vehicle.id)
        table.note(who, f"{driver.name} swings the {vehicle.name} round")
