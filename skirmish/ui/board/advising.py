"""The expert's advice on one question, as it is shown: a card of reasons, and the move on the board."""

from typing import NamedTuple

from pygame import FRect

from skirmish.ai.expert.advice import Advice
from skirmish.draw.camera import Camera
from skirmish.draw.palette import CREAM, DIM, TEAL
from skirmish.draw.pen import Pen
from skirmish.engine.questions import Order
from skirmish.engine.scene import Ghost, Mark, Preview, Ring
from skirmish.engine.values import Point, sentence
from skirmish.play.experts import Consultation
from skirmish.play.wording import option_for, order_in_words, order_with_odds, target_of
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import Stack, padded

_EARLY = "A first thought: the expert is still planning, and may do better soon."
_UNPLANNED = "This is his best answer as things stand."
_MARGIN = 14
_HEAD = 34
_TALLEST = 270


class Card(NamedTuple):
    headline: str
    odds: str = ""
    reasons: tuple[str, ...] = ()


class Advising:
    """Until the advice has come, it has no `order`."""

    def __init__(self, ordering: Ordering, consultation: Consultation) -> None:
        self.ordering, self._consultation = ordering, consultation
        self.order: Order | None = None
        self.card, self.preview = Card("Thinking…"), Preview()
        self.marks: list[Mark] = []
        self.spot: Point | None = None

    def listen(self, camera: Camera) -> None:
        if self.order:
            return
        if advice := self._consultation.advice:
            self._take_in(advice)
            if self.spot:
                camera.keep_in_view(self.spot)
        elif fault := self._consultation.thought.fault:
            self.card = Card("No advice", reasons=(fault,))

    def _take_in(self, advice: Advice) -> None:
        scenario, view, question = self.ordering.scenario, self.ordering.view, self.ordering.question
        self.order, reasons = advice.order, list(advice.reasons)
        self.preview = scenario.presenter.preview(view, question, advice.order)
        if advice.put_off:
            reasons.insert(1, f"Going on now would be: {order_with_odds(scenario, view, question, advice.put_off)}.")
        option = option_for(question, advice.order)
        if not (reasons or self.preview.tag) and option and option.hint:
            reasons = [option.hint]
        if self._consultation.early:
            reasons.insert(0, _EARLY)
        headline = order_in_words(scenario, view, question, advice.order)
        lines = (headline, sentence(self.preview.tag), *(reasons or [_UNPLANNED]))
        headline, odds, *reasons = (self.ordering.numbers.in_text(line, advice.order.words) for line in lines)
        self.card = Card(headline, odds, tuple(reasons))
        self.marks = list(self.preview.marks)
        ends = [mark.at for mark in self.marks if isinstance(mark, Ghost) and mark.style != "next"]
        if target := target_of(question, advice.order):
            self.marks.append(Ring(target.at, max(0.85, target.radius + 0.2), "route"))
            self.spot = target.at
        else:
            self.spot = next(reversed(advice.order.points), None) or next(reversed(ends), self.ordering.origin)

    def point_out(self, pen: Pen) -> None:
        """Below the place, since the tag of whatever is pointed at goes above."""
        if self.spot:
            below = max((mark.radius for mark in self.marks[-1:] if isinstance(mark, Ring)), default=0.5)
            x, y = self.spot
            pen.tag("Advice", (x, y + below + 16 * pen.scale / pen.camera.zoom), TEAL, icon="compass")

    def draw(self, ui: Ui, room: FRect, take: Action) -> float:
        """At the foot of its room. If that is short, the last reasons are left out. Gives its top."""

        def draw() -> FRect:
            card, body = self.card, Stack(padded(room, x=_MARGIN, top=_HEAD))
            ui.icon("compass", body.x + 7, room.y + 20, 15, TEAL)
            ui.text("The expert’s advice", body.x + 22, room.y + 20, 11, TEAL, face="caps")
            with ui.explaining(marked=False):
                ui.write(body, card.headline, 15, CREAM, "bold")
                ui.write(body, card.odds, 13, CREAM, "bold")
                for reason in card.reasons:
                    if body.y + ui.depth(reason, body.width, 13) > room.y + _TALLEST:
                        break
                    body.skip(5)
                    ui.write(body, reason, 13, DIM)
            if self.order:
                body.skip(9)
                ui.button(body.take(34), "Take the advice", take, "on", tip="Shift+H", size=13)
            return FRect(room.x, room.y, room.width, body.y - room.y + _MARGIN)

        def place(area: FRect) -> FRect:
            return area.move_to(bottom=room.bottom)

        return ui.floating("advice", (self, self.card, self.order), draw, place, look=Glass(12, TEAL)).y
