"""Making rulings in a test: as they are written, or at random."""

from contextlib import suppress

from skirmish.engine.questions import Order
from skirmish.engine.values import Refused
from skirmish.files.scenarios.rulings import parse_ruling
from skirmish.play.overruling import is_at_a_lull, rulings_in


def to_a_lull(match):
    while not is_at_a_lull(match.game) and match.tick():
        pass
    return match


def rule(match, *texts):
    for text in texts:
        to_a_lull(match).rule(parse_ruling(text, "--rule").order)
    return match


def any_ruling(match, chance):
    """One of a kind that the game has. It may still be refused."""
    world, rulings = match.game.world, rulings_in(match.game)
    stage = match.scenario.at(world)
    who, side = chance.choice(list(world.pieces)), chance.choice(list(stage.sides))
    scene = stage.presenter.scene(world)
    size = scene.chart.size if scene.chart else stage.board.plan.size
    anywhere = tuple(round(chance.uniform(0, far), 1) for far in size)
    beside = chance.choice([token.at for token in scene.tokens] or [anywhere])
    at = rulings.place_near(world, chance.choice([anywhere, beside]))
    door = chance.choice([door.id for door in stage.board.plan.doors] or ["none"])
    amount = chance.choice(["1", "3", "all"])
    words, points = {
        "move": ((who,), (at, anywhere)),
        "add": ((who,), (at, anywhere)),
        "wound": ((who, amount), ()),
        "heal": ((who, amount), ()),
        "remove": ((who,), ()),
        "door": ((door, chance.choice(["open", "closed", "locked"])), ()),
        "reveal": (
            chance.choice([(side,), (side, who), (side, chance.choice([t.id for t in scene.tokens] or [who]))]),
            (),
        ),
        "alarm": (("off",), ()) if scene.alarm else (("on",), (at,)),
        "fix": ((who, chance.choice(["well", "badly", "low", "high", "3"])), ()),
        "say": (("Boo",), ()),
        "tell": ((side, "Boo"), ()),
    }[verb := chance.choice(list(rulings.handlers))]
    return Order(verb, words, points)


def meddle(match, chance, rulings, most_ticks=12):
    """Play on, with so many rulings tried on the way. Gives those that were made."""
    made = []
    for _ in range(rulings):
        for _ in range(chance.randrange(most_ticks)):
            match.tick()
        if to_a_lull(match).game.world.over:
            break
        ruling, before = any_ruling(match, chance), (match.game.position, match.game.world)
        with suppress(Refused):
            match.rule(ruling)
            made.append(ruling)
            continue
        assert (match.game.position, match.game.world) == before
    return made
