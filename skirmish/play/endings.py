"""A mission that is decided before its turn is over. The rules still play that turn out, but nobody need watch."""

from collections.abc import Sequence

from skirmish.engine.events import Alerted, Burst, Fell, Fired, Fought, Hurt, Suspected
from skirmish.engine.game import Entry, Game
from skirmish.engine.world import NONE, AnyWorld, Table
from skirmish.rules.mission.objectives import victor
from skirmish.rules.system import Scenario


def is_decided(stage: Scenario, world: AnyWorld) -> bool:
    """Whether a side would win if the turn ended now. A battle is fought out to the end of its last turn."""
    if not stage.system.mapped or stage.setting.battle or world.result != NONE or world.turn == world.ledger.began:
        return False
    return victor(Table(stage.setting, world)) in stage.sides


def is_left_to_one_side(stage: Scenario, world: AnyWorld) -> bool:
    """Whether it is decided, and the first side has nobody on his feet for the other to act against."""
    first = next(iter(stage.sides))
    left = any(piece.side == first and piece.standing for piece in world.pieces.values())
    return not left and is_decided(stage, world)


def is_uneventful(steps: Sequence[Entry]) -> bool:
    telling = (Alerted, Suspected, Fired, Fought, Burst, Hurt, Fell)
    return not any(isinstance(event, telling) for step in steps for event in step.events)


def quiet_endings(scenario: Scenario, game: Game) -> dict[int, int]:
    """For each stage that was decided before its end, and of whose rest nothing came, the step after which it was."""
    endings: dict[int, int] = {}
    for end, entry in enumerate(game.journal, 1):
        if entry.world.result != NONE and game.world_after(end - 1).result == NONE:
            stage, since = scenario.at(entry.world), end
            while since and is_decided(stage, game.world_after(since - 1)):
                since -= 1
            if since < end and is_uneventful(game.journal[since:end]):
                endings[entry.world.stage] = since
    return endings
