import click

from skirmish.cli import shared
from skirmish.files.scenarios.listings import listings


@click.command("list")
@shared.as_json
def command(as_json: bool) -> None:
    """List the shipped scenarios and your own."""
    found = listings()
    if as_json:
        shared.print_json([dict(zip(listing._fields[:4], listing, strict=False)) for listing in found])
    else:
        shared.print_table(("Name", "Title", "System"), (listing[:3] for listing in found))
