from datetime import date

import pytest

from skirmish.files.errors import BadInput
from skirmish.generator.codes import code_in, code_of, code_words, decoded, mark_of
from skirmish.generator.commissions import DRAFT_SEEDS, NOTCHES, RISKS, Ticket, seed_of_day
from skirmish.generator.difficulties import BANDS, CAREFUL_GAMES, Claim
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.places import KINDS

TICKET = Ticket("heist", None, 1234, 17, 35, Claim("fair", 131, 30))
CODE = code_of(TICKET, {})


@pytest.mark.parametrize("difficulty", BANDS)
def test_the_least_and_the_most_of_every_part_come_back(difficulty):
    most = Claim(difficulty, BANDS[difficulty].games, CAREFUL_GAMES)
    for ticket in (
        Ticket(SYSTEMS[0], None, 0, 0),
        Ticket(SYSTEMS[-1], KINDS[-1], DRAFT_SEEDS - 1, NOTCHES, RISKS[-1], most),
    ):
        assert decoded(code_of(ticket, {"name": difficulty})) == (ticket, mark_of({"name": difficulty}))


def test_it_may_be_typed_carelessly_or_pasted_with_its_sentence():
    careless = CODE.lower().replace("-", " ").replace("0", "O").replace("1", "l")
    assert decoded(f" {careless}\n").ticket == decoded(code_words(CODE)).ticket == TICKET
    assert code_in(f"Go quietly. {code_words(CODE)}\n") == CODE


def test_every_wrong_sign_and_every_swap_is_caught():
    signs = CODE.replace("-", "")
    wrong = {signs[:n] + other + signs[n + 1 :] for n in range(16) for other in "0123456789ABCDEFGHJKMNPQRSTUVWXYZé"}
    wrong |= {signs[:n] + signs[n + 1] + signs[n] + signs[n + 2 :] for n in range(15)}
    for code in wrong - {signs}:
        with pytest.raises(BadInput, match="mistyped"):
            decoded(code)
    with pytest.raises(BadInput, match="16 letters and digits, and that has 15"):
        decoded(signs[1:])


def test_a_days_seed_reads_as_its_date():
    assert seed_of_day(date(2027, 3, 9)) == 20270309
