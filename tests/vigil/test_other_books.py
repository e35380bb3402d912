"""Watchers go to look in Pointman, the Psirarchy and HEIST, each at his own book's price."""

from tests.positions import Tabletop, cover

RULES = {"guards_react": True}


def pointman(*, rules=RULES, **thug):
    sid = {"id": "sid", "side": "agents", "at": [2, 12], "pointman": 1, "hacker": 1, "thief": 0}
    thug = {"id": "thug", "side": "opposition", "npc": "thug", "at": [10, 2], **thug}
    keys = {"alarm": False, "genre": "lone wolf", "rules": {"guard_sight": 3, **rules}}
    return Tabletop("pointman", (20, 14), [sid, thug], keys)


def psirarchy(at=(10, 2), facing=0, **keys):
    kat = {"id": "kat", "side": "cell", "role": "agent", "at": [2, 12], "tp": -3, "esp": -3, "pk": 1}
    porter = {"id": "porter", "side": "opposition", "role": "watcher", "at": list(at), "facing": facing}
    keys["rules"] = {"fog": False, "watcher_sight": 3, **RULES}
    return Tabletop("psirarchy", (20, 14), [kat | {"talents": ["Psychic Strength"]}, porter], keys)


def heist(*, rules=RULES, **guard):
    ada = {"id": "ada", "side": "crew", "at": [2.5, 12.5]}
    guard = {"id": "guard", "role": "guard", "at": [10.5, 2.5], "facing": 90, **guard}
    keys = {"rules": {"sight": 3, "arc": 90, **rules}, "objectives": [{"id": "last", "kind": "survive"}]}
    return Tabletop("heist", (20, 14), [ada, guard], keys)


def test_a_pointman_guard_goes_and_comes_back():
    assert pointman().play("sid toss 10,8").thug.at == (10, 6.5)
    assert pointman().play("sid toss 10,8", "", "", "").thug.at == (10, 2)
    assert pointman(holds=True).play("sid toss 10,8").thug.facing == 180


def test_a_noise_takes_a_pointman_agents_action():
    assert pointman().play("sid knock; sid toss 10,8", refused="no action left").thug.at == (10, 2)


def test_a_watcher_goes_and_comes_back():
    assert psirarchy().play("kat toss 10,8", dice=[1] * 4).porter.at == (10, 6.5)
    assert psirarchy().play("kat toss 10,8", "", "", "", dice=[1] * 4).porter.at == (10, 2)


def test_a_watcher_overlooks_someone_in_hiding():
    position = psirarchy(at=(5.2, 12), facing=270, cover=[cover("hard", 0.2, 11.5, 1, 1)])
    assert [position.play(orders, dice=[1] * 4).facts["notices"] for orders in ("", "kat hide")] == [1, 0]


def test_an_npc_goes_and_comes_back_with_no_more_suspicion():
    assert heist().play("ada toss 10.5,8.5", "").guard.at[1] >= 6.5
    guard = heist().play("ada toss 10.5,8.5", *[""] * 7).guard
    assert (guard.at, guard.facing, guard.suspicion) == ((10.5, 2.5), 90, 0)


def test_an_npc_pauses_and_looks_about_at_each_corner():
    position = heist(rules={}, patrol=[[10.5, 2.5], [14.5, 2.5]], look_about=True)
    guards = [position.play(*[""] * turns).guard for turns in range(1, 5)]
    assert [(guard.at[0], guard.facing) for guard in guards] == [(14.5, 90), (14.5, 0), (14.5, 180), (10.5, 270)]
