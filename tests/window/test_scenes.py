"""What the window makes of scenes, events and questions that are written by hand."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from skirmish.draw.camera import Camera
from skirmish.draw.lettering import wrapped
from skirmish.draw.tabletop import picture
from skirmish.draw.terrain import Terrain
from skirmish.draw.walls import BUILDS, broken_doors, material_at
from skirmish.engine.events import Breached, Suspected, TurnBegan
from skirmish.engine.forms import Field, PickForm, Review
from skirmish.engine.questions import Choose, Option, Order, PickPath, PickTarget, Target
from skirmish.engine.scene import Area, Cone, Preview, Row, Scene, Sheet, Token
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Plan, Wall
from skirmish.lab.heat import layers_for, step_of
from skirmish.lab.stages import stages_of
from skirmish.lab.traces import SUSPICION, traces_of
from skirmish.play.story import turning_points
from skirmish.ui.board.ordering import ON_SQUARE, Ordering
from skirmish.ui.dialogs.forms import FormDialog
from skirmish.ui.widgets.readouts import die_face
from tests.games import shipped
from tests.geometry.boards import board, rect

HOME, MARK = (22.5, 14.5), (25.5, 14.5)
FORM = PickForm((Field("rounds", "Rounds", 9),), {"rounds": 1}, lambda draft: Review("", ()))
DIVIDED = board([[(20, 0), (20, 40)]])


def sheet(who, side="agents", kit="Lockpicks · drill · 9mm pistol (12 of 15) · kevlar vest · suit"):
    stats = (("Speed", "11"), ("Reaction", "21"), ("Perception", "16"), ("Endurance", "19.5"))
    bars = (("Armor", 6, 10), ("Stress", 12.5, 27), ("Fatigue", 0, 19.5), ("Load", 112.5, 95))
    return Sheet(who, side, who.title(), "user", "ours", (11.5, 17.5), stats, "Ghost", kit, "Crouching", False, bars)


def crowded():
    crew = [
        Token(name, (HOME[0] - n, HOME[1] + n), 90, name.title(), "user", "ours")
        for n, name in enumerate(("okoro", "vale", "moss"))
    ]
    staff = [
        Token(f"guard-{n}", (14.5 + n % 11 * 2, 10.5 + n // 11 * 9), n * 50, f"Guard {n}", "shield", "theirs")._replace(
            gauge=(n % 5, 4), badge="?" * (n % 3 == 1), cone=Cone(4, 90 if n else 360, "watch") if n % 6 == 0 else None
        )
        for n in range(22)
    ]
    return Scene(
        tokens=(*crew, *staff),
        marks=(Area(rect(12, 1, 29, 10), "restricted", "Staff only"), Area(rect(26, 1, 15, 8), "dark")),
        sheets=(*(sheet(t.id) for t in crew), sheet("guard-1", "security", " · ".join(["Spare magazine"] * 90))),
        clock="Turn 12 of 40",
        phases=("Checks", "Free", "Move", "Item", "General", "Attack", "End"),
        phase="General",
        squares=True,
        order=tuple(token.id for token in (*staff[:8], *crew, *staff[8:])),
        acting="okoro",
    )


def aimed(verb, label, *words, barred=""):
    return Option(verb, label, "crosshair", "Pick someone.", PickTarget((Target("mark", MARK, barred),)), words)


def walk(label, far):
    pick = PickPath(HOME, lambda path: path, ((far, label),))
    return Option("move", label, "footprints", "Pick a square.", pick, (label.lower(),))


def asking(*options):
    rows = tuple(Row(f"Modifier {n}", "+1") for n in range(5))
    presenter = SimpleNamespace(preview=lambda *_: Preview("64%", "to succeed", rows=rows))
    scenario = SimpleNamespace(presenter=presenter, system=SimpleNamespace(mapped=False), stealthy=False)
    verbs = frozenset(option.verb for option in options)
    question = Choose(
        key="act", seat="agents", figure="okoro", prompt="Okoro acts", verbs=verbs, options=lambda: options, accept=str
    )
    return Ordering(scenario, SimpleNamespace(pieces={}), question, set(), ON_SQUARE)


def staged(window, scene, *options):
    """A real table, made to show a scene and put a question."""
    window.screen.playback.scene = lambda: scene
    window.screen.ordering = asking(*options)
    window.frames(2)
    return window


def painted(terrain, holes=(), shades=()):
    surface = pygame.Surface((800, 800), depth=32)
    terrain.show(holes, shades)
    for place in terrain.sharpen(Camera((40, 40), surface.get_rect()), wait=True)[0]:
        surface.blits([(layer, place[1]) for layer in terrain.tile(place)[:3] if layer])
    return pygame.surfarray.array3d(surface).astype(int)


def test_mended_tiles_equal_fresh_ones_and_only_the_hole_is_drawn_again(monkeypatch):
    terrain, holes, shades = Terrain(DIVIDED.plan, True), ((20, 19.5),), (Area(rect(4, 4, 20, 20), "restricted"),)
    before, drawn, ground = painted(terrain), [], terrain._ground
    monkeypatch.setattr(terrain, "_ground", lambda zoom, area: drawn.append(area) or ground(zoom, area))
    after = painted(terrain, holes, shades)
    assert 0 < sum(area.width * area.height for area in drawn) <= (4 * 20) ** 2
    assert abs(after - painted(Terrain(DIVIDED.plan, True), holes, shades)).max() < 12
    assert abs(painted(terrain) - before).max() < 12


def test_a_cone_shines_through_a_hole():
    scene = Scene((Token("guard", (18.5, 20.5), 90, "Guard", "shield", "theirs", cone=Cone(9, 360, "watch")),))
    shown = [
        picture(DIVIDED, s, (400, 400)).get_at((245, 205)) for s in (scene, scene._replace(breaches=((20, 20.5),)))
    ]
    assert shown[1].r > shown[0].r + 20


@pytest.mark.parametrize("floor", ["marble", "asphalt", "snow", "wood"])
def test_the_grid_shows_on_pale_and_dark_floors(floor):
    plain, ruled = (painted(Terrain(Plan((40, 40), floor=floor), squares)) for squares in (False, True))
    assert 12 < abs(ruled - plain)[199:201, 205:215].max() < 60
    assert np.array_equal(ruled[203:217, 203:217], plain[203:217, 203:217])


def test_each_material_has_its_own_look_and_name():
    plans = [Plan((4, 4), walls=(Wall(((2, 0), (2, 4)), material),)) for material in ("", *BUILDS)]
    assert len({pygame.image.tobytes(picture(Board(plan), None, (80, 80)), "RGB") for plan in plans}) == len(plans)
    assert [material_at(Board(plan), (2.1, 1)) for plan in plans[:2]] == ["", "Plywood wall"]
    assert not material_at(Board(plans[1]), (2.5, 1))


def test_only_the_door_in_a_hole_is_broken():
    doors = board(doors=[((5, 5), (5, 6), "closed"), ((5, 6), (5, 7), "closed")]).plan.doors
    assert broken_doors(doors, ((5, 6.5),)) == 0b10


def test_every_face_of_a_d10_differs_from_the_rest_and_from_a_d6():
    faces = [die_face(n, 24, 10) for n in range(1, 11)] + [die_face(n, 24) for n in range(1, 7)]
    assert len({pygame.image.tobytes(face, "RGBA") for face in faces}) == 16


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_crowded_table_fits(table, size):
    options = [aimed("talk", "Intimidate", str(n)) for n in range(20)]
    window = staged(table(size=size), crowded(), *options)
    ui = window.app.ui
    window.point_at(MARK)
    strip = [hot.area for hot in ui.hots if hot.name.startswith("turn of")]
    assert len(strip) == 25 and window.screen.camera.clear.collidelist(strip) < 0
    window.click("turn of guard-1")
    window.frames()
    assert window.screen.chosen == "guard-1" and ui.over.tip == "Guard 1 has gone"
    assert ui.surface.get_rect().contains(window.hot("panel sheet").area) and window.hot("notes of guard-1").tip
    assert not ui.cut


def test_the_ruler_speaks_in_squares(table):
    window = staged(table(), crowded())
    window.key(pygame.K_m)
    window.click_at((2.2, 24.9))
    window.point_at((4.7, 26.1))
    shown = window.screen.ruler.preview
    assert shown.headline == "3" and shown.caption.startswith("squares, 15 feet")


def test_pointing_does_the_first_thing_that_can_be_done():
    ordering = asking(
        aimed("hit", "Hit", barred="Too far"), aimed("talk", "Bluff", "bluff"), aimed("talk", "Ask", "ask")
    )
    assert ordering.click(MARK) == Order("talk", ("mark", "bluff"))
    ordering.select(ordering.options[2])
    assert ordering.click(MARK) == Order("talk", ("mark", "ask"))


def test_a_form_opens_when_asked_for_and_cancels_back_to_the_question(table):
    form = Option("buy", "Buy", "gem", pick=FORM)
    assert asking(form).default == form
    window = staged(table(), crowded(), form, walk("Walk", 3))
    assert not window.app.dialog
    window.click("Buy")
    assert isinstance(window.app.dialog, FormDialog)
    window.click("Cancel")
    assert not window.app.dialog and window.screen.ordering.option.label == "Walk"


def test_a_breach_is_a_turning_point():
    breach = Breached(at=MARK, text="The wall gives way")
    assert turning_points([TurnBegan(turn=3), breach]) == [(3, breach)]


def test_suspicion_is_mapped_only_where_there_is_any(monkeypatch):
    scenario = shipped("villa-volkov").scenario
    assert SUSPICION not in layers_for(scenario)
    monkeypatch.setattr(scenario, "system", replace(scenario.system, suspicious=True))
    steps = [SimpleNamespace(events=events, world=scenario.start) for events in ((), (Suspected(at=MARK, level=1),))]
    game, layer = SimpleNamespace(world=scenario.start, journal=steps), layers_for(scenario)[SUSPICION]
    layer.add(7, traces_of(stages_of(scenario), game)[SUSPICION])
    (spot,) = layer.spots()
    assert (spot.game, spot.share, step_of(spot, scenario, game)) == (7, 1, 1)


@pytest.mark.parametrize("count", [3, 22, 60])
def test_a_preview_of_any_length_fits_the_window(table, count):
    window = staged(table(), crowded(), walk("Walk", 3))
    shown = Preview("64%", "to succeed", rows=(Row("Modifier", "+1"),) * count)
    window.screen.ordering._preview = lambda order: shown
    window.point_at(MARK)
    window.key(pygame.K_q)
    card = window.hot("panel odds").area
    assert window.app.surface.get_rect().contains(card) and card.height > min(count, 30) * 12


def test_a_unit_stays_on_the_line_of_its_number():
    text = "Flat door, distance 10 m, mass 100 g"
    for room in range(60, 240, 5):
        lines = wrapped(text, "text", 13, room)
        assert " ".join(lines) == text and not any(line.endswith("0") for line in lines)


def test_no_line_starts_with_the_dot_of_a_list():
    text = "Lockpicks · drill · 9mm pistol · suit"
    for room in range(80, 240, 5):
        lines = wrapped(text, "text", 13, room)
        assert " ".join(lines) == text and not any(line.startswith("·") for line in lines)


@pytest.mark.parametrize("y", [2.4, 4, 5.6])
def test_an_areas_label_keeps_off_a_figure(y):
    figure, plain = Token("vale", (5, y), 0, "Vale", "user", "ours"), Board(Plan((10, 8)))
    scenes = (Scene((figure,), (Area(rect(3, 2, 4, 4), "goal", label),)) for label in ("", "Exit"))
    bare, named = (pygame.surfarray.array3d(picture(plain, scene, (250, 200))) for scene in scenes)
    changed = (bare != named).any(axis=2)
    assert changed.any() and not changed[:, round(25 * y) - 15 : round(25 * y) + 15].any()
