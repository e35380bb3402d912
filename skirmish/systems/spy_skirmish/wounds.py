"""Being hit, knocked out, blinded and killed."""

from math import ceil, dist

from skirmish.engine.events import Hurt, Noted
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, counted
from skirmish.geometry.plane import SLACK, gap
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import end_game
from skirmish.rules.mission.state import Status, room_near, standing
from skirmish.rules.mission.things import put_out
from skirmish.systems.spy_skirmish.alarm import raise_alarm
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import ANTAGONISTS, SHIELD_RANGE


def hit(table: Spy, who: Id, *, deliberate: bool = False) -> Rule[None]:
    """One hit, from a bullet, a blast or a narrow loss in melee. `deliberate` means that an Agent meant it."""
    if table[who].status == "dead":
        return
    if (goon := shield_of(table, table[who])) and (yield from roll(shield_roll(table[who], goon))):
        who = goon.id
    figure = table[who]
    if figure.rank in ("goon", "civilian") or (figure.wounded if figure.rank == "henchman" else figure.brawn <= 1):
        kill(table, who, deliberate=deliberate)
        return
    brawn = ceil(figure.brawn / 2) if figure.rank == "henchman" else figure.brawn - 1
    change(table, who, brawn=brawn, wounded=True)
    last = " The next hit will kill." if figure.rank == "henchman" or brawn == 1 else ""
    table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} is wounded", detail=f"Brawn is now {brawn}.{last}"))


def shield_of(table: Spy, boss: Figure) -> Figure | None:
    """The Goon whom he would try to duck behind."""
    if "human shield" not in boss.abilities or not boss.standing:
        return None
    goons = [f for f in standing(table) if f.rank == "goon" and gap(f.at, boss.at) <= SHIELD_RANGE + SLACK]
    return min(goons, key=lambda f: dist(f.at, boss.at), default=None)


def shield_roll(boss: Figure, goon: Figure) -> Roll[bool]:
    return Roll(
        key="human_shield",
        figure=boss.id,
        prompt=f"{boss.name} grabs for {goon.name}",
        read=lambda total, _: total >= 4,
        tell=lambda did: (
            f"{boss.name} {'ducks behind' if did else 'cannot reach'} {goon.name}",
            "Human Shield needs 4 or more.",
        ),
        side=boss.side,
    )


def use_escape_hatches(table: Spy) -> None:
    """Once the simultaneous attacks that wounded him are over. If they left him down, he waits for another hit."""
    for boss in list(table.pieces.values()):
        if not (boss.wounded and boss.hatch) or "escape hatch" in boss.spent:
            continue
        if boss.standing:
            change(table, boss.id, at=room_near(table, boss.hatch), spent=(*boss.spent, "escape hatch"), riding="")
            table.emit(Noted(figure=boss.id, text=f"{boss.name} drops through an escape hatch"))
            observe(table)
        else:
            change(table, boss.id, wounded=False)


def kill(table: Spy, who: Id, *, deliberate: bool = False) -> None:
    _fall(table, who, "dead", "is killed")
    figure = change(table, who, brawn=0, until=0)
    if deliberate and figure.rank == "civilian":
        end_game(table, ANTAGONISTS, f"The Agents killed {figure.name}, a civilian.")


def knock_out(table: Spy, who: Id) -> None:
    if table[who].status != "unconscious":
        _fall(table, who, "unconscious", "is knocked out")
    table.then(time_out(who, 6))


def blind(table: Spy, who: Id) -> None:
    figure = table[who]
    if figure.standing:
        change(table, who, status="blinded", task=None)
        table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} is blinded"))
        table.then(time_out(who, 3))


def _fall(table: Spy, who: Id, status: Status, words: str) -> None:
    figure = change(table, who, task=None, charmed=(), riding="")
    put_out(table, who, status, f"{figure.name} {words}")


@STEPS.add("time_out")
def time_out(table: Spy, who: Id, sides: int) -> Rule[None]:
    """How long it lasts. The count starts next turn, and of two counts the longer stands."""
    figure = table[who]
    if figure.status == "dead":
        return
    turns = yield from roll(
        Roll(
            key=f"time_out:{sides}",
            figure=who,
            prompt=f"How long {figure.name} is {figure.status}",
            dice=(sides,),
            read=lambda total, _: total,
            tell=lambda turns: (f"{figure.name} is {figure.status} for {counted(turns, 'turn')}", ""),
        )
    )
    change(table, who, until=max(figure.until, table.turn + turns))


def recover(table: Spy) -> None:
    for figure in list(table.pieces.values()):
        if figure.status in ("unconscious", "blinded") and figure.until <= table.turn:
            woke = figure.status == "unconscious"
            at = room_near(table, figure.at) if woke else figure.at
            change(table, figure.id, status="active", until=0, hidden=False, at=at)
            table.emit(Noted(figure=figure.id, text=f"{figure.name} {'wakes' if woke else 'can see again'}"))
            if woke and figure.side == ANTAGONISTS:
                raise_alarm(table, "A sleeper woke", figure.id, at, f"{figure.name} comes round and shouts.")
            observe(table)
