"""Firefights as the rest of the program sees them."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Row, Scene
from skirmish.engine.values import Fact, sentence
from skirmish.engine.world import DRAW, TIMEOUT, AnyWorld
from skirmish.rules.mission.system import VERDICTS, MissionPresenter, MissionScenario, MissionSystem, MissionTuning
from skirmish.rules.parameters import Change, Parameter, Span
from skirmish.rules.schema import title_of
from skirmish.rules.system import Authoring, CarryOver, Scenario, Stencil, Survivor, Verdict, Words
from skirmish.rules.verbs import Grammar
from skirmish.systems.covert_ops.cards import person_facts
from skirmish.systems.covert_ops.firefight.bots import BOTS
from skirmish.systems.covert_ops.firefight.help import TOPICS
from skirmish.systems.covert_ops.firefight.model import AGENTS, OPPOSITION, FirefightFile
from skirmish.systems.covert_ops.firefight.previews import preview
from skirmish.systems.covert_ops.firefight.rules import Rules
from skirmish.systems.covert_ops.firefight.scene import scene
from skirmish.systems.covert_ops.firefight.setup import Builder
from skirmish.systems.covert_ops.firefight.state import Ledger
from skirmish.systems.covert_ops.firefight.talk import TALKS
from skirmish.systems.covert_ops.locations import AREAS
from skirmish.systems.covert_ops.operatives.building import BUILD_FORMS
from skirmish.systems.covert_ops.people import Person

_BARE = ("aim", "fire", "reload", "wait", "dodge", "bone", "shoulder", "reroll", "snap", "redraw", "surrender")
FORMS = {
    "move": Grammar((), (1, 100), "move 10.5,5.5 12.5,8.5"),
    "shoot": Grammar(("id", "kit?"), (0, 0), "shoot guard burst"),
    "throw": Grammar(("frag|flash?",), (1, 1), "throw frag 10.5,5.5"),
    **{verb: Grammar(("id",), (0, 0), f"{verb} guard") for verb in ("strike", "jam", *TALKS)},
    **{verb: Grammar(("id",), (0, 0), f"{verb} safe") for verb in ("work", "take")},
    **{verb: Grammar(("id",), (0, 0), f"{verb} gate") for verb in ("open", "close", "pick", "blast")},
    **{verb: Grammar((), (0, 0), verb) for verb in _BARE},
    "bind": Grammar(("id?",), (0, 0), "bind"),
    "call": Grammar(("entries",), (0, 0), "call area=head"),
    "bump": Grammar(("kit",), (0, 0), "bump right arm"),
    **BUILD_FORMS,
}

_TRAINED = {"dex": 65, "primary": "soldier", "secondary": "thief", "levels": {"soldier": 1}, "armor": "vest"}

STENCILS = (
    Stencil("Operative", "glasses", "figures", {"side": "agents", **_TRAINED, "weapons": ["pistol"]}),
    Stencil("Minion", "user", "figures", {"side": "opposition", "score": 50, "weapons": ["pistol"]}),
    Stencil("Villain", "crown", "figures", {"side": "opposition", "icon": "crown", **_TRAINED, "weapons": ["smg"]}),
    Stencil("Safe", "lock", "terminals", {"points": 3, "modifier": -20}),
    Stencil("Console", "monitor", "terminals", {"skill": "technician", "points": 2}),
)

_VERDICTS = {
    AGENTS: Verdict("Mission accomplished", "The agents have done what they came for.", "ours"),
    OPPOSITION: Verdict("Disavowed", "The opposition has won.", "theirs"),
    TIMEOUT: Verdict("Out of time", "The last turn ended with the fight undecided.", "attention"),
    DRAW: VERDICTS["draw"],
}
"""By the result, since a firefight is never silent."""


class Firefight(MissionScenario):
    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = super().facts(world)
        del facts["alarm"]
        for person in world.pieces.values():
            facts |= person_facts(person) | {f"{person.id}.rounds": sum(left for _, left in person.guns)}
            facts |= {f"{person.id}.{AREAS[n].replace(' ', '_')}": left for n, left in enumerate(person.body)}
        return facts | {f"{thing.id}.points": thing.value for thing in world.ledger.things if thing.kind == "terminal"}


class FirefightPresenter(MissionPresenter):
    def scene(self, view: AnyWorld) -> Scene:
        return scene(self.table(view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self.table(view).setting, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        fates = {"unconscious": "Out", "surrendered": "Surrendered", "reserve": "Never came"}
        team = (person for person in world.pieces.values() if person.side == AGENTS)
        rows = tuple(Row(p.name, fates.get(p.status, f"{p.bp} of {p.scores['bp']} BP")) for p in team)
        return _VERDICTS[world.result]._replace(account="The team", rows=rows)


class FirefightTuning(MissionTuning):
    file: FirefightFile

    def piece_sliders(self) -> Iterator[Parameter[float]]:
        for task in self.file.terminals:
            if task.points and task.present:
                label = f"{sentence(task.name or title_of(task.id))}’s points"
                yield Parameter(f"terminals.{task.id}.points", label, task.points, span=Span(1, 8))

    def piece_changes(self) -> Iterator[Change]:
        if not self.file.rules.hit_locations:
            yield Change("Hit locations", "rules.hit_locations=true")
        yield from super().piece_changes()

    def harder(self, level: int) -> list[str]:
        """Each level against the agents is 10 more to the score of every minor NPC whom they face."""
        return [f"rules.opposition_bonus={max(-100, min(100, self.file.rules.opposition_bonus + 10 * level))}"]


def _survivors(scenario: Scenario, world: AnyWorld) -> tuple[Survivor, ...]:
    return tuple(
        Survivor(p.id, p.name, p.icon, p.scores["pilot"], p.scores["soldier"], p.bp, bool(p.guns), p)
        for p in world.pieces.values()
        if p.side == AGENTS and p.status in ("active", "escaped")
    )


SYSTEM = MissionSystem(
    id="covert-ops",
    title="Covert Ops",
    sides={AGENTS: "Agents", OPPOSITION: "Opposition"},
    records=(Person, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=Firefight,
    forms=FORMS,
    bots=lambda side: BOTS,
    authoring=Authoring(FirefightFile, STENCILS),
    presenter=FirefightPresenter,
    tuning=FirefightTuning,
    carry_over=CarryOver(survivors=_survivors),
    words=Words(TOPICS),
    standing_orders={"dodge": "Dodge for me", "bone": "Spend bones on rerolls for me"},
    stealthy=False,
)
