"""In every system: a seat is handed nothing that holds a secret, and its view can be played on and sampled."""

import gc
from itertools import islice
from types import FunctionType, ModuleType

import pygame
import pytest

from skirmish.draw.tabletop import picture
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Order, PickTarget
from skirmish.geometry.board import Board
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.games import SCENARIOS, TUTORIALS, advice, bots, choices, shipped

EVERY = 7
LOOKS = 8


def with_secrets(name):
    return shipped(name, "rules.fog=true") if shipped(name).scenario.system.mapped else shipped(name)


def some_choices(match):
    """A few of the questions of a game's turns, spread over it."""
    in_play = (question for question in choices(match) if match.game.world.turn)
    return islice(in_play, 0, EVERY * LOOKS, EVERY)


def is_a_go(scenario, world, question):
    """Whether it is the first thing that a step asks, of a figure whose go it is."""
    activation = getattr(scenario.at(world).setting, "activation", None)
    return question.key in activation.keys if activation else question.key == "drive"


def asked_in(loaded, world, seed):
    match = Match(loaded, seating(loaded.scenario), seed, game=Game(loaded.scenario, world))
    match.game.advance()
    return match


def buttons(question):
    options = question.options()
    return [(*o[:4], *o[5:8], o.pick.targets if isinstance(o.pick, PickTarget) else None) for o in options]


def pixels(scenario, view):
    drawn = picture(scenario.at(view).board, scenario.presenter.scene(view), (120, 120))
    return pygame.image.tobytes(drawn, "RGB")


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_sample_looks_like_its_view_and_gives_the_seat_the_same_of_everything(name):
    """A sample has other secrets than the real world, so whatever differs between the two is a leak."""
    loaded, compared = with_secrets(name), 0
    scenario, match = loaded.scenario, bots(loaded, 5)
    for number, question in enumerate(some_choices(match)):
        world = match.game.world
        view = scenario.view(world, question.seat)
        imagined = scenario.sample(view, number)
        assert imagined == scenario.sample(view, number)
        assert scenario.view(imagined, question.seat) == view
        assert set(imagined.pieces) >= set(scenario.at(world).start.pieces) & set(world.pieces)
        if match.game.position.answers or not is_a_go(scenario, world, question):
            continue
        twin = asked_in(loaded, imagined, match.seed)
        other = twin.game.question
        assert (other.figure, other.key, other.prompt) == (question.figure, question.key, question.prompt)
        assert buttons(other) == buttons(question)
        assert list(other.candidates()) == list(question.candidates())
        order = advice(match, question)
        assert advice(twin, other) == order
        for tried in (order, Order(PASS)):
            assert scenario.presenter.preview(view, other, tried) == scenario.presenter.preview(view, question, tried)
        if not compared:
            assert pixels(scenario, scenario.view(imagined, question.seat)) == pixels(scenario, view)
        compared += 1
    assert compared


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_view_and_a_sample_can_be_played_on(name):
    loaded = with_secrets(name)
    scenario, match = loaded.scenario, bots(loaded, 6)
    for number, question in enumerate(islice(some_choices(match), 0, None, 3)):
        view = scenario.view(match.game.world, question.seat)
        assert not view.over
        for world in (view._replace(viewer=""), scenario.sample(view, number)):
            later = Match(loaded, seating(scenario, others="random"), number, game=Game(scenario, world))
            later.play(1)
            assert later.game.world.has_ended(view.turn)


def held_by(*roots):
    """Every object that can be reached from some others, short of the map and the program itself."""
    found, waiting = {}, list(roots)
    while waiting:
        thing = waiting.pop()
        if id(thing) in found or isinstance(thing, Board | type | ModuleType | str):
            continue
        found[id(thing)] = thing
        if isinstance(thing, FunctionType):
            waiting += [cell.cell_contents for cell in thing.__closure__ or ()]
        else:
            waiting += gc.get_referents(thing)
    return found.values()


def points_in(*roots):
    pairs = (thing for thing in held_by(*roots) if isinstance(thing, tuple | list) and len(thing) == 2)
    return {tuple(pair) for pair in pairs if all(isinstance(part, int | float) for part in pair)}


@pytest.mark.parametrize(
    "name", [name for name in sorted({*SCENARIOS} - {*TUTORIALS}) if shipped(name).scenario.system.mapped]
)
def test_nothing_that_a_seat_is_handed_holds_a_place_that_its_view_hides(name):
    """Of unseen figures, their patrols, cameras, traps and things yet to be found, as they start."""
    # A setting of its own, since bots keep their answers there, under the views that they have met in other games.
    loaded = shipped(name).changed(["rules.fog=true"])
    scenario, match = loaded.scenario, bots(loaded, 7)
    question = next(q for q in choices(match) if match.game.world.turn and is_a_go(scenario, match.game.world, q))
    world = match.game.world
    view = scenario.view(world, question.seat)
    setting = scenario.setting_for(view)
    secret = points_in(world, scenario.start) - points_in(view) - {(0, 0)}
    own = points_in([figure for figure in scenario.start.pieces.values() if figure.side == question.seat])
    # Dark and restricted ground is no secret, though someone may be standing on it.
    ground = [value for value in vars(setting).values() if isinstance(value, frozenset)]
    ground += [list(getattr(setting, "restricted", ()))]
    assert secret
    assert not (secret - own - points_in(ground)) & points_in(setting, question)
    assert not setting.triggers
