"""Miniatures, portraits, what is drawn round them, and choosing a look with the mouse."""

from math import dist
from typing import get_args

import pygame
import pytest
from PIL import Image

from skirmish.draw.cast import miniature, portrait
from skirmish.draw.render_queue import finish_all
from skirmish.draw.tokens import tags_of
from skirmish.editing.draft import open_draft
from skirmish.editing.saving import save
from skirmish.engine.looks import SHAPES, Look, Pose
from skirmish.engine.scene import Token
from skirmish.files.likenesses import read_likeness
from skirmish.files.scenarios.loading import load_scenario
from skirmish.ui.dialogs.looks import PAGES
from skirmish.ui.routes import ToEditor
from tests.window.driver import match_of

MAGENTA = (200, 30, 160)


def pixels(sprite):
    return pygame.image.tobytes(sprite, "RGBA")


def shape(sprite):
    return pygame.surfarray.array_alpha(sprite).tobytes()


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (300, 500), MAGENTA).save(tmp_path / "me.png")
    return tmp_path / "me.png"


@pytest.mark.parametrize("part", SHAPES)
def test_every_part_is_drawn_and_differs_from_the_rest(part):
    looks = [Look(**{part: (value,) if part == "extras" else value}) for value in SHAPES[part]]
    if part != "held":
        assert len({pixels(portrait(look, 64)) for look in looks}) == len(looks)
    if part not in ("face", "extras"):
        assert len({pixels(miniature(look, 30)) for look in looks}) == len(looks)


def test_sides_and_states_differ_in_shape_and_not_only_in_colour():
    assert len({shape(miniature(Look(), 30, 0, tone)) for tone in ("ours", "theirs", "chief", "neutral")}) == 4
    assert len({shape(miniature(Look(), 30, pose=pose)) for pose in get_args(Pose)}) == len(get_args(Pose))


def test_a_rough_miniature_stands_in_only_until_the_sharp_one_is_made():
    look = Look(colour="#123457")
    rough = miniature(look, 60, wait=False)
    finish_all()
    assert pixels(rough) != pixels(miniature(look, 60, wait=False)) == pixels(miniature(look, 60))


def test_in_a_crowd_no_tag_lies_on_a_figure_or_on_another_tag():
    person = Token("", (0, 0), 0, "", "user", "theirs", look=Look(), mood="suspicious")
    crowd = tuple(person._replace(id=str(n), at=(n % 4, n // 4), number=n + 1) for n in range(12))
    tags = tags_of(crowd, 0.2)
    assert sum(kind == "number" for _, kind, _ in tags) == 12
    assert min(dist(at, token.at) for *_, at in tags for token in crowd) > 0.65
    assert min(dist(a[2], b[2]) for a in tags for b in tags if a is not b) > 0.4


def test_a_picture_is_both_portrait_and_token_and_one_that_is_unknown_is_passed_over(photo):
    look = Look(picture=read_likeness(photo))
    for sprite in (portrait(look, (40, 60)), miniature(look, 40, 75)):
        assert sprite.get_at(sprite.get_rect().center)[:3] == pytest.approx(MAGENTA, abs=4)
    assert pixels(portrait(Look(picture="0" * 16), 40)) == pixels(portrait(Look(), 40))


@pytest.mark.parametrize(
    ("name", "building", "opening"),
    [
        ("pier-four", "deployment.team=true", ()),
        ("luckys-loans", "plan.crew=true", ("Ada",)),
        ("night-freight", "build.abilities=rolled", ("Build",)),
        ("northlight", "build=true", ()),
        ("kingmaker", "build=true", ()),
    ],
)
def test_a_builder_changes_a_look(table, name, building, opening):
    window = table(building, name=name)
    for button in (*opening, "Change look", "Page: Hat", "hat: chef", "hat_colour: pink", "Done", "Done"):
        window.click(button)
        window.settle()
    if name == "night-freight":
        window.click("Done")  # An operative is made only once he has his kit.
    looks = [piece.appearance for piece in match_of(window.screen).game.now.pieces.values()]
    assert sum((look.hat, look.hat_colour) == ("chef", "pink") for look in looks) == 1


def test_the_editor_changes_a_look_and_keeps_a_picture(window, photo, tmp_path):
    editor = window(ToEditor(open_draft("first-night")))
    work = editor.screen.work
    work.select(("figures", 1))
    editor.frames()
    editor.click("Change look")
    for page in PAGES:
        editor.click(f"Page: {page}")
    editor.frames(12)
    assert sum(part == "held" for part, _ in editor.app.dialog._tiles) == len(SHAPES["held"]) + 1
    for button in ("held: cat", "Use my own picture"):
        editor.click(button)
    editor.send(pygame.DROPFILE, file=str(photo))
    editor.click("Done")
    key = read_likeness(photo)
    photo.unlink()
    save(work.draft, tmp_path / "mine.toml")
    look = list(load_scenario(str(tmp_path / "mine.toml")).scenario.start.pieces.values())[1].appearance
    assert (look.held, look.picture) == ("cat", key)
