"""People who are kept from one scenario to the next, such as a crew, a team or a cell."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle
from typing import Any

from skirmish.engine.values import Id, Point
from skirmish.engine.world import NONE, AnyWorld
from skirmish.geometry.space import Space
from skirmish.rules.looks import Wearer, kept_look, look_data
from skirmish.rules.mission.state import F
from skirmish.rules.schema import fold

LONGEST_STEM = 36
"""An id has up to 40 letters, and may need room for a number."""
_LONGEST_NAMESAKE = 100
"""A roster's name has up to 120 letters, and may be made from a member's."""


def numbered_ids(stem: str, taken: Iterable[Id], *, first: int) -> Iterator[Id]:
    """`stem-1`, `stem-2` and so on from `first`, less those that are taken."""
    folded = set(map(fold, taken))
    numbered = (f"{stem[:LONGEST_STEM]}-{number}" for number in count(first))
    return (who for who in numbered if fold(who) not in folded)


def unused_id(wanted: Id, taken: Iterable[Id], *, first: int) -> Id:
    """The id that is wanted, with a number if it is taken or is a word that orders use themselves."""
    folded = {"turn", *map(fold, taken)}
    return next(numbered_ids(wanted, folded, first=first)) if fold(wanted) in folded else wanted


def in_their_places(space: Space, members: Iterable[F], ready: Sequence[F], taken: Iterable[Point]) -> dict[Id, F]:
    """Kept members where a scenario's `ready` figures stood, and beside them if there are more members than places.

    `taken` is where everyone else stands. A member who stays at home takes up no room.
    """
    placed, crowd = dict[Id, F](), list(taken)
    for member, place in zip(members, cycle(ready)):
        at = space.free_near(place.at, space.board.doors.shut, tuple(crowd))
        placed[member.id] = member._replace(at=at, facing=place.facing)
        if member.standing:
            crowd.append(at)
    return placed


def as_written(record: object, *fields: str) -> dict[str, Any]:
    """Some of a record's fields as a roster's file holds them, with lists for tuples."""
    values = {name: getattr(record, name) for name in fields}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def as_seen(member: Wearer) -> dict[str, Any]:
    """A member's icon and look as a roster's file holds them."""
    return as_written(member, "icon") | look_data(kept_look(member))


def kept_file(
    world: AnyWorld, members: Sequence[Mapping[str, Any]], *, system: str, kind: str, name: str, **more: object
) -> dict[str, Any] | None:
    """The data of a roster's file; None if the game is unfinished or nobody is left.

    One with no `name` is called after its first member and its `kind`: "Ada’s crew". `more` are the system's own keys.
    """
    if world.result == NONE or not members:
        return None
    name = name or f"{members[0]['name'][:_LONGEST_NAMESAKE]}’s {kind}"
    return {"format": 1, "system": system, "name": name, **more, "members": list(members)}
