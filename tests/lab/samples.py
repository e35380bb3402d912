"""A gunfight so small that its odds can be counted, and so short that a thousand games take a moment."""

from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.study import Study
from skirmish.lab.workers import Workers
from skirmish.play.plans import Strategy, played
from skirmish.play.seats import seating

CAREFUL = {"agents": "careful"}

DUEL = """\
# Two paces apart.
format = 1
system = "spy-skirmish"
name = "Duel"
turn_limit = 1  # One exchange.
alarm = true

[map]
size = [4, 1.2]

[[figures]]
id = "vale"  # Our side.
rank = "agent"
at = [0.6, 0.6]
cool = 3
brawn = 1
weapons = ["pistol"]

[[figures]]
id = "gate"
rank = "goon"
at = [3.4, 0.6]
cool = 2
weapons = ["pistol"]
holds = true
"""

VAULT = """\
# The console blinds the camera that watches the film. The radio and the store are of no use.
format = 1
system = "spy-skirmish"
turn_limit = 8
figures = [
    { id = "vale", rank = "agent", at = [1, 4], brains = 5, abilities = ["ruthless"], weapons = ["cosh"] },
    { id = "sleepy", rank = "goon", at = [7, 7], facing = 180, weapons = ["pistol"] },
]
cameras = [{ id = "eye", at = [8.5, 0.5], facing = 120 }]
terminals = [{ id = "console", at = [3, 1], do = { disable = ["eye"] } }, { id = "radio", at = [15, 7.5] }]
items = [{ id = "film", at = [13, 3] }]
objectives = [
    { id = "steal", kind = "take", target = "film" },
    { id = "hush", kind = "quiet" },
    { id = "away", kind = "escape", target = "exit", after = ["steal"] },
]

[rules]
guard_sight = 8

[map]
size = [16, 8]
walls = [{ points = [[8, 0], [8, 3]] }, { points = [[8, 5], [8, 8]] }, { points = [[8, 6], [14, 6]] }]
doors = [{ id = "vault", points = [[8, 3], [8, 5]] }, { id = "cupboard", points = [[14, 6], [16, 6]] }]
zones = [{ id = "exit", rect = [0, 0, 2, 8] }, { id = "store", name = "Store", rect = [8, 6.2, 8, 1.8] }]
"""


def begun(name="duel", games=30, seed=0, changes=(), bots=(), **how):
    loaded = load_scenario(name, changes)
    return Study(loaded, seating(loaded.scenario, bots), seed, games, **how)


def finished(study, jobs=1):
    with Workers(jobs) as workers:
        for _ in study.work(workers):
            pass
    return study


def replayed(loaded, seats, seed):
    return played(loaded, seats, seed, Strategy())


def timeless(document):
    return {key: value for key, value in document.items() if key != "seconds"}
