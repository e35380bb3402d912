"""What a job leaves: the verdict with its take, and the crew to keep."""

from typing import Any

from skirmish.engine.scene import Row, Tone
from skirmish.engine.values import listed, sentence
from skirmish.rules.mission.state import Thing
from skirmish.rules.rosters import kept_file
from skirmish.rules.system import Verdict
from skirmish.systems.heist.character import losses
from skirmish.systems.heist.kit import AMMO
from skirmish.systems.heist.model import MOST_EARNED, MOST_MEMBERS, MOST_ROUNDS, MOST_TOOLS, MOST_WEAPONS
from skirmish.systems.heist.state import Figure, HeistWorld, Setting, police_came
from skirmish.systems.heist.tables import CREW, STATS

MOST_MONEY = 10**9
"""As much as a crew's file can hold."""
_LEARNING = {"Quick Learner": 10, "Professional Resume": 20}
"""The perks that add to the points for a job, in per cent."""

_VERDICTS: dict[str, tuple[str, str, Tone]] = {
    "silent": ("A clean job", "The crew is away, and nobody called the police.", "ours"),
    "loud": ("A loud job", "The crew is away, with sirens behind it.", "ours"),
    "loss": ("Busted", "Security has won.", "theirs"),
    "timeout": ("Out of time", "The last round ended with the job unfinished.", "attention"),
    "draw": ("A draw", "Neither side came out ahead.", "attention"),
}


def _free(world: HeistWorld) -> list[Figure]:
    """Those who escaped, and those still on their feet if the police never came or the crew won."""
    walks = world.result == CREW or not police_came(world.pieces.values())
    return [f for f in world.pieces.values() if f.side == CREW and (f.status == "escaped" or (f.standing and walks))]


def _loot(world: HeistWorld) -> list[Thing]:
    holders = [f.id for f in _free(world) if f.status == "escaped" or world.result == CREW]
    return [thing for thing in world.ledger.things if thing.holder in holders]


def take_of(world: HeistWorld) -> int:
    return sum(thing.value for thing in _loot(world)) // (2 if world.ledger.ditched else 1)


def points_for_job(setting: Setting, world: HeistWorld, figure: Figure) -> int:
    earned = setting.file.points if world.result == CREW else setting.file.points // 2
    bonus = sum(more for perk, more in _LEARNING.items() if perk in figure.character.perks)
    return earned * (100 + bonus) // 100


def verdict(setting: Setting, world: HeistWorld) -> Verdict:
    if not any(thing.value for thing in world.ledger.things):
        return Verdict(*_VERDICTS[world.grade])
    free, rows = _free(world), [Row(sentence(t.name), f"${t.value:,}") for t in _loot(world)]
    if world.ledger.ditched:
        rows.append(Row("Ditched in the chase", f"−${sum(t.value for t in _loot(world)) - take_of(world):,}"))
    rows.append(Row("In all", f"${take_of(world):,}", strong=True))
    lost = [f.name for f in world.pieces.values() if f.side == CREW and f.status != "reserve" and f not in free]
    rows += [Row(f"{f.name} earns", f"{points_for_job(setting, world, f)} points") for f in free]
    if lost:
        rows.append(Row(f"Left behind: {listed(lost)}"))
    return Verdict(*_VERDICTS[world.grade], "The take", tuple(rows))


def _member_data(figure: Figure, points: int, jobs: int = 1) -> dict[str, Any]:
    """A member as a crew's file holds him, with the points and jobs that he has just earned."""
    who = figure.character
    data = {"id": figure.id, "name": figure.name, "icon": figure.icon, "female": who.female}
    data |= {stat: getattr(who, stat) for stat in STATS}
    data |= {"points": min(who.points + points, MOST_EARNED), "jobs": min(who.jobs + jobs, MOST_EARNED)}
    data |= {"perks": list(who.perks), "wears": list(who.wears)}
    data["weapons"] = [gun for gun, _ in figure.guns][:MOST_WEAPONS]
    data["tools"] = [name for name, count in figure.stock if name not in AMMO for _ in range(count)][:MOST_TOOLS]
    data["ammo"] = {name: min(count, MOST_ROUNDS) for name, count in figure.stock if name in AMMO}
    if lost := losses(who, figure.armor):
        data["armor_lost"] = lost
    if "Veteran" in who.perks:
        data["veteran"] = list(who.veteran)
    if "Weapons Training" in who.perks:
        data["trained"] = who.trained
    return data


def kept(setting: Setting, world: HeistWorld) -> dict[str, Any] | None:
    """Members of a kept crew who stayed at home are in it still, and have earned nothing."""
    members = [_member_data(figure, points_for_job(setting, world, figure)) for figure in _free(world)]
    members += [_member_data(f, 0, jobs=0) for who in setting.members if (f := world.pieces[who]).status == "reserve"]
    name = setting.file.crew.name if setting.file.crew else ""
    money = min(MOST_MONEY, world.ledger.money + take_of(world))
    return kept_file(world, members[:MOST_MEMBERS], system="heist", kind="crew", name=name, money=money)
