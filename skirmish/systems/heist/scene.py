"""What the table shows of a view."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Ghost, Line, Mark, Meter, Ring, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, listed, sentence
from skirmish.engine.world import NONE
from skirmish.geometry.squares import around, outlines
from skirmish.rules.mission.scene import clock, goal_areas, goals, memories
from skirmish.rules.mission.state import AWAY, Thing, active, carried
from skirmish.systems.heist.beats import next_round
from skirmish.systems.heist.burden import load, slowed_by, squares_for
from skirmish.systems.heist.checks import FLARE_LIGHT
from skirmish.systems.heist.explosives import blasted
from skirmish.systems.heist.kit import AMMO, GUNS
from skirmish.systems.heist.locks import METHODS, locks
from skirmish.systems.heist.loot import worth
from skirmish.systems.heist.noticing import attentive, cone_of
from skirmish.systems.heist.state import Figure, Heist, Trap, board_of
from skirmish.systems.heist.tables import CREW, END, HOSTILE, NEAR, SECURITY, STEP_NAMES, SUSPICION, TRAPS


def scene(table: Heist) -> Scene:
    ledger, figures = table.ledger, [f for f in table.pieces.values() if f.status != "reserve"]
    shown = sorted((f for f in figures if f.status not in AWAY), key=lambda f: f.standing)
    traps = [trap for trap in ledger.traps if trap.located or table.result != NONE]
    acting = table.pieces.get(ledger.acting)
    return Scene(
        tokens=(
            *(_thing_token(table, thing) for thing in ledger.things if not thing.holder or thing.kind == "terminal"),
            *_lock_tokens(table),
            *map(_trap_token, traps),
            *(
                Token(f"charge {n}", c.at, c.facing, c.kind, "bomb", "ours", "thing")
                for n, c in enumerate(ledger.charges)
            ),
            *memories(table),
            *(_token(table, figure) for figure in shown),
        ),
        marks=(*_grounds(table), *goal_areas(table), *_hazards(table, traps), *_patrols(table)),
        details=tuple(_details(table)),
        shut=ledger.doors.shut,
        locked=ledger.doors.locked,
        sheets=tuple(_sheet(table, figure) for figure in figures),
        goals=tuple(goals(table)),
        clock=clock(table, "Round") if table.turn else "Planning",
        phases=STEP_NAMES,
        phase=STEP_NAMES[min(END, acting.step)] if acting else "",
        meter=_meter(table),
        squares=True,
        breaches=(*ledger.breaches, *ledger.broken),
        order=tuple(who for who in ledger.order if table[who].standing),
        acting=ledger.acting,
    )


def _tone(figure: Figure) -> Tone:
    tones: dict[str, Tone] = {"civilian": "neutral", "employee": "neutral", "police": "chief"}
    return "ours" if figure.side == CREW else tones.get(figure.role, "theirs")


def _state(table: Heist, figure: Figure) -> tuple[str, str]:
    """A badge, and the same in words."""
    now, loot, task = max(1, table.turn), carried(table, figure.id), figure.task
    # Counted as the log counts it. There is no number between the fall and the roll for how long it lasts.
    rounds = figure.until - table.turn
    left = f": {counted(rounds, 'more round')}" if rounds > 0 else ": last round" * (rounds == 0)
    states = (
        (figure.status in ("dead", "escaped"), "", figure.status.title()),
        (figure.status == "dying", "heart-pulse", f"Dying{left}"),
        (figure.tied, "link", "Tied up"),
        (figure.status == "unconscious", "moon", f"Unconscious{left}"),
        (figure.cowed >= now, "hand", f"Cowed until round {figure.cowed}"),
        (figure.stunned, "sparkles", "Loses the next turn"),
        (figure.distracted >= now, "megaphone", f"Distracted until round {figure.distracted}"),
        (task, "hourglass", f"{sentence(METHODS[task.verb].doing)}: {counted(task.left, 'turn')}" if task else ""),
        (loot, loot[0].icon if loot else "", f"Carrying ${sum(item.value for item in loot):,}"),
        (figure.suspicion, "", SUSPICION[int(figure.suspicion)]),
        (figure.sneaking, "eye-off", "Sneaking"),
        (figure.stance != "standing", "chevron-down", figure.stance.title()),
        (figure.side == SECURITY and figure.keys and not figure.hostile, "key-round", "Has keys"),
    )
    return next(((badge, words) for holds, badge, words in states if holds), ("", ""))


def _watching(table: Heist, npc: Figure) -> bool:
    """Unlimited sight has no cone, which would cover the table."""
    return npc.side == SECURITY and bool(table.setting.rules.sight) and attentive(table, npc)


def _token(table: Heist, figure: Figure) -> Token:
    cone = cone_of(table.setting) if _watching(table, figure) else None
    return Token(
        figure.id,
        figure.at,
        figure.facing,
        figure.name,
        "skull" if figure.status == "dead" else figure.icon,
        _tone(figure),
        "figure" if figure.standing else "body",
        _state(table, figure)[0],
        cone._replace(style="glance") if cone and figure.role != "guard" else cone,
        gauge=(int(figure.suspicion), HOSTILE) if figure.side == SECURITY and figure.standing else None,
    )


def _thing_token(table: Heist, thing: Thing) -> Token:
    if thing.kind == "terminal":
        note, live = "Already hacked." if thing.done else _hacking(table, thing), not thing.done
    else:
        note, live = f"{worth(thing)}.{'' if thing.done else f' {_opened_by(table.setting.locks[thing.id])}'}", True
    badge = "lock" * (thing.kind == "item" and not thing.done)
    tone: Tone = "attention" if live else "plain"
    return Token(thing.id, thing.at, 0, sentence(thing.name), thing.icon, tone, "thing", badge, note=note)


def _hacking(table: Heist, terminal: Thing) -> str:
    effects, board = table.setting.terminals[terminal.id], table.setting.board
    does = [f"pays out ${terminal.value:,}"] * bool(terminal.value)
    if any(trap.located and trap.id in effects.disable for trap in table.ledger.traps):
        does.append("switches off traps")
    does += [f"unlocks the {board.plan.doors[board.door_index[door]].name}" for door in effects.unlock]
    return f"Two turns beside it, then a Hacking check.{f' It {listed(does)}.' * bool(does)}"


def _opened_by(kind: str) -> str:
    tools = " or ".join(method.tool for method in METHODS.values() if kind in method.opens)
    return f"{'An' if kind == 'electronic' else 'A'} {kind} lock: it takes its key, or a {tools}."


def _lock_tokens(table: Heist) -> Iterator[Token]:
    """A plain padlock is a manual lock, so only the others need saying."""
    for lock in locks(table).values():
        if lock.door is not None and lock.kind != "manual":
            icon = next(method.icon for method in METHODS.values() if lock.kind in method.opens)
            yield Token(lock.id, lock.at, 0, sentence(lock.name), icon, "plain", "thing", note=_opened_by(lock.kind))


def _trap_token(trap: Trap) -> Token:
    kind = TRAPS[trap.kind]
    note = f"1d{kind.die} damage{', and the Alarm' * trap.alarm}. A Trap check to cross it or to defuse it."
    tone: Tone = ("ours" if trap.side == CREW else "theirs") if trap.armed else "plain"
    at = trap.squares[len(trap.squares) // 2]
    return Token(
        trap.id, at, 0, sentence(trap.name), kind.icon, tone, "thing", note=note if trap.armed else "Harmless."
    )


def _sheet(table: Heist, figure: Figure) -> Sheet:
    state, ours = figure.conditions, figure.side == CREW
    guns = [
        f"{gun} {min(left, sum(map(figure.has, GUNS[gun].calibres)))}/{GUNS[gun].magazine}" for gun, left in figure.guns
    ]
    tools = [name + f" ×{count}" * (count > 1) for name, count in figure.stock if name not in AMMO]
    doors = {door.id: door.name for door in table.setting.board.plan.doors}
    keys = [f"Keys: {', '.join(doors.get(key, key) for key in figure.keys)}"] * bool(figure.keys)
    slowed = [reason for reason in slowed_by(table, figure) if reason != figure.stance.title()]
    speed = f"{counted(squares_for(table, figure), 'square')} a turn"
    bars = [("Armor", figure.armor, state.armor)] * bool(state.armor)
    bars += [("Stress", figure.stress, state.stress), ("Load", round(load(table, figure), 1), state.carry)] * ours
    bars += [("Fatigue", figure.fatigue, state.endurance)] * bool(figure.fatigue)
    return Sheet(
        figure.id,
        figure.side,
        figure.name,
        figure.icon,
        _tone(figure),
        (max(0, figure.health), state.health),
        tuple((stat.title(), str(value)) for stat, value in state.stats.items()),
        " · ".join(filter(None, (figure.role.title(), *[speed, *slowed] * figure.standing, *figure.character.perks))),
        sentence(" · ".join((*guns, *tools, *keys))) or "Empty-handed",
        _state(table, figure)[1],
        not figure.standing,
        tuple(bars),
    )


def _grounds(table: Heist) -> Iterator[Mark]:
    setting = table.setting
    yield from (Area(setting.board.zones[zone].outline, "dark") for zone in setting.dark_zones)
    if not table.ledger.alarm:
        yield from (Area(setting.board.zones[zone].outline, "restricted") for zone in setting.restricted_zones)
    yield from (Ring(at, FLARE_LIGHT + 0.5, "band", "Flare") for at in table.ledger.flares)


def _hazards(table: Heist, traps: list[Trap]) -> Iterator[Mark]:
    yield from (Area(edge, "blast") for trap in traps if trap.armed for edge in outlines(trap.squares))
    for charge in table.ledger.charges:
        yield from (Area(edge, "blast") for edge in outlines(blasted(table, charge.kind, charge.at, charge.facing)))


def _patrols(table: Heist) -> Iterator[Mark]:
    squares = board_of(table).squares
    for npc in active(table, SECURITY) if table.ledger.cased else ():
        if npc.beat and npc.beat.corners[1:] and attentive(table, npc):
            corners = npc.beat.corners
            for start, end in zip(corners, (*corners[1:], corners[0]) if corners[2:] else corners[1:], strict=False):
                if way := squares.way(start, end, 0):
                    yield Line(way.path, "patrol")
            path, facing, _ = next_round(table, npc)
            cone = cone_of(table.setting)._replace(style="next") if _watching(table, npc) else None
            yield Ghost(path[-1], facing, "next", cone=cone)


def _details(table: Heist) -> Iterator[tuple[Id, Mark]]:
    for npc in active(table, SECURITY):
        if attentive(table, npc):
            x, y = npc.at
            yield npc.id, Line(tuple((x + dx - 0.5, y + dy - 0.5) for dx, dy in _EARSHOT), "heard")


_EARSHOT = outlines(around((0.5, 0.5), NEAR))[0]
"""The border of the squares in which an NPC on the first square would notice a sneak."""


def _meter(table: Heist) -> Meter:
    ledger = table.ledger
    if ledger.alarm:
        away = ledger.police - table.turn
        police = f"Police in {counted(away, 'round')}" if away > 0 else "The police are here"
        return Meter("Alarm", police * bool(table.setting.police), "siren", "theirs")
    if not table.turn and ledger.money:
        return Meter(f"${ledger.money:,}", "to spend", "banknote", "ours")
    level = max((int(npc.suspicion) for npc in active(table, SECURITY)), default=0)
    if level:
        return Meter(f"Suspicion {level}", SUSPICION[level].partition(":")[0], "eye", "attention")
    return Meter("All quiet", "", "siren", "ours")
