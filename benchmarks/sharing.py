"""Printing, reporting, packing, and refusing a bad pack, each as a whole command. Not for Windows."""

import json
import os
import subprocess
import sys
import zipfile
from time import perf_counter

from skirmish.files.library import home


def run(name, *words, status=0):
    """Its processor time includes that of any process that it starts."""
    command, began = [sys.executable, "-m", "skirmish", *map(str, words)], perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ending) == status, words
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    if name:
        seconds = f"{perf_counter() - began:5.1f} s, and {usage.ru_utime + usage.ru_stime:5.1f} s of processor time"
        print(f"{name:<50} {seconds}   peak {peak:4.0f} MB")
    return printed


def bomb(path):
    """A megabyte that would unpack to a gigabyte."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("pack.toml", "format = 1")
        with archive.open("pictures/1.png", "w") as picture:
            for _ in range(1000):
                picture.write(bytes(1_000_000))


folder, scenario = home(), sys.argv[1] if sys.argv[1:] else "villa-volkov"
save, pack = folder / "game.json", folder / "sent.skirmish"
run("Print", "print", scenario, "-o", folder / "out.pdf")
run("Baseline: one picture of its board", "render", scenario, "-o", folder / "out.png")
run("", "run", scenario, "--seed", 2, "--save", save)
told = json.loads(run("Report", "report", save, "-o", folder / "out.html", "--json"))
print(f"  {len(told['pictured'])} pictures; games behind each chance: {[each['games'] for each in told['chances']]}")
run("Baseline: one picture of the save", "render", save, "-o", folder / "out.png")
run("Pack", "pack", scenario, "-o", pack)
pack.write_bytes(pack.read_bytes()[:-100])
run("Refuse a pack that is cut short", "check", pack, status=1)
bomb(pack)
run("Refuse one of 1 GB unpacked", "check", pack, status=1)
run("Baseline: check the scenario itself", "check", scenario)
