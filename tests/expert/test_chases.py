"""The expert in chases: tiny puzzles whose best plan is proven, and that what he remembers changes nothing."""

import pytest

from skirmish.ai.expert.chases import tree
from skirmish.ai.expert.chases.chaser import LEAST_BUDGET, MOST_BUDGET
from skirmish.ai.expert.chases.tree import Branch, thinned
from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.engine.dice import ScriptedDice
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.forecast import forecast
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, seating
from skirmish.systems.covert_ops.chase.pursuit import close_in
from tests.chases.charts import FAIL, PASS, Chase
from tests.expert.solver import chance_of_winning
from tests.games import people, shipped
from tests.pointman import missions

ACE = {"dex": 150}
GUNMAN = {"weapons": ["M1911"], "reloads": 0}
FRAIL = {"bp": 1, "dex": 10, "levels": {"pilot": 6}}
STOIC = {
    "dr": 12,
    "levels": {"pilot": 6, "soldier": 6},
    "secondary": "soldier",
    "maneuvers": ["Take it in the Shoulder"],
}
SNIPER = {"weapons": ["sniper rifle"], "skills": [], "pointman": 5}
LEARNER = {"pointman": 1, "skills": ["drive"]}
FIXED = {"abilities": "fixed"}
ROUTES = {"routes": True, "pushing": True}
AWAY = ("us drive e", "us drive f", "us drive g")


def streets(turns, roads="b>c c>d d>e e>f f>g", **parts):
    """Mav flees from c, with a cop at b."""
    return Chase(roads=roads, turn_limit=turns, rules={"chase_reveal": "all"}, **parts)


def to(goal, turns, roads="b>c c>d d>e e>f f>g", kinds=None, *, pushing=True, **parts):
    """He has somewhere to get to."""
    rules = ROUTES | {"chase_reveal": "all", "pushing": pushing}
    return Chase(roads=roads, turn_limit=turns, rules=rules, goal=goal, kinds=kinds, **parts)


def with_rounds(puzzle, who, rounds):
    start = puzzle.scenario.start
    person = start.pieces[who]._replace(guns=((start.pieces[who].guns[0][0], rounds),))
    puzzle.scenario.start = start._replace(pieces=start.pieces | {who: person})
    return puzzle


def under_fire(mav, **parts):
    """The cop has one bullet, and the way out is two roads off."""
    cop = {"weapons": ["Revolver"], "score": 90, "reloads": 0}
    return with_rounds(streets(2, holds={"e": "lost em"}, mav=mav, cop=cop, **parts), "cop", 1)


def cornered():
    puzzle = streets(1, roads="b-c", mav={"weapons": ["Shotgun"], "dex": 120}, cop={"bp": 1}, them={"at": "c"})
    return with_rounds(puzzle, "mav", 0)


def track(ann=None, bob=None, *, tail="sedan", start="far", turns=1, **keys):
    """Ann flees from Bob. Both have Pointman 3, and she has no gun, Fate or gadget unless she is given one."""
    figures = [missions.agent(**{"weapons": [], "thief": 0} | (ann or {})), missions.enemy(pointman=3, **bob or {})]
    vehicles = [{"id": "car", "driver": "ann"}, {"id": "tail", "kind": tail, "driver": "bob", "start": start}]
    return missions.Chase(figures, vehicles, turn_limit=turns, **{"group": [0, 0, 0]} | keys)


# For each order, a puzzle that cannot be done so well without it, and a plan that is about the best, turn by turn.
# The side is the first, unless it is named.
PUZZLES = {
    "drive b": lambda: (streets(2, "a-b b-c c-d", holds={"a": "lost em"}), ("us drive b", "us drive a")),
    "drive c": lambda: (streets(1, "a-b b-c", holds={"c": "dead end"}), ("them drive c",), "pursuers"),
    "push": lambda: (to("e", 1), ("us drive d; us push e",)),
    "drive x": lambda: (
        to(
            "e",
            1,
            "b>c c>d d>e c>x x>y y>e",
            {"c>x": "fast", "x>y": "fast"},
            mav=ACE,
            holds={"d": "hazard"},
            pushing=False,
        ),
        ("us drive x; us drive y; us drive e",),
    ),
    "drive y": lambda: (
        to("e", 2, "b>c c>x x>e c>y y>e", {"c>y": "slow", "y>e": "slow"}, cop={"score": 1}, pushing=False),
        ("us drive y x", "us drive e"),
    ),
    "reroll": lambda: (streets(1, holds={"d": "lost em"}, mav={"bones": 1}), ("us drive d; mav reroll",)),
    "swerve": lambda: (streets(2, holds={"d": "innocents", "e": "lost em"}), ("us drive d; us swerve", *AWAY)),
    "block": lambda: (streets(4, holds={"d": "potential hazard"}, mav=ACE), ("us drive d; us block", *AWAY)),
    "use oil": lambda: (streets(3, mav=ACE, us={"upgrades": ["oil"]}), ("us use oil; us drive d", *AWAY)),
    "use spike": lambda: (streets(3, mav=ACE, us={"upgrades": ["spike"]}), ("us use spikes; us drive d", *AWAY)),
    "use smoke": lambda: (
        under_fire(FRAIL, us={"upgrades": ["smoke"]}),
        ("us use smoke; us drive d; mav dodge", *AWAY),
    ),
    "dodge": lambda: (under_fire(ACE | {"bp": 1}), ("us drive d; mav dodge", *AWAY)),
    "bone": lambda: (under_fire(FRAIL | {"bones": 1}), ("us drive d; mav bone", "us drive e; mav reroll")),
    "shoulder": lambda: (under_fire(FRAIL | STOIC), ("us drive d; mav shoulder", *AWAY)),
    "shoot cop": lambda: (with_rounds(streets(1, mav=GUNMAN, cop={"bp": 1}), "mav", 2), ("mav shoot cop;" * 2,)),
    "reload": lambda: (cornered(), ("mav reload;" * 2 + "mav shoot cop;" * 3,)),
    "borrow": lambda: (track(group=[3, 0, 0]), ("ann borrow 3",)),
    "road fast": lambda: (track(rules={"routes": True}, destination={"miles": 3}), ("ann road fast",)),
    "push (the vehicle)": lambda: (
        track(start="close", rules=ROUTES, destination={"miles": 2}),
        ("ann road fast; ann push",),
    ),
    "reveal": lambda: (track({"thief": 2}), ("ann reveal oil slick; ann reveal nitrous oxide",)),
    "reveal pistol": lambda: (
        track({"thief": 1}, {"hp": 1, "defense": 1}, tail="motorcycle", start="close"),
        ("ann pass; ann reveal pistol; ann snipe tail",),
    ),
    "reroll (Fate)": lambda: (track(LEARNER | {"fate": 1}), ("ann reroll",)),
    "lucky": lambda: (track(LEARNER | {"talents": ["lucky devil"]}), ("ann lucky",)),
    "boost": lambda: (track({"fate": 1}, turns=2), ("ann boost", "ann reroll")),
    "cheat": lambda: (
        track({"fate": 1, "hp": 1, "defense": 1, "pointman": 6}, {"weapons": ["sniper rifle"]}, start="close", turns=2),
        ("ann cheat",),
    ),
    "shoot tail": lambda: (track(SNIPER, {"hp": 60}, tail="motorcycle", start="medium"), ("ann shoot tail",)),
    "shoot bob": lambda: (
        track(SNIPER | {"weapons": ["pistol"]}, {"hp": 1, "defense": 1}, tail="tank", start="close"),
        ("ann snipe tail",),
    ),
    "press": lambda: (
        track(
            {"weapons": ["pistol"], "thief": 6, "talents": ["precise shot"]},
            {"hp": 14, "defense": 2},
            start="close",
            genre="miranda rights",
        ),
        ("ann snipe tail; ann press",),
    ),
}


@pytest.mark.parametrize("order", PUZZLES)
def test_the_expert_does_as_well_as_can_be_done(order):
    puzzle, plan, *side = PUZZLES[order]()
    scenario = puzzle.scenario
    side = next(iter(side or scenario.sides))
    seats, turns = seating(scenario) | {side: ORDERS}, scenario.file.turn_limit
    planned = forecast(puzzle.loaded, seats, puzzle.orders(plan, ""), turns, 0).facts["result"][side]
    best = chance_of_winning(scenario, side)
    assert best - 0.05 < planned < best + 0.005
    assert chance_of_winning(scenario, side, without=order.partition(" (")[0]) < best - 0.005
    assert chance_of_winning(scenario, side, "expert") == pytest.approx(best, abs=0.003)


def as_expert(loaded, seed=0):
    scenario = loaded.scenario
    return Match(loaded, seating(scenario) | {next(iter(scenario.sides)): "expert"}, seed)


def answers(loaded, seed, turns=None):
    match = as_expert(loaded, seed)
    match.play(turns)
    return [entry.answers for entry in match.game.journal]


def test_he_takes_a_road_that_the_table_may_stock_with_a_way_out():
    """Only e is far enough from the start to be a Lost 'em, and the cop cannot be outrun in the time."""
    roads = "b>c c>x x>y y>z z>x c>d d>f f>g g>e"
    puzzle = Chase(roads=roads, turn_limit=4, holds={"e": None}, mav=ACE, cop={"score": 200})
    best = chance_of_winning(puzzle.scenario, "quarry")
    assert chance_of_winning(puzzle.scenario, "quarry", without="drive d") < best - 0.05
    assert chance_of_winning(puzzle.scenario, "quarry", "expert") == pytest.approx(best, abs=0.003)


@pytest.mark.parametrize(("cops_roll", "bones"), [(FAIL, 1), (PASS, 0)])
def test_he_spends_a_bone_against_capture_only_if_the_pursuer_has_passed(cops_roll, bones):
    puzzle = streets(3, "c>d d>e", holds={"e": "lost em"}, mav={"bones": 1}, us={"at": "c"}, them={"at": "c"})
    start = puzzle.scenario.start
    puzzle.scenario.start = start._replace(turn=1, agenda=(close_in(),))
    match = as_expert(puzzle.loaded)
    match.dice = ScriptedDice((*cops_roll, *FAIL, *PASS))
    while not match.game.world.has_ended(1):
        match.tick()
    assert match.game.world.pieces["mav"].bones == bones


def test_what_a_circle_secretly_holds_changes_no_choice():
    def first_road(**holds):
        game = answers(Chase(roads="b-c c-d c-x d-e x-y", holds=holds, turn_limit=2).loaded, 0, 1)
        return next(given.answer for step in game for given in step if given.key == "drive")

    assert first_road(d="lost em", x="dead end") == first_road(x="lost em", d="dead end")


@pytest.mark.parametrize("name", ["hot-pursuit", "ring-road"])
def test_what_he_remembers_changes_no_game(name, monkeypatch):
    practised = load_scenario(name)
    games = [answers(practised, seed, 2) for seed in range(3)]
    monkeypatch.setattr(tree, "KEPT", -(10**6))
    assert answers(load_scenario(name), 2, 2) == games[2]


def test_a_small_chase_gets_more_thought_than_a_large_one():
    def budget(scenario):
        return expert_of(scenario, "quarry").stages[0].bot(IMPROVISED).budget

    assert (budget(streets(2).scenario), budget(shipped("night-city").scenario)) == (MOST_BUDGET, LEAST_BUDGET)


def test_he_builds_a_driver_in_place_of_a_poor_one_and_keeps_a_good_one():
    def pilot(**mav):
        match = as_expert(streets(6, mav=mav, them={"upgrades": ["Heavy Armor", "Hardened"]}, build=FIXED).loaded)
        match.play(0)
        return match.game.world.pieces["mav"].scores["pilot"]

    assert pilot(dex=20, primary="academic", levels={}) >= 63
    assert pilot(dex=140, bones=3) == 100


def test_he_builds_an_agent_and_a_group_for_driving():
    match = as_expert(
        track({"pointman": 1, "hacker": 6, "thief": 3}, start="close", turns=2, build=True, group=[1, 8, 1]).loaded
    )
    match.play(0)
    ann, group = match.game.world.pieces["ann"], match.game.world.ledger.group
    assert (ann.dossier.pointman, ann.dossier.knows("drive")) == (6, True)
    assert group[0] > 1


def test_thinning_a_roll_keeps_its_chances_and_its_average():
    throws = [Branch((total,), (10 - abs(total - 11)) / 100) for total in range(2, 21)]
    few = thinned(throws, 3)
    assert len(few) == 3
    assert sum(chance for _, chance in few) == pytest.approx(1)
    assert sum(total * chance for (total,), chance in few) == pytest.approx(11, abs=0.5)


@pytest.mark.parametrize(
    ("course", "shunned"), [("Keep to the fast roads", "slow"), ("Keep to the slow roads", "fast")]
)
def test_on_a_course_he_keeps_off_the_other_kind_of_road(course, shunned):
    loaded = shipped("harbour-run")
    scenario, way = loaded.scenario, IMPROVISED._replace(course=course)
    bot, match, taken = expert_of(scenario, "quarry").stages[0].bot(way), people(loaded, 2), set()
    while not match.play() and (question := match.waiting):
        view = scenario.view(match.game.world, "quarry")
        order = bot(scenario.setting.public, view, question, 0)
        if order.verb in ("drive", "push"):
            taken.add(scenario.setting.written.kinds[view.ledger.cars[0].circle, order.words[0]])
        match.give(order)
    assert taken == {"fast", "street", "slow"} - {shunned}
