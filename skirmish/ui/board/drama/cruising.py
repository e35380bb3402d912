"""On a rolling chart the cars keep their places, so it is the road that is seen to pass."""

from math import dist, sin
from zlib import crc32

from skirmish.draw.glow import glow, puff
from skirmish.draw.palette import CREAM, rgb
from skirmish.draw.pen import Pen
from skirmish.engine.scene import Scene, Token
from skirmish.geometry.plane import ahead, length, point_along

SPEED = 11.0
"""How fast the road passes, in inches a second."""
_STREAKS = ((-0.78, 2.9, 1.1), (-0.4, 4.3, 0.6), (0.42, 3.7, 0.7), (0.8, 3.1, 1.2))
"""For each line of them: how far it is from the middle of the road, how far apart they are, and how long."""
_LAMPS_APART = 9.0
_ROUND_A_CAR = 1.0
_PUFFS = 5
_TAIL, _LAMP, _EXHAUST = rgb("#ff3b24"), rgb("#ffd9a0"), rgb("#c3cad8")


def _driving(scene: Scene) -> list[Token]:
    """Nobody is, once the chase is settled."""
    if not (scene.chart and scene.chart.rolling and any(goal.state == "open" for goal in scene.goals)):
        return []
    return [token for token in scene.tokens if token.shape == "car" and token.tone != "plain"]


def weaving(scene: Scene, now: float) -> Scene:
    """With each car drifting in its lane, to a beat of its own."""
    if not (cars := _driving(scene)):
        return scene

    def drifted(car: Token) -> Token:
        beat = now + crc32(car.id.encode()) % 97
        at = ahead(ahead(car.at, car.facing, 0.16 * sin(1.3 * beat)), car.facing + 90, 0.09 * sin(2.3 * beat))
        return car._replace(at=at)

    return scene._replace(tokens=tuple(drifted(token) if token in cars else token for token in scene.tokens))


def draw_slipstream(pen: Pen, scene: Scene, now: float) -> None:
    """Streaks and lamplight that run back along the road, and what each car leaves behind it."""
    if not scene.chart or not (cars := _driving(scene)):
        return
    for road in scene.chart.roads:
        whole = length(road.points)
        for aside, apart, long in _STREAKS:
            for along in _passing(whole, apart, now):
                middle, facing = point_along(road.points, along)
                at = ahead(middle, facing + 90, aside)
                if all(dist(at, car.at) > _ROUND_A_CAR + long / 2 for car in cars):
                    pen.line((ahead(at, facing, -long / 2), ahead(at, facing, long / 2)), CREAM, 1)
        for along in _passing(whole, _LAMPS_APART, now):
            glow(pen, point_along(road.points, along)[0], 1.5, _LAMP, 0.3 * min(1, along, whole - along))
    for car in cars:
        for number in range(_PUFFS):
            age = (2.5 * now + number / _PUFFS) % 1
            at = ahead(car.at, car.facing, -1.1 - 2.2 * age)
            puff(pen, at, 0.2 + 0.4 * age, _EXHAUST, 0.35 * (1 - age))
            glow(pen, at, 0.45, _TAIL, 0.5 * (1 - age))


def _passing(whole: float, apart: float, now: float) -> list[float]:
    """How far along a road each of a row of things has got, on its way back to the start."""
    first = -SPEED * now % apart
    return [along for number in range(int(whole / apart) + 1) if (along := first + number * apart) < whole]
