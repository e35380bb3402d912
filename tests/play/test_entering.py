"""The `enter` trigger is the same in every system."""

import pytest

import skirmish

FIGURES = {
    "spy-skirmish": ('rank = "agent"', 'rank = "goon"'),
    "heist": ('side = "crew"', 'side = "security"'),
    "covert-ops": ('side = "agents"', 'side = "opposition"\nscore = 30'),
    "pointman": ('side = "agents"', 'side = "opposition"'),
    "psirarchy": ('side = "cell"', 'side = "opposition"'),
}


def is_set_off(folder, system, passing, end):
    ours, theirs = FIGURES[system]
    asked = "" if passing is None else f", passing = {str(passing).lower()}"
    (folder / "job.toml").write_text(f"""
        format = 1
        system = "{system}"
        triggers = [{{when = {{event = "enter", target = "mat"{asked}}}, do = {{say = "Ding"}}}}]
        map = {{format = 1, size = [60, 8], zones = [{{id = "mat", rect = [3, 0, 1, 8]}}]}}
        [[figures]]
        id = "ann"
        at = [1.5, 1.5]
        {ours}
        [[figures]]
        id = "bob"
        at = [58.5, 6.5]
        facing = 90
        {theirs}
    """)
    played = skirmish.play(folder / "job.toml", seed=1, orders=f"ann move {end},1.5", turns=1)
    assert played.facts["ann.x"] == end
    return "Ding" in played.log


@pytest.mark.parametrize("system", FIGURES)
@pytest.mark.parametrize("passing", [None, False, True])
def test_stopping_always_enters_and_passing_does_if_asked(tmp_path, system, passing):
    assert not is_set_off(tmp_path, system, passing, 2.5)
    assert is_set_off(tmp_path, system, passing, 3.5)
    assert is_set_off(tmp_path, system, passing, 5.5) == (system == "heist" if passing is None else passing)
