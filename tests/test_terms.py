"""Every stat, trait, piece of kit and state that a shipped scenario or a builder shows has an explanation."""

import re
from itertools import islice

import pytest

from skirmish.engine.forms import PickForm
from skirmish.engine.questions import PASS, Order
from skirmish.play.terms import Glossary
from skirmish.systems import SYSTEMS
from skirmish.ui.dialogs.forms import spoken
from tests.games import SCENARIOS, TUTORIALS, bots, choices, people, shipped

PLAIN = re.compile(r"In .*|Kit|Bill|To spend|Name|Man|Woman")
"""Words that need no explaining: a form's plain labels, and which car someone is in."""
BUILDERS = {
    "first-night": ["deployment.team=true"],
    "first-mercantile": [],
    "night-freight": ["build.abilities=rolled", "rules.hit_locations=true"],
    "harbour-run": ["build.abilities=fixed", "build.kit=money"],
    "heron-lake": ["build=true"],
    "cold-reading": ["build=true"],
}


def unexplained(stage, words):
    glossary = Glossary(stage.system.id)
    return {each for each in words if each and not glossary.find(each) and not PLAIN.fullmatch(each)}


def on_cards(stage, world):
    for sheet in stage.presenter.scene(world).sheets:
        yield from (entry[0] for entry in (*sheet.stats, *sheet.bars))
        for line in (sheet.traits, sheet.kit, sheet.state):
            yield from re.split(r" · |\n", line)


@pytest.mark.parametrize("name", SCENARIOS)
def test_all_that_is_on_the_cards_and_in_the_options_is_explained(name):
    for stage in shipped(name).scenario.stages:
        options = (each.label for each in stage.tuning.choices() if not each.key.startswith("next"))
        assert not unexplained(stage, [*on_cards(stage, stage.start), *options])


@pytest.mark.parametrize("name", TUTORIALS)
def test_the_states_of_a_wild_game_are_explained(name):
    match, words = bots(shipped(name), 1, "random"), set()
    for _ in islice(choices(match), 40):
        words.update(on_cards(match.scenario, match.game.world))
    assert not unexplained(match.scenario, words)


def forms_of(match):
    """Those of the set-up, going into each builder for as long as it takes what it first offers."""
    for _ in range(4):
        match.play()
        question = match.waiting
        if match.game.world.turn:
            return
        yield from (option.pick for option in question.options() if isinstance(option.pick, PickForm))
        build = Order("build")
        match.give(build if question.allows(build) else Order(PASS))


@pytest.mark.parametrize(("name", "changes"), BUILDERS.items())
def test_all_that_a_builder_offers_is_explained(name, changes):
    match, words = people(shipped(name, *changes), 1), []
    glossary = Glossary(match.scenario.system.id)
    for form in forms_of(match):
        words += [field.label for field in form.fields if not (field.note or field.choices)]
        words += [spoken(choice, glossary) for field in form.fields for choice, effect in field.choices if not effect]
        words += [row.label for row in form.review(form.draft).rows if row.value]
    names = {piece.name for piece in match.game.world.pieces.values()}
    assert words
    assert not unexplained(match.scenario, set(words) - names)


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_meaning_is_a_few_whole_sentences_and_its_term_is_found(system):
    glossary = Glossary(system)
    for term, meaning in glossary.meanings().items():
        assert re.fullmatch(r"[^a-z{}][^{}]{8,220}\.", meaning), term
        assert [found.words for found in glossary.find(term)] == [term]


@pytest.mark.parametrize(
    ("system", "text", "meaning"),
    [
        ("psirarchy", "TP", "Telepathy."),
        (
            "psirarchy",
            "Thief (used)",
            "An ordinary Talent. Once in a mission, within 5.5″ and in sight, it opens a lock.",
        ),
        ("covert-ops", "2D+3", "Roll 2 ten-sided dice, add them up, and add 3."),
        ("covert-ops", "Ruger SR22 10/10", "It does 2D−1 damage out to Medium range, and holds 10 rounds."),
        ("covert-ops-chase", "Car DR 20", "The car’s armor."),
        ("heist", "1d6+3", "Roll a die with 6 sides, and add 3."),
        ("pointman", "Uzi", "It does 3d6+1 damage plus the margin of the hit, out to Medium range."),
        ("spy-skirmish", "Silenced SMG", "A d6 plus Cool must reach 3 within 10″, 5 within 30″, or 9 within 50″."),
    ],
)
def test_meanings_take_their_numbers_from_the_book(system, text, meaning):
    (term,) = Glossary(system).find(text)
    assert term.meaning.startswith(meaning)


@pytest.mark.parametrize(
    ("system", "text"),
    [("covert-ops", "Dr No waits a long time"), ("pointman", "Close door, and drive"), ("heist", "Con keys")],
)
def test_ordinary_words_are_not_terms(system, text):
    assert not Glossary(system).find(text)
