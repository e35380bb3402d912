"""The panels that float over a board in both play and replay, put together."""

from functools import cache, partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from skirmish.draw.palette import DIM
from skirmish.engine.scene import Goal
from skirmish.rules.stages import is_mission
from skirmish.ui.hud import mission
from skirmish.ui.hud.beside import Beside, to_keep_clear
from skirmish.ui.hud.buttons import Button
from skirmish.ui.hud.legend import draw_legend
from skirmish.ui.hud.odds import Odds, colour_of, draw_odds
from skirmish.ui.hud.places import GAP, Places
from skirmish.ui.hud.status import draw_status
from skirmish.ui.hud.storeys import draw_tabs, tabs_of
from skirmish.ui.hud.team import Inspector, draw_team
from skirmish.ui.hud.tools import draw_switches, draw_tools
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import padded

if TYPE_CHECKING:
    from skirmish.ui.board.screen import BoardScreen

SWITCHES = "Switches"
_ROUNDS = "Show how far every watcher hears, his patrol and his next view (V). Point at one to see only his."


class Panels:
    def __init__(self, screen: "BoardScreen") -> None:
        self.screen = screen
        self.inspector, self._beside = Inspector(), Beside()
        self._headings = cache(self._heading)
        self.log_unfolded = False
        self.team_depth = 0.0
        """The depth of the team's cards, with all that stood beneath them in the last frame."""

    def draw(self, ui: Ui, places: Places) -> None:
        screen = self.screen
        scene, goals = screen.scene, mission.goals_of(screen.scene, screen.side)
        draw_status(ui, scene, places.top, screen.pick_out)
        team = [sheet for sheet in scene.sheets if sheet.side == screen.side]
        standing = screen.standing_orders()
        above = screen.above_team(ui, places.left) - places.left.y
        room = padded(places.left, top=above, bottom=min(places.left.height / 2, 26 * len(standing)))
        below_team = draw_team(ui, team, screen.acting or scene.acting, room, screen.pick_out, owners=screen.owners)
        if standing:
            below_team = draw_switches(ui, "standing", self, [("", standing)], x=room.x, y=below_team + GAP).bottom
        below_team = screen.beneath_team(ui, padded(places.left, top=below_team - places.left.y))
        self.team_depth = below_team - places.left.y
        below_goals = mission.draw_goals(
            ui, self._headings(screen.playback.stage_number), goals, screen.side, places.right, self._show_goal
        )
        if screen.camera.part:
            tabs = tabs_of(screen.board.storeys, scene, screen.side, list(mission.bearings(scene, screen.board, goals)))
            room = padded(places.right, top=below_goals + GAP - places.right.y)
            below_goals = draw_tabs(ui, tabs, screen.camera.storey, room, screen.turn_to)
        tools = draw_tools(ui, self, self._tools(), places.tools)
        if screen.legend and screen.flyout != SWITCHES:
            draw_legend(ui, screen.legend, x=tools.x, bottom=tools.y - GAP / 2)
        foot = screen.controls(ui, places)
        room = FRect(places.right.x, below_goals + GAP, places.right.width, foot - below_goals - 2 * GAP)
        cars = {token.id for token in scene.tokens if token.shape == "car"}
        mission.draw_folding_log(
            ui, screen.playback.lines, cars, room, unfolded=self.log_unfolded, fold=self.toggle_log
        )
        mission.draw_pointers(ui, screen.camera, screen.bearings(), self._show_goal, self._figures)
        self.inspector.draw(ui, scene, padded(places.left, top=self.team_depth + GAP), self._close_sheet, self._clear)
        if screen.flyout == SWITCHES and any(switches for _, switches in screen.switches()):
            draw_switches(ui, "switches", self, screen.switches(), x=tools.x, bottom=tools.y - GAP / 2)
        if shown := None if screen.app.dialog else screen.odds(ui):
            self._card(ui, *shown)
        else:
            screen.pin = None

    def _figures(self) -> list[pygame.Rect]:
        return list(to_keep_clear(self.screen.camera, self.screen.scene.tokens, ()))

    def _clear(self) -> list[pygame.Rect]:
        """What no card should hide."""
        screen = self.screen
        pointer = [screen.around(p)] if (p := screen.pointer) else []
        return [*to_keep_clear(screen.camera, screen.scene.tokens, screen.marks()), *pointer]

    def _card(self, ui: Ui, odds: Odds, about: pygame.Rect) -> None:
        screen = self.screen
        pinned, colour = screen.pin is not None, colour_of(odds.preview)
        reasons = pinned or screen.reasons or screen.ruler is not None

        def place(area: FRect) -> FRect:
            window = ui.px(padded(ui.area, x=GAP, y=GAP))
            box = self._beside.place(
                ui.px(area).size, about, window, self._figures() if odds.still else self._clear(), ui.covered
            )
            # The card is drawn over the end of its line.
            if (end := about.clipline(box.center, about.center)) and screen.pointer:
                pygame.draw.aaline(ui.surface, DIM, end[0], box.center, max(1, round(1.5 * ui.scale)))
            return FRect([side / ui.scale for side in box])

        draw = partial(draw_odds, ui, odds, screen.toggle_pin, reasons=reasons, pinned=pinned)
        # Its marks change with every move of the pointer, when often its words do not.
        shows = (self, odds._replace(preview=odds.preview._replace(marks=())), reasons, pinned)
        ui.floating("odds", shows, draw, place, look=Glass(12, colour), solid=pinned or odds.still)

    def _heading(self, number: int) -> mission.Heading:
        screen = self.screen
        stage = screen.scenario.stages[number]
        title = stage.file.name if number and stage.file.name else screen.loaded.title
        place = f" · stage {number + 1} of {len(screen.scenario.stages)}" if is_mission(screen.scenario) else ""
        return mission.Heading(title, f"{stage.system.title}{place} · {screen.mode}", tuple(stage.tuning.house_rules()))

    def _tools(self) -> list[Button]:
        screen = self.screen
        sound = screen.app.settings.sound
        unmeasured = "" if screen.scene.measuring else "By this house rule, nothing is measured beforehand"
        unmeasured = "On a chart, distance is counted in circles" if screen.scene.chart else unmeasured
        looking = "Fit the board (0). Right-drag pans, and the wheel zooms."
        toggle = partial(screen.app.change_setting, "sound", not sound)
        buttons = [
            Button("Menu (Esc)", "menu", screen.pause),
            Button("Rules (F1)", "circle-help", screen.help),
            Button("Ruler (M)", "ruler", screen.toggle_ruler, barred=unmeasured, on=screen.ruler is not None),
            Button("Show every watcher’s rounds (V)", "route", screen.toggle_rounds, _ROUNDS, on=screen.showing_rounds),
            Button("Fit the board (0)", "maximize", screen.camera.fit, looking),
            Button("Sound on or off", "volume-2" if sound else "volume-x", toggle),
        ]
        if any(switches for _, switches in screen.switches()):
            show, tip = partial(screen.toggle_flyout, SWITCHES), "Choose what you are asked"
            buttons.append(Button(SWITCHES, "settings", show, tip, on=screen.flyout == SWITCHES))
        return buttons

    def toggle_log(self) -> None:
        self.log_unfolded = not self.log_unfolded

    def _close_sheet(self) -> None:
        self.screen.chosen = ""
        self.inspector.close()

    def _show_goal(self, goal: Goal) -> None:
        screen = self.screen
        screen.camera.keep_in_view(*(each.at for each in mission.bearings(screen.scene, screen.board, [goal])))
