"""What the table says at a glance, with nothing pointed at."""

from types import SimpleNamespace

import pygame

from skirmish.draw import vector
from skirmish.draw.palette import RAISED
from skirmish.draw.rooms import room_names
from skirmish.engine.dice import ScriptedDice
from skirmish.engine.questions import Order
from skirmish.play.story import log_lines
from skirmish.ui.board.drama.cruising import weaving
from skirmish.ui.routes import ToTable
from tests.covert_ops.fights import agent, d00, enemy, fight
from tests.games import people
from tests.play.desks import Desk
from tests.psirarchy import positions as psi


def test_a_thick_frame_with_sharp_corners_hides_nothing_within_it():
    frame = vector.plate((90, 60), None, 1, RAISED, 3)
    assert (frame.get_at((45, 30)).a, frame.get_at((45, 1)).a) == (0, 255)


def test_a_room_s_name_makes_way_for_a_ghost(table):
    board = table().screen.board
    light = SimpleNamespace(brightness=lambda _: 1)
    (x, y), *others = (stamp.at for stamp in room_names(board, light, 40, 1))
    moved, *same = (stamp.at for stamp in room_names(board, light, 40, 1, ((x + 0.3, y),)))
    assert (moved[0], same) == (x, others) and 0.7 < abs(moved[1] - y) < 1.2


def test_news_that_stops_a_walk_is_not_buried_under_an_explanation():
    desk = Desk(
        psi.operation(
            psi.agent(), psi.agent("bo", (15, 25)), psi.watcher(at=(31, 10), facing=270, patrol=[[31, 10], [22, 10]])
        )
    )
    desk.session.follow_switch(desk.question).toggle()
    desk.give("move", points=((18, 10),))
    assert desk.notices == ["Bo stops. Noticed: 1 of 3."]


def test_an_answer_that_needs_a_roll_has_its_chance_on_its_button():
    desk = Desk(fight(agent(score=60, bones=2), enemy()))
    desk.match.dice = ScriptedDice(d00(80))
    ordering = desk.give("shoot", "bob").ordering
    assert [ordering.label_of(option) for option in ordering.options] == ["Reroll · 61%", "Let it stand"]
    assert ordering.question.prompt.endswith("Spend 1 of 2 bones?")


def test_the_answers_do_not_hide_the_figure_who_is_asked(window):
    match = people(fight(agent(score=60, bones=2), enemy()).loaded, 0)
    match.dice = ScriptedDice(d00(80))
    table = window(ToTable(match))
    table.settle()
    camera, at = table.screen.camera, table.screen.ordering.origin
    camera.zoom_by(3, camera.viewport.center)
    table.screen.give(Order("shoot", ("bob",)))
    table.settle()
    answers = table.hot("Let it stand").area
    camera.pan(*(answers.center[n] - camera.pixel(at)[n] for n in (0, 1)))
    table.screen.desk._uncovered = None
    table.frames(20, 0.1)
    assert camera.pixel(at)[1] < answers.top - camera.zoom


def test_the_order_of_play_stands_beside_the_turn_and_not_beneath_it(window):
    table = window(ToTable(people(fight(agent(), enemy(), enemy("cy", (9, 9))).loaded, 1)))
    table.settle()
    assert table.hot("turn of ann").area.top < 30


def test_cards_give_their_line_of_state_to_what_is_each_figure_s_own(table):
    marlowe = table(name="ring-road").screen.scene.sheets[1]
    assert marlowe.state == "Driving Sedan" and "Group: Pointman" in marlowe.kit
    desk = Desk(psi.operation(psi.agent(), psi.watcher()))
    ana = next(sheet for sheet in desk.session.viewpoint.present_scene().sheets if sheet.id == "ana")
    assert ana.state.startswith(f"{desk.world.pieces['ana'].points} point")


def test_the_lamps_do_not_turn_red_at_the_first_of_three_notices():
    desk = Desk(psi.operation(psi.agent(), psi.watcher(facing=270)))
    scene = desk.give().session.viewpoint.present_scene()
    assert (scene.meter.detail, scene.alarm) == ("1 of 3", False)


def test_a_chase_begins_with_no_line_of_meaningless_dice_and_a_car_is_no_place_to_go(table):
    opened = table(name="night-city", seed=3)
    assert not any(line.startswith("[") for line in log_lines(opened.screen.playback.lines))
    assert opened.screen.ordering.goes_places
    while opened.screen.ordering.question.key != "shoot":
        opened.give(opened.screen.ordering.usual)
        opened.settle()
    assert opened.screen.ordering.option and "drive" not in opened.screen.hint


def test_cars_that_keep_their_range_are_seen_to_drive_unless_motion_is_reduced(table):
    opened = table(name="ring-road")
    scene, camera = opened.screen.scene, opened.screen.camera
    road = pygame.Rect(0, 0, 160, 60).move_to(center=camera.pixel(scene.chart.junctions[2].at))

    def moves():
        pictures = []
        for _ in range(2):
            opened.rest()
            opened.frames(1, 0.1)
            pictures.append(pygame.image.tobytes(opened.app.surface.subsurface(road), "RGB"))
        return pictures[0] != pictures[1]

    assert moves()
    opened.app.change_setting("reduced_motion", True)
    assert not moves()
    settled = scene._replace(goals=tuple(goal._replace(state="met") for goal in scene.goals))
    assert weaving(settled, 1) == settled and weaving(scene, 1) != scene
