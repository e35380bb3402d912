"""The debrief's boards: each stage of a game as it ended, with the routes that were taken."""

from collections.abc import Sequence
from math import ceil

from pygame import FRect

from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.marks import strokes_of
from skirmish.draw.palette import VERMILION
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.tabletop import paint
from skirmish.engine.events import Alerted, Ended, Event, Moved
from skirmish.engine.scene import JUNCTION, Line, Ring
from skirmish.engine.world import AnyWorld
from skirmish.rules.system import Scenario
from skirmish.ui.kit import Ui

_HEADING, _GAP = 26, 8


class Part:
    def __init__(self, stage: Scenario, world: AnyWorld, events: Sequence[Event]) -> None:
        scene, self.title, self._ground = stage.presenter.scene(world), stage.title, Ground()
        self.scene = scene._replace(marks=(), tokens=tuple(token._replace(cone=None) for token in scene.tokens))
        self.board = board_under(stage.board, scene)
        ours = [sheet.id for sheet in scene.sheets if sheet.side == next(iter(stage.sides))]
        moves = [event for event in events if isinstance(event, Moved)]
        self.routes = [stroke for e in moves if e.figure in ours for stroke in strokes_of(Line(e.path, "route"))]
        # On a map the other side's patrols would bury the story; on a chart its routes are half of it.
        self.routes += [Stroke(e.path, VERMILION, 2, (7, 5)) for e in moves if scene.chart and e.figure not in ours]
        self.marks = [Ring(e.at, 1.2, "heard", e.text) for e in events if isinstance(e, Alerted)]
        self.marks += [Ring(e.at, JUNCTION + 0.3, "band", e.text) for e in events if isinstance(e, Ended) and e.at]

    def fitted(self, room: FRect) -> float:
        """The units to the inch at which it would fill some room."""
        return min(room.size[n] / self.board.plan.size[n] for n in (0, 1))

    def atop(self, room: FRect) -> FRect:
        box = FRect(0, 0, *(side * self.fitted(room) for side in self.board.plan.size))
        box.midtop = room.midtop
        return box

    def draw(self, ui: Ui, area: FRect) -> None:
        pen = Pen(ui.surface, Camera(self.board.plan.size, ui.px(area), 6 * ui.scale), ui.scale * 0.8)
        paint(pen, self.board, self.scene, self.marks, self._ground, strokes=self.routes)


def _rooms(area: FRect, count: int, across: int) -> list[FRect]:
    wide, tall = (area.width + _GAP) / across, (area.height + _GAP) / ceil(count / across)
    corners = ((area.x + n % across * wide, area.y + n // across * tall + _HEADING) for n in range(count))
    return [FRect(corner, (wide - _GAP, tall - _GAP - _HEADING)) for corner in corners]


def draw_parts(ui: Ui, parts: Sequence[Part], area: FRect) -> None:
    """Several stand in as many columns as shows them largest."""
    if len(parts) == 1:
        parts[0].draw(ui, parts[0].atop(area))
        return
    layouts = (_rooms(area, len(parts), across) for across in range(len(parts), 0, -1))
    rooms = max(layouts, key=lambda rooms: min(part.fitted(rooms[0]) for part in parts))
    for number, (part, room) in enumerate(zip(parts, rooms, strict=True), 1):
        box = part.atop(room)
        ui.heading(f"{number} · {part.title}", box.x + 6, box.y - _HEADING / 2, room.right - box.x - 6)
        part.draw(ui, box)
