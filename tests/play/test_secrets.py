"""Worlds that differ only in secrets give a seat the same view, odds, options and bot."""

import pytest

from skirmish.engine.events import Moved
from skirmish.engine.game import Game
from skirmish.engine.questions import Order
from skirmish.engine.world import Table
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, seating
from skirmish.rules.mission.memory import Look, eyes_of
from tests.games import SCENARIOS, advice, bots, choices, moved, scenarios_of, shipped


def foggy(name="villa-volkov"):
    return shipped(name, "rules.fog=true")


def asked_in(loaded, world):
    match = Match(loaded, dict.fromkeys(loaded.scenario.sides, HUMAN), 1, game=Game(loaded.scenario, world))
    match.prompts = set(loaded.scenario.commands.optional_prompts())
    match.game.advance()
    return match


@pytest.mark.parametrize(
    "name", sorted({*SCENARIOS} - {*scenarios_of("covert-ops-chase"), *scenarios_of("pointman-chase")})
)
def test_removing_everyone_unseen_changes_nothing_that_a_seat_is_given(name):
    loaded, compared = foggy(name), 0
    scenario, match = loaded.scenario, bots(loaded, 5)
    for question in choices(match):
        world = match.game.world
        view = scenario.view(world, question.seat)
        if (
            question.key not in ("move", "shoot", "turn", "go")
            or len(view.pieces) == len(world.pieces)
            or compared == 12
        ):
            continue
        twin = asked_in(loaded, world._replace(pieces={who: world.pieces[who] for who in view.pieces}))
        twin.seed, other = match.seed, twin.game.question
        assert scenario.view(twin.game.world, question.seat) == view
        order = advice(match, question)
        assert advice(twin, other) == order
        assert scenario.presenter.preview(view, other, order) == scenario.presenter.preview(view, question, order)
        assert [o[:3] + o[5:8] for o in other.options()] == [o[:3] + o[5:8] for o in question.options()]
        compared += 1
    assert compared


def with_other_secrets(setting, world, side):
    """Every door and item that is out of a side's sight is changed, and every patrol of the enemy's."""
    table = Table(setting, world)
    look, doors = Look(table, eyes_of(table, side)), world.ledger.doors
    for number in range(len(setting.board.plan.doors)):
        if not look.door(number) and doors.state(number) != "locked":
            doors = doors.with_state(number, "open" if doors.state(number) == "closed" else "closed")
    pieces = dict(world.pieces)
    for figure in world.pieces.values():
        if figure.side != side and getattr(figure, "duty", None):
            pieces[figure.id] = figure._replace(duty=figure.duty._replace(forward=not figure.duty.forward, post=(1, 1)))
    things = world.ledger.things
    if side == setting.sides[1]:
        unseen = [t for t in things if t.kind == "item" and not t.holder and not look.thing(t)]
        things = tuple(t._replace(holder="someone") if t in unseen else t for t in things)
    return world._replace(pieces=pieces, ledger=world.ledger._replace(doors=doors, things=things))


@pytest.mark.parametrize("system", ["spy-skirmish", "heist", "covert-ops", "pointman", "psirarchy"])
def test_changing_doors_items_and_patrols_out_of_sight_changes_no_view(system):
    compared = 0
    for name in scenarios_of(system)[:2]:
        match = bots(foggy(name), 2)
        match.play(3)
        for world in (entry.world for entry in match.game.journal[::5] if entry.world.turn and not entry.world.prior):
            stage = match.scenario.at(world)
            for side in stage.sides:
                # Powers show the cell more than its eyes do.
                if not getattr(world.ledger, "lasting", ()):
                    twin = with_other_secrets(stage.setting, world, side)
                    assert stage.view(twin, side) == stage.view(world, side)
                    compared += twin != world
    assert compared


def test_a_move_that_meets_someone_hidden_stops_at_contact():
    loaded = foggy()
    start = moved(moved(loaded.scenario.start, "boris", (12.0, 18.5)), "okoro", (12.0, 23.0))
    match = Match(loaded, seating(loaded.scenario) | {"agents": HUMAN}, 1, game=Game(loaded.scenario, start))
    match.play()
    assert "boris" not in loaded.scenario.view(match.game.world, "agents").pieces
    match.give(Order("move", points=((12.0, 18.2),)))
    match.play()
    assert match.game.world.pieces["okoro"].at == (12.0, 19.5)
    assert match.undo_kind == "rewind"


def test_the_log_tells_only_of_what_was_in_sight():
    match = bots(foggy(), 1)
    match.play(1)
    told = {
        seen.figure
        for step, entry in enumerate(match.game.journal)
        for event in entry.events
        if (seen := match.scenario.witnessed(match.game.world_after(step), entry.world, event, "agents"))
    }
    assert "corridor" in {event.figure for event in match.game.events() if isinstance(event, Moved)}
    assert "corridor" not in told
    assert "pool" in told


def test_a_side_remembers_where_it_last_saw_someone():
    match = bots(foggy(), 1)
    match.play(3)
    view = match.scenario.view(match.game.world, "agents")
    memories = [token for token in match.scenario.presenter.scene(view).tokens if token.shape == "memory"]
    assert memories
    assert not {token.id for token in memories} & set(view.pieces)


def test_hunters_without_fog_still_act_only_on_what_they_have_seen():
    loaded = shipped("villa-volkov", "alarm=true")
    orders = []
    for hiding_place in ((34.0, 5.0), (10.0, 7.5)):
        world = moved(
            moved(loaded.scenario.start, "vale", hiding_place), "okoro", (hiding_place[0] + 1, hiding_place[1])
        )
        match = Match(loaded, {"agents": "orders", "antagonists": "careful"}, 1, game=Game(loaded.scenario, world))
        question = next(q for q in choices(match) if q.figure == "gardener")
        orders.append(advice(match, question))
    assert orders[0] == orders[1]


def test_set_up_in_fog_shows_neither_side_anything_of_the_other():
    match = bots(shipped("pier-four"), 1)
    match.play(0)
    game, scenario = match.game, match.scenario
    for step, entry in enumerate(game.journal):
        for side in scenario.sides:
            assert {figure.side for figure in scenario.view(entry.world, side).pieces.values()} == {side}
        told = [scenario.witnessed(game.world_after(step), entry.world, event, "agents") for event in entry.events]
        assert not any(event and event.text.endswith(" Guard") for event in told)
