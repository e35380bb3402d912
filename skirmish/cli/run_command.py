import re
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.engine.dice import ScriptedDice
from skirmish.engine.questions import Refused
from skirmish.engine.values import counted
from skirmish.files.errors import BadInput
from skirmish.files.orders import read_orders
from skirmish.files.scenarios import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import DEFAULT_BOT, ORDERS, Orders, seating
from skirmish.play.story import log_lines


@click.command("run")
@click.argument("name", metavar="SCENARIO")
@shared.orders
@click.option("--turns", type=click.IntRange(0, 1000), help="Stop when so many more turns have ended.")
@click.option("--dice", metavar="3,5,...", help="Every face to be rolled, in order.")
@shared.game_options
@shared.as_json
def command(
    name: str,
    orders: Path | None,
    turns: int | None,
    dice: str | None,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play without a window, and print the log."""
    loaded = load_scenario(name, changes)
    scenario = loaded.scenario
    written = Orders(read_orders(orders, scenario) if orders else ())
    match = Match(loaded, seating(scenario, bots, ORDERS if orders else DEFAULT_BOT), shared.some_seed(seed), written)
    _play(match, turns, dice)
    world, log = match.game.world, log_lines(match.game.events())
    if as_json:
        facts = {fact: shared.plain(value) for fact, value in scenario.facts(world).items()}
        shared.print_json({"facts": facts, "log": log, "seed": match.seed})
        return
    for line in log:
        click.echo(line if re.fullmatch(r"Turn \d+", line) else f"  {line}")
    outcome = scenario.verdict(world).title if world.over else "Stopped"
    click.echo(f"{outcome} after {counted(world.turn, 'turn')}. Seed {match.seed}.")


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
        raise BadInput(f"--dice: {reason} ({where}). Give a face for every die rolled, or stop with --turns.") from None
    if scripted.left:
        unused = ",".join(map(str, scripted.left))
        click.echo(f"warning: --dice: play stopped with these not rolled: {unused}", err=True)
