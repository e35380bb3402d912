"""A figure's go: move, see to the errand, and fight while the odds are worth it. Also dodges, bones and cards."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from skirmish.ai.goals import Errand
from skirmish.ai.ground import in_squares
from skirmish.ai.positioning import nearest_few
from skirmish.engine.questions import Choose, Order
from skirmish.engine.values import Refused
from skirmish.geometry.squares import apart
from skirmish.rules.mission.squares import doors_at_hand
from skirmish.rules.mission.state import foes, touching
from skirmish.systems.covert_ops.checks import WORTH_A_TRY, Check, needed
from skirmish.systems.covert_ops.damage import damage_code
from skirmish.systems.covert_ops.dodging import DODGED, SHOULDERED
from skirmish.systems.covert_ops.firefight.bots.moving import FightGoals, better_squares, opening, place_of
from skirmish.systems.covert_ops.firefight.doors import pick_check
from skirmish.systems.covert_ops.firefight.grenades import BLAST, KINDS, SCATTER, THROW, caught, throw_check
from skirmish.systems.covert_ops.firefight.melee import blow_check
from skirmish.systems.covert_ops.firefight.ranges import REACHES, check_to_hit, chosen_mode
from skirmish.systems.covert_ops.firefight.state import MOST_ACTIONS, Fight
from skirmish.systems.covert_ops.firefight.talk import INTERROGATE, INTIMIDATE, contest_checks, is_hopeless
from skirmish.systems.covert_ops.firefight.tasks import WORK
from skirmish.systems.covert_ops.firefight.wounds import BINDING, lost
from skirmish.systems.covert_ops.kit import BURST_ROUNDS, FRAG, through
from skirmish.systems.covert_ops.locations import AREAS, CHEST
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.reloading import worth_reloading
from skirmish.systems.covert_ops.shots import HELD, STYLES, TRICK, modes

WORTH_A_ROUND = 15  # The least score at which a further shot is worth its ammunition.
WORTH_A_GRENADE = 40  # Below this score a throw too often comes down among friends.
CONSIDERED = 3  # Each enemy considered costs a trace of the line to him.
USUAL_HIT = 18  # Damage that a bullet may well do. A bone is kept for one that could be the last.


Idea = tuple[float, Order]


def ideas_for(table: Fight, person: Person) -> Iterator[Order]:
    errand = FightGoals(table, person).errand()
    yield from errand.orders
    if person.working:
        errand = errand._replace(orders=())
    if not person.moved and not person.working:
        yield from (Order("move", points=(square,)) for square in better_squares(table, person, errand))
    yield from opening(table, person, errand)
    if person.actions >= MOST_ACTIONS:
        return
    enemies = _in_sight(table, person)
    attacks = sorted((idea for foe in enemies for idea in _attacks(table, person, foe)), key=lambda idea: -idea[0])
    if attacks and not person.moved and attacks[0][1].verb == "shoot":
        yield Order("aim")
    yield from _throws(table, person, enemies)
    yield from (order for _, order in attacks)
    yield from _chores(table, person, errand, quiet=not enemies)


def _in_sight(table: Fight, person: Person) -> list[Person]:
    """The nearest few. The estimate spares tracing the lines to those who are plainly hidden."""
    board, shut = table.setting.board, table.ledger.doors.shut
    ground, here = in_squares(board), board.squares.index(person.at)
    seen = [foe for foe in nearest_few(foes(table, person), person.at) if ground.seen(foe.at, shut)[here]]
    return sorted(seen, key=lambda foe: (foe.swayed, apart(person.at, foe.at)))[:CONSIDERED]


def _attacks(table: Fight, person: Person, foe: Person) -> Iterator[Idea]:
    """Each is worth its chance, times the share of the enemy's BP that it should take."""
    for mode in modes(person, STYLES):
        if mode.style != HELD and dict(person.guns)[mode.gun] >= mode.rounds:
            with suppress(Refused):
                target = check_to_hit(table, person, foe, chosen_mode(table, person, foe, mode.word)).target
                dice, plus = damage_code(person, mode)
                damage = through(dice * 11 // 2 + plus, person.ammunition, foe.dr, halvings=mode.style == TRICK)
                if target >= WORTH_A_ROUND + 10 * mode.burst or not person.actions:
                    share = min(1.2, max(1, damage) / foe.bp)
                    yield needed(target) * share - mode.rounds, Order("shoot", (foe.id, mode.word))
    if touching(table, person.at, foe.at) and (target := blow_check(person, foe).target) > 0:
        damage = max(1, (5 if person.hand_weapon else 3) - foe.dr)
        yield target * min(1, damage / foe.bp), Order("strike", (foe.id,))
    if foe.dossier.minor and INTIMIDATE not in foe.heard and apart(person.at, foe.at) <= REACHES[0]:
        ours, theirs = contest_checks(person, foe, INTIMIDATE)
        if ours.target >= 2 * WORTH_A_ROUND:
            yield needed(ours.target) * (1 - needed(theirs.target) / 100), Order(INTIMIDATE, (foe.id,))


def _throws(table: Fight, person: Person, enemies: list[Person]) -> Iterator[Order]:
    if not person.grenades or throw_check(person).target < WORTH_A_GRENADE:
        return
    for foe in enemies:
        if BLAST + SCATTER <= apart(person.at, foe.at) <= THROW:
            victims = caught(table, foe.at)
            worth = sum(1 + (not victim.dossier.minor) for victim in victims)
            if worth > 1 and all(victim.side != person.side for victim in victims):
                kind = FRAG if FRAG in person.grenades else person.grenades[0]
                yield Order("throw", (next(word for word in KINDS if KINDS[word] == kind),), (foe.at,))


def _chores(table: Fight, person: Person, errand: Errand, *, quiet: bool) -> Iterator[Order]:
    board, doors = table.setting.board, table.ledger.doors
    if person.actions > 2:
        return
    if worth_reloading(person, WORTH_A_TRY) and person.guns[0][1] < (BURST_ROUNDS - 2 if quiet else 1):
        yield Order("reload")
    if quiet and lost(person) >= BINDING:
        yield Order("bind")
    locks = [board.plan.doors[n].id for n in doors_at_hand(table, person.at) if doors.locked >> n & 1]
    hopeful = locks and (not person.actions or pick_check(table, person).target >= WORTH_A_TRY)
    if hopeful and not board.squares.way(person.at, place_of(table, errand), doors.locked):
        yield from (Order("pick", (door,)) for door in locks)
    if any(order.verb == "work" for order in errand.orders):
        captives = (p for p in table.pieces.values() if p.status == "surrendered")
        yield from (Order(INTERROGATE, (p.id,)) for p in captives if not is_hopeless(person, p, INTERROGATE))


def reactions(table: Fight, person: Person, question: Choose[Any]) -> Iterator[Order]:
    if question.key == "dodge":
        yield from _resisting(table, person, question)
    elif question.key == "bone":
        check = question.plan(Order("reroll"))
        if check and check.kind == WORK and (check.fumbled or (person.bones > 2 and check.target >= 50)):
            yield Order("reroll")
    elif question.key == "bump":
        # Wounds count only where they pile up, so every hit is steered to the chest if it will go.
        yield Order("bump", (AREAS[CHEST],))
    elif question.key == "drop" and _in_danger(person):
        yield Order("surrender")
    elif question.key == "redraw" and person.bones > 1:
        yield Order("redraw")


def _in_danger(person: Person) -> bool:
    return person.bp <= USUAL_HIT - person.dr


def _resisting(table: Fight, person: Person, question: Choose[Any]) -> Iterator[Order]:
    """A poor dodge is not worth the −20 on what he has still to do, unless the hit would finish him."""
    if _in_danger(person):
        yield Order("bone")
    order, acting = table.ledger.order, table.ledger.acting
    done = person.id in order and acting in order and order.index(person.id) < order.index(acting)
    for verb in (SHOULDERED, DODGED):
        check = None if question.refusal(Order(verb)) else question.plan(Order(verb))
        if isinstance(check, Check) and (done or _in_danger(person) or needed(check.target) >= 30):
            yield Order(verb)
