"""The names on a map, as English: "on the Terrace", "in Security", "the second door"."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from skirmish.engine.values import Id
from skirmish.rules.schema import title_of

_WORDS = {
    kind: frozenset(words)
    for kind, words in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
"""Places that one is `on` or `at`, and not in. Those that take no "the": `departments`, and `proper` names such as
Heron Lake. Rooms that are labelled with the `people` who work there. And what a door may be called."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def _last_word(name: str) -> str:
    return (name.split() or [""])[-1]


@lru_cache(1_000)
def the(name: str) -> str:
    """A place or a side, with the article that it takes, if any."""
    last = _last_word(name)
    word, several = last.lower(), last != name
    labelled = several and (last.isdecimal() or (len(last) == 1 and last.isupper()))
    proper = several and last.istitle() and word in _WORDS["proper"]
    if name.lower().startswith("the "):
        return name
    if labelled or proper or (word in _WORDS["departments"] and not several):
        return name
    if word in _WORDS["people"]:
        return f"the {name}{'’' if word.endswith('s') else '’s'} room"
    return f"the {name}"


def at_place(name: str) -> str:
    word = _last_word(name).lower()
    return f"{'on' if word in _WORDS['on'] else 'at' if word in _WORDS['at'] else 'in'} {the(name)}"


def to_place(name: str) -> str:
    return f"to {the(name)}"


def _ordinal(number: int) -> str:
    if 0 < number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def common_noun(which: Id) -> str:
    """What something with no name is called, after "the". The id `terminal-2` is "second terminal"."""
    words = title_of(which).lower()
    numbered = re.fullmatch(r"(.*\D{3}) ?(\d{1,4})", words)
    return f"{_ordinal(int(numbered[2]))} {numbered[1].strip()}" if numbered else words


def door_name(which: Id) -> str:
    """`vault` is "vault door", `side-gate` "side gate", and `door-2` "second door"."""
    if _last_word(noun := common_noun(which)) in _WORDS["doors"]:
        return noun
    return f"{title_of(which).lower()} door".strip()
