"""Where this book has its say in the shared rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self, cast

from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.paths import Route
from skirmish.rules.mission.state import DOWN, NOWHERE, Thing, Trail
from skirmish.rules.mission.views import known
from skirmish.systems.pointman.book import OPPOSITION
from skirmish.systems.pointman.mission.hazards import hazards_on, perils
from skirmish.systems.pointman.mission.sneaking import notices, raise_alarm
from skirmish.systems.pointman.mission.state import STEPS, Job, Setting
from skirmish.systems.pointman.mission.turn import GO
from skirmish.systems.pointman.state import SHARED, Agent, Game, change


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    own_steps = (SHARED, STEPS)
    activation = GO
    for_good = DOWN
    open_steps = frozenset({"turn", "find_first", "line_up", "go", "act", "end_turn", "make_ready", "set_up"})

    def leads(self, figure: Agent) -> bool:
        return figure.id in self.campaign.team or figure.side == OPPOSITION

    def moved(self, table: Job, who: Id, route: Route) -> None:
        change(table, who, moved=True)
        if route.cost:
            change(table, who, hacking="", strangling="")
            table.then(*perils(who, hazards_on(table, route.points)))

    def watch(self, table: Job, who: Id, trail: Trail) -> None:
        table.then(*notices(table, table[who], trail))

    def set_off_alarm(self, table: Job, who: Id, at: Point) -> None:
        raise_alarm(table, "Set off", who, at, "Something has set it off.")

    def shown_by(self, table: Job, thing: Thing) -> Iterable[Thing]:
        """A Program has no place of its own: it shows on the machine that it guards."""
        host = self.tasks[thing.id].guards if thing.id in self.tasks else ""
        return [each for each in table.ledger.things if each.id == host] or [thing]

    def outwardly(self, figure: Agent) -> Agent:
        return figure._replace(duty=None) if figure.duty else figure

    def as_remembered(self, body: Agent, at: Point, *, missing: bool) -> Agent:
        return body._replace(at=at, hidden=missing)

    def conceal(self, table: Job, side: str, view: AnyWorld) -> AnyWorld:
        """ICE that warns its administrators does so by raising the Alarm."""
        if self.fog and side == OPPOSITION:
            return view._replace(ledger=view.ledger._replace(ice=()))
        return view

    def as_known(self, table: Game, side: str, agent: Agent) -> Agent:
        """A grenade may hit someone whom fog hides."""
        if agent.id in known(cast("Job", table), side).pieces:
            return agent
        return self.cast[agent.id]._replace(name="someone unseen")

    def without_secrets(self, side: str) -> Self:
        """Fog hides where the terminals are, and the other side's posts."""
        told = super().without_secrets(side)
        if not self.fog:
            return told
        tasks = {which: task.model_copy(update={"at": NOWHERE}) for which, task in self.tasks.items()}
        return replace(told, tasks=tasks, posts={who: at for who, at in self.posts.items() if who not in told.cast})
