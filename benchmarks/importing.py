"""Importing a large Universal VTT export, each time in a new process, start-up included.

python -m benchmarks.importing [FILE]
"""

import base64
import json
import subprocess
import sys
import tempfile
from math import cos, sin, tau
from pathlib import Path

from benchmarks.plans import backdrop
from benchmarks.timing import percentile, timed

BASELINE = """
import base64, io, json, sys, pygame
pygame.image.load(io.BytesIO(base64.b64decode(json.load(open(sys.argv[1], "rb"))["image"])))
"""
IMPORTING = """
import sys
from skirmish.cli import skirmish
skirmish(["import", sys.argv[1], "-o", sys.argv[2]], standalone_mode=False)
"""
PEAK = "from benchmarks.timing import peak_megabytes; print(peak_megabytes())"


def generated(folder):
    """48 by 27 cells at 128 pixels each, with 5,000 segments of curved wall and 50 doors."""
    # In a process of its own, because Linux counts a parent's peak memory towards its children's.
    subprocess.run([sys.executable, "-m", "benchmarks.importing", "--backdrop", folder / "cave.jpg"], check=True)
    rings = [
        [{"x": x + 2 * cos(n * tau / 110), "y": y + 2 * sin(n * tau / 110)} for n in range(101)]
        for x in range(3, 48, 5)
        for y in range(3, 27, 5)
    ]
    export = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 48, "y": 27}, "pixels_per_grid": 128},
        "line_of_sight": rings,
        "portals": [{"bounds": [ring[0], ring[-1]]} for ring in rings],
        "image": base64.b64encode((folder / "cave.jpg").read_bytes()).decode(),
    }
    (folder / "cave.dd2vtt").write_text(json.dumps(export))
    return folder / "cave.dd2vtt"


def measure(name, program, source, folder):
    peaks = []

    def run(number):
        command = [sys.executable, "-c", program + PEAK, source, folder / f"map-{number}.toml"]
        peaks.append(float(subprocess.check_output(command).split()[-1]))

    middle = percentile([timed(run, number) for number in range(5)], 0.5)
    print(f"{name:<58} median {middle / 1000:5.2f} s   peak {max(peaks):4.0f} MB")


if sys.argv[1:2] == ["--backdrop"]:
    backdrop(Path(sys.argv[2]), 6144, 3456)
else:
    with tempfile.TemporaryDirectory() as scratch:
        given = Path(sys.argv[1]) if sys.argv[1:] else generated(Path(scratch))
        print(f"{given.name}, {given.stat().st_size / 1e6:.1f} MB")
        measure("Import", IMPORTING, given, Path(scratch))
        measure("Baseline: parse the JSON and decode the picture", BASELINE, given, Path(scratch))
