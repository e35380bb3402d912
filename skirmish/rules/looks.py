"""Looks as files write them, and the look of someone who was given none.

Whatever is not written or chosen follows from a figure's rank, kit and id when he is shown.
"""

import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Protocol
from zlib import crc32

from pydantic import AfterValidator, BeforeValidator, Field

from skirmish.engine.looks import SHAPES, SWATCHES, Look, is_fit, parts_in, settled, text_of
from skirmish.engine.values import Id
from skirmish.rules.schema import Model, named, once_each, one_of

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
STOCK: Mapping[str, Mapping[str, list[str]]] = _TABLES["stock"]
"""The kinds of people whom a look may be `like`."""
_WOMEN_IN = 4
"""Where a book does not say, one in so many is a woman."""


def _colour(part: str) -> AfterValidator:
    def read(given: str) -> str:
        if not given.startswith("#"):
            return named(given, SWATCHES[part], "colour")
        if not is_fit(part, given.lower()):
            raise ValueError(f'"{given}" is not a colour. After # come six hexadecimal digits, as in "#c9283a"')
        return given.lower()

    return AfterValidator(read)


class LookEntry(Model):
    like: Annotated[str, one_of("stock look", STOCK)] | None = None
    body: Annotated[str, one_of("body", SHAPES["body"])] | None = None
    face: Annotated[str, one_of("face", SHAPES["face"])] | None = None
    skin: Annotated[str, _colour("skin")] | None = None
    coat: Annotated[str, one_of("coat", SHAPES["coat"])] | None = None
    colour: Annotated[str, _colour("colour")] | None = None
    trim: Annotated[str, _colour("trim")] | None = None
    hair: Annotated[str, one_of("hair", SHAPES["hair"])] | None = None
    hair_colour: Annotated[str, _colour("hair_colour")] | None = None
    hat: Annotated[str, one_of("hat", SHAPES["hat"])] | None = None
    hat_colour: Annotated[str, _colour("hat_colour")] | None = None
    extras: (
        Annotated[tuple[Annotated[str, one_of("extra", SHAPES["extras"])], ...], AfterValidator(once_each)] | None
    ) = None
    held: Annotated[str, one_of("held thing", SHAPES["held"])] | None = None


def _by_stock(look: Any) -> Any:
    return {"like": look} if isinstance(look, str) else look


WrittenLook = Annotated[LookEntry, BeforeValidator(_by_stock)]


class Dressed(Model):
    """The keys of anyone's entry that say how he looks. The loader puts a picture's key in place of its name."""

    look: WrittenLook | None = None
    picture: Annotated[str, Field(max_length=1000)] = ""

    @property
    def dress(self) -> str:
        """His look as a piece keeps it."""
        return text_of((self.look.model_dump() if self.look else {}) | {"picture": self.picture or None})


@lru_cache(2000)
def dressed(text: str, who: Id, rank: str, weapons: tuple[str, ...] = (), *, female: bool | None = None) -> Look:
    """A whole look, from the parts in a text. `rank` names a stock look, and is "civilian" if it names none."""
    given = parts_in(text)
    rank = given.pop("like", rank)
    given = {part: value for part, value in given.items() if is_fit(part, value)}  # A later release may have more.
    stock = STOCK.get(_TABLES["aliases"].get(rank, rank), STOCK["civilian"])
    sex, other = ("women", "men") if _is_woman(given, who, female=female) else ("men", "women")
    unfit = set(_TABLES["only"][other])

    def usual(part: str) -> str:
        lists = (table.get(part, ()) for table in (stock, _TABLES[sex], _TABLES["anyone"]))
        choices: list[str] = next(filter(None, ([c for c in each if unfit.isdisjoint(c.split())] for each in lists)))
        return choices[_lot(who, part) % len(choices)]

    parts: dict[str, Any] = {part: usual(part) for part in (*SHAPES, *SWATCHES)}
    parts |= {"extras": tuple(parts["extras"].split()), "held": held_for(weapons) or parts["held"]}
    if given.get("skin", parts["skin"]) in ("brown", "dark") and parts["hair_colour"] in ("blond", "auburn"):
        parts["hair_colour"] = "black"
    return Look(**parts | given)


def _lot(who: Id, part: str) -> int:
    # The low bits of a CRC run alike for texts of one length, so they would dress everyone to a pattern.
    return crc32(f"{crc32(f'{who} {part}'.encode(errors='replace'))}".encode()) >> 4


def _is_woman(given: Mapping[str, Any], who: Id, *, female: bool | None) -> bool:
    if "face" in given:
        return given["face"] in _TABLES["only"]["women"]
    if female is not None:
        return female
    said = {given.get("coat"), given.get("hair"), *given.get("extras", ())}
    if said & set(_TABLES["only"]["women"]) or said & set(_TABLES["only"]["men"]):
        return bool(said & set(_TABLES["only"]["women"]))
    return _lot(who, "sex") % _WOMEN_IN == 0


def held_for(weapons: Iterable[str]) -> str:
    """What someone who has these is shown holding; empty if none of them shows."""
    for weapon in weapons:
        words = set(weapon.lower().split())
        if held := next((held for held, names in _TABLES["held"].items() if words.intersection(names)), ""):
            return str(held)
    return ""


class Wearer(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def look(self) -> str: ...
    @property
    def appearance(self) -> Look: ...


def kept_look(figure: Wearer) -> str:
    return settled(figure.look, figure.appearance)


def look_data(text: str) -> dict[str, Any]:
    """The keys that a file has for a look. Whoever writes it puts a file's name in place of a picture's key."""
    parts = {part: list(value) if isinstance(value, tuple) else value for part, value in parts_in(text).items()}
    picture = parts.pop("picture", "")
    return {key: value for key, value in (("look", parts), ("picture", picture)) if value}
