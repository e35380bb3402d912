"""Over 20,000 games, across every shipped scenario, on two workers with start-up included. None may meet a fault.

Each scenario is played careful against careful, which gives its balance too, and then random against random.
"""

import json

from benchmarks.lab import run
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario

ON_A_MAP, ON_A_CHART, AT_RANDOM = 500, 2400, 40


def play(name, games, *more, jobs=2):
    line = ("-m", "skirmish", "balance", name, "--games", games, "--seed", 1, "--jobs", jobs, "--json", *more)
    output, seconds = run(*line, one_core=jobs == 1)
    results = json.loads(output)["results"]
    assert sum(results.values()) == games, f"some games of {name} met a fault"
    return results, games / seconds


played = 0
for listing in sorted(listings(), key=lambda listing: listing.order):
    scenario = load_scenario(listing.path).scenario
    games, first = ON_A_MAP if scenario.system.mapped else ON_A_CHART, next(iter(scenario.sides))
    results, rate = play(listing.name, games, *(f"--bot={side}=careful" for side in scenario.sides))
    play(listing.name, AT_RANDOM, *(f"--bot={side}=random" for side in scenario.sides))
    played += games + AT_RANDOM
    shares = f"wins {results[first] / games:5.1%}   time-outs {results['timeout'] / games:5.1%}"
    print(f"{listing.name:<24} {rate:8.1f} games/s   {shares}   n={games}", flush=True)
_, rate = play("villa-volkov", ON_A_MAP // 2, "--bot=agents=careful", jobs=1)
print(f"{'Baseline: villa-volkov on one core':<24} {rate:8.1f} games/s")
print(f"{played:,} games ended, and none met a fault")
