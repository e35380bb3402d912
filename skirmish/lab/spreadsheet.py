"""`--csv`: a row for each game, and a column for each fact."""

import codecs
import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from skirmish.files.storage import write_with_backup
from skirmish.lab.batch import Batch
from skirmish.lab.work import Played


class Spreadsheet:
    """The rows of a CSV file.

    Rows wait in `spool`, on disk, since the columns are known only when the last game is in.
    """

    def __init__(self, spool: IO[str]) -> None:
        self._spool = spool
        self._columns = dict.fromkeys(("game", "seed", "variant", "error"))

    def add(self, batch: Batch, number: int, game: Played) -> None:
        variant = " ".join(batch.job.recipe.changes)
        row = {"game": number, "seed": batch.seed_of(number), "variant": variant, "error": game.error}
        row |= game.facts or {}
        self._columns |= dict.fromkeys(row)
        self._spool.write(json.dumps(row) + "\n")

    def write(self, path: Path) -> Path | None:
        """Write the file. Gives the backup of the file that it replaced, if any."""
        return write_with_backup(path, self._lines())

    def _lines(self) -> Iterator[bytes]:
        yield codecs.BOM_UTF8  # Without it, Excel reads the file in the machine's old code page.
        yield _line(self._columns)
        self._spool.seek(0)
        for row in map(json.loads, self._spool):
            yield _line(row.get(column, "") for column in self._columns)


def _line(values: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(map(_cell, values))
    return text.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # A spreadsheet would run it as a formula, even with the wide signs of East Asian text.
    return value
