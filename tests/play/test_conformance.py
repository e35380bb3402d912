"""What must hold of every system and every shipped scenario."""

import os
import subprocess
import sys
from fractions import Fraction
from itertools import islice, product

import pytest

from skirmish.engine.forms import PickForm
from skirmish.engine.odds import interval, spread
from skirmish.engine.questions import PASS, Order, PickTarget
from skirmish.engine.values import Refused, percent
from skirmish.engine.world import Step
from skirmish.files.saves.file import read_save, write_save
from skirmish.play.autosaves import first_difference, saved
from skirmish.play.forecast import forecast
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders, bot_order, seating
from skirmish.play.story import log_lines
from tests.games import ONE_OF_EACH, SCENARIOS, bots, choices, scenarios_of, shipped

every_scenario = pytest.mark.parametrize("name", SCENARIOS)
every_game = pytest.mark.parametrize("name", ONE_OF_EACH)


@every_scenario
def test_it_has_a_briefing_and_no_warnings(name):
    loaded = shipped(name)
    assert loaded.scenario.file.briefing
    assert loaded.warnings() == []


@pytest.mark.parametrize(("name", "bot"), [*product(SCENARIOS, ["careful"]), *product(ONE_OF_EACH, ["random"])])
def test_play_ends_with_a_graded_result(name, bot):
    for seed in range(1 if bot == "random" else 2):
        match = bots(shipped(name), seed, bot)
        match.play()
        world = match.game.world
        assert world.over
        assert world.turn <= sum(stage.file.turn_limit for stage in match.scenario.stages)
        assert match.scenario.presenter.verdict(world).title


@every_scenario
def test_the_careful_bot_can_win_it(name):
    def wins(seed):
        match = bots(shipped(name), seed)
        match.play()
        return match.game.world.result == next(iter(match.scenario.sides))

    assert any(wins(seed) for seed in range(20))


@every_scenario
def test_every_offered_option_is_accepted_and_previewed(name):
    match, tried = bots(shipped(name), 1), 0
    for question in islice(choices(match), 0, 90, 2):
        view = match.scenario.view(match.game.world, question.seat)
        for option in (option for option in question.options() if not option.barred):
            if isinstance(option.pick, PickTarget):
                orders = [(Order(option.verb, (t.id, *option.words)), t.barred) for t in option.pick.targets]
            elif isinstance(option.pick, PickForm):
                orders = [(Order(option.verb, (*option.words, *option.pick.words(option.pick.draft))), "")]
            else:
                orders = [(Order(option.verb, option.words), "")] * (option.pick is None)
            for order, barred in orders:
                assert question.refusal(order) == barred
                assert match.scenario.presenter.preview(view, question, order).refusal == barred
                tried += 1
    assert tried


@every_scenario
def test_a_refusal_changes_nothing(name):
    match, untouched = bots(shipped(name), 2), bots(shipped(name), 2)
    for question in choices(match):
        before = (match.game.world, match.game.position)
        for answer in (Order("levitate"), Order(min(question.verbs), ("nobody",), ((-50.0, -50.0),)), (3,)):
            if isinstance(answer, Order) and not question.refusal(answer):
                continue
            with pytest.raises(Refused):
                match.game.answer(answer)
        assert (match.game.world, match.game.position) == before
    untouched.play()
    assert match.game.journal == untouched.game.journal


@every_game
def test_a_fork_and_a_save_equal_the_original_and_play_on_alike(name, tmp_path):
    match, twins = bots(shipped(name), 3), []
    while match.tick():
        if match.game.question and len(match.game.journal) >= 21 * len(twins) ** 2:
            write_save(tmp_path / "game.json", saved(match))
            save = read_save(tmp_path / "game.json")
            for game in (match.game.fork(), save.game):
                game.advance()
                assert (game.journal, game.position) == (match.game.journal, match.game.position)
                assert game.question.key == match.game.question.key
            twins.append(Match(save.loaded, save.seats, save.seed, game=save.game))
    for twin in (twins[0], twins[-1]):
        twin.play()
        assert twin.game.journal == match.game.journal
    assert first_difference(match.game) is None


@every_game
def test_a_game_is_the_same_in_another_process(name, tmp_path):
    path = tmp_path / "game.json"
    command = [sys.executable, "-m", "skirmish", "run", name, "--seed", "4", "--save", str(path)]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "4242"})
    match = bots(shipped(name), 4)
    match.play()
    theirs = read_save(path).game
    assert theirs.journal == match.game.journal
    assert log_lines(theirs.events()) == log_lines(match.game.events())


@every_scenario
def test_odds_sum_to_one_and_agree_with_sampled_play(name):
    loaded, games = shipped(name), 300
    if name == "room-service":  # Three wandering civilians are past counting; one is not.
        loaded = shipped(name, "figures.countess.present=false", "figures.bellboy.present=false")
    if loaded.scenario.system.id == "heist":  # So is the money that a whole crew rolls.
        loaded = shipped(name, "plan.market=false")
    if loaded.scenario.system.id == "covert-ops-chase":  # And so are the cities that can be rolled.
        loaded = shipped(name, "chart.seed=1")
    seats = seating(loaded.scenario, others=ORDERS)
    exact = forecast(loaded, seats, Orders(), 1, 0)
    assert exact.games == 0
    assert exact.unexplored < 1e-6 if loaded.scenario.system.id == "pointman-chase" else not exact.unexplored
    ends = []
    for seed in range(games):
        match = Match(loaded, seats, seed)
        match.play(1)
        ends.append(loaded.scenario.facts(match.game.world))
    for fact, chances in exact.facts.items():
        if fact in ends[0] and fact in loaded.scenario.facts(loaded.scenario.start):
            assert sum(chances.values()) == 1 - exact.unexplored
            for value, chance in chances.items():
                low, high = interval(sum(end[fact] == value for end in ends), games)
                assert low - 0.06 <= chance <= high + 0.06, (fact, value)


@pytest.mark.parametrize("name", scenarios_of("spy-skirmish"))
def test_a_move_preview_gives_the_odds_that_the_whole_turn_would(name):
    """The preview runs the Guards one at a time; here they are all forked together."""
    checked = 0
    for seed in range(3):
        match = bots(shipped(name), seed)
        for question in choices(match):
            world = match.game.world
            if question.key != "move" or world.ledger.alarm:
                continue
            order = bot_order(match.scenario, match.seats, seed, world, question)
            if order.verb not in ("move", PASS) or match.scenario.fog:
                continue
            shown = match.scenario.presenter.preview(match.scenario.view(world, question.seat), question, order)

            def decide(_, asked, note, order=order):
                return (order if note is None else Order(PASS)), True

            guards = [f for f in world.pieces.values() if f.side == "antagonists" and f.status == "active"]
            moves = [Step("guard_move", (f.id,)) for f in sorted(guards, key=lambda f: -f.brains)]
            now, later = (
                spread(match.scenario, world._replace(agenda=(world.agenda[0], *rest)), decide).chance(
                    lambda w: w.ledger.alarm
                )
                for rest in ((), moves)
            )
            assert (shown.danger, shown.headline) == (now, percent(now or later))
            assert sum((share.chance for share in shown.bar), Fraction(0)) == later
            checked += 1
    assert checked or shipped(name).scenario.fog
