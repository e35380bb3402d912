"""A scenario's cover: the picture of its board, and what else the menu shows that needs its system to be imported.

Covers are made in another process and kept on disk. Any that cannot be read, or is out of date, is made again.
"""

import hashlib
import io
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame
from pydantic import ValidationError

from skirmish import __version__
from skirmish.engine.looks import Look
from skirmish.engine.scene import Scene
from skirmish.files.errors import BadInput
from skirmish.files.library import beside, home, stamp_of
from skirmish.files.scenarios.editions import edition_of
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.storage import made, sweep, write_atomically
from skirmish.play.executors import Local
from skirmish.play.medals import Medal, medals_of
from skirmish.rules.schema import Model
from skirmish.rules.system import Scenario

SIZE = (1280, 1280)
"""The most pixels of a picture, which is about as wide as it is shown at 1080p."""


class Facts(Model):
    edition: str
    medals: tuple[Medal, ...]
    book: str
    briefing: str
    turn: str
    """The book's word for one."""
    team: tuple[Look, ...]
    """The first side's, as they are drawn without pictures of the user's own."""
    picture: str
    """The name of its file, which is a digest of what it shows."""
    checksum: str
    """Of that file."""
    stamps: dict[str, str]
    """The size and time of each file that the scenario was read from, and of each folder that was searched."""


class Cover(NamedTuple):
    facts: Facts
    jpeg: bytes


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _folder() -> Path:
    return home() / "cache" / "covers"


def _facts_path(scenario: str) -> Path:
    return _folder() / f"{_digest(painter(), scenario)}.json"


@cache
def painter() -> str:
    """It changes with the release, and in a checkout with any change to the drawing."""
    return _digest(__version__, [stamp_of(path) for path in sorted(Path(__file__).parent.glob("*.py"))])


def _places(loaded: Loaded) -> Iterator[Path]:
    """The folders are there because a new file in one may hide a file that was used."""
    yield from map(Path, loaded.sources)
    yield from (home() / kind for kind in ("scenarios", "maps"))
    for (_, map_document), stage in zip(loaded.stages, loaded.scenario.stages, strict=True):
        if image := map_document.data.get("image"):
            yield beside(Path(map_document.source).parent, image)
        if roster := stage.system.carry_over.roster:
            yield home() / f"{roster.key}s"


def _kept_facts(scenario: str) -> Facts | None:
    with suppress(OSError, ValidationError):
        return Facts.model_validate_json(_facts_path(scenario).read_bytes())
    return None


def _kept_picture(facts: Facts) -> bytes:
    with suppress(OSError, ValueError):
        jpeg = (_folder() / Path(facts.picture).name).read_bytes()
        return jpeg if _checksum(jpeg) == facts.checksum else b""
    return b""


def kept_cover(scenario: str) -> Cover | None:
    """That of a scenario's file, if it is on disk and up to date."""
    facts = _kept_facts(scenario)
    if facts is None or any(stamp_of(Path(path)) != stamp for path, stamp in facts.stamps.items()):
        return None
    jpeg = _kept_picture(facts)
    return Cover(facts, jpeg) if jpeg else None


def _known(scenario: Scenario) -> Scene:
    return scenario.presenter.scene(scenario.view(scenario.start, next(iter(scenario.sides))))


def bare_board(scenario: Scenario, size: tuple[int, int] = SIZE) -> bytes:
    """The bare board, with its doors as the first side knows them. It has no figure, thing, mark or lock on it.

    Scenery is alike in every palette, so one picture serves for all.
    """
    from skirmish.draw.tabletop import picture
    from skirmish.geometry.board import Board

    data, plan, known = io.BytesIO(), scenario.board.plan, _known(scenario)
    unlettered = Board(plan._replace(zones=tuple(zone._replace(name="") for zone in plan.zones)))
    drawn = picture(unlettered, Scene(shut=known.shut, chart=known.chart, time=known.time), size)
    pygame.image.save(drawn, data, "cover.jpg")
    return data.getvalue()


def make_cover(file: str) -> Cover:
    """Make the cover of a scenario's file, and keep it if the disk allows. A picture that still fits is used again."""
    loaded, old = load_scenario(file), _kept_facts(file)
    stamps = {str(path): stamp_of(path) for path in _places(loaded)}
    edition, scenario, side = edition_of(loaded), loaded.scenario, next(iter(loaded.scenario.sides))
    known = _known(scenario)
    shows = (loaded.map_document.data, _checksum(loaded.pictures[0]), known.shut, known.chart, known.time)
    name = f"{_digest(painter(), file, *shows)}.jpg"
    jpeg = (old and old.picture == name and _kept_picture(old)) or bare_board(scenario)
    facts = Facts(
        edition=edition,
        medals=medals_of(scenario),
        book=scenario.system.title,
        briefing=scenario.file.briefing,
        turn=scenario.system.words.turn,
        team=tuple(sheet.look._replace(picture="") for sheet in known.sheets if sheet.side == side and sheet.look),
        picture=name,
        checksum=_checksum(jpeg),
        stamps=stamps,
    )
    with suppress(BadInput, OSError, ValueError):
        write_atomically(made(_folder()) / name, jpeg)
        write_atomically(_facts_path(file), facts.model_dump_json().encode())
        if old and old.picture != name:
            (_folder() / Path(old.picture).name).unlink()
    sweep(_folder())
    return Cover(facts, jpeg)


class Covers:
    """The covers of some scenarios, by their files. Nothing here waits for one to be made."""

    def __init__(self, scenarios: Iterable[str]) -> None:
        kept = {scenario: kept_cover(scenario) for scenario in scenarios}
        self.made = {scenario: cover for scenario, cover in kept.items() if cover}
        self.faulty: set[str] = set()
        """Those that will not load."""
        self._missing = [scenario for scenario, cover in kept.items() if not cover]
        self._executor: Executor | None = None
        self._making: tuple[str, Future[Cover]] | None = None

    def is_coming(self, scenario: str) -> bool:
        return scenario in self._missing

    def work(self, first: Iterable[str]) -> None:
        """Take in a cover that is ready, and ask for another: one of `first` if any of those is missing."""
        if self._making and self._making[1].done():
            self._take(*self._making)
        if self._making:
            return
        if not self._missing:
            self.close()
            return
        scenario = next((each for each in first if each in self._missing), self._missing[0])
        try:
            # It is urgent, or on a busy machine the cards would stay blank while the player looks at them.
            self._executor = self._executor or Local(1, polite=True, urgent=True)
        except BrokenExecutor:
            self._missing = []  # The menu works without them.
        else:
            self._making = (scenario, self._executor.submit(make_cover, scenario))

    def _take(self, scenario: str, future: Future[Cover]) -> None:
        self._making = None
        self._missing.remove(scenario)
        error = future.exception()
        if isinstance(error, BrokenExecutor):
            self.close()
        elif error:
            self.faulty.add(scenario)
        else:
            self.made[scenario] = future.result()

    def close(self) -> None:
        executor, self._executor, self._making = self._executor, None, None
        if executor:
            executor.shutdown(cancel_futures=True)
