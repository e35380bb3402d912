"""How long advice takes, what it is worth to someone who has strayed from the plan, and how long a review takes.

python -m benchmarks.advice [SCENARIO]

Times are of the processor, since the work is done in processes that have one to themselves.
"""

import gc
import os
import sys
from functools import partial
from time import process_time, sleep

from benchmarks.timing import peak_megabytes, report
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.recipes import Recipe
from skirmish.play.match import Match
from skirmish.play.mind import Mind
from skirmish.play.moments import Moment
from skirmish.play.review import Played, reviewing
from skirmish.play.seats import HUMAN, bot_order, seating
from skirmish.play.thinker import RARE_COLLECTING, Thinker
from skirmish.rules.system import EXPERT

GAMES = 40
MOST_STRAYED = 5
"""The player follows the careful bot for his first few turns, up to so many, before he asks."""


def cpu(action, *args, **kwargs):
    start = process_time()
    return action(*args, **kwargs), (process_time() - start) * 1000


def first_moment(loaded, side):
    match = Match(loaded, seating(loaded.scenario) | {side: HUMAN}, 0)
    match.play()
    return Moment.of(match.game, match.waiting)


def from_a_new_process(loaded, moment, ways):
    """In ms of its own, from its start to its first answer. Windows does not count a child's time."""
    before, thinker = os.times(), Thinker(Recipe.of(loaded), urgent=True)
    thought = thinker.ask(Mind.advice, moment, ways)
    while not thought.done:
        sleep(0.01)
        thinker.listen()
    thinker.close()
    assert thought.result, thought.fault
    after = os.times()
    return 1000 * (after.children_user + after.children_system - before.children_user - before.children_system)


def strayed(loaded, side, seed, guide, times):
    match = Match(loaded, seating(loaded.scenario) | {side: HUMAN}, seed)
    match.play()
    while question := match.waiting:
        if match.game.world.turn <= 1 + seed % MOST_STRAYED:
            order = as_bot("careful", match, question)
        else:
            order, took = cpu(guide, match, question)
            times.append(took)
        match.give(order)
        match.play()
    return match


def as_bot(name, match, question, plan=None):
    game = match.game
    asked = game.times_asked(question)
    return bot_order(match.scenario, {question.seat: name}, match.seed, game.world, question, asked, plan=plan)


def advised(mind, ways, match, question):
    return mind.advice(Moment.of(match.game, question), ways[match.game.world.stage]).order


def time_a_review(loaded, played):
    start, came = process_time(), {}
    for review in reviewing(loaded, played):
        for part, there in (("a chart", True), ("choices and luck", review.split), ("finished", review.finished)):
            if there:
                came.setdefault(part, process_time() - start)
    timings = ", ".join(f"{part} after {seconds:.1f} s" for part, seconds in came.items())
    print(f"A review of {len(review.stretches)} turns, by {review.games} games from each position: {timings}")


def main(name):
    gc.set_threshold(RARE_COLLECTING)
    loaded = load_scenario(name)
    side, stages = next(iter(loaded.scenario.sides)), range(len(loaded.scenario.stages))
    planner, moment = Mind(loaded), first_moment(loaded, side)
    first, searching = cpu(planner.first_way, side, 0)
    ways, racing = cpu(lambda: tuple(planner.best_ways(side, stage) for stage in stages))
    plan = tuple(each[0] for each in ways)
    print(f"{name}: the first way after {searching / 1000:.1f} s, and every plan after {racing / 1000:.1f} s more")
    match = strayed(loaded, side, MOST_STRAYED - 1, partial(advised, planner, ways), [])
    time_a_review(loaded, Played.of(match, side, {side: ways}))
    print(f"Peak memory in planning and reviewing: {peak_megabytes():.0f} MB")

    print(f"Advice as the game opens, start-up included: {from_a_new_process(loaded, moment, (IMPROVISED,)):.0f} ms")
    # A board of its own, as in the process that answers.
    mind = Mind(Recipe.of(loaded).build())
    print(f"Advice as the first way comes, with nothing warmed up: {cpu(mind.advice, moment, first)[1]:.0f} ms")
    print(f"Advice as the race ends, with nothing more warmed up: {cpu(mind.advice, moment, ways[0])[1]:.0f} ms")
    guides = {
        "Advice in play": partial(advised, mind, ways),
        "Baseline: the best way, regardless": partial(as_bot, EXPERT, plan=plan),
        "Baseline: the careful bot": partial(as_bot, "careful"),
    }
    for label, guide in guides.items():
        times = []
        matches = [strayed(loaded, side, seed, guide, times) for seed in range(GAMES)]
        report(f"{label} ({sum(match.game.world.result == side for match in matches)} of {GAMES} won)", times)


if __name__ == "__main__":  # A thinker's process imports this file.
    main(sys.argv[1] if sys.argv[1:] else "villa-volkov")
