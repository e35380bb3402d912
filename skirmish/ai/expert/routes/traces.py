"""Where Guards react: the signs that a job leaves, who would notice them, and how the watchers would then move."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.ai.expert.practice import AnyTable, Practice
from skirmish.ai.expert.routes.forecast import Forecast, Turn
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.darkness import switch_lights
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.signs import Sign, has_in_view, signs
from skirmish.rules.mission.state import change_thing
from skirmish.rules.mission.vigil import keep, reacting, vigil_of

AT_ONCE = 0.25  # What it is guessed to take from a plan's worth, if a sign is noticed in the turn in which it is left.
FADING = 0.7  # What each turn's start on the watcher leaves of that.
MATTERS_FOR = 6  # The turns after which it is not counted.
A_HAIR = 0.001


def signs_left(practice: Practice, before: AnyWorld, after: AnyWorld) -> tuple[Sign, ...]:
    """Those that are new, whether or not they have been noticed yet."""

    def every(world: AnyWorld) -> list[Sign]:
        table = practice.table(world)
        if vigil := vigil_of(table):
            keep(table, vigil._replace(noticed=()))
        return signs(table) if reacting(table) else []

    return tuple(sign for sign in every(after) if sign not in every(before))


class Traces:
    def __init__(self, forecast: Forecast) -> None:
        self.forecast, self.practice = forecast, forecast.practice
        self._noticers = lru_cache(4000)(self._find_noticers)
        self._with_sign = lru_cache(100)(self._find_with_sign)

    def cost(self, sign: Sign, turn: Turn, silenced: frozenset[Id]) -> float:
        """A guess at the share of a plan's worth that is lost by leaving a sign in some turn."""
        waited = next(self._waits(sign, turn, silenced), MATTERS_FOR)
        return AT_ONCE * FADING**waited if waited < MATTERS_FOR else 0.0

    def foreseen(self, sign: Sign, turn: Turn, silenced: frozenset[Id]) -> Turn | None:
        """A turn and all the later ones, as the rules have them if a sign is left in it. None if nobody notices."""
        if turn.world is None or next(self._waits(sign, turn, silenced), None) is None:
            return None
        return self._with_sign(turn, sign)

    def _waits(self, sign: Sign, turn: Turn, silenced: frozenset[Id]) -> Iterator[int]:
        """The turns after which it would be in someone's view."""
        later = turn.next
        while later and not later.is_late:
            if not self._noticers(later, sign) <= silenced:
                yield later.number - turn.number - 1
            later = later.next

    def _find_noticers(self, turn: Turn, sign: Sign) -> frozenset[Id]:
        """As a turn begins, which is where their last moves left them."""
        vigilance = self.practice.setting.vigilance
        if turn.world is None or vigilance is None:
            return frozenset()
        table = self.practice.table(self.forecast.with_wanderers(turn.world))
        return frozenset(watcher.id for watcher in vigilance.watchers(table) if has_in_view(table, watcher, sign))

    def _find_with_sign(self, turn: Turn, sign: Sign) -> Turn:
        assert turn.world is not None
        table = self.practice.table(turn.world)
        _leave(table, sign)
        return self.forecast.instead(turn, turn.world._replace(ledger=table.ledger))


def _leave(table: AnyTable, sign: Sign) -> None:
    if sign.cause == "prize":
        # Any shift counts as a theft, and this way it is still there for a thief whom the dice have made late.
        change_thing(table, sign.subject, at=(sign.at[0] + A_HAIR, sign.at[1]))
    elif sign.cause == "door":
        set_door(table, table.setting.board.door_index[sign.subject], "open")
    elif sign.cause == "dark":
        switch_lights(table, (sign.subject,), on=False)
