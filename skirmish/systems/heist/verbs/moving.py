"""Walking, sneaking and swinging from square to square, and an NPC's patrol."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import prod

from skirmish.engine.events import Moved
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rehearsal import Rehearsal
from skirmish.engine.scene import ANY_CHANCE, Ghost, Line, Mark, Peril, Preview, Row
from skirmish.engine.values import Id, Path, Point, Refused, listed, percent
from skirmish.geometry.squares import around, centre
from skirmish.rules.mission.circuits import next_leg
from skirmish.rules.mission.moving import MOVE_GRAMMAR, SHUT, SHUT_FLAG, walking_verb
from skirmish.rules.mission.objectives import review_objectives, try_to_escape
from skirmish.rules.mission.previews import exposure, extended, out_of_fire, witness_ring
from skirmish.rules.mission.reacting import react, reaction_of
from skirmish.rules.mission.squares import (
    check_free,
    pass_doors,
    squares_pick,
    step_along,
    still_open,
    to_free_square,
    way_through,
    way_to_stop,
)
from skirmish.rules.mission.state import distance, foes, heading, standing
from skirmish.rules.mission.triggers import spring_entered
from skirmish.rules.verbs import Offer, Plan, simple_verb
from ..book import CREW, ITEM, MOVE, SECURITY, TRAPS
from ..checks import checks_in, first_check_preview, itemised, passing, reroll_rows, tool_check
from ..combat import gun_modes, in_range, shots_of, squares_for
from ..state import STEPS, Figure, Heist, Trap, acts_freely, board_of, change
from ..structures import in_line_of_fire
from ..suspicion import be_noticed, notices, observe
from .attacks import attack_check
from .parts import HeistVerb, aimed, is_covert, with_risk, with_tool
from .traps import fire_trap, threats, tread, unaccounted

SWING = 4
"""The squares that a Grappling Hook reaches."""


def allowance(table: Heist, figure: Figure, *, sneaking: bool = False) -> float:
    """An NPC who suspects nothing has no reason to hurry."""
    squares = squares_for(table, figure, sneaking=sneaking)
    strolling = figure.side == SECURITY and table.setting.objectives and not figure.suspicion
    return min(squares, table.setting.rules.patrol_speed) if strolling else squares


def in_squares(length: float) -> str:
    return "1 square" if length == 1 else f"{length:g} squares"


# Walking and sneaking.


def _move_offers(table: Heist, figure: Figure, *, sneaking: bool) -> Iterator[Offer]:
    if not sneaking:
        label, icon, hint = "Move", "footprints", "Walk to a square."
        if figure.side == CREW and not table.ledger.alarm:
            hint = "Walk openly. Being seen on restricted ground takes a Clothing check."
    elif figure.side == CREW:
        label, icon = "Sneak", "eye-off"
        hint = "Half speed. An NPC within 2 squares takes a Sneak check. It hides no restricted gun."
    else:
        return
    reach = ((allowance(table, figure, sneaking=sneaking), label),)
    yield Offer(
        label, icon, hint, pick=squares_pick(table, figure, reach, (SHUT_FLAG,) if acts_freely(table, figure) else ())
    )


def _accept_move(table: Heist, figure: Figure, order: Order) -> Plan:
    way, sneaking = way_to_stop(table, figure, order.points), order.verb == "sneak"
    if way.cost > (most := allowance(table, figure, sneaking=sneaking)):
        raise Refused(f"That is {in_squares(way.cost)}, and {figure.name} can {order.verb} {most:g}")
    return (walk(figure.id, way.path, sneaking, SHUT in order.words or not acts_freely(table, figure)),)


def follow(table: Heist, who: Id, path: Path, sneaking: bool, shut: bool) -> Rule[None]:
    """It stops at a trap that fires, and short of anyone hidden who turns out to be in the way."""
    figure = table[who]
    path, traps, sprung = still_open(table, figure, path), threats(table, figure), list[Trap]()
    for walked, square in enumerate(path[1:] if traps else (), 2):
        if sprung := (yield from tread(table, who, traps, square)):
            path = path[:walked]
            break
        traps = [trap for trap in traps if square not in trap.squares]
    path = to_free_square(table, figure, path)
    # An NPC leaves a door as he found it.
    if acts_freely(table, figure):
        pass_doors(table, figure, path, shut=shut)
    _arrive(table, who, path, sprung, sneaking=sneaking)


walk = STEPS.add("walk")(follow)


def _arrive(table: Heist, who: Id, path: Path, sprung: list[Trap], *, sneaking: bool) -> None:
    """He has come along a path: NPCs may notice him, then triggers and traps go off, and then he may get away."""
    figure = change(table, who, moved=bool(path[1:]), sneaking=sneaking)
    table.then(*(be_noticed(who, *notice) for notice in notices(table, figure, path)))
    if path[1:]:
        far = in_squares(sum(map(board_of(table).squares.step_cost, path, path[1:])))
        text = f"{figure.name} {'sneaks' if sneaking else 'moves'} {far} {heading(table, path)}"
        routine = figure.side == SECURITY and not figure.suspicion
        step_along(table, who, path, "" if routine else text)
    observe(table, who, path)
    spring_entered(table, who)
    table.then(*(fire_trap(who, trap.id) for trap in sprung))
    if acts_freely(table, figure):
        table.then(settle(who))


@STEPS.add("settle")
def settle(table: Heist, who: Id) -> None:
    if table.setting.objectives and acts_freely(table, table[who]):
        review_objectives(table)
        try_to_escape(table, who)


def _hidden_traps(table: Heist, figure: Figure) -> list[Row]:
    if figure.side != CREW or not (kinds := unaccounted(table)):
        return []
    which = "trap" if len(kinds) == len(TRAPS) else listed(kinds, "or")
    return [Row(f"A hidden {which} is not counted")]


def _move_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, traps = passing(table, *plan), _hidden_traps(table, figure)
    shown = extended(_route(table, figure, order, made), traps)
    if is_covert(table, figure):
        return with_risk(table, figure, plan, shown, trapped=bool(traps))
    return _with_exposure(made.table, made.table[figure.id], shown)


def _route(table: Heist, figure: Figure, order: Order, made: Rehearsal[Heist]) -> Preview:
    """The way that he goes, and the checks on it."""
    sneaking, way, checks = order.verb == "sneak", way_through(table, figure, order.points), checks_in(made)
    left = allowance(table, figure, sneaking=sneaking) - way.cost
    end = next((event.path[-1] for event in made.told(Moved)), figure.at)
    marks: list[Mark] = [Line(way.path, "route"), Ghost(end, made.table[figure.id].facing, "route")]
    rows = [Row(f"{'Sneaks' if sneaking else 'Walks'} {in_squares(way.cost)}", f"{left:g} left")]
    for check in checks:
        why = "Crosses a trap"
        if npc := table.pieces.get(check.against):
            why = f"{'Near' if check.rating.skill == 'Sneak' else 'Seen by'} {npc.name}"
            marks.append(witness_ring(npc.at))
        rows.append(Row(f"{why}: {check.rating.skill} {check.rating.value}", f"{percent(check.chance(bool))} to pass"))
    # A skill that nothing modifies would only repeat the row above.
    if len(checks) == 1 and (parts := itemised(checks[0])[:-1])[1:]:
        rows += parts
    rows += reroll_rows(*checks)
    clear = prod(check.chance(bool) for check in checks if check.rating.skill == "Trap")
    danger = f"trap {percent(Fraction(1 - clear))}" if clear < 1 else ""
    tag = " · ".join(filter(None, (f"{way.cost:g} sq", danger)))
    perils = [Peril("sets off a trap", Fraction(1 - clear), ANY_CHANCE)]
    if figure.task:
        perils.append(Peril(f"takes {figure.name} from the work", ruinous_from=None))
    return extended(Preview(tag=tag, brief=danger), rows, marks, perils)


def _best_chance(table: Heist, shooter: Figure, target: Figure) -> Fraction | None:
    mode = next((mode for mode in gun_modes(shooter) if in_range(table, shooter, target, mode)), None)
    if mode is None or not (shooter.side == CREW or shooter.hostile):
        return None
    return attack_check(table, shooter, target, mode).passes(max(1, shots_of(shooter, mode)))


def _with_exposure(table: Heist, figure: Figure, shown: Preview) -> Preview:
    """Once there is shooting, what matters is who could hit whom from the end of the move."""
    enemies = foes(table, figure) if figure.standing else []
    gunmen = (foe for foe in enemies if foe.role != "civilian" and in_line_of_fire(table, figure.at, foe.at))
    shots = exposure(figure, gunmen, partial(_best_chance, table))
    return shots.onto(shown._replace(headline=shown.tag, tone="plain", brief=""), out_of_fire(table))


def _move_verb(word: str) -> HeistVerb:
    grammar, offers = MOVE_GRAMMAR.like(f"{word} 10.5,5.5 12.5,8.5"), partial(_move_offers, sneaking=word == "sneak")
    return walking_verb(grammar, offers, _accept_move, _move_preview, rank=MOVE)


# Swinging on a hook.


def _accept_swing(table: Heist, figure: Figure, order: Order) -> Plan:
    end = board_of(table).squares.place(order.points[0]) if order.points else figure.at
    if end == figure.at or centre(end) not in around(figure.at, SWING):
        raise Refused(f"A swing reaches another square within {SWING}")
    check_free(table, figure, end)
    if not board_of(table).in_contact(figure.at, end, table.ledger.doors.shut, distance(table, figure.at, end)):
        raise Refused("A wall, window or door is in the way")
    return (grapple(figure.id, end),)


@STEPS.add("grapple")
def grapple(table: Heist, who: Id, end: Point) -> Rule[None]:
    figure = table[who]
    caught = yield from tool_check(table, figure, "throws the hook", ("misses with the hook", "swings across"), end)
    if caught and all(f.at != end for f in standing(table)):
        sprung = yield from tread(table, who, threats(table, figure), end)
        _arrive(table, who, (figure.at, end), sprung, sneaking=figure.sneaking)


@STEPS.add("swing_across")
def swing_across(table: Heist, who: Id, path: Path) -> Rule[None]:
    """By the gadget, which needs no check and closes the Move step."""
    figure = change(table, who, task=None, step=max(table[who].step, MOVE + 1))
    sprung = yield from tread(table, who, threats(table, figure), path[-1])
    _arrive(table, who, path, sprung, sneaking=figure.sneaking)


def _swing_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    traps = _hidden_traps(table, figure)
    shown = extended(first_check_preview(passing(table, *plan)), traps)
    return with_risk(table, figure, plan, shown, trapped=bool(traps))


def _within_a_swing(table: Heist, figure: Figure) -> Iterable[Point]:
    return board_of(table).squares.stands_round(figure.at, SWING)


_HOOK = Offer("Swing", "anchor", f"Light Tool check: swing up to {SWING} squares, over drops, furniture and traps.")
_SWING = simple_verb(aimed("swing"), _HOOK, _accept_swing, aims=_within_a_swing, preview=_swing_preview, rank=ITEM)
VERBS = (_move_verb("move"), _move_verb("sneak"), with_tool("Grappling Hook", _SWING))

# An NPC who is left to himself keeps to his patrol or his post.


def next_round(table: Heist, npc: Figure) -> tuple[Path, float, int]:
    """What an NPC left to himself does next: his path, his facing after it, and the corner he then makes for."""
    beat = npc.beat
    if reaction := reaction_of(table, npc):
        return reaction.path, reaction.facing, beat.next if beat else 0
    # In a plain fight there is nothing to guard, so no post to go back to.
    if beat is None or (not beat.corners[1:] and (npc.at == beat.corners[0] or not table.setting.objectives)):
        return (npc.at,), beat.outward if beat else npc.facing, 0
    return next_leg(table, npc, beat, min(squares_for(table, npc), table.setting.rules.patrol_speed))


def keep_beat(table: Heist, who: Id) -> Rule[None]:
    npc = table[who]
    path, facing, corner = next_round(table, npc)
    has_reacted = react(table, who)
    if path[1:]:
        yield from follow(table, who, path, sneaking=False, shut=True)
    if npc.beat and table[who].at == path[-1] and (facing, corner) != (table[who].facing, npc.beat.next):
        change(table, who, facing=facing, beat=npc.beat._replace(next=corner))
    elif has_reacted and table[who].at == path[-1]:
        change(table, who, facing=facing)
