"""A side's portrait cards, and the whole sheet of whoever is looked at."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect, Rect

from skirmish.draw.palette import CREAM, DIM, FAINT, GOLD, INK, TONES, Colour
from skirmish.engine.scene import Scene, Sheet, Token
from skirmish.engine.values import Id
from skirmish.ui.hud.places import GAP, MARGIN, PILL, STRIP
from skirmish.ui.hud.seats import Owner
from skirmish.ui.widgets.cards import face, health, sheet_body
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import SHADOW, Glass
from skirmish.ui.widgets.layout import Stack, padded, square_at

MOST_TALL = 4
"""A larger team has low cards, which leaves room for a sheet beneath."""
LINGER = 1.5
"""The seconds for which a sheet stays once the pointer has left its figure, so that the pointer can reach it."""
_TALL, _LOW = 74, 42
_STEP_OUT = 18
"""How much wider the card of whoever acts is."""
_NOTE = 12
_BETWEEN = 5
_TALLEST_SHEET = 380


def _name(piece: Id) -> str:
    return f"card {piece}"


def pointed_card(ui: Ui, scene: Scene) -> Id:
    return next((sheet.id for sheet in scene.sheets if ui.over and ui.over.name == _name(sheet.id)), "")


def draw_team(
    ui: Ui,
    sheets: Sequence[Sheet],
    acting: Id,
    room: FRect,
    choose: Callable[[Id], None],
    *,
    owners: Mapping[Id, Owner],
) -> float:
    """The cards keep their order, whoever acts. Gives their bottom."""
    if not sheets:
        return room.y
    draw = partial(_cards, ui, sheets, acting, room, choose, owners=owners)
    return ui.floating("team", (choose, sheets, acting, tuple(room), owners), draw, look=None).bottom


def _card_height(count: int) -> float:
    return _TALL if count <= MOST_TALL else _LOW


def team_depth(count: int) -> float:
    """That of so many cards."""
    return count * (_card_height(count) + _BETWEEN) - _BETWEEN


def _cards(
    ui: Ui,
    sheets: Sequence[Sheet],
    acting: Id,
    room: FRect,
    choose: Callable[[Id], None],
    *,
    owners: Mapping[Id, Owner],
) -> FRect:
    height, needed = _card_height(len(sheets)), team_depth(len(sheets))
    area = FRect(room.x, room.y, room.width, min(needed, room.height))

    def each(stack: Stack) -> None:
        for sheet in sheets:
            cell = stack.take(height, gap=_BETWEEN)
            _card(ui, sheet, cell if sheet.id == acting else padded(cell, right=_STEP_OUT), choose, sheet.id == acting)
            if owner := owners.get(sheet.id):
                _owner(ui, owner, cell)

    if needed <= room.height:
        each(Stack(area))
    else:
        with ui.scrolling("cards", area, margin=SHADOW / 2, gutter=SHADOW / 2) as stack:
            each(stack)
    return area


def _card(ui: Ui, sheet: Sheet, area: FRect, choose: Callable[[Id], None], acts: bool) -> None:
    tall = area.height == _TALL
    over = ui.hot(area, _name(sheet.id), partial(choose, sheet.id))
    ui.glass(area, Glass(11, TONES[sheet.tone] if acts else DIM if over else None))
    side = area.height - 10
    face(ui, sheet, FRect(area.x + 5, area.y + 5, side, side), faded=sheet.out)
    words = padded(area, left=side + 14, right=8)
    ink = DIM if sheet.out else CREAM
    name = _short_name(ui, sheet.name.upper(), words.width)
    ui.text(name, words.x, area.y + (16 if tall else 14), 15, ink, face="title", room=words.width)
    if tall:
        health(ui, *sheet.health, FRect(words.x, area.y + 28, words.width - 4, 6))
        notes = _notes(ui, sheet, words.width, 2)
        with ui.explaining(marked=False):
            for place, (line, colour) in enumerate(notes):
                ui.text(line, words.x, area.y + 54 + 15 * (place - (len(notes) - 1) / 2), _NOTE, colour)
        return
    state = _leading(ui, sheet.state, words.width / 2)
    wide = ui.text(state, words.right, area.y + 30, _NOTE, GOLD, anchor="right") if state else 0
    health(ui, *sheet.health, FRect(words.x, area.y + 27, words.width - wide - 6, 6))


def _owner(ui: Ui, owner: Owner, card: FRect) -> None:
    """Across the foot of the portrait. A low card has room for only the start of the name."""
    tall = card.height == _TALL
    band = FRect(card.x + 5, 0, card.height - 10, 18 if tall else 13).move_to(bottom=card.bottom - 5)
    ui.plate(band, owner.colour, 5)
    ui.label(
        padded(band, x=2), owner.name if tall else owner.name[:3], 12 if tall else 10, INK, "bold", anchor="centre"
    )


def _short_name(ui: Ui, name: str, width: float) -> str:
    """A name that is too long loses its first words, since the last tells him from his fellows."""
    words = name.split()
    while len(words) > 1 and ui.measure(" ".join(words), 12.5, "title") > width:
        del words[0]
    return " ".join(words)


def _leading(ui: Ui, text: str, width: float) -> str:
    """As many of a list's first items as fit whole. The sheet has the rest."""
    items = text.split(" · ")
    while items and ui.measure(" · ".join(items), _NOTE) > width:
        items.pop()
    return " · ".join(items)


def _notes(ui: Ui, sheet: Sheet, width: float, most: int) -> list[tuple[str, Colour]]:
    """His state, and if there is a line left, his kit, or else what he is good at."""
    lines = ui.lines(sheet.state, width, _NOTE)
    state = lines if len(lines) <= most else (_leading(ui, sheet.state, width),)
    notes = [(line, DIM if sheet.out else GOLD) for line in state]
    notes.append(("" if sheet.out else _leading(ui, sheet.kit, width) or _leading(ui, sheet.traits, width), DIM))
    return [note for note in notes if note[0]][:most]


class Inspector:
    """The sheet of whatever is pointed at or chosen."""

    def __init__(self) -> None:
        self.subject: Id = ""
        self._left = 0.0
        self._spot: int | None = None
        """Which of its places it has. That is settled as it opens."""
        self._area = FRect(0, 0, 0, 0)

    def update(self, seconds: float) -> None:
        self._left -= seconds

    def close(self) -> None:
        self.subject, self._left = "", 0.0

    def follow(self, ui: Ui, pointed: Id, chosen: Id) -> None:
        reading = self.subject if ui.over and ui.px(self._area).collidepoint(ui.mouse) else ""
        if pointed or reading:
            self._left = LINGER
        subject = pointed or reading or chosen or (self.subject if self._left > 0 else "")
        if subject != self.subject:
            self.subject, self._spot = subject, None

    def draw(
        self, ui: Ui, scene: Scene, room: FRect, close: Callable[[], object], clear: Callable[[], list[Rect]]
    ) -> None:
        """`room` is what the team leaves of its column. It opens where it hides the least that should be `clear`."""
        sheet = next((sheet for sheet in scene.sheets if sheet.id == self.subject), None)
        token = next((token for token in scene.tokens if token.id == self.subject), None)
        if not sheet and not (token and token.note):
            self._area = FRect(0, 0, 0, 0)
            return

        def place(area: FRect) -> FRect:
            beside = area.move_to(left=room.right + GAP, top=MARGIN + PILL + STRIP + 2 * GAP)
            spots = [area.move_to(top=room.y), area.move_to(bottom=room.bottom)] if area.height <= room.height else []
            spots += [beside, beside.move_to(bottom=room.bottom)]
            if self._spot is None:
                # Opening under the pointer, it would hide the figure that is pointed at.
                hidden = [(box.collidepoint(ui.mouse), len(box.collidelistall(clear()))) for box in map(ui.px, spots)]
                self._spot = hidden.index(min(hidden))
            return spots[min(self._spot, len(spots) - 1)]

        note = token.note if token else ""
        draw = partial(_sheet, ui, sheet or token, note, FRect(room.x, MARGIN, room.width, 0), close)
        self._area = ui.floating("sheet", (self, sheet, token and token.name, note), draw, place)


def _sheet(ui: Ui, whose: Sheet | Token | None, note: str, room: FRect, close: Callable[[], object]) -> FRect:
    stack = Stack(padded(room, x=12, top=12))
    head = stack.take(56 if isinstance(whose, Sheet) else 22, gap=8)
    shut = square_at(head.right - 7, head.y + 7, 24)
    ui.icon("x", *shut.center, 14, CREAM if ui.hot(shut, "Close the sheet", close) else FAINT)
    if isinstance(whose, Sheet):
        face(ui, whose, FRect(head.x, head.y, 56, 56), faded=whose.out)
        words = padded(head, left=66, right=18)
        deep = ui.depth(whose.name, words.width, 15, "bold")
        below = ui.paragraph(whose.name, words.x, head.y + max(-4, 17 - deep / 2), words.width, 15, face="bold")
        health(ui, *whose.health, FRect(words.x, below + 4, words.width + 14, 6))
        stack.y = max(stack.y, below + 18)
        sheet_body(ui, whose, stack, _TALLEST_SHEET)
    elif whose:
        stack.y = ui.paragraph(whose.name, head.x, head.y, head.width - 20, 15, face="bold") + 4
    if note and not (isinstance(whose, Sheet) and note == whose.state):
        with ui.explaining():
            ui.write(stack, note, 13, DIM)
    return FRect(room.x, room.y, room.width, stack.y - room.y + 12)
