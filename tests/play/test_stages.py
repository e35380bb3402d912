"""A mission of several stages, each on its own map, as one game."""

import json
import shutil

import pygame
import pytest

from skirmish.editing.live_build import PAUSE, LiveBuild
from skirmish.editing.references import referents
from skirmish.engine.questions import Order
from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import _checksum, read_save, write_save
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import parse_orders
from skirmish.files.scenarios.stages import MOST_STAGES
from skirmish.lab.heat import step_of
from skirmish.lab.stages import stages_of
from skirmish.lab.study import Study
from skirmish.lab.variants import axes_of, smallest_first
from skirmish.lab.workers import Workers
from skirmish.play.autosaves import first_difference, saved
from skirmish.play.match import Match
from skirmish.play.seats import Orders, seating
from skirmish.systems import system_named
from tests.cli.running import document, invoke
from tests.games import people
from tests.lab.samples import replayed
from tests.play.missions import ORDERS, PICTURES, SERIAL, SIZES, write_mission

YARD, VAULT = "next.scenario.", "next.scenario.next.scenario."
FAR = f"{YARD}map.size=[90,12]", f"{YARD}figures.vale.at=[89,1]", f"{YARD}turn_limit=1"
"""The yard cannot then be won."""


@pytest.fixture
def gate(monkeypatch, tmp_path):
    return write_mission(monkeypatch, tmp_path / "mission")


def loaded(gate, *changes):
    return load_scenario(str(gate), changes)


def ordered(game, text=ORDERS, turns=None):
    match = Match(game, seating(game.scenario, others="orders"), 1, Orders(parse_orders(text, game.scenario)))
    match.play(turns)
    return match


def facts_of(match):
    return match.scenario.facts(match.game.world)


def refusal(gate, *changes):
    with pytest.raises(BadInput) as error:
        loaded(gate, *changes)
    return str(error.value)


def rewrite(path, old, new):
    """Gives the line that the new text ends on."""
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new), "utf-8")
    return (text[: text.index(old)] + new).count("\n") + 1


def test_each_stage_has_its_own_map_and_picture(gate):
    game = loaded(gate)
    assert tuple(stage.board.plan.size for stage in game.scenario.stages) == SIZES
    assert game.pictures == PICTURES == game.changed([f"{YARD}doors.stable.state=open"]).pictures


def test_a_game_runs_through_every_stage_and_keeps_the_facts_of_each(gate):
    facts = facts_of(ordered(loaded(gate, "figures.vale.brawn=2")))
    assert [facts[fact] for fact in ("result", "stage", "turn", "vale.brawn")] == ["agents", 3, 3, 2]
    assert {"porter.status", "groom.status", "clerk.status", "stable.state"} <= set(facts)


def test_the_turn_limit_counts_from_the_start_of_the_stage_and_the_clock_runs_on(gate):
    first = "turn 2\nvale move 11,4"
    early, late = ordered(loaded(gate), first, 3), ordered(loaded(gate), first)
    assert early.scenario.presenter.scene(early.game.world).clock == "Turn 3 of 5"
    assert [facts_of(late)[fact] for fact in ("result", "stage", "turn")] == ["timeout", 2, 5]


@pytest.mark.parametrize(("change", "stage"), [("next.when=never", 1), (f"{YARD}next.when=never", 2)])
def test_a_mission_can_be_cut_short(gate, change, stage):
    facts = facts_of(ordered(loaded(gate, change)))
    assert (facts["result"], facts["stage"]) == ("agents", stage)


def test_a_getaway_can_follow_the_last_stage(gate):
    match = ordered(loaded(gate, f"{VAULT}next={{when=win, scenario=border-run}}"), turns=3)
    assert (facts_of(match)["stage"], facts_of(match)["vale.pilot"]) == (4, 70)
    assert [stage.name for stage in stages_of(match.scenario)] == ["The Gate", "The Yard", "The Vault", "The getaway"]


def test_an_order_for_someone_of_another_stage_is_dropped_with_the_reason(gate):
    events = ordered(loaded(gate), "clerk move 3,3", 1).game.events()
    assert [event.detail for event in events if "dropped" in event.text] == ["That is not in this stage."]


def test_a_change_reaches_any_stage_and_its_map(gate):
    changes = (f"{VAULT}figures.clerk.cool=5", f"{YARD}doors.stable.state=locked", f"{VAULT}map.size=[18,24]")
    for game in (loaded(gate, *changes), loaded(gate).changed(changes)):
        _, yard, vault = game.scenario.stages
        assert (vault.start.pieces["clerk"].cool, vault.board.plan.size) == (5, (18, 24))
        assert yard.board.plan.doors[0].state == "locked"


def test_a_stage_can_be_swapped_and_the_rest_keep_their_boards(gate):
    game = loaded(gate)
    short = game.changed([f"next.scenario={gate.parent / 'later' / 'vault.toml'}"])
    assert short.pictures == PICTURES[::2]
    assert [stage.board for stage in short.scenario.stages] == [stage.board for stage in game.scenario.stages[::2]]


def test_the_dials_name_the_stages_and_a_shared_rule_is_set_in_all(gate):
    dials = {dial.key: dial for dial in loaded(gate, f"{YARD}next.when=never").scenario.tuning.choices()}
    assert dials["next.when"].label == "Then: The Yard"
    assert dials[f"{YARD}next.when"].choices == (("never", "Skip it"), ("win", "Play it"))
    assert dials["rules.fog"].also == (f"{YARD}rules.fog", f"{VAULT}rules.fog")


def test_a_save_from_any_step_opens_and_plays_on_without_the_files(gate, tmp_path):
    game = loaded(gate)
    whole = replayed(game, seating(game.scenario), 1)
    shutil.rmtree(gate.parent)
    assert (whole.game.world.stage, first_difference(whole.game)) == (2, None)
    for steps in range(len(whole.game.journal) + 1):
        part = Match(game, whole.seats, 1, game=whole.game.fork())
        part.game.go_to(part.game.position._replace(steps=steps))
        write_save(tmp_path / "game.json", saved(part))
        save = read_save(tmp_path / "game.json")
        Match(save.loaded, save.seats, save.seed, game=save.game).play()
        assert save.game.journal == whole.game.journal
    assert save.loaded.pictures == PICTURES == save.loaded.changed([f"{VAULT}map.size=[18,24]"]).pictures


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda save: save["scenario"]["next"]["scenario"].update(map="villa"), r"give a \[map\] table"),
        (lambda save: save["scenario"]["next"].update(scenario="border-run"), "expected a table"),
        (lambda save: save["journal"][0]["changes"].update(stage=2), "its stages are out of order"),
        (lambda save: save.update(later_images=["AAAA"]), "not a PNG"),
    ],
)
def test_a_spoilt_save_is_refused_and_opens_no_other_file(gate, tmp_path, spoil, words):
    write_save(path := tmp_path / "game.json", saved(ordered(loaded(gate))))
    stages = json.loads(path.read_text())["stages"]
    spoil(stages[0])
    path.write_text(json.dumps({"format": 1, "stages": stages, "checksum": _checksum(stages)}))
    with pytest.raises(BadInput, match=words):
        read_save(path)


def test_undo_goes_back_across_a_join(gate):
    match = people(loaded(gate), 1)
    match.play()
    match.give(Order("move", points=((11, 4),)))
    match.play()
    assert match.game.world.stage == 1
    match.undo()
    assert (match.game.world.stage, match.game.world.pieces["vale"].at) == (0, (2, 4))


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("vault.toml", "cool = 6", "cool = true", "figures.vale.cool: expected a number"),
        ("vault.toml", "size = [16, 24]", "size = [16, 24]\nflor = 1", "map.flor: unknown key"),
        ("vault.toml", '"vault.png"', '"none.png"', "map.image: "),
        ("vault.toml", 'target = "goal"', 'target = "gaol"', 'objectives.in.target: there is no zone "gaol"'),
        ("yard.toml", "maps/ground.toml", "maps/grund.toml", 'map: There is no file "maps/grund.toml"'),
        ("yard.toml", '"win"', '"won"', 'next.when: there is no kind of win "won"'),
        ("yard.toml", '"vault"', '"safe"', 'next.scenario: There is no file "safe"'),
        ("yard.toml", '"vault"', '"halcyon"', "next.scenario: a scenario of HEIST"),
        ("yard.toml", '"win"', '"win"\nsides = { agents = "antagonists" }', "next.sides: the mission goes on with"),
        (
            "yard.toml",
            '"vault"',
            '"../gate"',
            "next.scenario: the stages would go round for ever: gate → yard → gate",
        ),
        ("maps/ground.toml", '"stable"', '"stable"\nstate = "ajar"', "doors.stable.state: "),
    ],
)
def test_a_fault_in_a_later_stage_is_traced_to_its_file_and_line(gate, file, old, new, words):
    path = gate.parent / "later" / file
    line = rewrite(path, old, new)
    assert f"{path}, line {line}: {words}" in refusal(gate)


def test_the_faults_of_all_the_stages_are_told_at_once(gate):
    for path in (gate, gate.parent / "later" / "vault.toml"):
        rewrite(path, "brains", "brians")
    assert refusal(gate).count("unknown key") == 2


@pytest.mark.parametrize("change", [f"{VAULT}turn_limit=0", f"{YARD}doors.stable.state=ajar", f"{YARD}next.when=no"])
def test_a_faulty_change_to_a_later_stage_is_laid_at_the_change(gate, change):
    assert refusal(gate, change).startswith(f"--set {change}: ")


def test_stages_written_in_place_are_traced_and_limited(gate):
    stage = (gate.parent / "later" / "vault.toml").read_text("utf-8").replace('image = "vault.png"\n', "")

    def write(count):
        text = stage
        for number in range(1, count):
            head = YARD * number
            inner = stage.replace("[[f", f"[[{head}f").replace("[[o", f"[[{head}o").replace("[map", f"[{head}map")
            text += f'\n[{head.removesuffix(".scenario.")}]\nwhen = "win"\n[{head[:-1]}]\n{inner}'
        gate.write_text(text, "utf-8")

    write(MOST_STAGES)
    assert len(loaded(gate).scenario.stages) == MOST_STAGES
    line = rewrite(gate, f"[{VAULT}map]", f"[{VAULT}map]\nflor = 1")
    assert f"line {line}: {VAULT}map.flor: unknown key" in refusal(gate)
    write(MOST_STAGES + 1)
    assert f"a game has at most {MOST_STAGES} stages" in refusal(gate)


def test_check_warns_of_a_gap_in_a_later_map(gate):
    rewrite(gate.parent / "later" / "maps" / "ground.toml", "[[20, 5], [20, 7]]", "[[20, 5.3], [20, 7]]")
    assert "ground.toml, line 6: walls: a gap" in invoke(f"check '{gate}'").output


def test_run_odds_and_render_follow_the_stages(gate, tmp_path):
    (orders := tmp_path / "orders").write_text(ORDERS)
    save, picture = tmp_path / "game.json", tmp_path / "board.png"
    assert document(f"odds '{gate}' --orders '{orders}' --turns 3")["facts"]["stage"] == {"3": "1"}
    log = document(f"run '{gate}' --orders '{orders}' --turns 2 --save '{save}'")["log"]
    assert log[-3:] == ["The Yard is won", "The Vault begins", "On to the vault."]
    invoke(f"render '{save}' -o '{picture}' --size 240")
    assert pygame.image.load(picture).size == (160, 240)
    assert document(f"run '{save}' --orders '{orders}'")["facts"]["result"] == "agents"
    assert "own picture" in invoke(f"render '{gate}' -o '{gate.parent / 'later' / 'vault.png'}'").output


@pytest.mark.parametrize("changes", [("turn_limit=5",), (f"{VAULT}turn_limit=7", f"{YARD}doors.stable.state=open")])
def test_a_changed_copy_in_another_folder_is_the_same_mission(gate, tmp_path, changes):
    game = loaded(gate, *changes)
    write_changed(game, copy := tmp_path / "copy.toml")
    ours, theirs = ([(stage.file, stage.board.plan) for stage in each.scenario.stages] for each in (game, loaded(copy)))
    assert ours == theirs
    assert ("The Yard" in copy.read_text("utf-8")) == changes[0].startswith(YARD)


def test_the_lab_counts_and_maps_each_stage_from_data_alone(gate):
    game = loaded(gate, *FAR)
    shutil.rmtree(gate.parent)
    study = Study(game, seating(game.scenario), 1, 4, heat=True)
    with Workers(1) as workers:
        list(study.work(workers))
    counts = [(stage["name"], stage["reached"], stage["won"]) for stage in study.document()["stages"]]
    assert counts == [("The Gate", 4, 4), ("The Yard", 4, 0), ("The Vault", 0, 0)]
    layers = study.base.layers
    assert [layers[key].total for key in ("won", "lost", "next-won", "next-lost", "next-next-lost")] == [4, 0, 0, 4, 0]
    spot = layers["next-lost"].spots()[0]
    played = replayed(game, study.seats, study.base.seed_of(spot.game)).game
    assert played.journal[step_of(spot, game.scenario, played)].world.stage == 1


def test_a_worker_needs_no_file_that_a_variant_names(gate):
    game = loaded(gate)
    study = Study(game, seating(game.scenario), 1, 2)
    study.add_variants([[f"{VAULT}map=maps/ground"], [f"next.scenario={gate.parent / 'later' / 'vault.toml'}"]])
    shutil.rmtree(gate.parent)
    with Workers(1) as workers:
        list(study.work(workers))
    assert [batch.share().hits for batch in study.variants] == [2, 2]


def test_balance_tells_of_each_stage_in_its_summary_and_report(gate, tmp_path):
    output = invoke(
        f"balance '{gate}' --games 2 --jobs 1 --bot agents=careful --report '{tmp_path / 'report.html'}'"
    ).output
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "The Vault" in output and "getaway" not in output + page
    assert page.count("<h2>Routes that won") == 3 and "Stage by stage" in page


def test_tuning_tells_a_later_stages_own_value_from_a_change(gate):
    ways = smallest_first(loaded(gate), axes_of([f"{VAULT}turn_limit=9,3,4"]))
    assert ways == [(), (f"{VAULT}turn_limit=4",), (f"{VAULT}turn_limit=9",)]


def test_the_editor_checks_the_later_stages_once_a_drag_ends(gate):
    tree = Document.read(gate).data
    watch = LiveBuild(tree, gate.parent)
    rewrite(gate.parent / "later" / "vault.toml", "brains", "brians")
    watch.update(moved := tree | {"turn_limit": 4}, 0, held=True)
    assert (watch.built.scenario.file.turn_limit, watch.faults) == (4, ())
    watch.update(moved, PAUSE)
    assert "vault.toml, line 17" in watch.faults[0].text and watch.built.scene.tokens


def test_the_editor_offers_what_can_follow(gate):
    offered = dict(referents(SERIAL, {"name": "Countdown"}, ("next", "scenario")))
    assert (offered["villa-volkov"], offered["border-run"]) == ("scenario", "chase")
    assert not {"countdown", "halcyon"} & set(offered)
    assert {kind for _, kind in referents(system_named("heist"), {}, ("next", "scenario"))} == {"chase"}
