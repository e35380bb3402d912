"""Looks and users' own pictures: reading them, and keeping them through saves, rosters and copies."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from skirmish.editing.draft import open_draft
from skirmish.editing.saving import save
from skirmish.engine.forms import LOOK
from skirmish.engine.looks import SHAPES, SWATCHES, Look, is_fit
from skirmish.engine.questions import Order
from skirmish.files import likenesses
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import Save, read_save, write_save
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.recipes import Recipe
from skirmish.files.scenarios.rosters import write_roster
from skirmish.play.match import Match
from skirmish.rules.looks import STOCK, LookEntry, dressed
from tests.games import SCENARIOS, people, shipped

JAIL = """
format = 1
system = "spy-skirmish"
map = { size = [20, 12] }
figures = [
    { id = "vale", rank = "agent", at = [2, 2], female = true, weapons = ["silenced pistol"] },
    { id = "jailer", rank = "goon", at = [15, 9], %s },
]
"""


@pytest.fixture
def jail(tmp_path):
    def write(keys):
        folder = tmp_path / "jail"
        folder.mkdir(exist_ok=True)
        Image.new("RGB", (900, 600), (200, 30, 160)).save(folder / "jailer.png")
        (folder / "jail.toml").write_text(JAIL % keys)
        return str(folder / "jail.toml")

    return write


def look_of(loaded, who="jailer"):
    return loaded.scenario.start.pieces[who].appearance


def forget_pictures():
    likenesses._known.clear()
    likenesses._read.cache_clear()


def test_what_is_written_is_worn_and_the_rest_follows_from_rank_and_kit(jail):
    loaded = load_scenario(jail('look = { Hat = "Beret", colour = "#AA00ff", extras = [] }, weapons = ["smg"]'))
    look, vale = look_of(loaded), look_of(loaded, "vale")
    assert (look.hat, look.colour, look.extras, look.coat, look.held) == ("beret", "#aa00ff", (), "overalls", "smg")
    assert vale.face in ("oval", "heart", "sharp")
    assert vale.held == "silenced"
    assert look_of(load_scenario(jail('look = "scientist"'))).coat == "lab"


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('look = { hat = "fedorra" }', 'figures.jailer.look.hat: there is no hat "fedorra". Did you mean "fedora"?'),
        ('look = { colour = "#12" }', 'look.colour: "#12" is not a colour'),
        ('look = { color = "red" }', 'Did you mean "colour"?'),
        ('look = "polise"', 'Did you mean "police"?'),
        ('look = { extras = ["scar", "scar"] }', '"scar" is listed twice'),
        ('picture = "nobody.png"', "nobody.png: it cannot be read"),
        ('picture = "jail.toml"', "is not a PNG, JPEG or WEBP picture"),
    ],
)
def test_a_fault_is_told_with_its_place(jail, keys, told):
    with pytest.raises(BadInput, match=r"figures\.jailer\.") as error:
        load_scenario(jail(keys))
    assert told in str(error.value)


def test_a_file_can_write_every_part_and_every_stock_look_is_whole():
    assert {*LookEntry.model_fields} - {"like"} == {*SHAPES, *SWATCHES} == {*Look._fields} - {"picture"}
    crowd = [dressed("", f"extra-{n}", rank) for rank in STOCK for n in range(30)]
    assert all(is_fit(part, getattr(look, part)) for look in crowd for part in (*SHAPES, *SWATCHES))
    assert len({dressed("", f"guest-{n}", "civilian") for n in range(50)}) == 50


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_named_character_is_given_a_look(name):
    assert [entry.id for entry in shipped(name).scenario.file.figures if entry.name and not entry.look] == []


def test_a_look_changes_nothing_else_in_a_game(jail):
    logs = []
    for keys in ("facing = 270", 'facing = 270, look = "boss", picture = "jailer.png"'):
        match = Match(load_scenario(jail(keys)), {"agents": "random", "antagonists": "careful"}, 3)
        while match.game.world.turn < 4 and match.tick():
            pass
        logs.append([(entry.answers, entry.events) for entry in match.game.journal])
    assert logs[0] == logs[1] != []


def test_a_save_carries_a_picture_and_a_worker_needs_no_file(jail, tmp_path):
    loaded = load_scenario(jail('picture = "Jailer.PNG"'))
    key, match = look_of(loaded).picture, people(loaded, 1)
    picture = likenesses.likeness(key)
    write_save(tmp_path / "game.json", Save(loaded, match.game, match.seats, 1))
    shutil.rmtree(tmp_path / "jail")
    forget_pictures()
    assert Recipe.of(loaded).build().scenario.start == loaded.scenario.start
    again = read_save(tmp_path / "game.json")
    assert look_of(again.loaded.changed(["turn_limit=5"])).picture == key
    assert likenesses.likeness(key) == picture != b""


def test_save_as_and_a_tuned_copy_take_the_picture_along(jail, tmp_path):
    path = jail('picture = "jailer.png"')
    key = look_of(load_scenario(path)).picture
    (tmp_path / "elsewhere").mkdir()
    write_changed(load_scenario(path, ["turn_limit=9"]), tmp_path / "elsewhere" / "tuned.toml")
    assert look_of(load_scenario(str(tmp_path / "elsewhere" / "tuned.toml"))).picture == key
    save(open_draft(path), tmp_path / "elsewhere" / "copy.toml")
    shutil.rmtree(tmp_path / "jail")
    assert look_of(load_scenario(str(tmp_path / "elsewhere" / "copy.toml"))).picture == key


@pytest.mark.parametrize(
    ("name", "building", "roster"),
    [
        ("luckys-loans", "plan.crew=true", "crew"),
        ("northlight", "build=true", "team"),
        ("kingmaker", "build=true", "cell"),
    ],
)
def test_a_look_from_a_builder_is_saved_and_kept(jail, tmp_path, name, building, roster):
    key = likenesses.read_likeness(Path(jail("facing = 0")).with_name("jailer.png"))
    match = people(shipped(name, building), 1)
    while match.tick():
        pass
    option = match.game.question.options()[0]
    words = option.pick.words(option.pick.draft | {LOOK: f"hat:chef,picture:{key}"})
    match.game.answer(Order(option.verb, (*option.words, *words)))
    write_save(tmp_path / "game.json", Save(match.loaded, match.game, match.seats, 1))
    forget_pictures()
    world, scenario = read_save(tmp_path / "game.json").game.world, match.scenario
    kept = scenario.kept(world._replace(result=next(iter(scenario.sides)), agenda=()))
    write_roster(tmp_path / "ours.toml", scenario.system, kept)
    forget_pictures()
    start = load_scenario(name, [f"{roster}={tmp_path / 'ours.toml'}"]).scenario.start
    looks = [piece.appearance for piece in start.pieces.values() if piece.appearance.hat == "chef"]
    assert [bool(likenesses.likeness(look.picture)) for look in looks] == [True]


def test_a_survivor_looks_the_same_in_the_getaway():
    scenario = shipped("countdown").scenario
    in_the_car = scenario.joins[0].begin(scenario.start).pieces["vale"].appearance
    assert in_the_car._replace(held="") == scenario.start.pieces["vale"].appearance._replace(held="")
