"""Each of the twelve powers on the table."""

import pytest

from skirmish.engine.scene import Ghost
from tests.positions import zone
from tests.psirarchy.positions import FULL, PARTITION, agent, bystander, operation, scene_of, seen_by, watcher

ROUNDS = {"at": (30, 10), "patrol": [[30, 10], [45, 10]]}
CUP = {"id": "cup", "at": [16, 10], "grams": 10}


def ghosts(table, game):
    scene = scene_of(table, game)
    return [m.at for m in (*scene.marks, *(mark for _, mark in scene.details)) if isinstance(m, Ghost)]


def test_mind_scan_shows_a_patrol_that_fog_keeps_secret():
    table = operation(agent(), watcher(**ROUNDS))
    assert seen_by(table, table.play("", dice=FULL)).pieces["mark"].duty is None
    assert ghosts(table, table.play("ana psi mind-scan mark time=100", dice=FULL)) == [(40, 10), (45, 10), (30, 10)]


@pytest.mark.parametrize(("turns", "known"), [(10, True), (11, False)])
def test_100_seconds_are_ten_turns(turns, known):
    table = operation(agent(), watcher())
    game = table.play("ana psi mind-scan mark time=100", *[""] * (turns - 1), dice=FULL)
    assert bool(seen_by(table, game).pieces["mark"].duty) == known


def test_mental_probe_learns_a_code_that_opens_a_door():
    table = operation(agent(at=(16, 10)), watcher(at=(16, 14), facing=180, knows=["gate"]), **PARTITION)
    assert table.play("ana use gate", dice=FULL, refused="code is known").facts["gate.state"] == "locked"
    game = table.play("ana psi mental-probe mark; ana use gate", dice=FULL)
    assert (game.ana.points, game.facts["gate.state"]) == (8 - 4, "closed")


@pytest.mark.parametrize(("words", "found", "points"), [("", True, 4), ("distance=10", False, 5)])
def test_neuro_location_finds_a_mind_only_within_reach(words, found, points):
    table = operation(agent(), watcher(at=(30, 20)), **PARTITION)
    game = table.play(f"ana psi neuro-location mark {words}", dice=FULL)
    assert ("mark" in seen_by(table, game).pieces, game.ana.points) == (found, points)


def test_memory_editing_cancels_a_sighting_and_calms_the_watcher():
    table = operation(agent(), watcher(facing=270))
    assert table.play("", dice=FULL).facts["notices"] == 1
    game = table.play("", "ana psi memory-editing mark; ana move 19,7.5", dice=FULL)
    assert (game.facts["notices"], game.mark.roused, game.ana.points) == (0, 0, 5)


def test_an_older_sighting_takes_more_time_to_erase():
    game = operation(agent(), watcher(facing=270)).play("", "", "ana psi memory-editing mark", dice=FULL)
    assert (game.facts["notices"], game.ana.points) == (0, 4)


def test_remote_viewing_lifts_the_fog_round_a_point():
    cameras = [{"id": "near", "at": [31, 22]}, {"id": "distant", "at": [44, 3]}]
    table = operation(agent(), watcher(at=(30, 20)), bystander(), cameras=cameras, **PARTITION)
    view = seen_by(table, table.play("ana psi remote-viewing 32,20", dice=FULL))
    assert (set(view.pieces), [thing.id for thing in view.ledger.things]) == ({"ana", "mark"}, ["near"])


def test_precognition_shows_where_unseen_watchers_will_be_but_they_cannot_be_named():
    table = operation(agent(), watcher(**ROUNDS), **PARTITION)
    game = table.play("ana psi precognition time=100", "ana psi mind-scan mark", dice=FULL, refused="no such figure")
    assert ghosts(table, game)[0] == table.play("", "", "", dice=FULL).mark.at


def test_psychometry_pays_for_how_far_back_it_reads():
    table = operation(agent(), bystander(), props=[CUP | {"recalls": ["gate"], "ago": 600}], **PARTITION)
    game = table.play("ana psi psychometry cup", dice=FULL)
    assert (game.world.ledger.codes, game.ana.points) == (("gate",), 8 - 3)


@pytest.mark.parametrize(("metres", "found"), [(10, {"near"}), (100, {"near", "film"})])
def test_dowsing_finds_cameras_and_the_goal_through_walls(metres, found):
    keys = {"cameras": [{"id": "near", "at": [21, 12], "facing": 90}], "items": [{"id": "film", "at": [40, 5]}]}
    table = operation(
        agent(), bystander(), zones=[zone("vault", 30, 0, 18, 9) | {"name": "Vault"}], **keys, **PARTITION
    )
    game = table.play(f"ana psi dowsing distance={metres}", dice=FULL)
    assert {token.id for token in scene_of(table, game).tokens} == {"ana", "gate", *found}


@pytest.mark.parametrize(("keys", "cost"), [({}, 5), ({"pk": 1, "talents": ["psychic strength"]}, 3)])
def test_psychic_strength_squeezes_a_heart_at_ten_metres(keys, cost):
    game = operation(agent(**keys), watcher()).play("ana psi psychic-strength mark", dice=FULL)
    assert (game.mark.status, game.ana.points) == ("unconscious", 8 - cost)


def test_a_hit_needs_a_line_of_sight():
    table = operation(agent(), agent("bo", (25, 5)), watcher(at=(25, 10), facing=180), **PARTITION)
    assert table.play("ana psi psychic-strength mark", dice=FULL * 2, refused="line of sight").mark.standing


def test_psychic_strength_clears_a_doorway_that_is_no_lock():
    crate = [{"id": "crate", "door": "gate", "kind": "weight", "grams": 20_000}]
    table = operation(agent(), bystander(), obstacles=crate, **PARTITION)
    game = table.play(
        "ana psi remote-manipulation gate; ana psi psychic-strength gate", dice=FULL, refused="locked door"
    )
    assert (game.facts["gate.state"], game.ana.points) == ("closed", 8 - 7)


def test_a_noise_draws_a_watcher_who_then_goes_back_to_his_post():
    table = operation(agent(at=(5, 25)), watcher(at=(24, 10)), props=[CUP])
    assert table.play("ana psi psychic-strength cup", dice=FULL).mark.at[0] == pytest.approx(19, abs=0.3)
    mark = table.play("ana psi psychic-strength cup", "", dice=FULL).mark
    assert (mark.at, mark.facing) == ((24, 10), 90)


def test_psychic_shield_stops_hits_while_it_lasts():
    table = operation(agent(), watcher(facing=270))
    game = table.play("", "ana psi psychic-shield; mark strike ana", "mark strike ana", dice=FULL)
    assert ("Ana’s Psychic Shield stops the hit" in game.log, game.ana.hits) == (True, 1)


def test_pyrokinesis_burns_out_a_camera():
    table = operation(agent(), bystander(), cameras=[{"id": "eye", "at": [19, 10], "facing": 270}])
    game = table.play("ana psi pyrokinesis eye", dice=FULL)
    assert (game.facts["eye.disabled"], game.facts["notices"], game.ana.points) == (True, 0, 8 - 4)


def test_a_fire_holds_watchers_for_some_turns():
    table = operation(agent(at=(2, 28)), watcher(at=(29, 10)), props=[CUP])
    assert table.play("ana psi pyrokinesis cup", "", "", "", dice=FULL).mark.at[0] < 19


def test_remote_manipulation_opens_a_lock_and_throws_a_switch_unseen():
    switch = {"id": "switch", "at": [21, 12], "grams": 10, "do": {"say": "Click."}}
    table = operation(agent(), bystander(), terminals=[switch], **PARTITION)
    game = table.play("ana psi remote-manipulation gate", "ana psi remote-manipulation switch", dice=FULL)
    assert (game.facts["gate.state"], "Click." in game.log, game.ana.points) == ("closed", True, 8 - 4 - 3)


def test_a_peek_finds_the_things_beyond_the_door():
    keys = {**PARTITION, "cameras": [{"id": "eye", "at": [30, 10], "facing": 90}], "rules": {"guards_react": True}}
    table = operation(agent(at=(19.5, 10)), bystander(), **keys)
    assert "eye" not in table.play("", dice=FULL).world.ledger.found
    assert "eye" in table.play("ana peek gate", dice=FULL).world.ledger.found
