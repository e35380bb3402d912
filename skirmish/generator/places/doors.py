"""Doors and archways: every room can be reached without passing a secure one, and a secure one by two ways."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from skirmish.generator.places.draft import HUBS, Door, Draft, Misfit, Space, Storey
from skirmish.generator.places.grid import SOUTH, Run, blocks_apart, step

_WIDTH = 2
_LOOPS = 0.5
"""The share of ordinary rooms that are given a second way in."""
_ORDER = ("public", "staff", "secure")
Link = tuple[Space | None, Space | None]
"""Two rooms that are joined. None is the grounds."""


class _Wall(NamedTuple):
    """A wall that could have a door, from `room` to `other`."""

    storey: Storey
    run: Run
    room: Space
    other: Space | None

    @property
    def link(self) -> Link:
        return (self.room, self.other)

    @property
    def secure(self) -> bool:
        return any(each and each.use.access == "secure" for each in self.link)


def _reached(links: Iterable[Link], start: Space | None) -> set[Space | None]:
    found, links = {start}, list(links)
    while more := {each for link in links if (link[0] in found) != (link[1] in found) for each in link}:
        found |= more
    return found


def _room_before(storey: Storey, run: Run) -> int:
    """How far the open ground goes from the middle of an outer wall."""
    cell, far = run.cells[run.length // 2], 0
    while (space := storey.owner.get(step(cell, run.side, far + 1))) and not space.built and space.use.passable:
        far += 1
    return far


def _outside(wall: _Wall) -> Space:
    return wall.storey.owner[wall.run.reversed().cells[wall.run.length // 2]]


class _Joiner:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.chance = draft, draft.chance
        self.links: list[Link] = [flight.rooms for flight in draft.flights]
        walls = []
        for storey in draft.storeys:
            for room in storey.rooms:
                later = storey.rooms[storey.rooms.index(room) :]
                walls += [_Wall(storey, run, room, other) for run, other in storey.party_walls(room) if other in later]
                outer = storey.outer_walls(room) if storey is draft.ground and room.use.access != "secure" else []
                walls += [_Wall(storey, run, room, None) for run in outer if _room_before(storey, run) >= 2]
        self.walls = sorted((wall for wall in walls if wall.run.length >= 3), key=self._cost)

    def _cost(self, wall: _Wall) -> float:
        room, other = wall.room, wall.other
        cost = self.chance.random() + (wall.run.length == 3) / 2
        if other is None:
            return cost + (4 if room.use.exit else 7) - min(6, _room_before(wall.storey, wall.run)) / 6
        apart = abs(_ORDER.index(room.use.access) - _ORDER.index(other.use.access))
        roles = (room.role, other.role)
        return cost + (0 if "corridor" in roles else 1 if set(roles) & set(HUBS) else 3) + apart * apart

    def _doorway(self, wall: _Wall, width: int) -> Run | None:
        """A grand room is entered on its axis, and a plain one near a corner, which leaves it a wall to furnish."""
        run, spare = wall.run, wall.run.length - width
        rooms = [each for each in wall.link if each]
        grand = all(each.use.access != "staff" or each.role != "room" for each in rooms) or wall.secure
        ideal = spare / 2 if grand or spare < 3 else self.chance.choice((1, spare - 1))
        starts = range(1, spare) if spare > 1 else range(spare + 1)
        for start in sorted(starts, key=lambda start: abs(start - ideal)):
            part = run.part(start, width)
            if wall.storey.stairs.isdisjoint(part.within(1) | part.reversed().within(1)):
                return part
        return None

    def open(self, wall: _Wall, use: str = "") -> bool:
        storey, run, room, other = wall
        if wall.link in self.links or (other is None and run.length < 4 and room.role != "corridor"):
            return False
        arch = other is not None and room.role in HUBS and other.role in HUBS and room.use.access == other.use.access
        wide = 3 if run.length == 3 else 4 - run.length % 2 if run.length >= 5 else _WIDTH
        doorway = self._doorway(wall, wide if arch else _WIDTH)
        if doorway is None:
            return False
        self.links.append(wall.link)
        storey.openings.update(doorway.edges)
        storey.clear |= doorway.within(1) | doorway.reversed().within(1 if other else 2)
        storey.near_doors |= doorway.within(2) | doorway.reversed().within(2)
        room.doorways.append(doorway)
        if other:
            other.doorways.append(doorway.reversed())
        if arch:
            return True
        into = max(filter(None, wall.link), key=lambda each: (each.role not in HUBS, _ORDER.index(each.use.access)))
        state = "locked" if wall.secure or use == "service" else "closed"
        if other and other.use.access == room.use.access == "public" and self.chance.random() < 0.4:
            state = "open"
        side = doorway if into is room else doorway.reversed()
        storey.doors.append(Door(side, into, state, use or ("" if other else "side"), "steel" if wall.secure else ""))
        return True

    def open_one(self, walls: Iterable[_Wall], use: str = "") -> bool:
        return any(self.open(wall, use) for wall in walls)

    def outer_doors(self) -> None:
        outer = [wall for wall in self.walls if wall.other is None]
        fronts = [wall for wall in outer if wall.room.role == "hall" and wall.run.side == SOUTH]
        if not self.open_one(sorted(fronts, key=lambda wall: (-wall.run.middle[1], -wall.run.length)), "front"):
            raise Misfit
        front = self.draft.front_door.run.middle

        def merit(wall: _Wall) -> float:
            private = _outside(wall).use.access != "public"
            return 4 * private + min(7, _room_before(wall.storey, wall.run)) + blocks_apart(wall.run.middle, front) / 8

        rest = [wall for wall in outer if wall.run.side != SOUTH and blocks_apart(wall.run.middle, front) > 12]
        rest.sort(key=merit, reverse=True)
        if "garden" in self.draft.site.aprons:
            onto_lawns = [wall for wall in rest if wall.room.use.exit == "garden" and not _outside(wall).floor]
            self.open_one(onto_lawns, "garden")
        house = self._building(self.draft.front_door.into)
        backs = [wall for wall in rest if wall.room.use.exit == "service" or wall.room.role == "corridor"]
        # It is sooner in the main building than in a shed, and in a room than in a corridor.
        backs.sort(key=lambda wall: (wall.room not in house and wall.room.role != "great", not wall.room.use.exit))
        if not self.open_one(backs, "service"):
            raise Misfit

    def inner_doors(self) -> None:
        inner = [wall for wall in self.walls if wall.other]
        for wall in inner:
            if all(each and each.role != "room" for each in wall.link):
                self.open(wall)
        for room in (room for room in self.draft.spaces if room.role == "room"):
            own = [(wall, wall.other if wall.room is room else wall.room) for wall in inner if room in wall.link]
            wished = [wall for wall, other in own if other and other.purpose in room.use.beside]
            hubs = [wall for wall, other in own if other and other.role in HUBS and not wall.secure]
            for walls in (wished, hubs):
                if not any(wall.link in self.links for wall in walls):
                    self.open_one(walls)

    def join_all(self) -> None:
        rooms = [room for room in self.draft.spaces if room.built]
        secure = [room for room in rooms if room.use.access == "secure"]
        plain = [wall for wall in self.walls if not wall.secure]
        for wall in plain:
            if wall.other and wall.other not in _reached(self._avoiding([*secure, None]), wall.room):
                self.open(wall)
        for room in (room for room in rooms if room not in secure):
            # Nobody should have to go out of doors, or through the vault, to cross a building.
            within = _reached(self._avoiding([*secure, None]), room)
            if not self._building(room) <= {*within, *secure}:
                raise Misfit
            entered = None in _reached(self._avoiding(secure), room)
            if not entered and not self.open_one(wall for wall in plain if not wall.other and wall.room in within):
                raise Misfit
        for room in rooms:
            if room in secure:
                if not self._second_way(room, needed=True):
                    raise Misfit
            elif room.role == "great" or self.chance.random() < _LOOPS:
                self._second_way(room, needed=False)

    def _building(self, room: Space) -> set[Space | None]:
        stairs = (flight.rooms for flight in self.draft.flights)
        return _reached([*(wall.link for wall in self.walls if wall.other), *stairs], room)

    def _avoiding(self, rooms: Collection[Space | None]) -> list[Link]:
        return [link for link in self.links if link[0] not in rooms and link[1] not in rooms]

    def _second_way(self, room: Space, *, needed: bool) -> bool:
        """Add doors until the loss of no one door or flight cuts a room off from the grounds, if they can be."""
        while True:
            cuts = (_reached((other for other in self.links if other is not link), room) for link in self.links)
            island = next((cut for cut in cuts if None not in cut), None)
            if island is None:
                return True
            walls = [wall for wall in self.walls if (wall.room in island) != (wall.other in island)]
            if not needed:
                walls = [wall for wall in walls if not wall.secure and (wall.other or wall.room.use.exit)]
            if not self.open_one(walls):
                return False


def add_doors(draft: Draft) -> None:
    joiner = _Joiner(draft)
    joiner.outer_doors()
    joiner.inner_doors()
    joiner.join_all()
