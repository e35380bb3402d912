import re
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.engine.dice import ScriptedDice
from skirmish.engine.values import Refused, counted
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.files.orders import read_orders
from skirmish.files.rosters import write_roster
from skirmish.files.saves import is_save, write_save
from skirmish.files.scenarios import load_scenario
from skirmish.files.storage import check_destination
from skirmish.play.keeping import open_save, saved
from skirmish.play.match import Match, fresh_seed
from skirmish.play.seats import DEFAULT_BOT, HUMAN, ORDERS, Orders, seating
from skirmish.play.story import log_lines


@click.command("run")
@click.argument("name", metavar="SCENARIO|SAVE")
@shared.orders
@click.option("--turns", type=click.IntRange(0, 1000), help="Stop when so many more turns have ended.")
@click.option("--dice", metavar="3,5,...", help="Every face to be rolled, in order.")
@click.option("--save", type=click.Path(path_type=Path), help="Save the game where it stops.")
@click.option("--keep", type=click.Path(path_type=Path), help="Write the crew, team or cell as the game leaves it.")
@shared.game_options
@shared.as_json
def command(
    name: str,
    orders: Path | None,
    turns: int | None,
    dice: str | None,
    save: Path | None,
    keep: Path | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play without a window, and print the log."""
    match = _match(name, orders, seed, bots, changes)
    scenario = match.scenario
    if save:
        check_destination(save)
        shared.refuse_to_overwrite(save, (orders, *match.loaded.sources), match.loaded.pictures)
    if keep:
        _check_keeping(match, keep, save, (orders, locate(name, "scenarios")))
    _play(match, turns, dice)
    if save:
        write_save(save, saved(match))
    if keep:
        _keep(match, keep)
    world, log = match.game.world, log_lines(match.game.events())
    if as_json:
        facts = {fact: shared.plain(value) for fact, value in scenario.facts(world).items()}
        shared.print_json({"facts": facts, "log": log, "seed": match.seed})
        return
    for line in log:
        click.echo(line if re.fullmatch(r"Turn \d+", line) else f"  {line}")
    outcome = scenario.verdict(world).title if world.over else "Stopped"
    click.echo(f"{outcome} after {counted(world.turn, 'turn')}. Seed {match.seed}.")


def _check_keeping(match: Match, keep: Path, save: Path | None, inputs: tuple[Path | None, ...]) -> None:
    """The roster's own file may be named, since that is how it goes on from game to game."""
    scenario = match.scenario
    if scenario.roster is None:
        raise BadInput(f"--keep: {scenario.system_title} keeps nobody from one game to the next. Use --save.")
    check_destination(keep)
    if save and save.resolve() == keep.resolve():
        raise BadInput(f"{keep}: --save and --keep both name it. Give each its own file.")
    stages = (document.source for stage in match.loaded.stages for document in stage)
    shared.refuse_to_overwrite(keep, (*inputs, *stages), match.loaded.pictures)


def _keep(match: Match, path: Path) -> None:
    data = match.scenario.kept(match.game.world)
    if data is None:
        why = "nobody is left to keep" if match.game.world.over else "the game is not over"
        click.echo(f"warning: --keep: {why}, so {path} was not written.", err=True)
    elif backup := write_roster(path, match.scenario, data):
        click.echo(f"note: --keep: the old {path} is now {backup}.", err=True)


def _match(name: str, orders: Path | None, seed: int | None, bots: tuple[str, ...], changes: tuple[str, ...]) -> Match:
    path = locate(name, "scenarios")
    save = open_save(path) if is_save(path) else None
    if save and changes:
        raise BadInput(f"{path}: --set changes a scenario, and this is a game already begun.")
    if save and save.notice:
        click.echo(f"warning: {save.notice}", err=True)
    loaded = save.loaded if save else load_scenario(name, changes)
    seats = dict.fromkeys(loaded.scenario.sides, ORDERS if orders else DEFAULT_BOT)
    if save and not orders:
        seats |= {side: seat for side, seat in save.seats.items() if seat not in (HUMAN, ORDERS)}
    seats = seating(loaded.scenario, bots, seats)
    written = Orders(read_orders(orders, loaded.scenario) if orders else ())
    if seed is None:
        seed = save.seed if save else fresh_seed()
    return Match(loaded, seats, seed, written, save.game if save else None)


def _play(match: Match, turns: int | None, dice: str | None) -> None:
    if dice is None:
        match.play(turns)
        return
    faces = re.findall(r"[^\s,]+", dice)
    if not all(re.fullmatch(r"[0-9]{1,3}", face) for face in faces):
        raise BadInput(f"--dice {dice}: write the faces as whole numbers, such as 3,5,1")
    match.dice = scripted = ScriptedDice(map(int, faces))
    try:
        match.play(turns)
    except Refused as reason:
        asked = match.game.question
        where = f"turn {match.game.world.turn}, “{asked.prompt if asked else ''}”"
        fix = "Give one face for every die rolled, in order, or stop sooner with --turns."
        raise BadInput(f"--dice: {reason} ({where}). {fix}") from None
    if scripted.left:
        unused = ",".join(map(str, scripted.left))
        click.echo(f"warning: --dice: play stopped with these not rolled: {unused}", err=True)
