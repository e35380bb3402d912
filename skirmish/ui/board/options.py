"""What a person is shown of the question before him: its options as tiles, and its reach on the board."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, RAISED, TEAL, VERMILION, mix
from skirmish.draw.pen import Pen, Stroke
from skirmish.engine.questions import Knob, Option, PickPath
from skirmish.engine.scene import Ghost, Scene, Token
from skirmish.engine.values import Point
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, padded, row

SHORT_LABEL = 10
"""The letters that fit a tile when there are four to a row."""
MOST_TALL_ROWS = 3
MOST_NOTCHES = 7
"""To a row, where they have prices."""
MOST_NAMES = 3
"""To a row, where they do not."""


def _name(place: int, option: Option) -> str:
    return f"{option.label} ({place + 1})"


def pointed_option(ui: Ui, ordering: Ordering) -> Option | None:
    return next((o for n, o in enumerate(ordering.options) if ui.over and ui.over.name == _name(n, o)), None)


def draw_tiles(ui: Ui, ordering: Ordering, press: Callable[[Option], None], stack: Stack, *, said: str) -> None:
    """A tile for each option. When there are many, each is a low strip, to leave room for the preview and the log.

    `said` is on the screen already, and so is no tile's tip.
    """
    if ordering.option and ordering.option.dial:
        _draw_dial(ui, ordering, ordering.option, press, stack)
        return
    # A lone option that is already chosen has nothing to be pressed for.
    options = () if list(ordering.options) == [ordering.option] else ordering.options
    across = 2 if any(len(option.label) > SHORT_LABEL for option in options) else 4
    low = len(options) > across * MOST_TALL_ROWS
    across, height, gap = (min(across, 3), 26, 3) if low else (across, 58, 6)
    for place, (tile, option) in enumerate(zip(stack.grid(len(options), across, height, gap), options, strict=True)):
        on, hint = option == ordering.option, "" if option.hint == said else option.hint
        over = ui.hot(tile, _name(place, option), partial(press, option), option.barred or hint)
        fill = TEAL if on else mix(CARD, INK, 0.3) if option.barred else RAISED if over else CARD
        ui.plate(tile, fill, 6 if low else 8)
        ink = INK if on else FAINT if option.barred else CREAM
        if low:
            ui.icon(option.icon, tile.x + 12, tile.centery, 14, ink)
            ui.label(padded(tile, left=23, right=1), option.label, 11, ink, "bold")
        else:
            ui.icon(option.icon, tile.centerx, tile.y + 21, 21, ink)
            ui.label(padded(tile, x=2, top=32), option.label, 11, ink, "bold", anchor="centre")
    stack.skip(8 - gap)
    pick, flags = ordering.option.pick if ordering.option else None, ordering.flags
    for word, label in pick.flags if isinstance(pick, PickPath) else ():
        ui.tick(stack.take(24, gap=6), label, word in flags, partial(flags.symmetric_difference_update, {word}))


def _draw_dial(ui: Ui, ordering: Ordering, option: Option, press: Callable[[Option], None], stack: Stack) -> None:
    """It takes the place of the tiles, so that the board stays in view while it is set."""
    back, head = row(stack.take(32, gap=6), 36, REST, gap=6)
    ui.button(back, "Back (Esc)", partial(ordering.select, ordering.default), icon="undo-2")
    if option.pick is None:
        refusal = ordering.preview.refusal
        ui.button(
            head,
            f"Use {option.label}",
            partial(press, option),
            "main",
            option.icon,
            barred=refusal,
            tip=option.hint,
            size=13,
        )
    else:
        ui.icon(option.icon, head.x + 14, head.centery, 20, TEAL)
        ui.label(padded(head, left=32), option.label, 15, TEAL, "bold")
    for knob in ordering.dialling.knobs:
        _draw_knob(ui, ordering, knob, stack)
    stack.skip(4)


def _draw_knob(ui: Ui, ordering: Ordering, knob: Knob, stack: Stack) -> None:
    head = stack.take(16, gap=1)
    wide = ui.label(head, knob.label, 10, DIM, "caps")
    ui.label(padded(head, left=wide + 8), knob.note, 11, DIM, anchor="right")
    priced = any(notch.price for notch in knob.notches)
    across, height = (min(len(knob.notches), MOST_NOTCHES), 34) if priced else (MOST_NAMES, 22)
    for place, tile in enumerate(stack.grid(len(knob.notches), across, height, gap=3)):
        notch, on = knob.notches[place], place == knob.at
        over = ui.hot(tile, f"{knob.label}: {notch.label}", partial(ordering.turn, knob, place))
        ui.plate(tile, TEAL if on else RAISED if over else CARD, 6, VERMILION if notch.dear else None)
        name, price = column(tile, 22, 6)
        ui.label(padded(name, x=2), notch.label, 11, INK if on else CREAM, "bold", anchor="centre")
        ink = INK if on else VERMILION if notch.dear else GOLD
        ui.label(padded(price, x=1), notch.price, 11, ink, "medium", anchor="centre")
    stack.skip(2)


def reach_strokes(ordering: Ordering, scene: Scene) -> Iterator[Stroke]:
    frontiers = ordering.frontiers
    for place, (_, curves) in enumerate(frontiers, 1):
        for curve in curves:
            if scene.squares:  # A pale line would be lost among those of the grid.
                yield Stroke(curve, mix(TEAL, INK, 0.55), 4)
            yield Stroke(curve, CREAM, 2, (3, 5) if place == len(frontiers) else None)


def label_reach(pen: Pen, ordering: Ordering, scene: Scene, pointer: Point | None) -> None:
    frontiers, camera = ordering.frontiers, pen.camera
    taken = [m.at for m in (*scene.marks, *scene.tokens) if isinstance(m, Ghost | Token)]
    for label, curves in frontiers:
        if label and curves:
            at = ordering.label_place(tuple(curves))
            under_tag = pointer and dist(at, pointer) * camera.zoom < 150 * pen.scale
            if (
                camera.viewport.collidepoint(camera.pixel(at))
                and not under_tag
                and all(dist(at, p) >= 2 for p in taken)
            ):
                pen.label(label, at, CREAM, 10)
                taken.append(at)
