"""The words of a game that need explaining, and finding them in text.

A system's terms are in the `terms.toml` of its own folder and of each folder above it; the nearest has the last word.
They take their numbers from the `book.py` and `book.toml` in those folders.
docs/adding-a-system.md has the format.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from skirmish import systems
from skirmish.engine.scene import Scene
from skirmish.engine.values import listed, sentence
from skirmish.rules.mission.gadgets import GADGETS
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
    capital: bool = False
    """Whether its names, which the book keeps in small letters, are terms only when they begin with a capital."""
    through: str = ""
    """Where each row is a list of keys, the table that has the words for them."""


class _Filler(Formatter):
    """`!t` gives a title's capitals and `!u` all capitals, `:or` joins a list so, and `:?` shows nothing."""

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion and isinstance(value, list | tuple):
            return [self.convert_field(each, conversion) for each in value]
        return {"t": str.title, "u": str.upper}[conversion](value) if conversion else value

    def format_field(self, value: Any, spec: str) -> str:
        if spec == "?":
            return ""
        if type(value) in (list, tuple):
            return listed(value, spec or "and")
        if isinstance(value, int | float):
            return format(value, spec or ",g").replace("-", "−")
        return str(value)

    def says_anything(self, part: str, fields: Mapping[str, Any]) -> bool:
        try:
            return all(self.get_field(name, (), fields)[0] for _, name, _, _ in self.parse(part) if name)
        except IndexError:
            return False


_FILLER = _Filler()


def _any_of(spellings: Iterable[str]) -> str:
    """The longest comes first, so that "hard cover" is not taken for "cover"."""
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"


def _is_spelt(term: str, text: str) -> bool:
    """So that Cool is not found in "a cool night", nor DR in "Dr No". A term in small letters is found in any case."""
    return text == term if term.isupper() else text[0].isupper() or not term[0].isupper()


class _Dictionary:
    def __init__(self, meanings: Mapping[str, str], patterns: Mapping[str, str]) -> None:
        self.meanings = meanings
        self._spellings = {term.lower(): term for term in meanings}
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
            term, place = self._spellings.get(match[1].lower()), match.start() + 1
            if term and _is_spelt(term, match[1]):
                found.append(Term(*match.span(), match[1], self.meanings[term]))
        return found


def _rows(table: _Table, book: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, row in book[table.table].items():
        name, own = getattr(row, "name", key), row._asdict() if hasattr(row, "_asdict") else row
        fields = {**book, **(own if isinstance(own, dict) else {})}
        fields["row"] = [book[table.through][each] for each in row] if table.through else row
        parts = (_FILLER.format(part, **fields) for part in table.means if _FILLER.says_anything(part, fields))
        if meaning := "".join(parts):
            yield sentence(name) if table.capital else name, meaning if meaning.endswith(".") else f"{meaning}."


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


@cache
def _dictionary(system: str) -> _Dictionary:
    entries, patterns, book = dict[str, tuple[str, str]](), dict[str, str](), dict[str, Any]()
    entries |= {gadget.name.lower(): (gadget.name, gadget.does) for gadget in GADGETS.values()}
    folders = systems.SYSTEMS.get(system, "").split(".")[2:-1]
    for depth in range(len(folders) + 1):
        folder = Path(systems.__file__).parent.joinpath(*folders[:depth])
        if (folder / "book.py").exists():
            module = import_module(".".join((systems.__name__, *folders[:depth], "book")))
            book |= {name: value for name, value in vars(module).items() if name.isupper()}
        book |= _read(folder / "book.toml")
        data = _read(folder / "terms.toml")
        for table in TypeAdapter(tuple[_Table, ...]).validate_python(data.get("tables", ())):
            entries = {term.lower(): (term, meaning) for term, meaning in _rows(table, book)} | entries
        for spellings, meaning in data.get("terms", {}).items():
            entries |= {term.lower(): (term, _FILLER.format(meaning, **book)) for term in spellings.split(" | ")}
        patterns |= data.get("patterns", {})
    return _Dictionary(dict(entries.values()), patterns)


class Glossary(NamedTuple):
    """One system's terms, and the names that a scenario or a player has given, which are never taken for terms."""

    system: str = ""
    names: frozenset[str] = frozenset()
    own: tuple[tuple[str, str], ...] = ()
    """The scenario's own weapons and abilities, with their meanings."""

    def meanings(self) -> dict[str, str]:
        return {term: meaning for term, meaning in _dictionary(self.system).meanings.items() if meaning}

    def is_initials(self, word: str) -> bool:
        """Whether it is a term that is written in capitals, as DEX is."""
        return word.upper() in _dictionary(self.system).meanings

    def find(self, text: str, *, named: bool = True) -> tuple[Term, ...]:
        """The terms in some text, in order. `named` is false of text that can hold nobody's name."""
        return _found(self.system, self.names if named else frozenset(), self.own, text)


@lru_cache(64)
def _names(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{_any_of(filter(str.strip, names))})(?!\w)")


@lru_cache(16)
def _own_dictionary(own: tuple[tuple[str, str], ...]) -> _Dictionary:
    return _Dictionary(dict(own), {})


@lru_cache(4096)
def _found(system: str, names: frozenset[str], own: tuple[tuple[str, str], ...], text: str) -> tuple[Term, ...]:
    found, named = list[Term](), [match.span() for match in _names(names).finditer(text)]
    terms = (*(_own_dictionary(own).find(text) if own else ()), *_dictionary(system).find(text))
    for term in sorted(terms, key=lambda term: (term.start, -term.end)):
        in_a_name = any(start <= term.start and term.end <= end for start, end in named)
        if not in_a_name and (not found or found[-1].end <= term.start):
            found.append(term)
    # A phrase with no meaning is there to keep the words in it from being taken for terms.
    return tuple(term for term in found if term.meaning)


def glossary_of(stage: Scenario, scene: Scene) -> Glossary:
    """For the stage that is being shown."""
    people = [each.name for each in scene.sheets]
    # The rules name some things themselves, such as a Hazard's sign, and those are terms.
    things = [each.name for each in scene.tokens if not _is_a_term(stage.system.id, each.name)]
    # What is carried, or shut in a safe, has no token.
    things += [each.name for each in getattr(stage.file, "items", ())]
    places = [each.name for each in (scene.chart.junctions if scene.chart else stage.board.plan.zones)]
    own = [(each.name, each.about) for each in getattr(stage.setting, "arsenal", ())]
    own += [(each.name, f"An ability: {each.effect}.") for each in getattr(stage.setting, "abilities", ())]
    return Glossary(stage.system.id, frozenset((stage.title, *people, *things, *places)), tuple(own))


@lru_cache(4096)
def _is_a_term(system: str, name: str) -> bool:
    return any(term.end - term.start == len(name) for term in _dictionary(system).find(name))
