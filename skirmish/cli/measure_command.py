import click

from skirmish.cli import shared
from skirmish.engine.values import Point, inches
from skirmish.files.errors import BadInput
from skirmish.files.opening import open_any
from skirmish.files.scenarios.orders import parse_point
from skirmish.geometry.board import Board


@click.command("measure", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="MAP")
@click.argument("points", nargs=2, metavar="X,Y X,Y")
@shared.changes
@shared.as_json
def command(name: str, points: tuple[str, str], changes: tuple[str, ...], as_json: bool) -> None:
    """Distance, sight, cover and the walk between two 1" bases."""
    if flag := next((word for word in (name, *points) if word.startswith("--")), None):
        raise click.NoSuchOption(flag)  # Unknown options are let through only for the sake of a point such as -2,3.
    opened = open_any(name, changes, maps_first=True)
    if opened.scenario and not (opened.scenario.at(opened.world) if opened.world else opened.scenario).system.mapped:
        raise BadInput(f"{name}: this is a chase, which has no map to measure on.")
    board = opened.board
    a, b = (_point(board, text) for text in points)
    found = board.measure(a, b, board.doors)
    for x, y in (a, b):
        if obstacle := board.footing.obstacle((x, y), board.doors.shut):
            click.echo(f"warning: a base at {x:g},{y:g} would be {obstacle}.", err=True)
    if as_json:
        shared.print_json(found._asdict())
        return
    apart = "on different storeys" if found.distance is None else f"{inches(found.distance)} edge to edge"
    click.echo(f"Distance: {apart}")
    click.echo(f"Sight:    {'yes' if found.sight else 'no'}")
    click.echo(f"Cover:    {found.cover}")
    click.echo(f"Walk:     {'no way through' if found.path is None else inches(found.path)}")


def _point(board: Board, text: str) -> Point:
    try:
        x, y = parse_point(text)
    except ValueError as error:
        raise BadInput(str(error)) from None
    width, height = board.plan.size
    if not (0 <= x <= width and 0 <= y <= height):
        raise BadInput(f"{text} is off the table, which is {width:g} by {height:g} inches.")
    return x, y
