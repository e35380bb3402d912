"""New mission: choosing what sort is wanted, the mission of the day, a friend's code, and those made lately."""

from datetime import date
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, mix
from skirmish.engine.values import listed
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.listings import Listing, listing_of
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.rosters import KeptRoster, kept_rosters
from skirmish.generator.codes import decoded
from skirmish.generator.commissions import Commission, seed_of_day
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.places import KINDS
from skirmish.generator.recent import MOST_RECENT, add_recent, recent_missions
from skirmish.generator.workshop import ANY_SEED, Request
from skirmish.rules.schema import title_of
from skirmish.systems import short_title, system_named
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.generating import (
    DIFFICULTY_HEIGHT,
    Generating,
    draw_card,
    draw_difficulties,
    draw_game,
    workshop_of,
)
from skirmish.ui.dialogs.maps import pick_map, take_map
from skirmish.ui.dialogs.messages import guarded
from skirmish.ui.dialogs.missions import keep_recent
from skirmish.ui.dialogs.pickers import Picker
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import ToBriefing, ToEditFile
from skirmish.ui.shelf import Shelf
from skirmish.ui.widgets import dossier, readouts
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row
from skirmish.ui.widgets.scenario_cards import Pictures
from skirmish.ui.widgets.text_box import TextBox

"""The width of the dossier."""
SETTLING = 1.5
"""The seconds for which a choice must stand before a mission of that sort is prepared."""
_TILE = 74
_HEADING = 42
_ICONS = {
    "villa": "martini",
    "embassy": "flag",
    "bank": "banknote",
    "museum": "gem",
    "casino": "dices",
    "laboratory": "flask-conical",
    "docks": "anchor",
    "mountain-lair": "radar",
}


class NewMission(Screen):
    def __init__(self, app: App, system: str) -> None:
        super().__init__(app)
        self._workshop, self._shelf, self._pictures = workshop_of(app), Shelf(), Pictures()
        self.wanted = app.commissioned or Commission(SYSTEMS[0], ANY_SEED)
        self._teams: list[KeptRoster] = []
        self._noun, self._stood, self._ready = "", 0.0, False
        self._choose_game(system if system in SYSTEMS else self.wanted.system)
        self.code, self._problem = TextBox("", 400, self._forget_problem), ""
        self._list_recent()

    def _list_recent(self) -> None:
        self.recent = [listing for listing in map(listing_of, recent_missions()) if listing]

    def update(self, seconds: float) -> None:
        self._shelf.covers.work(listing.path for listing in map(self._shelf.emblem, SYSTEMS) if listing)
        self._stood += seconds
        self._ready = self._workshop.is_ready(self.wanted)
        if self._stood >= SETTLING and self.wanted.measured:
            self._workshop.prepare(self.wanted)

    def leave(self) -> str:
        self.app.browsed = self.wanted.system
        self._shelf.covers.close()
        self._pictures.close()
        return ""

    # Choosing.

    def _choose(self, wanted: Commission) -> None:
        self.wanted = self.app.commissioned = wanted
        self._stood, self._ready = 0.0, self._workshop.is_ready(wanted)

    def _choose_game(self, system: str) -> None:
        rules = system_named(system)
        self._noun = rules.carry_over.roster.key if rules.carry_over.roster else ""
        self._teams = [kept for kept in kept_rosters(rules) if not kept.error]
        team = next((kept.path for kept in self._teams if kept.path == self.wanted.team), None)
        self._choose(self.wanted._replace(system=system, team=team))

    def _pick_map(self) -> None:
        pick_map(self.app, "A mission on", self.wanted.map, self._use_map)

    def dropped(self, path: Path) -> None:
        take_map(self.app, path, self._use_map)

    def _use_map(self, path: Path) -> None:
        self._choose(self.wanted._replace(map=path, kind=None))

    def _pick_team(self) -> None:
        def take(path: str) -> None:
            self._choose(self.wanted._replace(team=Path(path) if path else None))

        choices = [("", f"A new {self._noun}", ""), *((str(kept.path), kept.name, "kept") for kept in self._teams)]
        self.app.open(Picker(self.app, f"Choose a {self._noun}", choices, take, str(self.wanted.team or "")))

    # Going on.

    def _ask_for(self, request: Request) -> None:
        self.app.open(Generating(self.app, request, self._brief, "No mission was made"))

    def _brief(self, text: str) -> None:
        self._play(str(add_recent(text)))
        if self.wanted.measured:
            self._workshop.prepare(self.wanted)

    def _play(self, path: str) -> None:
        self.app.replace(ToBriefing(load_scenario(path)))

    @property
    def _todays(self) -> Commission:
        """It is the same for everyone who chooses this game and difficulty."""
        return Commission(self.wanted.system, seed_of_day(date.today()), self.wanted.difficulty)

    def _forget_problem(self, text: str) -> None:
        self._problem = ""

    def _enter_code(self) -> None:
        try:
            self._ask_for(decoded(self.code.text))
        except BadInput as error:
            self._problem, self.app.ui.focus = str(error), self.code

    def _keep(self, listing: Listing, *, edit: bool) -> None:
        kept = keep_recent(self.app, Path(listing.path))
        self._list_recent()
        if edit:
            self.app.replace(ToEditFile(str(kept)))

    def key(self, key: int, mods: int) -> None:
        typing = self.app.ui.focus is self.code
        if key == pygame.K_RETURN and typing:
            self._enter_code()
        elif key == pygame.K_RETURN:
            self._ask_for(self.wanted)
        elif key == pygame.K_ESCAPE and typing:
            self.app.ui.focus = None
        elif key == pygame.K_ESCAPE:
            self.app.pop()

    # Drawing.

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        page, side = readouts.page_and_side(ui)
        head, choices, foot = column(page, 62, REST, 56)
        readouts.masthead(ui, head, "Made for you, and measured", "New mission", self.app.pop)
        self._choices(ui, padded(choices, bottom=22))
        self._foot(ui, foot)
        self._dossier(ui, side)
        self._pictures.work()

    def _choices(self, ui: Ui, area: FRect) -> None:
        stack = Stack(area)
        fixed = 3 * _HEADING + DIFFICULTY_HEIGHT + 2 * _TILE + 10
        ui.section(stack, "Game", 24, _HEADING - 24)
        games = row(stack.take(min(300, area.height - fixed)), *equal(len(SYSTEMS)), gap=10)
        for cell, system in zip(games, SYSTEMS, strict=True):
            emblem, choose = self._shelf.emblem(system), partial(self._choose_game, system)
            cover = self._shelf.standing(emblem).cover if emblem else None
            draw_game(ui, cell, system, self._pictures, cover, choose, on=system == self.wanted.system)
        ui.section(stack, "Difficulty", 24, _HEADING - 24)
        draw_difficulties(ui, stack.take(DIFFICULTY_HEIGHT), self.wanted, self._choose)
        ui.section(stack, "Place", 24, _HEADING - 24)
        *cells, own = stack.grid(len(KINDS) + 2, (len(KINDS) + 3) // 2, _TILE, gap=10)
        for cell, kind in zip(cells, (None, *KINDS), strict=True):
            choice, label = self.wanted._replace(kind=kind, map=None), title_of(kind or "anywhere")
            icon = _ICONS.get(kind, "map-pin") if kind else "compass"
            _tile(ui, cell, label, label, icon, partial(self._choose, choice), on=choice == self.wanted)
        plan = self.wanted.map
        label = title_of(plan.stem) if isinstance(plan, Path) else "Your own map"
        _tile(ui, own, "Your own map", label, "folder-open", self._pick_map, on=plan is not None)

    def _foot(self, ui: Ui, area: FRect) -> None:
        team, state, make = row(area, 300, REST, 290, gap=18)
        self._team(ui, team)
        making = self._workshop.under_way(self.wanted)
        icon, colour, words = "hourglass", DIM, "It takes a few minutes to measure"
        if self._ready or not self.wanted.measured:
            icon, colour, words = "circle-check", TEAL, "One is ready" if self._ready else "It takes a few seconds"
        elif making and making.fault:
            icon, colour, words = "triangle-alert", GOLD, "The last try found none of this sort"
        elif making and making.running:
            words = "One is being prepared"
        wide = ui.label(state, words, 14, colour, "medium", anchor="right")
        ui.icon(icon, state.right - wide - 16, state.centery, 18, colour)
        gold(ui, make, Button("Make the mission", "chevron-right", partial(self._ask_for, self.wanted)))

    def _team(self, ui: Ui, area: FRect) -> None:
        kept, noun = next((each for each in self._teams if each.path == self.wanted.team), None), self._noun
        name, about = f"A new {noun or 'team'}", "This game keeps none between missions"
        if kept:
            name, about = kept.name, listed(kept.members)
        elif noun:
            about = f"Or send a {noun} that you have kept" if self._teams else "Keep one in a debrief to send again"
        if self._teams:
            draw_card(ui, area, f"Choose a {noun}", self._pick_team, on=kept is not None)
        ui.icon("users", area.x + 26, area.centery, 22, GOLD if self._teams else DIM)
        title, detail = column(padded(area, left=50, right=10, y=9), 20, REST)
        ui.label(title, name, 15, CREAM, "bold")
        ui.label(detail, about, 12, DIM)

    def _dossier(self, ui: Ui, area: FRect) -> None:
        room = padded(dossier.draw_dossier(ui, area, "Dispatches"), x=6)
        stack, today = Stack(room), date.today()
        dossier.heading(ui, stack, "Mission of the day")
        ui.label(stack.take(36, gap=2), f"{today:%A} {today.day} {today:%B}".upper(), 30, INK, "title")
        ui.write(stack, "Everyone who asks for this game and difficulty today gets the same one.", 13, dossier.PENCIL)
        stack.skip(10)
        label = f"Today’s {self.wanted.difficulty} {short_title(self.wanted.system)} mission"
        dossier.inked(ui, stack.take(40, gap=18), "Mission of the day", label, partial(self._ask_for, self._todays))
        ui.fill(stack.take(1.5, gap=14), dossier.SHADED)
        dossier.heading(ui, stack, "A friend’s code")
        box, go = row(stack.take(42, gap=8), REST, 84, gap=8)
        ui.entry(box, "Code", self.code, 16)
        dossier.inked(ui, go, "Open the code", "Open", self._enter_code)
        about = "A mission’s briefing has its code, ready to copy."
        ui.write(stack, self._problem or about, 13, dossier.STAMP if self._problem else dossier.PENCIL)
        stack.skip(16)
        ui.fill(stack.take(1.5, gap=14), dossier.SHADED)
        dossier.heading(ui, stack, "Made lately", str(len(self.recent) or ""))
        if not self.recent:
            words = f"Your last {MOST_RECENT} missions wait here. Only those that you keep go on the menu."
            ui.write(stack, words, 13, dossier.PENCIL)
        with ui.scrolling("recent missions", stack.take(room.bottom - stack.y), gutter=12) as stack:
            for listing in self.recent:
                self._recent(ui, stack.take(56, gap=6), listing)

    def _recent(self, ui: Ui, area: FRect, listing: Listing) -> None:
        ui.plate(area, dossier.SHADED, 8)
        words, edit, keep, play = row(padded(area, left=12, right=10, y=11), REST, 34, 34, 62, gap=5)
        title, detail = column(words, 19, REST)
        ui.label(title, listing.title, 17, INK, "title")
        ui.label(detail, short_title(listing.system), 12, dossier.PENCIL)
        for cell, name, icon, tip in (
            (edit, "Edit", "pencil", "Keep it, and open it in the editor"),
            (keep, "Keep", "save", "Put it on the menu, among your own scenarios"),
        ):
            action = partial(guarded, self.app, "It could not be kept", partial(self._keep, listing, edit=cell is edit))
            dossier.tool(ui, cell, f"{name}: {listing.title}", icon, action, tip)
        action = partial(guarded, self.app, "That mission will not open", partial(self._play, listing.path))
        dossier.inked(ui, play, f"Play: {listing.title}", "Play", action)


def _tile(ui: Ui, area: FRect, name: str, label: str, icon: str, action: Action, *, on: bool) -> None:
    lit = draw_card(ui, area, f"Place: {name}", action, on=on)
    ui.icon(icon, area.centerx, area.y + 26, 24, TEAL if on else CREAM if lit else DIM)
    words = padded(area, x=8, top=44, bottom=10)
    ui.label(words, label, 14, CREAM if lit else mix(DIM, CREAM, 0.5), "bold", anchor="centre")
