"""The controls, and a system's rules."""

from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, PANEL, RAISED
from skirmish.engine.values import sentence
from skirmish.play.terms import Glossary
from skirmish.rules.system import System, Topic
from skirmish.ui.app import App, Dialog
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, aligned, column, padded, row

RAIL = 240
CONTROLS = Topic(
    "Controls",
    (
        "Point at the board to see what an act risks, and click to do it. Pointing at an enemy, a lock or an "
        "item offers the obvious thing. Cmd serves for Ctrl.",
        "Move or target | Left click, or drag the figure. 1 to 9 choose an action.",
        "A long walk | Click beyond his reach. He goes on from {turn} to {turn}, and stops if anything changes.",
        "A ruinous act | It asks twice: click again to do it all the same.",
        "Words | Point at one with a dotted line under it, and it explains itself.",
        "The odds | Q pins them, with their reasons, so that you can point at those. L unfolds the log.",
        "Waypoint | Space or Ctrl+click. Backspace takes one away.",
        "Cancel | Right click or Esc.",
        "Pass | Enter. With Shift+Enter everyone else stands still too, but keeps his shots.",
        "Advice | H shows what the expert would do, and why, from what your side knows. Shift+H does it.",
        "Pan | Drag with the right or middle button, or use WASD or the arrows.",
        "Zoom | The wheel, or + and −. 0 fits the board.",
        "Ruler | M. It draws the lines of sight and marks what blocks them.",
        "Game master | G, if Players on the game menu has seated one. He sees all, and can overrule the rules.",
        "Next figure | Tab shows each figure’s card.",
        "Undo and redo | Ctrl+Z and Ctrl+Shift+Z. Solo, you may rewind past dice, but meet the same ones again.",
        "Hurry | Hold Shift. To skip, click the board or press Space.",
        "Save | Ctrl+S. The game also saves itself every {turn}, and when you leave.",
        "Window | F11 is full screen, and F12 takes a screenshot.",
    ),
)


def _words(*systems: System) -> Topic:
    """Every term, in the order of the alphabet. Those that mean the same share a row."""
    spellings: dict[str, list[str]] = {}
    for system in systems:
        for term, meaning in Glossary(system.id).meanings().items():
            spellings.setdefault(meaning, []).append(sentence(term))
    rows = (f"{', '.join(dict.fromkeys(terms))} | {meaning}" for meaning, terms in spellings.items())
    return Topic("Words", tuple(sorted(rows, key=str.casefold)))


class Help(Dialog):
    closing_keys = (pygame.K_ESCAPE, pygame.K_F1)

    def __init__(self, app: App, system: System, *later: System) -> None:
        """`later` are the systems of any later stages, whose pages are shown too."""
        super().__init__(app)
        controls = Topic(CONTROLS.title, tuple(line.format(turn=system.words.turn) for line in CONTROLS.paragraphs))
        topics = dict.fromkeys(topic for each in (system, *later) for topic in each.words.topics)
        self.topics, self.title = (*topics, _words(system, *later), controls), system.title
        self.topic, self._glossary = self.topics[0], Glossary(system.id)

    def draw(self, ui: Ui) -> None:
        ui.glossary = self._glossary
        box = aligned(ui.area, 1100, 740)
        ui.plate(box, PANEL, 16, RAISED)
        rail, page = row(padded(box, left=28, right=36), RAIL, REST, gap=38)
        self._topics(ui, padded(rail, y=28))
        self._page(ui, padded(page, y=24))

    def _topics(self, ui: Ui, area: FRect) -> None:
        head, topics, close = column(area, 36, REST, 44, gap=8)
        ui.heading(self.title, head.x, head.y + 14, head.width)
        with ui.scrolling("topics", topics, gutter=12) as stack:
            for topic in self.topics:
                show, kind = partial(setattr, self, "topic", topic), "on" if topic == self.topic else "plain"
                ui.button(stack.take(39, gap=6), topic.title, show, kind)
        ui.button(close, "Close", self.close, "main")

    def _page(self, ui: Ui, area: FRect) -> None:
        head, page = column(area, 40, REST, gap=12)
        ui.label(head, self.topic.title, 30, CREAM, "title")
        parts = [paragraph.rpartition(" | ") for paragraph in self.topic.paragraphs]
        terms = min(250.0, max((ui.measure(term, 15, "bold") for term, _, _ in parts), default=0) + 4)
        with ui.scrolling(f"help {self.title} {self.topic.title}", page, gutter=16) as stack:
            for term, _, meaning in parts:
                indent = terms + 24 if term else 0
                room = stack.width - indent
                cell = stack.take(max(ui.depth(term, terms, 15, "bold"), ui.depth(meaning, room, 15)), gap=13)
                if cell.colliderect(page):
                    ui.paragraph(term, cell.x, cell.y, terms, 15, colour=GOLD, face="bold")
                    with ui.explaining():
                        ui.paragraph(meaning, cell.x + indent, cell.y, room, 15)
