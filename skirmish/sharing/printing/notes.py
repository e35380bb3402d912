"""What a scenario's file says, in words for a game master who has no program to keep it for him."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from skirmish.engine.values import counted, listed, sentence
from skirmish.rules.mission.file import ALWAYS, Effects, Trigger, Variation
from skirmish.rules.schema import title_of, words_in
from skirmish.rules.system import Scenario, ScenarioFile
from skirmish.sharing.printing.columns import Entry

_CONDUCT = ("guard", "patrol", "loop", "pause", "look_about", "holds", "captive", "hatch", "keys", "checkpoint")
"""The keys of a figure that say how he behaves. What he is, his card says."""
_SHOWN = {"id", "name", "at", "facing", "icon", "present", "do"}
"""Those of a thing that its place on the sheet shows already."""
_TOLD = {*ScenarioFile.model_fields, "time", "objectives", "triggers", "variations", "figures", "rules", "dark"}
_TOLD |= {"circles", "roads", "cars", "chart", "play"}
"""Those of a file that the sheets, the cards or the board tell in their own way."""
_EVENTS = {
    "start": "At the start",
    "turn": "As {turn} begins",
    "alarm": "At the Alarm",
    "objective": "When “{target}” is met",
    "enter": "On entering {target}",
    "fall": "When {target} falls",
    "unlock": "When {target} is unlocked",
}
_EFFECTS = {
    "arrive": "Bring on {}.",
    "unlock": "Unlock {}.",
    "lock": "Lock {}.",
    "disable": "Switch off {}.",
    "darken": "Put out the lights in {}.",
    "light": "Turn on the lights in {}.",
}
_VARIATIONS = {
    "posts": "Draw {count} of {among} to be on duty. Leave out the rest.",
    "key": "Draw {count} of {among} to have the key to {target}.",
    "place": "Draw where {target} lies: at its place on the plan, or at {places}.",
    "doors": "Draw {count} of {among} to be unlocked.",
    "exit": "Draw {count} of {among} to be open as a way out.",
}


def place_words(at: tuple[float, float]) -> str:
    return f"{round(at[0], 1):g}, {round(at[1], 1):g}"


class Notes:
    def __init__(self, stage: Scenario, names: Mapping[str, str]) -> None:
        """`names` are what the sheet calls the figures and things."""
        self._stage, self._file = stage, dict(stage.file)
        plan, goals = stage.board.plan, self._file.get("objectives", ())
        self._names = {zone.id: zone.name or title_of(zone.id) for zone in plan.zones}
        self._names |= {door.id: door.name for door in plan.doors} | dict(names)
        self._goals = {goal.id: goal.text or title_of(goal.id) for goal in goals}
        lists = (each for key, each in self._file.items() if isinstance(each, tuple) and key not in _TOLD)
        self._things = {entry.id: entry for entries in lists for entry in entries if hasattr(entry, "at")}
        self._figures = {entry.id: entry for entry in self._file.get("figures", ())}

    def about(self, which: str, said: str) -> str:
        """A figure or a thing. What has been `said` of it is not said again."""
        if entry := self._figures.get(which):
            return self._told({key: value for key, value in _given(entry).items() if key in _CONDUCT})
        if not (entry := self._things.get(which)):
            return ""
        words = f" {' '.join(words_in(said.replace(',', '').casefold()))} "
        fresh = {key: value for key, value in _given(entry).items() if f" {self._words(value)} " not in words}
        facts = self._told({key: value for key, value in fresh.items() if key not in _SHOWN})
        effects = self._effects(entry.do) if hasattr(entry, "do") else ""
        return f"{facts} Once it is dealt with: {effects}".strip() if effects else facts

    def triggers(self) -> Iterator[Entry]:
        triggers: tuple[Trigger, ...] = self._file.get("triggers", ())
        word = self._stage.system.words.turn
        for trigger in (trigger for trigger in triggers if trigger.present):
            when = trigger.when
            target = self._goals.get(when.target, "") if when.event == "objective" else self._words(when.target)
            moment = _EVENTS[when.event].format(target=target, turn=f"{word} {when.turn}")
            later = f", {counted(when.delay, word)} later" if when.delay else ""
            chance = f", on a d100 roll of {when.chance} or less" if when.chance < ALWAYS else ""
            yield Entry(self._effects(trigger.do), moment + later + chance)

    def variations(self) -> Iterator[Entry]:
        variations: tuple[Variation, ...] = self._file.get("variations", ())
        for each in (each for each in variations if each.present):
            yield Entry(
                _VARIATIONS[each.kind].format(
                    count=each.count,
                    among=listed(map(self._words, each.among)),
                    target=self._words(each.target),
                    places=" or ".join(map(place_words, each.places)),
                )
            )

    def the_rest(self) -> Iterator[Entry]:
        """Whatever else the file has, by its own keys, so that no system's terms are left out."""
        roster = self._stage.system.carry_over.roster
        for key, value in _given(self._stage.file).items():
            if key in _TOLD or (roster and key == roster.key):
                continue
            tables = isinstance(value, tuple | list) and all(isinstance(each, dict) for each in value)
            for each in value if tables else [value]:
                if not isinstance(each, dict):
                    yield Entry(f"{sentence(self._words(each))}.", title_of(key))
                elif each.get("present", True) and not (each.get("id") in self._things and each["id"] in self._names):
                    yield Entry(self._told(each), title_of(key))

    def _effects(self, effects: Effects) -> str:
        told = [f"Say: “{effects.say}”"] if effects.say else []
        told += ["Raise the Alarm."] if effects.alarm else []
        for key, words in _EFFECTS.items():
            if targets := getattr(effects, key):
                told.append(words.format(listed(map(self._words, targets))))
        return " ".join(told)

    def _told(self, table: Mapping[str, Any]) -> str:
        facts = ((sentence(key.replace("_", " ")), value) for key, value in table.items())
        return " ".join(f"{key}." if value is True else f"{key}: {self._words(value)}." for key, value in facts)

    def _words(self, value: object) -> str:
        if isinstance(value, dict):
            return f"({self._told(value).removesuffix('.')})"
        if isinstance(value, tuple | list):
            is_path = all(isinstance(each, tuple | list) for each in value)
            return (" → " if is_path else ", ").join(map(self._words, value)) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:g}" if isinstance(value, float) else self._names.get(str(value), str(value))


def _given(entry: BaseModel) -> dict[str, Any]:
    return entry.model_dump(exclude_defaults=True, by_alias=True, warnings=False)
