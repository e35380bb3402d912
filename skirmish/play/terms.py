"""The words of a game that need explaining, and finding them in text.

A system's terms are in the `terms.toml` of its own folder and of each folder above it; the nearest has the last word.
They take their numbers from the `book` modules in those folders. docs/adding-a-system.md has the format.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from math import inf
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from skirmish import systems
from skirmish.engine.scene import Scene
from skirmish.engine.values import listed
from skirmish.rules.system import Scenario


class Term(NamedTuple):
    """A term where it stands in some text."""

    start: int
    end: int
    words: str
    meaning: str


class _Table(NamedTuple):
    """One of the book's tables, each of whose rows is a term. A part of `means` that has nothing to say is left out."""

    table: str
    means: tuple[str, ...]
    name: str = "{name}"


class _Filler(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if type(value) is tuple:
            return listed([self.format_field(each, "") for each in value], spec or "and")
        if isinstance(value, int | float):
            return format(value, spec or ",g").replace("-", "−")
        return format(str(value), spec)

    def says_anything(self, part: str, fields: Mapping[str, Any]) -> bool:
        named = (name for _, name, _, _ in self.parse(part) if name)
        return all(value and value != inf for value in (self.get_field(name, (), fields)[0] for name in named))


_FILLER = _Filler()


def _any_of(spellings: Iterable[str]) -> str:
    """The longest comes first, so that "hard cover" is not taken for "cover"."""
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"


class _Dictionary:
    """A term that is written in small letters is found in any case. One with a capital is found only as written."""

    def __init__(self, meanings: Mapping[str, str], patterns: Mapping[str, str]) -> None:
        self.meanings = meanings
        self._patterns = [(re.compile(rf"(?<!\w)(?:{each})(?!\w)"), meaning) for each, meaning in patterns.items()]
        self._words = re.compile(rf"(?<!\w)({_any_of(meanings)})s?(?!\w)", re.IGNORECASE)

    def find(self, text: str) -> list[Term]:
        """They may overlap. Of patterns that fit the same words, the one written last comes first."""
        found = [
            Term(*match.span(), match[0], meaning.format(match[0], *match.groups()))
            for pattern, meaning in reversed(self._patterns)
            for match in pattern.finditer(text)
        ]
        place = 0
        while match := self._words.search(text, place):
            meaning = self.meanings.get(match[1]) or self.meanings.get(match[1].lower())
            if meaning:
                found.append(Term(*match.span(), match[1], meaning))
            place = match.end() if meaning else match.start() + 1
        return found


def _rows(table: _Table, book: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, row in book[table.table].items():
        fields = {**book, "name": name, **(row._asdict() if hasattr(row, "_asdict") else {"value": row})}
        parts = [_FILLER.format(part, **fields) for part in table.means if _FILLER.says_anything(part, fields)]
        if parts:
            yield _FILLER.format(table.name, **fields), " ".join(part[0].upper() + part[1:] for part in parts)


@cache
def _dictionary(system: str) -> _Dictionary:
    meanings, patterns, book = dict[str, str](), dict[str, str](), dict[str, Any]()
    folders = systems.SYSTEMS.get(system, "").split(".")[2:-1]
    for depth in range(len(folders) + 1):
        module = ".".join((systems.__name__, *folders[:depth], "book"))
        if find_spec(module):
            book |= vars(import_module(module))
        path = Path(systems.__file__).parent.joinpath(*folders[:depth], "terms.toml")
        data = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
        for table in TypeAdapter(tuple[_Table, ...]).validate_python(data.get("tables", ())):
            meanings.update(_rows(table, book))
        for spellings, meaning in data.get("terms", {}).items():
            meanings |= dict.fromkeys(spellings.split(" | "), _FILLER.format(meaning, **book))
        patterns |= data.get("patterns", {})
    return _Dictionary(meanings, patterns)


class Glossary(NamedTuple):
    """One system's terms, and the names that a scenario or a player has given, which are never taken for terms."""

    system: str = ""
    names: frozenset[str] = frozenset()

    def meanings(self) -> Mapping[str, str]:
        return _dictionary(self.system).meanings

    def find(self, text: str, *, named: bool = True) -> tuple[Term, ...]:
        """The terms in some text, in order. `named` is false of text that can hold nobody's name."""
        return _found(self.system, self.names if named else frozenset(), text)


@lru_cache(64)
def _names(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{_any_of(filter(str.strip, names))})(?!\w)")


@lru_cache(4096)
def _found(system: str, names: frozenset[str], text: str) -> tuple[Term, ...]:
    found, named = list[Term](), [match.span() for match in _names(names).finditer(text)]
    for term in sorted(_dictionary(system).find(text), key=lambda term: (term.start, -term.end)):
        in_a_name = any(start <= term.start and term.end <= end for start, end in named)
        if not in_a_name and (not found or found[-1].end <= term.start):
            found.append(term)
    return tuple(found)


def glossary_of(stage: Scenario, scene: Scene) -> Glossary:
    """For the stage that is being shown. It holds no name that the scene and the map do not."""
    people = (each.name for each in scene.sheets)
    places = (zone.name for zone in stage.board.plan.zones)
    return Glossary(stage.system.id, frozenset((stage.title, *people, *places)))
