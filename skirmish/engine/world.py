"""The frozen state of a game, and the working copy that a step changes."""

from collections.abc import Hashable, Mapping
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from skirmish.engine.events import Event, Noted
from skirmish.engine.values import Id, packed

NONE = "none"
DRAW = "draw"
TIMEOUT = "timeout"


class Piece(Protocol):
    @property
    def id(self) -> Id: ...


S = TypeVar("S")
P = TypeVar("P", bound=Piece)
L = TypeVar("L")


class Step(NamedTuple):
    """A rule waiting to run. Its name and arguments are stored in saves, so they are plain data."""

    name: str
    args: tuple[Any, ...] = ()


NEXT_TURN = Step("turn")
"""Every system begins a turn with a step of this name, which is how turns are counted."""


class World(NamedTuple, Generic[P, L]):
    """Pieces, the system's own ledger, and the steps still to run.

    In a game's later stages, such as a getaway, `prior` is the world as the stage before left it. A view is a
    world too: it holds only what its `viewer` knows, and can be played on.
    """

    pieces: Mapping[Id, P]
    ledger: L
    agenda: tuple[Step, ...]
    turn: int = 0
    result: str = NONE
    grade: str = NONE
    prior: Any = None
    viewer: str = ""

    @property
    def over(self) -> bool:
        return not self.agenda

    @property
    def stage(self) -> int:
        """How many stages came before this one."""
        return int(self.prior.stage + 1) if self.prior else 0

    def stage_ends(self) -> list["World[Any, Any]"]:
        """Each stage that has been played, as it was left. The last is this world."""
        return [*(self.prior.stage_ends() if self.prior else ()), self]

    def has_ended(self, turn: int) -> bool:
        """Whether `turn` has been played out, or the game stopped before it."""
        return not self.agenda or (self.turn >= turn and self.agenda[0] == NEXT_TURN)

    def key(self) -> Hashable:
        """Equal for equal worlds, so that the odds can merge them."""
        key: tuple[object, ...] = (tuple(self.pieces.values()), *self[1:-2], self.prior and self.prior.key())
        return key


NEXT_STAGE = Step("next stage")
"""It follows a finished stage that has a sequel, and belongs to no system."""

AnyWorld = World[Any, Any]


class Table(Generic[S, P, L]):
    """A world as one step sees and changes it. `setting` is what no step changes: the map and rules."""

    __slots__ = ("_next", "_start", "events", "grade", "ledger", "pieces", "result", "setting", "turn")

    def __init__(self, setting: S, world: World[P, L]) -> None:
        self.setting = setting
        self.pieces, self.ledger, _, self.turn, self.result, self.grade, _, _ = world
        self.events: list[Event] = []
        self._start = world
        self._next: tuple[Step, ...] = ()

    def __getitem__(self, piece: Id) -> P:
        return self.pieces[piece]

    def put(self, piece: P) -> None:
        # Always a new mapping, so that worlds can share one and a rule can put pieces while it loops over them.
        self.pieces = {**self.pieces, piece.id: piece}

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def note(self, figure: Id, text: str, detail: str = "") -> None:
        """A plain line of the log, about a figure or about nobody."""
        self.events.append(Noted(figure=figure, text=text, detail=detail))

    def then(self, *steps: Step) -> None:
        """Run `steps` after this one, ahead of the rest of the agenda."""
        self._next += steps

    @property
    def agenda(self) -> tuple[Step, ...]:
        """The steps that were waiting as this table was laid out."""
        return self._start.agenda

    def bring_forward(self, step: Step) -> None:
        """Run next a step that is waiting further down the agenda."""
        this, *waiting = self._start.agenda
        waiting.remove(step)
        self._start = self._start._replace(agenda=(this, *waiting))
        self.then(step)

    def call_off(self, who: Id) -> None:
        """Drop the waiting steps that are someone's alone, such as his go."""
        this, *waiting = self._start.agenda
        self._start = self._start._replace(agenda=(this, *(step for step in waiting if step.args != (who,))))

    def finish(self, result: str, grade: str) -> None:
        self.result, self.grade = result, grade

    def frozen(self) -> World[P, L]:
        """The world once this step is done."""
        start = self._start
        agenda = self._next + start.agenda[1:] if self.result == NONE else ()
        return packed(World, (self.pieces, self.ledger, agenda, self.turn, self.result, self.grade, start.prior, ""))
