"""The dial and the previews: they agree with the rules, and betray nothing."""

import pytest

from skirmish.engine.dice import ScriptedDice
from skirmish.engine.events import Event
from skirmish.engine.questions import Order, PickTarget
from skirmish.engine.scene import Ring
from tests.games import bots, people, shipped
from tests.positions import wall, zone
from tests.psirarchy.positions import EMPTY, FULL, PARTITION, agent, bystander, operation, seen_by, watcher


class Go:
    """The first question put to a person who plays the cell."""

    def __init__(self, table, dice=FULL):
        self.match, self.scenario = people(table.loaded, 0), table.scenario
        self.match.dice = ScriptedDice(dice)
        self.match.play()

    @property
    def view(self):
        return self.scenario.view(self.match.game.world, "cell")

    @property
    def options(self):
        return {option.label: option for option in self.match.waiting.options()}

    def preview(self, verb, *words, points=()):
        return self.scenario.presenter.preview(self.view, self.match.waiting, Order(verb, words, points))


def test_the_dial_prices_every_step_and_draws_the_reach():
    go = Go(operation(agent(tp=1, talents=["mind scan"]), watcher()), (1, 1, 0, 0))
    dial = go.options["Mind Scan"].dial(Order("psi", ("mark", "mind-scan")))
    distance, time, _ = dial.knobs
    assert [notch.price for notch in distance.notches] == ["free", "free", "1 pt", "2 pts", "3 pts"]
    assert (distance.at, [notch.dear for notch in time.notches]) == (2, [False, False, True])
    assert Ring((15, 10), 6, "route") in dial.marks


def test_every_notch_costs_what_it_says():
    table = operation(agent(), watcher(at=(16, 10)))
    for knob in Go(table).options["Mind Scan"].dial(Order("psi", ("mark", "mind-scan"))).knobs[:2]:
        for notch in knob.notches:
            spent = 8 - table.play(f"ana psi mind-scan mark {notch.word}", dice=FULL).ana.points
            assert notch.price.startswith(f"{spent} pt")


def test_the_chance_of_burning_out_is_shown_and_is_that_of_the_rules():
    table = operation(agent(stress=4), watcher())
    shown = Go(table).preview("psi", "mark", "mind-scan", "push=3")
    assert shown.perils[0].chance == table.odds("ana psi mind-scan mark push=3")["ana.burnouts"][1]
    assert (shown.tag, shown.rows[-1].value) == ("100% works · 26% burns out", "26%")


def test_a_move_s_preview_knows_a_watcher_s_next_move_only_once_it_is_read():
    go = Go(operation(agent(), watcher(at=(29, 10), patrol=[[29, 10], [29.5, 10], [29.5, 10.5], [21, 10.5]])))
    assert go.preview("move", points=((16.0, 10.0),)).headline == "Unseen"
    go.match.give(Order("psi", ("mind-scan", "mark")))
    go.match.play()
    assert go.preview("move", points=((16.0, 10.0),)).tag.endswith("noticed after they move")


def test_worlds_that_differ_only_in_secrets_look_alike():
    def shown(x):
        keys = {"cameras": [{"id": "eye", "at": [x, 12], "facing": 270}], "items": [{"id": "film", "at": [x, 5]}]}
        hidden = watcher(at=(x, 10), facing=270, patrol=[[x, 10], [x, 20]])
        go = Go(
            operation(
                agent(), hidden, bystander(), zones=[zone("den", 20, 0, 28, 9) | {"name": "Den"}], **keys, **PARTITION
            )
        )
        tiles = [(o.label, o.barred, o.pick if isinstance(o.pick, PickTarget) else None) for o in go.options.values()]
        powers = [("neuro-location", "mark"), ("dowsing",), ("mind-scan", "mark"), ("pyrokinesis", "eye")]
        return go.view, go.scenario.presenter.scene(go.view), tiles, [go.preview("psi", *words) for words in powers]

    assert shown(22) == shown(40)


def test_the_other_side_s_log_has_no_powers_or_dice():
    table = operation(agent(), watcher(knows=["gate"], at=(16, 14), facing=180), **PARTITION)
    game = table.play("ana psi mental-probe mark push=1; ana move 14,10", dice=(*FULL, 0))
    told = (table.scenario.witnessed(game.world, game.world, event, "opposition") for event in game.events(Event))
    assert [event.text for event in told if event] == ["Turn 1", "Ana moves 1″ west"]


@pytest.mark.parametrize("name", ["cold-reading", "the-ledger", "kingmaker"])
def test_random_play_can_always_be_shown_to_both_sides(name):
    for seed in range(3):
        match = bots(shipped(name), seed, "random")
        while match.tick():
            if not match.game.question:
                for side in match.scenario.sides:
                    sheets = match.scenario.presenter.scene(match.scenario.view(match.game.world, side)).sheets
                    assert any(sheet.side == side for sheet in sheets)


def out_of_sight_of_the_gate(**keys):
    walls = [*PARTITION["walls"], wall((10, 0), (10, 30))]
    return operation(agent(at=(5, 25)), bystander(), walls=walls, doors=PARTITION["doors"], **keys)


def test_the_cell_does_not_learn_of_a_door_that_a_silent_trigger_unlocks_out_of_its_sight():
    table = out_of_sight_of_the_gate(triggers=[{"when": {"event": "start", "delay": 1}, "do": {"unlock": ["gate"]}}])
    game = table.play("", "", dice=FULL)
    assert (game.facts["gate.state"], seen_by(table, game).ledger.doors.state(0)) == ("closed", "locked")


def test_the_cell_knows_of_a_door_that_it_unbars_from_afar():
    table = out_of_sight_of_the_gate()
    game = table.play("ana psi remote-manipulation gate", "", dice=FULL)
    assert (game.facts["gate.state"], seen_by(table, game).ledger.doors.state(0)) == ("closed", "closed")


@pytest.mark.parametrize(("dice", "push"), [(FULL, ()), (EMPTY, ("push=3",))])
def test_a_bot_s_candidates_are_legal_settings_of_the_dial(dice, push):
    den = {"zones": [zone("den", 20, 0, 28, 9) | {"name": "Den"}], "items": [{"id": "film", "at": [40, 5]}]}
    question = Go(operation(agent(), watcher(at=(18, 10)), **den, **PARTITION), dice).match.waiting
    powers = [order for order in question.candidates() if order.verb == "psi"]
    assert Order("psi", ("mind-scan", "mark", *push)) in powers
    assert any(order.words[:2] == ("precognition", "time=100") for order in powers)
    assert any(order.words[0] == "remote-viewing" and order.points[0][0] > 20 for order in powers)
    assert not any(map(question.refusal, powers))


def test_a_sample_puts_a_goal_that_is_yet_to_be_found_somewhere_in_its_room():
    den = {"zones": [zone("den", 20, 0, 28, 9) | {"name": "Den"}], "items": [{"id": "film", "at": [40, 5]}]}
    go = Go(operation(agent(), bystander(), **den, **PARTITION))
    films = [go.scenario.sample(go.view, key).ledger.things[0] for key in range(5)]
    assert all(go.scenario.board.zones_at(film.at) == ("den",) and not film.holder for film in films)
    assert len({film.at for film in films}) > 1
