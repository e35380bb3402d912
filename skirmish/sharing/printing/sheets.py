"""The sheet of a stage, for a side or for the game master, and the page of rules."""

import re
from collections.abc import Iterator
from functools import partial
from math import dist

from skirmish.draw.items import fields_of
from skirmish.draw.marks import middle_of
from skirmish.draw.palette import BLACK, GOLD, TEAL, TONES, VERMILION, WHITE, mix, rgb
from skirmish.draw.stairs import with_gaps
from skirmish.draw.tabletop import patrols_of
from skirmish.engine.scene import Area, Line, Ring, Style, Token, Tone
from skirmish.engine.values import Point, counted, sentence
from skirmish.geometry.plan import doors_in
from skirmish.geometry.plane import ahead, compass, runs_of
from skirmish.rules.mission.vigil import reacting
from skirmish.rules.system import Scenario
from skirmish.sharing.printing.boards import Frame, Printed, draw_legend, draw_rulers
from skirmish.sharing.printing.columns import BOTTOM, Columns, Entry, Section, column_width, depth_of
from skirmish.sharing.printing.layouts import Layout, is_figure
from skirmish.sharing.printing.notes import Notes, place_words
from skirmish.sharing.printing.paper import GREY, MARGIN, POINT, RED, TEXT, Ink, Paper, Type

_BADGE = 0.068
"""The radius of a piece on the plan."""
_DEEPEST_PLAN = 5.2
_AREAS: dict[Style, tuple[str, Ink]] = {
    "dark": ("Dark", Ink(rgb("#4d5a8c"), 0.5, rgb("#4d5a8c"), (1, 2), 0.16)),
    "restricted": ("Restricted", Ink(rgb("#c98a00"), 1, None, (4, 2))),
    "goal": ("Exit or goal", Ink(TEAL, 1.4)),
    "blast": ("Reach of a trap", Ink(RED, 0.5, RED, (2, 1), 0.15)),
}
_WATCHED, _PATROL, _LOCKED = Ink(None, fill=VERMILION, opacity=0.13), Ink(RED, 0.9, dash=(2.5, 1.5)), Ink(GOLD, 4)
_ABOUT_THE_WINDOW = re.compile(
    r"; point at [^.]*|[^.;]*\b(Point at|[Cc]lick|[Pp]ress|briefing|top of the table|this shows)\b[^.]*\."
)
"""Parts of the help pages that mean nothing on paper."""
_ONLY_IF_REACTING = "Guards who react"


def draw_badge(paper: Paper, label: str, tone: Tone, x: float, y: float, *, square: bool, hollow: bool = False) -> None:
    colour = mix(TONES[tone], BLACK, 0.2)
    ink = Ink(colour, 0.8, WHITE) if hollow else Ink(WHITE, 0.4, colour)
    if square:
        paper.boxes([(x - _BADGE * 0.9, y - _BADGE * 0.9, _BADGE * 1.8, _BADGE * 1.8)], ink)
    else:
        paper.disc((x, y), _BADGE, ink)
    style = Type(6.5, "bold", colour if hollow else WHITE).shrunk(label, 1.7 * _BADGE, 3)
    paper.text(label, x, y + 0.36 * style.size * POINT, style, "centre")


def _badge(paper: Paper, layout: Layout, token: Token, x: float, y: float) -> None:
    label, hollow = layout.labels[token.id], token.id in layout.reserves
    draw_badge(paper, label, token.tone, x, y, square=not is_figure(token), hollow=hollow)


def _plan(paper: Paper, layout: Layout, board: Printed, top: float) -> float:
    """The board with what is known of it. Gives the bottom."""
    stage, scene, width = layout.stage, layout.scene, paper.upright[0] - 2 * MARGIN - 0.15
    frame = Frame((0, 0, *board.size), (MARGIN + 0.15, top), min(width / board.size[0], _DEEPEST_PLAN / board.size[1]))
    board.draw(paper, frame)
    keys = dict(board.legend())
    if not scene.chart:
        draw_rulers(paper, frame)
        with paper.within(frame.box):
            keys |= _marks(paper, layout, frame)
    taken: list[Point] = []
    for token in layout.pieces:
        at = frame.spot(token.at)
        places = (at, *(ahead(at, turn, far * _BADGE) for far in (2, 4) for turn in range(45, 405, 45)))
        spot = next((p for p in places if all(dist(p, other) > 1.7 * _BADGE for other in taken)), at)
        taken.append(spot)
        paper.lines([(at, spot)] if spot != at else [], Ink(TEXT, 0.4))
        if stage.system.mapped and (is_figure(token) or token.cone):
            nose = [ahead(spot, token.facing + turn, far * _BADGE) for turn, far in ((0, 1.75), (45, 1), (-45, 1))]
            paper.lines([nose], Ink(None, fill=TEXT), closed=True)
        _badge(paper, layout, token, *spot)
    return draw_legend(paper, keys.items(), top + frame.box[3] + 0.08, MARGIN, MARGIN + width)


def _marks(paper: Paper, layout: Layout, frame: Frame) -> dict[str, Ink]:
    """Gives the keys to what it drew. Where watchers walk and look is for the game master."""
    board, scene, keys = layout.stage.board, layout.scene, dict[str, Ink]()
    for mark in scene.marks:
        if isinstance(mark, Area) and mark.style in _AREAS:
            name, ink = _AREAS[mark.style]
            paper.lines([frame.path(mark.points)], keys.setdefault(name, ink), closed=True)
            if mark.style == "goal":
                paper.text(mark.label, *frame.spot(middle_of(mark.points)), Type(6, "bold"), "centre")
        elif isinstance(mark, Ring) and mark.label:
            paper.text(mark.label, *frame.spot(mark.at), Type(6, "bold"), "centre")
    if locked := doors_in(scene.locked, len(board.plan.doors)):
        paper.lines([frame.path(board.plan.doors[door].ends) for door in locked], keys.setdefault("Locked", _LOCKED))
    if layout.side:
        return keys
    watchers = (token for token in scene.tokens if token.id not in layout.reserves)
    if fields := [frame.path(field.outline) for token in watchers for field in fields_of(board, scene, token)]:
        paper.lines(fields, keys.setdefault("Watched", _WATCHED), closed=True)
    patrols = (way for way in with_gaps(board, scene, patrols_of(scene)) if isinstance(way, Line))
    if runs := [frame.path(run) for way in patrols for _, run in runs_of(way.points)]:
        paper.lines(runs, keys.setdefault("Patrol", _PATROL))
    return keys


def _where(layout: Layout, token: Token) -> str:
    if chart := layout.scene.chart:
        nearest = min(chart.junctions, key=lambda junction: dist(junction.at, token.at))
        return f"At {nearest.label or nearest.name}."
    room = layout.stage.board.place_name(token.at)
    facing = f", facing {compass(token.facing)}" if is_figure(token) or token.cone else ""
    start = "Off the table at first. Comes on at" if token.id in layout.reserves else "At"
    return f"{start} {place_words(token.at)}{f' ({room})' if room else ''}{facing}."


def _sections(paper: Paper, layout: Layout) -> Iterator[Section]:
    stage, scene = layout.stage, layout.scene
    notes = Notes(stage, {token.id: f"{token.name} ({layout.labels[token.id]})" for token in layout.pieces})

    def entry(token: Token) -> Entry:
        words = (_where(layout, token), token.note, "" if layout.side else notes.about(token.id, token.note))
        return Entry(" ".join(filter(None, words)), token.name, partial(_badge, paper, layout, token))

    for side, name in stage.sides.items():
        if layout.side in ("", side):
            yield Section(f"{name} · mission", [Entry(goal.text) for goal in scene.goals if goal.side == side])
    if layout.side:
        yield Section("The situation", [Entry(line) for line in stage.file.briefing.split("\n\n") if line.strip()])
    else:
        yield Section("Before the game", list(notes.variations()))
        yield Section("What happens, and when", list(notes.triggers()))
    yield Section("House rules", [Entry(rule) for rule in stage.tuning.house_rules()])
    yield Section("Figures", [entry(token) for token in layout.pieces if is_figure(token)])
    yield Section("Things", [entry(token) for token in layout.pieces if not is_figure(token)])
    signs = (token for token in scene.tokens if token.shape == "sign")
    yield Section("On the road", [Entry(f"{_where(layout, sign)} {sign.note}", sign.name) for sign in signs])
    doors = stage.board.plan.doors
    locks = [Entry(text, "Dark") for text in dict.fromkeys(_darkness(layout))]
    if locked := [f"{doors[n].name} at {place_words(doors[n].at)}" for n in doors_in(scene.locked, len(doors))]:
        locks.append(Entry(f"{sentence('; '.join(locked))}.", "Locked"))
    yield Section("The place", locks)
    if not layout.side:
        yield Section("Other terms", list(notes.the_rest()))


def _darkness(layout: Layout) -> Iterator[str]:
    for mark in layout.scene.marks:
        if isinstance(mark, Area) and mark.style == "dark" and mark.label:
            yield f"{sentence(mark.label.removeprefix('Dark: '))}."


def _fitting_type(paper: Paper, sections: list[Section], top: float, sizes: tuple[float, ...]) -> Type:
    """The largest at which they fit on the page. If none does, they run on at the largest."""
    room, depth = column_width(paper, 2), 2 * (paper.upright[1] - BOTTOM - top - 0.3)
    return Type(next((size for size in sizes if depth_of(sections, room, Type(size)) < depth), sizes[0]))


def _title(paper: Paper, title: str, under: str) -> None:
    room = paper.upright[0] - 2 * MARGIN
    paper.text(title.upper(), MARGIN, 0.85, Type(26, "title").shrunk(title.upper(), room, 12), room=room)
    paper.text(under, MARGIN, 1.05, Type(9, "bold", GREY), room=room)


def print_sheet(paper: Paper, layout: Layout, board: Printed, heading: str, note: str) -> None:
    stage, begin = layout.stage, partial(paper.page, heading, secret=not layout.side)
    begin(section=heading)
    limit = counted(stage.file.turn_limit, stage.system.words.turn)
    _title(paper, stage.file.name or paper.title, " · ".join(filter(None, (stage.system.title, limit, note))))
    top, sections = _plan(paper, layout, board, 1.33), list(_sections(paper, layout))
    Columns(paper, top, _fitting_type(paper, sections, top, (8.5, 8, 7.5, 7)), begin).write(sections)


def print_rules(paper: Paper, stage: Scenario, heading: str) -> None:
    sections = []
    for topic in stage.system.words.topics:
        if topic.title != _ONLY_IF_REACTING or reacting(stage):
            rows = (paragraph.rpartition(" | ") for paragraph in topic.paragraphs)
            entries = (Entry(_ABOUT_THE_WINDOW.sub("", text).strip(), term) for term, _, text in rows)
            sections.append(Section(topic.title, [entry for entry in entries if entry.text]))
    paper.page(heading, section=heading)
    _title(paper, stage.system.title, "The rules in brief, as Skirmish plays them")
    style = _fitting_type(paper, sections, 1.1, (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5))
    Columns(paper, 1.1, style, partial(paper.page, heading)).write(sections)
