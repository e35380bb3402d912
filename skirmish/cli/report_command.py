from pathlib import Path
from typing import TYPE_CHECKING

import click

from skirmish.cli import shared
from skirmish.cli.progress import Show, progress
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import Save
from skirmish.files.storage import write_with_backup
from skirmish.play.autosaves import open_save
from skirmish.rules.schema import named

if TYPE_CHECKING:
    from skirmish.sharing.reporting.page import Terms


@click.command("report")
@click.argument("path", metavar="SAVE", type=click.Path(path_type=Path, readable=False))
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The HTML file to write.")
@click.option("--gif", type=click.Path(path_type=Path), help="Also write the moving picture as a file.")
@click.option("--as", "side", metavar="SIDE", help="Tell it for this side: if it is unfinished, as that side knows it.")
@click.option("--games", type=click.IntRange(1, 10_000), help="Games for each chance. By default, what time allows.")
@click.option("--expert", is_flag=True, help="Have the expert review a finished game. It can take minutes.")
@shared.reveal
@shared.as_json
def command(
    path: Path,
    output: Path,
    gif: Path | None,
    side: str | None,
    games: int | None,
    expert: bool,
    reveal: bool,
    as_json: bool,
) -> None:
    """Tell a saved game on one page."""
    if expert and games:
        raise click.UsageError("--expert chooses its own number of games, so it does not go with --games.")
    save = open_save(path)
    for file, what, suffixes in ((output, "a web page", (".html", ".htm")), (gif, "a GIF", (".gif",))):
        if file:
            shared.refuse_to_overwrite(file, [path], save.loaded.pictures)
            shared.check_output(file, what, *suffixes)
    terms = _terms(path, save, side, reveal=reveal)._replace(games=games or 0)
    if expert and not save.game.world.over:
        raise BadInput(f"--expert: {path} is not finished, and he reviews only a game that is.")

    from skirmish.sharing.reporting.page import report_of

    with progress() as show:
        report = report_of(save, _reviewed(save, terms, show) if expert else terms, show)
    for file, data in ((output, report.page), (gif, report.gif)):
        if file:
            shared.tell_backup(file, write_with_backup(file, data))
    if as_json:
        chances = [
            {"turn": turn, "chance": chance.value, "margin": chance.margin, "games": played}
            for turn, chance, played in report.chances.points
        ]
        files = {"path": str(output), "gif": gif and str(gif)}
        shared.print_json(files | {"side": terms.side, "pictured": report.pictured, "chances": chances})
    else:
        click.echo(f"Wrote {output}" + (f" and {gif}" if gif else ""))


def _terms(path: Path, save: Save, side: str | None, *, reveal: bool) -> "Terms":
    from skirmish.sharing.reporting.page import usual_terms

    terms = usual_terms(save)
    if side is not None:
        try:
            terms = terms._replace(side=named(side, save.loaded.scenario.sides, "side"))
        except ValueError as error:
            raise BadInput(f"--as {side}: {error}") from None
    elif not reveal:
        try:
            shared.guard_secrets(path, save)
        except BadInput as error:
            raise BadInput(f"{error} For what one side knows, add --as SIDE.") from None
    return terms._replace(blind=terms.blind and not reveal)


def _reviewed(save: Save, terms: "Terms", show: Show) -> "Terms":
    from skirmish.sharing.reporting.chances import expert_reviews

    for review in expert_reviews(save, terms.side):
        show("The expert’s games", review.games, None)
        terms = terms._replace(review=review)
    return terms
