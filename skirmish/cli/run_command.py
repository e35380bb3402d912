import re
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.engine.dice import ScriptedDice
from skirmish.engine.events import TurnBegan
from skirmish.engine.values import Refused, counted
from skirmish.engine.world import AnyWorld
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.files.saves.file import Save, is_save, write_save
from skirmish.files.saves.stakes import OVERRULED
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.scenarios.orders import Written, read_orders
from skirmish.files.scenarios.rosters import write_roster
from skirmish.files.scenarios.rulings import WrittenRuling, parse_ruling
from skirmish.files.storage import check_destination
from skirmish.play.autosaves import open_save, saved
from skirmish.play.match import Match, fresh_seed
from skirmish.play.overruling import is_at_a_lull
from skirmish.play.parties import party_of
from skirmish.play.seats import DEFAULT_BOT, HUMAN, ORDERS, Orders, seating
from skirmish.play.story import log_line, log_lines


@click.command("run")
@click.argument("name", metavar="SCENARIO|SAVE")
@shared.orders
@click.option("--turns", type=click.IntRange(0, 1000), help="Stop when so many more turns have ended.")
@click.option("--dice", metavar="3,5,...", help="Every face to be rolled, in order.")
@click.option("--save", type=click.Path(path_type=Path), help="Save the game where it stops.")
@click.option("--keep", type=click.Path(path_type=Path), help="Write the crew, team or cell as the game leaves it.")
@click.option("--rule", "rulings", multiple=True, metavar="RULING", help='Overrule the game: "turn 2: wound guard".')
@shared.left
@shared.reveal
@shared.game_options
@shared.as_json
def command(
    name: str,
    orders: Path | None,
    turns: int | None,
    dice: str | None,
    save: Path | None,
    keep: Path | None,
    rulings: tuple[str, ...],
    left: tuple[str, ...],
    reveal: bool,
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play without a window, and print the log."""
    path = locate(name, "scenarios")
    begun = _begun(path, changes, reveal=reveal) if is_save(path) else None
    match = _match(begun or load_scenario(name, changes), orders, seed, bots)
    scenario = match.scenario
    match.party = (begun.party if begun else match.party).leaving(party_of(scenario, match.game.world, (), left).bots)
    written = [parse_ruling(text, "--rule") for text in rulings]
    if save:
        check_destination(save)
        shared.refuse_to_overwrite(save, (orders, *match.loaded.sources), match.loaded.pictures)
    if keep:
        _check_keeping(match, keep, save, (orders, path))
    _play(match, turns, dice, written)
    if save:
        shared.tell_backup(save, write_save(save, _to_save(match, begun, bots)))
    if keep:
        _keep(match, keep)
    world, events = match.game.world, list(match.game.events())
    if as_json:
        facts = {fact: shared.plain(value) for fact, value in scenario.facts(world).items()}
        shared.print_json({"facts": facts, "log": log_lines(events), "seed": match.seed})
        return
    for event in events:
        if event.text:
            click.echo(event.text if isinstance(event, TurnBegan) else f"  {log_line(event)}")
    outcome = scenario.presenter.verdict(world).title if world.over else "Stopped"
    click.echo(f"{outcome} after {counted(world.turn, scenario.at(world).system.words.turn)}. Seed {match.seed}.")


def _check_keeping(match: Match, keep: Path, save: Path | None, inputs: tuple[Path | None, ...]) -> None:
    """Refuse a `--keep` that cannot be done.

    The roster's own file may be named, since that is how it goes on from game to game.
    """
    scenario = match.scenario
    if scenario.system.carry_over.roster is None:
        raise BadInput(f"--keep: {scenario.system.title} keeps nobody from one game to the next. Use --save.")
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
    else:
        shared.tell_backup(path, write_roster(path, match.scenario.system, data))


def _begun(path: Path, changes: tuple[str, ...], *, reveal: bool) -> Save:
    save = open_save(path)
    if changes:
        raise BadInput(f"{path}: --set changes a scenario, and this is a game already begun.")
    if not reveal:
        shared.guard_secrets(path, save)
    if save.notice:
        click.echo(f"warning: {save.notice}", err=True)
    return save


def _match(source: Save | Loaded, orders: Path | None, seed: int | None, bots: tuple[str, ...]) -> Match:
    save = source if isinstance(source, Save) else None
    loaded = source.loaded if isinstance(source, Save) else source
    seats = dict.fromkeys(loaded.scenario.sides, ORDERS if orders else DEFAULT_BOT)
    if save and not orders:
        seats |= {side: seat for side, seat in save.seats.items() if seat not in (HUMAN, ORDERS)}
    seats = seating(loaded.scenario, bots, seats)
    written = read_orders(orders, loaded.scenario) if orders else ()
    if seed is None:
        seed = save.seed if save else fresh_seed()
    if save:
        _warn_of_the_past(save.game.world, orders, written)
    return Match(loaded, seats, seed, Orders(written), save.game if save else None)


def _warn_of_the_past(world: AnyWorld, path: Path | None, orders: tuple[Written, ...]) -> None:
    played = world.turn if world.has_ended(world.turn) else world.turn - 1
    if past := [entry for entry in orders if entry.turn <= played]:
        told = f"turn {past[0].turn} has been played. {counted(len(past), 'order')} for the past will be left out"
        click.echo(f"warning: {path}, line {past[0].line}: {told}.", err=True)


def _to_save(match: Match, begun: Save | None, bots: tuple[str, ...]) -> Save:
    """What `--save` writes.

    Bots and orders only stand in for the people of a saved game, unless --bot hands a side over.
    """
    if begun is None or HUMAN not in begun.seats.values():
        return saved(match)
    seats = seating(match.scenario, bots, begun.seats)
    same_people = all((seats[side] == HUMAN) == (seat == HUMAN) for side, seat in begun.seats.items())
    stakes = begun.stakes.forfeited(OVERRULED if match.game.rulings else "bots played some of it")
    marks = (*begun.marks, *match.marks) if same_people else ()
    party = begun.party.on_sides([side for side, seat in seats.items() if seat == HUMAN])
    return begun._replace(seats=seats, seed=match.seed, marks=marks, stakes=stakes, party=party)


def _play_and_rule(match: Match, turns: int | None, rulings: list[WrittenRuling]) -> None:
    """Each ruling is made at the first lull of its turn, or with no turn, at the first of all."""
    game, last = match.game, match.last_of(turns)
    for ruling in sorted(rulings, key=lambda each: each.turn):
        while not (is_at_a_lull(game) and game.world.turn >= ruling.turn):
            if match.has_played(last) or not match.tick():
                why = "the game ended" if game.world.over else "play stopped"
                raise BadInput(f'--rule "{ruling.text}": {why} in turn {game.world.turn}, before it could be made.')
        try:
            match.rule(ruling.order)
        except Refused as reason:
            raise BadInput(f'--rule "{ruling.text}": {reason}{"" if str(reason).endswith("?") else "."}') from None
    match.play_until(last)


def _play(match: Match, turns: int | None, dice: str | None, rulings: list[WrittenRuling]) -> None:
    if dice is None:
        _play_and_rule(match, turns, rulings)
        return
    faces = re.findall(r"[^\s,]+", dice)
    if not all(re.fullmatch(r"[0-9]{1,3}", face) for face in faces):
        raise BadInput(f"--dice {dice}: write the faces as whole numbers, such as 3,5,1")
    match.dice = scripted = ScriptedDice(map(int, faces))
    try:
        _play_and_rule(match, turns, rulings)
    except Refused as reason:
        asked = match.game.question
        where = f"turn {match.game.world.turn}, “{asked.prompt if asked else ''}”"
        fix = "Give one face for every die rolled, in order, or stop sooner with --turns."
        raise BadInput(f"--dice: {reason} ({where}). {fix}") from None
    if scripted.left:
        unused = ",".join(map(str, scripted.left))
        click.echo(f"warning: --dice: play stopped with these not rolled: {unused}", err=True)
