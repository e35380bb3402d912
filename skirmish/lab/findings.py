"""What batches say of a scenario besides who wins, for the text, the report and the window alike."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from skirmish.engine.values import Path, counted, listed
from skirmish.lab.batch import STALLED, Batch, Share, Shift
from skirmish.lab.footprints import DOOR, ROOM, STALL, WATCHER, Feature, Footprint, features_of
from skirmish.play.seats import DEFAULT_BOT
from skirmish.rules.stages import is_mission
from skirmish.rules.system import EXPERT, Scenario

RANDOM, CRUDE = "random", "crude"
_GOOD = 0.5
"""A good way wins at least this share of what the best does."""
_OFTEN = 0.5
_MOSTLY_SKIPPED = 0.6
"""A trick skips this share of at least two kinds of hurdle: rooms, locks and watchers."""
_QUICKLY = 2 / 3
"""And takes no more than this share of the turns allowed."""
_FEWEST_TO_SKIP = 6
"""A scenario with fewer rooms, locks and watchers than this is too small to have a trick."""
_STALLING = 0.1
_SKILLED = 0.15
"""A gap between two rungs that is less than this is small."""


def tally(name: str, batches: Sequence[Batch]) -> dict[str, Any]:
    """The games of some batches together, as `--json` prints them."""
    results, grades = Counter[str](), Counter[str]()
    for batch in batches:
        results.update(batch.results)
        grades.update(batch.grades)
    games, errors = sum(batch.played for batch in batches), sum(batch.errors for batch in batches)
    return {
        "name": name,
        "games": games,
        "results": dict(results),
        "grades": dict(sorted(grades.items())),
        "errors": errors,
    }


# The ladder.


class Rung(NamedTuple):
    """One level of skill, with a batch for each of its bots."""

    name: str
    batches: tuple[Batch, ...]

    @property
    def wins(self) -> Share:
        return Share(*map(sum, zip(*(batch.share() for batch in self.batches), strict=True)))

    @property
    def silent(self) -> Share:
        return Share(*map(sum, zip(*(batch.silent for batch in self.batches), strict=True)))


def ladder(bots: Mapping[str, Batch], best: Batch) -> list[Rung]:
    """From the least skill to the most. A system with no styles of its own has no crude rung."""
    crude = tuple(batch for bot, batch in bots.items() if bot not in (RANDOM, DEFAULT_BOT))
    rungs = [Rung(RANDOM, (bots[RANDOM],)), Rung(CRUDE, crude), Rung(DEFAULT_BOT, (bots[DEFAULT_BOT],))]
    return [*(rung for rung in rungs if rung.batches), Rung(EXPERT, (best,))]


def skill(rungs: Sequence[Rung]) -> str:
    """How much it matters, in words."""
    if not rungs or not all(rung.wins.games for rung in rungs):
        return ""
    lowest, careful, best = (rungs[place].wins.value for place in (0, -2, -1))
    care, planning = careful - lowest, best - careful
    if max(care, planning, best - lowest) < _SKILLED:
        return "Skill hardly matters: the best plan wins about as often as play at random."
    gaps = (("Care", care, "play at random"), ("A good plan", planning, "careful play"))
    return " ".join(
        f"{what} adds {round(100 * gap)} points to {below}." if gap >= _SKILLED else f"{what} adds little to {below}."
        for what, gap, below in gaps
    )


# The ways in.


class WayIn(NamedTuple):
    """One distinct way, with its games."""

    name: str
    steps: tuple[str, ...]
    batch: Batch
    stage: int
    written: bool

    @property
    def won(self) -> dict[int, tuple[Footprint, ...]]:
        return {number: prints for number, prints in self.batch.footprints.items() if self.batch.is_won(number)}

    @property
    def shown(self) -> int | None:
        """The game from which it is drawn."""
        tracked = self.batch.footprints
        return self.batch.example if self.batch.example in tracked else next(iter(self.won or tracked), None)

    def routes(self, stage: int) -> tuple[Path, ...]:
        prints = () if self.shown is None else self.batch.footprints[self.shown]
        return prints[stage].routes if stage < len(prints) else ()

    def document(self) -> dict[str, Any]:
        told = {"silent": self.batch.silent.hits, "steps": list(self.steps), "written": self.written}
        return tally(self.name, [self.batch]) | told


class Trick(NamedTuple):
    """A way that wins often, and skips most of a stage. `game` is one that shows it."""

    way: WayIn
    game: int
    words: str


def tricks(scenario: Scenario, ways: Sequence[WayIn]) -> Iterator[Trick]:
    often = [way for way in ways if way.batch.share().bounds[0] >= _OFTEN and way.won]
    for number, stage in enumerate(scenario.stages if often else ()):
        hurdles = [each for each in features_of(scenario, number) if each.kind in (ROOM, WATCHER) or each.locked]
        if len(hurdles) < _FEWEST_TO_SKIP:
            continue
        for way in (way for way in often if way.stage == number or way is ways[0]):
            games = [(game, prints[number]) for game, prints in way.won.items() if number < len(prints)]
            games.sort(key=lambda pair: (len(pair[1].met.intersection(hurdles)), pair[1].turns))
            for game, usual in games[len(games) // 2 :][:1]:
                skipped = _skipped(hurdles, usual.met)
                if skipped and usual.turns <= _QUICKLY * stage.file.turn_limit:
                    turns = f"{usual.turns} of {counted(stage.file.turn_limit, stage.system.words.turn)}"
                    words = f"“{way.name}” wins {way.batch.share().text} in {turns}, and never meets {skipped}."
                    yield Trick(way, game, words)


def _skipped(hurdles: Sequence[Feature], met: frozenset[Feature]) -> str:
    """What a game has mostly passed by, in words. Empty if that is too little to make a trick."""
    every, left = (Counter(each.kind for each in some) for some in (hurdles, set(hurdles) - met))
    nouns = {ROOM: "room", DOOR: "lock", WATCHER: "watcher"}
    kinds = [kind for kind in nouns if every[kind] and left[kind] >= _MOSTLY_SKIPPED * every[kind]]
    if len(kinds) < min(2, len(every)):
        return ""
    return listed(f"{left[kind]} of {counted(every[kind], nouns[kind])}" for kind in kinds)


def unused(scenario: Scenario, ways: Sequence[WayIn]) -> list[Feature]:
    """The members of the team, doors, terminals, items and rooms that no win of any good way has used."""
    best = max((way.batch.share().value for way in ways), default=0)
    wins = [prints for way in ways if way.batch.share().value >= _GOOD * best for prints in way.won.values()]
    used = {feature for prints in wins for stage in prints for feature in stage.met}
    reached = max(map(len, wins), default=0)
    features = (feature for number in range(reached) for feature in features_of(scenario, number))
    return [feature for feature in features if feature.kind != WATCHER and feature not in used]


def by_kind(scenario: Scenario, features: Sequence[Feature]) -> list[tuple[str, str]]:
    """A heading for each kind in each stage, with its names."""
    kinds: dict[str, dict[str, None]] = {}
    for feature in features:
        where = f" in {scenario.stages[feature.stage].title}" if is_mission(scenario) else ""
        kinds.setdefault(f"{feature.kind.capitalize()}s{where}", {})[feature.name] = None
    return [(heading, ", ".join(names)) for heading, names in kinds.items()]


# How far the verdict may be trusted.


class Caution(NamedTuple):
    """A warning, with a game that shows it."""

    words: str
    batch: Batch
    game: int


def steadiness(scenario: Scenario, nudges: Sequence[tuple[Batch, Shift]]) -> str:
    if not nudges:
        return ""
    far = "a square" if scenario.system.squared else "0.3″"
    furthest = max((shift for _, shift in nudges), key=lambda shift: abs(shift.value))
    trials = f"In {counted(len(nudges), 'trial')} with the {list(scenario.sides.values())[1]} nudged by {far}"
    if not (points := abs(round(100 * furthest.value))):
        return f"{trials}, the result does not move."
    moved = f"{trials}, the result moves by {counted(points, 'point')} at most"
    if any(shift.clear for _, shift in nudges):
        return f"{moved}. That is more than chance, so it hangs on just where they stand."
    return f"{moved}, which may be chance."


def stalling(batch: Batch) -> Iterator[Caution]:
    if batch.stalled.value >= _STALLING:
        words = (
            f"The bots stalled in {batch.stalled.text} of games: time ran out after {STALL} {batch.turn_word}s in "
            "which nothing happened. People may well find a way on that the bots did not."
        )
        yield Caution(words, batch, batch.examples[STALLED])


def harm(helpful: Batch, base: Batch) -> Iterator[Caution]:
    if (shift := helpful.shift_from(base)).high < 0:
        words = (
            f"“{helpful.label}” should help, yet it moves the result by {shift.text} points ({shift.span}). The bots "
            "may have missed a way there, so trust that figure less."
        )
        yield Caution(words, helpful, helpful.unlike(base))
