"""Blows with fist, club or knife; grenades; and calling where hits will land."""

from collections.abc import Iterator
from fractions import Fraction

from skirmish.engine.events import Burst, Fought, Noted
from skirmish.engine.forms import PickForm, sole
from skirmish.engine.questions import Order, PickPoint, Rule, roll
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.scene import Area, Line, Preview, Row
from skirmish.engine.values import Id, Path, Point, Refused, percent
from skirmish.geometry.plane import bearing
from skirmish.geometry.squares import SIDES, centre
from skirmish.rules.builders import choice_form
from skirmish.rules.dice import die_of
from skirmish.rules.kit import without
from skirmish.rules.mission.previews import blast_preview, name_for
from skirmish.rules.mission.state import area_round, distance, foes, is_clear, standing, target_of
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_point, placed
from skirmish.systems.covert_ops.book import AREAS, CHEST, FLASH_BANG, FRAG, VITAL, called_shot, half
from skirmish.systems.covert_ops.checks import Check, action, check_of, extra_actions
from skirmish.systems.covert_ops.combat import against_dr, damage_roll, resist
from skirmish.systems.covert_ops.firefight.book import BLAST, FRAG_DICE, SCATTER, THROW
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, turn_on
from skirmish.systems.covert_ops.firefight.wounds import area_hit, attack_shown, calling, harms, is_located, wound
from skirmish.systems.covert_ops.people import Person, change


def blow_words(person: Person) -> str:
    return "1D" if person.hand_weapon else "1D/2"


def blow_check(person: Person, target: Person) -> Check:
    words, doing = (f"swings wide of {target.name}", f"lands a blow on {target.name}"), f"strikes at {target.name}"
    parts = (*calling(person, target), extra_actions(person))
    located = is_located(person, target)
    return check_of(person, "martial arts", doing, words, *parts, kind="blow", against=target.id, located=located)


def _strike_offers(table: Fight, person: Person) -> Iterator[Offer]:
    hint = f"Martial Arts: {person.hand_weapon or 'unarmed'}, {blow_words(person)}."
    yield Offer("Strike", "swords", hint, placed(foes(table, person)))


def _accept_strike(table: Fight, person: Person, order: Order) -> Plan:
    target = target_of(table, person, order)
    within_reach(table, person, target)
    return (strike(person.id, target.id),)


@STEPS.add("strike")
def strike(table: Fight, who: Id, whom: Id) -> Rule[None]:
    target = table[whom]
    change(table, who, facing=bearing(table[who].at, target.at))
    turn_on(table, who, [whom])
    result = yield from action(table, who, lambda person: blow_check(person, target))
    table.emit(Fought(figure=who, other=whom, at=target.at))
    if result:
        table.then(blow_lands(who, whom, result.critical, result.ones))


@STEPS.add("blow_lands")
def blow_lands(table: Fight, who: Id, whom: Id, critical: bool, ones: int) -> Rule[None]:
    person, target = table[who], table[whom]
    weapon = person.hand_weapon or "Fist"
    what = f"{person.name}’s {weapon.lower()} ({blow_words(person)})"
    if (yield from resist(table, whom, what, bullet=False, sudden=critical)):
        return
    area = yield from area_hit(person, target, "martial arts", ones)

    def done(face: int) -> int:
        return max(0, (face if person.hand_weapon else half(face)) - target.dr)

    how = f"{blow_words(person)}{against_dr(target.dr)}."
    wound(table, whom, (yield from roll(damage_roll(who, weapon, 1, done, how))), area)


def _strike_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    target = target_of(table, person, order)
    return attack_shown(table, person, target, plan, blow_check(person, target), blow_words(person))


STRIKE = Verb(Grammar("strike guard", "id"), _strike_offers, _accept_strike, preview=_strike_preview)

# Grenades.

GRENADE_WORDS = {"frag": FRAG, "flash": FLASH_BANG}
_EFFECTS = {FRAG: f"{FRAG_DICE}D to everyone", FLASH_BANG: "A lost go for everyone"}


def _blast_area(table: Fight, at: Point) -> Path:
    return area_round(table, at, BLAST + 0.25)


def caught(table: Fight, at: Point) -> list[Person]:
    return [p for p in standing(table) if distance(table, at, p.at) <= BLAST and is_clear(table, at, p.at)]


def throw_check(person: Person) -> Check:
    words = ("throws wide", "throws true")
    return check_of(person, "soldier", "throws a grenade", words, extra_actions(person), kind="throw")


def _throw_offers(table: Fight, person: Person) -> Iterator[Offer]:
    for word, kind in GRENADE_WORDS.items():
        if kind in person.grenades:
            hint = f"{kind}: a Soldier check to throw it up to {THROW} spaces. {_EFFECTS[kind]} within {BLAST}."
            yield Offer(word.title(), "bomb" if kind == FRAG else "sparkles", hint, words=(word,), pick=PickPoint())


def _accept_throw(table: Fight, person: Person, order: Order) -> Plan:
    kind = GRENADE_WORDS.get(order.words[0]) if order.words else next(iter(person.grenades), None)
    if kind not in person.grenades:
        raise Refused(f"{person.name} has no such grenade")
    at = centre(first_point(order, "a square"))
    if (spaces := distance(table, person.at, at)) > THROW:
        raise Refused(f"That is {spaces:g} spaces, and a throw reaches {THROW}")
    if table.setting.board.squares.index(at) < 0 or not is_clear(table, person.at, at):
        raise Refused(f"{person.name} cannot see that square")
    return (throw(person.id, kind, at),)


def _rolled_on(table: Fight, at: Point, side: str) -> Point:
    squares, (dx, dy) = table.setting.board.squares, SIDES[side]
    for _ in range(SCATTER):
        if squares.touching(at, further := (at[0] + dx, at[1] + dy), table.ledger.doors.shut):
            at = further
    return at


@STEPS.add("throw")
def throw(table: Fight, who: Id, kind: str, at: Point) -> Rule[None]:
    person = table[who]
    change(table, who, grenades=without(person.grenades, kind))
    turn_on(table, who, [victim.id for victim in caught(table, at)])
    if not (yield from action(table, who, throw_check)):
        prompt, detail = "Which way the grenade rolls", f"Up to {SCATTER} spaces."
        scatter = die_of(tuple(SIDES), "scatter", who, prompt, lambda side: f"It rolls {side}", detail=detail)
        at = _rolled_on(table, at, (yield from roll(scatter)))
    look, area = "frag" if kind == FRAG else "stun", _blast_area(table, at)
    table.emit(Burst(figure=who, kind=look, path=(person.at, at), area=area, text="The grenade bursts"))
    table.then(*(blast(victim.id, kind) for victim in caught(table, at)))


@STEPS.add("blast")
def blast(table: Fight, who: Id, kind: str) -> Rule[None]:
    """A dodge avoids a flash, but only halves fragments."""
    what = f"a grenade ({FRAG_DICE}D, or half if he dodges)" if kind == FRAG else "a flash-bang"
    dived, armor = bool((yield from resist(table, who, what, bullet=False))), table[who].dr
    if kind == FRAG:
        how = f"{FRAG_DICE}D{', halved' if dived else ''}{against_dr(armor)}."
        damage = damage_roll(who, "Grenade", FRAG_DICE, lambda n: max(0, (half(n) if dived else n) - armor), how)
        wound(table, who, (yield from roll(damage)), CHEST)
    elif not dived:
        table.emit(Noted(figure=who, text=f"{change(table, who, stunned=True).name} is dazzled"))


def _throw_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    _, kind, at = plan[0].args
    victims, rows = caught(table, at), throw_check(person).itemised()
    landings = outcomes(table, *plan, until=lambda world: world.agenda != plan)
    reached: dict[Id, Fraction] = {}
    for world, share in landings.worlds:
        for who in (step.args[0] for step in world.agenda):
            reached[who] = reached.get(who, Fraction(0)) + share
    if reached:
        rows.append(Row("With bad throws and dodges", strong=True))
    for who, share in reached.items():
        name = name_for(table[who], person.side)
        harm = harms(table, (blast(who, kind),), table[who], person.side)[0]
        if kind == FRAG:
            rows.append(Row(f"{name} falls", percent(share * harm.felled)))
        else:
            rows.append(Row(f"{name} loses a go", percent(share * harm.hurt)))
    marks = (Line((person.at, at), "shot"), Area(_blast_area(table, at), "blast"))
    return blast_preview(person.side, victims, rows, marks)


def _throws_at_foes(table: Fight, person: Person) -> Iterator[Order]:
    for word, kind in GRENADE_WORDS.items():
        if kind in person.grenades:
            yield from (Order("throw", (word,), (foe.at,)) for foe in foes(table, person))


THROW_GRENADE = Verb(
    Grammar("throw frag 10.5,5.5", "frag|flash?", points=(1, 1)),
    _throw_offers,
    _accept_throw,
    preview=_throw_preview,
    candidates=_throws_at_foes,
)

# Called shots.

ANYWHERE = "anywhere"


def _form(person: Person) -> PickForm:
    choices = ((ANYWHERE, "No penalty"), *((name, str(called_shot(n).amount)) for n, name in enumerate(AREAS)))
    return choice_form("area", "Aim at", choices, "It holds for the rest of this turn", person.called)


def _call_offers(table: Fight, person: Person) -> Iterator[Offer]:
    if any(foe.body for foe in foes(table, person)):
        yield Offer("Call", "locate-fixed", "Choose where your hits will land, at a penalty.", pick=_form(person))


def _accept_call(table: Fight, person: Person, order: Order) -> Plan:
    if not table.setting.rules.hit_locations:
        raise Refused("Hit locations are not in use")
    area = sole(_form(person).filled(order.words), "area")
    return (call(person.id, "" if area == ANYWHERE else area),)


@STEPS.add("call")
def call(table: Fight, who: Id, area: str) -> None:
    change(table, who, called=area)


def _vital_calls(table: Fight, person: Person) -> Iterator[Order]:
    if not person.called and any(foe.body for foe in foes(table, person)):
        yield from (Order("call", (f"area={AREAS[area]}",)) for area in VITAL)


CALL = Verb(Grammar("call area=head", "entries"), _call_offers, _accept_call, candidates=_vital_calls, free=True)
