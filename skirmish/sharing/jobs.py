"""What the window has another process make. Each gives the contents of its files, and imports only what it needs."""

from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.files.saves.file import save_in
from skirmish.files.scenarios.loading import load_scenario

if TYPE_CHECKING:
    from skirmish.play.review import Review


def make_pack(scenario: str) -> list[bytes]:
    from skirmish.files.scenarios.packing import packed

    return [packed(load_scenario(scenario))]


def make_pdf(scenario: str, paper: str) -> list[bytes]:
    from skirmish.sharing.printing.booklet import booklet_of

    return [booklet_of(load_scenario(scenario), paper).data]


def make_report(save: bytes, side: str, review: "Review | None") -> list[bytes]:
    """Of a finished game: the page, and the GIF."""
    from skirmish.sharing.reporting.page import Terms, report_of

    report = report_of(save_in(save.decode(), Path("The game")), Terms(side, review=review))
    return [report.page, report.gif]
