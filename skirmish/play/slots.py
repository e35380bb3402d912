"""The places of a system's verbs on the action bar, from the `bar.toml` beside its `system.py`."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.questions import Option
from skirmish.rules.mission.gadgets import GADGETS
from skirmish.rules.mission.vigil import reacting
from skirmish.rules.system import Scenario
from skirmish.rules.tables import Tables
from skirmish.systems import SYSTEMS


class Slot(NamedTuple):
    """One button, which some verbs share. `none` is why it is grey when a question offers none of them."""

    label: str
    icon: str
    verbs: tuple[str, ...]
    none: str
    with_reacting_guards: bool = False
    """Whether it is left off the bar without that house rule."""


GADGET_SLOT = Slot("Gadget", "sparkles", tuple(GADGETS), "He has no gadget that he can use just now")
"""It comes last on every system's bar, in a scenario that has any."""


class Filled(NamedTuple):
    """A slot, with the options that one question has for it."""

    slot: Slot
    options: tuple[Option, ...] = ()


@cache
def slots_of(system: str) -> tuple[Slot, ...]:
    """A system with no file has no bar, and each of its questions lists its own answers."""
    spec = find_spec(SYSTEMS[system]) if system in SYSTEMS else None
    path = Path(spec.origin).with_name("bar.toml") if spec and spec.origin else None
    return Tables(str(path)).read("slots", tuple[Slot, ...]) if path and path.exists() else ()


def slots_in(stage: Scenario) -> list[Slot]:
    own = [slot for slot in slots_of(stage.system.id) if not slot.with_reacting_guards or reacting(stage)]
    return [*own, GADGET_SLOT] if stage.system.mapped and stage.setting.has_gadgets else own


def on_the_bar(slots: Sequence[Slot], options: Sequence[Option]) -> bool:
    """False of a question that is no figure's go, such as whether to dodge."""
    return any(option.verb in slot.verbs for slot in slots for option in options)


def filled(slots: Sequence[Slot], options: Sequence[Option]) -> list[Filled]:
    """Each slot's options are in the order of its verbs. Any whose verb has no slot come last in the last."""
    if not on_the_bar(slots, options):
        return [Filled(slot) for slot in slots]
    places = [[option for verb in slot.verbs for option in options if option.verb == verb] for slot in slots]
    places[-1] += [option for option in options if not on_the_bar(slots, [option])]
    return [Filled(slot, tuple(own)) for slot, own in zip(slots, places, strict=True)]
