"""The names on a map, as English."""

import pytest

from skirmish.engine.events import Noted
from skirmish.play.story import log_line
from skirmish.rules.phrases import at_place, common_noun, door_name, to_place
from tests.spy.positions import Position, agent, zone


@pytest.mark.parametrize(
    "words",
    [
        "in the Study",
        "on the Terrace",
        "at the Van",
        "in the Car park",
        "in Security",
        "in the Security room",
        "in Room 12",
        "on Heron Lake",
        "in The Red Lion",
        "in the 書斎",
    ],
)
def test_a_place_has_its_own_preposition_and_article(words):
    assert at_place(words[3:].removeprefix("the ")) == words


def test_a_room_that_is_labelled_with_its_occupant_is_his_room():
    assert (to_place("Curator"), to_place("Tellers")) == ("to the Curator’s room", "to the Tellers’ room")


@pytest.mark.parametrize(
    ("which", "name"),
    [
        ("door-2", "second door"),
        ("door23", "23rd door"),
        ("door-112", "112th door"),
        ("door", "door"),
        ("", "door"),
        ("vault", "vault door"),
        ("side-gate", "side gate"),
        ("room-2", "room 2 door"),
    ],
)
def test_a_door_with_no_name_is_called_by_its_id(which, name):
    assert door_name(which) == name


def test_a_numbered_thing_can_follow_the_article():
    assert (common_noun("terminal-3"), common_noun("b52")) == ("third terminal", "b52")


def test_a_move_says_where_to_or_else_which_way():
    table = Position(agent(5, 5), zones=[zone("van", 8, 0, 8, 10) | {"name": "Van"}])
    log = table.play("vale move 10,5", "vale move 14,5").log
    assert [line for line in log if "moves" in line] == ["Vale moves 5″ to the Van", "Vale moves 4″ east"]


def test_a_line_is_stopped_before_its_detail():
    lines = [log_line(Noted(text=text, detail="So.")) for text in ("He wanders 6″", "“You there!”")]
    assert lines == ["He wanders 6″. So.", "“You there!” So."]
