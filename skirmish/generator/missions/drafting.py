"""Drafting a mission: the one way in to this package."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.values import sentence
from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded, assemble
from skirmish.generator.missions.books import SYSTEMS, Book, Premise, book_of, words_of
from skirmish.generator.missions.casting import Cast, facts_of
from skirmish.generator.missions.layout import NoRoom, lay_out
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.people import Foe, Person, draft_foe, id_for, pronouns
from skirmish.generator.missions.placing import Placer
from skirmish.generator.missions.rooms import Survey
from skirmish.generator.missions.script import Script
from skirmish.generator.missions.sites import Site, generated_site, site_of
from skirmish.generator.missions.teams import Kept, kept_team
from skirmish.generator.missions.twists import CHASED, add_getaway, add_twist, add_wire
from skirmish.generator.missions.watch import Watch, set_watch
from skirmish.generator.missions.writing import Writer
from skirmish.rules.schema import named

_LEAST_SPOTS = 30
_OUTLINES = (
    ("hook where second", "ways lock key console fuses", "bonus lieutenant twist wire hushed exit getaway"),
    ("hook", "where lock key console second", "ways fuses twist wire hushed exit getaway", "bonus lieutenant"),
    ("hook where second wire hushed", "ways lock key console fuses", "exit getaway twist bonus lieutenant"),
)
"""The orders in which a briefing may tell its lines, paragraph by paragraph."""
_SECRETS = ("lieutenant", "twist")
"""What a briefing leaves unsaid under fog."""
_FIRST_KEYS = ("format", "system", "name", "blurb", "briefing", "turn_limit")


class Story(NamedTuple):
    """`kind` is empty unless the place was generated, and `twist` if there is none. `ways` lead to the target."""

    title: str
    shape: str
    kind: str
    place: str
    foe: Foe
    ways: int
    twist: str
    getaway: bool


class Wishes(NamedTuple):
    """What a campaign asks of one of its missions. A `premise` settles the shape."""

    premise: Premise | None = None
    captive: Person | None = None
    names: tuple[str, ...] = ()
    """Those of a team that will take the places of the mission's own, of which there are then at least `seats`."""
    seats: int = 0
    getaways: float = CHASED


_NO_WISHES = Wishes()


class Mission(NamedTuple):
    """`data` is that of a scenario's file, with its map and any kept team in place. A picture has its full path."""

    data: Data
    story: Story

    def load(self) -> Loaded:
        """Ready to play, as if it had been written to a file and read again."""
        name, data = id_for(self.story.title), deepcopy(self.data)
        # A document with no text is taken for a save's, which may not open a picture.
        document = Document(name, data, text="\n")
        return assemble(name, document, Document(name, {"format": FORMAT} | data.pop("map")), Path())


def shapes_of(system: str) -> tuple[str, ...]:
    return tuple(book_of(one_of(system, SYSTEMS, "system with missions")).shapes)


def draft_mission(
    system: str,
    seed: int,
    *,
    pressure: float = 0.5,
    risk: int = 0,
    map: Data | Path | str | None = None,
    kind: str | None = None,
    shape: str | None = None,
    team: Data | Path | str | None = None,
    foe: Foe | None = None,
    wishes: Wishes = _NO_WISHES,
) -> Mission:
    """A mission whose difficulty has not been measured. The same arguments always give the same one.

    `pressure` runs from 0 to 1. It changes how many guards there are, how good they and the locks are, and the clock;
    the map, the story and where everything stands do not change with it. `risk` is the chance in a hundred that the
    deed itself raises the Alarm.

    `map` and `team` are each a file's path, name or data. With no map, a place of some `kind` is generated.
    """
    system = one_of(system, SYSTEMS, "system with missions")
    if not 0 <= pressure <= 1:
        raise BadInput(f"the pressure must be from 0 to 1, not {pressure:g}.")
    if map is not None and kind:
        raise BadInput("give a map or a kind of place, not both.")
    kept = kept_team(system, team) if team is not None else None
    book, lots = book_of(system), Lots("mission", system, seed)
    book = kept.suited(book) if kept else book
    if wishes.seats > len(book.team):
        book = replace(book, team=(book.team * wishes.seats)[: wishes.seats])
    shape = wishes.premise.shape if wishes.premise else shape
    shapes = [one_of(shape, tuple(book.shapes), f"shape of {system} mission")] if shape else _drawn(book, lots)
    survey = _generated(kind, seed) if map is None else _surveyed(site_of(map))
    faults = []
    for each in shapes:
        placer = Placer(survey, lots.about("spots"))
        try:
            layout = lay_out(placer, book, each, lots.about("layout"))
            watch = set_watch(placer, book, layout, lots.about("watch"))
        except NoRoom as fault:
            faults.append(fault)
            continue
        eased = pressure * (1 - book.ease.get(each, 0))
        script = Script(book, words_of(system), survey, layout, eased, lots)
        return _written(system, script, watch, foe or draft_foe(system, seed), kept, wishes, risk=risk)
    raise _no_room(survey.site.source, str(faults[0]))


def one_of(name: str, known: tuple[str, ...], kind: str) -> str:
    try:
        return named(name, known, kind)
    except ValueError as error:
        raise BadInput(str(error)) from None


def _no_room(source: str, cause: str) -> BadInput:
    return BadInput(f"{source}: there is no room for a mission on this map, since {cause}.")


@lru_cache(2)
def _generated(kind: str | None, seed: int) -> Survey:
    """It is kept, since one mission is often drafted at several pressures."""
    return _surveyed(generated_site(kind, seed))


def _surveyed(site: Site) -> Survey:
    if not site.board.plan.walls:
        raise _no_room(site.source, "it has no walls to hide behind. Draw some in the editor")
    survey = Survey(site)
    if (spots := int(survey.spots.sum())) < _LEAST_SPOTS:
        cause = f"a figure can walk to only {spots} of its squares, and {_LEAST_SPOTS} are needed"
        raise _no_room(site.source, f"{cause}. Check its scale and its doors")
    return survey


def _drawn(book: Book, lots: Lots) -> list[str]:
    """Every shape, so that the next may be tried if a map has no room for the first."""
    draw = lots.about("shape")
    return sorted(book.shapes, key=lambda shape: -(draw.share() ** (1 / book.shapes[shape])))


def _written(
    system: str, script: Script, watch: Watch, foe: Foe, kept: Kept | None, wishes: Wishes, *, risk: int
) -> Mission:
    book, layout, survey = script.book, script.layout, script.survey
    premises = [each for each in script.words.premises if each.shape == layout.shape]
    premise = wishes.premise or script.lots.about("premise").one(premises)
    names = (*(kept.names if kept else ()), *wishes.names)
    cast = Cast(script, watch, foe, premise, names, wishes.captive)
    script.facts |= dict(_facts(script, cast, foe, premise))
    script.add(script.fill(book.scenario, "scenario", night=survey.board.plan.time == "night"))
    cast.write_team(kept=bool(names))
    writer = Writer(script, cast, premise, watch.eyes)
    writer.write_things()
    twist, getaway = add_twist(script, cast), add_getaway(script, wishes.getaways)
    writer.write_people()
    add_wire(script, cast, risk)
    title = script.text(script.lots.about("title").one(premise.titles))
    script.lines["hook"] = script.text(premise.hook)
    turns = ceil(len(layout.tour) / book.pace) + script.how_many(book.spare_turns, "turns")
    heading = (FORMAT, system, title, script.text(premise.blurb), _briefing(script), turns)
    data = dict(zip(_FIRST_KEYS, heading, strict=True)) | script.data | (kept.table if kept else {})
    story = Story(title, layout.shape, survey.site.kind, script.facts["site"], foe, len(layout.ways), twist, getaway)
    return Mission(data | {"map": script.map.data}, story)


def _facts(script: Script, cast: Cast, foe: Foe, premise: Premise) -> Iterator[tuple[str, str]]:
    plan, room = script.survey.board.plan, script.layout.target.room
    yield from (facts_of(foe.villain, "villain") | pronouns(female=foe.villain.female)).items()
    yield from facts_of(foe.lieutenant, "lieutenant").items()
    for part in ("captive", "visitor"):
        if part in cast.needed:
            yield from facts_of(cast.needed[part].person, part).items()
    yield "org", foe.organisation
    yield "site", re.sub("^The ", "the ", plan.name) if 0 < len(plan.name) <= 40 else "the house"
    yield from (("thing", premise.thing), ("room", room.the), ("in_room", script.inside(room)))
    times = ("tonight", "at dawn", "dawn") if plan.time == "night" else ("today", "at dusk", "dusk")
    yield from zip(("tonight", "at_dawn", "dawn"), times, strict=True)
    yield "city", script.phrase("cities")


def _briefing(script: Script) -> str:
    fog = script.data["rules"].get("fog")
    lines = {topic: line for topic, line in script.lines.items() if not (fog and topic in _SECRETS)}
    # A key is for the last lock that was told of, so with only an outer lock the ways must come before it.
    outline = script.lots.about("outline").one(_OUTLINES) if script.layout.inner else _OUTLINES[0]
    if "lock" in lines and any("where lock" in topics for topics in outline):
        # The room has been named in the sentence before.
        room = script.facts["room"]
        lines["lock"] = sentence(re.sub(re.escape(room), "the room", lines["lock"], flags=re.IGNORECASE))
    paragraphs = (" ".join(lines[topic] for topic in topics.split() if topic in lines) for topics in outline)
    return "\n\n".join(filter(None, paragraphs)) + "\n"
