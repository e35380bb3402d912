"""Watching a saved game. It reads the journal, and runs no rule."""

from bisect import bisect_left, bisect_right
from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, TEAL, VERMILION
from skirmish.draw.pen import Pen
from skirmish.engine.events import Alerted, TurnBegan
from skirmish.engine.game import Position
from skirmish.files.saves.file import Save
from skirmish.play.autosaves import branched
from skirmish.play.viewpoint import Viewpoint
from skirmish.ui.app import App
from skirmish.ui.board.preview_card import draw_preview
from skirmish.ui.board.screen import BoardScreen
from skirmish.ui.dialogs.messages import game_menu
from skirmish.ui.routes import ToLabReplay, ToTable
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row, square_at


class Replay(BoardScreen):
    mode = "replay"
    hint = "Space plays and pauses · Comma and full stop step · Shift hurries"

    def __init__(self, app: App, save: Save) -> None:
        super().__init__(app, save.loaded, Viewpoint(save.loaded.scenario, save.game))
        self.save, self.total = save, len(save.game.journal)
        journal = list(enumerate(save.game.journal, 1))
        self.stops = sorted({0, self.total, *(n for n, entry in journal if any(event.text for event in entry.events))})
        self.ticks = [(n, type(e)) for n, entry in journal for e in entry.events if isinstance(e, TurnBegan | Alerted)]
        self.limit = self.total
        """The step to play up to."""
        self._bar, self._scrubbing = pygame.Rect(0, 0, 0, 0), False

    @property
    def playing(self) -> bool:
        return self.limit == self.total and self.playback.busy

    def toggle(self) -> None:
        if not self.playback.busy:
            self.seek(0)
        self.limit = self.playback.steps if self.playing else self.total

    def seek(self, steps: int) -> None:
        self.limit = min(self.total, max(0, steps))
        self.playback.go_to(self.limit)

    def step(self, forward: bool) -> None:
        now = self.playback.steps
        self.seek(now if forward else self.stops[max(0, bisect_left(self.stops, now) - 1)])
        if forward:
            self.limit = self.stops[min(len(self.stops) - 1, bisect_right(self.stops, now))]

    def take_over(self, side: str) -> None:
        self.app.replace(self._new_game(side))

    def _new_game(self, side: str) -> ToTable:
        humans = [side] if side else list(self.scenario.sides)
        return ToTable(branched(self.save, Position(self.playback.steps), humans))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.playback.advance(self.hurried(seconds), self.limit)

    def pause(self) -> None:
        self.app.open(game_menu(self.app, self.playback.stage))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_SPACE:
            self.toggle()
        elif key in (pygame.K_COMMA, pygame.K_PERIOD):
            self.step(key == pygame.K_PERIOD)
        else:
            super().key(key, mods)

    def mouse(self, event: pygame.Event) -> None:
        at = self.app.ui.mouse
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and self._bar.inflate(16, 0).collidepoint(at)
        if self._scrubbing:
            self.seek(round(self.total * (at[0] - self._bar.x) / self._bar.width))
        else:
            super().mouse(event)

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        room, take_over = column(area, REST, 74, gap=4)
        stack = Stack(padded(room, top=4))
        start, back, play, forward, end = row(stack.take(44, gap=24), *equal(5, 50), gap=6)
        ui.button(start, "To the start", partial(self.seek, 0), icon="skip-back")
        ui.button(back, "Step back", partial(self.step, False), icon="step-back")
        ui.button(play, "Play or pause", self.toggle, "main", "pause" if self.playing else "play")
        ui.button(forward, "Step forward", partial(self.step, True), icon="step-forward")
        ui.button(end, "To the end", partial(self.seek, self.total), icon="skip-forward")
        self._timeline(ui, padded(stack.take(8, gap=20), x=8))
        if self.ruler:
            stack.skip(4)
            draw_preview(ui, self.ruler.preview, stack)
        self._take_over_buttons(ui, take_over)
        return stack.take(room.bottom - stack.y)

    def _timeline(self, ui: Ui, bar: FRect) -> None:
        self._bar, done = ui.px(bar.inflate(0, 28)), row(bar, bar.width * self.playback.steps / max(1, self.total))[0]
        ui.plate(bar, CARD, 4)
        ui.plate(done, TEAL, 4)
        for step, kind in self.ticks:
            height, colour = (8, VERMILION) if kind is Alerted else (4, FAINT)
            ui.fill(FRect(bar.x + bar.width * step / self.total, bar.bottom + 3, 2, height), colour)
        ui.plate(square_at(done.right, bar.centery, 18), CREAM, 9)

    def _take_over_buttons(self, ui: Ui, area: FRect) -> None:
        head, buttons = column(area, REST, 42)
        ui.label(head, "Take over from here as", 12, DIM, "caps")
        over = self.save.game.world_after(self.playback.steps).over
        barred = "The game is over here: go back a little" if over else ""
        sides = {**self.scenario.sides, "": "Both"}
        needs = [ui.measure(name, 14, "bold") for name in sides.values()]
        spare = (area.width + 6 - sum(needs)) / len(sides) - 6
        for cell, (side, name) in zip(
            row(buttons, *(need + spare for need in needs), gap=6), sides.items(), strict=True
        ):
            ui.button(cell, name, partial(self.take_over, side), "on", barred=barred, size=14)


class LabReplay(Replay):
    """One of the lab's games, from the turn in which it made its mark on a hot spot."""

    hint = "Space plays and pauses · , and . step · Esc goes back to the lab"

    def __init__(self, app: App, spot: ToLabReplay) -> None:
        super().__init__(app, spot.save)
        self.spot, self.mode = spot, f"game {spot.number + 1:,} of the lab’s"
        opening = next(n for n in range(self.total + 1) if self.playback.viewpoint.stage_after(n) == spot.stage)
        self.seek(max([opening, *(n for n, kind in self.ticks if kind is TurnBegan and n <= spot.step)]))
        self.limit = self.total

    def pause(self) -> None:
        self.app.pop()

    def take_over(self, side: str) -> None:
        """The lab is left too."""
        self.app.ask_to_leave(2, lambda: self.app.replace(self._new_game(side), screens=2))

    def overlay(self, pen: Pen) -> None:
        if self.spot.at and self.playback.stage_number == self.spot.stage:
            pen.ring(self.spot.at, self.spot.reach, GOLD, 2, (6, 5))

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        back, seed, rest = column(padded(area, top=4), 42, 22, REST, gap=2)
        ui.button(back, "Back to the lab", self.pause, "on", "arrow-left")
        ui.label(padded(seed, top=2), f"Seed {self.save.seed}", 12, DIM, anchor="centre")
        return super().side_panel(ui, rest)
