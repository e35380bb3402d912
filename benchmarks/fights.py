"""The expert in a fight, beside careful play on the same dice: his wins, and the CPU time that he takes.

    python -m benchmarks.fights [SCENARIO...] [--games N]

The other side is always careful. A side's wins are the games that the first side wins, or for the second, does not.
"""

import argparse
from collections import Counter
from time import process_time

from skirmish.ai.expert.expert import expert_of
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import seating

SCENARIOS = ("house-always-wins", "night-freight", "pier-four")
BOTS = ("expert", "careful")


def compare(name, place, games):
    loaded = load_scenario(name)
    sides = list(loaded.scenario.sides)
    start = process_time()
    expert_of(loaded.scenario, sides[place]).way_in(0)
    planning, wins, seconds = process_time() - start, Counter(), Counter()
    for seed in range(games):
        # Whoever plays a seed second finds its sight lines remembered, so they take turns at that.
        for bot in BOTS[:: 1 if seed % 2 else -1]:
            start = process_time()
            match = Match(loaded, seating(loaded.scenario, [f"{sides[place]}={bot}"]), seed)
            match.play()
            seconds[bot] += process_time() - start
            wins[bot] += (match.game.world.result == sides[0]) == (place == 0)
    told = "   ".join(f"{bot} {wins[bot] / games:4.0%}, {1000 * seconds[bot] / games:3.0f} ms a game" for bot in BOTS)
    print(f"{name:<20} {sides[place]:<12} {told}   planning {planning:4.1f} s   n={games}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Benchmark the expert's fighting.")
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--games", type=int, default=100)
    given = parser.parse_args()
    for name in given.scenarios:
        for place in range(2):
            compare(name, place, given.games)


if __name__ == "__main__":
    main()
