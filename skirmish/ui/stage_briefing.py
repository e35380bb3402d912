"""The briefing that opens a later stage of a mission, over its board."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from skirmish.draw.palette import DIM, GOLD
from skirmish.engine.values import counted
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Scenario
from skirmish.ui import panels
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs import frame
from skirmish.ui.kit import Ui

WIDTH, BUTTON = 660, 44


class StageBriefing(Screen):
    """`said` are the scenario's messages on the way here, which would otherwise be dialogs of their own."""

    def __init__(self, app: App, scenario: Scenario, view: AnyWorld, side: str, said: Sequence[str]) -> None:
        super().__init__(app)
        self.stage, self.said = scenario.at(view), "\n\n".join(said)
        self.kicker = (
            f"Stage {view.stage + 1} of {len(scenario.stages)} · {scenario.stages[view.stage - 1].title} is won"
        )
        goals = self.stage.presenter.scene(view).goals
        self.goals = [goal for goal in goals if goal.side == side] or list(goals)
        self.whose = scenario.sides[self.goals[0].side] if goals else ""

    def _close(self) -> None:
        self.app.open(None)

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_SPACE):
            self._close()

    def draw(self, ui: Ui) -> None:
        with ui.unseen():
            depth = self._words(ui, 0, 0)
        room = frame(ui, self.stage.title.upper(), WIDTH, depth + 16 + BUTTON)
        with ui.scrolling("stage briefing", FRect(room.x, room.y, room.width, room.height - BUTTON - 8)) as y:
            y[0] = self._words(ui, room.x, y[0])
        ui.button(FRect(room.x, room.bottom - BUTTON, room.width, BUTTON), "Go on", self._close, "main")

    def _words(self, ui: Ui, x: float, y: float) -> float:
        width, file = WIDTH - 66, self.stage.file
        ui.text(self.kicker, x, y + 8, 13, GOLD, "caps", room=width)
        y += 28
        if self.said:
            y = ui.paragraph(self.said, x, y, width, 15, DIM) + 12
        y = ui.paragraph(file.briefing or file.blurb, x, y, width, 16)
        if self.goals:
            ui.heading(
                f"{self.whose} · mission · {counted(file.turn_limit, self.stage.system.words.turn)}", x, y + 26, width
            )
            y = panels.goals(ui, self.goals, x, y + 44, width)
        return y
