"""Meeting a commission, or drafting the mission of a code: the way in to the generator."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from time import sleep
from typing import NamedTuple

from skirmish.engine.dice import derive
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.toml_writer import fresh_text
from skirmish.generator.aiming import first_notch
from skirmish.generator.codes import ANOTHER_RELEASE, Decoded, code_of, code_words, mark_of
from skirmish.generator.commissions import DRAFT_SEEDS, NOTCHES, Commission, Progress, Ticket
from skirmish.generator.difficulties import BANDS, UNMEASURED
from skirmish.generator.measuring import Miss, Notes, Search
from skirmish.generator.missions import Mission, draft_mission
from skirmish.lab.workers import Work, Workers, cores

SEARCHES = 2
"""They go on side by side, since finding a way is work for one core. Their number bears on which mission is made."""
_MOST_SEEDS = 8
"""For each search."""
_PAUSE = 0.01


def usual_jobs() -> int:
    """More would hardly help, and each takes some 400 MB."""
    return min(cores(), SEARCHES)


class Generated(NamedTuple):
    """`code` is empty if it is set on a map, or has a team, that a friend would lack."""

    ticket: Ticket
    data: Data
    code: str

    @property
    def title(self) -> str:
        return str(self.data["name"])

    def text(self) -> str:
        return fresh_text(self.data)


class Generation:
    """The making of one mission. Its `result` does not depend on the number of jobs, nor on `notes`."""

    def __init__(self, request: Commission | Decoded, notes: Notes | None = None) -> None:
        self._request, self.notes = request, notes or {}
        self.result: Generated | None = None
        self._map, self._team = (request.map, request.team) if isinstance(request, Commission) else (None, None)
        self._searches: list[Search] = []
        self._refusal: BadInput | None = None
        self._found: list[str] = []
        self._told: list[int] = [0] * SEARCHES

    @property
    def progress(self) -> Progress:
        """That of whichever search is nearer to its end."""
        statuses = [search.status for search in self._searches] or [Progress()[:2]]
        return Progress(*max(statuses, key=lambda status: status[1]), tuple(self._found))

    def work(self, jobs: int) -> Work:
        """It yields as it goes, and closing it cancels it. With one job, it starts no process."""
        request = self._request
        if isinstance(request, Decoded):
            ticket = request.ticket
            if (mission := self._draft(ticket)) is None or mark_of(mission.data) != request.mark:
                raise BadInput(ANOTHER_RELEASE)
        elif request.measured:
            yield from self._measure(request, jobs)
            ticket = self._chosen(request)
        else:
            ticket = self._first_with_room(request)
        self.result = self._finished(ticket)

    def _tickets(self, commission: Commission, search: int) -> Iterator[Ticket]:
        system, notch = commission.system, first_notch(BANDS[commission.difficulty])
        for number in range(search, SEARCHES * _MOST_SEEDS, SEARCHES):
            yield Ticket(system, commission.kind, derive(system, commission.seed, number) % DRAFT_SEEDS, notch)

    def _draft(self, ticket: Ticket) -> Mission | None:
        """None if it cannot be drafted, as on a map that has no room for what this seed wants."""
        system, kind, seed, notch, _ = ticket
        try:
            return draft_mission(system, seed, pressure=notch / NOTCHES, kind=kind, map=self._map, team=self._team)
        except BadInput as refusal:
            self._refusal = refusal
            return None

    def _first_with_room(self, commission: Commission) -> Ticket:
        for ticket in self._tickets(commission, 0):
            if self._draft(ticket):
                return ticket
        assert self._refusal
        raise self._refusal

    def _measure(self, commission: Commission, jobs: int) -> Work:
        self._first_with_room(commission)
        self._searches = [
            Search(self._tickets(commission, number), commission.difficulty, self._draft, self.notes)
            for number in range(SEARCHES)
        ]
        with ExitStack() as stack:
            # A worker that went to and fro between two missions would have to learn each again and again.
            if jobs == 1:
                workers = [stack.enter_context(Workers(1))] * SEARCHES
            else:
                each = max(1, jobs // SEARCHES)
                workers = [stack.enter_context(Workers(each, background=True, urgent=True)) for _ in self._searches]
            going = {
                search: stack.enter_context(closing(search.work(hands)))
                for search, hands in zip(self._searches, workers, strict=True)
            }
            while wanted := self._still_wanted(list(going)):
                busy = False
                for search in wanted[: 1 if jobs == 1 else None]:
                    try:
                        busy |= next(going[search])
                    except StopIteration:
                        del going[search]
                self._take_news(commission.difficulty)
                if not busy:
                    sleep(_PAUSE)
                yield busy

    def _rank(self, search: Search) -> tuple[int, int]:
        """The searches are taken to have turns, a plan at a time, whichever is really the quicker."""
        return len(search.misses), self._searches.index(search)

    def _still_wanted(self, going: list[Search]) -> list[Search]:
        """Those that might yet find a mission in an earlier turn than any has."""
        found = [self._rank(search) for search in self._searches if search.found]
        return sorted((each for each in going if all(self._rank(each) < rank for rank in found)), key=self._rank)

    def _take_news(self, difficulty: str) -> None:
        for number, search in enumerate(self._searches):
            self._found += (_in_words(miss, difficulty) for miss in search.misses[self._told[number] :])
            self._told[number] = len(search.misses)

    def _chosen(self, commission: Commission) -> Ticket:
        for search in sorted(self._searches, key=self._rank):
            if search.found:
                return search.found
        difficulty, band = commission.difficulty, BANDS[commission.difficulty]
        misses = [miss for search in self._searches for miss in search.misses]
        nearest = min(misses, key=lambda miss: band.miss(miss.wins.value), default=None)
        raise BadInput(
            f"No {difficulty} mission was found{' on this map' if self._map else ''}: the expert must win {band.span} "
            "of its games, with no cheap trick. "
            + (f"The nearest of {len(misses)} tried was {_in_words(nearest, difficulty)}. " if nearest else "")
            + "Try again with another seed, or ask for another difficulty, or for a mission that is not measured."
        )

    def _finished(self, ticket: Ticket) -> Generated:
        mission = self._draft(ticket)
        assert mission
        code = "" if self._map or self._team else code_of(ticket, mission.data)
        last = [ticket.claim.words if ticket.claim else UNMEASURED, *([code_words(code)] if code else [])]
        briefing = f"{mission.data['briefing'].rstrip()}\n\n{' '.join(last)}\n"
        return Generated(ticket, mission.data | {"briefing": briefing}, code)


def _in_words(miss: Miss, difficulty: str) -> str:
    verdict = miss.flaw or ("too easy" if miss.wins.value > BANDS[difficulty].middle else "too hard")
    return f"{miss.title}: won {miss.wins.hits} of {miss.wins.games}, {'but ' if miss.flaw else ''}{verdict}"
