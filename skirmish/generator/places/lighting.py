"""Lamps on the walls, wherever the furniture's own leave a room dim, and by the outer doors."""

from skirmish.engine.values import Point
from skirmish.generator.places.catalogue import Glow
from skirmish.generator.places.draft import Draft, Space, Storey
from skirmish.generator.places.grid import SIDES, blocks_apart, edge_of, runs_of, step

_OFF_THE_WALL = 0.3
_AREA_A_LAMP = 32
_LARGE_ROOM = 70
"""Lamps on its walls would leave its middle dark."""
_POSTS_APART = 10
_PAINTING = 1.3
"""A lamp keeps this far from the middle of one."""


def _light_room(storey: Storey, room: Space) -> None:
    lit: list[Point] = [(lamp.x, lamp.y) for lamp in storey.lamps if (lamp.x // 1, lamp.y // 1) in room.cells]
    if (
        len(room.cells) >= _LARGE_ROOM
        and room.role != "corridor"
        and all(blocks_apart(p, room.middle) > 4 for p in lit)
    ):
        storey.lamps.append(Glow(*room.middle, 7, room.use.light, 4))
    walls = runs_of(
        room.cells, lambda cell, side: edge_of(cell, side) not in storey.openings and cell not in storey.stairs
    )
    spots = [
        run.point(run.length * share, _OFF_THE_WALL)
        for run in walls
        for share in ((0.5,) if run.length < 9 else (0.25, 0.75))
        if run.length >= 2
    ]
    paintings = [(part.x, part.y) for part in storey.parts if part.look == "painting"]
    spots = [p for p in spots if all(blocks_apart(p, other) > _PAINTING for other in paintings)]
    spots = [p for p in spots if (p[0] // 1, p[1] // 1) not in storey.blocked] or spots
    wanted = len(room.cells) / _AREA_A_LAMP + (1.2 if room.role == "corridor" else 0.3)
    for _ in range(min(len(spots), max(1, round(wanted) - len(lit)))):
        brightness = 5 if lit else 7
        if lit:
            at = max(
                spots, key=lambda p: min(min(blocks_apart(p, q) for q in lit), 9) - blocks_apart(p, room.middle) / 4
            )
        else:
            at = min(spots, key=lambda p: blocks_apart(p, room.middle))
        spots.remove(at)
        lit.append(at)
        storey.lamps.append(Glow(*at, brightness * 0.75 + 1.5, room.use.light, brightness, fitting=True))


def _light_grounds(ground: Storey) -> None:
    """Lamp posts stand beside paving, each where it is darkest."""
    floors = {
        cell: ground.paths.get(cell, space.floor)
        for space in ground.spaces
        if not space.built and space.use.passable
        for cell in space.cells
    }
    free = floors.keys() - ground.clear - ground.taken
    spots = [
        (cell[0] + 0.5, cell[1] + 0.5)
        for cell in sorted(free)
        if floors[cell] != "asphalt"
        and any(floors.get(step(cell, side), floors[cell]) != floors[cell] for side in SIDES)
    ]
    lit = [(lamp.x, lamp.y) for lamp in ground.lamps if (lamp.x // 1, lamp.y // 1) in floors]
    dark = {spot: min(blocks_apart(spot, lamp) for lamp in lit) for spot in spots}
    while dark and dark[at := max(dark, key=lambda spot: min(dark[spot], _POSTS_APART + 2))] >= _POSTS_APART:
        ground.lamps.append(Glow(*at, 6.5, fitting=True))
        dark = {spot: min(far, blocks_apart(spot, at)) for spot, far in dark.items()}


def add_lamps(draft: Draft) -> None:
    for storey in draft.storeys:
        for room in storey.rooms:
            _light_room(storey, room)
    ground = draft.ground
    for door in (door for door in ground.doors if door.use):
        outside = door.run.reversed()
        for along in (-0.6, 2.6) if door.use == "front" else (-0.5,):
            x, y = outside.point(along, _OFF_THE_WALL)
            if not ground.is_built((int(x // 1), int(y // 1))):
                ground.lamps.append(Glow(x, y, 5.5, "warm", 5 if door.use == "front" else 6, fitting=True))
    _light_grounds(ground)
