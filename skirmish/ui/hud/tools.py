"""The lesser panels along the bottom: the tools, the switches, and the line that says what is wanted."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, GOLD, Colour
from skirmish.play.session import Switch
from skirmish.ui.hud.buttons import Button, tool
from skirmish.ui.hud.places import GAP, TOOL
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import Stack, equal, padded, row

RULER = ("Ruler", "Click to set its start · M or Esc puts it away")
"""What is said while it is out."""
_PROMPT = 32
_SWITCH = 26


def draw_tools(ui: Ui, owner: object, buttons: Sequence[Button], room: FRect) -> FRect:
    def draw() -> FRect:
        area = FRect(room.x, room.bottom - TOOL - 10, len(buttons) * TOOL + 12, TOOL + 10)
        for cell, button in zip(row(padded(area, x=6, y=5), *equal(len(buttons))), buttons, strict=True):
            tool(ui, cell, button)
        return area

    return ui.floating("tools", (owner, [button.look for button in buttons]), draw)


def draw_switches(
    ui: Ui, name: str, owner: object, groups: Sequence[tuple[str, Sequence[Switch]]], **edges: float
) -> FRect:
    """Groups of switches, each under its heading if it has one. `edges` place them, as `FRect.move_to` does."""

    def draw() -> FRect:
        width = min(340, max(ui.measure(switch.label, 13) for _, switches in groups for switch in switches) + 30)
        width = max(width, *(ui.measure(heading, 11, "caps") for heading, _ in groups))
        stack = Stack(FRect(30, 23, width, 0))
        for heading, switches in groups:
            if heading and switches:
                ui.label(stack.take(24), heading, 11, DIM, "caps")
            for switch in switches:
                ui.tick(stack.take(_SWITCH), switch.label, switch.on, switch.toggle, switch.tip)
        return FRect(20, 20, width + 20, stack.y - 17)

    shows = (owner, [(heading, [(each.label, each.on) for each in switches]) for heading, switches in groups])
    return ui.floating(name, shows, draw, lambda area: area.move_to(**edges), look=Glass(10))


def draw_prompt(ui: Ui, words: str, hint: str, under: FRect, width: float, icon: str = "") -> None:
    """It stands on the left of what is `under` it. The hint's last parts give way to the words."""

    def draw() -> FRect:
        area = FRect(under.x, under.y - GAP / 2 - _PROMPT, 0, _PROMPT)
        x = area.x + 13
        if icon:
            ui.icon(icon, x + 8, area.centery, 17, GOLD)
            x += 24
        with ui.explaining(marked=False):
            x += ui.text(words, x, area.centery, 14, CREAM, face="bold", room=max(width, 480) - 26)
        parts = hint.split(" · ") if hint else []
        while parts and x + ui.measure(" · ".join(parts), 12) + 24 > area.x + width:
            parts.pop()
        if parts:
            x += 11 + ui.text(" · ".join(parts), x + 11, area.centery, 12, DIM)
        area.width = x + 13 - area.x
        return area

    ui.floating("prompt", (words, hint, tuple(under), width, icon), draw, look=Glass(10))


def draw_notice(ui: Ui, words: str, colour: Colour, room: FRect) -> None:
    """A warning, or the reason for a question."""

    def draw() -> FRect:
        width = min(room.width - 54, ui.measure(words, 14, "medium") + 3)
        ui.icon("triangle-alert", 42, 39, 18, colour)
        return FRect(20, 20, width + 54, ui.paragraph(words, 60, 29, width, 14, face="medium") - 11)

    shows = (words, colour, tuple(room))
    ui.floating("notice", shows, draw, lambda area: area.move_to(center=room.center), look=Glass(10, colour))
