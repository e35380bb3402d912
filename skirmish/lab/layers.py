"""Which heat maps a scenario has."""

from collections.abc import Iterator

from skirmish.lab.chart_heat import ChartLayer
from skirmish.lab.heat import Layer
from skirmish.lab.stages import Stage, stages_of
from skirmish.lab.traces import ALARM, FIRE, LOST, SUSPICION, WATCHED, WON, ended, fell, used
from skirmish.rules.system import Scenario

_WON_HERE, _LOST_HERE = "{} of games won pass here", "{} of games not won pass here"


def layers_for(scenario: Scenario) -> dict[str, Layer]:
    layers = (layer for stage in stages_of(scenario) for layer in (_on_chart if stage.chart else _on_map)(stage))
    return {layer.key: layer for layer in layers}


def first_shown(scenario: Scenario) -> set[str]:
    """The layers that are switched on to begin with."""
    shown = set()
    for stage in stages_of(scenario):
        rules = stage.scenario
        routes = map(used, rules.sides) if stage.chart else (WON,)
        trouble = (
            SUSPICION if rules.system.suspicious else ALARM if rules.system.stealthy else fell(next(iter(rules.sides)))
        )
        shown |= {stage.key(layer) for layer in (*routes, trouble, *map(ended, rules.presenter.endings()))}
    return shown


def _endings(stage: Stage) -> Iterator[tuple[str, str, str, str, int]]:
    """Each one's key, label, ramp and phrase, and whether it is a loss for the first side."""
    for result, words in stage.scenario.presenter.endings().items():
        lost = result != next(iter(stage.scenario.sides))
        phrase = f"{words[:1].upper()}{words[1:]} here: {{}} of such endings"
        yield ended(result), f"Where {words}", "flame" if lost else "lime", phrase, lost


def _fire(stage: Stage) -> Layer:
    return Layer(FIRE, "Lanes of fire", "lines", "white", "Shots cross here in {} of games", stage)


def _on_map(stage: Stage) -> Iterator[Layer]:
    rules = stage.scenario
    if rules.system.suspicious:
        yield Layer(SUSPICION, "Where suspicion rises", "points", "lime", "{} of suspicion rises here", stage)
    if rules.system.stealthy:
        words = rules.system.words.alarm
        yield Layer(ALARM, words.where, "points", "flame", f"{{}} of {words.plural} start here", stage)
    for key, label, ramp, phrase, _ in _endings(stage):
        yield Layer(key, label, "points", ramp, phrase, stage)
    yield Layer(WON, "Routes that won", "lines", "teal", _WON_HERE, stage)
    yield Layer(LOST, "Routes that lost", "lines", "red", _LOST_HERE, stage)
    for (side, name), ramp in zip(rules.sides.items(), ("ice", "rose"), strict=False):
        yield Layer(fell(side), f"Where {name} fall", "points", ramp, f"{{}} of fallen {name} fall here", stage)
    yield _fire(stage)
    if rules.system.stealthy:
        yield Layer(
            WATCHED, "Ground watched", "area", "gold", f"Watched in {{}} of quiet {rules.system.words.turn}s", stage
        )


def _on_chart(stage: Stage) -> Iterator[Layer]:
    for key, label, ramp, phrase, seat in _endings(stage):
        yield ChartLayer(key, label, "points", ramp, phrase, stage, seat)
    for seat, ((side, name), ramp) in enumerate(zip(stage.scenario.sides.items(), ("teal", "red"), strict=False)):
        phrase = f"Used by the {name} in {{}} of chases"
        yield ChartLayer(used(side), f"Roads used by the {name}", "lines", ramp, phrase, stage, seat)
    yield ChartLayer(WON, "Routes that won", "lines", "ice", _WON_HERE, stage, 0)
    yield ChartLayer(LOST, "Routes that lost", "lines", "rose", _LOST_HERE, stage, 1)
    yield _fire(stage)
