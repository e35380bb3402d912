"""Under fog the Psirarchy's ways are schemes: thought of from what a first look shows, and timed in play."""

import pickle

from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.telling import name_of
from skirmish.engine.events import Alerted
from skirmish.lab.entrants import entrants_of
from tests.expert.test_planning import played
from tests.positions import Tabletop, wall, zone
from tests.psirarchy.positions import agent, watcher

SEER = agent("mo", (2, 5), esp=1, talents=["Precognition"])
OPENER = agent("jo", (2, 7), pk=1, talents=["Remote Manipulation"])
READER = agent("al", (2, 9), tp=1, talents=["Memory Editing"])
CLERK = watcher("clerk", (6, 1), 90, patrol=[[6, 1], [9, 1]], knows=["south"])


def vault(*figures, **keys):
    """The film is in a room with two locked doors."""
    usual = {
        "walls": [wall((10, 0), (10, 2)), wall((10, 4), (10, 8)), wall((10, 10), (10, 12))],
        "doors": [
            {"id": "north", "points": [[10, 2], [10, 4]], "state": "locked"},
            {"id": "south", "points": [[10, 8], [10, 10]], "state": "locked"},
        ],
        "zones": [zone("vault", 10, 0, 6, 12) | {"name": "Vault"}, zone("out", 0, 10, 2, 2)],
        "items": [{"id": "film", "at": [14, 6]}],
        "objectives": [
            {"id": "steal", "kind": "take", "target": "film"},
            {"id": "away", "kind": "escape", "target": "out"},
        ],
        "rules": {"watcher_sight": 5},
    }
    return Tabletop("psirarchy", (16, 12), figures, usual | keys).loaded


def stage_of(loaded):
    return expert_of(loaded.scenario, "cell").stages[0]


def way_by(loaded, *words):
    return next(way for way in stage_of(loaded).entrants if any(deed.order.words == words for deed in way.scheme))


def test_he_thinks_of_other_doors_and_other_means_for_a_prize_that_fog_hides():
    loaded = vault(SEER, OPENER, READER, CLERK)
    stage = stage_of(loaded)
    names = [each.name for each in entrants_of(loaded.scenario, [stage.briefing], (), (), [stage.entrants])]
    names.append(name_of(stage.briefing, stage.entrants[0]))
    for means in ("remote manipulation on the north", "remote manipulation on the south", "mental probe on clerk"):
        assert any(means in name.lower() for name in names), names
    assert pickle.loads(pickle.dumps(stage.entrants)) == stage.entrants


def test_he_knows_the_rounds_beforehand_only_if_precognition_is_free_and_never_a_nulls():
    null = watcher("null", (14, 10), 0, role="null")
    known = stage_of(vault(SEER, CLERK, null)).briefing.start.pieces
    assert known["clerk"].duty.patrol and "null" not in known
    assert "clerk" not in stage_of(vault(OPENER, CLERK)).briefing.start.pieces


def test_where_the_prize_and_the_cameras_are_changes_no_scheme():
    moved = vault(SEER, OPENER, CLERK, items=[{"id": "film", "at": [12, 2]}], cameras=[{"id": "eye", "at": [15, 11]}])
    assert stage_of(moved).entrants == stage_of(vault(SEER, OPENER, CLERK)).entrants


def test_he_goes_by_the_door_that_the_scheme_names():
    loaded = vault(SEER, OPENER, READER, CLERK)
    for door, other in (("north", "south"), ("south", "north")):
        world = played(loaded, 0, way_by(loaded, "remote-manipulation", door)).world
        facts = loaded.scenario.facts(world)
        assert (world.result, facts[f"{other}.state"]) == ("cell", "locked")


def test_a_scheme_is_mended_when_its_doer_is_missing():
    way = way_by(vault(SEER, OPENER, READER, CLERK), "mental-probe", "clerk")
    way = way._replace(scheme=tuple(deed._replace(who="al") for deed in way.scheme))
    assert played(vault(SEER, OPENER, CLERK), 0, way).world.result == "cell"


def test_he_walks_past_a_sentry_who_never_looks_away_and_has_him_made_to_forget():
    loaded = vault(SEER, OPENER, READER, watcher("sentry", (15.3, 6), 270))
    game = played(loaded, 0, stage_of(loaded).entrants[0])
    assert game.world.result == "cell"
    assert any(isinstance(event, Alerted) for event in game.events())
    assert "Sentry forgets" in [event.text for event in game.events()]


def test_he_peeks_first_and_has_a_null_called_away_unseen():
    null, rules = watcher("null", (13, 6), 270, role="null"), {"guards_react": True}
    loaded = vault(SEER, OPENER, null, rules=rules, assets=["Security Agency"])
    game = played(loaded, 0, stage_of(loaded).entrants[0])
    assert (game.world.result, game.world.pieces["null"].status) == ("cell", "surrendered")
    assert not any(isinstance(event, Alerted) for event in game.events())


def test_a_code_that_lies_out_of_the_way_is_priced_by_the_walk():
    props = [
        {"id": "far", "at": [1, 1], "recalls": ["south"]},
        {"id": "near", "at": [8, 9], "recalls": ["south"]},
    ]
    ways = stage_of(vault(agent("mo", (4, 9), esp=1, pk=-3), CLERK, props=props)).entrants
    assert [deed.subject for deed in ways[0].scheme] == ["near", "south", "film"]
