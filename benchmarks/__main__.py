"""Run the benchmarks named, or all of them. Each has a process of its own, so none warms another's caches."""

import os
import subprocess
import sys
import tempfile

NAMES = (
    "frames",
    "cast",
    "drama",
    "previews",
    "advice",
    "start_up",
    "menu",
    "visibility",
    "saves",
    "breaches",
    "lab",
    "verdicts",
    "steadiness",
    "fights",
    "batches",
    "chases",
    "crowds",
    "importing",
    "big_maps",
    "editing",
    "limits",
)
SCENARIOS = {
    "frames": (
        "villa-volkov", "first-mercantile", "night-city", "house-always-wins", "northlight", "ring-road", "kingmaker",
    ),
    "drama": ("villa-volkov", "night-freight", "night-city"),
    "advice": ("villa-volkov", "harbour-run"),
}  # fmt: skip

with tempfile.TemporaryDirectory() as home:
    quiet = {"SKIRMISH_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1", "OPENBLAS_NUM_THREADS": "1"}
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        quiet["SDL_VIDEODRIVER"] = "dummy"
    for name in sys.argv[1:] or NAMES:
        for given in [(scenario,) for scenario in SCENARIOS.get(name, ())] or [()]:
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *given], env=os.environ | quiet, check=True)
