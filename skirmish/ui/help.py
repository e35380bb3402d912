"""The controls, and a system's rules."""

from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, PANEL, RAISED
from skirmish.systems.base import Scenario, Topic
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import Ui

CONTROLS = Topic(
    "Controls",
    (
        "Point at the board to see what an act risks, and click to do it. Pointing at an enemy, a lock or an "
        "item offers the obvious thing. Cmd serves for Ctrl.",
        "Move or target | Left click, or drag the figure. 1 to 9 choose an action.",
        "Waypoint | Space or Ctrl+click. Backspace takes one away.",
        "Cancel | Right click or Esc.",
        "Pass | Enter. Shift+Enter passes the rest of the turn.",
        "Pan | Drag with the right or middle button, or use WASD or the arrows.",
        "Zoom | The wheel, or + and −. 0 fits the board.",
        "Ruler | M. It draws the lines of sight and marks what blocks them.",
        "Next figure | Tab shows each figure’s card.",
        "Undo and redo | Ctrl+Z and Ctrl+Shift+Z. Solo, you may rewind past dice, but meet the same ones again.",
        "Hurry | Hold Shift.",
        "Save | Ctrl+S. The game also saves itself every turn, and when you leave.",
        "Window | F11 is full screen, and F12 takes a screenshot.",
    ),
)


class Help(Screen):
    def __init__(self, app: App, system: Scenario | type[Scenario]) -> None:
        super().__init__(app)
        self.topics, self.title = (*system.topics, CONTROLS), system.system_title
        self.topic = self.topics[0]

    def key(self, key: int, mods: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_F1):
            self.app.open(None)

    def draw(self, ui: Ui) -> None:
        box = FRect(0, 0, 1020, 660)
        box.center = (ui.width / 2, ui.height / 2)
        ui.plate(box, PANEL, 16, RAISED)
        ui.heading(self.title, box.x + 28, box.y + 42, 200)
        for place, topic in enumerate(self.topics):
            area = FRect(box.x + 28, box.y + 72 + 48 * place, 190, 40)
            ui.button(
                area, topic.title, partial(setattr, self, "topic", topic), "on" if topic == self.topic else "plain"
            )
        ui.button(FRect(box.x + 28, box.bottom - 72, 190, 44), "Close", partial(self.app.open, None), "main")
        page = FRect(box.x + 256, box.y + 76, box.width - 276, box.height - 100)
        ui.text(self.topic.title, page.x, box.y + 44, 30, CREAM, "title")
        with ui.scrolling(f"help {self.topic.title}", page) as y:
            for paragraph in self.topic.paragraphs:
                term, _, meaning = paragraph.rpartition(" | ")
                indent = 170 * bool(term)
                ui.text(term, page.x, y[0] + 11, 15, GOLD, "bold", room=162)
                y[0] = ui.paragraph(meaning, page.x + indent, y[0], page.width - indent - 16, 15) + 13
