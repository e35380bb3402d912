"""Universal VTT exports, each written here with one trait of the real ones."""

import base64
import io
import json
from itertools import pairwise
from math import cos, dist, sin, tau

import pygame
import pytest
import shapely

from skirmish.files.errors import BadInput
from skirmish.files.importing import converting, uvtt
from skirmish.files.importing.converting import import_map
from tests.cli.running import document, invoke
from tests.files.samples import load_map, png

NORTH, SOUTH = (5.5, 2), (5.5, 8)


def picture(kind="png", size=(20, 20)):
    data = io.BytesIO()
    pygame.image.save(pygame.Surface(size), data, f"picture.{kind}")
    return data.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(a, b, **more):
    return {"bounds": line(a, b), **more}


def export(origin=(0, 0), size=(10, 10), **fields):
    resolution = dict(zip(("map_origin", "map_size"), line(origin, size), strict=True))
    return {"format": 0.3, "resolution": resolution, "lights": [], "image": encoded(picture()), **fields}


def parted(left=5, right=6):
    return [line((0, 5), (left, 5)), line((right, 5), (10, 5))]


@pytest.fixture
def imported(tmp_path):
    def run(cell=1.0, **fields):
        (tmp_path / "cave.dd2vtt").write_text(json.dumps(export(**fields)))
        result = import_map(tmp_path / "cave.dd2vtt", tmp_path / "cave.toml", cell)
        return load_map(result.path), " ".join(result.notes)

    return run


def assert_one_sound_door(board):
    assert len(board.plan.doors) == 1
    assert board.paths.route((NORTH, SOUTH)).doors == 1
    assert board.paths.route((NORTH, SOUTH), locked=1) is None
    assert board.sight.sees(NORTH, SOUTH, 0)
    assert not any(board.sight.clear((x / 50, 4), (x / 50, 6), 1) for x in range(200, 350))
    assert not board.gaps()


def test_an_export_given_as_a_save_is_told_how_to_be_imported(folder):
    (folder / "cave.dd2vtt").write_text(json.dumps(export()))
    assert "skirmish import" in invoke("check cave.dd2vtt").stderr


def light(x, y, **more):
    return {"position": {"x": x, "y": y}, "range": 3, "intensity": 1, "color": "ffECCD8B", **more}


def test_lights_become_lamps_and_those_that_cannot_are_counted(imported):
    lights = [light(5, 4), light(3, 2, range=900, intensity=9, color=None), light(50, 4), light(5, 4, range="far"), 7]
    board, notes = imported(2.0, origin=(2, 1), lights=lights)
    assert board.plan.lamps == (((6, 6), 6, "#eccd8b", 0.6, True), ((2, 2), 40, "#ffb454", 1.0, True))
    assert "lamps of 2 lights" in notes and "1 light outside" in notes and "2 lights with no place" in notes


@pytest.mark.parametrize(
    ("ambient", "baked", "time"), [("ff202040", False, "night"), ("ff202040", True, "day"), ("ffffffff", False, "day")]
)
def test_it_is_night_if_the_light_is_dim_and_not_already_in_the_picture(imported, ambient, baked, time):
    board, _ = imported(lights=[light(5, 4)], environment={"ambient_light": ambient, "baked_lighting": baked})
    assert board.plan.time == time


def test_the_origin_is_subtracted_and_cells_are_scaled(imported):
    board, _ = imported(2.0, origin=(2, 1), size=(10.5, 10), line_of_sight=[line((3, 2), (3, 6))])
    assert board.plan.size == (21, 20)
    assert board.plan.walls[0].points == ((2, 2), (2, 10))
    assert board.plan.image == picture()


def test_a_cropped_export_is_clipped_but_keeps_walls_on_its_edge(imported):
    walls = [line((5, 5), (15, 5)), line((20, 0), (20, 9), (30, 9)), line((0, 0), (0, 10))]
    board, notes = imported(line_of_sight=walls, portals=[portal((20, 3), (20, 4))])
    assert [wall.points for wall in board.plan.walls] == [((0, 0), (0, 10)), ((5, 5), (10, 5))]
    assert not board.plan.doors
    assert all(said in notes for said in ("Dropped 2 wall segments", "Clipped 1 wall segment ", "Dropped 1 portal "))


def test_pieces_are_joined_and_those_of_no_length_dropped(imported):
    pieces = [line(a, b) for a, b in pairwise([(1, 1), (2, 1), (2, 1), (3, 1), (3, 4), (3, 1)])]
    board, notes = imported(line_of_sight=[*pieces, [], line((7, 7))], portals=[portal((8, 8), (8, 8))])
    assert [wall.points for wall in board.plan.walls] == [((1, 1), (3, 1), (3, 4))]
    assert "2 zero-length or repeated wall" in notes
    assert "1 zero-length or repeated portal" in notes


def test_a_dense_outline_is_closed_and_simplified_within_the_tolerance(imported):
    curve = [(5 + 2 * cos(n * tau / 1500), 5 + 2 * sin(n * tau / 1500)) for n in range(1500)]
    board, notes = imported(objects_line_of_sight=[line(*curve)])
    (wall,) = board.plan.walls
    assert wall.points[0] == wall.points[-1]
    assert len(wall.points) < 50
    assert shapely.distance(shapely.LineString(wall.points), shapely.points(curve)).max() <= 0.021
    assert "Joined 1 hairline gap" in notes


@pytest.mark.parametrize(
    ("walls", "portals", "said"),
    [
        (parted(), [portal((5, 5), (6, 5))], "Guessed 1 door"),
        (parted(), [portal((5, 5), (6, 5)), portal((6, 5), (5, 5))], "repeated portal"),
        (parted(4.8, 6.2), [portal((5, 5), (6, 5))], "Joined 2 portal ends"),
        ([line((0, 5), (10, 5))], [portal((5, 5), (6, 5))], "ran through 1 portal"),
        ([line((0, 5.08), (5.3, 5.08), (10, 5.08))], [portal((5, 5), (6, 5))], "ran through 1 portal"),
        (parted(5.04, 5.96), [portal((5.04, 5), (5.96, 5))], "Widened 1 door"),
        (parted(), [portal(*ends) for ends in pairwise([(5, 4.9), (6, 4.9), (6, 5.1), (5, 5.1), (5, 4.9)])], "1 ring"),
    ],
)
def test_a_door_lets_a_base_through_and_nothing_round_it(imported, walls, portals, said):
    board, notes = imported(line_of_sight=walls, portals=portals)
    assert_one_sound_door(board)
    assert said in notes


def test_a_wall_that_stops_just_short_of_another_is_joined_to_it(imported):
    board, _ = imported(line_of_sight=[line((0, 5), (7.8, 5)), line((8, 0), (8, 10))])
    assert not board.gaps() and not board.sight.clear((7.9, 4), (7.9, 6), 0)


def test_four_doors_round_a_room_stay_four(imported):
    board, _ = imported(portals=[portal(*ends) for ends in pairwise([(4, 4), (6, 4), (6, 6), (4, 6), (4, 4)])])
    assert len(board.plan.doors) == 4


def test_narrow_and_clear_portals_are_windows(imported):
    portals = [portal((1, 1), (1.76, 1), closed=True), portal((3, 1), (4, 1), closed=False), portal((6, 1), (7, 1))]
    board, notes = imported(line_of_sight=parted(), portals=portals)
    assert [round(dist(*window.points), 2) for window in board.plan.windows] == [0.76, 1]
    assert [(door.id, door.state) for door in board.plan.doors] == [("door-1", "closed")]
    assert notes.count("Guessed 1 window") == 2


@pytest.mark.parametrize("walls", ["line_of_sight", "objects_line_of_sight"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("frame", [((4.5, 5), (6.5, 5)), ((5, 5), (6, 5)), ((6, 5), (5, 5)), ((5.1, 5), (5.9, 5))])
def test_a_door_wins_over_its_frame_in_any_order(imported, frame, order, walls):
    portals = [portal(*frame, closed=False), portal((5, 5), (6, 5))][::order]
    board, _ = imported(portals=portals, **{walls: parted(min(5, frame[0][0]), max(6, frame[1][0]))})
    assert [(door.ends, door.state) for door in board.plan.doors] == [(((5, 5), (6, 5)), "closed")]
    assert board.paths.route((NORTH, SOUTH)).doors == 1 and board.paths.route((NORTH, SOUTH), locked=1) is None


@pytest.mark.parametrize(("right", "closed", "state"), [(6, False, "open"), (7, False, "open"), (5.85, True, "closed")])
def test_the_only_way_in_is_a_door(imported, right, closed, state):
    board, notes = imported(line_of_sight=parted(5, right), portals=[portal((5, 5), (right, 5), closed=closed)])
    assert_one_sound_door(board)
    assert board.plan.doors[0].state == state and not board.plan.windows
    assert "sealed ground off" in notes


def test_one_way_in_is_enough_and_other_doors_keep_their_ids(imported):
    portals = [portal((1, 5), (2, 5), closed=False), portal((5, 5), (7, 5), closed=False), portal((1, 1), (2, 1))]
    board, _ = imported(line_of_sight=[line((0, 5), (10, 5))], portals=portals)
    assert [(door.id, door.ends[0]) for door in board.plan.doors] == [("door-1", (1, 1)), ("door-2", (5, 5))]
    assert [window.points[0] for window in board.plan.windows] == [(1, 5)]


def test_a_way_in_may_be_a_portal_in_each_face_of_a_thick_wall(imported):
    walls = [line((0, y), (10, y)) for y in (5, 5.5)]
    board, _ = imported(line_of_sight=walls, portals=[portal((5, y), (6, y), closed=False) for y in (5, 5.5)])
    assert board.paths.route((NORTH, SOUTH)).doors == 0b11


def test_a_narrow_door_in_a_corner_is_widened_away_from_it(imported):
    walls = [line((0, 5), (5, 5)), line((5, 0), (5, 10)), line((5.92, 5), (10, 5))]
    board, _ = imported(line_of_sight=walls, portals=[portal((5, 5), (5.92, 5))])
    assert board.plan.doors[0].ends == ((5, 5), (6, 5)) and board.paths.route((NORTH, SOUTH))


def test_importing_again_keeps_the_old_map_and_its_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave.uvtt").write_text(json.dumps(export()))
    assert not invoke("import cave.uvtt -o cave.toml").stderr
    edited = (tmp_path / "cave.toml").read_text() + 'zones = [{ id = "exit", rect = [0, 0, 2, 2] }]\n'
    (tmp_path / "cave.toml").write_text(edited)
    (tmp_path / "cave.uvtt").write_text(json.dumps(export(image=encoded(picture(size=(30, 30))))))
    assert "the old cave.toml is now cave.bak" in invoke("import cave.uvtt -o cave.toml").stderr
    assert (tmp_path / "cave.bak").read_text() == edited
    assert load_map((tmp_path / "cave.bak").rename(tmp_path / "old.toml")).plan.image == picture()
    assert load_map(tmp_path / "cave.toml").plan.image == picture(size=(30, 30))


def test_where_every_wall_is_an_object_an_unclosed_portal_is_an_open_door(imported):
    board, _ = imported(format="1.0", objects_line_of_sight=parted(), portals=[portal((5, 5), (6, 5), closed=False)])
    assert_one_sound_door(board)
    assert board.plan.doors[0].state == "open"


def test_doors_too_small_for_a_base_are_reported(imported):
    assert "fits through 1 door" in imported(0.5, line_of_sight=parted(), portals=[portal((5, 5), (6, 5))])[1]


@pytest.mark.parametrize("image", ["", None, "C:\\Maps\\lost.png"])
def test_a_map_may_have_no_picture_and_no_walls(imported, tmp_path, image):
    board, notes = imported(image=image, line_of_sight=None)
    assert not board.plan.image
    assert "floor is plain" in notes
    assert "no walls" in notes
    assert len(list(tmp_path.glob("*.*"))) == 2


def test_a_named_picture_is_looked_for_only_beside_the_export(imported, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "floor.jpg").write_bytes(picture("jpg"))
    assert not imported(image=str(tmp_path / "art" / "floor.jpg"))[0].plan.image
    (tmp_path / "art" / "floor.jpg").rename(tmp_path / "floor.jpg")
    assert imported(image="C:\\Maps\\Floor.JPG")[0].plan.image == picture("jpg")


def test_another_picture_is_never_overwritten_and_our_own_is_used_again(imported, tmp_path):
    (tmp_path / "cave.png").write_bytes(b"mine")
    imported()
    assert imported(image="data:image/png;base64," + encoded(picture()))[0].plan.image == picture()
    assert (tmp_path / "cave.png").read_bytes() == b"mine"
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["cave-2.png", "cave.png"]


def test_a_picture_of_another_shape_is_reported(imported):
    assert "Stretched" in imported(size=(10, 20))[1]


def spoilt(data):
    return data[:45] + bytes(8) + data[53:]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Universal VTT"),
        ("[1, 2]", "not a Universal VTT"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps(export())[:-30], "cut short"),
        (json.dumps(export(size=(0, 5))), "map_size"),
        (json.dumps(export(size=(500, 5))), "Make a cell smaller"),
        (json.dumps(export(line_of_sight=7)), "line_of_sight: expected a list"),
        (json.dumps(export(line_of_sight=[[{"x": 1}]])), r"line_of_sight\[0\]: expected a point"),
        (json.dumps(export(line_of_sight=[line((1, float("nan")))])), "not a place"),
        (json.dumps(export(portals=[{"closed": True}])), r"portals\[0\].bounds"),
        (json.dumps(export(image=encoded(b"GIF89a and so on"))), "not a PNG"),
        (json.dumps(export(image=encoded(picture()[:-20]))), "cut short"),
        (json.dumps(export(image=encoded(spoilt(picture())))), "damaged"),
        (json.dumps(export(image=encoded(png(65_535, 65_535)))), "150 megapixels"),
        (json.dumps(export(lights=[0] * (uvtt.MOST_VALUES + 1))), "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_export_is_refused_and_leaves_nothing(tmp_path, text, cause):
    (tmp_path / "cave.uvtt").write_text(text)
    with pytest.raises(BadInput, match=f"cave.uvtt.*{cause}"):
        import_map(tmp_path / "cave.uvtt", tmp_path / "cave.toml")
    assert [path.name for path in tmp_path.glob("*.*")] == ["cave.uvtt"]


def test_too_many_segments_are_refused(imported, monkeypatch):
    monkeypatch.setattr(converting, "MOST_SEGMENTS", 1)
    with pytest.raises(BadInput, match="2 separate walls"):
        imported(line_of_sight=parted())
    with pytest.raises(BadInput, match="2 wall segments"):
        imported(line_of_sight=[line((1, 1), (5, 1), (5, 5))])


def test_a_map_that_cannot_be_written_takes_its_picture_with_it(imported, tmp_path, monkeypatch):
    def write(path, data):
        raise BadInput("the disk is full")

    monkeypatch.setattr(converting, "write_with_backup", write)
    with pytest.raises(BadInput):
        imported()
    assert [path.name for path in tmp_path.glob("*.*")] == ["cave.dd2vtt"]


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("cave.json", "odd.toml"):
        (tmp_path / name).write_text(json.dumps(export(line_of_sight=parted())), encoding="utf-16")
    assert document("import cave.json -o 'La grotte é.toml' --cell 1.5") == {"path": "La grotte é.toml", "notes": []}
    assert document("measure 'La grotte é.toml' 8.25,2 8.25,12")["path"] == 10
    for words, cause in (
        ("odd.toml -o odd.toml", "being imported"),
        ("cave.json -o cave.png", "must end in .toml"),
        ("cave.json -o lost/cave.toml", "no folder"),
        ("cave.json -o cave.toml --cell nan", "above 0"),
        ("lost.json -o cave.toml", "cannot be read"),
    ):
        result = invoke(f"import {words}")
        assert result.exit_code == 1
        assert cause in result.output
