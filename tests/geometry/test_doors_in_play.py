"""Doors off the grid, and doorways with someone in them, through the rules of every system that has a map."""

import pytest

from skirmish.files.orders import parse_orders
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
