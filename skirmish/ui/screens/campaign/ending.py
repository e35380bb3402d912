"""The end of a campaign: its epilogue, and the roll of honour."""

from pygame import FRect

from skirmish.campaign.cards import Epilogue, Honour
from skirmish.draw.palette import CREAM, DIM, GOLD, PANEL, RAISED, TEAL, VERMILION, mix
from skirmish.ui.screens.campaign.villain import draw_stamp
from skirmish.ui.widgets.cards import draw_portrait
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import REST, Stack, column, padded

_STAMPS = {"dead": "Killed", "captured": "Missing"}
_ROLL = 300


def draw_ending(ui: Ui, area: FRect, epilogue: Epilogue) -> None:
    room, roll = column(area, REST, _ROLL + 34, gap=16)
    text = "\n\n".join(epilogue.paragraphs)
    size = next((size for size in (18, 16) if ui.depth(text, room.width - 64, size) <= room.height - 124), 14)
    story = column(room, min(room.height, ui.depth(text, room.width - 64, size) + 124), align="end")[0]
    ui.glass(story, Glass(14))
    title, words = column(padded(story, x=32, top=24, bottom=20), 62, REST, gap=10)
    large = next((size for size in (54, 42) if ui.measure(epilogue.title.upper(), size, "title") <= title.width), 32)
    ui.label(title, epilogue.title.upper(), large, GOLD if epilogue.won else VERMILION, "title")
    with ui.scrolling("campaign epilogue", words, gutter=20) as stack:
        ui.write(stack, text, size, mix(DIM, CREAM, 0.8))
    head, cards = column(roll, 26, REST, gap=8)
    ui.label(head, "Roll of honour", 13, TEAL, "caps")
    across = min(7, max(5, len(epilogue.roll)))
    height = _ROLL if len(epilogue.roll) <= across else _ROLL - 50
    with ui.scrolling("campaign roll", cards, gutter=12) as stack:
        for cell, honour in zip(stack.grid(len(epilogue.roll), across, height, 10), epilogue.roll, strict=True):
            _honour(ui, cell, honour, 100 if any(each.fate for each in epilogue.roll) else 52)
        stack.skip(-10)


def _honour(ui: Ui, area: FRect, honour: Honour, depth: float) -> None:
    """`depth` is the room for his words."""
    ui.plate(area, PANEL, 12, RAISED)
    poster, words = column(padded(area, x=5, y=5), REST, depth, gap=6)
    draw_portrait(ui, poster, honour.look, "ours", out=honour.status != "free", radius=8)
    if honour.status in _STAMPS:
        draw_stamp(ui, _STAMPS[honour.status], (poster.centerx, poster.bottom - 28), 15)
    stack = Stack(padded(words, x=6))
    ui.label(stack.take(24), honour.name.upper(), 17, CREAM, "title")
    ui.write(stack, honour.record, 12, DIM)
    stack.skip(3)
    ui.write(stack, honour.fate, 12, TEAL if honour.status == "free" else mix(VERMILION, CREAM, 0.35), "medium")
