"""Sixties' Spy Skirmish as the rest of the program sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Fact, Id, signed
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.help import read_help
from skirmish.rules.mission.reports import witnessed
from skirmish.rules.mission.system import MissionCommands, MissionScenario, MissionSystem, MissionTuning, survivors_by
from skirmish.rules.parameters import Change, Parameter, Span
from skirmish.rules.schema import Problem
from skirmish.rules.system import Authoring, CarryOver, Stencil, Survivor, Words, facts_of
from skirmish.systems.spy_skirmish.aiming import guns
from skirmish.systems.spy_skirmish.book import ABILITIES, AGENTS, ANTAGONISTS, RANKS
from skirmish.systems.spy_skirmish.bots import BOTS
from skirmish.systems.spy_skirmish.bots.stealth import SpyStealth
from skirmish.systems.spy_skirmish.combat import LOOT_GRAMMAR
from skirmish.systems.spy_skirmish.deployment import DEPLOYMENT_GRAMMAR
from skirmish.systems.spy_skirmish.file import Profile, SpyFile
from skirmish.systems.spy_skirmish.guards import STEERING_GRAMMAR
from skirmish.systems.spy_skirmish.present import SpyPresenter
from skirmish.systems.spy_skirmish.rules import Rules
from skirmish.systems.spy_skirmish.setup import Builder, filmed_starts
from skirmish.systems.spy_skirmish.state import Figure, Ledger, Spy
from skirmish.systems.spy_skirmish.turn import ATTACKS, GO, QUIET_GRENADES
from skirmish.systems.spy_skirmish.verbs.vehicles import TURNING_GRAMMAR

_PISTOL = {"weapons": ["pistol"]}

STENCILS = (
    Stencil("Agent", "glasses", "figures", {"rank": "agent", "weapons": ["silenced pistol"]}),
    Stencil("Guard", "shield", "figures", {"rank": "goon", "guard": "static", **_PISTOL}),
    Stencil("Patrol", "route", "figures", {"rank": "goon", "guard": "mobile", **_PISTOL}, draws="patrol"),
    Stencil("Sentry", "eye", "figures", {"rank": "goon", **_PISTOL}),
    Stencil("Boss", "crown", "figures", {"rank": "boss", **_PISTOL}),
    Stencil("Civilian", "user", "figures", {"rank": "civilian"}),
)


class SpyScenario(MissionScenario):
    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        """Unlike other rolls made out of sight, a hidden Guard's Disturbed roll is heard."""
        return witnessed(self.setting, before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world) | {f"{f.id}.brawn": f.brawn for f in world.pieces.values()}
        for thing in world.ledger.things:
            if thing.kind == "camera":
                facts[f"{thing.id}.disabled"] = thing.done
            elif thing.kind == "vehicle":
                facts |= facts_of(thing.id, {"x": thing.at[0], "y": thing.at[1], "facing": thing.facing})
        return facts

    def warnings(self) -> list[Problem]:
        return super().warnings() + filmed_starts(self.setting, self.start)


class SpyCommands(MissionCommands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and piece.status == "blinded":
            return f"{piece.name} is blinded"
        if piece and piece.standing and piece.side == ANTAGONISTS and not world.ledger.roused:
            if order.verb in ATTACKS:
                return "Antagonists hold their fire until the Alarm"
            return "Antagonists keep to their posts until the turn after the Alarm"
        return super().excuse(world, figure, order)

    def questions_ahead(self, world: AnyWorld, side: str) -> list[Choose[Any]]:
        table = Table(self.setting, world)
        movers = [table[step.args[0]] for step in world.agenda if step.name == "move"]
        free = [f for f in movers if f.side == side and f.status == "active" and f.spellbound != world.turn]
        return [GO.ask(table, figure) for figure in free]

    def optional_prompts(self) -> Mapping[str, str]:
        if any(figure.grenades and figure.side == AGENTS for figure in self.start.pieces.values()):
            return {QUIET_GRENADES: AGENTS}
        return {}


class SpyTuning(MissionTuning):
    file: SpyFile
    turns = Span(1, 30, nudge=3)

    def idle_sliders(self) -> Iterator[str]:
        if not self.defenders():
            yield from ("rules.guard_sight", "rules.guard_arc")
        if not (self.file.deployment.guards or any(entry.patrol for entry in self.file.figures)):
            yield "rules.patrol_speed"

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        usual, goon = self.file.ranks.get("goon", Profile()), RANKS["goon"]
        for stat, fallback in zip(("cool", "brains"), goon.profile, strict=False):
            if any(entry.rank == "goon" and getattr(entry, stat) is None for entry in self.file.figures):
                value = getattr(usual, stat) or fallback
                yield Parameter(f"ranks.goon.{stat}", f"Goon {stat.title()}", value, span=Span(1, goon.cap))

    def piece_changes(self) -> Iterator[Change]:
        yield from self.figures_removed(self.movable())
        yield from self.cameras_removed()
        for trigger in self.file.triggers:
            if trigger.id and trigger.present and trigger.do.arrive:
                later = trigger.when.delay + 2
                yield Change("Reinforcements 2 turns later", f"triggers.{trigger.id}.when.delay={later}")
        yield from self.doors_unlocked()
        for figure in self.start.pieces.values():
            for nudge in (-1, 1):
                brawn = figure.brawn + nudge
                if figure.side == AGENTS and 1 <= brawn <= RANKS[figure.rank].cap:
                    yield Change(f"{figure.name} Brawn {signed(nudge)}", f"figures.{figure.id}.brawn={brawn}")

    def harder(self, level: int) -> list[str]:
        """Each level against the Agents is −1 Brawn for them, and +1 Cool and 2" of sight for the Antagonists."""
        sight = self.file.rules.guard_sight
        changes = [f"rules.guard_sight={min(400, max(1, sight + 2 * level))}"] if sight else []
        for figure in self.start.pieces.values():
            cap = RANKS[figure.rank].cap
            if figure.rank == "agent":
                changes.append(f"figures.{figure.id}.brawn={min(cap, max(1, figure.brawn - level))}")
            elif figure.side == ANTAGONISTS:
                changes.append(f"figures.{figure.id}.cool={min(cap, max(1, figure.cool + level))}")
        return changes


def _survivor(table: Spy, f: Figure) -> Survivor:
    """The skills are ours: the book has no chances in a hundred."""
    driving, shooting = 40 + 5 * f.cool, 25 + 5 * f.cool
    return Survivor(f.id, f.name, f.icon, driving, shooting, health=10 + 5 * f.brawn, armed=bool(guns(f)))


SYSTEM = MissionSystem(
    id="spy-skirmish",
    title="Sixties’ Spy Skirmish",
    sides={AGENTS: "Agents", ANTAGONISTS: "Antagonists"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=SpyScenario,
    forms=GO.grammar | TURNING_GRAMMAR | STEERING_GRAMMAR | LOOT_GRAMMAR | DEPLOYMENT_GRAMMAR,
    bots=lambda side: BOTS[side],
    stealth=SpyStealth(),
    authoring=Authoring(SpyFile, STENCILS, starter={"rules": {"guard_sight": 10}}),
    presenter=SpyPresenter,
    commands=SpyCommands,
    tuning=SpyTuning,
    carry_over=CarryOver(survivors=survivors_by(_survivor)),
    words=Words(read_help(__file__, abilities={name.title(): each.effect for name, each in ABILITIES.items()})),
    standing_orders={"shoot": "Fire at will"},
)
