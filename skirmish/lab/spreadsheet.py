"""`--csv`: a row for each game, and a column for each fact."""

import codecs
import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from skirmish.files.storage import write_with_backup
from skirmish.lab.batch import Batch
from skirmish.lab.work import Played


class Spreadsheet:
    """The rows of a CSV file.

    Rows wait in `spool`, on disk, since the columns are known only when the last game is in. They are written
    batch by batch, however the games of several came in.
    """

    def __init__(self, spool: IO[bytes], batches: Iterable[Batch]) -> None:
        self._spool = spool
        self._columns = {batch: dict.fromkeys(("game", "seed", "variant", "error")) for batch in batches}
        self._runs: dict[Batch, list[list[int]]] = {batch: [] for batch in self._columns}
        """Where each run of a batch's rows begins and ends in the spool."""
        for batch in self._columns:
            batch.listener = self.add

    def add(self, batch: Batch, number: int, game: Played) -> None:
        variant = " ".join(batch.job.recipe.changes)
        row = {"game": number, "seed": batch.seed_of(number), "variant": variant, "error": game.error}
        row |= game.facts or {}
        self._columns[batch] |= dict.fromkeys(row)
        runs, start = self._runs[batch], self._spool.tell()
        if not runs or runs[-1][1] != start:
            runs.append([start, start])
        runs[-1][1] += self._spool.write(json.dumps(row).encode() + b"\n")

    def write(self, path: Path) -> Path | None:
        """Write the file. Gives the backup of the file that it replaced, if any."""
        return write_with_backup(path, self._lines())

    def _lines(self) -> Iterator[bytes]:
        yield codecs.BOM_UTF8  # Without it, Excel reads the file in the machine's old code page.
        columns = dict.fromkeys(chain.from_iterable(self._columns.values()))
        yield _line(columns)
        for start, end in chain.from_iterable(self._runs.values()):
            self._spool.seek(start)
            while self._spool.tell() < end:
                row = json.loads(self._spool.readline())
                yield _line(row.get(column, "") for column in columns)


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
