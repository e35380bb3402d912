"""Everything that a save is made of, as text. To write it out: python -m tests.released.listing"""

import dataclasses
import inspect
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from skirmish.engine.events import KINDS
from skirmish.files.saves.upgrades import FORMAT
from skirmish.systems import SYSTEMS
from tests.games import scenarios_of, shipped

PATH = Path(__file__).with_name("listing.txt")


def shape(kind):
    """A type as JSON knows it, without the name of any class of ours."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(map(shape, parts)))
    if origin is Literal:
        return shape(type(parts[0]))
    if origin is tuple:
        return f"[{', '.join('...' if part is ... else shape(part) for part in parts)}]"
    if hasattr(kind, "_fields"):
        return "record"
    if isinstance(kind, type) and issubclass(kind, Enum):
        return shape(type(next(iter(kind)).value))
    return "null" if kind is NoneType else kind.__name__


def records_in(kind):
    if hasattr(kind, "_fields"):
        return [get_origin(kind) or kind]
    return [record for part in get_args(kind) for record in records_in(part)]


def field_lines(prefix, record):
    kinds = get_type_hints(record)
    for name in sorted(record._fields):
        optional = " (optional)" if name in record._field_defaults else ""
        yield f"{prefix}.{name}: {shape(kinds[name])}{optional}"
        for inner in records_in(kinds[name]):
            yield from field_lines(f"{prefix}.{name}", inner)


def step_line(step_id, rule):
    kinds, arguments = get_type_hints(rule), []
    for parameter in list(inspect.signature(rule).parameters.values())[1:]:
        optional = "" if parameter.default is parameter.empty else " (optional)"
        arguments.append(f"{shape(kinds[parameter.name])}{optional}")
    return f"step {step_id}({', '.join(arguments)})"


def lines():
    yield f"format {FORMAT}"
    for event_id, event in sorted(KINDS.items()):
        kinds = get_type_hints(event)
        for field in dataclasses.fields(event):
            optional = "" if field.default is dataclasses.MISSING else " (optional)"
            yield f"event {event_id}.{field.name}: {shape(kinds[field.name])}{optional}"
    for system in SYSTEMS:
        scenario = shipped(scenarios_of(system)[0]).scenario.stages[0]
        piece, ledger = scenario.system.records
        steps = (step_line(step_id, rule) for step_id, rule in sorted(scenario.steps.items()))
        for line in (*field_lines("piece", piece), *field_lines("ledger", ledger), *steps):
            yield f"{system} {line}"


if __name__ == "__main__":
    PATH.write_text("".join(f"{line}\n" for line in lines()), "utf-8")
