"""Keys, and doors that cannot be picked, in every system."""

import pytest

from skirmish.files.errors import BadInput
from tests.parts.tables import (
    COVERT_OPS,
    HEIST,
    POINTMAN,
    PSIRARCHY,
    SPY,
    cell,
    every_system,
    guard,
    hero,
    log_of,
    played,
    scene_of,
    table,
    wins,
)
from tests.positions import wall

KEY = {"id": "key", "at": [2.5, 9.5], "keys": ["cell"]}


def with_key_item(**key):
    keys = cell()
    return keys | {"items": [*keys["items"], KEY | key]}


def door_after(tabletop, *turns):
    return played(tabletop, *turns).game.world.ledger.doors.state(0)


@every_system
def test_such_a_door_cannot_be_picked(system):
    order = "vale psi remote-manipulation cell" if system == PSIRARCHY else "vale pick cell"
    log = log_of(played(table(system, hero(system, 8.5), guard(system), **cell()), order))
    assert any("The cell door cannot be picked" in line for line in log), log


def test_force_still_opens_it():
    crook = hero(HEIST, 8.5, tools=["Crowbar"])
    assert table(HEIST, crook, **cell()).play("vale pry cell", dice=[1, 1]).facts["cell.state"] == "closed"


@every_system
def test_a_key_opens_it_as_he_passes_and_leaves_it_unlocked(system):
    trigger = {"when": {"event": "unlock", "target": "cell"}, "do": {"say": "Click."}}
    keyed = table(system, hero(system, 7.5, keys=["Cell"]), guard(system), triggers=[trigger], **cell())
    match = played(keyed, "vale move 10.5,2.5")
    assert (match.game.world.ledger.doors.state(0), match.game.world.pieces["vale"].at) == ("open", (10.5, 2.5))
    assert {"Vale unlocks the cell door with its key", "Click."} <= set(log_of(match))
    assert door_after(table(system, hero(system, 7.5), guard(system), **cell()), "vale move 10.5,2.5") == "locked"


@pytest.mark.parametrize("system", [SPY, POINTMAN, PSIRARCHY])
@pytest.mark.parametrize(("door", "keys", "barred"), [({}, [], 1), ({}, ["cell"], 0), ({"pickable": True}, [], 0)])
def test_staff_need_their_own_key_only_to_a_door_that_cannot_be_picked(system, door, keys, barred):
    scenario = table(system, hero(system), guard(system, keys=keys), **cell(**door)).scenario
    start = scenario.presenter.table(scenario.start)
    assert scenario.setting.barred_doors(start, start["jailer"]) == barred


def test_the_winner_of_a_melee_takes_the_keys_from_the_body():
    game = table(SPY, hero(SPY), guard(SPY, keys=["cell"]), **cell()).play("vale charge jailer", dice=[6, 1])
    assert (game.vale.keys, game.jailer.keys) == (("cell",), ())


@pytest.mark.parametrize("system", [COVERT_OPS, POINTMAN])
def test_nobody_is_searched_on_his_feet(system):
    log = log_of(
        played(table(system, hero(system, 5.5, 7.5), guard(system, keys=["cell"]), **cell()), "vale search jailer")
    )
    assert any("Jailer would not stand for it" in line for line in log)


@every_system
def test_keys_show_on_the_card_the_token_and_the_door(system):
    scene = scene_of(table(system, hero(system), guard(system, keys=["cell"]), **cell()))
    tokens = {token.id: token for token in scene.tokens}
    assert next(sheet.kit for sheet in scene.sheets if sheet.id == "jailer").endswith("Keys: cell door")
    assert tokens["jailer"].badge == "key-round"
    assert tokens["cell"].note == "It cannot be picked. Jailer has its key."


@every_system
@pytest.mark.parametrize("opener", ["figure", "item", "terminal", "friend", "himself", "laser", "friend's laser"])
def test_the_careful_bot_gets_whatever_opens_it(system, opener):
    figures, keys = [hero(system, keys=["cell"] if opener == "himself" else [])], cell()
    if opener == "figure":
        figures.append(guard(system, keys=["cell"]))
    elif opener == "friend":
        figures.append(hero(system, 1.5, 10.5, id="rook", keys=["cell"]))
    elif opener == "laser":
        figures = [hero(system, gadgets=["laser"])]
    elif opener == "friend's laser":
        figures.append(hero(system, 1.5, 10.5, id="rook", gadgets=["laser"]))
    elif opener == "item":
        keys = with_key_item()
    elif opener == "terminal":
        keys["terminals"] = [{"id": "switch", "at": [2.5, 9.5], "do": {"unlock": ["cell"]}}]
    assert wins(table(system, *figures, **keys), "careful", 3) >= 2


@every_system
def test_the_careful_bot_goes_round_by_a_door_that_can_be_picked(system):
    keys = cell()
    keys["walls"] = [wall((9, 2), (9, 1), (13, 1), (13, 2)), wall((13, 4), (13, 6), (9, 6), (9, 4))]
    keys["doors"].append({"id": "back", "points": [[13, 2], [13, 4]], "state": "locked"})
    assert wins(table(system, hero(system), **keys), "careful", 3) >= 2


@every_system
def test_check_warns_of_a_key_that_is_locked_in(system):
    [problem] = table(system, hero(system), **with_key_item(at=[10.5, 4.5])).scenario.warnings()
    assert problem.place == ("objectives", 0)
    assert problem.message.startswith('"cell" cannot be picked, and no key or terminal is within reach')
    assert not table(system, hero(system), **with_key_item()).scenario.warnings()


@every_system
def test_check_counts_a_laser_as_a_way_through_one_door(system):
    assert not table(system, hero(system, gadgets=["laser"]), **cell()).scenario.warnings()
    keys = cell()
    keys["walls"] += [wall((6, 0), (6, 2)), wall((6, 4), (6, 12))]
    keys["doors"].append({"id": "gate", "points": [[6, 2], [6, 4]], "state": "locked", "pickable": False})
    [problem] = table(system, hero(system, gadgets=["laser"]), **keys).scenario.warnings()
    assert problem.message.startswith('"cell" cannot be picked')


@every_system
def test_a_key_to_nothing_is_an_error(system):
    with pytest.raises(BadInput, match=r'keys.*there is no door.* "sell". Did you mean "cell"'):
        table(system, hero(system, keys=["sell"]), **cell())


def test_a_kept_crew_is_given_the_keys_of_those_whom_it_replaces():
    job = table(HEIST, hero(HEIST, keys=["cell"]), crew={"members": [{"name": "Eve"}]}, **cell())
    assert job.scenario.start.pieces["eve"].keys == ("cell",)
