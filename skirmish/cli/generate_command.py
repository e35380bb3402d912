from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.cli.progress import progress
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.links import links_of
from skirmish.files.scenarios.rosters import find_roster
from skirmish.generator.codes import Decoded, decoded
from skirmish.generator.commissions import NOTCHES, Commission, seed_of_day
from skirmish.generator.difficulties import BANDS, CAREFUL_GAMES, UNMEASURED, USUAL
from skirmish.generator.filing import as_a_map, check_scenario_file, is_export, map_file, write_mission
from skirmish.generator.generating import Generated, Generation
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.missions.drafting import one_of
from skirmish.generator.places import KINDS
from skirmish.lab import interrupts
from skirmish.play.match import fresh_seed
from skirmish.systems import system_named

_NOT_TOGETHER = (
    ("seed", "today"),
    ("map_name", "kind"),
    *(("code", other) for other in ("system", "seed", "today", "difficulty", "kind", "map_name", "team", "unmeasured")),
)


@click.command("generate")
@click.argument("system", required=False)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The scenario to write.")
@click.option("--seed", type=int, help="The same seed gives the same mission; by default, a new one.")
@click.option("--difficulty", type=click.Choice(list(BANDS), case_sensitive=False), help=f"{USUAL} by default.")
@click.option("--place", "kind", metavar="KIND", help=f"One of: {', '.join(KINDS)}.")
@click.option("--map", "map_name", metavar="MAP", help="Set it on this map or Universal VTT export.")
@click.option("--team", metavar="NAME", help="Send this kept crew, team or cell.")
@click.option("--today", is_flag=True, help="The mission of the day.")
@click.option("--code", help="The mission that has this code. It needs no SYSTEM.")
@click.option("--unmeasured", is_flag=True, help="Write the first draft, and play no games.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to play in; by default, two if there are two cores.")
@shared.as_json
@click.pass_context
def command(
    ctx: click.Context,
    system: str | None,
    output: Path,
    seed: int | None,
    difficulty: str | None,
    kind: str | None,
    map_name: str | None,
    team: str | None,
    today: bool,
    code: str | None,
    unmeasured: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Make a new mission, of a measured difficulty."""
    _check_usage(ctx)
    with ExitStack() as stack:
        plan = None if map_name is None else map_file(map_name)
        request: Commission | Decoded
        if system is None:
            request = decoded(code or "")
            _check_output(output, [])
        else:
            seed = seed_of_day(date.today()) if today else fresh_seed() if seed is None else seed
            system = one_of(system, SYSTEMS, "system with missions")
            kind = None if kind is None else one_of(kind, KINDS, "kind of place")
            roster = None if team is None else _team_file(system, team)
            _check_output(output, [plan, roster])
            on = stack.enter_context(as_a_map(plan)) if plan else None
            request = Commission(system, seed, difficulty or USUAL, kind, on, roster, measured=not unmeasured)
        made = _generated(Generation(request), jobs)
        with interrupts.held(to_the_end=True):
            shared.refuse_to_overwrite(output, (link.target for link in links_of(made.data, output)), ())
            shared.tell_backup(output, write_mission(made.data, output, imported=bool(plan and is_export(plan))))
            _tell(made, output, seed, as_json=as_json)


def _check_usage(ctx: click.Context) -> None:
    given = {name for name, value in ctx.params.items() if value is not None and value is not False}
    spelt = {each.name: each.opts[-1] if each.opts[-1][0] == "-" else "SYSTEM" for each in ctx.command.params}
    for first, second in _NOT_TOGETHER:
        if {first, second} <= given:
            ctx.fail(f"{spelt[first]} cannot go with {spelt[second]}. Leave one out.")
    if not given & {"system", "code"}:
        ctx.fail(f"Give a SYSTEM ({', '.join(SYSTEMS)}), or a mission’s --code.")


def _team_file(system: str, name: str) -> Path:
    rules = system_named(system)
    if rules.carry_over.roster is None:
        raise BadInput(f"--team {name}: {rules.title} keeps no team from one mission to the next.")
    return find_roster(name, rules.carry_over.roster, [Path()], Path())


def _check_output(output: Path, inputs: list[Path | None]) -> None:
    shared.refuse_to_overwrite(output, inputs, ())
    check_scenario_file(output)


def _generated(generation: Generation, jobs: int | None) -> Generated:
    try:
        with closing(generation.work(jobs)) as steps, progress() as show:
            for _ in steps:
                words, done, found = generation.progress
                show(f"Try {len(found) + 1} · {words}", round(100 * done), 100)
    except KeyboardInterrupt as stop:
        from skirmish.cli.batches import leave  # It imports the lab, which an unmeasured mission does without.

        leave(stop, "Stopped before a mission was found. Nothing was written.")
    assert generation.result
    return generation.result


def _tell(made: Generated, output: Path, seed: int | None, *, as_json: bool) -> None:
    claim = made.ticket.claim
    if as_json:
        shared.print_json(
            {
                "path": str(output),
                "games": claim.games if claim else 0,
                "expert": claim and claim.expert,
                "careful": claim and claim.careful,
                "careful_games": CAREFUL_GAMES if claim else 0,
                "difficulty": claim and claim.difficulty,
                "title": made.title,
                "seed": seed,
                "code": made.code or None,
                "pressure": made.ticket.notch / NOTCHES,
                "risk": made.ticket.risk,
                "tried": [
                    {"title": title, "pressure": ticket.notch / NOTCHES, "wins": wins, "games": games, "flaw": flaw}
                    for title, ticket, (wins, games), flaw in made.misses
                ],
            }
        )
        return
    again = [*([] if seed is None else [f"Seed {seed}."]), *([f"Code {made.code}."] if made.code else [])]
    lines = (f"{made.title}: {made.data['blurb']}", claim.words if claim else UNMEASURED, " ".join(again))
    click.echo("\n".join((*lines, f"Wrote {output}")))
