from pathlib import Path

import click

from skirmish.files.errors import BadInput
from skirmish.play.autosaves import first_difference, open_save


@click.command("replay")
@click.argument("path", metavar="SAVE", type=click.Path(path_type=Path))
@click.option("--verify", is_flag=True, help="Without a window, check that today's rules give the same game.")
def command(path: Path, verify: bool) -> None:
    """Watch a saved game."""
    save = open_save(path)
    if verify:
        if (step := first_difference(save.game)) is not None:
            turn = save.game.world_after(step).turn
            raise BadInput(
                f"{path}: today’s rules differ from this game at step {step + 1}, in turn {turn}. It can "
                "still be watched."
            )
        click.echo(f"All {len(save.game.journal)} steps match.")
        return

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToMenu

    App(screen_for).run(ToMenu(watch=save))
