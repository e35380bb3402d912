"""Frame times at 1920×1080 with every cone live, and the memory that it all takes.

The expert plans in the background meanwhile, as he does in any game.

python -m benchmarks.frames [SCENARIO]
"""

import sys
from functools import partial
from math import cos, sin

import pygame

from benchmarks.timing import peak_megabytes, report, timed
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import seating
from skirmish.ui.app import App
from skirmish.ui.router import screen_for
from skirmish.ui.routes import ToTable


def frames(app, count, before=lambda n: None):
    times = []
    for n in range(count):
        before(n)
        times.append(timed(app.frame, 1 / 60))
    return times


def point(table, n):
    # A car is no piece, and so its question has no origin.
    x, y = (table.ordering and table.ordering.origin) or next(
        (t.at for t in table.scene.tokens if t.id == table.acting), (0, 0)
    )
    at = table.camera.pixel((x + 6 + 7 * cos(n / 40), y - 6 + 7 * sin(n / 27)))
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at))


def main():
    app, loaded = App(screen_for, (1920, 1080)), load_scenario(sys.argv[1] if sys.argv[1:] else "villa-volkov")
    print(f"{loaded.name}. Video driver: {pygame.display.get_driver()}")
    report(
        "Baseline: clear and show an empty window",
        [timed(lambda: (app.surface.fill("black"), app.window.flip())) for _ in range(100)],
    )
    match = Match(loaded, seating(loaded.scenario), 1)
    match.play(0)
    match.seats[next(iter(match.seats))] = "human"
    app.push(ToTable(match))
    table = app.screen
    frames(app, 60)
    everything, sweep = [], partial(point, table)
    for name, count, before in (
        ("at rest", 300, lambda n: None),
        ("pointer sweeping, a new preview each frame", 600, sweep),
        (
            "zooming in and out",
            240,
            lambda n: n % 4 or table.camera.zoom_by(1.2 if n % 48 < 24 else 1 / 1.2, (900, 500)),
        ),
        (
            "panning at twice the size",
            300,
            lambda n: table.camera.pan(9 * cos(n / 30), 7 * sin(n / 30)) if n else table.camera.zoom_by(2, (900, 500)),
        ),
        ("turns passing, Guards walking", 900, lambda n: table.stand_still() if n else table.camera.fit()),
    ):
        if before is not sweep:
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(5, 5)))
        report(f"Frames: {name}", times := frames(app, count, before))
        everything += times
    report("Frames: all of the above", everything)
    app.replace(ToTable(Match(loaded, seating(loaded.scenario), 1)))
    report("Frames: bots playing a game, Alarm and all", frames(app, 3000))
    print(f"Peak memory: {peak_megabytes():.0f} MB")
    app.pop(len(app.screens))


if __name__ == "__main__":  # A thinker's process imports this file.
    main()
