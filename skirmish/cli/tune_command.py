from pathlib import Path

import click

from skirmish.cli import batches, shared
from skirmish.engine.values import percent
from skirmish.files.errors import BadInput
from skirmish.files.rewriting import write_changed
from skirmish.files.scenarios import load_scenario
from skirmish.files.storage import unused
from skirmish.lab.batch import Batch
from skirmish.lab.tuning import TOLERANCE, Tuning, target_of
from skirmish.lab.variants import axes_of, smallest_first
from skirmish.lab.workers import Workers
from skirmish.play.seats import seating


@click.command("tune")
@click.argument("name", metavar="SCENARIO")
@click.option("--target", required=True, metavar="SIDE=SHARE", help="How often a side should win, such as agents=0.5.")
@click.option("--vary", multiple=True, required=True, metavar="KEY=A,B,C", help="Values that a key may be given.")
@click.option("--tolerance", type=click.FloatRange(0, 1), default=TOLERANCE, show_default=True, help="How near.")
@click.option("--games", type=batches.GAMES, default=200, show_default=True, help="Games of each candidate.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="By default, NAME-tuned.toml in this folder.")
@batches.jobs
@batches.cluster
@shared.game_options
@shared.as_json
def command(
    name: str,
    target: str,
    vary: tuple[str, ...],
    tolerance: float,
    games: int,
    output: Path | None,
    jobs: int | None,
    cluster: str | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the smallest change that meets a target."""
    loaded = load_scenario(name, changes)
    aim, seats = target_of(loaded.scenario, target, tolerance), seating(loaded.scenario, bots)
    tuning = Tuning(loaded, seats, seed or 0, games, aim, smallest_first(loaded, axes_of(vary)))
    batches.check_output(output, loaded)

    def status() -> tuple[str, int, int]:
        trial = tuning.trials[-1]
        batch, verb = (trial.fresh, "Confirming") if trial.fresh.played else (trial.search, "Trying")
        return f"{verb} {len(tuning.trials)} of {len(tuning.candidates)}: {batch.label}", batch.played, batch.games

    def told(batch: Batch) -> str:
        share = batch.share(aim.side)
        return f"{share.text} ({share.span}) of {share.games:,}" if batch.played else "Refused" * bool(batch.refusal)

    with Workers(jobs, cluster) as workers:
        finished = batches.run(tuning.work(workers), status)
    side, found = loaded.scenario.sides[aim.side], tuning.found
    if not as_json:
        rows = [(trial.search.label, told(trial.search), told(trial.fresh)) for trial in tuning.trials]
        shared.print_table(("Change", f"{side} win", "On fresh seeds"), rows)
    batches.tell_faults(tuning.batches)
    verdict = f"{found.fresh.label}: the {side} win {told(found.fresh)} fresh games." if found else ""
    if found:
        output = output or unused(Path(), f"{loaded.name}-tuned", ".toml")
        write_changed(loaded.changed(found.changes), output, f"Tuned from {loaded.name}. {verdict}")
    if as_json:
        shared.print_json(tuning.document() | {"path": str(output) if found else None})
    elif found:
        click.echo(f"{verdict}\nWrote {output}")
    if not finished:
        click.echo("Stopped before the search ended. Nothing was written.", err=True)
        raise SystemExit(batches.INTERRUPTED)
    if not found:
        nearest = tuning.closest
        raise BadInput(
            f"None of these changes has the {side} win within {100 * tolerance:g} points of {percent(aim.share)}, so "
            "nothing was written. "
            + (f"The nearest is {nearest[1].label}, at {told(nearest[1])} games. " if nearest else "")
            + "Give --vary other values, or raise --tolerance or --games."
        )
