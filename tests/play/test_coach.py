"""A scenario's coach, and the first scenarios that he teaches."""

from random import Random

import pytest

from skirmish.editing.references import renamed
from skirmish.engine.questions import PASS, Order
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.coach import card_for
from skirmish.play.seats import bot_order
from skirmish.systems import SYSTEMS
from tests.games import TUTORIALS, people, shipped

YARD = """
format = 1
system = "spy-skirmish"
rules.fog = true
items = [{ id = "film", at = [50, 4] }]
objectives = [{ id = "steal", kind = "take", target = "film" }, { id = "away", kind = "escape", target = "gate" }]
figures = [{ id = "vale", rank = "agent", at = [2, 4] }, { id = "lurker", rank = "goon", at = [30, 11] }]

[map]
size = [60, 12]
walls = [{ points = [[0, 9], [60, 9]] }]
zones = [{ id = "gate", rect = [0, 0, 4, 9] }, { id = "yard", rect = [8, 0, 8, 9] }]

[[coach.lessons]]
title = "Walk"
until = ["vale in yard"]
cues = [{ order = "vale move 12,4", say = "Press {button}, {name}." }]

[[coach.lessons]]
title = "Steal"
until = ["film.holder = vale"]
cues = [{ when = ["vale.x >= 8"], order = "vale move 49,4", say = "Go on." }]

[[coach.lessons]]
title = "Leave"
cues = [{ when = ["not vale is running"], order = "vale move 2,4", say = "Come back." }]

[[coach.asides]]
title = "A secret"
when = ["lurker.x > 0"]
say = "There he is."
"""


@pytest.fixture
def yard(tmp_path):
    def load(old="", new="", *changes):
        (path := tmp_path / "yard.toml").write_text(YARD.replace(old, new), "utf-8")
        return load_scenario(str(path), changes)

    return load


def card_of(match):
    match.play()
    question = match.waiting
    return question and card_for(match.scenario, match.scenario.view(match.game.world, question.seat), question)


def test_he_moves_on_when_it_is_done_and_goes_back_with_an_undo(yard):
    match = people(yard(), 1)
    first = card_of(match)
    assert (first.title, first.lesson, first.lessons, first.at) == ("Walk", 0, 3, (12, 4))
    assert first.words(["Move"]) == "Press “Move”, {name}."
    match.give(Order("move", points=((5, 2),)))
    assert card_of(match).title == "Walk"
    match.give(Order("move", points=((10, 2),)))
    assert card_of(match).title == "Steal"
    match.undo()
    assert card_of(match).title == "Walk"


def test_a_long_move_is_cut_short_and_a_later_lesson_ends_the_earlier(yard):
    match = people(yard("at = [2, 4]", "at = [12, 4]"), 1)
    assert card_of(match).at == pytest.approx((32, 4), abs=0.1)
    match = people(yard("at = [2, 4]", "at = [45, 4]"), 1)
    assert card_of(match).title == "Walk"
    match.give(Order("move", points=((49, 4),)))
    assert card_of(match).title == "Leave"


def test_he_knows_only_what_the_side_can_see_and_coaches_only_the_first(yard):
    assert card_of(people(yard(), 1)).title == "Walk"
    assert card_of(people(yard("", "", "rules.fog=false"), 1)).say == "There he is."
    assert card_of(people(yard("", "", "alarm=true"), 1, "antagonists")) is None


def test_what_a_change_has_taken_away_is_left_out(yard):
    assert card_of(people(yard("", "", "rules.fog=false", "figures.lurker.present=false"), 1)).title == "Walk"


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("vale in yard", "vale in yarn", 'Did you mean "yard"'),
        ("film.holder =", "film.holdr =", 'Did you mean "film.holder"'),
        ("vale.x >= 8", "vale.x >= far", ">= compares numbers"),
        ("vale.x >= 8", "whenever", '"whenever" is not a condition'),
        ("vale move 12,4", "vale mvoe 12,4", 'Did you mean "move"'),
        ("vale move 12,4", "turn 2", "an order is a figure and what he does"),
        ('order = "vale move 12,4", ', "", "names the button of an order"),
        ('until = ["vale in yard"]', "", "it would never end"),
        ('when = ["lurker.x > 0"]', "", "it would hide every lesson"),
    ],
)
def test_a_fault_is_told_with_its_line(yard, old, new, error):
    with pytest.raises(BadInput, match=rf"yard\.toml, line \d+.*coach.*{error}"):
        yard(old, new)


def test_the_editor_renames_what_he_names(yard):
    loaded = yard()
    tree = loaded.document.data | {"map": loaded.map_document.data}
    for place, name in ((("figures", 0, "id"), "ada"), (("map", "zones", 1, "id"), "court")):
        tree = renamed(loaded.scenario.system, tree, place, name)
    walk, steal, _ = tree["coach"]["lessons"]
    assert (walk["until"], steal["until"]) == (["ada in court"], ["film.holder = ada"])
    assert steal["cues"] == [{"when": ["ada.x >= 8"], "order": "ada move 49,4", "say": "Go on."}]


def test_each_game_has_one_first_scenario():
    assert sorted(shipped(name).scenario.system.id for name in TUTORIALS) == sorted(SYSTEMS)


def follow(name, seed, strays=()):
    """The result of doing as the coach says, but for some orders, which are given at random."""
    match, titles = people(shipped(name), seed), []
    while card := card_of(match):
        order, question = card.order or Order(PASS), match.waiting
        if len(titles) in strays:
            order = bot_order(match.scenario, dict.fromkeys(match.seats, "random"), seed, match.game.world, question)
        match.give(order)
        titles.append(card.title)
    return match.game.world.result == next(iter(match.seats)), titles


@pytest.mark.parametrize("name", TUTORIALS)
def test_doing_as_he_says_wins_in_a_few_orders_and_meets_every_lesson(name):
    games = [follow(name, seed) for seed in range(3)]
    assert all(won for won, _ in games)
    assert sorted(len(titles) for _, titles in games)[1] <= 20
    taught = {title for _, titles in games for title in titles}
    assert {lesson.title for lesson in shipped(name).scenario.file.coach.lessons} <= taught


@pytest.mark.parametrize("name", TUTORIALS)
def test_he_still_leads_to_a_win_after_a_stray_order(name):
    assert sum(follow(name, seed, {Random(seed).randrange(6)})[0] for seed in range(3)) >= 2
