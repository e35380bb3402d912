"""A designer's plans: in a scenario's file, in play, and made from a game."""

import pytest

from skirmish.editing.references import renamed
from skirmish.engine.events import Alerted, Moved
from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, home
from skirmish.files.saves.file import write_save
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.autosaves import open_save, resumed, saved
from skirmish.play.match import Match
from skirmish.play.plans import Strategy, keep_as_plan, orders_of, played
from skirmish.play.seats import ORDERS, Orders, seating
from tests.files.samples import ONE_OF_EACH, SCENARIO, folder, write
from tests.games import shipped

__all__ = ["folder"]

PLAN = '\n[[plans]]\nname = "Mine"\norders = """\nturn 1\nvale move 6,8  # vale\nvale shoot gate-guard\n"""\n'


def game_of(loaded, bot="careful", seed=1):
    side = next(iter(loaded.scenario.sides))
    return played(loaded, seating(loaded.scenario, [f"{side}={bot}"]), seed, Strategy())


@pytest.mark.parametrize("bot", ["careful", "random"])
@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_games_orders_play_it_again(name, bot):
    loaded = shipped(name).changed(["turn_limit=4"])
    match = game_of(loaded, bot)
    written = parse_orders(orders_of(loaded.scenario, match.game), loaded.scenario)
    again = Match(loaded, match.seats | {next(iter(match.seats)): ORDERS}, match.seed, Orders(written))
    again.play()
    assert again.game.world == match.game.world and not again.dropped


def moves_of(match):
    events = ((entry.world.turn, event) for entry in match.game.journal for event in entry.events)
    return [(turn, event.path[-1]) for turn, event in events if isinstance(event, Moved) and event.figure == "vale"]


def test_a_bot_takes_over_where_the_orders_run_out(folder):
    loaded = load_scenario("job", ["figures.gate-guard.present=false", "turn_limit=12"])
    match = played(loaded, seating(loaded.scenario), 0, Strategy(orders="vale move 2,3\nturn 3\nvale move 4,3"))
    assert moves_of(match)[:2] == [(1, (2, 3)), (3, (4, 3))] and match.game.world.result == "agents"


@pytest.mark.parametrize("bold", [False, True])
def test_a_bot_takes_over_at_the_alarm_unless_the_plan_is_bold(folder, bold):
    trigger = 'triggers=[{when = {event = "start", delay = 1}, do = {alarm = true}}]'
    loaded = load_scenario("job", ["figures.gate-guard.holds=true", trigger])
    match = played(loaded, seating(loaded.scenario), 0, Strategy(orders="turn 3\nvale move 2,3", bold=bold))
    assert any(isinstance(event, Alerted) for event in match.game.events())
    assert (moves_of(match)[0] == (3, (2, 3))) == bold


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (("vale shoot", "vael shoot"), "line 3 of the orders, “vael shoot gate-guard”: there is no figure"),
        (("6,8", "6;8"), "line 2 of the orders"),
        (("turn 1\nvale move 6,8  # vale\nvale shoot gate-guard", "# Nothing yet"), "it has no orders"),
        (('name = "Mine"\n', ""), "the key name is missing"),
    ],
)
def test_a_faulty_plan_is_refused_with_its_place(folder, slip, words):
    write(folder / "job.toml", SCENARIO + PLAN.replace(*slip))
    with pytest.raises(BadInput) as caught:
        load_scenario("job")
    assert "job.toml, line " in str(caught.value) and "plans[1]" in str(caught.value) and words in str(caught.value)


def test_a_plan_outlasts_a_change_that_removes_what_it_names(folder):
    write(folder / "job.toml", SCENARIO + PLAN)
    loaded = load_scenario("job", ['figures.gate-guard={id="other", rank="goon", at=[22, 14]}'])
    match = played(loaded, seating(loaded.scenario), 0, Strategy(orders=loaded.scenario.file.plans[0].orders))
    assert moves_of(match)[0] == (1, (6, 8))
    write_save(folder / "game.json", saved(match))
    assert open_save(folder / "game.json").game.world == match.game.world
    write_changed(loaded, folder / "copy.toml")
    assert "# vale shoot gate-guard" in load_scenario("copy").scenario.file.plans[0].orders


def test_a_copy_and_a_changed_id_keep_a_plan(folder):
    write(folder / "job.toml", SCENARIO + PLAN)
    loaded = load_scenario("job", ["figures.gate-guard.present=false"])
    write_changed(loaded, folder / "copy.toml")
    assert load_scenario("copy").scenario.file.plans == loaded.scenario.file.plans
    tree = renamed(loaded.scenario.system, Document.read(folder / "job.toml").data, ("figures", 0, "id"), "eve")
    assert tree["plans"][0]["orders"] == "turn 1\neve move 6,8  # vale\neve shoot gate-guard\n"


def test_a_kept_game_is_added_to_the_users_own_file_once(folder):
    write(folder / "job.toml", f"# Mine.\n{SCENARIO}")
    match, other = (game_of(load_scenario("job", ["turn_limit=2"]), bot) for bot in ("careful", "random"))
    write_save(folder / "game.json", saved(other))
    for each in (match, match, resumed(open_save(folder / "game.json"))):
        assert keep_as_plan(each).name == "job.toml"
    file = load_scenario("job").scenario.file
    assert [plan.orders for plan in file.plans] == [orders_of(m.scenario, m.game).strip() for m in (match, other)]
    assert len({plan.name for plan in file.plans}) == 2 and file.turn_limit == 6
    assert (folder / "job.toml").read_text("utf-8").startswith(f"# Mine.\n{SCENARIO}")


def test_a_shipped_scenario_is_copied_to_keep_games():
    before = (SHIPPED / "scenarios" / "first-night.toml").read_bytes()
    loaded = shipped("first-night").changed(["turn_limit=2"])
    paths = {keep_as_plan(game_of(loaded, bot)) for bot in ("careful", "random")}
    assert paths == {home() / "scenarios" / "first-night-plans.toml"}
    copy = load_scenario("first-night-plans")
    assert len(copy.scenario.file.plans) == 2 and copy.title == f"{loaded.title} (with plans)"
    assert (SHIPPED / "scenarios" / "first-night.toml").read_bytes() == before
