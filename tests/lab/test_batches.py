import multiprocessing
import subprocess
import sys
import weakref
from collections import Counter

import numpy as np
import pytest

import skirmish
from skirmish.ai.random_bot import random_bot
from skirmish.engine.events import Alerted
from skirmish.engine.questions import PASS, Order
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab import work
from skirmish.lab.batch import Batch
from skirmish.lab.heat import step_of
from skirmish.lab.work import Played, Worker, game_seed
from skirmish.lab.workers import Workers
from tests.lab.samples import CAREFUL, begun, finished, replayed, timeless

LOUD = ['figures.vale.weapons=["smg"]', "figures.gate-guard.at=[8, 12]", "figures.gate-guard.facing=300"]


def test_results_sum_to_n_and_are_the_same_for_any_number_of_jobs():
    def study(jobs):
        made = begun("job", 14, seed=5, changes=LOUD, heat=True)
        made.add_variants([["rules.guard_sight=3"], ["doors.back-door.state=locked"]])
        return finished(made, jobs)

    one, three = study(1), study(3)
    assert timeless(one.document()) == timeless(three.document())
    assert all(batch.results.total() == batch.grades.total() == 14 for batch in three.batches)
    for key, layer in one.base.layers.items():
        assert np.array_equal(layer.counts, three.base.layers[key].counts)
        assert layer.spots() == three.base.layers[key].spots()
    assert not multiprocessing.active_children()


def test_no_two_games_share_a_seed():
    assert len({game_seed(seed, number) for seed in range(20) for number in range(500)}) == 10_000


def test_a_game_replays_move_for_move(monkeypatch):
    journals = {}

    def recording(loaded, seats, seed, strategy):
        match = replayed(loaded, seats, seed)
        journals[seed] = match.game.journal
        return match

    monkeypatch.setattr(work, "played", recording)
    study = finished(begun("job", 6, changes=LOUD, heat=True))
    for number in reversed(range(6)):
        seed = study.base.seed_of(number)
        assert replayed(load_scenario("job", LOUD), study.seats, seed).game.journal == journals[seed]


def test_a_hot_spot_names_a_game_that_made_it():
    study = finished(begun("job", 20, changes=LOUD, heat=True))
    layer = study.base.layers["alarm"]
    assert layer.total == layer.counts.sum() == study.base.alarms.hits > 0
    assert 0 < sum(spot.share for spot in layer.spots()) <= 1 + 1e-9
    for spot in layer.spots():
        game = replayed(study.loaded, study.seats, study.base.seed_of(spot.game)).game
        (alarm,) = (e for e in game.journal[step_of(spot, study.scenario, game)].events if isinstance(e, Alerted))
        assert np.hypot(*np.subtract(alarm.at, spot.at)) < layer.reach + 0.1
    assert study.base.layers["won"].total + study.base.layers["lost"].total == 20


def test_ground_watched_is_the_cone_and_stops_at_a_wall():
    sentry = 'figures.gate-guard={id="gate-guard", rank="goon", at=[16, 12], facing=270}'
    layer = finished(begun("job", 3, changes=[sentry, "turn_limit=1"], heat=True)).base.layers["watched"]
    assert layer.spot_at((13.5, 12)).share == 1
    assert layer.spot_at((10, 12)) is None
    assert layer.spot_at((19, 12)) is None


@pytest.mark.parametrize("cool", [2, 4])
def test_sampled_results_agree_with_exact_odds(cool, monkeypatch):
    """The bots are steady ones that stand and fire, so that the dice are all that there is to count."""
    duel = skirmish.load("duel", {"figures.vale.cool": cool})

    def steady(setting, view, question, key):
        shot = Order("shoot", ("gate" if question.figure == "vale" else "vale",))
        return shot if "shoot" in question.verbs and not question.refusal(shot) else Order(PASS)

    monkeypatch.setattr(type(duel.scenario), "bots", lambda self, side: {"careful": steady})
    exact = skirmish.odds(duel, "vale shoot gate\ngate shoot vale")
    assert exact.exact and len(exact.facts["result"]) > 1
    sampled = skirmish.balance(duel, 1500, bots=CAREFUL)
    for result, count in sampled["results"].items():
        chance = float(exact.facts["result"].get(result, 0))
        assert abs(count / 1500 - chance) <= 3.5 * (chance * (1 - chance) / 1500) ** 0.5


def test_a_game_that_fails_is_counted_apart_with_its_seed(monkeypatch):
    bad = {game_seed(0, 2), game_seed(0, 7)}
    monkeypatch.setattr(work, "played", lambda *game: 1 / 0 if game[2] in bad else replayed(*game[:3]))
    document = finished(begun(games=10)).document()
    assert (document["games"], sum(document["results"].values()), document["errors"]) == (10, 8, 2)
    assert {fault["seed"] for fault in document["failed"]} == bad


def test_a_shift_is_judged_game_against_game():
    study = begun()

    def batch(wins):
        made = Batch(study.scenario, study.base.job, 100)
        for number in range(100):
            made.add(Played(result="agents" if number < wins else "antagonists"))
        return made

    shift = batch(60).shift_from(batch(50))
    assert shift.value == pytest.approx(0.1) and shift.clear
    assert not batch(51).shift_from(batch(50)).clear


def test_a_style_that_does_as_well_as_care_is_warned_of(monkeypatch):
    study = begun("job", 20, changes=["figures.gate-guard.present=false"])
    careful = study.scenario.bots("agents")["careful"]
    bots = {"careful": careful, "twin": careful, "random": random_bot}
    monkeypatch.setattr(type(study.scenario), "bots", lambda self, side: bots)
    study.add_styles(20)
    (warning,) = finished(study).warnings()
    assert "twin style does as well as careful play" in warning


@pytest.mark.parametrize("name", ["first-night", "villa-volkov", "countdown", "pier-four", "room-service", "the-eyrie"])
def test_every_single_change_and_the_ends_of_every_slider_are_accepted(name):
    loaded = load_scenario(name)
    ends = [
        f"{lever.key}={value:g}"
        for lever in loaded.scenario.tuning.sliders()
        for value in (lever.span.least, lever.span.most)
    ]
    tweaks = [tweak.assignment for tweak in loaded.scenario.tuning.changes()]
    assert not Counter(tweaks) - Counter(set(tweaks))
    for change in ends + [change for change in tweaks if not change.startswith("doors.")]:
        loaded.changed([change])


def test_a_missions_later_stages_have_their_changes_ranked_too():
    loaded = load_scenario("cold-reading")
    last = loaded.scenario.stages[-1]
    tweak = next(tweak for tweak in loaded.scenario.tuning.changes() if tweak.label.startswith(f"{last.title}: "))
    changed = loaded.changed([tweak.assignment]).scenario
    assert [a.file == b.file for a, b in zip(loaded.scenario.stages, changed.stages, strict=True)] == [
        True,
        True,
        False,
    ]


def test_a_board_is_kept_across_variants_unless_the_map_changes():
    loaded, boards, worker = load_scenario("job"), [], Worker()
    for change in ("turn_limit=2", "doors.back-door.state=open", "rules.guard_sight=4"):
        boards.append(worker.do(Recipe.of(loaded, [change]), lambda built: built.loaded.scenario.board).result)
    assert boards[0] is boards[2] is not boards[1]
    assert loaded.changed(["turn_limit=2"]).scenario.board is loaded.scenario.board


def test_a_local_worker_that_dies_loses_no_game():
    study = begun(games=600)
    with Workers(2) as workers:
        steps = study.work(workers)
        while not study.base.played:
            next(steps)
        multiprocessing.active_children()[0].kill()
        for _ in steps:
            pass
    assert timeless(study.document()) == timeless(finished(begun(games=600)).document())


def test_playing_a_batch_imports_nothing_that_draws():
    program = (
        "import sys, skirmish; assert 'numpy' not in sys.modules; skirmish.balance('duel', 2); "
        "assert not {'pygame', 'matplotlib', 'jinja2', 'distributed'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_api_plays_the_game_that_the_batch_counted():
    won = skirmish.balance("duel", 12, bots=CAREFUL, vary={"figures.vale.cool": [1, 9]})
    games = Counter(skirmish.play("duel", seed=game_seed(0, number)).facts["result"] for number in range(12))
    assert games == +Counter(won["results"])
    assert [variant["set"] for variant in won["variants"]] == [{"figures.vale.cool": 1}, {"figures.vale.cool": 9}]
    with pytest.raises(skirmish.BadInput, match="turn_limit"):
        skirmish.load("duel", {"turn_limt": 3})


@pytest.mark.skipif(sys.platform != "linux", reason="Workers are forked only on Linux")
@pytest.mark.parametrize(
    ("threads", "polite", "inherited"), [(0, False, "True"), (1, False, "False"), (0, True, "False")]
)
def test_workers_are_forked_only_from_a_lone_thread_with_no_window(threads, polite, inherited):
    program = f"""
import sys, threading
from skirmish.play.executors import Local
sys.marked = True
for _ in range({threads}):
    threading.Thread(target=threading.Event().wait, daemon=True).start()
with Local(1, {polite}) as pool:
    print(pool.submit(eval, "hasattr(__import__('sys'), 'marked')").result())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == inherited


def test_a_new_worker_frees_what_an_earlier_one_learnt(monkeypatch):
    monkeypatch.setattr(work, "_LONG_SECONDS", 0)
    recipe = begun().base.job.recipe
    board = Worker().do(recipe, lambda built: weakref.ref(built.loaded.scenario.board)).result
    Worker().do(recipe, lambda built: None)
    assert board() is None
