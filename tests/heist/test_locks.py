"""Locks, terminals and the items that take several turns; walls and their materials."""

import pytest

from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, partition, robbery, thing
from tests.positions import wall


def at_the_door(lock, *others, keys=None, **ada):
    return Position(crook(9, **ada), *others, locks={"vault": lock}, **partition("locked"), **keys or {})


@pytest.mark.parametrize(
    ("tool", "verb", "lock", "turns", "skill", "perk", "helped"),
    [
        ("Lockpick", "pick", "manual", 2, "Light Tool", "Lockpicker", 13),
        ("Crowbar", "pry", "manual", 1, "Light Tool", "Demolition Training", 12),
        ("Code Breaker", "crack", "electronic", 3, "Technology", "Tech Junkie", 13),
        ("Safe Drill", "drill", "safe", 4, "Heavy Tool", "Demolition Training", 12),
        ("Safe Drill", "drill", "manual", 4, "Heavy Tool", "Lockpicker", 10),
    ],
)
def test_h11_h12_each_tool_takes_its_turns_and_then_a_check_each_turn(tool, verb, lock, turns, skill, perk, helped):
    orders = (f"ada {verb} vault", *idle(turns - 1))
    game = at_the_door(lock, tools=[tool]).play(*orders, dice=[FAIL])
    assert (checks(game), game.facts["vault.state"]) == ([(skill, 10)], "locked")
    game = at_the_door(lock, tools=[tool], perks=[perk]).play(*orders, "", dice=[FAIL, PASS])
    assert (checks(game), game.facts["vault.state"], game.ada.task) == ([(skill, helped)] * 2, "closed", None)


def test_a_toolkit_helps_the_drill():
    game = at_the_door("safe", tools=["Safe Drill", "Toolkit"]).play("ada drill vault", *idle(3), dice=[PASS])
    assert checks(game) == [("Heavy Tool", 12)]


@pytest.mark.parametrize(
    ("lock", "order", "refused"),
    [
        ("manual", "move 12,5", "A locked door bars the way"),
        ("manual", "open vault", "It is locked"),
        ("manual", "pry vault", "has no Crowbar"),
        ("safe", "pick vault", "takes a Safe Drill"),
        ("electronic", "pick vault", "takes a Code Breaker"),
        ("manual", "move 8,5; ada pick vault", "not beside"),
        ("manual", "pick vault; ada shoot mark", "busy picking"),
    ],
)
def test_what_a_lock_refuses(lock, order, refused):
    position = at_the_door(lock, npc(2), keys={"rules": {"sight": 2}}, tools=["Lockpick"], weapons=["Glock 17"])
    assert position.play(f"ada {order}", refused=refused).facts["vault.state"] == "locked"


def test_stopping_or_walking_off_gives_up_the_work():
    position = at_the_door("manual", tools=["Lockpick"])
    for order in ("stop", "move 8,5"):
        game = position.play("ada pick vault", f"ada {order}", "")
        assert (game.ada.task, game.log.count("Ada stops work")) == (None, 1)


@pytest.mark.parametrize(("x", "state"), [(4, "closed"), (2, "locked")])
def test_a_code_breaker_runs_on_while_he_is_near(x, state):
    position = at_the_door("electronic", tools=["Code Breaker"])
    game = position.play("ada crack vault", f"ada move {x},5", "", dice=[PASS] * (state == "closed"))
    assert game.facts["vault.state"] == state


def test_work_is_a_slip_when_seen_and_when_heard():
    assert at_the_door("manual", npc(2), tools=["Lockpick"]).play("ada pick vault").mark.suspicion == 1
    for tool, verb, heard in (("Lockpick", "pick", 0), ("Safe Drill", "drill", 1)):
        position = at_the_door("manual", npc(13), keys={"rules": {"earshot": 12}}, tools=[tool])
        assert position.play(f"ada {verb} vault").mark.suspicion == heard


@pytest.mark.parametrize("order", ["move 12,5", "open vault"])
def test_a_key_opens_any_lock_and_springs_its_trigger(order):
    trigger = {"when": {"event": "unlock", "target": "vault"}, "do": {"alarm": True}}
    position = Position(crook(9, keys=["vault"]), locks={"vault": "safe"}, triggers=[trigger], **partition("locked"))
    game = position.play(f"ada {order}")
    assert (game.facts["vault.state"], game.alarm) == ("open", "The scenario")


def test_locked_loot_takes_its_tool_or_its_key():
    position = Position(crook(tools=["Lockpick"]), **robbery(lock="manual"))
    position.play("ada take gem", refused="behind a manual lock")
    assert position.play("ada pick gem", "", "ada take gem", dice=[PASS]).facts["gem.holder"] == "ada"
    assert Position(crook(keys=["gem"]), **robbery(lock="safe")).play("ada take gem").facts["gem.holder"] == "ada"


@pytest.mark.parametrize(("perks", "skill"), [([], 10), (["Tech Junkie"], 13)])
def test_hacking_a_terminal_has_its_effects(perks, skill):
    desk = thing("desk", 6, 5, do={"unlock": ["vault"], "disable": ["beam"]})
    beam = thing("beam", 8, 5, kind="laser tripwire")
    position = Position(crook(perks=perks), terminals=[desk], traps=[beam], **partition("locked"))
    game = position.play("ada hack desk", "", "ada move 12,5", dice=[PASS])
    assert (checks(game), game.facts["desk.used"], game.ada.at) == ([("Hacking", skill)], True, (12.5, 5.5))


def test_an_npc_hacks_nothing():
    position = Position(crook(), npc(20), terminals=[thing("desk", 21, 5)])
    assert not position.play("mark hack desk", refused="Only the crew").facts["desk.used"]


def test_a_cash_machine_pays_out_loot_that_can_be_dropped_and_taken_again():
    position = Position(crook(), terminals=[thing("atm", 6, 6, value=500)], **robbery())
    orders = ("ada hack atm", "", "ada move 5,7; ada give to=the-floor what=atm-cash", "ada take atm-cash")
    game = position.play(*orders, "ada move 5,5; ada take gem", "ada move 1,5", dice=[PASS])
    assert (game.facts["take"], game.world.ledger.things[1].at) == (1500, (6.5, 6.5))


THRESHOLDS = {
    "Air": 0, "Plywood": 10, "Hardwood": 20, "Drywall": 20, "Sheet Metal": 30, "Steel": 50, "Glass": 2,
    "Bulletproof Glass": 25, "Marble": 5, "Reinforced Steel": 80,
}  # fmt: skip


@pytest.mark.parametrize("material", THRESHOLDS)
def test_h36_a_wall_gives_way_at_its_total(material):
    """Blows of a crowbar bring it to one short of its threshold, and one more opens it."""
    sixes, rest = divmod(max(0, THRESHOLDS[material] - 1), 6)
    blows = [*[6] * sixes, *[rest] * bool(rest), 1]
    position = Position(crook(9, tools=["Crowbar"]), **partition(material=material))
    for count, x, refused in ((len(blows) - 1, 9.5, "no way there"), (len(blows), 12.5, None)):
        dice = [roll for blow in blows[:count] for roll in (PASS, blow)]
        assert position.play(*["ada breach east"] * count, "ada move 12,5", dice=dice, refused=refused).ada.at[0] == x


@pytest.mark.parametrize("material", ["steel", "reinforced steel"])
def test_h36_neither_shots_nor_fists_harm_steel(material):
    position = Position(crook(9, weapons=["Marrett M82"], tools=["Chainsaw"]), **partition(material=material))
    for weapon in ("marrett m82", "fists"):
        position.play(f"ada breach east {weapon}", refused="Only explosives and tools")
    game = position.play("ada breach east", dice=[PASS, (3, 4)])
    assert (checks(game), game.world.ledger.damage) == ([("Heavy Tool", 10)], (((10, 5.5), 7),))


def test_h36_damage_is_kept_square_by_square():
    position = Position(crook(9, tools=["Crowbar"]), **partition(material="plywood"))
    game = position.play("ada breach east", "ada move 9,6; ada breach east", dice=[PASS, 6, PASS, 6])
    assert (game.world.ledger.breaches, len(game.world.ledger.damage)) == ((), 2)


def test_demolition_training_helps_a_breach():
    position = Position(crook(9, tools=["Chainsaw"], perks=["Demolition Training"]), **partition())
    assert checks(position.play("ada breach east", dice=[FAIL])) == [("Heavy Tool", 12)]


def test_sight_and_paths_follow_a_breach_for_both_sides():
    position = Position(crook(9, weapons=["Glock 17"]), npc(14, weapons=["Glock 17"]), **partition(material="marble"))
    position.play("mark shoot ada", refused="out of sight")
    game = position.play("ada breach east; mark shoot ada", "mark move 10,5", dice=[PASS, 5, PASS, 2])
    assert (game.ada.health, game.ada.has("9mm"), game.alarm) == (15.5, 12, "Violence seen")
    position.play("ada breach north", refused="No wall")


def test_a_broken_window_can_be_climbed_through():
    position = Position(crook(9), windows=[wall((10, 0), (10, 16))])
    assert position.play("ada breach east", "ada move 12,5", dice=[PASS, 3]).ada.at == (12.5, 5.5)


def test_a_broken_door_can_be_neither_shut_nor_locked():
    trigger = {"when": {"event": "unlock", "target": "vault"}, "do": {"lock": ["vault"]}}
    position = Position(crook(9), triggers=[trigger], **partition("locked", door_material="glass"))
    game = position.play("ada breach east", "ada close vault", dice=[PASS, 3], refused="It is broken")
    assert game.facts["vault.state"] == "open"
