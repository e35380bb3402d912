"""The operative builder before a chase."""

import pytest

from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.chases.charts import PASS, Chase
from tests.covert_ops.fights import d00, needed
from tests.games import shipped

QUICK = d00(60)


def test_a_built_driver_drives_and_shoots_with_his_own_scores_and_kit():
    chase = Chase(build={"abilities": "fixed", "levels": 2})
    before = "mav build; mav train str=second dex=highest pilot=2 thief=0 soldier=0; mav outfit guns=m1911"
    game = chase.play("us drive x", "mav shoot cop", before=before, dice=[*QUICK, *d00(74, 90)])
    assert needed(game) == [73, 38]
    assert (game.mav.guns, game.mav.bones, game.facts["us.circle"]) == ((("M1911", 6),), 3, "c")


def test_only_the_operatives_of_the_side_that_is_played_are_built():
    chase = Chase(build={"abilities": "fixed"}, people=[{"id": "bo", "score": 40}], us={"passengers": ["bo"]})
    game = chase.play("us drive d", dice=PASS)
    assert (game.asked("build"), game.mav.scores["pilot"]) == (["mav"], 66)


@pytest.mark.parametrize("abilities", ["rolled", "prioritized", "fixed"])
def test_a_chase_is_played_to_its_end_after_any_kind_of_building(abilities):
    loaded = shipped("hot-pursuit", f"build.abilities={abilities}")
    match = Match(loaded, seating(loaded.scenario, others="random"), 1)
    match.play()
    assert match.game.world.over


@pytest.mark.parametrize(
    "order",
    ["train maneuvers=point-blank-shot", "train maneuvers=snap-shot", "train background=quick", "train raise=wil",
     "train talent=intimidating", "train pilot=0 medic=1", "outfit frag=1", "outfit flash=1", "outfit hand=knife",
     "outfit extras=travelers-lifestyle", "outfit ammunition=glaser"],
)  # fmt: skip
def test_nothing_is_sold_that_does_nothing_in_a_car(order):
    chase = Chase(build={"abilities": "fixed"})
    plain = chase.play(before="mav build", dice=QUICK).mav
    assert chase.play(before=f"mav build; mav {order}", dice=QUICK, refused=" ").mav == plain


def test_a_file_may_still_give_such_things():
    keys = {"maneuvers": ["Trick Shot"], "grenades": {"frag": 1}, "weapons": ["knife"], "ammunition": "Glaser"}
    mav = Chase(mav=keys).play("us drive d", dice=PASS).mav
    assert (mav.dossier.maneuvers, mav.grenades, mav.hand_weapon) == (("Trick Shot",), ("Fragmentation",), "Knife")
