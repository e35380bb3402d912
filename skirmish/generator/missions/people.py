"""Names and faces: the villain, his lieutenant and his organisation, and everyone else."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from skirmish.engine.values import Id
from skirmish.files.document import Data
from skirmish.generator.missions.books import Words, words_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.templates import worded

_WOMEN = 0.35


class Person(NamedTuple):
    """`short` is what he is called once he has been introduced, and `about` says who he is: "who collects islands"."""

    name: str
    short: str
    female: bool
    look: Data
    about: str = ""


class Foe(NamedTuple):
    """Who is behind a mission. A campaign gives the same to each of its own. The guards wear its `colour`."""

    organisation: str
    colour: str
    villain: Person
    lieutenant: Person


def id_for(name: str) -> Id:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:30].strip("-")


class Namer:
    """Gives no name twice, nor any that is in those `taken`."""

    def __init__(self, words: Words, lots: Lots, taken: Iterable[str] = ()) -> None:
        self._lists, self._lots = words.lists, lots
        self._taken = {word for name in taken for word in name.split()}

    def _fresh(self, kind: str) -> str:
        name = self._lots.one([name for name in self._lists[kind] if name not in self._taken] or self._lists[kind])
        self._taken.add(name)
        return name

    def person(self, style: str, *, female: bool | None = None) -> Person:
        """`style` names the list of the forms that his name may take, each of which is `name / short`."""
        lots = self._lots
        female = lots.chance(_WOMEN) if female is None else female
        sex = "women" if female else "men"
        surnames = f"{style}_surnames" if f"{style}_surnames" in self._lists else "surnames"
        facts = {"first": self._fresh(sex), "last": self._fresh(surnames)}
        facts["title"] = self._fresh(f"{style}_{sex}") if f"{style}_{sex}" in self._lists else ""
        name, short = worded(lots.one(self._lists[f"{style}_names"]), facts, lots).split(" / ")
        about = worded(lots.one(self._lists.get(f"{style}_about", [""])), pronouns(female=female), lots)
        return Person(name, short, female, {"face": lots.one(self._lists[f"faces_{sex}"])}, about)


def pronouns(*, female: bool) -> dict[str, str]:
    return dict(zip(("he", "him", "his"), ("she", "her", "her") if female else ("he", "him", "his"), strict=True))


def draft_foe(system: str, seed: int) -> Foe:
    """A villain, his lieutenant and his organisation, in the manner of one book."""
    words, lots = words_of(system), Lots("foe", system, seed)
    namer = Namer(words, lots.about("names"))
    organisation = worded(lots.one(words.lists["organisations"]), {}, lots)
    return Foe(organisation, lots.one(words.lists["colours"]), namer.person("villain"), namer.person("lieutenant"))
