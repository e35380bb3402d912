"""Quick skirmishes: forces, finding ground, the estimate, rematches and `skirmish quick`."""

from itertools import product

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.scenarios.loading import load_scenario
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.skirmishes.books import FIGHTS, book_of
from skirmish.generator.skirmishes.drafting import Skirmish, draft_skirmish, loaded_from
from skirmish.generator.skirmishes.forces import Force, keep_force, kept_forces, points_of, ready_forces
from skirmish.generator.skirmishes.weighing import Odds, Weighing
from skirmish.lab.workers import Workers
from skirmish.play.autosaves import resumed, saved
from skirmish.play.match import Match
from skirmish.play.series import rematch, score_after
from tests.cli.running import document, invoke
from tests.files.samples import folder, write
from tests.generator.test_command import export

__all__ = ["folder"]

SPY = "spy-skirmish"
YARD = """format = 1
name = "The yard"
size = [30, 9]
walls = [{ points = [[10, 0], [10, 6]] }, { points = [[20, 3], [20, 9]] }]
doors = [{ id = "case", points = [[10, 6], [10, 9]], state = "locked", pickable = false }]
"""


@pytest.fixture
def yard(folder):
    write(folder / "yard.toml", YARD)
    return folder / "yard.toml"


def goons(count):
    return Force("Goons", ("goon",) * count)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_troop_takes_the_field_in_every_fight(system, yard):
    everyone = Force("Everyone", tuple(book_of(system).troops))
    for fight in FIGHTS:
        loaded = loaded_from(draft_skirmish(Skirmish(system, (everyone, everyone), fight, yard)))
        sides = [figure.side for figure in loaded.scenario.start.pieces.values()]
        envoys = (fight == "escort", 0)
        assert [sides.count(side) for side in loaded.scenario.sides] == [len(everyone.troops) + n for n in envoys]
        assert (loaded.warnings(), loaded.scenario.board.doors.locked) == ([], 0)


def test_ready_made_forces_spend_nearly_all_their_points():
    for system, points in product(SYSTEMS, (60, 100, 150)):
        assert book_of(system).games, "the points have not been fitted"
        for force in ready_forces(system, points):
            assert 0.9 * points <= points_of(system, force.troops) <= points, (system, force)


def test_a_table_with_no_walls_will_do_and_a_cupboard_will_not(folder):
    write(folder / "open.toml", "format = 1\nsize = [24, 12]\n")
    write(folder / "tiny.toml", "format = 1\nsize = [5, 5]\n")
    skirmish = Skirmish(SPY, (goons(12), goons(12)), "escort", folder / "open.toml")
    assert len(draft_skirmish(skirmish)["figures"]) == 25
    with pytest.raises(BadInput, match=r"tiny\.toml: there is no room"):
        draft_skirmish(skirmish._replace(map=folder / "tiny.toml"))


def test_the_lab_finds_a_lopsided_fight_and_a_change_that_helps(yard):
    skirmish = Skirmish(SPY, (goons(1), goons(3)), "last-side-standing", yard)
    weighing = Weighing(skirmish, loaded_from(draft_skirmish(skirmish)).scenario, games=12)
    with Workers(1) as workers:
        for _ in weighing.work(workers):
            pass
    remedy = weighing.remedy
    assert (weighing.odds.games, weighing.words) == (12, "It favours the Antagonists.")
    assert remedy.change.size == 1
    assert not remedy.odds.is_uneven


def test_a_few_lucky_games_are_not_called_uneven():
    assert not Odds(wins=7, games=10).is_uneven
    assert Odds(wins=70, games=100).is_uneven
    assert Odds(wins=30, draws=40, games=100).share == 0.5


def test_a_rematch_swaps_sides_and_a_save_keeps_the_score(yard, folder):
    forces = (Force("Best", ("agent",) * 3), goons(1))
    loaded = loaded_from(draft_skirmish(Skirmish(SPY, forces, "last-side-standing", yard)))
    match, scores = Match(loaded, {"agents": "careful", "antagonists": "random"}, 1), []
    for seed in range(3):
        match = Match(match.loaded, dict.fromkeys(match.seats, "careful"), seed)
        match.play()
        scores.append([(each.side, each.wins) for each in score_after(match).standings])
        write_save(folder / "next.json", saved(rematch(match)))
        match = resumed(read_save(folder / "next.json"))
    assert scores == [
        [("agents", 1), ("antagonists", 0)],
        [("antagonists", 1), ("agents", 1)],
        [("agents", 2), ("antagonists", 1)],
    ]


def test_a_kept_force_is_listed_for_its_own_game_and_can_be_named(yard):
    wolves = Force('The "Wolves" [b]', ("agent", "goon", "goon"))
    keep_force(SPY, wolves)
    assert ([kept.force for kept in kept_forces(SPY)], kept_forces("heist")) == ([wolves], [])
    made = document("quick spy-skirmish --map yard.toml --force the-wolves-b --games 2 --jobs 1 --fog -o new.toml")
    assert (made["games"], made["forces"]["agents"]["troops"]) == (2, list(wolves.troops))
    assert load_scenario("new.toml").scenario.fog


def test_a_skirmish_is_set_on_an_export(folder):
    write(folder / "house.dd2vtt", export())
    document("quick heist --map house.dd2vtt --games 0 -o new.toml")
    (folder / "house.dd2vtt").unlink()
    assert load_scenario("new.toml").scenario.board.plan.image


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('system = "spy-skirmish"\ntroops = { gon = 2 }', 'Did you mean "goon"'),
        ('system = "spy-skirmish"\ntroops = { goon = 9, agent = 9 }', "from 1 to 12 figures, not 18"),
        ('system = "spy-skirmish"\ntroops = {}', "not 0"),
        ('system = "heist"\ntroops = { hood = 2 }', "this force is for heist"),
    ],
)
def test_a_faulty_force_is_refused_and_nothing_is_written(yard, folder, keys, words):
    write(folder / "force.toml", f"format = 1\n{keys}\n")
    done = invoke("quick spy-skirmish --map yard.toml --force force.toml -o new.toml")
    assert (done.exit_code, words in done.output, (folder / "new.toml").exists()) == (1, True, False)
