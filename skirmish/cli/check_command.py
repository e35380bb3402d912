from contextlib import suppress

import click

from skirmish.campaign.listings import is_campaign
from skirmish.cli import shared
from skirmish.draw.fonts import font_warnings
from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.library import locate
from skirmish.files.opening import check_any


def _checked(name: str) -> list[str]:
    """A file's warnings. The rules of campaigns and skirmishes are imported only for one of theirs."""
    path, data = None, {}
    with suppress(BadInput):  # `check_any` says what is wrong with it.
        path = locate(name, "scenarios", "maps", "campaigns", "forces")
        data = {} if is_campaign(path) else Document.read(path).data
    if path and is_campaign(path):
        from skirmish.campaign.file import CampaignFile

        CampaignFile.open(path).check()
        return []
    if path and data.keys() & {"chapters", "endings"}:
        from skirmish.campaign.written import read_story

        return read_story(path).warnings + font_warnings(str(path), data)
    if path and "troops" in data and "map" not in data:
        from skirmish.generator.skirmishes.forces import read_force

        read_force(Document.read(path))
        return font_warnings(str(path), data)
    return check_any(name, font_warnings)


@click.command("check")
@click.argument("files", nargs=-1, required=True)
@shared.as_json
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Validate maps, scenarios, crews, teams, cells, forces, saves and campaigns."""
    reports = []
    for name in files:
        errors: list[str] = []
        warnings: list[str] = []
        try:
            warnings = _checked(name)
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
