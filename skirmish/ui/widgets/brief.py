"""What a briefing shows of a scenario: its story and objectives in a paper file, its board, and its team as posters."""

from collections.abc import Sequence

from pygame import BLEND_RGBA_MULT, SRCALPHA, FRect, Rect, Surface, transform

from skirmish.draw import vector
from skirmish.draw.camera import Camera
from skirmish.draw.cast import portrait
from skirmish.draw.city import OUTSKIRTS
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED, TONES, WHITE
from skirmish.draw.pen import Pen
from skirmish.draw.tabletop import paint, picture
from skirmish.engine.looks import Look
from skirmish.engine.scene import Goal, Scene, Sheet, Tone
from skirmish.engine.values import Id, counted
from skirmish.geometry.board import Board
from skirmish.rules.stages import is_getaway
from skirmish.rules.system import Scenario
from skirmish.ui.widgets.cards import face, sheet_body
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.dossier import PENCIL, SHADED, draw_dossier, heading
from skirmish.ui.widgets.layout import REST, Stack, column, equal, padded, row

WIDEST_POSTER = 138
LEAST_SHEET, WIDE_SHEET = 340, 520
"""The width that the posters leave for the sheet of one of them: for one column, and for two."""
_MOST_FACES = 3
_POSTER = "card "
_BLURRED = (12, 7)
_DIMMED = (62, 70, 92)


def draw_file(ui: Ui, area: FRect, scenario: Scenario, scene: Scene, *, foggy: bool) -> None:
    """The objectives come first, since a long story may have to scroll. In fog the other side has no faces."""
    paper = draw_dossier(ui, area, "Dossier · Eyes only")
    with ui.scrolling("briefing", padded(paper, x=10), gutter=18) as stack, ui.explaining():
        _objectives(ui, stack, scenario, scene.goals)
        if scenario.file.briefing:
            _heading(ui, stack, "The situation")
            ui.write(stack, scenario.file.briefing, 15.5, INK)
        _later_stages(ui, stack, scenario)
        _faces(ui, stack, scenario, () if foggy else scene.sheets)


def _heading(ui: Ui, stack: Stack, text: str, note: str = "") -> None:
    stack.skip(16)
    with ui.explaining(marked=False):
        heading(ui, stack, text, note)
    ui.fill(stack.take(1.2, gap=8), SHADED)


def _objectives(ui: Ui, stack: Stack, scenario: Scenario, goals: Sequence[Goal]) -> None:
    limit = counted(scenario.file.turn_limit, scenario.stages[0].system.words.turn)
    for place, (side, name) in enumerate(scenario.sides.items()):
        if own := [goal for goal in goals if goal.side == side]:
            _heading(ui, stack, f"{name} · mission", "" if place else limit)
        for goal in own:
            lesser = place or goal.text.startswith("Bonus")
            size, ink = (14, PENCIL) if lesser else (16, INK)
            ui.icon("star" if lesser and not place else "circle", stack.x + 9, stack.y + size * 0.71, 17, ink)
            left, room = stack.x + 28, stack.width - 28
            stack.y = ui.paragraph(
                goal.text, left, stack.y, room, size, colour=ink, face="medium" if lesser else "bold"
            )
            stack.skip(5)


def _later_stages(ui: Ui, stack: Stack, scenario: Scenario) -> None:
    for number, stage in enumerate(scenario.stages[1:], 1):
        name, words = f"Stage {number + 1} of {len(scenario.stages)}", stage.file.blurb
        if is_getaway(scenario, number):
            name, words = "The getaway", f"A chase may follow, with those who get out. {words}"
        _heading(ui, stack, f"{name} · {stage.title}")
        ui.write(stack, words, 14, PENCIL)


def _faces(ui: Ui, stack: Stack, scenario: Scenario, sheets: Sequence[Sheet]) -> None:
    """The coach, and those of the other side who matter most."""
    coach, first = scenario.file.coach, next(iter(scenario.sides))
    others = [sheet for sheet in sheets if sheet.side != first]
    others.sort(key=lambda sheet: (sheet.tone != "chief", sheet.tone != "theirs"))
    people: list[tuple[str, Look, Tone]] = [(coach.name, coach.face, "attention")] if coach.lessons else []
    people += [(sheet.name, sheet.look, sheet.tone) for sheet in others if sheet.look]
    if not people:
        return
    _heading(ui, stack, "Who you will meet")
    cells = row(padded(stack.take(138), top=4), *equal(_MOST_FACES), gap=10)
    for cell, (name, look, tone) in zip(cells, people, strict=False):
        poster, caption = column(cell, REST, 22, gap=2)
        ui.surface.blit(portrait(look, ui.px(poster).size, tone, radius=round(4 * ui.scale)), ui.px(poster))
        name = _fitting(ui, name, caption.width)
        ui.text(name, caption.x, caption.centery, 13, INK, face="bold", room=caption.width, found=())


def _fitting(ui: Ui, name: str, width: float) -> str:
    """A name that is too long is cut to its last word, which tells him from his fellows."""
    return name if ui.measure(name, 11, "bold") <= width else name.split()[-1]


def draw_city(ui: Ui, box: Rect, board: Board, scene: Scene, ground: Ground) -> None:
    """A chart's city fills its frame. It is too slow to wait for, and so comes in as it does at the table."""
    camera = Camera((1, 1), box, 8 * ui.scale)
    camera.frame(board_under(board, scene).plan.size, OUTSKIRTS)
    ui.surface.fill(INK, box)
    paint(Pen(ui.surface, camera, 0.8 * ui.scale), board, scene, ground=ground)
    ui.surface.blit(vector.plate(box.size, None, 1, RAISED, max(1, round(1.6 * ui.scale))), box)


def framed(board: Board, scene: Scene, size: tuple[int, int], scale: float) -> Surface:
    """The whole board in a frame with round corners. Its own colours, blurred and dim, fill what it leaves."""
    plan, frame = picture(board, scene, size), Surface(size, SRCALPHA)
    frame.blit(transform.smoothscale(transform.smoothscale(plan, _BLURRED), size))
    frame.fill((*_DIMMED, 255), special_flags=BLEND_RGBA_MULT)
    frame.blit(plan, plan.get_rect(center=frame.get_rect().center))
    frame.blit(vector.plate(size, WHITE, round(12 * scale)), special_flags=BLEND_RGBA_MULT)
    frame.blit(vector.plate(size, None, round(12 * scale), RAISED, max(1, round(1.6 * scale))))
    flat = Surface(size, depth=32)
    flat.fill(INK)
    flat.blit(frame)
    return flat


def pointed_member(ui: Ui) -> Id:
    return ui.over.name.removeprefix(_POSTER) if ui.over and ui.over.name.startswith(_POSTER) else ""


def draw_team(ui: Ui, area: FRect, team: Sequence[Sheet], shown: Id) -> None:
    """A poster of each, and beside them the sheet of one. It stays put, so that its terms can be pointed at."""
    if not team:
        return
    sheet = next((each for each in team if each.id == shown), team[0])
    beside = WIDE_SHEET if len(team) <= 4 else LEAST_SHEET
    width = min(WIDEST_POSTER, (area.width - beside) / len(team) - 8)
    *cells, page = row(area, *equal(len(team), width), REST, gap=8)
    for cell, member in zip(cells, team, strict=True):
        ui.hot(cell, f"{_POSTER}{member.id}")
        ui.plate(cell, CARD if member is sheet else PANEL, 12, TONES[member.tone] if member is sheet else RAISED)
        poster, name = column(padded(cell, x=5, y=5), REST, 30)
        face(ui, member, poster)
        short = _fitting(ui, member.name, name.width)
        ui.label(padded(name, top=4), short, 13, CREAM if member is sheet else DIM, "bold", anchor="centre")
    _sheet(ui, page, sheet)


def _sheet(ui: Ui, area: FRect, sheet: Sheet) -> None:
    """Where there is room, his numbers stand beside his traits and kit."""
    ui.plate(area, PANEL, 12, RAISED)
    name, body = column(padded(area, x=18, top=10, bottom=8), 30, REST)
    ui.label(name, sheet.name.upper(), 21, GOLD if sheet.out else CREAM, "title")
    parts = [(body, sheet._replace(bars=()))]
    if area.width >= WIDE_SHEET - 1:
        numbers, words = row(body, 220, REST, gap=24)
        parts = [
            (numbers, sheet._replace(traits="", kit="", state="")),
            (padded(words, top=6), sheet._replace(stats=(), bars=())),
        ]
    for place, (cell, part) in enumerate(parts):
        with ui.scrolling(f"briefing sheet {place}", cell, margin=8, gutter=12) as stack:
            sheet_body(ui, part, stack)
