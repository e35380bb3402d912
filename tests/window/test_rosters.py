"""Picking a kept roster in the briefing, and keeping one in the debrief."""

import pygame

from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.rosters import keep_roster, kept_rosters
from skirmish.rules.parameters import Parameter
from skirmish.ui.routes import ToBriefing, ToDebrief
from tests.files.troupes import TROUPES, stage
from tests.games import bots, shipped
from tests.window.driver import match_of


def test_the_briefing_offers_kept_rosters_and_tells_what_is_wrong_with_the_rest(window, monkeypatch, tmp_path):
    loaded = load_scenario(str(stage(monkeypatch, tmp_path)))
    keep_roster(TROUPES, {"members": [{"name": "Bo"}]}, "Mine")
    keep_roster(TROUPES, {"members": [{"name": "Bo", "games": 100}]}, "Veterans")
    keep_roster(TROUPES, {"members": [{"nmae": "Bo"}]}, "Broken")
    window = window(ToBriefing(loaded))
    window.click("Choose a troupe")
    assert not next(hot for hot in window.app.ui.hots if hot.name.startswith("Broken")).action
    window.click("Veterans")
    assert "too many" in window.app.dialog.text
    for name in ("Go on", "Choose a troupe", "Mine", "Begin"):
        window.click(name)
    assert match_of(window.screen).scenario.file.troupe.name == "Mine"


def test_the_debrief_keeps_a_roster_and_asks_before_replacing_one(window, monkeypatch, tmp_path, own_home):
    match = bots(load_scenario(str(stage(monkeypatch, tmp_path))), 1)
    match.play()
    keep_roster(TROUPES, {"members": [{"name": "Bo"}]}, "The Regulars")
    window = window(ToDebrief(match))
    for name in ("Keep the troupe", "Keep", "Use another name"):
        window.click(name)
    window.type(" II")
    window.key(pygame.K_RETURN)
    assert {kept.name: kept.members for kept in kept_rosters(TROUPES)} == {
        "The Regulars": ("Bo",),
        "The Regulars II": ("Eve",),
    }
    for name in ("Keep the troupe", "Keep", "Replace it"):
        window.click(name)
    assert [kept.members for kept in kept_rosters(TROUPES)] == [("Eve",)] * 2
    assert "Bo" in (own_home / "troupes" / "the-regulars.bak").read_text()


def test_the_briefing_fits_seven_cards_and_dials_of_any_kind(window):
    window = window(ToBriefing(shipped("villa-volkov")))
    briefing, cities = window.screen, tuple((name, name) for name in ("New York", "Monte Carlo", "Hong Kong"))
    sheets = tuple(briefing.scene.sheets[0]._replace(id=str(n)) for n in range(7))
    briefing.scene = briefing.scene._replace(sheets=sheets)
    briefing.parameters = (
        Parameter("city", "City", "las-vegas", cities),
        Parameter("cash", "Cash", 750, ((500, "$500"), ("roll", "Roll"))),
    )
    window.click("Options")
    cards = [hot.area for hot in window.app.ui.hots if hot.name.startswith("card ")]
    others = [hot.area for hot in window.app.ui.hots if hot.action]
    assert len(cards) == 7
    assert all(card.height and card.bottom < 720 and card.collidelist(others) < 0 for card in cards)
    assert {"City: Las vegas", "Cash: $750"} <= set(window.names)
    assert window.app.ui.cut == set()


def test_the_debrief_keeps_a_game_as_a_plan(window):
    match = bots(shipped("luckys-loans").changed(["turn_limit=1"]), 1)
    match.play()
    window = window(ToDebrief(match))
    window.click("Keep as a plan")
    assert "luckys-loans-plans.toml" in window.app.dialog.text and not window.app.ui.cut
    assert load_scenario("luckys-loans-plans").scenario.file.plans[0].orders.startswith("turn ")
