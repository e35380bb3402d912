"""Campaigns: starting one, and the list of those that have been begun."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.campaign.beginning import begin
from skirmish.campaign.books import SYSTEMS
from skirmish.campaign.file import CampaignFile
from skirmish.campaign.listings import kept_campaigns
from skirmish.campaign.terms import terms_of
from skirmish.campaign.written import begin_written, written_campaigns
from skirmish.draw.palette import CREAM, DIM, INK, TEAL, mix
from skirmish.engine.values import listed
from skirmish.files.scenarios.rosters import kept_rosters
from skirmish.play.match import fresh_seed
from skirmish.systems import system_named
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.campaigns import ROW, draw_listing, nameless
from skirmish.ui.dialogs.generating import draw_card, draw_game
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.dialogs.waiting import Waiting
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import ToCampaign
from skirmish.ui.shelf import Shelf
from skirmish.ui.widgets import dossier, readouts
from skirmish.ui.widgets.backdrop import draw_poster
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row
from skirmish.ui.widgets.scenario_cards import Pictures

_CHOICE = 88
_HEADING = 42
_MADE = "A new villain, and eight to twelve missions that are made for you as you go."
_FIRST_STEPS = "Choose a mission, tick who goes, and press the gold button."
_RULES = (
    (False, "Forgiving", "undo-2", "You may rewind in a mission, and take back your last one."),
    (True, "Ironman", "skull", "No rewinds, and nothing is taken back. What happens, has happened."),
)


class Campaigns(Screen):
    def __init__(self, app: App, system: str) -> None:
        super().__init__(app)
        self._shelf, self._pictures, self._written = Shelf(), Pictures(), written_campaigns()
        self.ironman = False
        self._choose_game(system if system in SYSTEMS else SYSTEMS[0])
        self._list()

    def _list(self) -> None:
        self.kept = sorted(kept_campaigns(), key=lambda each: bool(each.result))

    def _choose_game(self, system: str) -> None:
        self.system = system
        self.story: Path | None = None
        self.team: Path | None = None
        self._teams = [kept for kept in kept_rosters(system_named(system)) if not kept.error]

    def _choose_story(self, story: Path | None) -> None:
        self.story, self.team = story, None

    def update(self, seconds: float) -> None:
        self._shelf.covers.work(listing.path for listing in map(self._shelf.emblem, SYSTEMS) if listing)

    def leave(self) -> str:
        self.app.browsed = self.system
        self._shelf.covers.close()
        self._pictures.close()
        return ""

    def _made(self) -> CampaignFile:
        if self.story:
            return CampaignFile.create(begin_written(self.story, fresh_seed(), ironman=self.ironman))
        return CampaignFile.create(begin(self.system, fresh_seed(), team=self.team, ironman=self.ironman))

    def _begin(self) -> None:
        self.app.open(Waiting(self.app, "Opening the file", self._made, self._enter, nameless))

    def _enter(self, file: CampaignFile) -> None:
        self.app.replace(ToCampaign(file))
        story = [news.text for news in file.campaign.news[:1]]
        self.app.open(Message(self.app, file.campaign.title, "\n\n".join((*story, _FIRST_STEPS)), icon="flag"))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self._begin()
        elif key == pygame.K_ESCAPE:
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        page, side = readouts.page_and_side(ui)
        head, choices, foot = column(page, 62, REST, 56)
        readouts.masthead(ui, head, "A team that lasts, against a villain with a plan", "New campaign", self.app.pop)
        self._choices(ui, padded(choices, bottom=18))
        note, button = row(foot, REST, 310, gap=18)
        ui.label(note, "It is saved after every choice, so you can stop whenever you like", 14, DIM, anchor="right")
        gold(ui, button, Button("Begin the campaign", "chevron-right", self._begin))
        self._dossier(ui, side)
        self._pictures.work()

    def _choices(self, ui: Ui, area: FRect) -> None:
        with ui.scrolling("new campaign", area, gutter=14) as stack:
            ui.section(stack, "Game", 24, _HEADING - 24)
            games = stack.take(min(260, area.height - 4 * _HEADING - 3 * _CHOICE))
            for cell, system in zip(row(games, *equal(len(SYSTEMS)), gap=10), SYSTEMS, strict=True):
                emblem, choose = self._shelf.emblem(system), partial(self._choose_game, system)
                cover = self._shelf.standing(emblem).cover if emblem else None
                draw_game(ui, cell, system, self._pictures, cover, choose, on=system == self.system)
            stories: list[tuple[Path | None, str, str]] = [(None, "Made for you", _MADE)]
            stories += [(path, name, blurb) for path, name, blurb, system in self._written if system == self.system]
            for cell, (path, name, about) in zip(_cells(ui, stack, "Story", len(stories)), stories, strict=True):
                icon = "file-text" if path else "dices"
                _choice(ui, cell, name, icon, about, partial(self._choose_story, path), on=path == self.story)
            self._who(ui, stack)
            for cell, (ironman, name, icon, about) in zip(_cells(ui, stack, "Rules", 2), _RULES, strict=True):
                choose = partial(setattr, self, "ironman", ironman)
                _choice(ui, cell, name, icon, about, choose, on=ironman == self.ironman)

    def _who(self, ui: Ui, stack: Stack) -> None:
        noun = terms_of(self.system).words["team"]
        teams: list[tuple[Path | None, str, str]] = [(None, f"A new {noun}", "Fresh faces, with everything to learn.")]
        if self.story:
            teams = [(None, f"The story’s own {noun}", "A written campaign comes with its people.")]
        else:
            teams += [(kept.path, kept.name, f"Kept: {listed(kept.members)}.") for kept in self._teams]
        for cell, (path, name, about) in zip(_cells(ui, stack, noun, len(teams)), teams, strict=True):
            icon = "users" if path else "user-plus"
            _choice(ui, cell, name, icon, about, partial(setattr, self, "team", path), on=path == self.team)

    def _dossier(self, ui: Ui, area: FRect) -> None:
        room = dossier.draw_dossier(ui, area, "Your campaigns")
        with ui.scrolling("campaigns", room, gutter=11) as stack:
            draw_poster(ui, stack.take(190, gap=16))
            if not self.kept:
                dossier.heading(ui, stack, "None yet")
                words = (
                    "Each week you choose a mission and who goes. Wounds last, the dead stay dead, and the clock runs."
                )
                ui.write(stack, f"{words}\n\nA campaign that you leave waits for you here.", 14, dossier.PENCIL)
            for heading, over in (("Under way", False), ("Finished", True)):
                listings = [each for each in self.kept if bool(each.result) == over]
                if listings:
                    dossier.heading(ui, stack, heading, str(len(listings)))
                for listing in listings:
                    draw_listing(self.app, ui, stack.take(ROW, gap=8), listing, self._list)
                stack.skip(8)


def _cells(ui: Ui, stack: Stack, heading: str, count: int) -> list[FRect]:
    ui.section(stack, heading, 24, _HEADING - 24)
    cells = stack.grid(count, 3 if count > 2 else 2, _CHOICE, 10)
    stack.skip(-10)
    return cells


def _choice(ui: Ui, area: FRect, name: str, icon: str, about: str, action: Action, *, on: bool) -> None:
    words = padded(area, left=58, right=14, top=12)
    lines = ui.lines(about, words.width, 13)
    lit = draw_card(ui, area, name, action, on=on, tip=about if len(lines) > 2 else "")
    ui.icon(icon, area.x + 30, area.centery, 24, TEAL if on else DIM)
    title, first, second = column(words, 28, 18, 18)
    ui.label(padded(title, right=22), name.upper(), 19, CREAM if lit else mix(DIM, CREAM, 0.5), "title")
    ui.label(first, "".join(lines[:1]), 13, DIM)
    ui.label(second, " ".join(lines[1:]), 13, DIM)
    if on:
        ui.icon("circle-check", area.right - 20, area.y + 22, 18, TEAL)
