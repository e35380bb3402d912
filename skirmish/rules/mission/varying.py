"""Set-ups that vary: rolling for them, what a side has found out of them, and making up the rest."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random

from skirmish.engine.questions import Rule, roll
from skirmish.engine.values import Id, Point, listed, sentence
from skirmish.rules.dice import die_of
from skirmish.rules.mission.file import Objective, Variation
from skirmish.rules.mission.state import (
    CORE,
    Drawn,
    Memory,
    MissionTable,
    Pick,
    change,
    change_thing,
    record,
    thing_named,
)
from skirmish.rules.phrases import at_place, the
from skirmish.rules.schema import title_of

POSTS, KEY, PLACE, DOORS, EXIT = "posts", "key", "place", "doors", "exit"
OF_FIGURES = (POSTS, KEY)


def picks_of(variation: Variation) -> tuple[Pick, ...]:
    """All are equally likely."""
    return tuple(combinations(range(len(variation.places or variation.among)), variation.count))


def named_in(variation: Variation, pick: Pick) -> list[Id]:
    return [variation.among[number] for number in pick]


def possibilities(table: MissionTable) -> Iterator[tuple[Variation, tuple[Pick, ...]]]:
    """Each variation, with the picks that may have been made, or may yet be."""
    variations = table.setting.variations
    return zip(variations, table.ledger.drawn or map(picks_of, variations), strict=True)


def in_doubt(picks: Sequence[Pick]) -> list[int]:
    """The candidates that are in some of the picks, but not in all."""
    return sorted({number for pick in picks for number in pick if not all(number in other for other in picks)})


# Rolling.


@CORE.add("vary")
def vary(table: MissionTable) -> Rule[None]:
    """The rolls are the defenders', so that fog hides them from the intruders."""
    picks = []
    for variation, possible in possibilities(table):
        told, defenders = partial(pick_words, table, variation), table.setting.sides[1]
        picks.append((yield from roll(die_of(possible, f"vary_{variation.id}", defenders, "The set-up", told))))
    for variation, pick in zip(table.setting.variations, picks, strict=True):
        arrange(table, variation, pick)
    # In a game that is made up from a view, a side is briefed afresh.
    record(table, drawn=tuple((pick,) for pick in picks), memories=())


def arrange(table: MissionTable, variation: Variation, pick: Pick) -> None:
    """Of a table that is as its file has it. Figures who are not on it are passed over."""
    if variation.kind == PLACE:
        change_thing(table, variation.target, at=variation.places[pick[0]])
    for number, which in enumerate(variation.among):
        if variation.kind == DOORS:
            state = "closed" if number in pick else "locked"
            record(table, doors=table.ledger.doors.with_state(table.setting.board.door_index[which], state))
        elif variation.kind == POSTS and which in table.pieces and number not in pick:
            change(table, which, status="reserve")
        elif variation.kind == KEY and which in table.pieces and number in pick:
            change(table, which, keys=tuple(dict.fromkeys((*table[which].keys, variation.target))))


def pick_words(table: MissionTable, variation: Variation, pick: Pick) -> str:
    """Such as "The key to the cell: Jailer"."""
    board, cast = table.setting.board, {**table.setting.cast, **table.pieces}
    if variation.kind == PLACE:
        at = variation.places[pick[0]]
        room = board.place_name(at)
        is_plain = room and sum(board.place_name(other) == room for other in variation.places) == 1
        where = at_place(room) if is_plain else f"at {at[0]:g},{at[1]:g}"
        return sentence(f"the {thing_named(table, variation.target, 'item').name}: {where}")
    ids = named_in(variation, pick)
    if variation.kind == DOORS:
        return f"Left unlocked: {listed(the(board.plan.doors[board.door_index[door]].name) for door in ids)}"
    if variation.kind == EXIT:
        return f"The way out: {listed((the(board.zones[z].name or title_of(z).lower()) for z in ids), 'or')}"
    people = listed(cast[who].name if who in cast else title_of(who) for who in ids)
    if variation.kind == POSTS:
        return f"On duty: {people}"
    return f"The key to {the(board.plan.doors[board.door_index[variation.target]].name)}: {people}"


# Exits.


def objectives_of(table: MissionTable) -> Sequence[Objective]:
    """The scenario's, without any escape by an exit that is known to be closed. An escort goes to an open one."""
    goals: Sequence[Objective] = table.setting.objectives
    for variation, picks in possibilities(table) if table.setting.variations else ():
        if variation.kind == EXIT:
            left = [zone for pick in picks for zone in named_in(variation, pick)]
            closed = set(variation.among).difference(left)
            goals = [
                goal.model_copy(update={"to": left[0]}) if goal.to in closed else goal
                for goal in goals
                if goal.kind != "escape" or goal.target not in closed
            ]
    return goals


def doubtful(table: MissionTable, kind: str) -> Iterator[tuple[Variation, int]]:
    """The candidates of some kind of which it is not known whether they were drawn."""
    for variation, picks in possibilities(table) if table.setting.variations else ():
        if variation.kind == kind:
            yield from ((variation, number) for number in in_doubt(picks))


# Under fog.


def as_briefed(table: MissionTable, memory: Memory) -> Memory:
    """The intruders' first memory. They hope for the best of each door, and try an item's places in order."""
    doors = memory.doors
    for door in (door for each in table.setting.variations if each.kind == DOORS for door in each.among):
        doors = doors.with_state(table.setting.board.door_index[door], "closed")
    return _with_guesses(table, memory._replace(doors=doors), tuple(map(picks_of, table.setting.variations)))


def found_out(table: MissionTable, memory: Memory, shows: Callable[[Variation, int], bool]) -> Memory:
    """A memory without the picks that sight rules out. `shows` tells whether a candidate is seen for what it is."""
    drawn = []
    for variation, picks, really in zip(table.setting.variations, memory.drawn, table.ledger.drawn, strict=True):
        # A table that is itself a view has nothing more to tell.
        seen = [] if really[1:] else [number for number in in_doubt(picks) if shows(variation, number)]
        drawn.append(tuple(pick for pick in picks if all((n in pick) == (n in really[0]) for n in seen)))
    return memory if tuple(drawn) == memory.drawn else _with_guesses(table, memory, tuple(drawn))


def _with_guesses(table: MissionTable, memory: Memory, drawn: Drawn) -> Memory:
    guesses: dict[Id, Point] = {}
    for number, (variation, picks) in enumerate(zip(table.setting.variations, drawn, strict=True)):
        if variation.kind == PLACE and memory.drawn[number : number + 1] != (picks,):
            guesses[variation.target] = variation.places[picks[0][0]]
    things = (t._replace(at=guesses[t.id]) if t.id in guesses and not t.holder else t for t in memory.things)
    return memory._replace(things=tuple(things), drawn=drawn)


def make_up(table: MissionTable, unseen: Sequence[Id], chance: Random) -> None:
    """Settle what a view leaves in doubt. Those who are `unseen` have been put on the table as the file has them."""
    picks = []
    for variation, possible in possibilities(table):
        picks.append(pick := chance.choice(possible))
        if variation.kind == PLACE and (not possible[1:] or thing_named(table, variation.target, "item").holder):
            continue
        is_held = any(variation.target in f.keys for f in table.pieces.values() if f.id not in unseen)
        doubts = [variation.among[number] for number in in_doubt(possible)] if variation.kind == DOORS else unseen
        left = [which for which in variation.among if which in doubts and not (is_held and variation.count == 1)]
        drawn = (
            pick if variation.kind == PLACE else tuple(n for n, e in enumerate(left) if e in named_in(variation, pick))
        )
        arrange(table, variation.model_copy(update={"among": tuple(left)}), drawn)
    record(table, drawn=tuple((pick,) for pick in picks))
