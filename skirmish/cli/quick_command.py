from contextlib import ExitStack, closing
from pathlib import Path

import click

from skirmish.cli import batches, shared
from skirmish.cli.progress import progress
from skirmish.files.library import library_files
from skirmish.files.scenarios.links import links_of
from skirmish.generator.filing import as_a_map, check_scenario_file, is_export, map_file, write_mission
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.missions.drafting import one_of
from skirmish.generator.places import KINDS
from skirmish.generator.skirmishes.books import FIGHTS, USUAL_FIGHT
from skirmish.generator.skirmishes.drafting import Skirmish, draft_skirmish, loaded_from
from skirmish.generator.skirmishes.forces import KEPT_IN, USUAL_POINTS, force_named, points_of, usual_forces
from skirmish.generator.skirmishes.weighing import GAMES, Odds, Weighing
from skirmish.lab import interrupts
from skirmish.lab.workers import Workers
from skirmish.play.match import fresh_seed
from skirmish.systems import system_named


@click.command("quick")
@click.argument("system")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The scenario to write.")
@click.option("--fight", metavar="KIND", default=USUAL_FIGHT, help=f"One of: {', '.join(FIGHTS)}.")
@click.option("--map", "map_name", metavar="MAP", help="Fight on this map or Universal VTT export.")
@click.option("--place", "kind", metavar="KIND", help=f"Or in a new place: {', '.join(KINDS)}.")
@click.option("--force", "forces", multiple=True, metavar="NAME", help="The first side’s, and then the second’s.")
@click.option("--points", type=click.IntRange(1, 1000), default=USUAL_POINTS, help="The size of a ready-made force.")
@click.option("--fog", is_flag=True, help="Each side sees only what its figures see.")
@click.option("--seed", type=int, help="The same seed gives the same skirmish; by default, a new one.")
@click.option("--games", type=click.IntRange(0, 100_000), default=GAMES, help="For the estimate; 0 makes none.")
@click.option("--even", is_flag=True, help="Make the change that the estimate offers.")
@batches.jobs
@shared.as_json
@click.pass_context
def command(
    ctx: click.Context,
    system: str,
    output: Path,
    fight: str,
    map_name: str | None,
    kind: str | None,
    forces: tuple[str, ...],
    points: int,
    fog: bool,
    seed: int | None,
    games: int,
    even: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Set up a quick skirmish, and say how even it is."""
    if map_name is not None and kind is not None:
        ctx.fail("--map cannot go with --place. Leave one out.")
    if len(forces) > 2:
        ctx.fail("A skirmish has two sides, so give --force twice at most.")
    if even and not games:
        ctx.fail("--even needs an estimate, so it cannot go with --games 0.")
    system, fight = one_of(system, SYSTEMS, "system with skirmishes"), one_of(fight, tuple(FIGHTS), "kind of fight")
    kind = None if kind is None else one_of(kind, KINDS, "kind of place")
    first, second = (
        *(force_named(system, name, points) for name in forces),
        *usual_forces(system, points)[len(forces) :],
    )
    plan = None if map_name is None else map_file(map_name)
    shared.refuse_to_overwrite(output, [plan, *forces, *library_files(KEPT_IN).values()], ())
    check_scenario_file(output)
    with ExitStack() as stack:
        on = stack.enter_context(as_a_map(plan)) if plan else None
        skirmish = Skirmish(system, (first, second), fight, on, kind, fresh_seed() if seed is None else seed, fog)
        weighing = Weighing(skirmish, loaded_from(draft_skirmish(skirmish)).scenario, games)
        if games:
            _weigh(weighing, jobs, games)
        made = weighing.remedy.skirmish if even and weighing.remedy else skirmish
        data = draft_skirmish(made)
        with interrupts.held(to_the_end=True):
            shared.refuse_to_overwrite(output, (link.target for link in links_of(data, output)), ())
            shared.tell_backup(output, write_mission(data, output, imported=bool(plan and is_export(plan))))
    if as_json:
        shared.print_json({"path": str(output), "title": data["name"]} | _document(weighing, made))
    else:
        click.echo("\n".join((data["name"], *_lines(weighing, made), f"Seed {made.seed}. Wrote {output}")))


def _weigh(weighing: Weighing, jobs: int | None, games: int) -> None:
    try:
        with Workers(jobs) as workers, closing(weighing.work(workers)) as steps, progress() as show:
            for _ in steps:
                show("Trying changes" if weighing.weighed else "Playing it", weighing.odds.games, games)
    except KeyboardInterrupt as stop:
        batches.leave(stop, "Stopped before the estimate was made. Nothing was written.")


def _lines(weighing: Weighing, made: Skirmish) -> list[str]:
    names, odds = list(system_named(made.system).sides.values()), weighing.odds
    lines = [
        f"{name}: {force.name}, {points_of(made.system, force.troops)} points: {force.words}"
        for name, force in zip(names, weighing.skirmish.forces, strict=True)
    ]
    if odds.games:
        low, high = odds.bounds
        lines.append(f"{names[0]}: {odds.share:.0%} of {odds.games} games ({low:.0%} to {high:.0%}). {weighing.words}")
    if weighing.remedy:
        done = "To make that change, add --even." if made == weighing.skirmish else "That change was made."
        lines.append(f"{weighing.remedy_words} {done}")
    return lines


def _odds(odds: Odds) -> dict[str, object]:
    return {"games": odds.games, "draws": odds.draws, "share": odds.share if odds.games else None}


def _document(weighing: Weighing, made: Skirmish) -> dict[str, object]:
    sides, remedy = list(system_named(made.system).sides), weighing.remedy
    forces = {
        side: {"name": force.name, "points": points_of(made.system, force.troops), "troops": force.troops}
        for side, force in zip(sides, made.forces, strict=True)
    }
    change = remedy and {
        "side": sides[remedy.side],
        "made": made != weighing.skirmish,
        **remedy.change._asdict(),
        **_odds(remedy.odds),
    }
    return {"seed": made.seed, "forces": forces, **_odds(weighing.odds), "change": change}
