"""What a person should think twice about, and what is not worth asking him. Both are read from previews and options."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import dist
from typing import Any

from skirmish.engine.questions import PASS, Choose, Option, Order, PickPath, PickPoint, PickTarget, Target
from skirmish.engine.scene import JUNCTION, Peril, Preview
from skirmish.engine.values import Id, Point, percent
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.previews import RAISES_THE_ALARM
from skirmish.rules.mission.ruses import HIDE
from skirmish.rules.system import Scenario

SHOOTING = "shoot"
"""The key of a question that is only whether to shoot."""
AT_HAND = 2.0
CLOSE_BY = 6.5
"""An enemy this near may be why a figure has walked to where he is."""
A_THROW = 14.0
"""No grenade reaches anyone further off."""
ALL_BUT_SURE = 0.95
FEW_OPTIONS = 5
PREVIEWS_KEPT = 64


def warning_of(peril: Peril) -> str:
    """A lesser peril's chance only ranks it, and is left unsaid."""
    plain = peril.chance == 1 or peril.ruinous_from is None
    return f"This {peril.does}" if plain else f"{percent(peril.chance)} that this {peril.does}"


def ruin_in(shown: Preview) -> str:
    """Why an order is ruinous; empty if it is not."""
    ruinous = (peril for peril in shown.perils if peril.ruinous_from is not None and peril.chance >= peril.ruinous_from)
    return next(map(warning_of, ruinous), "")


def usable_targets(option: Option) -> list[Target]:
    targets = option.pick.targets if isinstance(option.pick, PickTarget) and not option.barred else ()
    return [target for target in targets if not target.barred]


class Asked:
    """A question for a person, with the view on which it is judged. `stage` is the one that the view is in."""

    def __init__(self, stage: Scenario, view: AnyWorld, question: Choose[Any]) -> None:
        self.stage, self.view, self.question = stage, view, question
        self.preview: Callable[[Order], Preview] = lru_cache(PREVIEWS_KEPT)(
            partial(stage.presenter.preview, view, question)
        )
        piece = view.pieces.get(question.figure)
        self.origin: Point | None = piece.at if piece else None

    # What he could do.

    @property
    def is_a_go(self) -> bool:
        """Whether it is a figure's go on a map, or a part of one."""
        return self.stage.system.mapped and self.question.key in self.stage.setting.activation.keys

    @property
    def is_quiet(self) -> bool:
        return self.stage.stealthy and not self.view.ledger.alarm

    @property
    def walks(self) -> list[Option]:
        """His ways to move on foot."""
        options = self.question.options() if self.is_a_go else ()
        # A move into hiding can end only at cover, so nobody walks on or follows by it.
        paths = (each for each in options if not each.barred and each.verb != HIDE)
        return [each for each in paths if isinstance(each.pick, PickPath) and each.pick.reach]

    @property
    def can_move(self) -> bool:
        """On foot or at the wheel."""
        return any(
            isinstance(option.pick, PickPath) or any(target.radius >= JUNCTION for target in usable_targets(option))
            for option in self.question.options()
            if not option.barred
        )

    def is_friend(self, who: Id) -> bool:
        """Whether he is another of the side, and on his feet."""
        piece = self.view.pieces.get(who)
        return bool(piece and who != self.question.figure and piece.side == self.question.seat and piece.standing)

    def is_foe(self, who: Id) -> bool:
        piece = self.view.pieces.get(who)
        return bool(piece and piece.side != self.question.seat and piece.side in self.stage.sides and piece.standing)

    def _is_within(self, at: Point, far: float) -> bool:
        return self.origin is not None and dist(self.origin, at) <= far

    def options_to_show(self) -> tuple[Option, ...]:
        """Of many ever dearer ways to do one thing, those after the first that is all but sure are left out."""
        options = self.question.options()
        if len(options) <= FEW_OPTIONS or any(each.pick or each.verb != options[0].verb for each in options):
            return options
        chances = (self.preview(Order(each.verb, each.words)).chance or 0 for each in options)
        return options[: next((n for n, chance in enumerate(chances, 1) if chance >= ALL_BUT_SURE), len(options))]

    # Ruin.

    def ruin(self, order: Order) -> str:
        """Why he should think twice. To pass is no blunder once he can no longer get out of the way."""
        return "" if order.verb == PASS and not self.can_move else ruin_in(self.preview(order))

    # What is worth stopping for. With `loud`, so is an attack that is sure to raise the Alarm.

    def _may_pay(self, order: Order, *, loud: bool) -> bool:
        shown = self.preview(order)
        gives_away = any(peril.does == RAISES_THE_ALARM and peril.chance == 1 for peril in shown.perils)
        return shown.chance != 0 and (loud or not gives_away)

    def _could_throw(self, option: Option, *, loud: bool) -> bool:
        if not isinstance(option.pick, PickPoint) or option.barred or option.dial or (self.is_quiet and not loud):
            return False
        foes = (piece for who, piece in self.view.pieces.items() if self.is_foe(who))
        return any(self._is_within(foe.at, A_THROW) for foe in foes)

    def has_a_shot(self, *, loud: bool) -> bool:
        """Or a blow or a throw: anything that he could do to an enemy without leaving his place."""
        walking = self.stage.setting.activation.walks if self.stage.system.mapped else ()
        for option in self.question.options():
            if option.verb in walking or (option.rash and self.is_quiet and not loud):
                continue
            foes = (target for target in usable_targets(option) if self.is_foe(target.id))
            orders = (Order(option.verb, (target.id, *option.words)) for target in foes)
            if self._could_throw(option, loud=loud) or any(self._may_pay(order, loud=loud) for order in orders):
                return True
        return False

    def has_a_use(self, *, loud: bool) -> bool:
        """Whether he has anything to do but pass."""
        if self.can_move or (self.question.routine and ruin_in(self.preview(Order(PASS)))):
            return True
        for option in (option for option in self.question.options() if not option.barred):
            orders = self._aimed(option, loud=loud)
            if any(self._may_pay(order, loud=loud) for order in orders) or self._serves(option, loud=loud):
                return True
        return False

    def _is_free(self, option: Option) -> bool:
        return self.is_a_go and bool(self.stage.setting.activation.verbs[option.verb].free)

    def _aimed(self, option: Option, *, loud: bool) -> Iterator[Order]:
        """What must be chosen on purpose is no reason to stop unless it is near, nor is handing a friend something."""
        for target in usable_targets(option):
            if self.is_foe(target.id):
                near = self._is_within(target.at, CLOSE_BY) or (loud and not option.dial)
            else:
                near = self._is_within(target.at, AT_HAND)
            if (near or not option.rash) and not (self.is_friend(target.id) and self._is_free(option)):
                yield Order(option.verb, (target.id, *option.words))

    def _serves(self, option: Option, *, loud: bool) -> bool:
        """Of an option with no target. While all is quiet, what he can do anywhere is no reason to stop here."""
        if isinstance(option.pick, PickTarget | PickPoint):
            if self.question.key == SHOOTING and isinstance(option.pick, PickPoint):
                return loud or not self.is_quiet
            return self._could_throw(option, loud=loud)
        if not self.question.routine:
            return True
        if option.rash or option.pick:
            return False
        shown = self.preview(Order(option.verb, option.words))
        if any(mark.style == "blast" for mark in shown.marks):
            return True
        return not self.is_quiet and shown.chance != 0 and (shown.chance is not None or not self._is_free(option))
