"""The order of play, and what a figure is asked when it is his turn to move or to shoot.

It ends with the hooks by which this book has its say in the shared rules.
"""

from collections.abc import Container, Iterable
from dataclasses import replace
from random import Random
from typing import Self

from skirmish.engine.questions import Choose, Order, Rule, choose
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Point, listed
from skirmish.engine.world import AnyWorld, Step
from skirmish.geometry.paths import Route
from skirmish.rules.mission.activation import LOUD_ATTACKS, Activation
from skirmish.rules.mission.contest import lead_of
from skirmish.rules.mission.darkness import DARK_SIGHT
from skirmish.rules.mission.fog import searched
from skirmish.rules.mission.inches import no_room
from skirmish.rules.mission.memory import Look, eyes_of
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.ruses import AMBUSH, HIDE, PEEK
from skirmish.rules.mission.signs import signs
from skirmish.rules.mission.state import STANDING, Thing, Trail, active, change_thing, stage_turn, standing, things
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn, judge, start_mission
from skirmish.rules.mission.unease import keep_vigil
from skirmish.rules.mission.views import known
from skirmish.rules.updates import defaults_of, replaced
from skirmish.rules.verbs import Plan, Verb
from . import guards
from .book import AGENTS, ANTAGONISTS, CIVILIANS
from .combat import keeps_nerve, melee_pairs, melees, wake_up
from .state import STEPS, Figure, Phase, Setting, Spy, by_brains, change, record
from .verbs.gadgets import GADGET_VERBS
from .verbs.moving import BOARD, CHARGE, CHARM, CLOSE, DRAG_BODY, DRIVE_VEHICLE, DROP, MOVE, OPEN, arrive
from .verbs.ruses import RUSES
from .verbs.shooting import MONOLOGUE, SHOOT, THROW_GRENADE, attacked, has_a_shot, has_a_throw, holding_fire, volley
from .verbs.tasks import APPROACH, DOING, FINISH, PICK, SEARCH, USE, complete_task

QUIET_PHASES = (Phase.AGENTS, Phase.GUARDS, Phase.SHOOTING, Phase.MELEE, Phase.END)
ROUSED_PHASES = (Phase.EVERYONE, Phase.SHOOTING, Phase.MELEE, Phase.END)

_PLAIN = (DRIVE_VEHICLE, MOVE, CHARGE, PICK, USE, FINISH, SEARCH, DRAG_BODY, APPROACH, BOARD, CHARM, OPEN, CLOSE, DROP)
_MOVING = (*_PLAIN, *RUSES, *GADGET_VERBS)
_SHOOTING = (SHOOT, THROW_GRENADE, MONOLOGUE)
ATTACKS = frozenset(verb.word for verb in _SHOOTING)
_MOVES = frozenset(verb.word for verb in _MOVING)
_ON_THE_SPOT = frozenset(verb.word for verb in _MOVING if verb.free or verb.word in DOING)
_RESTED = defaults_of(Figure, "moved", "task", "charged", "nerve", "shot_by", "pounced")
_DOOR_WORK = frozenset({OPEN.word, CLOSE.word, PEEK})


class Go(Activation[Spy, Figure]):
    """A figure's go is in two parts: his move, and later his attacks, which are only declared at first."""

    keys = ("move", "spellbound", "door", "shoot")
    walks = ("move", "charge", "approach", "board", "drag", HIDE)

    def barred(self, table: Spy, figure: Figure, verb: Verb[Spy, Figure]) -> str:
        return holding_fire(table, figure, verb.word) if verb.word in ATTACKS else ""

    def is_offered(self, table: Spy, figure: Figure, verb: Verb[Spy, Figure]) -> bool:
        return not self.barred(table, figure, verb)

    def declared(self, table: Spy) -> Plan:
        return tuple(step for _, step in table.ledger.declared)

    def preview(self, table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
        if order.verb in ATTACKS and not table.setting.rules.premeasure:
            return Preview("?", "No measuring before you declare", tag="Declare")
        return super().preview(table, figure, order, plan)

    def ask(self, table: Spy, figure: Figure) -> Choose[Plan]:
        if figure.spellbound != table.turn:
            rest = "Stay aboard" if figure.riding else "Stand still"
            return self.question(table, figure, key="move", prompt=f"{figure.name} moves", pass_label=rest, only=_MOVES)
        # A Monologue holds his feet, not his hands.
        prompt = f"{figure.name} is spellbound, and cannot move"
        asked = self.question(
            table, figure, key="spellbound", prompt=prompt, pass_label="Stand still", only=_ON_THE_SPOT
        )
        asked.forced = all(option.barred for option in asked.options())
        return asked

    def take(self, table: Spy, who: Id) -> Rule[None]:
        """His move. Debonair is rolled for between an order and its steps, and if it stops her she chooses again."""
        if table[who].status != "active":
            return
        question = self.ask(table, table[who])
        plan = yield from choose(question)
        if plan is None:
            table.then(arrive(who))
            return
        order = question.accepted
        if order.verb in ("charge", "finish", AMBUSH) and not (yield from keeps_nerve(table, who, order.words[0])):
            table.then(move(who))
        elif self.verbs[order.verb].free:
            table.then(*plan, move(who))
        elif order.verb == "move":
            table.then(*plan)
            # Under fog a move may be cut short, so there is no telling yet where it ends.
            if table.setting.fog or table.setting.space.doors_at_hand(order.points[-1]):
                table.then(at_the_door(who))
        else:
            table.then(*plan)


GO = Go((*_MOVING, *_SHOOTING))


@STEPS.add("set_up")
def set_up(table: Spy) -> None:
    start_mission(table)
    if table.ledger.alarm:
        spring(table, "alarm")


@STEPS.add("turn")
def turn(table: Spy) -> None:
    begin_turn(table)
    table.pieces = {who: _rested(figure) for who, figure in table.pieces.items()}
    for vehicle in things(table, "vehicle"):
        if vehicle.done:
            change_thing(table, vehicle.id, done=False)
    keep_vigil(table)
    guards.check_alarm_status(table)
    spring_due(table)
    table.then(movement_phase(), shooting_phase(), melee_phase(), end_phase())


def _rested(figure: Figure) -> Figure:
    """Last turn's fire is remembered for one more; everything else of that turn is forgotten."""
    if figure.duty and figure.duty.heard:
        figure = figure._replace(duty=figure.duty._replace(heard=()))
    fought = figure.charged or figure.pounced or figure.shot_by or figure.shot_by_before or figure.nerve
    if figure.moved or figure.task or fought:
        figure = replaced(figure, {**_RESTED, "shot_by_before": figure.shot_by})
    return figure


@STEPS.add("movement_phase")
def movement_phase(table: Spy) -> None:
    """An Alarm raised during this phase leaves its order and its restrictions as they were."""
    roused = table.ledger.alarm
    record(table, roused=roused, phase=Phase.EVERYONE if roused else Phase.AGENTS)
    movers = active(table, AGENTS) + (active(table, ANTAGONISTS) if roused else [])
    table.then(*(move(figure.id) for figure in by_brains(movers, lead_of(table))), scripted_moves())


@STEPS.add("move")
def move(table: Spy, who: Id) -> Rule[None]:
    """The core's `act`, under the id that this system's saves know it by."""
    return GO.take(table, who)


@STEPS.add("at_the_door")
def at_the_door(table: Spy, who: Id) -> Rule[None]:
    """A figure who stops against a door may open or close it without going through."""
    figure = table[who]
    if figure.status == "active" and table.setting.space.doors_at_hand(figure.at):
        prompt = f"{figure.name} is at a door"
        question = GO.question(table, figure, key="door", prompt=prompt, pass_label="Leave it", only=_DOOR_WORK)
        question.forced = not question.options()
        if plan := (yield from choose(question)):
            table.then(*plan, guards.film(who))


@STEPS.add("scripted_moves")
def scripted_moves(table: Spy) -> None:
    if not table.ledger.roused:
        record(table, phase=Phase.GUARDS)
        is_amiss = bool(signs(table))
        stirring = [figure for figure in active(table, ANTAGONISTS) if is_amiss or guards.may_stir(table, figure)]
        table.then(*(guards.guard_move(figure.id) for figure in by_brains(stirring)))
    table.then(*(guards.wander(figure.id) for figure in active(table, CIVILIANS)), guards.find_bodies())


@STEPS.add("shooting_phase")
def shooting_phase(table: Spy) -> None:
    record(table, phase=Phase.SHOOTING)
    sign = -1 if table.setting.rules.shooting_order == "highest-cool" else 1

    equals: dict[tuple[bool, int], list[Id]] = {}
    for side in (AGENTS, ANTAGONISTS):
        for figure in table.pieces.values():
            if figure.side == side and figure.status in STANDING:
                equals.setdefault(("quick draw" not in figure.abilities, sign * figure.cool), []).append(figure.id)
    table.then(*[take_aim(tuple(equals[turn])) for turn in sorted(equals)])


@STEPS.add("take_aim")
def take_aim(table: Spy, equals: tuple[Id, ...]) -> None:
    """Antagonists hold their fire until the Alarm, which an earlier shot this turn may have raised."""
    if ready := equals if table.ledger.alarm else [who for who in equals if table.pieces[who].side == AGENTS]:
        table.then(*map(declare, ready), volley())


def _sighted(table: Spy, side: str) -> Spy:
    """Where a side knows its targets to be. Without fog, that is where they are."""
    return known(table, side) if table.setting.fog else table


@STEPS.add("declare")
def declare(table: Spy, who: Id) -> Rule[None]:
    """He is asked again after each attack, though a person is not troubled unless there is something to aim at."""
    figure = table[who]
    if figure.status != "active":
        return
    prompt = f"{figure.name} may shoot"
    question = GO.question(table, figure, key="shoot", prompt=prompt, pass_label="Hold fire", only=ATTACKS)
    seen = None if holding_fire(table, figure, "shoot") else _sighted(table, figure.side)
    if not (seen and has_a_shot(seen, figure)):
        question.forced = not (seen and has_a_throw(seen, figure))
        question.optional = "" if table.ledger.alarm else LOUD_ATTACKS
    if plan := (yield from choose(question)):
        if (yield from keeps_nerve(table, who, attacked(table, plan[0]))):
            record(table, declared=(*table.ledger.declared, (figure.side, plan[0])))
        table.then(declare(who))


@STEPS.add("melee_phase")
def melee_phase(table: Spy) -> None:
    record(table, phase=Phase.MELEE)
    table.then(*melees(melee_pairs(table)))


@STEPS.add("end_phase")
def end_phase(table: Spy) -> None:
    record(table, phase=Phase.END)
    table.then(*(complete_task(figure.id) for figure in standing(table) if figure.task), wake_up(), judge())


# Where this book has its say in the shared rules.


class Rules(Setting):
    own_steps = (STEPS,)
    activation = GO
    dark_sight = DARK_SIGHT
    open_steps = frozenset(
        {
            "deploy",
            "set_up",
            "vary",
            "turn",
            "movement_phase",
            "move",
            "at_the_door",
            "scripted_moves",
            "guard_move",
            "wander",
        }
        | {"find_bodies", "shooting_phase", "take_aim", "declare", "volley", "melee_phase", "end_phase"}
        | {"complete_task", "wake_up", "judge"}
    )

    def leads(self, figure: Figure) -> bool:
        return figure.rank != "civilian"

    def hits_left(self, figure: Figure) -> float:
        return figure.hits_left

    def moved(self, table: Spy, who: Id, route: Route) -> None:
        if route.cost:
            charmed = guards.charmed_after(table, table[who], route.points)
            change(table, who, moved=max(route.cost, table[who].moved), riding="", charmed=charmed)

    def watch(self, table: Spy, who: Id, trail: Trail) -> None:
        table.then(*guards.notices(table, table[who], trail))

    def set_off_alarm(self, table: Spy, who: Id, at: Point) -> None:
        guards.raise_alarm(table, "The scenario", "", at, "It could not be helped.")

    def switch_off(self, table: Spy, names: tuple[Id, ...], who: Id) -> None:
        """A camera that was placed freely has no id in the scenario, and goes with any that has."""
        own = {camera.id for camera in self.suggested_cameras}
        live = (camera for camera in things(table, "camera") if not camera.done)
        cameras = [camera for camera in live if camera.id in names or (own and camera.id not in own)]
        for camera in cameras:
            change_thing(table, camera.id, done=True)
        if cameras:
            table.note("", f"{listed(c.name for c in cameras)} {'go' if cameras[1:] else 'goes'} dark")

    def trackers(self, table: Spy) -> tuple[str, ...]:
        """Without fog, the hunting Antagonists still act only on what they have seen."""
        if self.fog:
            return self.sides
        return (ANTAGONISTS,) if table.ledger.alarm and not self.battle else ()

    def after_looking(self, table: Spy) -> None:
        trouble = table.ledger.trouble
        if trouble and searched(table, active(table, ANTAGONISTS), trouble):
            record(table, trouble=None)

    def shown_by(self, table: Spy, thing: Thing) -> Iterable[Figure | Thing]:
        return (*(figure for figure in table.pieces.values() if figure.riding == thing.id), thing)

    def outwardly(self, figure: Figure) -> Figure:
        """That he is a Guard shows, and whether he has stopped to listen. Where he goes next does not."""
        duty = figure.duty
        if duty:
            bare = Duty(figure.at, figure.facing, veiled=True)
            duty = bare._replace(paused=duty.paused, listening=duty.listening, heard=duty.heard)
        return figure._replace(duty=duty, holds=False, hatch=None)

    def imagine(self, table: Spy, side: str, chance: Random) -> None:
        """Those who post the Guards are told the zone in which the Agents start."""
        if side == AGENTS or stage_turn(table) or not (self.fog and self.deployment.start):
            return
        look = Look(table, eyes_of(table, side))
        unseen = [at for at in self.board.stands_in(self.deployment.start) if not look.base(at)]
        for agent in active(table, AGENTS):
            free = [at for at in unseen if not no_room(table, agent, at)]
            if free and not look.base(agent.at):
                change(table, agent.id, at=chance.choice(free))

    def without_secrets(self, side: str) -> Self:
        told = super().without_secrets(side)
        return replace(told, suggested_duties={}, suggested_cameras=()) if self.fog and side == AGENTS else told

    def known_agenda(self, world: AnyWorld, view: AnyWorld) -> tuple[Step, ...]:
        """Of those who are to shoot together, the ones in view."""
        steps = []
        for step in world.agenda:
            if step.name == "take_aim":
                if equals := tuple(who for who in step.args[0] if who in view.pieces):
                    steps.append(take_aim(equals))
            elif step.name in self.open_steps and all(who in view.pieces for who in step.args):
                steps.append(step)
        return tuple(steps)

    def as_remembered(self, body: Figure, at: Point, *, missing: bool) -> Figure:
        return body._replace(at=at, hidden=missing)

    def conceal(self, table: Spy, side: str, view: AnyWorld) -> AnyWorld:
        """Shots that are declared and not yet fired are secret with or without fog."""
        ledger, pieces = view.ledger, view.pieces
        if any(owner != side for owner, _ in ledger.declared):
            ledger = ledger._replace(declared=tuple(entry for entry in ledger.declared if entry[0] == side))
        if self.fog:
            finders = tuple(pair for pair in ledger.finders if pair[0] in pieces)
            ledger = ledger._replace(finders=finders, trouble=ledger.trouble if side == ANTAGONISTS else None)
            pieces = {who: _naming_only(figure, pieces) for who, figure in pieces.items()}
        return view if ledger is view.ledger else view._replace(pieces=pieces, ledger=ledger)


def _naming_only(figure: Figure, seen: Container[Id]) -> Figure:
    """A Guard does not know whom he heard."""
    if figure.duty and figure.duty.heard:
        return figure._replace(duty=figure.duty._replace(heard=tuple(who for who in figure.duty.heard if who in seen)))
    return figure
