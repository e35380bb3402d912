"""Fights and defences in which ordinary care is not enough."""

from fractions import Fraction
from pathlib import Path

import pytest

from skirmish.ai.expert.briefing import briefings_of
from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.fights.drilling import find_drill
from skirmish.ai.expert.fights.drills import Drilled
from skirmish.ai.expert.fights.fighting import Fighter
from skirmish.ai.expert.fights.foresight import Foresight, Grain
from skirmish.ai.expert.telling import name_of, steps_of
from skirmish.ai.expert.ways import SHARP, Cue, Way
from skirmish.engine.questions import PASS, Order
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.games import bots, choices, shipped
from tests.positions import Tabletop, wall, zone

PUZZLES = Path(__file__).parent / "puzzles"
SOLDIER = {"side": "agents", "dex": 70, "primary": "soldier", "levels": {"soldier": 1}, "weapons": ["pistol"]}


def firefight(*figures, **keys):
    return Tabletop("covert-ops", (16, 9), figures, keys).loaded


def minion(who, at, **more):
    return {"id": who, "side": "opposition", "at": at, "score": 30, **more}


def defeat(*targets):
    return [{"id": f"defeat-{who}", "kind": "defeat", "target": who} for who in targets]


def wins(loaded, side, bot, games=30):
    matches = [Match(loaded, seating(loaded.scenario, [f"{side}={bot}"]), seed) for seed in range(games)]
    for match in matches:
        match.play()
    (briefing,) = briefings_of(loaded.scenario, side)
    return sum(briefing.is_won(match.game.world) for match in matches) / games


# Looking ahead.


def test_few_outcomes_are_followed_exactly_and_many_fairly():
    tabletop = Tabletop(
        "covert-ops",
        (16, 9),
        [SOLDIER | {"id": "ann", "at": [1.5, 1.5], "bones": 0}, minion("boss", [9.5, 1.5], bp=16, score=0)],
        {"turn_limit": 1, "objectives": defeat("boss")},
    )
    exact = tabletop.odds("ann shoot boss")["result"]["agents"]
    (briefing,) = briefings_of(tabletop.scenario, "agents")
    foresight = Foresight(briefing)

    def shoot_once(moment, question, whim):
        is_fresh = question.figure == "ann" and not moment.world.pieces["ann"].actions
        return Order("shoot", ("boss",)) if is_fresh else Order(PASS)

    def chance(lines):
        ends = foresight.ends([foresight.at(briefing.start)], shoot_once, Grain(lines))
        assert sum(ends.values()) == pytest.approx(1)
        return sum(share for end, share in ends.items() if end.world.result == "agents")

    assert chance(100_000) == pytest.approx(float(exact))
    assert chance(40) == pytest.approx(float(exact), abs=0.05)


def test_he_shoots_the_man_who_matters():
    ann = SOLDIER | {"id": "ann", "at": [1.5, 4.5], "mov": 0, "init": 4}
    loaded = firefight(
        ann, minion("lackey", [6.5, 1.5], bp=3), minion("boss", [9.5, 7.5], bp=30), objectives=defeat("boss")
    )
    (briefing,), match = briefings_of(loaded.scenario, "agents"), bots(loaded, 0)
    for question in choices(match):
        asked = (briefing.setting, loaded.scenario.view(match.game.world, "agents"), question, 0)
        if question.seat == "agents" and (usual := briefing.careful["agents"](*asked)).verb in ("shoot", "intimidate"):
            break
    assert usual.words[0] == "lackey"
    assert Fighter(briefing)(*asked).words[0] == "boss"


def test_a_reroll_is_bought_when_the_mission_hangs_on_it():
    loaded = load_scenario(str(PUZZLES / "pointman" / "roll-again.toml"))
    assert wins(loaded, "agents", "careful", 40) + 0.15 < wins(loaded, "agents", "expert", 40)


@pytest.mark.parametrize(("name", "side"), [("night-freight", "opposition"), ("pier-four", "agents")])
def test_what_he_was_asked_before_changes_no_answer(name, side):
    loaded = shipped(name)
    match, (briefing, *_) = bots(loaded, 1), briefings_of(loaded.scenario, side)
    veteran, answers = Fighter(briefing), []
    for question in choices(match):
        if question.seat == side and not match.game.world.stage and len(answers) < 40:
            asked = (briefing.setting, loaded.scenario.view(match.game.world, side), question, 3)
            answers.append(veteran(*asked))
            assert not question.refusal(answers[-1])
            assert Fighter(briefing)(*asked) == answers[-1]
    assert len(set(answers)) > 3


# Drills.


@pytest.mark.parametrize(
    "puzzle",
    [
        "covert-ops/dead-to-rights",
        "covert-ops/shut-that-door",
        "covert-ops/the-hay-loft",
        "heist/steady-hands",
        "pointman/double-tap",
        "pointman/a-nudge-from-fate",
        "spy-skirmish/sweet-dreams",
    ],
)
def test_a_drill_does_as_well_as_the_plan(puzzle):
    path = PUZZLES / f"{puzzle}.toml"
    notes = dict(line[2:].split(": ", 1) for line in path.read_text("utf-8").splitlines()[1:] if line.startswith("# "))
    stage = expert_of(load_scenario(str(path)).scenario, notes["side"]).stages[0]
    runs = stage.rehearse(Way((), drill=find_drill(stage.briefing)), range(60))
    assert sum(run.won for run in runs) / 60 > Fraction(notes["plan"]) - Fraction(15, 100)


def test_a_drill_is_told_in_words():
    (briefing,) = briefings_of(load_scenario(str(PUZZLES / "covert-ops" / "hands-up.toml")).scenario, "agents")
    talk = Cue(None, "isolde", "turn", Order("intimidate", ("courier",)))
    way = Way((), drill=(talk, Cue(1, "isolde", "turn", Order("move", points=((6.5, 3.5),)))))
    assert name_of(briefing, way) == "Move (6.5,3.5), intimidate Courier"
    assert steps_of(briefing, way) == [
        "Isolde, in turn 1: move (6.5,3.5)",
        "Isolde, whenever possible: intimidate Courier",
    ]


def test_a_drill_never_goes_round_in_circles():
    loaded = load_scenario(str(PUZZLES / "covert-ops" / "shut-that-door.toml"))
    match, (briefing,) = bots(loaded, 0), briefings_of(loaded.scenario, "agents")
    drill = tuple(Cue(None, "uma", "turn", Order(verb, ("booth",))) for verb in ("close", "open"))
    question = next(question for question in choices(match) if question.figure == "uma")
    view = loaded.scenario.view(match.game.world, "agents")
    assert Drilled(briefing, drill[:1], briefing.careful["agents"]).order(view, question) == drill[0].order
    assert Drilled(briefing, drill, briefing.careful["agents"]).order(view, question) is None


def test_the_second_side_has_its_drills_too():
    """The spy can buy off any bullet but one that is held on her first."""
    spy = {"id": "ann", "side": "agents", "at": [1.5, 4.5], "bp": 4, "bones": 5, "wil": 100}
    warden = SOLDIER | {"id": "warden", "side": "opposition", "at": [14.5, 4.5], "maneuvers": ["dead-to-rights"]}
    moat, last = zone("moat", 6, 0, 4, 9, passable=False), {"id": "last", "kind": "survive"}
    loaded = firefight(spy, warden, zones=[moat], objectives=[last], turn_limit=1)
    assert wins(loaded, "opposition", "careful") + 0.4 < wins(loaded, "opposition", "expert")


# Deploying.


def yard(*agent_at):
    """The scenario's Guards and cameras face the wrong way, in the wrong corner."""
    goons = [{"id": f"goon-{n}", "rank": "goon", "at": [26 + n, 1], "facing": 0, "guard": "static"} for n in range(3)]
    keys = {
        "players": 2,
        "turn_limit": 3,
        "rules": {"fog": True},
        "deployment": {"guards": True, "cameras": True, "zones": ["yard"], "start": "lane", "keep_away": 6},
        "zones": [zone("lane", 0, 0, 4, 8), zone("yard", 10, 0, 20, 18)],
        "walls": [wall([6, 0], [6, 13]), wall([10, 5], [30, 5])],
        "items": [{"id": "case", "at": [24, 15]}],
        "objectives": [{"id": "case", "kind": "take", "target": "case"}, {"id": "hush", "kind": "quiet"}],
    }
    return Tabletop(
        "spy-skirmish", (30, 18), [{"id": "vale", "rank": "agent", "at": list(agent_at)}, *goons], keys
    ).loaded


def test_the_defender_posts_his_watchers_on_the_way_in():
    loaded = yard(2, 2)
    assert wins(loaded, "antagonists", "careful", 20) < 0.2
    assert wins(loaded, "antagonists", "expert", 20) > 0.7


def test_where_the_agent_really_starts_changes_no_order():
    def set_up(loaded):
        match = Match(loaded, seating(loaded.scenario, ["antagonists=expert"]), 0)
        match.play(0)
        return [given.answer for entry in match.game.journal for given in entry.answers]

    orders = set_up(yard(2, 2))
    assert {"post", "camera"} <= {order.verb for order in orders if isinstance(order, Order)}
    assert set_up(yard(1, 6)) == orders


def test_where_being_noticed_loses_the_mission_he_does_not_leave_off_hushing_things_up():
    loaded = load_scenario("cold-reading", ["next.when=never"])
    for seed in range(3):
        careful = Match(loaded, seating(loaded.scenario), seed)
        sharp = Match(loaded, seating(loaded.scenario, ["cell=expert"]), seed)
        sharp.plan = (SHARP,)
        careful.play()
        sharp.play()
        assert sharp.game.world == careful.game.world
