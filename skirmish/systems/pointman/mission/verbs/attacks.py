"""Going for an enemy with a weapon or with words: whom an order means, and what it may do to them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import prod

from skirmish.engine.forms import PickForm, sole
from skirmish.engine.questions import Option, Order, PickTarget, Rule, Target
from skirmish.engine.rehearsal import next_is, outcomes, table_at
from skirmish.engine.scene import Area, Line, Mark, Peril, Preview, Ring, Row
from skirmish.engine.values import Id, Path, Point, Refused, percent, signed
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, between
from skirmish.rules.builders import choice_form
from skirmish.rules.mission.previews import (
    RAISES_THE_ALARM,
    blast_preview,
    catching,
    chance_preview,
    extended,
    name_for,
    witness_ring,
)
from skirmish.rules.mission.state import area_round, distance, foe_named, foes, sees, target_of
from skirmish.rules.mission.subjects import blast_aims, within_reach
from skirmish.rules.mission.views import known
from skirmish.rules.reactions import Harm, react, reacting
from skirmish.rules.schema import fold
from skirmish.rules.verbs import (
    Grammar,
    Offer,
    Plan,
    Verb,
    ask,
    by_word,
    first_word,
    needing,
    one_named,
    placed,
    simple_verb,
)
from ... import book
from ...attacks import Aim, Attack, harm_of, harm_rows, weapon_named, wounding
from ...book import CLOSE
from ...checks import Check, beats, chance_to_beat, check_of
from ...state import Agent, change
from .. import fighting
from ..sneaking import charm, perception, raise_alarm
from ..state import STEPS, Job, aware, band_between

RATES = {"split": book.SEMI, "burst": book.BURST, "spray": book.AUTO}
_RATE_OFFERS = book.TABLES.read("rates", dict[str, tuple[str, str]])
WIDEN_FORMS = by_word(Grammar("add guard", "id"))


def _first_that_reaches(table: Job, agent: Agent, target: Agent, weapons: list[str]) -> str:
    if not weapons:
        raise Refused(f"{agent.name} has no weapon for that")
    reasons = {weapon: fighting.out_of_shot(table, agent, target, weapon) for weapon in weapons}
    if weapon := next((weapon for weapon, reason in reasons.items() if not reason), ""):
        return weapon
    raise Refused(reasons[max(weapons, key=lambda weapon: agent.weapon(weapon).band)])


def _shoot_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    for weapon in fighting.guns(agent):
        kind, label = agent.weapon(weapon), "Throw knife" if weapon == book.KNIFE else book.title(weapon)
        hint = f"{kind.code}, out to {book.BANDS[kind.band]} range."
        none = "" if weapon == book.KNIFE else "Nobody is in range and in sight"
        yield Offer(label, "crosshair", hint, placed(foes(table, agent)), (fold(weapon),), none=none)


def _accept_shot(table: Job, agent: Agent, order: Order) -> Plan:
    foe, words = target_of(table, agent, order), order.words[1:]
    weapons = [weapon_named(words[0], fighting.guns(agent), agent.name)] if words else fighting.guns(agent)
    weapon = _first_that_reaches(table, agent, foe, weapons)
    return (fighting.open_fire(agent.id, weapon, book.SINGLE, (foe.id,)),)


def _rate_offers(table: Job, agent: Agent, rate: str) -> Iterator[Offer]:
    if any(agent.weapon(weapon).rate == rate for weapon in agent.weapons):
        yield Offer(_RATE_OFFERS[rate][0], "locate-fixed", _RATE_OFFERS[rate][1], placed(foes(table, agent)))


def _accept_rate(table: Job, agent: Agent, order: Order) -> Plan:
    rate, ids = RATES[order.verb], tuple(dict.fromkeys((first_word(order, "a target"), *order.words)))
    first, *others = (foe_named(table, agent, who) for who in ids)
    guns = [gun for gun in fighting.guns(agent) if agent.weapon(gun).rate == rate]
    weapon = _first_that_reaches(table, agent, first, guns)
    for other in others:
        _first_that_reaches(table, agent, other, [weapon])
    if rate == book.AUTO:
        return (fighting.open_fire(agent.id, weapon, rate, ids[:1]),)
    if not others and not fighting.others_in_shot(table, agent, weapon, ids):
        raise Refused("There is nobody else in range and in sight")
    return (fighting.open_fire(agent.id, weapon, rate, ids) if others else widen(agent.id, weapon, rate, ids),)


@STEPS.add("widen")
def widen(table: Job, who: Id, weapon: str, rate: str, chosen: tuple[Id, ...]) -> Rule[None]:
    """He is asked for further targets only where there are more than he can take."""
    agent, seen = table[who], known(table, table[who].side)
    others, room = fighting.others_in_shot(seen, agent, weapon, chosen), book.SPLITS[rate][0] - len(chosen)

    def accept(order: Order) -> Plan:
        foe = one_named(others, first_word(order, "a target"), "Name another enemy who is in range and in sight")
        return (widen(who, weapon, rate, (*chosen, foe.id)),)

    pick = PickTarget(tuple(Target(other.id, other.at) for other in others))
    option = Option("add", "Add a target", "locate-fixed", _RATE_OFFERS[rate][1], pick)
    prompt = f"{agent.name} fires at {table[chosen[-1]].name}, and at whom else?"
    plan = None
    if 0 < room < len(others):
        plan = yield from ask(agent, prompt, option, accept=accept, otherwise="The nearest", key="widen")
    targets = fighting.with_the_nearest(seen, agent, weapon, rate, chosen)
    table.then(*plan or [fighting.open_fire(who, weapon, rate, targets)])


def _strike_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    weapons = fighting.hand_weapons(agent)
    if weapons in ([], [book.GARROTTE]):
        weapons.append(book.UNARMED)
    for weapon in weapons:
        hint = f"{agent.weapon(weapon).code}, and quiet. He walks up first, if he has not moved."
        label = "Strike" if weapon == book.UNARMED else book.title(weapon)
        yield Offer(label, "swords", hint, placed(foes(table, agent)), (fold(weapon),))


def _accept_blow(table: Job, agent: Agent, order: Order) -> Plan:
    foe, words = target_of(table, agent, order), order.words[1:]
    weapons = [*fighting.hand_weapons(agent), book.UNARMED]
    usable = (weapon for weapon in weapons if weapon != book.GARROTTE or not aware(table, foe))
    weapon = weapon_named(words[0], weapons, agent.name) if words else next(usable)
    if weapon == book.GARROTTE and aware(table, foe):
        raise Refused(f"{foe.name} is on his guard, and a garrotte needs him unaware")
    within_reach(table, agent, foe)
    return (fighting.open_fire(agent.id, weapon, fighting.HAND, (foe.id,)),)


def _check_grenade(table: Job, agent: Agent) -> None:
    if book.GRENADE not in agent.weapons:
        raise Refused(f"{agent.name} has no grenade")


def _accept_throw(table: Job, agent: Agent, order: Order) -> Plan:
    if not order.points:
        raise Refused("Say where to throw it")
    return (fighting.throw(agent.id, fighting.throw_to(table, agent, order.points[0])),)


def thrown_towards(table: Job, agent: Agent, foe: Agent) -> Point:
    """The nearest to someone that a grenade can land, if nothing is in the way."""
    longest = fighting.BLAST + BASE - 0.001  # A hair short, so that rounding never puts it out of range.
    return between(agent.at, foe.at, longest / max(longest, distance(table, agent.at, foe.at)))


def _throws(table: Job, agent: Agent) -> Iterable[Point]:
    nearest = [thrown_towards(table, agent, foe) for foe in foes(table, agent)]
    return dict.fromkeys((*nearest, *blast_aims(table, agent, fighting.BLAST)))


def _call_form() -> PickForm:
    parts = tuple((part, "") for part in dict.fromkeys(book.LOCATIONS.values()))
    summary = f"The attack is at {signed(book.CALLED_SHOT)}. Where it lands changes only the story"
    return choice_form("at", "Location", parts, summary, "head")


def _call_offers(table: Job, agent: Agent) -> Iterator[Offer]:
    if table.ledger.alarm and not (agent.acted or agent.called):
        yield Offer("Call a shot", "scan-eye", "Call the location of this turn’s attack.", pick=_call_form())


def _accept_call(table: Job, agent: Agent, order: Order) -> Plan:
    if agent.called:
        raise Refused(f"{agent.name} has called his shot already")
    return (call(agent.id, sole(_call_form().filled(order.words), "at")),)


@STEPS.add("call")
def call(table: Job, who: Id, part: str) -> None:
    change(table, who, called=part)


# Previews.


def bands_round(table: Job, agent: Agent, longest: int) -> list[Ring]:
    """Those that a weapon reaches, and that end on the table."""
    width = max(table.setting.board.plan.size)
    bands = (band for band in range(book.CLOSE, min(longest, book.FAR) + 1) if book.REACHES[band] < width)
    return [Ring(agent.at, book.REACHES[band] + BASE, "band", book.BANDS[band]) for band in bands]


def _harm_by_total(table: Job, agent: Agent, attack: Attack, aim: Aim) -> dict[int, Harm]:
    """What each total that reaches a target does to him, if he and his friends react with care."""
    victim, landing = table[aim.whom], next_is("land")
    decide = reacting(table.setting, partial(react, fighting.DEFENDING))

    @cache
    def landed(step: Step) -> Harm:
        _, whom, weapon, margin, _ = step.args
        if whom != victim.id:
            return Harm()
        return harm_of(table, wounding(agent, victim, weapon, margin), victim)

    def reached(total: int) -> Harm:
        after = outcomes(table, fighting.hit_by(attack, aim, total), decide=decide, until=landing)
        return Harm.over((landed(world.agenda[0]), share) for world, share in after.worlds if landing(world))

    return {total: reached(total) for total in attack.check.totals() if total >= aim.need}


def _harms(table: Job, agent: Agent, attack: Attack) -> tuple[list[Harm], Fraction]:
    """The harm to each target, and the chance that any of them is hit."""
    totals = attack.check.totals()
    targets = [_harm_by_total(table, agent, attack, aim) for aim in attack.aims]
    harms = [Harm.over((harm, totals[total]) for total, harm in each.items()) for each in targets]
    missed = (share * prod(1 - by[total].hurt for by in targets if total in by) for total, share in totals.items())
    return harms, 1 - sum(missed, Fraction(0))


def _forestalled(table: Job, agent: Agent, attack: Attack, step: Step) -> tuple[list[Harm], Fraction, list[Row]]:
    """`_harms`, allowing for a Sixth Sense. Whoever senses it is taken to stay where he is, on his guard."""
    if table.ledger.alarm or not any(each.has(book.SIXTH_SENSE) for each in foes(table, agent)):
        return *_harms(table, agent, attack), []
    due = next_is("burst" if step.name == "throw" else "fire")
    cases, sensed = [], Fraction(0)
    for world, share in outcomes(table, step, until=due).worlds:
        then = table_at(table, world)
        sensed += share * any("go" in foe.lately and "go" not in table[foe.id].lately for foe in foes(then, agent))
        if due(world) and (step.name == "throw" or fighting.still_on(then, agent, *step.args[1:])):
            cases.append((*_harms(then, agent, attack), share))
    harms = [Harm.over((each[n], share) for each, _, share in cases) for n in range(len(attack.aims))]
    rows = [Row("A Sixth Sense lets them act first", percent(sensed), strong=True)] if sensed else []
    return harms, sum((hits * share for _, hits, share in cases), Fraction(0)), rows


def _victim_rows(table: Job, agent: Agent, attack: Attack, harms: list[Harm]) -> list[Row]:
    rows = [Row("To hit / to kill", strong=True)] if harms else []
    for aim, harm in zip(attack.aims, harms, strict=True):
        victim = table[aim.whom]
        rows.append(Row(name_for(victim, agent.side), " / ".join(map(percent, harm))))
    return rows


def _secrecy(table: Job, agent: Agent, attack: Attack, victims: tuple[Id, ...]) -> tuple[list[Row], list[Mark]]:
    if table.ledger.alarm:
        return [], []
    if not fighting.is_quiet(agent, attack.weapon):
        return [Row("It raises the Alarm, and you have surprise")], []
    seeing = fighting.witnesses(table, agent, victims)
    quiet = "Nobody whom you can see would notice" if table.setting.fog else "It stays quiet if he cannot cry out"
    words = f"{seeing[0].name} would see it, and raise the Alarm" if seeing else quiet
    return [Row(words)], [witness_ring(each.at) for each in seeing]


def attack_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    _, weapon, rate, targets = plan[-1].args
    if plan[-1].name == "widen":
        targets = fighting.with_the_nearest(table, agent, weapon, rate, targets)
    attack = fighting.attack_on(table, agent, weapon, rate, targets)
    kind, (first, *others) = agent.weapon(attack.weapon), attack.aims
    rows, marks = _secrecy(table, agent, attack, tuple(aim.whom for aim in attack.aims))
    perils = catching([table[aim.whom] for aim in attack.aims if table[aim.whom].side == agent.side], "in the fire")
    if marks or not (table.ledger.alarm or fighting.is_quiet(agent, attack.weapon)):
        perils.append(Peril(RAISES_THE_ALARM))
    marks += (Line((agent.at, table[aim.whom].at), "shot") for aim in attack.aims)
    marks += bands_round(table, agent, kind.band) if attack.ranged else ()
    harms, hits, sensed = _forestalled(table, agent, attack, fighting.open_fire(agent.id, weapon, rate, targets))
    rows += sensed
    if others:
        shown = chance_preview(hits, "to hit someone", attack.check.itemised())
        return extended(shown, (*_victim_rows(table, agent, attack, harms), *rows), marks, perils)
    victim = table[first.whom]
    kills, band = percent(harms[0].felled), band_between(table, agent.at, victim.at)
    rows[:0] = [
        *attack.check.itemised(),
        *first.itemised(),
        Row(f"Damage, at {book.band_name(band)} range", f"{kind.code} + margin"),
        *harm_rows(victim, harms[0], attack.check.chance()),
    ]
    shown = chance_preview(hits, f"to hit {victim.name}", rows)
    return extended(shown._replace(tag=f"{shown.headline} to hit · {kills} to kill"), (), marks, perils)


def _throw_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    path: Path = plan[-1].args[1]
    attack = fighting.blast_at(table, agent, path[-1])
    area = area_round(table, path[-1], fighting.BLAST)
    harms, _, sensed = _forestalled(table, agent, attack, plan[-1])
    rows = (*attack.check.itemised(), *_victim_rows(table, agent, attack, harms), *sensed)
    caught = [table[aim.whom] for aim in attack.aims]
    shown = blast_preview(agent.side, caught, rows, (Line(path, "shot"), Area(area, "blast")))
    return shown if table.ledger.alarm else extended(shown, [Row("It raises the Alarm")], (), [Peril(RAISES_THE_ALARM)])


SHOOT = Verb(Grammar("shoot guard", "id", "kit?"), _shoot_offers, _accept_shot, preview=attack_preview)
STRIKE = Verb(Grammar("strike guard", "id", "kit?"), _strike_offers, _accept_blow, preview=attack_preview)
_LOB = "4d6 to everyone within 5″ of where it lands. It flies only as far, but may bounce round one corner."
_THROW, _GRENADE = Grammar("throw 15,12", "grenade|frag?", points=(1, 1)), Offer("Grenade", "bomb", _LOB)
THROW = needing(_check_grenade, simple_verb(_THROW, _GRENADE, _accept_throw, aims=_throws, preview=_throw_preview))


def _rate_verb(word: str, *examples: str) -> Verb[Job, Agent]:
    """It names up to as many targets as its `examples`."""
    grammar = Grammar(" ".join((word, *examples)), "id", *("id?" for _ in examples[1:]))
    return Verb(grammar, partial(_rate_offers, rate=RATES[word]), _accept_rate, preview=attack_preview)


_SPLITS = (_rate_verb("split", "guard", "porter"), _rate_verb("burst", "guard", "porter", "driver"))
ATTACKS = (SHOOT, *_SPLITS, _rate_verb("spray", "guard"), STRIKE, THROW)
CALL = Verb(Grammar("call at=head", "entries"), _call_offers, _accept_call, free=True)


# Bluffing before the Alarm, and threatening after it. Both are opposed checks; their effects are house rules.

BLUFF, THREATEN = "bluff", "threaten"
_IF_FOOLED = "If it works, that guard ignores him from then on. If not, the Alarm is raised."
_IF_SHAKEN = "If it works, a seriously wounded enemy gives up, and any other loses his next action."
_BUTTONS = {BLUFF: Offer("Bluff", "message-circle", _IF_FOOLED), THREATEN: Offer("Threaten", "megaphone", _IF_SHAKEN)}


def contest(table: Job, agent: Agent, foe: Agent, verb: str) -> tuple[Check, Check]:
    if verb == BLUFF:
        return check_of(table, agent, "deception", charm(agent)), perception(table, foe).first("weighs him up")
    ways = (check_of(table, agent, "intimidate"), check_of(table, agent, "coerce", charm(agent)))
    return max(ways, key=lambda way: way.bonus), check_of(table, foe, "determination").first("steels himself")


def _accept_talk(table: Job, agent: Agent, order: Order) -> Plan:
    foe = target_of(table, agent, order)
    if table.ledger.alarm != (order.verb == THREATEN):
        raise Refused("It is too late to bluff" if table.ledger.alarm else "A threat is for after the Alarm")
    if order.verb == BLUFF and foe.id in agent.fooled:
        raise Refused(f"{agent.name} has fooled {foe.name} already")
    if order.verb == THREATEN and foe.id in agent.threatened:
        raise Refused(f"{agent.name} has threatened {foe.name} already")
    if band_between(table, agent.at, foe.at) > CLOSE or not sees(table, agent.at, foe.at):
        raise Refused(f"{foe.name} must be in sight, at Close range")
    return (talk(agent.id, foe.id, order.verb),)


@STEPS.add("talk")
def talk(table: Job, who: Id, whom: Id, verb: str) -> Rule[None]:
    agent, foe = table[who], table[whom]
    if verb == BLUFF:
        agent = change(table, who, fooled=(*agent.fooled, whom))
    else:
        agent = change(table, who, threatened=(*agent.threatened, whom))
    words = (f"fails to {verb} {foe.name}", f"{'fools' if verb == BLUFF else 'shakes'} {foe.name}")
    won = yield from beats(table, *contest(table, agent, foe, verb), *words)
    if verb == BLUFF and not won:
        raise_alarm(table, "A failed bluff", whom, agent.at, f"{foe.name} sees through {agent.name}.")
    elif verb == THREATEN and won and foe.seriously_wounded:
        fighting.take_out(table, whom, "surrendered", f"{foe.name} gives up")
    elif verb == THREATEN and won:
        change(table, whom, forfeited=True)
        table.note(whom, f"{foe.name} loses his next action")


def _talk_preview(table: Job, agent: Agent, order: Order, plan: Plan) -> Preview:
    ours, theirs = contest(table, agent, table[plan[-1].args[1]], order.verb)
    against = Row(f"To beat {theirs.name}’s", f"d6 + {theirs.bonus}", strong=True)
    rows = (*ours.itemised(), against, Row(_BUTTONS[order.verb].hint))
    wins = chance_to_beat(ours, theirs)
    perils = [Peril(RAISES_THE_ALARM, 1 - wins)] if order.verb == BLUFF else []
    return extended(chance_preview(wins, f"to {order.verb} him", rows), perils=perils)


TALK = tuple(
    simple_verb(Grammar(f"{verb} guard", "id"), button, _accept_talk, targets=foes, preview=_talk_preview)
    for verb, button in _BUTTONS.items()
)
