"""Set-ups that the dice vary."""

from fractions import Fraction

import pytest

from skirmish.ai.expert.advice import Adviser
from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.telling import name_of, steps_of
from skirmish.engine.scene import Area, Ring
from skirmish.files.errors import BadInput
from skirmish.files.saves.codec import world_data, world_from
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, seating
from tests.parts.tables import PSIRARCHY, SPY, cell, every_system, guard, hero, played, scene_of, table, wins
from tests.positions import wall, zone

POSTS = {"id": "watch", "kind": "posts", "among": ["jailer", "porter", "cook"], "count": 2}
KEY = {"id": "key", "kind": "key", "target": "cell", "among": ["jailer", "porter"]}
PLACE = {"id": "prize", "kind": "place", "target": "deeds", "places": [[14.5, 10.5]]}
DOORS = {"id": "gates", "kind": "doors", "among": ["cell", "back"]}
EXIT = {"id": "out", "kind": "exit", "among": ["north", "south"]}
FOG = {"rules": {"fog": True}}


def prison(system, *variations, staff=("jailer", "porter", "cook"), **keys):
    """Vale starts in a closet, from which he sees nothing. The cell has a door on each side."""
    layout = cell()
    layout["walls"] = [
        wall((9, 2), (9, 1), (13, 1), (13, 2)),
        wall((13, 4), (13, 6), (9, 6), (9, 4)),
        wall((4, 0), (4, 5), (2, 5)),
        wall((8, 9), (16, 9)),
    ]
    layout["doors"] += [
        {"id": "back", "points": [[13, 2], [13, 4]], "state": "locked", "pickable": False},
        {"id": "closet", "points": [[0, 5], [2, 5]]},
    ]
    layout["zones"] += [zone("north", 5, 0, 3, 2), zone("south", 0, 10, 3, 2)]
    guards = (guard(system, 9.5 + n, 11.5, name) for n, name in enumerate(staff))
    return table(system, hero(system), *guards, variations=list(variations), **layout | {"turn_limit": 25} | keys)


def leaving(*first):
    return [*first, *({"id": way, "kind": "escape", "target": way} for way in EXIT["among"])]


def at_first(tabletop, seed):
    """A match at the first question to the first side."""
    side = next(iter(tabletop.scenario.sides))
    match = Match(tabletop.loaded, seating(tabletop.scenario, []) | {side: HUMAN}, seed)
    match.play()
    return match


@every_system
def test_every_draw_is_equally_likely(system):
    odds = prison(system, POSTS, PLACE, DOORS).odds("")
    third, half = Fraction(1, 3), Fraction(1, 2)
    assert odds["watch.drawn"] == {"jailer+porter": third, "jailer+cook": third, "porter+cook": third}
    assert odds["cook.status"]["reserve"] == third
    assert odds["prize.drawn"] == {"place-1": half, "place-2": half}
    assert odds["back.state"] == {"locked": half, "closed": half}


@every_system
def test_the_seed_decides_and_a_save_keeps_it(system):
    tabletop = prison(system, KEY, PLACE, **FOG)
    worlds = [at_first(tabletop, seed).game.world for seed in (*range(10), 0)]
    assert worlds[0] == worlds[-1]
    assert {(world["jailer"].keys, world["porter"].keys) for world in (w.pieces for w in worlds)} == {
        (("cell",), ()),
        ((), ("cell",)),
    }
    assert world_from(world_data(worlds[1]), tabletop.scenario) == worlds[1]


@every_system
def test_under_fog_every_set_up_looks_the_same(system):
    tabletop = prison(system, POSTS, PLACE, DOORS, EXIT, objectives=leaving(), **FOG)
    scenario, side = tabletop.scenario, next(iter(tabletop.scenario.sides))
    worlds = [at_first(tabletop, seed).game.world for seed in range(6)]
    assert len({world.ledger.drawn for world in worlds}) > 3
    views = [scenario.view(world, side) for world in worlds]
    assert len({view.ledger._replace(order=()) for view in views}) == 1
    labels = [mark.label for mark in scene_of(tabletop, worlds[0]).marks if isinstance(mark, Area | Ring)]
    assert (labels.count("Deeds?"), labels.count("Exit?")) == (2, 2)

    samples = [scenario.sample(views[0], key) for key in range(8)]
    assert len({sample.ledger.drawn for sample in samples}) > 3
    assert all(scenario.view(sample, side).ledger == views[0].ledger for sample in samples)
    assert all(sum(f.status == "reserve" for f in sample.pieces.values()) == 1 for sample in samples)


def test_under_fog_only_the_defenders_are_told_the_rolls():
    tabletop = prison(SPY, KEY, **FOG)
    match = at_first(tabletop, 0)
    roll = next(event for event in match.game.events() if event.text.startswith("The key to the cell door: "))
    start, world = tabletop.scenario.start, match.game.world
    assert [bool(tabletop.scenario.witnessed(start, world, roll, side)) for side in tabletop.scenario.sides] == [0, 1]


def test_a_closed_exit_lets_nobody_out():
    figures = hero(SPY, 2, 4), guard(SPY, 14, 11)
    zones = [zone("north", 0, 0, 3, 2), zone("south", 0, 10, 3, 2)]
    odds = table(SPY, *figures, zones=zones, objectives=leaving(), variations=[EXIT]).odds("vale move 2,1")
    assert odds["result"]["agents"] == Fraction(1, 2)


@every_system
@pytest.mark.parametrize("fog", [False, True])
def test_the_careful_bot_finds_the_door_the_prize_and_the_exit(system, fog):
    goals = leaving(*cell()["objectives"])
    tabletop = prison(system, PLACE, DOORS, EXIT, staff=(), objectives=goals, rules={"fog": fog}, turn_limit=40)
    assert wins(tabletop, "careful", 4) == 4


@every_system
def test_the_careful_bot_finds_whoever_has_the_key(system):
    assert wins(prison(system, KEY, staff=KEY["among"], **({} if system == PSIRARCHY else FOG)), "careful", 3) >= 2


@pytest.mark.parametrize("fog", [False, True])
def test_the_expert_has_a_plan_for_each_set_up(fog):
    tabletop = prison(SPY, PLACE, DOORS, staff=(), rules={"fog": fog})
    expert = expert_of(tabletop.scenario, "agents").stages[0]
    way = expert.entrants[0]
    assert name_of(expert.briefing, way) == "A plan for each set-up"
    assert len(steps_of(expert.briefing, way)) == 4
    assert all(run.won for run in expert.rehearse(way, range(8)))
    match = at_first(tabletop, 1)
    view = tabletop.scenario.view(match.game.world, "agents")
    advice = Adviser(expert, [way]).advise(tabletop.scenario.setting_for(view), view, match.waiting)
    assert not match.waiting.refusal(advice.order)


def test_a_figure_who_is_taken_away_is_left_out_of_the_draw():
    figures = hero(SPY), guard(SPY), guard(SPY, 8, 8, "porter", present=False), guard(SPY, 11, 8, "cook")
    assert played(table(SPY, *figures, variations=[POSTS]), "").game.world.pieces["cook"].status == "active"


@every_system
def test_check_names_a_set_up_that_cannot_be_won(system):
    figures = hero(system), guard(system), guard(system, 11.5, 2.5, "porter")
    (problem,) = table(system, *figures, variations=[KEY], **cell()).scenario.warnings()
    assert problem[1].endswith(", in the set-up “The key to the cell door: Porter”")


@pytest.mark.parametrize(
    ("variations", "message"),
    [
        ([POSTS | {"kind": "post"}], 'Did you mean "posts"'),
        ([POSTS | {"count": 3}], "nothing would vary. List more than 3"),
        ([POSTS | {"among": ["jailer", "cook", "portr"]}], 'there is no figure "portr". Did you mean "porter"'),
        ([POSTS | {"among": ["jailer", "cook", "cook"]}], '"cook" is listed twice'),
        ([POSTS | {"among": ["jailer", "cook", "vale"]}], '"vale" is one of the intruders'),
        ([POSTS | {"target": "cell"}], '"posts" takes no target'),
        ([POSTS, POSTS | {"id": "again"}], '"jailer" is varied by "watch" already'),
        ([POSTS, KEY], '"watch" may leave "jailer" off the table'),
        ([KEY | {"target": ""}], "this needs the id of the door"),
        ([PLACE | {"places": []}], "list where else it may lie"),
        ([PLACE | {"places": [[11.5, 3.5]]}], "it has this place already"),
        ([PLACE | {"places": [[40, 3]]}], "table"),
        ([DOORS | {"among": ["cell", "closet"]}], '"closet" must have state = "locked"'),
        ([EXIT], '"north" is no exit'),
    ],
)
def test_a_bad_variation_is_an_error(variations, message):
    with pytest.raises(BadInput, match=message):
        prison(SPY, *variations)
