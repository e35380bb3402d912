"""Changes that are made only to learn something: denying the first side a thing, and nudging the watchers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.dice import derive
from skirmish.engine.values import sentence
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import spelling_of
from skirmish.geometry.plane import ahead
from skirmish.lab.batch import Batch
from skirmish.lab.entrants import orders_in
from skirmish.lab.footprints import DOOR, TERMINAL, Feature
from skirmish.rules.stages import in_stage, is_mission
from skirmish.rules.system import Scenario

NUDGE = 0.3
"""In inches. On squares a nudge is a whole square, since nothing less moves anyone."""
_NUDGES = 4
_RELIED_ON = 0.25
"""A door or terminal is worth denying if so many of the wins use it."""
_MOST_OF_A_KIND = 10
"""Each must be planned, which takes some seconds."""


class Probe(NamedTuple):
    """`denied` is a verb that the first side may not use."""

    label: str
    changes: tuple[str, ...]
    denied: str = ""


def denials(loaded: Loaded, base: Batch) -> list[Probe]:
    """Of what the best way relies on. Whatever it does not use is worth nothing to it, and needs no games."""
    scenario, wins = loaded.scenario, [prints for number, prints in base.footprints.items() if base.is_won(number)]
    uses = Counter(feature for prints in wins for stage in prints for feature in stage.met)
    relied_on = sorted(feature for feature, times in uses.items() if times >= _RELIED_ON * len(wins))
    doors = sorted((each for each in relied_on if each.kind == DOOR), key=lambda door: not door.locked)
    terminals = [each for each in relied_on if each.kind == TERMINAL and not _is_a_goal(scenario, each)]
    kinds = (
        [_walled_up(loaded, door) for door in doors],
        [_placed(scenario, each, "removed", f"terminals.{each.id}.present=false") for each in terminals],
        [Probe(label, (change,)) for label, change, _ in scenario.stages[0].tuning.denials()],
        [Probe(f"Without the order “{verb}”", (), verb) for verb in _verbs_of(scenario, base)],
    )
    return [probe for kind in kinds for probe in kind[:_MOST_OF_A_KIND]] if wins else []


def _is_a_goal(scenario: Scenario, feature: Feature) -> bool:
    return any(goal.target == feature.id for goal in scenario.stages[feature.stage].setting.objectives)


def _placed(scenario: Scenario, feature: Feature, fate: str, change: str) -> Probe:
    where = f"{scenario.stages[feature.stage].title}: " if is_mission(scenario) else ""
    return Probe(f"{where}{sentence(feature.name)} {fate}", (in_stage(feature.stage, change),))


def _walled_up(loaded: Loaded, feature: Feature) -> Probe:
    """The door stays behind its wall, since keys and triggers may name it."""
    door = next(each for each in loaded.scenario.stages[feature.stage].board.plan.doors if each.id == feature.id)
    walls = [*loaded.stages[feature.stage].map_document.data.get("walls", ()), {"points": door.ends}]
    return _placed(loaded.scenario, feature, "walled up", f"map.walls={spelling_of(walls)}")


def _verbs_of(scenario: Scenario, base: Batch) -> list[str]:
    """Those that the best way relies on, besides walking."""
    ways = zip(scenario.stages, base.job.strategy.plan or (), strict=False)
    verbs = ((stage, order.verb) for stage, way in ways for order in orders_in(way, goals=False))
    return list(dict.fromkeys(verb for stage, verb in verbs if verb not in stage.setting.activation.walks))


def nudges(scenario: Scenario) -> list[Probe]:
    """Each moves all the defenders a little, and each of them another way."""
    found = (Probe(f"Nudge {number + 1}", tuple(_nudged(scenario, number))) for number in range(_NUDGES))
    return [probe for probe in found if probe.changes]


def _nudged(scenario: Scenario, number: int) -> Iterator[str]:
    for place, stage in enumerate(scenario.stages):
        taken = {piece.at for piece in stage.start.pieces.values()} if stage.tuning.movable() else set()
        for who in stage.tuning.movable():
            at, quarters = stage.start.pieces[who].at, derive("nudge", who) % 4 + number
            to = ahead(at, 90 * quarters, 1.0 if stage.system.squared else NUDGE)
            if (square := (round(to[0], 1), round(to[1], 1))) not in taken:
                taken.add(square)
                yield from (in_stage(place, change) for change in stage.tuning.moved(who, to))
