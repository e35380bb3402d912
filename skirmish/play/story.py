"""A game told in words: the lines of the log, and the debrief."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from skirmish.engine.events import (
    Achieved,
    Alerted,
    Breached,
    Ended,
    Event,
    Fell,
    Hurt,
    Moved,
    Overruled,
    Rolled,
    TurnBegan,
)


def _faces(roll: Rolled) -> str:
    return "".join(str(face % 10) for face in roll.faces) if roll.percentile else " ".join(map(str, roll.faces))


def log_line(event: Event) -> str:
    if isinstance(event, TurnBegan):
        return event.text
    dice = f"[{_faces(event)}] " if isinstance(event, Rolled) else ""
    stop = "." if event.detail and event.text.rstrip("”")[-1] not in ".!?:" else ""
    return f"{dice}{event.text}{stop} {event.detail}".strip()


def log_lines(events: Iterable[Event]) -> list[str]:
    return [log_line(event) for event in events if event.text]


def turning_points(events: Iterable[Event]) -> list[tuple[int, Event]]:
    """Where little else happened, as in most chases, the wounds and the moves are the story."""
    turn, dated = 0, list[tuple[int, Event]]()
    for event in events:
        turn = event.turn if isinstance(event, TurnBegan) else turn
        if event.text:
            dated.append((turn, event))
    main = (Achieved, Alerted, Breached, Fell, Ended)
    kinds = main if sum(isinstance(event, main) for _, event in dated) > 1 else (*main, Hurt, Moved)
    return [(turn, event) for turn, event in dated if isinstance(event, (*kinds, Overruled))]


class Luck(NamedTuple):
    """Of the rolls that mattered to a side, how many went its way and how many should have."""

    rolls: int
    good: int
    expected: float
    deviation: float
    cruellest: Rolled | None
    kindest: Rolled | None

    @property
    def verdict(self) -> str:
        score = (self.good - self.expected) / self.deviation if self.deviation else 0.0
        if abs(score) < 0.75:
            return "About par"
        word = "lucky" if score > 0 else "unlucky"
        return word.capitalize() if abs(score) < 1.75 else f"Very {word}"


def luck_of(events: Iterable[Event], side: str) -> Luck:
    rolls = [event for event in events if isinstance(event, Rolled) and event.side == side]
    return Luck(
        len(rolls),
        sum(roll.good for roll in rolls),
        sum(roll.chance for roll in rolls),
        sqrt(sum(roll.chance * (1 - roll.chance) for roll in rolls)),
        max(
            (roll for roll in rolls if not roll.good and roll.chance > 0.5), key=lambda roll: roll.chance, default=None
        ),
        min((roll for roll in rolls if roll.good and roll.chance < 0.5), key=lambda roll: roll.chance, default=None),
    )
