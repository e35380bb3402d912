"""Turning pointing and clicking into an order, with its preview."""

from functools import lru_cache, partial
from math import dist
from typing import Any

from skirmish.engine.forms import PickForm
from skirmish.engine.questions import (
    PASS,
    Choose,
    Dialling,
    Knob,
    Option,
    Order,
    PickPath,
    PickPoint,
    PickTarget,
    Target,
)
from skirmish.engine.scene import JUNCTION, Ghost, Mark, Preview, Ring, Row
from skirmish.engine.values import Id, Path, Point, counted, percent
from skirmish.engine.world import AnyWorld
from skirmish.play.journeys import WORTH_A_TURN, Journey, journey_after
from skirmish.play.judging import AT_HAND, Asked, usable_targets
from skirmish.play.roll_call import NO_NUMBERS
from skirmish.play.wording import target_of
from skirmish.rules.mission.any_order import AFTER
from skirmish.rules.system import Scenario

ON_TARGET = 0.65
ON_SQUARE = 0.45
"""On squares a target must not reach the middle of the next one, as a door on their common edge would."""

ON_A_FRIEND = 0.6
SAME_PLACE = 0.6
"""A second click this near to the first is on the same place."""
MOST_TAGGED = 6


class Ordering:
    """One question put to a person. `flags` is shared between questions, so that a tick stays ticked.

    `grip` is how near to a target the pointer must be.
    """

    def __init__(
        self, scenario: Scenario, view: AnyWorld, question: Choose[Any], flags: set[str], grip: float = ON_TARGET
    ) -> None:
        self.scenario, self.view, self.question, self.flags = scenario, view, question, flags
        self.asked, self._grip = Asked(scenario, view, question), grip
        self.options = self.asked.options_to_show()
        self.default = next(filter(self._is_ready, self.options), None)
        self.option = self.default
        self.advised = next((option for option in self.options if option.advised), None)
        self.usual = Order(self.advised.verb, self.advised.words) if self.advised else Order(PASS)
        self.usual_label = self.advised.label if self.advised else question.pass_label
        forms = any(isinstance(option.pick, PickForm) for option in self.options)
        self.must_choose = question.weighty and not self.advised and not forms
        """Whether passing costs something, and so is one answer among the rest: neither Enter nor the gold button."""
        if self.must_choose:
            self.options += (Option(PASS, question.pass_label, "x"),)
        self.journey: Journey | None = None
        """The rest of the way, if the pointer is beyond this turn's reach."""
        self.warning = ""
        """Why the order that was last tried waits for a second click."""
        self._armed: Order | None = None
        self.waypoints: Path = ()
        self.order: Order | None = None
        self.dialling = Dialling()
        self._turned: dict[str, str] = {}
        self.preview, self.tag = Preview(), ""
        self.numbers = NO_NUMBERS
        """Those by which previews call the defenders."""
        self._preview = lru_cache(64)(lambda order: self.numbers.in_preview(self.asked.preview(order), order.words))
        self._journey_after = lru_cache(4)(partial(journey_after, self.asked, least=WORTH_A_TURN))
        self._order_at = lru_cache(4)(self._resolve)
        self.origin = self.asked.origin

    def _is_ready(self, option: Option) -> bool:
        """Whether it may be chosen from the start, so that a click on the board is enough to give it."""
        if not option.pick or option.barred or option.rash:
            return False
        if isinstance(option.pick, PickForm):  # It covers the table.
            return len(self.options) == 1
        if isinstance(option.pick, PickPoint):  # Any click would complete it.
            return option == self.options[0] and not self.question.routine
        if self.asked.is_a_go and self.question.routine:  # Once he has moved, only a fight is plainly what comes next.
            return all(self.asked.is_foe(each.id) for each in usable_targets(option))
        return not self.asked.is_a_go or not any(self.asked.is_friend(each.id) for each in usable_targets(option))

    def select(self, option: Option | None) -> None:
        self._armed, self.warning = None, ""
        self._turned = self._turned if option == self.option else {}
        self.option, self.waypoints = option, ()
        if option and option.dial:
            self.consider(None)
        else:
            self.dialling = Dialling()

    def turn(self, knob: Knob, notch: int) -> None:
        """Choosing a notch a second time leaves that knob to the rules again."""
        word = knob.notches[notch].word
        if self._turned.pop(knob.label, "") != word:
            self._turned[knob.label] = word
        self.consider(None)

    @property
    def _dialled(self) -> tuple[str, ...]:
        return tuple(self._turned.values())

    def cancel(self) -> bool:
        """False if there was nothing to cancel."""
        busy = bool(self.waypoints or self._armed) or self.option != self.default
        self.select(self.option if self.waypoints else self.default)
        return busy

    def at_once(self, option: Option) -> Order | None:
        """The order that an option's button gives by itself: it has nothing to pick, or one thing, at hand."""
        if option.barred or option.dial:
            return None
        if option.pick is None:
            return Order(option.verb, option.words)
        usable = usable_targets(option)
        if len(usable) == 1 and self.origin and dist(usable[0].at, self.origin) <= AT_HAND:
            return Order(option.verb, (usable[0].id, *option.words))
        return None

    def label_of(self, answer: Option) -> str:
        """With its chance of working, where that is what the choice turns on."""
        order = self.at_once(answer) if self.question.weighty and answer.verb != PASS else None
        chance = self._preview(order).chance if order and "%" not in answer.label else None
        return answer.label if chance is None else f"{answer.label} · {percent(chance)}"

    def nearest_target(self) -> list[Point]:
        """That of the chosen option, if it has any. Whoever is asked to shoot must be shown someone to shoot at."""
        places = [target.at for target in usable_targets(self.option)] if self.option else []
        return sorted(places, key=lambda at: dist(at, self.origin or at))[:1]

    def aims_at(self, p: Point) -> bool:
        """Whether the chosen option itself has a target at a point."""
        return any(self._hits(target, p) for target in _targets(self.option))

    def friend_at(self, p: Point) -> Id:
        """Who a click would select, in place of giving an order. An option that is aimed there has the click."""
        chosen = self.option.pick if self.option else None
        if not self.asked.is_a_go or self.aims_at(p) or isinstance(chosen, PickPoint):
            return ""
        apart = {who: dist(piece.at, p) for who, piece in self.view.pieces.items() if self.asked.is_friend(who)}
        return min((who for who in apart if apart[who] < ON_A_FRIEND), key=apart.__getitem__, default="")

    def handing_over(self, friend: Id) -> Order | None:
        """The order that gives a friend the go, where the rules allow it."""
        return order if self.question.allows(order := Order(AFTER, (friend,))) else None

    def is_armed(self, order: Order | None) -> bool:
        armed = self._armed
        return bool(order and armed and armed[:2] == order[:2] and _ends_alike(armed, order))

    def why_not_his_go(self, who: Id) -> str:
        """For a friend who cannot be given it. Empty for anyone else."""
        if not self.asked.is_a_go or not self.asked.is_friend(who):
            return ""
        if AFTER in self.question.verbs:
            return f"{self.question.refusal(Order(AFTER, (who,)))}."
        return f"These rules fix the order of play, and it is {self.view.pieces[self.question.figure].name}’s go."

    def confirms(self, order: Order) -> bool:
        """Whether an order is to be given now. A ruinous one is only armed the first time, and `warning` says why."""
        ruin = self.asked.ruin(order)
        if not ruin or self.is_armed(order):
            return True
        self._armed, self.warning = order, self.numbers.in_text(ruin)
        return False

    @property
    def goes_places(self) -> bool:
        return any(map(_is_a_place, _targets(self.option)))

    def _hits(self, target: Target, p: Point) -> bool:
        return dist(target.at, p) <= max(self._grip, target.radius)

    def consider(self, order: Order | None, label: str = "") -> None:
        """With no order, the preview is of passing, unless a dial needs nothing picked and so makes one itself."""
        if (option := self.option) and option.dial:
            bare = Order(option.verb, (*option.words, *self._dialled))
            order = order or (None if option.pick else bare)
            self.dialling = option.dial(order or bare)
        self.order, self.preview, self.journey = order, self._preview(order or Order(PASS)), None
        self.tag = " · ".join(filter(None, (label, self.preview.tag))) if order else ""

    def point_at(self, p: Point) -> None:
        # Rounded to a twentieth of an inch, so that a trembling hand does not recompute everything.
        p = (round(p[0] * 20) / 20, round(p[1] * 20) / 20)
        self.consider(*self._order_at(p, self.option, self.waypoints, frozenset(self.flags), self._dialled))
        if self.option and self.order and self.order.verb == self.option.verb and self.option in self.asked.walks:
            self.journey = self._journey_after(self.option, self.order, p)
        if self.journey:
            turns = counted(1 + len(self.journey.legs), "turn")
            whole = Row("The whole way takes", turns, strong=True)
            self.preview = self.preview._replace(rows=(whole, *self.preview.rows, Row("Odds are for this turn only")))

    def add_waypoint(self, p: Point) -> None:
        pick = self.option.pick if self.option else None
        if isinstance(pick, PickPath):
            self.waypoints = pick.snap((*self.waypoints, (round(p[0], 2), round(p[1], 2))))
        elif isinstance(pick, PickPoint) and pick.facing:
            self.waypoints = ((round(p[0], 2), round(p[1], 2)),)

    def click(self, p: Point) -> Order | None:
        """The order that a click completes, if it completes one."""
        self.point_at(p)
        if self.option and self.option.dial and not self.option.pick:
            return None
        if self.order is None:
            self.add_waypoint(p)
        return self.order

    def _resolve(
        self, p: Point, option: Option | None, waypoints: Path, flags: frozenset[str], dialled: tuple[str, ...]
    ) -> tuple[Order | None, str]:
        pick = option.pick if option else None
        ticked = tuple(word for word, _ in pick.flags if word in flags) if isinstance(pick, PickPath) else dialled
        # With the usual option chosen, or none, pointing at something does the obvious thing to it.
        usual = option == self.default and isinstance(pick, PickPath | PickTarget)
        rivals = self.options if option is None or usual else (option,)
        near = [(rival, t) for rival in rivals for t in _targets(rival) if self._hits(t, p)]
        near = [(rival, t) for rival, t in near if not (t.barred or rival.barred or rival.rash) or rival == option]
        near = [(rival, t) for rival, t in near if rival == option or not self.asked.is_friend(t.id)]
        if near:
            rival, target = min(near, key=lambda pair: (bool(pair[1].barred), round(dist(pair[1].at, p), 2)))
            label = "" if rival == option else rival.label
            return Order(rival.verb, (target.id, *rival.words, *ticked), waypoints), label
        if option and isinstance(pick, PickPath) and (pick.start or waypoints):
            return Order(option.verb, (*option.words, *ticked), pick.snap((*waypoints, p))), ""
        if option and isinstance(pick, PickPoint) and (waypoints or not pick.facing):
            return Order(option.verb, (*option.words, *dialled), (*waypoints, p)), ""
        return None, ""

    def marks(self) -> list[Mark]:
        marks: list[Mark] = [Ghost(p, 0, "shot") for p in self.waypoints]
        usable = [target for target in _targets(self.option) if not target.barred]
        for target in usable:
            tagged = self.option and self.order is None and len(usable) <= MOST_TAGGED
            words = (target.id, *self.option.words, *self._dialled) if self.option else ()
            order = Order(self.option.verb, words) if self.option and tagged else None
            shown = self._preview(order) if order else Preview()
            # A place to go must not look like something to attack.
            ring = Ring(target.at, max(0.85, target.radius + 0.2), "hurry" if _is_a_place(target) else "heard")
            marks.append(ring._replace(label=shown.brief or shown.headline))
        if self.armed_at:
            marks.append(Ring(self.armed_at, 0.85, "ruinous", "Click again"))
        return [*self.dialling.marks, *(self.journey.marks(2) if self.journey else ()), *marks, *self.preview.marks]

    @property
    def armed_at(self) -> Point | None:
        """Where the order that waits for its second click is aimed."""
        if not (order := self._armed):
            return None
        target = target_of(self.question, order)
        return target.at if target else order.points[-1] if order.points else None


def _ends_alike(one: Order, other: Order) -> bool:
    return len(one.points) == len(other.points) and all(
        dist(a, b) <= SAME_PLACE for a, b in zip(one.points, other.points, strict=True)
    )


def _is_a_place(target: Target) -> bool:
    return target.radius >= JUNCTION


def _targets(option: Option | None) -> tuple[Target, ...]:
    return option.pick.targets if option and isinstance(option.pick, PickTarget) else ()
