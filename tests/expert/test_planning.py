"""The planner's parts, each on a mission too small to hide a fault."""

import pickle

import pytest

from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.jobs import FELLED, Job
from skirmish.ai.expert.race import Race, Run
from skirmish.ai.expert.routes import forecast
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.searching.repertoire import Repertoire
from skirmish.ai.expert.telling import deed, name_of, steps_of
from skirmish.engine.questions import Order
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.expert.test_puzzles import PUZZLES

FILES = {puzzle.stem: str(puzzle) for puzzle in PUZZLES}

TWO_DOORS = """
format = 1
system = "spy-skirmish"
turn_limit = 12
figures = [
    { id = "ada", name = "Ada", rank = "agent", at = [2, 3], brains = 5 },
    { id = "bo", name = "Bo", rank = "agent", at = [2, 9], brains = 4 },
]
items = [{ id = "film", at = [16, 6] }]
objectives = [{ id = "steal", kind = "take", target = "film" }]
[map]
size = [20, 12]
walls = [{ points = [[10, 0], [10, 2]] }, { points = [[10, 4], [10, 8]] }, { points = [[10, 10], [10, 12]] }]
doors = [
    { id = "north", points = [[10, 2], [10, 4]], state = "locked" },
    { id = "south", points = [[10, 8], [10, 10]], state = "locked" },
]
"""

PATROL = """
format = 1
system = "pointman"
turn_limit = 8
alarm = false
figures = [
    { id = "ada", side = "agents", at = [2, 2], pointman = 4, hacker = 5, thief = 1, fate = 0 },
    { id = "guard", side = "opposition", npc = "thug", hacker = 5, at = [8, 9], patrol = [[8, 9], [8, 1]] },
]
items = [{ id = "file", at = [19, 2] }]
objectives = [{ id = "steal", kind = "take", target = "file" }, { id = "hush", kind = "quiet" }]
[rules]
guard_sight = 3
[map]
size = [22, 10]
"""


def written(tmp_path, text, *changes):
    (tmp_path / "mission.toml").write_text(text, "utf-8")
    return load_scenario(str(tmp_path / "mission.toml"), changes)


def stage_of(loaded):
    return expert_of(loaded.scenario, next(iter(loaded.scenario.sides))).stages[0]


def played(loaded, seed, way=None):
    side = next(iter(loaded.scenario.sides))
    match = Match(loaded, seating(loaded.scenario, [f"{side}=expert"]), seed)
    match.plan = way and (way,)
    match.play()
    return match.game


def wins(loaded, way=None, games=20):
    return sum(played(loaded, seed, way).world.result == next(iter(loaded.scenario.sides)) for seed in range(games))


def answers(game):
    return [given.answer for entry in game.journal for given in entry.answers]


def test_a_way_is_told_in_words():
    stage = stage_of(load_scenario(FILES["camera-room"]))
    assert steps_of(stage.briefing, stage.best_way) == ["Vale: use the console", "Vale: take the film"]
    assert name_of(stage.briefing, stage.best_way) == "Use the console, take the film"


@pytest.mark.parametrize("name", ["tidy-up", "a-quiet-word", "the-loading-door"])
def test_a_way_is_plain_data_and_what_he_has_played_before_changes_no_game(name):
    first, second = load_scenario(FILES[name]), load_scenario(FILES[name])
    way = stage_of(first).best_way
    seasoned = [answers(played(first, seed)) for seed in range(8)]
    sent = pickle.loads(pickle.dumps(way))
    assert [answers(played(second, seed, sent)) for seed in reversed(range(8))] == seasoned[::-1]


def test_a_secret_changes_no_way():
    near = load_scenario(FILES["pea-souper"])
    unseen = set(near.scenario.start.pieces) - set(stage_of(near).briefing.start.pieces)
    moved = near.changed([f"figures.{who}.facing=45" for who in unseen])
    assert unseen
    assert stage_of(moved).find_ways() == stage_of(near).find_ways()


def test_he_plans_again_when_the_one_who_was_to_do_a_job_is_gone(tmp_path):
    loaded = written(tmp_path, TWO_DOORS)
    way = next(way for way in stage_of(loaded).find_ways() if {job.doers for job in way.jobs} == {("ada",)})
    without = loaded.changed(["figures.ada.present=false"])
    stage = stage_of(without)
    game = played(without, 0, way)
    assert game.world.result == "agents"
    match = Match(without, seating(without.scenario), 0)
    while not (match.game.question and stage.planner.practice.is_our_go(match.game.question)):
        match.tick()
    decision = stage.bot(way).decision(without.scenario.view(match.game.world, "agents"), match.game.question)
    assert (decision.job.doers, decision.job.verb) == (("bo",), "pick")


def test_nobody_stands_where_a_patrol_will_walk_into_him(tmp_path):
    loaded = written(tmp_path, PATROL)
    assert wins(loaded, stage_of(loaded).find_ways()[0]) == 20


@pytest.mark.parametrize("name", ["camera-room", "the-specialist"])
def test_a_timetable_does_as_well_where_nothing_strays(name, monkeypatch):
    foreseen = load_scenario(FILES[name])
    way = stage_of(foreseen).find_ways()[0]
    monkeypatch.setattr(forecast, "LARGE", 0)
    timed = load_scenario(FILES[name])
    assert stage_of(timed).planner.forecast.is_large
    assert wins(timed, way) >= wins(foreseen, way) - 1 >= 15


def test_with_no_way_to_be_found_he_improvises(tmp_path):
    sealed = TWO_DOORS.partition("walls = [")[0] + "walls = [{ points = [[10, 0], [10, 12]] }]"
    assert not stage_of(written(tmp_path, sealed)).best_way.planned


def test_he_spends_no_search_on_a_prize_whose_place_fog_hides():
    stage = stage_of(load_scenario("the-ledger"))
    begun = stage.planner.work
    assert search.find_ways(stage.planner, search.BUDGET) == []
    assert stage.planner.work - begun < 100


def test_a_thrown_thing_is_told_by_whom_it_is_meant_for(tmp_path):
    briefing = stage_of(written(tmp_path, PATROL)).briefing
    throw = Job((("ada", Order("throw", ("gas",), ((3, 0),))),), place=(4, 5), gains=frozenset({(FELLED, "guard")}))
    assert deed(briefing, throw) == "throw gas at Guard from 4,5"


def test_in_the_psirarchy_each_notice_takes_a_share_of_secrecy():
    stage = stage_of(load_scenario(FILES["second-sight"], ["rules.notices=4"]))
    start, heat = stage.planner.start, stage.planner.practice.heat
    noticed = start._replace(ledger=start.ledger._replace(notices=(("porter", "gia"),), alarm=True))
    assert (heat(start), heat(noticed)) == (0, 0.25)


def run_race(chances, **terms):
    """An entrant wins the games whose number, out of every hundred, is under its chance."""
    race = Race(list(chances), **terms)
    while heats := race.heats():
        for heat in heats:
            race.record(heat, [Run(game * 37 % 100 < chances[heat.entrant], False, 50) for game in heat.games])
    return race


def test_a_race_finds_the_best_wherever_it_starts_and_spends_least_on_the_worst():
    race = run_race({"poor": 10, "fair": 50, "hopeless": 0, "good": 70})
    assert race.standings()[:2] == ["good", "fair"]
    assert len(race.runs["hopeless"]) < len(race.runs["good"])
    assert sum(run.steps for runs in race.runs.values() for run in runs.values()) <= 60_000


def test_the_holder_wins_a_tie_and_loses_to_a_better():
    assert run_race({"new": 50, "old": 50}, holder="old").standings()[0] == "old"
    assert run_race({"new": 65, "old": 50}, holder="old").standings()[0] == "new"


def test_a_shot_is_worth_less_at_someone_who_has_cover(tmp_path):
    gun = 'figures=[{id="ada", rank="agent", at=[2, 3], cool=3, weapons=["silenced pistol"]}, '
    goon = '{id="goon", rank="goon", at=[6.5, 3], facing=90}]'

    def left_by_cover(*changes):
        planner = stage_of(written(tmp_path, TWO_DOORS, gun + goon, *changes)).planner
        starts = planner.waypoints(planner.start, planner.forecast.turns(planner.start))
        repertoire = Repertoire(planner, starts)
        return next(repertoire.planned(job).covered for job in repertoire.catalogue.jobs if job.verb == "shoot")

    assert left_by_cover("map.cover=[{rect=[5, 1, 0.6, 4]}]") < left_by_cover() == 1


BEHIND_A_GIANT = """
format = 1
system = "spy-skirmish"
turn_limit = 2
rules = { guard_sight = 30 }
figures = [
    { id = "ada", rank = "agent", at = [3.5, 1.5], brawn = 1, gadgets = ["dart"] },
    { id = "giant", rank = "henchman", at = [20.4, 2.3], facing = 90, brawn = 7 },
]
items = [{ id = "film", at = [40.2, 1.5] }]
objectives = [{ id = "steal", kind = "take", target = "film" }, { id = "hush", kind = "quiet" }]
[map]
size = [42, 4]
"""


def test_he_starts_no_melee_with_someone_whom_he_will_dart_next_turn(tmp_path):
    loaded = written(tmp_path, BEHIND_A_GIANT)
    way, *_ = search.find_ways(stage_of(loaded).planner, search.BUDGET)
    assert way.jobs[0].verb == "dart"
    assert played(loaded, 0, way).world.grade == "silent"


def test_a_way_by_another_door_is_raced_though_it_is_much_the_worse(tmp_path):
    watched = TWO_DOORS.replace(
        "brains = 4 },", 'brains = 4 },\n{ id = "eye", rank = "henchman", at = [6, 10], facing = 90, brawn = 7 },'
    )
    ways = search.find_ways(stage_of(written(tmp_path, watched, "rules.guard_sight=6")).planner, search.BUDGET)
    doors = [{door for job in way.jobs for door in job.doors} for way in ways]
    assert (doors[0], doors[-1]) == ({"north"}, {"south"})
