"""The briefing, and the set-up beside it: who plays, how hard, and by which rules."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED
from skirmish.draw.tabletop import picture
from skirmish.engine.scene import Sheet
from skirmish.engine.values import Fact, counted
from skirmish.files.errors import BadInput
from skirmish.files.saves.stakes import REWINDS
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import spelling_of
from skirmish.files.scenarios.rosters import summary_of
from skirmish.play.match import Match, fresh_seed
from skirmish.play.medals import stakes_of, why_no_medals
from skirmish.play.seats import DEFAULT_BOT, HUMAN, seating
from skirmish.rules.parameters import Parameter
from skirmish.rules.schema import title_of
from skirmish.rules.stages import is_getaway
from skirmish.rules.system import EXPERT, Roster
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.help import Help
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.dialogs.rosters import RosterPicker
from skirmish.ui.routes import Route, ToNewLab, ToTable
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.cards import card
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, padded, row

SET_UP = 380
"""The width of the panel of choices."""
LABEL = 122
"""The width of their labels."""
SIDE_LABEL = 84
"""That of a side's name, which has more choices beside it."""
MOST_CARDS = 7
NARROWEST_CARD = 180
WIDEST_CARD = 280
LEAST_MAP = 300
"""Cards are made brief if whole ones would leave the map less height than this."""
PLAYERS = ((HUMAN, "Person"), (DEFAULT_BOT, "Bot"), (EXPERT, "Expert"), ("random", "Random"))
DICE = ((False, "Rolled for you"), (True, "Your own"))
LEVELS = ((-1, "Easy"), (0, "Normal"), (1, "Hard"))


def _choices(parameter: Parameter[Fact]) -> Sequence[tuple[Fact, str]]:
    """The scenario's own value is offered too, if it is none of the usual ones."""
    value = parameter.value
    if value in dict(parameter.choices):
        return parameter.choices
    if isinstance(value, bool):
        return [*parameter.choices, (value, "On" if value else "Off")]
    if not isinstance(value, int | float):
        return [*parameter.choices, (value, title_of(str(value)))]
    numbers = [(number, label) for number, label in parameter.choices if not isinstance(number, str)]
    shapes = (re.fullmatch(r"([^\w\s]*)[\d,.]+(.*)", label) for _, label in reversed(numbers))
    shape = next(filter(None, shapes), None)
    own = (value, f"{shape[1]}{value:,g}{shape[2]}" if shape else f"{value:,g}")
    return [*sorted([*numbers, own]), *(choice for choice in parameter.choices if choice not in numbers)]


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

    def _turned(self) -> list[str]:
        parameters = {parameter.key: parameter for parameter in self.parameters}
        turned = ((parameters[key], value) for key, value in self.values.items() if value != parameters[key].value)
        return [f"{key}={json.dumps(value)}" for parameter, value in turned for key in (parameter.key, *parameter.also)]

    def _no_medals(self) -> str:
        """Why this set-up would earn none, if it would not."""
        changes = [*self.loaded.sets, *self._turned(), *self.scenario.tuning.handicap(self._side, self.level)]
        return why_no_medals(self.ready, self.seats, changes, own_dice=self.own_dice)

    def _changes(self) -> list[str]:
        changes = self._turned()
        loaded = self.loaded.changed(changes) if changes else self.loaded
        return changes + loaded.scenario.tuning.handicap(self._side, self.level)

    def _help(self) -> None:
        self.app.open(Help(self.app, *(stage.system for stage in self.scenario.stages)))

    def _go(self, route: Callable[[list[str]], Route]) -> None:
        try:
            self.app.replace(route(self._changes()))
        except BadInput as error:
            self.app.open(Message(self.app, "That set-up will not do", str(error), icon="circle-x"))

    def _lab(self) -> None:
        self._go(lambda changes: ToNewLab(self.loaded, tuple(changes)))

    def begin(self) -> None:
        self._go(lambda changes: ToTable(self._match(changes)))

    def _match(self, changes: list[str]) -> Match:
        loaded = self.loaded.changed(changes) if changes else self.loaded
        match = Match(loaded, self.seats, fresh_seed() if self.seed is None else self.seed)
        if self.own_dice:
            match.dice = None
        match.stakes = stakes_of(match, self.ready, self.app.settings.rewinds)
        return match

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self.begin()
        elif key == pygame.K_ESCAPE:
            self.app.pop()
        elif key == pygame.K_F1:
            self._help()

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        page, set_up = row(ui.area, REST, SET_UP)
        kicker, title, body, foot = column(padded(page, left=48, right=32, y=24), 48, 68, REST, 48)
        ui.label(kicker, f"Briefing · {self.scenario.system.title}", 13, GOLD, "caps")
        ui.label(padded(title, right=10, bottom=24), self.loaded.title.upper(), 52, CREAM, "title")
        words, plan = row(body, 430, REST, gap=38)
        with ui.scrolling("briefing", padded(words, bottom=14), gutter=14) as stack:
            self._story(ui, stack)
        self._map_and_team(ui, padded(plan, top=4, bottom=12))
        back, rules, lab = row(foot, 130, 170, 170, gap=10)
        ui.button(back, "Back", self.app.pop, icon="arrow-left")
        ui.button(rules, "How to play", self._help, icon="circle-help")
        ui.button(lab, "Balance lab", self._lab, icon="flask-conical")
        self._set_up(ui, set_up)

    def _story(self, ui: Ui, stack: Stack) -> None:
        scenario = self.scenario
        ui.write(stack, scenario.file.briefing, 16)
        for side, name in scenario.sides.items():
            if goals := [goal for goal in self.scene.goals if goal.side == side]:
                limit = counted(scenario.file.turn_limit, scenario.stages[0].system.words.turn)
                ui.section(stack, f"{name} · mission · {limit}", 28, 20)
                readouts.goals(ui, goals, stack)
        for number, stage in enumerate(scenario.stages[1:], 1):
            name, words = f"Stage {number + 1} of {len(scenario.stages)}", stage.file.blurb
            if is_getaway(scenario, number):
                name, words = "The getaway", f"A chase may follow, with those who get out. {words}"
            ui.section(stack, f"{name} · {stage.title}", 28, 20)
            ui.write(stack, words, 14, DIM)

    def _map(self, ui: Ui, size: tuple[int, int]) -> pygame.Surface:
        """In fog it has no figures."""
        foggy = any(each.key == "rules.fog" and self._value(each) for each in self.parameters)
        scene = self.scene._replace(tokens=(), marks=()) if foggy else self.scene
        return ui.picture("briefing", (self.scenario, size, foggy), lambda: picture(self.scenario.board, scene, size))

    def _map_and_team(self, ui: Ui, area: FRect) -> None:
        """Whole cards if they leave room for the map. Otherwise brief ones, each shown whole when pointed at."""
        team = [sheet for sheet in self.scene.sheets if sheet.side == next(iter(self.scenario.sides))][:MOST_CARDS]
        down = max(1, ceil(len(team) / (area.width // NARROWEST_CARD)))
        across = max(1, ceil(len(team) / down))
        width = min(WIDEST_CARD, (area.width + 10) / across) - 10

        def depth(sheet: Sheet, width: float, *, brief: bool) -> float:
            with ui.unseen(width) as measured:
                card(ui, sheet, measured, brief=brief)
            return measured.y

        brief = any(down * depth(sheet, width, brief=False) > area.height - LEAST_MAP for sheet in team)
        pitch = max((depth(sheet, width, brief=brief) for sheet in team), default=0)
        plan = self._map(ui, ui.px(FRect(0, 0, area.width, area.height - 14 - down * pitch)).size)
        ui.surface.blit(plan, ui.px(area))
        cards = row(padded(area, top=plan.height / ui.scale + 14), across * (width + 10) - 10)[0]
        cells = list(zip(Stack(cards).grid(len(team), across, pitch, gap=10, gap_below=0), team, strict=True))
        for cell, sheet in cells:
            card(ui, sheet, Stack(cell), brief=brief)
        for cell, sheet in cells:
            if brief and ui.over and ui.over.name == f"card {sheet.id}":
                top = max(8.0, cards.y - depth(sheet, WIDEST_CARD, brief=False))
                card(ui, sheet, Stack(FRect(min(cell.x, area.right - WIDEST_CARD), top, WIDEST_CARD, 0)), chosen=True)

    def _set_up(self, ui: Ui, panel: FRect) -> None:
        ui.fill(panel, PANEL)
        choices, note, begin = column(padded(panel, x=24, top=20, bottom=24), REST, 16, 48, gap=8)
        if why_not := self._no_medals():
            ui.label(note, f"No medals: {why_not}.", 12, DIM, anchor="centre")
        with ui.scrolling("set-up", choices, margin=24, gutter=20) as stack:
            ui.section(stack, "Who plays", 16, 18)
            for side, name in self.scenario.sides.items():
                area = _beside(ui, stack, name, SIDE_LABEL)
                ui.choice(area, name, PLAYERS, self.seats[side], partial(self.seats.__setitem__, side))
            if roster := self.scenario.system.carry_over.roster:
                self._roster(ui, _beside(ui, stack, f"Which {roster.key}"), roster)
            ui.choice(
                _beside(ui, stack, "Difficulty"), "Difficulty", LEVELS, self.level, partial(setattr, self, "level")
            )
            ui.choice(_beside(ui, stack, "Dice"), "Dice", DICE, self.own_dice, partial(setattr, self, "own_dice"))
            rewinds, choose = [(name, name.title()) for name in REWINDS], partial(self.app.change_setting, "rewinds")
            ui.choice(_beside(ui, stack, "Rewinds"), "Rewinds", rewinds, self.app.settings.rewinds, choose)
            for place, parameter in enumerate(self.parameters):
                if parameter.by_the_book is not None and (not place or self.parameters[place - 1].by_the_book is None):
                    self._presets(ui, stack)
                self._parameter(ui, parameter, stack)
        people = sum(seat == HUMAN for seat in self.seats.values())
        ui.button(begin, {0: "Watch the bots", 1: "Begin"}.get(people, "Begin hot-seat"), self.begin, "main", size=17)

    def _roster(self, ui: Ui, area: FRect, roster: Roster) -> None:
        name = summary_of(self.loaded.document.data.get(roster.key), f"The ready {roster.key}")[0]
        over = ui.hot(area, f"Choose a {roster.key}", partial(self._pick, roster), f"Take a kept {roster.key}")
        ui.plate(area, RAISED if over else CARD, 8)
        ui.label(padded(area, left=12, right=32), name, 13, CREAM, "bold")
        ui.icon("users", area.right - 18, area.centery, 16, GOLD)

    def _value(self, parameter: Parameter[Fact]) -> Fact:
        return self.values.get(parameter.key, parameter.value)

    def _parameter(self, ui: Ui, parameter: Parameter[Fact], stack: Stack) -> None:
        """Choices stand beside their label if there is room, and otherwise under it, in as many rows as they need."""
        choices = _choices(parameter)
        widest = max(ui.measure(label, 12, "bold") for _, label in choices) + 6
        beside = widest * len(choices) <= stack.width - LABEL - 4 and len(ui.lines(parameter.label, LABEL, 13)) <= 2
        lines = ui.lines(parameter.label, LABEL if beside else stack.width, 13)
        for place, line in enumerate(lines):
            ui.text(line, stack.x, stack.y + 15 + 15 * (place - (len(lines) - 1) / 2), 13, CREAM)
        indent = LABEL + 4 if beside else 0
        if not beside:
            stack.skip(30)
        across = ceil(len(choices) / ceil(len(choices) / max(1, (stack.width - indent) // widest)))
        for first in range(0, len(choices), across):
            area, choose = padded(stack.take(30, gap=6), left=indent), partial(self.values.__setitem__, parameter.key)
            ui.choice(area, parameter.label, choices[first : first + across], self._value(parameter), choose)

    def _presets(self, ui: Ui, stack: Stack) -> None:
        rules = [parameter for parameter in self.parameters if parameter.by_the_book is not None]
        presets = {
            "Scenario": {rule.key: rule.value for rule in rules},
            "By the book": {rule.key: rule.by_the_book or type(rule.value)() for rule in rules},
        }
        now = {rule.key: self._value(rule) for rule in rules}
        chosen = next((name for name, values in presets.items() if values == now), "")
        stack.skip(22)
        label, area = row(stack.take(30, gap=14), LABEL, REST, gap=4)
        ui.label(label, "House rules", 12, DIM, "caps")
        ui.choice(
            area,
            "House rules",
            [(name, name) for name in presets],
            chosen,
            lambda name: self.values.update(presets[name]),
        )


def _beside(ui: Ui, stack: Stack, label: str, width: float = LABEL) -> FRect:
    """Draws a label in the next row, and gives the room beside it."""
    words, area = row(stack.take(30, gap=6), width, REST, gap=4)
    ui.label(words, label, 13)
    return area
