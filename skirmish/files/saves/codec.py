"""A game's worlds, answers and events as plain JSON data, and back.

A world is written whole when a turn begins. In between, each step records only what it changed.
"""

from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from skirmish.engine.events import KINDS, Event
from skirmish.engine.game import Entry, Given
from skirmish.engine.questions import Order
from skirmish.engine.values import Faces
from skirmish.engine.world import NEXT_STAGE, AnyWorld, Step, World
from skirmish.rules.system import Scenario

Data = dict[str, Any]

_EVENT_IDS = {kind: event_id for event_id, kind in KINDS.items()}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _plain(value: Any) -> Any:
    """A value as JSON data. Records keep their field names, so that later releases can add fields."""
    if isinstance(value, tuple):
        names = getattr(value, "_fields", None)
        return dict(zip(names, map(_plain, value), strict=True)) if names else [_plain(item) for item in value]
    return value


def _tupled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tupled(item) for key, item in value.items()}
    return tuple(map(_tupled, value)) if isinstance(value, list) else value


def _changes(before: Any, after: Any) -> Data:
    """The fields of a record that differ."""
    if before is None:
        return {name: _plain(value) for name, value in after._asdict().items()}
    return {name: _plain(new) for name, old, new in zip(after._fields, before, after, strict=True) if old != new}


def world_data(world: AnyWorld, before: AnyWorld | None = None) -> Data:
    """A world as data. With `before`, only the differences. `keep` counts the steps left on the end of its agenda."""
    earlier, keep = before.pieces if before else {}, 0
    while before and keep < min(len(before.agenda), len(world.agenda)) and before.agenda[~keep] == world.agenda[~keep]:
        keep += 1
    data = {
        "pieces": [[k, _changes(earlier.get(k), p)] for k, p in world.pieces.items() if p is not earlier.get(k)],
        "ledger": _changes(before and before.ledger, world.ledger),
        "agenda": [[name, *_plain(args)] for name, args in world.agenda[: len(world.agenda) - keep]],
        "keep": keep,
    }
    data |= {
        key: getattr(world, key)
        for key in ("turn", "result", "grade")
        if not before or getattr(before, key) != getattr(world, key)
    }
    data["stage"] = world.stage
    return {key: value for key, value in data.items() if value or key == "turn"}


def world_from(data: Data, whole: Scenario, before: AnyWorld | None = None, prior: AnyWorld | None = None) -> AnyWorld:
    """The world that some data describes: whole, or as changes to `before`. `prior` is the end of the stage before."""
    scenario = whole.stages[prior.stage + 1 if prior else 0]

    def record(kind: type, old: Any, changes: Data) -> Any:
        if old is not None and not changes:
            return old
        return _adapter(kind).validate_python({**(old._asdict() if old else {}), **_tupled(changes)})

    piece, ledger = scenario.system.records
    base = before or World({}, None, ())
    changed = {k: record(piece, base.pieces.get(k), changes) for k, changes in data.get("pieces", ())}
    agenda = [Step(name, _tupled(args)) for name, *args in data.get("agenda", ())]
    if unknown := [step.name for step in agenda if step.name not in scenario.steps and step != NEXT_STAGE]:
        raise ValueError(f"it has a step called {unknown[0]}, which these rules lack")
    return World(
        pieces={**base.pieces, **changed} if changed else base.pieces,
        ledger=record(ledger, base.ledger, data.get("ledger", {})),
        agenda=(*agenda, *base.agenda[len(base.agenda) - data.get("keep", 0) :]),
        turn=int(data.get("turn", base.turn)),
        result=str(data.get("result", base.result)),
        grade=str(data.get("grade", base.grade)),
        prior=prior,
    )


def answers_data(answers: tuple[Given, ...]) -> list[Any]:
    return [[figure, key, _plain(answer)] for figure, key, answer in answers]


def answers_from(data: list[Any]) -> tuple[Given, ...]:
    return tuple(
        Given(figure, key, _adapter(Order if isinstance(answer, dict) else Faces).validate_python(answer))
        for figure, key, answer in data
    )


def _event_data(event: Event) -> Data:
    values = {field.name: getattr(event, field.name) for field in fields(event)}
    return {"event": _EVENT_IDS[type(event)]} | {
        k: v for k, v in values.items() if v != "" or k not in ("figure", "text", "detail")
    }


def _event_from(data: Data) -> Event:
    kind: type = KINDS[data["event"]]
    event: Event = _adapter(kind).validate_python(data)
    return event


def entry_data(entry: Entry, before: AnyWorld) -> Data:
    answers, events, world = entry
    whole = world.turn != before.turn or world.prior is not before.prior
    data: Data = {"snapshot": world_data(world)} if whole else {"changes": world_data(world, before)}
    if answers:
        data["answers"] = answers_data(answers)
    if events:
        data["events"] = [_event_data(event) for event in events]
    return data


def journal_from(data: list[Data], scenario: Scenario, start: AnyWorld) -> list[Entry]:
    """The steps of a saved game. No rule runs here, so a save still opens after a rule is corrected."""
    journal, world = [], start
    for entry in data:
        told = entry["snapshot"] if "snapshot" in entry else entry["changes"]
        if told.get("stage", 0) not in (world.stage, min(world.stage + 1, len(scenario.stages) - 1)):
            raise ValueError("its stages are out of order")
        prior = world.prior if told.get("stage", 0) == world.stage else world
        world = world_from(told, scenario, None if "snapshot" in entry else world, prior)
        events = tuple(map(_event_from, entry.get("events", ())))
        journal.append(Entry(answers_from(entry.get("answers", ())), events, world))
    return journal
