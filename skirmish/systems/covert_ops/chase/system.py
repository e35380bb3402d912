"""Covert Ops chases as the rest of the program sees them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from skirmish.ai.random_bot import random_bot
from skirmish.engine.events import Event, Noted, Rolled
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Row, Scene, Tone
from skirmish.engine.values import Fact, Id, counted
from skirmish.engine.world import NONE, TIMEOUT, AnyWorld, Table, World
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Scenario, Survivor, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.covert_ops.cards import person_facts
from skirmish.systems.covert_ops.chase import levers, setup
from skirmish.systems.covert_ops.chase.bots import careful
from skirmish.systems.covert_ops.chase.ending import harmed
from skirmish.systems.covert_ops.chase.getaway import rider_id, with_survivors
from skirmish.systems.covert_ops.chase.help import TOPICS
from skirmish.systems.covert_ops.chase.model import ChaseFile
from skirmish.systems.covert_ops.chase.previews import preview
from skirmish.systems.covert_ops.chase.scene import scene
from skirmish.systems.covert_ops.chase.state import STEPS, Chase, Ledger, chasing, city_of, quarry_of
from skirmish.systems.covert_ops.chase.stencils import STARTER, STENCILS
from skirmish.systems.covert_ops.chase.stocking import masked
from skirmish.systems.covert_ops.chase.tables import AN_INNOCENT, PURSUERS, QUARRY, WINNING_SCORE
from skirmish.systems.covert_ops.chase.turn import roll_city
from skirmish.systems.covert_ops.operatives.building import BUILD_FORMS
from skirmish.systems.covert_ops.people import Person


class FlowchartChase(Scenario):
    system = "covert-ops-chase"
    system_title = "Covert Ops chase"
    sides: ClassVar = {QUARRY: "Quarry", PURSUERS: "Pursuers"}
    model = ChaseFile
    topics = TOPICS
    records = (Person, Ledger)
    stealthy = False
    mapped = False
    stencils = STENCILS
    starter = STARTER
    forms: ClassVar = {
        "drive": Grammar(("ids",), (0, 0), "drive c d"),
        "use": Grammar(("kit",), (0, 0), "use oil"),
        "shoot": Grammar(("id", "kit?"), (0, 0), "shoot cop"),
        **{
            verb: Grammar((), (0, 0), verb)
            for verb in ("block", "swerve", "reload", "dodge", "shoulder", "bone", "reroll")
        },
        **BUILD_FORMS,
    }

    def __init__(self, file: ChaseFile, board: Board) -> None:
        self.steps, self._file = STEPS, file
        self._seat({QUARRY: QUARRY, PURSUERS: PURSUERS})
        super().__init__(file, Board(Plan(city_of(Table(self.setting, self.start)).size, file.name)))
        # The side that the scenario is written for comes first, and so is the one that a player gets.
        vars(self)["sides"] = {file.play: self.sides[file.play], **self.sides}
        shown = levers.REVEALS[file.rules.chase_reveal].lower()
        self.house_rules = (f"Circles are shown {shown}",) * (file.rules.chase_reveal != "entry")

    def _seat(self, seats: Mapping[str, str]) -> None:
        builder = setup.Builder(self._file, seats)
        self.setting, self.start = builder.build()
        self.ids = builder.ids
        self.endings = {seats[QUARRY]: "the quarry escapes", seats[PURSUERS]: "the quarry is caught"}

    def following(self, seats: Mapping[str, str]) -> Callable[[tuple[Survivor, ...], int], AnyWorld]:
        ours = next(iter(seats))
        self._file = self._file.model_copy(update={"play": ours})
        self._seat(seats)
        vars(self)["sides"] = {seat: FlowchartChase.sides[side] for side, seat in seats.items()}
        return partial(with_survivors, self.setting, self.start, seats[ours])

    def wounds_of(self, world: AnyWorld, survivors: tuple[Survivor, ...]) -> dict[Id, int]:
        riders = {each: world.pieces[rider_id(self.start, self.setting.ours, each)] for each in survivors}
        return {each.id: each.health - rider.bp for each, rider in riders.items() if rider.bp < each.health}

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        ledger = world.ledger
        known = ledger if world.result != NONE else ledger._replace(holds=masked(ledger.holds, ledger.revealed))
        return World(world.pieces, known, (), *world[3:])

    def revealed(self, world: AnyWorld) -> AnyWorld:
        """A chart that is still to be drawn has nothing to show, and a chase under way keeps its secrets."""
        rolled = any(step.name == "roll_city" for step in world.agenda)
        if rolled or (world.turn > world.ledger.began and not world.over):
            return world
        return world._replace(ledger=world.ledger._replace(revealed=-1))

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """The dice of a step that stocks the whole city would be the key to it."""
        if isinstance(event, Rolled) and before.agenda[:1] == (roll_city(),):
            return Noted(text=event.text)
        return event

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table: Chase = Table(self.setting, world)
        facts: dict[str, Fact] = {"turn": world.turn, "result": world.result, "grade": world.grade}
        facts |= {"score": self._score(table), "pursuers": len(chasing(table))}
        for car in world.ledger.cars:
            own = {"circle": car.circle, "status": car.status, "stuck": car.stuck, "halted": car.halted}
            own |= {"harmed": car.harmed, "gap": city_of(table).gap(quarry_of(table).circle, car.circle)}
            facts |= {f"{car.id}.{name}": value for name, value in own.items()}
        for person in world.pieces.values():
            facts |= person_facts(person)
        return facts

    def _score(self, table: Chase) -> int:
        return WINNING_SCORE * (table.result == table.setting.ours) - AN_INNOCENT * harmed(table, table.setting.ours)

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        table: Chase = Table(self.setting, world)
        if world.result == TIMEOUT:
            return Verdict("Out of time", "The last turn ended with the chase still on.", "attention")
        car, won, hurt = quarry_of(table), world.result == self.setting.ours, harmed(table, self.setting.ours)
        escaped, place = world.result == self.setting.quarry, city_of(table).title(car.circle)
        title = ("Away" if won else "They got away") if escaped else "Got them" if won else "Caught"
        rows = [
            Row("For winning", str(WINNING_SCORE * won)),
            *[Row(f"{counted(hurt, 'innocent')} harmed", f"−{AN_INNOCENT * hurt}")] * bool(hurt),
        ]
        rows.append(Row("In all", str(self._score(table)).replace("-", "−"), True))
        tone: Tone = "ours" if won else "theirs"
        detail = f"{car.name} {'shook off the pursuit' if escaped else 'was stopped'} at {place}."
        return Verdict(title + ", at a cost" * bool(won and hurt), detail, tone, "Mission score", tuple(rows))

    def bots(self, side: str) -> Mapping[str, Bot]:
        return {"careful": careful, "random": random_bot}

    def dials(self) -> tuple[Dial, ...]:
        return levers.dials(self._file)

    def handicap(self, side: str, level: int) -> list[str]:
        return levers.handicap(self.start, side, level)

    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        if order.verb == "shoot":
            return "Nobody was within the range of a gun of his"
        if order.verb == "drive":
            return "Only a car drives, and not while it is stuck, stopped or out of the chase"
        return super().excuse(world, figure, order)

    def levers(self) -> tuple[Lever, ...]:
        return levers.levers(self._file, self.start)

    def tweaks(self) -> tuple[Tweak, ...]:
        return levers.tweaks(self._file, self.start)

    def warnings(self) -> list[Problem]:
        return setup.warnings(self.setting, self.start)
