import click

from skirmish.editing.draft import open_draft


@click.command("edit")
@click.argument("name", metavar="[SCENARIO|MAP]", required=False)
def command(name: str | None) -> None:
    """Open the editor in the window. With no file, it begins on an empty table."""
    draft = open_draft(name) if name else None

    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToEditor

    App(screen_for).run(ToEditor(draft))
