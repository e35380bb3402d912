"""H35: locating, navigating and defusing the five traps."""

import pytest

from tests.heist.positions import FAIL, PASS, Position, checks, crook, dice_of, npc, thing
from tests.positions import wall

DICE = {"Tripwire": 6, "Bear Trap": 6, "Land Mine": 6, "Pressure Plate": 6, "Laser Tripwire": 10}


def trapped(kind="tripwire", x=6, ada=None, **trap):
    """The trap runs right across the table."""
    return Position(crook(**ada or {}), traps=[thing("trap", x, 0, to=[x, 15], kind=kind, **trap)])


@pytest.mark.parametrize("kind", DICE)
def test_a_trap_that_is_not_located_fires_and_ends_the_move(kind):
    game = trapped(kind).play("ada move 9,5", dice=[4])
    assert (dice_of(game), game.ada.health, game.ada.at) == ([(DICE[kind],)], 13.5, (6.5, 5.5))
    assert game.facts["trap.armed"] == (kind in ("Pressure Plate", "Laser Tripwire"))


@pytest.mark.parametrize("kind", DICE)
@pytest.mark.parametrize("gear", ["nothing", "goggles", "smoke"])
def test_the_gear_that_locates_each_trap(kind, gear):
    ada = {"goggles": {"wears": ["Thermal Goggles"]}, "smoke": {"tools": ["Smoke"]}}.get(gear)
    shown = gear in {"Pressure Plate": ["goggles"], "Laser Tripwire": ["goggles", "smoke"]}.get(kind, [gear])
    game = trapped(kind, ada=ada).play("ada locate", dice=[PASS])
    assert (checks(game), game.world.ledger.traps[0].located, game.ada.stock) == ([("Trap", 10)], shown, ())


@pytest.mark.parametrize(
    ("x", "wears", "roll", "located"),
    [
        (8, [], PASS, True),
        (8, [], FAIL, False),
        (9, [], PASS, False),
        (9, ["Cap"], PASS, True),
        (6, ["Blindfold"], PASS, False),
    ],
)
def test_a_search_reaches_a_quarter_of_perception(x, wears, roll, located):
    game = trapped(x=x, ada={"wears": wears}).play("ada locate", dice=[roll])
    assert game.world.ledger.traps[0].located == located


def test_a_search_sees_through_no_wall():
    position = Position(crook(), traps=[thing("trap", 7, 5, kind="tripwire")], walls=[wall((6, 0), (6, 16))])
    assert position.play("ada locate", dice=[PASS]).log[-1].startswith("Ada finds no hidden trap in sight")


def test_a_located_trap_is_navigated_and_a_failure_fires_it():
    position = trapped(located=True)
    game = position.play("ada move 9,5", dice=[PASS])
    assert (checks(game), game.ada.at, game.facts["trap.armed"]) == ([("Trap", 10)], (9.5, 5.5), True)
    game = position.play("ada move 9,5", dice=[FAIL, 2])
    assert (game.ada.at, game.ada.health) == ((6.5, 5.5), 15.5)


def test_a_located_trap_is_walked_round_where_it_can_be():
    position = Position(crook(), traps=[thing("trap", 7, 5, kind="land mine", located=True)])
    assert position.odds("ada move 9,5")["ada.health"] == {17.5: 1}


def test_a_slanting_trap_has_no_gap_at_its_corners():
    position = Position(crook(5, 6), traps=[thing("trap", 0, 0, to=[15, 15], kind="tripwire")])
    assert position.play("ada move 6,5", dice=[1]).ada.health == 16.5


@pytest.mark.parametrize("kind", DICE)
def test_defusing_each_trap(kind):
    bare = trapped(kind, located=True)
    if kind == "Land Mine":
        bare.play("ada defuse trap", refused="no Defuse Kit")
    else:
        assert not bare.play("ada defuse trap", dice=[PASS]).facts["trap.armed"]
    position = trapped(kind, located=True, ada={"tools": ["Defuse Kit", "Toolkit"]})
    game = position.play("ada defuse trap", "ada move 9,5", dice=[PASS])
    assert (checks(game), game.ada.at) == ([("Trap", 12)], (9.5, 5.5))
    assert position.play("ada defuse trap", dice=[FAIL, 3]).ada.health == 14.5


def test_only_a_located_trap_within_reach_can_be_defused():
    assert trapped().play("ada defuse trap", refused="has been located").facts["trap.armed"]
    trapped(x=8, located=True).play("ada defuse trap", refused="not on the next square")


def test_a_trap_may_be_wired_to_the_police_past_any_jammer():
    assert trapped(alarm=True, ada={"tools": ["Cell Jammer"]}).play("ada move 9,5", dice=[1]).alarm == "A trap"


def test_each_side_is_caught_only_by_the_others_traps():
    position = Position(crook(tools=["Wire"]), npc(9), traps=[thing("trap", 8, 5, kind="bear trap")])
    game = position.play("ada wire", "ada move 5,4 5,9; mark move 2,5", dice=[PASS, 3])
    assert (game.ada.health, game.ada.stock, game.facts["trap.armed"]) == (17.5, (), True)
    assert (game.mark.at, game.mark.health, game.mark.suspicion) == ((5.5, 5.5), 14.5, 4)
