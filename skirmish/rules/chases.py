"""What the chases of every book have in common: a quarry and its pursuers, questions over verbs, and the ending."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar, cast

from skirmish.engine.events import Ended
from skirmish.engine.questions import Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Goal, Meter, Preview
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import NONE, TIMEOUT, AnyWorld, Table
from skirmish.rules.mission.previews import refused
from skirmish.rules.mission.state import Status
from skirmish.rules.parameters import SWITCH, Change, Offered, Says, Span, removal
from skirmish.rules.schema import Checks, Model, Place, fold
from skirmish.rules.system import Bot, Presenter, Scenario, Survivor, System, Tuning, Verdict
from skirmish.rules.verbs import Actor, Plan, Verb, candidates_of, options_of

OUT_OF_TIME = Verdict("Out of time", "The last turn ended with the chase still on.", "attention")
IN_THE_CLEAR = Meter("In the clear", "", "car", "plain")


PUSH = "push"
"""The verb, and also the crude style of play that always uses it."""
COAST = "coast"
"""The style that never does."""


class DrivingRules(Model):
    """The house rules that give a driver something to decide. Each book has its own numbers for them."""

    routes: Annotated[bool, Offered("Routes", SWITCH), Says("Roads differ, and the quarry has somewhere to get to")] = (
        False
    )
    pushing: Annotated[bool, Offered("Pushing", SWITCH), Says("A driver may push his car, and may damage it")] = False
    bystanders: Annotated[bool, Offered("Bystanders", SWITCH), Says("A driver who hurts a bystander is shaken")] = False
    lookouts: Annotated[bool, Offered("Lookouts", SWITCH), Says("A passenger who holds his fire helps the driver")] = (
        False
    )


class Vehicle(Actor, Protocol):
    @property
    def name(self) -> str: ...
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
        """The quarry comes first. They are the first field of the ledger, whatever it calls them."""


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


def _put_vehicle(table: Table[Any, Any, Any], changed: Vehicle) -> None:
    vehicles = tuple(changed if other.id == changed.id else other for other in table.ledger.vehicles)
    table.ledger = table.ledger._make((vehicles, *table.ledger[1:]))


def vehicle_changer(
    kind: type[V], replace: Callable[Concatenate[V, Fields], V]
) -> Callable[Concatenate[ChaseTable[V], Id, Fields], V]:
    """As `changer` does for figures."""

    def change(table: ChaseTable[V], which: Id, /, *args: Fields.args, **fields: Fields.kwargs) -> V:
        changed = replace(vehicle_named(table, which), *args, **fields)
        _put_vehicle(cast("Table[Any, Any, Any]", table), changed)
        return changed

    return change


def finish_chase(table: Table[Any, Any, Any], ended: Ended, captives: Status = "active") -> None:
    """The quarry gets away or is caught, unless time has run out. `captives` is what its crew are if it is caught."""
    quarry, text = quarry_of(table), "Out of time"
    if ended.result != TIMEOUT:
        escaped = ended.result == quarry.side
        text = f"{quarry.name} {'gets away' if escaped else 'is caught'}"
        _put_vehicle(table, quarry._replace(status="escaped" if escaped else "caught"))
        for person in (table[who] for who in quarry.crew if table[who].standing):
            table.put(person._replace(status="escaped" if escaped else captives))
    table.finish(ended.result, ended.grade)
    table.emit(replace(ended, text=text))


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


def rider_id(start: AnyWorld, side: str, survivor: Survivor) -> Id:
    """A survivor's own id in a getaway, unless someone or something that stays in the chase has it."""
    vehicles = start.ledger.vehicles
    replaced = next(vehicle for vehicle in vehicles if vehicle.side == side).crew
    names = (*(who for who in start.pieces if who not in replaced), *(vehicle.id for vehicle in vehicles))
    return f"{survivor.id}-away" if fold(survivor.id) in map(fold, names) else survivor.id


class Course(NamedTuple):
    """One way to go about a chase, which the lab sets beside the expert's free play. He keeps to it by its outlook."""

    name: str
    words: str
    outlook: "Outlook"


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
    allows: Callable[[Any, AnyWorld, Choose[Any], Order], bool] = lambda *_: True
    """From a setting, whether he is to consider an order at all."""
    foresees_spending: Callable[[Any], bool] = lambda _: False
    """From a setting, whether `worth` allows for all that may yet be spent on a roll, so that need not be searched."""
    courses: Callable[[Any, AnyWorld, str], tuple[Course, ...]] = lambda *_: ()
    """From a setting and its first world, those that are open to a side."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ChaseSystem(System):
    outlook: Outlook


class ChaseScenario(Scenario):
    def bots(self, side: str) -> Mapping[str, Bot]:
        """Where no car can be pushed, the styles that differ in that are left out."""
        bots = super().bots(side)
        return {name: bot for name, bot in bots.items() if self.setting.rules.pushing or name not in (PUSH, COAST)}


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


class Seating:
    """Who is in which vehicle, as a file seats them. Nobody may be in two, or in none."""

    def __init__(self, checks: Checks, people: Iterable[Id]) -> None:
        self._checks, self._people, self._seated = checks, list(people), dict[Id, Id]()

    def crew(self, place: Place, vehicle: Id, driver: str, passengers: Iterable[str]) -> dict[Place, Id]:
        """Those who are named and can be found, the driver first, each by the place that names him."""
        seats = {(*place, "driver"): driver, **{(*place, "passengers", n): name for n, name in enumerate(passengers)}}
        found = {}
        for seat, name in seats.items():
            if who := self._checks.find(seat, name, self._people, "figure"):
                if who in self._seated:
                    self._checks.add(seat, f'"{who}" is in "{self._seated[who]}" already')
                self._seated.setdefault(who, vehicle)
                found[seat] = who
        return found

    def left_out(self) -> list[tuple[Place, Id]]:
        return [(("figures", n), who) for n, who in enumerate(self._people) if who not in self._seated]


class ChaseTuning(Tuning):
    turns = Span(1, 40, nudge=5)

    def without_pursuer(self, vehicle: Vehicle, key: str) -> Iterator[Change]:
        """Its removal from the file's list `key`, unless it is the quarry or the only pursuer."""
        quarry, *pursuers = self.start.ledger.vehicles
        if vehicle is not quarry and len(pursuers) > 1:
            yield removal(vehicle.name, f"{key}.{vehicle.id}", helps=vehicle.side != next(iter(self.scenario.sides)))
