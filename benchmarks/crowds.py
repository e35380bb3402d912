"""Bots playing four turns with 10 figures, and with 100 on ten times the ground, in each system that has a map.

The smaller game is the baseline, and the larger should cost at most 15 times as much. Then 500 figures, the most that a
scenario may have, play two turns, which should take under 30 s each.

Each game is a new process. Imports and the board's own tables are kept out of its time.
"""

import subprocess
import sys
from math import ceil, sqrt
from pathlib import Path
from time import process_time

from benchmarks.timing import peak_megabytes
from skirmish.files.document import Document
from skirmish.files.scenarios.loading import assemble
from skirmish.geometry.lattice import lattice_of
from skirmish.play.match import Match
from skirmish.play.seats import seating

ROOM = 10
TURNS = {10: 4, 100: 4, 500: 2}
"""How many are played, by the number of figures."""

ARMED = {"weapons": ["pistol"]}
SYSTEMS = {
    "spy-skirmish": ({"rank": "agent", **ARMED}, {"rank": "goon", **ARMED}, {"alarm": True}),
    "heist": ({"side": "crew"}, {"role": "guard"}, {"rules": {"sight": 8}}),
    "covert-ops": ({"side": "agents", "score": 60, **ARMED}, {"side": "opposition", "score": 50, **ARMED}, {}),
    "pointman": ({"side": "agents", "npc": "special forces"}, {"side": "opposition", "npc": "thug"}, {}),
    "psirarchy": ({"side": "cell", "tp": 1, "pk": -1}, {"side": "opposition"}, {"rules": {"notices": 9}}),
}


def crowd(system, count):
    """A figure to a room, and every fifth is on the first side. What they came for is in the last."""
    ours, theirs, keys = SYSTEMS[system]
    across = ceil(sqrt(count))
    rooms = [(ROOM * (n % across), ROOM * (n // across)) for n in range(count)]
    stretches = [((x + a, y), (x + b, y)) for x, y in rooms for a, b in ((0, 4), (6, ROOM))]
    stretches += [((x, y + a), (x, y + b)) for x, y in rooms for a, b in ((0, 4), (6, ROOM))]
    size = [ROOM * across, ROOM * ceil(count / across)]
    plan = {"format": 1, "size": size, "walls": [{"points": list(map(list, ends))} for ends in stretches]}
    figures = [
        {"id": f"figure-{n}", "at": [x + 2.5, y + 2.5], **(theirs if n % 5 else ours)} for n, (x, y) in enumerate(rooms)
    ]
    items = [{"id": "prize", "at": [rooms[-1][0] + 7.5, rooms[-1][1] + 7.5]}]
    goals = [{"id": "get", "kind": "take", "target": "prize"}, {"id": "last", "kind": "survive"}]
    data = {"format": 1, "system": system, "figures": figures, "items": items, "objectives": goals, **keys}
    return assemble("crowd", Document("crowd", data), Document("map", plan), Path())


def play(system, count):
    other, loaded = crowd(system, 5), crowd(system, count)
    Match(other, seating(other.scenario), 0).play(4)
    board = loaded.scenario.board
    if loaded.scenario.system.squared:
        board.squares.graph(0)
    else:
        lattice_of(board)
    match, start = Match(loaded, seating(loaded.scenario), 1), process_time()
    match.play(TURNS[count])
    print((process_time() - start) * 1000 / match.game.world.turn, peak_megabytes())


def measured(system, count):
    """The milliseconds of a turn and the peak megabytes, in a new process."""
    printed = subprocess.check_output([sys.executable, "-m", "benchmarks.crowds", system, str(count)])
    return map(float, printed.split())


if sys.argv[1:]:
    play(sys.argv[1], int(sys.argv[2]))
else:
    for name in SYSTEMS:
        (few, small), (many, large) = measured(name, 10), measured(name, 100)
        times = f"{few:7.1f} ms a turn with 10, {many:7.1f} with 100 ({many / few:.0f} times)"
        print(f"{name:<14} {times}   {small:.0f} MB, then {large:.0f}", flush=True)
    for name in SYSTEMS:
        turn, peak = measured(name, 500)
        print(f"{name:<14} {turn / 1000:7.1f} s a turn with 500   {peak:.0f} MB", flush=True)
