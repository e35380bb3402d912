"""Building characters, the money, the markets and casing the place."""

import pytest

from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS
from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, robbery, thing
from tests.heist.test_attacks import GUNS

COSTS = {1: 1, 2: 3, 3: 6, 4: 10, 5: 15, 6: 21, 7: 29, 8: 37, 9: 46, 10: 56}
PURSE = 50_000


def built(orders, refused=None, others=(), **ada):
    position = Position(crook(**ada), crook(4, name="bo"), *others, plan={"crew": True})
    return position.play(before=orders, refused=refused)


def market(members=({},), **keys):
    """A kept crew, who roll no money."""
    members = [{"name": name, "jobs": 1} | more for name, more in zip(("Ada", "Bo"), members, strict=False)]
    return Position(crook(), crew={"money": PURSE, "members": members}, plan={"market": True}, **keys)


def spent(position, orders, **more):
    return PURSE - position.play(before=orders, **more).facts["money"]


@pytest.mark.parametrize("steps", COSTS)
def test_h1_h2_the_point_table(steps):
    assert built(f"crew build ada con={10 + steps}", points=100).ada.character.points == 100 - COSTS[steps]
    assert built(f"crew build ada con={10 - steps}").ada.character.points == COSTS[steps]


def test_h1_the_books_example_costs_4_from_9():
    assert built("crew build ada body=12", body=9, points=10).ada.character.points == 6


def test_h38_an_employee_costs_21():
    assert built("crew build ada body=12 mind=15 sense=12", points=21).ada.character.points == 0


def test_h3_a_stat_is_raised_by_lowering_another_and_the_conditions_follow():
    game = built("crew build ada body=12 con=8 gender=woman perks=big-guy+daddy's-money")
    assert (game.ada.health, game.facts["ada.strength"], game.ada.character.female) == (23.5, 50, True)


@pytest.mark.parametrize(
    ("entries", "refused"),
    [
        ("body=11", "1 point too many"),
        ("body=21", "from 0 to 20"),
        ("body=0", "nobody can stay awake"),
        ("perks=cqc", "at least 2 perks"),
        ("perks=cqc+akimbo+veteran+wallflower+night-owl+pack-rat+meditation", "up to 6"),
        ("perks=big-guy+small-fry", "cannot be combined"),
        ("perks=rookie+cqc", "Perks: choose"),
        ("perks=veteran+cqc veteran=con", "two stats"),
        ("name=", "Name takes"),
    ],
)
def test_h3_h12_h13_what_the_builder_refuses(entries, refused):
    assert built(f"crew build ada {entries}", refused).ada == built("").ada


def test_h13_six_perks_are_free():
    character = built("crew build ada perks=cqc+akimbo+veteran+wallflower+night-owl+pack-rat").ada.character
    assert (len(character.perks), character.points) == (6, 0)


def test_after_a_job_points_only_raise_stats():
    assert built("crew build ada mind=14", jobs=1, points=10).facts["ada.reaction"] == 19
    built("crew build ada mind=9", "from 10 to 20", jobs=1)
    built("crew build ada perks=cqc+akimbo", "nothing called perks", jobs=1)


def test_a_crew_is_two_to_seven():
    game = built(";".join(["crew hire"] * 6), "at most 7")
    assert len({f.at for f in game.world.pieces.values() if f.side == "crew"}) == 7
    built("crew dismiss who=bo", "at least 2")
    assert built("crew hire; crew dismiss who=bo").bo.status == "reserve"


def test_members_left_at_home_are_still_in_the_kept_crew():
    members = [{"name": name, "jobs": 2, "points": 3} for name in ("Ada", "Bo", "Cy")]
    position = Position(crook(), crew={"members": members}, plan={"crew": True}, turn_limit=1, **robbery())
    kept = position.scenario.kept(position.play("", before="crew dismiss who=bo").world)
    assert [(m["name"], m["jobs"], m["points"]) for m in kept["members"]] == [("Ada", 3, 8), ("Cy", 3, 8), ("Bo", 2, 3)]


def test_each_newcomer_brings_2d10_thousand_and_daddys_money_more():
    crew = crook(), crook(4, name="bo", perks=["Daddy's Money"]), crook(3, name="cy", jobs=1)
    assert Position(*crew, plan={"market": True}).play(dice=[(3, 4), (5, 5)]).facts["money"] == 7000 + 13000


def test_guns_explosives_and_rounds_cost_what_the_book_says():
    prices = {"-".join(gun.split()): row[-1] for gun, row in GUNS.items()}
    prices |= {"c4-charge": 150, "frag-grenade": 50, "claymore-mine": 300}
    hundreds = {
        "9mm": 33, ".38": 40, ".357": 50, ".45-acp": 75, "5.56": 80, "7.62": 100, "20-ga": 150, "12-ga": 250,
        ".70-mm": 1000, "propelled-grenade": 5000, ".308": 100, ".50-bmg": 500,
    }  # fmt: skip
    position = market()
    assert {name: spent(position, f"crew shop ada {name}=1") for name in prices} == prices
    assert {name: spent(position, f"crew shop ada {name}=100") for name in hundreds} == hundreds


def test_what_is_bought_works_in_the_job():
    position = Position(crook(), npc(9), plan={"market": True})
    order = "crew shop ada p220=2 .38=6 upper=bulletproof-vest upper-style=hardened"
    game = position.play("ada shoot mark", before=order, dice=[(5, 5), PASS, 2])
    assert (game.mark.health, game.ada.armor, len(game.ada.guns)) == (12.5, 7, 2)
    assert game.facts["money"] == 10_000 - 900 - 3 - 2500 - 1500


def test_weight_bought_slows_him():
    assert market().play(before="crew shop ada stoner-63=1 7.62=150").facts["ada.squares"] == 4


def test_selling_fetches_half():
    assert spent(market([{"weapons": ["Glock 17"] * 2}]), "crew shop ada glock17=1") == -175


@pytest.mark.parametrize(
    ("entries", "refused"),
    [
        ("panzerfaust=1 propelled-grenade=600 anti-tank-rifle=1 rpd=1", "3,000 more than the crew has"),
        ("head-style=lucky", "needs a garment"),
        ("walkie-talkie=1", "nothing called"),
        ("head=scuba-cap", "Head: choose"),
        ("upper=scuba-wear", "Upper body: choose"),
        ("head=cap+sunglasses", "up to 1"),
    ],
)
def test_what_the_shops_refuse(entries, refused):
    assert spent(market(), f"crew shop ada {entries}", refused=refused) == 0


@pytest.mark.parametrize(("where", "roll", "cost"), [("open", PASS, 280), ("open", FAIL, 385), ("black", PASS, 350)])
def test_barter_moves_one_markets_prices(where, roll, cost):
    assert spent(market(), f"crew haggle {where}; crew shop ada glock17=1", dice=[roll]) == cost


def test_the_best_haggler_goes_and_only_once():
    position = market([{}, {"perks": ["Sharp Dresser"]}])
    game = position.play(before="crew haggle open; crew haggle open", dice=[FAIL], refused="settled")
    assert (checks(game), game.bo.stress) == ([("Barter", 15)], 0)


@pytest.mark.parametrize(("restricted", "cost"), [([], 1800), (["rifle"], 1260), (["auto"], 1260), (["pistol"], 1800)])
def test_what_a_city_restricts_is_sold_on_the_black_market_where_a_guy_helps(restricted, cost):
    position = market([{"perks": ["I Know a Guy"]}], city={"restricted": restricted})
    assert spent(position, "crew shop ada ak-47=1") == cost


@pytest.mark.parametrize(("perks", "roll", "skill", "won"), [([], FAIL, 10, -500), (["Card Counting"], PASS, 12, 2000)])
def test_a_loaded_die_gambles_once(perks, roll, skill, won):
    position = market([{"tools": ["Loaded Die"], "perks": perks}])
    game = position.play(before="crew gamble; crew gamble", dice=[roll], refused="twice")
    assert (checks(game), game.facts["money"]) == ([("Luck", skill)], PURSE + won)
    market().play(before="crew gamble", refused="Loaded Die")


@pytest.mark.parametrize(
    ("ada", "roll", "found"),
    [
        ({}, FAIL, []),
        ({}, PASS, ["wire"]),
        ({"tools": ["Smoke"]}, PASS, ["wire", "beam"]),
        ({"wears": ["Thermal Goggles"]}, PASS, ["wire", "beam", "plate"]),
    ],
)
def test_casing_finds_the_traps_that_his_gear_can_show(ada, roll, found):
    kinds = {"wire": "tripwire", "beam": "laser tripwire", "plate": "pressure plate"}
    traps = [thing(name, 30, y, kind=kind) for y, (name, kind) in enumerate(kinds.items())]
    position = Position(crook(**ada), traps=traps, plan={"days": 1})
    game = position.play(before="crew case traps; crew case traps", dice=[roll], refused="no days left")
    assert ([trap.id for trap in game.world.ledger.traps if trap.located], game.ada.stock) == (found, ())


@pytest.mark.parametrize("keys", [{"plan": {"days": 1}}, {"plan": {}, "rules": {"fog": True}}])
@pytest.mark.parametrize("knows", [[], ["patrols"], ["traps"]])
def test_what_the_crew_knows_beforehand_is_in_its_view(keys, knows):
    guard, plate = npc(9, role="guard", patrol=[[9.5, 9.5]]), thing("plate", 30, 1, kind="pressure plate")
    position = Position(crook(), guard, traps=[plate], **keys | {"plan": keys["plan"] | {"knows": knows}})
    view = position.loaded.scenario.view(position.play("").world, "crew")
    assert bool(view.pieces["mark"].beat) == ("patrols" in knows)
    assert (len(view.ledger.traps), len(view.ledger.ruled_out)) == ((1, 5) if "traps" in knows else (0, 0))


def test_a_watcher_who_is_seen_is_remembered():
    game = Position(crook(), npc(20, role="guard"), plan={"days": 1}).play(before="crew case patrols", dice=[FAIL])
    assert (checks(game), game.mark.suspicion, game.world.ledger.cased) == ([("Clothing", 10)], 1, False)


def test_h33_casing_tires_and_the_exhausted_start_unconscious_but_unhurt():
    position, days = Position(crook(), crook(4, name="bo"), plan={"days": 3}), ["crew case traps ada"] * 3
    ada = position.play(before=";".join(days[:2]), dice=[FAIL] * 2).ada
    assert (ada.fatigue, ada.status) == (12, "active")
    assert position.play(before=";".join(days), dice=[*[FAIL] * 3, 1]).ada.status == "unconscious"
    ada = position.play(*idle(3), before=";".join(days), dice=[*[FAIL] * 3, 1]).ada
    assert (ada.status, ada.health, ada.fatigue) == ("active", 17.5, 0)


def test_left_to_themselves_the_crew_send_someone_fresh():
    position = Position(crook(con=12), crook(4, name="bo"), plan={"days": 3})
    game = position.play(before=";".join(["crew case traps"] * 3), dice=[FAIL] * 3)
    assert (game.ada.fatigue, game.bo.fatigue) == (12, 6)


def test_someone_can_be_dismissed_though_the_job_needs_the_last_member():
    crew = crook(), crook(4, name="bo"), crook(3, name="cy")
    keep = [{"id": "keep", "kind": "protect", "target": "cy"}]
    match = Match(Position(*crew, plan={"crew": True}, objectives=keep).loaded, {"crew": HUMAN, "security": ORDERS}, 0)
    match.play()
    assert [option.barred for option in match.waiting.options() if option.verb == "dismiss"] == [""]
    assert "needs this member" in match.waiting.refusal(Order("dismiss", ("who=cy",)))
