"""Posting watchers before a game, to cover the ways in that a planner would take.

Whatever is set up with a place and a facing is taken for a watcher, and rehearsal shows what it would watch.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from skirmish.ai.expert.briefing import Briefing, imagine
from skirmish.ai.expert.fights.foresight import Foresight, Moment
from skirmish.ai.expert.fights.worth import spots_of
from skirmish.ai.expert.routes.forecast import STILL
from skirmish.ai.expert.ways import Cue, Drill
from skirmish.ai.goals import unmet
from skirmish.ai.ground import ground_of
from skirmish.engine.questions import PASS, Choose, Order, PickPoint, Question
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.plane import SLACK, ahead
from skirmish.geometry.segments import Floats
from skirmish.rules.mission import views
from skirmish.rules.mission.state import active
from skirmish.rules.mission.stealth import all_round
from skirmish.rules.mission.system import MissionSystem
from skirmish.rules.system import Bot

SEARCH_BUDGET = 30_000  # For the attacker's ways. With nobody in his way he needs far less than usual.
RACE_BUDGET = 25_000  # In steps of the rules. Every process that plays the defender must run this race.
MOST_ROUTES = 4
MOST_PLACES = 160  # Those beside the routes that are weighed as posts.
BESIDE = 6.0  # How far from a route they may be.
FACINGS = range(0, 360, 30)
MOST_POSTS = 10  # Of each kind.
APART = 1.5  # Between two posts of a kind.
COVERED = 0.6  # What is left of the worth of watching a place, for each who watches it already.
MOST_STRONGPOINTS = 3
STRONGPOINT = 8.0  # How far round an objective the way to it is held in strength.


class Posting(NamedTuple):
    """A question of the set-up that places a watcher, as it first comes up."""

    moment: Moment
    question: Choose[Any]
    verb: str


class Defence:
    def __init__(self, briefing: Briefing) -> None:
        assert isinstance(briefing.system, MissionSystem)
        self.briefing, self.setting, self._stealth = briefing, briefing.setting, briefing.system.stealth
        self.attacker = self.setting.opponent(briefing.side)
        self.ground = ground_of(Table(self.setting, briefing.start))
        self.foresight = Foresight(briefing)
        self.postings = self._postings()

    def _postings(self) -> list[Posting]:
        found: dict[str, Posting] = {}

        def is_new(question: Question) -> bool:
            if not isinstance(question, Choose):
                return False
            ours = question.seat == self.briefing.side and question.key not in found
            return question.key in self.setting.activation.keys or (ours and bool(_placing(question)))

        while True:
            moment = self.foresight.at(imagine(self.briefing, 0, self.briefing.careful, is_new).world)
            question = moment.question
            in_play = moment.world.turn > self.briefing.start.turn
            if in_play or not isinstance(question, Choose) or question.key in found or not _placing(question):
                return list(found.values())
            found[question.key] = Posting(moment, question, _placing(question))

    # The attacker.

    def attackers_briefing(self) -> Briefing:
        """It is made up from the defender's own view. Nobody is on guard in it, since that is yet to be settled."""
        world = views.sample(self.setting, self.briefing.start, 0)
        needed = {goal.target for goal in self.setting.objectives}
        guards = (figure for figure in active(Table(self.setting, world), self.briefing.side))
        away = {figure.id: figure._replace(status="reserve") for figure in guards if figure.id not in needed}
        start = views.view(self.setting, world._replace(pieces={**world.pieces, **away}), self.attacker)
        careful = {**self.briefing.careful, self.briefing.side: _idle}
        return Briefing(self.attacker, self.briefing.system, self.setting.known_to(self.attacker), start, careful)

    def routes(self, briefing: Briefing, bots: Sequence[Bot]) -> list[int]:
        """The spots that each of some attackers crosses in a made-up game. One that several cross comes as often."""
        spots: list[int] = []
        for bot in bots[:MOST_ROUTES]:
            for stops in _stops(briefing, bot):
                legs = (self.ground.towards((self.ground.spot(end),), 0, 0).spots(at) for at, end in pairwise(stops))
                spots += dict.fromkeys(spot for leg in legs for spot in leg)
        return spots

    # Posts.

    def deployments(self, routes: list[int]) -> list[Drill]:
        """Some that each hold the way to one objective in strength, and one that spreads along the routes."""
        if not routes:
            return []
        table = Table(self.setting, self.briefing.start)
        placed = [(goal, spots) for goal in unmet(table, self.attacker) if (spots := spots_of(table, goal))]
        # Those who hold a prize can still fall back on the way out, so that is held only if there is nothing else.
        goals = [spots for goal, spots in placed if goal.kind != "escape"] or [spots for _, spots in placed]
        walks = (self.ground.towards(spots, 0, 0).costs[routes] for spots in goals[-MOST_STRONGPOINTS:])
        stakes = [*(np.exp(-((walk / STRONGPOINT) ** 2)) for walk in walks), np.ones(len(routes))]
        watches = [(posting, dict(self._watches(posting, routes))) for posting in self.postings]
        return [
            tuple(Cue(0, "", posting.question.key, order) for posting, each in watches for order in _best(each, stake))
            for stake in stakes
        ]

    def _watches(self, posting: Posting, routes: list[int]) -> Iterator[tuple[Order, Floats]]:
        """Each order that is worth weighing, with 1 for each place on the routes that it would have watched."""
        on_route = np.array([self.ground.point(spot) for spot in routes])
        cone = None
        for at in self._places(on_route):
            offsets = on_route - at
            bearings = np.array([np.subtract(ahead(at, facing, 1), at) for facing in FACINGS])
            orders = [Order(posting.verb, points=(at, ahead(at, facing, 1))) for facing in FACINGS]
            if posting.question.refusal(orders[0]):
                continue
            cone = cone or self._cone(posting, orders[0])
            apart = np.hypot(*offsets.T)
            seen = self.ground.seen(at, self.briefing.start.ledger.doors.shut)[routes] & (apart <= cone.reach)
            faced = bearings @ offsets.T >= np.cos(np.radians(cone.arc / 2)) * apart - SLACK
            yield from zip(orders, (faced & seen).astype(float), strict=True)

    def _places(self, on_route: Floats) -> list[Point]:
        points = map(self.ground.point, np.flatnonzero(self.ground.stops).tolist())
        near = [at for at in points if np.hypot(*(on_route - at).T).min() <= BESIDE]
        return [near[n] for n in np.unique(np.linspace(0, len(near) - 1, MOST_PLACES).astype(int))] if near else []

    def _cone(self, posting: Posting, order: Order) -> Cone:
        """What the watcher whom an order places would watch or hear. Once the Alarm is up, he only has to be near."""
        table = Table(self.setting, self.foresight.after(posting.moment, order).world)
        risks = (risk for who in active(table, self.attacker) for risk in self._stealth.risks(table, who, STILL))
        own = [risk for risk in risks if risk.at == order.points[0]]
        return max(own, key=lambda risk: max(risk.passing, risk.standing)).cone if own else all_round(BESIDE)


def _placing(question: Choose[Any]) -> str:
    """The verb, if any, by which a question asks for a place and a facing."""
    options = (option for option in question.options() if isinstance(option.pick, PickPoint) and option.pick.facing)
    return next((option.verb for option in options), "")


def _idle(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
    return Order(PASS)


def _stops(briefing: Briefing, bot: Bot) -> Iterable[list[Point]]:
    """For each of a side's figures, the places at which he stands in one game."""
    stops: dict[Id, list[Point]] = {}

    def note(world: AnyWorld) -> None:
        for figure in world.pieces.values():
            if figure.side == briefing.side and stops.setdefault(figure.id, [figure.at])[-1] != figure.at:
                stops[figure.id].append(figure.at)

    def noting(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        note(view)
        return bot(setting, view, question, key)

    note(imagine(briefing, 0, {**briefing.careful, briefing.side: noting}).world)
    return stops.values()


def _best(watches: dict[Order, Floats], stake: Floats) -> Iterator[Order]:
    """Each watches the most that is at stake, after those before it."""
    if not watches:
        return
    orders, watched = list(watches), np.array(list(watches.values()))
    places, free = np.array([order.points[0] for order in orders]), np.ones(len(orders))
    for _ in range(MOST_POSTS):
        worths = watched @ stake * free
        if not worths[best := int(worths.argmax())]:
            return
        yield orders[best]
        stake = stake * COVERED ** watched[best]
        free *= np.hypot(*(places - places[best]).T) >= APART
