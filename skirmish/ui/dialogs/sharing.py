"""Sending things out and taking them in: packs, printing, reports, and saves under a name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skirmish.draw.palette import DIM, RAISED, TEAL
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.packs import SUFFIX
from skirmish.files.saves.file import Save, save_pieces, write_save
from skirmish.files.scenarios.packing import Arrival, arrival_of
from skirmish.files.storage import made, stem_for, write_with_backup
from skirmish.play.executors import Local
from skirmish.sharing import jobs
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.files import NameDialog
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, aligned, column, row

if TYPE_CHECKING:
    from skirmish.play.review import Review

Job = Callable[[], list[bytes]]
_SWEEP = 1.6
"""The seconds in which the bar goes there and back."""


class Making(Dialog):
    """Waits for another process. The files are written here once it is done, so giving up leaves nothing behind."""

    stills = True

    def __init__(self, app: App, what: str, job: Job, paths: Sequence[Path], advice: str) -> None:
        super().__init__(app)
        self._what, self._paths, self._advice, self._waited = what, paths, advice, 0.0
        self._worker: Local | None = None
        self._made = Future[list[bytes]]()
        try:
            self._worker = Local(1, polite=True, urgent=True)
            self._made = self._worker.submit(job)
        except BrokenExecutor as error:
            self._made.set_exception(error)

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._made.done():
            self.close()
            guarded(self.app, f"The {self._what} was not made", self._write)

    def leave(self) -> str:
        if self._worker:
            self._worker.shutdown()
        return ""

    def _write(self) -> None:
        error = self._made.exception()
        if isinstance(error, BrokenExecutor):
            raise BadInput("The process that was to make it has died. Memory may be short.")
        if error and not isinstance(error, BadInput):
            raise BadInput(f"Skirmish met a fault of its own ({type(error).__name__}: {error}).")
        backups = [write_with_backup(*each) for each in zip(self._paths, self._made.result(), strict=True)]
        _tell_written(self.app, f"The {self._what} is ready", self._paths, backups, self._advice)

    def draw(self, ui: Ui) -> None:
        words, track, foot = column(ui.frame(f"Making the {self._what}", 460, 110, "hourglass"), 24, REST, 44)
        ui.label(words, "It takes a few seconds.", 14, DIM)
        ui.plate(track := aligned(track, track.width, 6), RAISED, 3)
        along = abs(2 * (self._waited / _SWEEP % 1) - 1)
        ui.plate(aligned(track, 90, 6, "start").move(along * (track.width - 90), 0), TEAL, 3)
        ui.button(row(foot, 120, align="end")[0], "Cancel", self.close)


def _tell_written(app: App, title: str, paths: Sequence[Path], backups: Sequence[Path | None], advice: str) -> None:
    def launch(*, locate: bool) -> None:
        if click.launch(str(paths[0]), locate=locate):
            app.toast("No program on this machine would open it.")

    kept = [f"What was there is now {backup.name}." for backup in backups if backup]
    buttons: list[tuple[str, Action]] = [("Done", lambda: None), ("Show the folder", partial(launch, locate=True))]
    if paths[0].suffix in (".pdf", ".html"):
        buttons.insert(1, ("Open it", partial(launch, locate=False)))
    app.open(Message(app, title, "\n".join((*map(str, paths), *kept, "", advice)), buttons, "circle-check"))


def _make(app: App, what: str, name: str, suffixes: Sequence[str], job: Job, advice: str) -> None:
    def begin(paths: Sequence[Path]) -> None:
        app.open(Making(app, what, job, paths, advice))

    app.open(NameDialog(app, f"Where shall the {what} go?", stem_for(name, what), suffixes, begin))


def offer_to_share(app: App, title: str, scenario: Path) -> None:
    sending = "Send it to a friend, who drops it on the window of Skirmish."
    printing = "Print it at 100%, or “actual size”. The game master’s pages come last."
    pack = partial(_make, app, "pack", title, [SUFFIX], partial(jobs.make_pack, str(scenario)), sending)
    buttons: list[tuple[str, Action]] = [("One file to send", pack)]
    for paper, name in (("a4", "A4"), ("letter", "Letter")):
        job = partial(jobs.make_pdf, str(scenario), paper)
        buttons.append((f"Print on {name}", partial(_make, app, "PDF", title, [".pdf"], job, printing)))
    text = (
        "One file holds it all: its maps, pictures, crew and later stages.\n\n"
        "Printing makes a PDF for real miniatures, with the map at true scale, sheets, cards and figures."
    )
    app.open(Message(app, f"Share {title}", text, [*buttons, ("Back", lambda: None)], "share-2"))


def offer_report(app: App, save: Save, side: str, review: Review | None) -> None:
    """Of a finished game."""
    job = partial(jobs.make_report, b"".join(save_pieces(save, Path("The game"))), side, review)
    advice = "The page opens in any browser, and needs no other file. The GIF is for posting."
    _make(app, "report", f"{save.loaded.title} report", [".html", ".gif"], job, advice)


def offer_to_save(app: App, save: Save) -> None:
    """Under a name, and anywhere."""
    folder, world = made(home() / "saves"), save.game.world

    def write(paths: Sequence[Path]) -> None:
        advice = "To play by post, send it to your friend, who drops it on the menu."
        if paths[0].parent == folder.absolute():
            advice = f"It is under “Saves and replays” on the menu. {advice}"
        _tell_written(app, "The game is saved", paths, [write_save(paths[0], save)], advice)

    name = stem_for(f"{save.loaded.title} {save.loaded.scenario.at(world).system.words.turn} {world.turn}", "game")
    app.open(NameDialog(app, "Save the game as", name, [".json"], write, folder))


class Installing(Dialog):
    """Takes in a pack, once it has been seen to be doing so."""

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self._path, self._seen = path, False

    def draw(self, ui: Ui) -> None:
        ui.label(ui.frame("Opening the pack", 460, 24, "package"), "It is checked before anything is kept.", 14, DIM)
        self._seen = True

    def update(self, seconds: float) -> None:
        if self._seen:
            self.close()
            guarded(self.app, "That pack will not open", self._look)

    def _look(self) -> None:
        arrival = arrival_of(self._path)
        if arrival.installed:
            self.app.screen.installed(arrival.path, f"{arrival.title} is already installed")
        elif arrival.earlier:
            text = (
                f"You have another pack called {arrival.earlier.name}. This may be a newer edition of it. "
                "If you replace it, the old one is kept as a backup."
            )
            buttons: list[tuple[str, Action]] = [
                ("Keep both", partial(self._install, arrival)),
                ("Replace it", partial(self._install, arrival, replacing=True)),
                ("Do not install it", lambda: None),
            ]
            self.app.open(Message(self.app, f"Install {arrival.title}?", text, buttons, "package"))
        else:
            self._install(arrival)

    def _install(self, arrival: Arrival, *, replacing: bool = False) -> None:
        def install() -> None:
            self.app.screen.installed(arrival.install(replacing=replacing), f"{arrival.title} is installed")

        guarded(self.app, "It was not installed", install)
