"""Where this book has its say in the shared rules."""

from dataclasses import dataclass, replace
from typing import Self

from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld, Step
from skirmish.geometry.space import Grid
from skirmish.rules.mission.state import DOWN, MissionTable
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, Ledger, Setting
from skirmish.systems.covert_ops.firefight.turn import GO
from skirmish.systems.covert_ops.people import Person


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    own_steps = (STEPS,)
    activation = GO
    measure = Grid
    for_good = DOWN
    open_steps = frozenset({"turn", "find_initiative", "line_up", "gather_wits", "act", "end_turn", "set_up"})

    def barred_doors(self, table: MissionTable, figure: Person) -> int:
        """Nobody has keys."""
        return table.ledger.doors.locked

    def set_off_alarm(self, table: Fight, who: Id, at: Point) -> None:
        """A firefight is loud from its first turn."""

    def switch_off(self, table: Fight, names: tuple[Id, ...], who: Id) -> None:
        """It has no cameras."""

    def jammed(self, ledger: Ledger) -> int:
        return ledger.jammed

    def conceal(self, table: Fight, side: str, view: AnyWorld) -> AnyWorld:
        if not self.fog:
            return view
        ledger = view.ledger._replace(
            initiatives=tuple(entry for entry in view.ledger.initiatives if entry[0] in view.pieces),
            jammed=view.ledger.memories[0].jammed,
            learned=tuple(entry for entry in view.ledger.learned if entry[0] == side),
            deck=(),
            hand=(),
        )
        return view._replace(ledger=ledger)

    def without_secrets(self, side: str) -> Self:
        """Which of the enemy hold their ground, and what each of them knows, is secret even without fog."""
        own = {who for who, person in self.cast.items() if person.side == side}
        return replace(
            super().without_secrets(side),
            secrets={who: tasks for who, tasks in self.secrets.items() if who in own},
            posts={who: at for who, at in self.posts.items() if who in own},
        )

    def known_agenda(self, world: AnyWorld, view: AnyWorld) -> tuple[Step, ...]:
        """A go is known by its place in the order, from which those out of sight have been taken."""
        steps: list[Step] = []
        for step in world.agenda:
            if step.name != "go":
                steps += super().known_agenda(world._replace(agenda=(step,)), view)
            elif (who := world.ledger.order[step.args[0]]) in view.ledger.order:
                steps.append(Step("go", (view.ledger.order.index(who),)))
        return tuple(steps)
