"""A move preview with its odds, at points never asked before, through several games of the villa."""

from random import Random

from benchmarks.timing import report, timed
from skirmish.engine.odds import spread
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Step
from skirmish.files.scenarios.loading import load_scenario
from skirmish.geometry.plane import ahead
from skirmish.play.match import Match
from skirmish.play.seats import seating
from skirmish.ui.board.ordering import Ordering

loaded, chance = load_scenario("villa-volkov"), Random(1)
scenario, ours, forked = loaded.scenario, [], []
scenario.board.paths.prepare()


def fork_everything(world, order):
    guards = [Step("guard_move", (f.id,)) for f in world.pieces.values() if f.side == "antagonists"]
    spread(
        scenario,
        world._replace(agenda=(world.agenda[0], *guards)),
        lambda _, q, done: (Order(PASS) if done else order, True),
    )


for seed in range(4):
    match = Match(loaded, seating(scenario), seed)
    while match.tick() and not match.game.world.ledger.alarm:
        question, world = match.game.question, match.game.world
        if isinstance(question, Choose) and question.key == "move":
            ordering = Ordering(scenario, scenario.view(world, question.seat), question, set())
            for _ in range(25):
                ours.append(
                    timed(ordering.point_at, ahead(ordering.origin, chance.uniform(0, 360), chance.uniform(1, 16)))
                )
                if ordering.order and not ordering.preview.refusal:
                    forked.append(timed(fork_everything, world, ordering.order))
report("Move preview: path, odds now and after the Guards", ours)
report("Baseline: all Guards forked together, geometry already known", forked)
