"""`--set KEY=VALUE`: changing a scenario's data before it is checked."""

import tomllib
from typing import Any

from skirmish.files.document import Document, key_of
from skirmish.files.errors import BadInput
from skirmish.systems.schema import Place, named


def value_of(text: str) -> Any:
    """A TOML value, or else the bare words as a string."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def apply(document: Document, override: str) -> None:
    dotted, equals, text = override.partition("=")
    keys = dotted.split(".")
    if not equals or not all(key.strip() for key in keys):
        raise BadInput(f"--set {override}: write KEY=VALUE, such as rules.guard_sight=8")
    place: Place = ()
    holder: Any = document.data
    for depth, key in enumerate(keys, 1):
        step: str | int = key_of(key)
        if isinstance(holder, list):
            ids = {str(item["id"]): n for n, item in enumerate(holder) if isinstance(item, dict) and "id" in item}
            try:
                step = ids[named(key, ids, f"item of {place[-1]} with the id")]
            except ValueError as error:
                raise BadInput(f"--set {override}: {error}") from None
        elif not isinstance(holder, dict):
            raise BadInput(f"--set {override}: {place[-1]} is a single value, with nothing called {key} inside it.")
        place += (step,)
        if depth == len(keys):
            holder[step] = document.folded(value_of(text))
        else:
            holder = holder.setdefault(step, {}) if isinstance(holder, dict) else holder[step]
    document.overrides[place] = override
