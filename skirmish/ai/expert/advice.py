"""Advice for a person, who will have left the expert's best way: the move that is best from here, and the reason."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from skirmish.ai.caching import kept
from skirmish.ai.expert.cases import case_in, way_for
from skirmish.ai.expert.expert import StageExpert, expert_of
from skirmish.ai.expert.following.deciding import Decision
from skirmish.ai.expert.following.player import Player
from skirmish.ai.expert.following.progress import Intent, Progress
from skirmish.ai.expert.jobs import Job
from skirmish.ai.expert.lines import Trait, traits_of
from skirmish.ai.expert.race import Race
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.telling import deed, name_of
from skirmish.ai.expert.ways import Case, Way
from skirmish.engine.dice import derive
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Id, counted, listed
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Scenario

MOST_WAYS = 3  # Each is valued afresh whenever advice is asked for.
NEARLY = 0.25  # A way has raced well if its share of wins is within so much of the winner's.
CLEARLY = 3.0  # Another way must be worth so many times the winner. Worth is rough, and changing for less lost games.
JOBS_TOLD = 2
ADVISERS_KEPT = 8
_NO_INTENT = Intent((), {}, 0.0)


class Advice(NamedTuple):
    order: Order
    reasons: tuple[str, ...] = ()
    """Sentences. With none, no plan covers the question, and the odds of the order must speak for it."""
    put_off: Order | None = None
    """If he is to wait, what he is waiting to do."""


def shortlist(race: Race[Way]) -> tuple[Way, ...]:
    """The winner of a race, and the best few with other jobs that did nearly as well.

    A person may not buy what the winner needs, or may leave its line. Then a plain way is kept, however it did.
    If improvising won, a way is kept only if it did just as well.
    """
    winner, *rest = race.standings()
    others = [way for way in rest if way.jobs and way.set_up in ((), winner.set_up)]
    plain = [way for way in others if not way.set_up][:1] if winner.set_up or winner.line else []

    def did_well(way: Way) -> bool:
        best = race.runs[winner]
        behind = [best[game].won - run.won for game, run in race.runs[way].items() if game in best]
        if winner.planned:
            return sum(behind) <= NEARLY * len(behind)
        return sum(behind) <= 0 and len(behind) == len(best)

    found = {winner.jobs: winner}
    for way in (*plain, *filter(did_well, others)) if not (winner.drill or winner.cases) else ():
        found.setdefault(way.jobs, way._replace(nerve=winner.nerve, sharp=winner.sharp) if winner.jobs else way)
    return tuple(found.values())[:MOST_WAYS]


class Adviser:
    """For one stage. `ways` are those that it may follow, the best first."""

    def __init__(self, expert: StageExpert, ways: Sequence[Way]) -> None:
        self.expert, self.briefing = expert, expert.briefing
        # Of two that do equally well, a plan has the advantage over improvising that it can be explained.
        self.ways = tuple(way for way in ways if way.planned) or tuple(ways)

    def _player(self, way: Way) -> Player | None:
        """Whoever follows a way's jobs once its set-up is over. None if it is not a way of jobs."""
        bot = self.expert.equipped(way.set_up).bot(way._replace(set_up=()))
        return bot if isinstance(bot, Player) else None

    def can_choose(self, question: Choose[Any]) -> bool:
        """Whether there are ways to choose among, and a question is one at which they can be weighed."""
        planner = self.expert.planner if self.ways[1:] else None
        return planner is not None and planner.practice.is_our_go(question)

    def warm_up(self) -> None:
        """Do beforehand the slow part of the first advice, which is to value every way from the start."""
        self.expert.bot(self.ways[0])
        self._worths_at_first()

    def way_from(self, view: AnyWorld, question: Choose[Any]) -> Way:
        """The way that is worth most from here. Worth is the chance of going unnoticed, and so ends with the Alarm."""
        best, *others = self.ways
        if not self.can_choose(question) or self._is_on_the_line(best, view, question.figure):
            return best
        to_beat = CLEARLY * self._intent(best, view, question.figure).worth
        for way in others:
            worth = self._intent(way, view, question.figure).worth if to_beat < 1 else 0.0
            if worth > to_beat and (worth := worth * self._allowance(way)) > to_beat:
                best, to_beat = way, worth
        return best

    def _is_on_the_line(self, way: Way, view: AnyWorld, who: Id) -> bool:
        """Whether a way is the orders of one game, and a figure stands where he once stood in that."""

        def place(traits: frozenset[Trait]) -> set[Trait]:
            return {trait for trait in traits if trait[:2] == (who, "at")}

        if not way.line:
            return False
        here = place(traits_of(view, self.expert.equipped(way.set_up).briefing.start))
        return any(place(move.traits) == here for move in way.line)

    def _allowance(self, way: Way) -> float:
        """A way that looked better than the winner at the start, and yet lost the race, is taken to flatter itself."""
        worths = self._worths_at_first()
        winner = worths.get(self.ways[0], 1.0)
        return winner / worths[way] if worths[way] > winner else 1.0

    @kept(1)
    def _worths_at_first(self) -> dict[Way, float]:
        worths = {}
        for way in self.ways:
            if player := self._player(way):
                start = player.planner.start
                worths[way] = self._intent(way, start, player.practice.team(start)[0]).worth
        return worths

    def _intent(self, way: Way, view: AnyWorld, asked: Id) -> Intent:
        """Its worth is the whole team's, since a figure with nothing to do is well off in any way."""
        player = self._player(way)
        if player is None or player.practice.heat(view) >= 1:
            return _NO_INTENT
        world = player.forecast.without_wanderers(view._replace(prior=None, viewer=""))
        turn = player.forecast.turns(world)
        return (turn and Progress(player.planner, way, world, turn, asked).intent()) or _NO_INTENT

    @kept(ADVISERS_KEPT)
    def _in_case(self, case: Case) -> "Adviser":
        return Adviser(self.expert.in_case(case), [way_for(self.ways[0].cases, case)])

    def advise(self, setting: Any, view: AnyWorld, question: Choose[Any]) -> Advice:
        if self.ways[0].cases:
            return self._in_case(case_in(setting, view)).advise(setting, view, question)
        way = self.way_from(view, question)
        key = derive("advice", view.turn, question.figure, question.key)
        order = self.expert.bot(way)(setting, view, question, key)
        is_setting_up = way.set_up and view.turn <= view.ledger.began
        if is_setting_up or (way.line and not view.ledger.alarm):
            return Advice(order, (f"His plan: {name_of(self.briefing, way)}.",))
        if not (player := self._player(way)):
            return Advice(order)
        decision = player.decision(view, question)
        if decision is None and player.practice.is_our_go(question):
            why = self.briefing.system.words.alarm.first if player.practice.heat(view) >= 1 else "what has happened"
            return Advice(order, (f"After {why} his plan no longer holds, so he is improvising.",))
        if decision is None or order not in (*decision.orders, Order(PASS)):
            return Advice(order)
        intent = self._intent(way, view, question.figure)
        advice = _Explaining(player.planner, view, question, decision, intent).advice(order)
        if way == self.ways[0]:
            return advice
        return advice._replace(reasons=(*advice.reasons, "From here this way is better than the first plan."))


@kept(ADVISERS_KEPT)
def adviser_for(scenario: Scenario, side: str, stage: int, ways: tuple[Way, ...]) -> Adviser:
    return Adviser(expert_of(scenario, side).stages[stage], ways)


class _Explaining:
    def __init__(
        self, planner: Planner, view: AnyWorld, question: Choose[Any], decision: Decision, intent: Intent
    ) -> None:
        self.planner, self.briefing, self.view, self.question = planner, planner.briefing, view, question
        self.who, self.jobs, self.course = question.figure, intent.jobs, intent.courses.get(question.figure)
        self.job = decision.job or next((job for job in self.jobs if self.who in job.doers), None)
        self.awaited = next((job for job in self.jobs[:1] if self.who not in job.doers), None)
        """Someone else's job that comes first."""
        self.paces = planner.practice.paces(view, question)

    def advice(self, order: Order) -> Advice:
        if order.verb == PASS:
            reason, put_off = self._why_pass()
        else:
            reason, put_off = self._why_act(order), None
        return Advice(order, (reason, *self._what_follows()), put_off)

    def _why_act(self, order: Order) -> str:
        job, name = self.job, self._name(self.who)
        if job is None:
            return f"{name} has no job left, and is safer there.{self._meanwhile()}"
        task = deed(self.briefing, job)
        if order.verb == job.verb:
            partners = [self._name(who) for who in job.doers if who != self.who]
            return (
                f"It is the moment to {task}"
                + (f", together with {listed(partners)}." if partners else ".")
                + self._meanwhile()
            )
        if self.awaited and job not in self.jobs:
            return f"{name} will be well placed to {task} later.{self._meanwhile()}"
        return f"{name} is on the way to {task}.{self._meanwhile()}"

    def _why_pass(self) -> tuple[str, Order | None]:
        job, name = self.job, self._name(self.who)
        if job is None:
            return f"{name} has no job left, and nothing to gain by acting.{self._meanwhile()}", None
        task = deed(self.briefing, job)
        if self.awaited:
            return f"{name} waits to {task}.{self._meanwhile()}", None
        if not self.paces:
            return f"Nothing else that {name} can do now helps to {task}.", None
        turns, put_off = self._waiting_for(job)
        if turns <= 0:
            return f"{name} is in place to {task}, and should stay there.", None
        delay = counted(turns, self.briefing.system.words.turn)
        return f"{name} is to {task}, but the watchers should be better placed for it in {delay}.", put_off

    def _waiting_for(self, job: Job) -> tuple[int, Order | None]:
        """In how many turns he is to go on, and the order that he will then give, if it could be given now."""
        if not (self.course and self.course.visits):
            return 0, None
        here, *stops = self.course.visits[0]
        turns, stop = next(((turns, stop) for turns, stop in enumerate(stops) if stop != here), (len(stops) - 1, None))
        if stop is None:
            subject = self.view.pieces.get(job.subject)
            orders = [job.order_for(self.who, subject and subject.at)]
        else:
            orders = [Order(pace.verb, pace.words, (self.planner.terrain.point(stop),)) for pace in self.paces]
        return turns, next((order for order in orders if order.verb != PASS and not self.question.refusal(order)), None)

    def _what_follows(self) -> Iterator[str]:
        later = [job for job in self.jobs if job not in (self.job, self.awaited)]
        if later:
            told = self._told(later[0])
            for before, job in pairwise(later[:JOBS_TOLD]):
                told += f", then {deed(self.briefing, job) if job.doers == before.doers else self._told(job)}"
            more = f", with {counted(len(later) - JOBS_TOLD, 'more job')} to follow" if later[JOBS_TOLD:] else ""
            yield f"Later in the plan, {told}{more}."
        elif self.jobs and self.planner.values.way_out(self.who):
            yield "After that it only remains to get out."

    def _meanwhile(self) -> str:
        return f" Meanwhile, {self._told(self.awaited)}." if self.awaited else ""

    def _told(self, job: Job) -> str:
        return f"{listed(map(self._name, job.doers))} must {deed(self.briefing, job)}"

    def _name(self, who: Id) -> str:
        return str(self.view.pieces[who].name)
