"""A turn: one side's goes, then the other's, and the check for victory. In a go he moves and takes one action.

It ends with the hooks by which this book has its say in the shared rules.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Self, cast

from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Point, Refused, percent
from skirmish.engine.world import NONE, AnyWorld
from skirmish.geometry.paths import Route
from skirmish.rules.mission.activation import Activation, act
from skirmish.rules.mission.any_order import after_verb
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.gadget_verbs import gadget_verbs
from skirmish.rules.mission.keys import SEARCH
from skirmish.rules.mission.moving import walk
from skirmish.rules.mission.objectives import end_game
from skirmish.rules.mission.previews import extended
from skirmish.rules.mission.ruses import HIDE
from skirmish.rules.mission.state import DOWN, NOWHERE, Thing, Trail, active, things
from skirmish.rules.mission.subjects import Unreached, route_to_subject
from skirmish.rules.mission.things import TAKE
from skirmish.rules.mission.triggers import spring_due
from skirmish.rules.mission.turns import begin_turn, judge_the_turn, start_mission
from skirmish.rules.mission.unease import keep_vigil
from skirmish.rules.mission.views import known
from skirmish.rules.rulings import original_of
from skirmish.rules.verbs import Plan, Verb
from ..book import AGENTS, CIVILIANS, OPPOSITION
from ..checks import initiative
from ..state import SHARED, Agent, Game, change, forget_the_turn
from ..verbs import BORROW
from .fighting import struggle
from .hazards import hazards_on, perils, sicken
from .sneaking import cameras_look, disguise, notices, patrol, raise_alarm, spring_ambush
from .state import MOVE, STEPS, Job, Setting, first_time_this_turn, record, strangler_of
from .verbs.attacks import ATTACKS, CALL, TALK
from .verbs.moving import RUSES, WALK, sneak_preview
from .verbs.tasks import BLOW, FREE, HACK, PICK, RESTART, REVEAL, USE, beyond_hacking, countermeasures

_LOUD = frozenset(verb.word for verb in (*ATTACKS, *TALK, BLOW))


@STEPS.add("set_up")
def set_up(table: Job) -> None:
    table.then(*(disguise(agent.id) for agent in active(table, AGENTS)))
    start_mission(table)


@STEPS.add("turn")
def turn(table: Job) -> None:
    begin_turn(table)
    keep_vigil(table)
    spring_due(table)
    table.then(find_first(), line_up())


@STEPS.add("find_first")
def find_first(table: Job) -> None:
    record(table, interrupted=False)
    if table.ledger.alarm and not table.ledger.first:
        if side := table.setting.ambush:
            spring_ambush(table, side)
        else:
            table.then(initiative())


@STEPS.add("line_up")
def line_up(table: Job) -> None:
    first, order = table.ledger.first or AGENTS, list[Id]()
    for side in (first, table.setting.opponent(first)):
        figures = [agent.id for agent in active(table, side)]
        order += figures
        table.then(*map(go, figures))
        if side == OPPOSITION and table.setting.tasks:
            table.then(countermeasures())
        if side == OPPOSITION and things(table, "camera"):
            table.then(cameras_look())
    record(table, order=tuple(order))
    table.then(end_turn())


@STEPS.add("go")
def go(table: Job, who: Id) -> None:
    """A Sixth Sense may have brought it forward, and then he has had it."""
    if not table[who].standing or table.ledger.interrupted or not first_time_this_turn(table, who, "go"):
        return
    agent = change(table, who, surprised=False, borrowed=0)
    record(table, acting=who)
    if agent.poison:
        table.then(sicken(who))
    if strangler_of(table, who):
        table.then(struggle(who))
    elif agent.side == OPPOSITION and not table.ledger.alarm:
        table.then(patrol(who))
    else:
        if agent.forfeited:
            change(table, who, forfeited=False, acted=True)
            table.note(who, f"{agent.name} can only move this turn")
        table.then(act(who))
    if table.setting.hazards:
        table.then(linger(who))


@STEPS.add("linger")
def linger(table: Job, who: Id) -> None:
    table.then(*perils(who, hazards_on(table, (table[who].at,))))


@STEPS.add("end_turn")
def end_turn(table: Job) -> None:
    forget_the_turn(table)
    judge_the_turn(table)
    if table.result == NONE and (unbroken := beyond_hacking(table)):
        end_game(table, OPPOSITION, f"Nobody is left who can hack the {unbroken[0].name}.")


class Go(Activation[Job, Agent]):
    walks = ("move", HIDE)

    def can_act(self, table: Job, figure: Agent) -> bool:
        return figure.standing and not table.ledger.interrupted and not (figure.moved and figure.acted)

    def barred(self, table: Job, figure: Agent, verb: Verb[Job, Agent]) -> str:
        return f"{figure.name} has no action left this turn" if figure.acted and not verb.free else ""

    def is_offered(self, table: Job, figure: Agent, verb: Verb[Job, Agent]) -> bool:
        if verb is BORROW:
            return figure.borrowed < max(table.ledger.group)
        return verb.free or not figure.acted

    def is_rash(self, table: Job, figure: Agent, verb: Verb[Job, Agent]) -> bool:
        """Before the Alarm an attack cannot be taken back."""
        return verb.word in _LOUD and not table.ledger.alarm

    def plan(self, table: Job, figure: Agent, order: Order) -> Plan:
        """If he is not there yet, and has not moved, he walks over first. So an `accept` checks his reach last."""
        try:
            steps = super().plan(table, figure, order)
        except Unreached as unreached:
            if figure.moved:
                raise
            route = route_to_subject(table, figure, unreached.subject, MOVE)
            return (walk(figure.id, route.points, False), carry_on(figure.id, order.verb, order.words))
        return steps if self.verbs[order.verb].free else (spend(figure.id), *steps)

    def ask(self, table: Job, figure: Agent) -> Choose[Plan]:
        question = super().ask(table, figure)
        if figure.moved != figure.acted:
            question.prompt += ": an action left" if figure.moved else ": a move left"
        if figure.strangling:
            question.pass_label = "Hold on"
        return question

    def preview(self, table: Job, figure: Agent, order: Order, plan: Plan) -> Preview:
        """Where he must walk over first, it is of what he does there, with the risk on the way."""
        if plan[-1].name != "carry_on":
            return super().preview(table, figure, order, plan)
        move = super().preview(table, figure, Order("move"), plan)
        if not self.verbs[order.verb].preview:
            return move
        there = begin(table, plan[0]).table
        deed = super().preview(there, there[figure.id], order, self.plan(there, there[figure.id], order))
        if not deed.caption:
            return move
        risks = [Row("Alarm on the way", percent(move.bar[0].chance), strong=True)] if move.bar else []
        return extended(
            deed._replace(rows=(*risks, *deed.rows), marks=(*move.marks[:2], *deed.marks)), perils=move.perils
        )


_GADGETS = gadget_verbs(lambda table, agent, order, plan: sneak_preview(table, plan))
_FREE = (*door_verbs(), BORROW, REVEAL, CALL, after_verb(lambda agent: agent.moved or agent.acted))
GO = Go((WALK, *ATTACKS, HACK, RESTART, USE, TAKE, SEARCH, FREE, PICK, BLOW, *TALK, *RUSES, *_GADGETS, *_FREE))


@STEPS.add("spend")
def spend(table: Job, who: Id) -> None:
    change(table, who, acted=True, strangling="")


@STEPS.add("carry_on")
def carry_on(table: Job, who: Id, verb: str, words: tuple[str, ...]) -> None:
    """What he walked over to do, unless something on the way has put a stop to it."""
    agent = table[who]
    if agent.standing and not table.ledger.interrupted:
        with suppress(Refused):
            table.then(*GO.plan(known(table, agent.side), agent, Order(verb, words)))


# Where this book has its say in the shared rules.


USUAL_HIT = 8  # A pistol's two dice, and a small margin.


class Rules(Setting):
    own_steps = (SHARED, STEPS)
    activation = GO
    for_good = DOWN
    rolls_initiative = True
    open_steps = frozenset({"turn", "find_first", "line_up", "go", "act", "end_turn", "make_ready", "set_up", "vary"})

    def leads(self, figure: Agent) -> bool:
        return figure.id in self.campaign.team or figure.side == OPPOSITION

    def hits_left(self, figure: Agent) -> float:
        return figure.hp / USUAL_HIT + figure.fate

    def blocks(self, other: Agent, mover: Agent) -> bool:
        """Civilians never move, so they must let people squeeze by."""
        return other.side not in (mover.side, CIVILIANS)

    def moved(self, table: Job, who: Id, route: Route) -> None:
        change(table, who, moved=True)
        if route.cost:
            change(table, who, hacking="", strangling="")
            table.then(*perils(who, hazards_on(table, route.points)))

    def watch(self, table: Job, who: Id, trail: Trail) -> None:
        table.then(*notices(table, table[who], trail))

    def set_off_alarm(self, table: Job, who: Id, at: Point) -> None:
        raise_alarm(table, "Set off", who, at, "Something has set it off.")

    def shown_by(self, table: Job, thing: Thing) -> Iterable[Thing]:
        """A Program has no place of its own: it shows on the machine that it guards."""
        host = self.tasks[thing.id].guards if thing.id in self.tasks else ""
        return [each for each in table.ledger.things if each.id == host] or [thing]

    def outwardly(self, figure: Agent) -> Agent:
        return figure._replace(duty=None) if figure.duty else figure

    def as_remembered(self, body: Agent, at: Point, *, missing: bool) -> Agent:
        return body._replace(at=at, hidden=missing)

    def conceal(self, table: Job, side: str, view: AnyWorld) -> AnyWorld:
        """ICE that warns its administrators does so by raising the Alarm."""
        if self.fog and side == OPPOSITION:
            return view._replace(ledger=view.ledger._replace(ice=()))
        return view

    def as_known(self, table: Game, side: str, agent: Agent) -> Agent:
        """A grenade may hit someone whom fog hides."""
        if agent.id in known(cast("Job", table), side).pieces:
            return agent
        return self.cast[original_of(agent.id)]._replace(name="someone unseen")

    def without_secrets(self, side: str) -> Self:
        """Fog hides where the terminals are, and the other side's posts."""
        told = super().without_secrets(side)
        if not self.fog:
            return told
        tasks = {which: task.model_copy(update={"at": NOWHERE}) for which, task in self.tasks.items()}
        return replace(told, tasks=tasks, posts={who: at for who, at in self.posts.items() if who not in told.cast})
