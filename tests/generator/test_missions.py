import os
import re
import subprocess
import sys
import tomllib
from itertools import pairwise

import pytest

from skirmish.api import load, play
from skirmish.files.errors import BadInput
from skirmish.files.library import ASSETS
from skirmish.files.toml_writer import fresh_text
from skirmish.generator.missions import SYSTEMS, Foe, Person, draft_mission, shapes_of
from skirmish.generator.missions.books import words_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.templates import filled, worded
from skirmish.geometry.facing import faces_a_wall

# A house of four rooms in its grounds, with two entrances. Like an import, it has no zones and no names.
HOUSE = {
    "size": [28, 20],
    "walls": [
        {"points": [[12, 15], [6, 15], [6, 3], [24, 3], [24, 5]]},
        {"points": [[24, 7], [24, 15], [14, 15]]},
        {"points": [[15, 3], [15, 5]]},
        {"points": [[15, 7], [15, 11]]},
        {"points": [[15, 13], [15, 15]]},
        {"points": [[6, 9], [9, 9]]},
        {"points": [[11, 9], [19, 9]]},
        {"points": [[21, 9], [24, 9]]},
    ],
    "doors": [
        {"points": ends}
        for ends in (
            [[12, 15], [14, 15]],
            [[24, 5], [24, 7]],
            [[15, 5], [15, 7]],
            [[15, 11], [15, 13]],
            [[9, 9], [11, 9]],
            [[19, 9], [21, 9]],
        )
    ],
}
# Two rooms and no grounds: the least that holds a mission.
HUT = {
    "size": [10, 10],
    "walls": [{"points": [[5, 2], [5, 1], [1, 1], [1, 9], [9, 9], [9, 1], [5, 1]]}, {"points": [[5, 3], [5, 9]]}],
    "doors": [{"points": [[5, 2], [5, 3]]}],
}


def by_id(entries):
    return {entry["id"]: entry for entry in entries}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_mission_in_a_generated_place_has_two_ways_in_and_no_warning(system):
    mission = draft_mission(system, 9)
    loaded = mission.load()
    assert loaded.warnings() == []
    assert mission.story.ways == 2
    assert mission.story.place in mission.data["briefing"]
    board, team = loaded.scenario.board, next(iter(loaded.scenario.sides))
    theirs = {f.id for f in loaded.scenario.start.pieces.values() if f.side != team}
    posted = [f for f in mission.data["figures"] if "patrol" not in f and f["id"] in theirs]
    assert posted
    assert not any(faces_a_wall(board, tuple(f["at"]), f["facing"]) for f in posted)


@pytest.mark.parametrize(("system", "shape"), [(system, shape) for system in SYSTEMS for shape in shapes_of(system)])
def test_each_shape_of_each_book_stocks_a_map_that_has_no_zones(system, shape):
    mission = draft_mission(system, len(shape), map=HOUSE, shape=shape, pressure=0.8)
    assert mission.story.shape == shape
    assert mission.load().warnings() == []
    kinds = {goal["id"]: goal["kind"] for goal in mission.data["objectives"]}
    wanted = {"theft": "take", "rescue": "escort", "capture": "defeat", "meeting": "reach"}.get(shape, "use")
    assert (kinds["main"], kinds["away"]) == (wanted, "escape")
    assert not re.search(r"[\[\]{}|$]| the the |  ", mission.data["briefing"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_careful_play_wins_on_the_smallest_map_at_the_least_pressure(system):
    loaded = draft_mission(system, 1, map=HUT, shape="theft", pressure=0).load()
    assert any(play(loaded, seed=seed).facts["grade"] in ("silent", "loud") for seed in range(3))


def test_pressure_adds_to_the_same_mission():
    drafts = [draft_mission("spy-skirmish", 4, map=HOUSE, shape="theft", pressure=n / 3).data for n in range(4)]
    for easier, harder in pairwise(drafts):
        assert (easier["name"], easier["map"], easier["items"]) == (harder["name"], harder["map"], harder["items"])
        assert easier["turn_limit"] > harder["turn_limit"]
        assert easier["rules"]["guard_sight"] < harder["rules"]["guard_sight"]
        later = by_id(harder["figures"])
        for figure in easier["figures"]:
            assert later[figure["id"]]["at"] == figure["at"]
            assert later[figure["id"]].get("cool", 0) >= figure.get("cool", 0)
    assert len(drafts[0]["figures"]) < len(drafts[-1]["figures"])


def test_two_uses_of_a_ladder_step_up_at_different_pressures():
    def total(pressure):
        return sum(filled({"rising": [0, 1]}, {}, pressure, Lots(n)) for n in range(10))

    totals = [total(n / 20) for n in range(21)]
    assert totals == sorted(totals)
    assert (totals[0], totals[-1]) == (0, 10)
    assert len(set(totals)) > 5


def test_a_seed_gives_the_same_mission_in_another_process():
    code = "from skirmish.generator.missions import *; print(ascii(draft_mission('heist', 3, map='pawnshop')))"
    there = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert there.stdout.strip() == ascii(draft_mission("heist", 3, map="pawnshop"))


def test_a_users_map_is_left_alone_and_its_picture_is_found_from_anywhere(tmp_path):
    picture = (ASSETS.parent / "docs" / "table.png").read_bytes()
    (tmp_path / "house.png").write_bytes(picture)
    text = fresh_text({"format": 1, "image": "house.png"} | HOUSE)
    (tmp_path / "house.toml").write_text(text)
    mission = draft_mission("spy-skirmish", 2, map=tmp_path / "house.toml")
    assert (tmp_path / "house.toml").read_text() == text
    (tmp_path / "elsewhere").mkdir()
    written = tmp_path / "elsewhere" / "job.toml"
    written.write_text(fresh_text(mission.data), "utf-8")
    assert tomllib.loads(written.read_text("utf-8")) == mission.data
    assert load(written).scenario.board.plan.image == picture


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"map": {"size": [20, 20]}}, "no room for a mission on this map, since it has no walls"),
        ({"map": {"size": [5, 5], "walls": [{"points": [[2, 0], [2, 3]]}]}}, "only 25 of its squares"),
        ({"map": HOUSE | {"doors": [], "walls": [{"points": [[9, 5], [9, 9]]}]}, "shape": "meeting"}, "share a wall"),
        ({"map": "villa-volkov"}, "no map of that name"),
        ({"map": HOUSE, "kind": "bank"}, "not both"),
        ({"shape": "thef"}, 'Did you mean "theft"'),
        ({"pressure": 1.5}, "from 0 to 1"),
        ({"pressure": float("nan")}, "from 0 to 1"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(given, words):
    with pytest.raises(BadInput, match=words):
        draft_mission("spy-skirmish", 1, **given)


def test_a_kept_team_goes_and_is_asked_for_no_tool_that_it_lacks():
    members = [{"name": name, "pointman": 4, "hacker": 3, "thief": 3} for name in ("Eve", "Ned", "Uma")]
    mission = draft_mission("pointman", 1, map=HOUSE, shape="hack", team={"name": "Nine", "members": members})
    loaded = mission.load()
    assert {"Eve", "Ned", "Uma"} <= {figure.name for figure in loaded.scenario.start.pieces.values()}
    assert loaded.warnings() == []
    assert not any(ready["name"] in mission.data["briefing"] for ready in mission.data["figures"][:3])


def test_a_villain_and_his_lieutenant_can_be_given():
    villain, second = (
        Person("Lady Wren", "Wren", True, {"hair": "bun"}, "who sings"),
        Person("Mr Oak", "Oak", False, {}),
    )
    foe = Foe("the Aviary", "teal", villain, second)
    mission = draft_mission("covert-ops", 1, map=HOUSE, shape="capture", pressure=1, foe=foe)
    figures = by_id(mission.data["figures"])
    assert by_id(mission.data["objectives"])["main"]["target"] == "wren"
    assert (figures["wren"]["look"]["hair"], figures["oak"]["name"]) == ("bun", "Mr Oak")
    assert "Lady Wren" in mission.data["briefing"]


def test_under_fog_the_briefing_tells_of_no_watcher_camera_or_twist():
    for seed in range(3):
        data = draft_mission("psirarchy", seed, map=HOUSE, shape="theft", pressure=1).data
        hidden = [f["name"] for f in data["figures"] if f["side"] == "opposition" and not f.get("knows")]
        assert hidden
        assert not any(word in data["briefing"] for word in (*hidden, "camera", "turn "))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_premise_can_be_told_and_fits_the_screen(system):
    names = ["org", "site", "city", "tonight", "dawn", "at_dawn", "he", "him", "his", "villain", "villain_about"]
    premises = words_of(system).premises
    assert {premise.shape for premise in premises} == set(shapes_of(system))
    for premise in premises:
        guest = {"rescue": "captive", "meeting": "visitor"}.get(premise.shape)
        own = [f"{guest}{form}" for form in ("", "_short", "_he", "_him", "_his")] if guest else []
        facts = dict.fromkeys((*names, *own), "x" * 32)
        assert "{site}" in premise.hook
        assert worded(premise.hook, facts, Lots()).endswith((".", "?"))
        assert all(len(worded(text, facts, Lots())) <= 120 for text in (*premise.titles, premise.blurb, premise.goal))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_reserves_wait_for_the_alarm_whether_or_not_there_is_a_wire(system):
    plain, wired = (draft_mission(system, 3, map=HOUSE, shape="theft", pressure=1, risk=risk) for risk in (0, 35))
    reserves, pieces = wired.data["triggers"][-1]["do"]["arrive"], plain.load().scenario.start.pieces
    assert reserves and not any(who in pieces and pieces[who].standing for who in reserves)


@pytest.mark.parametrize("shape", shapes_of("spy-skirmish"))
def test_a_risk_is_told_and_changes_nothing_that_a_plan_rests_on(shape):
    plain, wired = (draft_mission("spy-skirmish", 3, map=HOUSE, shape=shape, risk=risk) for risk in (0, 35))
    assert wired.load().warnings() == []
    assert "35%" in wired.data["briefing"] and "%" not in plain.data["briefing"]
    *others, wire = wired.data["triggers"]
    assert (wire["when"]["chance"], wire["do"]["alarm"]) == (35, True)
    assert wired.data | {"briefing": "", "triggers": others} == {"triggers": []} | plain.data | {"briefing": ""}
