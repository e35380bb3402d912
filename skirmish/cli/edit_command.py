import click

from skirmish.editing.draft import new_draft, open_draft
from skirmish.files.errors import BadInput
from skirmish.rules.schema import named
from skirmish.systems import SYSTEMS


@click.command("edit")
@click.argument("name", metavar="[SCENARIO|MAP]", required=False)
@click.option("--system", default="", metavar="NAME", help="The game that a map, or an empty table, is for.")
def command(name: str | None, system: str) -> None:
    """Open the editor in the window. With no file, it begins on an empty table."""
    try:
        system = system and named(system, SYSTEMS, "system")
    except ValueError as error:
        raise BadInput(f"--system: {error}") from None
    draft = open_draft(name, system) if name else new_draft(system or next(iter(SYSTEMS)))

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToEditor

    App(screen_for).run(ToEditor(draft))
