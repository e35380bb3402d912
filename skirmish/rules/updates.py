"""Changing a table's records, with every field's name and type checked by mypy.

The checks are those of the record's own `_replace`, which is given only for its type. The class is given too.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from skirmish.engine.events import Event
from skirmish.engine.values import Id, packed
from skirmish.engine.world import AnyWorld, Piece, Step

P = TypeVar("P", bound=Piece)
L = TypeVar("L")
Fields = ParamSpec("Fields")


class HasPieces(Protocol[P]):
    @property
    def pieces(self) -> Mapping[Id, P]: ...
    def put(self, piece: P) -> None: ...


class AnyTableOf(Protocol[P]):
    """A table of some pieces, for rules that two games share. They add what they need of its setting and ledger."""

    pieces: Mapping[Id, P]

    def __getitem__(self, piece: Id) -> P: ...
    def put(self, piece: P) -> None: ...
    def emit(self, event: Event) -> None: ...

    def note(self, figure: Id, text: str, detail: str = "") -> None: ...

    def then(self, *steps: Step) -> None: ...
    def frozen(self) -> AnyWorld: ...


class HasLedger(Protocol[L]):
    ledger: L


@cache
def _places(kind: Any) -> dict[str, int]:
    return {name: place for place, name in enumerate(kind._fields)}


def replaced(record: Any, fields: Mapping[str, object]) -> Any:
    """What a named tuple's `_replace` gives, without a call for each field that stays as it is."""
    kind: Any = type(record)
    places, values = _places(kind), list(record)
    for name, value in fields.items():
        values[places[name]] = value
    return packed(kind, values)


def changer(
    kind: type[P], replace: Callable[Concatenate[P, Fields], P]
) -> Callable[Concatenate[HasPieces[P], Id, Fields], P]:
    """From a piece's `_replace`, make `change(table, who, field=value)`, which also gives the changed piece."""

    def change(table: HasPieces[P], who: Id, /, *args: Fields.args, **fields: Fields.kwargs) -> P:
        piece: P = replaced(table.pieces[who], fields)
        table.put(piece)
        return piece

    return change


def recorder(
    kind: type[L], replace: Callable[Concatenate[L, Fields], L]
) -> Callable[Concatenate[HasLedger[L], Fields], None]:
    """From a ledger's `_replace`, make `record(table, field=value)`."""

    def record(table: HasLedger[L], /, *args: Fields.args, **fields: Fields.kwargs) -> None:
        table.ledger = replaced(table.ledger, fields)

    return record


def defaults_of(kind: Any, *names: str) -> dict[str, Any]:
    """Some of a record's fields as they start, for clearing what lasts only a turn."""
    return {name: kind._field_defaults[name] for name in names}
