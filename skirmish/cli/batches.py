"""What `balance` and `tune` have in common: their options, the progress bar, and Ctrl+C."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.cli.progress import progress
from skirmish.files.scenarios import Loaded
from skirmish.files.storage import check_destination
from skirmish.lab.batch import Batch
from skirmish.lab.workers import Work

INTERRUPTED = 130
GAMES = click.IntRange(1, 10_000_000)
_FAULTS_SHOWN = 10

jobs = click.option("--jobs", type=click.IntRange(1), help="Processes to play in; by default, one for each core.")
cluster = click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler's workers.")
vary = click.option("--vary", multiple=True, metavar="KEY=A,B", help="Try each of these values.")


def check_output(path: Path | None, loaded: Loaded) -> None:
    if path:
        shared.refuse_to_overwrite(path, loaded.sources, loaded.pictures)
        check_destination(path)


def run(work: Work, status: Callable[[], tuple[str, int, int]]) -> bool:
    """Whether it ran to its end. `status` gives the bar's words, the games played, and the games wanted."""
    with closing(work), _interruption() as stop, progress() as show:
        for _ in work:
            show(*status())
            if stop.is_set():
                return False
    return True


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    """The first Ctrl+C only asks for a stop, so that no game is half counted. A second stops at once."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return

    def ask(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


def tell_faults(batches: Iterable[Batch]) -> None:
    for batch in batches:
        if batch.errors:
            told = f"{batch.errors:,} of {batch.played:,} games met a fault, and are left out of the shares"
            click.echo(f"warning: {batch.label}: {told}.", err=True)
            for fault in batch.faults[:_FAULTS_SHOWN]:
                click.echo(f"  seed {fault.seed}: {fault.error}", err=True)
            if batch.errors > _FAULTS_SHOWN:
                click.echo("  --json lists more of their seeds.", err=True)
