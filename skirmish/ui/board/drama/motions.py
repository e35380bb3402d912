"""How figures, cars and doors move between one scene and the next."""

from collections.abc import Iterator
from itertools import pairwise
from math import asin, copysign, dist, pi, sin
from typing import NamedTuple

import shapely

from skirmish.engine.scene import Scene, Token
from skirmish.engine.values import Id, Path
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import (
    ahead,
    bearing,
    between,
    last_heading,
    length,
    nearest_on,
    part_of,
    point_along,
    turn_between,
)
from skirmish.geometry.segments import line_through

TURNING = 800.0
"""How fast a figure turns, in degrees a second."""
SWING = 0.22
"""The seconds that a door takes to open or shut."""
STRIDE = 1.1
"""Inches from one footfall to the next."""
_AT_A_DOOR = (2.2, 1.0)
"""How far before a doorway a walker opens it, and how far past it he lets it go."""
_WHEELBASE = 0.5
"""From the middle of a car to each axle."""


def eased(share: float) -> float:
    return share**2 * (3 - 2 * share)


class Doorway(NamedTuple):
    """A door that a walk passes through, how far along that is, and whether it is shut behind."""

    door: int
    along: float
    shut: bool


class Walk(NamedTuple):
    """The `mover` is as he will be at the end, since he may be in no scene until then."""

    mover: Token
    path: Path
    seconds: float
    doorways: tuple[Doorway, ...] = ()

    def walked(self, share: float) -> float:
        return eased(share) * length(self.path)

    def time_to(self, along: float) -> float:
        """The seconds that he takes to walk so far. It is the inverse of `walked`."""
        share = min(1.0, along / length(self.path)) if along else 0.0
        return self.seconds * (0.5 - sin(asin(1 - 2 * share) / 3)) if share else 0.0

    def pose(self, share: float) -> Token:
        walked = self.walked(share)
        at, facing = point_along(self.path, walked)
        if self.mover.shape == "car":
            return self.mover._replace(at=at, facing=self._steered(walked))
        stride = (1, 0, -1, 0)[int(2 * walked / STRIDE) % 4]
        return self.mover._replace(at=at, facing=facing, stride=stride)

    def _steered(self, walked: float) -> float:
        """From axle to axle, so that a car swings through a bend. One that is dropping back still faces forward."""
        tail, nose = (point_along(self.path, walked + end)[0] for end in (-_WHEELBASE, _WHEELBASE))
        if tail == nose:
            return self.mover.facing
        return bearing(nose, tail) if drops_back(self.path, self.mover.facing) else bearing(tail, nose)


class Jolt(NamedTuple):
    """Out and back: a lunge or a recoil, so many inches on a bearing, with a twist of so many degrees."""

    heading: float
    far: float
    seconds: float
    twist: float = 0

    def pose(self, token: Token, share: float) -> Token:
        out = sin(pi * share**0.6)
        return token._replace(at=ahead(token.at, self.heading, self.far * out), facing=token.facing + self.twist * out)


class Spin(NamedTuple):
    """A whole turn that slows to a stop, as of a car that has lost its grip."""

    seconds: float

    def pose(self, token: Token, share: float) -> Token:
        return token._replace(facing=token.facing - 360 * (1 - share) ** 2)


class Topple(NamedTuple):
    """He reels as he was when `standing`, and then his body comes to rest."""

    standing: Token
    seconds: float

    def pose(self, token: Token, share: float) -> Token:
        if share < 0.5:
            return self.standing._replace(facing=self.standing.facing + 280 * share**2, cone=None)
        return token._replace(facing=token.facing - 120 * (1 - share) ** 2)


class Aim(NamedTuple):
    """He faces what he is attacking, whichever way the rules have him."""

    facing: float
    seconds: float


Gesture = Jolt | Spin | Topple | Aim


def doorways_on(path: Path, doors: tuple[Door, ...], shut: int) -> tuple[Doorway, ...]:
    """`shut` are the doors that are shut when the walk is over."""
    if not length(path):
        return ()
    line = line_through(path)
    return tuple(
        Doorway(n, nearest_on(path, door.at)[1], bool(shut >> n & 1))
        for n, door in enumerate(doors)
        if nearest_on(path, door.at)[0] < dist(*door.ends) / 2 and line.intersects(shapely.LineString(door.ends))
    )


def drops_back(path: Path, facing: float) -> bool:
    """Whether a car that ends up with this facing has only been losing ground."""
    return abs(turn_between(last_heading(path, facing), facing)) > 120


def driven(path: Path, start: float, end: float) -> Path:
    """The line that a car takes along a path: it pulls away as it was facing, and cuts every corner."""
    if not drops_back(path, end):
        turn = turn_between(start, bearing(path[0], path[1])) if len(path) > 1 else 0
        away = [ahead(path[0], start, 0.45)]
        if abs(turn) > 100:  # It must come round in a loop.
            away.append(ahead(away[0], start + copysign(90, turn), 0.7))
        path = (path[0], *away, *path[1:-1], ahead(path[-1], end, -0.55), path[-1])
    for _ in range(3):
        cuts = ((a, b, min(0.25, 0.6 / (dist(a, b) or 1))) for a, b in pairwise(path))
        path = (path[0], *(between(a, b, share) for a, b, cut in cuts for share in (cut, 1 - cut)), path[-1])
    return path


def bends_in(path: Path) -> Iterator[tuple[float, Path]]:
    """The stretches that are sharp enough to skid on, each with how far along it begins."""
    whole, along = length(path), 0.0
    while along + 1 < whole:
        if abs(turn_between(point_along(path, along)[1], point_along(path, along + 1)[1])) > 50:
            yield along, part_of(path, along, min(whole, along + 1.8))
            along += 2
        along += 0.25


class Motions:
    """All that is moving. Time is given in seconds, from any start."""

    def __init__(self) -> None:
        self._walks: dict[Id, tuple[float, Walk]] = {}
        self._gestures: list[tuple[float, Id, Gesture]] = []
        self._facings: dict[Id, float] = {}
        """As they were last shown."""
        self._shut: int | None = None
        self._swings: dict[int, float] = {}
        """When each door that is swinging began to."""
        self._newly_swung: list[int] = []
        self._then = 0.0

    def walk(self, walk: Walk, now: float) -> None:
        """One who is still walking goes straight on."""
        began, last = self._walks.get(walk.mover.id, (0.0, None))
        if last and last.path[-1] == walk.path[0] and now < began + last.seconds:
            walked, whole = last.walked(max(0.0, now - began) / last.seconds), length(last.path)
            doorways = [each._replace(along=each.along - walked) for each in last.doorways]
            doorways += [each._replace(along=each.along + whole - walked) for each in walk.doorways]
            walk = walk._replace(path=(*part_of(last.path, walked, whole), *walk.path[1:]), doorways=tuple(doorways))
        self._walks[walk.mover.id] = (now, walk)

    def make(self, figure: Id, gesture: Gesture, start: float) -> None:
        self._gestures.append((start, figure, gesture))

    def still_to_walk(self, now: float) -> float:
        """The seconds until everybody has arrived."""
        return max([0.0, *(began + walk.seconds - now for began, walk in self._walks.values())])

    def posed(self, scene: Scene, now: float) -> Scene:
        """A scene with everything in it as far as it has got. If nothing is moving, it is the same scene."""
        most, self._then = TURNING * (now - self._then), now
        self._walks = {who: (began, walk) for who, (began, walk) in self._walks.items() if now < began + walk.seconds}
        self._gestures = [each for each in self._gestures if now < each[0] + each[2].seconds]
        for began, walk in self._walks.values():
            scene = _under_way(scene, walk, max(0.0, now - began) / walk.seconds)
        tokens = tuple(self._posed(token, now, most) for token in scene.tokens)
        self._facings = {token.id: self._facings[token.id] for token in tokens if token.id in self._facings}
        if any(posed is not token for posed, token in zip(tokens, scene.tokens, strict=True)):
            scene = scene._replace(tokens=tokens)
        return self._swung(scene, now)

    def take_swung(self) -> list[int]:
        """The doors that have begun to swing since this was last asked."""
        swung, self._newly_swung = self._newly_swung, []
        return swung

    def _posed(self, token: Token, now: float, most: float) -> Token:
        """`most` is as far as he can have turned since he was last shown."""
        own = [(each, (now - start) / each.seconds) for start, who, each in self._gestures if who == token.id]
        if token.shape in ("figure", "vehicle"):
            wanted = token.facing
            if token.id not in self._walks:
                wanted = next((each.facing for each, _ in reversed(own) if isinstance(each, Aim)), wanted)
            turn = turn_between(self._facings.get(token.id, wanted), wanted)
            self._facings[token.id] = facing = wanted if abs(turn) <= most else wanted - turn + copysign(most, turn)
            token = token if facing == token.facing else token._replace(facing=facing % 360)
        for gesture, share in own:
            if share >= 0 and not isinstance(gesture, Aim):
                token = gesture.pose(token, share)
        return token

    def _swung(self, scene: Scene, now: float) -> Scene:
        changed, self._shut = 0 if self._shut is None else self._shut ^ scene.shut, scene.shut
        for door in range(changed.bit_length()):
            if changed >> door & 1:
                # One that is caught in mid-swing goes back from where it is.
                left = max(0.0, self._swings.get(door, now - SWING) + SWING - now)
                self._swings[door] = now - left
                self._newly_swung.append(door)
        self._swings = {door: began for door, began in self._swings.items() if now < began + SWING}
        if not self._swings:
            return scene
        shares = ((door, eased((now - began) / SWING)) for door, began in self._swings.items())
        return scene._replace(ajar=tuple((n, 1 - share if scene.shut >> n & 1 else share) for n, share in shares))


def _under_way(scene: Scene, walk: Walk, share: float) -> Scene:
    moving, walked, start = walk.pose(share), walk.walked(share), walk.path[0]
    carried = moving.shape == "vehicle"
    tokens = [t for t in scene.tokens if t.id != moving.id and not (carried and dist(t.at, start) < 1)]
    shut, locked = scene.shut, scene.locked
    for door, along, shut_behind in walk.doorways:
        if walked > along + _AT_A_DOOR[1] and shut_behind:
            shut |= 1 << door
        elif walked > along - _AT_A_DOOR[0]:
            shut, locked = shut & ~(1 << door), locked & ~(1 << door)
    marks = tuple(mark for mark in scene.marks if getattr(mark, "at", None) != start)
    if scene.fog and start in scene.fog.eyes:
        # He would otherwise walk into the dark. Lighting the ground anew at every pace would be too slow.
        scene = scene._replace(fog=scene.fog._replace(eyes=(*scene.fog.eyes, walk.path[-1])))
    return scene._replace(tokens=(*tokens, moving), marks=marks, shut=shut, locked=locked)
