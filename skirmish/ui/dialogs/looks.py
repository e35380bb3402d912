"""Choosing how someone looks, beside his portrait and his miniature as they change."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

import pygame
from platformdirs import user_downloads_path
from pygame import FRect

from skirmish.draw.cast import miniature, portrait
from skirmish.draw.palette import CARD, CREAM, DIM, INK, RAISED, TEAL, rgb
from skirmish.engine.looks import SHAPES, SWATCHES, Look, parts_in, settled, text_of
from skirmish.engine.scene import Tone
from skirmish.engine.values import sentence
from skirmish.files.likenesses import read_likeness
from skirmish.rules.looks import STOCK, dressed
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.files import PICTURES, FileDialog
from skirmish.ui.dialogs.messages import guarded
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row, square_at

PAGES = {
    "Ready-made": ("like",),
    "Face": ("face", "skin", "body"),
    "Hair": ("hair", "hair_colour"),
    "Hat": ("hat", "hat_colour"),
    "Clothes": ("coat", "colour", "trim"),
    "Extras": ("extras",),
    "Holding": ("held",),
}
_HEADINGS = {
    "like": "Start from one of these", "body": "Build", "coat": "Cut", "extras": "Any that you like",
    "held": "In hand", "hair_colour": "Colour", "hat_colour": "Colour",
}  # fmt: skip
_WORDS = {
    "smg": "SMG", "poloneck": "Polo neck", "lab": "Lab coat", "hardhat": "Hard hat", "flatcap": "Flat cap",
    "mind": "Psi", "": "By the kit",
}  # fmt: skip
_ACROSS = 8
_TILE = 78
_SPIN = 40
"""Degrees a second."""
_NEW_TILES = 2
"""So many are painted in one frame. The rest keep their old pictures until their turn."""


class LookDialog(Dialog):
    """It changes the `text` of a look, and gives the new one to `take`. `shown` gives the whole look for any text."""

    def __init__(
        self, app: App, name: str, text: str, shown: Callable[[str], Look], take: Callable[[str], object], tone: Tone
    ) -> None:
        super().__init__(app)
        self.name, self.text, self.shown, self.take, self.tone = name, text, shown, take, tone
        self.page = next(iter(PAGES))
        self._chance, self._opened, self._painted = Random(), perf_counter(), 0
        self._tiles: dict[tuple[str, str], tuple[object, pygame.Surface]] = {}

    def _with(self, part: str, value: Any) -> str:
        """The text with one part changed. The rest are spelt out, or some would change along with it."""
        parts = parts_in(settled(self.text, self.look)) | {"picture": None}
        if part == "like":
            stock = dressed(f"like:{value},face:{self.look.face},skin:{self.look.skin}", self.name, "")
            return settled("" if stock.held == "nothing" else f"held:{stock.held}", stock)
        if part == "extras":
            value = tuple(extra for extra in SHAPES["extras"] if (extra in self.look.extras) != (extra == value))
            return text_of(parts | {part: value})
        return text_of(parts | {part: value or None})

    @property
    def look(self) -> Look:
        return self.shown(self.text)

    def _choose(self, part: str, value: str) -> None:
        self.text = self._with(part, value)

    def _is_chosen(self, part: str, value: str) -> bool:
        if part == "extras":
            return value in self.look.extras
        return value == (parts_in(self.text).get("held", "") if part == "held" else getattr(self.look, part, None))

    def _shuffle(self) -> None:
        self.text = settled("", dressed("", str(self._chance.random()), self._chance.choice(list(STOCK))))

    def _browse(self) -> None:
        self.app.open(FileDialog(self.app, "Choose a picture", PICTURES, self.dropped, user_downloads_path()))

    def dropped(self, path: Path) -> None:
        guarded(self.app, "That picture will not do", lambda: self._set_picture(read_likeness(path)))

    def _set_picture(self, key: str | None) -> None:
        self.text = text_of(parts_in(self.text) | {"picture": key})

    def _done(self) -> None:
        self.close()
        self.take(self.text)

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._done()
        else:
            super().key(key, mods)

    def draw(self, ui: Ui) -> None:
        body, foot = column(ui.frame(f"{self.name}’s look", 1060, 612, "venetian-mask"), REST, 44, gap=14)
        mirror, wardrobe = row(body, 236, REST, gap=22)
        self._mirror(ui, mirror)
        tabs, page = column(wardrobe, 38, REST, gap=4)
        ui.choice(tabs, "Page", [(page, page) for page in PAGES], self.page, partial(setattr, self, "page"))
        self._painted = 0
        with ui.scrolling(f"look {self.page}", page, gutter=12) as stack:
            for part in PAGES[self.page]:
                ui.section(stack, _HEADINGS.get(part, part), 20, 13)
                (self._swatches if part in SWATCHES else self._shapes)(ui, stack, part)
        own, shuffle, _, cancel, done = row(foot, 236, 150, REST, 130, 170, gap=10)
        if self.look.picture:
            ui.button(own, "Remove the picture", partial(self._set_picture, None), icon="trash-2")
        else:
            ui.button(own, "Use my own picture", self._browse, icon="image", tip="A PNG, JPEG or WEBP")
        ui.button(shuffle, "Surprise me", self._shuffle, icon="dices")
        ui.button(cancel, "Cancel", self.close)
        ui.button(done, "Done", self._done, "main")

    def _mirror(self, ui: Ui, area: FRect) -> None:
        poster, table = column(area, area.width + 40, REST, gap=10)
        ui.stamp(portrait(self.look, ui.px(poster).size, self.tone, radius=round(12 * ui.scale)), *poster.center)
        ui.plate(table, RAISED, 12)
        facing = 150 if self.app.settings.reduced_motion else 150 + _SPIN * (perf_counter() - self._opened)
        for size, x, y in ((104, table.centerx - 16, table.centery - 6), (32, table.right - 32, table.bottom - 32)):
            ui.stamp(miniature(self.look, size * ui.scale, facing, self.tone, wait=False), x, y)

    def _swatches(self, ui: Ui, stack: Stack, part: str) -> None:
        cells = row(stack.take(30, gap=2), *equal(len(SWATCHES["colour"])), gap=3)
        for cell, (name, colour) in zip(cells, SWATCHES[part].items(), strict=False):
            over = ui.hot(cell, f"{part}: {name}", partial(self._choose, part, name), sentence(name))
            ui.plate(cell, rgb(colour), 7, CREAM if over else None)
            if self._is_chosen(part, name):
                _tick(ui, *cell.center)

    def _shapes(self, ui: Ui, stack: Stack, part: str) -> None:
        values = tuple(STOCK) if part == "like" else ("", *SHAPES[part]) if part == "held" else SHAPES[part]
        for cell, value in zip(stack.grid(len(values), _ACROSS, _TILE + 28, 6), values, strict=True):
            over, on = (
                ui.hot(cell, f"{part}: {value}", partial(self._choose, part, value)),
                self._is_chosen(part, value),
            )
            ui.plate(cell, TEAL if on else RAISED if over else CARD, 9)
            picture, label = column(padded(cell, x=3, top=3), REST, 24)
            if tile := self._tile(ui, part, value, ui.px(picture).size):
                ui.stamp(tile, *picture.center)
            words = _WORDS.get(value, sentence(value))
            ui.label(label, words, 12, INK if on else CREAM if over else DIM, "bold", anchor="centre")
            if on:
                _tick(ui, picture.right - 12, picture.y + 12)

    def _tile(self, ui: Ui, part: str, value: str, size: tuple[int, int]) -> pygame.Surface | None:
        made_for, tile = self._tiles.get((part, value), (None, None))
        stale = made_for != (self.text, size)
        self._painted += stale
        # A miniature sharpens by itself, so it is asked for again in every frame.
        if (stale and self._painted <= _NEW_TILES) or (not stale and part == "held"):
            look = self.shown(self._with(part, value))
            if part == "held":
                # Close to, and with the figure low in the frame, since it is his hands that matter.
                tile = pygame.Surface(size, pygame.SRCALPHA)
                figure = miniature(look, size[0] * 0.85, 0, self.tone, wait=False)
                tile.blit(figure, figure.get_rect(center=(size[0] * 0.45, size[1] * 0.78)))
            else:
                worn: dict[str, dict[str, Any]] = {"extras": {"extras": (value,)}, "hair": {"hat": "none"}}
                tile = portrait(
                    Look(**look._asdict() | worn.get(part, {})), size, self.tone, radius=round(7 * ui.scale)
                )
            self._tiles[part, value] = ((self.text, size), tile)
        return tile


def _tick(ui: Ui, x: float, y: float) -> None:
    ui.plate(square_at(x, y, 18), INK, 9)
    ui.icon("check", x, y, 13)


def look_card(ui: Ui, area: FRect, look: Look, tone: Tone, change: Action) -> None:
    """A portrait and a miniature, which are clicked to change them."""
    ui.plate(area, RAISED if ui.hot(area, "Change look", change) else CARD, 10)
    side = area.height - 12
    poster, figure, words = row(padded(area, x=6, y=6), side, side, REST, gap=6)
    ui.stamp(portrait(look, ui.px(poster).size, tone, radius=round(7 * ui.scale)), *poster.center)
    ui.stamp(miniature(look, side * 0.66 * ui.scale, 140, tone), *figure.center)
    ui.icon("pencil", words.centerx, words.centery - 11, 17, TEAL)
    ui.text("Change look", words.centerx, words.centery + 12, 14, CREAM, face="bold", anchor="centre", room=words.width)
