"""Work that goes in rounds of tasks, where each round depends on what the one before found."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Generic, TypeVar

from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab.work import Built, Done, Task

T = TypeVar("T")
Rounds = Generator[list[Task], list[Any], T]
"""It yields tasks that may be done anywhere and in any order, and is sent their results."""


class Inquiry(Generic[T]):
    """Some rounds under way, on one recipe's scenario. Workers may drop it at any point, and take it up again."""

    def __init__(self, recipe: Recipe, begin: Callable[[], Rounds[T]]) -> None:
        self.recipe, self._begin = recipe, begin
        self.answer: T | None = None
        self.refusal = ""
        self.results: list[Any] = []
        """Those that are in, of this round's tasks."""
        self._tasks: list[Task] = []
        self._rounds: Rounds[T] | None = None

    @property
    def begun(self) -> bool:
        return self._rounds is not None

    @property
    def over(self) -> bool:
        return self.answer is not None or bool(self.refusal)

    @property
    def tasks(self) -> list[Task]:
        """Those of the round that is under way."""
        if self._rounds is None:
            self._rounds = self._begin()
            self._tasks = next(self._rounds)
        return self._tasks

    @property
    def status(self) -> tuple[str, int, int]:
        """What is being done in words, and how many of how many of the round's tasks are in."""
        return self._tasks[0].words if self._tasks else "Planning", len(self.results), max(1, len(self._tasks))

    def record(self, done: Done) -> None:
        """Results are given in the order of their tasks."""
        self.refusal = self.refusal or done.refusal
        self.results.append(done.result)
        if self._rounds and len(self.results) == len(self._tasks) and not self.refusal:
            results, self.results = self.results, []
            try:
                self._tasks = self._rounds.send(results)
            except StopIteration as end:
                self.answer = end.value


def carry_out(rounds: Rounds[T], built: Built) -> T:
    """Do every round here and now."""
    try:
        tasks = next(rounds)
        while True:
            tasks = rounds.send([task.work(built) for task in tasks])
    except StopIteration as end:
        answer: T = end.value
        return answer


def together(many: Sequence[Rounds[T]]) -> Rounds[list[T]]:
    """Several at once, with their rounds joined."""
    ends: dict[int, T] = {}
    results: dict[int, Any] = dict.fromkeys(range(len(many)))
    while True:
        wanted: dict[int, list[Task]] = {}
        for number, result in results.items():
            try:
                wanted[number] = many[number].send(result)
            except StopIteration as end:
                ends[number] = end.value
        if not wanted:
            return [ends[number] for number in range(len(many))]
        done = iter((yield [task for tasks in wanted.values() for task in tasks]))
        results = {number: [next(done) for _ in tasks] for number, tasks in wanted.items()}
