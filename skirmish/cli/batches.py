"""What `balance`, `solve` and `tune` have in common: their options, their outputs, and being cut short."""

import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from itertools import combinations
from pathlib import Path
from typing import NoReturn

import click

from skirmish.cli import shared
from skirmish.cli.progress import progress
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.storage import check_destination
from skirmish.lab.batch import Batch
from skirmish.lab.workers import Work, Workers

INTERRUPTED = 130
"""The status with which a shell reports Ctrl+C."""
GAMES = click.IntRange(1, 10_000_000)
_FAULTS_SHOWN = 10

jobs = click.option("--jobs", type=click.IntRange(1), help="Processes to play in; by default, one for each core.")
cluster = click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler's workers.")
plans = click.option(
    "--orders", multiple=True, type=click.Path(path_type=Path), help="A plan of yours, to race the expert’s."
)
vary = click.option("--vary", multiple=True, metavar="KEY=A,B", help="Try each of these values.")


def check_outputs(outputs: Mapping[str, Path | None], loaded: Loaded, plans: Iterable[Path] = ()) -> None:
    """Refuse any output that cannot be written, or would replace an input. `outputs` has each flag's file."""
    named = {flag: path for flag, path in outputs.items() if path}
    for path in named.values():
        shared.refuse_to_overwrite(path, (*loaded.sources, *plans), loaded.pictures)
        check_destination(path)
    for first, second in combinations(named, 2):
        if _one_file(named[first], named[second]):
            raise BadInput(f"{named[first]}: {first} and {second} name the same file. Give each its own.")


def _one_file(first: Path, second: Path) -> bool:
    with suppress(OSError):
        return first.samefile(second)
    if sys.platform in ("win32", "darwin"):  # Their disks ignore case.
        return str(first.resolve()).casefold() == str(second.resolve()).casefold()
    return first.resolve() == second.resolve()


def run(
    work: Callable[[Workers], Work], workers: Workers, status: Callable[[], tuple[str, int, int]]
) -> BadInput | KeyboardInterrupt | None:
    """Do some work under a progress bar.

    Gives what cut it short, if anything did, so that the games so far can be told before `leave` is called.

    `status` gives the bar's words, the games played, and the games wanted.
    """
    try:
        with workers, closing(work(workers)) as steps, progress() as show:
            for _ in steps:
                show(*status())
    except (BadInput, KeyboardInterrupt) as stop:
        return stop
    return None


def leave(stop: BadInput | KeyboardInterrupt, words: str) -> NoReturn:
    click.echo(words, err=True)
    if isinstance(stop, BadInput):
        raise stop
    raise SystemExit(INTERRUPTED)


def tell_faults(batches: Iterable[Batch]) -> None:
    for batch in batches:
        if batch.errors:
            told = f"{batch.errors:,} of {batch.played:,} games met a fault, and are left out of the shares"
            click.echo(f"warning: {batch.label}: {told}.", err=True)
            for fault in batch.faults[:_FAULTS_SHOWN]:
                click.echo(f"  seed {fault.seed}: {fault.error}", err=True)
            if batch.errors > _FAULTS_SHOWN:
                click.echo("  --json lists more of their seeds.", err=True)
