"""Building agents, advancing them, and keeping a team from one mission to the next."""

from random import Random

import pytest

from skirmish.engine.questions import Order, PickTarget
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.rosters import keep_roster, kept_rosters
from tests.games import TUTORIALS, bots, choices, scenarios_of, shipped
from tests.pointman.missions import TORSO, agent, enemy, fight

NEW = "ann build pointman=6 hacker=1 thief=3 skills=rifles+drive+stealth talent=nimble"
KILL = {"orders": "ann shoot bob", "dice": [5, TORSO, 5, 5]}


def test_an_agent_is_built_within_the_limits():
    orders = (
        f"{NEW} weapons=assault-rifle grenades=2 armor=heavy-tactical-gear computer=2; agents template hacker=6 thief=0"
    )
    game = fight(agent(), enemy(), build=True).play(before=orders)
    assert (game.ann.hp, game.facts["ann.defense"], game.ann.fate) == (12, 11, 3)
    assert (game.ann.weapons, game.facts["group.hacker"]) == (("assault rifle", "grenade", "grenade"), 6)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("thief=4", "1 level too many"),
        ("pointman=7 thief=2", "0 to 6"),
        ("skills=rifles", "Choose 3 skills"),
        ("hacker=0 thief=4 skills=rifles+drive+hacking", "Hacking needs Hacker 1"),
        ("talent=champion", "cause"),
        ("weapons=rpg+pistol", "$500 too much"),
    ],
)
def test_the_builder_refuses(change, reason):
    fight(agent(), enemy(), build=True).play(before=f"{NEW} {change}", refused=reason)


def test_a_requisition_adds_to_the_money():
    game = fight(agent(), enemy(), build=True, requisition=500).play(before=f"{NEW} weapons=rpg+pistol")
    assert game.ann.weapons == ("rpg", "pistol")


@pytest.mark.parametrize(
    ("choice", "dice", "gained"),
    [
        ("attribute=pointman", [], lambda ann: (ann.hp, ann.dossier.defense) == (10, 8)),
        ("hp=roll-a-die", [5], lambda ann: ann.hp == 14),
        ("", [], lambda ann: ann.hp == 12),
        ("skill=drive", [], lambda ann: ann.dossier.knows("drive")),
        ("talent=champion cause=justice", [], lambda ann: ann.dossier.causes == ("justice",)),
    ],
)
def test_an_advancement_is_one_thing(choice, dice, gained):
    game = fight(agent(advances=1), enemy()).play(before=f"ann advance {choice}", dice=dice)
    assert gained(game.ann)
    assert game.ann.dossier.advances == 0


def kept_after(table, orders, dice):
    return table.scenario.kept(table.play(orders, dice=dice).world)


def test_a_win_earns_an_advancement_and_a_point_of_fate_and_what_was_revealed_goes_back():
    table = fight(agent(wounds=2), enemy())
    (ann,) = kept_after(table, "ann reveal garrotte; ann shoot bob", KILL["dice"])["members"]
    assert (ann["advances"], ann["fate"], ann["wounds"], ann["weapons"]) == (1, 1, 2, ["pistol"])


def test_the_disavowed_are_not_kept():
    passer_by = {"id": "pat", "side": "civilians", "at": [10, 14]}
    table = fight(agent(exposure=7), agent("al", (5, 5)), enemy(), passer_by)
    assert [member["name"] for member in kept_after(table, **KILL)["members"]] == ["Al"]


@pytest.mark.parametrize(("days", "skills", "hp", "exposure"), [(1, [], 5, 2), (1, ["medical"], 7, 2), (200, [], 9, 1)])
def test_rest_heals_and_lowers_exposure(days, skills, hp, exposure):
    member = {"name": "Eve", "pointman": 3, "hacker": 3, "thief": 4, "wounds": 8, "exposure": 2, "skills": skills}
    eve = fight(agent(), enemy(), team={"members": [member]}, rest_days=days).play().ann
    assert (eve.name, eve.hp, eve.exposure) == ("Eve", hp, exposure)


def test_a_kept_team_goes_from_a_mission_to_a_chase_and_advances():
    match = next(
        m
        for m in (bots(shipped("heron-lake", "triggers.boat.when.delay=99"), seed) for seed in range(20))
        if m.play() or m.game.world.result == "agents"
    )
    data = match.scenario.kept(match.game.world)
    path, _ = keep_roster(match.scenario.system, data, "Herons")
    assert [kept.error for kept in kept_rosters(shipped("ring-road").scenario.system)] == [""]
    chase = bots(load_scenario("ring-road", [f"team={path}"]), 1)
    assert next(choices(chase)).key == "advance"
    assert chase.game.world.pieces["marlowe"].name == data["members"][0]["name"]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"team": {"members": [{"name": "Eve", "wounds": 8}]}}, "would kill him"),
        ({"team": {"members": [{"name": "Eve", "talents": ["champion"]}]}}, "go together"),
        ({"group": "hakers"}, 'Did you mean "hackers"'),
        ({"alarm": False}, "needs alarm = true"),
        ({"terminals": [{"id": "pc", "at": [1, 1], "rating": 2, "skill": "cypher"}]}, "without a rating"),
        ({"terminals": [{"id": "pc", "at": [1, 1], "rating": 2, "guards": "pc"}]}, "no System"),
        ({"hazards": [{"zone": "pit", "kind": "fire"}]}, 'no zone "pit"'),
    ],
)
def test_a_bad_mission_is_refused(keys, complaint):
    with pytest.raises(BadInput, match=complaint):
        fight(agent(), enemy(), **keys)


@pytest.mark.parametrize("name", sorted({*scenarios_of("pointman"), *scenarios_of("pointman-chase")} - {*TUTORIALS}))
def test_every_option_in_a_wild_game_is_previewed(name):
    """With fog, every talent and every kind of weapon, which the careful bot's games never meet."""
    talents = '["sixth sense", "look out", "nimble", "dual wielding", "massive attack", "lucky devil"]'
    weapons = '["uzi", "shotgun", "garrotte", "knife", "grenade", "pistol"]'
    changes = [
        f"figures.{who}.{key}" for who in ("marlowe", "sable") for key in (f"talents={talents}", f"weapons={weapons}")
    ]
    changes += ["rules.fog=true", "rules.dodge_bullets=true", "turn_limit=8"] * (name != "ring-road")
    match, chance, keys = bots(shipped(name, *changes), 5, "random"), Random(5), set()
    for question in choices(match):
        view = match.scenario.view(match.game.world, question.seat)
        assert match.scenario.presenter.scene(view).tokens
        for option in question.options():
            targets = option.pick.targets if isinstance(option.pick, PickTarget) else ()
            order = Order(option.verb, (*[chance.choice(targets).id for _ in targets[:1]], *option.words))
            assert match.scenario.presenter.preview(view, question, order).refusal == question.refusal(order)
        keys.add(question.key)
    assert keys & {"turn", "drive"}


def test_a_lone_wolf_who_is_built_is_asked_for_four_advancements():
    table = fight(agent(), enemy(), build=True, genre="lone wolf")
    game = table.play(before=NEW + "; ann advance attribute=hacker" * 4)
    assert (game.asked("advance"), game.ann.dossier.hacker, game.asked("template")) == (["ann"] * 4, 5, [])


def test_a_team_keeps_its_template_through_a_genre_that_has_none():
    team = {"group": "hackers", "members": [{"name": "Eve", "pointman": 6, "weapons": ["pistol"], "missions": 1}]}
    table = fight(agent(), enemy(), team=team, genre="lone wolf")
    assert kept_after(table, **KILL)["group"] == [1, 8, 1]


def test_days_of_rest_add_up_from_game_to_game_until_exposure_falls():
    member, exposures = {"name": "Eve", "pointman": 6, "exposure": 2}, []
    for _ in range(13):
        game = fight(agent(), enemy(), team={"members": [member]})
        (member,) = game.scenario.kept(game.scenario.start._replace(result="agents"))["members"]
        exposures.append(member.get("exposure", 0))
    assert exposures == [2] * 6 + [1] * 6 + [0]
    assert "days_cooling" not in member
