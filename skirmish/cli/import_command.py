from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.files.importing.converting import import_map


@click.command("import")
@click.argument("source", metavar="FILE", type=click.Path(path_type=Path, readable=False))
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The map to write, MAP.toml.")
@click.option("--cell", type=float, default=1.0, metavar="INCHES", help="The side of one square; 1 by default.")
@shared.as_json
def command(source: Path, output: Path, cell: float, as_json: bool) -> None:
    """Make a map from a Universal VTT export."""
    imported = import_map(source, output, cell)
    shared.tell_backup(imported.path, imported.backup)
    if as_json:
        shared.print_json({"path": str(imported.path), "notes": imported.notes})
    else:
        click.echo("\n".join([*imported.notes, f"Wrote {imported.path}"]))
