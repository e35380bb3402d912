"""The file of a written campaign: a designer's own scenarios, with branches on their results."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from skirmish.campaign.beginning import dressed_up, with_team
from skirmish.campaign.books import SYSTEMS, book_of
from skirmish.campaign.changes import tell
from skirmish.campaign.chapters import offering
from skirmish.campaign.offers import MOST_OFFERS
from skirmish.campaign.parties import picked_afresh
from skirmish.campaign.sorties import stages_in
from skirmish.campaign.state import Campaign, Plot, Villain
from skirmish.campaign.weeks import reinforced
from skirmish.engine.values import Id, listed
from skirmish.files import likenesses
from skirmish.files.document import Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import library_files, locate
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.scenarios.rosters import find_roster
from skirmish.files.scenarios.sitters import pictures_named, slot_of
from skirmish.generator.missions import Person, draft_foe
from skirmish.generator.missions.teams import kept_team
from skirmish.rules.looks import WrittenLook
from skirmish.rules.mission.file import Dollars
from skirmish.rules.schema import (
    Checks,
    Invalid,
    Label,
    MemberName,
    Model,
    Name,
    Place,
    Problem,
    Text,
    Whole,
    ids_in,
    one_of,
    title_of,
)
from skirmish.systems import system_named

_RESULTS = ("won", "silent", "lost")
_FOR_ONE_GAME = ("plans", "coach", "tutorial", "par")
"""A scenario's keys that suppose its own people, just as it has them."""


def _as_a_list(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


def _as_a_branch(given: Any) -> Any:
    return {"to": given} if isinstance(given, str | list) else given


Targets = Annotated[tuple[str, ...], BeforeValidator(_as_a_list), Field(max_length=MOST_OFFERS)]


class BranchEntry(Model):
    to: Targets = ()
    say: Text = ""


Result = Annotated[BranchEntry, BeforeValidator(_as_a_branch)]


class ChapterEntry(Model):
    id: Name
    scenario: Annotated[str, Field(min_length=1, max_length=1000)]
    name: Label = ""
    place: Label = ""
    briefing: Text = ""
    prize: Label = ""
    pay: Dollars = 0
    set: Annotated[tuple[str, ...], BeforeValidator(_as_a_list), Field(max_length=100)] = ()
    won: Result = Field(default_factory=BranchEntry)
    silent: Result | None = None
    lost: Result = Field(default_factory=BranchEntry)


class EndingEntry(Model):
    id: Name
    won: bool
    text: Text


class VillainEntry(Model):
    name: MemberName
    about: Label = ""
    organisation: Label = ""
    plot: Label = ""
    female: bool = False
    look: WrittenLook | None = None


class StoryFile(Model):
    format: Whole
    system: Annotated[str, one_of("system with campaigns", SYSTEMS)]
    name: Label = ""
    blurb: Label = ""
    opening: Text = ""
    money: Dollars | None = None
    team: Annotated[str, Field(max_length=1000)] = ""
    start: Targets = ()
    villain: VillainEntry | None = None
    chapters: Annotated[tuple[ChapterEntry, ...], Field(min_length=1, max_length=60)]
    endings: Annotated[tuple[EndingEntry, ...], Field(min_length=1, max_length=60)]


class Story(NamedTuple):
    """A file that has passed its checks. `branches` has those of each chapter, with their ids as they are defined."""

    file: StoryFile
    start: list[Id]
    branches: dict[Id, dict[str, Data]]
    scenarios: dict[Id, Loaded]
    team: Path | None
    warnings: list[str]


def written_campaigns() -> list[tuple[Path, str, str, str]]:
    """The path, name, blurb and system of each in the library whose file can be read."""
    found = []
    for name, path in library_files("campaigns").items():
        with suppress(BadInput):
            file = Document.read(path).validated(StoryFile)
            found.append((path, file.name or title_of(name), file.blurb, file.system))
    return found


def read_story(path: Path) -> Story:
    """Raises all its faults together, and those of its scenarios."""
    document = Document.read(path)
    document.check_format()
    file, checks = document.validated(StoryFile), Checks()
    checks.distinct(ids_in(file, "chapters", "endings"))
    chapters = [chapter.id for chapter in file.chapters]
    start = (
        list(dict.fromkeys(checks.find(("start",), name, chapters, "chapter") for name in file.start)) or chapters[:1]
    )
    branches = {chapter.id: dict(_branches(file, number, checks)) for number, chapter in enumerate(file.chapters)}
    warnings = [] if checks.problems else list(map(document.describe, _walk(file, start, branches, checks)))
    scenarios, messages = _scenarios(file, path, checks)
    team = _team(file, path, checks)
    try:
        checks.close()
    except Invalid as error:
        messages = [*document.error(error.problems).messages, *messages]
    if messages:
        raise BadInput(*dict.fromkeys(messages))
    warnings += dict.fromkeys(warning for loaded in scenarios.values() for warning in loaded.warnings())
    return Story(file, start, branches, scenarios, team, warnings)


def _branches(file: StoryFile, number: int, checks: Checks) -> Iterator[tuple[str, Data]]:
    endings = [ending.id for ending in file.endings]
    known = [*(chapter.id for chapter in file.chapters), *endings]
    for result in _RESULTS:
        place: Place = ("chapters", number, result)
        if (branch := getattr(file.chapters[number], result)) is None:
            continue
        targets = list(dict.fromkeys(checks.find(place, name, known, "chapter or ending") for name in branch.to))
        if not targets:
            checks.add(
                place, f'this is a dead end: nothing follows. Name a chapter or ending: {result} = "{endings[0]}"'
            )
        elif targets[1:] and all(targets) and set(targets) & set(endings):
            checks.add(place, "an ending cannot be one of a choice. Name one ending, or only chapters")
        yield result, {"to": targets, "say": branch.say}


def _walk(file: StoryFile, start: list[Id], branches: dict[Id, dict[str, Data]], checks: Checks) -> Iterator[Problem]:
    """A chapter with no way on to an ending is a fault. What nothing leads to is a warning."""

    def reach(first: list[Id]) -> set[Id]:
        found, edge = set[Id](), set(first)
        while edge:
            found |= edge
            edge = {to for each in edge for branch in branches.get(each, {}).values() for to in branch["to"]} - found
        return found

    endings, reached = {ending.id for ending in file.endings}, reach(start)
    for place, which in ids_in(file, "chapters", "endings"):
        if which not in reached:
            yield Problem(place, "nothing leads here, so it is never played")
        elif not (onward := reach([which])) & endings:
            checks.add(place, f"this is a dead end: no ending can be reached from it, only {listed(sorted(onward))}")
    if not any(ending.won and ending.id in reached for ending in file.endings):
        yield Problem(("endings",), "no ending that can be reached has won = true, so the campaign cannot be won")


def _scenarios(file: StoryFile, path: Path, checks: Checks) -> tuple[dict[Id, Loaded], list[str]]:
    """Each chapter's, and the faults that are in their own files."""
    found, messages = {}, list[str]()
    for number, chapter in enumerate(file.chapters):
        place: Place = ("chapters", number, "scenario")
        try:
            source = locate(chapter.scenario, "scenarios", folder=path.parent, but=path)
        except BadInput as error:
            checks.add(place, str(error))
            continue
        try:
            found[chapter.id] = loaded = load_scenario(str(source), chapter.set)
        except BadInput as error:
            checks.add(place, f"{source.name} has faults{', as it is set here' * bool(chapter.set)}, which follow")
            messages += error.messages
            continue
        if (system := loaded.scenario.system.id) != file.system:
            checks.add(place, f"{source.name} is for {system}, and this campaign is for {file.system}")
        elif not system_named(system).carry_over.roster:
            names = [sheet["name"] for sheet in book_of(system).cast_of(loaded.document.data)]
            if not names or len(set(names)) < len(names):
                checks.add(place, f"the first side in {source.name} must have somebody, and no name twice")
    return found, messages


def _team(file: StoryFile, path: Path, checks: Checks) -> Path | None:
    if not file.team:
        return None
    system = system_named(file.system)
    if not (roster := system.carry_over.roster):
        checks.add(("team",), f"in {system.title} the team is the scenarios’ own people. Remove the key")
        return None
    try:
        kept_team(file.system, found := find_roster(file.team, roster, [path.parent], path))
    except BadInput as error:
        checks.add(("team",), error.messages[0])
        return None
    return found


def _chapter(entry: ChapterEntry, loaded: Loaded, branches: dict[str, Data]) -> Data:
    """With all that its scenario needs, so that the designer's files may then change or go."""
    data, roster = deepcopy(loaded.document.data), loaded.scenario.system.carry_over.roster
    for number, stage in enumerate(stages_in(data)):
        for place, name in pictures_named(stage, roster.key if roster else ""):
            owner: Any = stage
            for key in place[:-1]:
                owner = owner[key]
            owner["picture"] = loaded.sittings[slot_of(number, place, name)].key
        for key in _FOR_ONE_GAME:
            stage.pop(key, None)
    title = entry.name or loaded.title
    data |= {"name": title, "map": loaded.map_document.data} | ({"briefing": entry.briefing} if entry.briefing else {})
    return {
        "scenario": data,
        "images": [base64.b64encode(picture).decode() for picture in loaded.pictures],
        "name": title,
        "place": entry.place or loaded.scenario.board.plan.name or title,
        "prize": entry.prize,
        "pay": entry.pay,
        "branches": branches,
    }


def _villain(file: StoryFile, seed: int) -> Villain:
    foe, entry = draft_foe(file.system, seed), file.villain
    person, organisation, plot = foe.villain, foe.organisation, file.blurb
    if entry:
        look = entry.look.model_dump(mode="json", exclude_none=True) if entry.look else {}
        look = look if "face" in look else look | {"face": "sharp" if entry.female else "lean"}
        person = Person(entry.name, entry.name, entry.female, look, entry.about)
        organisation, plot = entry.organisation, entry.plot or plot
    person = dressed_up(person, book_of(file.system).terms.words["villain_look"])
    return Villain(organisation, foe.colour, person, Plot(plot, (), "", ""))


def begin_written(path: Path, seed: int, *, ironman: bool = False) -> Campaign:
    story = read_story(path)
    file, book = story.file, book_of(story.file.system)
    written = {
        "chapters": {
            each.id: _chapter(each, story.scenarios[each.id], story.branches[each.id]) for each in file.chapters
        },
        "endings": {ending.id: {"won": ending.won, "text": ending.text} for ending in file.endings},
    }
    keys = {sitting.key for loaded in story.scenarios.values() for sitting in loaded.sittings.values()}
    pictures = tuple(map(likenesses.stored, sorted(keys)))
    campaign = Campaign(file.system, seed, file.name or title_of(path.stem), _villain(file, seed), ironman=ironman)
    campaign = campaign._replace(written=written, likenesses=pictures, money=book.terms.money)
    if system_named(file.system).carry_over.roster:
        campaign = with_team(campaign, story.team)
    campaign = campaign if file.money is None else campaign._replace(money=file.money)
    campaign = tell(campaign, file.opening, "attention") if file.opening else campaign
    return picked_afresh(reinforced(offering(campaign, story.start)))
