"""Locating, navigating, defusing and setting traps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import floor

from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Point, Refused, counted, listed
from skirmish.rules.dice import when
from skirmish.rules.mission.previews import extended
from skirmish.rules.mission.state import distance, sees, touching, whereabouts
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, one_named, simple_verb
from ..book import CREW, GENERAL, ITEM, TRAPS, Damage
from ..checks import attempt, check_of, check_preview, checks_in, damage_roll, darkness, passing, tool_check
from ..combat import hurt
from ..state import STEPS, Figure, Heist, Trap, needs, record, restock
from ..suspicion import outrage, raise_alarm, tampering
from .parts import with_risk


def threats(table: Heist, figure: Figure) -> list[Trap]:
    return [trap for trap in table.ledger.traps if trap.armed and trap.side != figure.side]


def _trap(table: Heist, which: Id) -> Trap:
    return next(trap for trap in table.ledger.traps if trap.id == which)


def put_trap(table: Heist, trap: Trap) -> None:
    """Put a trap in the place of the one with its id."""
    record(table, traps=tuple(trap if old.id == trap.id else old for old in table.ledger.traps))


def search_reach(figure: Figure) -> float:
    """A quarter of his Perception, to the half square."""
    return floor(figure.conditions.perception / 2) / 2


def spottable(figure: Figure) -> list[str]:
    """The kinds of trap that his gear can show."""
    return [
        name
        for name, kind in TRAPS.items()
        if not kind.shown_by or any(gear in figure.conditions.garments or figure.has(gear) for gear in kind.shown_by)
    ]


def blind_spots(figure: Figure) -> dict[str, str]:
    """Each kind of trap that he cannot find, and what it takes. It is the same whatever traps there are."""
    return {name: listed(kind.shown_by, "or") for name, kind in TRAPS.items() if name not in spottable(figure)}


def unaccounted(table: Heist) -> list[str]:
    """The kinds of trap that could be hidden, for all that casing has told the crew."""
    return [kind for kind in TRAPS if kind not in table.ledger.ruled_out]


# Treading on them.


def _navigate(table: Heist, who: Id, trap: Trap, at: Point) -> Rule[bool]:
    """Whether he gets through. One that he has not located always fires."""
    if not trap.located:
        return False
    words = (f"stumbles into the {trap.name}", f"steps clear of the {trap.name}")
    prompt, dark = f"navigates the {trap.name}", darkness(table, table[who], at)
    return (yield from attempt(table, check_of(table, table[who], "Trap", prompt, words, extra=dark)))


def tread(table: Heist, who: Id, traps: list[Trap], at: Point) -> Rule[list[Trap]]:
    """Those of some traps that he sets off by stepping on a square."""
    sprung = []
    for trap in traps:
        if at in trap.squares and not (yield from _navigate(table, who, trap, at)):
            sprung.append(trap)
    return sprung


@STEPS.add("fire_trap")
def fire_trap(table: Heist, who: Id, which: Id) -> Rule[None]:
    trap, figure = _trap(table, which), table[who]
    kind = TRAPS[trap.kind]
    put_trap(table, trap._replace(located=True, armed=kind.resets))
    table.note(who, f"{figure.name} sets off the {trap.name}{whereabouts(table, figure.at)}")
    hurt(table, who, (yield from roll(damage_roll(who, trap.name, Damage((kind.die,))))))
    if trap.side == CREW or kind.loud:
        outrage(table, who, (figure.at,), loud=kind.loud)
    if trap.alarm:
        raise_alarm(table, "A trap", who, figure.at, f"The {trap.name} is wired to the police.")


# Searching.


def _locate_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    """It is always offered, or the button would tell whether there is anything to find."""
    hint = f"Trap check: locate the traps in sight within {search_reach(figure):g} squares."
    if blind := blind_spots(figure):
        hint += f" Without the gear it shows no {listed(blind, 'or')}."
    yield Offer("Search", "search", hint)


def _accept_locate(table: Heist, figure: Figure, order: Order) -> Plan:
    return (locate(figure.id),)


@STEPS.add("locate")
def locate(table: Heist, who: Id) -> Rule[None]:
    """One check serves for all, or the number of rolls would tell how many there are."""
    figure, words = table[who], ("searches carelessly", "searches well")
    reach, dark = search_reach(figure), darkness(table, figure, figure.at)

    def in_view(square: Point) -> bool:
        return distance(table, figure.at, square) <= reach and sees(table, figure.at, square)

    if (yield from attempt(table, check_of(table, figure, "Trap", "looks for traps", words, extra=dark))):
        near = (trap for trap in threats(table, figure) if any(map(in_view, trap.squares)))
        reveal(table, figure, near, f"in sight within {reach:g} squares")
    spend_smoke(table, figure)


def spend_smoke(table: Heist, figure: Figure) -> None:
    if figure.has("Smoke") and "Thermal Goggles" not in figure.conditions.garments:
        restock(table, figure.id, "Smoke", -1)


def reveal(table: Heist, figure: Figure, traps: Iterable[Trap], where: str) -> None:
    """Locate those that his gear can show, and say what it cannot."""
    found = [trap for trap in traps if not trap.located and trap.kind in spottable(figure)]
    for trap in found:
        put_trap(table, trap._replace(located=True))
    alike = Counter((trap.kind, whereabouts(table, trap.squares[0])) for trap in found)
    names = listed(f"{counted(n, kind) if n > 1 else f'a {kind}'}{place}" for (kind, place), n in alike.items())
    text, blind = f"{figure.name} finds {names or f'no hidden trap {where}'}", blind_spots(figure)
    if blind:
        text += f", but could not have found a {listed(blind, 'or')}"
    detail = " ".join(f"A {kind} shows only to {gear}." for kind, gear in blind.items())
    table.note(figure.id, text, detail)


def search_preview(table: Heist, plan: Plan) -> Preview:
    """The Trap check of a search, and what the searcher could not find."""
    check = checks_in(passing(table, *plan))[0]
    blind = (Row(f"No {kind} shows without {gear}") for kind, gear in blind_spots(table[check.figure]).items())
    return extended(check_preview(check), blind)


def _locate_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    return with_risk(table, figure, plan, search_preview(table, plan))


# Defusing and setting.


def _defuse_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    known = [(trap.id, trap.at) for trap in threats(table, figure) if trap.located]
    yield Offer("Defuse", "scissors", "Trap check: disarm it. Failure sets it off.", known)


def _accept_defuse(table: Heist, figure: Figure, order: Order) -> Plan:
    located = (trap for trap in threats(table, figure) if trap.located)
    trap = one_named(located, first_word(order, "a trap"), "No such trap has been located")
    if not any(touching(table, figure.at, p) for p in trap.squares):
        raise Refused(f"The {trap.name} is not on the next square")
    if tool := TRAPS[trap.kind].defused_by:
        needs(figure, tool)
    return (defuse(figure.id, trap.id), *tampering(table, figure))


@STEPS.add("defuse")
def defuse(table: Heist, who: Id, which: Id) -> Rule[None]:
    figure, name = table[who], _trap(table, which).name
    extra = (when(figure.has("Toolkit"), "Toolkit", 2), *darkness(table, figure, figure.at))
    words = (f"bungles the {name}", f"defuses the {name}")
    if (yield from attempt(table, check_of(table, figure, "Trap", f"works on the {name}", words, extra=extra))):
        put_trap(table, _trap(table, which)._replace(armed=False))
    else:
        table.then(fire_trap(who, which))


def _accept_wire(table: Heist, figure: Figure, order: Order) -> Plan:
    needs(figure, "Wire")
    return (set_wire(figure.id), *tampering(table, figure))


@STEPS.add("set_wire")
def set_wire(table: Heist, who: Id) -> Rule[None]:
    figure = table[who]
    if (yield from tool_check(table, figure, "strings a wire", ("tangles the wire", "sets a tripwire"), figure.at)):
        restock(table, who, "Wire", -1)
        wire = Trap(f"{who} wire {table.turn}", "tripwire", "tripwire", (figure.at,), figure.side)
        record(table, traps=(*table.ledger.traps, wire))


_WIRE = Offer("Set wire", "spline", "Light Tool check: a tripwire here does 1d6 to the first enemy, who stops.")

VERBS = (
    Verb(Grammar("locate"), _locate_offers, _accept_locate, preview=_locate_preview, rank=GENERAL),
    Verb(Grammar("defuse vault", "id"), _defuse_offers, _accept_defuse, rank=GENERAL),
    simple_verb(Grammar("wire"), _WIRE, _accept_wire, rank=ITEM),
)
