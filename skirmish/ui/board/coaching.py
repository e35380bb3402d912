"""The coach at the table: his card, and the arrow that points at whatever is to be clicked next."""

from functools import lru_cache, partial
from math import dist, sin, tau
from typing import TYPE_CHECKING

from pygame import FRect, Rect, Surface

from skirmish.draw import vector
from skirmish.draw.cast import portrait
from skirmish.draw.palette import CREAM, DIM, FAINT, GOLD, INK, Colour, code
from skirmish.draw.pen import Pen
from skirmish.engine.questions import PickTarget
from skirmish.engine.values import Point
from skirmish.play.coach import Card, card_for
from skirmish.rules.coaching import Coaching
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.hud.places import GAP
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import Stack, equal, padded, row, square_at

if TYPE_CHECKING:
    from skirmish.ui.screens.table import TableScreen

FOLD = "Fold the coach’s card"
BOB_SECONDS = 1.1
_BOB = 5
"""How far the arrow bobs."""
_ARROW = 26
_FACE = 52
_RING = 0.62
"""The radius, in inches, of the ring round a place."""


@lru_cache(8)
def _arrow(size: int, colour: Colour) -> Surface:
    """It points down, and is outlined so that it shows on any ground."""
    points = ((-0.2, -0.5), (0.2, -0.5), (0.2, -0.05), (0.48, -0.05), (0, 0.5), (-0.48, -0.05), (-0.2, -0.05))
    return vector.centred(vector.trace(points, vector.paint(code(colour), 1, code(INK), 0.08)), 0.65, size)


class CoachCard:
    def __init__(self, table: "TableScreen") -> None:
        self.area: FRect | None = None
        """Where it was last drawn."""
        self.table = table
        self.card: Card | None = None
        self.words = ""
        self.folded = False
        self._asked: Ordering | None = None
        """The question that the card is about. The card stays up while the game moves on to the next."""
        self._clock = 0.0

    def update(self, seconds: float) -> None:
        table, ordering = self.table, self.table.ordering
        self._clock += seconds
        if table.session.over:
            self.card = None
        if ordering and ordering is not self._asked:
            self._asked, self.card = ordering, card_for(table.scenario, ordering.view, ordering.question)
            if self.card and self.card.at and not self.folded:
                table.camera.keep_in_view(self.card.at, ordering.origin or self.card.at)

    @property
    def _pointing(self) -> tuple[Card, Ordering] | None:
        ordering = self.table.ordering
        live = ordering is self._asked and not (self.folded or self.table.ruler)
        return (self.card, ordering) if live and self.card and self.card.order and ordering else None

    def next_button(self, ui: Ui) -> Rect | None:
        """Where the next click belongs, if that is on a button."""
        if not self._pointing:
            return None
        card, ordering = self._pointing
        option, names = card.option, list[str]()
        if option is None or option.advised:
            names = [option.label if option else ordering.question.pass_label]
        elif option != ordering.option:
            # With the usual option chosen, a click on a target does the obvious thing to it.
            obvious = ordering.option == ordering.default and isinstance(option.pick, PickTarget) and not option.rash
            if card.names_a_button or not obvious or option.dial:
                names = [name for _, name in reversed(self.table.desk.way_to(ui, option))]
        elif card.names_a_button and ordering.at_once(option):
            names = [name for _, name in reversed(self.table.desk.way_to(ui, option))]
        elif card.order:
            names = [
                f"{knob.label}: {notch.label}"
                for knob in ordering.dialling.knobs
                for place, notch in enumerate(knob.notches)
                if notch.word in card.order.words and place != knob.at
            ]
            names += [] if option.pick else [f"Use {option.label}"]
        return next((hot.area for name in names for hot in ui.hots if _is_called(hot.name, name)), None)

    @property
    def place(self) -> Point | None:
        return self._pointing[0].at if self._pointing else None

    def _lift(self) -> float:
        still = self.table.app.settings.reduced_motion
        return _ARROW / 2 + 4 + (0 if still else _BOB * (1 + sin(self._clock * tau / BOB_SECONDS)))

    def mark_the_place(self, pen: Pen) -> None:
        if at := self.place:
            pen.ring(at, _RING, INK, 6)
            pen.ring(at, _RING, GOLD, 3)

    def point(self, ui: Ui) -> None:
        """Over the panels, once they have all been drawn."""
        camera = self.table.camera
        if box := self.next_button(ui):
            area = FRect([side / ui.scale for side in box])
            ui.plate(area.inflate(6, 6), None, 11, CREAM)
            ui.plate(area.inflate(9, 9), None, 13, GOLD)
            x, y, found = area.centerx, area.top - 3, box.collidepoint(ui.mouse)
        elif at := self.place:
            x, y = (pixels / ui.scale for pixels in camera.pixel((at[0], at[1] - _RING)))
            found = dist(camera.inches(ui.mouse), at) <= _RING
        else:
            return
        # Once the pointer is there, the arrow would only hide the name and the odds.
        if not found:
            ui.stamp(_arrow(round(_ARROW * ui.scale), GOLD), x, y - self._lift())

    def draw(self, ui: Ui, room: FRect) -> float:
        """At the top of some room. Gives its bottom."""
        card, ordering, self.area = self.card, self._asked, None
        # In hot-seat, what he made of one side's view is not for the other.
        if not (card and ordering and ordering.question.seat == self.table.side):
            return room.y
        if ordering is self.table.ordering:
            way = self.table.desk.way_to(ui, card.option) if card.option else []
            self.words = card.words([label for label, _ in way] or [ordering.question.pass_label])
        if (at := self.place) and not (spot := self.table.around(at)).collidepoint(ui.mouse):
            ui.covered.append(spot)  # So that no odds are laid over it.
        coach = ordering.scenario.file.coach
        draw = partial(self._card, ui, coach, card, padded(room, top=GAP))
        shows = (self, coach, card.title, card.lesson, self.words, self.folded, room.topleft)
        self.area = ui.floating("coach", shows, draw, look=Glass(12, None if self.folded else GOLD))
        return self.area.bottom

    def _card(self, ui: Ui, coach: Coaching, card: Card, room: FRect) -> FRect:
        stack = Stack(padded(room, x=10, top=10))
        head = stack.take(_FACE, gap=0 if self.folded else 10)
        poster = ui.px(FRect(head.x, head.y, _FACE, _FACE))
        ui.surface.blit(portrait(coach.face, poster.size, "attention", radius=poster.height // 7), poster)
        words = padded(head, left=_FACE + 10)
        ui.text(coach.name, words.x, words.y + 7, 11, DIM, face="caps", room=words.width - 24)
        ui.text(card.title, words.x, words.y + 27, 19, GOLD, face="title", room=words.width)
        if card.lessons > 1:
            steps = row(FRect(words.x, words.bottom - 7, words.width, 5), *equal(card.lessons), gap=3)
            for number, step in enumerate(steps):
                ui.plate(step, GOLD if number < card.lesson else CREAM if number == card.lesson else FAINT, 2)
        fold, tip = square_at(head.right - 8, head.y + 7, 26), "Hear the coach" if self.folded else "Play without him"
        over = ui.hot(fold, FOLD, partial(setattr, self, "folded", not self.folded), tip)
        ui.icon("plus" if self.folded else "minus", *fold.center, 15, CREAM if over else DIM)
        if not self.folded:
            with ui.explaining(), stack.narrowed(2):
                ui.write(stack, self.words, 15)
        return FRect(room.x, room.y, room.width, stack.y - room.y + 10)


def _is_called(hot: str, name: str) -> bool:
    """A button's name may go on to say which key or list it has."""
    return hot == name or hot.startswith(f"{name} (")
