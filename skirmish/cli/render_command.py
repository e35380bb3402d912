import io
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.engine.game import Game
from skirmish.engine.scene import Scene
from skirmish.files.errors import BadInput
from skirmish.files.opening import Opened, open_any
from skirmish.files.saves.file import is_save, read_save
from skirmish.files.storage import write_with_backup
from skirmish.play.roll_call import Numbers
from skirmish.play.viewpoint import Viewpoint, looking_back
from skirmish.rules.schema import named
from skirmish.rules.system import Scenario


@click.command("render")
@click.argument("name", metavar="SCENARIO|MAP|SAVE")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The PNG file to write.")
@click.option("--size", type=click.IntRange(100, 8000), default=1680, help="Pixels along the longer side.")
@click.option("--as", "side", metavar="SIDE", help="Draw only what this side knows.")
@shared.reveal
@shared.changes
@shared.as_json
def command(
    name: str, output: Path, size: int, side: str | None, reveal: bool, changes: tuple[str, ...], as_json: bool
) -> None:
    """Draw a picture of the board."""
    import pygame

    from skirmish.draw.tabletop import picture

    opened = open_any(name, changes)
    if not reveal and side is None and is_save(source := Path(opened.sources[0])):
        shared.guard_secrets(source, read_save(source))
    boards = [stage.board for stage in opened.scenario.stages] if opened.scenario else [opened.board]
    shared.refuse_to_overwrite(output, opened.sources, [board.plan.image for board in boards])
    if output.suffix.lower() != ".png":
        raise BadInput(f"{output}: the picture is a PNG, so its name must end in .png")
    drawn, data = picture(opened.board, _scene(opened, side), (size, size)), io.BytesIO()
    pygame.image.save(drawn, data, "board.png")
    shared.tell_backup(output, write_with_backup(output, data.getvalue()))
    if as_json:
        shared.print_json({"path": str(output), "width": drawn.width, "height": drawn.height})
    else:
        click.echo(f"Wrote {output}")


def _scene(opened: Opened, side: str | None) -> Scene | None:
    scenario, world = opened.scenario, opened.world
    if scenario is None or world is None:
        if side is not None:
            raise BadInput(f"--as {side}: {opened.sources[0]} is a map, which has no sides. Name a scenario or a save.")
        return None
    if side is None:
        return _numbers(opened, scenario, None).in_scene(scenario.presenter.scene(scenario.presenter.revealed(world)))
    try:
        viewer = named(side, scenario.sides, "side")
    except ValueError as error:
        raise BadInput(f"--as {side}: {error}") from None
    return _numbers(opened, scenario, viewer).in_scene(scenario.presenter.scene(scenario.view(world, viewer)))


def _numbers(opened: Opened, scenario: Scenario, side: str | None) -> Numbers:
    """The defenders' numbers, as the window would show them."""
    if is_save(source := Path(opened.sources[0])):
        save = read_save(source)
        viewpoint = Viewpoint(save.loaded.scenario, save.game, side) if side else looking_back(save)
    else:
        viewpoint = Viewpoint(scenario, Game(scenario, scenario.start), side)
    return viewpoint.numbers_after(viewpoint.steps)
