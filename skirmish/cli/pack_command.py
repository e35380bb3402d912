from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.files.packs import SUFFIX
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.packing import packed
from skirmish.files.storage import write_with_backup


@click.command("pack")
@click.argument("name", metavar="SCENARIO")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The FILE.skirmish to write.")
@shared.changes
@shared.as_json
def command(name: str, output: Path, changes: tuple[str, ...], as_json: bool) -> None:
    """Put a scenario and all that it needs in one file."""
    loaded = load_scenario(name, changes)
    shared.refuse_to_overwrite(output, loaded.sources, loaded.pictures)
    shared.check_output(output, "a pack", SUFFIX)
    data = packed(loaded)
    shared.tell_backup(output, write_with_backup(output, data))
    if as_json:
        shared.print_json({"path": str(output), "bytes": len(data)})
    else:
        click.echo(f"Wrote {output}")
