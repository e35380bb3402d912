"""What earlier releases stored. These files were written by those releases, and must never be made again."""

import json
import lzma
import tarfile
import tomllib
from pathlib import Path

import pytest

from skirmish.editing.recovery import recovered
from skirmish.engine.game import Game
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.settings import read_settings
from skirmish.play.match import Match
from skirmish.play.seats import seating
from skirmish.play.story import log_lines
from tests.released import listing

FORMAT_1 = Path(__file__).parent / "format-1"
SAVES = sorted((FORMAT_1 / "saves").glob("*.json.xz"))
each_save = pytest.mark.parametrize("packed", SAVES, ids=lambda path: path.name.removesuffix(".json.xz"))


def unpacked(packed, folder):
    path = folder / packed.stem
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    return path


def test_the_listing_is_of_todays_format():
    """If this fails, read “Changing the format” in docs/saves.md before writing the listing again."""
    assert list(listing.lines()) == listing.PATH.read_text("utf-8").splitlines()


@each_save
def test_a_save_opens_whole_and_is_the_same_when_saved_again(packed, tmp_path):
    path = unpacked(packed, tmp_path)
    save, stored = read_save(path), json.loads(path.read_text("utf-8"))["stages"][0]
    game = save.game
    assert (save.notice, len(game.journal), len(game.position.answers)) == (
        "",
        len(stored["journal"]),
        len(stored["answers"]),
    )
    assert (save.seats, save.seed, len(save.marks)) == (stored["seats"], stored["seed"], len(stored["marks"]))
    texts = [event.get("text", "") for entry in stored["journal"] for event in entry.get("events", ())]
    assert [event.text for event in game.events()] == texts
    write_save(tmp_path / "again.json", save)
    assert read_save(tmp_path / "again.json").game.journal == game.journal


@each_save
def test_a_save_replays_and_plays_on_from_each_kind_of_step_in_it(packed, tmp_path):
    save = read_save(unpacked(packed, tmp_path))
    scenario, game = save.loaded.scenario, save.game
    worlds = [game.world_after(steps) for steps in range(len(game.journal) + 1)]
    assert len(log_lines(game.events())) == sum(bool(event.text) for event in game.events())
    for steps in {world.agenda[0].name: n for n, world in enumerate(worlds) if world.agenda}.values():
        for side in scenario.sides:
            scenario.presenter.scene(scenario.view(worlds[steps], side))
        match = Match(save.loaded, seating(scenario), save.seed, game=Game(scenario, game.start, game.journal[:steps]))
        while len(match.game.journal) < steps + 8 and match.tick():
            pass
        assert len(match.game.journal) > steps
    match = Match(save.loaded, seating(scenario), save.seed, game=game)
    match.play(3)
    assert game.world.over or game.world.turn >= worlds[-1].turn + 2


@each_save
def test_a_save_rewinds_to_each_choice_that_was_made_in_the_middle_of_a_step(packed, tmp_path):
    save = read_save(unpacked(packed, tmp_path))
    for mark in reversed([mark for mark in save.marks if mark.answers]):
        save.game.go_to(mark)
        assert len(save.game.position.answers) == len(mark.answers)


def test_phrases_in_a_pointman_agents_state_become_fields(tmp_path):
    saves = [read_save(unpacked(packed, tmp_path)) for packed in SAVES if packed.name.startswith("pointman")]
    agents = {agent for save in saves for entry in save.game.journal for agent in entry.world.pieces.values()}
    for field in ("fooled", "threatened", "filmed_by", "watched_by", "hazards_met"):
        assert any(getattr(agent, field) for agent in agents), field
    assert not any(word.startswith(("fooled", "watched")) for agent in agents for word in (*agent.used, *agent.lately))


@pytest.mark.parametrize(("key", "name"), [("crew", "halcyon"), ("team", "heron-lake"), ("cell", "cold-reading")])
def test_kept_people_take_the_field(key, name):
    path = FORMAT_1 / f"{key}.toml"
    loaded = load_scenario(name, [f"{key}={json.dumps(str(path))}"])
    match = Match(loaded, seating(loaded.scenario), 1)
    match.play(1)
    names = {member["name"] for member in tomllib.loads(path.read_text("utf-8"))["members"]}
    assert names <= {piece.name for piece in match.game.world.pieces.values()}


def test_settings_are_read(own_home):
    (own_home / "settings.toml").write_bytes((FORMAT_1 / "settings.toml").read_bytes())
    settings, fault = read_settings()
    assert (fault, settings.scale, settings.speed, settings.sound) == ("", 0.9, 2, False)
    assert settings.palette == "colour-blind"


def test_a_draft_is_recovered(tmp_path):
    path = unpacked(FORMAT_1 / "draft.json.xz", tmp_path)
    draft = recovered(path)
    assert (draft.tree, draft.dirty) == (json.loads(path.read_text("utf-8"))["tree"], True)


def test_scenarios_written_for_the_shipped_maps_still_fit_them(tmp_path):
    with tarfile.open(FORMAT_1 / "scenarios.tar.xz") as archive:
        for member in archive:
            if member.isfile():
                (tmp_path / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    assert [load_scenario(str(path)).warnings() for path in tmp_path.glob("*.toml")] == [[]] * 21
