"""What the set-up screen and the balance lab may change."""

from collections.abc import Iterator

from skirmish.engine.values import counted, inches, sentence
from skirmish.geometry.board import Board
from skirmish.rules.mission.levers import nudges, removals, unlockings, widened
from skirmish.rules.schema import named
from skirmish.rules.system import Dial, Lever, Tweak
from skirmish.systems.psirarchy.model import HouseRules, OperationFile
from skirmish.systems.psirarchy.psi import dice_in_words
from skirmish.systems.psirarchy.state import PsiWorld, Setting
from skirmish.systems.psirarchy.tables import OPPOSITION

_USUAL = HouseRules()


def dials(file: OperationFile) -> tuple[Dial, ...]:
    rules = file.rules
    caps = tuple((cap, dice_in_words(cap)) for cap in sorted({6, _USUAL.push_cap, rules.push_cap}))
    limits = tuple((level, f"{level} stress") for level in sorted({5, _USUAL.burnout_at, rules.burnout_at}))
    return (
        *[Dial("build", "The agents", file.build, ((False, "Ready"), (True, "Build")))] * (not file.cell),
        Dial("rules.fog", "Fog of war", rules.fog, ((False, "Off"), (True, "On")), _USUAL.fog),
        Dial("rules.push_cap", "The largest push", rules.push_cap, caps, _USUAL.push_cap),
        Dial("rules.burnout_at", "Burn out at", rules.burnout_at, limits, _USUAL.burnout_at),
    )


def house_rules(rules: HouseRules) -> Iterator[str]:
    words = {
        "burnout_at": f"An agent burns out at {rules.burnout_at} stress",
        "push_cap": f"A push is {dice_in_words(rules.push_cap)} at most",
        "fog": "No fog: every watcher and his next move show",
        "pool_dice": f"A pool is {dice_in_words(rules.pool_dice)}",
        "notices": f"Being noticed {counted(rules.notices, 'time')} fails the operation",
        "watcher_sight": f"Watchers and cameras see {inches(rules.watcher_sight)}",
    }
    return (text for key, text in words.items() if getattr(rules, key) != getattr(_USUAL, key))


def handicap(file: OperationFile, level: int) -> list[str]:
    """Each level against the cell is one notice fewer before it is exposed."""
    return [f"rules.notices={max(1, min(20, file.rules.notices - level))}"] * bool(level)


def levers(file: OperationFile) -> tuple[Lever, ...]:
    rules = file.rules
    return widened(
        (
            Lever("rules.pool_dice", "Dice in a pool", rules.pool_dice, 1, 8),
            Lever("rules.notices", "Notices that expose the cell", rules.notices, 1, 6),
            Lever("rules.watcher_sight", "Watchers’ sight", rules.watcher_sight, 4, 20, unit="″"),
            Lever("rules.push_cap", "The largest push", rules.push_cap, 0, 10),
            Lever("rules.burnout_at", "Stress that burns out", rules.burnout_at, 3, 9),
            Lever("turn_limit", "Turn limit", file.turn_limit, 1, 40),
        )
    )


def tweaks(setting: Setting, board: Board, start: PsiWorld) -> tuple[Tweak, ...]:
    file = setting.file
    cameras = (c.id for c in file.cameras if c.present)
    held = {
        each.id: setting.barriers[door]
        for each in file.obstacles
        if each.present
        for door in [named(each.door, board.door_index, "door")]
    }
    return (
        *nudges(levers(file), {"rules.watcher_sight": 2, "rules.push_cap": 3, "turn_limit": 3}),
        *removals(file, start, (figure.id for figure in start.pieces.values() if figure.side == OPPOSITION)),
        *(Tweak(f"{sentence(setting.names[c])} removed", f"cameras.{c}.present=false") for c in cameras),
        *(Tweak(f"{sentence(b.name)} removed", f"obstacles.{each}.present=false") for each, b in held.items()),
        *unlockings(board),
    )
