"""Everything that the builder and the shops offer matters in a shipped job in which it can be had.

Lefty is stripped of all that he has, and goes through a trial at a real place with one thing and without it.
"""

from functools import cache

import pytest

from skirmish.engine.questions import PASS, Order
from skirmish.engine.rehearsal import rehearse
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Refused
from skirmish.engine.world import Table
from skirmish.systems.heist import book
from skirmish.systems.heist.checks import Check
from skirmish.systems.heist.crew import builder, built, points_for_job, refitted
from skirmish.systems.heist.planning import PLANNING, outfitted, roll_money, shop
from skirmish.systems.heist.state import change, record
from skirmish.systems.heist.turn import TURN, end_round, line_up
from skirmish.systems.heist.verbs.attacks import attack
from skirmish.systems.heist.verbs.theft import work
from tests.games import shipped

BANK, MUSEUM, WHO = "first-mercantile", "halcyon", "lefty"


@cache
def job(name):
    return shipped(name).scenario.stages[0]


def offers(table):
    """For each thing, how to come by it: the form, what carries that out, and the entry."""
    figure, found = table[WHO], {}
    for field in shop(table, figure).fields:
        for name in dict(field.choices) or [field.label]:
            # A style is offered for each area, and the first is the head.
            found.setdefault(name, (shop, outfitted, {field.key: (name,) if field.choices else 1}))
    perks = next(field for field in builder(table, figure).fields if field.key == "perks")
    return found | {
        name: (builder, lambda _, figure, draft: built(figure, draft), {"perks": (name,)}) for name, _ in perks.choices
    }


@cache
def on_offer(name):
    return offers(Table(job(name).setting, job(name).start))


def with_only(name, things):
    table = Table(job(name).setting, job(name).start._replace(turn=1))
    bare = table[WHO]._replace(guns=(), stock=())
    table.put(refitted(bare, bare.character._replace(perks=(), wears=())))
    for thing in things:
        form, carry_out, entry = on_offer(name)[thing]
        table.put(carry_out(table, table[WHO], {**form(table, table[WHO]).draft, **entry}))
    return table


def outcome(table, steps, failing=False):
    """What is asked, and what comes of it. Checks pass, or else fail, and every other die is at its highest."""

    def answer(question):
        if not isinstance(question, Roll):
            return Order(PASS)
        return (1, 1) if isinstance(question, Check) and not failing else question.dice

    made = rehearse(table, *steps, answer=answer, holding=("turn", "pre_turn"))
    asked = [(question.key, getattr(question, "under", 0)) for question in made.asked]
    figures = [(f.at, f.health, f.stress, f.suspicion, f.stunned) for f in made.table.pieces.values()]
    return asked, figures, made.table.ledger


def doing(at, order, *points, failing=False, **others):
    """`others` are changes to figures, by id. A lock is worked at until its check."""

    def trial(table):
        change(table, WHO, at=at)
        for who, changes in others.items():
            change(table, who, **changes)
        verb, *words = order.split()
        try:
            steps = TURN.plan(table, table[WHO], Order(verb, tuple(words), points))
        except Refused:
            return None
        if not TURN.is_offered(table, table[WHO], TURN.verbs[verb]):
            return None
        turns = {"pick": 2, "pry": 1, "crack": 3, "drill": 4, "hack": 2}.get(verb, 0)
        return outcome(table, (*steps, *[work(WHO)] * turns), failing)

    return trial


def planning(verb, *words):
    def trial(table):
        try:
            return outcome(table, PLANNING[verb].accept(table, Order(verb, words)))
        except Refused:
            return None

    return trial


def once_cased(trial):
    def cased(table):
        record(table, traps=tuple(trap._replace(located=True) for trap in table.ledger.traps))
        return trial(table)

    return cased


def being_shot(table):
    return outcome(table, [attack("doorman", WHO, "P220", ".38", False)])


def driving_off(table):
    """He alone has got away with the money, and the police have come."""
    for figure in list(table.pieces.values()):
        if figure.side == book.CREW or figure.role == "police":
            change(table, figure.id, status="escaped" if figure.id == WHO else "dead")
    record(table, met=("money", "away"))
    return outcome(table, [end_round()])


def paying(table):
    return [field.price for field in shop(table, table[WHO]).fields]


def learning(table):
    return points_for_job(job(BANK).file, table.frozen()._replace(result=book.CREW), table[WHO])


def carrying_the_gold(table):
    record(table, things=tuple(t._replace(holder=WHO) if t.id == "gold" else t for t in table.ledger.things))
    return doing((1.5, 22.5), "move", (12.5, 22.5))(table)


IN_THE_HALL = (21.5, 18.5)
SHOOTING, PUNCHING = doing(IN_THE_HALL, "shoot doorman"), doing(IN_THE_HALL, "strike doorman")
THREATENING = doing(IN_THE_HALL, "intimidate doorman")
A_BAD_STORY = doing(IN_THE_HALL, "bluff doorman", failing=True)
SNEAKING = doing((23.5, 18.5), "sneak", IN_THE_HALL)
IN_THE_CORRIDOR = doing((30.5, 10.5), "move", (31.5, 10.5))
AT_THE_BACK_DOOR, AT_THE_CROWN = (11.5, 9.5), doing((25.5, 6.5), "pick crown")
DOWN = {"at": (10.5, 23.5), "status": "unconscious", "health": 1}
RESTING = doing((9.5, 23.5), "rest", lefty={"stress": 8}, doorman={"suspicion": 2, "suspect": WHO})

TRIALS = [
    # The job, the things that are tried, what he has besides, and the trial.
    *((BANK, [gun], [values.calibres[0]], SHOOTING) for gun, values in book.GUNS.items()),
    *((BANK, [ammo], [next(g for g in book.GUNS if ammo in book.GUNS[g].calibres)], SHOOTING) for ammo in book.AMMO),
    (BANK, ["Weapon Accessories", "Weapons Training", "Veteran"], ["Glock 17", "9mm"], SHOOTING),
    (BANK, ["Timeless"], ["Cap"], PUNCHING),
    (BANK, ["Akimbo"], ["Glock 17", "9mm", "Crowbar"], SHOOTING),
    (BANK, ["Adrenaline", "Cool Head"], ["Glock 17", "9mm"], doing(IN_THE_HALL, "shoot doorman", failing=True)),
    (BANK, ["Cell Jammer"], [], doing((37.5, 15.5), "bluff pruitt", failing=True, pruitt={"suspicion": 3})),
    (BANK, ["CQC", "Martial Arts", "Chainsaw"], [], PUNCHING),
    (BANK, ["Frag Grenade"], [], doing((25.5, 18.5), "throw", (20.5, 19.5))),
    (BANK, ["Claymore Mine"], [], doing((11.5, 20.5), "mine", (11.5, 22.5))),
    (BANK, ["C4 Charge"], [], doing((11.5, 3.5), "plant east")),
    (BANK, ["Wire"], [], doing((10.5, 20.5), "wire")),
    (BANK, ["Rope"], [], doing(IN_THE_HALL, "tie doorman", doorman={"cowed": 5})),
    (BANK, ["First Aid Kit"], [], doing((9.5, 23.5), "aid ada", ada=DOWN)),
    (BANK, ["Surgeon’s Kit"], [], doing((9.5, 23.5), "operate ada", ada=DOWN)),
    (BANK, ["Smelling Salts"], [], doing((9.5, 23.5), "rouse ada", ada=DOWN)),
    (BANK, ["Bullet Sponge", *(name for name, garment in book.GARMENTS.items() if garment.armor)], [], being_shot),
    (BANK, ["Hardened"], ["Bulletproof Helmet"], being_shot),
    (BANK, ["Lockpick"], [], doing(AT_THE_BACK_DOOR, "pick back")),
    (BANK, ["Lockpicker"], ["Lockpick"], doing(AT_THE_BACK_DOOR, "pick back")),
    (BANK, ["Crowbar"], [], doing(AT_THE_BACK_DOOR, "pry back")),
    (BANK, ["Code Breaker"], [], doing((21.5, 5.5), "crack gate")),
    (BANK, ["Safe Drill"], [], doing((19.5, 2.5), "drill vault")),
    (BANK, ["Toolkit", "Demolition Training"], ["Safe Drill"], doing((19.5, 2.5), "drill vault")),
    (BANK, ["Tech Junkie"], [], doing((13.5, 12.5), "hack panel")),
    (BANK, ["Defuse Kit"], [], once_cased(doing((15.5, 3.5), "defuse dye"))),
    (BANK, ["Thermal Goggles", "Smoke"], [], planning("case", "traps", WHO)),
    (BANK, ["Smooth Voice", "Saving Grace", "Plastic Surgery"], [], A_BAD_STORY),
    (BANK, ["Iconic"], ["Cap"], A_BAD_STORY),
    (BANK, ["Big Guy"], [], THREATENING),
    (BANK, ["Lucky", "Bloody", "Romantic"], ["Cap"], doing(IN_THE_HALL, "activate")),
    (BANK, ["Wallflower", "Work Pants", "Hard Slippers"], [], SNEAKING),
    (BANK, ["Trench Coat"], ["AK-47"], doing((23.5, 18.5), "move", (22.5, 17.5))),
    (BANK, ["Dress Shirt", "Reading Glasses", "Skirt", "Sharp Dresser"], [], IN_THE_CORRIDOR),
    (BANK, ["T-Shirt", "Jeans", "Sneakers"], [], doing((9.5, 2.5), "move", (8.5, 2.5), janitor={"facing": 0})),
    (BANK, ["Meditation"], [], RESTING),
    (BANK, ["Scrappy"], ["Cap"], RESTING),
    (BANK, ["Well-Worn"], ["Cap"], doing((1.5, 27.5), "move", (18.5, 27.5))),
    (BANK, ["Pack Rat"], [], carrying_the_gold),
    (BANK, ["Small Fry"], [], lambda table: outcome(table, [line_up()])[-1].order),
    (BANK, ["Hot-Wired"], [], driving_off),
    (BANK, ["Loaded Die"], [], planning("gamble")),
    (BANK, ["Card Counting"], ["Loaded Die"], planning("gamble")),
    (BANK, ["Sunglasses"], [], planning("haggle", "open", WHO)),
    (BANK, ["Daddy’s Money"], [], lambda table: outcome(table, [roll_money(WHO)])),
    (BANK, ["I Know a Guy"], [], paying),
    (BANK, ["Quick Learner", "Professional Resume"], [], learning),
    (MUSEUM, ["Flashlight", "Lighter", "Night Vision Goggles"], ["Lockpick"], AT_THE_CROWN),
    (MUSEUM, ["Flare"], [], doing((25.5, 6.5), "flare", (26.5, 6.5))),
    (MUSEUM, ["Grappling Hook"], [], doing((24.5, 14.5), "swing", (24.5, 11.5))),
    (MUSEUM, ["Night Owl"], [], doing((21.5, 23.5), "bluff porter", failing=True)),
    (MUSEUM, ["Cap", "Dress Shoes"], [], doing((17.5, 23.5), "locate")),
    (MUSEUM, ["Blindfold"], [], doing((15.5, 23.5), "locate")),
    (MUSEUM, ["Tactical Vest"], [], doing((30.5, 16.5), "move", (29.5, 17.5), desk={"facing": 315})),
]


@pytest.mark.parametrize("name", [BANK, MUSEUM])
def test_all_that_is_on_offer_has_a_trial(name):
    assert job(name).file.plan.crew and job(name).file.plan.market
    assert on_offer(name).keys() == {thing for _, things, _, _ in TRIALS for thing in things}


@pytest.mark.parametrize(("name", "things", "besides", "trial"), TRIALS, ids=[things[0] for _, things, _, _ in TRIALS])
def test_it_changes_a_roll_or_opens_an_order(name, things, besides, trial):
    without = trial(with_only(name, besides))
    assert [thing for thing in things if trial(with_only(name, [*besides, thing])) == without] == []
