"""The command line. Each command is a small module, imported only when it is wanted."""

import atexit
import gc
import os
from importlib import import_module

import click

from skirmish import __version__
from skirmish.cli.signs import spell_plainly_where_needed
from skirmish.files.errors import BadInput

COMMANDS = (
    "play",
    "resume",
    "replay",
    "list",
    "check",
    "run",
    "odds",
    "measure",
    "render",
    "balance",
    "solve",
    "tune",
    "lab",
    "edit",
    "import",
    "generate",
    "campaign",
    "quick",
    "pack",
    "print",
    "report",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}_command").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from skirmish.rules.schema import suggestion

            ctx.fail(f"No such command {args[0]!r}. {suggestion(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            for message in error.messages:
                click.echo(f"error: {message}", err=True)
            ctx.exit(1)


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="skirmish")
@click.pass_context
def skirmish(ctx: click.Context) -> None:
    """A tactical skirmish simulator. With no command, it opens the menu."""
    if ctx.invoked_subcommand is None:
        from skirmish.ui.app import App
        from skirmish.ui.router import screen_for
        from skirmish.ui.routes import ToMenu

        App(screen_for).run(ToMenu())


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # The arrays here are small, and a pool of BLAS threads only slows start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Otherwise Python takes a board's caches apart as it exits, which after a long batch takes most of a second.
    atexit.register(gc.freeze)
    spell_plainly_where_needed()
    skirmish(prog_name="skirmish")
