"""The best known way through a scenario, with its main line as orders that anyone can play."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from skirmish.ai.expert.race import BUDGET, Race
from skirmish.files.errors import BadInput
from skirmish.lab.batch import Batch
from skirmish.lab.inquiry import Inquiry, Rounds
from skirmish.lab.lineup import Lineup
from skirmish.lab.planning import raced, real_heat
from skirmish.lab.work import Built, Job, Task, game_of
from skirmish.lab.workers import Work, Workers
from skirmish.play.plans import orders_of
from skirmish.play.seats import ORDERS

_LINES_TRIED = 6


class Solution:
    """`line` is the number of the game whose orders are the main line, and those orders."""

    def __init__(self, lineup: Lineup, games: int) -> None:
        self.lineup = lineup
        self.batch = Batch(lineup.scenario, lineup.job(), games, "The best way", lineup.planning)
        self.line = Inquiry(self.batch.job.recipe, lambda: _main_line(self.batch))

    def work(self, workers: Workers) -> Work:
        yield from workers.play([self.batch])
        if self.batch.refusal:
            raise BadInput(self.batch.refusal)
        if not self.batch.share().games:
            raise BadInput(f"Every game met a fault. The first was: {self.batch.faults[0].error}")
        yield from workers.answer(self.line)

    @property
    def status(self) -> tuple[str, int, int]:
        return self.line.status if self.line.begun else self.batch.status

    @property
    def seed(self) -> int:
        assert self.line.answer
        return self.batch.seed_of(self.line.answer[0])

    @property
    def orders(self) -> str:
        """The text of an orders file."""
        assert self.line.answer
        number, orders = self.line.answer
        lineup, way = self.lineup, self.batch.way
        bots = " ".join(f"--bot {side}={bot}" for side, bot in lineup.seats.items() if side != lineup.side)
        notes = [
            f"{lineup.loaded.title}: {way.name if way else lineup.seats[lineup.side]}",
            f"One game of it, which was {'won' if self.batch.is_won(number) else 'not won'}. To play that again, add:",
            f"--seed {self.seed} {bots}",
        ]
        return "".join(f"# {note}\n" for note in notes) + orders

    def document(self) -> dict[str, Any]:
        way = self.batch.way
        return {
            "orders": self.orders,
            **self.batch.document(),
            "name": way.name if way else "",
            "steps": list(way.steps) if way else [],
            "seed": self.seed,
            "bots": self.lineup.seats,
        }


def _main_line(batch: Batch) -> Rounds[tuple[int, str]]:
    """Of a few won games, the one whose orders do best with other dice. Orders cannot adapt, so some do far better."""
    job, numbers = batch.job, batch.best_games(_LINES_TRIED)
    (texts,) = yield [Task(partial(_orders, job, numbers), words="Writing the orders")]
    lines = {
        job.strategy._replace(plan=None, orders=text, bold=True): number
        for text, number in zip(texts, numbers, strict=True)
    }
    heat = partial(real_heat, {**job.seats, next(iter(job.seats)): ORDERS}, job.seed)
    best = (yield from raced(Race(list(lines), BUDGET), heat))[0]
    return lines[best], best.orders


def _orders(job: Job, numbers: Sequence[int], built: Built) -> list[str]:
    return [orders_of(built.loaded.scenario, game_of(job, number, built)) for number in numbers]
