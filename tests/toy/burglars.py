"""Burglars: a whole rule system, small enough to read at a sitting. docs/adding-a-system.md walks through it.

Each figure moves 6″ and takes one action. The watch stand still until one of them sees a burglar.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from skirmish.ai.choosing import bots_with
from skirmish.ai.mission_bot import mission_bot
from skirmish.engine.looks import Look
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Cone, Preview, Scene, Sheet, Token, Tone
from skirmish.engine.steps import Steps
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld, Table, World
from skirmish.geometry.paths import Route
from skirmish.geometry.plan import Doors
from skirmish.rules.looks import Dressed, dressed
from skirmish.rules.mission.activation import Activation
from skirmish.rules.mission.doors import door_at_hand, door_verbs, set_door
from skirmish.rules.mission.file import Fog, ItemEntry, MissionFile, TerminalEntry
from skirmish.rules.mission.moving import move_verb
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.showing import figure_sheet, figure_token, mission_scene
from skirmish.rules.mission.state import (
    Drawn,
    Memory,
    MissionSetting,
    Sighting,
    Status,
    Thing,
    Trail,
    active,
    foe_named,
    foes,
)
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.mission.system import MissionPresenter, MissionSystem
from skirmish.rules.mission.things import TAKE, USE, put_out
from skirmish.rules.mission.triggers import raise_alarm
from skirmish.rules.mission.turns import set_up, take_turns
from skirmish.rules.mission.watching import best_glimpse
from skirmish.rules.parameters import Offered, Says, Slider, Span
from skirmish.rules.schema import Bearing, Label, Model, Name, Number, Place, Spot, Whole, one_of
from skirmish.rules.system import Authoring
from skirmish.rules.updates import changer
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, simple_verb

# The book.

BURGLARS, WATCH = SIDES = ("burglars", "watch")
MOVE = 6.0
ARC = 90.0


# The file.


class HouseRules(Model):
    fog: Fog = False
    sight: Annotated[
        Number,
        Field(ge=0, le=100),
        Offered("The watch see", {8: "8″", 12: "12″"}),
        Slider("The watch see", Span(0, 20, unit="″")),
        Says("The watch see {:g}″"),
    ] = 8


class FigureEntry(Dressed):
    id: Name
    side: Annotated[str, one_of("side", SIDES)]
    at: Spot
    name: Label = ""
    facing: Bearing = 0
    skill: Annotated[Whole, Field(ge=1, le=6)] = 3
    present: bool = True


class BurglarsFile(MissionFile):
    rules: HouseRules = Field(default_factory=HouseRules)
    figures: tuple[FigureEntry, ...] = ()
    items: tuple[ItemEntry, ...] = ()
    terminals: tuple[TerminalEntry, ...] = ()


# The state.


class Person(NamedTuple):
    id: Id
    name: str
    side: str
    icon: str
    skill: int
    at: Point = (0.0, 0.0)
    facing: float = 0.0
    status: Status = "active"
    hidden: bool = False
    moved: bool = False
    acted: bool = False
    look: str = ""
    keys: tuple[Id, ...] = ()

    @property
    def appearance(self) -> Look:
        return dressed(self.look, self.id, "burglar" if self.side == BURGLARS else "guard")

    @property
    def standing(self) -> bool:
        return self.status == "active"


class Ledger(NamedTuple):
    doors: Doors
    things: tuple[Thing, ...] = ()
    alarm: bool = False
    order: tuple[Id, ...] = ()
    acting: Id = ""
    sightings: tuple[Sighting, ...] = ()
    memories: tuple[Memory, ...] = ()
    met: tuple[Id, ...] = ()
    sprung: tuple[int, ...] = ()
    due: tuple[tuple[int, int], ...] = ()
    switched: tuple[Id, ...] = ()
    drawn: Drawn = ()
    began: int = 0


House = Table["Rules", Person, Ledger]
STEPS = Steps[House]()
change = changer(Person, Person._replace)


def skill_roll(person: Person, key: str, doing: str) -> Roll[bool]:
    return Roll(
        key=key,
        figure=person.id,
        prompt=f"{person.name} tries to {doing}",
        read=lambda total, _: total <= person.skill,
        tell=lambda did: (f"{person.name} {'manages' if did else 'fails'} to {doing}", f"Needed {person.skill}."),
        side=person.side,
    )


def skill_preview(table: House, person: Person, order: Order, plan: Plan) -> Preview:
    return chance_preview(skill_roll(person, order.verb, "").chance(bool), "to succeed")


# The verb `pick`.


def pick_offers(table: House, person: Person) -> Iterator[Offer]:
    doors = enumerate(table.setting.board.plan.doors)
    locked = (door for number, door in doors if table.ledger.doors.state(number) == "locked")
    yield Offer("Pick lock", "key-round", "Roll his skill or less.", placed(locked))


def accept_pick(table: House, person: Person, order: Order) -> Plan:
    door = door_at_hand(table, person, order)
    if table.ledger.doors.state(door) != "locked":
        raise Refused("It is not locked")
    return (pick(person.id, door),)


@STEPS.add("pick")
def pick(table: House, who: Id, door: int) -> Rule[None]:
    if (yield from roll(skill_roll(table[who], "pick", "pick the lock"))):
        set_door(table, door, "closed", who)


PICK = Verb(Grammar("pick back-door", "id"), pick_offers, accept_pick, preview=skill_preview)


# The verb `punch`.


def accept_punch(table: House, person: Person, order: Order) -> Plan:
    foe = foe_named(table, person, first_word(order, "whom to punch"))
    within_reach(table, person, foe)
    return (punch(person.id, foe.id),)


@STEPS.add("punch")
def punch(table: House, who: Id, whom: Id) -> Rule[None]:
    foe = table[whom]
    if (yield from roll(skill_roll(table[who], "punch", f"hit {foe.name}"))):
        put_out(table, whom, "unconscious", f"{foe.name} is knocked out")
    else:
        raise_alarm(table, "A scuffle", whom, foe.at, f"{foe.name} cries out.")


PUNCH_BUTTON = Offer("Punch", "swords", "Roll his skill or less to knock someone out.")
PUNCH = simple_verb(Grammar("punch porter", "id"), PUNCH_BUTTON, accept_punch, targets=foes, preview=skill_preview)


# The turn.


class Go(Activation[House, Person]):
    def can_act(self, table: House, figure: Person) -> bool:
        awake = figure.side == BURGLARS or table.ledger.alarm
        return figure.standing and awake and not (figure.moved and figure.acted)

    def barred(self, table: House, figure: Person, verb: Verb[House, Person]) -> str:
        return f"{figure.name} has acted this turn" if figure.acted and not verb.free else ""

    def carry_out(self, table: House, who: Id, verb: Verb[House, Person], plan: Plan) -> None:
        if not verb.free:
            change(table, who, acted=True)
        super().carry_out(table, who, verb, plan)


@STEPS.add("turn")
def turn(table: House) -> None:
    for who in table.pieces:
        change(table, who, moved=False, acted=False)
    take_turns(table)


# The hooks.


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(MissionSetting[House, Person]):
    own_steps = (STEPS,)
    activation = Go(
        (move_verb(MOVE, lambda person: person.moved, "once a turn"), PUNCH, TAKE, USE, PICK, *door_verbs())
    )

    cone: Cone

    def moved(self, table: House, who: Id, route: Route) -> None:
        change(table, who, moved=True)

    def watch(self, table: House, who: Id, trail: Trail) -> None:
        if table[who].side != BURGLARS:
            return
        for watchman in active(table, WATCH):
            if seen := best_glimpse(self.board.sight, watchman.at, watchman.facing, self.cone, trail):
                raise_alarm(table, "Seen", watchman.id, seen.at, f"{watchman.name} sees {table[who].name}.")

    def set_off_alarm(self, table: House, who: Id, at: Point) -> None:
        raise_alarm(table, "A bell", who, at, "A bell rings.")


# Setting up.


class Builder(MissionBuilder[FigureEntry, Person]):
    file: BurglarsFile
    sides = SIDES

    def build(self) -> tuple[Rules, World[Person, Ledger]]:
        rules = self.file.rules
        setting = Rules(**self.lay_out(), fog=rules.fog, cone=Cone(rules.sight, ARC, "watch"))
        return setting, self.first_world(Ledger(self.board.doors, self.things), set_up())

    def figure(self, place: Place, entry: FigureEntry) -> Person:
        icon = "venetian-mask" if entry.side == BURGLARS else "shield"
        return Person(entry.id, self.names["figure"][entry.id], entry.side, icon, entry.skill, look=entry.dress)


# Showing it.


def sheet(table: House, person: Person) -> Sheet:
    tone: Tone = "ours" if person.side == BURGLARS else "theirs"
    return figure_sheet(person, tone, (int(person.standing), 1), stats=[("Skill", person.skill)])


def token(table: House, person: Person) -> Token:
    watching = person.side == WATCH and person.standing and not table.ledger.alarm
    return figure_token(person, sheet(table, person).tone, cone=table.setting.cone if watching else None)


class Presenter(MissionPresenter):
    def scene(self, view: AnyWorld) -> Scene:
        return mission_scene(self.table(view), sheet, token=token)


SYSTEM = MissionSystem(
    id="burglars",
    title="Burglars",
    sides={BURGLARS: "Burglars", WATCH: "The watch"},
    records=(Person, Ledger),
    rules=Rules,
    builder=Builder,
    forms=Rules.activation.grammar,
    bots=bots_with(mission_bot),
    authoring=Authoring(BurglarsFile),
    presenter=Presenter,
)
