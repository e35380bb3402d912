"""The menu: the games, their scenarios and medals, what to play next, and the games that were left unfinished."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

import pygame
from platformdirs import user_downloads_path
from pygame import FRect

from skirmish import __version__
from skirmish.campaign.listings import SUFFIX, is_campaign, kept_campaigns
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, INK, PANEL, RAISED, TEAL, mix
from skirmish.engine.values import counted
from skirmish.files.errors import BadInput
from skirmish.files.packs import SUFFIX as PACK
from skirmish.files.record import MEDALS, Result, set_record_aside
from skirmish.files.saves.file import Save, is_saved_game, read_save
from skirmish.files.scenarios.listings import UNREADABLE, Listing
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.play.autosaves import (
    Kept,
    discard,
    kept_saves,
    last_good_autosave,
    named_saves,
    resumed,
    saves_of,
    unfinished,
)
from skirmish.rules.schema import title_of
from skirmish.systems import SYSTEMS, short_title, system_named
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.dialogs.campaigns import ROW, draw_listing, open_campaign
from skirmish.ui.dialogs.files import FileDialog
from skirmish.ui.dialogs.help import Help
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.settings import SettingsDialog
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import (
    Route,
    ToBriefing,
    ToCampaigns,
    ToEditFile,
    ToNewLab,
    ToNewMission,
    ToNewScenario,
    ToQuickSkirmish,
    ToReplay,
    ToTable,
)
from skirmish.ui.shelf import Shelf, Standing
from skirmish.ui.widgets import dossier, readouts
from skirmish.ui.widgets.backdrop import draw_poster
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row
from skirmish.ui.widgets.medals import MEANINGS, WITH_REWINDS, stamp_medal
from skirmish.ui.widgets.scenario_cards import CARD_HEIGHT, Pictures, draw_banner, draw_card

RAIL = 244
"""The width of the list of games."""
DOSSIER = 290
LEAST_BANNER = 256
"""It grows into whatever height the cards leave."""
WAYS = 62
"""The height of the row of other ways to play."""
TOOL = 36
HEADING = 38
GAP = 14
NARROWEST_CARD = 280
MOST_PIPS = 10


class Menu(Screen):
    def __init__(self, app: App, watch: Save | None = None) -> None:
        super().__init__(app)
        self._to_watch = watch
        self.saves, self.named_saves, self._pictures = kept_saves(), named_saves(), Pictures()
        self._list_scenarios()
        played = (self.shelf.named(kept.scenario) for kept in self.saves)
        self.system = next((listing.system for listing in played if listing), next(iter(self.groups)))
        """The game that is shown: the one that the menu was left on, or at first the one that was last played."""
        if app.browsed in self.groups:
            self.system = app.browsed

    def _list_scenarios(self) -> None:
        self.shelf = Shelf(kept.scenario for kept in unfinished(self.saves))
        self.listings = self.shelf.listings
        self._list_campaigns()
        groups = {
            system: [each for each in self.listings if each.system == system] for system in (*SYSTEMS, UNREADABLE)
        }
        self.groups = {system: group for system, group in groups.items() if group or system in SYSTEMS}

    def _list_campaigns(self) -> None:
        self.campaigns = [each for each in kept_campaigns() if not each.result]

    def opened(self) -> None:
        if self._to_watch:
            self._watch(self._to_watch)

    def update(self, seconds: float) -> None:
        firsts = (group[0] for group in self.groups.values() if group)
        shown = (self._put_forward(), *self.groups[self.system], *self.shelf.awaited(), *firsts)
        self.shelf.covers.work(listing.path for listing in shown if listing)

    def leave(self) -> str:
        self.app.browsed = self.system
        self.shelf.covers.close()
        self._pictures.close()
        return ""

    @property
    def _system_id(self) -> str:
        return self.system if self.system in SYSTEMS else next(iter(SYSTEMS))

    def _put_forward(self) -> Listing | None:
        """The next to win, or when all are won, the one of this game that has most medals still to earn."""

        def lacking(listing: Listing) -> int:
            standing = self.shelf.standing(listing)
            return len(standing.cover.facts.medals) - len(standing.holders) if standing.cover else 0

        return self.shelf.next_for(self.system) or max(self.groups[self._system_id], key=lacking, default=None)

    def title_of(self, kept: Kept) -> str:
        listing = self.shelf.named(kept.scenario)
        return listing.title if listing else title_of(kept.scenario)

    def _standing_of(self, kept: Kept) -> Standing | None:
        listing = self.shelf.named(kept.scenario)
        return self.shelf.standing(listing) if listing else None

    def reached(self, kept: Kept) -> str:
        """How far a save got, in its book's word, which is known here without opening it."""
        standing = self._standing_of(kept)
        return f"{standing.cover.facts.turn if standing and standing.cover else 'turn'} {max(1, kept.turn)}"

    # What a player can do.

    def _help(self) -> None:
        self.app.open(Help(self.app, system_named(self._system_id)))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_F1:
            self._help()
        elif key == pygame.K_RETURN and (listing := self._put_forward()):
            self._way_into(listing)[1]()

    def dropped(self, path: Path) -> None:
        if is_campaign(path):
            open_campaign(self.app, path)
        elif is_saved_game(path):
            self.open_save(path)
        else:
            self._make()
            self.app.screen.dropped(path)

    def _browse(self) -> None:
        title, suffixes = "Open a save, a pack or a campaign", (".json", PACK, SUFFIX)
        self.app.open(FileDialog(self.app, title, suffixes, self.app.take, user_downloads_path()))

    def installed(self, path: Path, news: str) -> None:
        self.shelf.covers.close()
        self._list_scenarios()
        self.system = next((each.system for each in self.listings if each.path == str(path)), self._system_id)
        text = f"It is among your scenarios of {short_title(self.system)}, as {path.name}."
        buttons: list[tuple[str, Action]] = [
            ("Play it", partial(self._open, ToBriefing, str(path))),
            ("Later", lambda: None),
        ]
        self.app.open(Message(self.app, news, text, buttons, "circle-check"))

    def _share(self, listing: Listing) -> None:
        from skirmish.ui.dialogs.sharing import offer_to_share  # The menu opens sooner without it.

        offer_to_share(self.app, listing.title, Path(listing.path))

    def _open(self, route: Callable[[Loaded], Route], path: str) -> None:
        guarded(self.app, "That scenario has faults", lambda: self.app.replace(route(load_scenario(path))))

    def _way_into(self, listing: Listing) -> tuple[str, Action]:
        """The label of the gold button, and what it does."""
        begun = (kept for kept in unfinished(self.saves) if self.shelf.named(kept.scenario) == listing)
        if kept := next(begun, None):
            return "Continue", partial(self.open_save, kept.path)
        return "Play", partial(self._open, ToBriefing, listing.path)

    def _edit(self, path: str) -> None:
        guarded(self.app, "That will not open", partial(self.app.replace, ToEditFile(path)))

    def _make(self) -> None:
        self.app.replace(ToNewScenario(self._system_id))

    def open_save(self, path: Path, *, watch: bool = False) -> None:
        try:
            save = read_save(path)
            if watch:
                self._watch(save)
            else:
                self.app.replace(ToTable(resumed(save), save.notice))
        except BadInput as error:
            buttons: list[tuple[str, Action]] = [("Back", lambda: None)]
            if (good := last_good_autosave()) and good != path:
                buttons.insert(0, ("Open the last good autosave", partial(self.open_save, good, watch=watch)))
            text = str(error).replace(str(path), "The file")
            self.app.open(Message(self.app, "That save will not open", text, buttons, "circle-x"))

    def _watch(self, save: Save) -> None:
        """Show a replay, asking first if that would spoil the game."""
        show = partial(self.app.replace, ToReplay(save))
        if save.keeps_secrets:
            warning = "This game has secrets and is not over. A replay shows everything."
            buttons: list[tuple[str, Action]] = [("Back", lambda: None), ("Show everything", show)]
            self.app.open(Message(self.app, "It will spoil the game", warning, buttons, "eye"))
        else:
            show()

    def _ask_to_discard(self, kept: Kept) -> None:
        """Only the saves that the question spoke of are removed, whatever another window adds meanwhile."""

        def remove() -> None:
            guarded(self.app, "It could not be discarded", partial(discard, doomed))
            self.saves = kept_saves()

        doomed = saves_of(kept.game)
        text = f"{self.title_of(kept)} was left in {self.reached(kept)}. Its autosaves will be gone for good"
        if own := sum(not each.automatic for each in doomed):
            text += f", and so will the {counted(own, 'save')} that you made of it"
        buttons: list[tuple[str, Action]] = [("Keep it", lambda: None), ("Discard it", remove)]
        self.app.open(Message(self.app, "Discard this game?", f"{text}.", buttons, "trash-2"))

    def _tell_of_the_record(self) -> None:
        def begin_again() -> None:
            if aside := set_record_aside():
                self.app.toast(f"The old record is kept as {aside.name}, in your data folder.")
            self.shelf.read_record()

        text = f"{self.shelf.fault}\n\nThe file is in your data folder. Until it can be read, no new result is kept."
        buttons: list[tuple[str, Action]] = [
            ("Leave it as it is", self.shelf.read_record),
            ("Set it aside, and begin a new record", partial(guarded, self.app, "It cannot be set aside", begin_again)),
        ]
        self.app.open(Message(self.app, "Your record cannot be read", text, buttons, "triangle-alert"))

    def _ways(self) -> list[Button]:
        """The ways to play besides a scenario of the library. Each one's tip is written under its label."""
        mission = partial(self.app.replace, ToNewMission(self.system))
        skirmish = partial(self.app.replace, ToQuickSkirmish(self.system))
        campaign = partial(self.app.replace, ToCampaigns(self.system))
        return [
            Button("Campaign", "flag", campaign, "A team that lasts, against a villain"),
            Button("New mission", "dices", mission, "Made for you, as hard as you ask"),
            Button("Quick skirmish", "swords", skirmish, "Two forces, on any map"),
        ]

    def _tools(self) -> list[Button]:
        barred = "" if self.saves or self.named_saves else "No game is saved yet"
        return [
            Button("Saves and replays", "save", self._list_saves, barred=barred),
            Button("Open a file", "folder-open", self._browse, "A save or a pack that somebody has sent you"),
            Button("Make your own", "pencil", self._make),
            Button("How to play", "circle-help", self._help),
        ]

    # Drawing.

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        rail, page = row(ui.area, RAIL, REST)
        scenarios, folder = row(padded(page, left=24, right=20, top=22), REST, DOSSIER, gap=22)
        self._rail(ui, rail)
        across = max(1, int(scenarios.width // NARROWEST_CARD))
        needed = HEADING + ceil(len(self.groups[self.system]) / across) * (CARD_HEIGHT + GAP) + 6
        tall = max(LEAST_BANNER, scenarios.height - WAYS - 24 - needed)
        banner, ways, cards = column(scenarios, tall, WAYS, REST, gap=12)
        if listing := self._put_forward():
            self._banner(ui, banner, listing)
        buttons = self._ways()
        for cell, button in zip(row(ways, *equal(len(buttons)), gap=GAP), buttons, strict=True):
            _draw_way(ui, cell, button)
        self._cards(ui, cards, across)
        self._dossier(ui, padded(folder, bottom=20))
        self._pictures.work()

    def _rail(self, ui: Ui, area: FRect) -> None:
        ui.fill(area, PANEL)
        buttons = self._tools()
        depth = (len(buttons) + 1) * (TOOL + 6)
        name, motto, games, tools, foot = column(padded(area, x=14, top=24, bottom=10), 40, 36, REST, depth, 24)
        readouts.logo(ui, name.x + 22, name.centery, 16)
        ui.label(padded(name, left=47), "SKIRMISH", 34, CREAM, "title")
        ui.label(padded(motto, left=6, bottom=14), "A tabletop that knows its odds", 13, DIM)
        with ui.scrolling("games", padded(games, top=8, bottom=10), gutter=10) as stack:
            for system in self.groups:
                self._game(ui, stack.take(52, gap=3), system)
        *cells, last = column(tools, *equal(len(buttons) + 1, TOOL), gap=6)
        for cell, each in zip(cells, buttons, strict=True):
            ui.button(cell, each.label, each.action, icon=each.icon, barred=each.barred, tip=each.tip, size=14)
        settings, leave = row(last, REST, 80, gap=6)
        ui.button(settings, "Settings", partial(self.app.open, SettingsDialog(self.app)), icon="settings", size=14)
        ui.button(leave, "Quit", self.app.quit, size=14)
        ui.label(foot, f"Version {__version__} · Unofficial and free", 11, DIM, anchor="centre")

    def _list_saves(self) -> None:
        self.app.open(SavedGames(self))

    def _game(self, ui: Ui, area: FRect, system: str) -> None:
        group, chosen = self.groups[system], system == self.system
        over = ui.hot(area, short_title(system), partial(setattr, self, "system", system))
        if chosen or over:
            ui.plate(area, CARD, 10, TEAL if chosen else None)
        picture, words = row(padded(area, left=6, right=10, y=6), 40, REST, gap=10)
        if not self._pictures.draw(ui, picture, self.shelf.standing(group[0]).cover if group else None, 7):
            ui.plate(picture, INK, 7)
        title, progress = column(words, 22, REST)
        ui.label(title, short_title(system), 15, CREAM if chosen or over else mix(DIM, CREAM, 0.5), "bold")
        won = sum(map(self.shelf.is_won, group))
        ui.label(progress, f"{won} of {len(group)}", 11, DIM, anchor="right")
        pips = min(MOST_PIPS, len(group))
        cells = row(aligned(progress, 112, 6, "start"), *equal(pips, min(14, 115 / max(1, pips) - 3)), gap=3)
        for place, pip in enumerate(cells):
            ui.plate(pip, TEAL if place < won * pips // len(group) else RAISED, 3)

    def _banner(self, ui: Ui, area: FRect, listing: Listing) -> None:
        kicker = "Next"
        if self.shelf.is_won(listing):
            kicker = "Play again"
        elif listing.tutorial:
            kicker = "Start here"
        label, action = self._way_into(listing)
        kicker += f" · {short_title(listing.system)}"
        room = draw_banner(ui, area, self.shelf.standing(listing), self._pictures, kicker)
        gold(ui, room, Button(label, "chevron-right", action))

    def _cards(self, ui: Ui, area: FRect, across: int) -> None:
        standings = [self.shelf.standing(listing) for listing in self.groups[self.system]]
        head, body = column(area, HEADING - 4, REST, gap=4)
        book = next((each.cover.facts.book for each in standings if each.cover), short_title(self.system))
        wide = ui.label(head, book if self.system in SYSTEMS else "Files that cannot be read", 13, TEAL, "caps")
        ui.label(padded(head, left=wide + 14), counted(len(standings), "scenario"), 13, DIM)
        with ui.scrolling(f"scenarios {self.system}", body, gutter=12) as stack:
            cells = stack.grid(len(standings), across, CARD_HEIGHT, GAP)
            for cell, standing in zip(cells, standings, strict=True):
                path = standing.listing.path
                play, lab = partial(self._open, ToBriefing, path), partial(self._open, ToNewLab, path)
                edit, share = partial(self._edit, path), partial(self._share, standing.listing)
                # Those just out of sight are drawn too, so that their pictures are ready when they scroll in.
                if cell.colliderect(padded(body, y=-CARD_HEIGHT)):
                    draw_card(ui, cell, standing, self._pictures, play=play, lab=lab, edit=edit, share=share)

    def _dossier(self, ui: Ui, area: FRect) -> None:
        room = dossier.draw_dossier(ui, area, "Your dossier")
        stack = Stack(room)
        draw_poster(ui, stack.take(170, gap=16))
        if self.shelf.fault:
            dossier.heading(ui, stack, "Medals")
            label = "Your record cannot be read"
            ui.button(stack.take(44, gap=16), label, self._tell_of_the_record, icon="triangle-alert", size=14)
        else:
            self._tally(ui, stack)
        ui.fill(stack.take(1.5, gap=14), dossier.SHADED)
        games = unfinished(self.saves)
        dossier.heading(ui, stack, "Unfinished games", str(len(games) + len(self.campaigns) or ""))
        if not (games or self.campaigns):
            ui.write(stack, "None. A game that you leave waits for you here.", 13, dossier.PENCIL)
        area = stack.take(room.bottom - stack.y)
        with ui.scrolling("unfinished", area, gutter=10) as stack:
            for listing in self.campaigns:
                draw_listing(self.app, ui, stack.take(ROW, gap=8), listing, self._list_campaigns)
            for kept in games:
                if (cell := stack.take(ROW, gap=8)).colliderect(area):
                    self._unfinished(ui, cell, kept)

    def _tally(self, ui: Ui, stack: Stack) -> None:
        """Each medal is shown in the best metal that it has been earned in."""
        standings = [self.shelf.standing(listing) for listing in self.listings if listing.system != UNREADABLE]
        editions = {each.cover.facts.edition: each.holders for each in standings if each.cover}
        won = sum(self.shelf.is_won(each.listing) for each in standings)
        counting = bool(self.shelf.awaited())
        dossier.heading(ui, stack, "Medals", f"{won} of {len(standings)} won")
        for cell, medal in zip(row(stack.take(104, gap=10), *equal(len(MEDALS))), MEDALS, strict=True):
            games: list[Result] = [holders[medal] for holders in editions.values() if medal in holders]
            rewinds = max(games, key=lambda game: game.strictness).rewinds if games else ""
            counts = Counter(game.rewinds for game in games)
            tally = "".join(f"\n{counts[each]} {words}" for each, words in WITH_REWINDS.items() if counts[each])
            ui.hot(cell, f"all {medal} medals", tip=f"{medal.title()}: {MEANINGS[medal]}{tally}")
            stamp_medal(ui, medal, rewinds, cell.centerx, cell.y + 24, 42, dossier.FADED)
            ui.text(
                "…" if counting else str(len(games)), cell.centerx, cell.y + 74, 24, INK, face="title", anchor="centre"
            )
            ui.text(medal, cell.centerx, cell.y + 95, 10, dossier.PENCIL, face="caps", anchor="centre")

    def _unfinished(self, ui: Ui, area: FRect, kept: Kept) -> None:
        ui.plate(area, dossier.SHADED, 8)
        picture, words = row(padded(area, x=6, y=6), 62, REST, gap=9)
        standing, name = self._standing_of(kept), f"{self.title_of(kept)}, {self.reached(kept)}"
        if not self._pictures.draw(ui, picture, standing.cover if standing else None, 5):
            ui.plate(picture, INK, 5)
            ui.icon("map-pin", *picture.center, 22, FAINT)
        title, detail, buttons = column(words, 21, 17, 30, gap=3)
        ui.label(title, self.title_of(kept), 17, INK, "title")
        ui.label(detail, f"{self.reached(kept).capitalize()} · {kept.when}", 12, dossier.PENCIL)
        go_on, drop = row(buttons, REST, 34, gap=5)
        dossier.inked(ui, go_on, f"Continue {name}", "Continue", partial(self.open_save, kept.path))
        dossier.tool(ui, drop, f"Discard {name}", "trash-2", partial(self._ask_to_discard, kept), "Discard this game")


def _draw_way(ui: Ui, area: FRect, button: Button) -> None:
    over = ui.hot(area, button.label, button.action)
    ui.plate(area, mix(CARD, TEAL, 0.14) if over else CARD, 12, TEAL if over else RAISED)
    badge, words = row(padded(area, x=10, y=10), area.height - 20, REST, gap=11)
    ui.plate(badge, TEAL, 9)
    ui.icon(button.icon, *badge.center, 22, INK)
    title, about = column(words, 24, REST)
    ui.label(title, button.label.upper(), 19, CREAM, "title")
    ui.label(about, button.tip, 12, DIM)


class SavedGames(Dialog):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.app)
        self.menu = menu

    def draw(self, ui: Ui) -> None:
        room = ui.frame(
            "Saves and replays", 780, 64 * min(8, len(self.menu.saves) + len(self.menu.named_saves)) + 56, "save"
        )
        saves, foot = column(room, REST, 44, gap=12)
        with ui.scrolling("saves", saves, gutter=12) as stack:
            for path, when in self.menu.named_saves:
                self._save(ui, stack.take(58, gap=6), path, path.stem, f"Named by you · {when}")
            for kept in self.menu.saves:
                state = "Finished" if kept.over else self.menu.reached(kept).capitalize()
                kind = "a trial" if kept.trial else "autosave" if kept.automatic else "saved by you"
                self._save(
                    ui, stack.take(58, gap=6), kept.path, self.menu.title_of(kept), f"{state} · {kept.when} · {kind}"
                )
        ui.button(row(foot, REST, 140)[1], "Back", self.close, "main")

    def _save(self, ui: Ui, area: FRect, path: Path, name: str, about: str) -> None:
        ui.plate(area, CARD)
        words, watch, go_on = row(padded(area, left=16, right=10, y=11), REST, 116, 116, gap=8)
        title, detail = column(words, 16, 16, gap=6)
        ui.label(padded(title, right=30), name, 16, CREAM, "bold")
        ui.label(detail, about, 13, DIM)
        ui.plate(watch.inflate(3, 3), RAISED)
        ui.button(watch, "Watch", partial(self.menu.open_save, path, watch=True), icon="eye")
        ui.button(go_on, "Continue", partial(self.menu.open_save, path), "on")
