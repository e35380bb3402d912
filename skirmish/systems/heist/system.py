"""HEIST as the rest of the program sees it."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Fact, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.system import (
    MissionCommands,
    MissionPresenter,
    MissionScenario,
    MissionSystem,
    MissionTuning,
)
from skirmish.rules.parameters import Change, Span, removal
from skirmish.rules.schema import Problem
from skirmish.rules.system import Authoring, CarryOver, Roster, Scenario, Stencil, Survivor, Verdict, Words
from skirmish.rules.verbs import Grammar
from skirmish.systems.heist import takings
from skirmish.systems.heist.acting import STEER
from skirmish.systems.heist.bots import BOTS
from skirmish.systems.heist.burden import squares_for
from skirmish.systems.heist.checks import check_of
from skirmish.systems.heist.help import TOPICS
from skirmish.systems.heist.locks import METHODS
from skirmish.systems.heist.model import CrewFile, HeistFile
from skirmish.systems.heist.previews import preview
from skirmish.systems.heist.rules import Rules
from skirmish.systems.heist.scene import scene
from skirmish.systems.heist.setup import Builder, out_of_reach
from skirmish.systems.heist.state import Figure, Heist, HeistWorld, Ledger
from skirmish.systems.heist.tables import CREW, SECURITY
from skirmish.systems.heist.talk import TALKS
from skirmish.systems.heist.weapons import akimbo, gun_modes

_WAYPOINTS = 100
_SIDE = "north|east|south|west"
_BARE = ("stand", "crouch", "prone", "aim", "locate", "wire", "detonate", "stop", "rest", "reroll", "gamble")


def _forms(
    verbs: tuple[str, ...], words: tuple[str, ...], example: str, points: tuple[int, int] = (0, 0)
) -> dict[str, Grammar]:
    return {verb: Grammar(words, points, f"{verb} {example}".strip()) for verb in verbs}


FORMS = {
    **_forms(("move", "sneak"), ("shut?",), "10.5,5.5 12.5,8.5", (1, _WAYPOINTS)),
    **_forms(("swing", "throw", "flare", "mine"), (), "10.5,5.5", (1, 1)),
    **_forms(("shoot", "strike"), ("id", "kit?"), "mark"),
    **_forms((*TALKS, "tie", "aid", "operate", "rouse"), ("id",), "mark"),
    **_forms((*METHODS, "open", "close", "take", "defuse"), ("id",), "vault"),
    **_forms(_BARE, (), ""),
    "breach": Grammar((_SIDE, "kit?"), (0, 0), "breach north chainsaw"),
    "frisk": Grammar(("id", "guns?"), (0, 0), "frisk mark guns"),
    "plant": Grammar((_SIDE,), (0, 0), "plant north"),
    "reload": Grammar(("kit?",), (0, 0), "reload"),
    "give": Grammar(("entries?",), (0, 0), "give to=ada what=lockpick"),
    "activate": Grammar(("entries?",), (0, 0), "activate style=lucky stat=body"),
    "hire": Grammar(("entries?",), (0, 0), "hire name=kit body=12 perks=lockpicker+wallflower"),
    "build": Grammar(("id", "entries?"), (0, 0), "build ada body=12 mind=8"),
    "dismiss": Grammar(("entries?",), (0, 0), "dismiss who=ada"),
    "recall": Grammar(("entries?",), (0, 0), "recall who=ada"),
    "shop": Grammar(("id", "entries?"), (0, 0), "shop ada lockpick=1 head=cap"),
    "haggle": Grammar(("open|black", "id?"), (0, 0), "haggle black"),
    "case": Grammar(("traps|patrols", "id?"), (0, 0), "case traps"),
}

_ARMED = {"weapons": ["Glock 17"]}
_CROOK = {"side": "crew", "body": 13, "sense": 13, "con": 13, "tools": ["Lockpick"]}

STENCILS = (
    Stencil("Crew", "venetian-mask", "figures", _CROOK),
    Stencil("Guard", "shield", "figures", {"role": "guard", **_ARMED}),
    Stencil("Patrol", "route", "figures", {"role": "guard", **_ARMED}, draws="patrol"),
    Stencil("Employee", "briefcase", "figures", {"role": "employee"}),
    Stencil("Civilian", "user", "figures", {"role": "civilian"}),
    Stencil("Police", "siren", "figures", {"role": "police", **_ARMED}),
    Stencil("Loot", "banknote", "items", {"icon": "banknote", "value": 10_000, "weight": 10}),
)


class HeistScenario(MissionScenario):
    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table: Heist = Table(self.setting, world)
        facts = super().facts(world) | {"take": takings.take_of(world), "money": world.ledger.money}
        for f in world.pieces.values():
            state = f.conditions
            own = {"health": f.health, "armor": f.armor, "suspicion": f.suspicion, "stress": f.stress}
            own |= {"strength": state.strength, "speed": state.speed, "reaction": state.reaction}
            own["squares"] = squares_for(table, f)
            facts |= {f"{f.id}.{name}": int(value) if value == int(value) else value for name, value in own.items()}
        return facts | {f"{trap.id}.armed": trap.armed for trap in world.ledger.traps if trap.side == SECURITY}

    def warnings(self) -> list[Problem]:
        return out_of_reach(self.setting, self.start)


class HeistPresenter(MissionPresenter):
    def scene(self, view: AnyWorld) -> Scene:
        return scene(self.table(view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self.table(view).setting, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        return takings.verdict(self.setting, world)

    def revealed(self, world: AnyWorld) -> AnyWorld:
        traps = tuple(trap._replace(located=True) for trap in world.ledger.traps)
        return world._replace(ledger=world.ledger._replace(traps=traps, cased=True))


class HeistCommands(MissionCommands):
    def optional_prompts(self) -> Mapping[str, str]:
        return {STEER: SECURITY}


class HeistTuning(MissionTuning):
    file: HeistFile
    turns = Span(1, 60, nudge=5)

    def idle_sliders(self) -> Iterator[str]:
        if not self.file.rules.sight:
            yield "rules.sight"
        if not any(entry.patrol for entry in self.file.figures):
            yield "rules.patrol_speed"
        if not any(entry.role == "police" for entry in self.file.figures):
            yield "police_delay"

    def piece_changes(self) -> Iterator[Change]:
        for trap in self.start.ledger.traps:
            yield removal(sentence(trap.name), f"traps.{trap.id}")
        yield from self.doors_unlocked()
        yield from self.figures_removed(self.movable())

    def harder(self, level: int) -> list[str]:
        """Each level against the crew is two squares more of sight, and the police two rounds sooner."""
        changes = [f"police_delay={min(1000, max(1, self.file.police_delay - 2 * level))}"]
        if sight := self.file.rules.sight:
            changes.append(f"rules.sight={min(400, max(1, sight + 2 * level)):g}")
        return changes


def _survivors(scenario: Scenario, world: HeistWorld) -> tuple[Survivor, ...]:
    """A skill becomes the chance in a hundred of passing its check."""
    table: Heist = Table(scenario.setting, world)

    def chance(figure: Figure, skill: str, purpose: str = "") -> int:
        return round(100 * check_of(table, figure, skill, "", ("", ""), purpose=purpose).chance(bool))

    away = (f for f in world.pieces.values() if f.side == CREW and (f.standing or f.status == "escaped"))
    return tuple(
        Survivor(
            f.id,
            f.name,
            f.icon,
            chance(f, "Driving"),
            chance(f, "Handgun", akimbo(f)),
            ceil(f.health),
            bool(gun_modes(f)),
        )
        for f in away
    )


SYSTEM = MissionSystem(
    id="heist",
    title="HEIST",
    sides={CREW: "Crew", SECURITY: "Security"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=HeistScenario,
    forms=FORMS,
    bots=lambda side: BOTS[side],
    authoring=Authoring(HeistFile, STENCILS, starter={"turn_limit": 30, "rules": {"sight": 8, "arc": 120}}),
    presenter=HeistPresenter,
    commands=HeistCommands,
    tuning=HeistTuning,
    carry_over=CarryOver(
        roster=Roster("crew", CrewFile),
        kept=lambda scenario, world: takings.kept(scenario.setting, world),
        survivors=_survivors,
    ),
    words=Words(TOPICS, turn="round"),
    suspicious=True,
)
