"""Free deployment and the team builder."""

import pytest

from tests.spy.positions import Position, agent, figure, goon, guard, thing, zone

GOONS = [goon(20 + 3 * n, 20, f"g{n}") for n in range(9)]
ZONES = [zone("yard", 15, 0, 45, 30), zone("road", 0, 0, 8, 8)]
NOMINATE = "antagonists nominate g8"


def garrison(*figures, **deployment):
    return Position(agent(2, 2), *figures, spare=False, zones=ZONES, deployment={"guards": True, **deployment})


def guards(game):
    return [figure.id for figure in game.world.pieces.values() if figure.duty]


@pytest.mark.parametrize("die", [1, 6])
def test_two_plus_d6_goons_are_guards(die):
    assert len(guards(garrison(*GOONS).play(dice=[die]))) == 2 + die


def test_there_are_never_more_guards_than_goons():
    assert guards(garrison(*GOONS[:2], figure("henchman", "ho", 40, 10)).play(dice=[6])) == ["g0", "g1"]


def test_nothing_is_rolled_unless_the_scenario_asks():
    assert guards(Position(agent(2, 2), *GOONS, guard(40, 10)).play()) == ["gate"]


def test_the_scenarios_own_guards_are_suggested_first():
    game = garrison(*GOONS, guard(40, 10, patrol=[[40, 10], [50, 10]])).play(dice=[1])
    assert (guards(game), game.gate.duty.patrol) == (["g0", "g1", "gate"], ((40, 10), (50, 10)))


def test_only_a_goon_is_nominated():
    position = garrison(*GOONS, figure("henchman", "ho", 40, 10))
    assert position.play(before="antagonists nominate ho", dice=[1], refused="Only a Goon").ho.duty is None


def test_a_static_guard_is_given_a_post_and_a_way_to_face():
    game = garrison(*GOONS).play("", before=f"{NOMINATE}; g8 post 30,10 35,10", dice=[1, 6, 6, 1])
    assert (game.g8.duty.post, game.g8.at) == ((30, 10), (32, 10))


def test_a_mobile_guard_is_given_a_patrol():
    game = garrison(*GOONS).play("", before=f"{NOMINATE}; g8 patrol 30,10 45,10", dice=[1, 6, 6])
    assert game.g8.at == (35, 10)


@pytest.mark.parametrize(
    ("order", "limits", "reason"),
    [
        ("patrol 30,10 45.5,10", {}, "15″"),
        ("post 20,20 25,10", {}, "standing there"),
        ("post 70,10 25,10", {}, "off the table"),
        ("post 10,10 25,10", {"zones": ["yard"]}, "outside the ground"),
        ("patrol 20,10 10,10", {"zones": ["yard"]}, "outside the ground"),
        ("patrol 25,2 15,2", {"keep_away": 15}, "keep 15″"),
    ],
)
def test_a_guard_goes_only_where_the_scenario_allows(order, limits, reason):
    game = garrison(*GOONS, **limits).play(before=f"{NOMINATE}; g8 {order}", dice=[1], refused=reason)
    assert game.g8.at == (44, 20)


def wired(*cameras, **keys):
    deployment = {"cameras": True, "start": "road"}
    vale = agent(2, 2, weapons=["silenced smg"])
    return Position(vale, zones=ZONES, cameras=list(cameras), deployment=deployment, **keys)


def cameras(game):
    return [thing.id for thing in game.world.ledger.things if thing.kind == "camera"]


def camera(x):
    return f"antagonists camera {x},15 {x},30;"


@pytest.mark.parametrize("die", [1, 3])
def test_up_to_d3_plus_one_cameras_are_placed(die):
    orders = "".join(camera(20 + n) for n in range(die + 2))
    assert len(cameras(wired().play(before=orders, dice=[die], refused="turn ended"))) == die + 1
    assert cameras(wired().play(dice=[die])) == []


@pytest.mark.parametrize("points", ["20,2 10,2", "7,20 12,0"], ids=["the Agent", "the start zone"])
def test_no_camera_may_cover_the_start(points):
    assert cameras(wired().play(before=f"antagonists camera {points}", dice=[1], refused="Agents start")) == []


def test_a_suggested_camera_is_taken_unless_it_covers_the_start():
    position = wired(thing("bad", 20, 2, facing=270), thing("eye", 20, 15, facing=180))
    assert cameras(position.play(before="antagonists suggested", dice=[1])) == ["eye"]


def test_a_camera_placed_freely_can_be_shot_by_its_number():
    position = wired(thing("camera-1", 40, 15, facing=180))
    assert position.play("vale shoot camera-2", before=camera(10), dice=[1, 6]).facts["camera-2.disabled"]


def test_a_terminal_that_disables_the_cameras_disables_those_placed_freely():
    position = wired(thing("eye", 40, 15, facing=180), terminals=[thing("desk", 3, 2, do={"disable": ["eye"]})])
    assert position.play("vale use desk", before=camera(10), dice=[1, 1]).facts["camera-1.disabled"]


def team(**deployment):
    return Position(agent(2, 2, weapons=["pistol"]), deployment={"team": True, **deployment})


def test_an_agent_is_built_from_thirteen_points_three_abilities_two_weapons_and_a_grenade():
    order = "cool=3 brains=2 brawn=8 abilities=ruthless+crackshot+sex-appeal weapons=cosh+pistol grenades=gas"
    vale = team().play(before=f"vale build {order}").vale
    assert (vale.cool, vale.brains, vale.brawn, vale.full_brawn, vale.female) == (3, 2, 8, 8, True)
    assert (len(vale.abilities), vale.weapons, vale.grenades) == (3, ("cosh", "pistol"), ("gas",))


def test_the_scenario_may_set_the_points():
    assert team(points=17).play(before="vale build cool=10").vale.cool == 10


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ("cool=7", "1 point too many"),
        ("cool=11 brains=1 brawn=1", "1 to 10"),
        ("brains=0", "1 to 10"),
        ("abilities=ruthless+crackshot+debonair+softly-softly", "up to 3"),
        ("abilities=quick-draw", "up to 3"),
        ("abilities=sex-appeal+debonair", "choose one"),
        ("weapons=cosh+pistol+silenced-smg", "up to 2"),
        ("weapons=scoped-pistol", "up to 2"),
        ("grenades=gas+frag", "up to 1"),
    ],
)
def test_a_build_beyond_the_limits_leaves_the_agent_as_written(entries, reason):
    assert team().play(before=f"vale build {entries}", refused=reason).vale == team().play().vale
