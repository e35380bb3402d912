"""The controls, and a system's rules."""

from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, PANEL, RAISED
from skirmish.rules.system import System, Topic
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import Ui

RAIL = 240
CONTROLS = Topic(
    "Controls",
    (
        "Point at the board to see what an act risks, and click to do it. Pointing at an enemy, a lock or an "
        "item offers the obvious thing. Cmd serves for Ctrl.",
        "Move or target | Left click, or drag the figure. 1 to 9 choose an action.",
        "Waypoint | Space or Ctrl+click. Backspace takes one away.",
        "Cancel | Right click or Esc.",
        "Pass | Enter. Shift+Enter passes the rest of the {turn}.",
        "Pan | Drag with the right or middle button, or use WASD or the arrows.",
        "Zoom | The wheel, or + and −. 0 fits the board.",
        "Ruler | M. It draws the lines of sight and marks what blocks them.",
        "Next figure | Tab shows each figure’s card.",
        "Undo and redo | Ctrl+Z and Ctrl+Shift+Z. Solo, you may rewind past dice, but meet the same ones again.",
        "Hurry | Hold Shift.",
        "Save | Ctrl+S. The game also saves itself every {turn}, and when you leave.",
        "Window | F11 is full screen, and F12 takes a screenshot.",
    ),
)


class Help(Screen):
    def __init__(self, app: App, system: System, *later: System) -> None:
        """`later` are the systems of any later stages, whose pages are shown too."""
        super().__init__(app)
        controls = Topic(CONTROLS.title, tuple(line.format(turn=system.words.turn) for line in CONTROLS.paragraphs))
        topics = dict.fromkeys(topic for each in (system, *later) for topic in each.words.topics)
        self.topics, self.title = (*topics, controls), system.title
        self.topic = self.topics[0]

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_F1):
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        box = FRect(0, 0, 1100, 740)
        box.center = (ui.width / 2, ui.height / 2)
        ui.plate(box, PANEL, 16, RAISED)
        ui.heading(self.title, box.x + 28, box.y + 42, RAIL)
        with ui.scrolling("topics", FRect(box.x + 28, box.y + 72, RAIL + 12, box.height - 152)) as y:
            for topic in self.topics:
                show, kind = partial(setattr, self, "topic", topic), "on" if topic == self.topic else "plain"
                ui.button(FRect(box.x + 28, y[0], RAIL, 39), topic.title, show, kind)
                y[0] += 45
        ui.button(FRect(box.x + 28, box.bottom - 72, RAIL, 44), "Close", partial(self.app.open, None), "main")
        page = FRect(box.x + RAIL + 66, box.y + 76, box.width - RAIL - 86, box.height - 100)
        ui.text(self.topic.title, page.x, box.y + 44, 30, CREAM, "title", room=page.width)
        terms = [paragraph.rpartition(" | ")[0] for paragraph in self.topic.paragraphs]
        column = min(250.0, max((ui.measure(term, 15, "bold") for term in terms), default=0) + 4)
        with ui.scrolling(f"help {self.title} {self.topic.title}", page) as y:
            for paragraph in self.topic.paragraphs:
                term, _, meaning = paragraph.rpartition(" | ")
                indent = (column + 24) * bool(term)
                below = ui.paragraph(term, page.x, y[0], column, 15, GOLD, "bold")
                y[0] = max(below, ui.paragraph(meaning, page.x + indent, y[0], page.width - indent - 16, 15)) + 13
