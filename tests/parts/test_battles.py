"""Battles, in every system that has a map: deploying, the initiative, holding ground, and the decision."""

import pytest

from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.world import Table
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.toml_writer import fresh_text
from skirmish.generator.missions import SYSTEMS
from skirmish.play.autosaves import saved
from skirmish.systems import system_named
from tests.games import bots, people

FIGURES = {
    "spy-skirmish": {"rank": "agent", "weapons": ["smg"]},
    "heist": {"weapons": ["UMP 45"]},
    "covert-ops": {"score": 50, "weapons": ["Rifle"]},
    "pointman": {"npc": "thug"},
    "psirarchy": {"role": "agent", "pk": 1},
}
MAP = {
    "size": [21, 9],
    "walls": [{"points": [[5, 0], [5, 6]]}, {"points": [[16, 3], [16, 9]]}],
    "zones": [
        {"id": "west", "rect": [0, 0, 4, 9]},
        {"id": "east", "rect": [17, 0, 4, 9]},
        {"id": "yard", "rect": [8, 2, 5, 5]},
    ],
}
CAMPS = {"ann": (1.5, 1.5), "abe": (1.5, 3.5), "bea": (19.5, 7.5), "bob": (19.5, 5.5)}
each_system = pytest.mark.parametrize("system", SYSTEMS)


def sides_of(system):
    return list(system_named(system).sides)


@pytest.fixture
def battle(tmp_path):
    """Those whose names begin with A are on the first side."""

    def load(system="spy-skirmish", places=CAMPS, **more):
        first, second = sides_of(system)
        figures = [
            {"id": who, "side": first if who[0] == "a" else second, "at": list(at), **FIGURES[system]}
            for who, at in places.items()
        ]
        deploy = {"deploy": {first: "west", second: "east"}} if places is CAMPS else {}
        data = {"format": 1, "system": system, "turn_limit": 8, "battle": deploy, "figures": figures} | more
        path = tmp_path / "battle.toml"
        path.write_text(fresh_text({k: v for k, v in data.items() if v is not None} | {"map": MAP}), "utf-8")
        return load_scenario(str(path))

    return load


def holds(system, turns=2):
    return [{"id": side, "side": side, "kind": "hold", "target": "yard", "turns": turns} for side in sides_of(system)]


def asked(match):
    match.play()
    return match.waiting


def idled(loaded):
    """The game, if nobody does anything."""
    match = people(loaded, 1, *loaded.scenario.sides)
    while asked(match):
        match.give(Order(PASS))
    return match.game.world


@each_system
def test_each_side_deploys_on_its_own_ground_and_in_secret(battle, system):
    loaded, (first, second) = battle(system, rules={"fog": True}), sides_of(system)
    match = people(loaded, 1, first, second)
    assert asked(match).figure == "ann"
    assert "outside the ground" in match.waiting.refusal(Order("deploy", points=((10.5, 4.5),)))
    match.give(Order("deploy", points=((3.5, 7.5),)))
    assert asked(match).figure == "abe"
    match.give(Order("deploy", points=((3.5, 7.5),)))
    pieces = (asked(match) and match.game.world).pieces
    assert pieces["ann"].at == (3.5, 7.5) != pieces["abe"].at
    match.give(Order(PASS))
    assert asked(match).figure == "bea"
    assert set(loaded.scenario.view(match.game.world, second).pieces) == {"bea", "bob"}
    match.give(Order("ready"))
    assert asked(match)
    assert match.game.world.turn == 1


@each_system
def test_either_side_may_go_first(battle, system):
    loaded, firsts = battle(system, {"ann": (1.5, 1.5), "bea": (19.5, 7.5)}), set()
    for seed in range(8):
        firsts.add(asked(people(loaded, seed, *loaded.scenario.sides)).seat)
    assert firsts == set(loaded.scenario.sides)


@each_system
def test_ground_is_held_by_the_side_with_more_figures_on_it(battle, system):
    places = {"ann": (8.5, 2.5), "bea": (12.5, 6.5), "bob": (12.5, 4.5)}
    world = idled(battle(system, places, objectives=holds(system)))
    assert (world.result, world.turn) == (sides_of(system)[1], 2)


def test_at_the_limit_the_score_decides_and_then_the_losses(battle):
    apart = {"ann": (8.5, 2.5), "bea": (19.5, 7.5)}
    loaded = battle(places=apart, objectives=holds("spy-skirmish", 5), turn_limit=2)
    world = idled(loaded)
    assert world.result == "agents"
    assert loaded.scenario.presenter.verdict(world).detail == "Time ran out, with 2 turns scored against 0."
    assert idled(battle(places=apart, turn_limit=2)).result == "draw"
    match = people(battle(places=apart | {"abe": (1.5, 1.5)}, turn_limit=1), 1, "agents", "antagonists")
    start = match.game.world
    fallen = start._replace(pieces={**start.pieces, "abe": start.pieces["abe"]._replace(status="dead")})
    match.game = type(match.game)(match.scenario, fallen)
    while asked(match):
        match.give(Order(PASS))
    assert match.game.world.result == "antagonists"


@each_system
@pytest.mark.parametrize("side", [0, 1])
def test_a_bot_on_either_side_brings_an_item_home(battle, system, side):
    ours, theirs = sides_of(system)[side], sides_of(system)[1 - side]
    goal = {"id": "grab", "side": ours, "kind": "deliver", "target": "case", "to": ("west", "east")[side], "turns": 2}
    places = {"ann": (1.5, 1.5), "bea": (19.5, 7.5)}
    loaded = battle(system, places, objectives=[goal], items=[{"id": "case", "at": [(2.5, 7.5), (18.5, 1.5)][side]}])
    match = people(loaded, 1, theirs)
    while asked(match):
        match.give(Order(PASS))
    assert (match.game.world.result, match.game.world.ledger.met) == (ours, ("grab",))


@each_system
def test_a_bot_deploys_and_takes_the_ground_and_the_game_can_be_saved(battle, system, tmp_path):
    first, second = sides_of(system)
    match = people(battle(system, objectives=holds(system), rules={"fog": True}), 2, first)
    while asked(match):
        match.give(Order(PASS))
    game = match.game
    assert any(entry.world.pieces["bea"].at != CAMPS["bea"] for entry in game.journal if not entry.world.turn)
    assert (game.world.result, game.world.ledger.met) == (second, (second,))
    write_save(tmp_path / "save.json", saved(match))
    assert read_save(tmp_path / "save.json").game.journal == game.journal


@each_system
def test_a_view_of_a_battle_gives_nothing_away(battle, system):
    """A world that is made up from a view looks the same to its side."""
    match = bots(battle(system, objectives=holds(system), rules={"fog": True}), 3)
    scenario = match.scenario
    while match.tick() and match.game.world.turn < 3:
        if isinstance(question := match.game.question, Choose):
            view = scenario.view(match.game.world, question.seat)
            again = scenario.view(scenario.sample(view, 1), question.seat)
            assert scenario.presenter.scene(again) == scenario.presenter.scene(view)


@each_system
def test_the_expert_sees_no_secrecy_to_keep_in_a_battle(battle, system):
    """Or under fog he would look ahead for the second side, and not for the first."""
    scenario = battle(system).scenario
    assert scenario.system.stealth.heat(Table(scenario.setting, scenario.start)) == 1


def test_a_psychic_shield_stops_one_hit_in_a_battle(battle):
    match = people(battle("psirarchy", {"ann": (8.5, 4.5), "bea": (9.5, 4.5)}), 1, "cell", "opposition")
    shielded, hits = asked(match).figure, []
    match.give(Order("psi", ("psychic-shield", "time=100")))
    while asked(match):
        strike = Order("strike", (shielded,))
        if match.waiting.figure != shielded and match.waiting.allows(strike):
            hits.append(match.game.world.pieces[shielded].hits)
            match.give(strike)
        else:
            match.give(Order(PASS))
    assert hits == [2, 2, 1]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"battle": None}, "can change sides only in a battle"),
        ({"battle": None, "objectives": holds("spy-skirmish")}, '"hold" is only for a battle'),
        ({"objectives": holds("spy-skirmish", 0)}, "for how many turns"),
        ({"battle": {"deploy": {"agent": "west"}}}, 'Did you mean "agents"'),
        ({"battle": {"deploy": {"agents": "wets"}}}, 'Did you mean "west"'),
        ({"battle": {"deploy": {"agents": "yard"}}}, "none of this side starts in"),
        ({"battle": {"deploy": {"agents": "west", "antagonists": "west"}}}, "at least 1″ apart"),
        ({"places": {"ann": (1.5, 1.5)}}, "needs both sides"),
    ],
)
def test_a_faulty_battle_is_refused(battle, more, words):
    with pytest.raises(BadInput) as refusal:
        battle(**more)
    assert any(words in message for message in refusal.value.messages)
