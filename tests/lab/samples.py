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
