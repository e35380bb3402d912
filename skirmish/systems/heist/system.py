"""HEIST: from a file to a scenario, checking that it is sound, and the parts that each client is given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from math import ceil
from typing import ClassVar
from urllib.parse import unquote

from skirmish.engine.questions import Order
from skirmish.engine.values import Fact, Id, Path, Point, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules import homemade
from skirmish.rules.help import read_help
from skirmish.rules.mission.circuits import Circuit, with_pauses
from skirmish.rules.mission.intents import REACTING_HELP
from skirmish.rules.mission.reachable import unreachable_goals
from skirmish.rules.mission.setup import Entry, GridBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.mission.system import (
    MissionCommands,
    MissionScenario,
    MissionSystem,
    MissionTuning,
    survivor,
    survivors_by,
)
from skirmish.rules.mission.vigil_file import vigilance_of
from skirmish.rules.parameters import Change, Span, removal, stats_of
from skirmish.rules.rosters import LONGEST_STEM, in_their_places, numbered_ids, unused_id
from skirmish.rules.schema import Place, Problem, fold, in_a_word
from skirmish.rules.system import CarryOver, Roster, Survivor, Words, facts_of
from skirmish.rules.tables import read_authoring
from .book import AMMO, CREW, CREW_SIZE, GARMENTS, GOODS, GUNS, HOSTILE, MATERIALS, PERKS, SECURITY, STYLES, TRAPS, Gun
from .bots.tactics import BOTS, HeistStealth
from .checks import REROLL_GRAMMAR, check_of
from .combat import HANDS, akimbo, gun_modes, squares_for
from .crew import HIRING, figure_of, kept_crew, take_of, wounded
from .file import CrewFile, FigureEntry, HeistFile, LootEntry, MachineEntry, Member, OwnWeaponEntry
from .planning import PLANNING, prepare
from .present import HeistPresenter
from .rulings import HeistRulings
from .state import Figure, Heist, HeistWorld, Ledger, Setting, Trap
from .structures import material_of
from .turn import STEER, TURN, Rules, set_up
from .verbs.theft import cash_of
from .vigilance import HeistVigilance

MOST_RECRUITS = 20
"""How many may be hired before one job, since each needs an id that written orders can name."""


class Builder(GridBuilder[FigureEntry, Figure]):
    file: HeistFile
    sides = (CREW, SECURITY)
    disabled = "trap"
    lockable = ("door", "item")
    passing_enters = True
    book_names: ClassVar[Mapping[str, Iterable[str]]] = {"weapons": (*GUNS, *GOODS, *AMMO, *HANDS, *GARMENTS, *STYLES)}

    @cached_property
    def arsenal(self) -> tuple[homemade.OwnWeapon[Gun], ...]:
        return homemade.arsenal_of(homemade.defined(self.file, homemade.WEAPONS), OwnWeaponEntry.gun, homemade.titled)

    def __init__(self, file: HeistFile, board: Board) -> None:
        super().__init__(file, board)
        self.entries["trap"] = file.traps
        self.names["trap"] = {trap.id: trap.name or trap.kind for trap in file.traps}
        self.names["cash"] = {cash_of(machine.id): "" for machine in file.terminals if machine.value}
        self._members: tuple[Id, ...] = ()

    def build(self) -> tuple[Setting, HeistWorld]:
        file = self.file
        self._check_cash_ids()
        self._check_materials()
        terms = self.lay_out()
        locks = {self.find(("locks", door), door, "door"): kind for door, kind in file.locks.items()}
        locks |= {item.id: item.lock for item in file.items if item.lock}
        rooms = {
            zone: entry.dress
            for number, entry in enumerate(file.restricted)
            for zone in self.find_all(("restricted", number, "zones"), entry.zones, "zone")
        }
        recruits = tuple(islice(numbered_ids("recruit", self.ids, first=1), MOST_RECRUITS if file.plan.crew else 0))
        self.names["recruit"] = dict.fromkeys(recruits, "")
        effects = (*(trigger.do for trigger in terms["triggers"]), *terms["terminals"].values())
        arrivals = {who for effect in effects for who in effect.arrive}
        terms["time"] = terms["time"] or ("night" if file.night else "")
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            rules=file.rules,
            vigilance=vigilance_of(HeistVigilance, file.rules, file.figures),
            plan=file.plan,
            night=file.night,
            police_delay=file.police_delay,
            laws=file.city.restricted,
            locks=locks,
            restricted={square: dress for zone, dress in rooms.items() for square in self.squares_in(zone)},
            restricted_zones=tuple(rooms),
            police=tuple(f.id for f in self.figures.values() if f.role == "police" and f.id not in self.reserves),
            recruits=recruits,
            awaited=frozenset(f.id for f in self.figures.values() if f.side == CREW and f.id in arrivals),
            members=self._members,
        )
        ledger = Ledger(
            self.board.doors,
            self.things,
            tuple(self._traps()),
            money=file.crew.money if file.crew else 0,
            days=file.plan.days,
            cased=not file.plan.days or "patrols" in file.plan.knows,
            ruled_out=tuple(TRAPS) if "traps" in file.plan.knows else (),
        )
        if file.battle and not file.traps:
            ledger = ledger._replace(ruled_out=tuple(TRAPS))
        return setting, self.first_world(ledger, prepare(), set_up())

    def check_figures(self) -> None:
        if not any(f.side == CREW and f.standing for f in self.figures.values()):
            self.checks.add(("figures",), 'nobody is in the crew. Give at least one figure: side = "crew"')

    def _check_cash_ids(self) -> None:
        ids = [fold(name) for name in self.ids]
        for number, machine in enumerate(self.file.terminals):
            if machine.value and ids.count(fold(cash := cash_of(machine.id))) > 1:
                self.checks.add(("terminals", number, "id"), f'its cash needs the id "{cash}", which is taken')

    def _check_materials(self) -> None:
        plan = self.board.plan
        for kind, parts in (("wall", plan.walls), ("window", plan.windows), ("door", plan.doors)):
            for written in dict.fromkeys(part.material for part in parts):
                try:
                    material_of(kind, written)
                except ValueError as error:
                    self.checks.add(("map",), f"for a {kind} of this map, {error}")

    def figure(self, place: Place, entry: FigureEntry) -> Figure:
        at, role = self.board.squares.place(entry.at), entry.role or ""
        if entry.side == CREW:
            self.check_unused(place, entry, ("role", "patrol", "suspicion"), only_for="NPCs")
        corners = tuple(self.square((*place, "patrol", n), p) for n, p in enumerate(entry.patrol))
        name = self.names["figure"][entry.id]
        figure = figure_of(entry.id, name, at, entry, role=role, usual=self.file.roles.get(role), arsenal=self.arsenal)
        return figure._replace(
            side=entry.side,
            icon=figure.icon if entry.icon or role or entry.side == CREW else "shield",
            status="reserve" if role == "police" else "active",
            suspicion=HOSTILE if role == "police" or (self.file.battle and entry.side == SECURITY) else entry.suspicion,
            beat=self._beat(place, entry, at, corners) if entry.side == SECURITY and not self.file.battle else None,
        )

    def _beat(self, place: Place, entry: FigureEntry, at: Point, corners: Path) -> Circuit:
        circuit = self.circuit((*place, "patrol"), at, self.facing_of(entry, at), corners)
        return with_pauses(circuit, entry.turns_paused, looks_about=entry.look_about)

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        if isinstance(entry, LootEntry):
            return thing._replace(done=not entry.lock, value=entry.value, weight=entry.weight)
        return thing._replace(value=entry.value) if isinstance(entry, MachineEntry) else thing

    def _traps(self) -> Iterator[Trap]:
        for number, entry in enumerate(self.file.traps):
            start = self.square(("traps", number, "at"), entry.at)
            end = self.square(("traps", number, "to"), entry.to) if entry.to else start
            squares, name = self.squares_along(start, end), self.names["trap"][entry.id]
            located = entry.located or "traps" in self.file.plan.knows
            if entry.present:
                yield Trap(entry.id, entry.kind, name, squares, SECURITY, alarm=entry.alarm, located=located)

    def field_roster(self) -> None:
        """A kept crew takes the ready crew's squares. Those whom an objective names stay, since the job needs them."""
        if not self.file.crew:
            return
        needed = {fold(goal.target) for goal in self.file.objectives}
        ready = [f for f in self.figures.values() if f.side == CREW and f.standing]
        for figure in ready:
            if fold(figure.id) not in needed:
                del self.figures[figure.id], self.names["figure"][figure.id]
        members = [self._member(number, member) for number, member in enumerate(self.file.crew.members)]
        crew = in_their_places(self.space, members, ready, (f.at for f in self.figures.values() if f.standing))
        self.figures, self._members = crew | self.figures, tuple(crew)

    def _member(self, number: int, member: Member) -> Figure:
        """Those for whom a crew has no room stay at home."""
        letters = "".join(c for c in fold(member.name) if in_a_word(c) or c == "-")
        wanted = member.id or letters.strip("-") or "member"
        who = unused_id(wanted[:LONGEST_STEM], (*self.ids, "recruit"), first=1)
        self.names["figure"][who] = member.name
        figure = figure_of(who, member.name, (0.0, 0.0), member, arsenal=self.arsenal)
        return figure if number < CREW_SIZE[1] else figure._replace(status="reserve")


def out_of_reach(setting: Setting, world: HeistWorld) -> list[Problem]:
    """Objectives that could not be met, even with every door unlocked and every wall left whole."""
    total = sum(thing.value for thing in world.ledger.things)
    short = [n for n, goal in enumerate(setting.objectives) if goal.value > total]
    found = [Problem(("objectives", n, "value"), f"all the loot together is worth ${total:,}") for n in short]
    walled = unreachable_goals(setting, world)
    return [Problem(place, f"{text} without a breach") for place, text in walled] + found


# The parts that each client is given.

FORMS = TURN.grammar | {"reroll": REROLL_GRAMMAR} | {word: each.grammar for word, each in (HIRING | PLANNING).items()}


TOPICS = read_help(
    __file__,
    materials=", ".join(f"{name} {strength}" for name, strength in MATERIALS.items() if strength),
    perks={name: perk.effect for name, perk in PERKS.items()},
)


class HeistScenario(MissionScenario):
    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table: Heist = Table(self.setting, world)
        facts = super().facts(world) | {"take": take_of(world), "money": world.ledger.money}
        for f in world.pieces.values():
            state = f.conditions
            own = {"health": f.health, "armor": f.armor, "suspicion": f.suspicion, "stress": f.stress}
            own |= {"strength": state.strength, "speed": state.speed, "reaction": state.reaction}
            own["squares"] = squares_for(table, f)
            facts |= facts_of(f.id, {name: int(n) if n == int(n) else n for name, n in own.items()})
        return facts | {f"{trap.id}.armed": trap.armed for trap in world.ledger.traps if trap.side == SECURITY}

    def out_of_reach(self, start: AnyWorld) -> list[Problem]:
        return out_of_reach(self.setting, start)


class HeistCommands(MissionCommands):
    def newcomers(self, set_up: Sequence[Order]) -> dict[str, Id]:
        hired = zip((order for order in set_up if order.verb == "hire"), self.scenario.setting.recruits, strict=False)
        entries = ((word.partition("="), who) for order, who in hired for word in order.words)
        return {fold(unquote(name)): who for (key, _, name), who in entries if key == "name" and name}

    def optional_prompts(self) -> Mapping[str, str]:
        return {**super().optional_prompts(), STEER: SECURITY}


class HeistTuning(MissionTuning):
    file: HeistFile
    turns = Span(1, 60, nudge=5)
    stats = stats_of(Span(6, 18), "Body", "Mind", "Sense", "Con")
    gifts = "perks"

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


def _survivor(table: Heist, f: Figure) -> Survivor:
    """A skill becomes the chance in a hundred of passing its check."""

    def chance(skill: str, purpose: str = "") -> int:
        return round(100 * check_of(table, f, skill, "", ("", ""), purpose=purpose).chance(bool))

    driving, shooting = chance("Driving"), chance("Handgun", akimbo(f))
    return survivor(f, driving=driving, shooting=shooting, health=ceil(f.health), armed=bool(gun_modes(f)))


SYSTEM = MissionSystem(
    id="heist",
    title="HEIST",
    sides={CREW: "Crew", SECURITY: "Security"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=HeistScenario,
    forms=FORMS,
    bots=BOTS,
    stealth=HeistStealth(),
    authoring=read_authoring(HeistFile, __file__),
    presenter=HeistPresenter,
    commands=HeistCommands,
    tuning=HeistTuning,
    rulings=HeistRulings,
    carry_over=CarryOver(
        roster=Roster("crew", CrewFile),
        kept=lambda scenario, world: kept_crew(scenario.file, scenario.setting, world),
        survivors=survivors_by(_survivor),
        wounded=wounded,
    ),
    words=Words((*TOPICS, *REACTING_HELP), turn="round"),
    suspicious=True,
)
