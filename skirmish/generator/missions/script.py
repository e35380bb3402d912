"""A scenario as it is being written."""

from typing import Any

from skirmish.engine.values import Id
from skirmish.files.document import Data
from skirmish.generator.missions.books import Book, Words
from skirmish.generator.missions.layout import Layout
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.mapping import MapCopy
from skirmish.generator.missions.people import id_for
from skirmish.generator.missions.rooms import Room, Survey
from skirmish.generator.missions.templates import filled, merge, rung, worded
from skirmish.rules.rosters import unused_id

_RESERVED = ("agents", "antagonists", "crew", "security", "opposition", "cell", "civilians")
"""The books' sides, whose names no figure may have."""


class Script:
    """Its `data` so far, the `facts` that its sentences may use, and the `lines` of its briefing by their topics."""

    def __init__(self, book: Book, words: Words, survey: Survey, layout: Layout, pressure: float, lots: Lots) -> None:
        self.book, self.words, self.survey, self.layout = book, words, survey, layout
        self.pressure, self.lots = pressure, lots
        self.map = MapCopy(survey, layout)
        self.data: Data = {}
        self.facts: dict[str, str] = {}
        self.lines: dict[str, str] = {}
        self._ids = [*_RESERVED, *(door.id for door in survey.board.plan.doors)]

    def new_id(self, name: str) -> Id:
        self._ids.append(which := unused_id(id_for(name) or "someone", self._ids, first=2))
        return which

    def add(self, more: Data) -> None:
        merge(self.data, more)

    def fill(self, template: Data, topic: str, **facts: Any) -> Data:
        data: Data = filled(template, facts, self.pressure, self.lots.about("fill", topic))
        return data

    def how_many(self, ladder: list[int], topic: str) -> int:
        return int(rung(ladder, self.pressure, self.lots.about("how many", topic)))

    def text(self, template: str, **facts: str) -> str:
        return worded(template, self.facts | facts, self.lots.about("text", template))

    def phrase(self, topic: str, **facts: str) -> str:
        """One of a list's, filled in."""
        return self.text(self.lots.about("phrase", topic).one(self.words.lists[topic]), **facts)

    def tell(self, slot: str, topic: str = "", **facts: str) -> None:
        self.lines[slot] = self.phrase(topic or slot, **facts)

    def inside(self, room: Room) -> str:
        """Such as "in the study upstairs"."""
        walks = self.survey.walks
        start, there = walks.points[self.layout.start.square], walks.points[room.spots[0]]
        climb = self.survey.board.storeys.climb(start, there)
        target = self.layout.target
        # The objective's storey is said once, and not again of every room on it.
        told = room is not target.room and walks.storey[room.spots[0]] == walks.storey[target.stand]
        if not climb or told or room.name.startswith(("Upper", "Roof")):
            return room.inside
        return f"{room.inside} {'upstairs' if climb > 0 else 'below'}"
