"""What the balance lab may change in a job."""

from collections.abc import Iterator

from skirmish.engine.values import Id, Point, sentence
from skirmish.geometry.board import Board
from skirmish.rules.mission.levers import nudges, relocation, removals, unlockings, widened
from skirmish.rules.system import Lever, Tweak
from skirmish.systems.heist.model import HeistFile
from skirmish.systems.heist.state import HeistWorld

_NUDGES = {"rules.sight": 2, "rules.arc": 30, "rules.patrol_speed": 2, "police_delay": 2, "turn_limit": 5}


def levers(file: HeistFile) -> tuple[Lever, ...]:
    rules = file.rules
    found = [Lever("rules.sight", "NPC sight", rules.sight, 1, 20, 1, " sq")] * bool(rules.sight)
    found.append(Lever("rules.arc", "Width of view", rules.arc, 30, 360, 15, "°"))
    if any(entry.patrol for entry in file.figures):
        found.append(Lever("rules.patrol_speed", "Patrol speed", rules.patrol_speed, 0, 12, 1, " sq"))
    if any(entry.role == "police" for entry in file.figures):
        found.append(Lever("police_delay", "Police delay", file.police_delay, 1, 15))
    return widened([*found, Lever("turn_limit", "Round limit", file.turn_limit, 1, 60)])


def tweaks(file: HeistFile, board: Board, start: HeistWorld, npcs: tuple[Id, ...]) -> tuple[Tweak, ...]:
    return (*nudges(levers(file), _NUDGES), *_traps(start), *unlockings(board), *removals(file, start, npcs))


def _traps(start: HeistWorld) -> Iterator[Tweak]:
    return (Tweak(f"{sentence(trap.name)} removed", f"traps.{trap.id}.present=false") for trap in start.ledger.traps)


def moved(file: HeistFile, board: Board, start: HeistWorld, who: Id, to: Point) -> list[str]:
    entry = next(entry for entry in file.figures if entry.id == who)
    at = board.squares.nearest_stand(to, [f.at for f in start.pieces.values() if f.id != who and f.standing])
    return relocation(who, start.pieces[who].at, at, entry.patrol, board.squares.nearest_stand)
