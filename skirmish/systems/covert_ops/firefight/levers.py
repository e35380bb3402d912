"""What the set-up screen and the balance lab may change."""

from collections.abc import Iterator

from skirmish.engine.values import Fact, Id, Point, sentence, signed
from skirmish.geometry.board import Board
from skirmish.rules.mission.levers import nudges, relocation, removals, unlockings, widened
from skirmish.rules.schema import title_of
from skirmish.rules.system import Dial, Lever, Tweak
from skirmish.systems.covert_ops.firefight.model import OPPOSITION, FirefightFile, HouseRules
from skirmish.systems.covert_ops.firefight.state import FightWorld
from skirmish.systems.covert_ops.operatives.building import build_dials

_BONUS = "rules.opposition_bonus"
_SWITCH: tuple[tuple[Fact, str], ...] = ((False, "Off"), (True, "On"))
_RULES = {
    "fog": ("Fog of war", _SWITCH, "Fog: you see only what your figures see"),
    "hit_locations": ("Hit locations", _SWITCH, "Hit locations: nine parts, each with full BP"),
    "initiative_cards": ("Initiative", ((False, "Dice"), (True, "Cards")), "Initiative by cards, with Wild and Skip"),
}


def dials(file: FirefightFile) -> tuple[Dial, ...]:
    rules = (Dial(f"rules.{k}", label, getattr(file.rules, k), picks, False) for k, (label, picks, _) in _RULES.items())
    return (*build_dials(file.build), *rules)


def house_rules(rules: HouseRules) -> Iterator[str]:
    yield from (words for key, (_, _, words) in _RULES.items() if getattr(rules, key))
    if rules.opposition_bonus:
        yield f"The opposition’s minor NPCs are at {signed(rules.opposition_bonus)}"


def handicap(file: FirefightFile, level: int) -> list[str]:
    """Each level against the agents is 10 more to the score of every minor NPC whom they face."""
    return [f"{_BONUS}={max(-100, min(100, file.rules.opposition_bonus + 10 * level))}"] * bool(level)


def levers(file: FirefightFile) -> tuple[Lever, ...]:
    found = [Lever(_BONUS, "Minor NPCs’ scores", file.rules.opposition_bonus, -30, 30, 5)]
    for task in file.terminals:
        if task.points and task.present:
            label = f"{sentence(task.name or title_of(task.id))}’s points"
            found.append(Lever(f"terminals.{task.id}.points", label, task.points, 1, 8))
    return widened([*found, Lever("turn_limit", "Turn limit", file.turn_limit, 1, 40)])


def tweaks(file: FirefightFile, board: Board, start: FightWorld) -> tuple[Tweak, ...]:
    enemies = [person.id for person in start.pieces.values() if person.side == OPPOSITION]
    optional = [Tweak("Hit locations", "rules.hit_locations=true")] * (not file.rules.hit_locations)
    shifts = nudges(levers(file), {_BONUS: 5, "turn_limit": 4})
    return (*shifts, *optional, *unlockings(board), *removals(file, start, enemies))


def moved(board: Board, start: FightWorld, who: Id, to: Point) -> list[str]:
    at = board.squares.nearest_stand(to, [p.at for p in start.pieces.values() if p.id != who and p.standing])
    return relocation(who, start.pieces[who].at, at, (), board.squares.nearest_stand)
