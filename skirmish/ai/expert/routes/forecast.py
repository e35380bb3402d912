"""Where the watchers will be in each turn to come, found by playing the rules with the team off the table.

Most watchers do the same in every game, and are foreseen exactly. The `wanderers` move by dice, so they are left out
of that play, and each is known by a sample of the places that he comes to. One who has been drawn off to
look at something rolls no dice until he is back, so meanwhile he is foreseen like the rest.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil
from typing import Any

from skirmish.ai.cones import Pose
from skirmish.ai.expert.jobs import Diversion
from skirmish.ai.expert.practice import ENDLESS, Practice, rise
from skirmish.engine.events import Event, Moved
from skirmish.engine.odds import spread
from skirmish.engine.questions import Answer, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.gadgets import despite_gadgets
from skirmish.rules.mission.noises import noise
from skirmish.rules.mission.ruses import FOUND_WITHIN, HIDE
from skirmish.rules.mission.state import AWAY, foes, standing
from skirmish.rules.mission.stealth import SURELY, Pace, Risk, all_round

STILL = Pace("", (), 0)
"""The pace of someone who has no move left."""
OVERTIME = 3  # Turns are foreseen past the limit, for the estimates may be a little slow.
LATE = 0.08  # What each such turn leaves of a plan's worth.
HORIZON = 20  # In a long game, between one and two times so many turns are foreseen.
LARGE = 900  # The turns, times the team, times all the figures.
SAMPLED_GAMES = 6
SAMPLED_TURNS = 6
A_FEW = 3  # So few wanderers are sampled four times as well, since a route may hang on the rarer places of one.
SHARES = 12  # The parts in which the chances of a wanderer's next move are counted.
IN_THE_WAY = 0.9  # Nobody gets nearer than this to the centre of someone who blocks him.
GUNSHOT = 24.0  # In a mission that begins as a fight, ground within so far of a foe and in his sight is dangerous.
UNDER_FIRE = 0.1  # And a turn spent there is taken to be as bad as such a chance of the Alarm.
MOST_KEPT = 4000


@dataclass(frozen=True, eq=False)
class Go:
    """What one figure faces as his go begins. Equal ones are the same object, so that they are cheap keys."""

    paces: tuple[Pace, ...]
    risks: Mapping[Pace, tuple[Risk, ...]]
    board: Board
    shut: int
    barred: int
    places: Mapping[Id, Point]
    """Of everyone and everything that a job could be about."""
    blurred: frozenset[Id]
    """The wanderers whose risks stand for wherever they may have got to."""

    @cached_property
    def at_rest(self) -> "Go":
        """The same, for someone who has moved."""
        return replace(self, paces=())


@dataclass(frozen=True, eq=False)
class Turn:
    """A turn, with the goes that are still to come in it. `worth` is less than 1 if it is late, or the Alarm comes."""

    number: int
    is_late: bool
    worth: float
    goes: Mapping[Id, Go]
    next: "Turn | None"
    walks: tuple[tuple[Id, Path], ...] = ()
    """The watchers' moves in it. Anyone who stood in the way would stop them, and be seen."""
    world: AnyWorld | None = None
    """From which it was foreseen, where Guards react and so it may have to be foreseen again."""

    def go_of(self, who: Id) -> Go | None:
        """His next go, in this turn or a later one."""
        turn: Turn | None = self
        while turn and who not in turn.goes:
            turn = turn.next
        return turn.goes[who] if turn else None


class Forecast:
    def __init__(self, practice: Practice, start: AnyWorld) -> None:
        self.practice = practice
        self.begins_under_fire = practice.heat(start) >= 1
        self.wanderers = self._wanderers(practice.without_team(start))
        self._resting = {who: start.pieces[who]._replace(status="reserve") for who in self.wanderers}
        self._turns: dict[Hashable, tuple[Turn | None, Mapping[Id, AnyWorld]]] = {}
        self._unique: dict[Hashable, Any] = {}
        self._next_poses = lru_cache(2000)(self._find_next_poses)
        self._about_to_wander = lru_cache(None)(self._find_about_to_wander)
        self.diverted = lru_cache(400)(self._divert)
        self._start = practice.without_team(start)
        self.is_large = self._last_turn(start) * len(practice.team(start)) * len(start.pieces) > LARGE
        """Whether it would cost too much to foresee the whole mission at every go."""

    def _wanderers(self, start: AnyWorld) -> dict[Id, tuple[Pose, ...]]:
        games = [self._poses_in(start, key) for key in range(SAMPLED_GAMES)]
        varied = [who for who in games[0] if any(game.get(who) != games[0][who] for game in games)]
        if 0 < len(varied) <= A_FEW:
            games += (self._poses_in(start, key) for key in range(SAMPLED_GAMES, 4 * SAMPLED_GAMES))
        return {who: tuple(pose for game in games for pose in game.get(who, ())) for who in varied}

    def _poses_in(self, world: AnyWorld, key: int) -> dict[Id, list[Pose]]:
        poses: dict[Id, list[Pose]] = {f.id: [] for f in world.pieces.values() if f.standing}
        for _ in range(SAMPLED_TURNS):
            world = self.practice.goes(world, key)[1]
            for who, seen in poses.items():
                seen.append((world.pieces[who].at, world.pieces[who].facing))
        return poses

    def next_poses(self, wanderer: Any) -> tuple[Pose, ...]:
        """Where a wanderer may go next, the likelier more often. His place is rounded, so that the answers recur."""
        x, y = wanderer.at
        return self._next_poses(wanderer.id, (round(2 * x) / 2, round(2 * y) / 2), round(wanderer.facing / 10) * 10.0)

    def _find_next_poses(self, who: Id, at: Point, facing: float) -> tuple[Pose, ...]:
        world = self._about_to_wander(who)
        world = world._replace(pieces={**world.pieces, who: world.pieces[who]._replace(at=at, facing=facing)})
        ends = spread(self.practice.setting, world, until=lambda after: after.has_ended(ENDLESS // 2 + 1)).worlds
        self.practice.work += len(ends)
        poses = [((end.pieces[who].at, end.pieces[who].facing), chance) for end, chance in ends]
        return tuple(pose for pose, chance in poses for _ in range(ceil(chance * SHARES)))

    def _find_about_to_wander(self, who: Id) -> AnyWorld:
        """He is alone, in a turn so late that nothing holds him up, and only the step that rolls for him is to come."""
        pieces = {each: f for each, f in self._start.pieces.items() if f.side == self.practice.side or each == who}
        alone = self._start._replace(pieces=pieces, turn=ENDLESS // 2)

        def until_he_rolls(before: AnyWorld, question: Question) -> Answer | None:
            is_his = isinstance(question, Roll) and question.figure == who
            return None if is_his else self.practice.idly(before, question)

        stopped = self.practice.play(alone, until_he_rolls, alone.turn + 1)
        return alone if stopped.has_ended(alone.turn + 1) else stopped._replace(agenda=stopped.agenda[:1])

    def wandering(self, world: AnyWorld) -> frozenset[Id]:
        """The wanderers whom nothing has drawn away."""
        vigil = world.ledger.vigil if self.practice.setting.vigilance else None
        return frozenset(self.wanderers).difference(search.who for search in (vigil.searches if vigil else ()))

    def without_wanderers(self, world: AnyWorld) -> AnyWorld:
        there = (who for who in self.wandering(world) if who in world.pieces and world.pieces[who].standing)
        resting = {who: self._resting[who] for who in there}
        return world._replace(pieces={**world.pieces, **resting}) if resting else world

    def with_wanderers(self, world: AnyWorld) -> AnyWorld:
        """Those who were left out are put back where they began."""
        back = {who: f._replace(status="active") for who, f in self._resting.items() if world.pieces.get(who) == f}
        return world._replace(pieces={**world.pieces, **back}) if back else world

    def turns(self, world: AnyWorld) -> Turn | None:
        """The rest of the present turn, and through it all the later ones."""
        if len(self._turns) > MOST_KEPT:
            self._turns.clear()
            self._unique.clear()
        return self._from(self._emptied(world), self._last_turn(world))[0]

    def _divert(self, turn: Turn, who: Id, diversion: Diversion) -> Turn:
        """A turn and all the later ones, if a figure makes a noise as his go in it begins."""
        assert turn.world is not None
        practice = self.practice

        def until_his_go(before: AnyWorld, question: Question) -> Answer | None:
            is_his = practice.is_our_go(question) and question.figure == who
            return None if is_his else practice.idly(before, question)

        world = self.with_wanderers(practice.play(turn.world, until_his_go, turn.number))
        heard = practice.play(world._replace(agenda=(noise(*diversion[1:]),)), practice.idly, turn.number)
        return self.instead(turn, self.without_wanderers(heard._replace(agenda=world.agenda)))

    def instead(self, turn: Turn, world: AnyWorld) -> Turn:
        """A turn and all the later ones, if at some point in it the world is as given."""
        rest = self._from(world, self._last_turn(world))[0]
        if rest is None or rest.number != turn.number:
            return turn
        return replace(rest, goes={**turn.goes, **rest.goes})

    def leading_to(self, first: Turn, changed: Turn) -> Turn:
        """The turns from `first`, with a later one put in the place of that which has its number."""
        if first.number >= changed.number or first.next is None:
            return changed
        following = self.leading_to(first.next, changed)
        unique: Turn = self._unique.setdefault((first, following), replace(first, next=following))
        return unique

    def next_go(self, world: AnyWorld, who: Id) -> AnyWorld | None:
        """The world as a figure's go begins in the next turn, with the team off the table."""
        last = world.turn + 1 if self.is_large else self._last_turn(world)
        following = self._from(self._emptied(world), last)[1].get(who)
        return following and self.with_wanderers(following)

    def _emptied(self, world: AnyWorld) -> AnyWorld:
        return self.practice.without_team(self.without_wanderers(world))

    def _limit(self, world: AnyWorld) -> int:
        return int(self.practice.briefing.setting.turn_limit + world.ledger.began)

    def _last_turn(self, world: AnyWorld) -> int:
        return min(self._limit(world) + OVERTIME, (world.turn // HORIZON + 2) * HORIZON)

    def _from(self, world: AnyWorld, last: int) -> tuple[Turn | None, Mapping[Id, AnyWorld]]:
        """The turn that a world is in. Also where each go begins: in it, if it has not begun, and else in the next."""
        if world.has_ended(last):
            return None, {}
        key = (world.key(), last)
        if key not in self._turns:
            events: list[Event] = []
            is_vigil = self.practice.setting.vigilance is not None
            asked, after = self.practice.goes(world, events=events)
            goes: dict[Id, Go] = {}
            starts: dict[Id, AnyWorld] = {}
            for before, question in asked:
                if (who := question.figure) not in goes:
                    paces = self.practice.paces(before, question)
                    goes[who] = self.go(self.with_wanderers(before), who, paces, self.wandering(before))
                    starts[who] = before
            if world.has_ended(world.turn) and self.practice.heat(world) >= 1:
                # With nobody left to hide from, one turn is taken to be like the next.
                following = self._repeated(goes, after.turn + 1, self._limit(world), last)
                later_starts: Mapping[Id, AnyWorld] = starts
            else:
                following, later_starts = self._from(self.without_wanderers(after) if is_vigil else after, last)
            worth = 1 - SURELY * rise(self.practice.heat(world), self.practice.heat(after))
            watchers = {
                risk.who for go in goes.values() for risks in go.risks.values() for risk in risks if risk.standing
            }
            walks = tuple((e.figure, e.path) for e in events if isinstance(e, Moved) and e.figure in watchers)
            turn = Turn(after.turn, False, worth, goes, following, walks, world if is_vigil else None)
            turn = self._unique_turn(turn, self._limit(world))
            self._turns[key] = (turn, starts if world.has_ended(world.turn) else later_starts)
        return self._turns[key]

    def _repeated(self, goes: Mapping[Id, Go], first: int, limit: int, last: int) -> Turn | None:
        turn = None
        for number in range(last, first - 1, -1):
            turn = self._unique_turn(Turn(number, False, 1.0, goes, turn), limit)
        return turn

    def _unique_turn(self, turn: Turn, limit: int) -> Turn:
        if turn.number > limit:
            turn = replace(turn, is_late=True, worth=turn.worth * LATE)
        others = turn.world and tuple(f for f in turn.world.pieces.values() if f.side != self.practice.side)
        vigil = turn.world and turn.world.ledger.vigil
        parts = (turn.number, turn.worth, tuple(turn.goes.items()), turn.next, turn.walks, others, vigil)
        unique: Turn = self._unique.setdefault(parts, turn)
        return unique

    def go(self, world: AnyWorld, who: Id, paces: tuple[Pace, ...], blurred: Iterable[Id] = ()) -> Go:
        made = self.passing_go(world, who, paces, blurred)
        parts = (
            tuple(made.risks.items()),
            made.board,
            made.shut,
            made.barred,
            tuple(made.places.items()),
            made.blurred,
        )
        unique: Go = self._unique.setdefault(parts, made)
        return unique

    def passing_go(self, world: AnyWorld, who: Id, paces: tuple[Pace, ...], blurred: Iterable[Id] = ()) -> Go:
        """One that is not kept, for a world that is unlikely to come again."""
        table = self.practice.table(world)
        setting, figure, ledger = table.setting, table[who], table.ledger
        blocks = [_in_the_way(other.id, other.at) for other in standing(table) if setting.blocks(other, figure)]
        guns = foes(table, figure) if self.begins_under_fire else ()
        fire = tuple(Risk(foe.id, foe.at, 0, all_round(GUNSHOT), standing=UNDER_FIRE) for foe in guns)
        risks: dict[Pace, tuple[Risk, ...]] = {}
        for pace in sorted(paces or (STILL,), key=lambda pace: -pace.far):
            watch = despite_gadgets(table, who, self.practice.stealth.risks(table, figure, pace))
            found = (*(_once_hidden(watch) if pace.verb == HIDE else watch), *blocks, *fire)
            # A shorter pace is worth having only if it is safer.
            if not any(longer.verb == pace.verb and theirs == found for longer, theirs in risks.items()):
                risks[pace] = found
        places = {risk.who: risk.at for found in risks.values() for risk in found if not isinstance(risk.only, str)}
        places |= {f.id: f.at for f in table.pieces.values() if f.side != figure.side and f.status not in AWAY}
        places |= {thing.id: thing.at for thing in ledger.things if not thing.holder}
        board, barred = setting.board_in(ledger), setting.barred_doors(table, figure)
        kept = tuple(pace for pace in risks if pace.far)
        return Go(kept, risks, board, ledger.doors.shut, barred, places, frozenset(blurred))


@lru_cache(2000)
def _in_the_way(who: Id, at: Point) -> Risk:
    return Risk(who, at, 0, all_round(IN_THE_WAY), passing=SURELY, standing=SURELY, through_walls=True)


def _once_hidden(risks: Iterable[Risk]) -> Iterator[Risk]:
    """For a move that ends in hiding. Where it can do so is for the caller to say."""
    for risk in risks:
        if risk.standing:
            near = risk.cone._replace(reach=min(risk.cone.reach, FOUND_WITHIN + BASE))
            yield risk._replace(cone=near, passing=0.0, working=0.0, finding=0.0)
        yield risk._replace(standing=0.0) if risk.standing else risk
