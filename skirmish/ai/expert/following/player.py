"""Following a way, from whatever position the game has come to.

It remembers nothing of a game. The jobs that are left are read from the view, and the watchers are foreseen afresh, so
it copes with whatever the dice have done. Its answers are kept, since the same positions come up in game after game.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from skirmish.ai.choosing import first_legal
from skirmish.ai.expert.following.deciding import ELBOW_ROOM, Deciding, Decision
from skirmish.ai.expert.following.progress import Progress
from skirmish.ai.expert.following.timetable import Timetable
from skirmish.ai.expert.jobs import gains_in, is_done
from skirmish.ai.expert.practice import AnyTable
from skirmish.ai.expert.routes.forecast import Turn
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.expert.routes.values import Leg
from skirmish.ai.expert.ways import Way
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Id, Path
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.plan import Doors
from skirmish.geometry.plane import nearest_on, samples
from skirmish.rules.mission.doors import doors_beside, doors_in
from skirmish.rules.mission.ruses import hides, peeks
from skirmish.rules.mission.vigil import reacting, vigil_of
from skirmish.rules.mission.watching import may_touch
from skirmish.rules.system import Bot

HOPELESS = 1e-7  # A figure whose prospects are below this has no plan left.
STRAYS = 7.0  # Within so many inches of a wanderer, he may come to matter though he never has.
MOST_KEPT = 30_000


def _order_for(decision: Decision, setting: Any, view: AnyWorld, question: Choose[Any]) -> Order:
    if setting.vigilance:
        return first_legal(question, _with_free_ruses(Table(setting, view), question.figure, decision))
    return first_legal(question, decision.orders)


def _with_free_ruses(table: AnyTable, who: Id, decision: Decision) -> tuple[Order, ...]:
    """He shuts any door that would be noticed, peeks before he does anything, and waits in hiding."""
    figure, is_waiting = table[who], decision.orders[0].verb == PASS and not decision.is_at_work
    return (
        *_closings(table, who),
        *peeks(table, figure),
        *(hides(table, figure) if is_waiting else ()),
        *decision.orders,
    )


def _closings(table: AnyTable, who: Id) -> list[Order]:
    vigil = vigil_of(table)
    left_open = vigil.shut & ~table.ledger.doors.shut if vigil and reacting(table) and not table.ledger.alarm else 0
    if not left_open:
        return []
    return [
        Order("close", (door.id,)) for door in doors_beside(table, table[who]) if door in doors_in(table, left_open)
    ]


class _Footing(NamedTuple):
    """All that a decision rests on, but for where the wanderers are."""

    leg: Leg | None
    turn: Turn
    here: int
    is_foreseen: bool = True
    """Whether the turn was foreseen from this very position."""


class Player:
    """A bot that follows one way, and leaves it to an `improviser` wherever that says nothing."""

    def __init__(self, planner: Planner, way: Way, improviser: Bot) -> None:
        self.planner, self.way = planner, way
        self.practice, self.forecast = planner.practice, planner.forecast
        self.terrain, self.values = planner.terrain, planner.values
        self._improviser = improviser
        self._verbs = {job.verb for job in (*way.jobs, *way.spares)} | set(self.practice.activation.walks)
        subjects = {
            each.subject for job in (*way.jobs, *way.spares) if job.is_vital for each in job.with_all_it_needs()
        }
        others = (f for f in planner.briefing.setting.cast.values() if f.side != self.practice.side)
        self._bystanders = {f.id: f._replace(status="reserve") for f in others if f.id not in subjects}
        self._vital = [job for job in way.jobs if job.is_vital]
        self._might_notice = lru_cache(8000)(self._find_might_notice)
        self._is_haunted = lru_cache(4000)(self._find_is_haunted)
        keeps_time = self.forecast.is_large and not any(job.diverts for job in way.jobs)
        self._timetable = Timetable(planner, way) if keeps_time else None
        self._footings: dict[Hashable, _Footing | None] = {}
        self._decisions: dict[Hashable, Decision] = {}

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        decision = self.decision(view, question)
        if decision is None:
            return self._improviser(setting, view, question, key)
        order = _order_for(decision, setting, view, question)
        if order.verb == PASS and self.practice.heat(view) >= 1:
            # With the way seen to, he fights with what is left of his go.
            other = order if decision.is_at_work else self._improviser(setting, view, question, key)
            return order if other.verb in self.practice.activation.walks else other
        return order

    def settled(self, setting: Any, view: AnyWorld, question: Choose[Any]) -> Order | None:
        """His order, unless the improviser might have a say in it."""
        decision = self.decision(view, question) if self.practice.heat(view) < 1 else None
        return decision and _order_for(decision, setting, view, question)

    def decision(self, view: AnyWorld, question: Choose[Any]) -> Decision | None:
        """None where the way has nothing to say."""
        if not self.practice.is_our_go(question):
            return None
        view = view._replace(prior=None, viewer="")
        decision = self._under_fire(view, question) if self.practice.heat(view) >= 1 else self._unseen(view, question)
        return decision if decision.orders else None

    def _unseen(self, view: AnyWorld, question: Choose[Any]) -> Decision:
        if self._verbs.isdisjoint(question.verbs):
            return Decision((Order(PASS),))
        world = self.forecast.without_wanderers(view)
        decision = self._remembered(world, world, question)
        could_act = self.practice.activation.walks[0] in question.verbs
        if self.forecast.wanderers and (could_act or (decision.job and decision.job.verb in question.verbs)):
            near = {who: view.pieces[who] for who in self._wanderers_near(view, question.figure, decision)}
            if near:
                return self._remembered(world, world._replace(pieces={**world.pieces, **near}), question)
        return decision

    def _under_fire(self, view: AnyWorld, question: Choose[Any]) -> Decision:
        """Nobody is worth hiding from now, so at first they are all left out, which makes positions alike."""
        if self._has_lost_his_nerve(view):
            return Decision(())
        away = {who: figure for who, figure in self._bystanders.items() if who in view.pieces}
        if self.forecast.begins_under_fire:
            # The way was planned round their posts, so they are taken to be there still.
            posted = self.planner.start.pieces
            away |= {who: posted[who] for who in away if who in posted and view.pieces[who].standing}
        world = view._replace(pieces={**view.pieces, **away}, ledger=view.ledger._replace(sightings=(), due=()))
        decision = self._remembered(self._with_doors_as_planned(world), world, question)
        if decision.orders and question.refusal(decision.orders[0]):
            return self._remembered(self._with_doors_as_planned(world), view, question)
        return decision

    def _has_lost_his_nerve(self, view: AnyWorld) -> bool:
        if self.way.nerve >= len(self._vital):
            return False
        table = self.practice.table(view)
        gains = gains_in(table, self.practice.side)
        return sum(not is_done(job, table, gains) for job in self._vital) > self.way.nerve

    def _with_doors_as_planned(self, world: AnyWorld) -> AnyWorld:
        """Under fire only the locks bear on where to go, and leaving out the rest makes positions alike."""
        doors, planned = world.ledger.doors, self.planner.start.ledger.doors
        return world._replace(ledger=world.ledger._replace(doors=Doors(planned.shut | doors.locked, doors.locked)))

    def _wanderers_near(self, view: AnyWorld, who: Id, decision: Decision) -> Iterator[Id]:
        """Those who might spoil a decision that was made without them, and any that it is about."""
        path = decision.path or (view.pieces[who].at,)
        for other in self.forecast.wanderers:
            figure = view.pieces.get(other)
            about = decision.job is not None and other in (decision.job.subject, *(decision.job.diverts or ())[:1])
            if figure and figure.standing and (about or self._might_notice(figure, path)):
                yield other

    def _find_might_notice(self, wanderer: Any, path: Path) -> bool:
        apart, terrain = nearest_on(path, wanderer.at)[0], self.terrain
        if apart < ELBOW_ROOM:
            return True
        if apart >= STRAYS and not self._is_haunted(wanderer.id, path):
            return False
        for risk in terrain.dangers[wanderer.id]:
            could_see_him_pass = risk.passing and path[1:] and apart <= risk.cone.reach + ELBOW_ROOM
            if could_see_him_pass and any(
                may_touch(wanderer.at, wanderer.facing, risk.cone, at) for at in samples(path, 1)
            ):
                return True
            poses = self.forecast.next_poses(wanderer) if risk.standing else ()
            if any(may_touch(at, facing, risk.cone, path[-1]) for at, facing in set(poses)):
                return True
        return False

    def _find_is_haunted(self, wanderer: Id, path: Path) -> bool:
        return bool(self.terrain.haunts[wanderer][[self.terrain.ground.spot(at) for at in path]].any())

    def _remembered(self, plain: AnyWorld, world: AnyWorld, question: Choose[Any]) -> Decision:
        """`plain` is the world with fewer in it, for all but this one go."""
        key = (world.key(), question.figure, question.key)
        if (decision := self._decisions.get(key)) is None:
            if len(self._decisions) > MOST_KEPT:
                self._decisions.clear()
                self._footings.clear()
            plain_key = (key[0] if plain is world else plain.key(), question.figure)
            try:
                footing = self._footings[plain_key]
            except KeyError:
                footing = self._footings[plain_key] = self._footing(plain, question.figure)
            decision = self._decisions[key] = self._decide(footing, plain, world, question)
        return decision

    def _footing(self, world: AnyWorld, who: Id) -> _Footing | None:
        if self._timetable and self.practice.heat(world) < 1 and self._timetable.holds_for(world):
            return self._by_the_timetable(self._timetable, world, who)
        turn = self.forecast.turns(world)
        if turn is None or who not in turn.goes:
            return None
        progress = Progress(self.planner, self.way, world, turn, who)
        if (intent := progress.intent()) is None:
            return None
        course = intent.courses[who]
        # Someone else may be about to lure a watcher, and then his course is planned on what will come of that.
        turn = course.start if course.start.number == turn.number else turn
        return _Footing(self.values.current(course.leg, turn), turn, progress.starts[who])

    def _by_the_timetable(self, timetable: Timetable, world: AnyWorld, who: Id) -> _Footing | None:
        turn = timetable.turn_of(world)
        legs = timetable.legs_left(world, who, turn) if turn else None
        if turn is None or legs is None or not (go := turn.goes.get(who)):
            return None
        here = self.terrain.nearest(world.pieces[who].at, go.board, world.ledger.doors.locked)
        return _Footing(self.values.current(next(iter(legs), None), turn), turn, here, is_foreseen=False)

    def _decide(self, footing: _Footing | None, plain: AnyWorld, world: AnyWorld, question: Choose[Any]) -> Decision:
        if footing is None:
            return Decision(())
        (leg, turn, here, is_foreseen), who = footing, question.figure
        if leg is None:
            return Decision((Order(PASS),), worth=1.0)
        paces = turn.goes[who].paces if self.practice.paces(world, question) else ()
        if not paces and not (leg.job and leg.job.verb in question.verbs):
            return Decision((Order(PASS),), leg.job, worth=float(self.values.worth(leg, turn.next)[here]))
        if world is not plain:
            go = self.forecast.passing_go(world, who, paces)
        elif is_foreseen:
            go = self.forecast.go(world, who, paces)
        else:
            go = turn.goes[who] if paces else turn.goes[who].at_rest
        if leg.job and leg.job.subject in self.forecast.wanderers and leg.job.subject not in go.places:
            go = turn.goes[who]
        decision = Deciding(self.planner, world, question, leg=leg, turn=turn, go=go, here=here).decide()
        return decision if decision.worth > HOPELESS else Decision(())
