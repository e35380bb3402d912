"""The record: the best games that have been played of each scenario, and their medals."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from skirmish.files.document import FORMAT, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.saves.stakes import REWINDS, UNLIMITED, Rewinds
from skirmish.files.storage import made, unused, write_atomically
from skirmish.rules.schema import Label, Model, Text, Whole, one_of

WON, SILENT, UNHURT, SWIFT = MEDALS = ("won", "silent", "unhurt", "swift")
_PATIENCE = 3
"""The seconds to wait for another window, which needs the file for a hundredth of one."""


class Result(Model):
    """One finished game. `edition` says what it was a game of, and `scenario` what that was then called."""

    scenario: Text
    edition: Label
    verdict: Label
    won: bool
    turns: Annotated[Whole, Field(ge=0, le=100_000)]
    medals: tuple[Annotated[str, one_of("medal", MEDALS)], ...] = ()
    rewinds: Rewinds = UNLIMITED
    hard: bool = False
    seed: Whole = 0

    @property
    def merit(self) -> tuple[int, ...]:
        """The greater is the better. Of two lost games neither is, so the later stands."""
        if not self.won:
            return (0,)
        return (1, len(self.medals), self.hard, self.strictness, -self.turns)

    @property
    def strictness(self) -> int:
        return list(REWINDS).index(self.rewinds)


class Record(Model):
    format: Whole = FORMAT
    games: tuple[Result, ...] = ()
    """The oldest first."""

    def of(self, edition: str) -> list[Result]:
        return [game for game in self.games if game.edition == edition]

    def best(self, edition: str) -> Result | None:
        return max(reversed(self.of(edition)), key=lambda game: game.merit, default=None)

    def holders(self, edition: str) -> dict[str, Result]:
        """For each medal that has been earned, the first game that earned it with the fewest rewinds allowed."""
        games = sorted(self.of(edition), key=lambda game: (game.strictness, game.hard), reverse=True)
        return {medal: game for game in reversed(games) for medal in game.medals}

    def with_game(self, result: Result) -> "Record":
        """Of its edition, only the best game and those that hold a medal are kept."""
        if result in self.games:
            return self
        every = Record(games=(*self.games, result))
        worthy = [every.best(result.edition), *every.holders(result.edition).values()]
        return Record(games=tuple(game for game in every.games if game.edition != result.edition or game in worthy))


def record_path() -> Path:
    return home() / "record.toml"


def read_record() -> Record:
    """Raises `BadInput` if the file is damaged, or from a later release."""
    if not os.path.lexists(record_path()):
        return Record()
    document = Document.read(record_path())
    document.check_format()
    return document.validated(Record)


def add_to_record(result: Result) -> Record:
    """Gives the record as it then stands. A file that cannot be read is never written over."""
    from skirmish.files.toml_writer import fresh_text

    with _to_ourselves():
        before = read_record()
        after = before.with_game(result)
        if after != before:
            write_atomically(record_path(), fresh_text(after.model_dump()).encode())
    return after


def set_record_aside() -> Path | None:
    """Rename a file that cannot be read, so that a new one can begin. Gives its new name."""
    with _to_ourselves():
        with suppress(BadInput):
            read_record()
            return None  # It has been mended meanwhile, or another window has begun a new one.
        aside = unused(home(), "old-record", ".toml")
        try:
            return record_path().rename(aside)
        except OSError as error:
            raise BadInput(f"{record_path()}: it cannot be renamed: {error.strerror or error}.") from None


@contextmanager
def _to_ourselves() -> Iterator[None]:
    """Keeps other windows from changing the file between its reading and its writing."""
    from filelock import FileLock, Timeout  # It is slow to import, and the menu only reads.

    lock = FileLock(made(home()) / ".record.lock", timeout=_PATIENCE)
    try:
        lock.acquire()
    except Timeout:
        raise BadInput(f"{record_path()}: another Skirmish is writing it, and has not finished.") from None
    except (OSError, NotImplementedError):
        pass  # On a disk that has no locks, the result must still be kept.
    try:
        yield
    finally:
        lock.release()
