"""A campaign's screen: the week's offers on a chart, the team, and the villain's dossier."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from skirmish.campaign import choices, showing
from skirmish.campaign.book import ADVANCES, Errand, Resource
from skirmish.campaign.cards import CounterCard
from skirmish.campaign.file import CampaignFile
from skirmish.campaign.parties import fittest
from skirmish.campaign.people import look_of
from skirmish.campaign.sorties import loaded_for
from skirmish.campaign.state import Campaign
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, RAISED, TEAL, mix
from skirmish.engine.forms import Draft
from skirmish.engine.values import Id, Refused
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import Save
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.terms import Glossary
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.campaigns import HOW_IT_GOES, nameless
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.dialogs.waiting import Waiting
from skirmish.ui.hud.buttons import Button, gold, strip, strip_width
from skirmish.ui.routes import Engagement, ToCampaigns, ToReplay, ToSortie, ToTable
from skirmish.ui.screens.campaign.boards import Boards
from skirmish.ui.screens.campaign.chart import draw_coast, draw_pins
from skirmish.ui.screens.campaign.ending import draw_ending
from skirmish.ui.screens.campaign.errands import CounterDialog, MemberDialog, OfferDialog, errands_in
from skirmish.ui.screens.campaign.offers import draw_offer
from skirmish.ui.screens.campaign.papers import draw_diary, draw_news, draw_story
from skirmish.ui.screens.campaign.surveyor import Surveyor
from skirmish.ui.screens.campaign.team import draw_member
from skirmish.ui.screens.campaign.villain import TALLEST_POSTER, draw_villain
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.dossier import draw_tabbed
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import REST, aligned, column, equal, padded, row
from skirmish.ui.widgets.scenario_cards import Pictures

SIDE = 400
TEAM = 152
OFFERS = 358
LEAST_CHART = 250
SETTLING = 1.5
"""The seconds for which the choices must stand before the offers are measured for them."""
DOSSIER, NEWS, DIARY = "Dossier", "This week", "Diary"


class Headquarters(Screen):
    name = "campaign"

    def __init__(self, app: App, file: CampaignFile) -> None:
        super().__init__(app)
        self.file, self.page = file, DOSSIER
        self._boards, self._pictures, self.surveyor = Boards(), Pictures(), Surveyor()
        self._match: Match | None = None
        """The mission that is being played over this screen."""
        self._called_off = False
        self._stood: float | None = 0.0
        """For how long nothing has changed. It is None once the surveyor has been told."""
        self._look_again()
        app.ui.forget_scrolling("campaign")

    def _look_again(self) -> None:
        self.campaign = campaign = self.file.campaign
        self.overview, self._stood = showing.overview(campaign), 0.0
        self.epilogue = showing.epilogue(campaign) if campaign.result else None
        self._boards.want(campaign)

    def update(self, seconds: float) -> None:
        self._boards.work()
        match, self._match = self._match, None
        if match and (match.game.world.over or self._called_off):
            self._report(match)
        elif match:
            self._look_again()
        elif self.surveyor.has_news:
            self._take_in_measures()
            self._look_again()
        elif self._stood is not None:
            self._stood += seconds
            if self._stood >= SETTLING:
                self._survey()

    def _survey(self) -> None:
        self._stood = None
        self.surveyor.want(self.file.campaign)

    def _take_in_measures(self) -> None:
        if self.surveyor.has_news:
            with suppress(BadInput):  # The player's next choice will tell of it.
                self.file.keep(self.surveyor.taken_in(self.file.campaign))

    def leave(self) -> str:
        self.app.browsed = self.campaign.system
        self._take_in_measures()
        self.surveyor.close()
        self._boards.close()
        self._pictures.close()
        return ""

    # Choices. Each is saved as it is made.

    def _attempt(self, action: Action) -> None:
        try:
            action()
        except Refused as reason:
            self.app.toast(f"{reason}.")
        except BadInput as error:
            self.app.open(Message(self.app, "That could not be done", nameless(error), icon="circle-x"))

    def _keep(self, campaign: Campaign) -> None:
        self._attempt(partial(self.file.keep, campaign))
        self._look_again()

    def _choose(self, choice: Callable[[Campaign, Id], Campaign], which: Id) -> None:
        self._attempt(lambda: self._keep(choice(self.campaign, which)))

    def run(self, errand: Errand, draft: Draft | None) -> str:
        told = len(self.campaign.news)
        self._keep(choices.run_errand(self.campaign, errand.id, draft))
        return " ".join(news.text for news in self.campaign.news[told:])

    def _pass_time(self, work: Action) -> None:
        def show(_: object) -> None:
            self._look_again()
            self.page = DOSSIER if self.epilogue else NEWS
            self.app.ui.forget_scrolling("campaign")

        self._boards.get_ready(self.campaign.system)
        self.app.open(Waiting(self.app, "The week goes by", work, show, nameless))

    def _report(self, match: Match) -> None:
        self._called_off = False
        self._take_in_measures()
        self._pass_time(partial(self.file.finish, saved(match)))

    def _ask(self, title: str, text: str, label: str, action: Action, icon: str) -> None:
        self.app.open(Message(self.app, title, text, [("No, go back", lambda: None), (label, action)], icon))

    def _lie_low(self) -> None:
        wait = partial(self._pass_time, lambda: self.file.keep(choices.lie_low(self.campaign)))
        self._ask("Lie low for a week?", self.overview.lie_low, "Lie low", wait, "moon")

    def _take_back(self) -> None:
        def go_back() -> None:
            self._attempt(self.file.take_back)
            self._look_again()
            self.page = DOSSIER

        text = "The campaign goes back to just before you last set out. The mission, and all that followed, is undone."
        self._ask("Take the mission back?", text, "Take it back", go_back, "undo-2")

    # Missions.

    def _go(self) -> None:
        if self.epilogue:
            self.app.replace(ToCampaigns(self.campaign.system))
        elif self.campaign.sortie:
            self._attempt(self._resume)
        elif not self.overview.barred:
            self._attempt(self._brief)

    @property
    def _engagement(self) -> Engagement:
        offer = next(each for each in self.overview.offers if each.chosen)
        return Engagement(self.campaign.title, offer.prize, offer.price, self._keep_game, self._ask_to_call_off)

    def _keep_game(self, save: Save) -> Path:
        try:
            self.file.keep_game(save)
        except BadInput as error:
            raise BadInput(nameless(error)) from None
        return self.file.path

    def _ask_to_call_off(self) -> None:
        """From the table, or from here."""

        def call_off() -> None:
            self.app.pop_to(self)
            self._match, self._called_off = self._match or self.file.match(), True

        text = "It counts as lost, and the week goes by. If the alarm is up, whoever is still inside may be taken."
        self._ask("Call the mission off?", text, "Call it off", partial(self._attempt, call_off), "flag")

    def _brief(self) -> None:
        self.app.push(ToSortie(loaded_for(self.campaign, self.campaign.chosen), self._engagement, self._set_out))
        self._survey()

    def _set_out(self) -> Match:
        """Nothing is settled until the briefing's Begin."""
        self.file.keep(choices.set_out(self.campaign))
        self._survey()
        return self._take_up()

    def _take_up(self) -> Match:
        self._match = self.file.match()
        return self._match

    def _resume(self) -> None:
        self._survey()
        self.app.push(ToTable(self._take_up(), engagement=self._engagement))

    def _watch(self, number: int) -> None:
        self._attempt(lambda: self.app.push(ToReplay(self.file.replay(number))))

    def _advise(self) -> None:
        buttons: list[tuple[str, Action]] = [("Back", lambda: None)]
        if offer := choices.best_offer(self.campaign):
            advised = self.campaign._replace(chosen=offer.id, party=fittest(self.campaign, offer))
            buttons.insert(0, ("Choose that mission and party", partial(self._keep, advised)))
        self.app.open(Message(self.app, "Advice", choices.advice(self.campaign), buttons, "compass"))

    def _help(self) -> None:
        self.app.open(Message(self.app, "How a campaign goes", HOW_IT_GOES, icon="circle-help"))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self._go()
        elif key == pygame.K_ESCAPE:
            self.app.pop()
        elif key == pygame.K_F1:
            self._help()

    # Drawing.

    @property
    def settled(self) -> bool:
        """Whether every picture has come."""
        return not (self._boards.busy or self._pictures.busy)

    def draw(self, ui: Ui) -> None:
        ui.glossary = Glossary(self.campaign.system)
        shows = (self.overview, self.page, self._stood is None, self.surveyor.queue) if self.settled else None
        ui.panel("campaign", ui.area, INK, shows, partial(self._draw, ui))

    def _draw(self, ui: Ui) -> None:
        page, side = row(padded(ui.area, left=30, right=18, bottom=20), REST, SIDE, gap=28)
        depth = min(OFFERS, page.height - LEAST_CHART - TEAM - 52)
        chart, offers, line, team = column(page, REST, depth, 52, TEAM)
        chart = FRect(0, 0, page.right, chart.bottom)
        draw_coast(ui, chart, self.campaign.seed)
        if self.epilogue:
            draw_ending(ui, padded(page, top=100), self.epilogue)
        else:
            self._offers(ui, chart, offers)
            self._counters(ui, padded(line, top=11, bottom=9))
            self._team(ui, team)
        self._head(ui, aligned(padded(page, top=18), page.width, 56, down="start"))
        folder, foot = column(padded(side, top=18), REST, 48, gap=14)
        self._folder(ui, folder)
        self._foot(ui, foot)
        self._pictures.work()

    def _head(self, ui: Ui, area: FRect) -> None:
        resources = () if self.epilogue else self.overview.resources
        name = self.overview.title.upper()
        widths = [_width_of(ui, each, labelled=True) for each in resources]
        for place in reversed(range(len(resources))):
            # The last give up their labels, which are also in their tips, to leave room for the title.
            if area.width - sum(widths) - 168 < ui.measure(name, 26, "title"):
                widths[place] = _width_of(ui, resources[place], labelled=False)
        words, purse, about, leave = row(area, REST, sum(widths) + 12, 40, 92, gap=8)
        kicker, title = column(words, 16, REST)
        week = f"Campaign · {self.overview.week}" + (" · Ironman" if self.campaign.ironman else "")
        ui.label(kicker, week, 12, TEAL, "caps")
        size = next((size for size in (38, 30) if ui.measure(name, size, "title") <= title.width), 24)
        ui.label(title, name, size, CREAM, "title")
        if resources:
            ui.glass(purse, Glass(10))
        for cell, resource in zip(row(padded(purse, x=6), *widths), resources, strict=True):
            _draw_resource(ui, cell, resource)
        ui.button(padded(about, y=8), "How a campaign goes", self._help, icon="circle-help")
        ui.button(padded(leave, y=8), "Menu", self.app.pop, icon="menu", tip="The campaign is already saved", size=14)

    def _offers(self, ui: Ui, chart: FRect, area: FRect) -> None:
        offers = self.overview.offers
        width = min(640, (area.width + 14) / max(1, len(offers)) - 14)
        cells = row(area, *equal(len(offers), width), gap=14, align="centre")
        cells = [padded(cell, top=0 if offer.chosen else 10) for cell, offer in zip(cells, offers, strict=True)]
        choose = partial(self._choose, choices.choose_offer)
        draw_pins(ui, chart, self.campaign.seed, self.overview, cells, choose)
        prepared, asked = {errand.offer for errand in errands_in(self.overview)}, self.surveyor.queue
        for cell, offer in zip(cells, offers, strict=True):
            measuring = "Being measured…" if offer.id in asked[:1] else ""
            if not measuring and (offer.id in asked or (self._stood is not None and not self.campaign.sortie)):
                measuring = "Waiting to be measured"
            prepare = partial(self.app.open, OfferDialog(self, offer)) if offer.id in prepared else None
            board = self._boards.of(offer.id)
            draw_offer(
                ui,
                cell,
                offer,
                self._pictures,
                board,
                measuring=measuring,
                under_way=bool(self.campaign.sortie),
                choose=partial(choose, offer.id),
                prepare=prepare,
            )

    def _counters(self, ui: Ui, area: FRect) -> None:
        overview = self.overview
        buttons = [
            Button(counter.title, counter.icon, partial(self._visit, counter), counter.blurb)
            for counter in overview.counters
            if counter.id != ADVANCES
        ]
        if overview.lie_low and not self.campaign.sortie:
            buttons.append(Button("Lie low", "moon", self._lie_low, overview.lie_low))
        words, *cells = row(area, REST, *(strip_width(ui, button) for button in buttons), gap=7)
        wide = ui.label(words, overview.team_heading, 12, TEAL, "caps") + 16
        if ui.measure(overview.team_hint, 11) <= words.width - wide:
            ui.label(padded(words, left=wide), overview.team_hint, 12.5, DIM)
        else:
            ui.paragraph(overview.team_hint, words.x + wide, words.y, words.width - wide, 11, colour=DIM)
        for cell, button in zip(cells, buttons, strict=True):
            strip(ui, cell, button, RAISED)

    def _visit(self, counter: CounterCard) -> None:
        self.app.open(CounterDialog(self, counter))

    def _team(self, ui: Ui, area: FRect) -> None:
        members = self.overview.members
        for cell, member in zip(row(area, *equal(max(4, len(members))), gap=10), members, strict=False):
            show = partial(self._show, member.id)
            draw_member(ui, cell, member, toggle=partial(self._choose, choices.toggle_member, member.id), show=show)

    def _show(self, who: Id) -> None:
        self.app.open(MemberDialog(self, next(each for each in self.overview.members if each.id == who)))

    def _folder(self, ui: Ui, area: FRect) -> None:
        room = draw_tabbed(ui, area, (DOSSIER, NEWS, DIARY), self.page, partial(setattr, self, "page"))
        campaign, dossier = self.campaign, self.overview.dossier
        if self.page == DIARY:
            draw_diary(ui, room, campaign, self.file.has_replay, self._watch)
        elif self.page == NEWS:
            looks = {member.id: look_of(member.sheet) for member in campaign.members}
            take_back = self._take_back if self.file.can_take_back else None
            draw_news(ui, room, campaign, dossier, looks, take_back)
        elif self.epilogue:
            draw_villain(ui, room, dossier, 0, "Finished" if self.epilogue.won else "")
        else:
            draw_villain(ui, room, dossier, sum(offer.hours for offer in self.overview.offers if offer.chosen))
        if self.page == DOSSIER and not (dossier.hours or dossier.lieutenants):
            draw_story(ui, padded(room, top=TALLEST_POSTER + 16), campaign, dossier)

    def _foot(self, ui: Ui, area: FRect) -> None:
        overview = self.overview
        if self.epilogue:
            gold(ui, area, Button("Another campaign", "chevron-right", self._go))
            return
        left, right = row(area, 112, REST, gap=10)
        if not self.campaign.sortie:
            ui.button(left, "Advice", self._advise, icon="compass", size=14)
            fits = ui.measure(overview.go.upper(), 17, "title") <= right.width - 54
            letter = "".join(offer.letter for offer in overview.offers if offer.chosen)
            label = overview.barred or (overview.go if fits else f"Go on mission {letter}")
            gold(ui, right, Button(label, "chevron-right", self._go, barred=overview.barred, name="Go"))
            return
        ui.button(left, "Call it off", self._ask_to_call_off, icon="flag", size=14)
        gold(ui, right, Button("Resume the mission", "chevron-right", self._go, name="Go"))


def _width_of(ui: Ui, resource: Resource, *, labelled: bool) -> float:
    label = ui.measure(resource.label, 9, "caps") if labelled else 0
    return 46 + min(130, max(label, ui.measure(resource.value, 21, "title")))


def _draw_resource(ui: Ui, area: FRect, resource: Resource) -> None:
    ui.hot(area, f"resource {resource.label}", tip="\n".join(filter(None, (resource.label, resource.about))))
    ui.icon(resource.icon, area.x + 19, area.centery, 19, GOLD)
    words = padded(area, left=36, right=6, top=9, bottom=7)
    if ui.measure(resource.label, 9, "caps") <= words.width:
        label, words = column(words, 13, REST)
        ui.label(label, resource.label, 9, mix(DIM, CREAM, 0.2), "caps")
    ui.label(words, resource.value, 21, GOLD, "title")
