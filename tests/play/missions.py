"""A mission of three stages on three maps, in a system that is taught here to carry its agents on."""

import io
from dataclasses import replace

import pygame

from skirmish.systems.spy_skirmish import system


def _picture(colour):
    surface, file = pygame.Surface((4, 4)), io.BytesIO()
    surface.fill(colour)
    pygame.image.save(surface, file, "picture.png")
    return file.getvalue()


SIZES = ((20, 10), (30, 12), (16, 24))
PICTURES = (b"", _picture("darkolivegreen"), _picture("slategray"))
ORDERS = "turn 1\nvale move 11,4\nturn 2\nvale move 11,4\nturn 3\nvale move 11,4\n"
"""They win a stage in each turn."""

_STAGE = """format = 1
system = "spy-skirmish"
name = "{name}"
briefing = "The briefing of {name}."
turn_limit = 3
{map}

[[figures]]
id = "vale"
rank = "agent"
at = [2, 4]
cool = 6
brains = 3
brawn = 4

[[figures]]
id = "{guard}"
rank = "goon"
at = [15, 9]
facing = 180

[[objectives]]
id = "in"
side = "agents"
kind = "reach"
target = "goal"
"""
_ZONES = 'zones = [{ id = "goal", rect = [10, 2, 3, 4] }]\n'
_NEXT = '\n[next]\nwhen = "win"\nscenario = "{}"\nsay = "On to the {}."\n'


def _carried_on(scenario, end):
    start = scenario.start
    hurt = {who: f._replace(brawn=end.pieces.get(who, f).brawn) for who, f in start.pieces.items()}
    return start._replace(pieces=hurt, ledger=start.ledger._replace(began=end.turn), turn=end.turn)


SERIAL = replace(system.SYSTEM, carry_over=replace(system.SYSTEM.carry_over, sequel=_carried_on))


def write_mission(monkeypatch, folder):
    """Gives gate.toml. The yard, in a folder below, names its map; the vault, beside that, holds its own."""
    monkeypatch.setattr(system, "SYSTEM", SERIAL)
    later = folder / "later"
    (later / "maps").mkdir(parents=True)
    files = {
        folder / "gate.toml": _STAGE.format(name="The Gate", guard="porter", map=f"[map]\nsize = [20, 10]\n{_ZONES}")
        + _NEXT.format("later/yard", "yard"),
        later / "yard.toml": _STAGE.format(name="The Yard", guard="groom", map='map = "maps/ground.toml"')
        + _NEXT.format("vault", "vault"),
        later / "maps" / "ground.toml": f'format = 1\nsize = [30, 12]\nimage = "ground.png"\n{_ZONES}\n'
        '[[walls]]\npoints = [[20, 0], [20, 5]]\n\n[[doors]]\nid = "stable"\npoints = [[20, 5], [20, 7]]\n',
        later / "vault.toml": _STAGE.format(
            name="The Vault", guard="clerk", map=f'[map]\nsize = [16, 24]\nimage = "vault.png"\n{_ZONES}'
        ),
    }
    for path, text in files.items():
        path.write_text(text, "utf-8")
    (later / "maps" / "ground.png").write_bytes(PICTURES[1])
    (later / "vault.png").write_bytes(PICTURES[2])
    return folder / "gate.toml"
