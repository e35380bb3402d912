"""Watching a saved game. It reads the journal, and runs no rule."""

from bisect import bisect_left, bisect_right
from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, TEAL, VERMILION
from skirmish.engine.events import Alerted, TurnBegan
from skirmish.engine.game import Game
from skirmish.files.saves.file import Save
from skirmish.play.autosaves import resumed
from skirmish.ui.app import App
from skirmish.ui.board_screen import BoardScreen
from skirmish.ui.dialogs import Message, game_menu
from skirmish.ui.kit import Action, Ui
from skirmish.ui.preview_card import draw_preview


def watch(app: App, save: Save) -> None:
    """Show a replay, asking first if that would spoil the game."""
    if save.keeps_secrets:
        warning = "This game has secrets and is not over. A replay shows everything."
        buttons = [("Back", lambda: None), ("Show everything", lambda: app.show(Replay(app, save)))]
        app.open(Message(app, "It will spoil the game", warning, buttons, "eye"))
    else:
        app.show(Replay(app, save))


class Replay(BoardScreen):
    mode = "replay"
    hint = "Space plays and pauses · Comma and full stop step · Shift hurries"

    def __init__(self, app: App, save: Save) -> None:
        super().__init__(app, save.loaded, save.game, None)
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
        """A new game from here. The save that is being watched is left as it was."""
        from skirmish.ui.table import TableScreen  # The table leads to the debrief, which opens this screen.

        steps, game = self.playback.steps, self.save.game
        marks = tuple(mark for mark in self.save.marks if mark.steps < steps)
        branch = self.save._replace(game=Game(game.rules, game.start, game.journal[:steps]), marks=marks, number=0)
        self.app.show(TableScreen(self.app, resumed(branch, [side] if side else list(self.scenario.sides))))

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
        controls: tuple[tuple[str, str, Action], ...] = (
            ("To the start", "skip-back", partial(self.seek, 0)),
            ("Step back", "step-back", partial(self.step, False)),
            ("Play or pause", "pause" if self.playing else "play", self.toggle),
            ("Step forward", "step-forward", partial(self.step, True)),
            ("To the end", "skip-forward", partial(self.seek, self.total)),
        )
        for place, (label, icon, action) in enumerate(controls):
            ui.button(
                FRect(area.x + 56 * place, area.y + 4, 50, 44), label, action, "main" if place == 2 else "plain", icon
            )
        bar = FRect(area.x + 8, area.y + 72, area.width - 16, 8)
        self._bar, done = ui.px(bar.inflate(0, 28)), bar.width * self.playback.steps / max(1, self.total)
        ui.plate(bar, CARD, 4)
        ui.plate(FRect(bar.x, bar.y, done, 8), TEAL, 4)
        for step, kind in self.ticks:
            tall = 8 if kind is Alerted else 4
            ui.fill(
                FRect(bar.x + bar.width * step / self.total, bar.bottom + 3, 2, tall),
                VERMILION if kind is Alerted else FAINT,
            )
        ui.plate(FRect(bar.x + done - 9, bar.centery - 9, 18, 18), CREAM, 9)
        y = draw_preview(ui, self.ruler.preview, area.x, bar.bottom + 24, area.width) if self.ruler else bar.bottom + 20
        barred = (
            "The game is over here: go back a little" if self.save.game.world_after(self.playback.steps).over else ""
        )
        ui.text("Take over from here as", area.x, area.bottom - 58, 12, DIM, "caps")
        left = area.x
        sides = [*self.scenario.sides.items(), ("", "Both")]
        spare = (area.width + 6 - sum(ui.measure(name, 14, "bold") for _, name in sides)) / len(sides)
        for side, name in sides:
            wide = ui.measure(name, 14, "bold") + spare
            ui.button(
                FRect(left, area.bottom - 42, wide - 6, 42),
                name,
                partial(self.take_over, side),
                "on",
                barred=barred,
                size=14,
            )
            left += wide
        return FRect(area.x, y, area.width, area.bottom - 78 - y)
