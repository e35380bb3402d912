"""What `balance` and `tune` have in common: their options, the progress bar, and Ctrl+C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic

import click

from skirmish.cli import shared
from skirmish.files.scenarios import Loaded
from skirmish.files.storage import check_destination
from skirmish.lab.batch import Batch
from skirmish.lab.workers import Work

INTERRUPTED = 130
GAMES = click.IntRange(1, 10_000_000)
_FAULTS_SHOWN = 10
_REDRAW_SECONDS = 0.25

jobs = click.option("--jobs", type=click.IntRange(1), help="Processes to play in; by default, one for each core.")
cluster = click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler's workers.")
vary = click.option("--vary", multiple=True, metavar="KEY=A,B", help="Try each of these values.")


def check_output(path: Path | None, loaded: Loaded) -> None:
    if path:
        shared.refuse_to_overwrite(path, loaded.sources, loaded.pictures)
        check_destination(path)


def run(work: Work, status: Callable[[], tuple[str, int, int]]) -> bool:
    """Whether it ran to its end. `status` gives the bar's words, the games played, and the games wanted."""
    with closing(work), _interruption() as stop, _bar() as show:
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


@contextmanager
def _bar() -> Iterator[Callable[[str, int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda words, played, wanted: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        BarColumn(24),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    # Redrawing by itself would take a thread, and then the workers could not be forked.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        task, drawn = progress.add_task("Starting", total=None), 0.0

        def show(words: str, played: int, wanted: int) -> None:
            nonlocal drawn
            progress.update(task, description=words, completed=played, total=wanted)
            if monotonic() - drawn >= _REDRAW_SECONDS:
                progress.refresh()
                drawn = monotonic()

        yield show


def tell_faults(batches: Iterable[Batch]) -> None:
    for batch in batches:
        if batch.errors:
            told = f"{batch.errors:,} of {batch.played:,} games met a fault, and are left out of the shares"
            click.echo(f"warning: {batch.label}: {told}.", err=True)
            for fault in batch.faults[:_FAULTS_SHOWN]:
                click.echo(f"  seed {fault.seed}: {fault.error}", err=True)
            if batch.errors > _FAULTS_SHOWN:
                click.echo("  --json lists more of their seeds.", err=True)
