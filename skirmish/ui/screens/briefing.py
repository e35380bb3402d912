"""The briefing, and the options behind it: who plays, how hard, and by which rules."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.ground import Ground
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED, TEAL
from skirmish.engine.values import Fact, listed
from skirmish.files.errors import BadInput
from skirmish.files.saves.party import Party
from skirmish.files.saves.stakes import REWINDS
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.scenarios.overrides import spelling_of
from skirmish.files.scenarios.rosters import summary_of
from skirmish.files.settings import Settings
from skirmish.generator.codes import code_in
from skirmish.generator.difficulties import claim_in
from skirmish.generator.recent import recent_of
from skirmish.play.match import Match, fresh_seed
from skirmish.play.medals import stakes_of, why_no_medals
from skirmish.play.parties import figures_to_seat
from skirmish.play.seats import DEFAULT_BOT, HUMAN, seating
from skirmish.play.terms import glossary_of
from skirmish.rules.parameters import Parameter
from skirmish.rules.schema import title_of
from skirmish.rules.system import EXPERT, Roster
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.help import Help
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.missions import copy_code, keep_recent
from skirmish.ui.dialogs.rosters import RosterPicker
from skirmish.ui.dialogs.seats import SeatsDialog
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import Route, ToNewLab, ToSortie, ToTable
from skirmish.ui.warming import stop_importing, warm_up
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.brief import draw_city, draw_file, draw_team, framed, pointed_member
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row
from skirmish.ui.widgets.scenario_cards import draw_pill
from skirmish.ui.widgets.terms import by_line

"""The width of the dossier, and of the options that take its place."""
TEAM = 176
MOST_NOTE = 76
"""A longer note of what has been changed scrolls."""
LABEL = 122
"""The width of their labels."""
SIDE_LABEL = 84
"""That of a side's name, which has more choices beside it."""
MOST_CARDS = 7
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
    def __init__(
        self,
        app: App,
        loaded: Loaded,
        seats: dict[str, str] | None = None,
        seed: int | None = None,
        party: Party | None = None,
    ) -> None:
        super().__init__(app)
        self._ground = Ground()
        self.ready, self.seed = loaded, seed
        self._unkept = recent_of(loaded)
        self.values: dict[str, Fact] = {}
        self._use(loaded, None)
        sides = list(self.scenario.sides)
        self._usual_seats = seating(self.scenario) | dict.fromkeys(sides[: self.scenario.file.players], HUMAN)
        self.seats = seats or dict(self._usual_seats)
        self._party = party or Party()
        self.level, self.own_dice, self.options_open = 0, False, False
        self._warming = warm_up(app, self.scenario.board, self.scene)
        self._shown = ""
        """Whose sheet is beside the posters."""
        app.ui.forget_scrolling("briefing")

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
    def party(self) -> Party:
        """The options may since have given a side to a bot."""
        return self._party.on_sides([side for side, seat in self.seats.items() if seat == HUMAN])

    def _seat(self) -> None:
        def seat(seats: dict[str, str], party: Party) -> None:
            self.seats, self._party = seats, party

        figures = figures_to_seat(self.scenario, self.scenario.start)
        self.app.open(
            SeatsDialog(self.app, self.scenario.sides, figures, seats=self.seats, party=self.party, done=seat)
        )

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
        return why_no_medals(self.ready, self.seats, changes, own_dice=self.own_dice, party=self.party)

    def _changes(self) -> list[str]:
        changes = self._turned()
        loaded = self.loaded.changed(changes) if changes else self.loaded
        return changes + loaded.scenario.tuning.handicap(self._side, self.level)

    def _help(self) -> None:
        self.app.open(Help(self.app, *(stage.system for stage in self.scenario.stages)))

    def _go(self, route: Callable[[list[str]], Route]) -> None:
        stop_importing()
        try:
            self.app.replace(route(self._changes()))
        except BadInput as error:
            self.app.open(Message(self.app, "That set-up will not do", str(error), icon="circle-x"))

    def leave(self) -> str:
        stop_importing()
        return ""

    def _keep(self, path: Path) -> None:
        """It is played from its new file, with the options as they stand."""
        self.ready, self._unkept = load_scenario(str(keep_recent(self.app, path))), None
        roster = self.scenario.system.carry_over.roster
        if roster:
            self._take(roster, self.kept)
        else:
            self._use(self.ready, None)

    def _lab(self) -> None:
        self._go(lambda changes: ToNewLab(self.loaded, tuple(changes)))

    def begin(self) -> None:
        self._go(lambda changes: ToTable(self._match(changes)))

    def _match(self, changes: list[str]) -> Match:
        loaded = self.loaded.changed(changes) if changes else self.loaded
        match = Match(loaded, self.seats, fresh_seed() if self.seed is None else self.seed)
        match.party = self.party
        if self.own_dice:
            match.dice = None
        match.stakes = stakes_of(match, self.ready, self.app.settings.rewinds)
        return match

    def update(self, seconds: float) -> None:
        next(self._warming, None)

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self.begin()
        elif key == pygame.K_ESCAPE and self.options_open:
            self._toggle_options()
        elif key == pygame.K_ESCAPE:
            self.app.pop()
        elif key == pygame.K_F1:
            self._help()

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        ui.glossary = glossary_of(self.scenario.stages[0], self.scene)
        page, side = readouts.page_and_side(ui)
        head, plan, team = column(page, 62, REST, TEAM, gap=14)
        self._head(ui, head)
        self._map(ui, plan)
        self._shown = pointed_member(ui) or self._shown
        first = next(iter(self.scenario.sides))
        draw_team(ui, team, [sheet for sheet in self.scene.sheets if sheet.side == first][:MOST_CARDS], self._shown)
        note = self.note()
        depth = min(ui.depth(note, side.width - 24, 13), MOST_NOTE)
        file, notes, foot = column(side, REST, depth + (10 if note else 0), 48, gap=6)
        if self.options_open:
            self._options(ui, file)
        else:
            draw_file(ui, file, self.scenario, self.scene, foggy=self._foggy)
        if note:
            ui.icon("info", notes.x + 8, notes.y + 13, 16, GOLD)
            with ui.scrolling("briefing note", padded(notes, left=24, y=4)) as stack:
                ui.write(stack, note, 13, GOLD)
        self._foot(ui, foot)

    def _foot(self, ui: Ui, area: FRect) -> None:
        options, begin = row(area, 128, REST, gap=10)
        tip = "" if self.options_open else "Who plays, how hard, and by which rules"
        ui.button(options, "Options", self._toggle_options, "on" if self.options_open else "plain", "settings", tip=tip)
        people = sum(seat == HUMAN for seat in self.seats.values())
        label = {0: "Watch the bots", 1: "Begin"}.get(people, "Begin hot-seat")
        gold(ui, begin, Button(label, "chevron-right", self.begin))

    @property
    def _kicker(self) -> str:
        return f"{'A first scenario' if self.scenario.file.tutorial else 'Briefing'} · {self.scenario.system.title}"

    def _head(self, ui: Ui, area: FRect) -> None:
        extras = self._extras()
        words, *more, back, rules = row(area, REST, *(width for width, _ in extras), 104, 150, gap=10)
        for cell, (_, (label, icon, action, tip, *_)) in zip(more, extras, strict=True):
            ui.button(aligned(cell, cell.width, 40), label, action, icon=icon, tip=tip, size=14)
        kicker, title = column(words, 18, REST)
        ui.label(kicker, self._kicker, 12, TEAL, "caps")
        ui.label(padded(title, right=10), self.loaded.title.upper(), 42, CREAM, "title")
        ui.button(aligned(back, back.width, 40), "Back", self.app.pop, icon="arrow-left", size=14)
        ui.button(aligned(rules, rules.width, 40), "How to play", self._help, icon="circle-help", size=14)

    def _extras(self) -> list[tuple[float, Button]]:
        """The button for the players, and those of a generated mission, with their widths."""
        tip = "Give friends figures of their own, leave any to a bot, or seat a game master"
        found = [(120.0, Button("Players", "users", self._seat, tip))]
        if code := code_in(self.scenario.file.briefing):
            tip = f"Copy its code, {code}, which gives a friend this mission as it was made"
            found.append((44, Button("Copy the code", "copy", partial(copy_code, self.app, code), tip)))
        if self._unkept:
            keep = partial(guarded, self.app, "It could not be kept", partial(self._keep, self._unkept))
            found.append((100, Button("Keep", "save", keep, "Put it on the menu, among your own scenarios")))
        return found

    @property
    def _foggy(self) -> bool:
        return any(each.key == "rules.fog" and self._value(each) for each in self.parameters)

    def _map(self, ui: Ui, area: FRect) -> None:
        """In fog it has no figures."""
        foggy = self._foggy
        scene, box = self.scene._replace(tokens=(), marks=(), details=()) if foggy else self.scene, ui.px(area)
        if scene.chart:
            draw_city(ui, box, self.scenario.board, scene, self._ground)
            return
        make = partial(framed, self.scenario.board, scene, box.size, ui.scale)
        ui.surface.blit(ui.picture("briefing", (self.scenario, box.size, foggy), make), box)
        if claim := claim_in(self.scenario.file.briefing):
            draw_pill(ui, padded(area, x=12, top=12, bottom=area.height - 40), claim, "flask-conical", CREAM, INK)

    def _differences(self) -> Iterator[str]:
        """Each option that is not as the scenario has it."""
        for side, seat in self.seats.items():
            if seat != self._usual_seats[side]:
                yield f"{self.scenario.sides[side]}: {dict(PLAYERS).get(seat, seat).lower()}"
        if (party := self.party).players:
            yield f"Played by {listed(player.name for player in party.players)}"
        if party.bots:
            yield "Figures left to a bot"
        if party.has_master:
            yield "A game master"
        if self.kept:
            yield self._roster_name()
        if self.level:
            yield dict(LEVELS)[self.level]
        if self.own_dice:
            yield "Your own dice"
        if self.app.settings.rewinds != Settings().rewinds:
            yield f"Rewinds: {self.app.settings.rewinds}"
        for each in self.parameters:
            if (value := self._value(each)) != each.value:
                yield f"{each.label}: {dict(_choices(each))[value].lower()}"

    def note(self) -> str:
        """What differs from the usual, so that nothing is changed out of sight."""
        changed = " · ".join(self._differences())
        lines = [f"Changed: {changed}."] if changed else []
        if (why_not := self._no_medals()) and (changed or self.loaded.sets or self.options_open):
            lines.append(f"No medals: {why_not}.")
        return "\n".join(lines)

    def _toggle_options(self) -> None:
        self.options_open = not self.options_open

    def _reset(self) -> None:
        self.seats, self.values, self.level, self.own_dice = dict(self._usual_seats), {}, 0, False
        self._party = Party()
        self.app.change_setting("rewinds", Settings().rewinds)
        self._use(self.ready, None)

    def _options(self, ui: Ui, panel: FRect) -> None:
        ui.plate(panel, PANEL, 12, RAISED)
        choices, foot = column(padded(panel, x=20, top=8, bottom=16), REST, 38, gap=10)
        with ui.scrolling("set-up", choices, margin=16, gutter=16) as stack, ui.explaining(named=False):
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
        reset, lab = row(foot, REST, REST, gap=10)
        usual = "" if any(self._differences()) else "Nothing has been changed"
        ui.button(reset, "Reset", self._reset, icon="undo-2", barred=usual, size=14)
        ui.button(lab, "Balance lab", self._lab, icon="flask-conical", size=14)

    def _roster_name(self) -> str:
        roster = self.scenario.system.carry_over.roster
        return summary_of(self.loaded.document.data.get(roster.key), f"The ready {roster.key}")[0] if roster else ""

    def _roster(self, ui: Ui, area: FRect, roster: Roster) -> None:
        over = ui.hot(area, f"Choose a {roster.key}", partial(self._pick, roster), f"Take a kept {roster.key}")
        ui.plate(area, RAISED if over else CARD, 8)
        ui.text(self._roster_name(), area.x + 12, area.centery, 13, face="bold", room=area.width - 44, found=())
        ui.icon("users", area.right - 18, area.centery, 16, GOLD)

    def _value(self, parameter: Parameter[Fact]) -> Fact:
        return self.values.get(parameter.key, parameter.value)

    def _parameter(self, ui: Ui, parameter: Parameter[Fact], stack: Stack) -> None:
        """Choices stand beside their label if there is room, and otherwise under it, in as many rows as they need."""
        choices = _choices(parameter)
        widest = max(ui.measure(label, 12, "bold") for _, label in choices) + 6
        beside = widest * len(choices) <= stack.width - LABEL - 4 and len(ui.lines(parameter.label, LABEL, 13)) <= 2
        lines = ui.lines(parameter.label, LABEL if beside else stack.width, 13)
        terms = by_line(lines, ui.glossary.find(" ".join(lines), named=False))
        for place, (line, found) in enumerate(zip(lines, terms, strict=True)):
            ui.text(line, stack.x, stack.y + 15 + 15 * (place - (len(lines) - 1) / 2), 13, CREAM, found=found)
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


class SortieBriefing(Briefing):
    """That of a campaign's mission, whose set-up is the campaign's to say."""

    def __init__(self, app: App, sortie: ToSortie) -> None:
        super().__init__(app, sortie.loaded)
        self._sortie = sortie

    def begin(self) -> None:
        self._go(lambda _: ToTable(self._sortie.set_out(), engagement=self._sortie.engagement))

    @property
    def _kicker(self) -> str:
        return f"Briefing · {self._sortie.engagement.campaign}"

    def _extras(self) -> list[tuple[float, Button]]:
        return []

    def note(self) -> str:
        terms = (("If you win", self._sortie.engagement.prize), ("If you lose", self._sortie.engagement.price))
        return "\n".join(f"{when}: {' · '.join(lines)}" for when, lines in terms if lines)

    def _foot(self, ui: Ui, area: FRect) -> None:
        gold(ui, area, Button("Begin", "chevron-right", self.begin))


def _beside(ui: Ui, stack: Stack, label: str, width: float = LABEL) -> FRect:
    """Draws a label in the next row, and gives the room beside it."""
    words, area = row(stack.take(30, gap=6), width, REST, gap=4)
    ui.label(words, label, 13)
    return area
