"""What is shown before an order is what playing it out would give."""

from fractions import Fraction

import pytest

from skirmish.engine.questions import Order
from skirmish.engine.values import percent
from skirmish.engine.world import Table
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS
from skirmish.systems.heist.turn import TURN
from tests.heist.positions import PASS, Position, crook, npc, partition, robbery, staff_only, thing, weakling
from tests.positions import zone


def asked(position, *orders):
    match = Match(position.loaded, {"crew": HUMAN, "security": ORDERS}, 0)
    match.play()
    for order in orders:
        match.give(order)
        match.play()
    return match


def shown(position, order, *before):
    match = asked(position, *before)
    return match.scenario.presenter.preview(match.scenario.view(match.game.world, "crew"), match.waiting, order)


def rows(preview):
    return {row.label: row.value for row in preview.rows}


def job(*figures, **keys):
    keys = robbery() | keys
    return Position(*figures, **keys | {"zones": [zone("van", 0, 0, 2, 16), zone("office", 8, 0, 12, 16)]})


def test_a_sneak_past_two_shows_the_chance_that_either_notices():
    position = job(crook(), npc(8, 4), npc(8, 7, "mary"))
    preview = shown(position, Order("sneak", (), ((11.5, 5.5),)))
    assert preview.bar[0].chance == 1 - Fraction(36, 100) ** 2
    assert rows(preview)["Near Mark: Sneak 10"] == "36% to pass"


def test_a_walk_counts_the_patrol_that_will_come_round_the_corner():
    patrol = npc(16, facing=270, patrol=[[16.5, 5.5], [12.5, 5.5]])
    position = job(crook(), patrol, **staff_only() | {"rules": {"sight": 4, "arc": 90}})
    now, later = (share.chance for share in shown(position, Order("move", (), ((9.5, 5.5),))).bar)
    assert (now, later) == (0, Fraction(64, 100))
    assert position.odds("ada move 9.5,5.5")["mark.suspicion"][1] == later


@pytest.mark.parametrize(("gun", "word"), [("Glock 17", ""), ("UMP 45", "burst")])
def test_a_shot_shows_the_chances_of_felling_and_of_the_alarm(gun, word):
    position = job(crook(mind=14, weapons=[gun]), weakling(9), spare=False)
    lines = rows(shown(position, Order("shoot", ("mark", word))))
    odds = position.odds(f"ada shoot mark {word}")
    assert lines["Health 8, Armor 0: falls"] == percent(1 - odds["mark.status"]["active"])
    assert lines["The Alarm"] == percent(odds["alarm"][True])


def test_a_lock_is_itemised():
    position = job(crook(9, body=14, perks=["Lockpicker"], tools=["Lockpick"]), **partition("locked"))
    preview = shown(position, Order("pick", ("vault",)))
    assert (preview.headline, preview.caption) == ("94%", "to succeed after 2 turns")
    assert [rows(preview)[label] for label in ("Light Tool", "Lockpicker")] == ["14", "+30%"]


def test_a_charge_shows_the_chance_that_the_wall_gives_way():
    position = job(crook(9, tools=["C4 Charge"]), npc(30), **partition(material="steel"))
    steps = (Order("plant", ("east",)), Order("pass"), Order("move", (), ((4.5, 5.5),)))
    # 10d10 come to 50 or more in 72% of throws.
    assert rows(shown(position, Order("detonate"), *steps))["The steel wall gives way"] == "72%"


def test_a_grenade_names_everyone_whom_it_could_fell():
    position = job(crook(weapons=["Frag Grenade"]), npc(11))
    lines = rows(shown(position, Order("throw", (), ((11.5, 5.5),))))
    assert lines["Mark falls"] == percent(1 - position.odds("ada throw 11.5,5.5")["mark.status"]["active"])


def test_heavy_loot_shows_the_speed_that_it_leaves():
    position = job(crook(), npc(30), items=[thing("gem", 6, 5, weight=60)])
    assert rows(shown(position, Order("take", ("gem",))))["Squares a turn"] == "7, from 12"


def test_a_hidden_trap_is_in_no_preview_and_no_scene_but_the_designers():
    traps = [thing("wire", 7, 5, kind="tripwire", alarm=True)]
    order, wired = Order("move", (), ((7.5, 5.5),)), job(crook(), npc(30), traps=traps)
    assert shown(wired, order) == shown(job(crook(), npc(30)), order)
    scenario = wired.scenario
    assert "wire" not in [token.id for token in scenario.presenter.scene(scenario.start).tokens]
    assert "wire" in [
        token.id for token in scenario.presenter.scene(scenario.presenter.revealed(scenario.start)).tokens
    ]


def test_undo_becomes_rewind_once_a_check_waits_for_its_reroll():
    position = job(crook(mind=2, perks=["Adrenaline"], weapons=["Glock 17"]), npc(9))
    match = asked(position, Order("shoot", ("mark",)))
    assert (match.waiting.key, match.undo_kind) == ("reroll", "rewind")


def test_a_figure_who_stands_by_is_passed_over_until_the_alarm():
    match = asked(job(crook(weapons=["Glock 17"]), crook(5, 9, "bo"), npc(9)), Order("pass"))
    match.standing_by.add("bo")
    match.play()
    turns = [(match.game.world.turn, match.waiting.figure)]
    for order in (Order("pass"), Order("shoot", ("mark",)), Order("pass")):
        match.give(order)
        match.play()
        turns.append((match.game.world.turn, match.waiting.figure))
    assert turns == [(2, "ada"), (3, "ada"), (3, "ada"), (3, "bo")]


def test_a_whole_crew_standing_by_is_asked_again_after_a_round():
    match = asked(job(crook(), npc(30)), Order("pass"))
    match.give(Order("pass"))
    match.standing_by.add("ada")
    match.play()
    assert (match.game.world.turn, match.waiting.figure) == (4, "ada")


def test_a_move_over_a_known_trap_is_not_called_safe():
    wire = thing("wire", 7, 0, to=[7, 15], kind="tripwire", located=True)
    position = job(crook(), traps=[wire])
    assert shown(position, Order("move", (), ((6.5, 6.5),))).tag == "1.5 sq · no known risk"
    preview = shown(position, Order("move", (), ((9.5, 5.5),)))
    assert preview.tag == "4 sq · trap 64%"
    assert "Trap" not in rows(preview)


@pytest.mark.parametrize(("x", "y", "length"), [(5.5, 6.5, "1 square"), (7.5, 7.5, "3 squares")])
def test_the_log_measures_a_move_as_its_preview_did(x, y, length):
    position = Position(crook())
    assert f"Walks {length}" in rows(shown(position, Order("move", (), ((x, y),))))
    assert position.play(f"ada move {x},{y}").log[-1].startswith(f"Ada moves {length} south")


@pytest.mark.parametrize("x", [10.1, 10.5])
def test_pointing_at_a_taken_square_never_leads_behind_its_wall(x):
    position = Position(crook(15), npc(10), **partition())
    move = next(option for option in asked(position).waiting.options() if option.verb == "move")
    assert move.pick.snap(((x, 5.5),)) == ((11.5, 5.5),)


@pytest.mark.parametrize(("damage", "fate", "rounds"), [(5, "wake", 6), (8, "die", 4)])
def test_the_card_of_the_fallen_counts_as_the_log_does_and_gives_no_speed(damage, fate, rounds):
    position = Position(crook(weapons=["FN F90"]), weakling(8))
    game = position.play("ada shoot mark", dice=[PASS, damage, 2])
    assert f"Mark will {fate} in {rounds} rounds" in game.log
    scenario = asked(position).scenario
    sheet = next(sheet for sheet in scenario.presenter.scene(game.world._replace(turn=1)).sheets if "Mark" in sheet)
    assert f": {rounds} more rounds" in str(sheet)
    assert "a turn" not in str(sheet)


def test_a_kit_that_cannot_help_the_dying_says_which_can():
    ada = crook(weapons=["Frag Grenade"], tools=["First Aid Kit"])
    position = Position(ada, weakling(10, name="bo", side="crew"))
    world = position.play("ada throw 10,5", dice=[PASS, 5, 5, 5, 6]).world
    table = Table(asked(position).scenario.setting, world)
    assert [offer.none for offer in TURN.verbs["aid"].offers(table, table["ada"])] == ["The dying need a Surgeon’s Kit"]
