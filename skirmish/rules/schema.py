"""What every file that people write has in common: forgiving names, strict numbers, and clear problems."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from skirmish.engine.values import Id, Point, listed
from skirmish.geometry.plane import rounded

LONGEST_SIDE = 400
T = TypeVar("T")

Place = tuple[str | int, ...]


class Problem(NamedTuple):
    """Something wrong at a place in a file, given as the keys and list positions that lead to it."""

    place: Place
    message: str


class Invalid(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].message)
        self.problems = problems


class Unknown(ValueError):
    """A name that is not among those `known`, which the editor offers as choices."""

    def __init__(self, kind: str, name: str, known: Iterable[str]) -> None:
        self.kind, self.known = kind, tuple(known)
        super().__init__(f'there is no {kind} "{name.strip()}". {suggestion(name, self.known)}')


def fold(name: str) -> str:
    """The form in which names are compared: case, and spaces, hyphens or underscores, do not count."""
    return re.sub(r"[\s_-]+", "-", _lowered(name))


def _lowered(name: str) -> str:
    """Letters that look alike are alike: macOS stores an accent apart, and some keyboards type full-width."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def in_a_word(character: str) -> bool:
    """Hindi, Thai and many other scripts write vowels as marks, which neither `isalnum` nor `\\w` takes."""
    return character.isalnum() or unicodedata.category(character).startswith("M")


def words_in(name: str) -> list[str]:
    """Its runs of letters, with their marks, and digits."""
    return "".join(character if in_a_word(character) else " " for character in name).split()


def suggestion(name: str, known: Iterable[str]) -> str:
    """A likely fix for a name that is not among `known`."""
    folded = {fold(option): option for option in known}
    if close := get_close_matches(fold(name), folded, n=1, cutoff=0.55):
        return f'Did you mean "{folded[close[0]]}"?'
    if not folded:
        return "There are none."
    names = list(folded.values())
    return f"Use {listed(names, 'or')}." if len(names) <= 24 else f"Use one such as {listed(names[:5], 'or')}."


def named(name: str, known: Iterable[str], kind: str) -> str:
    """The one of `known` that `name` means."""
    known = list(known)
    for option in known:
        if fold(option) == fold(name):
            return option
    raise Unknown(kind, name, known)


def one_of(kind: str, known: Iterable[str]) -> AfterValidator:
    options = tuple(known)
    return AfterValidator(lambda name: named(name, options, kind))


def or_named(kind: str, values: Mapping[str, object]) -> BeforeValidator:
    """For a field that takes a value, or the name of one of the book's."""
    return BeforeValidator(lambda given: values[named(given, values, kind)] if isinstance(given, str) else given)


def once_each(names: tuple[str, ...]) -> tuple[str, ...]:
    if twice := next((name for name in names if names.count(name) > 1), ""):
        raise ValueError(f'"{twice}" is listed twice')
    return names


def dotted_keys(given: Any) -> Any:
    """For a table whose keys may have stops in them. To TOML, an unquoted 5.56 = 30 is a table named 5."""
    if not isinstance(given, dict):
        return given
    parts = {key: value if isinstance(value, dict) and value else {"": value} for key, value in given.items()}
    return {f"{key}.{rest}" if rest else key: value for key, inner in parts.items() for rest, value in inner.items()}


def title_of(name: Id) -> str:
    """An id as words fit for the screen."""
    return re.sub(r"[_-]+", " ", name).capitalize()


def _not_a_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {str(value).lower()}")
    return value


def an_id(name: str) -> Id:
    name = re.sub(r"\s+", "-", _lowered(name))
    begins = name[:1].isalnum() or name.startswith("_")
    if not (begins and len(name) <= 40 and all(in_a_word(character) or character in "_-" for character in name)):
        raise ValueError(f'"{name}" cannot be an id. Use up to 40 letters, digits and hyphens, such as "gate-2"')
    return name


def _plain_text(text: str) -> str:
    """Control characters would act on a terminal, and the fonts cannot draw them."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text.replace("\r\n", "\n")).strip()


def _not_blank(name: str) -> str:
    if not name:
        raise ValueError('give the member a name, such as "Eve"')
    return name


def numbers(*names: str) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) != len(names):
            raise ValueError(f"expected {len(names)} numbers, as [{', '.join(names)}]")
        return value

    return BeforeValidator(check)


Number = Annotated[float, BeforeValidator(_not_a_truth), Field(allow_inf_nan=False)]
Whole = Annotated[int, BeforeValidator(_not_a_truth)]
Coordinate = Annotated[Number, Field(ge=-LONGEST_SIDE, le=2 * LONGEST_SIDE)]
Spot = Annotated[tuple[Coordinate, Coordinate], numbers("x", "y"), AfterValidator(lambda p: rounded(*p))]
Bearing = Annotated[Number, AfterValidator(lambda degrees: degrees % 360)]
Name = Annotated[str, AfterValidator(an_id)]
_PLAIN = AfterValidator(_plain_text)
Text = Annotated[str, Field(max_length=4000), _PLAIN]
LongText = Annotated[str, Field(max_length=200_000), _PLAIN]
Label = Annotated[str, Field(max_length=120), AfterValidator(lambda text: " ".join(_plain_text(text).split()))]
MemberName = Annotated[Label, AfterValidator(_not_blank)]
Entries = Annotated[tuple[T, ...], Field(max_length=500)]
"""A file's list of figures, or of one kind of thing."""


class Model(BaseModel):
    """Nothing in a file is silently ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def ids_in(file: Model, *keys: str) -> list[tuple[Place, Id]]:
    """The id of every entry in some of a file's lists, with its place."""
    return [((key, n, "id"), entry.id) for key in keys for n, entry in enumerate(getattr(file, key))]


class Checks:
    """Collects the problems that a model cannot see by itself, so that all are reported at once."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def add(self, place: Place, message: str) -> None:
        self.problems.append(Problem(place, message))

    def find(self, place: Place, name: str, known: Iterable[Id], kind: str) -> Id:
        """The id that a reference means; empty, with a problem noted, if there is none."""
        try:
            return named(name, known, kind)
        except ValueError as error:
            self.add(place, str(error))
            return ""

    def distinct(self, ids: Iterable[tuple[Place, Id]]) -> None:
        seen = set()
        for place, name in ids:
            if fold(name) in seen:
                self.add(place, f'the id "{name}" is used twice. Give each thing its own.')
            seen.add(fold(name))

    def unreserved(self, ids: Iterable[tuple[Place, Id]], sides: Iterable[str]) -> None:
        reserved = ("turn", *sides)
        for place, name in ids:
            if name in reserved:
                self.add(place, f'orders use the word "{name}" themselves. Choose another id.')

    def on_table(self, place: Place, p: Point, size: Point) -> bool:
        inside = 0 <= p[0] <= size[0] and 0 <= p[1] <= size[1]
        if not inside:
            self.add(place, f"{p[0]:g},{p[1]:g} is off the table, which is {size[0]:g} by {size[1]:g} inches")
        return inside

    def close(self) -> None:
        if self.problems:
            raise Invalid(self.problems)
