"""Dark zones and light switches, in every system."""

from fractions import Fraction

import pytest
import shapely

from skirmish.draw.items import watched_fields
from skirmish.engine.scene import Area
from skirmish.files.errors import BadInput
from skirmish.rules.mission.watching import in_cone
from tests.parts.tables import (
    COVERT_OPS,
    HEIST,
    POINTMAN,
    PSIRARCHY,
    SPY,
    every_system,
    guard,
    hero,
    log_of,
    played,
    scene_of,
    table,
)
from tests.positions import zone

by_cones = pytest.mark.parametrize("system", [SPY, PSIRARCHY])
_CONES = {SPY: {"guard_sight": 10}}


def hall(system, x=2.5, y=8.5, *more, **keys):
    """The guard is at 10.5,5.5, and looks west across the hall, which is all the ground from x = 0 to 9."""
    figures = hero(system, x, y), guard(system, 10.5, 5.5, facing=270), *more
    return table(system, *figures, zones=[zone("hall", 0, 0, 9, 12)], rules=_CONES.get(system, {}), **keys)


def at_start(**do):
    return [{"when": {"event": "start"}, "do": do}]


def dark_areas(tabletop, world):
    return [mark for mark in scene_of(tabletop, world).marks if isinstance(mark, Area) and mark.style == "dark"]


@by_cones
@pytest.mark.parametrize(("move", "seen"), [("6.5,5.5", False), ("7.2,5.5", True), ("8,4.5 8,9", True)])
def test_a_watcher_sees_only_3_inches_into_the_dark(system, move, seen):
    start = (6.5, 4.5) if system == PSIRARCHY else (2.5, 8.5)
    move = move.replace("8,9", "6.5,7") if system == PSIRARCHY else move
    assert hall(system, *start, dark=["hall"]).odds(f"vale move {move}")["alarm"] == {seen: 1}
    assert hall(system, *start).odds(f"vale move {move}")["alarm"] == {True: 1}


def test_a_move_is_seen_where_it_crosses_lit_ground_between_two_dark_zones():
    zones = [zone("north", 0, 0, 9, 5), zone("south", 0, 6, 9, 6)]
    figures = hero(SPY, 4, 10), guard(SPY, 10.5, 5.5, facing=270)
    yard = table(SPY, *figures, zones=zones, dark=["north", "south"], rules=_CONES[SPY])
    assert yard.odds("vale move 4,7")["alarm"] == {False: 1}
    assert yard.odds("vale move 4,2")["alarm"] == {True: 1}


@by_cones
def test_the_painted_cone_is_the_ground_on_which_the_rules_see_him(system):
    tabletop = hall(system, dark=["hall"])
    scene, start = scene_of(tabletop), tabletop.scenario.presenter.table(tabletop.scenario.start)
    painted = shapely.union_all([field.shape for field in watched_fields(tabletop.scenario.board, scene)])
    [watcher] = (token for token in scene.tokens if token.cone)
    for at in ((x / 2, y / 2) for x in range(2, 20) for y in range(2, 22)):
        apart, seen = painted.distance(shapely.Point(at)), in_cone(start, watcher.at, 270, watcher.cone, at)
        assert seen if apart == 0 else not seen or apart <= 0.51, at


def test_a_killing_in_the_dark_has_no_witness_further_off():
    victim = guard(SPY, 2.5, 10.5, name="victim")
    assert hall(SPY, 2.5, 8.5, victim, dark=["hall"]).play("vale charge victim", dice=[6, 1]).alarm is None


@pytest.mark.parametrize(
    ("system", "mine", "lit", "dark"),
    [
        (SPY, {"cool": 1}, Fraction(5, 6), Fraction(1, 2)),
        (HEIST, {"mind": 12, "weapons": ["Glock 17"]}, Fraction(55, 100), Fraction(21, 100)),
        (COVERT_OPS, {"score": 60}, Fraction(61, 100), Fraction(41, 100)),
        (POINTMAN, {"pointman": 0, "thief": 0}, Fraction(5, 6), Fraction(1, 2)),
    ],
)
def test_a_switch_makes_a_target_harder_to_hit(system, mine, lit, dark):
    def chance(**keys):
        figures = hero(system, 8.5, 5.5, **mine), guard(system, 10.5, 5.5, facing=90)
        odds = table(system, *figures, zones=[zone("nook", 10, 4, 3, 3)], **keys).odds("vale shoot jailer")
        return odds["jailer.health" if system == HEIST else "jailer.status"]

    def hurt(spread):
        return 1 - (spread[max(spread)] if system == HEIST else spread["active"])

    assert hurt(chance()) == hurt(chance(dark=["nook"], triggers=at_start(light=["nook"]))) == lit
    assert hurt(chance(dark=["nook"])) == hurt(chance(triggers=at_start(darken=["nook"]))) == dark


@every_system
def test_the_board_and_the_log_follow_the_lights(system):
    triggers = [
        {"when": {"event": "turn", "turn": 1}, "do": {"darken": ["Hall"]}},
        {"when": {"event": "turn", "turn": 2}, "do": {"light": ["hall"]}},
    ]
    tabletop = hall(system, 8.5, 11.5, triggers=triggers)
    first, second = played(tabletop, ""), played(tabletop, "", "")
    assert [len(dark_areas(tabletop, match.game.world)) for match in (first, second)] == [1, 0]
    assert {"The lights go out in the hall", "The lights come on in the hall"} <= set(log_of(second))


@by_cones
def test_lights_that_come_on_show_him_where_he_stands(system):
    lights = [{"when": {"event": "turn", "turn": 2}, "do": {"light": ["hall"]}}]
    tabletop = hall(system, 4.5, 5.5, dark=["hall"], triggers=lights)
    assert [played(tabletop, *[""] * turns).game.world.ledger.alarm for turns in (1, 2)] == [False, True]


@every_system
def test_a_switch_says_what_it_does(system):
    tabletop = hall(system, terminals=[{"id": "fuse", "at": [1.5, 10.5], "do": {"darken": ["hall"]}}])
    [fuse] = (token for token in scene_of(tabletop).tokens if token.id == "fuse")
    assert fuse.note.endswith("It turns off the lights in the hall.")


@every_system
@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"dark": ["hal"]}, 'there is no zone "hal"'),
        ({"triggers": at_start(darken=["hall"], light=["hall"])}, '"hall" is in darken as well'),
    ],
)
def test_a_bad_zone_is_an_error(system, keys, message):
    with pytest.raises(BadInput, match=message):
        hall(system, **keys)
