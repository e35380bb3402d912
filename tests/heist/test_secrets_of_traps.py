"""Nothing tells the crew of a trap that it has not found, and nothing unknown is called safe."""

import pytest

from skirmish.engine.questions import Order
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, ORDERS
from tests.heist.positions import FAIL, PASS, Position, crook, thing
from tests.heist.test_previews import asked, job, rows, shown

PLATE = [thing("plate", 7, 5, kind="pressure plate", alarm=True)]
WALK = Order("move", (), ((7.5, 5.5),))


def test_the_same_is_offered_with_a_hidden_trap_as_without():
    wired, bare = (
        [(option.label, option.hint, option.barred) for option in asked(job(crook(), traps=traps)).waiting.options()]
        for traps in (PLATE, [])
    )
    assert wired == bare
    assert "Search" in [label for label, *_ in bare]


@pytest.mark.parametrize("days", [0, 2])
def test_a_bot_plays_alike_with_a_trap_that_it_never_finds_and_without(days):
    def log(traps):
        keys = {"items": [thing("gem", 18, 5)], "restricted": [{"zones": ["office"]}], "plan": {"days": days}}
        match = Match(job(crook(), traps=traps, **keys).loaded, {"crew": "careful", "security": ORDERS}, 1)
        match.play()
        return [event.text for event in match.game.events()]

    assert log([thing("plate", 30, 14, kind="pressure plate")]) == log([])


@pytest.mark.parametrize("traps", [PLATE, []])
@pytest.mark.parametrize(("tools", "missed"), [([], "pressure plate or laser tripwire"), (["Smoke"], "pressure plate")])
def test_casing_says_what_it_could_not_have_found(traps, tools, missed):
    position = job(crook(tools=tools), traps=traps, plan={"days": 1})
    assert "No pressure plate shows without Thermal Goggles" in rows(shown(position, Order("case", ("traps",))))
    game = position.play(before="crew case traps", dice=[PASS])
    assert game.log[-1] == f"Ada finds no hidden trap on the premises, but could not have found a {missed}"


def test_a_failed_search_does_not_say_that_there_is_no_trap():
    assert Position(crook()).play("ada locate", dice=[FAIL]).log[-1] == "Ada searches carelessly"


@pytest.mark.parametrize(
    ("wears", "errands", "word"),
    [
        ([], ["traps", "patrols"], "no known risk"),
        (["Thermal Goggles"], ["traps"], "no known risk"),
        (["Thermal Goggles"], ["patrols"], "no known risk"),
        (["Thermal Goggles"], ["traps", "patrols"], "safe"),
    ],
)
def test_a_move_is_safe_only_when_nothing_is_unknown(wears, errands, word):
    position = job(crook(wears=wears), plan={"days": 2})
    match = Match(position.loaded, {"crew": HUMAN, "security": ORDERS}, 0)
    match.dice = lambda *_: PASS
    for order in (*(Order("case", (errand,)) for errand in errands), Order("pass")):
        match.play()
        match.give(order)
    match.play()
    preview = match.scenario.presenter.preview(match.scenario.view(match.game.world, "crew"), match.waiting, WALK)
    assert (preview.tag, preview.brief) == (f"2 sq · {word}", word)


def test_a_trigger_that_switches_off_a_hidden_trap_does_not_show_it():
    game = job(crook(), traps=PLATE, triggers=[{"when": {"event": "start"}, "do": {"disable": ["plate"]}}]).play("")
    [plate] = game.world.ledger.traps
    assert (plate.armed, plate.located, game.log) == (False, False, ["Round 1"])


@pytest.mark.parametrize("located", [False, True])
def test_a_terminal_tells_only_of_traps_that_are_located(located):
    terminals = [thing("desk", 3, 3, do={"disable": ["plate"]})]
    scenario = job(crook(), traps=[PLATE[0] | {"located": located}], terminals=terminals).scenario
    desk = next(
        token for token in scenario.presenter.scene(scenario.view(scenario.start, "crew")).tokens if token.id == "desk"
    )
    assert ("traps" in desk.note) == located


def test_the_crew_is_told_the_same_setting_whatever_a_switch_is_wired_to():
    def told(disable):
        keys = {"terminals": [thing("desk", 3, 3, do={"disable": disable})]}
        keys["triggers"] = [{"when": {"event": "alarm"}, "do": {"disable": disable, "say": "Oh"}}]
        setting = job(crook(), traps=PLATE, **keys).scenario.setting.known_to("crew")
        return setting.terminals, setting.triggers

    assert told(["plate"]) == told([])
