"""What a side's bot and previews are not told, even without fog."""

from tests.chases.charts import Chase
from tests.covert_ops.fights import agent, enemy, fight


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
