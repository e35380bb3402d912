"""What goes wrong: a twist in the mission, a wire that may be tripped, or a chase after it."""

from collections.abc import Callable
from math import ceil

from skirmish.files.document import Data
from skirmish.generator.missions.casting import Cast
from skirmish.generator.missions.script import Script
from skirmish.generator.missions.writing import MAIN

_TWISTED = 0.7
CHASED = 0.25
_DONE: Data = {"event": "objective", "target": MAIN}


def add_twist(script: Script, cast: Cast) -> str:
    """Which it was; empty if there is none."""
    lots = script.lots.about("twist")
    for name in lots.shuffled(script.book.twists) if lots.chance(_TWISTED) else ():
        if trigger := _TWISTS[name](script, cast):
            trigger["do"]["say"] = script.phrase(f"{name}_says")
            script.add({"triggers": [{"id": name} | trigger]})
            script.tell("twist", name)
            return name
    return ""


def add_wire(script: Script, cast: Cast, risk: int) -> None:
    """The deed may raise the Alarm however well it is done, so the way out must be planned for a fight too.

    Nothing else in the mission changes with the `risk`, so a plan that was made at one serves at any other.
    """
    shape, when = script.layout.shape, _DONE
    if shape == "rescue":  # That objective is met only as he leaves.
        cell = script.map.zone_of(script.layout.target.room)
        when = {"event": "enter", "target": cell, "passing": True, "delay": 1}
    if risk:
        arrivals = {"arrive": [role.id for role in cast.reserves]} if cast.reserves else {}
        effects = {"alarm": True, **arrivals, "say": script.phrase("wire_says")}
        script.add({"triggers": [{"id": "wire", "when": when | {"chance": risk}, "do": effects}]})
        script.lines["wire"] = f"{script.phrase(f'wire_{shape}')} {script.phrase('wire_odds', risk=f'{risk}%')}"


def add_getaway(script: Script, chance: float) -> bool:
    """Whether a loud win is followed by a chase."""
    lots = script.lots.about("getaway")
    if not script.book.getaway or script.layout.shape in script.book.hushed or not lots.chance(chance):
        return False
    facts = {"seed": int(lots.share() * 10_000), "say": script.phrase("getaway_says"), "title": script.phrase("chases")}
    script.add({"next": script.fill(script.book.getaway, "getaway", **facts)})
    script.tell("getaway")
    return True


def _turns(script: Script, squares: int) -> int:
    return ceil(squares / script.book.pace)


def _bolt(script: Script, cast: Cast) -> Data | None:
    """The easy way in is locked behind the team. It can be picked, and the other way is as it was."""
    layout = script.layout
    door = layout.ways[-1].door
    if layout.outer is None or door is None or door in layout.inner or layout.shape == "rescue":
        return None
    script.facts["bolted"] = script.map.the_door(door)
    return {"when": _DONE, "do": {"lock": [script.map.door_id(door)]}}


def _relief(script: Script, cast: Cast) -> Data | None:
    """One of the guards comes on duty only halfway through, and walks the way home."""
    if cast.relief is None:
        return None
    cast.write(cast.relief)
    if len(cast.guards) > 2:
        cast.guards.pop()
    turn = max(2, _turns(script, len(script.layout.tour)) // 2 + 1)
    script.facts |= {"turn": str(turn), "beat": script.inside(cast.relief.watcher.room)}
    return {"when": {"event": "turn", "turn": turn}, "do": {"arrive": [cast.relief.id]}}


def _lights(script: Script, cast: Cast) -> Data | None:
    """The dark that hid the way in is gone for the way out."""
    dark = script.data.get("dark")
    if not dark or script.layout.shape == "rescue":
        return None
    return {"when": _DONE, "do": {"light": dark}}


_TWISTS: dict[str, Callable[[Script, Cast], Data | None]] = {
    "bolt": _bolt,
    "relief": _relief,
    "lights": _lights,
}
