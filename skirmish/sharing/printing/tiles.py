"""A board at the scale that it is played on, cut into sheets that overlap."""

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

from skirmish.draw.palette import WHITE
from skirmish.engine.values import Point, counted, inches
from skirmish.geometry.plan import Box
from skirmish.sharing.printing.boards import Frame, Printed, draw_legend, draw_rulers
from skirmish.sharing.printing.paper import GREY, MARGIN, RED, TEXT, Ink, Paper, Type

OVERLAP = 0.5
BAR_INCHES, BAR_CENTIMETRES = 3, 5
_HEAD, _FOOT = 0.6, 0.58
_CUT = Ink(GREY, 0.5, dash=(4, 3))


class Tile(NamedTuple):
    column: int
    row: int
    part: Box
    """In the board's inches."""

    @property
    def name(self) -> str:
        return f"{letters(self.column)}{self.row + 1}"


def letters(number: int) -> str:
    """From 0: A to Z, then AA."""
    return (letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def _tiles(board: Printed, page: Point) -> list[Tile]:
    """Sheets are whole half-inches of paper, so that where they join is easy to measure."""
    rooms = (floor(2 * room) / 2 / board.scale for room in (page[0] - 2 * MARGIN, page[1] - _HEAD - _FOOT))
    overlap, spans = OVERLAP / board.scale, []
    for whole, room in zip(board.size, rooms, strict=True):
        starts = (n * (room - overlap) for n in range(max(1, ceil((whole - overlap) / (room - overlap)))))
        spans.append([(start, min(room, whole - start)) for start in starts])
    tiles = (
        Tile(column, row, (x, y, width, height))
        for row, (y, height) in enumerate(spans[1])
        for column, (x, width) in enumerate(spans[0])
    )
    return [tile for tile in tiles if not board.is_blank(tile.part)]


def print_board(paper: Paper, board: Printed, title: str) -> Iterator[None]:
    """A plan of the sheets, and then each, upright or sideways as takes fewer. It yields after each."""
    upright, sideways = _tiles(board, paper.upright), _tiles(board, paper.upright[::-1])
    tiles = min(upright, sideways, key=len)
    _plan(paper, board, tiles, title)
    places = {tile[:2]: tile for tile in tiles}
    for tile in tiles:
        paper.page(f"{title}, sheet {tile.name}", sideways=tiles is sideways)
        frame = Frame(tile.part, (MARGIN, _HEAD), board.scale)
        board.draw(paper, frame)
        paper.boxes([frame.box], Ink(TEXT, 0.3))
        if board.scale == 1:
            draw_rulers(paper, frame)
        right, below = places.get((tile.column + 1, tile.row)), places.get((tile.column, tile.row + 1))
        _joins(paper, frame, right, below)
        _scale_bar(paper, tile.name)
        yield


def _joins(paper: Paper, frame: Frame, right: Tile | None, below: Tile | None) -> None:
    """The words are on the strips that the neighbours will cover."""
    (left, top, width, height), style = frame.box, Type(7, "bold", GREY)
    if right:
        x = left + width - OVERLAP
        paper.lines([((x, top), (x, top + height))], _CUT)
        with paper.turned((x, top + height / 2), 90):
            paper.text(f"Lay the left edge of {right.name} on this line", x, top + height / 2 + 0.14, style, "centre")
    if below:
        y = top + height - OVERLAP
        paper.lines([((left, y), (left + width, y))], _CUT)
        paper.text(f"Lay the top edge of {below.name} on this line", left + 0.1, y + 0.14, style)


def _scale_bar(paper: Paper, name: str = "") -> None:
    (width, height), style = paper.size, Type(7)
    x, y = MARGIN, height - 0.44
    for count, unit, words in ((BAR_INCHES, 1.0, "inches"), (BAR_CENTIMETRES, 1 / 2.54, "cm")):
        blocks = [(x + n * unit, y, unit, 0.07) for n in range(count)]
        paper.boxes(blocks[::2], Ink(None, fill=TEXT))
        paper.boxes([(x, y, count * unit, 0.07)], Ink(TEXT, 0.3))
        x += count * unit + 0.06
        x += paper.text(f"{count} {words}", x, y + 0.07, style) + 0.2
    paper.text(name, width - MARGIN, y + 0.12, Type(18, "title"), "right")


def _plan(paper: Paper, board: Printed, tiles: list[Tile], title: str) -> None:
    paper.page(title, section=title)
    (width, height), room = paper.upright, paper.upright[0] - 2 * MARGIN
    paper.text(title.upper(), MARGIN, 0.95, Type(24, "title").shrunk(title.upper(), room, 12), room=room)
    across, down = (inches(side * board.scale) for side in board.size)
    words = (
        f"It is {across} by {down}, on {counted(len(tiles), 'sheet')}. Print at 100%, or “actual size”, and check the "
        "bar at the foot of a sheet with a ruler. Cut off each sheet’s left and top margins along the frame. Then "
        f"lay its edges on the dashed lines of its neighbours, which it overlaps by {inches(OVERLAP)}."
    )
    top = paper.paragraph(words, MARGIN, 1.1, room, Type(10)) + 0.25
    frame = Frame((0, 0, *board.size), (MARGIN, top), min(room / board.size[0], (height - top - 1.3) / board.size[1]))
    board.draw(paper, frame)
    boxes = [Frame(tile.part, frame.spot(tile.part[:2]), frame.scale).box for tile in tiles]
    paper.boxes(boxes, Ink(RED, 0.5))
    style = Type(min(13, 26 * boxes[0][2]), "bold", RED)
    plates = [
        (x + 0.01, y + 0.01, style.width(t.name) + 0.06, style.leading)
        for t, (x, y, *_) in zip(tiles, boxes, strict=True)
    ]
    paper.boxes(plates, Ink(None, fill=WHITE, opacity=0.85))
    for tile, (x, y, *_) in zip(tiles, plates, strict=True):
        paper.text(tile.name, x + 0.03, y + 0.76 * style.leading, style)
    draw_legend(paper, board.legend(), top + frame.box[3] + 0.12, MARGIN, width - MARGIN)
    _scale_bar(paper)
