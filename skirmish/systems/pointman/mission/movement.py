"""Moving, and opening and closing doors."""

from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.moving import move_verb
from skirmish.rules.verbs import Action
from skirmish.systems.pointman.mission.state import MOVE

_MOVE = move_verb(MOVE, lambda agent: agent.moved, "before his action or after it")
MOVES = {verb.word: Action(verb.offers, verb.accept, verb.free) for verb in [_MOVE]}  # type: ignore[arg-type]
DOORS = {verb.word: Action(verb.offers, verb.accept, verb.free) for verb in door_verbs()}  # type: ignore[arg-type]
