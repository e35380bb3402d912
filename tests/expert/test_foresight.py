"""What the planner must allow for in one job, because of what it means for the rest."""

import pytest

from skirmish.ai.expert.telling import steps_of
from tests.expert.test_planning import played, stage_of, wins
from tests.parts.tables import HEIST, POINTMAN, SPY, cell, hero, table
from tests.positions import wall

FAR_KEY = {"id": "key", "at": [1.5, 10.5], "keys": ["cell"]}
IN_THE_CELL = {"id": "in", "kind": "escort", "target": "rook", "to": "inside"}


def first_way(tabletop):
    stage = stage_of(tabletop.loaded)
    way = stage.find_ways()[0]
    return way, steps_of(stage.briefing, way)


@pytest.mark.parametrize("system", [SPY, HEIST, POINTMAN])
def test_whoever_has_the_key_opens_the_door_for_a_friend(system):
    keys = cell() | {"objectives": [IN_THE_CELL]}
    tabletop = table(system, hero(system, keys=["cell"]), hero(system, 2.5, 6.5, id="rook"), **keys)
    way, steps = first_way(tabletop)
    assert steps == ["Vale: open the cell door"]
    assert wins(tabletop.loaded, way, 2) == 2


def test_every_way_that_fetches_a_key_gets_through_its_door():
    keys = cell()
    keys["items"].append(FAR_KEY)
    loaded = table(SPY, hero(SPY, 7.5), hero(SPY, 1.5, 8.5, id="rook"), turn_limit=6, **keys).loaded
    ways = [way for way in stage_of(loaded).find_ways() if way.jobs]
    assert ways
    assert [wins(loaded, way, 1) for way in ways] == [1] * len(ways)


def test_where_guards_react_he_shuts_a_door_that_he_has_opened():
    keys = cell() | {"objectives": [IN_THE_CELL], "rules": {"guards_react": True}}
    tabletop = table(HEIST, hero(HEIST, keys=["cell"]), hero(HEIST, 2.5, 6.5, id="rook"), **keys)
    end = played(tabletop.loaded, 0, first_way(tabletop)[0]).world
    assert (end.result, end.ledger.doors.state(0)) == ("crew", "closed")


def test_he_hacks_the_panel_that_switches_off_a_located_trap():
    keys = {
        "walls": [wall((9, 0), (9, 3)), wall((9, 4), (9, 12))],
        "traps": [{"id": "beam", "kind": "laser tripwire", "at": [9.5, 3.5], "alarm": True, "located": True}],
        "terminals": [{"id": "panel", "at": [2.5, 9.5], "do": {"disable": ["beam"]}}],
        "items": [{"id": "deeds", "at": [13.5, 3.5]}],
        "objectives": [{"id": "rob", "kind": "take", "target": "deeds"}, {"id": "hush", "kind": "quiet"}],
    }
    tabletop = table(HEIST, hero(HEIST, body=6, mind=4, sense=4), **keys)
    way, steps = first_way(tabletop)
    assert steps == ["Vale: hack the panel", "Vale: take the deeds"]
    assert wins(tabletop.loaded, way, 10) >= 8


def test_he_takes_last_the_prize_whose_loss_will_be_noticed():
    """The sentry sees the ring's place but not the thief, and missing it brings the Alarm three turns nearer."""
    keys = {
        "items": [{"id": "ring", "at": [4, 2]}, {"id": "film", "at": [15, 11]}],
        "objectives": [{"id": f"rob-{it}", "kind": "take", "target": it} for it in ("ring", "film")],
        "rules": {"guards_react": True, "guard_sight": 3, "things_to_toss": 0, "unease": 4, "unease_steps": ["alarm"]},
    }
    keys["objectives"].append({"id": "hush", "kind": "quiet"})
    sentry = {"id": "sentry", "rank": "goon", "at": [1.2, 2], "facing": 90, "holds": True, "brawn": 6}
    tabletop = table(SPY, hero(SPY, 7, 2, weapons=[]), sentry, **keys)
    ways = stage_of(tabletop.loaded).entrants
    assert [[job.subject for job in way.jobs] for way in ways if len(way.jobs) == 2] == [["film", "ring"]]
    assert wins(tabletop.loaded, None, 2) == 2
