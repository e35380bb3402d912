from pathlib import Path

import click

from skirmish.cli import batches, shared
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.storage import write_with_backup
from skirmish.lab import interrupts
from skirmish.lab.lineup import Lineup, lab_seating
from skirmish.lab.solving import Solution
from skirmish.lab.workers import Workers


@click.command("solve")
@click.argument("name", metavar="SCENARIO")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the orders here, for run --orders.")
@click.option("--games", type=batches.GAMES, default=200, show_default=True, help="Games in which it is measured.")
@batches.jobs
@batches.cluster
@shared.game_options
@shared.as_json
def command(
    name: str,
    output: Path | None,
    games: int,
    jobs: int | None,
    cluster: str | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the best plan, and write it as orders."""
    loaded = load_scenario(name, changes)
    solution = Solution(Lineup(loaded, lab_seating(loaded.scenario, bots), seed or 0), games)
    batches.check_outputs({"-o": output}, loaded)
    with interrupts.held(to_the_end=True):
        if stop := batches.run(solution.work, Workers(jobs, cluster), lambda: solution.status):
            batches.leave(stop, "Stopped before the plan was ready. Nothing was written.")
        written = False
        try:
            if output:
                shared.tell_backup(output, write_with_backup(output, solution.orders.encode()))
                written = True
        finally:  # What was found is told even if it cannot be written.
            if as_json:
                shared.print_json(solution.document())
            else:
                _tell(solution)
                click.echo(f"\nWrote {output}" if written else f"\n{solution.orders.rstrip()}")
            batches.tell_faults([solution.batch])


def _tell(solution: Solution) -> None:
    lineup, batch = solution.lineup, solution.batch
    click.echo(f"{lineup.loaded.title}: {lineup.matchup}")
    if batch.way:
        click.echo(f"\n{batch.way.name}")
        for number, step in enumerate(batch.way.steps, 1):
            click.echo(f"  {number}. {step}")
    wins = batch.share()
    silently = f", and {batch.silent.text} silently" if batch.silent.hits else ""
    side = lineup.scenario.sides[lineup.side]
    click.echo(f"\nSo played, the {side} win {wins.text} of {wins.games:,} games (95% interval {wins.span}){silently}.")
    click.echo("The orders are those of one game. They cannot adapt to other dice, so they may win less often.")
