"""A TOML file as plain data, checked against a model, with every problem traced to its line."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ValidationError

from skirmish.files.diagnostics import problem_of, syntax_message
from skirmish.files.errors import BadInput
from skirmish.files.limits import excess_in
from skirmish.files.packs import is_pack, read_pack
from skirmish.files.text import read_text
from skirmish.rules.schema import Place, Problem, fold

M = TypeVar("M", bound=BaseModel)
Data = dict[str, Any]

FORMAT = 1
MAP_LISTS = ("doors", "walls", "windows", "cover", "decor", "zones", "lamps", "storeys", "stairs")
"""The keys under which a map lists what is on it."""
MOST_SHOWN = 40
"""How many of a file's problems are told at once."""
_DEEPEST = 24
"""Room for the points of a wall on the map of the last of a chain of stages, all written in place."""
_PATH = re.compile(
    r'(?:^|[{,.])[ \t]*(?:(?:map|image|picture|scenario)[ \t]*=[ \t]*"[^"\n]*|\w+[ \t]*=[ \t]*"[^"\n]*\.toml)"',
    re.I | re.MULTILINE,
)


def key_of(name: str) -> str:
    """A key in its usual spelling: lower case, with _ between words."""
    return fold(name).replace("-", "_")


@dataclass
class Document:
    """The data of a file, and where each part of it came from.

    `prefix` places data that sits inside a larger file. `overrides` say where each changed place was set.

    `parts` are the other files whose data has been put in place under a key, and to which its problems are traced.
    `inner` are the tables that are documents in their own right, such as a later stage. Their data is shared.

    `enclosed` are the pictures of the pack that it came from, if it did. It may then name no other file.
    """

    source: str
    data: Data
    text: str = ""
    prefix: Place = ()
    overrides: dict[Place, str] = field(default_factory=dict)
    parts: dict[str, "Document"] = field(default_factory=dict)
    inner: dict[Place, "Document"] = field(default_factory=dict)
    enclosed: Mapping[str, bytes] | None = None

    @classmethod
    def read(cls, path: Path) -> "Document":
        if not is_pack(path):
            return cls.parse(read_text(path), path)
        pack = read_pack(path)
        document = cls.parse(pack.text, path)
        if "system" not in document.data or "members" in document.data:
            raise BadInput(f"{path}: this pack is refused: what it holds is not a scenario.")
        document.enclosed = pack.pictures
        return document

    @classmethod
    def parse(cls, text: str, path: Path) -> "Document":
        """The document in some text, which came from `path`."""
        if text.lstrip().startswith("{"):
            raise BadInput(f"{path}: this is a save or other JSON, and a scenario or map in TOML is needed here.")
        if excess := excess_in(text):
            raise BadInput(f"{path}, {excess}")
        try:
            data = tomllib.loads(with_slashes(text))
        except tomllib.TOMLDecodeError as error:
            raise BadInput(syntax_message(path, text, str(error))) from None
        except (RecursionError, ValueError):
            raise BadInput(f"{path}: it holds a list nested far too deeply, or a number far too long.") from None
        document = cls(str(path), {}, text)
        document.data = document.folded(data)
        return document

    def origin_of(self, place: Place) -> str:
        """The latest change that set a place, if any did."""
        return next((origin for at, origin in reversed(self.overrides.items()) if place[: len(at)] == at), "")

    def may_open(self, place: Place) -> bool:
        """Whether a file that is named at a place may be read.

        A save has no text. It carries all that it needs, and is never a reason to open another file.
        """
        if self.is_packed(place):
            raise self.error([Problem(place, "a pack holds all that it needs, and may not name another file")])
        return bool(self.text or self.origin_of(place))

    def is_packed(self, place: Place) -> bool:
        """Whether what is at a place came in a pack, and was not typed by the user."""
        return self.enclosed is not None and not self.origin_of(place)

    def enclosed_picture(self, name: str) -> bytes:
        if not self.enclosed or name not in self.enclosed:
            raise BadInput(f'the pack has no picture "{name}", and may not name one outside itself')
        return self.enclosed[name]

    def within(self, place: Place) -> "Document":
        """The table at a place as a document, which is the same one until that table is replaced."""
        table = reduce(getitem, place, cast("Any", self.data))
        if place not in self.inner or self.inner[place].data is not table:
            self.inner[place] = Document(self.source, table, self.text, (*self.prefix, *place), enclosed=self.enclosed)
            if origin := self.origin_of(place):
                self.inner[place].text, self.inner[place].overrides = "", {(): origin}
        found = self.inner[place]
        found.overrides |= {
            at[len(place) :]: by for at, by in self.overrides.items() if at[: len(place)] == place != at
        }
        return found

    def adopt(self, place: Place, other: "Document") -> "Document":
        """Put another file's data at a place. Its problems are still traced to that file."""
        reduce(getitem, place[:-1], cast("Any", self.data))[place[-1]] = other.data
        self.inner[place] = other
        return other

    def folded(self, value: Any, place: Place = ()) -> Any:
        """The same data with every key in its usual spelling."""
        if len(place) > _DEEPEST:
            raise self.error([Problem(place[:3], "this is nested far too deeply")])
        if isinstance(value, list):
            return [self.folded(v, (*place, n)) if isinstance(v, list | dict) else v for n, v in enumerate(value)]
        if not isinstance(value, dict):
            return value
        table: Data = {}
        for spelt, item in value.items():
            key = key_of(spelt)
            item = self.folded(item, (*place, key))
            # [[Figures]] and [[figures]] are one list.
            if key in table and all(isinstance(v, list) and v and isinstance(v[0], dict) for v in (table[key], item)):
                item = table[key] + item
            elif (
                key in table
                and isinstance(item, dict)
                and isinstance(table[key], dict)
                and not item.keys() & table[key]
            ):
                item = table[key] | item
            elif key in table:
                raise self.error([Problem((*place, key), f'it is given twice, once spelt "{spelt}". Keep one.')])
            table[key] = item
        return table

    def check_format(self) -> None:
        version = self.data.get("format")
        if not self.data:
            raise self.error([Problem((), f"there is nothing in it. Begin with: format = {FORMAT}")])
        if version is None:
            raise self.error([Problem((), f"the key format is missing. Begin with: format = {FORMAT}")])
        if isinstance(version, str):
            raise self.error([Problem(("format",), f"it is a number, without quotes. Write: format = {FORMAT}")])
        if isinstance(version, bool) or not isinstance(version, int | float) or version != FORMAT:
            newer = isinstance(version, int | float) and version > FORMAT
            advice = "Upgrade Skirmish to open it." if newer else f"Write: format = {FORMAT}"
            raise self.error(
                [Problem(("format",), f"this is format {version!r}, and this Skirmish reads format {FORMAT}. {advice}")]
            )

    def validated(self, model: type[M], without: Iterable[str] = ()) -> M:
        """The data as a model, apart from the keys `without`."""
        try:
            return model.model_validate({k: v for k, v in self.data.items() if k not in without})
        except ValidationError as error:
            details = error.errors(include_url=False)
            # A list whose items are wrong is also reported as too short, which would only mislead.
            parents = {detail["loc"][:n] for detail in details for n in range(len(detail["loc"]))}
            details = [d for d in details if d["type"] != "too_short" or d["loc"] not in parents]
            raise self.error([problem_of(model, d, tuple(without)) for d in details[: MOST_SHOWN + 1]]) from None

    def error(self, problems: list[Problem]) -> BadInput:
        messages = list(dict.fromkeys(self.describe(problem) for problem in problems[:MOST_SHOWN]))
        if len(problems) > MOST_SHOWN:
            messages.append(f"{self.source}: there are more problems after these.")
        return BadInput(*messages)

    def describe(self, problem: Problem) -> str:
        """A problem as a sentence that names its place."""
        place, message = problem
        # A stop after a line that is to be typed would be taken for part of it.
        if not message.endswith((".", "?")) and " = " not in message[-30:]:
            message += "."
        return f"{self.origin_of(place) or self.where(place)}: {message}"

    def where(self, place: Place) -> str:
        """The file, the line and the keys."""
        if place and (part := self.parts.get(str(place[0]))):
            return part.where(place[1:])
        whole = (*self.prefix, *place)
        line = next((self._lines[whole[:n]] for n in range(len(whole), 0, -1) if whole[:n] in self._lines), None)
        where = f"{self.source}, line {line}" if line else self.source
        return f"{where}: {self._dotted(place)}" if whole else where

    def _dotted(self, place: Place) -> str:
        words = [str(part) for part in self.prefix]
        value: Any = self.data
        for part in place:
            if isinstance(part, int):
                value = value[part] if isinstance(value, list) and part < len(value) else None
                name = value.get("id") if isinstance(value, dict) else None
                words[-1] += (
                    f".{name.strip()[:40]}" if isinstance(name, str) and name.isprintable() else f"[{part + 1}]"
                )
            else:
                value = value.get(part) if isinstance(value, dict) else None
                words.append(part)
        return ".".join(words)

    @cached_property
    def _lines(self) -> dict[Place, int]:
        """The line of each place. tomllib keeps no positions, so headers and keys are found again by their look."""
        lines: dict[Place, int] = {}
        counts: dict[Place, int] = {}
        table: Place = ()
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(r"""\s*(\[\[?)\s*([A-Za-z"'][^\],]*)\]+\s*(#.*)?$""", line):
                table = ()
                *outer, last = _keys(header[2])
                for key in outer:
                    table = (*table, key, counts[(*table, key)]) if (*table, key) in counts else (*table, key)
                table += (last,)
                lines.setdefault(table, number)
                if header[1] == "[[":
                    counts[table] = counts.get(table, -1) + 1
                    table += (counts[table],)
                    lines[table] = number
            elif pair := re.match(r"""\s*([\w"'](?:[\w\s."'-]|[^\x00-\x7f])*+)=""", line):
                lines.setdefault((*table, *_keys(pair[1])), number)
        return lines


def with_slashes(text: str) -> str:
    """The same text with / in its paths. To TOML, the backslash in "maps\tower.toml" would begin a tab."""
    if "\\" not in text:
        return text
    return _PATH.sub(lambda path: re.sub(r"\\\\|\\(?!u[0-9a-fA-F]{4})", "/", path[0]), text)


def _keys(dotted: str) -> list[str]:
    return [key_of(key.strip().strip("\"'")) for key in dotted.split(".")]
