"""A scenario as the menu shows it: a card or a banner, with its board's picture, its best result and its medals."""

import io
import re
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.cast import portrait
from skirmish.draw.covers import Cover
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, INK, PANEL, RAISED, TEAL, VERMILION, Colour, mix
from skirmish.draw.render_queue import RenderQueue
from skirmish.engine.looks import Look
from skirmish.ui.shelf import Standing
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row
from skirmish.ui.widgets.medals import draw_medal, result_words

CARD_HEIGHT = 238
_PICTURE = 126
_PORTRAIT = (78, 90)
_MOST_PORTRAITS = 4
_FADE = (0.36, 0.72)
"""The shares of a banner's width between which its picture comes out from under the words."""
_EDITED = "Its medals were earned before it was edited. They come back if the change is undone."


class _Cut(NamedTuple):
    """A cover's picture, cut to fill a rounded box."""

    jpeg: bytes
    size: tuple[int, int]
    radius: int
    scale: float
    faded: bool
    team: tuple[Look, ...]
    """Their portraits stand in its corner."""
    backdrop: tuple[int, ...]
    """The portraits' colour, which changes with the palette."""


def _cut_out(cut: _Cut) -> pygame.Surface:
    whole, (width, height) = pygame.image.load(io.BytesIO(cut.jpeg), "cover.jpg"), cut.size
    left = round(width * _FADE[0]) if cut.faded else 0
    part = pygame.Rect(0, 0, width - left, height).fit(whole.get_rect())
    part.size = (max(1, part.width), max(1, part.height))
    surface = pygame.Surface(cut.size, pygame.SRCALPHA)
    surface.fill(PANEL)
    surface.blit(pygame.transform.smoothscale(whole.subsurface(part), (width - left, height)), (left, 0))
    if cut.faded:
        veil = pygame.Surface(cut.size, pygame.SRCALPHA)
        veil.fill(PANEL)
        clear = np.clip((np.linspace(0, 1, width) - _FADE[0]) / (_FADE[1] - _FADE[0]), 0, 1)
        pygame.surfarray.pixels_alpha(veil)[:] = (255 * (1 - clear * clear * (3 - 2 * clear)))[:, None]
        surface.blit(veil)
    frame = (round(_PORTRAIT[0] * cut.scale), round(_PORTRAIT[1] * cut.scale))
    rim, margin = round(2.5 * cut.scale), round(16 * cut.scale)
    for place, look in enumerate(reversed(cut.team), 1):
        box = pygame.Rect((width - margin + 3 * rim - place * (frame[0] + 3 * rim), height - margin - frame[1]), frame)
        backing = box.inflate(2 * rim, 2 * rim)
        surface.blit(vector.plate(backing.size, INK, cut.radius * 2 // 3), backing)
        surface.blit(portrait(look, frame, "ours", radius=cut.radius // 2), box)
    corners = vector.rasterise(vector.box(0, 0, width, height, vector.paint("#ffffff"), cut.radius), cut.size)
    pygame.surfarray.pixels_alpha(surface)[:] = pygame.surfarray.pixels_alpha(corners)
    return surface


class Pictures:
    """The covers' pictures at the sizes that they are shown at. They are cut on a thread, so that no frame waits."""

    _MOST = 64

    def __init__(self) -> None:
        self._queue = RenderQueue(_cut_out)
        self._cut: dict[_Cut, pygame.Surface] = {}
        self._wanted: list[_Cut] = []
        self.busy = False
        """Whether the last frame lacked any."""

    def draw(self, ui: Ui, area: FRect, cover: Cover | None, radius: float, *, faded: bool = False) -> bool:
        """Whether it was ready."""
        if cover is None:
            return False
        return self.draw_board(ui, area, cover.jpeg, radius, cover.facts.team[:_MOST_PORTRAITS] if faded else None)

    def draw_board(self, ui: Ui, area: FRect, jpeg: bytes, radius: float, team: tuple[Look, ...] | None = None) -> bool:
        """With a `team` it is a banner, which fades out under its words."""
        box = ui.px(area)
        if not (jpeg and box):
            return False
        cut = _Cut(
            jpeg,
            box.size,
            round(radius * ui.scale),
            ui.scale,
            faded=team is not None,
            team=team or (),
            backdrop=tuple(TEAL) if team else (),
        )
        if cut not in self._cut:
            self._wanted.append(cut)
            return False
        self._cut[cut] = surface = self._cut.pop(cut)
        ui.surface.blit(surface, box)
        return True

    def work(self) -> None:
        """Ask for what this frame lacked, and forget what has gone longest unseen."""
        self._cut |= self._queue.take(self._MOST)
        self._queue.want(cut for cut in self._wanted if cut not in self._cut)
        self._wanted, self.busy = [], bool(self._wanted)
        for cut in list(self._cut)[: -self._MOST]:
            del self._cut[cut]

    def close(self) -> None:
        self._queue.finish()


def draw_pill(ui: Ui, area: FRect, words: str, icon: str, fill: Colour, ink: Colour) -> FRect:
    """At the left of an area, and as wide as its words."""
    pill = aligned(area, min(area.width, ui.measure(words, 12, "bold") + 41), area.height, "start")
    ui.plate(pill, fill, pill.height / 2)
    ui.icon(icon, pill.x + 16, pill.centery, 14, ink)
    ui.label(padded(pill, left=28, right=9), words, 12, ink, "bold")
    return pill


def _draw_result(ui: Ui, area: FRect, standing: Standing, action: Action | None) -> None:
    if standing.faulty:
        draw_pill(ui, area, "It has faults", "triangle-alert", VERMILION, INK)
    elif standing.edited:
        ui.hot(draw_pill(ui, area, "Edited since it was played", "pencil", INK, CREAM), "edited", action, _EDITED)
    elif standing.cover and (best := standing.best):
        looks = ("check", TEAL, INK) if best.won else ("x", INK, CREAM)
        pill = draw_pill(ui, area, result_words(best, standing.cover.facts.turn), *looks)
        tip = "Your best result" if best.won else "Your last result"
        if best.won and not best.medals:
            tip += ", with a set-up that earns no medals"
        ui.hot(pill, "best result", action, tip)


def _draw_medals(ui: Ui, area: FRect, standing: Standing, action: Action | None) -> None:
    medals, size = standing.cover.facts.medals if standing.cover else (), area.height
    pitch = min(1.3 * size, (area.width - size) / max(1, len(medals) - 1))
    for place, medal in enumerate(medals):
        at = (area.x + size / 2 + pitch * place, area.centery)
        draw_medal(ui, medal, standing.holders.get(medal.id), at, size, hollow=mix(FAINT, DIM, 0.4), action=action)


def _two_lines(ui: Ui, area: FRect, text: str, size: float, colour: Colour) -> None:
    first, *rest = ui.lines(text, area.width, size) or ("",)
    for line, words in zip(column(area, REST, REST), (first, " ".join(rest)), strict=True):
        ui.label(line, words, size, colour)


def _small_button(ui: Ui, area: FRect, label: str, icon: str, *, over: bool) -> None:
    ui.plate(area, RAISED if over else None, 7, None if over else RAISED)
    ui.icon(icon, area.x + 14, area.centery, 14, CREAM if over else DIM)
    ui.label(padded(area, left=25, right=2), label, 12, CREAM if over else DIM)


def draw_card(
    ui: Ui,
    area: FRect,
    standing: Standing,
    pictures: Pictures,
    *,
    play: Action,
    lab: Action,
    edit: Action,
    share: Action,
) -> None:
    listing = standing.listing
    ui.hot(area, listing.title, play)
    over = ui.over is not None and ui.over.name != "veil" and ui.px(area).contains(ui.over.area)
    ui.plate(area, CARD if over else PANEL, 12, TEAL if over else RAISED)
    picture, words = column(padded(area, x=5, top=5), _PICTURE, REST)
    if not pictures.draw(ui, picture, standing.cover, 8):
        ui.plate(picture, INK, 8)
        ui.icon("file-text" if standing.faulty else "map-pin", *picture.center, 30, RAISED)
    top, _, foot = column(padded(picture, x=7, y=7), 22, REST, 22)
    if listing.tutorial:
        draw_pill(ui, top, "Learn the game", "graduation-cap", CREAM, INK)
    elif listing.players > 1:
        draw_pill(ui, top, "For two players", "users", CREAM, INK)
    _draw_result(ui, foot, standing, play)
    title, blurb, _, foot = column(padded(words, x=9, top=7, bottom=9), 24, 33, REST, 26)
    ui.label(title, listing.title.upper(), 18, CREAM, "title")
    _two_lines(ui, blurb, listing.blurb, 12, DIM)
    medals, lab_button, edit_button, share_button = row(foot, REST, 52, 52, 28, gap=4)
    _draw_medals(ui, medals, standing, play)
    over = ui.hot(lab_button, f"Balance lab: {listing.title}", lab, "See who wins it, and why")
    _small_button(ui, lab_button, "Lab", "flask-conical", over=over)
    over = ui.hot(edit_button, f"Edit: {listing.title}", edit, "Open it in the editor")
    _small_button(ui, edit_button, "Edit", "pencil", over=over)
    over = ui.hot(share_button, f"Share: {listing.title}", share, "Share it as one file, or print it")
    _small_button(ui, share_button, "", "share-2", over=over)


def _opening(ui: Ui, text: str, area: FRect, size: float) -> str:
    """As many of its sentences as fit."""
    fitting = ""
    for stop in re.finditer(r"[.!?。][”’]?(?=\s|$)", text):
        if ui.depth(text[: stop.end()], area.width, size) > area.height:
            break
        fitting = text[: stop.end()]
    return fitting


def draw_banner(ui: Ui, area: FRect, standing: Standing, pictures: Pictures, kicker: str) -> FRect:
    """The one scenario that the menu puts forward. Gives the room for its button."""
    listing = standing.listing
    if not pictures.draw(ui, area, standing.cover, 14, faded=True):
        ui.plate(area, PANEL, 14)
    ui.plate(area, None, 14, RAISED)
    inner = padded(area, x=28, top=26, bottom=24)
    stack = Stack(row(inner, inner.width * 0.56)[0])
    ui.label(stack.take(16, gap=8), kicker, 13, TEAL, "caps")
    title = listing.title.upper()
    size = next((size for size in (52, 42) if ui.measure(title, size, "title") <= stack.width), 34)
    ui.label(stack.take(54, gap=4), title, size, CREAM, "title")
    _two_lines(ui, padded(stack.take(44), right=inner.width * 0.1), listing.blurb, 15, mix(DIM, CREAM, 0.5))
    button, medals = row(aligned(inner, inner.width, 52, down="end"), 180, REST, gap=18)
    if standing.cover:
        story = FRect(stack.x, stack.y + 14, inner.width * 0.42, button.y - stack.y - 28)
        ui.write(Stack(story), _opening(ui, standing.cover.facts.briefing, story, 14), 14, DIM)
    _draw_medals(ui, padded(medals, y=10), standing, None)
    return button
