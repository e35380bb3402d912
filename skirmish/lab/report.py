"""One HTML page that holds a whole study, pictures and fonts included."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from skirmish import __version__
from skirmish.draw.palette import code
from skirmish.files.library import ASSETS
from skirmish.files.storage import write_with_backup
from skirmish.lab import illustrations
from skirmish.lab.colours import coloured
from skirmish.lab.heat import Layer, Spot
from skirmish.lab.stages import stages_of
from skirmish.lab.study import Study


def _map(layer: Layer) -> tuple[Layer, list[Spot], str, str]:
    spots = layer.spots()
    return layer, spots, illustrations.heat_map(layer, spots), illustrations.legend(layer)


def write_report(study: Study, path: Path) -> Path | None:
    """Write the page. Gives the backup of the file that it replaced, if any."""
    scenario, base = study.scenario, study.base
    stages = [
        (stage, [_map(layer) for layer in base.layers_of(stage) if layer.counts.any()]) for stage in stages_of(scenario)
    ]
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
        warnings=list(study.warnings()),
    )
    return write_with_backup(path, page.encode(errors="replace"))
