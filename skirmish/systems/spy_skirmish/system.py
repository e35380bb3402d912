"""The spy game: from a file to a scenario, checking that it is sound, and the parts that each client is given."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Fact, Id, signed
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules import homemade
from skirmish.rules.help import read_help
from skirmish.rules.kit import first_given
from skirmish.rules.mission.intents import REACTING_HELP
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.reports import witnessed
from skirmish.rules.mission.setup import Entry, MissionBuilder
from skirmish.rules.mission.state import VEHICLE_RADIUS, Thing, active
from skirmish.rules.mission.system import (
    MissionCommands,
    MissionScenario,
    MissionSystem,
    MissionTuning,
    survivor,
    survivors_by,
)
from skirmish.rules.mission.vehicles import OVERHANG
from skirmish.rules.mission.vigil_file import vigilance_of
from skirmish.rules.parameters import Change, Parameter, Span, stats_of
from skirmish.rules.schema import Place, Problem, title_of
from skirmish.rules.system import CarryOver, Survivor, Words, facts_of
from skirmish.rules.tables import read_authoring
from .book import ABILITIES, AGENTS, ANTAGONISTS, CIVILIANS, LONGEST_PATROL, RANKS, STATS, WEAPONS, Weapon
from .bots.planning import SpyStealth
from .bots.tactics import BOTS
from .combat import ALL_GRENADES, LOOT_GRAMMAR, guns
from .deployment import DEPLOYMENT_GRAMMAR, camera_ids, deploy
from .file import Deployment, FigureEntry, Profile, SpyFile
from .guards import STEERING_GRAMMAR, SpyVigilance, cameras_on
from .present import SpyPresenter
from .rulings import SpyRulings
from .state import Figure, Ledger, Setting, Spy, SpyWorld
from .turn import ATTACKS, GO, Rules, set_up
from .verbs.moving import TURNING_GRAMMAR


class Builder(MissionBuilder[FigureEntry, Figure]):
    file: SpyFile
    sides = (AGENTS, ANTAGONISTS)
    kinds = ("camera", "vehicle", "item", "terminal", "container")
    book_names: ClassVar[Mapping[str, Iterable[str]]] = {"weapons": (*WEAPONS, ALL_GRENADES), "abilities": ABILITIES}

    @cached_property
    def arsenal(self) -> tuple[homemade.OwnWeapon[Weapon], ...]:
        return homemade.arsenal_of(self.file.weapons, lambda entry: WEAPONS[entry.like]._replace(**entry.changes))

    def build(self) -> tuple[Setting, SpyWorld]:
        file = self.file
        if file.deployment.cameras:
            # So that written orders can name a camera that is not yet placed.
            self.names["free camera"] = {which: title_of(which) for which in camera_ids(list(self.ids))}
        terms, deployment = self.lay_out(), self._deployment()
        terms["has_gadgets"] |= bool(deployment.team and deployment.gadgets)
        # Under free deployment, the scenario's own Guards and cameras are only suggestions.
        duties = {f.id: f.duty for f in self.figures.values() if f.duty and f.rank == "goon" and deployment.guards}
        self.figures |= {who: self.figures[who]._replace(duty=None) for who in duties}
        cameras = tuple(thing for thing in self.things if thing.kind == "camera" and deployment.cameras)
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            rules=file.rules,
            vigilance=vigilance_of(SpyVigilance, file.rules, file.figures),
            fragile=frozenset(terminal.id for terminal in file.terminals if terminal.fragile),
            deployment=deployment,
            suggested_duties=duties,
            suggested_cameras=cameras,
        )
        things = tuple(thing for thing in self.things if thing not in cameras)
        ledger = Ledger(self.board.doors, things, alarm=file.alarm, roused=file.alarm or bool(file.battle))
        return setting, self.first_world(ledger, deploy(), set_up())

    def takes_part(self, entry: FigureEntry) -> bool:
        return entry.present or entry.id in self.reserves

    def check_figures(self) -> None:
        """Everyone may start in reserve."""

    def _deployment(self) -> Deployment:
        given = self.file.deployment
        zones = self.find_all(("deployment", "zones"), given.zones, "zone")
        start = given.start and self.find(("deployment", "start"), given.start, "zone")
        return given.model_copy(update={"zones": zones, "start": start})

    def figure(self, place: Place, entry: FigureEntry) -> Figure:
        rank, usual = RANKS[entry.rank], self.file.ranks.get(entry.rank, Profile())
        cool, brains, brawn = self._stats(place, entry, usual)
        self._check_traits(place, entry)
        grenades = first_given("grenades", entry, usual) or {}
        return Figure(
            id=entry.id,
            name=self.names["figure"][entry.id],
            rank=entry.rank,
            side=entry.side or rank.side,
            icon=entry.icon or rank.icon,
            at=entry.at,
            facing=entry.facing,
            cool=cool,
            brains=brains,
            brawn=brawn,
            full_brawn=brawn,
            abilities=tuple(dict.fromkeys(name for name in entry.abilities if name in ABILITIES)),
            weapons=first_given("weapons", entry, usual) or (),
            grenades=tuple(sorted(kind for kind, count in grenades.items() for _ in range(count))),
            female=entry.female,
            duty=self._duty(place, entry),
            holds=entry.holds,
            captive=entry.captive,
            hatch=entry.hatch,
            look=entry.dress,
            arsenal=self.arsenal,
        )

    def _stats(self, place: Place, entry: FigureEntry, usual: Profile) -> Iterator[int]:
        """Each is his own, or else what the scenario gives his rank, or else what the book does."""
        rank = RANKS[entry.rank]
        for stat, fallback in zip(STATS, rank.profile, strict=True):
            value = getattr(entry, stat) or getattr(usual, stat) or fallback
            if value > rank.cap:
                where = (*place, stat) if getattr(entry, stat) else ("ranks", entry.rank, stat)
                self.checks.add(where, f"a {entry.rank.title()}’s {stat.title()} is at most {rank.cap}, not {value}")
            yield value

    def _check_traits(self, place: Place, entry: FigureEntry) -> None:
        rank, title = RANKS[entry.rank], entry.rank.title()
        if len(ABILITIES.keys() & entry.abilities) > rank.abilities:
            self.checks.add((*place, "abilities"), f"the {title} rank has room for {rank.abilities or 'no'} abilities")
        for number, ability in enumerate(entry.abilities):
            if rank.abilities and ability in ABILITIES and entry.rank not in ABILITIES[ability].ranks:
                self.checks.add((*place, "abilities", number), f"{ability.title()} is not open to the {title} rank")
        if ("escape hatch" in entry.abilities) != bool(entry.hatch):
            self.checks.add((*place, "hatch"), 'the ability "escape hatch" and hatch = [x, y] go together')
        elif entry.hatch and (obstacle := self.board.footing.obstacle(entry.hatch, 0)):
            self.checks.add((*place, "hatch"), f"the hatch is {obstacle}")
        if entry.captive and rank.side != CIVILIANS:
            self.checks.add((*place, "captive"), "only a civilian can be a captive")
        if entry.side not in (None, rank.side) and not self.file.battle:
            self.checks.add((*place, "side"), f"a {title} can change sides only in a battle. Add a [battle] table")
        if (entry.side or rank.side) != ANTAGONISTS:
            self.check_unused(place, entry, ("guard", "holds"), only_for="Antagonists")

    def _duty(self, place: Place, entry: FigureEntry) -> Duty | None:
        if (entry.guard == "mobile") != bool(entry.patrol):
            self.checks.add((*place, "patrol"), 'guard = "mobile" and patrol = [[x, y], [x, y]] go together')
        elif entry.patrol:
            return self.rounds(place, entry, LONGEST_PATROL)
        return Duty(entry.at, self.facing_of(entry, entry.at)) if entry.guard else None

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        if thing.kind == "vehicle" and not self.board.footing.wide_enough((thing.at,), VEHICLE_RADIUS - OVERHANG, -1):
            self.checks.add((*place, "at"), "a vehicle needs 1″ clear of walls, doors, cover and the table’s edge")
        return thing


def filmed_starts(setting: Setting, world: SpyWorld) -> list[Problem]:
    """Agents who start in view of a camera."""
    table = Table(setting, world)
    return [
        Problem(("cameras",), f'"{camera.id}" covers where "{agent.id}" starts, so he cannot stay there unseen')
        for agent in active(table, AGENTS)
        for camera in cameras_on(table, agent.at)
    ]


# The parts that each client is given.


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


class SpyTuning(MissionTuning):
    file: SpyFile
    turns = Span(1, 30, nudge=3)
    stats = stats_of(Span(1, RANKS["agent"].cap), "Cool", "Brains", "Brawn")
    gifts = "abilities"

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
    return survivor(f, driving=40 + 5 * f.cool, shooting=25 + 5 * f.cool, health=10 + 5 * f.brawn, armed=bool(guns(f)))


_ABILITIES = {name.title(): each.effect for name, each in ABILITIES.items()}

SYSTEM = MissionSystem(
    id="spy-skirmish",
    title="Sixties’ Spy Skirmish",
    sides={AGENTS: "Agents", ANTAGONISTS: "Antagonists"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=SpyScenario,
    forms=GO.grammar | TURNING_GRAMMAR | STEERING_GRAMMAR | LOOT_GRAMMAR | DEPLOYMENT_GRAMMAR,
    bots=BOTS,
    stealth=SpyStealth(),
    authoring=read_authoring(SpyFile, __file__),
    presenter=SpyPresenter,
    commands=SpyCommands,
    tuning=SpyTuning,
    rulings=SpyRulings,
    carry_over=CarryOver(survivors=survivors_by(_survivor)),
    words=Words((*read_help(__file__, abilities=_ABILITIES), *REACTING_HELP)),
    standing_orders={"shoot": "Fire at will"},
)
