"""Attacks and what they do: being hit, knocked out, blinded and killed; the Melee Phase; spoils; and aiming a shot."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil, dist
from typing import NamedTuple

from skirmish.engine.events import Fought, Hurt
from skirmish.engine.questions import Option, Order, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, Point, Refused, counted, inches, percent, sentence
from skirmish.engine.world import Step
from skirmish.geometry.plane import SLACK
from skirmish.geometry.sight import Cover
from skirmish.rules import homemade
from skirmish.rules.chances import clusters
from skirmish.rules.dice import total_of, trial
from skirmish.rules.kit import kit_named, without
from skirmish.rules.mission.darkness import in_darkness
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.keys import take_keys
from skirmish.rules.mission.objectives import end_game
from skirmish.rules.mission.state import DOWN, STANDING, Status, Thing, figure_named, room_near, standing, touching
from skirmish.rules.mission.things import put_out
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Grammar, ask, by_word, first_word
from . import book
from .book import AGENTS, ANTAGONISTS, BANDS, CIVILIANS, CRACKSHOT_RANGE, SITUATIONS, Weapon, kit_name
from .guards import check_witnesses, raise_alarm
from .state import LIVING, STEPS, Figure, Spy, change, hostile, within

Pairs = tuple[tuple[Id, Id], ...]


def hit(table: Spy, who: Id, *, deliberate: bool = False) -> Rule[None]:
    """One hit, from a bullet, a blast or a narrow loss in melee. `deliberate` means that an Agent meant it."""
    if table[who].status == "dead":
        return
    if (goon := shield_of(table, table[who])) and (yield from roll(shield_roll(table[who], goon))):
        who = goon.id
    take_hit(table, who, deliberate=deliberate)


def take_hit(table: Spy, who: Id, *, deliberate: bool = False) -> None:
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
            table.note(boss.id, f"{boss.name} drops through an escape hatch")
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
        table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} is dazzled"))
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
            table.note(figure.id, f"{figure.name} {'wakes' if woke else 'can see again'}")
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
    if not pairs:
        return []
    steps = []
    for brawl in map(tuple, clusters(pairs, lambda pair, other: set(pair) & set(other))):
        steps += [*(strike(who) for who in dict.fromkeys(sum(brawl, ()))), clash(brawl)]
    return [*steps, dust_settles(pairs)]


def melee_modifiers(figure: Figure) -> tuple[Modifier, ...]:
    """Current Brawn. Ruthless and one melee weapon stack; a second weapon adds nothing."""
    weapons = [Modifier(kit_name(w), figure.weapon(w).melee) for w in figure.weapons if not figure.weapon(w).ranges]
    best = [max(weapons, key=lambda weapon: weapon.amount)] if weapons else []
    ruthless = [Modifier("Ruthless", 1)] if "ruthless" in figure.abilities else []
    surprise = [Modifier("Surprise", book.SURPRISE)] if figure.pounced else []
    return (Modifier("Brawn", figure.brawn), *surprise, *ruthless, *best, *homemade.helping(figure, homemade.MELEE))


@STEPS.add("strike")
def strike(table: Spy, who: Id) -> Rule[None]:
    figure = table[who]
    modifiers = melee_modifiers(figure)
    bonus = sum(modifier.amount for modifier in modifiers)
    blow = Roll(
        key="melee",
        figure=who,
        prompt=f"{figure.name} fights",
        modifiers=modifiers,
        read=lambda total, _: total,
        tell=lambda score: (f"{figure.name} fights, scoring {score}", ""),
        side=figure.side,
        good=lambda score: score - bonus > 3,
    )
    change(table, who, score=(yield from roll(blow)), task=None, charmed=())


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
    if name == ALL_GRENADES:
        return False
    found = taker.weapon(name)
    return any(
        (own.ranges, own.scores) == (found.ranges, found.scores)
        and own.silenced >= found.silenced
        and own.scoped >= found.scoped
        and own.melee >= found.melee
        for own in map(taker.weapon, taker.weapons)
    )


def _looting(taker: Figure, owner: str, found: list[str]) -> Rule[tuple[str, str] | None]:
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

    prompt = f"{taker.name} may take {' or '.join(kit_name(name) for name in found)}"
    needless = all(_matched(taker, name) for name in found)
    return ask(taker, prompt, *options(), accept=accept, otherwise="Leave it", forced=needless)


@STEPS.add("spoils")
def spoils(table: Spy, who: Id, fallen: Id, given_up: tuple[str, ...] = ()) -> Rule[None]:
    """Keys are taken unasked. A weapon swapped for another stays with the body, and is not offered straight back."""
    if table[who].status == "active" and not table[fallen].standing:
        take_keys(table, who, fallen)
    taker, body = table[who], table[fallen]
    found = [name for name in spoils_of(taker, body) if name not in given_up]
    if taker.status != "active" or body.standing or not found:
        return
    taken = yield from _looting(taker, body.name, found)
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
    table.note(who, f"{taker.name} takes {what} from {body.name}", detail)
    table.then(spoils(who, fallen, given_up))


# Whether an attack is made and lands: range bands, cover, the score needed, and Debonair.

folded = lru_cache(256)(fold)
"""A weapon as an order names it."""


class OutOfRange(Refused):
    """Without premeasuring this is found out only after the target is declared."""

    def __init__(self, words: str, apart: float = 0.0, gun: str = "") -> None:
        super().__init__(words)
        self.apart, self.gun = apart, gun


class Aim(NamedTuple):
    """`score` is the range band's own, before the modifiers."""

    target: Id
    name: str
    at: Point
    weapon: str
    band: str
    score: int
    situations: tuple[str, ...]
    abilities: tuple[Modifier, ...] = ()

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (*(SITUATIONS[each] for each in self.situations), *self.abilities)

    @property
    def need(self) -> int:
        need = self.score + sum([SITUATIONS[each].amount for each in self.situations])
        return need + sum([each.amount for each in self.abilities]) if self.abilities else need


def _abilities_in(shooter: Figure, target: Figure | None) -> tuple[Modifier, ...]:
    """As they bear on the score needed."""
    evading = homemade.helping(target, homemade.EVASION) if target else ()
    return homemade.hindering(shooter, homemade.SHOOTING) + evading


def sums_of(shooter: Figure, target: Figure | None, weapon: str, band: int, situations: tuple[str, ...]) -> str:
    modifiers = (*(SITUATIONS[each] for each in situations), *_abilities_in(shooter, target))
    return ", ".join((f"{BANDS[band]} range {shooter.weapon(weapon).scores[band]}", *map(str, modifiers)))


def guns(figure: Figure) -> list[str]:
    return [weapon for weapon in figure.weapons if figure.weapon(weapon).ranges]


def ranges(figure: Figure, weapon: str) -> tuple[float, ...]:
    return ranges_with(figure.weapon(weapon), figure.abilities)


def ranges_with(gun: Weapon, abilities: tuple[str, ...]) -> tuple[float, ...]:
    if gun.kind == "pistol" and "crackshot" in abilities:
        return (*gun.ranges[:2], max(gun.ranges[2], CRACKSHOT_RANGE))
    return gun.ranges


def targets(table: Spy, shooter: Figure) -> list[tuple[Id, Point]]:
    """Everything that a figure might want to shoot, in sight or not."""
    found = [
        (f.id, f.at) for f in table.pieces.values() if f.side != shooter.side and f.status in LIVING and not f.hidden
    ]
    if shooter.rank == "agent":
        found += [(thing.id, thing.at) for thing in table.ledger.things if breakable(table, thing)]
    return found


def breakable(table: Spy, thing: Thing) -> bool:
    """Anything may be shot at, but only a camera, or what the scenario calls fragile, is the worse for it."""
    return not thing.done and (thing.kind == "camera" or thing.id in table.setting.fragile)


def object_named(table: Spy, which: Id) -> Thing | None:
    board = table.setting.board
    if which in board.door_index:
        door = board.plan.doors[board.door_index[which]]
        return Thing(which, "door", f"the {door.name}", "", door.at)
    found = next((thing for thing in table.ledger.things if thing.id == which and not thing.holder), None)
    return found if found is None or found.kind == "camera" else found._replace(name=f"the {found.name}")


def mark_named(table: Spy, shooter: Figure, which: Id) -> Figure | Thing:
    """Someone or something that he may shoot at, given sight and range."""
    if which not in table.pieces and (thing := object_named(table, which)):
        return thing
    target = figure_named(table, which)
    if target.side == shooter.side or target.status == "dead":
        raise Refused(f"{target.name} is {'already dead' if target.status == 'dead' else 'a friend'}")
    refuse_if_smitten(shooter, target)
    return target


def aim(table: Spy, shooter: Figure, which: Id, weapon: str = "") -> Aim:
    """With no weapon named, the first that can reach."""
    carried = [gun for gun in guns(shooter) if weapon in ("", gun, folded(gun)) or folded(gun) == fold(weapon)]
    if not carried:
        raise Refused(f"{shooter.name} has no {'such ' if weapon else ''}gun")
    mark = mark_named(table, shooter, which)
    target = mark if isinstance(mark, Figure) else None
    others = [
        other.at
        for other in table.pieces.values()
        if other.status in STANDING and other.id != shooter.id and other.id != which
        if not (other.riding and other.riding == shooter.riding)
    ]
    own_door = 1 << table.setting.board.door_index[which] if isinstance(mark, Thing) and mark.kind == "door" else 0
    cover = table.setting.board.sight.cover(shooter.at, mark.at, table.ledger.doors.shut & ~own_door, others)
    if cover is None:
        raise Refused(f"{mark.name} is out of sight")
    apart = table.setting.space.gap(shooter.at, mark.at)
    for gun in carried:
        for band, reach, score in zip(BANDS, ranges(shooter, gun), shooter.weapon(gun).scores, strict=True):
            if apart <= reach + SLACK:
                situations = _situations(table, shooter, gun, target, cover)
                return Aim(which, mark.name, mark.at, gun, band, score, situations, _abilities_in(shooter, target))
    furthest = max(carried, key=lambda gun: ranges(shooter, gun)[-1])
    raise OutOfRange(out_of_range(shooter, mark.name, apart, furthest), apart, furthest)


def out_of_range(shooter: Figure, name: str, apart: float, gun: str) -> str:
    return f"{name} is {inches(apart)} away, and the {kit_name(gun)} reaches {inches(ranges(shooter, gun)[-1])}"


def _situations(table: Spy, shooter: Figure, gun: str, target: Figure | None, cover: Cover) -> tuple[str, ...]:
    firers = {*shooter.shot_by, *shooter.shot_by_before}
    fired_back = target is not None and target.id in firers
    if target and table.setting.rules.under_fire == "others":
        firers.discard(target.id)
    applies = (
        ("hard_cover", cover.hard or (target and target.riding)),
        ("soft_cover", cover.soft),
        ("darkness", target and in_darkness(table, target.at)),
        ("target_running", target and target.running),
        ("firing_back", fired_back),
        ("scope", shooter.weapon(gun).scoped),
        ("running", shooter.running),
        ("still", not shooter.moved),
        ("under_fire", firers),
    )
    return tuple([situation for situation, holds in applies if holds])


def to_hit_roll(shooter: Figure, target: Id, name: str, need: int, sums: str) -> Roll[bool]:
    """A natural 1 always misses. Nothing always hits."""
    return Roll(
        key=f"shoot:{target}",
        figure=shooter.id,
        prompt=f"{shooter.name} shoots at {name}, needing {max(2, need - shooter.cool)} or more on the die",
        modifiers=(Modifier("Cool", shooter.cool),),
        read=lambda total, faces: faces[0] > 1 and total >= need,
        tell=lambda hit: (f"{shooter.name} {'hits' if hit else 'misses'} {name}", f"Needed {need}: {sums}."),
        side=shooter.side,
    )


def chance_to_hit(table: Spy, shooter: Figure, shot: Aim) -> Fraction:
    """With all that could come between the order and the wound."""
    target = table.pieces.get(shot.target)
    hits = to_hit_roll(shooter, shot.target, shot.name, shot.need, "").chance(bool)
    return nerve(shooter, target)[0] * hits * unshielded(table, target)[0]


def unshielded(table: Spy, target: Figure | None) -> tuple[Fraction, list[Row]]:
    """The chance that a hit stays with the one who was hit, and a row to say why it may not."""
    if target is None or (goon := shield_of(table, target)) is None:
        return Fraction(1), []
    ducks = shield_roll(target, goon).chance(bool)
    return 1 - ducks, [Row(f"{goon.name} takes a hit in his place", percent(ducks))]


# Debonair.


def smitten(attacker: Figure, target: Figure) -> bool:
    """Whether Debonair stands between a Lieutenant and her target, unless she has already steeled herself."""
    return (
        attacker.rank == "lieutenant"
        and attacker.female
        and target.side != attacker.side
        and "debonair" in target.abilities
        and attacker.nerve != "held"
    )


def refuse_if_smitten(attacker: Figure, target: Figure) -> None:
    if smitten(attacker, target) and attacker.nerve == "lost":
        raise Refused(f"{attacker.name} cannot bring herself to attack {target.name} this turn")


def nerve_roll(attacker: Figure, target: Figure) -> Roll[bool]:
    prompt = f"{attacker.name} steels herself against {target.name}"
    words = (f"cannot attack {target.name}", f"resists {target.name}")
    detail = f"Debonair: she needed {attacker.cool} or less."
    return trial(attacker, "debonair", prompt, words, passes=lambda total: total <= attacker.cool, detail=detail)


def keeps_nerve(table: Spy, who: Id, target: Id) -> Rule[bool]:
    """She rolls once a turn, when she first tries."""
    attacker = table[who]
    if target not in table.pieces or not smitten(attacker, table[target]):
        return True
    held = yield from roll(nerve_roll(attacker, table[target]))
    change(table, who, nerve="held" if held else "lost")
    return held


def nerve(attacker: Figure, target: Figure | None) -> tuple[Fraction, list[Row]]:
    """The chance that an attack is made at all, and a row to say why it may not be."""
    if target is None or not smitten(attacker, target):
        return Fraction(1), []
    chance = Fraction(0) if attacker.nerve == "lost" else nerve_roll(attacker, target).chance(bool)
    return chance, [Row(f"She resists {target.name}’s Debonair", percent(chance))]
