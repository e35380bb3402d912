"""What NPCs notice: sneaks, strangers on restricted ground, tampering, weapons and bodies."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.engine.questions import Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Path, Point
from skirmish.engine.world import Step
from skirmish.geometry.board import Board
from skirmish.geometry.squares import apart
from skirmish.rules.mission.fog import searched, track
from skirmish.rules.mission.state import DOWN, active
from skirmish.systems.heist.checks import Check, attempt, check_of, is_dark
from skirmish.systems.heist.kit import GARMENTS, GUNS, Gun
from skirmish.systems.heist.state import STEPS, Figure, Heist, Setting, board_of, change, record
from skirmish.systems.heist.suspicion import PUSHED, slip, suspect
from skirmish.systems.heist.tables import CREW, HOSTILE, NEAR, SECURITY, STANCES

SNEAK, CLOTHING, WEAPON, TAMPERING = "sneak", "clothing", "weapon", "tampering"


class Notice(NamedTuple):
    """Something about a figure that an NPC has the chance to notice, at a square."""

    npc: Id
    what: str
    at: Point


def cone_of(setting: Setting) -> Cone:
    return Cone(setting.rules.sight or sum(setting.board.plan.size), setting.rules.arc, "watch")


@lru_cache(6_000)
def _covered(board: Board, at: Point, facing: float, cone: Cone, shut: int) -> frozenset[Point]:
    return board.squares.covered_by(board.sight.field(at, facing, cone.arc, cone.reach, shut))


def cone_squares(setting: Setting, board: Board, at: Point, facing: float, shut: int) -> frozenset[Point]:
    cone = cone_of(setting)
    return _covered(board, at, facing if cone.arc < 360 else 0, cone, shut & board.sight.doors_near(at, cone.reach + 1))


def watched(table: Heist, npc: Figure) -> frozenset[Point]:
    """The squares in an NPC's cone."""
    return cone_squares(table.setting, board_of(table), npc.at, npc.facing, table.ledger.doors.shut)


def _looking(table: Heist, npc: Figure) -> bool:
    """Even one who is distracted cannot miss a restricted gun."""
    return npc.status == "active" and not (npc.hostile or npc.tied or npc.cowed >= max(1, table.turn))


def attentive(table: Heist, npc: Figure) -> bool:
    return _looking(table, npc) and npc.distracted < max(1, table.turn)


def is_restricted(setting: Setting, gun: Gun) -> bool:
    laws = setting.file.city.restricted
    return gun.kind in laws or ("auto" in laws and gun.bursts)


def flaunted(table: Heist, figure: Figure) -> str:
    """A restricted gun that he has drawn, or that is too big to hide."""
    for name, _ in figure.guns:
        gun = GUNS[name]
        if is_restricted(table.setting, gun):
            hides = gun.size == "small" or (gun.size != "huge" and "Trench Coat" in figure.conditions.garments)
            if name == figure.drawn or not hides:
                return name
    return ""


def notice_by(table: Heist, npc: Figure, figure: Figure, path: Path, *, passing: bool = True) -> Notice | None:
    """What an NPC could notice of a figure along a path. A sneak is heard only as one of them is `passing`."""
    sight = table.setting.rules.sight
    if not _looking(table, npc) or (sight and apart(npc.at, path[0]) > max(sight, NEAR) + 1.5 * len(path) + 1):
        return None
    if npc.suspicion < PUSHED and flaunted(table, figure):
        seen = watched(table, npc)
        if at := next((p for p in path if p in seen), None):
            return Notice(npc.id, WEAPON, at)
    if not attentive(table, npc) or figure.id in npc.checked:
        return None
    if figure.sneaking:
        near = next((p for p in path if apart(npc.at, p) <= NEAR), None)
        return Notice(npc.id, SNEAK, near) if near and passing else None
    restricted = table.setting.restricted
    odd = path if figure.stance != "standing" else [p for p in path if p in restricted]
    if not odd:
        return None
    seen = watched(table, npc)
    at = next((p for p in odd if p in seen), None)
    trusted = dict(npc.convinced).get(figure.id, 0) >= table.turn
    return Notice(npc.id, CLOTHING, at) if at and not trusted else None


def notices(table: Heist, figure: Figure, path: Path) -> list[Notice]:
    found = (notice_by(table, npc, figure, path) for npc in active(table, SECURITY) if figure.side == CREW)
    return [notice for notice in found if notice]


def romance(figure: Figure, npc: Figure) -> tuple[Modifier, ...]:
    charm = dict(figure.boosts).get("Romantic", 0)
    return (Modifier("Romantic", charm),) if charm and figure.character.female != npc.character.female else ()


def disguise(table: Heist, figure: Figure, at: Point) -> tuple[Modifier, ...]:
    """+2 for each garment that belongs on that ground, and −2 for each piece of real armour that does not."""
    dress = table.setting.restricted.get(at, ())
    fits = (
        (name, 2 if name in dress else -2 * (GARMENTS[name].armor >= 3 and bool(dress)))
        for name in figure.conditions.garments
    )
    return tuple(Modifier(name, amount) for name, amount in fits if amount)


def notice_check(table: Heist, figure: Figure, notice: Notice) -> Check:
    npc = table[notice.npc]
    if notice.what == CLOTHING:
        words = (f"looks out of place to {npc.name}", f"looks the part to {npc.name}")
        extra = (*disguise(table, figure, notice.at), *romance(figure, npc))
        return check_of(table, figure, "Clothing", f"is seen by {npc.name}", words, extra, against=npc.id)
    shadow = 2 * (is_dark(table, notice.at) and not figure.has("Flashlight"))
    extra = (Modifier(figure.stance.title(), STANCES[figure.stance].sneak), Modifier("Dark", shadow))
    words = (f"is noticed by {npc.name}", f"slips past {npc.name}")
    return check_of(table, figure, "Sneak", f"sneaks near {npc.name}", words, extra, against=npc.id)


def see_weapon(table: Heist, npc: Id, who: Id, at: Point) -> None:
    suspect(table, npc, who, PUSHED, "A restricted weapon seen", at)


@STEPS.add("be_noticed")
def be_noticed(table: Heist, who: Id, npc: Id, what: str, at: Point) -> Rule[None]:
    """Each NPC's check is a step of its own, so that the odds can merge between them."""
    able = _looking if what == WEAPON else attentive
    if not able(table, table[npc]) or table[who].status != "active":
        return
    if what == WEAPON:
        see_weapon(table, npc, who, at)
    elif what == TAMPERING:
        slip(table, npc, who, "Tampering seen")
    else:
        change(table, npc, checked=(*table[npc].checked, who))
        if not (yield from attempt(table, notice_check(table, table[who], Notice(npc, what, at)))):
            slip(table, npc, who, "A sneak noticed" if what == SNEAK else "A disguise doubted")


def tampering(table: Heist, figure: Figure) -> list[Step]:
    """Nobody who is seen at a lock or the loot can pass it off, however he is dressed."""
    npcs = [npc for npc in active(table, SECURITY) if figure.side == CREW and attentive(table, npc)]
    return [be_noticed(figure.id, npc.id, TAMPERING, figure.at) for npc in npcs if figure.at in watched(table, npc)]


def look_about(table: Heist, who: Id) -> None:
    """As an NPC's turn ends."""
    npc = table[who]
    if not attentive(table, npc):
        return
    for figure in table.pieces.values():
        if (figure.status in DOWN or figure.tied) and figure.at in watched(table, npc):
            suspect(table, who, "", HOSTILE, "A body found", figure.at)
            return
        ours = figure.side == CREW and figure.standing
        if ours and (notice := notice_by(table, npc, figure, (figure.at,), passing=npc.moved)):
            table.then(be_noticed(figure.id, *notice))


def observe(table: Heist, mover: Id = "", path: Path = ()) -> None:
    """Bring the sightings up to date. Without fog only hostile NPCs need them, to hunt by."""
    fog = table.setting.fog
    hunters = [npc for npc in active(table, SECURITY) if fog or npc.hostile]
    if hunters:
        track(table, SECURITY, hunters, [f for f in table.pieces.values() if f.side == CREW], mover, path)
        if (trouble := table.ledger.trouble) and searched(table, hunters, trouble):
            record(table, trouble=None)
    if fog:
        track(table, CREW, active(table, CREW), [f for f in table.pieces.values() if f.side != CREW], mover, path)
