"""Saving and loading the longest of some games of the villa, played by random bots to turn 15."""

import json

from benchmarks.timing import report, timed
from skirmish.files.library import home
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.seats import seating

loaded, path = (
    load_scenario("villa-volkov", ["alarm=true", "figures.vale.brawn=10", "figures.okoro.brawn=10"]),
    home() / "game.json",
)
matches = [Match(loaded, seating(loaded.scenario, others="random"), seed) for seed in range(2)]
for match in matches:
    match.play()
match = max(matches, key=lambda match: len(match.game.journal))
report(
    f"Save at turn {match.game.world.turn}, {len(match.game.journal)} steps",
    [timed(write_save, path, saved(match)) for _ in range(10)],
)
report(f"Load it, {path.stat().st_size // 1000} kB", [timed(read_save, path) for _ in range(10)])
report("Baseline: parse its JSON and nothing more", [timed(lambda: json.loads(path.read_text())) for _ in range(10)])
