"""A finished draft as the data of a map's file: turned to face any way, with its storeys side by side."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skirmish.engine.values import Id, Path, Point
from skirmish.files.document import FORMAT, Data
from skirmish.files.scenarios.maps import FLOORS
from skirmish.generator.places.catalogue import Part
from skirmish.generator.places.draft import Door, Draft, Space, Storey
from skirmish.generator.places.grid import Box, Cell, bounds_of, islands, outline_of, runs_of, turned
from skirmish.generator.places.labels import label_of
from skirmish.generator.places.parts import FLAT, SOFT, is_obstacle, rock_outline
from skirmish.generator.places.place import Arrival, Place, Room
from skirmish.rules.schema import fold

_STOREYS = {0: ("ground", "Ground floor"), 1: ("upstairs", "Upstairs"), -1: ("cellar", "Cellar")}
_OUTER_DOORS = {"front": "front door", "service": "back door", "garden": "garden door", "wicket": "wicket gate"}
_OUTER_WALL, _INNER_WALL = "steel", "drywall"
"""HEIST has no masonry among its materials, and the shipped maps build their outer walls of steel too."""
_TALLEST = 34
"""A ground floor may stand this high on the sheet if there are other storeys beside it."""
_LISTS = ("storeys", "stairs", "walls", "windows", "doors", "zones", "cover", "decor", "lamps")


def _number(value: float) -> float:
    value = round(value, 2)
    return int(value) if value == int(value) else value


def _id(name: str) -> Id:
    return fold(name.replace("’", ""))


class _Frame(NamedTuple):
    """Where a `window` on a storey is put on the sheet."""

    window: Box
    mirrored: bool
    quarters: int
    origin: Point = (0, 0)

    @property
    def size(self) -> tuple[int, int]:
        return (self.window.h, self.window.w) if self.quarters % 2 else (self.window.w, self.window.h)

    def point(self, p: Point) -> list[float]:
        x, y = p[0] - self.window.middle[0], p[1] - self.window.middle[1]
        moved = turned((-x if self.mirrored else x, y), self.quarters)
        return [_number(self.origin[n] + self.size[n] / 2 + moved[n]) for n in (0, 1)]

    def points(self, path: Iterable[Point]) -> list[list[float]]:
        return [self.point(p) for p in path]

    def facing(self, degrees: int) -> int:
        return ((-degrees if self.mirrored else degrees) + 90 * self.quarters) % 360

    def rect(self, middle: Point, w: float, h: float) -> list[float]:
        x, y = self.point(middle)
        w, h = (h, w) if self.quarters % 2 else (w, h)
        return [_number(value) for value in (x - w / 2, y - h / 2, w, h)]

    def area(self, outline: Iterable[Point]) -> Data:
        points = self.points(outline)
        xs, ys = sorted({x for x, _ in points}), sorted({y for _, y in points})
        if len(xs) == len(ys) == 2:
            return {"rect": [xs[0], ys[0], _number(xs[1] - xs[0]), _number(ys[1] - ys[0])]}
        return {"polygon": points}


def _arranged(draft: Draft, ground: _Frame) -> list[_Frame]:
    """The other storeys are stacked to the right of the ground floor."""
    frames, whole = [ground], ground.window
    windows = [bounds_of(storey.owner).grown(1) for storey in draft.storeys[1:]]
    spare = ground.size[1] + 1 - sum(ground._replace(window=window).size[1] + 1 for window in windows)
    top = max(0, spare // 2)
    if [storey.level for storey in draft.storeys] == [0, 1]:
        # With the height to itself, upstairs looks down on the grounds.
        window, top = windows[0].grown(1), 0
        windows = [
            window._replace(x=whole.x, w=whole.w) if ground.quarters % 2 else window._replace(y=whole.y, h=whole.h)
        ]
    for window in windows:
        frames.append(ground._replace(window=window, origin=(ground.size[0] + 1, top)))
        top += frames[-1].size[1] + 1
    return frames


def _size(frames: list[_Frame]) -> list[float]:
    return [max(frame.origin[n] + frame.size[n] for frame in frames) for n in (0, 1)]


def _frames(draft: Draft) -> list[_Frame]:
    """It is turned any way that leaves the sheet lying on its long side, as a screen does."""
    whole, mirrored = bounds_of(draft.ground.owner), draft.chance.random() < 0.5
    ways = [_arranged(draft, _Frame(whole, mirrored, quarters)) for quarters in range(4)]
    tallest = max(min(_size(way)[1] for way in ways) + 2, _TALLEST if draft.flights else 0)
    return draft.chance.choice([way for way in ways if _size(way)[1] <= tallest])


def _walls(storey: Storey) -> Iterator[tuple[Path, str]]:
    """Each straight stretch, with its material."""
    inches = {
        edge: (_OUTER_WALL, fence.part(n, 1).ends) for fence in storey.fences for n, edge in enumerate(fence.edges)
    }
    for room in storey.rooms:
        for run in runs_of(room.cells):
            for number, edge in enumerate(run.edges):
                uses = [storey.owner[cell].use for cell in edge if storey.is_built(cell)]
                plain = _OUTER_WALL if len(uses) == 1 or any(use.outdoors for use in uses) else _INNER_WALL
                material = next((use.walls for use in uses if use.walls), plain)
                inches[edge] = (material, run.part(number, 1).ends)
    # In order from the north-west, each inch either goes on from a stretch that ends where it starts, or begins one.
    starts: dict[tuple[Point, bool, str], Point] = {}
    for _, (material, (a, b)) in sorted(each for each in inches.items() if each[0] not in storey.openings):
        upright = a[0] == b[0]
        starts[b, upright, material] = starts.pop((a, upright, material), a)
    return (((start, end), material) for (end, _, material), start in starts.items())


class _Sheet:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.lists: dict[str, list[Data]] = {key: [] for key in _LISTS}
        self.rooms: dict[Id, Room] = {}

    def add_storey(self, storey: Storey, frame: _Frame) -> None:
        lists = self.lists
        lists["walls"] += [{"points": frame.points(ends), "material": stuff} for ends, stuff in _walls(storey)]
        lists["windows"] += [{"points": frame.points(run.ends)} for run in storey.windows]
        for door in storey.doors:
            self._add_door(door, frame)
        if storey.level:
            self._add_surroundings(storey, frame)
        # From the bottom up: paths, land, shores, and then water, aprons and rooms.
        land = [space for space in storey.spaces if space.role == "strip" and space.use.passable]
        for under, spaces in ((True, land), (False, [space for space in storey.spaces if space not in land])):
            patches = [patch for patch in storey.patches if patch.under == under]
            lists["zones"] += [frame.area(patch.outline) | {"floor": patch.floor} for patch in patches]
            for space in spaces:
                self._add_zone(space, storey, frame)
        for part in sorted(storey.parts, key=lambda part: part.look not in FLAT):
            self._add_part(part, frame, solid=is_obstacle(part))
        for lamp in storey.lamps:
            entry = {"at": frame.point((lamp.x, lamp.y)), "radius": _number(lamp.radius), "colour": lamp.colour}
            lists["lamps"].append(
                entry | {"brightness": lamp.brightness} | ({} if lamp.fitting else {"fitting": False})
            )

    def _add_door(self, door: Door, frame: _Frame) -> None:
        used, room = [each["name"] for each in self.lists["doors"]], door.into.name.lower()
        names = [f"{room} {which}door" for which in ("", "side ", "inner ", "far ", "end ", "corner ", "little ")]
        name = _OUTER_DOORS.get(door.use) or next(name for name in names if name not in used)
        entry = {"id": _id(name), "name": name, "points": frame.points(door.run.ends), "state": door.state}
        self.lists["doors"].append(entry | ({"material": door.material} if door.material else {}))

    def _add_zone(self, space: Space, storey: Storey, frame: _Frame) -> None:
        use, zone = space.use, _id(space.name or f"{space.purpose} {len(self.lists['zones'])}")
        entry: Data = {"id": zone} | ({"name": space.name} if space.name else {})
        entry |= frame.area(space.outline or outline_of(space.cells))
        if space.floor:
            entry["floor"] = space.floor
        # A mere verge goes unlettered.
        if space.name and (space.floor or use.depth[0] > 3):
            entry["label"] = label_of(space, storey, frame.point)
        self.lists["zones"].append(entry if use.passable else entry | {"passable": False})
        if use.passable and space.name:
            self.rooms[zone] = Room(zone, space.name, space.purpose, use.access, use.outdoors, space.level)

    def _add_part(self, part: Part, frame: _Frame, *, solid: bool) -> None:
        at = (part.x, part.y)
        shape = (
            {"rect": frame.rect(at, part.w, part.h)} if part.h else {"circle": [*frame.point(at), _number(part.w / 2)]}
        )
        if part.look in FLOORS:
            self.lists["zones"].append(shape | {"floor": part.look} | ({"passable": False} if solid else {}))
            return
        entry: Data = {"look": part.look, **shape}
        if part.look == "rock":
            entry = {"look": "block", "polygon": frame.points(rock_outline(part))}
        if part.h and (facing := frame.facing(part.facing)):
            entry["facing"] = facing
        if part.colour:
            entry["colour"] = part.colour
        if solid:
            self.lists["cover"].append({"kind": "soft" if part.look in SOFT else "hard"} | entry)
        else:
            self.lists["decor"].append(entry)

    def _add_surroundings(self, storey: Storey, frame: _Frame) -> None:
        """Round a cellar is rock. From upstairs one looks down on roofs and the grounds, where nobody can step."""
        ground, outside = self.draft.ground, frame.window.cells() - set(storey.owner)
        floors: dict[str, set[Cell]] = {}
        for cell in sorted(outside):
            below = ground.owner.get(cell)
            floor = "metal" if ground.is_built(cell) else ground.paths.get(cell) or (below and below.floor)
            floors.setdefault("stone" if storey.level < 0 else floor or self.draft.site.floor, set()).add(cell)
        # A zone can have no hole, so what goes all round the storey is cut in two.
        middle = bounds_of(storey.owner).middle[0]
        for floor, cells in sorted(floors.items(), key=lambda each: each[0] != self.draft.site.floor):
            for half in ({cell for cell in cells if (cell[0] < middle) == west} for west in (True, False)):
                zones = [frame.area(outline_of(island)) for island in islands(half)]
                self.lists["zones"] += [zone | {"floor": floor, "passable": False} for zone in zones]
        for part in sorted(ground.parts, key=lambda part: part.look not in FLAT) if storey.level > 0 else ():
            corners = [
                (part.x + k * part.w / 2.2, part.y + n * (part.h or part.w) / 2.2) for k in (-1, 1) for n in (-1, 1)
            ]
            if all((cell := (int(x // 1), int(y // 1))) in outside and not ground.is_built(cell) for x, y in corners):
                self._add_part(part, frame, solid=False)


def place_of(draft: Draft, kind: str, time: str) -> Place:
    sheet, frames = _Sheet(draft), _frames(draft)
    lists, by_level = sheet.lists, {storey.level: frame for storey, frame in zip(draft.storeys, frames, strict=True)}
    for storey, frame in zip(draft.storeys, frames, strict=True):
        sheet.add_storey(storey, frame)
        if draft.flights:
            key, name = _STOREYS[storey.level]
            lists["storeys"].append(
                {"id": key, "name": name, "level": storey.level, "rect": [*frame.origin, *frame.size]}
            )
    names = {1: iter(("main-stairs", "back-stairs")), -1: iter(("cellar-stairs", "service-stairs"))}
    for at, facing, (_, far) in draft.flights:
        ends = [frames[0].point(at), by_level[far.level].point(at)]
        entry = {"id": next(names[far.level]), "ends": ends, "facing": frames[0].facing(facing)}
        lists["stairs"].append(entry | ({"colour": draft.kind.colours[0]} if far.role == "hall" else {}))
    arrivals = tuple(Arrival(_id(name), name, by) for _, name, by in draft.entries)
    for (box, _, _), arrival in zip(draft.entries, arrivals, strict=True):
        lists["zones"].append(
            {"id": arrival.id, "name": arrival.name, "rect": frames[0].rect(box.middle, box.w, box.h)}
        )
    name = draft.chance.choice(draft.kind.names)
    data = {"format": FORMAT, "name": name, "size": _size(frames), "floor": draft.site.floor, "time": time}
    return Place(kind, name, data | {key: found for key, found in lists.items() if found}, sheet.rooms, arrivals)
