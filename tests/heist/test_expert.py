"""What the expert makes of keys, talk and locks in this book."""

from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.jobs import gains_in, is_done
from skirmish.ai.expert.routes import terrain
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.searching.repertoire import Repertoire
from skirmish.engine.world import Table
from skirmish.play.plans import Strategy, played
from skirmish.rules.mission.doors import set_door
from tests.heist.positions import Position, crook, npc, partition, robbery, thing
from tests.positions import wall, zone

BUDGET = 20_000
TALKER = {"sense": 20, "perks": ["Smooth Voice"]}


def planner_of(position):
    return expert_of(position.scenario, "crew").stages[0].planner


def jobs_in(position):
    planner = planner_of(position)
    starts = planner.waypoints(planner.start, planner.forecast.turns(planner.start))
    return {(job.doers[0], job.verb, job.subject): job for job in Repertoire(planner, starts).catalogue.jobs}


def test_he_finds_a_way_by_each_key_to_locked_loot_and_never_fetches_both():
    terms = robbery(lock="safe")
    terms["items"].append(thing("copy", 3, 9, keys=["gem"]))
    owner = npc(4, 1, keys=["gem", "vault"])
    job = Position(crook(3, 5, **TALKER), owner, turn_limit=8, rules={"sight": 1}, **terms, **partition("locked"))
    ways = [{(job.verb, job.subject) for job in way.jobs} for way in search.find_ways(planner_of(job), BUDGET)]
    assert {("con", "mark"), ("take", "gem")} in ways and {("take", "copy"), ("take", "gem")} in ways
    assert not any({("con", "mark"), ("take", "copy")} <= way for way in ways)


def test_a_bunch_of_keys_is_still_wanted_when_one_of_its_doors_is_open():
    doors = [{"id": name, "points": [[10, y], [10, y + 1]], "state": "locked"} for name, y in (("a", 0), ("b", 15))]
    walls = [wall((10, 1), (10, 15))]
    job = Position(crook(3, 5, **TALKER), npc(4, 1, keys=["a", "b"]), doors=doors, walls=walls, **robbery())
    con, table = jobs_in(job)["ada", "con", "mark"], Table(job.scenario.setting, job.scenario.start)
    set_door(table, 0, "closed")
    assert not is_done(con, table, gains_in(table, "crew"))
    set_door(table, 1, "closed")
    assert is_done(con, table, gains_in(table, "crew"))


def test_he_steps_up_to_a_lock_that_he_has_stopped_short_of(monkeypatch):
    monkeypatch.setattr(terrain, "MOST_MOVES", 1)  # So few squares are waypoints that the nearest is at the door.
    terms = robbery() | {"items": [thing("gem", 12, 5, value=1000)], **partition("locked")}
    wire = thing("wire", 8, 0, kind="tripwire", to=[8.5, 15.5])
    job = Position(crook(3, 5, body=16, tools=["Lockpick"]), turn_limit=12, traps=[wire], **terms)
    way = search.find_ways(planner_of(job), BUDGET)[0]
    game = played(job.loaded, {"crew": "expert", "security": "careful"}, 0, Strategy((way,))).game
    assert [step.world.turn for step in game.journal for event in step.events if "starts picking" in event.text] == [2]


def test_a_bluff_is_no_answer_to_someone_who_has_the_loot_in_view():
    def silenced(gem_at):
        terms = robbery() | {"items": [thing("gem", gem_at, 5, value=1000)], "restricted": [{"zones": ["office"]}]}
        terms["zones"].append(zone("office", 5, 0, 12, 16))
        jobs = jobs_in(Position(crook(3, 5, **TALKER), npc(9, 5, facing=270), rules={"arc": 90}, turn_limit=6, **terms))
        return [verb for verb in ("bluff", "distract") if "mark" in jobs["ada", verb, "mark"].silences]

    assert (silenced(6), silenced(14)) == (["distract"], ["bluff", "distract"])
