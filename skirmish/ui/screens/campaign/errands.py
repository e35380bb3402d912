"""What can be done between missions: at one counter, for one of the team, or about one offer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from pygame import FRect

from skirmish.campaign.book import ADVANCES, Errand
from skirmish.campaign.cards import CounterCard, MemberCard, OfferCard, Overview
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, PANEL, RAISED, TEAL, VERMILION, mix
from skirmish.engine.forms import Draft
from skirmish.engine.questions import Choose, Option, Order
from skirmish.engine.values import Refused
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.forms import FormDialog
from skirmish.ui.screens.campaign.team import colour_of, draw_health, draw_meter
from skirmish.ui.widgets.cards import draw_portrait
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row

_WIDTH, _HEIGHT = 1060, 610
_RAIL = 250
_PRICE, _BUTTON = 120, 96


class Office(Protocol):
    """The screen under these dialogs."""

    app: App
    overview: Overview

    def run(self, errand: Errand, draft: Draft | None) -> str:
        """Gives what came of it, or raises `Refused`."""


def errands_in(overview: Overview) -> list[Errand]:
    return [errand for counter in overview.counters for errand in counter.errands]


class Errands(Dialog):
    """A list of errands beside a rail, which says whom or what they are for."""

    def __init__(self, office: Office) -> None:
        super().__init__(office.app)
        self.office, self._said, self._refused = office, "", False
        self.app.ui.forget_scrolling("errands")

    def _press(self, errand: Errand) -> None:
        if errand.form is None:
            self._run(errand, None)
            return
        form = errand.form()
        option = Option(
            "errand", errand.title, errand.icon, " · ".join(filter(None, (errand.title, errand.price))), form
        )
        question = Choose(
            key=errand.id,
            seat="",
            figure="",
            prompt=errand.title,
            verbs=frozenset({option.verb}),
            options=lambda: (option,),
            accept=lambda order: form.filled(order.words),
        )

        def give(order: Order) -> None:
            self._run(errand, question.plan(order))

        self.app.open(FormDialog(self.app, question, option, give, lambda: None))

    def _run(self, errand: Errand, draft: Draft | None) -> None:
        try:
            self._said, self._refused = self.office.run(errand, draft), False
        except Refused as reason:
            self._said, self._refused = f"{reason}.", True

    def _frame(self, ui: Ui, title: str, icon: str) -> tuple[FRect, FRect]:
        """Gives the room for the rail and for the list."""
        room = ui.frame(title, _WIDTH, _HEIGHT, icon)
        right = room.right
        for resource in reversed(self.office.overview.resources[:4]):
            right -= ui.text(resource.value, right, room.y - 33, 20, GOLD, face="title", anchor="right") + 7
            right -= ui.text(resource.label, right, room.y - 33, 10, DIM, face="caps", anchor="right") + 20
        body, foot = column(room, REST, 44, gap=14)
        words, done = row(foot, REST, 150, gap=16)
        if self._said:
            colour = mix(VERMILION, CREAM, 0.3) if self._refused else TEAL
            ui.icon("circle-x" if self._refused else "info", words.x + 10, words.centery, 18, colour)
            size = 14 if ui.depth(self._said, words.width - 30, 14, "medium") <= 44 else 11
            top = words.centery - ui.depth(self._said, words.width - 30, size, "medium") / 2
            ui.paragraph(self._said, words.x + 30, top, words.width - 30, size, colour=colour, face="medium")
        ui.button(done, "Done", self.close, "main")
        rail, page = row(body, _RAIL, REST, gap=22)
        return rail, page

    def _list(self, ui: Ui, area: FRect, name: str, errands: Sequence[Errand], shelf: Callable[[Errand], str]) -> None:
        shelves: dict[str, list[Errand]] = {}
        for errand in errands:
            shelves.setdefault(shelf(errand), []).append(errand)
        with ui.scrolling(f"errands {name}", area, gutter=14) as stack:
            if not errands:
                ui.write(stack, "There is nothing more to be done here for now.", 15, DIM)
            for heading, shelved in shelves.items():
                if heading:
                    ui.section(stack, heading, 12, 16)
                for errand in shelved:
                    self._errand(ui, stack, errand, area)
                stack.skip(8)

    def _errand(self, ui: Ui, stack: Stack, errand: Errand, seen: FRect) -> None:
        left = 52 if errand.icon else 16
        room = stack.width - left - _PRICE - _BUTTON - 34
        depth = ui.depth(errand.detail, room, 13) + ui.depth(errand.barred, room, 12)
        area = stack.take(max(54, 38 + depth), gap=5)
        if not area.colliderect(padded(seen, y=-200)):
            return
        ui.plate(area, mix(CARD, PANEL, 0.6) if errand.barred else CARD, 9)
        if errand.icon:
            ui.icon(errand.icon, area.x + 27, area.centery, 22, FAINT if errand.barred else GOLD)
        middle = area.y + 18 if depth else area.centery
        ui.text(errand.title, area.x + left, middle, 15, DIM if errand.barred else CREAM, face="bold", room=room)
        below = ui.paragraph(errand.detail, area.x + left, area.y + 30, room, 13, colour=DIM)
        ui.paragraph(errand.barred, area.x + left, below, room, 12, colour=mix(VERMILION, CREAM, 0.35))
        price, button = row(
            aligned(padded(area, right=10), area.width, 34, "end"), _PRICE, _BUTTON, gap=14, align="end"
        )
        ui.label(price, errand.price, 15, DIM if errand.barred else GOLD, "bold", anchor="right")
        label = (
            "Choose…"
            if errand.form
            else "Pay"
            if errand.cost > 0
            else "Take"
            if errand.counter == ADVANCES
            else "Do it"
        )
        ui.button(button, label, partial(self._press, errand), "on", barred=errand.barred, size=14)
        ui.hots[-1] = ui.hots[-1]._replace(name=f"Errand: {errand.id}")


class CounterDialog(Errands):
    """Where its errands are for several people or offers, the rail narrows them to those of one."""

    def __init__(self, office: Office, counter: CounterCard) -> None:
        super().__init__(office)
        self.counter = counter
        self.subject = ""
        """The name of the one whose errands are shown, or nothing for all."""

    def draw(self, ui: Ui) -> None:
        overview = self.office.overview
        # One whose last errand is done stays open, to say what came of that.
        counter = next((e for e in overview.counters if e.id == self.counter.id), self.counter._replace(errands=()))
        rail, page = self._frame(ui, counter.title, counter.icon)
        members = {member.id: member for member in overview.members}
        offers = {offer.id: offer for offer in overview.offers}

        def subject_of(errand: Errand) -> str:
            if errand.offer in offers:
                return offers[errand.offer].title
            return members[errand.member].name if errand.member in members else ""

        def shelf(errand: Errand) -> str:
            return " · ".join(filter(None, dict.fromkeys(("" if self.subject else subject_of(errand), errand.shelf))))

        subjects = {subject_of(errand): errand for errand in counter.errands if subject_of(errand)}
        self.subject = self.subject if self.subject in subjects else ""
        with ui.scrolling("errands rail", rail, gutter=10) as stack:
            ui.write(stack, counter.blurb, 14, mix(DIM, CREAM, 0.4))
            stack.skip(14 if counter.blurb else 0)
            if subjects:
                self._subject(ui, stack.take(52, gap=5), "", None, None)
                for name, errand in subjects.items():
                    self._subject(ui, stack.take(52, gap=5), name, members.get(errand.member), offers.get(errand.offer))
            else:
                for member in overview.members:
                    _belongings(ui, stack, member)
        errands = [errand for errand in counter.errands if self.subject in ("", subject_of(errand))]
        self._list(ui, page, self.subject, sorted(errands, key=lambda errand: bool(subject_of(errand))), shelf)

    def _subject(self, ui: Ui, area: FRect, subject: str, member: MemberCard | None, offer: OfferCard | None) -> None:
        name, about, on = subject or "Everything", "", subject == self.subject
        if offer:
            member, about = None, f"{offer.letter} · {offer.place}"
        elif member:
            about = f"{'Going' if member.going else 'Staying'} · {member.condition}"
        over = ui.hot(area, f"For: {name}", partial(setattr, self, "subject", subject))
        ui.plate(area, mix(CARD, TEAL, 0.16) if on else RAISED if over else CARD, 9, TEAL if on else None)
        picture, words = row(padded(area, x=5, y=5), 42, REST, gap=9)
        if member:
            draw_portrait(ui, picture, member.look, "ours" if member.going else "plain")
        else:
            ui.icon(offer.icon if offer else "menu", *picture.center, 22, GOLD)
        title, detail = column(words, 23 if about else 42, 16)
        ui.label(title, name, 14, CREAM, "bold")
        ui.label(detail, about, 12, DIM)


def _belongings(ui: Ui, stack: Stack, member: MemberCard) -> None:
    """What he has already, for whoever is shopping."""
    kit = ", ".join(member.profile.kit)
    area = stack.take(max(44, 20 + ui.depth(kit, stack.width - 52, 12)), gap=10)
    draw_portrait(ui, aligned(area, 42, 42, "start", "start"), member.look, "ours" if member.going else "plain")
    ui.text(member.name, area.x + 52, area.y + 9, 14, CREAM, face="bold", room=area.width - 52)
    ui.paragraph(kit or member.condition, area.x + 52, area.y + 20, area.width - 52, 12, colour=DIM)


class _AboutOne(Errands):
    def _everywhere(self, ui: Ui, area: FRect, errands: Sequence[Errand]) -> None:
        """Errands of any counter, each under that counter's name."""
        titles = {counter.id: counter.title for counter in self.office.overview.counters}
        self._list(ui, area, "", errands, lambda each: " · ".join(filter(None, (titles[each.counter], each.shelf))))


class MemberDialog(_AboutOne):
    """His file, with all that can be done for him. Advances come first while he has one to take."""

    def __init__(self, office: Office, member: MemberCard) -> None:
        super().__init__(office)
        self.member = member

    def draw(self, ui: Ui) -> None:
        overview = self.office.overview
        member = self.member = next((each for each in overview.members if each.id == self.member.id), self.member)
        rail, page = self._frame(ui, member.name, "user")
        with ui.scrolling("errands rail", rail, gutter=12) as stack, ui.explaining(named=False):
            _file(ui, stack, member)
        errands = [errand for errand in errands_in(overview) if errand.member == member.id]
        self._everywhere(ui, page, sorted(errands, key=lambda each: (each.counter == ADVANCES) != member.may_advance))


def _file(ui: Ui, stack: Stack, member: MemberCard) -> None:
    profile = member.profile
    draw_portrait(ui, stack.take(160, gap=12), member.look, "ours", out=member.status != "free", radius=10)
    draw_health(ui, stack.take(7, gap=6), member.health)
    ui.write(stack, member.condition, 14, colour_of(member), "medium")
    ui.write(stack, "\n".join(filter(None, (profile.role, member.record))), 13, DIM)
    stack.skip(10)
    across = 3 if len(profile.stats) % 4 else 4
    for cell, (label, value) in zip(stack.grid(len(profile.stats), across, 46, 4), profile.stats, strict=True):
        ui.plate(cell, INK, 7)
        figure, caption = column(padded(cell, x=2, y=4), 24, REST)
        ui.label(figure, value, 20, GOLD, "title", anchor="centre")
        ui.label(caption, label, 10, DIM, anchor="centre")
    for meter in profile.meters:
        draw_meter(ui, stack.take(24), meter)
    stack.skip(6)
    for icon, things in (("star", profile.traits), ("package", profile.kit)):
        for words in things:
            ui.icon(icon, stack.x + 7, stack.y + 9, 13, GOLD)
            stack.y = ui.paragraph(words, stack.x + 21, stack.y, stack.width - 21, 13) + 2


class OfferDialog(_AboutOne):
    def __init__(self, office: Office, offer: OfferCard) -> None:
        super().__init__(office)
        self.offer = offer

    def draw(self, ui: Ui) -> None:
        overview = self.office.overview
        offer = next((each for each in overview.offers if each.id == self.offer.id), self.offer)
        rail, page = self._frame(ui, offer.title, offer.icon)
        with ui.scrolling("errands rail", rail, gutter=12) as stack:
            ui.write(stack, offer.place, 16, CREAM, "bold")
            ui.write(stack, offer.blurb, 14, DIM)
            for heading, lines in (("If you win", offer.prize), ("If missed", offer.price), ("Notes", offer.notes)):
                if lines:
                    ui.section(stack, heading, 24, 12)
                    ui.write(stack, "\n".join(lines), 14)
        self._everywhere(ui, page, [errand for errand in errands_in(overview) if errand.offer == offer.id])
