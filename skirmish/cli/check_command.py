import click

from skirmish.cli import shared
from skirmish.draw.fonts import font_warnings
from skirmish.files.errors import BadInput
from skirmish.files.opening import check_any


@click.command("check")
@click.argument("files", nargs=-1, required=True)
@shared.as_json
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Validate maps, scenarios, crews, teams, cells and saves."""
    reports = []
    for name in files:
        errors: list[str] = []
        warnings: list[str] = []
        try:
            warnings = check_any(name, font_warnings)
        except BadInput as error:
            errors = list(error.messages)
        reports.append({"file": name, "ok": not errors, "errors": errors, "warnings": warnings})
        for kind, messages in (("error", errors), ("warning", warnings)):
            for message in messages:
                click.echo(f"{kind}: {message}", err=True)
        if not errors and not as_json:
            click.echo(f"{name}: ok")
    if as_json:
        shared.print_json(reports)
    if not all(report["ok"] for report in reports):
        raise SystemExit(1)
