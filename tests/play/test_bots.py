"""What the careful bots and the crude styles do."""

from math import dist

import pytest

from skirmish.engine.events import Burst, Fired, Moved
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.play.match import Match

EXIT = {"id": "exit", "rect": [36, 1, 3, 28]}
ESCAPE = {"id": "away", "kind": "escape", "target": "exit"}


def agent(name, x, y, **more):
    return {"id": name, "rank": "agent", "at": [x, y], "weapons": ["silenced pistol"], **more}


def goon(name, x, y, **more):
    return {"id": name, "rank": "goon", "at": [x, y], **more}


def play(figures, agents="careful", antagonists="orders", turns=None, seed=1, walls=(), doors=(), **scenario):
    table = {
        "format": 1,
        "size": [40, 30],
        "zones": [EXIT],
        "doors": list(doors),
        "walls": [{"points": wall} for wall in walls],
    }
    data = {"format": 1, "system": "spy-skirmish", "figures": figures, "objectives": [ESCAPE], **scenario}
    loaded = assemble("test", Document("test", data), Document("test", table), b"")
    match = Match(loaded, {"agents": agents, "antagonists": antagonists}, seed)
    match.play(turns)
    return match.game


def of(game, kind):
    return [event for event in game.events() if isinstance(event, kind)]


def test_a_careful_agent_goes_round_a_guard_whom_a_sprinter_runs_past():
    figures = [agent("vale", 2, 15, weapons=[]), goon("gate", 18, 17, guard="static")]
    assert sum(play(figures, seed=seed).world.grade == "silent" for seed in range(20)) >= 15
    assert any(play(figures, "sprint", seed=seed).world.grade == "loud" for seed in range(8))


def test_a_careful_agent_waits_for_a_patrol_to_leave_the_only_gap():
    patrol = goon("gate", 22, 15, guard="mobile", patrol=[[22, 15], [22, 29]], facing=180)
    game = play([agent("vale", 12, 15, weapons=[]), patrol], walls=[[[20, 0], [20, 13]], [[20, 16], [20, 30]]])
    through = next(entry.world.turn for entry in game.journal if entry.world.pieces["vale"].at[0] > 20)
    assert (game.world.grade, through > 1) == ("silent", True)


def test_a_lone_sentry_who_watches_the_way_is_shot_quietly_and_one_with_a_witness_is_not():
    corridor = {"walls": [[[10, 13], [40, 13]], [[10, 17], [40, 17]], [[10, 0], [10, 13]], [[10, 17], [10, 30]]]}
    figures = [agent("vale", 12, 15), goon("gate", 24, 15, facing=90)]
    game = play(figures, turns=3, rules={"guard_sight": 10}, **corridor)
    assert [shot.target for shot in of(game, Fired)][:1] == ["gate"]
    watched = play([*figures, goon("friend", 34, 14, facing=90)], turns=3, rules={"guard_sight": 10}, **corridor)
    assert of(watched, Fired) == []


def test_careful_agents_split_the_jobs():
    items = [{"id": "film", "at": [6, 3]}, {"id": "key", "at": [6, 27]}]
    goals = [{"id": item["id"], "kind": "take", "target": item["id"]} for item in items]
    game = play([agent("vale", 2, 14), agent("okoro", 2, 16), goon("far", 38, 2)], items=items, objectives=goals)
    assert {thing.holder for thing in game.world.ledger.things} == {"vale", "okoro"}


def test_antagonists_focus_on_the_agent_who_is_nearly_down():
    figures = [
        agent("vale", 10, 14, brawn=6),
        agent("okoro", 10, 17, brawn=2),
        *(goon(n, 20, y, weapons=["smg"]) for n, y in (("a", 14), ("b", 17))),
    ]
    game = play(figures, "orders", "careful", turns=1, alarm=True)
    assert [shot.target for shot in of(game, Fired)] == ["okoro", "okoro"]


def test_an_antagonist_throws_a_grenade_when_it_spares_his_own_side():
    figures = [
        agent("vale", 10, 14),
        agent("okoro", 10, 16),
        goon("gate", 26, 15, weapons=["rifle"], grenades={"frag": 1}),
    ]
    game = play(figures, "orders", "careful", turns=1, alarm=True, rules={"grenade_radius": 7})
    assert len(of(game, Burst)) == 1
    assert game.world.pieces["gate"].status == "active"


def test_with_no_lead_the_antagonists_cover_the_exit():
    figures = [agent("vale", 2, 2), goon("a", 20, 15), goon("b", 20, 17)]
    game = play(figures, "orders", "careful", turns=2, alarm=True, walls=[[[0, 5], [5, 5], [5, 0]]])
    assert all(dist(game.world.pieces[who].at, (37.5, 15)) < 6 for who in "ab")


@pytest.mark.parametrize(
    ("style", "fires", "throws"), [("sprint", 0, 0), ("shoot", 1, 0), ("grenade", 1, 1), ("wait", 0, 0)]
)
def test_each_crude_style_is_true_to_its_name(style, fires, throws):
    figures = [agent("vale", 2, 15, weapons=["smg"], grenades={"frag": 1}), goon("gate", 25, 15), goon("far", 27, 16)]
    game = play(figures, style, turns=1)
    assert (len(of(game, Fired)), len(of(game, Burst))) == (fires, throws)
    assert style != "sprint" or dist(*of(game, Moved)[0].path[:: len(of(game, Moved)[0].path) - 1]) > 18


def test_a_careful_agent_allows_for_a_patrol_that_is_still_far_off():
    patrol = goon("gate", 34, 15, guard="mobile", patrol=[[34, 15], [19, 15]], facing=270)
    walls = [[[0, 13], [40, 13]], [[0, 17], [40, 17]]]
    game = play([agent("vale", 2, 15, weapons=[]), patrol], turns=1, walls=walls, rules={"guard_sight": 10})
    assert not game.world.ledger.alarm
    assert game.world.pieces["vale"].at[0] > 10


def test_a_sentry_behind_a_shut_door_does_not_close_the_corridor_outside():
    walls = [[[0, 13], [19, 13]], [[21, 13], [40, 13]], [[0, 17], [40, 17]]]
    door = {"id": "study", "points": [[19, 13], [21, 13]]}
    figures = [agent("vale", 12, 15, weapons=[]), goon("gate", 20, 10, facing=180)]
    assert play(figures, walls=walls, doors=[door], turns=3, rules={"guard_sight": 10}).world.grade == "silent"
