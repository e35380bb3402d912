"""Opening, panning and previews on 5,000 segments under a 6,000-pixel backdrop, and how loading grows.

Each part is a new process, so that its memory is its own and nothing is already built.
"""

import subprocess
import sys
import tempfile
from importlib import import_module
from math import cos, sin
from pathlib import Path
from random import Random
from time import perf_counter, process_time, time

from benchmarks.timing import peak_megabytes, report, timed


def making(folder, segments, pixels):
    from benchmarks.plans import big_map

    big_map(Path(folder), int(segments), int(pixels))


def loading(path, segments):
    from skirmish.files.scenarios.loading import load_scenario

    # What is imported or built once, whatever the map, is kept out of the figures.
    import_module("scipy.spatial")
    load_scenario("first-night").scenario.board.paths.prepare()
    before, start = peak_megabytes(), perf_counter()
    board = load_scenario(path).scenario.board
    loaded = f"{perf_counter() - start:6.2f} s {peak_megabytes() - before:5.0f} MB"
    board.paths.prepare()
    board.sight.field((1, 4), 90, 90, 10, 0)
    ready = f"{perf_counter() - start:6.2f} s {peak_megabytes() - before:5.0f} MB"
    print(f"{int(segments):6,} segments: loaded {loaded}; with paths and sight {ready}")


def playing(path, started):
    import pygame

    from skirmish.files.scenarios.loading import load_scenario
    from skirmish.geometry.plane import ahead
    from skirmish.play.match import Match
    from skirmish.play.seats import seating
    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToTable

    app, loaded = App(screen_for, (1920, 1080)), load_scenario(path)
    app.push(ToTable(Match(loaded, seating(loaded.scenario) | {"agents": "human"}, 1)))
    table = app.screen
    app.frame(1 / 60)
    print(
        f"From starting the process to the first frame: {time() - float(started):.2f} s ({process_time():.2f} s of CPU)"
    )
    print(f"Video driver: {pygame.display.get_driver()}")
    report("Baseline: show the window unchanged", [timed(app.window.flip) for _ in range(100)])
    report("Frames: the first two seconds", [timed(app.frame, 1 / 60) for _ in range(120)])
    for closer in (2, 2):
        table.camera.zoom_by(closer, (900, 500))
        times = []
        for n in range(400):
            table.camera.pan(9 * cos(n / 60), 7 * sin(n / 60))
            times.append(timed(app.frame, 1 / 60))
        report(f"Frames: panning at {table.camera.zoom:.0f} pixels to the inch", times)
    chance, ordering = Random(1), table.ordering
    for near, far in ((1, 15), (15, 30), (30, 120)):
        points = [ahead(ordering.origin, chance.uniform(90, 180), chance.uniform(near, far)) for _ in range(150)]
        report(f"Move preview: pointing {near} to {far} inches away", [timed(ordering.point_at, p) for p in points])
    print(f"Peak memory: {peak_megabytes():.0f} MB")
    table.session.experts.close()


def apart(*words):
    subprocess.run([sys.executable, "-m", "benchmarks.big_maps", *map(str, words)], check=True)


if __name__ == "__main__":  # A thinker's process imports this file.
    if sys.argv[1:]:
        {"making": making, "loading": loading, "playing": playing}[sys.argv[1]](*sys.argv[2:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            scenario = Path(scratch) / "warren.toml"
            apart("making", scratch, 5_000, 6_000)
            apart("playing", scenario, time())
            for count in (500, 5_000, 50_000):
                apart("making", scratch, count, 0)
                apart("loading", scenario, count)
