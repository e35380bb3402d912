"""Doors off the grid, and doorways with someone in them, through the rules of every system that has a map."""

import pytest

from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders, seating
from tests.positions import Tabletop, wall, zone

PEOPLE = {
    "spy-skirmish": ({"rank": "agent", "weapons": ["pistol"]}, {"rank": "goon", "weapons": ["pistol"], "holds": True}),
    "heist": ({"side": "crew"}, {"role": "employee"}),
    "covert-ops": ({"side": "agents"}, {"side": "opposition"}),
    "pointman": ({"side": "agents"}, {"side": "opposition"}),
    "psirarchy": ({"side": "cell"}, {"side": "opposition"}),
}
every_system = pytest.mark.parametrize("system", PEOPLE)


def parted(system, figures, doors, **keys):
    """Two rooms, with the goal in the eastern. `doors` are the two ends of each, from north to south."""
    ends = [(doors[0][0][0], 0), *(end for door in doors for end in door), (doors[-1][1][0], 20)]
    return Tabletop(
        system,
        (24, 20),
        figures,
        {
            "walls": [wall(*ends[n : n + 2]) for n in range(0, len(ends), 2)],
            "doors": [wall(*door, id=f"door-{n + 1}") for n, door in enumerate(doors)],
            "zones": [zone("goal", 19, 3, 4, 5)],
            "objectives": [{"id": "there", "kind": "reach", "target": "goal"}],
        }
        | keys,
    )


def ours(system, name, at):
    return {"id": name, "at": list(at), **PEOPLE[system][0]}


def theirs(system, name, at):
    return {"id": name, "at": list(at), "facing": 90, **PEOPLE[system][1]}


@every_system
@pytest.mark.parametrize(
    "door",
    [((10, 5.5), (10, 6.5)), ((10.5, 5), (10.5, 6)), ((10.3, 5.3), (10.3, 6.15)), ((10, 5.4), (10.7, 6.1))],
)
def test_an_order_takes_a_figure_through_a_door_off_the_grid(system, door):
    table = parted(system, [ours(system, "ada", (9.5, 6.5)), theirs(system, "bob", (1.5, 18.5))], [door])
    assert table.scenario.warnings() == []
    orders = Orders(parse_orders("ada move 11.5,5.5", table.scenario))
    match = Match(table.loaded, seating(table.scenario, others=ORDERS), 0, orders)
    match.play(1)
    assert match.game.world.pieces["ada"].at == (11.5, 5.5)


def against_a_post(table):
    """A game in which the first side's bot plays, and the other side stands still."""
    seats = seating(table.scenario) | {list(table.scenario.sides)[1]: ORDERS}
    match = Match(table.loaded, seats, 0, Orders(parse_orders("", table.scenario)))
    match.play()
    return match.game.world


@pytest.mark.parametrize("system", ["spy-skirmish", "pointman", "psirarchy"])
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("doors", [[((10, 5), (10, 6))], [((10, 5), (10, 6)), ((10, 15), (10, 16))]])
def test_a_bot_gets_past_an_enemy_who_holds_a_door(system, fog, doors):
    figures = [ours(system, "ada", (3.5, 5.5)), theirs(system, "bob", (10.5, 5.5))]
    world = against_a_post(parted(system, figures, doors, rules={"fog": fog}))
    assert "there" in world.ledger.met


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("ways", [1, 2])
def test_a_robber_gets_past_a_guard_who_holds_a_door(ways, fog):
    figures = [ours("heist", "ada", (3.5, 5.5)), {"id": "bob", "at": [10.5, 5.5], "role": "guard"}]
    doors, alarm = [((10, 5), (10, 6)), ((10, 15), (10, 16))], {"when": {"event": "start"}, "do": {"alarm": True}}
    world = against_a_post(parted("heist", figures, doors[:ways], rules={"fog": fog}, triggers=[alarm], turn_limit=90))
    assert "there" in world.ledger.met


@every_system
def test_a_bot_gets_through_a_door_where_friends_stand(system):
    figures = [ours(system, name, (x, 5.5)) for name, x in (("ada", 3.5), ("bea", 9.5), ("cy", 10.5))]
    world = against_a_post(parted(system, [*figures, theirs(system, "bob", (1.5, 18.5))], [((10, 5), (10, 6))]))
    assert "there" in world.ledger.met


on_squares = pytest.mark.parametrize("system", ["heist", "covert-ops"])


@on_squares
def test_a_bot_picks_its_way_into_a_closet_at_the_end_of_a_corridor_off_the_grid(system):
    skills = {"tools": ["Lockpick"], "perks": ["Lockpicker"]} if system == "heist" else {"primary": "thief"}
    keys = {
        "walls": [wall((5, 4.5), (15.5, 4.5), (15.5, 5.5), (5, 5.5))],
        "doors": [wall((14.5, 4.5), (14.5, 5.5), state="locked")],
        "items": [{"id": "gem", "at": [15, 5]}],
        "objectives": [{"id": "steal", "kind": "take", "target": "gem"}],
    }
    figures = [ours(system, "ada", (2.5, 5.5)) | skills, theirs(system, "bob", (22.5, 18.5))]
    table = Tabletop(system, (24, 20), figures, keys)
    assert table.scenario.warnings() == []
    assert "steal" in against_a_post(table).ledger.met


@on_squares
def test_check_warns_of_a_room_that_nobody_on_squares_can_enter(system):
    figures = [ours(system, "ada", (3.5, 5.5)), theirs(system, "bob", (1.5, 18.5))]
    (warning,) = parted(system, figures, [((10, 5.9), (10, 6.2))]).scenario.warnings()
    assert 'can walk to "goal"' in warning.message


@pytest.mark.parametrize("fog", [False, True])
def test_a_firefight_bot_opens_a_door_that_an_enemy_holds(fog):
    figures = [ours("covert-ops", "ada", (3.5, 5.5)), theirs("covert-ops", "bob", (10.5, 5.5))]
    world = against_a_post(parted("covert-ops", figures, [((10, 5), (10, 6))], rules={"fog": fog}))
    assert world.ledger.doors.state(0) == "open"
