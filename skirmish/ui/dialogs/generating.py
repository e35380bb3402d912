"""Asking for a mission: the choice of difficulty, and the wait while it is made."""

from collections.abc import Callable
from functools import partial
from math import exp

from pygame import FRect

from skirmish.draw.covers import Cover
from skirmish.draw.palette import CARD, CREAM, DIM, INK, PANEL, RAISED, TEAL, mix
from skirmish.generator.commissions import Commission
from skirmish.generator.difficulties import BANDS
from skirmish.generator.workshop import Request, Workshop
from skirmish.systems import short_title
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.widgets.backdrop import draw_poster
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row
from skirmish.ui.widgets.scenario_cards import Pictures

DIFFICULTY_HEIGHT = 112
_FOUND_SHOWN, _LINE = 5, 24
_CREEP, _CREEP_SECONDS = 0.17, 10.0
"""Finding a way is one long task. Meanwhile the bar moves up to so far by itself, most of it in so long."""


def workshop_of(app: App) -> Workshop:
    app.workshop = app.workshop or Workshop()
    return app.workshop


def draw_card(ui: Ui, area: FRect, name: str, action: Callable[[], object], *, on: bool, tip: str = "") -> bool:
    """The plate of one of several choices. Gives whether it is lit."""
    over = ui.hot(area, name, action, tip)
    ui.plate(area, mix(CARD, TEAL, 0.12) if on else CARD if over else PANEL, 12, TEAL if on else RAISED)
    return on or over


def draw_game(
    ui: Ui, area: FRect, system: str, pictures: Pictures, cover: Cover | None, choose: Callable[[], object], *, on: bool
) -> None:
    """One of several games, with a board of its own."""
    lit = draw_card(ui, area, f"Game: {short_title(system)}", choose, on=on)
    picture, name = column(padded(area, x=5, top=5), REST, 42)
    if not pictures.draw(ui, picture, cover, 8):
        ui.plate(picture, INK, 8)
        ui.icon("map-pin", *picture.center, 30, RAISED)
    ui.label(padded(name, x=9), short_title(system).upper(), 19, CREAM if lit else mix(DIM, CREAM, 0.5), "title")
    if on:
        ui.icon("circle-check", name.right - 16, name.centery, 18, TEAL)


def draw_difficulties(ui: Ui, area: FRect, wanted: Commission, choose: Callable[[Commission], object]) -> None:
    """Each band is shown on a scale from no wins to all."""
    for cell, name in zip(row(area, *equal(len(BANDS) + 1), gap=10), (*BANDS, ""), strict=True):
        band, label = BANDS.get(name), name.capitalize() or "Unmeasured"
        choice = wanted._replace(difficulty=name or wanted.difficulty, measured=bool(name))
        on = choice == wanted
        lit = draw_card(ui, cell, f"Difficulty: {label}", partial(choose, choice), on=on)
        title, words, scale = column(padded(cell, x=14, top=12, bottom=16), 28, REST, 8, gap=2)
        ui.label(title, label.upper(), 22, CREAM if lit else mix(DIM, CREAM, 0.5), "title")
        about = f"The expert wins {band.span} of his games" if band else "Made at once, and nobody knows how hard"
        ui.write(Stack(words), about, 13, DIM)
        ui.plate(scale, INK, 4)
        if band:
            part = padded(scale, left=scale.width * band.low, right=scale.width * (1 - band.high))
            ui.plate(part, TEAL if on else DIM, 4)


class Generating(Dialog):
    """It closes by itself, and hands the mission's text to `take`."""

    stills = True

    def __init__(self, app: App, request: Request, take: Callable[[str], object], failure: str) -> None:
        super().__init__(app)
        self._request, self._take, self._failure = request, take, failure
        self._workshop = workshop_of(app)
        self.making = self._workshop.order(request)
        self._seconds = self._unmoved = self._shown = self._last = 0.0

    def leave(self) -> str:
        self.making.stop()
        return ""

    def update(self, seconds: float) -> None:
        making, done = self.making, self.making.progress.done
        self._seconds += seconds
        self._unmoved, self._last = self._unmoved + seconds if done == self._last else 0, done
        wanted = min(1.0, done + _CREEP * (1 - done) * (1 - exp(-self._unmoved / _CREEP_SECONDS)))
        self._shown += (wanted - self._shown) * min(1.0, 3 * seconds)
        if not making.over:
            return
        self.close()
        if making.fault:
            self.app.open(Message(self.app, self._failure, making.fault, [("Back", lambda: None)], "circle-x"))
        else:
            guarded(self.app, self._failure, lambda: self._take(self._workshop.collect(self._request)))

    def draw(self, ui: Ui) -> None:
        request, progress = self._request, self.making.progress
        title, about = "Drawing up the mission", "It takes a few seconds."
        if isinstance(request, Commission) and request.measured:
            title = f"Finding {'an' if request.difficulty[0] in 'aeiou' else 'a'} {request.difficulty} mission"
            about = (
                "The expert plays each draft, and its guards are changed until he wins "
                f"{BANDS[request.difficulty].span} of his games. That takes a few minutes."
            )
        misses = progress.found[-_FOUND_SHOWN:]
        room = ui.frame(title, 780, 212 + _LINE * max(0, len(misses) - 2), "dices", 212 + _LINE * (_FOUND_SHOWN - 2))
        body, foot = column(room, REST, 44, gap=12)
        poster, words = row(body, 150, REST, gap=22)
        draw_poster(ui, column(poster, 150)[0])
        stack = Stack(words)
        ui.write(stack, about, 15)
        stack.skip(16)
        ui.plate(bar := stack.take(10, gap=8), CARD, 5)
        ui.plate(row(bar, max(10, bar.width * self._shown))[0], TEAL, 5)
        doing, clock = row(stack.take(20, gap=14), REST, 50)
        ui.label(doing, progress.words, 13, CREAM, "medium")
        ui.label(clock, "{}:{:02}".format(*divmod(int(self._seconds), 60)), 13, DIM, anchor="right")
        for found in misses:
            line = stack.take(_LINE)
            ui.icon("x", line.x + 7, line.centery, 14, DIM)
            ui.label(padded(line, left=22), found, 13, DIM)
        ui.button(row(foot, 140, align="end")[0], "Cancel", self.close)
