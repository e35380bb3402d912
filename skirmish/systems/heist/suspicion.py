"""Suspicion from 0 to 4, what NPCs notice to raise it, and the call to the police."""

from typing import NamedTuple

from skirmish.engine.events import Suspected
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Path, Point, counted
from skirmish.engine.world import Step
from skirmish.geometry.board import Board
from skirmish.geometry.squares import DIAGONAL
from skirmish.rules import homemade
from skirmish.rules.dice import mishap
from skirmish.rules.mission import memory, triggers
from skirmish.rules.mission.fog import searched, track
from skirmish.rules.mission.gadgets import is_blinded, is_fooled
from skirmish.rules.mission.noises import make_noise
from skirmish.rules.mission.state import DOWN, active, distance, sees
from skirmish.rules.mission.watching import squares_watched
from . import book
from .book import CREW, SECURITY
from .checks import Check, attempt, check_of, is_dark, strain
from .state import STEPS, Figure, Heist, Setting, board_of, change, record

SNEAK, CLOTHING, WEAPON, TAMPERING = "sneak", "clothing", "weapon", "tampering"


class Notice(NamedTuple):
    """Something about a figure that an NPC has the chance to notice, at a square."""

    npc: Id
    what: str
    at: Point


# Suspicion and the Alarm.


def helpless(table: Heist, npc: Figure) -> bool:
    return npc.status != "active" or npc.tied or npc.stunned or npc.cowed >= table.turn > 0


def suspect(table: Heist, npc: Id, who: Id, level: float, cause: str, at: Point | None = None) -> None:
    """Raise an NPC's suspicion to `level`, if it is lower. `who` may be nobody."""
    before, culprit = table[npc], table.pieces.get(who)
    if level <= before.suspicion:
        return
    at, level = at or (culprit or before).at, min(level, book.HOSTILE)
    awed = culprit is not None and "Iconic" in culprit.conditions.styles
    change(table, npc, suspicion=level, suspect=who or before.suspect, stunned=before.stunned or awed)
    text = f"{before.name}’s suspicion rises to {level:g}"
    detail = f"{cause}. {book.SUSPICION[int(level)]}."
    if awed:
        detail += " Awe costs a turn."
    table.emit(Suspected(figure=npc, at=at, level=int(level), text=text, detail=detail))
    if level == book.HOSTILE:
        change(table, npc, distracted=0, convinced=())
        record(table, trouble=at)
        call_police(table, npc, cause, at)


def slip(table: Heist, npc: Id, who: Id, cause: str) -> None:
    """A failed check, or as good as one. It raises suspicion once a round, and pushes an NPC at 3 into calling."""
    before = table[npc]
    if book.PUSHED <= before.suspicion < book.HOSTILE:
        call_police(table, npc, cause, table[who].at)
    if not before.raised:
        change(table, npc, raised=True)
        gain = 0.5 if "Plastic Surgery" in table[who].character.perks else 1
        suspect(table, npc, who, table[npc].suspicion + gain, cause)
        if table[npc].suspicion >= book.CONCERNED:
            strain(table, who, 1)


def reassure(table: Heist, npc: Id, by: float) -> None:
    before = table[npc]
    if 0 < before.suspicion < book.HOSTILE:
        level = max(0, before.suspicion - by)
        change(table, npc, suspicion=level, suspect=before.suspect if level else "")
        table.note(npc, f"{before.name}’s suspicion falls to {level:g}")


def jammed(table: Heist, at: Point) -> bool:
    return any(
        distance(table, member.at, at) <= book.JAMMED and member.has("Cell Jammer") for member in active(table, CREW)
    )


def call_police(table: Heist, npc: Id, cause: str, at: Point) -> None:
    caller = table[npc]
    if table.ledger.alarm or helpless(table, caller):
        return
    if jammed(table, caller.at):
        table.note(npc, f"{caller.name} gets no signal", "The Cell Jammer stops the call.")
    else:
        raise_alarm(table, cause, npc, at, f"{caller.name} calls the police.")


def raise_alarm(table: Heist, cause: str, who: Id, at: Point, detail: str) -> None:
    """The police are on their way, and the guards hear of it by radio."""
    if table.ledger.alarm:
        return
    delay = max(1, table.setting.police_delay)
    record(table, police=table.turn + delay, trouble=at)
    if table.setting.police:
        detail += f" They are {counted(delay, 'round')} away."
    triggers.raise_alarm(table, cause, who, at, detail)
    for npc in table.pieces.values():
        if npc.role in book.ARMED_ROLES:
            change(table, npc.id, suspicion=book.HOSTILE, distracted=0, convinced=())


def onlookers(table: Heist, *places: Point) -> list[Figure]:
    """Those who would see violence at any of some places. It turns heads, so they see it all round."""
    reach = table.setting.rules.sight or float("inf")
    return [
        npc
        for npc in active(table, SECURITY)
        if not (npc.hostile or is_blinded(table, npc.id))
        and any(distance(table, npc.at, at) <= reach and sees(table, npc.at, at) for at in places)
    ]


def hearers(table: Heist, at: Point, *, loud: bool) -> list[Figure]:
    """Tools carry a third as far as gunfire. Walls stop neither, and only gunfire gets through to the distracted."""
    reach = table.setting.rules.earshot / (1 if loud else 3)
    calm = (npc for npc in active(table, SECURITY) if not npc.hostile)
    near = [npc for npc in calm if reach and table.setting.space.hears(npc.at, at, reach)]
    return near if loud else [npc for npc in near if not npc.tied and max(npc.distracted, npc.cowed) < table.turn]


def outrage(table: Heist, who: Id, places: tuple[Point, ...], *, loud: bool) -> None:
    """After an attack or a blast."""
    culprit = who if table[who].side == CREW else ""
    for npc in onlookers(table, *places):
        suspect(table, npc.id, culprit, book.HOSTILE, "Violence seen", places[0])
    for npc in hearers(table, places[0], loud=True) if loud else ():
        suspect(table, npc.id, culprit, book.HOSTILE, "Gunfire or a blast heard", places[0])


def din(table: Heist, who: Id, at: Point) -> None:
    for npc in hearers(table, at, loud=False) if table[who].side == CREW else ():
        slip(table, npc.id, who, "Noisy work heard")
    if table[who].side == CREW and table.setting.rules.earshot:
        make_noise(table, at, table.setting.rules.earshot / 3)


# Sneaks, strangers on restricted ground, tampering, weapons and bodies.


def cone_of(setting: Setting) -> Cone:
    return Cone(setting.rules.sight or sum(setting.board.plan.size), setting.rules.arc, "watch")


def cone_squares(setting: Setting, board: Board, at: Point, facing: float, shut: int) -> frozenset[Point]:
    return squares_watched(board, at, facing, cone_of(setting), shut)


def watched(table: Heist, npc: Figure) -> frozenset[Point]:
    """The squares in an NPC's cone."""
    return cone_squares(table.setting, board_of(table), npc.at, npc.facing, table.ledger.doors.shut)


def _looking(table: Heist, npc: Figure) -> bool:
    """Even one who is distracted cannot miss a restricted gun."""
    unable = npc.hostile or npc.tied or npc.cowed >= max(1, table.turn)
    return npc.status == "active" and not unable and not is_blinded(table, npc.id)


def attentive(table: Heist, npc: Figure) -> bool:
    return _looking(table, npc) and npc.distracted < max(1, table.turn)


def is_restricted(setting: Setting, gun: book.Gun) -> bool:
    return gun.kind in setting.laws or ("auto" in setting.laws and gun.bursts)


def flaunted(table: Heist, figure: Figure) -> str:
    """A restricted gun that he has drawn, or that is too big to hide."""
    for name, _ in figure.guns:
        gun = figure.gun(name)
        if is_restricted(table.setting, gun):
            hides = gun.size == "small" or (gun.size != "huge" and "Trench Coat" in figure.conditions.garments)
            if name == figure.drawn or not hides:
                return name
    return ""


def notice_by(table: Heist, npc: Figure, figure: Figure, path: Path, *, passing: bool = True) -> Notice | None:
    """What an NPC could notice of a figure along a path. A sneak is heard only as one of them is `passing`."""
    sight = table.setting.rules.sight
    furthest = max(sight, book.NEAR) + DIAGONAL * len(path) + 1  # From further off, no square of the path can matter.
    far_off = sight and not table.setting.board.plan.stairs and distance(table, npc.at, path[0]) > furthest
    if not _looking(table, npc) or far_off:
        return None
    if npc.suspicion < book.PUSHED and flaunted(table, figure):
        seen = watched(table, npc)
        if at := next((p for p in path if p in seen), None):
            return Notice(npc.id, WEAPON, at)
    if not attentive(table, npc) or figure.id in npc.checked or is_fooled(table, npc.at, figure.id, ((path, 0),)):
        return None
    if figure.sneaking:
        near = next((p for p in path if distance(table, npc.at, p) <= book.NEAR), None)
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
    dress, worn = table.setting.restricted.get(at, ()), figure.conditions.garments
    telling = (name for name in worn if name in dress or (dress and book.GARMENTS[name].armor >= 3))
    return tuple(Modifier(name, 2 if name in dress else -2) for name in telling)


def notice_check(table: Heist, figure: Figure, notice: Notice) -> Check:
    npc = table[notice.npc]
    if notice.what == CLOTHING:
        words = (f"looks out of place to {npc.name}", f"looks the part to {npc.name}")
        extra = (*disguise(table, figure, notice.at), *romance(figure, npc))
        return check_of(table, figure, "Clothing", f"is seen by {npc.name}", words, extra=extra, against=npc.id)
    shadow = 2 if is_dark(table, notice.at) and not figure.has("Flashlight") else 0
    extra = (Modifier(figure.stance.title(), book.STANCES[figure.stance].sneak), Modifier("Dark", shadow))
    own = (*homemade.helping(figure, homemade.SNEAKING), *homemade.hindering(npc, homemade.WATCHING))
    words = (f"is noticed by {npc.name}", f"slips past {npc.name}")
    return check_of(table, figure, "Sneak", f"sneaks near {npc.name}", words, extra=extra + own, against=npc.id)


def see_weapon(table: Heist, npc: Id, who: Id, at: Point) -> None:
    suspect(table, npc, who, book.PUSHED, "A restricted weapon seen", at)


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
            suspect(table, who, "", book.HOSTILE, "A body found", figure.at)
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
        track(
            table,
            CREW,
            memory.onlookers(table, CREW),
            [f for f in table.pieces.values() if f.side != CREW],
            mover,
            path,
        )


# What an NPC does about it.


def act_on_suspicion(table: Heist, who: Id) -> Rule[None]:
    """An NPC's checks, before his turn."""
    npc = table[who]
    figure = table.pieces.get(npc.suspect)
    if npc.hostile:
        call_police(table, who, "Cover blown", table.ledger.trouble or npc.at)
    elif int(npc.suspicion) == book.CONCERNED and attentive(table, npc) and not table.ledger.alarm:
        prompt = f"{npc.name} wonders whether to call the police"
        words = (f"{npc.name} reaches for the phone", f"{npc.name} frets")
        if (yield from roll(mishap(CREW, "concern", who, prompt, words, "A 1 calls the police."))):
            call_police(table, who, "A concerned NPC", figure.at if figure else npc.at)
    elif int(npc.suspicion) == 1 and attentive(table, npc) and figure and figure.standing:
        yield from _question(table, npc, figure)


def _question(table: Heist, npc: Figure, figure: Figure) -> Rule[None]:
    if distance(table, npc.at, figure.at) <= book.NEAR and sees(table, npc.at, figure.at):
        words = (f"has no good answer for {npc.name}", f"has an answer for {npc.name}")
        prompt, charm = f"is questioned by {npc.name}", romance(figure, npc)
        if (yield from attempt(table, check_of(table, figure, "Speech", prompt, words, extra=charm, against=npc.id))):
            reassure(table, npc.id, 1)
        else:
            slip(table, npc.id, figure.id, "A question fumbled")
