"""No die gives away a hidden circle, and no goal promises one."""

from fractions import Fraction

import pytest

from skirmish.engine.events import Noted, Rolled
from skirmish.engine.game import Game
from skirmish.engine.questions import Order
from skirmish.engine.values import percent
from skirmish.engine.world import Table
from skirmish.play.match import Match
from skirmish.systems.covert_ops.chase.state import city_of
from skirmish.systems.covert_ops.chase.turn import roll_city
from tests.chases.charts import PASS, Chase
from tests.games import bots, shipped


@pytest.mark.parametrize("reveal", ["entry", "sight", "all"])
@pytest.mark.parametrize("name", ["harbour-run", "hot-pursuit", "night-city"])
def test_the_dice_have_never_decided_a_circle_that_is_still_hidden(name, reveal):
    for seed in range(4):
        match = bots(shipped(name, f"rules.chase_reveal={reveal}"), seed)
        match.play()
        for _, _, world in match.game.journal:
            city, written = city_of(Table(match.scenario.setting, world)), match.scenario.setting.written_holds
            for n, (circle, kind) in enumerate(zip(city.circles.values(), world.ledger.holds, strict=True)):
                assert world.ledger.revealed >> n & 1 or kind == written.get(circle.id, "?")
            assert city.holds_together([c for c, n in city.index.items() if world.ledger.holds[n] == "dead end"])


def test_a_circle_is_rolled_for_as_it_is_entered_with_exact_odds():
    chase = Chase(holds={"x": None})
    assert chase.facts("us drive x", dice=[PASS, 5, PASS])["us.circle"] == "x"
    assert chase.odds("us drive x")["us.stuck"][True] == Fraction(67 * 33, 10_000) * Fraction(3, 9)


def test_a_dead_end_is_rolled_again_if_it_would_split_the_chart_with_a_written_one():
    chase = Chase(roads="b-c c-d c-x d-e x-e", holds={"d": "dead end", "x": None})
    assert "Potential Hazard at circle X" in chase.play("us drive x", dice=[*PASS, 1, 1]).log


def test_the_dice_of_a_save_that_stocked_the_whole_city_are_kept_from_both_sides():
    loaded = shipped("harbour-run")
    start = loaded.scenario.start
    game = Game(loaded.scenario, start._replace(agenda=(roll_city(), *start.agenda)))
    Match(loaded, dict.fromkeys(loaded.scenario.sides, "careful"), 1, game=game).play(1)
    _, (event,), after = game.journal[0]
    assert isinstance(event, Rolled)
    assert "?" not in after.ledger.holds
    assert [type(loaded.scenario.witnessed(game.start, after, event, side)) for side in loaded.scenario.sides] == [
        Noted,
        Noted,
    ]


def test_a_picture_of_a_chase_under_way_shows_no_hidden_circle():
    match = bots(shipped("border-run"), 1)
    match.play(1)
    assert match.scenario.presenter.revealed(match.game.world) == match.game.world


def goals(**parts):
    scenario = Chase(**parts).scenario
    return [goal.text for goal in scenario.presenter.scene(scenario.view(scenario.start, "quarry")).goals]


AWAY, CONTEST = "End a turn more than 2 circles from every pursuer", "Stop Us: win a Pilot contest in its circle"
BONUS, MAYBE = "Bonus: harm no innocents", f"{AWAY}, or find a Lost ’em, if the city has one"


@pytest.mark.parametrize(
    ("parts", "texts"),
    [
        ({}, [AWAY, CONTEST]),
        ({"holds": {"d": None}}, [AWAY, BONUS, CONTEST]),
        ({"holds": {"h": None}}, [MAYBE, BONUS, CONTEST]),
        ({"holds": {"h": "lost em"}}, [MAYBE, CONTEST]),
        ({"holds": {"h": "lost em"}, "rules": {"chase_reveal": "all"}},
         [f"{AWAY}, or reach the Lost ’em at circle H", CONTEST]),
        ({"holds": {"a": "lost em"}, "roads": "a>b b-c c-d d-e"}, [AWAY, CONTEST]),
        ({"roads": "b-c c-d"}, ["Keep from being caught until time runs out", CONTEST]),
        ({"cop": {"weapons": ["pistol"]}}, [AWAY, f"{CONTEST}, or put its driver out"]),
        ({"cop": {"weapons": ["pistol"]}, "us": {"upgrades": ["Heavy Armor"]}}, [AWAY, CONTEST]),
    ],
)  # fmt: skip
def test_goals_offer_only_what_can_happen(parts, texts):
    assert goals(**parts) == texts


def test_goals_say_nothing_of_a_fixed_stocking():
    assert len({tuple(goals(holds={"h": None}, chart={"seed": seed})) for seed in range(1, 40)}) == 1


@pytest.mark.parametrize(("cop", "reaction"), [({}, "dodge"), ({"bones": 1}, "bone")])
def test_a_shot_from_a_car_is_previewed_with_the_targets_reaction(cop, reaction):
    chase = Chase(mav={"weapons": ["pistol"]}, cop=cop)
    match = Match(chase.loaded, {"quarry": "human", "pursuers": "human"}, 0)
    match.play()
    while match.waiting.key != "shoot":
        match.give(Order("pass"))
        match.play()
    view = chase.scenario.view(match.game.world, "quarry")
    preview = chase.scenario.presenter.preview(view, match.waiting, Order("shoot", ("cop",)))
    odds = chase.odds(f"mav shoot cop; cop {reaction}")
    assert preview.headline == percent(1 - odds["cop.bp"][10])
    assert preview.bar[0].chance == odds["cop.bp"].get(0, 0)
