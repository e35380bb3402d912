"""The best known way, and what the lab finds by it. The scenarios are tiny, since each is planned."""

import csv
from pathlib import Path

import pytest

import skirmish
from skirmish.ai.expert.briefing import briefings_of
from skirmish.ai.expert.expert import StageExpert
from skirmish.ai.expert.jobs import Job
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.ways import Way
from skirmish.engine.questions import Order
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.entrants import entrants_of
from skirmish.lab.footprints import has_stalled
from skirmish.lab.inquiry import carry_out
from skirmish.lab.lineup import lab_seating
from skirmish.lab.planning import raced
from skirmish.lab.report import write_report
from skirmish.lab.study import Study
from skirmish.lab.work import Played, Task
from skirmish.lab.workers import Workers
from skirmish.play.plans import Strategy, played
from skirmish.play.seats import seating
from tests.cli.running import document, invoke
from tests.files.samples import write
from tests.lab.samples import VAULT, begun, finished, timeless


@pytest.fixture(autouse=True)
def vault(folder):
    write(folder / "vault.toml", VAULT)


def studied(name="vault", games=12, changes=(), bots=(), **how):
    loaded = load_scenario(name, changes)
    return Study(loaded, lab_seating(loaded.scenario, bots), 0, games, **how)


def wins(found):
    return found["results"]["agents"] / found["games"]


def test_the_verdict_is_that_of_the_best_way_with_what_it_finds(hasty, folder):
    study = studied(heat=True)
    study.add_probes(8)
    found = finished(study).document()
    ladder = {rung["name"]: wins(rung) for rung in found["ladder"]}
    assert list(ladder) == ["random", "crude", "careful", "expert"] and found["at_least"]
    assert ladder["expert"] == wins(found) > 0.7 > ladder["random"]
    assert "console" in found["ways"][0]["name"] and found["ways"][0]["silent"] == found["grades"]["silent"]
    assert all(sum(each["results"].values()) == each["games"] for each in (*found["ways"], *found["ladder"]))
    assert {each["id"] for each in found["unused"]} == {"cupboard", "radio", "store"}
    worth = {each["label"]: each["shift"] for each in found["worth"]}
    assert worth["Console removed"] < -0.5 > worth["Vault door walled up"] and worth["Vale without ruthless"] == 0
    assert worth["Without the order “use”"] < -0.5
    assert [each["shift"] for each in found["nudges"]] == [0] * 4 and not found["warnings"]
    write_report(study, folder / "a.html")
    page = (folder / "a.html").read_text("utf-8")
    assert all(words in page for words in ("at least", "Ways in", "How much skill", "radio", "Console removed"))


def test_a_member_of_the_team_who_only_tags_along_is_unused(hasty, folder):
    write(
        folder / "vault.toml",
        VAULT.replace("figures = [", 'figures = [{ id = "bo", rank = "agent", at = [1, 7], brains = 1 },'),
    )
    assert [each.id for each in finished(studied()).unused() if each.kind == "team member"] == ["bo"]


@pytest.mark.parametrize("sharp", [False, True])
def test_the_other_ways_fight_as_well_as_the_best(sharp):
    scenario = load_scenario("vault").scenario
    briefings = briefings_of(scenario, "agents")
    best, other = (Way((Job((("vale", Order("use", (thing,))),), thing),)) for thing in ("console", "radio"))
    found = entrants_of(scenario, briefings, (), [Strategy()], [(best._replace(sharp=sharp), other)])
    assert [way.strategy.plan[0].sharp for way in found] == [sharp, sharp]


def test_planning_gives_the_same_for_any_number_of_jobs(folder):
    line = "balance vault --games 4 --vary cameras.eye.present=false --vary turn_limit=6,7 --csv"
    one, two = (document(f"{line} {jobs}.csv --jobs {jobs}") for jobs in (1, 2))
    assert timeless(one) == timeless(two) and Path("1.csv").read_bytes() == Path("2.csv").read_bytes()
    rows = list(csv.DictReader(Path("2.csv").read_text("utf-8-sig").splitlines()))
    facts = skirmish.play("vault", seed=int(rows[3]["seed"]), bots=one["bots"]).facts
    assert {name: rows[3][name] for name in ("turn", "vale.x")} == {n: f"{facts[n]:g}" for n in ("turn", "vale.x")}


def test_a_named_bot_is_measured_alone_and_the_expert_plans_once(hasty, monkeypatch):
    searches, find = [], StageExpert.find_ways
    monkeypatch.setattr(StageExpert, "find_ways", lambda *given: searches.append(None) or find(*given))
    for bot, count in (("careful", 0), ("expert", 1)):
        found = skirmish.balance("vault", 4, bots={"agents": bot})
        assert (found["at_least"], found["ways"], found["ladder"], found["unused"]) == (False, [], [], [])
        assert len(searches) == count


def test_where_two_play_the_opponent_is_the_expert():
    assert studied(changes=["players=2"]).seats == {"agents": "expert", "antagonists": "expert"}
    assert studied().seats == {"agents": "expert", "antagonists": "careful"}


def test_an_expert_opponent_plans_once_and_plays_as_he_would_at_the_table():
    duel = studied("duel", 8, ["players=2"], ["agents=careful"])
    assert finished(duel).base.job.strategy.opposing and not duel.base.job.strategy.plan
    games = [skirmish.play(duel.loaded, seed=duel.base.seed_of(n), bots=duel.seats).facts for n in range(8)]
    assert [game["result"] == "agents" for game in games] == [duel.base.is_won(n) for n in range(8)]


def test_a_written_plan_that_beats_the_expert_is_the_verdict_in_every_variant(hasty, monkeypatch, folder):
    orders = skirmish.solve("vault", 6)["orders"]
    monkeypatch.setattr(StageExpert, "find_ways", lambda *given: ())
    write(folder / "my-way.txt", orders)
    gone = '\'figures.sleepy={id="other", rank="goon", at=[7, 7], facing=180}\''
    write(folder / "vault.toml", f'{VAULT}\n[[plans]]\nname = "Idle"\norders = "turn 6\\nvale shoot sleepy"\n')
    found = document(f"balance vault --games 12 --jobs 1 --orders my-way.txt --vary {gone}")
    assert (found["ways"][0]["name"], found["ways"][0]["written"]) == ("My way", True)
    assert {"Idle", "Improvise"} < {way["name"] for way in found["ways"]}
    assert wins(found) == wins(found["variants"][0]) > 0.5


def test_a_variant_keeps_the_ways_that_it_could_not_have_found(hasty, monkeypatch):
    study = finished(studied())
    monkeypatch.setattr(StageExpert, "find_ways", lambda *given: ())
    study.add_variants([["figures.sleepy.present=false"]])
    assert finished(study).variants[0].share().value >= study.base.share().value > 0.7


@pytest.mark.parametrize(("change", "searches"), [("figures.sleepy.present=false", 1), ("turn_limit=1", 2)])
def test_a_variant_is_searched_again_only_if_its_best_way_falls_short(hasty, monkeypatch, change, searches):
    study, budgets = finished(studied()), []
    monkeypatch.setattr(StageExpert, "find_ways", lambda expert, budget: budgets.append(budget) or ())
    list(Workers(1).play([study.lineup.variant("Changed", 2, [change])]))
    assert budgets == [search.BUDGET // 3, search.BUDGET][:searches]


@pytest.mark.parametrize(("later", "first"), [(0.5, "holder"), (1.0, "lucky")])
def test_a_carried_way_gives_place_only_to_one_that_beats_it_again(later, first):
    def heat(entrant, games):
        def won(game):
            return entrant == "lucky" if game < 1000 else game % 2 == 0 or (entrant == "lucky" and later == 1)

        return Task(lambda built: [Run(won(game), False, 10) for game in games])

    assert carry_out(raced(Race(["holder", "lucky"]), heat, "holder", 24), None)[0] == first


def test_a_fault_in_the_search_is_told_and_the_rest_is_measured(monkeypatch):
    monkeypatch.setattr(StageExpert, "find_ways", lambda *given: 1 / 0)
    found = skirmish.balance("vault", 2)
    assert found["games"] == 2 and not found["errors"] and "ZeroDivisionError" in found["warnings"][0]


def test_solve_writes_orders_that_run_takes(hasty):
    text = invoke("solve vault --games 8 --jobs 1 -o best.txt").stdout
    assert "Vale: use the console" in text and "Wrote best.txt" in text
    again = Path("best.txt").read_text("utf-8").splitlines()[2].removeprefix("# ")
    assert document(f"run vault --orders best.txt {again}")["facts"]["grade"] == "silent"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("balance vault --orders mine.txt --bot agents=careful", "Leave one out"),
        ("balance vault --orders slip.txt", 'slip.txt, line 1: there is no figure "vael"'),
        ("balance vault --orders empty.txt", "it has no orders"),
        ("balance vault --orders mine.txt --csv mine.txt", "own inputs"),
        ("solve vault -o vault.toml", "own inputs"),
    ],
)
def test_bad_input_is_told_before_any_planning(line, words, folder):
    for name, text in {"mine": "vale pass", "slip": "vael pass", "empty": "# Soon"}.items():
        write(folder / f"{name}.txt", text)
    result = invoke(line)
    assert result.exit_code == 1 and words in result.stderr


def test_a_way_that_skips_most_of_a_scenario_is_a_trick(hasty):
    rooms = ", ".join(f'{{id="r{n}", name="Room {n}", rect=[{9 + n}, 6, 1, 2]}}' for n in range(6))
    changes = ["items.film.at=[3, 2]", "figures.sleepy.present=false"]
    changes.append(f'map.zones=[{{id="exit", rect=[0, 0, 2, 8]}}, {rooms}]')
    (trick, *_) = finished(studied(games=4, changes=changes)).tricks()
    assert "wins 100%" in trick.words and "never meets 6 of 6 rooms" in trick.words


def test_idling_to_the_end_is_a_stall_and_a_short_timeout_is_not():
    for limit, stalled in ((7, True), (2, False)):
        loaded = load_scenario("vault", [f"turn_limit={limit}"])
        match = played(loaded, seating(loaded.scenario), 0, Strategy(orders="turn 7\nvale pass"))
        assert match.game.world.grade == "timeout" and has_stalled(loaded.scenario, match.game) == stalled


def test_stalls_and_a_helpful_change_that_does_harm_are_warned_of():
    study = begun("vault", 40)
    study.add_single_changes(40)
    for batch in (study.base, *study.single_changes):
        for number in range(40):
            batch.add(
                Played(result="agents" if batch is study.base and number < 30 else "timeout", stalled=number > 34)
            )
    stalls, *harms = study.warnings()
    assert "stalled in 12%" in stalls and [harm.split("”")[0] for harm in harms] == ["“Sleepy removed", "“Eye removed"]


@pytest.mark.parametrize("name", ["first-night", "luckys-loans", "night-freight", "heron-lake", "the-ledger"])
def test_the_first_side_has_sliders_and_abilities_that_can_be_taken_away(name):
    loaded = load_scenario(name)
    tuning = loaded.scenario.stages[0].tuning
    for slider in next(iter(tuning.own_sliders().values())):
        changed = loaded.changed([f"{slider.key}={slider.value + slider.span.step}"])
        assert changed.scenario.start.pieces != loaded.scenario.start.pieces
    assert loaded.changed([next(tuning.denials()).assignment]).scenario.file != loaded.scenario.file
