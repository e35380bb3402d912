import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import click

from skirmish.cli import batches, shared
from skirmish.engine.values import sentence
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import read_plan
from skirmish.lab import findings, interrupts
from skirmish.lab.batch import Batch
from skirmish.lab.lineup import lab_seating
from skirmish.lab.spreadsheet import Spreadsheet
from skirmish.lab.study import Study
from skirmish.lab.variants import axes_of, every_combination
from skirmish.lab.workers import Workers


@click.command("balance")
@click.argument("name", metavar="SCENARIO")
@click.option("--games", type=batches.GAMES, default=200, show_default=True, help="Games of each variant.")
@batches.vary
@click.option("--styles/--no-styles", default=None, help="Set other styles against careful play; on with --report.")
@click.option("--rank", is_flag=True, help="Rank single changes by how far they move the result.")
@click.option("--probe/--no-probe", default=None, help="Deny things and nudge the watchers; on with --report.")
@batches.plans
@click.option("--csv", type=click.Path(path_type=Path), help="Write a row for each game.")
@click.option("--report", type=click.Path(path_type=Path), help="Write one HTML page with heat maps and charts.")
@batches.jobs
@batches.cluster
@shared.game_options
@shared.as_json
def command(
    name: str,
    games: int,
    vary: tuple[str, ...],
    styles: bool | None,
    rank: bool,
    probe: bool | None,
    orders: tuple[Path, ...],
    csv: Path | None,
    report: Path | None,
    jobs: int | None,
    cluster: str | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play many games, and see who wins and why."""
    loaded = load_scenario(name, changes)
    seats, plans = lab_seating(loaded.scenario, bots), [read_plan(path, loaded.scenario) for path in orders]
    study = Study(loaded, seats, seed or 0, games, heat=bool(report), facts=bool(csv), plans=plans)
    study.add_variants(every_combination(loaded, axes_of(vary)))
    if styles or (styles is None and report):
        study.add_styles(games)
    if rank:
        study.add_single_changes(games)
    if probe or (probe is None and report and study.at_least):
        study.add_probes(games)
    batches.check_outputs({"--csv": csv, "--report": report}, loaded, orders)
    with interrupts.held(to_the_end=True), tempfile.TemporaryFile() as spool:
        writers: dict[Path, Callable[[Path], Path | None]] = {}
        if csv:
            writers[csv] = Spreadsheet(spool, (study.base, *study.variants)).write
        if report:
            writers[report] = partial(_write_report, study)
        stop = batches.run(study.work, Workers(jobs, cluster), lambda: study.status)
        if isinstance(stop, BadInput) and not study.progress[0]:
            raise stop
        try:
            if as_json:
                shared.print_json(study.document())
            else:
                _summarise(study)
            batches.tell_faults(study.batches)
        finally:  # Printing fails if Ctrl+C has ended the other side of a pipe.
            failures = _write(writers, quietly=as_json)
        if failures:
            stop = BadInput(*(stop.messages if isinstance(stop, BadInput) else ()), *failures)
        if stop:
            batches.leave(stop, "Stopped after {:,} of {:,} games.".format(*study.progress))


def _write_report(study: Study, path: Path) -> Path | None:
    from skirmish.lab.report import write_report

    return write_report(study, path)


def _write(writers: Mapping[Path, Callable[[Path], Path | None]], *, quietly: bool) -> list[str]:
    """Write the outputs. Gives the reasons why any could not be written. One that fails does not cost the other."""
    backups, failures = {}, list[str]()
    for path, write in writers.items():
        try:
            backups[path] = write(path)
        except BadInput as error:
            failures += error.messages
    for path, backup in backups.items():
        shared.tell_backup(path, backup)
    if not quietly:
        for path in backups:
            click.echo(f"Wrote {path}")
    return failures


def _summarise(study: Study) -> None:
    base, name = study.base, study.scenario.sides[study.side]
    click.echo(f"{study.loaded.title}: {study.lineup.matchup}")
    click.echo(f"{study.progress[0]:,} games in {study.seconds:.1f} s, from seed {study.seed}.")
    if not (wins := base.share()).games:
        return
    lasts = f"{base.turns / wins.games:.1f} {base.turn_word}s"
    click.echo(f"\nThe {name} win {study.verdict} (95% interval {wins.span}), and a game lasts {lasts}.")
    rows = [(o.label, f"{o.share.hits:,}", o.share.text, o.share.span) for o in base.outcomes()]
    if base.errors:
        rows.append(("Errors", f"{base.errors:,}", "", ""))
    shared.print_table(("Result", "Games", "Share", "95% interval"), rows)
    if base.causes:
        words, usual = base.alarm_words, f"{base.turn_word} {base.alarm_turns.most_common(1)[0][0]}"
        click.echo(f"{sentence(words.first)} {words.comes} in {base.alarms.text} of games, most often in {usual}.")
        causes = [(cause, f"{share.hits:,}", share.text) for cause, share in base.alarm_causes()]
        shared.print_table(("Cause", "Games", "Share"), causes)
    if stages := base.by_stage():
        shared.print_table(
            ("Stage", "Games that reach it", f"{name} win it"),
            ((title, *(f"{share.hits:,} ({share.text})" for share in shares)) for title, *shares in stages),
        )
    _tell_of_ways(study, name)
    _compare("Variant", name, study.variants, base)
    _compare("Style", name, study.styles, study.careful)
    _compare("Single change", name, [batch for batch, _ in study.ranking()], base)
    _compare("Denied", name, [batch for batch, _ in study.worth()], base)
    if steadiness := study.steadiness():
        click.echo(steadiness)
    for warning in study.warnings():
        click.echo(f"Warning: {warning}")


def _tell_of_ways(study: Study, side: str) -> None:
    ways = [(way.name, way.batch.share(), way.batch.silent) for way in study.ways()]
    rungs = [(sentence(rung.name), rung.wins, rung.silent) for rung in study.ladder() if rung.wins.games]
    shown = None if study.scenario.stealthy else -1
    for heading, lines in (("Way in", ways), ("Player", rungs)):
        rows = [(name, f"{wins.games:,}", f"{wins.text} ({wins.span})", silent.text) for name, wins, silent in lines]
        if rows:
            shared.print_table((heading, "Games", f"{side} win", "Silently")[:shown], (row[:shown] for row in rows))
    if skill := findings.skill(study.ladder()):
        click.echo(skill)
    for trick in study.tricks():
        click.echo(f"A cheap trick: {trick.words}")
    for kind, names in findings.by_kind(study.scenario, study.unused()):
        click.echo(f"{kind} that no good plan uses: {names}.")


def _compare(heading: str, side: str, others: Sequence[Batch], base: Batch) -> None:
    rows = [
        (
            batch.label,
            f"{batch.played:,}",
            f"{batch.share().text} ({batch.share().span})",
            f"{shift.text} ({shift.span})",
        )
        for batch in others
        if (shift := batch.shift_from(base)).games
    ]
    if rows:
        shared.print_table((heading, "Games", f"{side} win", "Shift in points"), rows)
