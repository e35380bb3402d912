"""Trying missions on the expert, and adjusting them, until one is in the band.

A claim is only made for a way that he has found at that very pressure, as `balance` would in the written file. Ways
that are carried from another pressure, and careful play, are cheaper and do the aiming: whatever they can win, he can.
The risk needs no new plan, since it bears on no route.
"""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, TypeVar

from skirmish.engine.dice import derive
from skirmish.files.errors import BadInput
from skirmish.generator.aiming import Aim, first_notch, risk_for
from skirmish.generator.commissions import Notes, Progress, Ticket
from skirmish.generator.difficulties import BANDS, CAREFUL_GAMES, Claim
from skirmish.generator.missions import Mission
from skirmish.lab import findings
from skirmish.lab.batch import Batch, Share
from skirmish.lab.entrants import Entrant
from skirmish.lab.lineup import Lineup, lab_seating
from skirmish.lab.work import Job, Played
from skirmish.lab.workers import Work, Workers
from skirmish.play.plans import Strategy
from skirmish.play.seats import DEFAULT_BOT

T = TypeVar("T")
Steps = Generator[bool, None, T]
"""Work that comes to something."""

MOST_PLANS = 8
"""Those that one search may pay for."""
PLANS_EACH = 3
RISKS_EACH = 3
PROBE_GAMES = 24
FIRST_LOOK = 40
RIVAL_WAYS, RIVAL_GAMES = 2, 20
"""The lesser ways that are looked at for a trick, as many as `balance` does."""
_NEAR = 0.07
"""A first look may be so far outside the band, and still be worth confirming."""
_STALLING = 0.2
"""If the bots stall in this share of their games, those say more of the bots than of the mission."""


class Miss(NamedTuple):
    """A mission that the expert played in vain. It has a `flaw`, or else its `wins` are outside the band."""

    title: str
    ticket: Ticket
    wins: Share
    flaw: str


class _Candidate:
    """One mission at one pressure and risk, with its games. It shares the plan of the `plain` one, with no risk."""

    def __init__(
        self, ticket: Ticket, mission: Mission, notes: Notes, workers: Workers, plain: "_Candidate | None" = None
    ) -> None:
        self.ticket, self.title, self._notes, self._workers = ticket, mission.story.title, notes, workers
        self.loaded = mission.load()
        self.lineup = Lineup(self.loaded, lab_seating(self.loaded.scenario), 0)
        self._key = derive(repr(mission.data))
        self._plan_key = ((plain or self)._key, "plan")
        self.at_work: Batch | None = None

    @property
    def ways(self) -> tuple[Entrant, ...]:
        """The best first. There are none until it has been planned."""
        planning = self.lineup.planning
        return planning.answer.ways if planning and planning.answer else ()

    def batch(self, label: str, job: Job, *, planned: bool = False) -> Batch:
        """Each label has seeds of its own."""
        job = job._replace(seed=derive(label, self.ticket.seed, self.ticket.notch, self.ticket.risk) % 10**9)
        return Batch(self.loaded.scenario, job, 0, label, self.lineup.planning if planned else None)

    def play(self, batch: Batch, games: int) -> Steps[Share]:
        """Bring a batch up to so many games."""
        notes, planning, plan_key = self._notes, batch.planning, self._plan_key
        key = (self._key, batch.seed_of(0), games)
        self.at_work, batch.games, batch.listener = batch, games, None
        if planning and not planning.over:
            planning.answer = notes.get(plan_key)
        for game in notes.get(key, ()):
            batch.add(game)
        played: list[Played] = []
        batch.listener = lambda _, number, game: played.append(game)
        for progress in self._workers.play([batch]):
            if planning and planning.answer:
                notes[plan_key] = planning.answer
            yield progress
        if batch.refusal:
            raise BadInput(batch.refusal)
        notes.setdefault(key, played)
        return batch.share()

    def miss(self, wins: Share, flaw: str = "") -> Miss:
        return Miss(self.title, self.ticket, wins, flaw)

    def flaw(self, batch: Batch, way: Entrant) -> str:
        """Why its games by some way rule it out, whatever their share of wins."""
        planning = self.lineup.planning
        if batch.errors or (planning and planning.answer and planning.answer.faults):
            return "the bots met a fault in it"
        way_in = findings.WayIn(way.name, way.steps, batch, way.stage, written=False)
        return "it has a cheap trick" if any(findings.tricks(self.loaded.scenario, [way_in])) else ""


class Search:
    """One mission after another, each tried at a few pressures. `draft` gives None if a seed has no room."""

    def __init__(
        self, tickets: Iterable[Ticket], difficulty: str, draft: Callable[[Ticket], Mission | None], notes: Notes
    ) -> None:
        self._tickets, self._difficulty, self._draft, self._notes = tickets, difficulty, draft, notes
        self._band = BANDS[difficulty]
        self.found: Ticket | None = None
        self.misses: list[Miss] = []
        self.warning = ""
        """The latest for which a draft was passed over."""
        self._candidate: _Candidate | None = None
        self._doing, self._from, self._to = Progress().words, 0.0, 0.0

    @property
    def status(self) -> tuple[str, float]:
        """What is being done, and how far its present candidate has come."""
        batch = self._candidate.at_work if self._candidate else None
        if self._candidate is None or batch is None:
            return self._doing, self._from
        words, done, wanted = batch.status
        if batch.planning and not batch.planning.over:
            return f"{self._candidate.title}: {words.lower()}", 0.25 if words.startswith("Racing") else 0.08
        share = self._from + (self._to - self._from) * done / max(1, wanted)
        return f"{self._candidate.title}: {self._doing}, game {done} of {wanted}", share

    def _tell(self, doing: str, begins: float, ends: float) -> None:
        self._doing, self._from, self._to = doing, begins, ends

    def work(self, workers: Workers) -> Work:
        notch = usual = first_notch(self._band)
        for ticket in self._tickets:
            yield from self._adjust(ticket, Aim(self._band, notch), workers)
            if self.found or len(self.misses) >= MOST_PLANS:
                return
            if self._candidate:  # What made one too easy, such as a strong team or a small map, may hold for the next.
                notch = (usual + 2 * self._candidate.ticket.notch) // 3

    def _adjust(self, ticket: Ticket, aim: Aim, workers: Workers) -> Work:
        """Give up on one mission, or find the pressure that suits it."""
        carried: Strategy | None = None
        most = min(MOST_PLANS, len(self.misses) + PLANS_EACH)
        while aim.notch is not None and len(self.misses) < most:
            mission = self._draft(ticket := ticket._replace(notch=aim.notch))
            yield True
            if mission is None:
                return
            self._candidate = candidate = _Candidate(ticket, mission, self._notes, workers)
            if warnings := [each for stage in candidate.loaded.scenario.stages for each in stage.warnings()]:
                self.warning = warnings[0].message.removesuffix(".")
                return
            if aim.may_creep and (yield from self._probe(candidate, carried)).value > self._band.high:
                aim.creep()
                continue
            miss = yield from self._trim(candidate, workers)
            if miss is None:
                return
            self.misses.append(miss)
            self._tell(Progress().words, 0, 0)
            self._candidate.at_work = None
            yield True
            if miss.flaw:
                return
            aim.missed(*miss.wins)
            carried = next((way.strategy for way in candidate.ways), None)

    def _probe(self, candidate: _Candidate, carried: Strategy | None) -> Steps[Share]:
        self._tell("trying its guards", 0, 0.05)
        lineup = candidate.lineup
        job = lineup.job()._replace(strategy=carried) if carried else lineup.job(bot=DEFAULT_BOT)
        batch = candidate.batch("probe", job)
        wins = yield from candidate.play(batch, PROBE_GAMES // 4)
        # It can only show that a mission is too easy, and a few games are enough to see that it will not.
        return wins if wins.value < self._band.high - 0.2 else (yield from candidate.play(batch, PROBE_GAMES))

    def _trim(self, plain: _Candidate, workers: Workers) -> Steps[Miss | None]:
        """Measure it, and if it is too easy, again with some risk in its deed."""
        miss = yield from self._measure(plain)
        if miss is None or miss.flaw or miss.wins.value < self._band.middle:
            return miss
        wins, tried = miss.wins.value, dict[int, Share]()
        while len(tried) < RISKS_EACH and (risk := risk_for(self._band, wins, tried)):
            mission = self._draft(ticket := plain.ticket._replace(risk=risk))
            assert mission
            self._candidate = _Candidate(ticket, mission, self._notes, workers, plain)
            trimmed = yield from self._measure(self._candidate)
            if trimmed is None or trimmed.flaw:
                return trimmed
            tried[risk] = trimmed.wins
        return miss

    def _measure(self, candidate: _Candidate) -> Steps[Miss | None]:
        """Either it is `found`, or this says why not."""
        band, lineup = self._band, candidate.lineup
        job = lineup.job()._replace(tracked=FIRST_LOOK)
        self._tell("the expert plays", 0.4, 0.5)
        look = candidate.batch("first look", job, planned=True)
        if miss := (yield from self._tried(candidate, look, FIRST_LOOK, _NEAR)):
            return miss
        self._tell("confirming on fresh dice", 0.5, 0.85)
        fresh = candidate.batch("confirmation", job, planned=True)
        if miss := (yield from self._tried(candidate, fresh, band.games, 0)):
            return miss
        self._tell("looking for cheap tricks", 0.85, 0.85)
        for way in candidate.ways[1 : 1 + RIVAL_WAYS]:
            rival = candidate.batch(way.name, job._replace(strategy=way.strategy))
            yield from candidate.play(rival, RIVAL_GAMES)
            if flaw := candidate.flaw(rival, way):
                return candidate.miss(fresh.share(), flaw)
        self._tell("careful play tries", 0.87, 1)
        careful = yield from candidate.play(candidate.batch("careful", lineup.job(bot=DEFAULT_BOT)), CAREFUL_GAMES)
        self.found = candidate.ticket._replace(claim=Claim(self._difficulty, fresh.share().hits, careful.hits))
        return None

    def _tried(self, candidate: _Candidate, batch: Batch, games: int, leeway: float) -> Steps[Miss | None]:
        """The games stop early once they are plainly outside the band."""
        band, begins, ends = self._band, self._from, self._to
        for part in (0.4, 0.7, 1):
            self._tell(self._doing, begins, begins + (ends - begins) * part)
            wins = yield from candidate.play(batch, max(1, round(games * part)))
            flaw = candidate.flaw(batch, candidate.ways[0])
            low, high = wins.bounds
            # Two thirds of the way to the interval's end is about one chance in ten.
            doubt = 0 if part == 1 else 2 / 3 * (wins.value - low if wins.value > band.high else high - wins.value)
            if flaw or band.miss(wins.value) > max(doubt, leeway) + 1e-9:
                return candidate.miss(wins, flaw)
        return candidate.miss(wins, "the bots stall in it") if batch.stalled.value >= _STALLING else None
