"""Taking and dropping weapons."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.values import Id, Refused, counted, sentence
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Action, Plan, first_word
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import MOST_WEAPONS, WEAPONS, kit_name

GRENADES = "grenades"


def spoils_of(taker: Figure, body: Figure) -> list[str]:
    """What a body has that is worth taking: weapons that the taker lacks, and any grenades."""
    return [w for w in dict.fromkeys(body.weapons) if w not in taker.weapons] + [GRENADES] * bool(body.grenades)


def _matched(taker: Figure, name: str) -> bool:
    """Whether he already carries something that does all that this does, so that asking would only slow play."""
    found = WEAPONS.get(name)
    return found is not None and any(
        own.ranges == found.ranges and own.silenced >= found.silenced and own.scoped >= found.scoped
        for own in map(WEAPONS.__getitem__, taker.weapons)
    )


def _among(word: str, names: list[str] | tuple[str, ...], missing: str) -> str:
    for name in names:
        if fold(name) == fold(word):
            return name
    raise Refused(missing)


def _without(weapons: tuple[str, ...], weapon: str) -> tuple[str, ...]:
    place = weapons.index(weapon)
    return weapons[:place] + weapons[place + 1 :]


@STEPS.add("spoils")
def spoils(table: Spy, who: Id, fallen: Id, given_up: tuple[str, ...] = ()) -> Rule[None]:
    """A weapon swapped for another stays with the body, and is not offered straight back."""
    taker, body = table[who], table[fallen]
    found = [name for name in spoils_of(taker, body) if name not in given_up]
    if taker.status != "active" or body.standing or not found:
        return
    full = len(taker.weapons) >= MOST_WEAPONS

    def accept(order: Order) -> tuple[str, str]:
        wanted = _among(first_word(order, "what to take"), found, f"{body.name} has no such thing")
        if wanted == GRENADES or not (full or order.words[1:]):
            return wanted, ""
        if not order.words[1:]:
            raise Refused(f"{taker.name} already carries {MOST_WEAPONS} weapons: name one to leave")
        return wanted, _among(order.words[1], taker.weapons, f"{taker.name} has no such weapon to leave")

    def options() -> tuple[Option, ...]:
        offered = []
        for name in found:
            if name == GRENADES or not full:
                offered.append(Option("loot", sentence(kit_name(name)), "hand", "Take it.", words=(fold(name),)))
                continue
            for own in dict.fromkeys(taker.weapons):
                label, hint = f"Swap {kit_name(own)}", f"Leave the {kit_name(own)} and take the {kit_name(name)}."
                offered.append(Option("loot", label, "arrow-left-right", hint, words=(fold(name), fold(own))))
        return tuple(offered)

    taken = yield from choose(
        Choose(
            key="loot",
            seat=taker.side,
            figure=who,
            prompt=f"{taker.name} may take {' or '.join(kit_name(name) for name in found)}",
            verbs=frozenset({"loot"}),
            options=options,
            accept=accept,
            pass_label="Leave it",
            forced=all(_matched(taker, name) for name in found),
        )
    )
    if taken is None:
        return
    wanted, left = taken
    if wanted == GRENADES:
        change(table, who, grenades=tuple(sorted(taker.grenades + body.grenades)))
        change(table, fallen, grenades=())
        what = counted(len(body.grenades), "grenade")
    else:
        change(table, who, weapons=(*(_without(taker.weapons, left) if left else taker.weapons), wanted))
        change(table, fallen, weapons=_without(body.weapons, wanted) + (left,) * bool(left))
        what = f"the {kit_name(wanted)}"
    detail = f"The {kit_name(left)} is left with {body.name}." if left else ""
    table.emit(Noted(figure=who, text=f"{taker.name} takes {what} from {body.name}", detail=detail))
    table.then(spoils(who, fallen, (*given_up, left) if left else given_up))


def _accept_drop(table: Spy, figure: Figure, order: Order) -> Plan:
    weapon = _among(first_word(order, "a weapon"), figure.weapons, f"{figure.name} has no such weapon")
    return (drop(figure.id, weapon),)


DROP = Action(lambda table, figure: (), _accept_drop, free=True)
"""Never offered on its own: dropping only matters in a swap, which the loot question offers."""


@STEPS.add("drop")
def drop(table: Spy, who: Id, weapon: str) -> None:
    figure = change(table, who, weapons=_without(table[who].weapons, weapon))
    table.emit(Noted(figure=who, text=f"{figure.name} throws away the {kit_name(weapon)}"))
