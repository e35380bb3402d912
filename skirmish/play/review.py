"""A side's chance of winning through a finished game, and how much of each change was choice and how much luck.

The chance at a position is the share of games that the expert wins, playing on from it. A decision's effect is the
chance after the order that was given, less the chance after his. Whatever else changes the chance is luck. So the
chance at the start, the choices and the luck add up to the result.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from math import ceil, sqrt
from typing import NamedTuple

from skirmish.ai.expert.advice import adviser_for
from skirmish.ai.expert.ways import Way
from skirmish.engine.game import Game, Given, Position
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Refused
from skirmish.engine.world import NEXT_TURN, AnyWorld
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.match import Match
from skirmish.play.moments import Moment
from skirmish.play.playouts import Playouts
from skirmish.play.wording import order_with_odds, who_is_asked
from skirmish.rules.mission.any_order import AFTER

# The budgets are in steps of the rules, so that a review comes out the same on any machine.
ROUGH_WORK = 60_000
FINE_WORK = 200_000
CHECKING_WORK = 100_000
ROUGH_GAMES = 8
FEWEST_GAMES = 16  # No more turns have their choices weighed than leaves work for so many games.
MOST_GAMES = 96
MOST_POINTS = 40  # A longer game is charted several turns at a time.
MOST_CHECKED = 5
MOST_NAMED = 3
WORTH_CHECKING = 0.05
ERRORS = 2.0  # A margin is so many standard errors, and so holds the truth about nineteen times in twenty.


class Played(NamedTuple):
    """A finished game, to be reviewed for one side."""

    side: str
    seats: Mapping[str, str]
    worlds: tuple[AnyWorld, ...]
    """As each step began, and then as the game ended."""
    answers: tuple[tuple[Given, ...], ...]
    ways: Mapping[str, tuple[tuple[Way, ...], ...]]
    """The best through each stage, for that side and any that an expert played."""

    @classmethod
    def of(cls, match: Match, side: str, ways: Mapping[str, tuple[tuple[Way, ...], ...]]) -> "Played":
        journal = match.game.journal
        worlds = (match.game.start, *(entry.world for entry in journal))
        # A ruling was no choice of the side's, so what it changed counts as luck.
        answers = tuple(() if entry.ruling else entry.answers for entry in journal)
        return cls(side, dict(match.seats), worlds, answers, ways)


class Estimate(NamedTuple):
    value: float
    margin: float = 0.0

    @classmethod
    def of(cls, values: Sequence[int]) -> "Estimate":
        """Games that all agree do not prove that none could differ, so the margin allows for one that does."""
        mean = sum(values) / len(values)
        return cls(mean, ERRORS * sqrt(1 + sum((value - mean) ** 2 for value in values)) / len(values))

    @property
    def is_clear(self) -> bool:
        """Whether it is further from nothing than the noise could have put it."""
        return abs(self.value) > self.margin


class Split(NamedTuple):
    """A change in the chance, in its two parts."""

    choices: Estimate
    luck: Estimate


class Stretch(NamedTuple):
    """A turn, or in a long game several that end with it."""

    turn: int
    chance: Estimate
    """As it began."""
    split: Split | None
    """None if its choices have not been weighed."""


class Crux(NamedTuple):
    """A decision that mattered. `given` and `advised` are the two orders in words."""

    position: Position
    turn: int
    who: str
    given: str
    advised: str
    effect: Estimate


class Review(NamedTuple):
    """As far as it has got. Each chance rests on so many `games`."""

    stretches: tuple[Stretch, ...]
    won: bool
    games: int
    split: Split | None = None
    """Of all the stretches that have one."""
    departures: int = 0
    """How many of their orders were not the expert's."""
    cruxes: tuple[Crux, ...] = ()
    checking: bool = False
    finished: bool = False


class _Departure(NamedTuple):
    """An order that was not the expert's, with what it gained in each game: 1, 0 or −1."""

    position: Position
    moment: Moment
    given: Order
    advised: Order
    gains: list[int]


def reviewing(loaded: Loaded, played: Played) -> Iterator[Review]:
    """Ever better reviews, of which the last is `finished`."""
    return _Reviewer(loaded, played).reviews()


class _Reviewer:
    def __init__(self, loaded: Loaded, played: Played) -> None:
        self.scenario, self.played = loaded.scenario, played
        self.advisers = [adviser_for(self.scenario, played.side, *each) for each in enumerate(played.ways[played.side])]
        plans = {side: tuple(ways[0] for ways in stages) for side, stages in played.ways.items()}
        plans[played.side] = tuple(adviser.ways[0] for adviser in self.advisers)
        self.playouts = Playouts(loaded, played.seats, self.advisers, plans)
        self.won = self.advisers[0].briefing.is_won(played.worlds[-1])
        self.spans = [range(*ends) for ends in pairwise((*_starts(played), len(played.answers)))]
        """The steps of each stretch."""
        self.wins: list[list[int]] = [[] for _ in self.spans]
        """From the start of each, in each game."""
        self.departures: dict[int, list[_Departure]] = {}
        """In each that is being weighed."""

    def reviews(self) -> Iterator[Review]:
        playouts = self.playouts
        for number in range(ROUGH_GAMES):
            self._chart(number)
            yield self._review(0)
            if playouts.work > ROUGH_WORK:
                break
        enough = playouts.work + FINE_WORK
        self._pick_stretches()
        for number in range(1, MOST_GAMES):
            if number >= FEWEST_GAMES and playouts.work > enough:
                break
            self._chart(number)
            for departure in chain(*self.departures.values()):
                departure.gains.append(self._gain(departure, number))
            yield (review := self._review(number + 1))
        yield from self._check(review._replace(checking=True))

    def _chart(self, number: int) -> None:
        for span, wins in zip(self.spans, self.wins, strict=True):
            if len(wins) == number:
                wins.append(self.playouts.wins(self.played.worlds[span.start], number))

    def _changes(self, place: int) -> list[int]:
        """What a stretch did to the result of each game."""
        before = self.wins[place]
        after = self.wins[place + 1] if self.wins[place + 1 :] else [self.won] * len(before)
        return [later - earlier for earlier, later in zip(before, after, strict=True)]

    def _pick_stretches(self) -> None:
        """Weigh the choices in the first game. If there is not work for all, the greatest changes come first."""
        enough = self.playouts.work + FINE_WORK / FEWEST_GAMES
        changes = [sum(self._changes(place)) for place in range(len(self.spans))]
        for place in sorted(range(len(changes)), key=lambda place: (-abs(changes[place]), changes[place])):
            self.departures[place] = found = list[_Departure]()
            for step in self.spans[place]:
                # A game that was begun under an earlier release's rules may have steps that no longer fit.
                with suppress(Refused):
                    found.extend(self._departures_in(step, self.played.answers[step]))
            for departure in found:
                departure.gains.append(self._gain(departure, 0))
            if self.playouts.work > enough:
                return

    def _gain(self, departure: _Departure, number: int) -> int:
        wins = self.playouts.wins_after(departure.moment, (departure.given, departure.advised), number)
        return wins[0] - wins[1] if wins else 0

    def _departures_in(self, step: int, answers: Sequence[Given]) -> Iterator[_Departure]:
        scenario, side, world = self.scenario, self.played.side, self.played.worlds[step]
        if not any(isinstance(given.answer, Order) for given in answers):
            return
        game = Game(scenario, world)
        game.advance()
        for *_, answer in answers:
            question = game.question
            if isinstance(question, Choose) and isinstance(answer, Order) and question.seat == side:
                # What a person is never asked is no decision of his.
                unasked = question.forced or (answer.verb == PASS and (question.optional or question.idle()))
                unasked = unasked or answer.verb == AFTER
                view = scenario.view(world, side)
                adviser = self.advisers[world.stage]
                advised = answer if unasked else adviser.advise(scenario.setting_for(view), view, question).order
                if advised != answer:
                    yield _Departure(
                        Position(step, game.position.answers), Moment.of(game, question), answer, advised, []
                    )
            game.answer(answer)

    def _review(self, weighed_in: int) -> Review:
        """Choices are told from luck once they have been weighed in every game of the chart, and in enough."""
        games = len(self.wins[0])
        weighed = list(self.departures) if weighed_in >= max(games, ROUGH_GAMES) else []
        stretches = tuple(
            Stretch(
                self.played.worlds[span.stop].turn,
                Estimate.of(self.wins[place]),
                self._split([place]) if place in weighed else None,
            )
            for place, span in enumerate(self.spans)
        )
        if not weighed:
            return Review(stretches, self.won, games)
        return Review(stretches, self.won, games, self._split(weighed), sum(map(len, self.departures.values())))

    def _split(self, places: Sequence[int]) -> Split:
        """Of some stretches. Game by game, since the errors of neighbouring positions are much alike, and cancel."""
        gains = [departure.gains for place in places for departure in self.departures[place]]
        changes = [sum(game) for game in zip(*map(self._changes, places), strict=True)]
        choices = [sum(each[number] for each in gains) for number in range(len(changes))]
        luck = [change - chosen for change, chosen in zip(changes, choices, strict=True)]
        return Split(Estimate.of(choices) if gains else Estimate(0.0), Estimate.of(luck))

    def _check(self, review: Review) -> Iterator[Review]:
        """Of many decisions some will stand out by chance, so those that do are weighed afresh, on other dice."""
        ranked = sorted(chain(*self.departures.values()), key=lambda each: -abs(sum(each.gains)))[:MOST_CHECKED]
        suspects = [each for each in ranked if abs(sum(each.gains)) >= WORTH_CHECKING * len(each.gains)]
        gains: list[list[int]] = [[] for _ in suspects]
        enough = self.playouts.work + CHECKING_WORK
        for number in range(MOST_GAMES if suspects else 0):
            if number >= FEWEST_GAMES and self.playouts.work > enough:
                break
            for suspect, found in zip(suspects, gains, strict=True):
                found.append(self._gain(suspect, MOST_GAMES + number))
            yield review
        effects = [(suspect, Estimate.of(found)) for suspect, found in zip(suspects, gains, strict=True)]
        borne_out = [
            (each, effect) for each, effect in effects if effect.is_clear and effect.value * sum(each.gains) > 0
        ]
        named = sorted(borne_out, key=lambda pair: -abs(pair[1].value))[:MOST_NAMED]
        yield review._replace(cruxes=tuple(self._crux(*pair) for pair in named), checking=False, finished=True)

    def _crux(self, departure: _Departure, effect: Estimate) -> Crux:
        scenario, moment = self.scenario, departure.moment
        view, question = scenario.view(moment.world, moment.seat), moment.question(scenario)
        given, advised = (order_with_odds(scenario, view, question, o) for o in (departure.given, departure.advised))
        return Crux(departure.position, view.turn, who_is_asked(scenario, view, question), given, advised, effect)


def _starts(played: Played) -> list[int]:
    """The steps at which the stretches of the chart begin. A set-up has one of its own if anybody chose in it."""
    # Rulings may come between a turn's end and the step that begins the next.
    steps = enumerate(pairwise(played.worlds))
    turns = [step for step, (world, after) in steps if world.agenda[:1] == (NEXT_TURN,) and after.turn > world.turn]
    setting_up = played.answers[: turns[0]] if turns else played.answers
    starts = turns[:: ceil(len(turns) / MOST_POINTS) or 1]
    if not turns or any(isinstance(given.answer, Order) for answers in setting_up for given in answers):
        starts.insert(0, 0)
    return starts
