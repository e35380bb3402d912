"""The team's cards, with who is going."""

from pygame import FRect

from skirmish.campaign.book import Meter
from skirmish.campaign.cards import MemberCard
from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, PANEL, RAISED, TEAL, TONES, VERMILION, Colour, mix
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.cards import draw_portrait
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

_WIDE = 225
"""A narrower card has its words under the portrait, and leaves out the traits."""
_MOST_PIPS = 8


def colour_of(member: MemberCard) -> Colour:
    """That of the words for his condition."""
    return DIM if member.tone == "plain" else mix(TONES[member.tone], CREAM, 0.3)


def draw_member(ui: Ui, area: FRect, member: MemberCard, *, toggle: Action, show: Action) -> None:
    over = ui.hot(area, f"File: {member.name}", show)
    ui.plate(area, CARD if over else PANEL, 12, mix(TEAL, INK, 0.25) if member.going else RAISED)
    body, foot = column(padded(area, x=5, y=5), REST, 32, gap=3)
    wide = area.width >= _WIDE
    poster = row(body, 88)[0] if wide else aligned(body, min(62, body.width * 0.42), 66, "start", "start")
    draw_portrait(ui, poster, member.look, "ours" if member.going else "plain", out=member.status != "free")
    stack = Stack(padded(body, left=poster.width + (10 if wide else 7), top=4, right=3))
    names = [member.name] if wide else member.name.rsplit(" ", 1)
    for name in names:
        ui.label(stack.take(21 if wide else 18), name.upper(), 16 if wide else 15, CREAM, "title")
    stack.skip(4)
    draw_health(ui, stack.take(6, gap=6), member.health)
    if not wide:
        stack = Stack(padded(body, x=4, top=poster.height + 4))
    role = member.profile.role if member.tone == "plain" else ""
    ui.label(stack.take(18, gap=1), " · ".join(filter(None, (member.condition, role))), 12, colour_of(member))
    if wide:
        _traits(ui, stack, member)
        going, progress = row(foot, 92, REST, gap=4)
    else:
        going, progress = padded(foot, top=3), stack.take(18).move(0, 3)
    _going(ui, going, member, toggle)
    if member.may_advance:
        button = padded(progress, y=3, right=3) if wide else progress.inflate(0, 4)
        ui.button(button, "Choose an advance" if button.width > 125 else "Advance", show, "on", size=12)
        ui.hots[-1] = ui.hots[-1]._replace(name=f"Advance: {member.name}")
    elif member.profile.meters:
        draw_meter(ui, padded(progress, x=6 if wide else 0), member.profile.meters[0])


def draw_health(ui: Ui, area: FRect, health: tuple[int, int]) -> None:
    left, most = health
    pips = row(area, *equal(most, min(17, (area.width + 3) / max(1, most) - 3)), gap=3)
    for place, pip in enumerate(pips):
        ui.plate(pip, CREAM if place < left else None, 3, None if place < left else VERMILION)


def _traits(ui: Ui, stack: Stack, member: MemberCard) -> None:
    profile = member.profile
    lines = [*(("star", trait) for trait in profile.traits), *(("package", thing) for thing in profile.kit)]
    for place, (icon, words) in enumerate(lines[:2]):
        line = stack.take(19)
        more = f"+{len(lines) - 2}" if place and len(lines) > 2 else ""
        ui.icon(icon, line.x + 6, line.centery, 12, GOLD)
        wide = ui.label(line, more, 11, DIM, anchor="right")
        ui.label(padded(line, left=17, right=wide + 2), words, 12, CREAM)


def _going(ui: Ui, area: FRect, member: MemberCard, toggle: Action) -> None:
    barred = "" if member.going else member.barred
    tip = barred or ("Click to leave behind" if member.going else "Click to send")
    if ui.hot(area, f"Send: {member.name}", None if barred else toggle, tip) and not barred:
        ui.plate(area, RAISED, 8)
    box = aligned(padded(area, left=7), 18, 18, "start")
    if barred:
        ui.icon("lock" if member.status == "captured" else "circle-off", *box.center, 16, FAINT)
    else:
        ui.plate(box, TEAL if member.going else INK, 5, None if member.going else DIM)
    if member.going:
        ui.icon("check", *box.center, 14, INK)
    label = "Going" if member.going else "Can’t go" if barred else "Staying"
    ui.label(padded(area, left=32), label, 13, TEAL if member.going else DIM, "bold")


def draw_meter(ui: Ui, area: FRect, meter: Meter) -> None:
    """As pips while they are few enough to count, and there is room."""
    wide = ui.label(padded(area, right=34), meter.label, 11, DIM)
    pitch = min(13.0, (area.width - wide - 6) / max(1, meter.most))
    if not 1 < meter.most <= _MOST_PIPS or meter.value > meter.most or pitch < 8:
        figure = f"{meter.value}/{meter.most}" if meter.value <= meter.most else str(meter.value)
        ui.label(area, figure, 12, GOLD, "bold", anchor="right")
        return
    pips = row(aligned(area, area.width, pitch - 3), *equal(meter.most, pitch - 3), gap=3, align="end")
    for place, pip in enumerate(pips):
        ui.plate(pip, GOLD if place < meter.value else RAISED, 5)
