"""One HTML page that holds a whole study, pictures and fonts included."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from skirmish import __version__
from skirmish.draw.palette import code
from skirmish.files.library import ASSETS
from skirmish.files.storage import write_with_backup
from skirmish.lab import findings, illustrations
from skirmish.lab.colours import coloured
from skirmish.lab.heat import Layer, Spot
from skirmish.lab.stages import Stage, stages_of
from skirmish.lab.study import Study


def _map(layer: Layer) -> tuple[Layer, list[Spot], str, str]:
    spots = layer.spots()
    return layer, spots, illustrations.heat_map(layer, spots), illustrations.legend(layer)


def _way_maps(stages: Sequence[Stage], number: int, way: findings.WayIn) -> list[str]:
    """The best way is drawn in every stage, and each other in the one where it differs."""
    drawn = (stage for stage in stages if not number or stage.number == way.stage)
    return [
        illustrations.way_map(stage, number, way) for stage in drawn if way.routes(stage.number) and not stage.chart
    ]


def write_report(study: Study, path: Path) -> Path | None:
    """Write the page. Gives the backup of the file that it replaced, if any."""
    scenario, base = study.scenario, study.base
    every = stages_of(scenario)
    stages = [(stage, [_map(layer) for layer in base.layers_of(stage) if layer.counts.any()]) for stage in every]
    ways = [(way, _way_maps(every, number, way)) for number, way in enumerate(study.ways())]
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = pages.from_string(files("skirmish.lab").joinpath("report.html").read_text(encoding="utf-8")).render(
        study=study,
        base=base,
        side=scenario.sides[study.side],
        changes=study.loaded.sets,
        version=__version__,
        font=illustrations.address("font/otf", (ASSETS / "fonts" / "LeagueSpartan-Bold.otf").read_bytes()),
        outcomes=[(outcome, code(colour)) for outcome, colour in coloured(base)],
        settling=base.share().games and illustrations.settling(base),
        alarm_turns=base.alarm_turns and illustrations.alarm_turns(base),
        stages=stages,
        variants=[(batch, batch.shift_from(base)) for batch in study.variants if batch.played],
        styles=[(batch, batch.shift_from(study.careful)) for batch in study.styles if batch.played],
        ways=ways,
        skill=findings.skill(study.ladder()),
        unused=findings.by_kind(study.unused()),
        warnings=list(study.warnings()),
    )
    return write_with_backup(path, page.encode(errors="replace"))
