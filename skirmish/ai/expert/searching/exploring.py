"""The search for good lines through a small mission, by giving every order in turn on the rules themselves.

Jobs cannot show all that a book allows, such as a door shut in someone's face or a tool handed over. This can, but only
a few turns deep. The dice are kind, and a line is worth the chance of their being so. Positions are sorted into kinds
by the deeds that led to them, and each kind gets its share of the search, so a deed is followed up before it has paid.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import product
from math import dist, inf, log
from typing import Any, NamedTuple

from skirmish.ai.expert.fights.worth import spots_of
from skirmish.ai.expert.jobs import gains_in
from skirmish.ai.expert.lines import Line, Move, is_a_deed, traits_of
from skirmish.ai.expert.practice import kind_dice
from skirmish.ai.expert.race import Run
from skirmish.ai.expert.routes.completion import LOCK
from skirmish.ai.expert.routes.planner import Planner
from skirmish.ai.ground import Spots
from skirmish.engine.questions import PASS, Answer, Choose, Order, PickPath, PickPoint
from skirmish.engine.rolls import Roll
from skirmish.engine.steps import Running
from skirmish.engine.values import Id, Path, Point, Refused
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.plane import BASE, CONTACT, ahead, bearing
from skirmish.rules.mission import views
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import failed, met, ready, required
from skirmish.rules.mission.state import AWAY, NOWHERE

MOST_LINES = 4
CERTAIN = 0.95  # A line of this chance ends the search.
GOOD = 0.55  # With one of this chance, it goes on for only a share of its budget after each improvement.
PATIENCE = 0.2
BETTER = 1.03  # Once a line is known, another is sought only if it could have so many times its chance.
RIVAL = 0.7  # A line is worth racing if it has this share of the best chance.
RETRIED = 0.02  # A line with the same deeds as another is tried only if the logarithm of its chance is so much more.
LONGEST_GO = 12  # The questions that one figure may be asked in a turn.
AN_ORDER, A_MOVE, A_TURN = 0.02, 0.002, 0.01  # What each takes from the logarithm of a line's chance.
# What each of these is worth, beside that logarithm, in choosing the position to go on from.
AN_OBJECTIVE = 2.0
A_GAIN = 0.9
A_MARK = 0.2  # Any change in a foe, such as a wound.
AN_INCH = 0.08
A_DEED = 0.45
A_TRY = 0.12  # Each position of the same kind that has been gone on from.
UNPROVOKED = frozenset({"at", "duty", "beat"})
A_SIDESTEP = 2.5
BY_A_DOOR = BASE + CONTACT / 2
ROUND_IT = 1.3  # How far beyond its last waypoints the corners of a dangerous zone are passed.
APART = 0.9  # Two moves that end nearer than this are taken to be the same.
LISTING, STEPPING = 25, 6  # The work of listing the orders in a position, and of trying one, besides its steps.


class Position(NamedTuple):
    """A question of the side's, as a world at the start of a step and the answers since."""

    world: AnyWorld
    answers: tuple[Answer, ...] = ()
    question: tuple[Id, str] = ("", "")
    """Its figure and its key."""
    asked: int = 0
    """How many the side has had in this turn."""
    chance: float = 1.0
    cost: float = 0.0
    deeds: tuple[tuple[Id, str, tuple[str, ...]], ...] = ()
    """All that has been done besides moving, in no order."""
    before: "Position | None" = None
    move: Move | None = None
    """What was done there."""


class Found(NamedTuple):
    line: Line
    chance: float
    cost: float


class Exploration:
    """`rehearse` plays a line with any dice."""

    def __init__(self, planner: Planner, rehearse: Callable[[Line], list[Run]]) -> None:
        self.planner, self.briefing, self.rehearse = planner, planner.briefing, rehearse
        self.setting, self.side, self.ground = self.briefing.setting, self.briefing.side, planner.terrain.ground
        self.goals = required(Table(self.setting, self.briefing.start), self.side)
        self.work, self._team = 0, len(planner.practice.team(planner.start))
        self._best, self._bettered = 0.0, inf
        """The chance of the best line so far, and the work that had been done when a good one was last bettered."""
        self._won: dict[Hashable, Found] = {}
        self._met: dict[Hashable, float] = {}
        """For each position, and each set of deeds that has won, the best merit with which it has been come to."""
        self._open: list[tuple[float, int, float, int, Position]] = []
        """A heap. Each has its rank, a number to settle ties, its promise, and the tries that its rank allows for."""
        self._tried = Counter[Hashable]()
        self._sat_out: set[Hashable] = set()
        self._foes = {who for who, figure in planner.start.pieces.items() if figure.side != self.side}
        activation = planner.practice.activation
        self._paces = {word for word in activation.walks if "id" not in activation.verbs[word].grammar.words}
        go = planner.forecast.go(planner.start, planner.practice.team(planner.start)[0], ()) if self._team else None
        self._shunned = {risk.only for risks in go.risks.values() for risk in risks} if go else set()
        self._walks: dict[Hashable, Any] = {}

    def lines(self, start: AnyWorld, budget: int) -> list[Line]:
        """The best few that differ in more than their moves."""
        if start.over:  # It was decided before anyone of the side had a go.
            return []
        self._reach(self._played(Position(start), None))
        while self._open and self._best < CERTAIN and self.work < min(budget, self._bettered + PATIENCE * budget):
            _, number, promise, tried, position = heappop(self._open)
            kind = _kind(position)
            if tried < self._tried[kind]:
                self._add(position, promise, number)
            elif position.chance > BETTER * self._best:
                self._tried[kind] += 1
                self._expand(position)
        won = sorted(self._won.values(), key=lambda found: found.cost - found.chance)[:MOST_LINES]
        return [found.line for found in won if found.chance > RIVAL * self._best]

    def _replayed(self, position: Position) -> Running:
        running = Running(self.setting, position.world, recording=False)
        for answer in position.answers:
            running.give(answer)
        return running

    def _expand(self, position: Position) -> None:
        question = self._replayed(position).question
        assert isinstance(question, Choose)
        view, passing = views.view(self.setting, position.world, self.side), self._move(position, Order(PASS))
        self.work += LISTING
        for order in dict.fromkeys(self._orders(view, question)):
            with suppress(Refused):
                self._reach(self._played(position, passing._replace(order=order)))

    def _played(self, position: Position, move: Move | None) -> Position:
        """Give an order, and play on to the side's next question."""
        self.work += STEPPING
        running, world, answers, chance = self._replayed(position), position.world, position.answers, position.chance
        if move:
            running.give(move.order)
            answers = (*answers, move.order)
        while True:
            question = running.question
            if question is None:
                world, answers = running.table.frozen(), ()
                self.work += 1
                if world.over:
                    break
                running = Running(self.setting, world, recording=False)
                continue
            if isinstance(question, Choose) and question.seat == self.side and not question.forced:
                break
            answer, likelihood = self._answer(world, question)
            running.give(answer)
            answers, chance = (*answers, answer), chance * likelihood
        cost, deeds = position.cost, position.deeds
        if move and is_a_deed(move.order) and move.order.verb not in self._paces:
            cost, deeds = cost + AN_ORDER, tuple(sorted((*deeds, (move.figure, move.order.verb, move.order.words))))
        elif move and move.order.verb != PASS:
            cost += A_MOVE
        return Position(
            world=world,
            answers=answers,
            question=(question.figure, question.key) if question else ("", ""),
            asked=position.asked + 1 if world.turn == position.world.turn else 0,
            chance=chance,
            cost=cost,
            deeds=deeds,
            before=position,
            move=move,
        )

    def _answer(self, world: AnyWorld, question: Roll[Any] | Choose[Any]) -> tuple[Answer, float]:
        if isinstance(question, Roll):
            return kind_dice(question, self.side, kind=True)
        if question.forced:
            return Order(PASS), 1.0
        self.work += STEPPING
        view = views.view(self.setting, world, question.seat)
        return self.briefing.careful[question.seat](self.setting.known_to(question.seat), view, question, 0), 1.0

    def _reach(self, position: Position) -> None:
        world, merit = position.world, _merit(position)
        if world.result == self.side:
            self._win(position)
            return
        table = Table(self.setting, world)
        if world.over or position.asked > LONGEST_GO * self._team or any(failed(table, goal) for goal in self.goals):
            return
        traits = traits_of(world, self.briefing.start)
        name = (traits, world.turn, world.agenda[:2], position.answers[-1:])
        if position.chance <= BETTER * self._best or not self._is_best_yet(name, merit):
            return
        theirs = {(owner, field) for owner, field, _ in traits if owner in self._foes and field not in UNPROVOKED}
        promise = merit + self._progress(table) + A_MARK * len(theirs) - A_DEED * len(position.deeds)
        self._add(position, promise, self.work)
        if position.deeds not in self._sat_out and all(self._needs_no_more(table, goal) for goal in self.goals):
            self._sat_out.add(position.deeds)
            self._sit_out(position)

    def _add(self, position: Position, promise: float, number: int) -> None:
        tried = self._tried[_kind(position)]
        heappush(self._open, (A_TRY * tried - promise, number, promise, tried, position))

    def _needs_no_more(self, table: Table[Any, Any, Any], goal: Objective) -> bool:
        return goal.kind == "survive" or met(table, goal)

    def _sit_out(self, position: Position) -> None:
        """With nothing left to do but last, see at once what comes of doing nothing."""
        while not position.world.over:
            position = self._played(position, self._move(position, Order(PASS)))
        self._reach(position)

    def _move(self, position: Position, order: Order) -> Move:
        view = views.view(self.setting, position.world, self.side)
        traits, turn = traits_of(view, self.briefing.start), view.turn - view.ledger.began
        return Move(*position.question, turn, traits, order)

    def _win(self, position: Position) -> None:
        """Kind dice may flatter a line, and so may the secrets of the one world in which it was found."""
        line, deeds = _line_to(position), position.deeds
        if position.chance <= BETTER * self._best or not self._is_best_yet(deeds, _merit(position) - RETRIED):
            return
        self._met[deeds] = _merit(position)
        runs = self.rehearse(line)
        self.work += sum(run.steps for run in runs)
        share = sum(run.won for run in runs) / len(runs)
        found = Found(line, (3 * share + position.chance) / 4, position.cost)
        if deeds not in self._won or found.chance > self._won[deeds].chance:
            self._won[deeds] = found
        if (chance := min(position.chance, share)) > self._best:
            self._best, self._bettered = chance, self.work if chance >= GOOD else inf

    def _is_best_yet(self, what: Hashable, merit: float) -> bool:
        if merit <= self._met.get(what, -inf) + A_MOVE / 2:
            return False
        self._met[what] = merit
        return True

    # How far on a position is.

    def _progress(self, table: Table[Any, Any, Any]) -> float:
        team = [f.at for f in table.pieces.values() if f.side == self.side and f.standing]
        to_go = 0.0
        for goal in self.goals:
            if team and goal.id not in table.ledger.met and ready(table, goal) and (ends := spots_of(table, goal)):
                walks = [self._walk(ends, table.ledger.doors.locked, at) for at in team]
                to_go += sum(walks) if goal.kind in ("escape", "escort") else min(walks) + sum(walks) / 4
        gains = len(gains_in(table, self.side))
        return AN_OBJECTIVE * len(table.ledger.met) + A_GAIN * gains - AN_INCH * to_go

    def _walk(self, ends: Spots, locked: int, start: Point) -> float:
        if (ends, locked) not in self._walks:
            self._walks[ends, locked] = self.ground.towards(ends, locked, LOCK / 2).costs
        walk = float(self._walks[ends, locked][self.ground.spot(start)])
        return walk if walk < inf else LOCK + dist(start, self.ground.point(ends[0]))

    # The orders that are tried.

    def _orders(self, view: AnyWorld, question: Choose[Any]) -> Iterator[Order]:
        yield Order(PASS)
        yield self.briefing.careful[self.side](self.setting, view, question, 0)
        options, at = [option for option in question.options() if not option.barred], view.pieces[question.figure].at
        walks = {option.verb for option in options if isinstance(option.pick, PickPath) and option.pick.reach}
        candidates = [order for order in question.candidates() if not (order.points and order.verb in walks)]
        yield from candidates
        for verb, pick, words in ((option.verb, option.pick, option.words) for option in options):
            if isinstance(pick, PickPath) and pick.reach:
                flags = tuple(flag for flag, _ in pick.flags)
                yield from (Order(verb, words + flags, (end,)) for end in self._ends_of(pick, at, view))
            elif isinstance(pick, PickPoint) and all(order.verb != verb for order in candidates):
                yield from (
                    Order(verb, words, (aim,)) for aim in (*self._landmarks(view, at), *_compass(at, A_SIDESTEP))
                )

    def _ends_of(self, pick: PickPath, start: Point, view: AnyWorld) -> Path:
        """Towards everything of note, and a long and a short way towards each point of the compass."""
        found, around = [start], (*_compass(start, pick.reach[-1][0]), *_compass(start, A_SIDESTEP))
        for aim in (*self._landmarks(view, start), *around):
            self.work += 2
            end = pick.snap((aim,))[-1]
            if all(dist(end, other) >= (APART if aim in around else CONTACT) for other in found):
                found.append(end)
        return tuple(found[1:])

    def _landmarks(self, view: AnyWorld, start: Point) -> Iterator[Point]:
        yield from (thing.at for thing in view.ledger.things if not thing.holder and thing.at != NOWHERE)
        for figure in view.pieces.values():
            if figure.at != start and figure.status not in AWAY:
                yield ahead(figure.at, bearing(figure.at, start), 1)
        for door in self.ground.board.plan.doors:
            yield from (ahead(door.at, bearing(*door.ends) + turn, BY_A_DOOR) for turn in (90, -90))
        for zone in self.ground.board.zones:
            if inside := [self.ground.point(spot) for spot in self.ground.inside(zone)]:
                yield min(inside, key=lambda at: dist(at, start))
            if inside and zone in self._shunned:
                across, down = ([at[axis] for at in inside] for axis in (0, 1))
                yield from product(
                    (min(across) - ROUND_IT, max(across) + ROUND_IT), (min(down) - ROUND_IT, max(down) + ROUND_IT)
                )


def _compass(at: Point, far: float) -> Path:
    return tuple(ahead(at, way, far) for way in range(0, 360, 45))


def _kind(position: Position) -> Hashable:
    return position.deeds, position.world.turn, position.question


def _merit(position: Position) -> float:
    return log(position.chance) - position.cost - A_TURN * position.world.turn


def _line_to(position: Position | None) -> Line:
    moves = []
    while position:
        if position.move:
            moves.append(position.move)
        position = position.before
    return tuple(reversed(moves))
