"""A kept crew, team or cell that is to go on a mission."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import beside
from skirmish.files.scenarios.rosters import check_roster, find_roster
from skirmish.generator.missions.books import Book
from skirmish.rules.names import squashed
from skirmish.systems import system_named


class Kept(NamedTuple):
    """`key` is that under which a scenario holds it."""

    key: str
    data: Data

    @property
    def table(self) -> Data:
        return {self.key: self.data}

    @property
    def names(self) -> list[str]:
        return [member["name"] for member in self.data["members"]]

    def suited(self, book: Book) -> Book:
        """The book, less whatever these people have no tool for."""
        for tool, instead in book.without.items():
            if not any(_has(member, tool) for member in self.data["members"]):
                book = replace(
                    book, things=book.things | instead.get("things", {}), locks=book.locks | instead.get("locks", {})
                )
        return book


def _has(member: Data, tool: str) -> bool:
    listed = (squashed(each).removesuffix("s") for each in member.get("tools", ()))
    return bool(member.get(tool)) or squashed(tool) in listed


def kept_team(system: str, given: Data | Path | str) -> Kept:
    """From a roster's data, path or name."""
    rules = system_named(system)
    roster = rules.carry_over.roster
    if roster is None:
        raise BadInput(f"{rules.title} keeps no team from one mission to the next.")
    if isinstance(given, dict):
        document = Document(f"The {roster.key}", {"format": FORMAT, "system": system} | deepcopy(given))
    else:
        document = Document.read(find_roster(str(given), roster, [Path()], Path()))
    check_roster(document, rules)
    for member in document.data["members"]:
        if document.text and member.get("picture"):
            member["picture"] = beside(Path(document.source).parent, member["picture"]).resolve().as_posix()
    return Kept(roster.key, document.data)
