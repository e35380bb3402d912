from pathlib import Path

import click

from skirmish.files.errors import BadInput
from skirmish.play.autosaves import kept_saves, open_save, resumed
from skirmish.play.seats import side_named


@click.command("resume")
@click.argument("path", metavar="[SAVE]", required=False, type=click.Path(path_type=Path))
@click.option("--human", "humans", multiple=True, metavar="SIDE", help="Play this side, whoever played it before.")
def command(path: Path | None, humans: tuple[str, ...]) -> None:
    """Continue a saved game; by default, the newest autosave."""
    path = path or next((kept.path for kept in kept_saves() if kept.automatic), None)
    if path is None:
        raise BadInput("There is no autosave yet. Start a game with: skirmish play villa-volkov")
    save = open_save(path)
    match = resumed(save, [side_named(save.loaded.scenario, side, "--human") for side in humans])

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToTable

    App(screen_for).run(ToTable(match, save.notice))
