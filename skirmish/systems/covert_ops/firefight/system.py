"""Firefights: from a file to a scenario, checking that it is sound, and the parts that each client is given."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from skirmish.ai.choosing import bots_with
from skirmish.engine.values import Fact
from skirmish.engine.world import AnyWorld
from skirmish.rules import homemade
from skirmish.rules.help import read_help
from skirmish.rules.mission.circuits import Circuit, with_pauses
from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.intents import REACTING_HELP
from skirmish.rules.mission.setup import Entry, GridBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.mission.system import MissionScenario, MissionSystem, MissionTuning, survivors_by
from skirmish.rules.mission.vigil_file import vigilance_of
from skirmish.rules.parameters import Change, Parameter, Span, stats_of
from skirmish.rules.schema import Place
from skirmish.rules.system import CarryOver, Roster, Survivor, Words, facts_of
from skirmish.rules.tables import read_authoring
from ..book import AREAS, GUNS, HAND_WEAPONS, IN_THE_DARK, MANEUVERS, MASTER_KEY, Gun
from ..checks import REROLL_FORMS
from ..combat import DODGE_FORMS
from ..operatives import BUILD_FORMS, Recruiting, Wares
from ..people import Person, person_of
from ..present import person_facts
from . import team
from .bots import careful
from .file import AGENTS, OPPOSITION, SIDES, FigureEntry, FirefightFile, TaskEntry, TeamFile
from .present import FirefightPresenter
from .quiet import CovertVigilance
from .rulings import FirefightRulings
from .state import Fight, FightWorld, Ledger, Setting, Task
from .stealth import CovertStealth
from .turn import GO, INITIATIVE_FORMS, Rules, recruit, set_up
from .verbs.attacks import DROP_FORMS
from .verbs.talk import TALKS
from .wounds import BUMP_FORMS

_NO_ALARM = "this firefight is loud from the start, and has no Alarm. For a quiet opening, set alarm = false"


class Builder(GridBuilder[FigureEntry, Person]):
    file: FirefightFile
    sides = SIDES
    kinds = ("terminal", "item")
    book_names: ClassVar[Mapping[str, Iterable[str]]] = {"weapons": (*GUNS, *HAND_WEAPONS)}

    @cached_property
    def arsenal(self) -> tuple[homemade.OwnWeapon[Gun], ...]:
        return team.arsenal_of(homemade.defined(self.file, homemade.WEAPONS))

    def build(self) -> tuple[Setting, FightWorld]:
        file = self.file
        if file.alarm and "alarm" not in file.model_fields_set:
            self._check_loud()
        self.check_worthless()
        terms = self.lay_out()
        secrets = {
            entry.id: self.find_all(("figures", number, "knows"), entry.knows, "terminal")
            for number, entry in enumerate(file.figures)
        }
        public = self.find_all(("public",), file.public, "zone")
        checkpoints = {
            entry.id: self.find(("figures", number, "checkpoint"), entry.checkpoint, "zone")
            for number, entry in enumerate(file.figures)
            if entry.checkpoint
        }
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            rules=file.rules,
            recruiting=Recruiting(file.build, self._wares(), {entry.id: entry.damage_bonus for entry in file.figures}),
            tasks={task.id: Task(task.skill, task.modifier, task.points) for task in file.terminals},
            secrets=secrets,
            vigilance=None if file.alarm else vigilance_of(CovertVigilance, file.rules, file.figures),
            opens_quietly=not file.alarm,
            public_zones=public,
            public=frozenset(self.squares_in(*public, *checkpoints.values())),
            checkpoints={who: frozenset(self.squares_in(zone)) for who, zone in checkpoints.items()},
            checkpoint_zones=tuple(dict.fromkeys(checkpoints.values())),
            posts={entry.id: self.figures[entry.id].at for entry in file.figures if entry.present and entry.holds},
        )
        return setting, self.first_world(Ledger(self.board.doors, self.things, alarm=file.alarm), recruit(), set_up())

    def _wares(self) -> Wares:
        """All that a builder can offer, less what this scenario gives no use for."""
        file = self.file
        effects = (*(trigger.do for trigger in file.triggers if trigger.present), *(task.do for task in file.terminals))
        locks = self.board.doors.locked or any(effect.lock for effect in effects)
        useful = {IN_THE_DARK: bool(file.dark) or any(effect.darken for effect in effects), MASTER_KEY: bool(locks)}
        # A lifestyle pays for bribes, which only minor NPCs take.
        bribable = any(entry.present and entry.side != AGENTS and entry.score is not None for entry in file.figures)
        return Wares(
            maneuvers=tuple(name for name in MANEUVERS if useful.get(name, True)),
            lifestyle=bribable,
            special=self.abilities,
            silencer=not file.alarm,
        )

    def _check_loud(self) -> None:
        """A file that says `alarm = true` may be a quiet one that `--set` has changed, so it is let be."""
        for number, goal in enumerate(self.file.objectives):
            if goal.kind == "quiet":
                self.checks.add(("objectives", number, "kind"), _NO_ALARM)
        for number, trigger in enumerate(self.file.triggers):
            if trigger.when.event == "alarm":
                self.checks.add(("triggers", number, "when", "event"), f'{_NO_ALARM}; or use "start"')

    def effects(self, place: Place, effects: Effects) -> Effects:
        if effects.alarm and "alarm" not in self.file.model_fields_set:
            self.checks.add((*place, "alarm"), _NO_ALARM)
        return super().effects(place, effects)

    def figure(self, place: Place, entry: FigureEntry) -> Person:
        rules = self.file.rules
        if entry.side == OPPOSITION and entry.score is not None:
            entry = entry.model_copy(update={"score": max(0, entry.score + rules.opposition_bonus)})
        person = person_of(entry.id, entry, entry.side, self.arsenal)._replace(
            silencer=entry.silencer, beat=self._beat(place, entry)
        )
        if entry.silencer and not any(person.gun(gun).takes_a_silencer for gun, _ in person.guns):
            self.checks.add((*place, "silencer"), "he has no gun that takes one: a revolver or a shotgun does not")
        return self._with_body(person)

    def _with_body(self, person: Person) -> Person:
        if self.file.rules.hit_locations and not person.dossier.minor:
            return person._replace(body=(person.bp,) * len(AREAS))
        return person

    def field_roster(self) -> None:
        members, places = self.file.team.members if self.file.team else (), team.operatives(self.figures)
        if members and not places:
            self.checks.add(("team",), "it has no place here: every agent is a minor NPC, or comes on later")
        for number, (member, ready) in enumerate(zip(members, places, strict=False)):
            person = team.fielded(member, ready, self.arsenal)
            if person.bp < 1:
                self.checks.add(("team", "members", number, "wounds"), f"he has only {person.scores['bp']} BP to lose")
            self.figures[ready.id] = self._with_body(person)

    def _beat(self, place: Place, entry: FigureEntry) -> Circuit | None:
        if entry.side != OPPOSITION:
            self.check_unused(place, entry, ("patrol", "checkpoint"), only_for="the opposition")
        if entry.side != OPPOSITION or self.file.alarm:
            return None
        corners = tuple(self.square((*place, "patrol", n), corner) for n, corner in enumerate(entry.patrol))
        at = self.board.squares.place(entry.at)
        circuit = self.circuit((*place, "patrol"), at, self.facing_of(entry, at), corners)
        return with_pauses(circuit, entry.turns_paused, looks_about=entry.look_about)

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        return thing._replace(icon="lock") if isinstance(entry, TaskEntry) and entry.skill == "thief" else thing


# The parts that each client is given.

_TALKS = {talk.label: f"{talk.win}. On a tie: {talk.tie.lower()}." for talk in TALKS.values()}


class Firefight(MissionScenario):
    @property
    def stealthy(self) -> bool:
        return bool(self.setting.opens_quietly)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world)
        if not self.stealthy:
            del facts["alarm"]
        for person in world.pieces.values():
            facts |= person_facts(person) | {f"{person.id}.rounds": sum(left for _, left in person.guns)}
            facts |= facts_of(person.id, dict(zip(AREAS, person.body, strict=False)))
        return facts | {f"{thing.id}.points": thing.value for thing in world.ledger.things if thing.kind == "terminal"}


class FirefightTuning(MissionTuning):
    file: FirefightFile
    stats = stats_of(Span(20, 100, step=5), "STR", "DEX", "LOG", "WIL")
    gifts = "maneuvers"

    def idle_sliders(self) -> Iterator[str]:
        if self.file.alarm:
            yield "rules.guard_sight"

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        return self.terminal_sliders("points", "points", Span(1, 8))

    def piece_changes(self) -> Iterator[Change]:
        if not self.file.rules.hit_locations:
            yield Change("Hit locations", "rules.hit_locations=true")
        yield from super().piece_changes()

    def harder(self, level: int) -> list[str]:
        """Each level against the agents is 10 more to the score of every minor NPC whom they face."""
        return [f"rules.opposition_bonus={max(-100, min(100, self.file.rules.opposition_bonus + 10 * level))}"]


def _survivor(table: Fight, p: Person) -> Survivor:
    return Survivor(p.id, p.name, p.icon, p.scores["pilot"], p.scores["soldier"], p.bp, armed=bool(p.guns), piece=p)


SYSTEM = MissionSystem(
    id="covert-ops",
    title="Covert Ops",
    sides={AGENTS: "Agents", OPPOSITION: "Opposition"},
    records=(Person, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=Firefight,
    forms=GO.grammar | DODGE_FORMS | REROLL_FORMS | BUMP_FORMS | DROP_FORMS | INITIATIVE_FORMS | BUILD_FORMS,
    bots=bots_with(careful),
    authoring=read_authoring(FirefightFile, __file__),
    presenter=FirefightPresenter,
    tuning=FirefightTuning,
    rulings=FirefightRulings,
    carry_over=CarryOver(
        roster=Roster("team", TeamFile), kept=team.kept, survivors=survivors_by(_survivor), wounded=team.wounded
    ),
    words=Words((*read_help(__file__, talks=_TALKS, maneuvers=MANEUVERS), *REACTING_HELP)),
    standing_orders={"dodge": "Dodge for me", "bone": "Spend bones on rerolls for me"},
    stealth=CovertStealth(),
)
