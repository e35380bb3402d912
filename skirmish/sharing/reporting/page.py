"""Putting a game's report together."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import NamedTuple

from skirmish.draw.cast import portrait
from skirmish.draw.palette import TEAL, TONES, code
from skirmish.draw.web import address, address_of, page_from
from skirmish.engine.events import Overruled, TurnBegan
from skirmish.engine.scene import Goal
from skirmish.engine.values import counted, percent, sentence, signed
from skirmish.files.saves.file import Save
from skirmish.play.review import ROUGH_GAMES, Review
from skirmish.play.seats import HUMAN
from skirmish.play.story import log_line, luck_of
from skirmish.play.viewpoint import Viewpoint, looking_back
from skirmish.rules.stages import is_getaway
from skirmish.rules.system import Verdict
from skirmish.sharing.reporting.chances import Chances, Estimating, reviewed
from skirmish.sharing.reporting.chapters import Chapter, chapters_of, that_mattered
from skirmish.sharing.reporting.pictures import Film, Painter

SECONDS = 6.0
"""Unless a number of games is asked for, bots play on until a report has taken so long."""
_MOST_PORTRAITS = 12
_FATES = {"active": "", "escaped": "Got out"}

Tell = Callable[[str, int, int | None], object]


class Terms(NamedTuple):
    """What a report is to be."""

    side: str
    """Whose chance is charted."""
    blind: bool = False
    """Whether it has only what that side knows."""
    games: int = 0
    review: Review | None = None


class Report(NamedTuple):
    page: bytes
    gif: bytes
    pictured: list[int]
    """The turns that have a picture."""
    chances: Chances


def usual_terms(save: Save) -> Terms:
    """An unfinished game is told as its player knows it, or as the first side does."""
    people = [side for side, seat in save.seats.items() if seat == HUMAN]
    return Terms((people or list(save.loaded.scenario.sides))[0], blind=not save.game.world.over)


def report_of(save: Save, terms: Terms, tell: Tell = lambda *_: None) -> Report:
    scenario, world = save.loaded.scenario, save.game.world
    viewpoint = Viewpoint(scenario, save.game, terms.side) if terms.blind else looking_back(save)
    chapters = chapters_of(viewpoint)
    verdict = scenario.presenter.verdict(world) if world.over else None
    with _chances(save, chapters, terms, tell) as finish:
        stills, gif = _pictures(viewpoint, chapters, save.loaded.title, verdict, tell)
        tell("The chance of winning", 0, None)
        chances = finish()
    events = [event for chapter in chapters for event in chapter.events]
    page = page_from(
        "skirmish.sharing.reporting",
        "page.html",
        title=save.loaded.title,
        scenario=scenario,
        side=scenario.sides[terms.side],
        blind=terms.blind,
        verdict=verdict,
        overruled=any(isinstance(event, Overruled) for event in events),
        colour=code(TONES[verdict.tone] if verdict else TEAL),
        turns=world.turn,
        turn_word=scenario.at(world).system.words.turn,
        # The seed settles the dice that are still to be rolled.
        seed=save.seed if world.over and not save.own_dice else None,
        team=list(_team(viewpoint, chapters, terms.side)),
        goals=list(_goals(viewpoint, chapters, terms.side if terms.blind else "")),
        film=address("image/gif", gif),
        chapters=[(chapter, stills.get(place), _log(chapter)) for place, chapter in enumerate(chapters)],
        chances=chances,
        luck={name: luck_of(events, side) for side, name in scenario.sides.items()},
        counted=counted,
        percent=percent,
        signed=signed,
    )
    return Report(page, gif, [chapters[place].turn for place in stills], chances)


def _chances(
    save: Save, chapters: list[Chapter], terms: Terms, tell: Tell
) -> AbstractContextManager[Callable[[], Chances]]:
    if terms.review and terms.review.games >= ROUGH_GAMES:
        return nullcontext(partial(reviewed, save, terms.side, terms.review))
    estimating = Estimating(save, chapters, terms.side, blind=terms.blind)
    if terms.games:
        return nullcontext(partial(estimating.from_games, terms.games, lambda n: tell("Games", n, terms.games)))
    return estimating.within(SECONDS)


def _pictures(
    viewpoint: Viewpoint, chapters: list[Chapter], title: str, verdict: Verdict | None, tell: Tell
) -> tuple[dict[int, str], bytes]:
    """The stills by their chapters' places, and the GIF."""
    painter, mattered, stills = Painter(viewpoint), that_mattered(chapters), {}
    film = Film(painter, title, len(chapters))
    for place, chapter in enumerate(chapters):
        words = verdict.title if verdict and chapter is chapters[-1] else chapter.headline
        film.add(place, chapter, words, mattered=place in mattered)
        if place in mattered:
            stills[place] = address_of(painter.still(chapter), "jpeg")
        tell("Pictures", place + 1, len(chapters))
    return stills, film.gif()


def _log(chapter: Chapter) -> list[str]:
    return [log_line(event) for event in chapter.events if event.text and not isinstance(event, TurnBegan)]


def _stage_ends(chapters: list[Chapter]) -> dict[int, int]:
    """The steps after which each stage was left, or stands."""
    return {chapter.stage: chapter.steps.stop for chapter in chapters}


def _team(viewpoint: Viewpoint, chapters: list[Chapter], side: str) -> Iterator[tuple[str, str, str]]:
    """Each one's name, portrait and fate, as the last stage before any getaway left him."""
    steps = max(end for stage, end in _stage_ends(chapters).items() if not is_getaway(viewpoint.scenario, stage))
    pieces = viewpoint.view_after(steps).pieces
    people = [(s, s.look) for s in viewpoint.scene_after(steps).sheets if s.side == side and s.look]
    for sheet, look in people[:_MOST_PORTRAITS]:
        status = getattr(pieces.get(sheet.id), "status", "active")
        out = sheet.out and status != "escaped"
        fates = (_FATES.get(status, sentence(status)), "hurt" if not out and sheet.health[0] < sheet.health[1] else "")
        fate = sentence(", ".join(filter(None, fates))) or ("Out" if out else "Fit")
        yield sheet.name, address_of(portrait(look, (156, 180), sheet.tone, out=out), "jpeg"), fate


def _goals(viewpoint: Viewpoint, chapters: list[Chapter], only: str) -> Iterator[tuple[str, list[Goal]]]:
    scenario, ends = viewpoint.scenario, _stage_ends(chapters)
    for side, name in scenario.sides.items():
        for stage, steps in ends.items():
            goals = [goal for goal in viewpoint.scene_after(steps).goals if goal.side == side]
            if goals and only in ("", side):
                yield f"{name} · {scenario.stages[stage].title if len(ends) > 1 else 'mission'}", goals
