"""A game master's rulings, in every system."""

from math import dist
from random import Random

import pytest

from skirmish.ai.expert.lines import Move
from skirmish.ai.expert.ways import Way
from skirmish.engine.events import Overruled, Rolled
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Refused
from skirmish.engine.world import Table
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.saves.party import CURTAINED, OPEN, Party
from skirmish.files.saves.stakes import Stakes
from skirmish.play.autosaves import first_difference, resumed, saved
from skirmish.play.medals import result_of, stakes_of
from skirmish.play.overruling import pending_fixes, ruled, rulings_in
from skirmish.play.plans import keep_as_plan
from skirmish.play.session import Session
from skirmish.play.story import turning_points
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.mission.fog import observe
from skirmish.systems import SYSTEMS
from tests.games import bots, people, shipped
from tests.play.overruling import any_ruling, meddle, rule, to_a_lull

MAPPED = ("first-night", "petty-cash", "slack-water", "prior-art", "parlour-trick")
WITH_SOMEONE_UNSEEN = ("first-night", "petty-cash", "slack-water", "heron-lake", "parlour-trick")
CHASES = ("hot-pursuit", "ring-road")
FOG = "rules.fog=true"


def begun(name, *changes, seed=1):
    """At its first lull."""
    return to_a_lull(bots(shipped(name, *changes), seed))


def of_side(match, place):
    side = list(match.scenario.sides)[place]
    return next(f for f in match.game.world.pieces.values() if f.side == side and f.standing)


def health(match, who):
    return next(s.health for s in rulings_in(match.game).cards_of_people(match.game.world) if s.id == who)


def test_every_system_is_tried():
    assert {shipped(name).scenario.system.id for name in (*MAPPED, *CHASES)} == set(SYSTEMS)


@pytest.mark.parametrize(
    "game", [*((name,) for name in (*MAPPED, *CHASES)), *((name, FOG) for name in MAPPED)], ids=str
)
def test_random_rulings_are_saved_verified_played_on_and_undone(game, tmp_path):
    match = bots(shipped(*game), 1)
    match.party = Party(master=OPEN)
    made = meddle(match, Random(str(game)), 20, most_ticks=6)
    assert len(made) > 2
    assert [match.game.journal[place].ruling for place in match.game.rulings] == made

    write_save(path := tmp_path / "game.json", saved(match))
    save = read_save(path)
    assert first_difference(save.game) is None
    again = resumed(save)
    assert not again.humans
    for each in (match, again):
        each.play(2)
    assert again.game.journal == match.game.journal

    for place in reversed(match.game.rulings):
        again.take_back()
        assert again.game.world_after(place) == match.game.world_after(place)
        assert place not in again.game.rulings
    fair = bots(shipped(*game), 1)
    for each in (fair, again):
        each.play_until(2)
    assert again.game.journal[: len(fair.game.journal)] == fair.game.journal


@pytest.mark.parametrize("name", [*MAPPED, *CHASES])
def test_wounding_and_healing_go_by_the_health_on_a_card(name):
    match = begun(name)
    who = of_side(match, 0).id
    left, most = health(match, who)
    with pytest.raises(Refused, match="is unhurt"):
        rule(match, f"heal {who}")
    assert health(rule(match, f"wound {who}"), who) == (left - 1, most)
    assert health(rule(match, f"heal {who} 1"), who) == (left, most)


@pytest.mark.parametrize("name", MAPPED)
def test_someone_can_be_put_down_raised_copied_removed_and_brought_back(name):
    match = begun(name)
    guard = of_side(match, 1)
    assert not rule(match, f"wound {guard.id} all").game.world.pieces[guard.id].standing
    assert rule(match, f"heal {guard.id}").game.world.pieces[guard.id].standing
    x, y = rulings_in(match.game).place_near(match.game.world, guard.at)
    copy = rule(match, f"add {guard.id} {x},{y}").game.world.pieces[f"{guard.id}+2"]
    assert (copy.at, copy.side, copy.standing) == ((x, y), guard.side, True)
    assert rule(match, f"remove {copy.id}").game.world.pieces[copy.id].status == "reserve"
    assert rule(match, f"add {copy.id} {x},{y}").game.world.pieces[copy.id].standing


@pytest.mark.parametrize("name", ["first-night", "petty-cash", "heron-lake", "parlour-trick", "night-freight"])
def test_a_guard_who_is_moved_stays_where_he_is_put(name):
    match = begun(name)
    guard = next(f for f in match.game.world.pieces.values() if getattr(f, "duty", None) or getattr(f, "beat", None))
    start = of_side(match, 0)
    size = match.scenario.board.plan.size
    corner = max(((x, y) for x in (1, size[0] - 1) for y in (1, size[1] - 1)), key=lambda p: abs(p[0] - start.at[0]))
    x, y = rulings_in(match.game).place_near(match.game.world, corner)
    rule(match, f"remove {start.id}", f"move {guard.id} {x},{y}").play(1)
    assert dist(match.game.world.pieces[guard.id].at, (x, y)) < 2  # A spy’s Guard shuffles about his post.


@pytest.mark.parametrize("name", ["first-night", "petty-cash", "prior-art", "parlour-trick", "night-freight"])
def test_the_alarm_is_raised_and_called_off(name):
    match = rule(begun(name), "alarm on")
    assert match.game.world.ledger.alarm
    ledger = rule(match, "alarm off").game.world.ledger
    assert not (ledger.alarm or ledger.due or getattr(ledger, "police", 0) or getattr(ledger, "notices", ()))
    with pytest.raises(Refused, match="no Alarm to call off"):
        rule(match, "alarm off")


@pytest.mark.parametrize("name", WITH_SOMEONE_UNSEEN)
def test_a_side_learns_nothing_of_a_ruling_that_it_cannot_see(name):
    match, chance, hidden = begun(name, FOG), Random(3), 0
    scenario, side = match.scenario, next(iter(match.scenario.sides))
    observe(table := Table(scenario.setting, match.game.world))  # As any ruling has everyone look about him.
    match.game.world = table.frozen()._replace(agenda=match.game.world.agenda)
    for _ in range(60):
        ruling = any_ruling(match, chance)
        if ruling.verb not in ("move", "add", "remove", "heal", "fix"):
            continue
        try:
            entry = ruled(match.game, ruling)
        except Refused:
            continue
        before, after = (scenario.view(world, side) for world in (match.game.world, entry.world))
        if entry.events[0].target not in {*before.pieces, *after.pieces}:
            hidden += 1
            told = [scenario.witnessed(match.game.world, entry.world, event, side) for event in entry.events]
            assert [event for event in told if event] == [Overruled(text="The game master makes a ruling")]
            assert after[:3] == before[:3]
    assert hidden


@pytest.mark.parametrize("name", WITH_SOMEONE_UNSEEN)
def test_a_figure_is_revealed_to_one_side(name):
    match = begun(name, FOG)
    first, second = match.scenario.sides
    seen = match.scenario.view(match.game.world, first).pieces
    guard = next(f for f in match.game.world.pieces.values() if f.id not in seen and f.standing)
    rule(match, f"reveal {first} {guard.id}", f"tell {first} Behind you")
    ours, theirs = (Viewpoint(match.scenario, match.game, side) for side in (first, second))
    assert [(t.at, t.shape) for t in ours.present_scene().tokens if t.id == guard.id] == [(guard.at, "memory")]
    assert ours.events_in(ours.steps - 1)[0].detail == "Behind you"
    for place in match.game.rulings:
        assert theirs.events_in(place) == [Overruled(text="The game master makes a ruling")]
    with pytest.raises(Refused, match="nothing new"):
        rule(match, f"reveal {first} {guard.id}")


@pytest.mark.parametrize(
    ("name", "ruling", "reason"),
    [
        ("first-night", "move nobody 1,1", 'no figure "nobody"'),
        ("first-night", "move {0} 900,1", "off the table"),
        ("first-night", "move {0} {2}", "is standing there"),
        ("petty-cash", "move {0} {2}", "is standing there"),
        ("first-night", "move {0}", "Write it like this"),
        ("first-night", "wound {0} 0", "amount from 1"),
        ("first-night", "fix {0} sideways", "well, badly"),
        ("first-night", "say", "1 to 400 letters"),
        ("first-night", "reveal agents", "nothing new"),
        ("hot-pursuit", "door gate open", "has no such ruling"),
        ("ring-road", "remove {0}", "without its quarry"),
    ],
)
def test_a_ruling_that_cannot_be_made_is_refused_with_the_reason(name, ruling, reason):
    match = begun(name)
    guard = of_side(match, 1)
    with pytest.raises(Refused, match=reason):
        rule(match, ruling.format(of_side(match, 0).id, guard.id, "{},{}".format(*guard.at)))
    assert not (match.game.rulings or match.marks)


def test_only_someone_whom_an_objective_is_about_cannot_be_removed():
    assert rule(begun("villa-volkov"), "remove gate").game.rulings  # The way out is a zone of the same name.
    match = begun("room-service")
    captive = next(goal.target for goal in match.scenario.setting.objectives if goal.kind == "escort")
    with pytest.raises(Refused, match="An objective needs"):
        rule(match, f"remove {captive}")


def test_only_speech_and_fixes_are_allowed_in_the_set_up():
    match = people(shipped("pier-four"), 1)
    match.play()
    who = match.waiting.figure
    with pytest.raises(Refused, match="set-up must be finished"):
        match.rule(Order("wound", (who,)))
    match.rule(Order("say", ("Take your time",)))
    match.play()
    assert match.waiting.figure == who


def test_the_end_of_a_pursuit_by_a_ruling_ends_the_chase():
    for name in CHASES:
        match = begun(name)
        for vehicle in match.game.world.ledger.vehicles[1:]:
            rule(match, f"remove {vehicle.id}")
        match.play(1)
        assert match.game.world.result == match.game.world.ledger.vehicles[0].side


def _first_test(match):
    """The first roll of a game that could go either way."""
    match.play(3)
    rolls = (event for event in match.game.events() if isinstance(event, Rolled))
    return next(roll for roll in rolls if 0 < roll.chance < 1 and roll.figure in match.game.world.pieces)


@pytest.mark.parametrize("name", CHASES)
def test_a_fixed_roll_goes_as_it_is_told_once(name):
    roll = _first_test(begun(name))
    for how in ("well", "badly"):
        match = rule(begun(name), f"fix {roll.figure} {how}")
        assert pending_fixes(match.game) == {roll.figure: (how,)}
        assert _first_test(match).good == (how == "well")
        assert not pending_fixes(match.game)


def test_someone_who_rolls_his_own_dice_is_not_asked_for_a_fixed_roll():
    match = begun("hot-pursuit")
    match.dice = None
    while not isinstance(match.waiting, Roll):
        match.tick()
    roll = match.waiting
    match.rule(Order("fix", (roll.figure, "3", "0")))
    match.play()
    events = (*match.game.events(), *match.game.so_far)
    assert [e.faces for e in events if isinstance(e, Rolled) and e.figure == roll.figure][-1] == (3, 10)


def test_an_overruled_game_earns_no_medals_and_says_so():
    match = people(shipped("first-night"), 1)
    match.stakes = stakes_of(match, match.loaded, "unlimited")
    rule(match, "say Hello")
    match.seats = dict.fromkeys(match.seats, "careful")
    match.play()
    assert result_of(match).won
    assert (result_of(match).medals, match.stakes.no_medals) == ((), "it was overruled")
    assert any(isinstance(event, Overruled) for _, event in turning_points(match.game.events()))
    with pytest.raises(BadInput, match="overruled"):
        keep_as_plan(match)


@pytest.mark.parametrize(("master", "kind"), [(OPEN, "undo"), (CURTAINED, "")])
def test_players_take_back_a_ruling_only_if_it_was_made_in_the_open(master, kind):
    match = people(shipped("first-night"), 1)
    match.party = Party(master=master)
    rule(match, "alarm on").play()
    assert match.undo_kind == kind
    seat = Session(match).master_seat()
    seat.undo()
    assert not (match.game.world.ledger.alarm or match.game.rulings)


def test_a_sandbox_leaves_the_game_as_it_was_and_costs_medals_only_for_secrets():
    for changes, no_medals in (((), ""), ((FOG,), "its secrets were seen in a “what if”")):
        match = people(shipped("first-night", *changes), 1)
        match.stakes = Stakes(no_medals="")
        match.play()
        asked, sandbox = match.waiting, Session(match).sandbox()
        assert rule(sandbox, "alarm on").game.world.ledger.alarm
        assert (match.waiting, match.game.rulings, match.stakes.no_medals) == (asked, [], no_medals)
        assert not match.restarted().stakes.no_medals


def test_the_expert_gives_up_a_line_once_the_table_is_changed():
    def first_order(*rulings):
        match = rule(begun("first-night"), *rulings)
        who = of_side(match, 0).id
        match.seats["agents"] = "expert"
        match.plan = (Way((), line=(Move(who, "move", 1, frozenset(), Order(PASS)),)),)
        while not isinstance(match.game.question, Choose):
            match.tick()
        return match.answer_to(match.game.question).verb

    guard = of_side(begun("first-night"), 1).id
    assert (first_order("say Hello"), first_order(f"remove {guard}")) == (PASS, "move")
