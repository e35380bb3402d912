"""Storeys and stairs in play, in every system that has a map."""

from fractions import Fraction
from itertools import product

import pytest
import shapely

from skirmish.engine.events import Moved
from skirmish.engine.questions import Order, PickPath, PickPoint, PickTarget
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.geometry.plane import runs_of, takes_stairs
from skirmish.play.autosaves import saved
from skirmish.play.journeys import journey_after
from skirmish.play.judging import Asked
from skirmish.play.reach.survey import survey
from tests.games import advice, bots, people
from tests.positions import Tabletop, wall, zone

FOOT, HEAD = (5.5, 5.5), (25.5, 5.5)
PSYCHIC = {"side": "cell", "role": "agent", "tp": 3, "esp": 3, "pk": 3, "talents": ["Remote Viewing", "Mind Scan"]}
CASTS = {
    "spy-skirmish": ({"rank": "agent", "weapons": ["rifle"], "grenades": {"frag": 1}}, {"rank": "goon"}, {}),
    "heist": ({"side": "crew", "weapons": ["P220"]}, {"role": "guard"}, {}),
    "covert-ops": ({"side": "agents", "weapons": ["pistol"]}, {"side": "opposition"}, {}),
    "pointman": ({"side": "agents", "pointman": 2}, {"side": "opposition"}, {"alarm": False}),
    "psirarchy": (PSYCHIC, {"side": "opposition", "role": "watcher"}, {"rules": {"fog": False}}),
}
in_every_system = pytest.mark.parametrize("system", CASTS)


def house(system="spy-skirmish", at=(4.5, 5.5), foe=None, **keys):
    """Two storeys that touch, with no wall drawn between them. The prize is upstairs."""
    ours, theirs, more = CASTS[system]
    figures = [{"id": "ann", "at": list(at), **ours}, *([{"id": "foe", **theirs, **foe}] if foe else [])]
    usual = {
        "storeys": [{"name": "Upstairs", "rect": [20, 0, 20, 12]}],
        "stairs": [{"id": "back-stairs", "ends": [list(FOOT), list(HEAD)], "length": 2}],
        "zones": [zone("door", 0, 0, 3, 3), zone("study", 24, 0, 16, 12) | {"name": "Study"}],
        "items": [{"id": "prize", "at": [31.5, 8.5]}],
        "objectives": [
            {"id": "get", "kind": "take", "target": "prize"},
            {"id": "out", "kind": "escape", "target": "door"},
        ],
    }
    return Tabletop(system, (40, 12), figures, usual | more | keys)


def first_go(table):
    """A game at the first question in which Ann may walk, and that question."""
    match = people(table.loaded, 1)
    while True:
        match.play()
        view = table.scenario.view(match.game.world, match.humans[0])
        if (asked := Asked(table.scenario, view, match.waiting)).walks:
            return match, asked
        match.give(advice(match))


@in_every_system
def test_a_move_to_another_storey_finds_the_stairs(system):
    match, _ = first_go(house(system))
    match.give(Order("move", points=((26.5, 5.5),)))
    match.play()
    [move] = (event for event in match.game.events() if isinstance(event, Moved))
    assert match.game.world.pieces["ann"].at == (26.5, 5.5)
    assert [run for _, run in runs_of(move.path)] == [((4.5, 5.5), FOOT), (HEAD, (26.5, 5.5))]
    assert "up the back stairs to the Study" in move.text


@in_every_system
def test_the_careful_bot_fetches_something_from_upstairs(system):
    match = bots(house(system).loaded, 1)
    match.play()
    assert match.game.world.result == next(iter(match.scenario.sides))


@in_every_system
def test_nothing_can_be_aimed_at_another_storey(system):
    across = (20.5, 2.5)
    _, asked = first_go(house(system, (19.5, 2.5), {"at": list(across)}, stairs=[]))
    for option in asked.question.options():
        if isinstance(option.pick, PickTarget):
            assert not asked.question.allows(Order(option.verb, ("foe", *option.words))), option.label
        elif isinstance(option.pick, PickPoint):
            assert not asked.question.allows(Order(option.verb, option.words, ((21.5, 2.5),))), option.label


@in_every_system
def test_the_reach_and_a_long_walk_go_on_upstairs(system):
    _, asked = first_go(house(system))
    option = asked.walks[0]
    *_, reach = filter(None, survey(asked.stage, asked.view, asked.question, option))
    assert reach.whole.contains(shapely.Point(26.5, 5.5))
    assert not reach.whole.intersects(shapely.Point(25.5 + option.pick.reach[-1][0] - 2, 5.5))
    assert isinstance(option.pick, PickPath)
    order = Order(option.verb, option.words, ((1.5, 5.5),))
    journey = journey_after(asked, option, order, (38.5, 5.5))
    assert journey.length == pytest.approx(19, abs=0.1)


def test_the_length_of_the_stairs_comes_out_of_the_move():
    assert house().play("ann move 32.5,5.5").ann.moved == 1 + 2 + 7
    house(at=(0.5, 5.5)).play("ann move 39.5,5.5", refused="That is 21″, and the most is 20″")


def test_a_guard_neither_sees_nor_hears_the_jump():
    guard = {"at": [15, 5.5], "facing": 0, "guard": "mobile", "patrol": [[15, 5.5], [15, 1]]}
    rules = {"guard_sight": 5, "guard_arc": 360, "patrol_speed": 0}
    assert house(foe=guard, rules=rules).odds("ann move 27.5,5.5")["alarm"] == {False: 1}
    upstairs = guard | {"at": [29, 5.5], "patrol": [[29, 5.5], [29, 1]]}
    assert house(foe=upstairs, rules=rules).odds("ann move 25.5,5.5")["alarm"] == {True: 1}


def test_a_guard_hears_someone_arrive_but_not_through_the_floor():
    def alarm(x, move):
        guard = {"at": [x, 2.5], "guard": "mobile", "patrol": [[x, 2.5], [x, 1]]}
        odds = house(at=move[0], foe=guard, rules={"patrol_speed": 0}).odds("ann move {},{}".format(*move[1]))
        return odds["alarm"].get(True, 0)

    assert alarm(20.5, ((19.5, 2.5), (19.5, 4.5))) == 0
    assert alarm(25.5, ((4.5, 5.5), HEAD)) == Fraction(1, 3)


def test_a_grenade_that_walls_do_not_stop_is_stopped_by_a_floor():
    table = house(at=(12.5, 2.5), foe={"at": [20.5, 2.5]}, rules={"walls_stop_blast": False, "grenade_radius": 3})
    assert table.odds("ann throw frag 19,2.5")["foe.status"] == {"active": 1}


def test_a_patrol_goes_up_and_comes_down_again():
    guard = {"at": [5.5, 9.5], "guard": "mobile", "patrol": [[5.5, 9.5], [29.5, 5.5]]}
    table = house(at=(18.5, 1.5), foe=guard)
    places = [table.play(*[""] * turns).foe.at for turns in range(1, 6)]
    assert places[0] == FOOT
    assert [x > 20 for x, _ in places] == [False, True, True, False, False]


def test_a_patrol_on_squares_does_too():
    table = house("heist", (18.5, 1.5), {"at": [5.5, 7.5], "patrol": [[5.5, 7.5], [27.5, 5.5]]})
    match = bots(table.loaded, 1)
    match.play(6)
    ends = [event.path[-1] for event in match.game.events() if isinstance(event, Moved) and event.figure == "foe"]
    assert ends[:2] == [HEAD, (27.5, 5.5)]
    assert ends[2][0] < 20


def test_a_body_is_dragged_upstairs():
    table = house(foe={"at": [3.5, 5.5], "cool": 1, "brawn": 1}, alarm=True)
    start = table.scenario.start
    table.scenario.start = start._replace(pieces={**start.pieces, "foe": start.pieces["foe"]._replace(status="dead")})
    game = table.play("ann drag foe 25.5,5.5")
    assert (game.ann.at, game.foe.at) == (HEAD, HEAD)


def test_under_fog_he_stops_at_the_foot_if_someone_unseen_is_at_the_top():
    table = house(foe={"at": list(HEAD)}, rules={"fog": True})
    assert "foe" not in table.scenario.view(table.scenario.start, "agents").pieces
    assert table.play("ann move 28,5.5").ann.at == FOOT


@in_every_system
@pytest.mark.parametrize("bot", ["random", "careful"])
def test_in_a_game_under_fog_nobody_is_seen_to_cross_a_floor_and_its_save_opens(system, bot, tmp_path):
    patrol = {"patrol": [[29.5, 5.5], [5.5, 8.5]], **({"guard": "mobile"} if system == "spy-skirmish" else {})}
    table = house(system, foe={"at": [29.5, 5.5], **({} if system == "covert-ops" else patrol)}, rules={"fog": True})
    match, board, climbs = bots(table.loaded, 2, bot), table.scenario.board, 0
    match.play(8)
    for before, entry in zip(
        (table.scenario.start, *(each.world for each in match.game.journal)), match.game.journal, strict=False
    ):
        for move, side in product((e for e in entry.events if isinstance(e, Moved)), table.scenario.sides):
            climbs += takes_stairs(move.path)
            seen = table.scenario.witnessed(before, entry.world, move, side)
            for _, run in runs_of(seen.path) if seen else ():
                assert len(set(map(board.storeys.number, run))) == 1
    assert climbs or bot == "random"
    write_save(tmp_path / "game.json", saved(match))
    assert list(read_save(tmp_path / "game.json").game.events()) == list(match.game.events())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"stairs": [{"ends": [[5, 5], [50, 5]]}]}, "off the table"),
        ({"stairs": [{"ends": [[5, 5]]}]}, "ends"),
        ({"stairs": [{"ends": [[5, 5], [5, 5]]}]}, "at the same place"),
        ({"stairs": [{"ends": [[5, 5], [25, 5]], "length": -1}]}, "length"),
        ({"walls": [wall((25.5, 0), (25.5, 12))]}, "at this end would be in a wall. The nearest free spot"),
        ({"storeys": [{"rect": [20, 0, 30, 12]}]}, "runs off the table"),
        ({"storeys": [{"name": "Hall", "rect": [0, 0, 21, 12]}, {"rect": [20, 0, 20, 12]}]}, 'overlaps "Hall"'),
        ({"storeys": [{"rect": [5, 0, 10, 12]}, {"rect": [20, 0, 20, 12]}], "at": (2, 5)}, "outside every storey"),
    ],
)
def test_a_bad_map_is_told_why(keys, words):
    with pytest.raises(BadInput, match=words):
        house(**keys)


@in_every_system
def test_check_warns_of_a_storey_without_stairs(system):
    assert not house(system).loaded.warnings()
    warnings = " ".join(house(system, stairs=[]).loaded.warnings())
    assert 'no stairs join "Upstairs"' in warnings
    assert 'nobody on its side can walk to "prize"' in warnings
