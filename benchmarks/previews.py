"""A move preview with its odds, at points never asked before, through several games of the villa and of Northlight."""

import gc
from random import Random
from time import process_time

from benchmarks.timing import report, timed
from skirmish.engine.odds import spread
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Step
from skirmish.files.scenarios.loading import load_scenario
from skirmish.geometry.plane import ahead
from skirmish.play.match import Match
from skirmish.play.seats import seating
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.warming import prepare


def fork_everything(scenario, world, order, guards_step):
    guards = (f for f in world.pieces.values() if f.side == list(scenario.sides)[1] and f.status == "active")
    spread(
        scenario,
        world._replace(agenda=(world.agenda[0], *(Step(guards_step, (f.id,)) for f in guards))),
        lambda _, q, done: (Order(PASS) if done else order, True),
    )


def measure(name, key, guards_step, most_forked):
    """The baseline is taken for only so many orders that run a risk."""
    loaded, chance = load_scenario(name), Random(1)
    scenario, ours, forked = loaded.scenario, [], []
    list(prepare(scenario.board, scenario.presenter.scene(scenario.start)))
    gc.freeze()  # As the window does.
    for seed in range(4):
        match, before = Match(loaded, seating(scenario), seed), len(ours)
        while match.tick() and not match.game.world.ledger.alarm and len(ours) < before + 300:
            question, world = match.game.question, match.game.world
            if not isinstance(question, Choose) or question.key != key:
                continue
            ordering = Ordering(scenario, scenario.view(world, question.seat), question, set())
            for _ in range(25):
                p = ahead(ordering.origin, chance.uniform(0, 360), chance.uniform(1, 16))
                ours.append(timed(ordering.point_at, p, clock=process_time))
                if ordering.order and ordering.preview.danger and len(forked) < most_forked:
                    work = (scenario, world, ordering.order, guards_step)
                    forked.append(timed(fork_everything, *work, clock=process_time))
    report(f"{name}: a move's path and both its odds", ours)
    report("Baseline: every die of a risky move forked together", forked)


measure("villa-volkov", "move", "guard_move", 200)
measure("northlight", "turn", "patrol", 10)
