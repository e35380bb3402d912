"""What people are shown of a job: the table, the sheets and the verdict."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from skirmish.engine.looks import Pose
from skirmish.engine.questions import Choose, Order
from skirmish.engine.scene import Area, Cone, Line, Mark, Meter, Preview, Ring, Row, Scene, Sheet, Token, Tone
from skirmish.engine.values import Id, counted, listed, sentence
from skirmish.engine.world import NONE, AnyWorld
from skirmish.geometry.squares import around, outlines
from skirmish.rules.mission import showing
from skirmish.rules.mission.circuits import circuit_lines
from skirmish.rules.mission.darkness import dark_squares
from skirmish.rules.mission.intents import Branch, vigil_states, with_vigil
from skirmish.rules.mission.showing import State
from skirmish.rules.mission.state import Thing, active, carried
from skirmish.rules.mission.system import VERDICTS, MissionPresenter
from skirmish.rules.system import Verdict
from skirmish.rules.verbs import Plan
from .book import AMMO, CREW, END, HOSTILE, NEAR, SECURITY, STEP_NAMES, SUSPICION, TRAPS
from .checks import FLARE_LIGHT, Check, check_preview, is_dark
from .combat import load, slowed_by, squares_for
from .crew import loot_kept, points_for_job, still_free, take_of
from .file import HeistFile
from .planning import PLANNING
from .state import Figure, Heist, HeistWorld, Trap
from .suspicion import attentive, cone_of
from .turn import TURN
from .verbs.attacks import blasted
from .verbs.moving import next_round
from .verbs.theft import METHODS, locks, worth

_POSES: dict[str, Pose] = {"crouched": "crouching", "prone": "prone"}


class HeistPresenter(MissionPresenter):
    file: HeistFile
    verdicts: ClassVar[Mapping[str, Verdict]] = {
        "silent": Verdict("A clean job", "The crew is away, and nobody called the police.", "ours"),
        "loud": Verdict("A loud job", "The crew is away, with sirens behind it.", "ours"),
        "loss": Verdict("Busted", "Security has won.", "theirs"),
        "timeout": Verdict("Out of time", "The last round ended with the job unfinished.", "attention"),
        "draw": VERDICTS["draw"],
    }

    def scene(self, view: AnyWorld) -> Scene:
        table: Heist = self.table(view)
        ledger = table.ledger
        traps = [trap for trap in ledger.traps if trap.located or table.result != NONE]
        acting = table.pieces.get(ledger.acting)
        shown = showing.mission_scene(
            table,
            _sheet,
            token=_token,
            things=_things(table, traps),
            ground=_grounds(table),
            marks=_hazards(table, traps),
            details=_details(table),
            meter=_meter(table),
            order=ledger.order,
            acting=ledger.acting,
            phases=STEP_NAMES,
            phase=STEP_NAMES[min(END, acting.step)] if acting else "",
        )
        gone = ledger.order[: ledger.order.index(ledger.acting)] if ledger.acting in ledger.order else ()
        shown = with_vigil(shown, table, _routine, gone)
        return shown._replace(clock=showing.clock(table, "Round") if table.turn or self.setting.battle else "Planning")

    def preview_of_answer(
        self, table: Heist, question: Choose[Any], order: Order, plan: Check | Figure | Plan | None
    ) -> Preview:
        if question.key in TURN.keys:
            return TURN.preview(table, table[question.figure], order, ())
        if isinstance(plan, Check):
            return check_preview(plan)
        if plan is None or isinstance(plan, Figure):
            return Preview()
        preview = PLANNING[order.verb].preview
        return preview(table, order, plan) if preview else Preview()

    def mission_verdict(self, world: AnyWorld) -> Verdict:
        if not any(thing.value for thing in world.ledger.things):
            return super().mission_verdict(world)
        return super().mission_verdict(world)._replace(account="The take", rows=tuple(_takings(self.file, world)))

    def revealed(self, world: AnyWorld) -> AnyWorld:
        traps = tuple(trap._replace(located=True) for trap in world.ledger.traps)
        return world._replace(ledger=world.ledger._replace(traps=traps, cased=True))


def _takings(file: HeistFile, world: HeistWorld) -> Iterator[Row]:
    free, loot = still_free(world), loot_kept(world)
    yield from (Row(sentence(thing.name), f"${thing.value:,}") for thing in loot if thing.value)
    if world.ledger.ditched:
        yield Row("Ditched in the chase", f"−${sum(thing.value for thing in loot) - take_of(world):,}")
    yield Row("In all", f"${take_of(world):,}", strong=True)
    yield from (Row(f"{f.name} earns", f"{points_for_job(file, world, f)} points") for f in free)
    if lost := [f.name for f in world.pieces.values() if f.side == CREW and f.status != "reserve" and f not in free]:
        yield Row(f"Left behind: {listed(lost)}")


def _tone(figure: Figure) -> Tone:
    tones: dict[str, Tone] = {"civilian": "neutral", "employee": "neutral", "police": "chief"}
    return "ours" if figure.side == CREW else tones.get(figure.role, "theirs")


def _state(table: Heist, figure: Figure) -> State:
    now, loot, task = max(1, table.turn), carried(table, figure.id), figure.task
    # Counted as the log counts it. There is no number between the fall and the roll for how long it lasts.
    rounds = figure.until - table.turn
    left = f": {counted(rounds, 'more round')}" if rounds > 0 else ": last round" if rounds == 0 else ""
    return showing.first_state(
        (figure.status in ("dead", "escaped"), "", figure.status.title()),
        (figure.status == "dying", "heart-pulse", f"Dying{left}"),
        (figure.tied, "link", "Tied up"),
        (figure.status == "unconscious", "moon", f"Unconscious{left}"),
        (figure.cowed >= now, "hand", f"Cowed until round {figure.cowed}"),
        (figure.stunned, "sparkles", "Loses the next turn"),
        (figure.distracted >= now, "megaphone", f"Distracted until round {figure.distracted}"),
        (task, "hourglass", f"{sentence(METHODS[task.verb].doing)}: {counted(task.left, 'turn')}" if task else ""),
        (loot, loot[0].icon if loot else "", f"Carrying ${sum(item.value for item in loot):,}"),
        *vigil_states(table, figure),
        (figure.suspicion and not table.setting.battle, "", SUSPICION[int(figure.suspicion)]),
        (figure.sneaking, "eye-off", "Sneaking"),
        (figure.stance != "standing", "chevron-down", figure.stance.title()),
        (figure.side == SECURITY and _keys_left(table, figure) and not figure.hostile, "key-round", "Has keys"),
    )


def _keys_left(table: Heist, npc: Figure) -> set[Id]:
    """Those that the crew has yet to take from him."""
    return set(npc.keys).difference(*(figure.keys for figure in table.pieces.values() if figure.side == CREW))


def _cone(table: Heist, npc: Figure) -> Cone | None:
    """Unlimited sight has no cone, which would cover the table."""
    if npc.side != SECURITY or not table.setting.rules.sight or not attentive(table, npc):
        return None
    cone = cone_of(table.setting)
    return cone if npc.role == "guard" else cone._replace(style="glance")


def _token(table: Heist, figure: Figure) -> Token:
    token = showing.figure_token(figure, _tone(figure), _state(table, figure).badge, _cone(table, figure))
    if figure.tied and figure.status != "dead":
        return token._replace(pose="tied")
    if figure.standing:
        token = token._replace(pose=_POSES.get(figure.stance, "standing"))
    if figure.side == SECURITY and figure.standing and not table.setting.battle:
        mood = token.mood or ("alerted" if figure.hostile else "suspicious" if figure.suspicion >= 1 else "")
        return token._replace(gauge=(int(figure.suspicion), HOSTILE), mood=mood)
    return token


def _things(table: Heist, traps: list[Trap]) -> Iterator[Token]:
    for thing in table.ledger.things:
        if thing.kind == "terminal":
            yield showing.thing_token(thing, "Already hacked." if thing.done else _hacking(table, thing))
        elif not thing.holder:
            yield _loot_token(table, thing)
    yield from _lock_tokens(table)
    yield from map(_trap_token, traps)
    for number, charge in enumerate(table.ledger.charges):
        yield Token(f"charge {number}", charge.at, charge.facing, charge.kind, "bomb", "ours", "thing")


def _loot_token(table: Heist, loot: Thing) -> Token:
    if loot.done:
        return showing.thing_token(loot, f"{worth(loot)}.", tone="attention")
    note = f"{worth(loot)}. {_opened_by(table.setting.locks[loot.id])}"
    return showing.thing_token(loot, note)._replace(badge="lock")


def _hacking(table: Heist, terminal: Thing) -> str:
    effects, board = table.setting.terminals[terminal.id], table.setting.board
    does = [f"pays out ${terminal.value:,}"] if terminal.value else []
    if any(terminal.id in trap.wired for trap in table.ledger.traps):
        does.append("switches off traps")
    does += [f"unlocks the {board.plan.doors[board.door_index[door]].name}" for door in effects.unlock]
    how = "Two turns beside it, then a Hacking check."
    return f"{how} It {listed(does)}." if does else how


def _opened_by(kind: str) -> str:
    tools = " or ".join(method.tool for method in METHODS.values() if kind in method.opens)
    return f"{'An' if kind == 'electronic' else 'A'} {kind} lock: it takes its key, or a {tools}."


def _lock_tokens(table: Heist) -> Iterator[Token]:
    """A plain padlock is a manual lock, so only the others need saying."""
    for lock in locks(table).values():
        if lock.door is not None and lock.kind != "manual" and lock.pickable:
            icon = next(method.icon for method in METHODS.values() if lock.kind in method.opens)
            yield showing.fixture_token(lock.id, lock.at, lock.name, icon, tone="plain", note=_opened_by(lock.kind))


def _trap_token(trap: Trap) -> Token:
    kind = TRAPS[trap.kind]
    note = f"1d{kind.die} damage{', and the Alarm' if trap.alarm else ''}. A Trap check to cross it or to defuse it."
    tone: Tone = ("ours" if trap.side == CREW else "theirs") if trap.armed else "plain"
    note = note if trap.armed else "Harmless."
    return showing.fixture_token(trap.id, trap.at, trap.name, kind.icon, tone=tone, note=note)


def _kit(table: Heist, figure: Figure) -> Iterator[str]:
    for gun, left in figure.guns:
        yield f"{gun} {min(left, sum(map(figure.has, figure.gun(gun).calibres)))}/{figure.gun(gun).magazine}"
    yield from (f"{name} ×{count}" if count > 1 else name for name, count in figure.stock if name not in AMMO)


def _bars(table: Heist, figure: Figure) -> Iterator[tuple[str, float, float]]:
    most = figure.conditions
    if most.armor:
        yield "Armor", figure.armor, most.armor
    if figure.side == CREW:
        yield "Stress", figure.stress, most.stress
        yield "Load", round(load(table, figure), 1), most.carry
    if figure.fatigue:
        yield "Fatigue", figure.fatigue, most.endurance


def _pace(table: Heist, figure: Figure) -> Iterator[str]:
    if figure.standing:
        yield f"{counted(squares_for(table, figure), 'square')} a turn"
        yield from (reason for reason in slowed_by(table, figure) if reason != figure.stance.title())


def _sheet(table: Heist, figure: Figure) -> Sheet:
    return showing.figure_sheet(
        figure,
        _tone(figure),
        (max(0, figure.health), figure.conditions.health),
        stats=((stat.title(), value) for stat, value in figure.conditions.stats.items()),
        traits=(figure.role.title(), *_pace(table, figure), *figure.character.perks),
        kit=sentence(" · ".join(_kit(table, figure))) or ("" if figure.keys else "Empty-handed"),
        state=_state(table, figure).words,
        bars=_bars(table, figure),
    )


def _grounds(table: Heist) -> Iterator[Mark]:
    yield from showing.dark_areas(table)
    if not table.ledger.alarm:
        yield from showing.zone_areas(table, table.setting.restricted_zones, "restricted")
    lit = {p for at in table.ledger.flares for p in around(at, FLARE_LIGHT) if not is_dark(table, p)}
    yield from (Area(edge, "lit") for p in sorted(lit & dark_squares(table)) for edge in outlines((p,)))
    yield from (Ring(at, 0.3, "band", "Flare") for at in table.ledger.flares)


def _hazards(table: Heist, traps: list[Trap]) -> Iterator[Mark]:
    yield from (Area(edge, "blast") for trap in traps if trap.armed for edge in outlines(trap.squares))
    for charge in table.ledger.charges:
        yield from (Area(edge, "blast") for edge in outlines(blasted(table, charge.kind, charge.at, charge.facing)))


def _routine(table: Heist, npc: Figure) -> list[Branch] | None:
    return [Branch(*next_round(table, npc)[:2])] if table.ledger.cased and npc.beat else None


def _details(table: Heist) -> Iterator[tuple[Id, Mark]]:
    for npc in active(table, SECURITY):
        if attentive(table, npc):
            x, y = npc.at
            yield npc.id, Line(tuple((x + dx - 0.5, y + dy - 0.5) for dx, dy in _EARSHOT), "hearing")
            if table.ledger.cased and npc.beat and npc.beat.corners[1:]:
                yield from ((npc.id, line) for line in circuit_lines(table, npc.beat))
                path, facing, _ = next_round(table, npc)
                yield npc.id, showing.next_stand(path[-1], facing, _cone(table, npc))


_EARSHOT = outlines(around((0.5, 0.5), NEAR))[0]
"""The border of the squares in which an NPC on the first square would notice a sneak."""


def _meter(table: Heist) -> Meter:
    ledger = table.ledger
    if ledger.alarm:
        away = ledger.police - table.turn
        police = f"Police in {counted(away, 'round')}" if away > 0 else "The police are here"
        return showing.alarm_meter(table, police if table.setting.police else "")
    if not table.turn and ledger.money:
        return Meter(f"${ledger.money:,}", "to spend", "banknote", "ours")
    level = max((int(npc.suspicion) for npc in active(table, SECURITY)), default=0)
    if level:
        return Meter(f"Suspicion {level}", SUSPICION[level].partition(":")[0], "eye", "attention")
    return showing.alarm_meter(table)
