"""A campaign's screen at 1920x1080: opening it from the menu in a fresh process, and its frames.

`--cpu` counts the process's own time, for a busy machine.
"""

import subprocess
import sys
import time

from benchmarks.timing import apart, report, timed

CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter
RUNS = 3


def menu():
    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToMenu

    app = App(screen_for, (1920, 1080))
    app.push(ToMenu())
    app.screen.shelf.covers.work = lambda _: None  # A player's covers were made on an earlier day.
    app.frame(0)
    return app


def press(app, name):
    next(hot for hot in app.ui.hots if hot.name.startswith(name)).action()
    app.frame(0)
    while app.dialog:
        time.sleep(1 / 60)
        app.frame(1 / 60)
    app.frame(0)


def measure(button):
    """Prints the time from a press of the menu's button to the next screen's first frame."""
    app = menu()
    print(timed(press, app, button, clock=CLOCK))
    app.pop()


def frames():
    app = menu()
    press(app, "Continue")
    screen = app.screen
    screen.surveyor.want = lambda _: None
    while not screen.settled:
        time.sleep(0.1)
        app.frame(0)
    report("A frame at rest", [timed(app.frame, 0, clock=CLOCK) for _ in range(50)])
    report("Choosing an offer, saved and shown", [timed(press, app, f"Offer {n}", clock=CLOCK) for n in "ABABAB"])
    app.pop()


def main():
    from skirmish.campaign.beginning import begin
    from skirmish.campaign.file import CampaignFile

    CampaignFile.create(begin("spy-skirmish", 1))
    frames()
    for name, button in (("From Continue to the campaign's screen", "Continue"), ("Baseline: to a briefing", "Play")):
        command = [sys.executable, "-m", "benchmarks.campaign_screen", "--press", button, *sys.argv[1:]]
        report(name, [float(subprocess.check_output(command).split()[-1]) for _ in range(RUNS)])


if __name__ == "__main__":  # The process that paints the boards imports this too.
    if "--press" in sys.argv:
        measure(sys.argv[2])
    else:
        with apart():
            main()
