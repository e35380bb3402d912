"""A campaign in the window, by mouse and key events."""

from concurrent.futures import Future

import pygame
import pytest

from skirmish.campaign.file import CampaignFile
from skirmish.campaign.listings import kept_campaigns
from skirmish.campaign.state import Measure
from skirmish.campaign.written import begin_written
from skirmish.files.library import home
from skirmish.play.autosaves import kept_saves
from skirmish.play.session import Session
from skirmish.ui.dialogs.waiting import Waiting
from skirmish.ui.routes import ToCampaign, ToCampaigns, ToMenu
from skirmish.ui.screens.briefing import SortieBriefing
from skirmish.ui.screens.campaign import boards, surveyor
from skirmish.ui.screens.campaign.screen import SETTLING, Headquarters
from skirmish.ui.screens.debrief import SortieDebrief
from skirmish.ui.screens.replay import Replay
from skirmish.ui.widgets.canvas import Canvas
from tests.campaign.staging import begun
from tests.window.driver import match_of

SIZE = (960, 540)
ERRAND = """format = 1
system = "spy-skirmish"
name = "An Errand"
turn_limit = 2
figures = [
    { id = "quill", name = "Quill", rank = "agent", at = [2, 5] },
    { id = "sentry", rank = "goon", at = [14, 9], facing = 90 },
]
items = [{ id = "deeds", at = [12, 2] }]
objectives = [{ id = "steal", kind = "take", target = "deeds" }, { id = "out", kind = "escape", target = "yard" }]

[map]
size = [16, 10]
zones = [{ id = "yard", rect = [0, 0, 3, 3] }]
"""
STORY = """format = 1
system = "spy-skirmish"
name = "Twice Over"
chapters = [
    { id = "one", scenario = "errand", won = "two", lost = "two" },
    { id = "two", scenario = "errand", won = "home", lost = "ruin" },
]
endings = [{ id = "home", won = true, text = "All is well." }, { id = "ruin", won = false, text = "All is lost." }]
"""


class Idle:
    """In place of a process. It does nothing until a test gives a call its result."""

    def __init__(self):
        self.calls = []

    def submit(self, *call):
        self.calls.append((call, Future()))
        return self.calls[-1][1]

    def shutdown(self, **_):
        pass


@pytest.fixture(autouse=True)
def process(monkeypatch):
    idle = Idle()
    monkeypatch.setattr(surveyor, "Local", lambda *_, **__: idle)
    monkeypatch.setattr(boards, "Local", lambda *_, **__: Idle())
    monkeypatch.setattr("skirmish.draw.covers.Covers.work", lambda *_: None)
    monkeypatch.setattr(Session, "start_planning", lambda _: None)
    return idle


@pytest.fixture(autouse=True)
def shown(monkeypatch):
    """All the words that are drawn. None may be a file's name."""
    words, text = set(), Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda ui, line, *a, **k: words.add(line) or text(ui, line, *a, **k))
    yield words
    assert not [line for line in words if ".campaign" in line or ".toml" in line or str(home()) in line]


@pytest.fixture
def story():
    for name, text in (("scenarios/errand.toml", ERRAND), ("campaigns/twice-over.toml", STORY)):
        (home() / name).parent.mkdir(exist_ok=True, parents=True)
        (home() / name).write_text(text)
    return home() / "campaigns" / "twice-over.toml"


def wait(hand):
    hand.frames()
    while isinstance(waiting := hand.app.dialog, Waiting):
        waiting.leave()
        hand.frames(2)


def click(hand, *names):
    for name in names:
        hand.click(name)
        wait(hand)


def on_disk():
    return CampaignFile.open(kept_campaigns()[0].path)


def stand_still(hand):
    hand.settle()
    hand.insist(lambda key: hand.key(key, pygame.KMOD_SHIFT), pygame.K_RETURN)
    hand.settle()


def lose(hand):
    while not isinstance(hand.screen, SortieDebrief):
        stand_still(hand)


def test_a_written_campaign_goes_from_the_menu_to_its_epilogue(window, story, shown):
    hand = window(ToMenu(), size=SIZE)
    click(hand, "Campaign", "Twice Over", "Ironman", "Begin the campaign", "Go on", "Go")
    assert "Options" not in hand.names
    assert on_disk().campaign.sortie is None
    click(hand, "Begin")
    assert hand.screen.session.stakes.rewinds_left == 0
    lose(hand)
    assert "Restart" not in hand.names
    click(hand, "Report in", "Go")
    assert isinstance(hand.screen, SortieBriefing)
    click(hand, "Begin")
    lose(hand)
    click(hand, "Report in")
    assert {"All is lost.", "Roll of honour", "QUILL"} <= shown
    click(hand, "Page: This week")
    assert "Take it back" not in hand.names
    click(hand, "Page: Diary", "Replay: week 1")
    assert isinstance(hand.screen, Replay)
    assert (on_disk().campaign.result, kept_saves()) == ("lost", [])


def test_a_killed_window_loses_no_order_and_a_mission_can_be_called_off_and_taken_back(window, story):
    hand = window(ToCampaign(CampaignFile.create(begin_written(story, 1))), size=SIZE)
    click(hand, "Go", "Begin")
    stand_still(hand)
    left = match_of(hand.screen).game
    assert left.world.turn == 2
    again = window(ToMenu(), size=SIZE)
    click(again, "Continue Twice Over", "Go")
    again.settle()
    assert match_of(again.screen).game.world == left.world
    again.key(pygame.K_ESCAPE)
    assert "Restart" not in again.names
    click(again, "Call the mission off", "Call it off")
    assert [report.won for report in on_disk().campaign.reports] == [False]
    click(again, "Take it back", "Take it back")
    assert (on_disk().campaign.week, on_disk().campaign.reports) == (1, ())


def test_each_choice_is_saved_as_it_is_made(window):
    campaign = begun()
    hand = window(ToCampaign(CampaignFile.create(campaign)), size=SIZE)
    stays = campaign.member(campaign.party[0])
    other = next(card for card in hand.screen.overview.offers if not card.chosen)
    click(hand, f"Offer {other.letter}", f"Send: {stays.name}")
    assert on_disk().campaign.chosen == other.id
    assert stays.id not in on_disk().campaign.party
    counter = hand.screen.overview.counters[0]
    errand = next(each for each in counter.errands if each.form and each.cost and not each.barred)
    click(hand, counter.title, f"Errand: {errand.id}", "Cancel")
    assert on_disk().campaign.money == campaign.money
    click(hand, f"Errand: {errand.id}", "Done")
    assert on_disk().campaign.money == campaign.money - errand.cost


def test_a_measure_reaches_its_card_and_the_file_and_a_failed_one_is_not_asked_for_again(window, process, shown):
    hand = window(ToCampaign(CampaignFile.create(begun())), size=SIZE)
    hand.frames(2, SETTLING)
    (first, good), (second, bad) = [(call[1], future) for call, future in process.calls if call[1:]][:2]
    assert "Being measured…" in shown
    offer = first.campaign.offers[first.number]
    good.set_result(Measure(offer.mark, first.key.split()[0], False, first.campaign.party, 21, 30, 6, 15))
    bad.set_exception(ValueError())
    process.calls.clear()
    hand.frames(3, SETTLING)
    assert "70%" in shown
    assert on_disk().campaign.offer(offer.id).measure.wins == 21
    keys = [call[1].key for call, _ in process.calls if call[1:]]
    assert keys
    assert not {first.key, second.key} & set(keys)


def test_a_campaign_from_elsewhere_opens_when_it_is_dropped_on_the_menu(window, story, tmp_path, shown):
    sent = CampaignFile.create(begin_written(story, 1), tmp_path / "sent.campaign").path
    (tmp_path / "torn.campaign").write_bytes(sent.read_bytes()[:50])
    hand = window(ToMenu(), size=SIZE)
    hand.send(pygame.DROPFILE, file=str(tmp_path / "torn.campaign"))
    wait(hand)
    assert any(line.startswith("This campaign is damaged") for line in shown)
    click(hand, "Go on")
    hand.send(pygame.DROPFILE, file=str(sent))
    wait(hand)
    assert hand.screen.campaign.title == "Twice Over"


def test_a_damaged_campaign_offers_its_last_good_save_and_can_be_discarded(window, story):
    file = CampaignFile.create(begin_written(story, 1)._replace(money=7))
    file.keep(file.campaign._replace(money=8))
    file.path.write_bytes(file.path.read_bytes()[:200])
    hand = window(ToCampaigns(), size=SIZE)
    click(hand, "Open Twice Over", "Open the last good save")
    assert isinstance(hand.screen, Headquarters)
    assert hand.screen.campaign.money == 7
    click(hand, "Menu", "Discard Twice Over", "Keep it")
    assert kept_campaigns()
    click(hand, "Discard Twice Over", "Discard it")
    assert not kept_campaigns()
