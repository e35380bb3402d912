"""Sneaking, Exposure, hacking, tasks and hazards."""

import pytest

from skirmish.engine.questions import Order
from skirmish.engine.values import percent
from tests.pointman.missions import TORSO, agent, enemy, fight, sneak, totals
from tests.positions import cover, wall, zone

PASSIVE = {"passive_guards": True}
AWAY = enemy(at=(150, 10))
PASSER_BY = {"id": "pat", "side": "civilians", "npc": "civilian", "at": [10, 14]}


@pytest.mark.parametrize(
    ("at", "ground", "total"),
    [
        (18, {}, 5),
        (15, {}, 3),
        (18, {"cover": [cover("soft", 11, 8, 1, 4)]}, 9),
        (18, {"zones": [zone("yard", 8, 8, 4, 4)], "dark": ["yard"]}, 7),
    ],
)
def test_circumstances_count_two_each(at, ground, total):
    game = sneak(agent(), enemy(at=(at, 10), facing=270), rules=PASSIVE, **ground).play("", dice=[3])
    assert totals(game) == [f"{total} against 5"]


def test_crossing_a_cone_is_one_check_a_turn_and_failing_ends_the_turn():
    figures = (agent(at=(10, 8)), agent("al", (5, 20)), enemy(at=(18, 10), facing=270))
    table = sneak(*figures, rules=PASSIVE)
    assert totals(table.play("ann move 10,12", dice=[3])) == ["5 against 5"]
    game = table.play("ann move 10,12", "", dice=[2, 1, 6])
    assert game.asked("turn") == ["ann", "bob", "ann", "al"]


def test_a_move_preview_gives_the_odds_of_the_whole_turn():
    guards = (enemy(at=(18, 10), facing=270, skills=["perception"]), enemy("cy", (14, 22), patrol=[[14, 22], [14, 16]]))
    table = sneak(agent(at=(10, 2), skills=["stealth"]), *guards)
    shown = table.preview(Order("move", (), ((11, 6.5),)))
    assert shown.rows[0].value == percent(table.odds("ann move 11,6.5")["alarm"][True]) != "0%"


@pytest.mark.parametrize("skills", [[], ["stealth"]])
def test_a_move_past_two_guards_is_previewed_as_forking_every_die_would_have_it(skills):
    guards = (enemy(at=(18, 10), facing=270, skills=["perception"]), enemy("cy", (18, 12), facing=270))
    table = sneak(agent(at=(10, 6), skills=skills), *guards)
    forked = table.odds("ann move 11,10.5")["alarm"][True]
    # Forking leaves out the runs of sixes that are rarer than one in a hundred million.
    assert 0 < forked < 1
    assert table.preview(Order("move", (), ((11, 10.5),))).danger == pytest.approx(forked, abs=1e-5)


def test_a_garrotte_holds_its_victim_quiet_until_he_breaks_free():
    table = sneak(agent(weapons=["garrotte"]), enemy(at=(11, 10), facing=90))
    held = table.play("ann strike bob", dice=[4, TORSO, 2, 6, 1, 3])
    assert (held.bob.hp, held.alarm) == (6, None)
    assert table.play("ann strike bob", dice=[4, TORSO, 2, 1, 1]).alarm == "A failed takedown"


def test_a_garrotte_needs_him_unaware():
    fight(agent(weapons=["garrotte"]), enemy(at=(11, 10))).play("", "ann strike bob garrotte", refused="unaware")


@pytest.mark.parametrize(
    ("orders", "others", "alarm"),
    [
        ("ann reveal suppressor", [], None),
        ("", [], "Gunfire"),
        ("ann reveal suppressor", [enemy("cy", (24, 10), facing=270)], "A takedown seen"),
        ("ann reveal suppressor", [enemy("cy", (34, 10), patrol=[[34, 10], [25, 10]])], "Found a body"),
    ],
)
def test_a_kill_stays_quiet_only_if_nobody_hears_or_sees(orders, others, alarm):
    game = sneak(agent(), enemy(facing=90), AWAY | {"id": "far"}, *others).play(
        f"{orders}; ann shoot bob", dice=[5, TORSO, 5, 5]
    )
    assert (game.bob.status, game.alarm) == ("dead", alarm)


@pytest.mark.parametrize(("die", "alarm"), [(1, None), (6, "A failed bluff")])
def test_a_bluffed_guard_ignores_him(die, alarm):
    table = sneak(agent(talents=["devilish charm"]), enemy(at=(14, 10), facing=270))
    assert table.play("ann bluff bob", dice=[die, 1]).alarm == alarm


@pytest.mark.parametrize(("genre", "exposure"), [("ace", 2), ("ronin", 0), ("miranda rights", 0)])
def test_each_public_turn_brings_exposure_where_the_genre_has_it(genre, exposure):
    game = fight(agent(), enemy(), PASSER_BY, genre=genre).play(*["ann shoot bob"] * 2, dice=[1, 1])
    assert game.ann.exposure == exposure


def test_a_disguise_spares_him():
    game = fight(agent(gear=["disguise kit"]), enemy(), PASSER_BY).play("ann shoot bob", dice=[1, 1])
    assert (game.ann.disguised, game.ann.exposure) == (True, 0)


def test_a_camera_brings_the_alarm_and_counts_once():
    table = sneak(agent(), AWAY, cameras=[{"id": "eye", "at": [20, 10], "facing": 270}])
    game = table.play("ann move 11,10", "ann move 10,10", dice=[6, 6, 1])
    assert (game.alarm, game.ann.exposure) == ("On camera", 1)


def test_miranda_rights_has_no_concealment_and_a_lone_wolf_no_group():
    fight(agent(weapons=[]), enemy(), genre="miranda rights").play("ann reveal pistol", refused="nothing concealed")
    game = fight(agent(), enemy(), genre="lone wolf").play("ann borrow", refused="0 points")
    assert game.ann.hp == 9 + 4 * 3


def net(*more, hacker=None, **system):
    terminals = [{"id": "core", "at": [11, 10], "rating": 3, **system}, *more]
    goal = {"id": "in", "kind": "use", "target": "core"}
    return sneak(agent(skills=["hacking"], computer=2, **hacker or {}), AWAY, terminals=terminals, objectives=[goal])


def test_a_hack_deals_the_computers_rating_and_the_margin():
    assert net().play("ann hack core", dice=[4]).facts["core.wounds"] == 9 - 2 - 2
    game = net().play("ann hack core", "ann hack core", dice=[4, 5])
    assert (game.result, game.grade) == ("agents", "silent")


def test_a_miss_brings_ice_which_fights_in_its_turn_and_crashes_the_computer():
    game = net().play("ann hack core", "ann hack core", dice=[1, 1, 6, 3], refused="restarted")
    assert (game.alarm, game.facts["core.ice"], game.ann.computer_wounds) == ("A failed hack", True, 2)
    game = net(silent=True).play("ann hack core", "ann restart", "ann hack core", dice=[1, 3, 4, 2, 1])
    assert (game.alarm, game.facts["core.wounds"]) == (None, 7)


def test_ice_cannot_reach_someone_who_has_unplugged():
    assert net(silent=True).play("ann hack core; ann move 6,10", dice=[1]).ann.computer_wounds == 0


def test_a_program_fries_the_computer_for_good_and_so_ends_the_mission():
    hound = {"id": "hound", "at": [12, 10], "rating": 2, "guards": "core"}
    net(hound).play("ann hack hound", refused="not a System")
    game = net(hound, silent=True).play("ann hack core", dice=[1, 1, 4])
    assert (game.ann.dossier.computer, game.result) == (0, "opposition")


def test_hacker_nought_cannot_use_a_computer():
    net(hacker={"hacker": 0}).play("ann hack core", refused="Hacker 0")


def test_an_advanced_computer_adds_three():
    game = net(hacker={"gear": ["advanced hacking computer"]}).play("ann hack core", dice=[1])
    assert totals(game) == ["9 against 7"]


def test_a_safe_keeps_its_item_until_it_is_opened():
    safe = {"id": "safe", "at": [11, 10], "skill": "security", "difficulty": "challenging", "safe": True}
    table = fight(
        agent(gear=["safe cracker"]), AWAY, terminals=[safe], items=[{"id": "file", "at": [11, 10], "inside": "safe"}]
    )
    table.play("ann take file", refused="in the safe")
    assert table.play("ann use safe", "ann take file", dice=[4]).facts["file.holder"] == "ann"


@pytest.mark.parametrize(
    ("orders", "dice", "state", "alarm"),
    [
        ("ann pick gate", [5], "locked", None),
        ("ann reveal lockpicks; ann pick gate", [4], "closed", None),
        ("ann reveal lock charge; ann blow gate", [], "open", "A lock blown"),
    ],
)
def test_locks(orders, dice, state, alarm):
    ground = {"walls": [wall((13, 0), (13, 9)), wall((13, 11), (13, 24))]}
    ground["doors"] = [{"id": "gate", "points": [[13, 9], [13, 11]], "state": "locked"}]
    game = sneak(agent(), AWAY, **ground).play(orders, dice=dice)
    assert (game.facts["gate.state"], game.alarm) == (state, alarm)


def hazard(kind, ann=None, **more):
    ground = {"zones": [zone("pit", 12, 0, 0.1 if kind == "fall" else 2, 24)]}
    return fight(agent(hp=30, **ann or {}), AWAY, hazards=[{"zone": "pit", "kind": kind, **more}], **ground)


@pytest.mark.parametrize("kind", ["fire", "suffocation"])
def test_fire_and_suffocation_do_a_die_each_turn(kind):
    assert hazard(kind).play("ann move 13,10", "", dice=[2, 6, 1]).ann.hp == 30 - 2 - 7


@pytest.mark.parametrize(
    ("gear", "dice", "hp"), [([], [3, 1, 2], 27), (["climbing gear"], [3], 30), (["grapnel belt"], [], 30)]
)
def test_a_fall_is_a_die_for_three_yards(gear, dice, hp):
    assert hazard("fall", {"gear": gear}, yards=6).play("ann move 14,10", "", dice=dice).ann.hp == hp


@pytest.mark.parametrize(("kind", "pointman", "lost"), [("mild poison", 3, 2 + 1), ("lethal poison", 7, 2 + 2)])
def test_poison_goes_on_until_a_pointman_check(kind, pointman, lost):
    game = hazard(kind, {"pointman": pointman}).play("ann move 15,10", "", "", "", dice=[2, 3, 4])
    assert (game.ann.hp, game.ann.poison) == (30 - lost, "")


def test_a_freed_captive_is_escorted_out():
    captive = PASSER_BY | {"captive": True, "at": [10, 12]}
    goal = {"id": "out", "kind": "escort", "target": "pat", "to": "van"}
    table = sneak(agent(), captive, AWAY, zones=[zone("van", 4, 10, 3, 4)], objectives=[goal])
    assert table.play("ann free pat", "pat move 6,12").result == "agents"


def test_a_camera_tests_an_agent_once_a_turn_whether_or_not_he_moves():
    table = sneak(agent(thief=6), AWAY, cameras=[{"id": "eye", "at": [20, 10], "facing": 270}])
    game = table.play("ann move 11,10", "", dice=[5, 4])
    assert (totals(game), game.alarm) == (["9 against 9", "8 against 9"], "On camera")
    assert table.preview(Order("pass")).rows[0].value == "67%"


def test_a_garrotte_that_fate_turns_aside_holds_nobody():
    table = sneak(agent(weapons=["garrotte"]), enemy(at=(11, 10), facing=90, hp=2, fate=1))
    game = table.play("ann strike bob; bob cheat", dice=[5, TORSO, 3])
    assert (game.ann.strangling, game.bob.hp, game.alarm) == ("", 2, "A failed takedown")


def test_a_patrol_through_a_fire_is_burnt():
    ground = {"zones": [zone("pit", 101, 8, 1, 4)], "hazards": [{"zone": "pit", "kind": "fire"}]}
    assert sneak(agent(), enemy(at=(99, 10), patrol=[[110, 10]]), **ground).play("", dice=[4]).bob.hp == 7
