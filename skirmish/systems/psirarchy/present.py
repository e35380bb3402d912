"""What people are shown: the scene of a view, the figures' sheets, and the verdict."""

from collections.abc import Iterable, Iterator
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Goal, Line, Mark, Meter, Preview, Ring, Row, Scene, Sheet, Token, Tone
from skirmish.engine.values import counted, listed, signed
from skirmish.engine.world import DRAW, TIMEOUT, AnyWorld
from skirmish.geometry.plan import Door
from skirmish.rules.mission import showing
from skirmish.rules.mission.intents import Branch, vigil_states, with_vigil
from skirmish.rules.mission.keys import unpickable_note
from skirmish.rules.mission.showing import State
from skirmish.rules.mission.state import Thing, stage_turn, standing
from skirmish.rules.mission.system import VERDICTS, MissionPresenter
from skirmish.rules.mission.varying import objectives_of
from skirmish.rules.system import Verdict
from . import book
from .book import CELL, MASS, OPPOSITION, POWERS
from .cell import ADVANCEMENT
from .powers import codes_in, codes_named, lacks_code, locked_doors, penalties, stat_of
from .state import Figure, Op, PsiWorld, Setting, at_work, is_roused, is_shielded
from .verbs.psi import preview_power
from .watchers import beat_of, beats_ahead, is_looking, is_lured, turns_foreseen

MOST_FORESEEN = 20
"""Even the longest patrol has shown most of itself by then."""

_PHASES = {CELL: "The cell", OPPOSITION: "Opposition"}
_ROLES = {
    book.WATCHER: "Watcher",
    book.STALKER: "Stalker: the agents are at −1",
    book.NULL: "Null: only an Asset or an ordinary Talent can deal with one",
}


class PsiPresenter(MissionPresenter):
    def scene(self, view: AnyWorld) -> Scene:
        table: Op = self.table(view)
        ledger = table.ledger
        phases = {ADVANCEMENT: "Advancement"} if ledger.phase == ADVANCEMENT else _PHASES
        things = [_thing_token(table, thing) for thing in ledger.things if not thing.holder]
        shown = showing.mission_scene(
            table,
            _sheet,
            token=_token,
            things=(*things, *(_door_token(table, door) for door in locked_doors(table))),
            ground=showing.dark_areas(table),
            marks=_powers_at_work(table),
            details=((watcher.id, mark) for watcher in standing(table) for mark in _future(table, watcher)),
            meter=(meter := _meter(table)),
            phases=phases.values(),
            phase=phases.get(ledger.phase, ""),
        )
        if table.setting.battle:
            return shown
        shown = with_vigil(shown, table, _routine)
        # A first notice is only a warning, so the lamps turn red with the meter.
        return shown._replace(goals=tuple(_with_rooms(table, shown.goals)), alarm=meter.tone == "theirs")

    def barred_marks(self, table: Op, question: Choose[Any], order: Order) -> Iterable[Mark]:
        """Nobody walks to the point of a Remote Viewing."""
        return () if order.verb == "psi" else super().barred_marks(table, question, order)

    def preview_of_answer(self, table: Op, question: Choose[Any], order: Order, plan: Any) -> Preview:
        return preview_power(table, table[question.figure], order, plan) if order.verb == "push" else Preview()

    def mission_verdict(self, world: AnyWorld) -> Verdict:
        rows = [Row(figure.name, _fate(figure)) for figure in world.pieces.values() if figure.side == CELL]
        if world.ledger.assets:
            rows.append(Row(f"Assets: {listed(asset.name for asset in world.ledger.assets)}"))
        return _result(self.setting, world)._replace(account="The cell", rows=tuple(rows))


def _fate(agent: Figure) -> str:
    if agent.status == "dead":
        return "No longer an agent"
    return counted(agent.burnouts, "burn-out") if agent.burnouts else f"{agent.stress} stress"


def _result(setting: Setting, world: PsiWorld) -> Verdict:
    if world.result == CELL:
        trace = "Somebody remembers it." if world.ledger.alarm else "Nobody remembers a thing."
        if setting.prize:
            return Verdict("Mission complete", f"The {setting.prize.name} is the cell’s. {trace}", "ours")
        return Verdict("Operation complete", f"The cell has done its work. {trace}", "ours")
    if world.result == TIMEOUT:
        return Verdict("Out of time", "The last turn ended with the work undone.", "attention")
    if world.result == DRAW:
        return VERDICTS[DRAW]
    if (notices := len(world.ledger.notices)) >= setting.rules.notices:
        return Verdict("Exposed", f"The cell was noticed {counted(notices, 'time')}.", "theirs")
    return Verdict("The cell is broken", "Nobody is left who could finish the work.", "theirs")


def _with_rooms(table: Op, goals: tuple[Goal, ...]) -> Iterator[Goal]:
    """Until a thing is found, the cell is told only its room."""
    setting = table.setting
    for objective, goal in zip(objectives_of(table), goals, strict=True):
        room = setting.board.zones[setting.rooms[objective.target]].name if objective.target in setting.rooms else ""
        yield goal._replace(text=f"{goal.text} ({room})") if room and room.lower() not in goal.text.lower() else goal


def _tone(figure: Figure) -> Tone:
    return "ours" if figure.side == CELL else "theirs" if figure.role == book.WATCHER else "chief"


def _state(table: Op, figure: Figure) -> State:
    codes = codes_named(table, figure.id)
    return showing.first_state(
        (figure.status == "dead", "skull", "No longer an agent"),
        (figure.burnt_out, "zap", "Burnt out"),
        (figure.status == "unconscious", "moon", "Out cold"),
        (figure.status == "surrendered", "", "Got out of the way"),
        (figure.status == "escaped", "", "Away"),
        (figure.side != CELL and not is_looking(table, figure), "sparkles", "Dazed for this turn"),
        (is_roused(table, figure), "!", "Roused, and hunting"),
        (is_shielded(table, figure), "shield-half", "Shielded"),
        (is_lured(table, figure), "?", "Gone to look"),
        *vigil_states(table, figure),
        showing.carrying(table, figure),
        (codes, "key-round", f"Knows the code of {codes}"),
    )


def _token(table: Op, figure: Figure) -> Token | None:
    # One who has got out of the way has left the table, unless he has keys to give up.
    if figure.status == "surrendered" and not figure.keys:
        return None
    badge, words = _state(table, figure)
    cone = table.setting.cone if is_looking(table, figure) and not table.setting.battle else None
    token = showing.figure_token(figure, _tone(figure), badge, cone)
    if figure.hidden:
        return token._replace(shape="memory", note=f"Foreseen, but not in view. {words}".strip())
    return token if figure.standing else token._replace(icon=badge)


def _thing_note(table: Op, thing: Thing) -> str:
    if thing.kind == book.CAMERA:
        return "Dead." if thing.done else "It notices each agent once. No mind can be made to forget that."
    if thing.kind == "item":
        return "End a move beside it to pick it up."
    if thing.done:
        return "Burnt." if thing.kind == "prop" else "Already used."
    if thing.kind == "terminal":
        grams = table.setting.switches.get(thing.id)
        switch = f", or throw it with Remote Manipulation ({MASS.labels[MASS.steps_for(grams)]})" if grams else ""
        cameras = " It switches off cameras." if table.setting.terminals[thing.id].disable else ""
        code = " It needs its code first." if lacks_code(table, thing.id) else ""
        return f"Use it from beside it{switch}.{cameras}{code}"
    prop, codes = table.setting.props[thing.id], codes_named(table, thing.id)
    note = f"An object to rattle ({MASS.labels[MASS.steps_for(prop.grams)]}) or burn."
    if codes:
        note += f" It recalls the code of {codes}, within the last {book.PAST.labels[book.PAST.steps_for(prop.ago)]}."
    return note


def _thing_token(table: Op, thing: Thing) -> Token:
    filming = thing.kind == book.CAMERA and not thing.done
    cone = table.setting.cone._replace(style="camera") if filming else None
    token = showing.thing_token(thing, _thing_note(table, thing), cone=cone)
    if thing.kind != "prop":
        return token
    if thing.done:
        return token._replace(icon="flame")
    return token._replace(icon="history") if codes_in(table, thing.id) else token._replace(tone="plain")


def _door_token(table: Op, door: Door) -> Token:
    barrier = table.setting.barriers[door.id]
    power, icon = (
        (book.REMOTE_MANIPULATION, "lock") if barrier.kind == book.LOCK else (book.PSYCHIC_STRENGTH, "archive")
    )
    note = f"Its {barrier.name} yields to {power.name} at {MASS.labels[MASS.steps_for(barrier.grams)]}."
    if barrier.kind == book.LOCK and not door.pickable:
        note, icon = unpickable_note(table, door), "key-round"
    if door.id in table.ledger.codes:
        note, icon = "The cell knows its code. Use it from beside it.", "key-round"
    elif any(door.id in codes for codes in table.setting.codes.values()):
        note += " It also has a code."
    return showing.fixture_token(door.id, door.at, door.name, icon, tone="attention", note=note)


def _sheet(table: Op, figure: Figure) -> Sheet:
    state = _state(table, figure).words
    health = (figure.hits, book.HITS[figure.role])
    sheet = showing.figure_sheet(figure, _tone(figure), health, traits=[_ROLES.get(figure.role, "")], state=state)
    if not figure.psychic:
        return sheet
    # The title face has a dash but no minus.
    stats = tuple(
        (stat.upper(), signed(stat_of(table, figure, stat)).replace("+0", "0").replace("−", "–")) for stat in book.STATS
    )
    talents = [f"{name} (used)" if name in figure.spent else name for name in figure.talents]
    assets = [f"{asset.name} (used)" if asset.spent else asset.name for asset in table.ledger.assets]
    lasting = [
        f"{POWERS[each.use.power].name}: {counted(max(1, each.until - table.turn), 'turn')}"
        for each in table.ledger.lasting
        if each.use.user == figure.id
    ]
    points = counted(figure.points, "point") if figure.standing and not figure.veiled and stage_turn(table) else ""
    notes = [*filter(None, [state, points]), *lasting, *map(str, penalties(table, figure))]
    bars = (
        ("Stress", figure.stress, table.setting.rules.burnout_at),
        ("Burn-outs", figure.burnouts, book.LAST_BURNOUT),
    )
    return sheet._replace(
        stats=stats if figure.veiled else (*stats, ("Points", str(figure.points))),
        bars=() if figure.veiled else bars,
        traits=" · ".join(filter(None, (sheet.traits, *talents))),
        kit=f"Assets: {', '.join(assets)}" if assets and figure.side == CELL else "",
        state=" · ".join(notes),
    )


def _routine(table: Op, watcher: Figure) -> list[Branch] | None:
    return [Branch(*beat_of(table, watcher)[:2])] if watcher.duty and turns_foreseen(table, watcher) else None


def _future(table: Op, watcher: Figure) -> Iterator[Mark]:
    """His next move, and the later ones, each place with its first turn."""
    turns = min(turns_foreseen(table, watcher), MOST_FORESEEN, table.setting.turn_limit - stage_turn(table) + 1)
    places = {watcher.at}
    for number, beat in enumerate(beats_ahead(table, watcher, turns), 1):
        at = beat.path[-1]
        if number == 1 and (at, beat.facing) != (watcher.at, watcher.facing):
            if len(beat.path) > 1:
                yield Line(beat.path, "patrol")
            yield showing.next_stand(at, beat.facing, table.setting.cone)
        elif at not in places:
            yield showing.next_stand(at, beat.facing, label=f"in {number}")
        places.add(at)


def _powers_at_work(table: Op) -> Iterator[Mark]:
    for side in book.SIDES:
        for each in at_work(table, side, book.REMOTE_VIEWING):
            if each.use.at:
                yield Ring(each.use.at, book.VIEWED, "viewed", "Remote Viewing")


def _meter(table: Op) -> Meter:
    notices, most = len(table.ledger.notices), table.setting.rules.notices
    if not notices:
        return Meter("Unnoticed", f"0 of {most}", "eye-off", "ours")
    return Meter("Noticed", f"{notices} of {most}", "eye", "theirs" if notices >= most - 1 else "attention")
