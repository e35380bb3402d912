"""Doors off the grid, and doorways with someone in them, through the rules of every system that has a map."""

import pytest

from skirmish.engine.events import Moved
from tests.games import bots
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
    assert table.play("ada move 11.5,5.5").ada.at == (11.5, 5.5)
