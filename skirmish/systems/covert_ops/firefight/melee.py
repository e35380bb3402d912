"""Blows with fist, club or knife."""

from collections.abc import Iterator

from skirmish.engine.events import Fought
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.values import Id
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.state import foes
from skirmish.rules.mission.things import within_reach
from skirmish.rules.verbs import Action, Offer, Plan, placed
from skirmish.systems.covert_ops.checks import Check, action, check_of, extra_actions
from skirmish.systems.covert_ops.damage import damage_roll
from skirmish.systems.covert_ops.dodging import resist
from skirmish.systems.covert_ops.dossier import half
from skirmish.systems.covert_ops.firefight.hits import area_hit, calling, is_located
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, foe_named, turn_on
from skirmish.systems.covert_ops.firefight.wounds import wound
from skirmish.systems.covert_ops.people import Person, change


def blow_words(person: Person) -> str:
    return "1D" if person.hand_weapon else "1D/2"


def blow_check(person: Person, target: Person) -> Check:
    words, doing = (f"swings wide of {target.name}", f"lands a blow on {target.name}"), f"strikes at {target.name}"
    parts = (*calling(person, target), extra_actions(person))
    located = is_located(person, target)
    return check_of(person, "martial arts", doing, words, *parts, kind="blow", against=target.id, located=located)


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    hint = f"Martial Arts: {person.hand_weapon or 'unarmed'}, {blow_words(person)}."
    yield Offer("Strike", "swords", hint, placed(foes(table, person)))


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    target = foe_named(table, person, order)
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
    what = f"{person.name}’s {weapon.lower()} ({blow_words(person)}){', too fast to dodge' * critical}"
    if (yield from resist(table, whom, what, bullet=False, only_bones=critical)):
        return
    area = yield from area_hit(person, target, "martial arts", ones)

    def done(face: int) -> int:
        return max(0, (face if person.hand_weapon else half(face)) - target.dr)

    how = f"{blow_words(person)}{f', against DR {target.dr}' * bool(target.dr)}."
    wound(table, whom, (yield from roll(damage_roll(who, weapon, 1, done, how))), area)


ACTIONS = {"strike": Action(_offers, _accept)}
