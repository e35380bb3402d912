"""Frame times at 1920×1080, for each kind of frame from a scenario's briefing to its debrief, and the memory taken.

Frames come sixty to the second, with the expert planning and pictures being drawn behind them, as in any game. A
frame that opens a screen includes making that screen. With `--cpu`, only the frame's own processor time is counted,
which is steady on a busy machine but leaves out any wait for another thread.

python -m benchmarks.frames [--cpu] [SCENARIO ...]
"""

import argparse
import subprocess
import sys
from math import cos, sin
from time import perf_counter, sleep, thread_time

import pygame

from benchmarks.timing import apart, peak_megabytes, percentile, report, timed

SCENARIOS = ("villa-volkov", "first-mercantile", "night-freight", "night-city", "ring-road", "northlight", "kingmaker")
FRAME = 1 / 60
MIDDLE = (900, 500)
OPENING = 120
"""A table is opening for at least so many frames, and until its picture is at rest."""
LONGEST_WAIT = 600
"""The frames that a picture is given to come to rest."""


class Bench:
    def __init__(self, app, clock):
        self.app, self.clock, self.times = app, clock, {}

    def frame(self, kind, before=None, seconds=FRAME):
        began, start = perf_counter(), self.clock()
        self.app.spare_the_collector()
        if before:
            before()
        self.app.frame(seconds)
        self.times.setdefault(kind, []).append((self.clock() - start) * 1000)
        sleep(max(0, began + FRAME - perf_counter()))

    def frames(self, kind, count, before=lambda n: None, seconds=FRAME):
        for n in range(count):
            self.frame(kind, lambda n=n: before(n), seconds)

    def until(self, kind, done):
        """Gives the seconds that it took."""
        began = perf_counter()
        for _ in range(LONGEST_WAIT):
            self.frame(kind)
            if done():
                break
        return perf_counter() - began


def hover(pixel):
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel))


def sweep(table, n):
    # A car is no piece, and so its question has no origin.
    x, y = (table.ordering and table.ordering.origin) or next(
        (t.at for t in table.scene.tokens if t.id == table.acting), (0, 0)
    )
    hover(table.camera.pixel((x + 6 + 7 * cos(n / 20), y - 6 + 7 * sin(n / 13))))


def close_any_dialog(app):
    if app.dialog:
        app.dialog.close()


def at_the_table(bench, match):
    from skirmish.ui.routes import ToTable

    app = bench.app
    bench.frame("Opening the table", lambda: app.replace(ToTable(match)))
    table, camera = app.screen, app.screen.camera
    waited = bench.until("Opening the table", lambda: close_any_dialog(app) or (table.ordering and table.settled))
    print(f"The first question, with the board and the reach at rest, after {waited:.1f} s")
    bench.frames("Opening the table", OPENING - len(bench.times["Opening the table"]))
    bench.frames("At rest", 60)
    bench.frames("Pointing, a new preview in each", 200, lambda n: sweep(table, n))
    hover((5, 5))
    # Six notches of the wheel, and then a rest in which the picture sharpens.
    bench.frames("Zooming", 240, lambda n: n % 60 > 23 or n % 4 or camera.zoom_by(1.2 ** (-1) ** (n // 60), MIDDLE))
    camera.zoom_by(2, MIDDLE)
    bench.frames("Zooming", 30)
    bench.frames("Panning", 120, lambda n: camera.pan(9 * cos(n / 30), 7 * sin(n / 30)))
    camera.fit()
    bench.frames("Turns passing", 180, lambda n: close_any_dialog(app) or table.stand_still(), 2 * FRAME)
    for palette in ("colour-blind", "usual"):
        bench.frame("Changing the palette", lambda palette=palette: app.change_setting("palette", palette))
        bench.frames("Changing the palette", 29)


def afterwards(bench, match):
    """`match` has been played to its end."""
    from skirmish.play.autosaves import saved
    from skirmish.ui.routes import ToDebrief, ToReplay

    app, save = bench.app, saved(match)
    alarm = next((n for n, entry in enumerate(match.game.journal) if getattr(entry.world.ledger, "alarm", False)), 0)
    bench.frame("In action", lambda: app.replace(ToReplay(save)))
    replay = app.screen
    bench.frame("In action", lambda: replay.jump(max(3, alarm - 10)))
    replay.limit = replay.total
    bench.frames("In action", 240, seconds=2 * FRAME)
    bench.frame("Opening the debrief", lambda: app.push(ToDebrief(match, None)))
    bench.frames("Opening the debrief", 59)


def measure(name, clock):
    from skirmish.files.scenarios.loading import load_scenario
    from skirmish.play.match import Match
    from skirmish.play.seats import seating
    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToBriefing

    app, loaded = App(screen_for, (1920, 1080)), load_scenario(name)
    print(f"{name}. Video driver: {pygame.display.get_driver()}")
    bench = Bench(app, clock)
    empty = [timed(lambda: (app.surface.fill("black"), app.window.flip()), clock=clock) for _ in range(30)]
    report("Baseline: clear and show an empty window", empty)
    app.push(ToBriefing(loaded))
    app.frame(0)
    app.spare_the_collector()
    bench.frames("Reading the briefing", 180)
    match = Match(loaded, seating(loaded.scenario), 1)
    match.play(0)
    match.seats[next(iter(match.seats))] = "human"
    at_the_table(bench, match)
    match = Match(loaded, seating(loaded.scenario), 3)
    match.play()
    afterwards(bench, match)
    app.pop(len(app.screens))
    app.screen.leave()
    for kind, times in bench.times.items():
        report(kind, times)
    cells = (f"{percentile(times, 0.95):.1f}, {max(times):.0f}" for times in bench.times.values())
    print(f"| `{name}` | {' | '.join(cells)} | {peak_megabytes():.0f} MB |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cpu", action="store_true")
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    given = parser.parse_args()
    with apart():
        if len(given.scenarios) == 1:
            measure(given.scenarios[0], thread_time if given.cpu else perf_counter)
            return
        # Each has a process of its own, so that none warms another's caches.
        for name in given.scenarios:
            subprocess.run([sys.executable, "-m", __spec__.name, *["--cpu"] * given.cpu, name], check=True)


if __name__ == "__main__":  # A thinker's process imports this file.
    main()
