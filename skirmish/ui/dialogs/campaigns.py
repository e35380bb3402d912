"""Campaigns as the menu and the list of them show them: opening one, falling back from a damaged one, giving one up."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from skirmish.campaign.listings import SUFFIX, Listing, discard
from skirmish.draw.palette import FAINT, INK
from skirmish.engine.values import sentence
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.systems import short_title, system_named
from skirmish.ui.app import App
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.dialogs.waiting import Waiting
from skirmish.ui.routes import ToCampaign
from skirmish.ui.widgets import dossier
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.cards import draw_portrait
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, column, padded, row

if TYPE_CHECKING:
    from skirmish.campaign.file import CampaignFile

ROW = 86
HOW_IT_GOES = """\
Each week, choose one of the missions on offer, tick who goes, and press the gold button. Each card says what a win \
brings, and what it costs to lose the mission or let it go.

The villain’s clock gains every week. Each step of the plot makes the missions harder, and so does the heat that a \
noisy one leaves. Stop the lieutenants, and the finale is easier.

The wounded heal while they stay behind. The captured can be rescued, and the dead stay dead. A lost mission does not \
end the campaign.

Click a portrait for that person’s file. The buttons over the team are where you spend what you have earned.

Everything is saved as you go, even in the middle of a mission."""


def nameless(error: BadInput) -> str:
    """A player knows a campaign by its title, and has no use for the name of its file."""
    text = "\n\n".join(error.messages)
    return sentence(re.sub(rf"(?m)^(?:{re.escape(str(home()))}[^:\n]*|.*{re.escape(SUFFIX)})(?::\d+)*: ", "", text))


def _read(path: Path, *, recover: bool) -> "CampaignFile | None":
    """None if it is damaged, and has a last good save. The menu opens without all that is imported here."""
    from skirmish.campaign.books import book_of
    from skirmish.campaign.file import CampaignFile, Damaged

    try:
        file = CampaignFile.recover(path) if recover else CampaignFile.open(path)
    except Damaged as error:
        if error.last_good:
            return None
        raise
    # These would otherwise hold up the screen's first frame.
    system_named(book_of(file.campaign.system).system)
    return file


def open_campaign(app: App, path: Path, *, recover: bool = False) -> None:
    def enter(file: "CampaignFile | None") -> None:
        if file:
            app.replace(ToCampaign(file))
            return
        text = "Its latest save cannot be read, but the one before it can. You would lose only your last choice."
        buttons: list[tuple[str, Action]] = [
            ("Open the last good save", partial(open_campaign, app, path, recover=True)),
            ("Leave it as it is", lambda: None),
        ]
        app.open(Message(app, "That campaign is damaged", text, buttons, "triangle-alert"))

    app.open(Waiting(app, "Opening the file", partial(_read, path, recover=recover), enter, nameless))


def _ask_to_discard(app: App, listing: Listing, then: Action) -> None:
    def remove() -> None:
        try:
            discard(listing.path)
        except BadInput as error:
            app.open(Message(app, "It could not be discarded", nameless(error), icon="circle-x"))
        then()

    text = f"{listing.title} will be gone for good, with its team and its replays."
    buttons: list[tuple[str, Action]] = [("Keep it", lambda: None), ("Discard it", remove)]
    app.open(Message(app, "Discard this campaign?", text, buttons, "trash-2"))


def draw_listing(app: App, ui: Ui, area: FRect, listing: Listing, discarded: Callable[[], object]) -> None:
    """On a dossier's paper."""
    ui.plate(area, dossier.SHADED, 8)
    picture, words = row(padded(area, x=6, y=6), 62, REST, gap=9)
    if listing.look:
        draw_portrait(ui, picture, listing.look, "theirs", out=listing.result == "won", radius=5)
    else:
        ui.plate(picture, INK, 5)
        ui.icon("triangle-alert" if listing.error else "flag", *picture.center, 22, FAINT)
    title, detail, buttons = column(words, 21, 17, 30, gap=3)
    ui.label(title, listing.title, 17, INK, "title")
    facts = [short_title(listing.system), listing.week, "Ironman" * listing.ironman]
    about = listing.error or " · ".join(filter(None, facts))
    ui.label(detail, about, 12, dossier.STAMP if listing.error else dossier.PENCIL)
    go_on, drop = row(buttons, REST, 34, gap=5)
    label = "Open" if listing.error else "Epilogue" if listing.result else "Continue"
    opening = partial(open_campaign, app, listing.path)
    dossier.inked(ui, go_on, f"{label} {listing.title}", label, opening, quiet=bool(listing.result))
    asking = partial(_ask_to_discard, app, listing, discarded)
    dossier.tool(ui, drop, f"Discard {listing.title}", "trash-2", asking, "Discard this campaign")
