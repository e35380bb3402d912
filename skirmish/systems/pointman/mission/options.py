"""What the set-up screen and the balance lab may change in a mission."""

from collections.abc import Iterator

from skirmish.engine.values import Fact, inches, sentence
from skirmish.geometry.board import Board
from skirmish.rules.mission.levers import nudges, removals, unlockings, widened
from skirmish.rules.schema import title_of
from skirmish.rules.system import Dial, Lever, Tweak
from skirmish.systems.pointman.kit import BEST_COMPUTER
from skirmish.systems.pointman.mission.model import HouseRules, PointmanFile
from skirmish.systems.pointman.mission.state import MissionWorld
from skirmish.systems.pointman.options import SWITCH, bonus_lever, shared_rules, team_dials
from skirmish.systems.pointman.tables import OPPOSITION

_RULES: dict[str, tuple[str, tuple[tuple[Fact, str], ...], str]] = {
    "fog": ("Fog of war", SWITCH, "Fog: you see only what your figures see"),
    "dodge_bullets": ("Dodging bullets", SWITCH, "Bullets can be dodged"),
    "passive_guards": (
        "Guards on watch",
        ((False, "Roll"), (True, "Take 3")),
        "Guards on watch take 3, and do not roll",
    ),
}


def dials(file: PointmanFile) -> tuple[Dial, ...]:
    rules = (Dial(f"rules.{k}", label, getattr(file.rules, k), picks, False) for k, (label, picks, _) in _RULES.items())
    return (*team_dials(file), *rules)


def house_rules(file: PointmanFile) -> Iterator[str]:
    rules, usual = file.rules, HouseRules()
    yield from shared_rules(file, rules)
    words = {key: text for key, (_, _, text) in _RULES.items()} | {
        "guard_sight": f"Guards’ cones reach {inches(rules.guard_sight)}",
        "guard_arc": f"Cones are {rules.guard_arc:g}° wide",
        "locks": f"A lock takes a total of {rules.locks}",
    }
    yield from (text for key, text in words.items() if getattr(rules, key) != getattr(usual, key))


def levers(file: PointmanFile) -> tuple[Lever, ...]:
    found = [bonus_lever(file.rules)]
    if not file.alarm:
        found.append(Lever("rules.guard_sight", "Guard sight", file.rules.guard_sight, 0, 20, 1, "″"))
    for task in file.terminals:
        if task.rating and task.present:
            label = f"{sentence(task.name or title_of(task.id))}’s Rating"
            found.append(Lever(f"terminals.{task.id}.rating", label, task.rating, 1, BEST_COMPUTER))
    found.append(Lever("rules.locks", "Locks", file.rules.locks, 5, 16))
    return widened([*found, Lever("turn_limit", "Turn limit", file.turn_limit, 1, 40)])


def tweaks(file: PointmanFile, board: Board, start: MissionWorld) -> tuple[Tweak, ...]:
    enemies = [agent.id for agent in start.pieces.values() if agent.side == OPPOSITION]
    cameras = (t for t in start.ledger.things if t.kind == "camera")
    return (
        *nudges(levers(file), {"rules.guard_sight": 2, "rules.locks": 2, "turn_limit": 4}),
        *unlockings(board),
        *removals(file, start, enemies),
        *(Tweak(f"{c.name} removed", f"cameras.{c.id}.present=false") for c in cameras),
    )
