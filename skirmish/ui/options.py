"""What a person is shown of the question before him: its options as tiles, and its reach on the board."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import dist

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, VERMILION, mix
from skirmish.draw.pen import Pen, Stroke
from skirmish.engine.questions import Knob, Option, PickPath
from skirmish.engine.scene import Ghost, Scene, Token
from skirmish.engine.values import Path, Point
from skirmish.geometry.plane import length, point_along
from skirmish.ui.kit import Ui
from skirmish.ui.ordering import Ordering

SHORT_LABEL, MOST_TALL_ROWS = 10, 3
MOST_NOTCHES, MOST_NAMES = 7, 3


def _name(place: int, option: Option) -> str:
    return f"{option.label} ({place + 1})"


def pointed_option(ui: Ui, ordering: Ordering) -> Option | None:
    return next((o for n, o in enumerate(ordering.options) if ui.over and ui.over.name == _name(n, o)), None)


def draw_tiles(
    ui: Ui, ordering: Ordering, press: Callable[[Option], None], x: float, y: float, width: float, *, said: str
) -> float:
    """Gives the `y` below them. When there are many, each is a low strip, to leave room for the preview and the log.

    `said` is on the screen already, and so is no tile's tip.
    """
    if ordering.option and ordering.option.dial:
        return _draw_dial(ui, ordering, ordering.option, press, x, y, width)
    # A lone option that is already chosen has nothing to be pressed for.
    options = () if list(ordering.options) == [ordering.option] else ordering.options
    across = 2 if any(len(option.label) > SHORT_LABEL for option in options) else 4
    low = len(options) > across * MOST_TALL_ROWS
    across, gap, pitch = (min(across, 3), 3, 29) if low else (across, 6, 64)
    each = (width + gap) / across
    for place, option in enumerate(options):
        tile = FRect(x + place % across * each, y + place // across * pitch, each - gap, pitch - gap)
        on = option == ordering.option
        over = ui.hot(
            tile, _name(place, option), partial(press, option), option.barred or option.hint * (option.hint != said)
        )
        fill = TEAL if on else mix(CARD, INK, 0.3) if option.barred else RAISED if over else CARD
        ui.plate(tile, fill, 6 if low else 8)
        ink = INK if on else FAINT if option.barred else CREAM
        if low:
            ui.icon(option.icon, tile.x + 12, tile.centery, 14, ink)
            ui.text(option.label, tile.x + 23, tile.centery, 11, ink, "bold", room=tile.width - 24)
        else:
            ui.icon(option.icon, tile.centerx, tile.y + 21, 21, ink)
            ui.text(option.label, tile.centerx, tile.y + 45, 11, ink, "bold", "centre", tile.width - 4)
    y += -(-len(options) // across) * pitch + 8 - gap
    pick, flags = ordering.option.pick if ordering.option else None, ordering.flags
    for word, label in pick.flags if isinstance(pick, PickPath) else ():
        ui.tick(FRect(x, y, width, 24), label, word in flags, partial(flags.symmetric_difference_update, {word}))
        y += 30
    return y


def _draw_dial(
    ui: Ui, ordering: Ordering, option: Option, press: Callable[[Option], None], x: float, y: float, width: float
) -> float:
    """It takes the place of the tiles, so that the board stays in view while it is set."""
    ui.button(FRect(x, y, 36, 32), "Back (Esc)", partial(ordering.select, ordering.default), "plain", "undo-2")
    head = FRect(x + 42, y, width - 42, 32)
    if option.pick is None:
        refusal = ordering.preview.refusal
        ui.button(head, f"Use {option.label}", partial(press, option), "main", option.icon, refusal, option.hint, 13)
    else:
        ui.icon(option.icon, head.x + 14, head.centery, 20, TEAL)
        ui.text(option.label, head.x + 32, head.centery, 15, TEAL, "bold", room=head.width - 32)
    y += 38
    for knob in ordering.dialling.knobs:
        y = _draw_knob(ui, ordering, knob, x, y, width)
    return y + 4


def _draw_knob(ui: Ui, ordering: Ordering, knob: Knob, x: float, y: float, width: float) -> float:
    wide = ui.text(knob.label, x, y + 8, 10, DIM, "caps")
    ui.text(knob.note, x + width, y + 8, 11, DIM, anchor="right", room=width - wide - 8)
    priced = any(notch.price for notch in knob.notches)
    across, pitch = (min(len(knob.notches), MOST_NOTCHES), 37) if priced else (MOST_NAMES, 25)
    each, y = (width + 3) / across, y + 17
    for place, notch in enumerate(knob.notches):
        tile, on = FRect(x + place % across * each, y + place // across * pitch, each - 3, pitch - 3), place == knob.at
        over = ui.hot(tile, f"{knob.label}: {notch.label}", partial(ordering.turn, knob, place))
        ui.plate(tile, TEAL if on else RAISED if over else CARD, 6, VERMILION if notch.dear else None)
        ui.text(notch.label, tile.centerx, tile.y + 11, 11, INK if on else CREAM, "bold", "centre", tile.width - 4)
        ink = INK if on else VERMILION if notch.dear else GOLD
        ui.text(notch.price, tile.centerx, tile.y + 25, 11, ink, "medium", "centre", tile.width - 2)
    return y + -(-len(knob.notches) // across) * pitch + 2


def reach_strokes(ordering: Ordering, scene: Scene) -> Iterator[Stroke]:
    frontiers = ordering.frontiers
    for place, (_, curves) in enumerate(frontiers, 1):
        for curve in curves:
            if scene.squares:  # A pale line would be lost among those of the grid.
                yield Stroke(curve, mix(TEAL, INK, 0.55), 4)
            yield Stroke(curve, CREAM, 2, (3, 5) if place == len(frontiers) else None)


@lru_cache(8)
def _middle_of_longest(curves: tuple[Path, ...]) -> Point:
    curve = max(curves, key=length)
    return point_along(curve, length(curve) / 2)[0]


def label_reach(pen: Pen, ordering: Ordering, scene: Scene, pointer: Point | None) -> None:
    frontiers, camera = ordering.frontiers, pen.camera
    taken = [m.at for m in (*scene.marks, *scene.tokens) if isinstance(m, Ghost | Token)]
    for label, curves in frontiers:
        if label and curves:
            at = _middle_of_longest(tuple(curves))
            under_tag = pointer and dist(at, pointer) * camera.zoom < 150 * pen.scale
            if (
                camera.viewport.collidepoint(camera.pixel(at))
                and not under_tag
                and all(dist(at, p) >= 2 for p in taken)
            ):
                pen.label(label, at, CREAM, 10)
                taken.append(at)
