"""Answerers of rolls: dice derived from a seed, and dice written down beforehand."""

from collections import deque
from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Any

from skirmish.engine.game import Game
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Faces, Refused

Dice = Callable[[Game, Roll[Any]], Faces]


def derive(*parts: object) -> int:
    """A 128-bit number that depends on `parts` alone, the same in every process and on every machine."""
    return int.from_bytes(blake2b("\x1f".join(map(str, parts)).encode(), digest_size=16).digest())


class SeededDice:
    """Each roll is derived from what is being rolled, not drawn from a stream.

    So removing a Guard leaves the others' dice alone, and a rewind cannot spend a known 6 elsewhere.
    """

    def __init__(self, seed: int, stage: int = 0) -> None:
        self.seed = seed
        self.stage = stage

    def __call__(self, game: Game, roll: Roll[Any]) -> Faces:
        key = (self.seed, self.stage, game.world.turn, roll.figure, roll.key, game.times_asked(roll))
        return tuple([derive(*key, place) % sides + roll.lowest for place, sides in enumerate(roll.dice)])


class ScriptedDice:
    """Faces in the order that they are needed. Running out is refused."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)

    def __call__(self, game: Game, roll: Roll[Any]) -> Faces:
        if len(self.left) < len(roll.dice):
            raise Refused("No dice are left")
        return tuple(self.left.popleft() for _ in roll.dice)
