"""A progress bar on the terminal, for any long command."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

Show = Callable[[str, int, int | None], None]

_QUIET_SECONDS = 0.5
"""Work that is shorter than this shows no bar."""
_REDRAW_SECONDS = 0.25


@contextmanager
def progress() -> Iterator[Show]:
    """Yields `show(words, done, total)`, which is cheap to call often. The total is None where it is not known.

    Short work shows nothing, and nor does any work if standard error is no terminal. The bar is wiped at the end.
    """
    if not sys.stderr.isatty():
        yield lambda words, done, total: None
        return
    with ExitStack() as stack:
        draw: Show | None = None
        due = monotonic() + _QUIET_SECONDS

        def show(words: str, done: int, total: int | None) -> None:
            nonlocal draw, due
            if monotonic() < due:
                return
            if draw is None:
                draw = stack.enter_context(_bar())
            draw(words, done, total)
            due = monotonic() + _REDRAW_SECONDS

        yield show


@contextmanager
def _bar() -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        BarColumn(24),
        TextColumn("{task.fields[count]}", style="progress.download"),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    # Redrawing by itself would take a thread, and a process with threads cannot safely fork workers.
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None, count="")

        def draw(words: str, done: int, total: int | None) -> None:
            count = f"{done:,}" if total is None else f"{done:,}/{total:,}"
            bar.update(task, description=words, completed=done, total=total, count=count, refresh=True)

        yield draw
