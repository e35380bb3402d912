"""What the chases of every book have in common: a quarry and its pursuers, questions over verbs, and the ending."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from skirmish.engine.questions import Choose
from skirmish.engine.scene import Goal, Meter
from skirmish.engine.values import Id
from skirmish.engine.world import NONE
from skirmish.rules.system import Verdict
from skirmish.rules.verbs import Plan, Verb, options_of

OUT_OF_TIME = Verdict("Out of time", "The last turn ended with the chase still on.", "attention")
IN_THE_CLEAR = Meter("In the clear", "", "car", "plain")


class Actor(Protocol):
    """Whoever is asked for an order: a vehicle, or someone in one."""

    @property
    def id(self) -> Id: ...
    @property
    def side(self) -> str: ...


class Vehicle(Actor, Protocol):
    @property
    def status(self) -> str: ...
    @property
    def crew(self) -> tuple[Id, ...]: ...


T = TypeVar("T")
A = TypeVar("A", bound=Actor)
V = TypeVar("V", bound=Vehicle)
V_co = TypeVar("V_co", bound=Vehicle, covariant=True)


class ChaseLedger(Protocol[V_co]):
    @property
    def vehicles(self) -> tuple[V_co, ...]:
        """The quarry comes first."""


class ChaseTable(Protocol[V_co]):
    @property
    def ledger(self) -> ChaseLedger[V_co]: ...


def quarry_of(table: ChaseTable[V]) -> V:
    return table.ledger.vehicles[0]


def in_pursuit(table: ChaseTable[V]) -> list[V]:
    """The pursuers that are still in the chase."""
    return [vehicle for vehicle in table.ledger.vehicles[1:] if vehicle.status == "active"]


def rivals(table: ChaseTable[V], vehicle: V) -> list[V]:
    quarry = quarry_of(table)
    return in_pursuit(table) if vehicle.side == quarry.side else [quarry]


def vehicle_named(table: ChaseTable[V], which: Id) -> V:
    return next(vehicle for vehicle in table.ledger.vehicles if vehicle.id == which)


def vehicle_of(table: ChaseTable[V], who: Id) -> V:
    return next(vehicle for vehicle in table.ledger.vehicles if who in vehicle.crew)


def question_over(
    table: T, actor: A, verbs: Mapping[str, Verb[T, A]], *, key: str, prompt: str, pass_label: str
) -> Choose[Plan]:
    """The question that offers some verbs, by their words. `table` must be as the actor's side knows it."""
    return Choose(
        key=key,
        seat=actor.side,
        figure=actor.id,
        prompt=prompt,
        verbs=frozenset(verbs),
        options=lambda: tuple(option for verb in verbs.values() for option in options_of(table, actor, verb)),
        accept=lambda order: verbs[order.verb].accept(table, actor, order),
        pass_label=pass_label,
    )


def chase_goal(side: str, text: str, result: str) -> Goal:
    """One that a side meets by winning."""
    if result == NONE:
        return Goal(side, text, "open")
    return Goal(side, text, "met" if result == side else "failed")


def chase_title(*, escaped: bool, won: bool) -> str:
    """`escaped` is said of the quarry, and `won` of the side that the chase is written for."""
    if escaped:
        return "Away" if won else "They got away"
    return "Got them" if won else "Caught"
