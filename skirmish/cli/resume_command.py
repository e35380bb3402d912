from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.files.errors import BadInput
from skirmish.play.autosaves import kept_saves, open_save, resumed
from skirmish.play.parties import party_of, reseat
from skirmish.play.seats import side_named


@click.command("resume")
@click.argument("path", metavar="[SAVE]", required=False, type=click.Path(path_type=Path))
@click.option("--human", "humans", multiple=True, metavar="SIDE", help="Play this side, whoever played it before.")
@shared.players
@shared.left
@shared.master
def command(
    path: Path | None, humans: tuple[str, ...], players: tuple[str, ...], left: tuple[str, ...], master: str | None
) -> None:
    """Continue a saved game; by default, the newest autosave."""
    path = path or next((kept.path for kept in kept_saves() if kept.automatic), None)
    if path is None:
        raise BadInput("There is no autosave yet. Start a game with: skirmish play villa-volkov")
    save = open_save(path)
    scenario = save.loaded.scenario
    party = party_of(scenario, save.game.world, players, left, master or save.party.master)
    sides = [*(side_named(scenario, side, "--human") for side in humans), *(player.side for player in party.players)]
    match = resumed(save, sides)
    reseat(match, party if players else match.party.leaving(party.bots).model_copy(update={"master": party.master}))

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToTable

    App(screen_for).run(ToTable(match, save.notice))
