"""Random play with every tool in the book at hand, which must keep the world sane and every order previewable."""

import pytest

from skirmish.engine.questions import Choose
from skirmish.play.match import Match
from skirmish.play.seats import bot_order
from skirmish.systems.heist.book import GOODS
from tests.heist.positions import Position, crook, npc, partition, robbery, thing
from tests.positions import cover, wall, zone

SEATS = {"crew": "random", "security": "random"}


def crowded(fog):
    light = [name for name, tool in GOODS.items() if tool.pounds < 10]
    kit = {"body": 14, "perks": ["Pack Rat", "Adrenaline", "Saving Grace"], "wears": ["Lucky Cap", "Timeless Jeans"]}
    job = robbery(lock="manual", weight=5)
    job["zones"] += [zone("office", 10, 0, 10, 16), zone("pit", 3, 8, 3, 2, passable=False)]
    return Position(
        crook(9, tools=light[::2], weapons=["Skorpion"] * 2, **kit),
        crook(8, name="bo", tools=light[1::2], **kit),
        crook(9, 6, name="cy", tools=["Chainsaw", "Safe Drill"], weapons=["Panzerfaust"], **kit),
        npc(11, role="guard", keys=["vault"], patrol=[[11, 5], [7, 3]], weapons=["P220"], tools=["Rope", "Wire"]),
        npc(7, 7, name="clerk", role="employee", keys=["gem"]),
        npc(12, 6, name="cop", role="police", weapons=["Mossberg 500", "frag"], tools=["First Aid Kit"]),
        terminals=[thing("atm", 8, 6, value=500, do={"disable": ["beam"]})],
        traps=[thing("beam", 7, 0, to=[7, 4], kind="laser tripwire"), thing("jaws", 8, 4, kind="bear trap")],
        windows=[wall((7, 7), (10, 7), material="bulletproof glass")],
        cover=[cover("hard", 6, 6, 1, 1)],
        restricted=[{"zones": ["office"]}],
        dark=["office"],
        city={"restricted": ["auto"]},
        plan={"crew": True, "market": True, "days": 2},
        rules={"fog": fog, "earshot": 9, "turn_seconds": 1},
        turn_limit=10,
        **job,
        **partition("locked", door_material="plywood"),
    )


@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_the_world_sane(seed):
    position = crowded(fog=seed % 2 == 1)
    scenario, match = position.scenario, Match(position.loaded, SEATS, seed)
    while match.tick():
        world, question = match.game.world, match.game.question
        standing = [f.at for f in world.pieces.values() if f.standing]
        assert len(set(standing)) == len(standing)
        for f in world.pieces.values():
            assert f.health <= f.conditions.health and f.armor >= 0 and 0 <= f.suspicion <= 4
            assert all(left >= 0 for _, left in f.guns) and (f.health >= 4 or not f.standing)
        if isinstance(question, Choose):
            order = bot_order(scenario, SEATS, seed, world, question, match.game.times_asked(question))
            assert not scenario.presenter.preview(scenario.view(world, question.seat), question, order).refusal
    assert scenario.presenter.verdict(match.game.world).title
