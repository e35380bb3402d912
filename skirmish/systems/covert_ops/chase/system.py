"""Covert Ops chases as the rest of the program sees them."""

from collections.abc import Iterator, Mapping

from skirmish.ai.random_bot import random_bot
from skirmish.engine.events import Event, Noted, Rolled
from skirmish.engine.questions import Order
from skirmish.engine.values import Fact, Id
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.chases import in_pursuit, quarry_of
from skirmish.rules.help import read_help
from skirmish.rules.parameters import Change, Parameter, Span, removal
from skirmish.rules.schema import Problem
from skirmish.rules.system import (
    Authoring,
    CarryOver,
    Commands,
    GetawayRules,
    Scenario,
    Stencil,
    System,
    Tuning,
    Words,
    facts_of,
)
from skirmish.rules.verbs import grammar_of
from skirmish.systems.covert_ops.chase.book import BOOST, CLEAR, GADGETS, KINDS, PURSUERS, QUARRY
from skirmish.systems.covert_ops.chase.bots import careful
from skirmish.systems.covert_ops.chase.circles import CIRCLE_FORMS
from skirmish.systems.covert_ops.chase.file import ChaseFile
from skirmish.systems.covert_ops.chase.getaway import first_world, wounds
from skirmish.systems.covert_ops.chase.present import FlowchartPresenter, mission_score
from skirmish.systems.covert_ops.chase.setup import Builder, chart_warnings
from skirmish.systems.covert_ops.chase.state import Chase, Ledger, Setting, city_of, without_unseen_circles
from skirmish.systems.covert_ops.chase.turn import DRIVING, GUNPLAY, roll_city
from skirmish.systems.covert_ops.checks import REROLL_FORMS
from skirmish.systems.covert_ops.combat import DODGE_FORMS
from skirmish.systems.covert_ops.operatives.builder import BUILD_FORMS
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.present import person_facts

_CIRCLES = {kind.title: kind.effect for name, kind in KINDS.items() if name != CLEAR}

STENCILS = (
    Stencil("Circle", "circle", "circles", {}),
    Stencil("Pursuer", "car", "cars", {"side": "pursuers"}, brings=(("driver", "figures", {"score": 55}),)),
)

STARTER = {
    "figures": [{"id": "driver", "dex": 65, "primary": "pilot", "levels": {"pilot": 1}}, {"id": "cop", "score": 55}],
    "circles": [{"id": "1", "at": [4, 14]}, {"id": "2", "at": [12, 14]}, {"id": "3", "at": [38, 26]}],
    "roads": [{"between": ["1", "2"]}, {"between": ["2", "3"]}],
    "cars": [
        {"id": "quarry-car", "side": "quarry", "at": "2", "driver": "driver"},
        {"id": "patrol-car", "side": "pursuers", "at": "1", "driver": "cop"},
    ],
}


class FlowchartChase(Scenario):
    file: ChaseFile

    def __init__(self, system: System, file: ChaseFile, board: Board, seats: Mapping[str, str] | None = None) -> None:
        """`seats` gives a getaway the job's name for each side, with the side that it is written for first."""
        seats = seats or {side: side for side in (file.play, *system.sides)}
        builder = Builder(file, seats)
        setting, start = builder.build()
        chart = Board(Plan(city_of(Table(setting, start)).size, file.name))
        super().__init__(system, file, chart, setting=setting, start=start, ids=builder.ids)
        self.sides = {seat: system.sides[side] for side, seat in seats.items()}

    def seated(self, seats: Mapping[str, str]) -> "FlowchartChase":
        file = self.file.model_copy(update={"play": next(iter(seats))})
        return FlowchartChase(self.system, file, self.board, seats)

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return without_unseen_circles(self.setting, world)._replace(viewer=side)

    def setting_for(self, view: AnyWorld) -> Setting:
        setting: Setting = self.setting
        return setting.public if view.viewer else setting

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """The dice of a step that stocks the whole city would be the key to it."""
        if isinstance(event, Rolled) and before.agenda[:1] == (roll_city(),):
            return Noted(text=event.text)
        return event

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table: Chase = Table(self.setting, world)
        facts = super().facts(world) | {"score": mission_score(table), "pursuers": len(in_pursuit(table))}
        for car in world.ledger.cars:
            own = {"circle": car.circle, "status": car.status, "stuck": car.stuck, "halted": car.halted}
            own |= {"harmed": car.harmed, "gap": city_of(table).gap(quarry_of(table).circle, car.circle)}
            facts |= facts_of(car.id, own)
        for person in world.pieces.values():
            facts |= person_facts(person)
        return facts

    def warnings(self) -> list[Problem]:
        return chart_warnings(self.file, self.setting, self.start)


class ChaseCommands(Commands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        if order.verb == "shoot":
            return "Nobody was within the range of a gun of his"
        if order.verb == "drive":
            return "Only a car drives, and not while it is stuck, stopped or out of the chase"
        return super().excuse(world, figure, order)


class ChaseTuning(Tuning):
    file: ChaseFile
    turns = Span(1, 40, nudge=5)

    def _rating(self, who: Id) -> Parameter[float]:
        """What a driver's Pilot comes from."""
        driver = self.start.pieces[who]
        key, label = ("score", "score") if driver.dossier.minor else ("dex", "DEX")
        span = Span(20, 100, step=5, nudge=10)
        return Parameter(f"figures.{who}.{key}", f"{driver.name}: {label}", driver.scores["dex"], span=span)

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        for car in self.start.ledger.cars:
            driver = self.start.pieces[car.driver]
            yield self._rating(driver.id)
            if not driver.dossier.minor:
                yield Parameter(f"figures.{driver.id}.bones", f"{driver.name}: bones", driver.bones, span=Span(0, 6))

    def piece_changes(self) -> Iterator[Change]:
        cars = self.start.ledger.cars
        for car in cars:
            fleeing = car.side == self.setting.quarry
            if not fleeing and len(cars) > 2:
                yield removal(car.name, f"cars.{car.id}")
            for upgrade in dict.fromkeys((*car.upgrades, BOOST, *(GADGETS if fleeing else ()))):
                fitted = upgrade in car.upgrades
                after = ", ".join(f'"{u}"' for u in (*car.upgrades, upgrade) if u != upgrade or not fitted)
                label = f"{car.name} {'without' if fitted else 'with'} {upgrade}"
                yield Change(label, f"cars.{car.id}.upgrades=[{after}]")

    def handicap(self, side: str, level: int) -> list[str]:
        """Each level against a side is +10 to the other side's Pilot scores. An operative's is half his DEX."""
        changes = []
        for car in self.start.ledger.cars:
            if level and car.side != side:
                rating = self._rating(car.driver)
                step = 10 if self.start.pieces[car.driver].dossier.minor else 20
                changes.append(f"{rating.key}={min(200, max(0, rating.value + step * level))}")
        return changes


SYSTEM = System(
    id="covert-ops-chase",
    title="Covert Ops chase",
    sides={QUARRY: "Quarry", PURSUERS: "Pursuers"},
    records=(Person, Ledger),
    scenario=FlowchartChase,
    forms=grammar_of(DRIVING | GUNPLAY) | CIRCLE_FORMS | DODGE_FORMS | REROLL_FORMS | BUILD_FORMS,
    bots=lambda side: {"careful": careful, "random": random_bot},
    authoring=Authoring(ChaseFile, STENCILS, STARTER),
    presenter=FlowchartPresenter,
    commands=ChaseCommands,
    tuning=ChaseTuning,
    carry_over=CarryOver(getaway=GetawayRules(seated=FlowchartChase.seated, begin=first_world, wounds=wounds)),
    words=Words(read_help(__file__, circles=_CIRCLES, gadgets=GADGETS)),
)
