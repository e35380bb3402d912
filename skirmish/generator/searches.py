"""Two searches side by side, whose result does not depend on which is the quicker."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from time import sleep

from skirmish.files.errors import BadInput
from skirmish.generator.commissions import Notes, Progress, Ticket
from skirmish.generator.difficulties import BANDS
from skirmish.generator.measuring import Miss, Search
from skirmish.generator.missions import Mission
from skirmish.lab.workers import Work, Workers, cores

SEARCHES = 2
"""Finding a way is work for one core, and takes some 400 MB. Their number bears on which mission is made."""
_PAUSE = 0.01


class Searches:
    """They are taken to have turns, a plan at a time, and the mission of the earliest turn is chosen."""

    def __init__(
        self, tickets: Sequence[Ticket], difficulty: str, draft: Callable[[Ticket], Mission | None], notes: Notes
    ) -> None:
        self._difficulty = difficulty
        self._all = [Search(tickets[number::SEARCHES], difficulty, draft, notes) for number in range(SEARCHES)]
        self._wanted = self._all
        self._news: dict[tuple[int, int], str] = {}

    @property
    def progress(self) -> Progress:
        """That of whichever is nearer to its end."""
        statuses = (search.status for search in self._wanted or self._all)
        return Progress(*max(statuses, key=lambda status: status[1]), tuple(self._news.values()))

    def work(self, jobs: int | None) -> Work:
        """With one job, it starts no process."""
        jobs = jobs or min(cores(), SEARCHES)
        with ExitStack() as stack:
            # A worker that went to and fro between two missions would have to learn each again and again.
            if jobs == 1:
                workers = [stack.enter_context(Workers(1))] * SEARCHES
            else:
                each = max(1, jobs // SEARCHES)
                workers = [stack.enter_context(Workers(each, background=True, urgent=True)) for _ in self._all]
            going = {
                search: stack.enter_context(closing(search.work(hands)))
                for search, hands in zip(self._all, workers, strict=True)
            }
            while self._wanted:
                busy = False
                for search in self._wanted[: 1 if jobs == 1 else None]:
                    try:
                        busy |= next(going[search])
                    except StopIteration:
                        del going[search]
                found = [self._turn(search) for search in self._all if search.found]
                in_time = (search for search in going if all(self._turn(search) < turn for turn in found))
                self._wanted = sorted(in_time, key=self._turn)
                self._news |= {turn: self._in_words(miss) for turn, miss in self._misses() if turn not in self._news}
                if not busy:
                    sleep(_PAUSE)
                yield busy

    def _turn(self, search: Search) -> tuple[int, int]:
        return len(search.misses), self._all.index(search)

    def _misses(self) -> list[tuple[tuple[int, int], Miss]]:
        """Each with its turn, in their order."""
        lists = enumerate(search.misses for search in self._all)
        return sorted(((place, number), miss) for number, misses in lists for place, miss in enumerate(misses))

    def chosen(self) -> tuple[Ticket, tuple[Miss, ...]]:
        """With the misses of earlier turns. How many later ones there were depends on the number of jobs."""
        for search in sorted(self._all, key=self._turn):
            if search.found:
                return search.found, tuple(miss for turn, miss in self._misses() if turn < self._turn(search))
        band, misses = BANDS[self._difficulty], [miss for _, miss in self._misses()]
        if nearest := min(misses, key=lambda miss: band.miss(miss.wins.value), default=None):
            best = f"The nearest of {len(misses)} tried was {self._in_words(nearest)}."
        else:
            best = f"None was fit to play: {next(search.warning for search in self._all if search.warning)}."
        raise BadInput(
            f"No {self._difficulty} mission was found: the expert must win {band.span} of its games, with no cheap "
            f"trick. {best} Try again with another seed, or ask for another difficulty, or for an unmeasured mission."
        )

    def _in_words(self, miss: Miss) -> str:
        side = "too easy" if miss.wins.value > BANDS[self._difficulty].middle else "too hard"
        return f"{miss.title}: won {miss.wins.hits} of {miss.wins.games}, {f'but {miss.flaw}' if miss.flaw else side}"
