"""A round: everyone takes a turn in order of Reaction, and then the clock moves on."""

from collections.abc import Iterable
from math import floor

from skirmish.engine.events import Noted
from skirmish.engine.questions import PASS, Choose, Order, Rule
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, TIMEOUT
from skirmish.rules.mission.activation import Activation, act
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import active, standing
from skirmish.rules.mission.things import bring_on
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.rules.verbs import Plan
from skirmish.systems.heist.book.tables import ATTACK, CREW, END, ITEM, MOVE, SECURITY, STEP_NAMES
from skirmish.systems.heist.checks import attempt, best_at, check_of, renew_rerolls
from skirmish.systems.heist.state import STEPS, Figure, Heist, change, police_came, record
from skirmish.systems.heist.suspicion import act_on_suspicion, attentive, look_about, observe
from skirmish.systems.heist.verbs import explosives, fighting, locks, loot, moving, personal, talk, traps
from skirmish.systems.heist.verbs.parts import HeistVerb, deed_preview, is_covert
from skirmish.systems.heist.wounds import fall, pass_time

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
        if verb.free:
            return ""
        if verb.rank < figure.step:
            return f"The {STEP_NAMES[verb.rank]} step of this turn is over"
        if figure.task and verb.rank in (ITEM, ATTACK):
            return f"{figure.name} is busy {locks.METHODS[figure.task.verb].doing}"
        # With no objectives it is a plain fight, and nobody needs a reason.
        if verb.rank >= ITEM and figure.side == SECURITY and not figure.hostile and table.setting.objectives:
            return f"{figure.name} is not hostile yet"
        return ""

    def is_rash(self, table: Heist, figure: Figure, verb: HeistVerb) -> bool:
        risky = verb.rank == ATTACK or verb.word in talk.TALKS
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
            table.then(locks.work(who))
        if figure.side == SECURITY and attentive(table, figure):
            if figure.step == MOVE:
                yield from moving.keep_beat(table, who)
            look_about(table, who)

    def preview(self, table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
        if order.verb == PASS:
            return (locks.work_preview if figure.task else deed_preview)(table, figure, order, plan)
        chosen = self.verbs[order.verb]
        _close_step(table, figure.id, chosen)
        return (chosen.preview or deed_preview)(table, table[figure.id], order, plan)


def _close_step(table: Heist, who: Id, verb: HeistVerb) -> None:
    if not verb.free:
        change(table, who, step=verb.rank + 1)


TURN = Turn(
    (
        *moving.VERBS,
        *locks.VERBS,
        *loot.VERBS,
        *traps.VERBS,
        *talk.VERBS,
        *personal.TREATMENTS,
        *fighting.VERBS,
        *explosives.VERBS,
        *door_verbs(("Open the door. Free.", "Close the door. Free.")),
        *personal.VERBS,
    )
)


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
    """Highest Reaction first. Ties go to the crew, and then by the order of the scenario."""
    order = tuple(f.id for f in sorted(standing(table), key=lambda f: (-f.conditions.reaction, f.side != CREW)))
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
        table.emit(Noted(figure=who, text=f"{figure.name} is stunned, and loses the turn"))
    elif figure.stress >= figure.conditions.stress > 0:
        change(table, who, stress=floor(figure.stress / 2))
        table.emit(Noted(figure=who, text=f"{figure.name} panics, and loses the turn", detail="Stress halves."))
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
