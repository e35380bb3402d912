"""A form to fill in, such as a builder, and how its draft travels in an order's words."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from skirmish.engine.looks import Look, is_fit, parts_in
from skirmish.engine.scene import Row
from skirmish.engine.values import Refused


class Field(NamedTuple):
    """One entry of a form: a number from `least` to `most`, up to `most` of `choices`, or `most` letters of text.

    A choice is its name and its effect. `note` and `price` stand beside a number, which changes by `step`.
    """

    key: str
    label: str
    most: int
    least: int = 0
    choices: tuple[tuple[str, str], ...] = ()
    page: str = ""
    note: str = ""
    price: str = ""
    step: int = 1
    text: bool = False


Entry = int | str | tuple[str, ...]
Draft = Mapping[str, Entry]


class Review(NamedTuple):
    """`rows` are the values that follow from a draft, shown beside it as it changes."""

    summary: str
    problems: tuple[str, ...]
    rows: tuple[Row, ...] = ()


LOOK = "look"
"""The key of a draft that has the text of a look. It is there only once that has been changed."""


class Dressing(NamedTuple):
    """Of a form that makes a character: his name, the text of his look, and how he would look with any draft."""

    name: str
    text: str
    shown: Callable[[Draft], Look]


class PickForm(NamedTuple):
    """Fields to fill in, as in a builder. The draft travels in the order's words, as `key=value`."""

    fields: tuple[Field, ...]
    draft: Draft
    review: Callable[[Draft], Review]
    dressing: Dressing | None = None

    def words(self, draft: Draft) -> tuple[str, ...]:
        """Only what differs from the form as it was offered."""
        return tuple(f"{key}={_written(value)}" for key, value in draft.items() if value != self.draft.get(key))

    def in_full(self) -> tuple[str, ...]:
        """The words for the form as it was offered."""
        return tuple(f"{key}={_written(value)}" for key, value in self.draft.items())

    def filled(self, words: tuple[str, ...]) -> Draft:
        """The draft that `words` describe, if the form allows it."""
        draft = dict(self.draft)
        fields = {field.key: field for field in self.fields}
        for word in words:
            key, _, value = word.partition("=")
            if key == LOOK and self.dressing:
                draft[key] = _look(unquote(value))
            elif (key := _meant(key, fields)) in fields:
                draft[key] = _entry(fields[key], value)
            else:
                raise Refused(f"There is nothing called {key} to fill in")
        if problems := self.review(draft).problems:
            raise Refused(problems[0])
        return draft


def _meant(written: str, known: Mapping[str, object]) -> str:
    """The one of `known` that is `written` but for its punctuation, or else `written`."""
    if written in known:
        return written
    return next((name for name in known if [*filter(str.isalnum, name)] == [*filter(str.isalnum, written)]), written)


def _spelt(choice: str) -> str:
    """As one word, which an orders file can hold."""
    return choice.replace(" ", "-").casefold()


def _written(value: Entry) -> str:
    if isinstance(value, tuple):
        return "+".join(map(_spelt, value))
    # Capitals are escaped too, since written orders are read without regard to case.
    return "".join(f"%{ord(c):02x}" if "A" <= c <= "Z" else quote(c, safe="") for c in str(value))


def _look(text: str) -> str:
    for part, value in parts_in(text).items():
        if part != "like" and not is_fit(part, value):
            raise Refused(f"That look’s {part} is not one that there is")
    return text


def _entry(field: Field, value: str) -> Entry:
    if field.text:
        text = " ".join(unquote(value).split())
        if not field.least <= len(text) <= field.most or not text.isprintable():
            raise Refused(f"{field.label} takes {field.least} to {field.most} letters")
        return text
    if not field.choices:
        if not value.isdecimal() or len(value) > 9 or not field.least <= int(value) <= field.most:
            raise Refused(f"{field.label} runs from {field.least} to {field.most}")
        return int(value)
    known = {_spelt(name): name for name, _ in field.choices}
    picked = list(dict.fromkeys(_meant(_spelt(name), known) for name in value.split("+") if name))
    if not field.least <= len(picked) <= field.most or not set(picked) <= set(known):
        many = f"{field.least} to {field.most}" if field.least else f"up to {field.most}"
        raise Refused(f"{field.label}: choose {many if field.least < field.most else field.most} of {', '.join(known)}")
    return tuple(known[name] for name in picked)


def picked(draft: Draft, key: str) -> tuple[str, ...]:
    value = draft[key]
    return value if isinstance(value, tuple) else ()


def amount(draft: Draft, key: str) -> int:
    value = draft[key]
    return value if isinstance(value, int) else 0


def sole(draft: Draft, key: str) -> str:
    """The one choice made, or nothing."""
    return "".join(picked(draft, key)[:1])
