"""Reading a file's `[battle]`, and the objectives that only a battle has."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from skirmish.geometry.board import Board
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.file import Battle, MissionFile
from skirmish.rules.mission.state import Figure
from skirmish.rules.schema import Checks

T = TypeVar("T")

OF_BATTLES = ("hold", "deliver")


def battle_of(
    checks: Checks, file: MissionFile, board: Board, sides: tuple[str, str], figures: Iterable[Figure]
) -> Battle | None:
    """With the sides and zones that its names mean."""
    if file.battle is None:
        for number, goal in enumerate(file.objectives):
            if goal.kind in OF_BATTLES:
                checks.add(("objectives", number, "kind"), f'"{goal.kind}" is only for a battle. Add a [battle] table')
        return None

    def by_side(key: str, given: Mapping[str, T]) -> dict[str, T]:
        return {checks.find(("battle", key, name), name, sides, "side"): value for name, value in given.items()}

    named = {
        name: checks.find(("battle", "deploy", name), zone, board.zones, "zone")
        for name, zone in file.battle.deploy.items()
    }
    camps = {side: zone for side, zone in by_side("deploy", named).items() if side and zone}
    present = [figure for figure in figures if figure.standing]
    for side in sides:
        ours = [figure for figure in present if figure.side == side]
        if not ours:
            checks.add(("battle",), f'a battle needs both sides. Give at least one figure: side = "{side}"')
        elif side in camps and not any(camps[side] in board.zones_at(figure.at) for figure in ours):
            checks.add(("battle", "deploy", side), f'none of this side starts in "{camps[side]}", so none could deploy')
    shapes = [board.zone_shapes[zone] for zone in camps.values()]
    if shapes[1:] and shapes[0].distance(shapes[1]) < 2 * BASE:
        checks.add(("battle", "deploy"), "the two sides’ zones must be at least 1″ apart")
    return file.battle.model_copy(update={"deploy": camps, "wins": by_side("wins", file.battle.wins)})
