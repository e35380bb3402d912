"""Building a cell, carrying it through a mission, advancing it and keeping it."""

from math import dist

import pytest

from skirmish.ai.ground import in_inches
from skirmish.engine.events import TurnBegan
from skirmish.engine.game import Game
from skirmish.engine.world import Table
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.rosters import write_roster
from skirmish.rules.mission.state import change, record
from skirmish.systems.psirarchy.bots import agent_ideas
from skirmish.systems.psirarchy.errands import jobs
from skirmish.systems.psirarchy.rounds import forecast
from tests.games import bots, shipped
from tests.positions import zone
from tests.psirarchy.positions import FULL, PARTITION, agent, bystander, operation, watcher


def last_operation(**keys):
    goal = [{"id": "there", "kind": "reach", "target": "here"}]
    return operation(
        agent(**keys), watcher(), zones=[zone("here", 14, 9, 2, 2)], objectives=goal, prize="travel agency"
    )


def test_the_builder_assigns_one_of_each_stat_and_three_talents():
    table = operation(agent(), watcher(), build=True)
    ana = table.play(before="ana build best=pk worst=tp talents=dowsing+thief+mind-scan", dice=FULL).ana
    assert (ana.stats, ana.talents) == ((-1, 0, 1), ("Dowsing", "Thief", "Mind Scan"))


@pytest.mark.parametrize(
    ("words", "reason"), [("best=tp worst=tp", "another for −1"), ("talents=thief+pilot+doctor+hacker", "up to 3")]
)
def test_the_builder_refuses_what_the_book_does(words, reason):
    table = operation(agent(), watcher(), build=True)
    assert table.play(before=f"ana build {words}", dice=FULL, refused=reason).ana.stats == (0, 0, 0)


@pytest.mark.parametrize(
    ("order", "talents", "burnouts"),
    [("awaken talent=dowsing", ["Dowsing"], 2), ("train talent=thief", ["Thief"], 2), ("recover", [], 1)],
)
def test_the_mission_wins_an_asset_and_one_advance(order, talents, burnouts):
    table = last_operation(burnouts=2, stress=3)
    cell = table.scenario.kept(table.play(f"ana {order}", dice=FULL).world)
    (ana,) = cell["members"]
    assert (cell["assets"], ana["talents"], ana["burnouts"], ana["scarred"]) == (
        ["Travel Agency"],
        talents,
        burnouts,
        True,
    )
    assert "stress" not in ana


def test_three_ordinary_talents_are_the_most():
    table = last_operation(talents=["thief", "pilot", "doctor"])
    assert len(table.play("ana train talent=hacker", dice=FULL, refused="are the most").ana.talents) == 3


def test_what_goes_on_to_the_next_operation():
    first, second = (shipped(name, "next.when=never").scenario.stages[0] for name in ("cold-reading", "the-ledger"))
    table = Table(first.setting, first.start._replace(turn=17))
    change(table, "ana", stress=4, points=3, hits=1, spent=("Journalist",), status="escaped")
    change(table, "milo", burnouts=1, burnt_out=True, status="unconscious")
    change(table, "juno", burnouts=3, status="dead")
    record(table, assets=tuple(asset._replace(spent=True) for asset in table.ledger.assets))
    world = second.system.carry_over.sequel(second, table.frozen())
    ana, milo = world.pieces["ana"], world.pieces["milo"]
    assert (ana.stress, ana.points, ana.hits, ana.spent) == (4, 0, 2, ("Journalist",))
    assert (milo.status, milo.burnouts, "juno" in world.pieces) == ("active", 1, False)
    assert (world.turn, world.ledger.began, [asset.spent for asset in world.ledger.assets]) == (17, 17, [False, False])


def test_a_cell_that_won_the_mission_is_kept_and_plays_again(tmp_path):
    loaded = shipped("cold-reading")
    games = (bots(loaded, seed) for seed in range(20))
    won = next(match.game.world for match in games if match.play() or match.game.world.result == "cell")
    write_roster(tmp_path / "mine.toml", loaded.scenario.system, loaded.scenario.kept(won))
    again = load_scenario("kingmaker", [f"cell={tmp_path / 'mine.toml'}"])
    start = again.scenario.start
    assert "Security Agency" in [asset.name for asset in start.ledger.assets]
    assert all(start.pieces[who].talents == won.pieces[who].talents for who in ("ana", "milo", "juno"))
    assert again.warnings() == []


def test_a_larger_cell_finds_room_and_ids_of_its_own():
    members = [{"name": name} for name in ("Mark", "Zoë Q", "Zoë Q")]
    pieces = operation(agent(), watcher(), cell={"members": members}).scenario.start.pieces
    assert (list(pieces), len({figure.at for figure in pieces.values()})) == (["mark-2", "zoë-q", "zoë-q-2", "mark"], 4)


@pytest.mark.parametrize(
    ("figures", "keys", "words"),
    [
        ([agent(talents=["mind scna"])], {}, 'Did you mean "Mind Scan"'),
        ([agent(talents=["thief", "Thief"])], {}, "listed twice"),
        ([agent(role="null")], {}, "every other role"),
        ([agent(stress=6)], {}, "Give 5 at most"),
        ([agent(), watcher(tp=1)], {}, 'role = "stalker"'),
        ([agent(), watcher(knows=["safe"])], {}, 'no door or coded terminal "safe"'),
        ([watcher()], {}, "nobody is in the cell"),
        ([agent("dowsing")], {}, "is a power"),
        ([agent()], {"assets": ["travel agent"]}, 'Did you mean "Travel Agency"'),
        ([agent()], {"obstacles": [{"id": "crate", "door": "gate"}]}, 'no door "gate"'),
        ([agent()], {"cell": {"members": [{"name": "Bo", "burnouts": 3}]}}, "burnouts"),
    ],
)
def test_a_bad_file_is_told_why(figures, keys, words):
    with pytest.raises(BadInput, match=words):
        operation(*figures, **keys)


def test_turns_count_on_through_a_mission():
    first, second = (shipped(name, "next.when=never").scenario.stages[0] for name in ("cold-reading", "the-ledger"))
    game = Game(second, second.system.carry_over.sequel(second, first.start._replace(turn=17)))
    while game.world.turn < 18:
        game.answer((1,) * 4) if game.question else game.advance()
    assert [event.text for event in game.events() if isinstance(event, TurnBegan)] == ["Turn 18"]
    assert second.presenter.scene(second.view(game.world, "cell")).clock == f"Turn 18 of {17 + second.file.turn_limit}"


def test_the_careful_cell_does_not_wait_for_a_sentry_just_off_his_post_to_move():
    scenario = operation(agent(), watcher(), rules={"fog": False}).scenario
    table = Table(scenario.setting, scenario.start)
    change(table, "mark", at=(20.2, 10.1))
    assert forecast(table, in_inches(scenario.board), table["ana"]).fixed == (((20.2, 10.1), 90),)


def test_a_careful_agent_steps_away_from_a_door_that_another_must_open():
    goal = [{"id": "there", "kind": "reach", "target": "far"}]
    runner, opener = agent(at=(19.5, 10), pk=-1), agent("kim", (5, 25), pk=1)
    scenario = operation(
        runner, opener, bystander(), **PARTITION, zones=[zone("far", 28, 8, 4, 4)], objectives=goal
    ).scenario
    table = Table(scenario.setting, scenario.start._replace(turn=1))
    ground = in_inches(scenario.board)
    assert [(job.who, job.target) for job in jobs(table, ground)] == [("kim", "gate"), ("ana", "far")]
    move = next(order for order in agent_ideas(table, table["ana"]) if order.verb == "move")
    assert dist(move.points[0], (19.5, 10)) > 2
