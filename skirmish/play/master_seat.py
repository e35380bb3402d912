"""A game master's seat at a session's game. Unlike the session, it shows everything."""

from collections.abc import Callable

from skirmish.engine.events import Event
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld
from skirmish.play.match import Match
from skirmish.play.overruling import Fix, is_at_a_lull, pending_fixes, ruled, rulings_in
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.rulings import Rulings


class _AllSeeing(Viewpoint):
    def view_of(self, world: AnyWorld) -> AnyWorld:
        return self.scenario.at(world).rulings.laid_bare(world)


class MasterSeat:
    """The game stands still while he is in it. `tick` is the session's, and `changed` tells it of any change."""

    def __init__(self, match: Match, tick: Callable[[], bool], changed: Callable[[], object]) -> None:
        self._match, self._game, self._tick, self._changed = match, match.game, tick, changed
        # If one side is played, the defenders go by the numbers that it knows them by.
        caller = match.humans[0] if len(match.humans) == 1 else None
        self.viewpoint = _AllSeeing(match.scenario, match.game, start=len(match.game.journal), caller=caller)
        self._running_from: int | None = None
        """The step from which he has let the game run on."""
        self.steps_kept = len(match.game.journal)
        """Those that his last undo left as they were."""

    @property
    def rulings(self) -> Rulings:
        return rulings_in(self._game)

    @property
    def world(self) -> AnyWorld:
        return self._game.world

    # Letting the game run.

    def tick(self) -> bool:
        """Play on to the next lull, at which rulings can be made. False once there, or if someone must answer first."""
        since = self._running_from
        has_run = since is None or any(event.text for entry in self._game.journal[since:] for event in entry.events)
        if has_run and is_at_a_lull(self._game):
            self._running_from = None
            return False
        return self._tick()

    def run_on(self) -> None:
        """Until something has happened."""
        self._running_from = len(self._game.journal)

    @property
    def needs_a_person(self) -> bool:
        return self._match.waiting is not None

    # Ruling.

    def barred(self, verb: str) -> str:
        if self._game.position.answers:
            return "An act is under way, and must be finished first"
        return self.rulings.barred(self.world, verb)

    def tried(self, ruling: Order) -> tuple[tuple[Event, ...], str]:
        """What a ruling would do, or else why it cannot be made."""
        try:
            return ruled(self._game, ruling).events, ""
        except Refused as reason:
            return (), str(reason)

    def rule(self, ruling: Order) -> None:
        """A refusal changes nothing."""
        was_asking = self.needs_a_person
        self._match.rule(ruling)
        self._running_from = None
        self._changed()
        if was_asking and is_at_a_lull(self._game):
            self._game.advance()

    def place_near(self, at: Point, who: Id = "") -> Point:
        return self.rulings.place_near(self.world, at, who)

    @property
    def fixes(self) -> dict[Id, Fix]:
        return pending_fixes(self._game)

    @property
    def undoes(self) -> str:
        """What he would take back: "ruling", a player's "order", or nothing."""
        if not self._match.marks:
            return ""
        return "ruling" if self._match.was_last_overruled else "order"

    def undo(self) -> None:
        """He may go back past any dice."""
        if self._match.marks:
            self.steps_kept = self._match.marks[-1].steps
            self._match.take_back()
            self._running_from = None
            self._changed()
