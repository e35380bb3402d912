"""Walks of several turns, and following a leader."""

from math import dist

import pytest

from skirmish.engine.events import Moved
from skirmish.files.saves.file import read_save, write_save
from skirmish.play.autosaves import first_difference, saved
from tests.covert_ops import fights
from tests.heist import positions as heist
from tests.play.desks import Desk
from tests.pointman import missions as pointman
from tests.positions import Tabletop, cover, wall
from tests.psirarchy import positions as psi
from tests.spy import positions as spy

FAR = (45.5, 5.5)
_CLOSET = wall((77, 12), (77, 9), (80, 9))


def long_table(system, *more, **keys):
    """Two friends at one end, and an enemy who is walled in at the other."""
    ours, theirs = {
        "spy-skirmish": ({"rank": "agent"}, {"rank": "goon"}),
        "heist": ({"side": "crew"}, {"side": "security"}),
        "covert-ops": ({"side": "agents"}, {"side": "opposition"}),
        "pointman": (pointman.agent(), pointman.enemy()),
        "psirarchy": ({"side": "cell"}, {"side": "opposition"}),
    }[system]
    figures = [
        ours | {"id": "ann", "at": [4.5, 5.5]},
        ours | {"id": "bea", "at": [2.5, 5.5]},
        theirs | {"id": "far", "at": [78.5, 10.5]},
    ]
    return Tabletop(system, (80, 12), [*figures, *more], keys | {"walls": [_CLOSET, *keys.get("walls", ())]})


every_system = pytest.mark.parametrize("system", ["spy-skirmish", "heist", "covert-ops", "pointman", "psirarchy"])


def stops(desk, who):
    return [event.path[-1] for event in desk.match.game.events() if isinstance(event, Moved) and event.figure == who]


def wait_for(desk, who):
    while desk.question.figure != who:
        desk.give()


@every_system
def test_a_walk_ends_each_turn_where_it_said_that_it_would(system):
    desk = Desk(long_table(system, cover=[cover("soft", 26, 0, 0.6, 12)]))
    desk.ordering.point_at(FAR)
    promised = [desk.ordering.order.points[-1], *(leg[-1] for leg in desk.ordering.journey.legs)]
    assert desk.ordering.preview.rows[0].value == f"{len(promised)} turns"
    desk.click(FAR)
    wait_for(desk, "ann")
    assert desk.at("ann") == FAR and not any("stops" in notice for notice in desk.notices)
    assert all(dist(a, b) < 0.6 for a, b in zip(stops(desk, "ann"), promised, strict=True))


@every_system
def test_the_others_follow_a_leader_with_no_question_asked(system, tmp_path):
    desk = Desk(long_table(system))
    desk.session.follow_switch(desk.question).toggle()
    desk.click(FAR)
    while desk.world.turn < 12:
        assert desk.question.figure == "ann"
        desk.give()
    assert desk.at("ann") == FAR and 0.9 < dist(desk.at("bea"), FAR) <= 2.5
    write_save(tmp_path / "game.json", saved(desk.match))
    assert read_save(tmp_path / "game.json").game.journal == desk.match.game.journal
    assert first_difference(desk.match.game) is None


def test_a_click_just_beyond_reach_is_one_move():
    desk = Desk(long_table("spy-skirmish"))
    desk.ordering.point_at((25.5, 5.5))
    assert desk.ordering.journey is None and not desk.ordering.preview.refusal


def test_a_walk_stops_short_of_a_risk_and_says_what_it_is():
    desk = Desk(long_table("spy-skirmish", spy.guard(40, 9, facing=180)))
    desk.click(FAR)
    wait_for(desk, "ann")
    assert desk.at("ann")[0] < 25 and not desk.world.ledger.alarm
    assert desk.notices == ["Ann stops. 50% that the next move raises the Alarm."]


def test_a_walk_stops_when_someone_new_is_seen():
    hidden = psi.watcher("mark", (30, 10.5), facing=90)
    desk = Desk(long_table("psirarchy", hidden, walls=[wall((28, 8), (28, 12)), wall((28, 8), (29, 8))]))
    desk.click(FAR)
    wait_for(desk, "ann")
    assert desk.notices == ["Ann stops. Mark has come into view."] and desk.at("ann") != FAR


def test_the_alarm_stops_everyone():
    desk = Desk(long_table("spy-skirmish", triggers=[{"when": {"event": "start", "delay": 2}, "do": {"alarm": True}}]))
    desk.session.follow_switch(desk.question).toggle()
    desk.click(FAR)
    assert desk.asked == (2, "ann", "move")
    assert desk.notices == ["Bea and Ann stop. The Alarm is raised."]


def test_a_walk_stops_when_its_way_is_locked():
    door = {"id": "gate", "points": [[30, 5], [30, 7]]}
    lock = {"when": {"event": "start", "delay": 2}, "do": {"lock": ["gate"]}}
    walls = [wall((30, 0), (30, 5)), wall((30, 7), (30, 12))]
    desk = Desk(long_table("spy-skirmish", doors=[door], walls=walls, triggers=[lock]))
    desk.click(FAR)
    wait_for(desk, "ann")
    assert desk.notices == ["Ann stops. The way is blocked."]


def test_a_walk_stops_under_fire_and_never_passes_up_a_shot():
    ann = fights.agent(weapons=["M1911"], score=99)
    desk = Desk(fights.fight(ann, fights.enemy(at=(20, 9), weapons=["M1911"], score=20, mov=0)))
    desk.click((70.5, 5.5))
    assert desk.asked == (1, "ann", "turn")
    while desk.question and not desk.notices:
        desk.give()
    assert desk.notices[0].startswith("Ann stops.") and not desk.session.march_switches({})


def test_followers_sneak_when_the_leader_does_and_leave_with_him():
    job = heist.Position(heist.crook(5, 5), heist.crook(9, 5, "bo"), **heist.robbery())
    desk = Desk(job)
    desk.session.follow_switch(desk.question).toggle()
    desk.give("take", "gem")
    while desk.world.turn == 1:
        desk.give()
    desk.give("sneak", points=((1.5, 5.5),))
    assert desk.world.result == "crew"
    assert any(event.text.startswith("Bo sneaks") for event in desk.match.game.events())


def test_a_march_can_be_unticked_and_undo_takes_back_the_whole_of_it():
    desk = Desk(long_table("psirarchy"))
    desk.click(FAR)
    (switch,) = desk.session.march_switches({})
    assert switch.label == "Ann walks on: 8 turns" and desk.session.march_marks()
    switch.toggle()
    assert desk.give().asked == (2, "ann", "go")
    desk.session.follow_switch(desk.question).toggle()
    desk.click(FAR)
    desk.session.undo()
    assert desk.wait().asked == (2, "ann", "go") and not desk.session.march_switches({})
