"""Run the benchmarks named, or all of them. Each has a process of its own, so none warms another's caches."""

import subprocess
import sys

from benchmarks.timing import apart

NAMES = (
    "frames",
    "cast",
    "previews",
    "advice",
    "start_up",
    "menu",
    "campaign_screen",
    "visibility",
    "saves",
    "breaches",
    "lab",
    "verdicts",
    "steadiness",
    "fairness",
    "generating",
    "skirmishes",
    "campaigns",
    "fights",
    "batches",
    "chases",
    "crowds",
    "importing",
    "big_maps",
    "editing",
    "limits",
    "sharing",
)
SCENARIOS = {"advice": ("villa-volkov", "harbour-run")}

with apart():
    for name in sys.argv[1:] or NAMES:
        for given in [(scenario,) for scenario in SCENARIOS.get(name, ())] or [()]:
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *given], check=True)
