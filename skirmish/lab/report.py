"""One HTML page that holds a whole study, pictures and fonts included."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from skirmish.draw.palette import code
from skirmish.draw.web import page_from
from skirmish.files.storage import write_with_backup
from skirmish.lab import findings, illustrations
from skirmish.lab.colours import coloured
from skirmish.lab.heat import Layer, Spot
from skirmish.lab.stages import Stage, stages_of
from skirmish.lab.study import Study


def _map(layer: Layer) -> tuple[Layer, list[Spot], str, str]:
    spots = layer.spots()
    return layer, spots, illustrations.heat_map(layer, spots), illustrations.legend(layer)


def _drawn(number: int, way: findings.WayIn, stages: Sequence[Stage]) -> list[Stage]:
    """The best way is drawn in every stage, and each other in the one where it differs."""
    mapped = (stage for stage in stages if way.routes(stage.number) and not stage.chart)
    return [stage for stage in mapped if not number or stage.number == way.stage]


def write_report(study: Study, path: Path) -> Path | None:
    """Write the page. Gives the backup of the file that it replaced, if any."""
    *_, page = composing(study)
    return write_with_backup(path, page)


def composing(study: Study) -> Iterator[bytes]:
    """The page comes last. Empty bytes follow each picture before it, so that a window may draw a frame."""
    scenario, base, every = study.scenario, study.base, stages_of(study.scenario)
    stages: list[tuple[Stage, list[Any]]] = [(stage, []) for stage in every]
    ways: list[tuple[findings.WayIn, list[str]]] = [(way, []) for way in study.ways()]
    for stage, maps in stages:
        for layer in (layer for layer in base.layers_of(stage) if layer.counts.any()):
            maps.append(_map(layer))
            yield b""
    for number, (way, pictures) in enumerate(ways):
        for stage in _drawn(number, way, every):
            pictures.append(illustrations.way_map(stage, number, way))
            yield b""
    settling = base.share().games and illustrations.settling(base)
    yield b""
    alarm_turns = base.alarm_turns and illustrations.alarm_turns(base)
    yield b""
    yield page_from(
        "skirmish.lab",
        "report.html",
        study=study,
        base=base,
        side=scenario.sides[study.side],
        changes=study.loaded.sets,
        outcomes=[(outcome, code(colour)) for outcome, colour in coloured(base)],
        settling=settling,
        alarm_turns=alarm_turns,
        stages=stages,
        variants=[(batch, batch.shift_from(base)) for batch in study.variants if batch.played],
        styles=[(batch, batch.shift_from(study.careful)) for batch in study.styles if batch.played],
        ways=ways,
        skill=findings.skill(study.ladder()),
        unused=findings.by_kind(scenario, study.unused()),
        warnings=list(study.warnings()),
    )
