"""The options and output that several commands have in common."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from skirmish.engine.values import Fact
from skirmish.files.errors import BadInput
from skirmish.files.storage import check_destination

if TYPE_CHECKING:
    from skirmish.files.saves.file import Save

F = TypeVar("F", bound=Callable[..., Any])

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")
changes = click.option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="Change the scenario or map.")
orders = click.option("--orders", type=click.Path(path_type=Path), help="A file of orders; all else is passed.")
reveal = click.option("--reveal", is_flag=True, help="Show everything of a game that two people have not finished.")
players = click.option(
    "--player", "players", multiple=True, metavar="NAME=FIGURE+...", help="Seat a player with some figures, or a side."
)
left = click.option("--leave", "left", multiple=True, metavar="FIGURE", help="Leave one figure to a bot.")
master = click.option(
    "--master", type=click.Choice(["open", "curtained"]), help="Seat a game master, in the open or behind a curtain."
)


def game_options(command: F) -> F:
    command = click.option("--bot", "bots", multiple=True, metavar="SIDE=NAME", help="Hand a side to a bot.")(command)
    return changes(click.option("--seed", type=int, help="The same seed gives the same game.")(command))


def plain(value: Fact) -> Fact:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def spelt(value: Fact) -> str:
    return str(value).lower() if isinstance(value, bool) else str(plain(value))


def print_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2))


def print_table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    # Names come from files, so nothing in them may be read as markup.
    Console(markup=False, highlight=False, emoji=False).print(table)


def guard_secrets(path: Path, save: "Save") -> None:
    if list(save.seats.values()).count("human") > 1 and save.keeps_secrets:
        raise BadInput(
            f"{path}: two people are still playing this game, and this would show their secrets. To see everything, "
            "add --reveal."
        )


def tell_backup(path: Path, backup: Path | None) -> None:
    if backup:
        click.echo(f"note: the old {path} is now {backup}.", err=True)


def check_output(output: Path, what: str, *suffixes: str) -> None:
    """Refuse a name that would mislead, or a place that cannot be written to, before any long work."""
    check_destination(output)
    if output.suffix.lower() not in suffixes:
        raise BadInput(f"{output}: this is to be {what}, so its name must end in {suffixes[0]}")


def refuse_to_overwrite(output: Path, inputs: Iterable[str | Path | None], pictures: Iterable[bytes]) -> None:
    for source in inputs:
        with suppress(OSError):
            if source and output.samefile(source):
                raise BadInput(f"{output}: this is one of the command’s own inputs. Name another file.")
    for picture in filter(None, pictures):
        with suppress(OSError):
            if output.is_file() and output.stat().st_size == len(picture) and output.read_bytes() == picture:
                raise BadInput(f"{output}: this is the map’s own picture. Name another file.")
