"""Watching one of the lab's games, with the way back to the lab."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.draw.palette import DIM, GOLD
from skirmish.draw.pen import Pen
from skirmish.engine.events import TurnBegan
from skirmish.lab.heat import Spot, step_of
from skirmish.lab.study import Study
from skirmish.lab.work import replayed
from skirmish.play.autosaves import saved
from skirmish.ui.app import Screen
from skirmish.ui.kit import Action, Ui
from skirmish.ui.replay import Replay


class LabReplay(Replay):
    """It starts with the turn in which the game made its mark on the spot."""

    hint = "Space plays and pauses · , and . step · Esc goes back to the lab"

    def __init__(self, lab: Screen, study: Study, spot: Spot, going: Callable[[Action], None]) -> None:
        """`going` leaves the lab, after asking about any changes that would be lost."""
        match = replayed(study.loaded, study.seats, study.base.seed_of(spot.game))
        super().__init__(lab.app, saved(match))
        self.lab, self.spot, self._layer = lab, spot, study.base.layers[spot.layer]
        self._going = going
        self.mode = f"game {spot.game + 1:,} of the lab’s"
        step = step_of(spot, self.scenario, match.game)
        number = self._layer.stage.number
        opening = next(n for n in range(self.total + 1) if match.game.world_after(n).stage == number)
        self.seek(max([opening, *(n for n, kind in self.ticks if kind is TurnBegan and n <= step)]))
        self.limit = self.total

    def pause(self) -> None:
        self.app.screen = self.lab

    def take_over(self, side: str) -> None:
        self._going(partial(super().take_over, side))

    def before_closing(self, then: Action) -> None:
        self._going(then)

    def leave(self) -> str:
        return self.lab.leave()

    def overlay(self, pen: Pen) -> None:
        if self.playback.world.stage == self._layer.stage.number:
            pen.ring(self.spot.at, self._layer.reach, GOLD, 2, (6, 5))

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        ui.button(FRect(area.x, area.y + 4, area.width, 42), "Back to the lab", self.pause, "on", "arrow-left")
        ui.text(f"Seed {self.save.seed}", area.centerx, area.y + 60, 12, DIM, anchor="centre")
        return super().side_panel(ui, FRect(area.x, area.y + 72, area.width, area.height - 72))
