"""The editor on 5,000 segments under a 6,000-pixel backdrop: from an edit to the frame that shows it."""

import tempfile
from math import cos, sin
from pathlib import Path
from time import perf_counter, sleep

from benchmarks.plans import big_map
from benchmarks.timing import peak_megabytes, report, timed
from skirmish.editing.adding import stencils_of
from skirmish.editing.draft import open_draft
from skirmish.ui.app import App
from skirmish.ui.router import screen_for
from skirmish.ui.routes import ToDraft
from skirmish.ui.screens.editor.tools import Select, Stamp, Walls

EDITS = 8


def frames_until_settled():
    """At sixty a second, which leaves the background work its share of the time."""
    times = []
    while not work.build.settled(work.tree):
        times.append(timed(app.frame, 1 / 60))
        sleep(max(0, 1 / 60 - times[-1] / 1000))
    return times


def shown(action, *args):
    before = work.tree
    took = timed(action, *args) + timed(app.frame, 1 / 60)
    assert work.tree is not before, "nothing was changed"
    return took


def draw_wall(n):
    tool = Walls(work)
    tool.press((42.0 + 2 * n, 42.0))
    tool.press((43.0 + 2 * n, 43.5))
    tool.finish()


def drag(a, b):
    tool = Select(work)
    tool.press(a)
    tool.move(b)
    tool.release(b)


with tempfile.TemporaryDirectory() as scratch:
    big_map(Path(scratch), 5_000, 6_000)
    app, start = App(screen_for, (1920, 1080)), perf_counter()
    app.push(ToDraft(open_draft(str(Path(scratch) / "warren.toml"))))
    work = app.screen.work
    app.frame(1 / 60)
    print(f"From opening the file to the editor's first frame: {perf_counter() - start:.2f} s")
    frames_until_settled()
    work.camera.zoom_by(4, work.camera.pixel((48, 44)))
    report("Baseline: a frame with no edit", [timed(app.frame, 1 / 60) for _ in range(120)])
    stamp = Stamp(work, stencils_of(work.system)[0])
    report("Placing a figure", [shown(stamp.press, (42.5 + 2 * n, 46.5)) for n in range(EDITS)])
    report("Drawing a wall", [shown(draw_wall, n) for n in range(EDITS)])
    report("Dragging it", [shown(drag, (42.5 + 2 * n, 42.75), (42.5 + 2 * n, 40.75)) for n in range(EDITS)])
    report("Undoing", [shown(work.draft.undo) for _ in range(EDITS)])
    start, waiting = perf_counter(), frames_until_settled()
    report(f"Frames in the {perf_counter() - start:.1f} s until cones and problems catch up", waiting)
    panning = []
    for n in range(400):
        work.camera.pan(9 * cos(n / 60), 7 * sin(n / 60))
        panning.append(timed(app.frame, 1 / 60))
    report("Frames: panning", panning)
    print(f"Peak memory: {peak_megabytes():.0f} MB")
