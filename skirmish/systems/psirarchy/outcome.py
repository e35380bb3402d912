"""What an operation leaves: the verdict, and the cell to keep."""

from typing import Any

from skirmish.engine.scene import Row
from skirmish.engine.values import counted, listed
from skirmish.engine.world import DRAW, TIMEOUT
from skirmish.rules.rosters import kept_file
from skirmish.rules.system import Verdict
from skirmish.systems.psirarchy.state import Asset, Figure, PsiWorld, Setting
from skirmish.systems.psirarchy.tables import ASSETS, CELL, LARGEST_CELL, STATS


def members(world: PsiWorld) -> list[Figure]:
    """Those who are still agents. Hits never cost the cell one; only a third burn-out does."""
    return [figure for figure in world.pieces.values() if figure.side == CELL and figure.status != "dead"]


def _fate(agent: Figure) -> str:
    if agent.status == "dead":
        return "No longer an agent"
    return counted(agent.burnouts, "burn-out") if agent.burnouts else f"{agent.stress} stress"


def verdict(setting: Setting, world: PsiWorld) -> Verdict:
    rows = [Row(figure.name, _fate(figure)) for figure in world.pieces.values() if figure.side == CELL]
    if world.ledger.assets:
        rows.append(Row(f"Assets: {listed(asset.name for asset in world.ledger.assets)}"))
    account = ("The cell", tuple(rows))
    if world.result == CELL:
        trace = "Somebody remembers it." if world.ledger.alarm else "Nobody remembers a thing."
        if setting.prize:
            return Verdict("Mission complete", f"The {setting.prize.name} is the cell’s. {trace}", "ours", *account)
        return Verdict("Operation complete", f"The cell has done its work. {trace}", "ours", *account)
    if world.result == TIMEOUT:
        return Verdict("Out of time", "The last turn ended with the work undone.", "attention", *account)
    if world.result == DRAW:
        return Verdict("A draw", "Neither side came out ahead.", "attention", *account)
    if (notices := len(world.ledger.notices)) >= setting.rules.notices:
        return Verdict("Exposed", f"The cell was noticed {counted(notices, 'time')}.", "theirs", *account)
    return Verdict("The cell is broken", "Nobody is left who could finish the work.", "theirs", *account)


def _member_data(agent: Figure) -> dict[str, Any]:
    return {
        "id": agent.id,
        "name": agent.name,
        "icon": agent.icon,
        **dict(zip(STATS, agent.stats, strict=True)),
        "talents": list(agent.talents),
        "burnouts": agent.burnouts,
        "scarred": agent.scarred,
    }


def _asset_data(asset: Asset) -> str | dict[str, Any]:
    return asset.name if ASSETS.get(asset.name) == asset.tags else {"name": asset.name, "tags": list(asset.tags)}


def kept(world: PsiWorld) -> dict[str, Any] | None:
    """Stress and spent Talents end with the mission, however it went."""
    left = [_member_data(agent) for agent in members(world)[:LARGEST_CELL]]
    assets = [_asset_data(asset) for asset in world.ledger.assets]
    return kept_file(world, left, system="psirarchy", kind="cell", name=world.ledger.cell, assets=assets)
