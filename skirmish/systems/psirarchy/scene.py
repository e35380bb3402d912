"""What the table shows of a view."""

from collections.abc import Iterator

from skirmish.engine.scene import Ghost, Goal, Line, Mark, Meter, Ring, Scene, Sheet, Token, Tone
from skirmish.engine.values import counted, sentence, signed
from skirmish.geometry.plan import Door
from skirmish.rules.mission.scene import clock, goal_areas, goals, memories
from skirmish.rules.mission.state import AWAY, Thing, carried, stage_turn
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.cell import ADVANCEMENT
from skirmish.systems.psirarchy.hits import is_shielded
from skirmish.systems.psirarchy.measures import MASS, PAST
from skirmish.systems.psirarchy.noticing import is_looking
from skirmish.systems.psirarchy.obstacles import codes_in, codes_named, lacks_code, locked_doors
from skirmish.systems.psirarchy.psi import penalties, stat_of
from skirmish.systems.psirarchy.secrets import turns_foreseen
from skirmish.systems.psirarchy.state import Figure, Op, at_work, is_roused
from skirmish.systems.psirarchy.tables import CAMERA, CELL, HITS, LOCK, NULL, OPPOSITION, POWERS, STALKER, WATCHER
from skirmish.systems.psirarchy.watchers import beats_ahead, is_lured

MOST_FORESEEN = 20
"""Even the longest patrol has shown most of itself by then."""

_PHASES = {CELL: "The cell", OPPOSITION: "Opposition"}
_ROLES = {
    WATCHER: "Watcher",
    STALKER: "Stalker: the agents are at −1",
    NULL: "Null: only an Asset or an ordinary Talent can deal with one",
}


def scene(table: Op) -> Scene:
    ledger, figures = table.ledger, [f for f in table.pieces.values() if f.status != "reserve"]
    shown = [f for f in sorted(figures, key=lambda f: f.standing) if f.status not in (*AWAY, "surrendered")]
    foreseen = [(watcher.id, mark) for watcher in shown if watcher.standing for mark in _future(table, watcher)]
    phases = {ADVANCEMENT: "Advancement"} if ledger.phase == ADVANCEMENT else _PHASES
    return Scene(
        tokens=(
            *(_thing_token(table, thing) for thing in ledger.things if not thing.holder),
            *(_door_token(table, door) for door in locked_doors(table)),
            *memories(table),
            *(_token(table, figure) for figure in shown),
        ),
        marks=(*goal_areas(table), *_powers_at_work(table), *(mark for _, mark in foreseen if _is_next(mark))),
        details=tuple((who, mark) for who, mark in foreseen if not _is_next(mark)),
        shut=ledger.doors.shut,
        locked=ledger.doors.locked,
        sheets=tuple(_sheet(table, figure) for figure in figures),
        goals=tuple(_goals(table)),
        clock=clock(table),
        phases=tuple(phases.values()),
        phase=phases.get(ledger.phase, ""),
        meter=_meter(table),
    )


def _goals(table: Op) -> Iterator[Goal]:
    """Until a thing is found, the cell is told only its room."""
    setting = table.setting
    for objective, goal in zip(setting.objectives, goals(table), strict=True):
        room = setting.board.zones[setting.rooms[objective.target]].name if objective.target in setting.rooms else ""
        yield goal._replace(text=f"{goal.text} ({room})") if room and room.lower() not in goal.text.lower() else goal


def _tone(figure: Figure) -> Tone:
    return "ours" if figure.side == CELL else "theirs" if figure.role == WATCHER else "chief"


def _state(table: Op, figure: Figure) -> tuple[str, str]:
    """A badge, and the same in words."""
    items, codes = carried(table, figure.id), codes_named(table, figure.id)
    states = (
        (figure.status == "dead", "skull", "No longer an agent"),
        (figure.burnt_out, "zap", "Burnt out"),
        (figure.status == "unconscious", "moon", "Out cold"),
        (figure.status == "surrendered", "", "Got out of the way"),
        (figure.status == "escaped", "", "Away"),
        (figure.side != CELL and not is_looking(table, figure), "sparkles", "Dazed for this turn"),
        (is_roused(table, figure), "!", "Roused, and hunting"),
        (is_shielded(table, figure), "shield-half", "Shielded"),
        (is_lured(table, figure), "?", "Gone to look"),
        (items, items[0].icon if items else "", f"Has the {items[0].name}" if items else ""),
        (codes, "key-round", f"Knows the code of {codes}"),
    )
    return next(((badge, words) for holds, badge, words in states if holds), ("", ""))


def _token(table: Op, figure: Figure) -> Token:
    badge, words = _state(table, figure)
    cone = table.setting.cone if is_looking(table, figure) else None
    token = Token(figure.id, figure.at, figure.facing, figure.name, figure.icon, _tone(figure), badge=badge, cone=cone)
    if figure.hidden:
        return token._replace(shape="memory", note=f"Foreseen, but not in view. {words}".strip())
    return token if figure.standing else token._replace(shape="body", icon=badge)


def _thing_note(table: Op, thing: Thing) -> str:
    if thing.kind == CAMERA:
        return "Dead." if thing.done else "It notices each agent once. No mind can be made to forget that."
    if thing.kind == "item":
        return "End a move beside it to pick it up."
    if thing.done:
        return "Burnt." if thing.kind == "prop" else "Already used."
    if thing.kind == "terminal":
        grams = table.setting.machines[thing.id].grams
        switch = f", or throw it with Remote Manipulation ({MASS.labels[MASS.steps_for(grams)]})" if grams else ""
        cameras = " It switches off cameras." * bool(table.setting.terminals[thing.id].disable)
        return f"Use it from beside it{switch}.{cameras}" + " It needs its code first." * lacks_code(table, thing.id)
    prop, codes = table.setting.props[thing.id], codes_named(table, thing.id)
    past = f" It recalls the code of {codes}, within the last {PAST.labels[PAST.steps_for(prop.ago)]}." * bool(codes)
    return f"An object to rattle ({MASS.labels[MASS.steps_for(prop.grams)]}) or burn.{past}"


def _thing_token(table: Op, thing: Thing) -> Token:
    telling = thing.kind == "prop" and not thing.done and bool(codes_in(table, thing.id))
    tone: Tone = "plain" if thing.done or (thing.kind == "prop" and not telling) else "attention"
    icon = "flame" if thing.kind == "prop" and thing.done else "history" if telling else thing.icon
    token = Token(
        thing.id, thing.at, thing.facing, sentence(thing.name), icon, tone, "thing", note=_thing_note(table, thing)
    )
    if thing.kind == CAMERA and not thing.done:
        return token._replace(tone="theirs", cone=table.setting.cone._replace(style="camera"))
    return token


def _door_token(table: Op, door: Door) -> Token:
    barrier = table.setting.barriers[door.id]
    power, icon = (tables.REMOTE_MANIPULATION, "lock") if barrier.kind == LOCK else (tables.PSYCHIC_STRENGTH, "archive")
    note = f"Its {barrier.name} yields to {power.name} at {MASS.labels[MASS.steps_for(barrier.grams)]}."
    if door.id in table.ledger.codes:
        note, icon = "The cell knows its code. Use it from beside it.", "key-round"
    elif any(door.id in codes for codes in table.setting.codes.values()):
        note += " It also has a code."
    return Token(door.id, door.at, 0, sentence(door.name), icon, "attention", "thing", note=note)


def _sheet(table: Op, figure: Figure) -> Sheet:
    state = _state(table, figure)[1]
    sheet = Sheet(
        figure.id, figure.side, figure.name, figure.icon, _tone(figure), (figure.hits, HITS[figure.role]), (),
        _ROLES.get(figure.role, ""), "", state, not figure.standing,
    )  # fmt: skip
    if not figure.psychic:
        return sheet
    # The title face has a dash but no minus.
    stats = tuple(
        (stat.upper(), signed(stat_of(table, figure, stat)).replace("+0", "0").replace("−", "–"))
        for stat in tables.STATS
    )
    talents = [f"{name} (used)" if name in figure.spent else name for name in figure.talents]
    assets = [f"{asset.name} (used)" if asset.spent else asset.name for asset in table.ledger.assets]
    lasting = [
        f"{POWERS[each.use.power].name}: {counted(max(1, each.until - table.turn), 'turn')}"
        for each in table.ledger.lasting
        if each.use.user == figure.id
    ]
    notes = [*filter(None, [state]), *lasting, *map(str, penalties(table, figure))]
    bars = (
        ("Stress", figure.stress, table.setting.rules.burnout_at),
        ("Burn-outs", figure.burnouts, tables.LAST_BURNOUT),
    )
    return sheet._replace(
        stats=stats if figure.veiled else (*stats, ("Points", str(figure.points))),
        bars=() if figure.veiled else bars,
        traits=" · ".join(filter(None, (sheet.traits, *talents))),
        kit=f"Assets: {', '.join(assets)}" if assets and figure.side == CELL else "",
        state=" · ".join(notes),
    )


def _is_next(mark: Mark) -> bool:
    return isinstance(mark, Line) or (isinstance(mark, Ghost) and mark.cone is not None)


def _future(table: Op, watcher: Figure) -> Iterator[Mark]:
    """His next move always shows, and the later ones when he is pointed at, each place with its first turn."""
    turns = min(turns_foreseen(table, watcher), MOST_FORESEEN, table.setting.turn_limit - stage_turn(table) + 1)
    places = {watcher.at}
    for number, beat in enumerate(beats_ahead(table, watcher, turns), 1):
        at = beat.path[-1]
        if number == 1 and (at, beat.facing) != (watcher.at, watcher.facing):
            yield from [Line(beat.path, "patrol")] * (len(beat.path) > 1)
            yield Ghost(at, beat.facing, "next", cone=table.setting.cone._replace(style="next"))
        elif at not in places:
            yield Ghost(at, beat.facing, "next", f"in {number}")
        places.add(at)


def _powers_at_work(table: Op) -> Iterator[Mark]:
    for side in tables.SIDES:
        for each in at_work(table, side, tables.REMOTE_VIEWING):
            yield from [Ring(each.use.at, tables.VIEWED, "goal", "Remote Viewing")] if each.use.at else ()


def _meter(table: Op) -> Meter:
    notices, most = len(table.ledger.notices), table.setting.rules.notices
    if not notices:
        return Meter("Unnoticed", f"0 of {most}", "eye-off", "ours")
    return Meter("Noticed", f"{notices} of {most}", "eye", "theirs" if notices >= most - 1 else "attention")
