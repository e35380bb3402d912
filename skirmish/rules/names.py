"""Matching the names of kit, which books fill with stops, ampersands and apostrophes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from pydantic import AfterValidator

from skirmish.rules.schema import Unknown, words_in


@lru_cache(1000)
def squashed(name: str) -> str:
    return "".join(words_in(name.casefold()))


def _stem(name: str) -> str:
    return squashed(name).removesuffix("s")


def called(name: str, known: Iterable[str], kind: str, aliases: Mapping[str, str]) -> str:
    """The one of `known` that a name means, singular or plural. The keys of `aliases` are squashed and singular."""
    stems = {_stem(option): option for option in known}
    if found := stems.get(_stem(name)) or stems.get(_stem(aliases.get(_stem(name), ""))):
        return found
    raise Unknown(kind, name, stems.values())


def kind_of(kind: str, known: Iterable[str], aliases: Mapping[str, str]) -> AfterValidator:
    """For a field of a file that takes a name as `called` reads it."""
    options = tuple(known)
    return AfterValidator(lambda name: called(name, options, kind, aliases))
