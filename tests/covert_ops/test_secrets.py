"""What a side's bot and previews are not told, even without fog."""

from skirmish.geometry.routes import with_routes
from tests.chases.charts import Chase
from tests.covert_ops.fights import agent, enemy, fight
from tests.games import shipped


def test_the_enemys_posts_and_what_he_could_tell_are_his_own():
    safe = {"id": "safe", "at": [3, 5], "points": 3}
    scenario = fight(agent(), enemy(holds=True, knows=["safe"]), terminals=[safe]).scenario
    ours, theirs = (scenario.setting_for(scenario.view(scenario.start, side)) for side in ("agents", "opposition"))
    assert ("bob" in ours.posts, "bob" in ours.secrets) == (False, False)
    assert ("bob" in theirs.posts, theirs.secrets["bob"]) == (True, ("safe",))


def test_a_chases_setting_does_not_say_where_an_unseen_hazard_is():
    scenarios = [Chase(holds={circle: "hazard"}).scenario for circle in "fg"]
    views = [scenario.view(scenario.start, "quarry") for scenario in scenarios]
    first, second = (scenario.setting_for(view) for scenario, view in zip(scenarios, views, strict=True))
    assert views[0] == views[1]
    assert first.written.circles == second.written.circles
    assert (first.written_holds, first.prospects) == (second.written_holds, second.prospects)


def test_a_seat_is_not_handed_the_seed_that_stocks_the_chart():
    scenario = shipped("border-run").scenario
    view = scenario.view(scenario.start, "quarry")
    assert (scenario.start.ledger.layout, view.ledger.layout) == (1951, 0)
    assert scenario.presenter.scene(view).chart == with_routes(1951).chart


def test_under_fog_a_seat_knows_only_what_the_table_shows_of_a_terminal():
    console = {"id": "console", "at": [3, 5], "do": {"say": "It is a trap", "arrive": ["bob"]}}
    scenario = fight(agent(), enemy(), terminals=[console], rules={"fog": True}).scenario
    told = scenario.setting_for(scenario.view(scenario.start, "agents")).terminals["console"]
    assert scenario.setting.terminals["console"].arrive == ("bob",)
    assert (told.say, told.arrive) == ("", ())
