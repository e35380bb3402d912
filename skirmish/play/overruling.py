"""Making a ruling in a game, and the rolls that rulings have fixed."""

from collections.abc import Iterable
from functools import partial
from typing import Any, cast

from skirmish.engine.events import Event, Overruled, Rolled
from skirmish.engine.game import Entry, Game
from skirmish.engine.questions import Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Faces, Id
from skirmish.rules.rulings import BADLY, FAIRLY, FIX, HIGH, LOW, WELL, Rulings
from skirmish.rules.system import Scenario

Fix = tuple[str, ...]
"""How a roll is to go: well, badly, low, high, or to show some faces."""


def rulings_in(game: Game) -> Rulings:
    """Those of the stage that it has come to."""
    return cast("Scenario", game.rules).at(game.world).rulings


def ruled(game: Game, ruling: Order) -> Entry:
    """The step that a ruling would be. It is refused with the reason if it cannot be made, and changes nothing."""
    return game.ruled(ruling, partial(rulings_in(game).carry_out, game.world, ruling))


def is_at_a_lull(game: Game) -> bool:
    return not game.world.over and not game.position.answers and rulings_in(game).is_a_lull(game.world)


def is_reshaped(game: Game) -> bool:
    """Whether a ruling has changed the world in the stage that a game has come to."""
    steps = ((game.world_after(place), game.world_after(place + 1)) for place in game.rulings)
    return bool(game.rulings) and any(before.stage == game.world.stage and before != after for before, after in steps)


def pending_fixes(game: Game) -> dict[Id, Fix]:
    """By figure. They follow from the journal, so undo and saves need know nothing of them."""
    fixes: dict[Id, Fix] = {}
    first = next((place for place in game.rulings if _is_a_fix(game.journal[place])), None)
    if first is None:
        return fixes
    for entry in game.journal[first:]:
        if entry.ruling and _is_a_fix(entry):
            fixed = next(event.target for event in entry.events if isinstance(event, Overruled))
            fixes[fixed] = entry.ruling.words[1:]
        _spend(fixes, entry.events)
    _spend(fixes, game.so_far)
    return {who: fix for who, fix in fixes.items() if fix != (FAIRLY,)}


def _is_a_fix(entry: Entry) -> bool:
    return entry.ruling is not None and entry.ruling.verb == FIX


def _spend(fixes: dict[Id, Fix], events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, Rolled) and event.figure in fixes and _is_for(fixes[event.figure], event.chance):
            del fixes[event.figure]


def _is_for(fix: Fix, chance: float) -> bool:
    """Only a test that could go either way can be made to go well or badly. Any other roll has a `chance` of 0 or 1."""
    return fix[0] not in (WELL, BADLY) or 0 < chance < 1


def fixed_faces(game: Game, roll: Roll[Any]) -> Faces | None:
    """What a roll must show, if it has been fixed."""
    fix = pending_fixes(game).get(roll.figure, ()) if game.rulings else ()
    if not fix or not _is_for(fix, float(roll.chance(roll.good)) if roll.side else 0):
        return None
    if fix[0] in (WELL, BADLY):
        # A watcher's roll may be good for those whom he is watching for.
        figure = game.world.pieces.get(roll.figure)
        good = (fix[0] == WELL) == (figure is None or figure.side == roll.side)
        throws = (throw for reading, throw in roll.outcomes().items() if bool(roll.good(reading)) == good)
        return max(throws, key=lambda throw: throw[1])[0]
    if fix[0] in (LOW, HIGH):
        return tuple(roll.faces(sides)[0 if fix[0] == LOW else -1] for sides in roll.dice)
    wanted = [int(fix[min(place, len(fix) - 1)]) for place in range(len(roll.dice))]
    return tuple(_nearest(face, roll, sides) for face, sides in zip(wanted, roll.dice, strict=True))


def _nearest(face: int, roll: Roll[Any], sides: int) -> int:
    """The 0 of a percentile die is its 10."""
    faces = roll.faces(sides)
    return faces[-1] if roll.percentile and not face else min(max(face, faces[0]), faces[-1])
