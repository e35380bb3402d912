"""Small operations on an empty table."""

from tests.positions import Tabletop, wall

FULL, EMPTY = (2, 2, 2, 2), (0, 0, 0, 0)
"""Pools of 8 points and of none."""

PARTITION = {
    "walls": [wall((20, 0), (20, 9)), wall((20, 11), (20, 30))],
    "doors": [{"id": "gate", "points": [[20, 9], [20, 11]], "state": "locked"}],
}


def agent(name="ana", at=(15, 10), **keys):
    return {"id": name, "side": "cell", "at": list(at), **keys}


def watcher(name="mark", at=(20, 10), facing=90, **keys):
    """By default he is 4″ from the agent, with his back to her."""
    return {"id": name, "side": "opposition", "at": list(at), "facing": facing, **keys}


def bystander():
    return watcher("far", (46, 28))


def operation(*figures, **keys):
    return Tabletop("psirarchy", (48, 30), figures, keys)


def seen_by(tabletop, game, side="cell"):
    return tabletop.scenario.view(game.world, side)


def scene_of(tabletop, game, side="cell"):
    return tabletop.scenario.presenter.scene(seen_by(tabletop, game, side))
