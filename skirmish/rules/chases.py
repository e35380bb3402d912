"""What the chases of every book have in common: a quarry and its pursuers, questions over verbs, and the ending."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar, cast

from skirmish.engine.questions import Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Goal, Meter, Preview
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import NONE, AnyWorld, Table
from skirmish.rules.mission.previews import refused
from skirmish.rules.system import Presenter, System, Verdict
from skirmish.rules.verbs import Actor, Plan, Verb, candidates_of, options_of

OUT_OF_TIME = Verdict("Out of time", "The last turn ended with the chase still on.", "attention")
IN_THE_CLEAR = Meter("In the clear", "", "car", "plain")


class Vehicle(Actor, Protocol):
    @property
    def status(self) -> str: ...
    @property
    def crew(self) -> tuple[Id, ...]: ...


T = TypeVar("T")
A = TypeVar("A", bound=Actor)
V = TypeVar("V", bound=Vehicle)
Fields = ParamSpec("Fields")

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


def vehicle_changer(
    kind: type[V], replace: Callable[Concatenate[V, Fields], V], field: str
) -> Callable[Concatenate[ChaseTable[V], Id, Fields], V]:
    """As `changer` does for figures. `field` is the one under which the ledger keeps its vehicles."""

    def change(table: ChaseTable[V], which: Id, /, *args: Fields.args, **fields: Fields.kwargs) -> V:
        changed = replace(vehicle_named(table, which), *args, **fields)
        vehicles = tuple(changed if other.id == which else other for other in table.ledger.vehicles)
        whole = cast("Table[Any, Any, Any]", table)
        whole.ledger = whole.ledger._replace(**{field: vehicles})
        return changed

    return change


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
        suggest=lambda: (order for verb in verbs.values() for order in candidates_of(table, actor, verb)),
    )


class Outlook(NamedTuple):
    """What the expert is told of a kind of chase. All else it finds out by running the rules on a view."""

    rests: frozenset[str]
    """The ids of the steps before which its search may stop."""
    worth: Callable[[Any, AnyWorld, str], float]
    """From a setting, a guess at a side's chance of winning, in a world that is at rest or still being set up."""
    tidy: Callable[[Any, AnyWorld], AnyWorld]
    """A world without what cannot bear on who wins, such as which way a car faces, so that more of them are equal."""
    gist: Callable[[Roll[Any], Hashable], Hashable]
    """As much of a roll's reading as can bear on who wins."""
    span: Callable[[Any], int]
    """From a setting, about how many turns may be worth thinking of."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ChaseSystem(System):
    outlook: Outlook


class ChasePresenter(Presenter):
    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        try:
            plan = question.plan(order)
        except Refused as reason:
            return refused(reason)
        return self.preview_of_answer(view, question, order, plan)

    @abstractmethod
    def preview_of_answer(self, view: AnyWorld, question: Choose[Any], order: Order, plan: Any) -> Preview:
        """Of an order that the rules allow. The `plan` of a pass is None."""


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
