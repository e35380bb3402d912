"""Filling in the tables and the sentences that the books keep as data."""

import re
from collections.abc import Mapping
from typing import Any

from skirmish.files.document import Data
from skirmish.generator.missions.lots import Lots

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)\}")


def filled(template: Any, facts: Mapping[str, Any], pressure: float, lots: Lots) -> Any:
    """Some of a scenario's data.

    `"$name"` is one of the `facts`. `{ any = [...] }` is one of a list, by lot. `{ rising = [...] }` is one of a list
    that runs from the least pressure to the most; each use of it takes its steps at other pressures, so that a mission
    grows harder by small degrees. A key is left out if its value comes out empty.
    """
    if isinstance(template, str):
        return facts[template[1:]] if template.startswith("$") else template
    if isinstance(template, list):
        entries = (filled(each, facts, pressure, lots.about(n)) for n, each in enumerate(template))
        spliced = zip(template, entries, strict=True)
        return [each for given, entry in spliced for each in (entry if _is_a_list_of_facts(given, entry) else [entry])]
    if not isinstance(template, dict):
        return template
    if "any" in template:
        return filled(lots.one(template["any"]), facts, pressure, lots.about("any"))
    if "rising" in template:
        return filled(rung(template["rising"], pressure, lots), facts, pressure, lots.about("rising"))
    pairs = ((key, filled(value, facts, pressure, lots.about(key))) for key, value in template.items())
    kept = ((key, value) for key, value in pairs if value not in ("", [], {}) or template[key] == [])
    return {filled(key, facts, pressure, lots): value for key, value in kept}


def _is_a_list_of_facts(given: Any, entry: Any) -> bool:
    return isinstance(given, str) and isinstance(entry, list)


def rung(ladder: list[Any], pressure: float, lots: Lots) -> Any:
    return ladder[int(pressure * (len(ladder) - 1) + lots.share())]


def merge(data: Data, more: Data) -> None:
    """Add to some data. Lists are joined, and so are tables."""
    for key, value in more.items():
        if isinstance(value, dict):
            merge(data.setdefault(key, {}), value)
        elif isinstance(value, list):
            data[key] = [*data.get(key, []), *value]
        else:
            data[key] = value


def worded(template: str, facts: Mapping[str, str], lots: Lots) -> str:
    """A text in which `[this|that]` is either, by lot, and `{name}` is one of the `facts`. `{Name}` has a capital."""

    def fact(found: re.Match[str]) -> str:
        words = facts[found[1].lower()]
        return words[:1].upper() + words[1:] if found[1][0].isupper() else words

    while _CHOICE.search(template):
        template = _CHOICE.sub(lambda found: lots.one(found[1].split("|")), template)
    return _SLOT.sub(fact, template)
