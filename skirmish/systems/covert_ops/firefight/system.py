"""Firefights as the rest of the program sees them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Preview, Row, Scene, Tone
from skirmish.engine.values import Fact, Id, Point
from skirmish.engine.world import DRAW, TIMEOUT, AnyWorld, Table
from skirmish.geometry.board import Board
from skirmish.rules.mission.reachable import unreachable_goals
from skirmish.rules.mission.scene import mission_facts
from skirmish.rules.mission.system import MissionScenario
from skirmish.rules.schema import Problem
from skirmish.rules.system import Bot, Dial, Lever, Survivor, Tweak, Verdict
from skirmish.rules.verbs import Grammar
from skirmish.systems.covert_ops.cards import person_facts
from skirmish.systems.covert_ops.firefight import levers, secrets
from skirmish.systems.covert_ops.firefight.bots import BOTS
from skirmish.systems.covert_ops.firefight.help import TOPICS
from skirmish.systems.covert_ops.firefight.model import AGENTS, OPPOSITION, FirefightFile
from skirmish.systems.covert_ops.firefight.previews import preview
from skirmish.systems.covert_ops.firefight.scene import scene
from skirmish.systems.covert_ops.firefight.setup import Builder
from skirmish.systems.covert_ops.firefight.state import STEPS, Ledger
from skirmish.systems.covert_ops.firefight.stencils import STENCILS
from skirmish.systems.covert_ops.firefight.talk import TALKS
from skirmish.systems.covert_ops.locations import AREAS
from skirmish.systems.covert_ops.operatives.building import BUILD_FORMS
from skirmish.systems.covert_ops.people import Person

_BARE = ("aim", "fire", "reload", "wait", "dodge", "bone", "shoulder", "reroll", "snap", "redraw", "surrender")
_VERDICTS: dict[str, tuple[str, str, Tone]] = {
    AGENTS: ("Mission accomplished", "The agents have done what they came for.", "ours"),
    OPPOSITION: ("Disavowed", "The opposition has won.", "theirs"),
    TIMEOUT: ("Out of time", "The last turn ended with the fight undecided.", "attention"),
    DRAW: ("A draw", "Neither side came out ahead.", "attention"),
}


class Firefight(MissionScenario):
    system = "covert-ops"
    system_title = "Covert Ops"
    sides: ClassVar = {AGENTS: "Agents", OPPOSITION: "Opposition"}
    model = FirefightFile
    topics = TOPICS
    records = (Person, Ledger)
    stealthy = False
    squared = True
    stencils = STENCILS
    forms: ClassVar = {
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
    standing_orders: ClassVar = {"dodge": "Dodge for me", "bone": "Spend bones on rerolls for me"}

    def __init__(self, file: FirefightFile, board: Board) -> None:
        super().__init__(file, board)
        builder = Builder(file, board)
        self.steps, self._file = STEPS, file
        self.setting, self.start = builder.build()
        self.ids = builder.ids
        self.house_rules = tuple(levers.house_rules(file.rules))
        self.fog = file.rules.fog

    def view(self, world: AnyWorld, side: str) -> AnyWorld:
        return secrets.view(self.setting, world, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        facts = mission_facts(self.board, world)
        del facts["alarm"]
        for person in world.pieces.values():
            facts |= person_facts(person) | {f"{person.id}.rounds": sum(left for _, left in person.guns)}
            facts |= {f"{person.id}.{AREAS[n].replace(' ', '_')}": left for n, left in enumerate(person.body)}
        return facts | {f"{thing.id}.points": thing.value for thing in world.ledger.things if thing.kind == "terminal"}

    def scene(self, view: AnyWorld) -> Scene:
        return scene(Table(self.setting, view))

    def preview(self, view: AnyWorld, question: Choose[Any], order: Order) -> Preview:
        return preview(self, view, question, order)

    def verdict(self, world: AnyWorld) -> Verdict:
        fates = {"unconscious": "Out", "surrendered": "Surrendered", "reserve": "Never came"}
        team = (person for person in world.pieces.values() if person.side == AGENTS)
        rows = tuple(Row(p.name, fates.get(p.status, f"{p.bp} of {p.scores['bp']} BP")) for p in team)
        return Verdict(*_VERDICTS[world.result], "The team", rows)

    def survivors(self, world: AnyWorld) -> tuple[Survivor, ...]:
        return tuple(
            Survivor(p.id, p.name, p.icon, p.scores["pilot"], p.scores["soldier"], p.bp, bool(p.guns), p)
            for p in world.pieces.values()
            if p.side == AGENTS and p.status in ("active", "escaped")
        )

    def bots(self, side: str) -> Mapping[str, Bot]:
        return BOTS

    def dials(self) -> tuple[Dial, ...]:
        return levers.dials(self._file)

    def handicap(self, side: str, level: int) -> list[str]:
        return levers.handicap(self._file, level if side == AGENTS else -level)

    def levers(self) -> tuple[Lever, ...]:
        return levers.levers(self._file)

    def tweaks(self) -> tuple[Tweak, ...]:
        return levers.tweaks(self._file, self.board, self.start)

    def moved(self, piece: Id, to: Point) -> list[str]:
        return levers.moved(self.board, self.start, piece, to)

    def warnings(self) -> list[Problem]:
        return unreachable_goals(self.setting, self.start)
