"""Watching a saved game. It reads the journal, and runs no rule."""

from bisect import bisect_left, bisect_right
from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, FAINT, GOLD, RAISED, TEAL, VERMILION
from skirmish.draw.pen import Pen
from skirmish.engine.events import Alerted, TurnBegan
from skirmish.engine.game import Position
from skirmish.files.saves.file import Save
from skirmish.play.autosaves import branched, sandbox
from skirmish.play.viewpoint import looking_back
from skirmish.ui.app import App
from skirmish.ui.board.screen import BoardScreen
from skirmish.ui.dialogs.messages import game_menu
from skirmish.ui.hud.buttons import Button, gold, strip, strip_width, tool
from skirmish.ui.hud.places import BAR, Places, centred_in
from skirmish.ui.hud.tools import RULER, draw_prompt
from skirmish.ui.routes import ToLabReplay, ToTable
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import REST, aligned, column, equal, padded, row, square_at

_TIMELINE = 760
_WHAT_IF = "what if"
"""In the place of a side, for a copy of the game with a game master's seat."""


class Replay(BoardScreen):
    mode, caption = "replay", "Replay"
    hint = "Space plays and pauses · Comma and full stop step · Shift hurries"

    def __init__(self, app: App, save: Save) -> None:
        super().__init__(app, save.loaded, looking_back(save))
        self.party = save.party
        self.save, self.total = save, len(save.game.journal)
        journal = list(enumerate(save.game.journal, 1))
        self.stops = sorted({0, self.total, *(n for n, entry in journal if any(event.text for event in entry.events))})
        self.ticks = [(n, type(e)) for n, entry in journal for e in entry.events if isinstance(e, TurnBegan | Alerted)]
        self.limit = self.total
        """The step to play up to."""
        self._bar = pygame.Rect(0, 0, 0, 0)

    @property
    def playing(self) -> bool:
        return self.limit == self.total and self.playback.busy

    def toggle(self) -> None:
        if not self.playback.busy:
            self.jump(0)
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
        if side == _WHAT_IF:
            return ToTable(sandbox(self.save, Position(self.playback.steps)), overruling=True)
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

    def _scrub(self, _clicks: int) -> None:
        self.jump(round(self.total * (self.app.ui.mouse[0] - self._bar.x) / self._bar.width))

    def jump(self, steps: int) -> None:
        """Nothing is seen to happen on the way, so the camera has nothing to follow, and looks for the team."""
        self.seek(steps)
        scene = self.playback.scene()
        self.camera.keep_in_view(*(token.at for token in self.team_in(scene)))

    def controls(self, ui: Ui, places: Places) -> float:
        bar = centred_in(FRect(0, 0, min(_TIMELINE, places.bar.width), BAR), places.bar, ui.area)
        ui.floating("timeline", (self, self.playback.steps), partial(self._transport, ui, bar))
        draw_prompt(ui, *(RULER if self.ruler else (self.caption, self.hint)), bar, bar.width)
        over = self.save.game.world_after(self.playback.steps).over
        barred = "The game is over here: go back a little" if over else ""
        draw = partial(self._main_buttons, ui, places.main, barred)
        return ui.floating("main", (self, self.playing, barred), draw, look=None).y

    def _transport(self, ui: Ui, area: FRect) -> FRect:
        *cells, line = row(padded(area, x=10, y=16), *equal(4, 40), REST, gap=2)
        buttons = (
            Button("To the start", "skip-back", partial(self.jump, 0)),
            Button("Step back", "step-back", partial(self.step, False)),
            Button("Step forward", "step-forward", partial(self.step, True)),
            Button("To the end", "skip-forward", partial(self.jump, self.total)),
        )
        for cell, button in zip(cells, buttons, strict=True):
            tool(ui, cell, button)
        self._timeline(ui, aligned(line, line.width - 36, 8))
        return area

    def _timeline(self, ui: Ui, bar: FRect) -> None:
        """Turns are numbered beneath it, where there is room, and a siren stands over each Alarm."""
        self._bar, done = ui.px(bar), row(bar, bar.width * self.playback.steps / max(1, self.total))[0]
        ui.hot(bar.inflate(20, 44), "timeline")
        ui.hots[-1] = ui.hots[-1]._replace(point=self._scrub)
        ui.plate(bar, RAISED, 4)
        ui.plate(done, TEAL, 4)
        numbered = rung = 0.0
        for step, kind in self.ticks:
            x = bar.x + bar.width * step / self.total
            if kind is not Alerted:
                ui.fill(FRect(x, bar.bottom + 2, 1.5, 4), FAINT)
                if x > numbered:
                    turn = str(self.save.game.world_after(step).turn)
                    numbered = x + ui.text(turn, x, bar.bottom + 15, 11, DIM, anchor="centre") + 12
            elif x > rung:
                ui.icon("siren", x, bar.y - 14, 16, VERMILION)
                rung = x + 16
        ui.plate(square_at(done.right, bar.centery, 18), CREAM, 9)

    def _main_buttons(self, ui: Ui, room: FRect, barred: str) -> FRect:
        sides = {**self.scenario.sides, "": "Both", _WHAT_IF: "Game master"}
        buttons = [Button(name, "", partial(self.take_over, side), barred=barred) for side, name in sides.items()]
        widths = [strip_width(ui, button) for button in buttons]
        pane = aligned(padded(room, bottom=62), max(232, sum(widths) + 4 * len(widths) + 12), 68, "end", "end")
        ui.glass(pane, Glass())
        ui.hot(pane, "panel take over")
        head, line = column(padded(pane, x=8, y=6), 22, 32)
        ui.label(padded(head, left=4), "Take over from here as", 11, DIM, "caps")
        for cell, button in zip(row(line, *widths, gap=4), buttons, strict=True):
            strip(ui, cell, button)
        label, icon = ("Pause", "pause") if self.playing else ("Play", "play")
        main = aligned(room, 232, 56, "end", "end")
        gold(ui, main, Button(label, icon, self.toggle, name="Play or pause"))
        return pane.union(main)


class LabReplay(Replay):
    """One of the lab's games, from the turn in which it made its mark on a hot spot."""

    hint = "Space plays and pauses · , and . step · Esc goes back to the lab"

    def __init__(self, app: App, spot: ToLabReplay) -> None:
        super().__init__(app, spot.save)
        self.spot, self.mode = spot, f"game {spot.number + 1:,} of the lab’s"
        self.caption = f"Seed {self.save.seed}"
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

    def open_on_the_team(self) -> None:
        """The whole board is shown, as it was in the lab."""

    def controls(self, ui: Ui, places: Places) -> float:
        back = Button("Back to the lab", "arrow-left", self.pause, on=True)
        cell = aligned(padded(places.tools, bottom=52), strip_width(ui, back), 38, "start", "end")

        def draw() -> FRect:
            strip(ui, cell, back)
            return cell

        ui.floating("back", (self,), draw, look=Glass(8))
        return super().controls(ui, places)
