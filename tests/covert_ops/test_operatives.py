"""The builder."""

import pytest

from skirmish.systems.covert_ops.book import maneuvers_allowed
from skirmish.systems.covert_ops.operatives import PRICES, starting_money
from tests.covert_ops.fights import agent, d00, enemy, fight
from tests.positions import zone

QUICK = d00(60)


def built(orders, dice=QUICK, refused=None, abilities="fixed", **build):
    table = fight(agent(dex=60), enemy(), build={"abilities": abilities, **build})
    return table.play(before=f"ann build {orders}", dice=dice, refused=refused).ann


def test_passing_keeps_the_ready_operative():
    table = fight(agent(dex=60), enemy(), build={"abilities": "rolled"})
    assert table.play().ann == table.scenario.start.pieces["ann"]


def test_maverick_can_be_built():
    rolls = [7] * 5 + [7, 7, 6, 6, 6] + [8] * 5 + [9, 8, 8, 8, 8]
    places = "str=third dex=highest log=second wil=lowest"
    train = f"ann train name=%4dav {places} primary=pilot secondary=academic soldier=0 pilot=1 academic=1"
    outfit = "ann outfit armor=bullet-proof-vest extras=travelers-lifestyle"
    mav = built(f"; {train}; {outfit}", rolls + d00(20), abilities="rolled")
    assert (mav.name, mav.dossier.abilities, mav.bp, mav.bones, mav.dr) == ("Mav", (65, 71, 70, 62), 33, 3, 5)
    assert (mav.scores["pilot"], mav.scores["academic"], mav.guns) == (66, 55, (("Semi-Auto Pistol", 10),))


def test_a_vest_and_a_lifestyle_leave_nothing_of_six():
    orders = "; ann outfit armor=bullet-proof-vest extras=travelers-lifestyle flash=1"
    assert built(orders, refused="1 point too much").dr == 0


def test_the_fixed_set():
    assert sorted(built("").dossier.abilities) == [50, 55, 60, 65]


@pytest.mark.parametrize(
    ("roll", "scores"), [(2, (55, 45, 35, 35)), (3, (58, 49, 40, 40)), (60, (67, 61, 55, 55)), (97, (79, 77, 75, 75))]
)
def test_the_prioritized_table(roll, scores):
    assert (
        built("primary=str secondary=dex", d00(*[roll] * 4) + QUICK, abilities="prioritised").dossier.abilities
        == scores
    )


def test_a_bone_rerolls_a_prioritized_score_until_it_is_higher():
    orders, rerolls = "primary=str secondary=dex; ann train str=2 log=1", d00(3, 50, 61, 90, 97)
    ann = built(orders, d00(50, 0, 0, 0) + QUICK + rerolls, abilities="prioritized")
    assert (ann.dossier.abilities, ann.bones) == ((76, 45, 75, 35), 0)


def test_a_prioritized_score_that_is_high_already_rises_by_three_four_or_five():
    orders = "primary=str secondary=dex; ann train str=1 dex=1 log=1"
    assert built(orders, d00(99, 90, 99, 0) + QUICK, abilities="prioritized").dossier.abilities == (82, 77, 80, 35)


def test_a_bone_rerolls_a_rolled_score_unless_it_is_high_already():
    rolls = [9] * 5 + [4] * 15 + QUICK + [4] * 5 + [7] * 5
    ann = built("; ann train raise=dex+wil", rolls, abilities="rolled")
    assert (ann.dossier.abilities, ann.bones) == ((50, 80, 50, 65), 1)


def test_a_built_operatives_damage_bonus_follows_his_new_dex_unless_the_file_gives_one():
    def bonus(**keys):
        table = fight(agent(dex=90, **keys), enemy(), build={"abilities": "fixed"})
        return table.play(before="ann build; ann train raise=dex", dice=QUICK).ann.dossier.damage_bonus

    assert (bonus(), bonus(damage_bonus=0), bonus(damage_bonus=7)) == (2, 0, 7)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("train maneuvers=shot-in-the-dark", "choose up to"),
        ("train maneuvers=9mm-master-key", "choose up to"),
        ("outfit extras=travelers-lifestyle", "choose up to"),
        ("outfit ammunition=tracer", "fires bursts"),
    ],
)
def test_nothing_is_sold_that_the_firefight_has_no_use_for(order, reason):
    table = fight(agent(dex=60), enemy(dex=50), build={"abilities": "fixed"})
    assert table.play(before=f"ann build; ann {order}", dice=QUICK, refused=reason).ann.dossier.maneuvers == ()


def test_shot_in_the_dark_is_taught_where_it_is_dark():
    table = fight(agent(dex=60), enemy(), build={"abilities": "fixed"}, zones=[zone("yard", 0, 0, 9, 9)], dark=["yard"])
    ann = table.play(before="ann build; ann train maneuvers=shot-in-the-dark", dice=QUICK).ann
    assert ann.dossier.maneuvers == ("Shot in the Dark",)


def test_a_bone_raises_a_placed_score_by_five():
    ann = built("; ann train raise=dex+wil")
    assert (ann.dossier.abilities, ann.bones) == ((60, 70, 55, 55), 1)
    assert built("; ann train raise=str+dex+wil background=tough", refused="1 bone too many").bones == 3


def test_a_lifestyle_is_bought_or_comes_with_being_established():
    lifestyles = (built(""), built("; ann outfit extras=travelers-lifestyle"), built("", d00(45)))
    assert [ann.lifestyle for ann in lifestyles] == ["", "Traveler’s", "Traveler’s"]


@pytest.mark.parametrize(
    ("rolls", "changes"),
    [((19,), {"dex": 70}), ((55,), {"mov": 10}), ((65,), {"init": 3}), ((84,), {"bp": 35}),
     ((95, 99, 75, 75), {"wil": 45, "bp": 40})],
)  # fmt: skip
def test_backgrounds(rolls, changes):
    plain = {"dex": 65, "wil": 50, "mov": 9, "init": 2, "bp": 30}
    scores = built("", d00(*rolls)).scores
    assert {name: scores[name] for name in plain} == plain | changes


def test_choosing_a_background_costs_a_bone():
    ann = built("; ann train background=well-equipped; ann outfit guns=rifle armor=body-armor")
    assert (ann.bones, ann.dr, ann.guns) == (2, 10, (("Rifle", 10),))


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ("str=highest", "each score to one ability"),
        ("secondary=soldier", "must differ"),
        ("medic=1", "1 level too many"),
        ("maneuvers=casting+rapid-fire+snap-shot", "1 maneuver too many"),
    ],
)
def test_the_builder_holds_to_the_limits(entries, reason):
    assert built(f"; ann train {entries}", refused=reason).dossier.levels == (("soldier", 1),)


def test_maneuvers_by_level():
    ranks = (
        {"primary": True, "secondary": False},
        {"primary": False, "secondary": True},
        {"primary": False, "secondary": False},
    )
    assert [[maneuvers_allowed(level, **rank) for level in (1, 2, 6)] for rank in ranks] == [
        [2, 4, 12],
        [1, 2, 6],
        [0, 1, 3],
    ]


def test_the_costs_of_the_named_pistols():
    guns = ("Glock 38", "M1911", "Ruger SR22", "SIG Sauer 250C", "S&W .357 Magnum", "Walther PPK")
    assert [PRICES[gun].points for gun in guns] == [3, 4, 2, 5, 2, 4]


def test_money_is_a_thousand_and_a_months_income():
    assert [starting_money(allowance) for allowance in (6, 9, 12, 15, 18)] == [1500, 2500, 7000, 31000, 101000]
    orders = "; ann outfit guns=submachine-gun armor=bullet-proof-vest ammunition=tracer frag=1 reloads="
    ann = built(f"{orders}1", kit="money")
    assert (ann.grenades, ann.reloads, ann.ammunition) == (("Fragmentation",), 1, "Tracer")
    assert built(f"{orders}2", kit="money", refused="$50 too much").reloads == 0
