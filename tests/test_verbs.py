"""The ready-made kinds of verb."""

import pytest

from skirmish.engine.questions import Order, PickPoint
from skirmish.engine.values import Refused
from skirmish.rules.verbs import Grammar, Offer, candidates_of, needing, options_of, simple_verb


def check_grenade(table, kit):
    if "grenade" not in kit:
        raise Refused("He has no grenade")


THROW = needing(
    check_grenade,
    simple_verb(
        Grammar("throw 1,1", points=(1, 1)),
        Offer("Throw", "bomb", ""),
        lambda table, kit, order: order.points,
        aims=lambda table, kit: [(1, 2), (3, 4)],
    ),
)


def test_an_aimed_verb_picks_a_point_and_has_a_candidate_for_each_aim():
    assert [option.pick for option in options_of(None, ["grenade"], THROW)] == [PickPoint()]
    assert [str(order) for order in candidates_of(None, ["grenade"], THROW)] == ["throw 1,2", "throw 3,4"]
    assert THROW.accept(None, ["grenade"], Order("throw", points=((1, 2),))) == ((1, 2),)


def test_without_what_it_needs_a_verb_has_no_button_or_candidate_and_is_refused():
    assert not list(options_of(None, [], THROW))
    assert not list(candidates_of(None, [], THROW))
    with pytest.raises(Refused, match="no grenade"):
        THROW.accept(None, [], Order("throw", points=((1, 2),)))
