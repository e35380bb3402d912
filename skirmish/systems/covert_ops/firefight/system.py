"""Firefights as the rest of the program sees them."""

from collections.abc import Iterator

from skirmish.engine.values import Fact
from skirmish.engine.world import AnyWorld
from skirmish.rules.help import read_help
from skirmish.rules.mission.system import MissionScenario, MissionSystem, MissionTuning, survivors_by
from skirmish.rules.parameters import Change, Parameter, Span
from skirmish.rules.system import Authoring, CarryOver, Stencil, Survivor, Words, facts_of
from skirmish.systems.covert_ops.book import AREAS, MANEUVERS
from skirmish.systems.covert_ops.checks import REROLL_FORMS
from skirmish.systems.covert_ops.combat import DODGE_FORMS
from skirmish.systems.covert_ops.firefight.bots import BOTS
from skirmish.systems.covert_ops.firefight.file import AGENTS, OPPOSITION, FirefightFile
from skirmish.systems.covert_ops.firefight.present import FirefightPresenter
from skirmish.systems.covert_ops.firefight.rules import Rules
from skirmish.systems.covert_ops.firefight.setup import Builder
from skirmish.systems.covert_ops.firefight.state import Fight, Ledger
from skirmish.systems.covert_ops.firefight.turn import GO, INITIATIVE_FORMS
from skirmish.systems.covert_ops.firefight.verbs.shooting import DROP_FORMS
from skirmish.systems.covert_ops.firefight.verbs.talk import TALKS
from skirmish.systems.covert_ops.firefight.wounds import BUMP_FORMS
from skirmish.systems.covert_ops.operatives.builder import BUILD_FORMS
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.present import person_facts

_TALKS = {talk.label: f"{talk.win}. On a tie: {talk.tie.lower()}." for talk in TALKS.values()}

_TRAINED = {"dex": 65, "primary": "soldier", "secondary": "thief", "levels": {"soldier": 1}, "armor": "vest"}

STENCILS = (
    Stencil("Operative", "glasses", "figures", {"side": "agents", **_TRAINED, "weapons": ["pistol"]}),
    Stencil("Minion", "user", "figures", {"side": "opposition", "score": 50, "weapons": ["pistol"]}),
    Stencil("Villain", "crown", "figures", {"side": "opposition", "icon": "crown", **_TRAINED, "weapons": ["smg"]}),
    Stencil("Safe", "lock", "terminals", {"points": 3, "modifier": -20}),
    Stencil("Console", "monitor", "terminals", {"skill": "technician", "points": 2}),
)


class Firefight(MissionScenario):
    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world)
        del facts["alarm"]
        for person in world.pieces.values():
            facts |= person_facts(person) | {f"{person.id}.rounds": sum(left for _, left in person.guns)}
            facts |= facts_of(person.id, dict(zip(AREAS, person.body, strict=False)))
        return facts | {f"{thing.id}.points": thing.value for thing in world.ledger.things if thing.kind == "terminal"}


class FirefightTuning(MissionTuning):
    file: FirefightFile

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
    bots=lambda side: BOTS,
    authoring=Authoring(FirefightFile, STENCILS),
    presenter=FirefightPresenter,
    tuning=FirefightTuning,
    carry_over=CarryOver(survivors=survivors_by(_survivor)),
    words=Words(read_help(__file__, talks=_TALKS, maneuvers=MANEUVERS)),
    standing_orders={"dodge": "Dodge for me", "bone": "Spend bones on rerolls for me"},
    stealthy=False,
)
