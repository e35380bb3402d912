"""A round: everyone takes a turn in order of Reaction, and then the clock moves on.

It ends with the hooks by which this book has its say in the shared rules.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import floor
from random import Random
from typing import Any, Self

from skirmish.engine.questions import PASS, Choose, Order, Rule
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import NEXT_TURN, TIMEOUT, AnyWorld
from skirmish.geometry.plane import nearest_on
from skirmish.geometry.space import Grid
from skirmish.rules.mission.activation import Activation, act
from skirmish.rules.mission.contest import lead_of
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.gadget_verbs import gadget_verbs, put_to_sleep
from skirmish.rules.mission.memory import Look, eyes_of
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.ruses import PEEK_VERB, lure_verbs
from skirmish.rules.mission.signs import look_for_signs
from skirmish.rules.mission.state import MissionTable, active, standing
from skirmish.rules.mission.things import bring_on
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.rules.mission.unease import keep_vigil
from skirmish.rules.mission.views import free_places
from skirmish.rules.verbs import Plan
from .book import ATTACK, CREW, END, ITEM, MOVE, SECURITY, STEP_NAMES
from .checks import attempt, best_at, check_of, renew_rerolls
from .combat import fall, pass_time
from .state import STEPS, Figure, Heist, Ledger, Setting, Trap, change, police_came, record
from .suspicion import act_on_suspicion, attentive, look_about, observe, outrage, raise_alarm
from .verbs import attacks, moving, people, theft, traps
from .verbs.parts import HeistVerb, deed_preview, is_covert
from .verbs.traps import put_trap, threats, unaccounted

STEER = "Steer the guards who suspect nothing"
"""The optional prompt that has a person asked for their turns."""


class Turn(Activation[Heist, Figure]):
    """A figure's turn. It offers every step that is still open, and an answer closes those before."""

    walks = ("move", "sneak")

    def __init__(self, verbs: Iterable[HeistVerb]) -> None:
        """The buttons come in the order of the steps, with the free ones last."""
        super().__init__(sorted(verbs, key=lambda each: END if each.free else each.rank))
        self._sequence = {word: each.rank for word, each in self.verbs.items() if not each.free}

    def barred(self, table: Heist, figure: Figure, verb: HeistVerb) -> str:
        if not self.is_offered(table, figure, verb):
            return "There is no place for that in a battle"
        if verb.free:
            return ""
        if verb.rank < figure.step:
            return f"The {STEP_NAMES[verb.rank]} step of this turn is over"
        if figure.task and verb.rank in (ITEM, ATTACK):
            return f"{figure.name} is busy {theft.METHODS[figure.task.verb].doing}"
        # With no objectives it is a plain fight, and nobody needs a reason.
        if verb.rank >= ITEM and figure.side == SECURITY and not figure.hostile and table.setting.objectives:
            return f"{figure.name} is not hostile yet"
        return ""

    def is_offered(self, table: Heist, figure: Figure, verb: HeistVerb) -> bool:
        """Only the crew can sneak or talk anyone round, so a battle has neither."""
        return not (table.setting.battle and (verb.word == "sneak" or verb.word in people.TALKS))

    def is_rash(self, table: Heist, figure: Figure, verb: HeistVerb) -> bool:
        risky = verb.rank == ATTACK or verb.word in people.TALKS
        return verb.word == "breach" or (risky and is_covert(table, figure))

    def ask(self, table: Heist, figure: Figure) -> Choose[Plan]:
        """He is asked even when every step is over, since free actions come at any time."""
        label = "Keep at it" if figure.task else "Carry on" if figure.beat and not figure.hostile else "End turn"
        question = self.question(table, figure, key="turn", prompt=f"{figure.name}’s turn", pass_label=label)
        question.routine, question.sequence = True, self._sequence
        if figure.side == SECURITY:
            calm = not figure.suspicion and bool(table.setting.objectives)
            question.forced = (figure.role == "civilian" and not figure.hostile) or (calm and figure.role != "guard")
            question.optional = STEER if calm else ""
        return question

    def carry_out(self, table: Heist, who: Id, verb: HeistVerb, plan: Plan) -> None:
        _close_step(table, who, verb)
        super().carry_out(table, who, verb, plan)

    def passed(self, table: Heist, who: Id) -> Rule[None]:
        figure = table[who]
        if figure.task:
            table.then(theft.work(who))
        if figure.side == SECURITY and attentive(table, figure) and not table.setting.battle:
            if figure.step == MOVE:
                yield from moving.keep_beat(table, who)
            look_about(table, who)
            look_for_signs(table, who)

    def preview(self, table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
        if order.verb == PASS:
            return (theft.work_preview if figure.task else deed_preview)(table, figure, order, plan)
        chosen = self.verbs[order.verb]
        _close_step(table, figure.id, chosen)
        return (chosen.preview or deed_preview)(table, table[figure.id], order, plan)


def _close_step(table: Heist, who: Id, verb: HeistVerb) -> None:
    if not verb.free:
        change(table, who, step=verb.rank + 1)


_DOORS = door_verbs(("Open the door. Free.", "Close the door. Free."))
_OURS = (*lure_verbs(deed_preview, "It takes the Item step.", rank=ITEM), PEEK_VERB, *gadget_verbs(deed_preview))


TURN = Turn(
    (*moving.VERBS, *theft.VERBS, *traps.VERBS, *people.VERBS, *attacks.VERBS, *_DOORS, *people.PERSONAL, *_OURS)
)


@STEPS.add("fall_asleep")
def fall_asleep(table: Heist, who: Id, whom: Id) -> None:
    change(table, whom, task=None, stunned=False, until=table.ledger.began + table.setting.turn_limit + 1)
    put_to_sleep(table, who, whom)
    outrage(table, who, (table[whom].at,), loud=False)


@STEPS.add("set_up")
def set_up(table: Heist) -> None:
    for figure in table.pieces.values():
        if figure.standing and figure.fatigue >= figure.conditions.endurance > 0:
            fall(table, figure.id, "unconscious")
    spring(table, "start")
    observe(table)


@STEPS.add("turn")
def turn(table: Heist) -> None:
    begin_turn(table, "Round")
    keep_vigil(table)
    for f in table.pieces.values():
        if f.raised or f.checked or f.step != MOVE or f.moved:
            change(table, f.id, raised=False, checked=(), step=MOVE, moved=False, aimed=False)
    if table.turn > 1:
        seconds = table.setting.rules.turn_seconds
        renew_rerolls(table, (table.turn - 2) * seconds, (table.turn - 1) * seconds)
    if table.ledger.police == table.turn:
        for who in table.setting.police:
            bring_on(table, who)
        observe(table)
    spring_due(table)
    table.then(line_up())


@STEPS.add("line_up")
def line_up(table: Heist) -> None:
    """Highest Reaction first. Ties go to the side with the lead, and then by the order of the scenario."""
    lead = lead_of(table)
    order = tuple(f.id for f in sorted(standing(table), key=lambda f: (-f.conditions.reaction, f.side != lead)))
    record(table, order=order, acting="")
    table.then(*map(pre_turn, order), end_round())


@STEPS.add("pre_turn")
def pre_turn(table: Heist, who: Id) -> Rule[None]:
    figure = table[who]
    if not figure.standing or figure.tied or figure.cowed >= table.turn:
        return
    record(table, acting=who)
    if figure.stunned:
        change(table, who, stunned=False)
        table.note(who, f"{figure.name} is stunned, and loses the turn")
    elif figure.stress >= figure.conditions.stress > 0:
        change(table, who, stress=floor(figure.stress / 2))
        table.note(who, f"{figure.name} panics, and loses the turn", "Stress halves.")
    elif figure.distracted < table.turn:
        if figure.side == SECURITY and figure.suspicion:
            yield from act_on_suspicion(table, who)
        table.then(act(who))


@STEPS.add("end_round")
def end_round(table: Heist) -> Rule[None]:
    record(table, acting="")
    pass_time(table)
    result, raided = victor(table), police_came(table.pieces.values())
    # The police do not wait for the unconscious to wake.
    if raided and result in ("", TIMEOUT) and all(figure.tied for figure in active(table, CREW)):
        result = SECURITY
    if result:
        if result == CREW and raided:
            yield from _drive_off(table)
        end_game(table, result)
    table.then(NEXT_TURN)


def _drive_off(table: Heist) -> Rule[None]:
    """With the police on the scene, the best driver must shake them off."""
    away = [figure for figure in table.pieces.values() if figure.side == CREW and figure.status == "escaped"]
    words = ("loses the police only by ditching half the take", "shakes off the police")
    if away:
        check = check_of(table, best_at(away, "Driving"), "Driving", "drives away", words)
        if not (yield from attempt(table, check)):
            record(table, ditched=True)


# Where this book has its say in the shared rules.


USUAL_HIT = 8  # What a pistol may well do.


class Rules(Setting):
    own_steps = (STEPS,)
    activation = TURN
    measure = Grid
    staff_have_keys = False
    open_steps = frozenset({"turn", "line_up", "pre_turn", "act", "end_round", "prepare", "set_up", "vary"})

    def hits_left(self, figure: Figure) -> float:
        return (figure.health + 2 * figure.armor) / USUAL_HIT

    def barred_doors(self, table: MissionTable, figure: Figure) -> int:
        """The police get through all but a safe's."""
        if figure.role == "police":
            return table.ledger.doors.locked & self.door_mask(door for door in self.locks if self.locks[door] == "safe")
        return super().barred_doors(table, figure)

    def blocks(self, other: Figure, mover: Figure) -> bool:
        """People pass one another, unless one of them is hostile."""
        return other.side != mover.side and (other.hostile or mover.hostile)

    def shunned(self, table: Heist, figure: Figure) -> Path:
        return tuple(square for trap in threats(table, figure) if trap.located for square in trap.squares)

    def is_broken(self, table: Heist, door: int) -> bool:
        return any(nearest_on(self.board.plan.doors[door].ends, panel)[0] < 0.5 for panel in table.ledger.broken)

    def set_off_alarm(self, table: Heist, who: Id, at: Point) -> None:
        raise_alarm(table, "The scenario", "", at, "The police are called.")

    def switch_off(self, table: Heist, names: tuple[Id, ...], who: Id) -> None:
        """A hacker sees what he switches off. A trigger tells of no trap that is still hidden."""
        for trap in table.ledger.traps:
            if trap.id in names and trap.armed:
                located = trap.located or bool(who)
                put_trap(table, trap._replace(armed=False, located=located))
                if located:
                    table.note("", f"The {trap.name} is switched off")

    def holes(self, ledger: Ledger) -> Path:
        return (*ledger.breaches, *ledger.broken)

    def conceal(self, table: Heist, side: str, view: AnyWorld) -> AnyWorld:
        """Traps and patrols are secret with or without fog."""
        pieces, ledger = view.pieces, view.ledger
        if self.fog:
            ledger = _in_fog(table, side, ledger)
        if ledger.traps:
            traps = (trap._replace(located=True) if trap.side == side else trap for trap in ledger.traps)
            ledger = ledger._replace(traps=tuple(self._wired(trap) for trap in traps if trap.located))
        if side != CREW:
            ledger = ledger._replace(cased=True)
        elif not ledger.cased:
            pieces = {who: f._replace(beat=None) if f.beat else f for who, f in pieces.items()}
        return view._replace(pieces=pieces, ledger=ledger)

    def _wired(self, trap: Trap) -> Trap:
        switches = tuple(which for which, does in self.terminals.items() if trap.id in does.disable)
        return trap._replace(wired=switches) if switches else trap

    def imagine(self, table: Heist, side: str, chance: Random) -> None:
        """The crew imagines a trap of a kind that it has not ruled out. Neither side's own traps are located."""
        traps = [trap._replace(located=False) if trap.side == side else trap for trap in table.ledger.traps]
        if side == CREW and (kinds := unaccounted(table)) and (at := next(free_places(table, chance), None)):
            kind = chance.choice(kinds)
            traps.append(Trap("imagined trap", kind, kind, (at,)))
        record(table, traps=tuple(traps))

    def without_secrets(self, side: str) -> Self:
        """Posts and patrols leave the cast here and not in `outwardly`, for a crew that has cased them keeps them."""
        told = super().without_secrets(side)
        cast = {who: figure._replace(beat=None) for who, figure in told.cast.items()}
        unwired: dict[str, Any] = {"disable": ()}
        terminals = {which: does.model_copy(update=unwired) for which, does in told.terminals.items()}
        triggers = tuple(each.model_copy(update={"do": each.do.model_copy(update=unwired)}) for each in told.triggers)
        return replace(told, cast=cast, terminals=terminals, triggers=triggers)


def _in_fog(table: Heist, side: str, ledger: Ledger) -> Ledger:
    look, holes = Look(table, eyes_of(table, side)), ledger.memories[0].holes
    ledger = ledger._replace(
        breaches=tuple(panel for panel in ledger.breaches if panel in holes),
        broken=tuple(panel for panel in ledger.broken if panel in holes),
        damage=tuple(mark for mark in ledger.damage if look.point(mark[0])),
        traps=tuple(_as_left(trap, side, look) for trap in ledger.traps),
        charges=tuple(charge for charge in ledger.charges if charge.side == side),
        trouble=None if side == CREW else ledger.trouble,
        # With no days in which to case the place, the crew knows the patrols only if it was told them.
        cased=ledger.cased and (table.setting.plan.days > 0 or "patrols" in table.setting.plan.knows),
    )
    if side == CREW:
        return ledger
    flares = tuple(filter(look.base, ledger.flares))
    return ledger._replace(flares=flares, money=0, prices=(), gambled=False, days=0, ditched=False)


def _as_left(trap: Trap, side: str, look: Look) -> Trap:
    """A side takes its own traps to be armed, unless it can see that they are not."""
    return trap._replace(armed=True) if trap.side == side and not any(map(look.base, trap.squares)) else trap
