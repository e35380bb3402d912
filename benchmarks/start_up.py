"""From starting the process to the menu's first frame."""

import subprocess
import sys

from benchmarks.timing import report, timed

MENU = """
from skirmish.ui.app import App
frame = App.frame
App.frame = lambda app, seconds: (frame(app, seconds), app.quit())
from skirmish.cli import main
main()
"""
EMPTY = "import pygame; pygame.display.init(); w = pygame.Window(size=(1600, 900)); w.get_surface(); w.flip()"

for name, program in (("The menu is up", MENU), ("Baseline: an empty pygame window", EMPTY)):
    report(name, [timed(lambda p=program: subprocess.run([sys.executable, "-c", p], check=True)) for _ in range(5)])
