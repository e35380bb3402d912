import shlex

import click

from skirmish.cli import batches, shared
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.lineup import lab_seating
from skirmish.lab.session import GAMES, LabSession


@click.command("lab")
@click.argument("name", metavar="SCENARIO")
@click.option("--games", type=batches.GAMES, default=GAMES, show_default=True, help="Games behind the result.")
@batches.jobs
@shared.game_options
def command(
    name: str, games: int, jobs: int | None, seed: int | None, bots: tuple[str, ...], changes: tuple[str, ...]
) -> None:
    """Open the balance lab in the window."""
    loaded = load_scenario(name, changes)
    session = LabSession(loaded, lab_seating(loaded.scenario, bots), seed or 0, games, jobs)

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToLab

    app = App(screen_for)
    app.run(ToLab(session))
    if app.running:  # Ctrl+C closed the window, with no chance to ask what should be kept.
        _tell(session)


def _tell(session: LabSession) -> None:
    study, wins = session.study, session.study.base.share()
    if wins.games:
        side = study.scenario.sides[study.side]
        click.echo(f"The {side} win {study.verdict} of {wins.games:,} games (95% interval {wins.span}).")
    if session.changes:
        click.echo("Your changes: " + " ".join(f"--set {shlex.quote(change)}" for change in session.changes))
