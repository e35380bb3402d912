"""Furniture seen from above. Each look is drawn about 0,0 with its front to the north."""

from collections.abc import Callable
from math import ceil, cos, sin, sqrt, tau
from random import Random
from typing import NamedTuple

import shapely

from skirmish.draw.palette import BLACK, WHITE, code, mix, rgb
from skirmish.draw.pen import is_circle
from skirmish.draw.vector import box, disc, paint, placed, trace
from skirmish.geometry.plan import Furniture

COLOURS = {
    "red": "#b0463a", "gold": "#e5ad2c", "teal": "#2b7a7c", "blue": "#3b5578", "green": "#3d6b4a",
    "cream": "#ebe5d6", "brown": "#6d452b", "grey": "#7b8391", "black": "#262b36",
}  # fmt: skip
GLASS = "#233044"


class Piece(NamedTuple):
    """A piece of furniture to be drawn, `w` wide and `h` deep."""

    w: float
    h: float
    colour: str
    is_round: bool
    chance: Random

    def tint(self, by: float) -> str:
        return paint(code(mix(rgb(self.colour), WHITE if by > 0 else BLACK, abs(by))))

    def slab(self, inset: float, style: str, round_by: float = 0.1) -> str:
        if self.is_round:
            return disc(0, 0, self.w / 2 - inset, style)
        return box(
            inset - self.w / 2, inset - self.h / 2, self.w - 2 * inset, self.h - 2 * inset, style, round_by=round_by
        )

    def top(self, round_by: float = 0.1) -> str:
        return self.slab(0, self.tint(-0.25), round_by) + self.slab(0.07, self.tint(0), round_by)

    def row(self, pitch: float, margin: float = 0.12) -> list[tuple[float, float]]:
        """The left edge and width of each of some equal parts across it."""
        count = max(1, round((self.w - 2 * margin) / pitch))
        each = (self.w - 2 * margin) / count
        return [(margin - self.w / 2 + n * each, each) for n in range(min(count, 200))]


def _desk(p: Piece) -> str:
    papers = placed(box(-0.25, -0.3, 0.5, 0.6, paint("#f3ead7")), -p.w * 0.08, 0, 8)
    return (
        p.top()
        + box(-p.w * 0.26, -p.h * 0.32, p.w * 0.5, p.h * 0.64, paint("#2f4a3c"), round_by=0.05)
        + papers
        + disc(p.w * 0.36, 0, 0.17, paint("#f0b429"))
    )


def _table(p: Piece) -> str:
    plates = [disc(x + w / 2, y * (p.h / 2 - 0.32), 0.18, paint("#f3ead7")) for x, w in p.row(1.1) for y in (-1, 1)]
    laid = "".join(plates) if p.w >= 3 and p.h >= 1.3 and not p.is_round else disc(0, 0, 0.18, paint("#f3ead7", 0.9))
    return p.top(0.2) + p.slab(0.16, p.tint(0.07), 0.14) + laid


def _counter(p: Piece) -> str:
    tones = ("#19b3a6", "#e8503a", "#f0b429", "#6f86c9")
    wares = [
        disc(x + w / 2, p.chance.uniform(-0.2, 0.2) * p.h, 0.12, paint(p.chance.choice(tones), 0.85))
        for x, w in p.row(0.8)
    ]
    return p.top() + "".join(wares)


def _sofa(p: Piece) -> str:
    seats = [
        box(x + 0.03, 0.05 - p.h / 2, w - 0.06, p.h * 0.66, p.tint(0.12), round_by=0.12) for x, w in p.row(1.1, 0.2)
    ]
    return p.slab(0, p.tint(-0.2), 0.25) + "".join(seats)


def _bed(p: Piece) -> str:
    pillow = box(0.2 - p.w / 2, p.h / 2 - 0.6, p.w - 0.4, 0.42, paint("#ffffff"), round_by=0.15)
    return p.slab(0, paint("#ddd6c6")) + box(-p.w / 2, -p.h / 2, p.w, p.h * 0.68, p.tint(0), round_by=0.1) + pillow


def _bookcase(p: Piece) -> str:
    spines = [
        box(
            x,
            0.08 - p.h / 2,
            w * 0.85,
            (p.h - 0.2) * p.chance.uniform(0.7, 1),
            paint(p.chance.choice(list(COLOURS.values())[:6])),
        )
        for x, w in p.row(0.17)
    ]
    return p.slab(0, p.tint(-0.3), 0.03) + "".join(spines)


def _cabinet(p: Piece) -> str:
    return p.slab(0, p.tint(-0.3), 0.05) + "".join(
        box(x + 0.03, 0.08 - p.h / 2, w - 0.06, p.h - 0.16, p.tint(0.05), round_by=0.04) for x, w in p.row(0.9, 0.05)
    )


def _console(p: Piece) -> str:
    reel = min(0.26, p.h * 0.3)
    reels = [
        disc(x + w / 2, 0.08, reel, paint("#cfd6df")) + disc(x + w / 2, 0.08, reel / 3, paint(GLASS))
        for x, w in p.row(0.7)
    ]
    lamps = [
        disc(x + w / 2, 0.16 - p.h / 2, 0.045, paint(p.chance.choice(("#e8503a", "#f0b429", "#19b3a6"))))
        for x, w in p.row(0.25)
    ]
    return p.top(0.06) + "".join(reels + lamps)


def _safe(p: Piece) -> str:
    return p.top() + disc(0, 0, min(p.w, p.h) * 0.26, paint("none", 1, "#f0b429", 0.07))


def _piano(p: Piece) -> str:
    w, h = p.w / 2, p.h / 2
    tail = f"C{w} {h * 0.4} 0 {h * 0.1} 0 {h * 0.7}C0 {h * 1.1} {-w} {h * 1.1} {-w} {h * 0.6}"
    lid = f'<path d="M{-w} {-h}H{w}V0{tail}Z" {p.tint(0)}/>'
    keys = [box(x, 0.06 - h, width * 0.86, 0.32, paint("#f3ead7")) for x, width in p.row(0.14)]
    return p.slab(0, paint("#000000", 0.12)) + lid + "".join(keys)


def _crate(p: Piece) -> str:
    w, h, brace = p.w / 2 - 0.12, p.h / 2 - 0.12, paint("none", 0.28, "#000000", 0.09)
    return p.top(0.04) + p.slab(0.16, p.tint(0.1), 0) + trace([(-w, -h), (w, h), (w, -h), (-w, h)], brace)


def _drum(p: Piece) -> str:
    corner = min(p.w, p.h) / 2
    return p.top(corner) + p.slab(corner * 0.3, p.tint(0.14), corner * 0.7) + disc(0, 0, corner * 0.22, p.tint(-0.35))


def _machine(p: Piece) -> str:
    vents = [box(x, -p.h * 0.3, w * 0.45, p.h * 0.6, p.tint(-0.35)) for x, w in p.row(0.3, p.w * 0.2)]
    return p.top() + "".join(vents) + disc(0.22 - p.w / 2, 0.22 - p.h / 2, 0.08, paint("#f0b429"))


def _statue(p: Piece) -> str:
    size = min(p.w, p.h)
    return (
        p.top()
        + box(-size * 0.3, -size * 0.1, size * 0.6, size * 0.26, p.tint(-0.18), round_by=size * 0.13)
        + disc(0, 0, size * 0.15, p.tint(0.5))
    )


def _fountain(p: Piece) -> str:
    return (
        p.top()
        + p.slab(0.25, paint("#4aa6c2"))
        + disc(0, 0, p.w * 0.2, paint("none", 0.5, "#ffffff"))
        + disc(0, 0, p.w * 0.09, p.tint(0))
    )


def _blocks(p: Piece) -> str:
    stones = [
        box(x + 0.02, 0.03 - p.h / 2, w - 0.04, p.h - 0.06, p.tint(p.chance.uniform(-0.05, 0.14)), round_by=0.1)
        for x, w in p.row(0.8, 0)
    ]
    return p.slab(0, p.tint(-0.3)) + "".join(stones)


def _foliage(p: Piece) -> str:
    """Clumps of leaves in three layers, each smaller, paler and nearer to the light, and each with its own shadow."""
    size, leaves = min(p.w, p.h), []
    for layer, (tint, spread) in enumerate(((-0.1, 1), (0.06, 0.78), (0.2, 0.5))):
        radius = min(0.3, size * 0.19) * (1 - 0.17 * layer)
        for n in range(count := min(120, ceil(0.3 * spread**2 * p.w * p.h / radius**2))):
            # The golden angle spreads them evenly over a round crown.
            turn, out = n * 2.4 + layer, sqrt((n + p.chance.random()) / count) * (size / 2 - 0.8 * radius) * spread
            x = cos(turn) * out if p.is_round else p.chance.uniform(-1, 1) * (p.w / 2 - radius * (1 + layer / 2))
            y = sin(turn) * out if p.is_round else p.chance.uniform(-1, 1) * (p.h / 2 - radius * (1 + layer / 2))
            x, y, wide = x - 0.04 * layer, y - 0.05 * layer, radius * p.chance.uniform(0.8, 1.15)
            leaves.append(disc(x + 0.03, y + 0.05, wide, paint("#06160c", 0.3)))
            leaves.append(disc(x, y, wide, p.tint(tint + p.chance.uniform(-0.05, 0.05))))
    return p.slab(0.1, p.tint(-0.4), size * 0.3) + "".join(leaves)


def _flowers(p: Piece) -> str:
    spots = [
        (p.chance.uniform(-0.4, 0.4) * p.w, p.chance.uniform(-0.34, 0.34) * p.h)
        for _ in range(min(300, int(9 * p.w * p.h)))
    ]
    blooms = [disc(x, y, 0.08, paint(p.chance.choice(("#e8503a", "#f3ead7", "#f0b429")))) for x, y in spots]
    return p.slab(0, p.tint(-0.2), 0.3) + "".join(blooms)


def _car(p: Piece) -> str:
    w, h = p.w / 2, p.h / 2
    lamps = "".join(disc(side * w * 0.6, 0.16 - h, 0.12, paint("#fff7dc")) for side in (-1, 1))
    cabin = box(-w * 0.78, -h * 0.42, w * 1.56, h * 1.08, paint(GLASS), round_by=0.3) + box(
        -w * 0.7, -h * 0.14, w * 1.4, h * 0.6, p.tint(0.15), round_by=0.15
    )
    return p.top(w * 0.6) + cabin + lamps


def _truck(p: Piece) -> str:
    w, h = p.w / 2, p.h / 2
    hoops = "".join(box(-w, h * n / 4, p.w, 0.06, p.tint(-0.25)) for n in range(-1, 4))
    return (
        p.top(0.25)
        + box(-w * 0.8, -h * 0.78, w * 1.6, h * 0.16, paint(GLASS), round_by=0.1)
        + box(-w, -h * 0.42, p.w, h * 1.42, p.tint(0.14), round_by=0.1)
        + hoops
    )


def _boat(p: Piece) -> str:
    w, h = p.w / 2, p.h / 2
    hull = (
        f'<path d="M0 {-h}Q{w} {-h / 2} {w} 0V{h}H{-w}V0Q{-w} {-h / 2} 0 {-h}Z" {paint(p.colour, 1, "#f3ead7", 0.12)}/>'
    )
    return (
        hull
        + box(-w * 0.65, -h * 0.1, w * 1.3, h * 0.8, paint("#ebe5d6"), round_by=0.15)
        + box(-w * 0.65, -h * 0.2, w * 1.3, 0.2, paint(GLASS), round_by=0.1)
    )


def _lounger(p: Piece) -> str:
    return p.slab(0, paint("#f3ead7"), 0.15) + "".join(
        box(x, 0.06 - p.h / 2, w / 2, p.h - 0.12, p.tint(0)) for x, w in p.row(0.3)
    )


def _parasol(p: Piece) -> str:
    rim = [(p.w / 2 * cos(n * tau / 8), p.h / 2 * sin(n * tau / 8)) for n in range(9)]
    return "".join(trace([(0, 0), rim[n], rim[n + 1]], p.tint(0) if n % 2 else paint("#f3ead7")) for n in range(8))


def _rug(p: Piece) -> str:
    size = min(p.w, p.h) * 0.26
    medallion = trace([(0, -size), (size, 0), (0, size), (-size, 0)], paint("none", 0.45, "#f0d9a0", 0.07))
    return (
        p.slab(0, p.tint(0))
        + p.slab(0.22, paint("none", 0.7, "#f0d9a0", 0.07))
        + p.slab(0.45, p.tint(-0.1))
        + medallion
    )


def _stairs(p: Piece) -> str:
    count = max(2, min(60, round(p.h / 0.4)))
    return "".join(
        box(-p.w / 2, p.h * (n / count - 0.5), p.w, p.h / count, p.tint(-0.4 * n / count - 0.01)) for n in range(count)
    )


def _display_case(p: Piece) -> str:
    size, gems = min(0.22, p.h * 0.25), []
    for x, w in [(0.0, 0.0)] if p.is_round else p.row(0.7):
        cut = [(0, -size), (size * 0.8, 0), (0, size), (-size * 0.8, 0)]
        tone = p.chance.choice(("#f0b429", "#e8503a", "#5fe0d0", "#f3ead7"))
        gems.append(placed(trace(cut, paint(tone)), x + w / 2, 0))
    return (
        p.top(0.06)
        + p.slab(0.11, paint(GLASS), 0.03)
        + "".join(gems)
        + p.slab(0.11, paint("#bfe6f5", 0.2, "#bfe6f5", 0.04), 0.03)
    )


def _bullion(p: Piece) -> str:
    rows = max(1, min(12, round(p.h / 0.45)))
    deep, bars = (p.h - 0.2) / rows, []
    for x, w in p.row(0.28):
        for n in range(rows):
            tone = p.chance.choice(("#f0b429", "#f6cb55", "#dc9f1e"))
            bars.append(
                box(x + w * 0.1, 0.1 - p.h / 2 + deep * (n + 0.06), w * 0.8, deep * 0.88, paint(tone), round_by=0.03)
            )
    return p.top(0.04) + "".join(bars)


def _painting(p: Piece) -> str:
    daubs = [box(x, -p.h * 0.3, w, p.h * 0.6, p.tint(p.chance.uniform(-0.3, 0.5))) for x, w in p.row(0.25, p.h * 0.2)]
    return p.slab(0, paint("#d9a93c", 1, "#8a6420", 0.03), 0.02) + "".join(daubs)


LOOKS: dict[str, tuple[Callable[[Piece], str], str]] = {
    "block": (Piece.top, "#7b8391"), "desk": (_desk, "#6d452b"), "table": (_table, "#6d452b"),
    "counter": (_counter, "#eef0ee"), "sofa": (_sofa, "#2b7a7c"), "chair": (_sofa, "#3b5578"),
    "bed": (_bed, "#3b5578"), "bookcase": (_bookcase, "#5a3a24"), "cabinet": (_cabinet, "#7b8391"),
    "console": (_console, "#3b4a63"), "safe": (_safe, "#39465c"), "piano": (_piano, "#20242e"),
    "crate": (_crate, "#b5823f"), "barrel": (_drum, "#b0463a"), "tank": (_drum, "#aab3bd"),
    "machine": (_machine, "#5f7580"), "statue": (_statue, "#d9d4c7"), "fountain": (_fountain, "#d9d4c7"),
    "low wall": (_blocks, "#a39c8e"), "sandbags": (_blocks, "#b7a172"), "hedge": (_foliage, "#2f5c3b"),
    "bush": (_foliage, "#3a6b42"), "tree": (_foliage, "#35683f"), "plant": (_foliage, "#3f7d4a"),
    "flowers": (_flowers, "#3d6b4a"), "car": (_car, "#e5ad2c"), "truck": (_truck, "#566246"),
    "boat": (_boat, "#8a5230"), "lounger": (_lounger, "#e8503a"), "parasol": (_parasol, "#e8503a"),
    "rug": (_rug, "#a8473c"), "stairs": (_stairs, "#cfc7b4"), "stripe": (lambda p: p.slab(0, p.tint(0), 0), "#e5d9a8"),
    "display case": (_display_case, "#6d452b"), "bullion": (_bullion, "#39465c"), "painting": (_painting, "#3b5578"),
}  # fmt: skip
FLAT = ("rug", "stairs", "stripe", "flowers", "boat")


def shadow_of(outline: list[tuple[float, float]] | tuple[tuple[float, float], ...], height: float) -> str:
    rings = [
        trace(outline, paint("none", 0.07, "#000000", width) + ' stroke-linejoin="round"') for width in (0.3, 0.14)
    ]
    return placed("".join(rings) + trace(outline, paint("#000000", 0.2)), 0.6 * height, height)


def vehicle(facing: float) -> str:
    outline = [(-0.8, -1.6), (0.8, -1.6), (0.8, 1.6), (-0.8, 1.6)]
    return placed(shadow_of(outline, 0.05) + _car(Piece(1.9, 3.5, LOOKS["car"][1], False, Random(0))), 0, 0, facing)


def drawn(piece: Furniture) -> str:
    """The SVG of a piece, with its shadow, in its place on the board."""
    painter, usual = LOOKS[piece.look]
    colour, shape = COLOURS.get(piece.colour, usual), shapely.Polygon(piece.outline)
    left, top, right, bottom = shape.bounds
    width, height = right - left, bottom - top
    is_round = is_circle(piece.outline)
    shadow = "" if piece.look in FLAT else shadow_of(piece.outline, 0.35 if piece.look in ("tree", "parasol") else 0.13)
    if not is_round and shape.area < 0.99 * width * height:
        return shadow + trace(piece.outline, paint(colour, 1, code(mix(rgb(colour), BLACK, 0.3)), 0.07))
    turn = round(piece.facing / 90) % 4 * 90
    # A long low thing looks the same from either side, so it is always drawn along its length.
    if (
        painter in (_blocks, _counter, _table, _cabinet, _display_case, _bullion, _painting)
        and not turn
        and height > width
    ):
        turn = 90
    across, deep = (height, width) if turn % 180 else (width, height)
    body = painter(Piece(across, deep, colour, is_round, Random(str(piece.outline[0]))))
    return shadow + placed(body, (left + right) / 2, (top + bottom) / 2, turn)
