"""Loot, the police, the take, and what each side is shown."""

import pytest

from skirmish.engine.events import Rolled
from tests.heist.positions import FAIL, PASS, Position, checks, crook, idle, npc, partition, robbery, thing, weakling

GRAB, RUN = "ada take gem", "ada move 1,5"
COP = npc(30, name="cop", role="police", weapons=["FN F90"])
ALARM = [{"when": {"event": "start"}, "do": {"alarm": True}}]


def account(position, game):
    return {row.label: row.value for row in position.scenario.presenter.verdict(game.world).rows}


def test_a_clean_job_and_its_take():
    position = Position(crook(), **robbery())
    game = position.play(GRAB, RUN)
    assert (game.result, game.grade, game.ada.status, game.facts["take"]) == ("crew", "silent", "escaped", 1000)
    assert account(position, game) == {"Gem": "$1,000", "In all": "$1,000", "Ada earns": "10 points"}


def test_nobody_leaves_before_the_loot_is_taken():
    game = Position(crook(), turn_limit=1, **robbery()).play(RUN)
    assert (game.ada.status, game.result, game.facts["take"]) == ("active", "timeout", 0)


def test_a_sum_of_money_may_be_made_up_of_any_loot():
    job = robbery()
    job["items"].append(thing("cash", 5, 6, value=700))
    job["objectives"][0] = {"id": "steal", "kind": "take", "value": 1500}
    position = Position(crook(), **job)
    assert (position.play(GRAB).met, position.play(GRAB, "ada take cash", RUN).facts["take"]) == ((), 1700)


def test_loot_is_taken_from_the_next_square_and_can_be_handed_on_or_put_down():
    Position(crook(4), **robbery()).play(GRAB, refused="not within reach")
    position = Position(crook(tools=["First Aid Kit"]), crook(4, name="bo"), **robbery())
    game = position.play(GRAB, "ada give to=bo what=gem+first_aid_kit")
    assert (game.facts["gem.holder"], game.bo.stock, game.ada.stock) == ("bo", (("First Aid Kit", 1),), ())
    game = position.play(GRAB, "ada give to=the-floor")
    assert (game.facts["gem.holder"], game.met) == ("none", ())


def test_the_fallen_drop_their_loot_and_are_left_behind():
    position = Position(crook(), weakling(6, 6, "bo", "crew"), npc(20, suspicion=4, weapons=["FN F90"]), **robbery())
    turns, dice = ("bo take gem", "mark shoot bo"), [PASS, 5, 6]
    assert position.play(*turns, dice=dice).facts["gem.holder"] == "none"
    game = position.play(*turns, GRAB, RUN, dice=dice)
    assert (game.grade, "Left behind: Bo" in account(position, game)) == ("loud", True)
    assert [member["name"] for member in position.scenario.kept(game.world)["members"]] == ["Ada"]


def test_frisking_takes_keys_tools_and_rounds():
    mark = weakling(6, keys=["vault"], tools=["Rope"], weapons=["Glock 17"])
    position = Position(crook(tools=["Crowbar"]), mark, **partition("locked"))
    position.play("ada frisk mark", refused="would not stand for it")
    ada = position.play("ada strike mark", "ada frisk mark", dice=[PASS, 5, 6]).ada
    assert (ada.keys, dict(ada.stock)) == (("vault",), {"9mm": 13, "Crowbar": 1, "Rope": 1})


def test_the_key_badge_goes_from_a_man_whose_keys_the_crew_has():
    def badge(*keys):
        scenario = Position(crook(keys=list(keys)), weakling(6, keys=["vault"]), **partition("locked")).loaded.scenario
        return next(token.badge for token in scenario.presenter.scene(scenario.start).tokens if token.id == "mark")

    assert (badge(), badge("vault")) == ("key-round", "")


def test_guns_are_taken_from_the_fallen_only_when_asked_for():
    position = Position(crook(tools=["Crowbar"]), weakling(6, weapons=["Glock 17"]))
    assert position.play("ada strike mark", "ada frisk mark", dice=[PASS, 5, 6]).ada.guns == ()
    turns = ("ada strike mark", "ada frisk mark guns", "ada frisk mark guns")
    game = position.play(*turns, dice=[PASS, 5, 6], refused="has no gun")
    assert (game.ada.guns, game.ada.has("9mm"), game.mark.guns) == ((("Glock 17", 13),), 13, ())


@pytest.mark.parametrize(("gun", "what"), [("Glock 17", "glock-17+9mm"), ("S&W Model 29", "sw-model-29+357")])
def test_one_gun_of_a_pair_is_handed_over_and_can_be_fired(gun, what):
    position = Position(crook(weapons=[gun, gun]), crook(4, name="bo"), npc(12))
    game = position.play(f"ada give to=bo what={what}; bo shoot mark", dice=[FAIL])
    [(kept, full)] = game.ada.guns
    assert (kept, game.ada.stock, game.bo.guns) == (gun, (), ((gun, full - 1),))


def test_h34_the_police_arrive_so_many_rounds_after_the_call():
    position = Position(crook(), npc(20, suspicion=4), COP, police_delay=3)
    assert [position.play(*idle(turns)).cop.status for turns in (3, 4)] == ["reserve", "active"]
    assert Position(crook(), COP, police_delay=1).play(*idle(5)).cop.status == "reserve"


@pytest.mark.parametrize(("lock", "refused"), [("electronic", None), ("safe", "locked door")])
def test_the_police_get_through_any_lock_but_a_safes(lock, refused):
    cop = npc(12, name="cop", role="police")
    position = Position(crook(), cop, triggers=ALARM, police_delay=1, locks={"vault": lock}, **partition("locked"))
    assert (position.play("cop move 8,5", refused=refused).cop.at == (8.5, 5.5)) == (not refused)


@pytest.mark.parametrize(
    ("delay", "perks", "dice", "driving", "take"),
    [
        (3, [], [], [], 1000),
        (2, [], [PASS], [10], 1000),
        (2, [], [FAIL], [10], 500),
        (2, ["Hot-Wired"], [PASS], [13], 1000),
    ],
)
def test_with_the_police_there_the_getaway_is_a_driving_check(delay, perks, dice, driving, take):
    game = Position(crook(perks=perks), COP, triggers=ALARM, police_delay=delay, **robbery()).play(GRAB, RUN, dice=dice)
    assert (checks(game), game.facts["take"], game.grade) == ([("Driving", n) for n in driving], take, "loud")


@pytest.mark.parametrize("do", [{"alarm": True}, {"arrive": ["cop"]}])
def test_security_wins_once_the_police_are_there_and_the_crew_are_down(do):
    triggers = [{"when": {"event": "start"}, "do": do}]
    position = Position(weakling(5, name="ada", side="crew"), COP, triggers=triggers, police_delay=1, **robbery())
    game = position.play("cop shoot ada", dice=[PASS, 5, 1])
    assert (game.ada.status, game.result, position.scenario.kept(game.world)) == ("unconscious", "security", None)


@pytest.mark.parametrize(("police", "kept"), [([COP], False), ([], True)])
def test_out_of_time_the_crew_walk_away_only_if_no_police_came(police, kept):
    position = Position(crook(), *police, triggers=ALARM, police_delay=1, turn_limit=2, **robbery())
    game = position.play(GRAB, "")
    assert (game.facts["take"], bool(position.scenario.kept(game.world))) == (0, kept)


@pytest.mark.parametrize(
    ("perks", "won", "lost"),
    [
        ([], 25, 12),
        (["Quick Learner"], 27, 13),
        (["Professional Resume"], 30, 14),
        (["Quick Learner", "Professional Resume"], 32, 15),
    ],
)
def test_points_are_earned_by_the_job_and_halved_by_failure(perks, won, lost):
    position = Position(crook(perks=perks), points=25, turn_limit=2, **robbery())
    games = position.play(GRAB, RUN), position.play("", "")
    assert [position.scenario.kept(game.world)["members"][0]["points"] for game in games] == [won, lost]


def test_traps_are_secret_from_the_other_side_until_located():
    position = Position(crook(tools=["Wire"]), traps=[thing("trap", 7, 5, kind="tripwire")])

    def known(game):
        return [len(position.scenario.view(game.world, side).ledger.traps) for side in ("crew", "security")]

    assert known(position.play()) == [0, 1]
    assert known(position.play("ada wire; ada locate", dice=[PASS, PASS])) == [2, 1]


def test_patrols_are_secret_until_they_are_cased():
    position = Position(crook(), npc(20, patrol=[[20, 5], [30, 5]]), plan={"days": 1})
    for before, dice, known in (("", [], False), ("crew case patrols", [PASS], True)):
        world = position.play(before=before, dice=dice).world
        assert bool(position.scenario.view(world, "crew").pieces["mark"].beat) == known
        assert position.scenario.view(world, "security").pieces["mark"].beat


def test_fog_hides_figures_charges_and_the_order_of_play_until_a_door_opens():
    position = Position(crook(9, tools=["C4"]), npc(14), rules={"fog": True, "sight": 1}, **partition("closed"))
    world = position.play("ada plant east").world
    crew, security = (position.scenario.view(world, side) for side in ("crew", "security"))
    assert (list(crew.pieces), crew.ledger.order, len(crew.ledger.charges)) == (["ada"], ("ada",), 1)
    assert ("ada" in security.pieces, security.ledger.charges) == (False, ())
    assert "mark" in position.scenario.view(position.play("ada open vault").world, "crew").pieces


def test_under_fog_a_refusal_betrays_nobody_and_a_move_stops_short():
    position = Position(crook(weapons=["Glock 17"]), npc(12), rules={"fog": True}, **partition("closed"))
    position.play("ada shoot mark", refused="no such figure in sight")
    assert position.play("ada move 12,5").ada.at == (11.5, 5.5)


def test_under_fog_an_unseen_npc_frets_in_private():
    position = Position(crook(), npc(14, suspicion=2), rules={"fog": True}, **partition())
    game = position.play("", dice=[2])
    (roll,) = game.events(Rolled)
    assert [position.scenario.witnessed(game.world, game.world, roll, side) for side in ("crew", "security")] == [
        None,
        roll,
    ]
