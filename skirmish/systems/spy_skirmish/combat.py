"""Being hit, knocked out, blinded and killed; the Melee Phase; and taking weapons from the fallen."""

from collections.abc import Iterator
from math import ceil, dist

from skirmish.engine.events import Fought, Hurt, Noted
from skirmish.engine.questions import Choose, Option, Order, Rule, choose, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.values import Id, Refused, counted, sentence
from skirmish.engine.world import Step
from skirmish.rules.chances import clusters
from skirmish.rules.dice import total_of, trial
from skirmish.rules.kit import kit_named, without
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import end_game
from skirmish.rules.mission.state import DOWN, Status, room_near, standing, touching
from skirmish.rules.mission.things import put_out
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Grammar, by_word, first_word
from skirmish.systems.spy_skirmish import book
from skirmish.systems.spy_skirmish.alarm import check_witnesses, raise_alarm
from skirmish.systems.spy_skirmish.book import AGENTS, ANTAGONISTS, CIVILIANS, kit_name
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change, hostile, within

Pairs = tuple[tuple[Id, Id], ...]


def hit(table: Spy, who: Id, *, deliberate: bool = False) -> Rule[None]:
    """One hit, from a bullet, a blast or a narrow loss in melee. `deliberate` means that an Agent meant it."""
    if table[who].status == "dead":
        return
    if (goon := shield_of(table, table[who])) and (yield from roll(shield_roll(table[who], goon))):
        who = goon.id
    figure = table[who]
    if figure.hits_left <= 1:
        kill(table, who, deliberate=deliberate)
        return
    brawn = ceil(figure.brawn / 2) if figure.rank == "henchman" else figure.brawn - 1
    figure = change(table, who, brawn=brawn, wounded=True)
    last = " The next hit will kill." if figure.hits_left == 1 else ""
    table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} is wounded", detail=f"Brawn is now {brawn}.{last}"))


def shield_of(table: Spy, boss: Figure) -> Figure | None:
    """The Goon whom he would try to duck behind."""
    if "human shield" not in boss.abilities or not boss.standing:
        return None
    goons = [f for f in standing(table) if f.rank == "goon" and within(table, f, boss, book.SHIELD_RANGE)]
    return min(goons, key=lambda f: table.setting.space.distance(f.at, boss.at), default=None)


def shield_roll(boss: Figure, goon: Figure) -> Roll[bool]:
    prompt, detail = f"{boss.name} grabs for {goon.name}", "Human Shield needs 4 or more."
    words = (f"cannot reach {goon.name}", f"ducks behind {goon.name}")
    return trial(boss, "human_shield", prompt, words, passes=lambda total: total >= 4, detail=detail)


def use_escape_hatches(table: Spy) -> None:
    """Once the simultaneous attacks that wounded him are over. If they left him down, he waits for another hit."""
    for boss in table.pieces.values():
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
    out = f"{figure.name} is {figure.status}"
    die = total_of((sides,), f"time_out:{sides}", who, f"How long {out}", lambda n: f"{out} for {counted(n, 'turn')}")
    turns = yield from roll(die)
    change(table, who, until=max(figure.until, table.turn + turns))


@STEPS.add("wake_up")
def wake_up(table: Spy) -> None:
    for figure in table.pieces.values():
        if figure.status in ("unconscious", "blinded") and figure.until <= table.turn:
            woke = figure.status == "unconscious"
            at = room_near(table, figure.at) if woke else figure.at
            change(table, figure.id, status="active", until=0, hidden=False, at=at)
            table.emit(Noted(figure=figure.id, text=f"{figure.name} {'wakes' if woke else 'can see again'}"))
            if woke and figure.side == ANTAGONISTS:
                raise_alarm(table, "A sleeper woke", figure.id, at, f"{figure.name} comes round and shouts.")
            observe(table)


# Melee. Each figure rolls once, and every touching pair of enemies compares scores.


_PLAINLY_APART = 2.0
"""Between centres. Most pairs are, and need no closer look."""


def melee_pairs(table: Spy) -> Pairs:
    """Enemies in contact fight; a civilian fights only someone who charged him. Agents come first."""
    fighters = sorted([f for f in standing(table) if not f.riding], key=lambda f: (f.side != AGENTS, f.side))
    return tuple(
        (first.id, second.id)
        for place, first in enumerate(fighters)
        if first.side == AGENTS or first.charged
        for second in fighters[place + 1 :]
        if dist(first.at, second.at) < _PLAINLY_APART
        if (hostile(first, second) or first.charged == second.id) and touching(table, first.at, second.at)
    )


def melees(pairs: Pairs) -> list[Step]:
    """Separate brawls are settled one after another, which keeps their odds small, and judged together."""
    steps = []
    for brawl in map(tuple, clusters(pairs, lambda pair, other: set(pair) & set(other))):
        steps += [*(strike(who) for who in dict.fromkeys(sum(brawl, ()))), clash(brawl)]
    return [*steps, dust_settles(pairs)] if pairs else []


def melee_modifiers(figure: Figure) -> tuple[Modifier, ...]:
    """Current Brawn. Ruthless and one melee weapon stack; a second weapon adds nothing."""
    weapons = [Modifier(kit_name(weapon), 1) for weapon in figure.weapons if not book.WEAPONS[weapon].ranges]
    ruthless = [Modifier("Ruthless", 1)] if "ruthless" in figure.abilities else []
    return (Modifier("Brawn", figure.brawn), *ruthless, *weapons[:1])


@STEPS.add("strike")
def strike(table: Spy, who: Id) -> Rule[None]:
    figure = table[who]
    modifiers = melee_modifiers(figure)
    bonus = sum(modifier.amount for modifier in modifiers)
    score = yield from roll(
        Roll(
            key="melee",
            figure=who,
            prompt=f"{figure.name} fights",
            modifiers=modifiers,
            read=lambda total, _: total,
            tell=lambda score: (f"{figure.name} fights, scoring {score}", ""),
            side=figure.side,
            good=lambda score: score - bonus > 3,
        )
    )
    change(table, who, score=score, task=None, charmed=())


@STEPS.add("clash")
def clash(table: Spy, pairs: Pairs) -> Rule[None]:
    results = []
    for pair in pairs:
        winner, loser = sorted((table[who] for who in pair), key=lambda figure: -figure.score)
        margin = winner.score - loser.score
        word = "Argh!" if margin >= book.ARGH else "Oof!" if margin >= book.OOF else "Unh!"
        text = f"{word} {winner.name} beats {loser.name} by {margin}" if margin else "A draw: the melee goes on"
        table.emit(Fought(figure=winner.id, other=loser.id, at=loser.at, text=text))
        results.append((margin, winner, loser))
    for who in dict.fromkeys(sum(pairs, ())):
        change(table, who, score=0)
    for margin, winner, loser in sorted(results, key=lambda result: result[0]):
        deliberate = winner.side == AGENTS and winner.charged == loser.id
        if not margin or table[loser.id].status == "dead":
            continue
        if margin < book.OOF:
            yield from hit(table, loser.id, deliberate=deliberate)
        elif margin < book.ARGH:
            knock_out(table, loser.id)
        else:
            kill(table, loser.id, deliberate=deliberate)
    # Every result applies, so one Agent's clean blow does not hush another's clumsy one.
    for margin, winner, loser in results:
        foe = loser if winner.side == AGENTS else winner
        dead = table[foe.id].status == "dead"
        if foe is winner or margin < book.OOF or not (dead or table.setting.rules.silent_knockouts):
            cried = "cries out as he dies" if dead else "is not put down quietly"
            raise_alarm(table, "A noisy melee", foe.id, foe.at, f"{foe.name} {cried}.")


@STEPS.add("dust_settles")
def dust_settles(table: Spy, pairs: Pairs) -> None:
    check_witnesses(table, pairs)
    use_escape_hatches(table)
    for pair in pairs:
        for winner, loser in (pair, pair[::-1]):
            if table[loser].status in DOWN and table[winner].side != CIVILIANS:
                table.then(spoils(winner, loser))


# Spoils.

ALL_GRENADES = "grenades"
"""A body's grenades are taken together, under this name."""
LOOT_GRAMMAR = by_word(Grammar("loot smg silenced-pistol", "name", "name?"))


def spoils_of(taker: Figure, body: Figure) -> list[str]:
    """What a body has that is worth taking: weapons that the taker lacks, and any grenades."""
    weapons = [weapon for weapon in dict.fromkeys(body.weapons) if weapon not in taker.weapons]
    return [*weapons, ALL_GRENADES] if body.grenades else weapons


def _matched(taker: Figure, name: str) -> bool:
    """Whether he already carries something that does all that this does, so that asking would only slow play."""
    found = book.WEAPONS.get(name)
    return found is not None and any(
        own.ranges == found.ranges and own.silenced >= found.silenced and own.scoped >= found.scoped
        for own in map(book.WEAPONS.__getitem__, taker.weapons)
    )


def _looting(taker: Figure, owner: str, found: list[str]) -> Choose[tuple[str, str]]:
    """It is answered with what he takes, and any weapon that he leaves for it."""
    full = len(taker.weapons) >= book.MOST_WEAPONS

    def accept(order: Order) -> tuple[str, str]:
        wanted = kit_named(first_word(order, "what to take"), found, f"{owner} has no such thing")
        if wanted == ALL_GRENADES or not (full or order.words[1:]):
            return wanted, ""
        if not order.words[1:]:
            raise Refused(f"{taker.name} already carries {book.MOST_WEAPONS} weapons: name one to leave")
        return wanted, kit_named(order.words[1], taker.weapons, f"{taker.name} has no such weapon to leave")

    def options() -> Iterator[Option]:
        for name in found:
            if name == ALL_GRENADES or not full:
                yield Option("loot", sentence(kit_name(name)), "hand", "Take it.", words=(fold(name),))
                continue
            for own in dict.fromkeys(taker.weapons):
                label, hint = f"Swap {kit_name(own)}", f"Leave the {kit_name(own)} and take the {kit_name(name)}."
                yield Option("loot", label, "arrow-left-right", hint, words=(fold(name), fold(own)))

    return Choose(
        key="loot",
        seat=taker.side,
        figure=taker.id,
        prompt=f"{taker.name} may take {' or '.join(kit_name(name) for name in found)}",
        verbs=frozenset(LOOT_GRAMMAR),
        options=lambda: tuple(options()),
        accept=accept,
        pass_label="Leave it",
        forced=all(_matched(taker, name) for name in found),
    )


@STEPS.add("spoils")
def spoils(table: Spy, who: Id, fallen: Id, given_up: tuple[str, ...] = ()) -> Rule[None]:
    """A weapon swapped for another stays with the body, and is not offered straight back."""
    taker, body = table[who], table[fallen]
    found = [name for name in spoils_of(taker, body) if name not in given_up]
    if taker.status != "active" or body.standing or not found:
        return
    taken = yield from choose(_looting(taker, body.name, found))
    if taken is None:
        return
    wanted, left = taken
    what, detail = f"the {kit_name(wanted)}", ""
    if wanted == ALL_GRENADES:
        change(table, who, grenades=tuple(sorted(taker.grenades + body.grenades)))
        change(table, fallen, grenades=())
        what = counted(len(body.grenades), "grenade")
    elif left:
        change(table, who, weapons=(*without(taker.weapons, left), wanted))
        change(table, fallen, weapons=(*without(body.weapons, wanted), left))
        detail, given_up = f"The {kit_name(left)} is left with {body.name}.", (*given_up, left)
    else:
        change(table, who, weapons=(*taker.weapons, wanted))
        change(table, fallen, weapons=without(body.weapons, wanted))
    table.emit(Noted(figure=who, text=f"{taker.name} takes {what} from {body.name}", detail=detail))
    table.then(spoils(who, fallen, given_up))
