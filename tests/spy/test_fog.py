"""Under fog, changing a secret changes nothing that the other side is given."""

import pytest

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.game import Game
from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, seating
from tests.fogs import given, log_of, view_of
from tests.spy.positions import STILL, Position, agent, civilian, figure, goon, guard, partition, thing, wall, zone

FOG = {"fog": True, "guard_sight": 10}


def two_rooms(*figures, state="closed", **keys):
    """Behind the vault door at x = 20, a second wall at x = 40 has the inner door."""
    plan = partition("closed")
    plan["walls"] += [wall((40, 0), (40, 19)), wall((40, 21), (40, 40))]
    plan["doors"].append({"id": "inner", "points": [[40, 19], [40, 21]], "state": state})
    return Position(*figures, rules=FOG, **plan, **keys)


def shown(position, game, side="agents"):
    return position.scenario.presenter.scene(view_of(position, game, side))


def test_a_door_opened_out_of_sight_shows_as_it_was_until_it_is_seen():
    position = two_rooms(agent(19.5, 10), goon(38, 20), alarm=True)
    through, still = position.play("mark move 45,20"), position.play("")
    assert through.facts["inner.state"] == "open"
    assert given(position, through, "agents") == given(position, still, "agents")
    assert shown(position, through, "antagonists").shut == 0b01
    assert shown(position, position.play("mark move 45,30", "vale open vault")).shut == 0b00


def test_a_door_is_remembered_as_it_was_last_seen():
    position = two_rooms(agent(19.5, 10), goon(40.5, 20), state="open", alarm=True)
    game = position.play("vale open vault; vale close vault", "mark close inner")
    assert (game.facts["inner.state"], shown(position, game).shut) == ("closed", 0b01)


def test_an_item_taken_out_of_sight_lies_where_it_was_and_its_objective_stays_open():
    keys = {
        "items": [thing("plans", 10, 30)],
        "objectives": [
            {"id": "steal", "kind": "take", "target": "plans"},
            {"id": "arrive", "kind": "reach", "target": "far"},
        ],
    }
    position = two_rooms(agent(10, 20), goon(50, 10), zones=[zone("far", 50, 30, 55, 35)], **keys)
    taken, left = position.play("vale move 10,28.6"), position.play("")
    assert taken.facts["plans.holder"] == "vale"
    assert given(position, taken, "antagonists") == given(position, left, "antagonists")
    assert [goal.state for goal in shown(position, taken).goals] == ["met", "open"]
    assert "Objective met" in [event.text for event in log_of(position, taken, "agents")]


def test_whoever_works_a_terminal_knows_what_it_unlocks_and_the_enemy_does_not():
    terminals = [thing("desk", 10, 21, do={"unlock": ["inner"], "say": "Click."})]
    position = two_rooms(agent(10, 20), goon(30, 30), state="locked", terminals=terminals)
    hidden = Position(agent(10, 20), goon(30, 30), rules=FOG, terminals=terminals, **_boxed())
    assert shown(position, position.play("vale use desk", dice=[1])).locked == 0
    used, idle = hidden.play("vale use desk", dice=[1]), hidden.play("")
    assert given(hidden, used, "antagonists") == given(hidden, idle, "antagonists")


def _boxed():
    walls = [wall((20, 0), (20, 40)), wall((0, 5), (9, 5)), wall((11, 5), (20, 5))]
    return {"walls": walls, "doors": [{"id": "inner", "points": [[9, 5], [11, 5]], "state": "locked"}]}


def test_cameras_and_the_number_of_guards_are_the_defenders_secret():
    goons = [goon(50, 4 + 2 * n, f"goon{n}") for n in range(5)]
    position = two_rooms(agent(19.5, 10), *goons, deployment={"guards": True, "cameras": True})
    few = position.play("", dice=[1, 1, *[STILL] * 3])
    many = position.play("", before="antagonists camera 30,10 30,30", dice=[6, 3, *[STILL] * 6])
    assert given(position, few, "agents") == given(position, many, "agents")
    assert "camera-1" in [token.id for token in shown(position, many, "antagonists").tokens]
    seen = position.play("vale open vault", before="antagonists camera 30,10 30,30", dice=[6, 3, *[STILL] * 6])
    assert "camera-1" in [token.id for token in shown(position, seen).tokens]


@pytest.mark.parametrize("other", [{"patrol": [[30, 20], [30, 32]]}, {"patrol": [[30, 20], [20, 20]]}, {}])
def test_a_guard_in_sight_does_not_give_away_where_he_goes(other):
    def asked(**duty):
        position = Position(agent(10, 20), guard(30, 20, facing=0, **duty), rules=FOG)
        start = position.scenario.start
        start = start._replace(pieces={**start.pieces, "gate": start.pieces["gate"]._replace(facing=0.0)})
        match = Match(
            position.loaded, dict.fromkeys(position.scenario.sides, HUMAN), 1, game=Game(position.scenario, start)
        )
        match.play()
        view = position.scenario.view(match.game.world, "agents")
        orders = (Order("move", points=((15, 20),)), Order("charge", ("gate",)))
        return (
            view,
            position.scenario.presenter.scene(view),
            [position.scenario.presenter.preview(view, match.waiting, o) for o in orders],
        )

    view, scene, (move, charge) = asked(patrol=[[30, 20], [30, 10]])
    assert (view, scene, [move, charge]) == asked(**other)
    assert "gate" in view.pieces
    assert (move.tag, charge.caption) == ("5″ · no known risk", "to put Gate down, if he stays")


def test_a_body_dragged_off_unseen_stays_where_its_side_last_knew_it():
    position = two_rooms(agent(10, 20, abilities=["ruthless"]), goon(10, 21), goon(50, 10, "far"))
    dragged, left = (position.play("", turn, dice=[6, 1]) for turn in ("vale drag mark 10,16", ""))
    assert dragged.mark.at != left.mark.at
    assert shown(position, dragged, "antagonists") == shown(position, left, "antagonists")


def test_a_vehicle_driven_out_of_sight_is_not_seen_to_move():
    position = two_rooms(agent(10, 20), goon(50, 10), vehicles=[thing("car", 10, 22, facing=180)], alarm=True)
    driven, parked = (position.play("vale board car", turn) for turn in ("vale drive 10,35", ""))
    assert shown(position, driven, "antagonists") == shown(position, parked, "antagonists")
    assert log_of(position, driven, "antagonists") == log_of(position, parked, "antagonists")


def test_a_move_through_a_door_since_locked_stops_at_the_door():
    position = Position(
        agent(25, 20),
        rules=FOG,
        walls=[wall((30, 0), (30, 19)), wall((30, 21), (30, 40)), wall((27, 17), (27, 23))],
        doors=[{"id": "inner", "points": [[30, 19], [30, 21]], "state": "closed"}],
        triggers=[{"when": {"event": "start"}, "do": {"lock": ["inner"]}}],
    )
    assert shown(position, position.play("")).locked == 0
    assert not any("locks" in event.text for event in log_of(position, position.play(""), "agents"))
    game = position.play("vale move 33,20")
    assert (game.facts["inner.state"], shown(position, game).locked) == ("locked", 1)
    assert game.vale.at[0] == pytest.approx(29.5, abs=0.1)
    assert "Vale finds the inner door locked" in game.log


def test_a_bot_who_finds_a_door_locked_picks_it_and_goes_on():
    position = Position(
        agent(25, 20, brains=5),
        rules=FOG,
        walls=[wall((30, 0), (30, 19)), wall((30, 21), (30, 40)), wall((27, 17), (27, 23))],
        doors=[{"id": "inner", "points": [[30, 19], [30, 21]], "state": "closed"}],
        zones=[zone("far", 34, 18, 38, 22)],
        triggers=[{"when": {"event": "start"}, "do": {"lock": ["inner"]}}],
        objectives=[{"id": "arrive", "kind": "reach", "target": "far"}],
    )
    match = Match(position.loaded, seating(position.scenario), 1)
    match.play()
    assert match.game.world.result == "agents"


def test_a_grenade_thrown_at_a_door_since_shut_bursts_on_this_side_of_it():
    position = Position(
        agent(26, 21, grenades={"stun": 1}),
        goon(30.5, 20, brains=6),
        rules=FOG | {"grenade_radius": 2},
        alarm=True,
        walls=[wall((30, 0), (30, 19)), wall((30, 21), (30, 40)), wall((27, 18.5), (27, 22))],
        doors=[{"id": "inner", "points": [[30, 19], [30, 21]], "state": "open"}],
    )
    game = position.play("mark close inner; vale throw stun 31,19.5")
    assert game.asked("save") == []


@pytest.mark.parametrize(("x", "asked"), [(15, True), (30, False)])
def test_a_side_steers_only_a_civilian_whom_it_can_see(x, asked):
    position = two_rooms(agent(10, 10), civilian(x, 30, facing=180))
    match = Match(position.loaded, dict.fromkeys(position.scenario.sides, HUMAN), 1)
    match.dice = ScriptedDice([1, 5])
    match.play()
    match.give(Order("pass"))
    match.play(1)
    assert bool(match.waiting and match.waiting.key == "steer") == asked


def test_a_game_with_no_memories_plays_on_from_the_table_as_it_stands():
    position = two_rooms(agent(19.5, 10), goon(38, 20), alarm=True)
    world = position.play("mark move 45,20").world
    old = world._replace(ledger=world.ledger._replace(memories=()))
    assert position.scenario.view(old, "agents").ledger.doors == world.ledger.doors
    match = Match(position.loaded, seating(position.scenario), 1, game=Game(position.scenario, old))
    match.play(3)
    assert [memory.side for memory in match.game.world.ledger.memories] == ["agents", "antagonists"]


def test_a_game_without_fog_remembers_nothing():
    game = Position(agent(19.5, 10), figure("goon", "mark", 38, 20), alarm=True, **partition("closed")).play(
        "vale open vault"
    )
    assert game.world.ledger.memories == ()
