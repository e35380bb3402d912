"""A round: everyone takes a turn in order of Reaction, and then the clock moves on."""

from math import floor

from skirmish.engine.events import Noted
from skirmish.engine.questions import Rule, choose
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, TIMEOUT
from skirmish.rules.mission.objectives import end_game, victor
from skirmish.rules.mission.state import active
from skirmish.rules.mission.things import bring_on
from skirmish.rules.mission.triggers import spring, spring_due
from skirmish.rules.mission.turns import begin_turn
from skirmish.systems.heist.acting import turn_question
from skirmish.systems.heist.beats import keep_beat
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.checks import attempt, check_of, renew_rerolls
from skirmish.systems.heist.locks import work
from skirmish.systems.heist.noticing import attentive, look_about, observe
from skirmish.systems.heist.state import STEPS, Figure, Heist, change, police_came, record
from skirmish.systems.heist.tables import CREW, FREE, MOVE, SECURITY
from skirmish.systems.heist.talk import act_on_suspicion
from skirmish.systems.heist.wounds import fall, pass_time


@STEPS.add("set_up")
def set_up(table: Heist) -> None:
    for figure in table.pieces.values():
        if figure.standing and figure.fatigue >= figure.conditions.endurance > 0:
            fall(table, figure.id, "unconscious")
    spring(table, "start")
    observe(table)


def by_reaction(figures: list[Figure]) -> list[Figure]:
    """Highest first. Ties go to the crew, and then by the order of the scenario."""
    return sorted(figures, key=lambda figure: (-figure.conditions.reaction, figure.side != CREW))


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
    order = tuple(figure.id for figure in by_reaction([f for f in table.pieces.values() if f.standing]))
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


@STEPS.add("act")
def act(table: Heist, who: Id) -> Rule[None]:
    figure = table[who]
    if not figure.standing:
        return
    # He is asked even when every step is over, since free actions come at any time.
    chosen = yield from choose(turn_question(table, figure))
    if chosen:
        step, plan = chosen
        if step != FREE:
            change(table, who, step=step + 1)
        table.then(*plan, act(who))
        return
    if figure.task:
        table.then(work(who))
    if figure.side == SECURITY and attentive(table, figure):
        if figure.step == MOVE:
            yield from keep_beat(table, who)
        look_about(table, who)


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
    if driver := max(away, key=lambda figure: rating(figure.character, "Driving").value, default=None):
        words = ("loses the police only by ditching half the take", "shakes off the police")
        if not (yield from attempt(table, check_of(table, driver, "Driving", "drives away", words))):
            record(table, ditched=True)
