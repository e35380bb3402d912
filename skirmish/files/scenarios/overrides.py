"""`--set KEY=VALUE`: changing a scenario's data before it is checked."""

import json
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from skirmish.files.document import Document, key_of
from skirmish.files.errors import BadInput
from skirmish.rules.schema import Model, Place, named

_BARE_WORDS = re.compile(r"""(?<=[\[,=])\s*(?!(?:true|false)\s*[],}])([^\W\d](?:[\w -]|[^\x00-\x7f])*?)\s*(?=[],}])""")
_NUMBERED = {"doors": "door", "zones": "zone"}
"""Lists whose items are known by their number when they have no id."""


def value_of(text: str) -> Any:
    """A TOML value. Bare words are a string, inside a list too, since a shell takes the quotes off."""
    for spelling in (text, _BARE_WORDS.sub(lambda words: json.dumps(words[1], ensure_ascii=False), text)):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {spelling}")["value"]
    return text.strip()


def spelling_of(value: Any) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{spelling_of(key)} = {spelling_of(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spelling_of, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def keys_of(override: str) -> list[str]:
    """The keys of a KEY=VALUE, as they were spelt."""
    dotted, equals, _ = override.partition("=")
    keys = dotted.split(".")
    if not equals or not all(key.strip() for key in keys):
        raise BadInput(f"--set {override}: write KEY=VALUE, such as rules.guard_sight=8")
    return keys


def apply(document: Document, override: str, model: type[Model] = Model, skip: int = 0) -> None:
    """Make one `--set`.

    `model` is the one that the document is to fit. The first `skip` keys only say which document is meant.
    """
    keys = keys_of(override)[skip:]
    if (field := model.model_fields.get(key_of(keys[0]))) and field.default == ():
        document.data.setdefault(key_of(keys[0]), [])  # Else a list that was left out would become a table.
    put(document, keys, value_of(override.partition("=")[2]), f"--set {override}")


def put(document: Document, keys: Sequence[str], value: Any, origin: str) -> None:
    """Change one value. Any problem with it, or with a table made to hold it, is laid at `origin`."""
    place: Place = ()
    holder: Any = document.data
    for depth, key in enumerate(keys, 1):
        step: str | int = key_of(key)
        if isinstance(holder, list):
            ids = ids_in(holder, str(place[-1]))
            try:
                step = ids[named(key, ids, f"item of {place[-1]} with the id")]
            except ValueError as error:
                raise BadInput(f"{origin}: {error}") from None
        elif not isinstance(holder, dict):
            raise BadInput(f"{origin}: {keys[depth - 2]} is a single value, with nothing called {key} inside it.")
        place += (step,)
        if depth == len(keys) or (isinstance(holder, dict) and step not in holder):
            document.overrides.pop(place, None)
            document.overrides[place] = origin
            holder[step] = document.folded(value, place) if depth == len(keys) else {}
        holder = holder[step]


def ids_in(items: list[Any], kind: str) -> dict[str, int]:
    """The place of each item of a list, by its id. A roster's members are known by their names."""
    tables = [(n, item) for n, item in enumerate(items) if isinstance(item, dict)]
    numbered = {f"{_NUMBERED[kind]}-{n + 1}": n for n, item in tables if kind in _NUMBERED and "id" not in item}
    called = {str(item["name"]): n for n, item in tables if kind == "members" and "name" in item}
    return numbered | called | {str(item["id"]): n for n, item in tables if "id" in item}
