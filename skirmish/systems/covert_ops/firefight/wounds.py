"""Where a hit lands, being hurt, leaving the fight, and the reactions of a careful player to it all."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from skirmish.ai.choosing import first_legal
from skirmish.engine.odds import Decide, always_pass
from skirmish.engine.questions import Choose, Option, Order, Rule
from skirmish.engine.rehearsal import next_is, outcomes
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Line, Preview, Row
from skirmish.engine.values import Id, Refused, listed
from skirmish.engine.world import Step, Table
from skirmish.rules.mission.state import distance
from skirmish.rules.mission.things import leave_the_fight, put_out
from skirmish.rules.names import squashed
from skirmish.rules.reactions import Harm
from skirmish.rules.verbs import Grammar, Plan, ask, by_word
from ..book import AREAS, CHEST, RESISTING, area_at, called_shot, within_bump
from ..checks import Check, attempt, check_of, needed, talent
from ..combat import DODGED, SHOULDERED, hurt
from ..people import Person, change
from ..present import allowing_for, attack_preview, harm_done, harm_in
from .book import WORK
from .quiet import CONCEAL, SNEAK
from .state import Fight, FightWorld, Setting

USUAL_HIT = 18
"""Damage that a bullet may well do. A careful player keeps a bone for one that could be the last."""
WORTH_A_DODGE = 30
"""The least score at which he spends an action on one that would not."""

BUMP_FORMS = by_word(Grammar("bump right arm", "kit"))


def is_located(person: Person, target: Person) -> bool:
    """Whether the ones die of the roll to hit will matter."""
    return bool(target.body) and not person.called


def calling(person: Person, target: Person) -> list[Modifier]:
    return [called_shot(AREAS.index(person.called))] if target.body and person.called else []


def area_hit(person: Person, target: Person, skill: str, ones: int) -> Rule[int]:
    """Where a hit lands, once he has had the chance to bump it."""
    if not is_located(person, target):
        return AREAS.index(person.called) if target.body else CHEST
    rolled = area_at(ones)
    others = {squashed(AREAS[a]): a for a in within_bump(ones, person.dossier.level(skill)) if a != rolled}

    def accept(order: Order) -> int:
        if (name := squashed("".join(order.words))) not in others:
            raise Refused(f"{person.name} cannot bump a hit in the {AREAS[rolled]} that far")
        return others[name]

    options = [
        Option("bump", AREAS[area].capitalize(), "locate-fixed", f"{target.body[area]} BP left.", words=(word,))
        for word, area in others.items()
    ]
    prompt, stays = f"{person.name} hits {target.name} in the {AREAS[rolled]}. Bump it?", f"The {AREAS[rolled]}"
    bumped = yield from ask(
        person,
        prompt,
        *options,
        accept=accept,
        otherwise=stays,
        key="bump",
        verbs=BUMP_FORMS,
        forced=not others,
        weighty=True,
    )
    return rolled if bumped is None else bumped


def wound(table: Fight, who: Id, damage: int, area: int) -> None:
    hurt(table, who, damage, area)
    if damage:
        change(table, who, drop=None, swayed=False)
    if not table[who].standing:
        change(table, who, working="")
        leave_the_fight(table, who)


def surrender(table: Fight, who: Id) -> None:
    person = change(table, who, working="", drop=None)
    put_out(table, who, "surrendered", f"{person.name} surrenders")


def disabled_limbs(person: Person) -> list[str]:
    return [AREAS[area] for area, left in enumerate(person.body) if not left]


def bear_the_pain(table: Fight, who: Id) -> Rule[None]:
    """Someone with a disabled limb makes one WIL check a turn, and takes no action in that turn if it fails."""
    person = table[who]
    if person.standing and not person.pain and (limbs := disabled_limbs(person)):
        words = (f"can think only of his {listed(limbs)}", "masters the pain")
        check = check_of(person, "wil", "fights the pain", words, talent(person, RESISTING), kind="pain")
        passed = yield from attempt(table, check)
        change(table, who, pain="mastered" if passed else "overcome")


def lost(person: Person) -> int:
    """The BP gone from his worst wound."""
    return person.scores["bp"] - min((person.bp, *person.body))


# Reactions.


def react(setting: Setting, view: FightWorld, question: Choose[Any], key: int) -> Order:
    """How a careful player answers anything but his go. The careful bot does so, and previews allow for it."""
    table = Table(setting, view)
    return first_legal(question, _reactions(table, table[question.figure], question))


def _reactions(table: Fight, person: Person, question: Choose[Any]) -> Iterator[Order]:
    if question.key == "dodge":
        yield from _resisting(table, person, question)
    elif question.key == "bone":
        if (check := question.plan(Order("reroll"))) and _is_worth_a_bone(person, check):
            yield Order("reroll")
    elif question.key == "bump":
        # Wounds count only where they pile up, so every hit is steered to the chest if it will go.
        yield Order("bump", (AREAS[CHEST],))
    elif question.key == "drop" and _in_danger(person):
        yield Order("surrender")
    elif question.key == "redraw" and person.bones > 1:
        yield Order("redraw")


def _is_worth_a_bone(person: Person, check: Check) -> bool:
    if check.kind in (SNEAK, CONCEAL):
        return check.target >= WORTH_A_DODGE
    return check.kind == WORK and (check.fumbled or (person.bones > 2 and check.target >= 50))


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
        if isinstance(check, Check) and (done or _in_danger(person) or needed(check.target) >= WORTH_A_DODGE):
            yield Order(verb)


def harms(table: Fight, plan: Plan, target: Person, side: str) -> tuple[Harm, Harm]:
    """What a plan of `side` does to someone: if he defends himself, and if he takes what comes."""
    wounding = next_is("bullet_wounds")

    # A bullet's damage has the most forks, and is the same however it came to hit, so it is run only once.
    @cache
    def done_by(step: Step) -> Harm:
        return harm_done(target, outcomes(table, step))

    def harm(decide: Decide) -> Harm:
        worlds = outcomes(table, *plan, decide=decide, until=wounding).worlds
        return Harm.over((done_by(w.agenda[0]) if wounding(w) else harm_in(target, w), share) for w, share in worlds)

    return harm(allowing_for(react, table.setting, side)), harm(always_pass)


def attack_shown(table: Fight, person: Person, target: Person, plan: Plan, check: Check, damage: str) -> Preview:
    row = Row(f"At {distance(table, person.at, target.at):g} spaces, less DR {target.dr}", damage)
    shown = attack_preview(check, target, row, *harms(table, plan, target, person.side))
    return shown._replace(marks=(Line((person.at, target.at), "shot"),))
