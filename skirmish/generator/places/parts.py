"""The pieces of a group as they stand on the board, and which of them are cover."""

from random import Random

from skirmish.engine.values import Path, Point
from skirmish.files.scenarios.maps import FLOORS
from skirmish.generator.places.catalogue import Group, Part
from skirmish.generator.places.grid import turned

FLAT = ("rug", "stripe", "stairs")
"""What other things may stand on."""
SOFT = ("sofa", "bed", "plant", "bush", "hedge", "tree", "lounger", "sandbags")
_DECOR = (*FLAT, "chair", "painting", "flowers", "parasol", "boat")
_SMALLEST_COVER = 0.75
_ROCK = ((0.3, -0.95), (0.95, -0.3), (0.8, 0.6), (0, 1), (-0.9, 0.4), (-0.7, -0.7))


def is_obstacle(part: Part) -> bool:
    """Whether it is cover or water."""
    if part.look in FLOORS:
        return part.look == "water"
    return part.look not in _DECOR and max(part.w, part.h) >= _SMALLEST_COVER


def rock_outline(rock: Part) -> Path:
    """Within its circle, and like no other."""
    chance = Random(f"{rock.x:.2f} {rock.y:.2f}")
    reaches = [(turned(corner, rock.facing // 90), chance.uniform(0.6, 1) * rock.w / 2) for corner in _ROCK]
    return tuple((rock.x + x * reach, rock.y + y * reach) for (x, y), reach in reaches)


def parts_of(group: Group, at: Point, back: int, width: float) -> list[Part]:
    """A group that is made wider than its size stretches its long pieces, and spreads the others."""
    mirrored = (part._replace(x=-part.x, facing=-part.facing) for part in group.pairs)
    extra, placed = width - group.size[0], []
    for part in (*group.parts, *group.pairs, *mirrored):
        dx, dy = turned((part.x * width / group.size[0], part.y), back)
        w = part.w + extra if part.h and part.w > group.size[0] * 0.6 else part.w
        w, h = (part.h, w) if back % 2 and part.h else (w, part.h)
        placed.append(part._replace(x=at[0] + dx, y=at[1] + dy, w=w, h=h, facing=(part.facing + back * 90) % 360))
    return placed
