"""What tomllib and pydantic find wrong with a file, in words that say how to mend it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from skirmish.rules.schema import Place, Problem, suggestion

_EXPECTED = {
    "int": "a whole number", "float": "a number", "string": "text in quotes", "bool": "true or false",
    "tuple": "a list in [brackets]", "dict": "a table", "model": "a table",
}  # fmt: skip
"""What each kind of pydantic's errors wanted."""

# A number with a unit beside it, where only the number is wanted.
_SIGNS = r"""''|["″”“'\N{PRIME}’°º˚%]"""
_WORDS = (
    "in|ins|inch|inches|ft|foot|feet|yd|yds|yards?|mm|cm|m|km|meters?|metres?|sq|squares?|cells?|px|"
    "deg|degs|degrees?|mph|kph|kg|lbs?|turns?|rounds?|days?|hours?|min|minutes?|sec|seconds?|pts?|points?|percent"
)
_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)"
_MEASURE = re.compile(
    rf"(?<![\w.\"'-])(?:(?P<number>{_NUMBER}) ?(?:{_SIGNS}|(?:{_WORDS})(?![\w-]))|[$£€](?P<price>{_NUMBER}))",
    re.IGNORECASE,
)


def syntax_message(path: Path, text: str, error: str) -> str:
    """One of tomllib's errors, with its line and a likely fix."""
    found = re.match(r"(.*) \(at line (\d+), column (\d+)\)", error, re.DOTALL)
    if not found:
        return f"{path}, at the end: this is not valid TOML: {error.split(' (at')[0]}. Is a bracket or quote left open?"
    whole = text.split("\n")[int(found[2]) - 1]
    line = "".join(c if c.isprintable() else " " for c in whole.strip()[:100])
    if hidden := [c for c in whole[int(found[3]) - 1 :][:1] if not c.isprintable() and c != "\t"]:
        fix = f"There is an invisible character here, U+{ord(hidden[0]):04X}. Delete it, or type a plain space."
    elif line.startswith("```"):
        fix = "Delete the lines of backticks, which came with the text when it was copied."
    elif re.match(r"(?i)turn +\d", line):
        fix = "If these are orders, give them to a scenario: skirmish run SCENARIO --orders FILE"
    elif advice := unit_advice(whole, int(found[3]) - 1):
        fix = advice
    elif re.search("[“”‘’]", line):
        fix = 'Use straight quotes ("), not curly ones.'
    elif "overwrite" in error or "twice" in error:
        fix = "That key or table is given twice; items of a list need [[double brackets]]."
    elif re.search(r"=\s*(?!true|false)(?i:true|false|yes|no)\b", line):
        fix = "Write true or false, in lower case."
    elif "\\" in line:
        fix = "Write a path with / or put it in 'single quotes'."
    elif re.match(r"[\w-]+ +[\w -]*\w *=", line):
        fix = "Join the words of a key with _."
    else:
        fix = 'Write key = value, with text in "quotes", lists in [brackets] and decimals with a point.'
    return f"{path}, line {found[2]}, column {found[3]}: this is not valid TOML ({found[1]}): {line}\n  {fix}"


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)


def model_at(model: type[BaseModel], place: Place) -> type[BaseModel]:
    """The model of the table at a place."""
    for part in place:
        if part in model.model_fields:
            model = next(_models_in(model.model_fields[str(part)].annotation), model)
    return model


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    return "a list" if isinstance(value, list) else repr(value)[:40]


def problem_of(model: type[BaseModel], detail: ErrorDetails, also: tuple[str, ...]) -> Problem:
    """One of pydantic's errors in plain words. `also` are keys that the file may have beside the model's."""
    place = tuple(part for part in detail["loc"] if part != "[key]")
    kind, given, context = detail["type"], detail["input"], detail.get("ctx", {})
    shown = _shown(given)
    if kind == "extra_forbidden":
        keys = [known.alias or key for key, known in model_at(model, place[:-1]).model_fields.items()]
        if len(place) == 1:
            keys += also
        return Problem(place, f"unknown key. {suggestion(str(place[-1]), keys)}")
    if kind == "missing":
        return Problem(place[:-1], f"the key {place[-1]} is missing")
    numeric = kind.startswith(("int_", "float_", "tuple_", "dict_", "model_")) or "numbers" in detail["msg"]
    if numeric and isinstance(given, str) and (advice := unit_advice(given)):
        return Problem(place, advice)
    if kind == "value_error":
        return Problem(place, str(context["error"]))
    if kind in ("too_long", "too_short", "string_too_long"):
        limit = f"at most {context['max_length']}" if "max_length" in context else f"at least {context['min_length']}"
        return Problem(place, f"it must hold {limit}, not {len(given)}")
    if bound := next((key for key in ("ge", "le", "gt") if key in context), None):
        words = {"ge": "at least", "le": "at most", "gt": "more than"}[bound]
        return Problem(place, f"it must be {words} {context[bound]:g}, not {shown}")
    expected = "an ordinary number" if kind == "finite_number" else _EXPECTED.get(kind.split("_")[0])
    return Problem(place, f"expected {expected}, not {shown}" if expected else detail["msg"])


def unit_advice(text: str, at: int | None = None) -> str:
    """What to say of the first number in `text` that has a unit, or of the one at an index. Empty if there is none."""
    for found in _MEASURE.finditer(text):
        if at is None or found.start() <= at < found.end():
            return (
                f"Leave the unit out: write {found['number'] or found['price']}, not {found[0]}. "
                "Distances on the table are in inches, and angles in degrees."
            )
    return ""
