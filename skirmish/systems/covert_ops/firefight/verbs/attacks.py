"""Attacks: a shot, from the order to the wound; holding someone dead to rights; blows and grenades."""

from collections.abc import Iterator
from fractions import Fraction

from skirmish.engine.events import Burst, Fired, Fought
from skirmish.engine.forms import PickForm, sole
from skirmish.engine.questions import Option, Order, PickPoint, Rule, roll
from skirmish.engine.rehearsal import outcomes
from skirmish.engine.scene import Area, Line, Preview, Row
from skirmish.engine.values import Id, Point, Refused, percent
from skirmish.geometry.plane import bearing
from skirmish.geometry.sight import Cover
from skirmish.geometry.squares import SIDES, centre
from skirmish.rules import homemade
from skirmish.rules.builders import choice_form
from skirmish.rules.dice import damage_of_dice, die_of, when
from skirmish.rules.kit import without
from skirmish.rules.mission.darkness import dark_squares
from skirmish.rules.mission.previews import blast_preview, chance_preview, extended, name_for, witness_ring
from skirmish.rules.mission.state import (
    area_round,
    distance,
    foes,
    friends,
    is_clear,
    sees,
    standing,
    target_of,
    touching,
)
from skirmish.rules.mission.storeys import check_storey
from skirmish.rules.mission.subjects import blast_aims, within_reach
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, ask, by_word, first_point, placed, simple_verb
from ... import book, combat
from ...book import AREAS, CHEST, FLASH_BANG, FRAG, VITAL, called_shot, half
from ...checks import EXTRA_ACTION, Check, action, attempt, check_of, count_action, extra_actions
from ...combat import Mode
from ...people import Person, change
from .. import quiet
from ..book import AIMED, BLAST, CLOSE, EARSHOT, FRAG_DICE, HINDERED, REACHES, SCATTER, THROW
from ..state import STEPS, Fight, turn_on
from ..wounds import area_hit, attack_shown, calling, harms, is_located, surrender, wound

_BUTTONS = {
    "": ("Shoot", "crosshair", ""),
    "burst": ("Burst", "zap", "Five rounds, for +10 and one more die."),
    combat.RAPID: ("Rapid", "chevrons-down", book.MANEUVERS[book.RAPID_FIRE]),
    combat.TRICK: ("Trick", "spline", book.MANEUVERS[book.TRICK_SHOT]),
    combat.HELD: ("Hold", "hand", book.MANEUVERS[book.DEAD_TO_RIGHTS]),
}


def band_to(table: Fight, person: Person, target: Person) -> str:
    """The band that his gun must reach."""
    spaces = distance(table, person.at, target.at)
    reaches = REACHES[1:] if person.aimed and person.knows(book.EXTENDED_RANGE) else REACHES
    for band, reach in zip(book.BANDS, reaches, strict=False):
        if spaces <= reach:
            return band
    raise Refused(f"{target.name} is beyond Long range")


def cover_of(table: Fight, person: Person, target: Person) -> Cover | None:
    return table.setting.board.sight.cover(person.at, target.at, table.ledger.doors.shut)


def chosen_mode(table: Fight, person: Person, target: Person, named: str) -> Mode:
    mode = combat.mode_for(person, named, band_to(table, person, target), combat.STYLES)
    if not sees(table, person.at, target.at):
        raise Refused(f"{person.name} cannot see {target.name}")
    return mode


def _must_draw(person: Person) -> bool:
    """Drawing a concealed gun counts as an action, unless he has the knack."""
    return person.concealed and not person.knows(book.QUICK_DRAW)


def check_to_hit(table: Fight, person: Person, target: Person, mode: Mode) -> Check:
    spaces, knows = distance(table, person.at, target.at), person.knows
    beset = not knows(book.FROM_MELEE) and any(touching(table, person.at, p.at) for p in foes(table, person))
    tangled = not knows(book.INTO_MELEE) and any(touching(table, target.at, p.at) for p in friends(table, person))
    heard = knows(book.IN_THE_DARK) and spaces <= EARSHOT
    parts = (
        when(mode.style != combat.TRICK and any(cover_of(table, person, target) or ()), "Cover", HINDERED),
        when(target.at in dark_squares(table) and not heard, "Darkness", HINDERED),
        when(beset, "From melee", HINDERED),
        when(tangled, "Into melee", HINDERED),
        when(person.aimed, "Aimed", AIMED),
        when(spaces <= CLOSE and knows(book.POINT_BLANK), "Point blank", 10),
        when(person.ran and knows(book.ON_THE_RUN), book.ON_THE_RUN, -EXTRA_ACTION),
        when(_must_draw(person), "Drawing", EXTRA_ACTION),
        *calling(person, target),
    )
    return combat.shot_check(person, target, mode, *parts, located=is_located(person, target))


def _shot_offers(table: Fight, person: Person) -> Iterator[Offer]:
    targets = placed(foes(table, person))
    for mode in combat.modes(person, combat.STYLES):
        label, icon, note = _BUTTONS[mode.manner]
        first = mode.gun == person.guns[0][0]
        # A second gun's every manner would crowd out the other buttons; an order can still name it.
        if first or not mode.style:
            label = label if first or mode.burst else mode.gun.split()[0].replace("Submachine", "SMG")
            hint = f"{mode.gun}, {combat.damage_words(person, mode)}. {note}".strip()
            none = "" if mode.manner else "Nobody is in sight and range of a loaded gun"
            yield Offer(label, icon, hint, targets, (mode.word,), none=none)


def _accept_shot(table: Fight, person: Person, order: Order) -> Plan:
    target = target_of(table, person, order)
    return (fire(person.id, target.id, *chosen_mode(table, person, target, "".join(order.words[1:]))),)


def bystander(table: Fight, person: Person, target: Person) -> Person | None:
    """Who would stop the bullet of a critical failure."""
    if person.ammunition == book.GLASER:
        return None
    others = {p.id: distance(table, p.at, target.at) for p in standing(table) if p.id not in (person.id, target.id)}
    near = (table[who] for who, spaces in others.items() if spaces <= CLOSE and sees(table, person.at, table[who].at))
    return min(near, key=lambda other: others[other.id], default=None)


@STEPS.add("fire")
def fire(table: Fight, who: Id, whom: Id, gun: str, burst: bool, style: str) -> Rule[None]:
    mode, target = Mode(gun, burst, style), table[whom]
    person = change(table, who, facing=bearing(table[who].at, target.at))
    turn_on(table, who, [whom])
    if style != combat.HELD:
        combat.spend_rounds(table, who, mode)
    result = yield from action(table, check_to_hit(table, table[who], target, mode))
    if _must_draw(person):
        count_action(table, who)
    change(table, who, aimed=False, quick=False, concealed=False, traced=person.traced or burst)
    if style == combat.HELD:
        if result:
            change(table, who, drop=(whom, gun))
            table.note(who, f"{person.name} has {target.name} dead to rights")
    elif result:
        table.then(bullet_arrives(who, whom, *mode, result.critical or person.quick, result.ones))
    else:
        other = bystander(table, person, target) if result.critical else None
        struck, text = other or target, f"The shot goes wide, into {other.name}" if other else ""
        table.emit(Fired(figure=who, target=struck.id, start=person.at, end=struck.at, hit=bool(other), text=text))
        if other:
            table.then(bullet_wounds(who, other.id, gun, burst, int(style == combat.TRICK), book.CHEST))
    table.then(*quiet.given_away(table, person, target, "" if style == combat.HELD else gun))


@STEPS.add("bullet_arrives")
def bullet_arrives(
    table: Fight, who: Id, whom: Id, gun: str, burst: bool, style: str, sudden: bool, ones: int
) -> Rule[None]:
    person, target = table[who], table[whom]
    sudden = sudden or quiet.is_unaware(table, target)
    outcome = yield from combat.resist_shot(table, whom, person, Mode(gun, burst), sudden=sudden)
    table.emit(Fired(figure=who, target=whom, start=person.at, end=target.at, hit=outcome != combat.DODGED))
    if outcome == combat.DODGED:
        return
    area = book.LEFT_ARM if outcome == combat.SHOULDERED else (yield from area_hit(person, target, "soldier", ones))
    if area in book.LEGS and style != combat.TRICK and (cover_of(table, person, target) or Cover()).hard:
        table.note(whom, f"The shot is low, and {target.name}’s cover stops it")
    else:
        halvings = [style == combat.TRICK, outcome == combat.SHOULDERED and not target.body].count(True)
        table.then(bullet_wounds(who, whom, gun, burst, halvings, area))


@STEPS.add("bullet_wounds")
def bullet_wounds(table: Fight, who: Id, whom: Id, gun: str, burst: bool, halvings: int, area: int) -> Rule[None]:
    damage = yield from roll(combat.bullet_roll(table[who], Mode(gun, burst), table[whom].dr, halvings=halvings))
    wound(table, whom, damage, area)


def _shot_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    _, whom, *manner = plan[0].args
    target, mode = table[whom], Mode(*manner)
    check = check_to_hit(table, person, target, mode)
    if mode.style == combat.HELD:
        shown = check.preview(f"to have {target.name} dead to rights")
        return extended(shown, marks=[Line((person.at, target.at), "shot")])
    shown = attack_shown(table, person, target, plan, check, combat.damage_words(person, mode))
    if other := bystander(table, person, target):
        astray = check.chance(lambda result: result.critical and not result.passed)
        return extended(shown, [Row(f"It hits {other.name} instead", percent(astray))], [witness_ring(other.at)])
    return shown


SHOOT = Verb(Grammar("shoot guard burst", "id", "kit?"), _shot_offers, _accept_shot, preview=_shot_preview)

# Getting ready.


@STEPS.add("quick_draw")
def quick_draw(table: Fight, who: Id) -> Rule[None]:
    words = ("is no faster than anyone else", "has a gun out before anyone can blink")
    check = check_of(table[who], "soldier", "draws", words, kind="quick_draw")
    change(table, who, quick=bool((yield from attempt(table, check))))


def _accept_aim(table: Fight, person: Person, order: Order) -> Plan:
    if person.moved or not person.guns:
        raise Refused("Aiming takes the place of the move" if person.guns else f"{person.name} has no gun")
    return (aim(person.id),)


@STEPS.add("aim")
def aim(table: Fight, who: Id) -> None:
    table.note(who, f"{change(table, who, aimed=True, moved=True).name} takes aim")


_AIM = Offer("Aim", "eye", f"Give up this turn’s move, for +{AIMED} on the next shot.")
AIM = simple_verb(Grammar("aim"), _AIM, _accept_aim, free=True)
RELOAD: Verb[Fight, Person] = combat.reload_verb(STEPS.add("reload")(combat.reload))

# Dead to rights.

DROP_FORMS = by_word(Grammar("surrender"))


def holder_of(table: Fight, person: Person) -> Person | None:
    """Who has someone dead to rights, and can still see him."""
    holders = (foe for foe in foes(table, person) if foe.drop and foe.drop[0] == person.id)
    return next((foe for foe in holders if sees(table, foe.at, person.at)), None)


@STEPS.add("face_the_drop")
def face_the_drop(table: Fight, who: Id) -> Rule[None]:
    person = table[who]
    if not person.standing or not (holder := holder_of(table, person)) or not holder.drop:
        return
    prompt = f"{holder.name} has {person.name} dead to rights"
    option = Option("surrender", "Surrender", "flag", "He is out of the fight, unhurt.")
    if (yield from ask(person, prompt, option, accept=bool, otherwise="Take the bullet", key="drop", weighty=True)):
        change(table, holder.id, drop=None)
        surrender(table, who)
    else:
        _let_fly(table, holder.id)
        table.then(face_the_drop(who))


def _let_fly(table: Fight, who: Id) -> None:
    """The held shot has hit already, so there is no roll and no dodge."""
    holder = table[who]
    assert holder.drop
    whom, gun = holder.drop
    change(table, who, drop=None)
    if dict(holder.guns).get(gun):
        combat.spend_rounds(table, who, Mode(gun))
        table.emit(Fired(figure=who, target=whom, start=holder.at, end=table[whom].at, hit=True))
        table.then(bullet_wounds(who, whom, gun, False, 0, book.CHEST))
        table.then(*quiet.given_away(table, holder, table[whom], gun))


fire_held = STEPS.add("fire_held")(_let_fly)


def _accept_held(table: Fight, person: Person, order: Order) -> Plan:
    target = table.pieces.get(person.drop[0]) if person.drop else None
    if not person.drop or not target or not target.standing or not sees(table, person.at, target.at):
        raise Refused(f"{person.name} has nobody in sight dead to rights")
    if not dict(person.guns).get(person.drop[1]):
        raise Refused(f"The {person.drop[1]} must be reloaded")
    return (fire_held(person.id),)


def _held_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    assert person.drop
    target = table[person.drop[0]]
    shown = chance_preview(harms(table, plan, target, person.side)[0].felled, f"to fell {target.name}")
    return shown._replace(marks=(Line((person.at, target.at), "shot"),), chance=Fraction(1))


_FIRE = Offer("Fire", "crosshair", "Fire the held shot now. It hits, cannot be dodged and is not an action.")
FIRE = simple_verb(Grammar("fire"), _FIRE, _accept_held, preview=_held_preview, free=True)


# Blows with fist, club or knife; grenades; and calling where hits will land.


def blow_words(person: Person) -> str:
    return "1D" if person.hand_weapon else "1D/2"


def blow_check(person: Person, target: Person) -> Check:
    words, doing = (f"swings wide of {target.name}", f"lands a blow on {target.name}"), f"strikes at {target.name}"
    parts = (*calling(person, target), *homemade.helping(person, homemade.MELEE), extra_actions(person))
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
    result = yield from action(table, blow_check(table[who], target))
    table.emit(Fought(figure=who, other=whom, at=target.at))
    if result:
        table.then(blow_lands(who, whom, result.critical or quiet.is_unaware(table, target), result.ones))
    table.then(*quiet.given_away(table, table[who], target))


@STEPS.add("blow_lands")
def blow_lands(table: Fight, who: Id, whom: Id, critical: bool, ones: int) -> Rule[None]:
    person, target = table[who], table[whom]
    weapon = person.hand_weapon or "Fist"
    what = f"{person.name}’s {weapon.lower()} ({blow_words(person)})"
    if (yield from combat.resist(table, whom, what, bullet=False, sudden=critical)):
        return
    area = yield from area_hit(person, target, "martial arts", ones)

    def done(face: int) -> int:
        return max(0, (face if person.hand_weapon else half(face)) - target.dr)

    how = f"{blow_words(person)}{combat.against_dr(target.dr)}."
    wound(table, whom, (yield from roll(damage_of_dice((10,), who, weapon, done, how))), area)


def _strike_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    target = target_of(table, person, order)
    return attack_shown(table, person, target, plan, blow_check(person, target), blow_words(person))


STRIKE = Verb(Grammar("strike guard", "id"), _strike_offers, _accept_strike, preview=_strike_preview)

# Grenades.

GRENADE_WORDS = {"frag": FRAG, "flash": FLASH_BANG}
_EFFECTS = {FRAG: f"{FRAG_DICE}D to everyone", FLASH_BANG: "A lost go for everyone"}
_DRAWN_BLAST = BLAST + 0.25  # A little wider, so that the outline takes in the middles of the furthest squares.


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
    check_storey(table, person.at, at)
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
    if not (yield from action(table, throw_check(table[who]))):
        prompt, detail = "Which way the grenade rolls", f"Up to {SCATTER} spaces."
        scatter = die_of(tuple(SIDES), "scatter", who, prompt, lambda side: f"It rolls {side}", detail=detail)
        at = _rolled_on(table, at, (yield from roll(scatter)))
    look, area = "frag" if kind == FRAG else "stun", area_round(table, at, _DRAWN_BLAST)
    table.emit(Burst(figure=who, kind=look, path=(person.at, at), area=area, text="The grenade bursts"))
    table.then(*(blast(victim.id, kind) for victim in caught(table, at)))
    quiet.bang(table, who, "A grenade", at)


@STEPS.add("blast")
def blast(table: Fight, who: Id, kind: str) -> Rule[None]:
    """A dodge avoids a flash, but only halves fragments."""
    what = f"a grenade ({FRAG_DICE}D, or half if he dodges)" if kind == FRAG else "a flash-bang"
    dived, armor = bool((yield from combat.resist(table, who, what, bullet=False))), table[who].dr
    if kind == FRAG:
        how = f"{FRAG_DICE}D{', halved' if dived else ''}{combat.against_dr(armor)}."
        dice = (10,) * FRAG_DICE
        blown = damage_of_dice(dice, who, "Grenade", lambda n: max(0, (half(n) if dived else n) - armor), how)
        wound(table, who, (yield from roll(blown)), CHEST)
    elif not dived:
        table.note(who, f"{change(table, who, stunned=True).name} is dazzled")


def _throw_preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    _, kind, at = plan[0].args
    victims, rows = caught(table, at), throw_check(person).itemised()
    landings = outcomes(table, *plan, until=lambda world: world.agenda != plan)
    reached: dict[Id, Fraction] = {}
    for world, share in landings.worlds:
        for who in (step.args[0] for step in world.agenda if step.name == "blast"):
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
    marks = (Line((person.at, at), "shot"), Area(area_round(table, at, _DRAWN_BLAST), "blast"))
    return blast_preview(person.side, victims, rows, marks)


def _throws_at_foes(table: Fight, person: Person) -> Iterator[Order]:
    for word, kind in GRENADE_WORDS.items():
        if kind in person.grenades:
            yield from (Order("throw", (word,), (aim,)) for aim in blast_aims(table, person, BLAST))


_THROW = Grammar("throw frag 10.5,5.5", "frag|flash?", points=(1, 1))
THROW_GRENADE = Verb(_THROW, _throw_offers, _accept_throw, preview=_throw_preview, candidates=_throws_at_foes)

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
