"""A scenario's own weapons and abilities."""

import tomllib
from fractions import Fraction

import pytest

from skirmish.engine.questions import Order, PickForm
from skirmish.files.errors import BadInput
from skirmish.files.saves.codec import world_data, world_from
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.rosters import keep_roster
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, seating
from skirmish.play.terms import glossary_of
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
    played,
    scene_of,
    table,
    wins,
)

ARMED = (SPY, HEIST, COVERT_OPS, POINTMAN)
with_weapons = pytest.mark.parametrize("system", ARMED)
DART_GUNS = {
    SPY: {"like": "silenced pistol", "ranges": [3, 6, 12]},
    HEIST: {"like": "Glock 17", "reach": 12, "damage": "3d6+1"},
    COVERT_OPS: {"like": "Shotgun", "reach": "long"},
    POINTMAN: {"like": "shotgun", "band": "medium", "quiet": True},
}
POOR_SHOTS = {SPY: {"cool": 1}, HEIST: {"mind": 12}, COVERT_OPS: {"score": 60}, POINTMAN: {"pointman": 0, "thief": 0}}
A_POINT = {COVERT_OPS: 10}
BUILDING = {
    SPY: {"deployment": {"team": True}},
    HEIST: {"plan": {"crew": True}},
    COVERT_OPS: {"build": {"abilities": "fixed"}},
    POINTMAN: {"build": True},
    PSIRARCHY: {"build": True},
}


def range_with(system, weapon, **keys):
    """The guard is further off than the book's gun reaches."""
    figures = hero(system, 1.5, 8.5, weapons=[weapon]), guard(system, 13.5, 8.5, facing=90)
    return table(system, *figures, weapons={"dart-gun": DART_GUNS[system]}, **keys)


def asked(tabletop):
    """A match at the first question that is put to the first side."""
    match = Match(tabletop.loaded, seating(tabletop.scenario, []) | {next(iter(tabletop.scenario.sides)): HUMAN}, 0)
    match.play()
    return match


def preview_of(tabletop, order):
    match = asked(tabletop)
    while order.verb not in match.waiting.verbs:
        match.give(Order("pass"))
        match.play()
    question, scenario = match.waiting, tabletop.scenario
    return scenario.presenter.preview(scenario.view(match.game.world, question.seat), question, order)


def forms_of(tabletop):
    """The fields of every form that is offered before play, by key, as each is taken as it stands."""
    match, fields = asked(tabletop), {}
    while not match.game.world.turn:
        options = match.waiting.options()
        forms = [option.pick for option in options if isinstance(option.pick, PickForm)]
        fields |= {field.key: field for form in forms for field in form.fields}
        match.give(Order("pass") if forms else Order(options[0].verb))
        match.play()
    return fields


@with_weapons
def test_a_weapon_has_the_values_that_are_changed(system):
    shot = Order("shoot", ("jailer",))
    assert preview_of(range_with(system, "Dart_Gun"), shot).chance > 0
    assert range_with(system, DART_GUNS[system]["like"]).odds("vale shoot jailer")["jailer.status"] == {"active": 1}


def test_a_heist_gun_does_its_own_damage():
    game = range_with(HEIST, "dart gun").play("vale shoot jailer dart-gun", dice=[1, 1, 1, 1, 1, 1])
    assert "Jailer loses 4 Health" in game.log


def test_a_quiet_gun_kills_without_the_alarm():
    assert played(range_with(POINTMAN, "dart gun"), "vale shoot jailer").game.world.ledger.alarm is False


def test_a_weapon_is_the_same_in_the_hands_of_whoever_takes_it():
    figures = hero(SPY), guard(SPY, weapons=["sword stick"])
    tabletop = table(SPY, *figures, weapons={"sword-stick": {"like": "sword", "melee": 3}})
    vale = tabletop.play("vale charge jailer; vale loot sword-stick", dice=[6, 1, 1]).vale
    assert vale.weapon(vale.weapons[-1]).melee == 3


@with_weapons
def test_it_is_on_his_card_explains_itself_and_comes_through_a_save(system):
    tabletop = range_with(system, "dart gun")
    scene, start = scene_of(tabletop), tabletop.scenario.start
    kit = next(sheet.kit for sheet in scene.sheets if sheet.id == "vale")
    assert glossary_of(tabletop.scenario, scene).find(kit)[0].meaning.startswith("Like the ")
    assert kit.lower().startswith("dart gun")
    assert world_from(world_data(start), tabletop.scenario) == start


@with_weapons
def test_the_careful_bot_fights_with_it(system):
    goal = [{"id": "win", "kind": "defeat", "target": "jailer"}]
    keys = {"objectives": goal, "alarm": True} if system in (SPY, POINTMAN) else {}
    assert wins(range_with(system, "dart gun", **keys), "careful", 2) == 2


def kept_after(tabletop):
    """The file of its roster, as the game leaves it."""
    scenario = tabletop.scenario
    return keep_roster(scenario.system, scenario.kept(played(tabletop, "").game.world), "Regulars")[0]


def read(path):
    return tomllib.loads(path.read_text("utf-8"))


def first_of(scenario):
    return next(figure for figure in scenario.start.pieces.values() if figure.name == "Vale")


@pytest.mark.parametrize(("system", "key"), [(HEIST, "crew"), (POINTMAN, "team")])
def test_a_kept_team_takes_it_from_scenario_to_scenario(system, key):
    tabletop = range_with(system, "dart gun", turn_limit=1)
    (gun,) = first_of(tabletop.scenario).arsenal
    for _ in range(2):
        figures = hero(system, 1.5, 8.5), guard(system, 13.5, 8.5, facing=90)
        tabletop = table(system, *figures, turn_limit=1, **{key: read(kept_after(tabletop))})
        assert first_of(tabletop.scenario).arsenal == (gun._replace(offered=False),)
        assert preview_of(tabletop, Order("shoot", ("jailer", "dart-gun"))).chance > 0


def test_a_kept_team_takes_it_into_a_chase_and_home_again():
    chase = load_scenario("scenic-route", [f"team={kept_after(range_with(POINTMAN, 'dart gun', turn_limit=1))}"])
    assert first_of(chase.scenario).weapon("dart gun").quiet
    kept = chase.scenario.kept(chase.scenario.start._replace(result="agents"))
    assert kept["weapons"] == {"dart-gun": {"like": "shotgun", "band": "Medium", "quiet": True}}


@with_weapons
@pytest.mark.parametrize("offered", [True, False])
def test_builders_and_shops_list_it_if_it_is_offered(system, offered):
    building = {"plan": {"market": True}} if system == HEIST else BUILDING[system]
    figure = {"id": "vale", "side": "agents", "at": [2, 2]} if system == COVERT_OPS else hero(system)
    weapons = {"dart-gun": DART_GUNS[system] | {"offered": offered}}
    fields = forms_of(table(system, figure, guard(system), weapons=weapons, **building)).values()
    names = [name.lower() for field in fields for name in (field.label, *dict(field.choices))]
    assert ("dart gun" in names) == offered


@pytest.mark.parametrize(
    ("system", "weapons", "message"),
    [
        (SPY, {"dart-gun": {"like": "pistle"}}, 'like: there is no weapon "pistle". Did you mean "pistol"'),
        (SPY, {"dart-gun": {"ranges": [1, 2, 3]}}, "like"),
        (SPY, {"dart-gun": {"like": "pistol", "ranges": [3, 2, 9]}}, "none may be less than the one before"),
        (SPY, {"dart-gun": {"like": "pistol", "range": [1, 2, 3]}}, 'unknown key. Did you mean "ranges"'),
        (SPY, {"dart-gun": {"like": "cosh", "scoped": True}}, "the cosh is no gun, so it takes no scoped"),
        (SPY, {"pistol": {"like": "rifle"}}, 'the book already has "pistol"'),
        (HEIST, {"dart-gun": {"like": "P220", "damage": "lots"}}, 'such as "2d6"'),
        (POINTMAN, {"dart-gun": {"like": "police baton", "band": "far"}}, "takes no band"),
        (PSIRARCHY, {"dart-gun": {"like": "pistol"}}, "weapons: unknown key"),
    ],
)
def test_a_bad_weapon_is_an_error(system, weapons, message):
    with pytest.raises(BadInput, match=message):
        table(system, hero(system), weapons=weapons)


@with_weapons
def test_a_misspelt_name_is_matched_against_ones_own_too(system):
    with pytest.raises(BadInput, match=r'(?i)Did you mean "dart gun"'):
        range_with(system, "dart gnu")


# Abilities.


def with_knack(system, modifier, owner, *figures, **keys):
    figures = [figure | {"abilities": ["Old Hand"]} if figure["id"] == owner else figure for figure in figures]
    return table(system, *figures, abilities={"old-hand": {modifier: A_POINT.get(system, 1)}}, **keys)


def change_in(system, modifier, owner, order, *figures, **keys):
    """The preview of an order without the ability, and with it, which must name it."""
    before, after = (preview_of(with_knack(system, modifier, who, *figures, **keys), order) for who in ("", owner))
    assert any("old hand" in row.label.lower() for row in after.rows), after.rows
    return before, after


@with_weapons
@pytest.mark.parametrize(("modifier", "owner", "way"), [("shooting", "vale", 1), ("evasion", "jailer", -1)])
def test_an_ability_changes_a_shot_by_just_what_its_preview_says(system, modifier, owner, way):
    gun = {"weapons": ["Glock 17"]} if system == HEIST else {}
    tough = {"defense": 4} if system == POINTMAN else {}
    figures = hero(system, 7.5, 5.5, **POOR_SHOTS[system], **gun), guard(system, 11.5, 5.5, facing=90, **tough)
    before, after = change_in(system, modifier, owner, Order("shoot", ("jailer",)), *figures)
    assert (after.chance - before.chance) * way > 0
    odds = with_knack(system, modifier, owner, *figures).odds("vale shoot jailer")
    unhurt = odds["jailer.health"][max(odds["jailer.health"])] if system == HEIST else odds["jailer.status"]["active"]
    # In Covert Ops the preview allows for a dodge, which this guard declines.
    assert 1 - unhurt == after.chance or system == COVERT_OPS


@with_weapons
@pytest.mark.parametrize("modifier", ["locks", "terminals", "melee"])
def test_an_ability_helps_with_work_and_blows(system, modifier):
    mine = {SPY: {"brains": 3, "brawn": 1}, HEIST: {"body": 10, "mind": 10, "sense": 10, "con": 10}}
    poor = mine.get(system) or POOR_SHOTS[system] | ({"hacker": 4} if system == POINTMAN else {})
    task = {COVERT_OPS: {"points": 2}, POINTMAN: {"skill": "computers"}}.get(system, {})
    keys = cell(pickable=True) | {"terminals": [{"id": "desk", "at": [7.5, 2.5], **task}]}
    order = {
        "locks": Order("pick", ("cell",)),
        "terminals": Order({HEIST: "hack", COVERT_OPS: "work"}.get(system, "use"), ("desk",)),
        "melee": Order("charge" if system == SPY else "strike", ("jailer",)),
    }[modifier]
    foe = guard(system, 8.5, 4.5, **({"defense": 4} if system == POINTMAN else {}))
    before, after = change_in(system, modifier, "vale", order, hero(system, 8.5, 3.5, **poor), foe, **keys)
    assert after.chance > before.chance


@pytest.mark.parametrize(
    ("modifier", "owner", "sixths"), [("", "", 2), ("sneaking", "vale", 1), ("watching", "jailer", 3)]
)
def test_an_ability_changes_the_disturbed_roll(modifier, owner, sixths):
    figures = hero(SPY, 2, 2), guard(SPY, 5, 6, guard="static")
    assert with_knack(SPY, modifier or "melee", owner, *figures).odds("vale move 5,2")["alarm"][True] == Fraction(
        sixths, 6
    )


def test_a_psychics_ability_makes_his_powers_cheaper():
    tabletop = with_knack(PSIRARCHY, "pk", "vale", hero(PSIRARCHY, pk=0))
    assert tabletop.scenario.facts(tabletop.scenario.start)["vale.pk"] == 1


@every_system
def test_it_is_on_his_card_and_in_the_builder(system):
    modifier = "pk" if system == PSIRARCHY else "locks"
    figure = {"id": "vale", "side": "agents", "at": [2, 2]} if system == COVERT_OPS else hero(system)
    tabletop = with_knack(system, modifier, "vale", figure, guard(system), **BUILDING[system])
    effect = f"+{A_POINT.get(system, 1)} {'PK' if system == PSIRARCHY else 'locks'}"
    assert scene_of(tabletop).sheets[0].traits.endswith(f"Old Hand ({effect})")
    assert forms_of(tabletop)["special"].choices == (("Old Hand", f"{effect}."),)


@pytest.mark.parametrize(("system", "key"), [(HEIST, "crew"), (POINTMAN, "team"), (PSIRARCHY, "cell")])
def test_a_kept_team_keeps_its_abilities(system, key):
    modifier = "pk" if system == PSIRARCHY else "locks"
    tabletop = with_knack(system, modifier, "vale", hero(system), guard(system), turn_limit=1)
    for _ in range(2):
        tabletop = table(
            system,
            hero(system),
            guard(system),
            turn_limit=1,
            **{key: read(kept_after(tabletop))},
        )
        assert first_of(tabletop.scenario).own_abilities == (("Old Hand", ((modifier, 1),), False),)


def test_a_built_agent_has_the_ability_that_was_chosen():
    tabletop = with_knack(SPY, "locks", "", hero(SPY, brains=3), guard(SPY), **BUILDING[SPY])
    assert [own.name for own in tabletop.play(before="vale build special=old-hand").vale.own_abilities] == ["Old Hand"]


@pytest.mark.parametrize(
    ("system", "abilities", "named", "message"),
    [
        (SPY, {"idle": {}}, [], "it changes nothing. Give a number for shooting"),
        (SPY, {"lucky": {"luck": 1}}, [], "luck: unknown key"),
        (SPY, {"ace": {"shooting": 9}}, [], "shooting"),
        (SPY, {"ruthless": {"melee": 2}}, [], 'the book already has "ruthless"'),
        (HEIST, {"ace": {"shooting": 1}}, ["acee"], 'there is no ability "acee". Did you mean "ace"'),
    ],
)
def test_a_bad_ability_is_an_error(system, abilities, named, message):
    with pytest.raises(BadInput, match=message):
        table(system, hero(system, abilities=named), abilities=abilities)
