"""Medals, the games that may earn them, rewinds, and the record."""

import multiprocessing

import pytest

from skirmish.engine.questions import PASS, Order
from skirmish.files.errors import BadInput
from skirmish.files.record import Record, Result, add_to_record, read_record, record_path, set_record_aside
from skirmish.files.saves.file import read_save
from skirmish.files.scenarios.editions import edition_of
from skirmish.play.autosaves import branched, keep, kept_saves, resumed, saved, unfinished
from skirmish.play.match import Match
from skirmish.play.medals import medals_of, par_of, remember, result_of, stakes_of
from skirmish.play.session import Session
from tests.games import advice, bots, people, shipped
from tests.thinking import ONE_TRY, written

SHOOT_OUT = """format = 1
system = "spy-skirmish"
turn_limit = 6
figures = [
    { id = "quill", rank = "agent", at = [2, 5] },
    { id = "thug", rank = "henchman", at = [9, 5], facing = 270 },
]
map = { size = [12, 10] }
"""


def begun(loaded, seed=1, rewinds="unlimited", changes=(), seats=None):
    match = people(loaded.changed(changes) if changes else loaded, seed)
    match.seats |= seats or {}
    match.stakes = stakes_of(match, loaded, rewinds)
    return match


def played(match, until=lambda: False):
    match.play()
    while match.waiting and not until():
        match.give(advice(match))
        match.play()
    return match


def won(loaded, **how):
    games = (played(begun(loaded, seed, **how)) for seed in range(20))
    return next(match for match in games if match.game.world.result == "agents")


def game(**fields):
    usual = {"scenario": "job", "edition": "e1", "verdict": "Won", "won": True, "turns": 5, "medals": ("won",)}
    return Result(**usual | fields)


@pytest.mark.parametrize(
    ("name", "changes", "offered"),
    [
        ("first-night", (), "won silent unhurt swift"),
        ("first-night", ("alarm=true",), "won unhurt swift"),
        ("first-night", ("par=1000",), "won silent unhurt"),
        ("night-freight", (), "won silent unhurt swift"),
        ("night-freight", ("alarm=true",), "won unhurt swift"),
        ("house-always-wins", (), "won unhurt swift"),
        ("ring-road", (), "won unhurt swift"),
    ],
)
def test_only_medals_that_can_apply_are_offered(name, changes, offered):
    assert [medal.id for medal in medals_of(shipped(name, *changes).scenario)] == offered.split()


def test_medals_are_in_each_books_words():
    assert dict(medals_of(shipped("luckys-loans", "par=9").scenario))["swift"] == "Win within 9 rounds."
    assert dict(medals_of(shipped("kingmaker").scenario))["silent"] == "Win with nobody remembering the Cell."


def test_the_par_is_stated_or_a_share_of_the_limit_and_leaves_out_a_getaway():
    assert par_of(shipped("countdown", "par=0", "turn_limit=18").scenario) == 12
    assert par_of(shipped("harbour-run", "par=0", "turn_limit=30").scenario) == 8
    assert par_of(shipped("the-ledger", "par=10", "next.scenario.par=7").scenario) == 17


def test_swift_is_earned_on_the_par_and_not_after(tmp_path):
    for par, medals in ((3, ("won", "silent", "unhurt", "swift")), (2, ("won", "silent", "unhurt"))):
        loaded = written(tmp_path, ONE_TRY.replace("turn_limit = 3", f"turn_limit = 4\npar = {par}"))
        result = next(r for seed in range(20) if (r := result_of(played(begun(loaded, seed)))).turns == 3)
        assert result.medals == medals


def test_a_loud_win_is_not_silent_and_a_wound_is_not_unhurt(tmp_path):
    loaded, seen = written(tmp_path, SHOOT_OUT), set()
    for seed in range(25):
        match = played(begun(loaded, seed))
        world, medals = match.game.world, result_of(match).medals
        if world.result != "agents":
            assert medals == ()
            continue
        whole = world.pieces["quill"].brawn == match.game.start.pieces["quill"].brawn
        assert ("unhurt" in medals, "silent" in medals) == (whole, not world.ledger.alarm)
        seen.add((whole, world.ledger.alarm))
    assert {(True, True), (False, True)} <= seen


@pytest.mark.parametrize(
    ("how", "remembered", "reason"),
    [
        ({}, True, ""),
        ({"changes": ["deployment.team=true"]}, True, ""),
        ({"seats": {"antagonists": "expert"}}, True, ""),
        ({"changes": ["rules.guard_sight=6"]}, True, "not played as written"),
        ({"changes": shipped("first-night").scenario.tuning.handicap("agents", -1)}, True, "not played as written"),
        ({"seats": {"antagonists": "random"}}, True, "opponent"),
        ({"seats": {"antagonists": "human"}}, False, "two people"),
        ({"seats": {"agents": "careful"}}, False, "bots"),
        ({"seats": {"agents": "careful", "antagonists": "human"}}, False, "playing the Agents"),
    ],
)
def test_which_set_ups_count(how, remembered, reason):
    stakes = begun(shipped("first-night"), **how).stakes
    assert (bool(stakes.edition), bool(stakes.no_medals), stakes.hard) == (remembered, bool(reason), False)
    assert reason in stakes.no_medals


def test_hard_counts_but_typed_dice_and_the_command_lines_changes_do_not():
    loaded = shipped("first-night")
    hard = begun(loaded, changes=loaded.scenario.tuning.handicap("agents", 1)).stakes
    assert (hard.hard, hard.no_medals) == (True, "")
    typed = people(loaded, 1)
    typed.dice = None
    assert "dice" in stakes_of(typed, loaded, "none").no_medals
    assert begun(shipped("first-night", "turn_limit=40")).stakes.edition == ""


def test_a_game_that_was_not_all_one_persons_is_not_remembered(tmp_path):
    loaded = written(tmp_path, ONE_TRY)
    match = won(loaded)
    watched, trial = bots(loaded, match.seed), Match(loaded, match.seats, match.seed)
    taken_over = branched(saved(match), match.marks[-1])
    swapped = resumed(saved(resumed(saved(begun(loaded, match.seed)), ["antagonists"])), ["agents"])
    for other in (watched, trial, taken_over, swapped):
        assert (played(other).game.world.result, remember(other)) == ("agents", None)
    assert not record_path().exists()
    keep(match, automatic=True)
    assert read_record().best(edition_of(loaded)).medals == ("won", "silent", "unhurt")


def test_an_edition_changes_with_play_and_not_with_words(tmp_path):
    def edition(text):
        return edition_of(written(tmp_path, text))

    same = ("# A note\n" + ONE_TRY, ONE_TRY.replace("One Try", "Two"), ONE_TRY.replace("[2, 5]", "[2.0, 5]"))
    other = (ONE_TRY.replace("brains = 3", "brains = 4"), ONE_TRY.replace('"locked"', '"open"'))
    assert {edition(text) for text in same} == {edition(ONE_TRY)}
    assert len({edition(text) for text in (ONE_TRY, *other)}) == 3
    assert edition_of(shipped("the-ledger", "next.scenario.turn_limit=40")) != edition_of(shipped("the-ledger"))
    assert edition_of(shipped("the-ledger", "next.scenario.blurb=Hello")) == edition_of(shipped("the-ledger"))


def to_a_rewind(match):
    return played(match, lambda: match.undo_kind == "rewind" or (match.marks and not match.undo_kind))


def test_three_rewinds_are_counted_through_saves_and_undo_stays_free(tmp_path):
    match = begun(written(tmp_path, ONE_TRY), rewinds="three")
    for left in (2, 1, 0):
        session = Session(to_a_rewind(match))
        session.autosave()
        session.undo()
        assert session.autosave_due
        match = resumed(read_save(session.autosave()))
        assert (match.stakes.rewinds_left, match.stakes.went_back) == (left, False)
    assert len(unfinished(kept_saves())) == 1
    match.play()
    assert match.undo_kind == "undo"
    match.undo()
    assert to_a_rewind(match).undo_kind == ""
    assert (match.stakes.rewound, match.restarted().stakes.rewinds_left) == (3, 3)


def test_going_back_to_an_earlier_save_counts_as_unlimited_rewinds(tmp_path):
    loaded = written(tmp_path, ONE_TRY)
    match = begun(loaded, won(loaded).seed, rewinds="none")
    match.play()
    own = keep(match, automatic=False)
    keep(match, automatic=True)
    assert result_of(played(resumed(read_save(own)))).rewinds == "none"
    match.give(Order(PASS))
    keep(match, automatic=True)
    assert result_of(played(resumed(read_save(own)))).rewinds == "unlimited"


def test_the_record_keeps_the_best_game_and_each_medals_strictest():
    silent = game(medals=("won", "silent", "swift"), seed=1)
    strict = game(medals=("won",), rewinds="none", turns=9, seed=2)
    for result in (game(won=False, medals=()), game(), silent, strict, game(seed=3), game(edition="e2"), strict):
        add_to_record(result)
    record = read_record()
    assert record.games == (silent, strict, game(edition="e2"))
    assert (record.best("e1"), record.best("e3")) == (silent, None)
    assert record.holders("e1") == {"won": strict, "silent": silent, "swift": silent}


def add_some(prefix):
    for number in range(10):
        add_to_record(game(edition=f"{prefix}{number}"))


def test_two_windows_lose_nothing_of_each_others():
    other = multiprocessing.get_context("spawn").Process(target=add_some, args=("a",))
    other.start()
    while other.is_alive() and not record_path().exists():
        other.join(0.002)
    add_some("b")
    other.join()
    assert len(read_record().games) == 20


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("format = 2\nstars = 3", "Upgrade Skirmish"),
        ("format = 1\n[[games]]\nscenario = job\n", "line 3"),
        ('format = 1\n[[games]]\nscenario = "job"\nmedals = ["swfit"]', 'Did you mean "swift"'),
        ("", "nothing in it"),
    ],
)
def test_a_record_that_cannot_be_read_is_never_written_over(text, fault):
    record_path().write_text(text)
    with pytest.raises(BadInput, match=fault):
        add_to_record(game())
    assert record_path().read_text() == text
    assert set_record_aside().read_text() == text
    assert add_to_record(game()) == Record(games=(game(),))
    assert set_record_aside() is None
