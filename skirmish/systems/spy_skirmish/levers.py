"""What the balance lab may change in a spy scenario."""

from collections.abc import Iterator

from skirmish.engine.values import sentence, signed
from skirmish.geometry.board import Board
from skirmish.rules.mission.levers import nudges, removals, unlockings, widened
from skirmish.rules.system import Lever, Tweak
from skirmish.systems.spy_skirmish.model import Profile, SpyFile
from skirmish.systems.spy_skirmish.state import SpyWorld
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, RANKS

_NUDGES = {"rules.guard_sight": 2, "rules.guard_arc": 30, "rules.patrol_speed": 2, "turn_limit": 3}


def levers(file: SpyFile, start: SpyWorld) -> tuple[Lever, ...]:
    rules, found = file.rules, []
    if any(figure.side == ANTAGONISTS for figure in start.pieces.values()):
        found.append(Lever("rules.guard_sight", "Guard sight", rules.guard_sight, 0, 20, 1, "″"))
        found.append(Lever("rules.guard_arc", "Cone width", rules.guard_arc, 30, 180, 15, "°"))
    if any(entry.patrol for entry in file.figures) or file.deployment.guards:
        found.append(Lever("rules.patrol_speed", "Patrol speed", rules.patrol_speed, 0, 12, 1, "″"))
    usual, goon = file.ranks.get("goon", Profile()), RANKS["goon"]
    for stat, fallback in zip(("cool", "brains"), goon.profile, strict=False):
        if any(entry.rank == "goon" and getattr(entry, stat) is None for entry in file.figures):
            value = getattr(usual, stat) or fallback
            found.append(Lever(f"ranks.goon.{stat}", f"Goon {stat.title()}", value, 1, goon.cap))
    found.append(Lever("turn_limit", "Turn limit", file.turn_limit, 1, 30))
    return widened(found)


def tweaks(file: SpyFile, board: Board, start: SpyWorld) -> tuple[Tweak, ...]:
    return (*nudges(levers(file, start), _NUDGES), *_removals(file, start), *unlockings(board), *_toughness(start))


def _removals(file: SpyFile, start: SpyWorld) -> Iterator[Tweak]:
    yield from removals(file, start, (f.id for f in start.pieces.values() if f.side == ANTAGONISTS and f.standing))
    for thing in start.ledger.things:
        if thing.kind == "camera":
            yield Tweak(f"{sentence(thing.name)} removed", f"cameras.{thing.id}.present=false")
    for trigger in file.triggers:
        if trigger.id and trigger.present and trigger.do.arrive:
            yield Tweak("Reinforcements 2 turns later", f"triggers.{trigger.id}.when.delay={trigger.when.delay + 2}")


def _toughness(start: SpyWorld) -> Iterator[Tweak]:
    for figure in start.pieces.values():
        for nudge in (-1, 1):
            if figure.side == AGENTS and 1 <= figure.brawn + nudge <= RANKS[figure.rank].cap:
                yield Tweak(f"{figure.name} Brawn {signed(nudge)}", f"figures.{figure.id}.brawn={figure.brawn + nudge}")
