"""Procedures that the book spells out: open weapons, free actions, perks, rates of fire, tools and armour."""

from fractions import Fraction

import pytest

from skirmish.engine.questions import Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import percent
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS
from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, partition, robbery, thing, unlit
from tests.heist.test_previews import asked, job, rows, shown

BANNED = {"city": {"restricted": ["heavy"]}}
GLOCK = {"weapons": ["Glock 17"]}


def offered(match):
    return {option.label: option for option in match.waiting.options() if not option.barred}


@pytest.mark.parametrize(("facing", "suspicion"), [(270, 3), (90, 0)])
def test_sneaking_hides_no_restricted_gun_from_one_who_sees_the_figure(facing, suspicion):
    position = job(crook(weapons=["Panzerfaust"]), npc(12, facing=facing), rules={"arc": 90}, **BANNED)
    assert position.odds("ada sneak 6,5")["mark.suspicion"] == {suspicion: 1}
    assert shown(position, Order("sneak", (), ((6.5, 5.5),))).headline == ("100%" if suspicion else "0%")


def test_whoever_is_spoken_to_turns_and_sees_the_gun():
    position = Position(crook(weapons=["Panzerfaust"]), npc(9, facing=90), rules={"arc": 90}, **BANNED)
    assert position.play("ada distract mark", dice=[PASS]).mark.suspicion == 3


def test_the_distracted_still_see_a_restricted_gun():
    bo = crook(12, name="bo", weapons=["Panzerfaust"])
    position = Position(crook(), bo, npc(8), **BANNED | partition("closed"))
    assert position.play("ada distract mark; bo sneak 9,5", dice=[PASS]).mark.suspicion == 3


@pytest.mark.parametrize("last", [Order("shoot", ("mark",)), Order("rest")])
def test_free_actions_are_offered_after_the_last_step(last):
    match = asked(Position(crook(9, **GLOCK), npc(14), **partition("open")), Order("crouch"), last)
    assert (match.waiting.figure, match.game.world.turn) == ("ada", 1)
    assert set(offered(match)) == {"Close", "Stand", "Go prone"}
    match.give(Order("close", ("vault",)))
    match.play()
    assert match.scenario.facts(match.game.world)["vault.state"] == "closed"


def test_saving_grace_comes_back_after_each_day_of_casing():
    position = Position(crook(body=14, perks=["Saving Grace"]), npc(7), plan={"days": 2})
    before = "crew case patrols; ada reroll; crew case patrols; ada reroll"
    game = position.play("ada bluff mark; ada reroll", before=before, dice=[FAIL] * 5 + [PASS])
    assert (game.asked("reroll"), game.ada.spent) == (["ada"] * 3, ("Saving Grace",))


@pytest.mark.parametrize(("rounds", "spent"), [(144, ("Adrenaline",)), (145, ())])
def test_adrenaline_comes_back_after_twelve_hours(rounds, spent):
    position = Position(crook(perks=["Adrenaline"]), npc(6), rules={"turn_seconds": 300}, turn_limit=200, spare=False)
    assert position.play("ada strike mark; ada reroll", *idle(rounds - 1), dice=[FAIL] * 2).ada.spent == spent


@pytest.mark.parametrize(
    ("weapons", "order", "check"),
    [
        (["AK-47", "UMP 45"], "shoot mark", ("Rifle", 13)),
        (["Glock 17", "Chainsaw"], "shoot mark", ("Handgun", 13)),
        (["Glock 17", "Chainsaw"], "strike mark", ("Melee", 13)),
        (["Glock 17", "Chainsaw"], "strike mark fists", ("Melee", 10)),
        (["Chainsaw"], "strike mark", ("Melee", 10)),
    ],
)
def test_akimbo_takes_any_two_weapons(weapons, order, check):
    game = Position(crook(perks=["Akimbo"], weapons=weapons), npc(6)).play(f"ada {order}", dice=[FAIL])
    assert checks(game) == [check]


def test_a_gun_that_is_auto_only_fires_nothing_else():
    position = Position(crook(9, weapons=["Skorpion"]), npc(5), **partition())
    position.play("ada shoot mark single", refused="only bursts")
    assert checks(position.play("ada breach east", dice=[FAIL] * 3)) == [("SMG", 8)] * 3
    assert [label for label, option in offered(asked(position)).items() if option.verb == "shoot"] == ["Burst"]


def test_a_poor_shot_of_a_bot_fires_a_gun_that_is_auto_only():
    position = Position(crook(mind=5, weapons=["Skorpion"]), npc(9), spare=False)
    match = Match(position.loaded, {"crew": "careful", "security": ORDERS}, 0)
    match.play(1)
    assert match.game.world.pieces["ada"].has("9mm") == 12


def test_changing_the_rate_of_fire_is_a_general_action():
    position, single, burst = Position(crook(weapons=["AK-47"]), npc(9)), "ada shoot mark", "ada shoot mark burst"
    position.play(single, f"ada aim; {burst}", dice=[FAIL], refused="rate of fire")
    game = position.play(single, burst, f"ada aim; {burst}", dice=[FAIL] * 7)
    assert [under for _, under in checks(game)] == [10, 8, 8, 8, 10, 10, 10]


def test_demolition_training_helps_a_breach_by_gunfire():
    position = Position(crook(9, perks=["Demolition Training"], **GLOCK), **partition())
    assert checks(position.play("ada breach east", dice=[FAIL])) == [("Handgun", 12)]


def test_weapons_training_helps_a_propelled_grenade():
    position = Position(crook(perks=["Weapons Training"], weapons=["Panzerfaust"]), npc(12))
    assert position.play("ada shoot mark", dice=[PASS, (1, 2, 3, 4)]).mark.health == 17.5 - 12


@pytest.mark.parametrize(("tool", "order"), [("Wire", "wire"), ("Flare", "flare 8,5")])
def test_a_tool_takes_a_check_and_is_kept_if_it_fails(tool, order):
    ada = crook(tools=[tool], wears=["Night Vision Goggles"])
    game = Position(ada, **unlit()).play(f"ada {order}", dice=[FAIL])
    ledger = game.world.ledger
    assert (checks(game), game.ada.has(tool), ledger.traps, ledger.flares) == ([("Light Tool", 10)], 1, (), ())


def test_a_located_trap_is_navigated_at_the_end_of_a_swing():
    position = Position(crook(tools=["Grappling Hook"]), traps=[thing("jaws", 8, 5, kind="bear trap", located=True)])
    assert position.play("ada swing 8,5", dice=[PASS, PASS]).ada.health == 17.5


def test_both_of_two_traps_on_one_square_fire():
    position = Position(crook(), traps=[thing(name, 6, 5, kind="tripwire") for name in ("one", "two")])
    assert position.play("ada move 7,5", dice=[1, 2]).ada.health == 14.5


def test_gunfire_and_blasts_are_heard_through_walls_unless_a_file_says_not():
    for rules, suspicion in (({}, 4), ({"earshot": 0}, 0)):
        mine = thing("mine", 4, 5, kind="land mine")
        ada = crook(weapons=["Glock 17", "Frag Grenade"])
        position = Position(ada, npc(11), traps=[mine], rules=rules, **partition())
        assert position.play("ada throw 9,5", dice=[PASS, (1, 1, 1)]).mark.suspicion == suspicion
        assert position.play("ada move 4,5", dice=[1]).mark.suspicion == suspicion


def shot_crew():
    """Ada comes home from two hits of 6, which take 6 of her 7 Armor."""
    ada = crook(mind=8, wears=["Bulletproof Vest", "Combat Boots"])
    position = Position(ada, npc(9, suspicion=4, **GLOCK), **robbery(value=9000))
    turns = ("mark shoot ada; ada take gem", "mark shoot ada; ada move 1,5")
    return position.scenario.kept(position.play(*turns, dice=[PASS, 6] * 2).world)


def test_armour_that_is_shot_away_stays_so_from_job_to_job():
    crew = shot_crew()
    assert crew["members"][0]["armor_lost"] == {"Bulletproof Vest": 5, "Combat Boots": 1}
    position = Position(crook(), crew=crew, **robbery())
    game = position.play("ada take gem", "ada move 1,5")
    assert game.ada.armor == 1
    assert position.scenario.kept(game.world)["members"][0]["armor_lost"] == crew["members"][0]["armor_lost"]


@pytest.mark.parametrize(
    ("orders", "armor", "cost"),
    [
        ("crew build ada body=11", 1, 0),
        ("crew shop ada head=cap", 1, 20),
        ("crew shop ada upper=t-shirt", 1, 15),
        ("crew shop ada upper=t-shirt; crew shop ada upper=bulletproof-vest", 6, 2508),
    ],
)
def test_only_new_armour_replaces_what_was_lost(orders, armor, cost):
    game = Position(crook(), crew=shot_crew(), plan={"crew": True, "market": True}).play(before=orders)
    assert (game.ada.armor, game.facts["money"]) == (armor, 9000 - cost)


def test_one_who_stays_at_home_while_an_eighth_is_hired_is_kept_and_can_be_recalled():
    crew = {"members": [{"name": name} for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")]}
    position = Position(crook(), crew=crew, plan={"crew": True}, turn_limit=1, **robbery())
    kept = position.scenario.kept(position.play("", before="crew dismiss who=gus; crew hire name=hal").world)
    assert len(kept["members"]) == 8
    position = Position(crook(), crew=kept, plan={"crew": True})
    assert position.play(before="crew recall who=gus", refused="at most 7").gus.status == "reserve"
    assert position.play(before="crew dismiss who=bo; crew recall who=gus").gus.status == "active"


def test_the_headline_of_a_shot_counts_the_reroll_and_every_shot_of_a_burst():
    for gun, missed in (("Glock 17", Fraction(64, 100) ** 2), ("Skorpion", Fraction(79, 100) ** 4)):
        position = job(crook(perks=["Adrenaline"], weapons=[gun]), npc(9, body=4, mind=8))
        preview, odds = shown(position, Order("shoot", ("mark",))), position.odds("ada shoot mark; ada reroll")
        assert preview.bar[0].chance == 1 - missed == 1 - odds["mark.health"][8]
        assert rows(preview)["Health 8, Armor 0: falls"] == percent(1 - odds["mark.status"]["active"])


def test_the_headlines_of_talk_and_of_a_walk_count_saving_grace():
    position = job(crook(perks=["Saving Grace"]), npc(7), restricted=[{"zones": ["office"]}])
    assert shown(position, Order("bluff", ("mark",))).bar[0].chance == 1 - Fraction(64, 100) ** 2
    assert shown(position, Order("move", (), ((9.5, 5.5),))).bar[0].chance == Fraction(64, 100) ** 2


def test_the_reroll_itself_is_shown_at_the_chance_of_one_roll():
    position = job(crook(mind=3, perks=["Adrenaline"], **GLOCK), npc(9))
    assert shown(position, Order("reroll"), Order("shoot", ("mark",))).headline == "1%"


def test_a_victim_who_is_stunned_is_not_counted_on_to_raise_the_alarm():
    position = job(crook(wears=["Timeless Cap"], **GLOCK), npc(9), spare=False)
    assert rows(shown(position, Order("shoot", ("mark",))))["The Alarm"] == "64%"


def test_dice_are_keyed_by_ids():
    ada = crook(wears=["Bloody Cap"], weapons=["Anti-Tank Rifle"], tools=["Wire"])
    match, keys = Match(Position(ada, npc(9, body=4, mind=8)).loaded, {"crew": "human", "security": ORDERS}, 0), []

    def dice(_, roll: Roll):
        keys.append(roll.key)
        return (1,) * len(roll.dice)

    match.dice = dice
    for order in (Order("activate"), Order("wire"), Order("shoot", ("mark",))):
        match.play()
        match.give(order)
    match.play()
    assert keys == ["style bloody", "light-tool", "heavy-weapons mark", "damage", "waking"]


@pytest.mark.parametrize(
    ("orders", "done"),
    [
        ("ada open vault; ada shoot mark; ada close vault", ["opens", "misses", "closes"]),
        ("ada open vault; ada crouch; ada shoot mark; ada stand; ada aim", ["opens", "is", "takes", "misses", "is"]),
    ],
)
def test_a_free_order_is_taken_where_it_is_written(orders, done):
    game = Position(crook(9, **GLOCK), npc(14), **partition("closed")).play(orders, dice=[FAIL])
    assert [line.split()[1] for line in game.log if line.startswith("Ada")] == done
