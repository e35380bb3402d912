"""The dossier's other pages: what has happened this week, and the diary of every week, with its replays."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from pygame import FRect

from skirmish.campaign.cards import Dossier
from skirmish.campaign.state import Campaign, News, Report
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, TEAL, TONES, VERMILION, mix
from skirmish.engine.looks import Look
from skirmish.engine.values import Id
from skirmish.ui.screens.campaign.villain import LIEUTENANTS, draw_clock, draw_lieutenants
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.cards import draw_portrait
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.dossier import PENCIL, SHADED, heading, inked
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

_SIGNS = {"ours": "check", "theirs": "x", "chief": "skull", "attention": "!"}
"""So that good news is not told from bad by its colour alone."""


def latest(campaign: Campaign) -> tuple[Report | None, tuple[News, ...]]:
    """Last week's mission, if there was one, and the news from it onward."""
    report = next((each for each in campaign.reports[-1:] if each.week >= campaign.week - 1), None)
    news = tuple(each for each in campaign.news if each.week >= campaign.week - 1)
    if report and report.news and report.news[0] in news:
        news = news[news.index(report.news[0]) :]
    return report, news


def draw_news(
    ui: Ui, area: FRect, campaign: Campaign, dossier: Dossier, looks: Mapping[Id, Look], take_back: Action | None
) -> None:
    report, news = latest(campaign)
    page, foot = column(area, REST, 44 if take_back else 0)
    with ui.scrolling("campaign news", page, gutter=11) as stack:
        if report:
            _report(ui, stack.take(196, gap=14), report, campaign, looks)
        with stack.narrowed(5):
            heading(ui, stack, "What came of it" if report else "The latest")
            _items(ui, stack, news, 14)
            if coming := next(
                (step for step in dossier.steps if dossier.hours and not step.done and not campaign.result), None
            ):
                ui.fill(stack.take(1.5, gap=10), SHADED)
                face, words = row(stack.take(96), 96, REST, gap=14)
                draw_clock(ui, face, dossier)
                lines = Stack(padded(words, top=10))
                heading(ui, lines, dossier.plot)
                ui.write(lines, f"At {coming.hour} on the clock: {coming.text}.", 13, PENCIL)
            if dossier.lieutenants and stack.y + LIEUTENANTS + 14 < page.bottom:
                stack.skip(10)
                draw_lieutenants(ui, stack, dossier)
    if take_back:
        inked(ui, padded(foot, top=10), "Take it back", "Take that mission back", take_back, quiet=True)


def _report(ui: Ui, area: FRect, report: Report, campaign: Campaign, looks: Mapping[Id, Look]) -> None:
    ui.plate(area, INK, 5)
    stack = Stack(padded(area, x=16, top=14))
    ui.label(stack.take(16, gap=4), f"Week {report.week} · {report.place}", 11, DIM, "caps")
    line = stack.take(32)
    wide = ui.label(
        line, "WON" if report.won else "LOST", 27, TEAL if report.won else VERMILION, "title", anchor="right"
    )
    ui.label(padded(line, right=wide + 12), report.title.upper(), 25, CREAM, "title")
    ui.label(stack.take(18, gap=8), report.verdict, 13, mix(DIM, CREAM, 0.5))
    width = min(74, (stack.width + 6) / max(1, len(report.party)) - 6)
    for cell, who in zip(row(stack.take(96), *equal(len(report.party), width), gap=6), report.party, strict=True):
        member, (poster, name) = campaign.member(who), column(cell, REST, 22)
        draw_portrait(ui, poster, looks[who], "ours", out=member.status != "free")
        ui.label(name, member.name.split()[-1], 11, CREAM, "bold", anchor="centre")


def _items(ui: Ui, stack: Stack, news: Iterable[News], size: float) -> None:
    for each in news:
        sign = aligned(FRect(stack.x, stack.y, 18, size * 1.42), 17, 17)
        if each.tone in _SIGNS:
            ui.plate(sign, TONES["theirs" if each.tone == "chief" else each.tone], 9)
            ui.icon(_SIGNS[each.tone], *sign.center, 11, INK)
        else:
            ui.plate(sign.inflate(-11, -11), PENCIL, 3)
        stack.y = ui.paragraph(each.text, stack.x + 26, stack.y, stack.width - 26, size, colour=INK) + size * 0.6


def draw_story(ui: Ui, area: FRect, campaign: Campaign, dossier: Dossier) -> None:
    """For a villain with no clock and no lieutenants, as in a written campaign."""
    with ui.scrolling("campaign story", padded(area, x=5), gutter=16) as stack:
        if dossier.plot:
            heading(ui, stack, dossier.plot_heading)
            ui.write(stack, dossier.plot.upper(), 22, INK, "title")
            stack.skip(10)
        heading(ui, stack, "How it began")
        ui.write(stack, "".join(news.text for news in campaign.news[:1]), 15, INK)


def draw_diary(
    ui: Ui, area: FRect, campaign: Campaign, has_replay: Callable[[int], bool], watch: Callable[[int], object]
) -> None:
    """The latest week comes first."""
    with ui.scrolling("campaign diary", padded(area, x=5), gutter=16) as stack:
        for week in range(campaign.week, 0, -1):
            news = [each for each in campaign.news if each.week == week]
            missions = [(number, each) for number, each in enumerate(campaign.reports) if each.week == week]
            if not (news or missions):
                continue
            heading(ui, stack, f"Week {week}")
            for number, report in missions:
                _mission(ui, stack.take(54, gap=10), report, partial(watch, number) if has_replay(number) else None)
            _items(ui, stack, news, 13)
            stack.skip(10)


def _mission(ui: Ui, area: FRect, report: Report, watch: Action | None) -> None:
    ui.plate(area, SHADED, 8)
    sign, words, button = row(padded(area, x=10, y=10), 34, REST, 74, gap=9)
    ui.plate(sign, INK, 17)
    ui.icon("star" if report.won else "x", *sign.center, 18, GOLD if report.won else VERMILION)
    title, detail = column(words, 19, REST)
    ui.label(title, report.title, 17, INK, "title")
    ui.label(detail, f"{'Won' if report.won else 'Lost'} · {report.place}", 12, PENCIL)
    if watch:
        inked(ui, button, f"Replay: week {report.week}", "Replay", watch)
