from pathlib import Path

import click

from skirmish.cli import batches, shared
from skirmish.engine.values import percent
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import read_plan
from skirmish.files.storage import unused
from skirmish.lab import interrupts
from skirmish.lab.batch import Batch
from skirmish.lab.lineup import Lineup, lab_seating
from skirmish.lab.tuning import TOLERANCE, Trial, Tuning, target_of
from skirmish.lab.variants import axes_of, smallest_first
from skirmish.lab.workers import Workers


@click.command("tune")
@click.argument("name", metavar="SCENARIO")
@click.option("--target", required=True, metavar="SIDE=SHARE", help="How often a side should win, such as agents=0.5.")
@click.option("--vary", multiple=True, required=True, metavar="KEY=A,B,C", help="Values that a key may be given.")
@click.option("--tolerance", type=click.FloatRange(0, 1), default=TOLERANCE, show_default=True, help="How near.")
@click.option("--games", type=batches.GAMES, default=200, show_default=True, help="Games of each candidate.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="By default, NAME-tuned.toml in this folder.")
@batches.plans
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
    orders: tuple[Path, ...],
    jobs: int | None,
    cluster: str | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the smallest change that meets a target."""
    loaded = load_scenario(name, changes)
    aim, seats = target_of(loaded.scenario, target, tolerance), lab_seating(loaded.scenario, bots)
    lineup = Lineup(loaded, seats, seed or 0, [read_plan(path, loaded.scenario) for path in orders])
    tuning = Tuning(lineup, games, target=aim, candidates=smallest_first(loaded, axes_of(vary)))
    batches.check_outputs({"-o": output}, loaded, orders)

    def status() -> tuple[str, int, int]:
        trial = tuning.trials[-1]
        batch, verb = (trial.fresh, "Confirming") if trial.fresh.played else (trial.search, "Trying")
        words, done, wanted = batch.status
        return f"{verb} {len(tuning.trials)} of {len(tuning.candidates)}: {batch.label} · {words}", done, wanted

    with interrupts.held(to_the_end=True):
        stop = batches.run(tuning.work, Workers(jobs, cluster), status)
        if isinstance(stop, BadInput) and not any(batch.played for batch in tuning.batches):
            raise stop
        written = None
        try:
            written = _write(tuning, output)
        finally:  # What was found is told even if it cannot be written.
            _tell(tuning, written, as_json=as_json)
        if stop:
            batches.leave(stop, "Stopped before the search ended. Nothing was written.")
    if not tuning.found:
        side, nearest = loaded.scenario.sides[aim.side], tuning.closest
        raise BadInput(
            f"None of these changes has the {side} win within {100 * tolerance:g} points of {percent(aim.share)}, so "
            "nothing was written. "
            + (f"The nearest is {nearest[1].label}, at {_share(nearest[1], aim.side)} games. " if nearest else "")
            + "Give --vary other values, or raise --tolerance or --games."
        )


def _share(batch: Batch, side: str) -> str:
    if not batch.played:
        return "Refused" if batch.refusal else ""
    share = batch.share(side)
    return f"{share.text} ({share.span}) of {share.games:,}"


def _verdict(tuning: Tuning, found: Trial) -> str:
    side, lineup = tuning.target.side, tuning.lineup
    bound = "" if not lineup.at_least else "at least " if side == lineup.side else "at most "
    return f"{found.fresh.label}: the {lineup.scenario.sides[side]} win {bound}{_share(found.fresh, side)} fresh games."


def _write(tuning: Tuning, output: Path | None) -> Path | None:
    loaded, found = tuning.loaded, tuning.found
    if not found:
        return None
    path = output or unused(Path(), f"{loaded.name}-tuned", ".toml")
    note = f"Tuned from {loaded.name}. {_verdict(tuning, found)}"
    shared.tell_backup(path, write_changed(loaded.changed(found.changes), path, note))
    return path


def _tell(tuning: Tuning, written: Path | None, *, as_json: bool) -> None:
    side = tuning.target.side
    if as_json:
        shared.print_json(tuning.document() | {"path": str(written) if written else None})
    else:
        rows = [(trial.search.label, _share(trial.search, side), _share(trial.fresh, side)) for trial in tuning.trials]
        shared.print_table(("Change", f"{tuning.loaded.scenario.sides[side]} win", "On fresh seeds"), rows)
        if tuning.found:
            click.echo(_verdict(tuning, tuning.found))
        if written:
            click.echo(f"Wrote {written}")
    batches.tell_faults(tuning.batches)
