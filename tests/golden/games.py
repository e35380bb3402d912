"""Games of bots whose every answer, fact, log line, scene, option and preview is recorded, as digests.

They show that a change which should alter nothing has not.

    python -m tests.golden.games record [SCENARIO...]   after a change that is meant to alter them
    python -m tests.golden.games show SCENARIO          the whole text, to compare between two checkouts
"""

import re
import sys
from hashlib import blake2b
from itertools import count
from pathlib import Path

from skirmish.engine.questions import PASS, Choose, Order, PickTarget
from skirmish.play.match import Match
from skirmish.play.seats import bot_order, seating
from skirmish.play.story import log_lines
from tests.games import SCENARIOS, shipped

FOLDER = Path(__file__).parent / "digests"
PARTS = ("answers", "facts", "log", "scenes", "options", "previews")
LOOK_EVERY = 9
FOGGY_TURNS = 6
COSTUME = re.compile(
    r", look=(?:None|Look\(.*?picture='\w*'\))(?:, (?:pose|mood|number|stride)=[^,)]*)*|, alarm=.*ajar=\(\)"
)
"""How people and the light look is left out of a scene, so that dressing either anew moves no game."""
PICTURED = re.compile(r", faces=range\(\d+, \d+\)|, target='[^']*'(?=\))|, kind='street'(?=\))|, track=None")
"""A row's faces and a goal's target only draw what their words say, and a road is a street unless it says not."""


def games_of(name):
    """Each game's label, changes, first side's bot, seed and turns."""
    scenario = shipped(name).scenario
    side = next(iter(scenario.sides))
    yield from ((f"careful-{seed}", (), "careful", seed, None) for seed in range(3))
    yield from ((bot, (), bot, 3, 6) for bot in scenario.bots(side) if bot != "careful")
    if scenario.system.mapped:
        yield "other-fog", (f"rules.fog={str(not scenario.fog).lower()}",), "careful", 4, FOGGY_TURNS


def look(match, question, told):
    scenario, world = match.scenario, match.game.world
    view = scenario.view(world, question.seat)
    told["scenes"].append(PICTURED.sub("", COSTUME.sub("", repr(scenario.presenter.scene(view)))))
    orders = [Order(PASS), bot_order(scenario, match.seats, match.seed, world, question)]
    for option in question.options():
        targets = option.pick.targets if isinstance(option.pick, PickTarget) else ()
        told["options"].append(repr((question.prompt, *option[:4], *option[5:8], type(option.pick).__name__, targets)))
        orders += [Order(option.verb, (target.id, *option.words)) for target in targets if not target.barred][:1]
        if option.pick is None:
            orders.append(Order(option.verb, option.words))
    told["previews"] += [
        PICTURED.sub("", f"{order}: {scenario.presenter.preview(view, question, order)}") for order in orders
    ]


def played(name, changes, bot, seed, turns):
    loaded = shipped(name, *changes)
    seats = seating(loaded.scenario, others="random" if bot == "random" else "careful")
    match = Match(loaded, seats | {next(iter(seats)): bot}, seed)
    told, asked = {part: [] for part in PARTS}, count()
    while not (turns and match.game.world.has_ended(turns) and not match.game.question) and match.tick():
        question = match.game.question
        if isinstance(question, Choose) and not question.forced and next(asked) % LOOK_EVERY == seed:
            look(match, question, told)
    answers = (given for entry in match.game.journal for given in entry.answers)
    told["answers"] = [f"{figure} {key} {answer}" for figure, key, answer in answers]
    told["facts"] = [f"{fact} = {value}" for fact, value in sorted(match.scenario.facts(match.game.world).items())]
    told["log"] = log_lines(match.game.events())
    return told


def digests(name):
    for label, *game in games_of(name):
        for part, lines in played(name, *game).items():
            yield f"{label} {part} {blake2b(chr(10).join(lines).encode(), digest_size=6).hexdigest()}"


def main(action, *names):
    for name in names or SCENARIOS:
        if action == "record":
            (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in digests(name)), "utf-8")
            continue
        for label, *game in games_of(name):
            for part, lines in played(name, *game).items():
                print(*(f"{label} {part}: {line}" for line in lines), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
