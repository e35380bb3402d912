"""The briefing, and the set-up beside it: who plays, how hard, and by which rules."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED
from skirmish.draw.tabletop import picture
from skirmish.engine.values import Fact, counted
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import spelling_of
from skirmish.files.scenarios.rosters import summary_of
from skirmish.play.match import Match, fresh_seed
from skirmish.play.seats import DEFAULT_BOT, HUMAN, seating
from skirmish.rules.parameters import Parameter
from skirmish.rules.schema import title_of
from skirmish.rules.stages import is_getaway
from skirmish.rules.system import Roster, Scenario
from skirmish.ui import panels
from skirmish.ui.app import App, Screen
from skirmish.ui.cards import card
from skirmish.ui.dialogs import Message, to_menu
from skirmish.ui.help import Help
from skirmish.ui.kit import Action, Ui
from skirmish.ui.rosters import RosterPicker
from skirmish.ui.table import TableScreen

SET_UP = 380
CARDS, NARROWEST_CARD, LEAST_MAP = 7, 180, 300
LEVELS = ((-1, "Easy"), (0, "Normal"), (1, "Hard"))


@lru_cache(2)
def _map_of(scenario: Scenario, size: tuple[int, int], figures: bool) -> pygame.Surface:
    scene = scenario.presenter.scene(scenario.start)
    return picture(scenario.board, scene if figures else scene._replace(tokens=(), marks=()), size)


def _choices(parameter: Parameter[Fact]) -> Sequence[tuple[Fact, str]]:
    """The scenario's own value is offered too, if it is none of the usual ones."""
    value = parameter.value
    if value in dict(parameter.choices):
        return parameter.choices
    if isinstance(value, bool) or not isinstance(value, int | float):
        return [*parameter.choices, (value, ("Off", "On")[value] if isinstance(value, bool) else title_of(str(value)))]
    numbers = [(number, label) for number, label in parameter.choices if not isinstance(number, str)]
    shapes = (re.fullmatch(r"([^\w\s]*)[\d,.]+(.*)", label) for _, label in reversed(numbers))
    shape = next(filter(None, shapes), None)
    own = (value, f"{shape[1]}{value:,g}{shape[2]}" if shape else f"{value:,g}")
    return [*sorted([*numbers, own]), *(choice for choice in parameter.choices if choice not in numbers)]


def open_lab(app: App, loaded: Loaded, changes: Sequence[str] = ()) -> None:
    """`changes` are the first things tried there. The lab is imported only now, so that the menu opens quickly."""
    from skirmish.lab.session import LabSession
    from skirmish.ui.lab import Lab

    bench = LabSession(loaded)
    if changes:
        bench.change("The briefing’s set-up", changes)
    app.show(Lab(app, bench))


class Briefing(Screen):
    def __init__(self, app: App, loaded: Loaded, seats: dict[str, str] | None = None, seed: int | None = None) -> None:
        super().__init__(app)
        self.ready, self.seed = loaded, seed
        self.values: dict[str, Fact] = {}
        self._use(loaded, None)
        sides = list(self.scenario.sides)
        self.seats = seats or seating(self.scenario) | dict.fromkeys(sides[: self.scenario.file.players], HUMAN)
        self.level, self.own_dice = 0, False

    def _use(self, loaded: Loaded, kept: Path | None) -> None:
        self.loaded, self.scenario, self.kept = loaded, loaded.scenario, kept
        self.scene, self.parameters = self.scenario.presenter.scene(self.scenario.start), self.scenario.tuning.choices()
        self.values = {
            parameter.key: self.values[parameter.key] for parameter in self.parameters if parameter.key in self.values
        }

    def _take(self, roster: Roster, kept: Path | None) -> None:
        try:
            self._use(self.ready.changed([f"{roster.key}={spelling_of(str(kept))}"]) if kept else self.ready, kept)
        except BadInput as error:
            self.app.open(Message(self.app, f"That {roster.key} will not do here", str(error), icon="circle-x"))

    def _pick(self, roster: Roster) -> None:
        self.app.open(RosterPicker(self.app, self.ready, roster, self.kept, partial(self._take, roster)))

    @property
    def _side(self) -> str:
        """Whom the difficulty is for: the solo player, or else the first side."""
        return next((side for side, seat in self.seats.items() if seat == HUMAN), next(iter(self.seats)))

    def _changes(self) -> list[str]:
        parameters = {parameter.key: parameter for parameter in self.parameters}
        turned = ((parameters[key], value) for key, value in self.values.items() if value != parameters[key].value)
        changes = [
            f"{key}={json.dumps(value)}" for parameter, value in turned for key in (parameter.key, *parameter.also)
        ]
        loaded = self.loaded.changed(changes) if changes else self.loaded
        return changes + loaded.scenario.tuning.handicap(self._side, self.level)

    def _lab(self) -> None:
        try:
            open_lab(self.app, self.loaded, self._changes())
        except BadInput as error:
            self.app.open(Message(self.app, "That set-up will not do", str(error), icon="circle-x"))

    def begin(self) -> None:
        try:
            loaded = self.loaded.changed(changes) if (changes := self._changes()) else self.loaded
        except BadInput as error:
            self.app.open(Message(self.app, "That set-up will not do", str(error), icon="circle-x"))
            return
        match = Match(loaded, self.seats, fresh_seed() if self.seed is None else self.seed)
        match.trial = self.app.workshop is not None
        if self.own_dice:
            match.dice = None
        self.app.show(TableScreen(self.app, match))

    def key(self, key: int, mods: int) -> None:
        actions: dict[int, Action] = {
            pygame.K_RETURN: self.begin,
            pygame.K_ESCAPE: partial(to_menu, self.app),
            pygame.K_F1: self._help,
        }
        actions.get(key, lambda: None)()

    def _help(self) -> None:
        self.app.open(Help(self.app, *(stage.system for stage in self.scenario.stages)))

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        x, width, wide = 48, 430, ui.width - SET_UP - 548
        ui.text(f"Briefing · {self.scenario.system.title}", x, 48, 13, GOLD, "caps")
        ui.text(self.loaded.title.upper(), x, 94, 52, CREAM, "title", room=ui.width - SET_UP - 90)
        with ui.scrolling("briefing", FRect(x, 140, width + 14, ui.height - 226)) as y:
            y[0] = ui.paragraph(self.scenario.file.briefing, x, y[0], width, 16)
            for side, name in self.scenario.sides.items():
                if goals := [goal for goal in self.scene.goals if goal.side == side]:
                    limit = counted(self.scenario.file.turn_limit, self.scenario.stages[0].system.words.turn)
                    ui.heading(f"{name} · mission · {limit}", x, y[0] + 28)
                    y[0] = panels.goals(ui, goals, x, y[0] + 48, width)
            for number, stage in enumerate(self.scenario.stages[1:], 1):
                chased = is_getaway(self.scenario, number)
                name = "The getaway" if chased else f"Stage {number + 1} of {len(self.scenario.stages)}"
                ui.heading(f"{name} · {stage.title}", x, y[0] + 28, width)
                words = "A chase may follow, with those who get out. " * chased + stage.file.blurb
                y[0] = ui.paragraph(words, x, y[0] + 48, width, 14, DIM)
        self._map_and_team(ui, FRect(516, 144, wide, ui.height - 228))
        ui.button(FRect(x, ui.height - 72, 130, 48), "Back", partial(to_menu, self.app), icon="arrow-left")
        ui.button(FRect(x + 140, ui.height - 72, 170, 48), "How to play", self._help, icon="circle-help")
        ui.button(FRect(x + 320, ui.height - 72, 170, 48), "Balance lab", self._lab, icon="flask-conical")
        self._set_up(ui, FRect(ui.width - SET_UP, 0, SET_UP, ui.height))

    def _map_and_team(self, ui: Ui, area: FRect) -> None:
        """Whole cards if they leave room for the map. Otherwise brief ones, each shown whole when pointed at."""
        team = [sheet for sheet in self.scene.sheets if sheet.side == next(iter(self.scenario.sides))][:CARDS]
        down = max(1, ceil(len(team) / (area.width // NARROWEST_CARD)))
        across = max(1, ceil(len(team) / down))
        each = min(280.0, (area.width + 10) / across)

        def depth(*, brief: bool) -> float:
            with ui.unseen():
                return max((card(ui, sheet, 0, 0, each - 10, brief=brief) for sheet in team), default=0)

        brief = down * depth(brief=False) > area.height - LEAST_MAP
        pitch = depth(brief=brief)
        foggy = any(
            parameter.key == "rules.fog" and self.values.get(parameter.key, parameter.value)
            for parameter in self.parameters
        )
        plan = _map_of(self.scenario, ui.px(FRect(0, 0, area.width, area.height - 14 - down * pitch)).size, not foggy)
        ui.surface.blit(plan, ui.px(area))
        top = area.y + 14 + plan.height / ui.scale
        for place, sheet in enumerate(team):
            card(ui, sheet, area.x + place % across * each, top + place // across * pitch, each - 10, brief=brief)
        for place, sheet in enumerate(team):
            if brief and ui.over and ui.over.name == f"card {sheet.id}":
                x = min(area.x + place % across * each, area.right - 280)
                with ui.unseen():
                    height = card(ui, sheet, x, 0, 280)
                card(ui, sheet, x, max(8.0, top - height), 280, chosen=True)

    def _set_up(self, ui: Ui, panel: FRect) -> None:
        ui.fill(panel, PANEL)
        x, width = panel.x + 24, panel.width - 48

        def row(y: float, label: str) -> FRect:
            ui.text(label, x, y + 15, 13, CREAM, room=122)
            return FRect(x + 126, y, width - 126, 30)

        with ui.scrolling("set-up", FRect(panel.x, 20, panel.width - 4, panel.height - 108)) as top:
            ui.heading("Who plays", x, top[0] + 16)
            y = top[0] + 34
            for side, name in self.scenario.sides.items():
                players = [(HUMAN, "Person"), (DEFAULT_BOT, "Bot"), ("random", "Random")]
                ui.choice(row(y, name), name, players, self.seats[side], partial(self.seats.__setitem__, side))
                y += 36
            if roster := self.scenario.system.carry_over.roster:
                name = summary_of(self.loaded.document.data.get(roster.key), f"The ready {roster.key}")[0]
                area = row(y, f"Which {roster.key}")
                over = ui.hot(area, f"Choose a {roster.key}", partial(self._pick, roster), f"Take a kept {roster.key}")
                ui.plate(area, RAISED if over else CARD, 8)
                ui.text(name, area.x + 12, area.centery, 13, CREAM, "bold", room=area.width - 44)
                ui.icon("users", area.right - 18, area.centery, 16, GOLD)
                y += 36
            ui.choice(row(y, "Difficulty"), "Difficulty", LEVELS, self.level, partial(setattr, self, "level"))
            dice = ((False, "Rolled for you"), (True, "Your own"))
            ui.choice(row(y + 36, "Dice"), "Dice", dice, self.own_dice, partial(setattr, self, "own_dice"))
            y += 72
            for place, parameter in enumerate(self.parameters):
                if parameter.by_the_book is not None and (not place or self.parameters[place - 1].by_the_book is None):
                    y = self._presets(ui, x, y, width)
                y = self._parameter(ui, parameter, x, y, width)
            top[0] = y
        people = sum(seat == HUMAN for seat in self.seats.values())
        ui.button(
            FRect(x, panel.bottom - 72, width, 48),
            ("Watch the bots", "Begin", "Begin hot-seat")[min(2, people)],
            self.begin,
            "main",
            size=17,
        )

    def _parameter(self, ui: Ui, parameter: Parameter[Fact], x: float, y: float, width: float) -> float:
        """Choices stand beside their label if there is room, and otherwise under it, in as many rows as they need."""
        choices, value = _choices(parameter), self.values.get(parameter.key, parameter.value)
        widest = max(ui.measure(label, 12, "bold") for _, label in choices) + 6
        indent = 126 * (widest * len(choices) <= width - 126 and len(ui.lines(parameter.label, 122, 13)) <= 2)
        lines = ui.lines(parameter.label, 122 if indent else width, 13)
        for place, line in enumerate(lines):
            ui.text(line, x, y + 15 + 15 * (place - (len(lines) - 1) / 2), 13, CREAM)
        y += 0 if indent else 30
        across = ceil(len(choices) / ceil(len(choices) / max(1, (width - indent) // widest)))
        for first in range(0, len(choices), across):
            area, choose = FRect(x + indent, y, width - indent, 30), partial(self.values.__setitem__, parameter.key)
            ui.choice(area, parameter.label, choices[first : first + across], value, choose)
            y += 36
        return y

    def _presets(self, ui: Ui, x: float, y: float, width: float) -> float:
        rules = [parameter for parameter in self.parameters if parameter.by_the_book is not None]
        presets = {
            "Scenario": {d.key: d.value for d in rules},
            "By the book": {d.key: d.by_the_book or type(d.value)() for d in rules},
        }
        now = {parameter.key: self.values.get(parameter.key, parameter.value) for parameter in rules}
        chosen = next((name for name, values in presets.items() if values == now), "")
        ui.text("House rules", x, y + 37, 12, DIM, "caps")
        ui.choice(
            FRect(x + 126, y + 22, width - 126, 30),
            "House rules",
            [(n, n) for n in presets],
            chosen,
            lambda name: self.values.update(presets[name]),
        )
        return y + 66
