"""Why a figure cannot stand somewhere."""

from enum import StrEnum


class Obstacle(StrEnum):
    """Rules compare the members. The words are only here, and each ends a sentence such as "That square is …"."""

    EDGE = "off the table"
    VOID = "outside every storey"
    WALL = "in a wall"
    DROP = "on impassable ground"
    COVER = "on cover"
    FURNITURE = "on furniture"
    DOORWAY = "in a doorway"
    SHUT_DOOR = "in a shut doorway"
