"""HEIST as the rest of the program sees it."""

from collections.abc import Iterator, Mapping
from math import ceil

from skirmish.engine.values import Fact, sentence
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.help import read_help
from skirmish.rules.mission.system import MissionCommands, MissionScenario, MissionSystem, MissionTuning, survivors_by
from skirmish.rules.parameters import Change, Span, removal
from skirmish.rules.schema import Problem
from skirmish.rules.system import Authoring, CarryOver, Roster, Stencil, Survivor, Words, facts_of
from skirmish.systems.heist.book.tables import CREW, MATERIALS, PERKS, SECURITY
from skirmish.systems.heist.bots import BOTS
from skirmish.systems.heist.bots.stealth import HeistStealth
from skirmish.systems.heist.checks import REROLL_GRAMMAR, check_of
from skirmish.systems.heist.crew import HIRING, kept_crew, take_of
from skirmish.systems.heist.file import CrewFile, HeistFile
from skirmish.systems.heist.planning import PLANNING
from skirmish.systems.heist.present import HeistPresenter
from skirmish.systems.heist.rules import Rules
from skirmish.systems.heist.setup import Builder, out_of_reach
from skirmish.systems.heist.state import Figure, Heist, Ledger
from skirmish.systems.heist.turn import STEER, TURN
from skirmish.systems.heist.weapons import akimbo, gun_modes
from skirmish.systems.heist.wounds import squares_for

FORMS = TURN.grammar | {"reroll": REROLL_GRAMMAR} | {word: each.grammar for word, each in (HIRING | PLANNING).items()}


TOPICS = read_help(
    __file__,
    materials=", ".join(f"{name} {strength}" for name, strength in MATERIALS.items() if strength),
    perks={name: perk.effect for name, perk in PERKS.items()},
)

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
        facts = super().facts(world) | {"take": take_of(world), "money": world.ledger.money}
        for f in world.pieces.values():
            state = f.conditions
            own = {"health": f.health, "armor": f.armor, "suspicion": f.suspicion, "stress": f.stress}
            own |= {"strength": state.strength, "speed": state.speed, "reaction": state.reaction}
            own["squares"] = squares_for(table, f)
            facts |= facts_of(f.id, {name: int(n) if n == int(n) else n for name, n in own.items()})
        return facts | {f"{trap.id}.armed": trap.armed for trap in world.ledger.traps if trap.side == SECURITY}

    def warnings(self) -> list[Problem]:
        return out_of_reach(self.setting, self.start)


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


def _survivor(table: Heist, f: Figure) -> Survivor:
    """A skill becomes the chance in a hundred of passing its check."""

    def chance(skill: str, purpose: str = "") -> int:
        return round(100 * check_of(table, f, skill, "", ("", ""), purpose=purpose).chance(bool))

    driving, shooting = chance("Driving"), chance("Handgun", akimbo(f))
    return Survivor(f.id, f.name, f.icon, driving, shooting, health=ceil(f.health), armed=bool(gun_modes(f)))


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
    stealth=HeistStealth(),
    authoring=Authoring(HeistFile, STENCILS, starter={"turn_limit": 30, "rules": {"sight": 8, "arc": 120}}),
    presenter=HeistPresenter,
    commands=HeistCommands,
    tuning=HeistTuning,
    carry_over=CarryOver(
        roster=Roster("crew", CrewFile),
        kept=lambda scenario, world: kept_crew(scenario.file, scenario.setting, world),
        survivors=survivors_by(_survivor),
    ),
    words=Words(TOPICS, turn="round"),
    suspicious=True,
)
