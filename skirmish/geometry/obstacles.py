"""Why a figure cannot stand somewhere."""

from enum import Enum, auto


class Obstacle(Enum):
    """As text, each ends a sentence such as "That square is …"."""

    EDGE = auto()
    WALL = auto()
    DROP = auto()
    COVER = auto()
    FURNITURE = auto()
    DOORWAY = auto()
    SHUT_DOOR = auto()

    def __str__(self) -> str:
        return _WORDS[self]


_WORDS = {
    Obstacle.EDGE: "off the table",
    Obstacle.WALL: "in a wall",
    Obstacle.DROP: "on impassable ground",
    Obstacle.COVER: "on cover",
    Obstacle.FURNITURE: "on furniture",
    Obstacle.DOORWAY: "in a doorway",
    Obstacle.SHUT_DOOR: "in a shut doorway",
}
