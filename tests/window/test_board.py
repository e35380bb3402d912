"""Night, lamps, fog, cones, doors, names and tags, as they are drawn."""

from random import Random

import numpy as np
import pygame
import pytest

from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground
from skirmish.draw.light import Lighting, mood_of
from skirmish.draw.pen import Pen
from skirmish.draw.rooms import room_names
from skirmish.draw.tabletop import paint, picture
from skirmish.editing.draft import new_draft
from skirmish.engine.scene import Area, Cone, Fog, Scene, Token
from skirmish.files.errors import BadInput
from skirmish.files.opening import open_any
from skirmish.geometry.board import Board
from skirmish.geometry.plan import Door, Lamp, Plan, Wall, Zone
from skirmish.geometry.plane import ahead
from skirmish.systems.heist.checks import is_dark
from skirmish.ui.routes import ToEditor
from tests.cli.running import invoke
from tests.games import shipped
from tests.geometry.boards import rect
from tests.window.test_editor import Hand

ZOOM = 20
LAMP = Lamp((4, 4), 9, "#ffb454", 0.9, True)
TWO_ROOMS = Plan(
    (12, 8),
    floor="concrete",
    walls=(Wall(((6, 0), (6, 3))), Wall(((6, 5), (6, 8)))),
    doors=(Door("door", "door", ((6, 3), (6, 5))),),
    time="night",
    lamps=(LAMP,),
)


def pixels(scene, plan=TWO_ROOMS):
    return pygame.surfarray.array3d(picture(Board(plan), scene, (12 * ZOOM, 8 * ZOOM))).astype(int)


def colour(drawn, x, y):
    """The mean over half an inch, since floors are speckled."""
    left, top = round((x - 0.25) * ZOOM), round((y - 0.25) * ZOOM)
    return drawn[left : left + ZOOM // 2, top : top + ZOOM // 2].mean(axis=(0, 1))


def light_of(board, scene):
    return list(board.cache(Lighting).light(mood_of(board, scene)))[-1]


def test_a_lamp_is_warm_in_a_blue_night_and_stops_at_walls_and_shut_doors():
    shut, opened, unlit = pixels(Scene(shut=1)), pixels(Scene()), pixels(Scene(), TWO_ROOMS._replace(lamps=()))
    (red, _, blue), night = colour(shut, 4.5, 4), colour(unlit, 8.5, 4)
    assert red > 1.3 * blue and night[2] > 1.5 * night[0]
    assert colour(shut, 8.5, 4) == pytest.approx(night, abs=3)
    assert colour(opened, 8.5, 4)[0] > night[0] + 25
    assert colour(opened, 7, 1) == pytest.approx(colour(unlit, 7, 1), abs=3)


def test_the_alarm_turns_lamps_red_and_a_scenario_can_make_it_day():
    red, green, _ = colour(pixels(Scene(alarm=True)), 4.5, 4)
    assert red > 2 * green
    by_day = pixels(Scene(), TWO_ROOMS._replace(time="day", lamps=()))
    assert abs(pixels(Scene(time="day")) - by_day).max() <= 2
    scenario = shipped("villa-volkov", "time=day").scenario
    assert (scenario.board.plan.time, scenario.presenter.scene(scenario.start).time) == ("night", "day")


def test_no_light_dims_a_figure():
    token = Token("ann", (9, 6), 0, "Ann", "user", "ours")
    day, night = (colour(pixels(Scene((token,), time=time)), 9, 6) for time in ("day", "night"))
    assert day.tolist() == night.tolist()


def test_a_door_part_way_open_is_neither_open_nor_shut():
    plan = TWO_ROOMS._replace(time="day", lamps=())
    scenes = (Scene(shut=1), Scene(shut=1, ajar=((0, 0.5),)), Scene())
    assert len({pixels(scene, plan).tobytes() for scene in scenes}) == 3
    assert np.array_equal(pixels(Scene(shut=1, ajar=((0, 1.0),)), plan), pixels(Scene(), plan))


def test_ground_is_seen_where_the_rule_would_see_a_figure():
    scenario = shipped("pier-four").scenario
    board, scene = scenario.board, scenario.presenter.scene(scenario.start)
    eyes, chance = ((7, 8), (22.5, 15), (20, 4)), Random(1)
    light, found = light_of(board, scene._replace(fog=Fog("agents", eyes))), []
    for _ in range(400):
        p = (round(chance.uniform(1, 43), 2), round(chance.uniform(1, 24), 2))
        if not board.footing.obstacle(p, scene.shut):
            found.append(seen := board.sight.sees_any(p, eyes, scene.shut))
            rim = (ahead(p, turn, 0.46) for turn in range(0, 360, 20))
            assert any(map(light.shows, (p, *rim))) if seen else not light.shows(p), p
    assert 0.2 < np.mean(found) < 0.8


def test_a_door_that_a_side_has_not_seen_open_lets_no_light_through():
    scenario = shipped("villa-volkov", "rules.fog=true").scenario
    world = scenario.start._replace(turn=1)
    world = world._replace(ledger=world.ledger._replace(memories=scenario.view(world, "agents").ledger.memories))
    doors = world.ledger.doors.with_state(scenario.board.door_index["study"], "open")
    opened = world._replace(ledger=world.ledger._replace(doors=doors))

    def drawn(view):
        return pygame.image.tobytes(picture(scenario.board, scenario.presenter.scene(view), (300, 300)), "RGB")

    assert drawn(world) != drawn(opened)
    assert drawn(scenario.view(world, "agents")) == drawn(scenario.view(opened, "agents"))


def test_nothing_that_one_side_saw_stays_on_the_screen_for_the_other():
    board, ground, surface = Board(TWO_ROOMS), Ground(), pygame.Surface((12 * ZOOM, 8 * ZOOM), depth=32)
    pen = Pen(surface, Camera((12, 8), surface.get_rect()), 1)
    paint(pen, board, Scene(shut=1, fog=Fog("first", ((2, 2),))), (), ground, wait=True)
    assert surface.get_at((4 * ZOOM, 4 * ZOOM)).r > 150
    paint(pen, board, Scene(shut=1, fog=Fog("second", ((9, 2),))), (), ground)
    assert surface.get_at((4 * ZOOM, 4 * ZOOM)).r < 70


def test_the_squares_that_are_painted_dark_are_those_that_the_rule_tests():
    scenario = shipped("halcyon").scenario.stages[0]
    world = scenario.start._replace(ledger=scenario.start.ledger._replace(flares=((33.5, 8.5),)))
    light, table = light_of(scenario.board, scenario.presenter.scene(world)), scenario.presenter.table(world)
    squares = scenario.board.squares.points
    assert not is_dark(table, (33.5, 6.5)) and is_dark(table, (39.5, 4.5))
    assert [p for p in squares if (light.brightness(p) < 0.3) != is_dark(table, p)] == []


def test_two_cones_are_no_darker_than_one():
    def watcher(y):
        return Token(f"guard {y}", (1, y), 90, "Guard", "user", "theirs", cone=Cone(11, 90, "watch"))

    plan = Plan((12, 8), floor="concrete")
    bare, one, two = (colour(pixels(Scene(tuple(map(watcher, ys))), plan), 7, 4) for ys in ((), (3,), (3, 5)))
    assert one.tolist() == two.tolist() != bare.tolist()


@pytest.mark.parametrize("room", [rect(2, 2, 4, 3), rect(2, 1, 1.5, 6), rect(2, 2, 2, 2)])
def test_a_long_name_stays_within_its_room(room):
    board = Board(Plan((12, 8), zones=(Zone("hall", "The Grand Imperial Hall of Mirrors", room, "wood"),)))
    ((sprite, at),) = room_names(board, light_of(board, Scene()), 46, 1.2)
    (left, top), (right, bottom) = room[0], room[2]
    floor = pygame.Rect(left * 46, top * 46, (right - left) * 46, (bottom - top) * 46)
    assert sprite.width > 5 and floor.contains(sprite.get_rect(center=(at[0] * 46, at[1] * 46)))


def test_a_tag_covers_no_figure_padlock_or_exit():
    surface = pygame.Surface((12 * 46, 8 * 46), depth=32)
    pen = Pen(surface, Camera((12, 8), surface.get_rect()), 1)
    figure, way_out = Token("ann", (7, 3.2), 0, "Ann", "user", "ours"), Area(rect(3, 3, 2, 2), "goal", "Exit")
    paint(pen, Board(TWO_ROOMS), Scene((figure,), (way_out,), shut=1, locked=1))
    before = pygame.surfarray.array3d(surface)
    assert pen.tag("A tag that wants to be on the door", (6, 4))
    changed = (pygame.surfarray.array3d(surface) != before).any(axis=2)
    assert changed.any()
    for x, y in ((6, 4), (7, 3.2), (4, 4)):
        assert not changed[round(x * 46) - 20 : round(x * 46) + 20, round(y * 46) - 10 : round(y * 46) + 10].any()


def test_pointing_never_works_the_reach_out_again_and_a_key_shows_all_rounds(table):
    window = table(name="first-night")
    plain, items = window.pixels(), window.screen.reaching.items
    assert [key.words for key in window.screen.legend] == ["Safe", "May be noticed", "Will be seen"]
    window.point_at((8, 12))
    assert window.screen.reaching.items is items and window.screen.reaching.settled
    window.hover((0, 0))
    window.click("Show every watcher’s rounds")
    window.hover((0, 0))
    assert window.screen.showing_rounds and window.pixels() != plain
    window.key(pygame.K_v)
    assert not window.screen.showing_rounds


def test_lamps_are_placed_moved_and_removed_with_the_mouse(window):
    hand = Hand(window(ToEditor(new_draft("spy-skirmish"))))
    hand.press("Tool: Wall")
    hand.at((4, 4), (12, 4), (12, 4))
    hand.press("Tool: Lamp")
    hand.at((8, 4.4), (20, 12))
    beside_the_wall, free = (lamp["at"] for lamp in hand.tree["map"]["lamps"])
    assert beside_the_wall == pytest.approx([8, 4.3], abs=0.05) and free == [20, 12]
    hand.press("Time of day: Night", "Tool: Select")
    hand.drag((20, 12), (22, 15))
    hand.at((8, 4.4))
    hand.press("Delete")
    hand.problems()
    plan = hand.window.screen.work.build.built.ground.board.plan
    assert (plan.time, [lamp.at for lamp in plan.lamps], len(plan.walls)) == ("night", [(22, 15)], 1)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('time = "dusk"', "line 3.*time.*dusk"),
        ("lamps = [{ at = [30, 2] }]", "line 3.*off the table, which is 12 by 8"),
        ('lamps = [{ at = [3, 2], colour = "wram" }]', 'line 3.*"warm"'),
        ('lamps = [{ at = [3, 2], colour = "#12" }]', "line 3.*six hexadecimal digits"),
        ("lamps = [{ at = [3, 2], radius = 0 }]", "line 3.*radius"),
    ],
)
def test_a_bad_lamp_or_time_is_refused_with_its_place(tmp_path, line, told):
    (path := tmp_path / "hall.toml").write_text(f"format = 1\nsize = [12, 8]\n{line}\n")
    with pytest.raises(BadInput, match=told):
        open_any(str(path))


def test_render_draws_what_one_side_knows(tmp_path):
    save, drawn = tmp_path / "game.json", {}
    assert invoke(f"run pier-four --turns 1 --seed 1 --save {save}").exit_code == 0
    for side in ("", "--as agents", "--as Antagonists"):
        assert invoke(f"render {save} {side} --size 220 -o {tmp_path}/{len(drawn)}.png").exit_code == 0
        drawn[side] = pygame.surfarray.array3d(pygame.image.load(tmp_path / f"{len(drawn)}.png"))
    customs_house = (slice(175, 205), slice(40, 60))
    assert drawn["--as agents"][customs_house].mean() < 0.6 * drawn[""][customs_house].mean()
    assert not np.array_equal(drawn["--as agents"], drawn["--as Antagonists"])
    assert '"agents"' in invoke(f"render {save} --as agnets -o {tmp_path}/x.png").stderr
    assert "has no sides" in invoke(f"render consulate --as agents -o {tmp_path}/x.png").stderr
