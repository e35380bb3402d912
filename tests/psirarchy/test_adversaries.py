"""Watchers, Stalkers and Nulls, and the Assets and ordinary Talents that answer them."""

import pytest

from tests.positions import zone
from tests.psirarchy.positions import FULL, PARTITION, agent, bystander, operation, seen_by, watcher

SCAN = "ana psi mind-scan mark"


def stalker(name="grey", at=(40, 25), **keys):
    return watcher(name, at, role="stalker", **keys)


def test_crossing_a_cone_is_noticed_though_both_ends_are_outside_it():
    table = operation(agent(at=(17.6, 9)), watcher(facing=0))
    assert table.play("", dice=FULL).facts["notices"] == 0
    assert table.play("ana move 20,8.8 22.4,9", dice=FULL).facts["notices"] == 1


def test_a_watcher_counts_an_agent_once_and_three_notices_fail_the_operation():
    eyes = [watcher(f"w{n}", (20, 8 + 2 * n), 270) for n in range(3)]
    assert operation(agent(), *eyes[:2]).play("", "", "", dice=FULL).result == "none"
    assert operation(agent(), *eyes).play("", dice=FULL).result == "opposition"


def test_a_body_is_noticed_once():
    eyes = [watcher(f"w{n}", (28, 9 + 2 * n), 270) for n in range(2)]
    game = operation(agent(), watcher(), *eyes).play("ana psi psychic-strength mark", dice=FULL)
    assert (game.facts["notices"], game.alarm) == (1, "A body")


def test_only_a_roused_watcher_takes_orders_and_losing_every_agent_fails():
    table = operation(agent(), watcher(facing=270))
    game = table.play(*["mark strike ana"] * 3, dice=FULL, refused="after being roused")
    assert (game.ana.status, game.result) == ("unconscious", "opposition")


def test_stalkers_do_not_stack():
    game = operation(agent(), watcher(), stalker(), stalker("black", (44, 25))).play(SCAN, dice=FULL * 3)
    assert game.ana.points == 8 - 4


def test_the_penalty_ends_with_the_stalker():
    table = operation(agent(), watcher(), stalker(), assets=["security agency"])
    assert table.play(f"ana call grey security agency; {SCAN}", dice=FULL * 2).ana.points == 8 - 3


def test_a_stalker_rolls_on_arriving_and_pays_like_an_agent():
    comes = [{"when": {"event": "start", "delay": 2}, "do": {"arrive": ["grey"]}}]
    table = operation(agent(), watcher(), stalker(at=(15, 14), pk=1), triggers=comes)
    game = table.play(SCAN, "grey psi psychic-strength ana", dice=FULL * 2)
    assert (game.ana.points, game.ana.hits, game.grey.points) == (5, 1, 8 - 4)
    assert seen_by(table, game).pieces["grey"].points == 0


@pytest.mark.parametrize("power", ["mind-scan", "mental-probe", "neuro-location", "memory-editing", "psychic-strength"])
def test_no_power_touches_a_null(power):
    game = operation(agent(), watcher(role="null")).play(f"ana psi {power} mark", dice=FULL, refused="is a Null")
    assert game.ana.points == 8


@pytest.mark.parametrize("power", ["precognition", "remote-viewing 30,20"])
def test_no_esp_shows_a_null(power):
    table = operation(agent(), watcher(at=(30, 20), role="null"), **PARTITION)
    assert set(seen_by(table, table.play(f"ana psi {power}", dice=FULL)).pieces) == {"ana"}


def test_no_noise_draws_a_null():
    table = operation(agent(), watcher(at=(24, 10), role="null"), props=[{"id": "cup", "at": [16, 10]}])
    assert table.play("ana psi psychic-strength cup", dice=FULL).mark.at == (24, 10)


def test_a_null_without_a_mundane_answer_is_warned_of():
    (warning,) = operation(agent(talents=["thief"]), watcher(role="null")).scenario.warnings()
    assert (warning.place, "Criminal Contact" in warning.message) == (("figures", 1), True)
    assert operation(agent(talents=["assassin"]), watcher(role="null")).scenario.warnings() == []


def test_an_ordinary_talent_works_once_and_from_nearby():
    table = operation(agent(talents=["diplomat"]), watcher(role="null"), watcher("two", (20, 12)), bystander())
    assert table.play("ana call far diplomat", dice=FULL, refused="within 5.5″").far.standing
    game = table.play("ana call mark diplomat; ana call two diplomat", dice=FULL, refused="in this mission")
    assert (game.mark.standing, game.two.standing) == (False, True)


def test_an_obstacle_yields_only_to_its_tags():
    keys = {"assets": ["criminal contact"], **PARTITION}
    order, sealed = "ana call gate criminal contact", [{"id": "seal", "door": "gate", "tags": ["computer"]}]
    assert operation(agent(), bystander(), **keys).play(order, dice=FULL).facts["gate.state"] == "closed"
    assert operation(agent(), bystander(), obstacles=sealed, **keys).play(order, dice=FULL, refused="no help").turn == 1


def test_one_asset_refreshes_another_but_never_its_own_kind():
    assets = ["security agency", "investment firm", {"name": "Bank", "tags": ["refresh"]}]
    table = operation(agent(), watcher(role="null"), watcher("two", (20, 12), role="null"), bystander(), assets=assets)
    orders = "ana call mark security agency; ana refresh security agency; ana call two security agency"
    game = table.play(f"{orders}; ana refresh investment firm", dice=FULL, refused="does not itself refresh")
    assert (game.mark.standing, game.two.standing) == (False, False)


def test_an_informant_hushes_up_a_camera_s_sighting():
    camera = [{"id": "eye", "at": [19, 10], "facing": 270}]
    table = operation(agent(), bystander(), cameras=camera, assets=["police informant"])
    game = table.play("", "ana move 19,7.5; ana call ana police informant", dice=FULL)
    assert (game.alarm, game.facts["notices"]) == ("On camera", 0)


def test_a_hacker_finds_a_code_and_a_pilot_gets_away():
    goals = [{"id": "hack", "kind": "use", "target": "desk"}, {"id": "out", "kind": "escape", "target": "exit"}]
    keys = {"terminals": [{"id": "desk", "at": [18, 10], "coded": True}], "zones": [zone("exit", 0, 0, 3, 3)]}
    table = operation(agent(talents=["hacker", "pilot"]), bystander(), objectives=goals, **keys)
    assert table.play("ana call desk hacker; ana use desk; ana call ana pilot", dice=FULL).result == "cell"


def test_a_doctor_brings_an_agent_round():
    table = operation(agent(), agent("bo", (15, 14.5), talents=["doctor"]), watcher(facing=270), rules={"notices": 9})
    game = table.play("", "mark strike ana", "mark strike ana", "bo call ana doctor", dice=FULL * 2)
    assert ("Ana is out cold" in game.log, game.ana.status, game.ana.hits) == (True, "active", 2)
