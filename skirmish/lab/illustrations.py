"""The report's pictures, each as a data address that a page can hold."""

import io
from collections.abc import Sequence

import pygame
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from skirmish.draw import heat
from skirmish.draw.camera import Camera
from skirmish.draw.palette import CREAM, DIM, GOLD, PANEL, RAISED, TEAL, code
from skirmish.draw.pen import Pen
from skirmish.draw.places import name_junctions
from skirmish.draw.web import address, address_of
from skirmish.lab.batch import Batch
from skirmish.lab.findings import WayIn
from skirmish.lab.heat import Layer, Spot
from skirmish.lab.stages import Stage

_SIDE = 1100
"""Pixels along the longer side of a heat map."""


def _dimmed(stage: Stage) -> Pen:
    surface = pygame.Surface([max(1, round(_SIDE * side / max(stage.size))) for side in stage.size], depth=32)
    pen = Pen(surface, Camera(stage.size, surface.get_rect()), 1.3)
    heat.paint_dimmed(pen, stage.scenario.board, stage.scene)
    return pen


def way_map(stage: Stage, number: int, way: WayIn) -> str:
    pen = _dimmed(stage)
    heat.paint_ways(pen, {number: way.routes(stage.number)})
    heat.paint_pieces(pen, stage.scene.tokens)
    return address_of(pen.surface, "jpeg")


def heat_map(layer: Layer, spots: Sequence[Spot]) -> str:
    pen, scene = _dimmed(layer.stage), layer.stage.scene
    heat.paint_glows(pen, [(layer.glow(alone=True), layer.ramp)])
    name_junctions(pen, scene.chart)
    heat.paint_pieces(pen, scene.tokens)
    for number, spot in enumerate(spots, 1):
        pen.label(str(number), spot.at, GOLD, 16, layer.reach * (0.7 if scene.chart else 0.5))
    return address_of(pen.surface, "jpeg")


def legend(layer: Layer) -> str:
    return address_of(heat.legend(layer.ramp, (160, 10)), "png")


def _axes(across: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(5.6, 2.7), layout="constrained", facecolor=code(PANEL))
    axes = figure.add_subplot(facecolor=code(PANEL))
    axes.spines[:].set_visible(False)
    axes.tick_params(colors=code(DIM), length=0)
    axes.grid(axis="y", color=code(RAISED))
    axes.set_axisbelow(True)
    axes.set_xlabel(across, color=code(DIM))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure, axes


def _drawn(figure: Figure) -> str:
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=170, metadata={"Software": None})
    return address("image/png", data.getvalue())


def alarm_turns(batch: Batch) -> str:
    figure, axes = _axes(batch.turn_word.capitalize())
    turns = range(min(1, *batch.alarm_turns), max(batch.alarm_turns) + 2)
    axes.bar(turns, [batch.alarm_turns[turn] / batch.alarms.games for turn in turns], color=code(GOLD))
    return _drawn(figure)


def settling(batch: Batch) -> str:
    """The first side's share of wins as the games came in, inside its interval."""
    figure, axes = _axes("Games played")
    shares = batch.history(200)
    games = [share.games for share in shares]
    axes.fill_between(games, [s.bounds[0] for s in shares], [s.bounds[1] for s in shares], color=code(TEAL), alpha=0.25)
    axes.plot(games, [share.value for share in shares], color=code(TEAL))
    axes.axhline(0.5, color=code(CREAM), linewidth=0.8, linestyle="--")
    axes.set_ylim(-0.02, 1.02)
    return _drawn(figure)
