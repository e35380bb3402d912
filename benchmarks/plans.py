"""Large maps made to order."""

from math import ceil, cos, sin, sqrt, tau
from pathlib import Path
from random import Random

import numpy as np

ROOM = 8
_SEGMENTS_A_ROOM = 20

_SCENARIO = """format = 1
system = "spy-skirmish"
name = "Warren"
map = "warren-map.toml"
turn_limit = 15
figures = [
  {{ id = "vale", rank = "agent", at = [1, 4], cool = 6, brains = 3, brawn = 4, weapons = ["silenced pistol"] }},
  {{ id = "okoro", rank = "agent", at = [4, 1], cool = 5, brains = 5, brawn = 4, weapons = ["silenced smg"] }},
{guards}]
items = [{{ id = "plans", at = [{goal}, {beside}] }}]
objectives = [{{ id = "take", side = "agents", kind = "take", target = "plans" }}]
"""


def big_map(folder: Path, segments: int, pixels: int) -> Path:
    """A playable spy scenario, on a map of so many wall segments and a backdrop so many pixels a side (0 for none).

    Every room has two ways on, a round pillar and four loose screens, which give paths the most corners to round.
    The table grows with the segments, to its limit of 400" at 50,000. The map is beside it, as warren-map.toml.
    """
    across, chance = ceil(sqrt(segments / _SEGMENTS_A_ROOM)), Random(segments)
    fabric, clutter, doors = [], [], []
    for x, y in ((column * ROOM, row * ROOM) for row in range(across) for column in range(across)):
        for dx, dy in ((1, 0), (0, 1)):
            stops = [(x + dx * along, y + dy * along) for along in (0, 3, 5, ROOM)]
            fabric += [stops[:2], stops[2:]]
            doors += [stops[1:3]] * (chance.random() < 0.3)
        clutter.append([(x + 4 + cos(n * tau / 12) / 2, y + 4 + sin(n * tau / 12) / 2) for n in (*range(12), 0)])
        for dx, dy in ((2.2, 2.2), (5.8, 2.2), (2.2, 5.8), (5.8, 5.8)):
            turn = chance.uniform(0, tau)
            clutter.append([(x + dx + cos(turn) * half, y + dy + sin(turn) * half) for half in (-0.5, 0.5)])
    walls, left = [], segments
    for line in fabric + clutter:
        if left > 0:
            walls.append(line[: left + 1])
            left -= len(walls[-1]) - 1
    lines = ["format = 1", 'name = "Warren"', f"size = [{across * ROOM}, {across * ROOM}]"]
    folder.mkdir(parents=True, exist_ok=True)
    if pixels:
        backdrop(folder / "warren.jpg", pixels, pixels)
        lines.append('image = "warren.jpg"')
    for key, entries in (("walls", walls), ("doors", doors)):
        points = ([[round(x, 3), round(y, 3)] for x, y in line] for line in entries)
        lines += [f"{key} = [", *(f"  {{ points = {line} }}," for line in points), "]"]
    (folder / "warren-map.toml").write_text("\n".join(lines) + "\n")
    posts = [(column * ROOM + 4, row * ROOM + 1.2) for column in range(min(across, 4)) for row in (1, 2)]
    guards = "".join(
        f'  {{ id = "guard-{n}", rank = "goon", at = [{x}, {y}], facing = 180, weapons = ["pistol"] }},\n'
        for n, (x, y) in enumerate(posts)
        if y < across * ROOM
    )
    goal = (min(across, 5) - 1) * ROOM
    (folder / "warren.toml").write_text(_SCENARIO.format(guards=guards, goal=goal + 4, beside=goal + 1.2))
    return folder / "warren.toml"


def backdrop(path: Path, width: int, height: int) -> None:
    """Mottled, since a flat picture would decode unfairly fast."""
    import pygame

    shades = np.random.default_rng(1).integers(0, 50, (width // 6 + 1, height // 6 + 1, 1)) + np.array([130, 115, 90])
    pygame.image.save(pygame.transform.smoothscale(pygame.surfarray.make_surface(shades), (width, height)), path)
