"""Changing a draft, and finding its problems."""

from pathlib import Path

import pytest

from skirmish.editing.adding import opening, stamped, stencils_of
from skirmish.editing.draft import open_draft, starter
from skirmish.editing.fields import fields_of, spec_at, top_fields
from skirmish.editing.references import referents, removed, renamed
from skirmish.editing.review import build, build_ground, doubts
from skirmish.editing.shapes import Finder, transformed
from skirmish.editing.tree import get, put
from skirmish.systems import SYSTEMS, system_named
from tests.games import SCENARIOS

SPY = system_named("spy-skirmish")
VALE = {"id": "vale", "rank": "agent", "at": [2, 2]}


def table(*figures, walls=(), **keys):
    plan = {"format": 1, "size": [30, 20], "walls": [{"points": points} for points in walls]}
    return starter("spy-skirmish", plan) | {"figures": [VALE, *figures], **keys}


def reviewed(tree):
    built = build(tree, build_ground(tree), Path())
    return built, (*built.faults, *doubts(tree, built.ground.board, Path()))


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_shipped_scenario_builds_with_no_problem(name):
    tree = open_draft(name).tree
    built = build(tree, build_ground(tree), Path())
    assert (built.faults, bool(built.scene.tokens)) == ((), True)


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_stencil_of_every_system_makes_something_that_the_rules_accept(name):
    system, tree = system_named(name), starter(name)
    for n, stencil in enumerate(stencils_of(system)):
        at = (2.5 + n % 8 * 4, 2.5 + n // 8 * 5)
        spec = spec_at(system, (stencil.key, 0, "at"))
        tree, place = stamped(system, tree, stencil, "" if not spec else at if spec.kind == "spot" else "1")
        if stencil.draws:
            tree = put(tree, (*place, stencil.draws), [list(at), [at[0], at[1] + 2]])
    assert reviewed(tree)[0].faults == ()


def test_forms_come_from_the_models():
    heist = system_named("heist")
    assert "silenced pistol" in spec_at(SPY, ("figures", 0, "weapons", 0)).choices
    assert "Lockpick" in spec_at(heist, ("roles", "guard", "tools", 0)).choices
    cool, briefing = spec_at(SPY, ("figures", 0, "cool")), spec_at(SPY, ("briefing",))
    assert (cool.kind, cool.least, cool.most, cool.whole, briefing.kind) == ("number", 1, 10, True, "text")
    assert [spec_at(SPY, ("rules", key)).default for key in ("fog", "guard_arc")] == [False, 90]


def test_a_figure_in_a_wall_is_a_problem_at_his_place_and_the_rest_keep_their_cones():
    stuck, gate = (
        {"id": "stuck", "rank": "goon", "at": [10, 5]},
        {"id": "gate", "rank": "goon", "at": [20, 5], "guard": "static"},
    )
    built, (fault,) = reviewed(table(stuck, gate, walls=[[[10, 0], [10, 9]]]))
    assert (fault.at, fault.fatal, "in a wall" in fault.text) == ((10, 5), True, True)
    assert [token.id for token in built.scene.tokens if token.cone] == ["gate"]


def test_a_patrol_over_fifteen_inches_is_a_problem():
    walker = {"id": "walker", "rank": "goon", "at": [5, 9], "guard": "mobile", "patrol": [[5, 9], [25, 9]]}
    (fault,) = reviewed(table(walker))[1]
    assert (fault.at, "15" in fault.text) == ((5, 9), True)


def test_a_hairline_gap_and_a_goal_out_of_reach_are_shown_where_they_are():
    film, goal = {"id": "film", "at": [25, 5]}, {"id": "take", "kind": "take", "target": "film"}
    faults = reviewed(table(walls=[[[10, 0], [10, 9]], [[10, 9.15], [10, 20]]], items=[film], objectives=[goal]))[1]
    assert [(round(fault.at[0]), round(fault.at[1]), fault.fatal) for fault in faults] == [
        (25, 5, False),
        (10, 9, False),
    ]


@pytest.mark.parametrize("junk", [3, "x", [], [1], {"a": 1}, [[1, 2], "x"], True])
def test_a_file_that_holds_junk_anywhere_still_builds(junk):
    whole = table(walls=[[[10, 0], [10, 9]]])
    for place in (
        ("figures",),
        ("figures", 0),
        ("figures", 0, "at"),
        ("map", "size"),
        ("map", "walls"),
        ("map", "walls", 0, "points"),
        ("doors",),
    ):
        built, faults = reviewed(put(whole, place, junk))
        assert faults or junk in ([], {"a": 1}) or built.scenario


def test_a_door_cuts_its_wall_and_both_parts_keep_the_material():
    tree = put(table(walls=[[[0, 5], [10, 5], [10, 9]]]), ("map", "walls", 0, "material"), "steel")
    plan = opening(tree, Finder(), "doors", (6, 5.05), (4, 5))[0]["map"]
    assert plan["doors"] == [{"id": "door", "points": [[4, 5], [6, 5]]}]
    assert plan["walls"] == [
        {"points": points, "material": "steel"} for points in ([[0, 5], [4, 5]], [[6, 5], [10, 5], [10, 9]])
    ]


def test_a_new_id_is_followed_by_what_names_it_and_only_by_that():
    goals = [{"id": "film", "kind": "take", "target": "film"}, {"id": "last", "kind": "survive", "after": ["film"]}]
    tree = renamed(SPY, table(items=[{"id": "film", "at": [5, 5]}], objectives=goals), ("items", 0, "id"), "reel")
    assert (tree["objectives"][0]["target"], tree["objectives"][1]["after"]) == ("reel", ["film"])
    assert referents(SPY, tree, ("objectives", 0, "target")) == [("reel", "item")]


def test_a_circle_takes_its_roads_with_it():
    tree = removed(system_named("covert-ops-chase"), starter("covert-ops-chase"), ("circles", 2))
    assert tree["roads"] == [{"between": ["1", "2"]}]


def test_scaling_takes_the_table_and_all_on_it_and_moving_takes_a_patrol_along():
    tree = put(
        table({"id": "w", "rank": "goon", "at": [5, 9], "patrol": [[5, 9], [8, 9]]}),
        ("map", "cover", 0),
        {"rect": [1, 2, 3, 4]},
    )
    doubled = transformed(SPY, tree, (), scale=2)
    assert [get(doubled, p) for p in (("map", "size"), ("map", "cover", 0, "rect"), ("figures", 0, "at"))] == [
        [60, 40],
        [2, 4, 6, 8],
        [4, 4],
    ]
    assert get(transformed(SPY, tree, ("figures", 1), (1, -1)), ("figures", 1, "patrol")) == [[6, 8], [9, 8]]
    assert tree["map"]["size"] == [30, 20]


def reference_keys(key, spec):
    if spec.kind == "reference" or (spec.kind == "table" and not spec.choices):
        yield key
    for name, inner in fields_of(spec.model).items() if spec.model else [(key, spec.inner)] * bool(spec.inner):
        yield from reference_keys(name, inner)


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_key_that_names_something_offers_things_of_every_kind(name):
    system, tree = system_named(name), starter(name) | {"oddities": [{"id": "odd"}]}
    keys = {key for top in top_fields(system).items() if top[0] != "next" for key in reference_keys(*top)}
    for key in keys - {"system", "image", "picture"}:
        assert ("odd", "odditie") not in referents(system, tree, (key,)), key


@pytest.mark.parametrize("name", [name for name in SYSTEMS if system_named(name).mapped])
def test_an_empty_table_does_not_hide_other_problems(name):
    def faults(tree):
        return [fault.text[:11] for fault in build(tree, build_ground(tree), Path()).faults]

    assert faults(starter(name)) == ["Nobody is h"]
    assert faults(starter(name) | {"turn_limit": 0}) == ["Nobody is h", "Turn limit:"]
