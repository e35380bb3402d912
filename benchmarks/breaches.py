"""How soon a breach in the bank shows in sight, in movement and on the screen."""

from benchmarks.timing import report, timed
from skirmish.draw.camera import Camera
from skirmish.draw.ground import Ground
from skirmish.draw.pen import Pen
from skirmish.draw.tabletop import paint
from skirmish.files.scenarios.loading import load_scenario
from skirmish.geometry.board import Board
from skirmish.ui.app import App
from skirmish.ui.router import screen_for

app, scenario = App(screen_for, (1920, 1080)), load_scenario("first-mercantile").scenario
board, scene = scenario.board, scenario.presenter.scene(scenario.start)
pen, ground = Pen(app.surface, Camera(board.plan.size, app.surface.get_rect()), 1.5), Ground()
PANELS = [(12.0, y + 0.5) for y in (*range(2, 8), *range(11, 20))]


def use(board, panel):
    inside, outside = (panel[0] + 0.5, panel[1]), (panel[0] - 0.5, panel[1])
    board.sight.sees(outside, inside, board.doors.shut)
    board.squares.way((9.5, 24.5), inside, board.doors.locked)


def breach(panel):
    use(board.breached((panel,)), panel)
    paint(pen, board, scene._replace(breaches=(panel,)), (), ground, wait=True)


use(board, PANELS[0])
paint(pen, board, scene, (), ground, wait=True)
report("A breach: sight, a path through it, and the board redrawn", [timed(breach, panel) for panel in PANELS])
report(
    "Baseline: sight and a path on the unbreached map, from cold", [timed(use, Board(board.plan), p) for p in PANELS]
)
