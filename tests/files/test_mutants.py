"""Every system's files, spoilt at random: each is played or refused by name. MUTANTS=200 makes a long hunt."""

import json
import os
import tomllib
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.importing.converting import import_map
from skirmish.files.saves import file as saves
from skirmish.files.scenarios.loading import assemble
from skirmish.files.scenarios.maps import MapFile
from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.seats import ORDERS, Orders, seating
from tests.files.mutants import mutant
from tests.files.samples import ONE_OF_EACH, ROSTERS, load_map
from tests.files.test_importing import export, line, parted, portal
from tests.games import SCENARIOS, bots, shipped

HUNTING = "MUTANTS" in os.environ
ROUNDS = int(os.environ.get("MUTANTS", "6"))
NAMES = SCENARIOS if HUNTING else ONE_OF_EACH


def randoms(name, times=1):
    return (Random(f"{name} {number}") for number in range(ROUNDS * times))


def play_or_refuse(loaded, data, folder, plan=None):
    """Whether it could be played. An unchanged map lends its board, which is slow to build."""
    documents = Document("mutant", data), Document("mutant", plan or deepcopy(loaded.map_document.data))
    try:
        changed = assemble("mutant", *documents, b"", known=[loaded])
    except BadInput as error:
        refusal = error.messages
    else:
        match = bots(changed, 1, "careful" if HUNTING else "random")
        match.play(3 if HUNTING else 1)
        scenario, world = match.scenario, match.game.world
        assert scenario.facts(world)
        assert scenario.presenter.scene(scenario.presenter.revealed(world))
        if HUNTING:
            changed.warnings()
            saves.write_save(folder / "game.json", saved(match))
            assert saves.read_save(folder / "game.json").game.world == world
        return True
    assert all(message.startswith("mutant") for message in refusal)
    return False


@pytest.mark.parametrize("name", NAMES)
def test_a_spoilt_scenario(name, folder):
    loaded = shipped(name)
    model = loaded.scenario.stages[0].system.authoring.model
    played = [play_or_refuse(loaded, mutant(loaded.document.data, random, model), folder) for random in randoms(name)]
    assert not all(played)


@pytest.mark.parametrize("name", SCENARIOS if HUNTING else ["luckys-loans"])
def test_a_spoilt_map_under_a_sound_scenario(name, folder):
    loaded = shipped(name)
    for random in randoms(name):
        play_or_refuse(
            loaded, deepcopy(loaded.document.data), folder, mutant(loaded.map_document.data, random, MapFile)
        )


@pytest.mark.parametrize("name", ROSTERS)
def test_a_spoilt_crew_team_or_cell(name, folder):
    loaded = shipped(name)
    data, roster, kept = loaded.document.data, loaded.scenario.system.carry_over.roster, tomllib.loads(ROSTERS[name])
    assert play_or_refuse(loaded, deepcopy(data) | {roster.key: kept}, folder)
    for random in randoms(name):
        play_or_refuse(loaded, deepcopy(data) | {roster.key: mutant(kept, random, roster.model)}, folder)


@pytest.mark.parametrize("name", NAMES)
def test_orders_written_at_random(name):
    loaded = shipped(name)
    scenario = loaded.scenario
    figures, (width, height) = list(scenario.start.pieces), scenario.board.plan.size
    for random in randoms(name) if HUNTING else [Random(0)]:
        lines = []
        while len(lines) < 60:
            figure = random.choice([*figures, random.choice(scenario.ids)])
            verb, form = random.choice(list(scenario.commands.forms_for(figure).items()) or [("pass", None)])
            words = form.example.split()[1:] if form else []
            choices = [word for slot in (form.words if form else ()) for word in slot.strip("?").split("|")]
            point = f"{random.uniform(-1, width):.1f},{random.uniform(-1, height):.1f}"
            for at, word in enumerate(words):
                others = [
                    word,
                    word,
                    random.choice(scenario.ids),
                    *random.choices([*choices, "0", "-1", "x=", ""], k=1),
                ]
                words[at] = point if "," in word else random.choice(others)
            with suppress(BadInput):
                parse_orders(text := f"turn {random.randrange(3)}\n{figure} {verb} {' '.join(words)}", scenario)
                lines.append(text)
        match = Match(loaded, seating(scenario, others=ORDERS), 1, Orders(parse_orders("\n".join(lines), scenario)))
        match.play(2)
        assert match.game.world.turn == 2 or match.game.world.over


def test_a_spoilt_export_gives_a_sound_map_or_none(folder):
    whole = export(line_of_sight=parted(), objects_line_of_sight=[line((1, 1), (2, 2))])
    whole["portals"] = [portal((5, 5), (6, 5), closed=True)]
    source, target = folder / "cave.dd2vtt", folder / "cave.toml"
    for random in randoms("export", 5):
        source.write_text(json.dumps(mutant(whole, random)))
        target.unlink(missing_ok=True)
        with suppress(BadInput):
            import_map(source, target)
        assert not target.exists() or load_map(target)


@pytest.mark.parametrize("name", ONE_OF_EACH if HUNTING else ["ring-road"])
def test_a_spoilt_save_whose_checksum_fits_is_opened_or_named(name, folder):
    match, path = bots(shipped(name), 1, "random"), folder / "game.json"
    match.play(1)
    saves.write_save(path, saved(match))
    whole, refusals = json.loads(path.read_text()), []
    for random in randoms(name, 3):
        stages = mutant(whole["stages"], random)
        path.write_text(json.dumps(whole | {"stages": stages, "checksum": saves._checksum(stages)}))
        try:
            saves.read_save(path)
        except BadInput as error:
            refusals += error.messages
    assert refusals
    assert all(message.startswith(str(path)) for message in refusals)
