import click

from skirmish.cli import shared
from skirmish.files.saves.party import NO_MASTER
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.parties import party_of
from skirmish.play.seats import HUMAN, seating, side_named


@click.command("play")
@click.argument("name", metavar="SCENARIO")
@click.option("--human", "humans", multiple=True, metavar="SIDE", help="Play this side. Give it twice for hot-seat.")
@click.option("--watch", is_flag=True, help="Let bots play every side.")
@shared.players
@shared.left
@shared.master
@shared.game_options
def command(
    name: str,
    humans: tuple[str, ...],
    watch: bool,
    players: tuple[str, ...],
    left: tuple[str, ...],
    master: str | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
) -> None:
    """Play a scenario in the window."""
    if watch and (humans or players):
        raise click.UsageError(
            f"--watch means that nobody plays, so it cannot go with --{'human' if humans else 'player'}."
        )
    loaded = load_scenario(name, changes)
    sides = [side_named(loaded.scenario, side, "--human") for side in humans]
    party = party_of(loaded.scenario, loaded.scenario.start, players, left, master or NO_MASTER)
    sides += [player.side for player in party.players]
    if not sides and not watch:
        sides = list(loaded.scenario.sides)[:1]
    seats = seating(loaded.scenario, bots, seating(loaded.scenario) | dict.fromkeys(sides, HUMAN))
    if (humans or players) and any(seats[side] != HUMAN for side in sides):
        raise click.UsageError(f"A side cannot be given to both --{'human' if humans else 'player'} and --bot.")

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToBriefing

    App(screen_for).run(ToBriefing(loaded, seats, seed, party))
