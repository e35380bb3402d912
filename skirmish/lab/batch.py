"""A batch: some games of one variant of a scenario, and the tally of those played so far."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from math import sqrt
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from skirmish.engine.odds import interval
from skirmish.engine.values import percent
from skirmish.engine.world import DRAW, TIMEOUT
from skirmish.lab.entrants import Entrant
from skirmish.lab.footprints import Footprint
from skirmish.lab.planning import Planning
from skirmish.lab.stages import ELSEWHERE, Stage, stage_name
from skirmish.lab.work import Job, Played, game_seed
from skirmish.rules.system import Scenario

if TYPE_CHECKING:  # Most batches gather no heat, and start sooner without it.
    from skirmish.lab.heat import Layer

MOST_FAULTS_KEPT = 1000
_Z = 1.959964
"""Standard deviations to each side of a 95% interval."""

# How each game is recorded, in one byte.
_NOT_WON = 0
_WON = 1
_FAULT = 2


class Share(NamedTuple):
    """So many of so many games."""

    hits: int
    games: int

    @property
    def value(self) -> float:
        return self.hits / self.games if self.games else 0.0

    @property
    def bounds(self) -> tuple[float, float]:
        return interval(self.hits, self.games)

    @property
    def text(self) -> str:
        return percent(self.value) if self.games else "–"

    @property
    def span(self) -> str:
        low, high = self.bounds
        return f"{100 * low:.0f}–{100 * high:.0f}%"


class Shift(NamedTuple):
    """How much more often the first side wins one batch than another on the same seeds, with a 95% interval."""

    value: float
    low: float
    high: float
    games: int

    @property
    def clear(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def text(self) -> str:
        return _points(self.value)

    @property
    def span(self) -> str:
        return f"{_points(self.low)} to {_points(self.high)}"


def _points(share: float) -> str:
    return f"{points:+d}".replace("-", "−") if (points := round(100 * share)) else "0"


class Outcome(NamedTuple):
    """One way for a game to end."""

    label: str
    result: str
    share: Share


class StageResult(NamedTuple):
    """How one stage went. `won` is the first side's share of the games that reached it."""

    name: str
    reached: Share
    won: Share


class Fault(NamedTuple):
    """A game that the rules could not finish."""

    game: int
    seed: int
    error: str


class Kind(NamedTuple):
    """A kind of game, of which a batch keeps an example: one whose `aspect` had some `value`."""

    aspect: Literal["ending", "cause", "alarm turn", "stage", "quality"]
    value: str | int


WON, SILENT_WIN, STALLED = (Kind("quality", name) for name in ("won", "silent", "stalled"))


def _kinds_of(game: Played, *, won: bool) -> Iterator[Kind]:
    yield Kind("ending", game.verdict)
    yield from (Kind("stage", number) for number in range(game.stage + 1))
    if game.alarm:
        yield from (Kind("alarm turn", game.alarm[0]), Kind("cause", game.alarm[1]))
    qualities = {WON: won, SILENT_WIN: won and game.grade == "silent", STALLED: game.stalled}
    yield from (kind for kind, has in qualities.items() if has)


class Batch:
    """Some games of one variant, and the tally of those played.

    Games are added in their order, so a batch cut short is exactly the start of the whole one.

    With a `planning`, each expert who has no plan follows the one that it chooses.
    """

    def __init__(
        self, scenario: Scenario, job: Job, games: int, label: str = "", planning: Planning | None = None
    ) -> None:
        self._job, self.games, self.label, self.sides = job, games, label, scenario.sides
        self.planning = planning
        self.turn_word, self.alarm_words = scenario.stages[0].system.words.turn, scenario.stages[0].system.words.alarm
        self.results = Counter(dict.fromkeys((*scenario.sides, DRAW, TIMEOUT), 0))
        self.grades, self.causes, self.alarm_turns = Counter[str](), Counter[str](), Counter[int]()
        self.errors, self.turns, self._refusal = 0, 0, ""
        self.examples: dict[Kind, int] = {}
        """The first game of each kind."""
        self._kinds = Counter[Kind]()
        self.footprints: dict[int, tuple[Footprint, ...]] = {}
        """Those of the games that left any, by their numbers."""
        self.faults: list[Fault] = []
        self.layers: dict[str, Layer] = {}
        if job.heat:
            from skirmish.lab.heat import layers_for

            self.layers = layers_for(scenario)
        self.listener: Callable[[Batch, int, Played], None] | None = None
        self._endings = Counter[tuple[str, str]]()
        self._getaways, self._unmapped = 0, set[str]()
        self._stages = [stage_name(scenario, number) for number in range(len(scenario.stages))]
        self._reached, self._won = Counter[int](), Counter[int]()
        self._record = bytearray()

    @property
    def way(self) -> Entrant | None:
        """The one that its planning has chosen."""
        choice = self.planning.answer if self.planning else None
        return choice.ways[0] if choice and choice.leads(self._job) else None

    @property
    def job(self) -> Job:
        return self.planning.answer.settled(self._job) if self.planning and self.planning.answer else self._job

    @property
    def refusal(self) -> str:
        """Why its variant cannot be built, if it cannot."""
        return self._refusal or (self.planning.refusal if self.planning else "")

    def refuse(self, reason: str) -> None:
        self._refusal = reason

    @property
    def played(self) -> int:
        return len(self._record)

    @property
    def done(self) -> bool:
        return self.played >= self.games or bool(self.refusal)

    @property
    def status(self) -> tuple[str, int, int]:
        """What it is waiting for in words, and how much of how much of that is done."""
        if planning := self.planning and self.planning.unfinished:
            return planning.status
        return f"{next(iter(self.sides.values()))} win {self.share().text}", self.played, self.games

    def seed_of(self, number: int) -> int:
        return game_seed(self._job.seed, number)

    def add(self, game: Played) -> None:
        number = self.played
        won = game.result == next(iter(self.sides))
        if game.error:
            self._record.append(_FAULT)
        else:
            self._record.append(_WON if won else _NOT_WON)
        if self.listener:
            self.listener(self, number, game)
        if game.error:
            self.errors += 1
            if len(self.faults) < MOST_FAULTS_KEPT:
                self.faults.append(Fault(number, self.seed_of(number), game.error))
            return
        self.results[game.result] += 1
        self.grades[game.grade] += 1
        self._endings[game.result, game.verdict] += 1
        self.turns += game.turns
        if game.alarm:
            self.alarm_turns[game.alarm[0]] += 1
            self.causes[game.alarm[1]] += 1
        for key, trace in (game.traces or {}).items():
            if key in self.layers:
                self.layers[key].add(number, trace)
            else:
                self._unmapped.add(key)
        for kind in _kinds_of(game, won=won):
            self._kinds[kind] += 1
            self.examples.setdefault(kind, number)
        if game.footprints:
            self.footprints[number] = game.footprints
        if game.getaway:
            self._getaways += 1
        self._reached.update(range(game.stage + 1))
        self._won.update(range(game.stage + 1 if won else game.stage))

    def is_won(self, number: int) -> bool:
        return self._record[number] == _WON

    def best_games(self, most: int) -> list[int]:
        """Its `example`, and then the first other wins."""
        wins = (number for number in range(self.played) if self.is_won(number) and number != self.example)
        return [self.example, *islice(wins, most - 1)]

    @property
    def example(self) -> int:
        """A game that shows it at its best: a silent win, or else a win, or else the first that ended."""
        return self.examples.get(SILENT_WIN, self.examples.get(WON, self.examples.get(Kind("stage", 0), 0)))

    def layers_of(self, stage: Stage) -> list["Layer"]:
        """A stage's heat maps.

        None, if its chart changes from game to game: the few games that fit would pass for all.
        """
        varies = self.varies(stage)
        return [layer for layer in self.layers.values() if layer.stage.number == stage.number and not varies]

    def varies(self, stage: Stage) -> bool:
        """Whether a stage's chart changes from game to game."""
        return stage.key(ELSEWHERE) in self._unmapped

    def by_stage(self) -> list[StageResult]:
        """How each stage went. Nothing for a scenario of one stage."""
        if len(self._stages) == 1:
            return []
        return [
            StageResult(name, Share(self._reached[n], self._reached[0]), Share(self._won[n], self._reached[n]))
            for n, name in enumerate(self._stages)
        ]

    def share(self, result: str = "") -> Share:
        """How often a result came. Of the games that ended properly. By default, the first side's wins."""
        return Share(self.results[result or next(iter(self.sides))], self.played - self.errors)

    @property
    def silent(self) -> Share:
        return Share(self._kinds[SILENT_WIN], self.played - self.errors)

    @property
    def stalled(self) -> Share:
        return Share(self._kinds[STALLED], self.played - self.errors)

    @property
    def alarms(self) -> Share:
        return Share(self.causes.total(), self.played - self.errors)

    def history(self, points: int) -> list[Share]:
        """The first side's wins at about so many moments of the batch."""
        ends = (*range(1, self.played, max(1, self.played // points)), self.played)
        return [Share(self._record.count(_WON, 0, end), end - self._record.count(_FAULT, 0, end)) for end in ends]

    def outcomes(self) -> list[Outcome]:
        order = list(self.results)
        endings = sorted(self._endings.items(), key=lambda item: (order.index(item[0][0]), item[0][1]))
        return [Outcome(label, result, Share(n, self.played - self.errors)) for (result, label), n in endings]

    def alarm_causes(self) -> list[tuple[str, Share]]:
        return [(cause, Share(count, self.causes.total())) for cause, count in self.causes.most_common()]

    def unlike(self, other: "Batch") -> int:
        """The first game that one of two batches won and the other did not, or else its `example`."""
        pairs = enumerate(zip(self._record, other._record, strict=False))
        return next((number for number, pair in pairs if set(pair) == {_WON, _NOT_WON}), self.example)

    def shift_from(self, other: "Batch") -> Shift:
        """How much more often the first side wins here than in another.

        Game is set against game, so luck that both share cancels. The interval is Agresti and Min's.
        """
        pairs = Counter(zip(self._record, other._record, strict=False))
        gained, lost = pairs[_WON, _NOT_WON], pairs[_NOT_WON, _WON]
        games = gained + lost + pairs[_WON, _WON] + pairs[_NOT_WON, _NOT_WON]
        padded = games + 2
        middle = (gained - lost) / padded
        half = _Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / padded) / padded
        return Shift((gained - lost) / max(1, games), max(-1.0, middle - half), min(1.0, middle + half), games)

    def document(self) -> dict[str, Any]:
        """The tally, as `--json` prints it."""
        return {
            "games": self.played,
            "results": dict(self.results),
            "errors": self.errors,
            "failed": [fault._asdict() for fault in self.faults],
            "intervals": {result: list(self.share(result).bounds) for result in self.results},
            "grades": dict(sorted(self.grades.items())),
            "mean_turns": self.turns / max(1, self.played - self.errors),
            "stalled": self.stalled.hits,
            "getaways": self._getaways,
            "stages": [{"name": s.name, "reached": s.reached.hits, "won": s.won.hits} for s in self.by_stage()],
            "alarm": {
                "causes": dict(self.causes.most_common()),
                "turns": {str(turn): count for turn, count in sorted(self.alarm_turns.items())},
            },
        }
