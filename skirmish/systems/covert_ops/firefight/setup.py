"""From a firefight's file to a setting and the world at its start, checking that they fit the board."""

from skirmish.rules.mission.file import Effects
from skirmish.rules.mission.setup import Entry, GridBuilder
from skirmish.rules.mission.state import Thing
from skirmish.rules.schema import Place
from skirmish.systems.covert_ops.book import AREAS, IN_THE_DARK, MANEUVERS, MASTER_KEY
from skirmish.systems.covert_ops.firefight.file import AGENTS, OPPOSITION, SIDES, FigureEntry, FirefightFile, TaskEntry
from skirmish.systems.covert_ops.firefight.rules import Rules
from skirmish.systems.covert_ops.firefight.state import FightWorld, Ledger, Setting, Task
from skirmish.systems.covert_ops.firefight.turn import recruit, set_up
from skirmish.systems.covert_ops.operatives.builder import Recruiting
from skirmish.systems.covert_ops.operatives.training import Wares
from skirmish.systems.covert_ops.people import Person, person_of

_NO_ALARM = "a firefight is loud from the start, and has no Alarm"


class Builder(GridBuilder[FigureEntry, Person]):
    file: FirefightFile
    sides = SIDES
    kinds = ("terminal", "item")

    def build(self) -> tuple[Setting, FightWorld]:
        file = self.file
        self._check_loud()
        self.check_worthless()
        terms, unlit = self.lay_out(), self.find_all(("dark",), file.dark, "zone")
        secrets = {
            entry.id: self.find_all(("figures", number, "knows"), entry.knows, "terminal")
            for number, entry in enumerate(file.figures)
        }
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            rules=file.rules,
            recruiting=Recruiting(file.build, self._wares(), {entry.id: entry.damage_bonus for entry in file.figures}),
            tasks={task.id: Task(task.skill, task.modifier, task.points) for task in file.terminals},
            secrets=secrets,
            posts={entry.id: self.figures[entry.id].at for entry in file.figures if entry.present and entry.holds},
            dark_zones=unlit,
            dark=frozenset(self.squares_in(*unlit)),
        )
        return setting, self.first_world(Ledger(self.board.doors, self.things), recruit(), set_up())

    def _wares(self) -> Wares:
        """All that a builder can offer, less what this scenario gives no use for."""
        file = self.file
        effects = (*(trigger.do for trigger in file.triggers if trigger.present), *(task.do for task in file.terminals))
        locks = self.board.doors.locked or any(effect.lock for effect in effects)
        useful = {IN_THE_DARK: bool(file.dark), MASTER_KEY: bool(locks)}
        # A lifestyle pays for bribes, which only minor NPCs take.
        bribable = any(entry.present and entry.side != AGENTS and entry.score is not None for entry in file.figures)
        return Wares(maneuvers=tuple(name for name in MANEUVERS if useful.get(name, True)), lifestyle=bribable)

    def _check_loud(self) -> None:
        for number, goal in enumerate(self.file.objectives):
            if goal.kind == "quiet":
                self.checks.add(("objectives", number, "kind"), _NO_ALARM)
        for number, trigger in enumerate(self.file.triggers):
            if trigger.when.event == "alarm":
                self.checks.add(("triggers", number, "when", "event"), f'{_NO_ALARM}. Use "start"')

    def effects(self, place: Place, effects: Effects) -> Effects:
        if effects.alarm:
            self.checks.add((*place, "alarm"), _NO_ALARM)
        return super().effects(place, effects)

    def figure(self, place: Place, entry: FigureEntry) -> Person:
        rules = self.file.rules
        if entry.side == OPPOSITION and entry.score is not None:
            entry = entry.model_copy(update={"score": max(0, entry.score + rules.opposition_bonus)})
        person = person_of(entry, entry.side)
        if rules.hit_locations and not person.dossier.minor:
            return person._replace(body=(person.bp,) * len(AREAS))
        return person

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        return thing._replace(icon="lock") if isinstance(entry, TaskEntry) and entry.skill == "thief" else thing
