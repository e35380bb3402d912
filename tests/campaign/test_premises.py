"""A book's own stories are drawn so seldom that a fault in one could wait for a finale."""

import pytest

from skirmish.campaign.books import SYSTEMS
from skirmish.campaign.terms import terms_of
from skirmish.generator.missions import shapes_of
from skirmish.generator.missions.books import words_of
from skirmish.generator.missions.layout import SECOND_JOBS


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_premise_has_a_shape_of_its_book_and_words_for_a_second_objective(system):
    for premise in (each for kind in terms_of(system).kinds.values() for each in kind.premises):
        assert premise.shape in shapes_of(system), premise.titles
        has_words = premise.second or words_of(system).seconds.get(premise.shape)
        assert has_words or premise.shape not in SECOND_JOBS, premise.titles
