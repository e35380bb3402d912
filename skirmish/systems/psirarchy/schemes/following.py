"""One go of an agent who follows a scheme.

Those who walk go first, so that one who stays behind can mend whatever goes wrong before the opposition moves. Each
power is left to whoever it will cost least.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from math import dist

from skirmish.ai.choosing import careful_bot
from skirmish.ai.goals import carriers, ways_out
from skirmish.ai.ground import in_inches
from skirmish.ai.jams import doors_first
from skirmish.engine.events import Alerted
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import rehearse
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.any_order import AFTER
from skirmish.rules.mission.doors import doors_beside, doors_in
from skirmish.rules.mission.ruses import hides, peeks
from skirmish.rules.mission.schemes import Scheme
from skirmish.rules.mission.state import active, has_sight, stage_turn, untouched
from skirmish.rules.mission.subjects import gap_to, subject_of
from skirmish.rules.mission.vigil import vigil_of
from skirmish.rules.mission.watching import in_cone
from skirmish.rules.system import Bot
from .. import book
from ..book import CELL, MOVE, Power
from ..bots import calls, doing, growth, past_a_blocker
from ..errands import Job
from ..powers import cost_of, foes_in_view
from ..state import Figure, Notice, Op, agents, at_work, is_roused, is_shielded
from ..turn import GO
from ..watchers import Eye, eyes, unfound
from .progress import left_of
from .spending import Bid, bid, yet_to_go
from .walking import Walk

# What a power is worth.
A_DEED, A_SPARE_NOTICE, THE_LAST_NOTICE, THE_GAME = 2.0, 1.0, 2.5, 12.0
A_BLOW, A_SHIELD, FORESIGHT, A_LOOK = 1.5, 0.8, 1.0, 0.25
A_TURN = 0.15
A_DELAY = 0.2  # What it costs to leave a deed to a friend who has had his go.

SHORT_SIGHTED = 4  # With fewer turns foreseen, Precognition is worth paying for again.
PATIENCE = 2  # The turns for which he waits for a mind or a switch to come into view, before he looks for it.
A_THREAT = MOVE + 2  # A hunter who is so near an agent may strike him next.
WORTH_A_CALL = 2.5  # The turns that an Asset or a Talent must save.


class _Go:
    def __init__(self, table: Op, agent: Figure, scheme: Scheme) -> None:
        self.table, self.agent, self.ground = table, agent, in_inches(table.setting.board)
        self.scheme, self.left = scheme, left_of(table, self.ground, scheme)
        self.walkers = {job.who for job in self.left.jobs if job.target} | (
            carriers(table) & {each.id for each in active(table, CELL)}
        )
        self.notices, self.most = table.ledger.notices, table.setting.rules.notices

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.table, self.agent, self.scheme, self.left)

    @cached_property
    def able(self) -> list[Figure]:
        """Those who could still use a power in this turn."""
        return [agent for agent in yet_to_go(self.table, self.agent) if not agent.acted]

    def _bid(self, agent: Figure, power: Power, *words: Id, worth: float) -> Bid | None:
        return bid(self.table, agent, power, words, worth, is_walker=agent.id in self.walkers)

    def _himself(self, power: Power, *words: Id, worth: float) -> Iterator[Order]:
        if not self.agent.acted and (own := self._bid(self.agent, power, *words, worth=worth)):
            yield own.order

    def _fittest(self, power: Power, *words: Id, worth: float, urgent: bool = False) -> Iterator[Order]:
        """His own order, if no friend would do it better. If it is `urgent`, he lets such a friend go first."""
        if self.agent.acted and not urgent:
            return
        able = {agent.id for agent in self.able}
        team = self.able if urgent else active(self.table, CELL)
        bids = filter(None, (self._bid(agent, power, *words, worth=worth) for agent in team))
        best = max(bids, key=lambda each: (each.merit + A_DELAY * (each.who in able), each.who), default=None)
        if best and best.who == self.agent.id:
            yield best.order
        elif best and urgent:
            yield Order(AFTER, (best.who,))

    def _calls(self, target: Id, tags: tuple[str, ...]) -> Iterator[Order]:
        """With whatever the scheme is not keeping for something else."""
        kept = {job.means for job in self.left.jobs}
        return (order for order in calls(self.table, self.agent, target, tags) if order.words[-1] not in kept)

    def ideas(self) -> Iterator[Order]:
        table, agent = self.table, self.agent
        if not at_work(table, CELL, book.PRECOGNITION):
            yield from self._foreseeing(urgent=True)
        yield from self._hushing()
        yield from self._defending()
        yield from peeks(table, agent)
        yield from self._working()
        if not (agent.moved or agent.acted) and agent.id == self._mender():
            yield from (Order(AFTER, (each.id,)) for each in yet_to_go(table, agent) if each.id in self.walkers)
        if not agent.moved:
            yield from self._clearing()
            yield from past_a_blocker(table, self.ground, agent, self.walk.goals) if agent.id in self.walkers else ()
            yield from self._moving()
            yield from hides(table, agent)
        yield from self._shutting()
        if not agent.acted:
            for walker in sorted(self.walkers - {agent.id}):
                yield from self._helping(Walk(table, table[walker], self.scheme, self.left))
            yield from self._looking()

    def _moving(self) -> Iterator[Order]:
        """The lattice is only a guide, so a move that the rules call unseen comes first."""
        dares, places = (
            [Order("move", ("shut",), (at,)) for at in some] for some in (self.walk.dares(), self.walk.places())
        )
        yield from filter(self._is_unseen, (*dares, *places))
        yield from places

    def _is_unseen(self, move: Order) -> bool:
        try:
            plan = GO.plan(self.table, self.agent, move)
        except Refused:
            return False
        return not rehearse(self.table, *plan).told(Alerted)

    # Knowing.

    def _foreseeing(self, *, urgent: bool) -> Iterator[Order]:
        if self.table.setting.fog:
            yield from self._fittest(book.PRECOGNITION, "time=100", worth=FORESIGHT, urgent=urgent)
            yield from self._himself(book.PRECOGNITION, worth=0.01) if urgent else ()

    def _looking(self) -> Iterator[Order]:
        table = self.table
        left = max((each.until - table.turn for each in at_work(table, CELL, book.PRECOGNITION)), default=0)
        if left < SHORT_SIGHTED:
            yield from self._foreseeing(urgent=False)
        elif left < book.turns_of(1) - 1:
            yield from self._himself(book.PRECOGNITION, "time=100", worth=0.01)
        hidden = {thing.id for thing in unfound(table)}
        if any(job.target in hidden for job in self.left.afar):
            yield from self._fittest(book.DOWSING, "distance=100", worth=A_DEED)

    # Mending.

    def _mender(self) -> Id:
        """Of those who stay behind, whoever makes a watcher forget most cheaply."""
        behind = (each for each in active(self.table, CELL) if each.id not in self.walkers)
        costs = [(cost_of(self.table, each, book.MEMORY_EDITING, (len(book.REACH),)), each.id) for each in behind]
        return min(costs, default=(0, ""))[1]

    def _eye_on(self, notice: Notice) -> bool:
        """Whether what made a notice would only make it again."""
        table, seen = self.table, self.table.pieces.get(notice.of)
        watching = (eye for eye in eyes(table) if eye.id == notice.by)
        return bool(seen and any(in_cone(table, e.at, e.facing, table.setting.cone, seen.at) for e in watching))

    def _hushing(self) -> Iterator[Order]:
        spare = self.most - 1 - len(self.notices)
        worth = THE_GAME if spare < 0 else A_SPARE_NOTICE if spare else THE_LAST_NOTICE
        for notice in reversed(self.notices):
            by, of = map(self.table.pieces.get, notice[:2])
            # A Stalker would only come on again, and a body be found again.
            if by and (spare <= 0 or (by.role != book.STALKER and of and of.side == CELL)):
                yield from self._fittest(book.MEMORY_EDITING, by.id, worth=worth, urgent=True)
        editing = {foe.id for foe in foes_in_view(self.table, CELL) if foe.role == book.WATCHER}
        for notice in {notice.of: notice for notice in self.notices}.values() if spare <= 0 else ():
            if spare < 0 and self._eye_on(notice):
                yield from self._himself(book.PYROKINESIS, notice.by, worth=worth)
            is_left_to_friends = notice.by in editing and self.able[not self.agent.acted :]
            if not is_left_to_friends and (spare < 0 or not self._eye_on(notice)):
                yield from calls(self.table, self.agent, notice.of, (book.SIGHTING,))

    def _defending(self) -> Iterator[Order]:
        table, agent = self.table, self.agent
        for other in agents(table):
            if not other.standing:
                yield from calls(table, agent, other.id, (book.WOUND,))
        for foe in foes_in_view(table, CELL):
            if foe.role in (book.NULL, book.STALKER):
                yield from self._calls(foe.id, table.setting.tags[foe.id])
            is_near = any(dist(foe.at, each.at) < A_THREAT for each in active(table, CELL))
            if foe.role == book.STALKER and (is_near or is_roused(table, foe)):
                is_hurt = foe.hits < book.HITS[book.STALKER]
                yield from self._himself(book.PSYCHIC_STRENGTH, foe.id, worth=A_BLOW * (2 if is_hurt else 1))
            if (
                is_roused(table, foe)
                and foe.dazed < table.turn
                and dist(foe.at, agent.at) < A_THREAT
                and agent.hits == 1
            ):
                yield from self._calls(foe.id, table.setting.tags[foe.id])
                if not is_shielded(table, agent):
                    yield from self._himself(book.PSYCHIC_SHIELD, "time=100", worth=A_SHIELD)

    def _shutting(self) -> Iterator[Order]:
        """Only once he has moved, or he might open and shut one for ever."""
        table, vigil = self.table, vigil_of(self.table)
        if vigil and self.agent.moved:
            left_open = doors_in(table, vigil.shut & ~table.ledger.doors.shut)
            yield from (Order("close", (door.id,)) for door in doors_beside(table, self.agent) if door in left_open)

    # The scheme itself.

    def _working(self) -> Iterator[Order]:
        table, agent = self.table, self.agent
        worth = A_DEED * (1 + 3 * stage_turn(table) // table.setting.turn_limit)
        for job in self.left.afar:
            assert job.power
            yield from self._fittest(job.power, job.target, worth=worth)
            if job.power == book.MENTAL_PROBE and stage_turn(table) > PATIENCE and not self._is_sought(job.target):
                yield from self._fittest(book.NEURO_LOCATION, job.target, "time=100", worth=worth)
        own = [job for job in self.left.jobs if job.who == agent.id]
        for job in own[:1]:
            yield from self._doing(job, worth)
        if own and not own[0].target:
            yield from calls(table, agent, agent.id, (book.GETAWAY,)) if ways_out(table, CELL) else ()

    def _is_sought(self, who: Id) -> bool:
        sought = (each.use.target for each in at_work(self.table, CELL, book.NEURO_LOCATION))
        return who in sought or any(foe.id == who for foe in foes_in_view(self.table, CELL))

    def _doing(self, job: Job, worth: float) -> Iterator[Order]:
        subject = subject_of(self.table, job.target)
        if subject is None or job.power is None:
            yield from doing(self.table, self.agent, job)
        elif gap_to(self.table, self.agent, subject) <= book.REACH[2 if isinstance(subject, Figure) else 0]:
            yield from self._himself(job.power, job.target, worth=2 * worth)
        elif isinstance(subject, Figure):
            yield from self._himself(job.power, job.target, worth=worth / 3)
        else:
            yield from doing(self.table, self.agent, job)

    def _clearing(self) -> Iterator[Order]:
        """Whatever in view holds him up is dealt with, if that saves enough turns."""
        for eye, saved in self.walk.hindrances:
            yield from self._helping(self.walk, eye)
            if saved >= WORTH_A_CALL:
                yield from self._calls(eye.id, self.table.setting.tags[eye.id])

    def _helping(self, walk: Walk, only: Eye | None = None) -> Iterator[Order]:
        """With a power of his own, against what holds a walker up. That is dear to work out, so it comes last."""
        table = self.table
        for thing in untouched(table, book.CAMERA, "prop") if not self.agent.acted else ():
            is_camera = thing.kind == book.CAMERA
            power, time = (book.PYROKINESIS, ()) if is_camera else (book.PSYCHIC_STRENGTH, ("time=100",))
            eyes_on_it = [thing] if is_camera else walk.drawn_by(thing)
            is_wanted = any(walk.is_near(eye) and only in (None, eye) for eye in eyes_on_it)
            if not (is_wanted and has_sight(table, self.agent, thing.at)):
                continue
            if held_up := [saved for eye, saved in walk.hindrances if eye in eyes_on_it]:
                saved = held_up[0] if is_camera else walk.saved_by_luring(thing)
                yield from self._himself(power, thing.id, *time, worth=A_TURN * saved)


def _ideas(scheme: Scheme, table: Op, agent: Figure, key: int) -> Iterator[Order]:
    return _Go(table, agent, scheme).ideas()


def follower(scheme: Scheme) -> Bot:
    return careful_bot({"go": doors_first(partial(_ideas, scheme)), "advance": growth})
