from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.cli.progress import progress
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.storage import write_with_backup


@click.command("print")
@click.argument("name", metavar="SCENARIO")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The PDF file to write.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="A4 by default.")
@click.option("--seed", type=int, default=0, help="Settles a chart that is rolled for each game.")
@shared.changes
@shared.as_json
def command(name: str, output: Path, paper: str, seed: int, changes: tuple[str, ...], as_json: bool) -> None:
    """Make a PDF for play with real miniatures."""
    loaded = load_scenario(name, changes)
    shared.refuse_to_overwrite(output, loaded.sources, loaded.pictures)
    shared.check_output(output, "a PDF", ".pdf")

    from skirmish.draw.fonts import font_warnings
    from skirmish.sharing.printing.booklet import booklet_of

    with progress() as show:
        booklet = booklet_of(loaded, paper, seed, lambda pages: show("Pages", pages, None))
    for warning in font_warnings(name, [loaded.document.data, loaded.map_document.data]):
        click.echo(f"warning: {warning}", err=True)
    shared.tell_backup(output, write_with_backup(output, booklet.data))
    if as_json:
        sections = [{"title": title, "page": page} for title, page in booklet.sections]
        shared.print_json({"path": str(output), "paper": paper, "pages": booklet.pages, "sections": sections})
    else:
        click.echo("".join(f"Page {page}: {title}\n" for title, page in booklet.sections), nl=False)
        click.echo(f"Wrote {output}, of {booklet.pages} pages. Print it at 100%.")
