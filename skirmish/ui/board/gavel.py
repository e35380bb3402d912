"""Turning a game master's clicks into rulings: the tool in hand, its settings, and whom it has picked up."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from skirmish.engine.questions import Order
from skirmish.engine.scene import Token
from skirmish.engine.values import Id, Point
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import nearest_on
from skirmish.play.master_seat import MasterSeat
from skirmish.rules import rulings
from skirmish.rules.rulings import ADD, ALARM, ALL, DOOR, FIX, HEAL, MOVE, REMOVE, REVEAL, SAY, WOUND

ON_A_DOOR = 1.0
"""How near to a door a click is meant for it, in inches."""


class Tool(NamedTuple):
    """One kind of ruling. Each of `settings` is a word for the order, and its label; the first is the usual one."""

    verb: str
    label: str
    icon: str
    tip: str
    prompt: str
    heading: str = ""
    settings: Sequence[tuple[str, str]] = ()


_AMOUNTS = [(amount, amount) for amount in ("1", "2", "3", "5", "10", "20")]
_FIXES = [
    (rulings.WELL, "Well"),
    (rulings.BADLY, "Badly"),
    (rulings.LOW, "Lowest"),
    (rulings.HIGH, "Highest"),
]
_FIXES += [*((str(face), str(face)) for face in range(1, 11)), (rulings.FAIRLY, "Unfix")]
_DOORS = (("open", "Open"), ("closed", "Shut"), ("locked", "Locked"))
_WOUNDS, _CURES = (*_AMOUNTS, (ALL, "All")), ((ALL, "All"), *_AMOUNTS)

TOOLS = (
    Tool(MOVE, "Move", "hand", "Put anyone anywhere", "Click whom to move"),
    Tool(WOUND, "Wound", "heart-crack", "Take from the health on a card", "Click whom to wound", "By", _WOUNDS),
    Tool(HEAL, "Heal", "heart-pulse", "Give health back, or raise the fallen", "Click whom to heal", "By", _CURES),
    Tool(ADD, "Add", "user-plus", "Bring on a copy of anyone, or a reserve", "Click whom to copy"),
    Tool(REMOVE, "Remove", "user-minus", "Take someone off the table", "Click whom to take off"),
    Tool(DOOR, "Door", "door-open", "Open, shut or lock a door", "Click a door", "Make it", _DOORS),
    Tool(REVEAL, "Reveal", "eye", "Tell a side what it cannot see", "Click a figure or a thing", "To the"),
    Tool(ALARM, "Alarm", "siren", "Raise the Alarm, or call it off", "To raise it, click where the trouble is"),
    Tool(
        FIX,
        "Fix a roll",
        "dices",
        "Decide how someone’s next roll goes",
        "Click whose next roll it is",
        "It goes",
        _FIXES,
    ),
    Tool(SAY, "Speak", "megaphone", "Say something to the players", ""),
)


class Held(NamedTuple):
    """Someone who is being put down. One who `watches` is given a facing too, by a second click."""

    id: Id
    name: str
    watches: bool
    at: Point | None = None


class Gavel:
    def __init__(self, seat: MasterSeat, sides: Sequence[tuple[str, str]]) -> None:
        self._seat = seat
        self.tools = {tool.verb: tool._replace(settings=sides) if tool.verb == REVEAL else tool for tool in TOOLS}
        self.settings = {verb: tool.settings[0][0] for verb, tool in self.tools.items() if tool.settings}
        self.tool = self.tools[MOVE]
        self.held: Held | None = None

    @property
    def setting(self) -> str:
        return self.settings[self.tool.verb]

    @property
    def prompt(self) -> str:
        if self.held:
            return f"{self.held.name}: click {'the way to face' if self.held.at else 'the place'}"
        return self.tool.prompt

    def take(self, verb: str) -> None:
        self.tool, self.held = self.tools[verb], None

    def let_go(self) -> bool:
        """Go back one click. False if nobody was held."""
        held = self.held
        self.held = held._replace(at=None) if held and held.at else None
        return held is not None

    def picks_up(self, piece: Id) -> bool:
        """Whether a click on a token or a card would take hold of it."""
        return self.tool.verb in (MOVE, ADD) and not self.held and bool(self._person(piece))

    def _person(self, piece: Id) -> Id:
        return self._seat.rulings.person_at(self._seat.world, piece)

    def about(self, piece: Id) -> Order | None:
        """The ruling that a click on a token or a card would make."""
        verb, person = self.tool.verb, self._person(piece)
        if verb == REVEAL:
            return Order(verb, (self.setting, piece))
        if person and verb in (WOUND, HEAL, FIX):
            return Order(verb, (person, self.setting))
        return Order(verb, (piece,)) if person and verb == REMOVE else None

    def at(self, p: Point, token: Token | None, doors: Sequence[Door]) -> Order | None:
        """The ruling that a click on the board would make, or for someone who watches, begin."""
        verb, held = self.tool.verb, self.held
        if held and held.at:
            return Order(verb, (held.id,), (held.at, _rounded(p)))
        if held:
            return Order(verb, (held.id,), (self._seat.place_near(p, held.id if verb == MOVE else ""),))
        if verb == ALARM:
            return Order(verb, (rulings.ON,), (_rounded(p),))
        if verb == DOOR:
            near = [door for door in doors if nearest_on(door.ends, p)[0] <= ON_A_DOOR]
            return Order(verb, (min(near, key=lambda door: dist(door.at, p)).id, self.setting)) if near else None
        return self.about(token.id) if token else None


def _rounded(p: Point) -> Point:
    return round(p[0], 1), round(p[1], 1)
