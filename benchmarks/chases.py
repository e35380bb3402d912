"""The expert beside the careful bot, as each side of every shipped chase and getaway, on the same dice."""

import sys
from itertools import count, islice
from time import process_time

from benchmarks.timing import peak_megabytes
from skirmish.engine.game import Game
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import seating

GAMES = 200
CREWS = 4  # A getaway is played with those who got out of so many jobs.


def getaways(loaded):
    for seed in count():
        match = Match(loaded, seating(loaded.scenario), seed)
        while not match.game.world.stage and match.tick():
            pass
        if match.game.world.stage:
            yield match.game.world


def play(loaded, starts, side, bot):
    """Whether it won each game, the seconds that they took, and those of the slowest decision."""
    scenario, wins, slowest = loaded.scenario, [], 0.0
    began = last = process_time()
    for seed in range(GAMES):
        match = Match(loaded, seating(scenario) | {side: bot}, seed, game=Game(scenario, starts[seed % len(starts)]))
        while match.tick():
            before, last = last, process_time()
            slowest = max(slowest, last - before)
        wins.append(match.game.world.result == side)
    return wins, last - began, slowest


def compare(name):
    loaded = load_scenario(name)
    scenario = loaded.scenario
    if scenario.stages[-1].system.mapped:
        return
    starts = list(islice(getaways(loaded), CREWS)) if scenario.system.mapped else [scenario.start]
    for side in scenario.sides:
        careful, baseline, _ = play(loaded, starts, side, "careful")
        expert, seconds, slowest = play(loaded, starts, side, "expert")
        gained, lost = (
            sum(a > b for a, b in zip(*pair, strict=True)) for pair in ((expert, careful), (careful, expert))
        )
        print(
            f"{name:<12} {side:<12} careful {sum(careful):3} in {baseline:4.1f} s   "
            f"expert {sum(expert):3} (+{gained} -{lost}) in {seconds:4.1f} s, {slowest:.2f} s at worst   "
            f"{peak_megabytes():.0f} MB   n={GAMES}",
            flush=True,
        )


for each in sys.argv[1:] or [listing.name for listing in listings()]:
    compare(each)
