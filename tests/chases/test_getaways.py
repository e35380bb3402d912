"""A job and the chase that follows it, as one game."""

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import first_difference, saved
from skirmish.play.match import Match
from tests.chases.charts import FAIL, PASS, chase_data, percent
from tests.covert_ops import fights
from tests.games import bots, shipped
from tests.heist.positions import Position as Job
from tests.heist.positions import crook, npc, robbery
from tests.positions import zone
from tests.spy.positions import Position as Mission
from tests.spy.positions import agent

ALARM = [{"when": {"event": "start"}, "do": {"alarm": True}}]
STEAL, RUN = "ada take gem", "ada move 1.5,5.5; bo move 1.5,7.5"


def job(when="loud", triggers=ALARM, **chase):
    crew = (crook(body=12), crook(5, 7, "bo", body=15, mind=11, weapons=["Glock 17"]))
    return Job(*crew, npc(30), triggers=triggers, next={"when": when, "scenario": chase_data(**chase)}, **robbery())


def test_the_best_driver_drives_on_the_chance_of_his_driving_check():
    game = job().play(STEAL, RUN, "")
    assert (game.result, game.facts["stage"], game.turn) == ("none", 2, 3)
    assert [game.facts[fact] for fact in ("bo.pilot", "ada.pilot", "bo.soldier", "bo.bp")] == [79, 55, 45, 26]
    assert (game.world.ledger.cars[0].crew, "mav" in game.world.pieces) == (("bo", "ada"), False)


def test_an_agents_scores_come_from_his_cool_and_brawn():
    goals = [{"id": "out", "kind": "escape", "target": "exit"}]
    position = Mission(
        agent(2, 2), alarm=True, zones=[zone("exit", 0, 0, 4, 4)], objectives=goals, next={"scenario": chase_data()}
    )
    facts = position.play("", "").facts
    assert [facts[f"vale.{name}"] for name in ("pilot", "soldier", "dex", "bp", "bones")] == [70, 55, 63, 30, 1]


def test_an_operative_keeps_his_dossier_kit_bones_and_wounds():
    ann = fights.agent(dex=70, bones=2, weapons=["rifle"], armor="vest")
    goals = [{"id": "last", "kind": "survive", "turns": 1}]
    position = fights.fight(ann, fights.enemy(), objectives=goals, next={"scenario": chase_data()})
    game = position.play("bob shoot ann", "", dice=[1, 1, *PASS, 4, 4])
    assert [game.facts[fact] for fact in ("stage", "ann.dex", "ann.bp", "ann.bones", "ann.dr")] == [2, 70, 20, 2, 5]
    assert (game.ann.guns, game.ann.scores["bp"]) == ((("Rifle", 10),), 25)


@pytest.mark.parametrize(
    ("when", "triggers", "stage"), [("loud", [], 1), ("win", [], 2), ("silent", ALARM, 1), ("never", ALARM, 1)]
)
def test_the_chase_follows_only_the_kind_of_win_that_is_named(when, triggers, stage):
    facts = job(when, triggers).play(STEAL, RUN, "").facts
    assert (facts["stage"], facts["result"]) == (stage, "crew" if stage == 1 else "none")


def test_an_escape_keeps_the_jobs_sides_grade_and_take():
    position = job(holds={"d": "lost em"})
    game = position.play(STEAL, RUN, "us drive d", dice=[PASS])
    assert [game.facts[fact] for fact in ("result", "grade", "take")] == ["crew", "loud", 1000]
    assert position.scenario.presenter.verdict(game.world).title == "A loud job"
    assert position.scenario.kept(game.world)["money"] == 1000


def test_a_capture_loses_the_job_the_take_and_the_crew():
    position = job(them={"at": "c"})
    game = position.play(STEAL, RUN, "", dice=[PASS, FAIL])
    assert [game.facts[fact] for fact in ("result", "grade", "take")] == ["security", "loss", 0]
    assert position.scenario.presenter.verdict(game.world).title == "Caught in the getaway"
    assert position.scenario.kept(game.world) is None


def test_exact_odds_run_on_through_both_stages():
    assert job(holds={"d": "lost em"}).odds(STEAL, RUN, "us drive d")["result"]["crew"] == percent(80)


def test_the_chase_has_its_own_turn_limit():
    assert job(turn_limit=2).play(STEAL, RUN, "", "").result == "timeout"


def test_one_save_holds_both_stages_and_needs_no_file(tmp_path):
    matches = (bots(shipped("countdown"), seed) for seed in range(20))
    match = next(match for match in matches if not match.play() and match.game.world.prior)
    joint = next(n for n, entry in enumerate(match.game.journal) if entry.world.prior)
    for steps in (joint, joint + 1, joint + 9):
        part = Match(match.loaded, match.seats, match.seed, game=match.game.fork())
        part.game.go_to(part.game.position._replace(steps=steps))
        write_save(tmp_path / "game.json", saved(part))
        save = read_save(tmp_path / "game.json")
        Match(save.loaded, save.seats, save.seed, game=save.game).play()
        assert save.game.journal == match.game.journal
    assert first_difference(match.game) is None


def test_a_change_can_reach_into_the_chase():
    assert (
        shipped("countdown", "next.scenario.figures.major.score=12")
        .scenario.stages[1]
        .start.pieces["major"]
        .scores["pilot"]
        == 12
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("next.scenario=harbor-run", 'Did you mean "harbour-run"'),
        ("next.scenario=villa-volkov", "cannot follow another"),
        ("next.when=noisy", 'there is no kind of win "noisy"'),
        ("next.sides.agents=pursuers", "both sides are given the same part"),
        ("next.sides.crew=quarry", 'there is no side "crew"'),
        ("next.scenario.cars.jeep.driver=nobody", 'there is no figure "nobody"'),
        ("next=3", "expected a table"),
    ],
)
def test_a_faulty_next_is_refused(change, words):
    with pytest.raises(BadInput) as error:
        load_scenario("countdown", [change])
    assert words in str(error.value)


def test_a_fault_in_the_chases_own_file_is_traced_to_it(tmp_path):
    text = shipped("countdown").document.text.replace('"border-run"', '"mine.toml"')
    (tmp_path / "job.toml").write_text(text, "utf-8")
    (tmp_path / "mine.toml").write_text(shipped("border-run").document.text.replace('driver = "major"\n', ""), "utf-8")
    with pytest.raises(BadInput, match=r"mine.toml, line \d+: cars.jeep: the car \"jeep\" has no driver"):
        load_scenario(str(tmp_path / "job.toml"))
