"""A game's turns as pictures, and the whole of it as a GIF. They are drawn from a viewpoint, so they hold no more."""

import io
from collections.abc import Iterator, Sequence
from math import ceil

import pygame
from PIL import Image

from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.lettering import set_in, shortened
from skirmish.draw.palette import CREAM, DIM, GOLD, INK, RAISED, TEAL, VERMILION
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.tabletop import paint
from skirmish.engine.events import Alerted, Burst, Ended, Fell, Fired, Moved
from skirmish.engine.scene import JUNCTION, Area, Line, Mark, Ring, Scene, Token
from skirmish.engine.values import Id, Path
from skirmish.geometry.plane import length, point_along
from skirmish.play.viewpoint import Viewpoint
from skirmish.sharing.reporting.chapters import Chapter

_STILL = (1200, 860)
_SHRUNK = 0.7
"""The GIF's size beside a still's."""
_CAPTION = 46
_MOST_FRAMES, _MOST_IN_A_TURN = 64, 4
_MOVING, _RESTING, _READING, _AT_THE_END = 90, 300, 1300, 3000
"""How long a frame is shown, in milliseconds."""
_TURNS_BY = 30
"""A walker faces in steps of so many degrees, since each facing is a miniature to be painted."""


class Painter:
    """It keeps the ground from one picture to the next, so they are quickest in the order of the game."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint, self._ground = viewpoint, Ground()

    def _painted(
        self, chapter: Chapter, scene: Scene, marks: Sequence[Mark], trails: Sequence[Stroke] = ()
    ) -> pygame.Surface:
        board = board_under(self._viewpoint.scenario.stages[chapter.stage].board, scene)
        zoom = min(_STILL[n] / board.plan.size[n] for n in (0, 1))
        surface = pygame.Surface([max(1, round(side * zoom)) for side in board.plan.size], depth=32)
        surface.fill(INK)
        pen = Pen(surface, Camera(board.plan.size, surface.get_rect()), 1.1)
        paint(pen, board, scene, marks, self._ground, trails, wait=True)
        return surface

    def _ending(self, chapter: Chapter) -> Scene:
        """Without the marks that are for a player who has to choose."""
        scene = self._viewpoint.scene_after(chapter.steps.stop)
        return scene._replace(marks=tuple(m for m in scene.marks if isinstance(m, Area) or m.style == "viewed"))

    def still(self, chapter: Chapter) -> pygame.Surface:
        """The board as a turn ended, with the ways that were taken in it and where things happened."""
        scene, marks = self._ending(chapter), _happenings(chapter)
        ours = {sheet.id for sheet in scene.sheets if sheet.tone == "ours"}
        moves = [event for event in chapter.events if isinstance(event, Moved)]
        marks[:0] = [Line(move.path, "route") for move in moves if move.figure in ours]
        trails = [Stroke(move.path, VERMILION, 2, (7, 5)) for move in moves if move.figure not in ours]
        return self._painted(chapter, scene, marks, trails)

    def frames(self, chapter: Chapter, count: int) -> Iterator[pygame.Surface]:
        """Everyone makes the turn's moves at once. The last shows what came of them."""
        scene = self._ending(chapter)
        scene = scene._replace(tokens=tuple(token._replace(cone=None) for token in scene.tokens))
        before = {token.id: token for token in self._viewpoint.scene_after(chapter.steps.start).tokens}
        ways: dict[Id, Path] = {}
        for move in (event for event in chapter.events if isinstance(event, Moved)):
            ways[move.figure] = ways.get(move.figure, ()) + move.path
        if self._viewpoint.stage_after(chapter.steps.start) == chapter.stage and ways:
            for number in range(1, count):
                tokens = (_on_the_way(token, ways.get(token.id), number / count) for token in before.values())
                yield self._painted(chapter, scene._replace(tokens=tuple(tokens)), ())
        yield self._painted(chapter, scene, _happenings(chapter, labelled=False))


def _on_the_way(token: Token, way: Path | None, share: float) -> Token:
    if not way:
        return token._replace(cone=None)
    at, facing = point_along(way, share * length(way))
    return token._replace(at=at, facing=round(facing / _TURNS_BY) * _TURNS_BY, cone=None)


def _happenings(chapter: Chapter, *, labelled: bool = True) -> list[Mark]:
    marks: list[Mark] = []
    for event in chapter.events:
        label = event.text if labelled else ""
        if isinstance(event, Fired):
            marks.append(Line((event.start, event.end), "shot" if event.hit else "band"))
        elif isinstance(event, Burst) and len(event.area) > 2:
            marks.append(Line((*event.area, event.area[0]), "blast"))
        elif isinstance(event, Alerted):
            marks.append(Ring(event.at, 1.2, "heard", label))
        elif isinstance(event, Fell):
            marks.append(Ring(event.at, 0.85, "witness", label))
        elif isinstance(event, Ended) and event.at:
            marks.append(Ring(event.at, JUNCTION + 0.3, "band", label))
    return marks


class Film:
    """A GIF, made a chapter at a time. A long game has fewer frames to a turn, and then skips quiet ones."""

    def __init__(self, painter: Painter, title: str, chapters: int) -> None:
        self._painter, self._title, self._chapters = painter, title, chapters
        self._count = max(1, min(_MOST_IN_A_TURN, _MOST_FRAMES // chapters))
        self._frames: list[Image.Image] = []
        self._times: list[int] = []
        self._size = (0, 0)

    def add(self, place: int, chapter: Chapter, words: str, *, mattered: bool) -> None:
        if place % ceil(self._chapters / _MOST_FRAMES) and not mattered:
            return
        *moving, last = self._painter.frames(chapter, self._count)
        for board in moving:
            self._keep(board, place, chapter.heading, "", _MOVING)
        self._keep(last, place, chapter.heading, words, _READING if mattered else _RESTING)

    def _keep(self, board: pygame.Surface, place: int, heading: str, words: str, time: int) -> None:
        if not self._frames:  # Later stages are fitted into the first one's frame.
            self._size = (round(_STILL[0] * _SHRUNK), max(300, round(board.height * _SHRUNK)))
        width, height = self._size
        frame = pygame.Surface((width, height + _CAPTION), depth=32)
        frame.fill(INK)
        room = board.get_rect().fit((0, 0, width, height))
        frame.blit(pygame.transform.smoothscale(board, room.size), room)
        frame.fill(RAISED, (0, height, width, 3))
        frame.fill(TEAL, (0, height, width * (place + 1) // self._chapters, 3))
        middle, x = height + _CAPTION // 2 + 2, 14
        title = set_in(shortened(self._title, "caps", 12, width // 4), "caps", 12, DIM)
        frame.blit(title, title.get_rect(midright=(width - 14, middle)))
        for text, colour in ((heading, GOLD), (words, CREAM)):
            line = set_in(shortened(text, "bold", 17, max(20, width - x - title.width - 30)), "bold", 17, colour)
            x += frame.blit(line, line.get_rect(midleft=(x, middle))).width + 14
        self._frames.append(Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB")))
        self._times.append(time)

    def gif(self) -> bytes:
        """All frames share one palette and are not dithered, so that what stands still is stored only once."""
        (width, height), samples = self._frames[0].size, self._frames[:: -ceil(len(self._frames) / 6)]
        sheet = Image.new("RGB", (width // 2, height // 2 * len(samples)))
        for number, frame in enumerate(samples):
            sheet.paste(frame.resize((width // 2, height // 2), Image.Resampling.NEAREST), (0, number * (height // 2)))
        palette = sheet.quantize(255, Image.Quantize.FASTOCTREE, kmeans=2)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames)
        data, times = io.BytesIO(), [*self._times[:-1], _AT_THE_END]
        first.save(data, "GIF", save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
        return data.getvalue()
