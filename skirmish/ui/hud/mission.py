"""What there is to do, the way to it, and what has happened: the objectives, their pointers and the log."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from math import atan2, degrees, hypot
from typing import NamedTuple

import pygame
from pygame import FRect

from skirmish.draw import vector
from skirmish.draw.camera import Camera
from skirmish.draw.palette import CREAM, DIM, GOLD, TEAL, VERMILION
from skirmish.engine.events import Event, TurnBegan
from skirmish.engine.scene import Goal, Scene
from skirmish.engine.values import Id, Point
from skirmish.geometry.board import Board
from skirmish.geometry.storeys import NO_STOREY, Storeys
from skirmish.ui.hud.places import MARGIN
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import Stack, padded, square_at
from skirmish.ui.widgets.log import draw_log, log_entry

LAST_LINES = 2
"""So many of the log's lines show while it is folded."""
MOST_POINTERS = 3
_LOG_HEAD = 30
_TALLEST_GOALS = 260
_POINTER = 26
_NUDGES = sorted(product(range(-4, 5, 2), range(-1, 2)), key=lambda nudge: hypot(*nudge))
"""The places that a pointer tries, nearest first, in its own heights."""


class Heading(NamedTuple):
    """`about` is the system, the stage and who plays."""

    title: str
    about: str
    house_rules: tuple[str, ...]


class Bearing(NamedTuple):
    """The place to make for, to meet a goal."""

    goal: Goal
    name: str
    at: Point


def goals_of(scene: Scene, side: str) -> list[Goal]:
    """A side with none of its own is there to thwart the other's."""
    return [goal for goal in scene.goals if goal.side == side] or list(scene.goals)


def bearings(scene: Scene, board: Board, goals: Sequence[Goal]) -> Iterator[Bearing]:
    """Only to what the scene or the map shows, so a pointer betrays nothing."""
    tokens = {token.id: token for token in scene.tokens}
    for goal in goals:
        if goal.state != "open":
            continue
        if token := tokens.get(goal.target):
            yield Bearing(goal, token.name, token.at)
        elif zone := board.zones.get(goal.target):
            xs, ys = zip(*zone.outline, strict=True)
            yield Bearing(goal, zone.name or "Goal", ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))


def by_the_stairs(storeys: Storeys, shown: int, wanted: Iterable[Bearing], start: Point | None) -> Iterator[Bearing]:
    """The way to a goal on another storey is by the stairs that are nearest for someone at `start`."""
    for each in wanted:
        if shown in (NO_STOREY, storeys.number(each.at)):
            yield each
        elif end := storeys.stairs_towards(shown, each.at, start):
            yield each._replace(name=f"{each.name}: {storeys.way_word(end.at, each.at)} the stairs", at=end.at)


def draw_goals(
    ui: Ui, heading: Heading, goals: Sequence[Goal], side: str, room: FRect, show: Callable[[Goal], None]
) -> float:
    """Gives the panel's bottom. A click on a goal will `show` where it is."""

    def draw() -> FRect:
        stack = Stack(padded(room, x=14, top=12))
        title = heading.title.upper()
        if ui.measure(title, 15.5, "title") <= stack.width - 20:
            ui.label(padded(stack.take(22), right=20), title, 18, CREAM, "title")
        else:
            stack.y = ui.paragraph(heading.title, stack.x, stack.y, stack.width - 20, 14, face="bold")
        if rules := heading.house_rules:
            cell = square_at(room.right - 20, room.y + 22, 24)
            over = ui.hot(cell, "House rules", tip="\n".join(("House rules:", *rules)))
            ui.icon("info", *cell.center, 15, CREAM if over else DIM)
        ui.write(stack, heading.about, 11.5, DIM)
        stack.skip(6)
        with ui.unseen(stack.width) as trial:
            _goals(ui, goals, side, trial, show)
        with ui.scrolling("goals", stack.take(min(trial.y, _TALLEST_GOALS)), gutter=10) as listed:
            _goals(ui, goals, side, listed, show)
        return FRect(room.x, room.y, room.width, stack.y - room.y + 8)

    return ui.floating("goals", (show, heading, goals, side, tuple(room)), draw).bottom


def _goals(ui: Ui, goals: Sequence[Goal], side: str, stack: Stack, show: Callable[[Goal], None]) -> None:
    if goals and goals[0].side != side:
        ui.label(stack.take(20), "They must", 11, DIM, "caps")
    first = next((goal for goal in goals if goal.state == "open"), None)
    for goal in goals:
        bonus = goal.text.startswith("Bonus")
        icon, colour = {"met": ("circle-check", TEAL), "failed": ("circle-x", VERMILION)}.get(
            goal.state, ("star", DIM) if bonus else ("flag", GOLD) if goal is first else ("circle", CREAM)
        )
        ink = DIM if goal.state == "met" else colour
        cell = stack.take(ui.depth(goal.text, stack.width - 24, 13, "medium"), gap=5)
        if goal.target and goal.state == "open":
            ui.hot(cell, f"goal {goal.text}", partial(show, goal), "Click to see where")
        ui.icon(icon, cell.x + 8, cell.y + 9, 15, colour)
        with ui.explaining(marked=False):
            ui.write(Stack(padded(cell, left=24)), goal.text, 13, ink, "medium")


def draw_pointers(
    ui: Ui,
    camera: Camera,
    wanted: Sequence[Bearing],
    show: Callable[[Goal], None],
    figures: Callable[[], list[pygame.Rect]],
) -> None:
    """At the edge of the window, for each goal that is off the screen or under a panel."""
    hidden = [each for each in wanted if _hidden(ui, camera.pixel(each.at))]
    edge = padded(ui.area, x=MARGIN, y=MARGIN)
    for number, each in enumerate({each.at: each for each in hidden[:MOST_POINTERS]}.values()):
        x, y = (pixel / ui.scale for pixel in camera.pixel(each.at))
        turn = round(degrees(atan2(y - edge.centery, x - edge.centerx)) / 15) * 15
        draw = partial(_pointer, ui, each, turn, show)
        place = partial(_toward, ui, edge, (x, y), figures())
        ui.floating(f"pointer {number}", (show, each.goal, each.name, turn), draw, place, look=Glass(_POINTER, GOLD))


def _hidden(ui: Ui, pixel: Point) -> bool:
    return not ui.surface.get_rect().collidepoint(pixel) or any(box.collidepoint(pixel) for box in ui.covered)


def _pointer(ui: Ui, bearing: Bearing, turn: int, show: Callable[[Goal], None]) -> FRect:
    name = bearing.name if ui.measure(bearing.name, 12, "bold") < 200 else "Goal"
    area = FRect(40, 40, ui.measure(name, 12, "bold") + 42, _POINTER)
    ui.hot(area, f"pointer to {name}", partial(show, bearing.goal), bearing.goal.text)
    arrow = vector.placed(vector.glyph("arrow-right", GOLD, 14, 2.6), 0, 0, turn)
    ui.stamp(vector.centred(arrow, 9, ui.scale), area.x + 16, area.centery)
    ui.text(name, area.x + 29, area.centery, 12, GOLD, face="bold")
    return area


def _toward(ui: Ui, edge: FRect, at: Point, figures: list[pygame.Rect], area: FRect) -> FRect:
    """As far out along the line from the middle as is free. Further in, it would seem to name what it lay on."""
    way = pygame.Vector2(at) - edge.center
    way *= min(1, edge.width / max(1, 2 * abs(way.x)), edge.height / max(1, 2 * abs(way.y)))
    along = [area.move_to(center=edge.center + way * tenths / 10).clamp(edge) for tenths in range(10, 2, -1)]
    taken = [*ui.covered, *figures]
    nearby = (each.move(x * _POINTER, y * _POINTER).clamp(edge) for each in along for x, y in _NUDGES)
    return next((each for each in nearby if ui.px(each.inflate(6, 6)).collidelist(taken) < 0), along[-1])


def draw_folding_log(
    ui: Ui, lines: Sequence[Event], cars: Collection[Id], room: FRect, *, unfolded: bool, fold: Callable[[], None]
) -> None:
    last = [event for event in lines[-12:] if not isinstance(event, TurnBegan)][: -LAST_LINES - 1 : -1]

    def draw() -> FRect:
        head = FRect(room.x, room.y, room.width, _LOG_HEAD)
        tip = "Fold the log away (L)" if unfolded else "Show the whole log (L)"
        ink = CREAM if ui.hot(head, "Log", fold, tip) else DIM
        ui.label(padded(head, left=14), "Log", 11, ink, "caps")
        ui.icon("chevron-up" if unfolded else "chevron-down", head.right - 20, head.centery, 16, ink)
        body = padded(room, x=10, top=_LOG_HEAD, bottom=8)
        with ui.explaining(marked=False):
            if unfolded and body.height > _LOG_HEAD:
                draw_log(ui, lines, padded(body, right=4), cars)
                return room
            stack = Stack(body)
            for event in last:
                with ui.unseen(stack.width) as trial:
                    log_entry(ui, event, trial, FRect(0, 0, 0, 0))
                if stack.y + trial.y > room.bottom:
                    break
                log_entry(ui, event, stack, room, driven=event.figure in cars)
        return FRect(room.x, room.y, room.width, stack.y - room.y)

    if (last or unfolded) and room.height >= _LOG_HEAD:
        ui.floating("log", (fold, lines if unfolded else last, unfolded, cars, tuple(room)), draw)
