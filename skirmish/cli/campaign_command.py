from pathlib import Path

import click

from skirmish.campaign.beginning import begin
from skirmish.campaign.books import SYSTEMS
from skirmish.campaign.file import CampaignFile, Damaged
from skirmish.campaign.listings import is_campaign
from skirmish.campaign.showing import epilogue, week_words
from skirmish.campaign.state import Campaign
from skirmish.campaign.written import begin_written
from skirmish.cli import shared
from skirmish.cli.progress import progress
from skirmish.files.errors import BadInput
from skirmish.files.library import library_files, locate
from skirmish.files.storage import check_destination
from skirmish.play.match import fresh_seed
from skirmish.rules.names import squashed
from skirmish.rules.schema import suggestion


@click.command("campaign")
@click.argument("name", metavar="[SYSTEM|FILE]", required=False)
@click.option("--seed", type=int, help="The same seed gives the same campaign.")
@click.option("--team", metavar="NAME", help="Begin with a kept crew, team or cell.")
@click.option("--ironman", is_flag=True, help="Allow no rewinds, and no going back.")
@click.option("--auto", is_flag=True, help="Let bots play it out, with no window.")
@click.option("--save", type=click.Path(path_type=Path), help="Keep the campaign in this new file.")
@click.option("--recover", is_flag=True, help="Put the last good save in the place of a damaged one.")
@shared.as_json
def command(
    name: str | None,
    seed: int | None,
    team: str | None,
    ironman: bool,
    auto: bool,
    save: Path | None,
    recover: bool,
    as_json: bool,
) -> None:
    """Play a campaign: a new one, a written one, or one that was begun."""
    if as_json and not auto:
        raise click.UsageError("--json tells how bots played a campaign, so it needs --auto.")
    if name is None and not (auto or save or team or ironman or recover or seed is not None):
        _open_window(None)
        return
    if save:
        check_destination(save)
    name = name or SYSTEMS[0]
    system = next((each for each in SYSTEMS if squashed(each) == squashed(name)), "")
    path = None if system else _located(name)
    file = None
    if path and is_campaign(path):
        if team or ironman or seed is not None:
            raise click.UsageError("--seed, --team and --ironman are for a new campaign, and this one has begun.")
        file = _opened(path, recover=recover)
        campaign = file.campaign
    elif recover:
        raise click.UsageError("--recover is for the file of a campaign that has begun.")
    elif path and team:
        raise click.UsageError("A written campaign names its own team, so it cannot go with --team.")
    else:
        seed = fresh_seed() if seed is None else seed
        campaign = (
            begin_written(path, seed, ironman=ironman) if path else begin(system, seed, team=team, ironman=ironman)
        )
    if save:
        file = file.copied(save) if file else CampaignFile.create(campaign, save)
    if auto:
        # A player's own campaign is never played out for him unless he has asked for a copy.
        _report(_played_out(campaign, file if save else None), as_json=as_json)
    else:
        _open_window(file or CampaignFile.create(campaign))


def _located(name: str) -> Path:
    try:
        return locate(name, "campaigns")
    except BadInput:
        if Path(name).suffix or len(Path(name).parts) > 1 or Path(name).exists():
            raise
        advice = suggestion(name, [*SYSTEMS, *library_files("campaigns")])
        raise BadInput(
            f'There is no system with campaigns, written campaign or file called "{name}". {advice}'
        ) from None


def _opened(path: Path, *, recover: bool) -> CampaignFile:
    try:
        return CampaignFile.open(path)
    except Damaged as error:
        if recover:
            return CampaignFile.recover(path)
        raise BadInput(str(error) + " To go on from there, add --recover." * error.last_good) from None


def _open_window(file: CampaignFile | None) -> None:
    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToCampaign, ToCampaigns

    App(screen_for).run(ToCampaign(file) if file else ToCampaigns())


def _played_out(campaign: Campaign, file: CampaignFile | None) -> Campaign:
    from skirmish.campaign.auto import play_out

    with progress() as show:
        for after in play_out(campaign, file=file):
            campaign = after
            show(f"{campaign.title}: {week_words(campaign).lower()}", len(campaign.reports), None)
    return campaign


def _report(campaign: Campaign, *, as_json: bool) -> None:
    if as_json:
        missions = [
            {"name": each.title, "result": each.result, "grade": each.grade, "week": each.week, "won": each.won}
            for each in campaign.reports
        ]
        head = {"result": campaign.result or "unfinished", "title": campaign.title, "seed": campaign.seed}
        shared.print_json(head | {"weeks": campaign.week, "money": campaign.money, "missions": missions})
        return
    click.echo(f"{campaign.title}, against {campaign.villain.person.name} (seed {campaign.seed})")
    for report in campaign.reports:
        click.echo(f"\nWeek {report.week}: {report.title}. {report.verdict}.")
        for news in report.news:
            click.echo(f"  {news.text}")
    if not campaign.result:
        click.echo(f"\nThe bots gave up in week {campaign.week}, with no ending reached.")
        return
    ending = epilogue(campaign)
    click.echo("\n\n".join(("", ending.title, *ending.paragraphs))[1:])
    shared.print_table(
        ("Roll of honour", "Record", "Fate"), ((each.name, each.record, each.fate) for each in ending.roll)
    )
