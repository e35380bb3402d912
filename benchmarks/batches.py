"""Whole batches of the other systems' games on two workers, start-up included, beside one worker's rate."""

import json

from benchmarks.lab import run

BATCHES = {
    "first-mercantile": 1000,
    "night-city": 10_000,
    "harbour-run": 10_000,
    "house-always-wins": 1000,
    "night-freight": 1000,
    "northlight": 1000,
    "heron-lake": 1000,
    "ring-road": 1000,
    "cold-reading": 1000,
}

for name, games in BATCHES.items():
    for label, count, jobs in ((name, games, 2), ("Baseline: a fifth as many on one core", games // 5, 1)):
        output, seconds = run(
            "-m", "skirmish", "balance", name, "--games", count, "--jobs", jobs, "--json", one_core=jobs == 1
        )
        assert sum(json.loads(output)["results"].values()) == count, "some games met a fault"
        print(f"{label:<58} {seconds:8.1f} s   {count / seconds:8.1f} games/s   n={count}", flush=True)
