"""Frame times at 1920×1080 while a game is acted out, by the kind of event that is being shown.

It is the frame's own processor time, so it leaves out any wait for the threads that draw behind the scenes.

python -m benchmarks.drama [SCENARIO]
"""

import sys
from collections import defaultdict
from time import sleep, thread_time

from benchmarks.timing import peak_megabytes, report
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.seats import seating
from skirmish.ui.app import App, spare_the_collector
from skirmish.ui.router import screen_for
from skirmish.ui.routes import ToReplay

OPENING, MOST_FRAMES = 60, 600


def frame(app, seconds):
    start = thread_time()
    app.frame(seconds)
    spent = thread_time() - start
    sleep(max(0, 1 / 60 - spent))
    return spent * 1000


def main():
    app, loaded = App(screen_for, (1920, 1080)), load_scenario(sys.argv[1] if sys.argv[1:] else "night-freight")
    match = Match(loaded, seating(loaded.scenario), 3)
    match.play()
    app.push(ToReplay(saved(match)))
    replay, times = app.screen, defaultdict(list)
    print(loaded.name)
    # From a little before the Alarm, or else from when a chart has been drawn.
    alarm = next((n for n, entry in enumerate(match.game.journal) if getattr(entry.world.ledger, "alarm", False)), 0)
    replay.seek(max(3, alarm - 25))
    report("The first frames, while the board is made", [frame(app, 1 / 60) for _ in range(OPENING)])
    spare_the_collector()
    sleep(3)
    report("Baseline: nothing moving", [frame(app, 1 / 60) for _ in range(2 * OPENING)][OPENING:])
    replay.limit = replay.total
    for _ in range(MOST_FRAMES):
        spent = frame(app, 1 / 30)
        if not (beat := replay.playback.beat):
            break
        times[type(beat.event).__name__].append(spent)
    for kind, spent in sorted(times.items()):
        report(f"Frames: {kind}", spent)
    report("Frames: all of the above", [each for spent in times.values() for each in spent])
    print(f"Peak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
