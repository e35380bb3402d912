"""Telling one edition of a scenario from another, so that a result stays with the one that it was earned in."""

import hashlib
import json
from typing import Any

from skirmish.files.scenarios.loading import Loaded
from skirmish.rules.stages import LATER

_ABOUT_IT = ("name", "blurb", "briefing", "order", "tutorial", "coach", "plans", "time")
"""The keys of a stage or a map that do not bear on play."""
_LOOKS = ("look", "picture", "image", "lamps")
"""Nor do these, wherever they stand."""
_DIGITS = 16


def edition_of(loaded: Loaded) -> str:
    """A digest of all that a scenario is played with: its own data, and that of its maps, roster and later stages."""
    played = [_in_play(loaded.document.data), _in_play(loaded.map_document.data)]
    text = json.dumps(_without_looks(played), sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]


def _in_play(stage: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in stage.items() if key not in _ABOUT_IT}
    if isinstance(kept.get("map"), dict):
        kept["map"] = _in_play(kept["map"])
    join, later = LATER
    if join in kept:
        kept[join] = kept[join] | {later: _in_play(kept[join][later])}
    return kept


def _without_looks(value: Any) -> Any:
    """It also makes 6 and 6.0 alike, since the editor may write either."""
    if isinstance(value, dict):
        return {key: _without_looks(item) for key, item in value.items() if key not in _LOOKS}
    if isinstance(value, list | tuple):
        return [_without_looks(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
