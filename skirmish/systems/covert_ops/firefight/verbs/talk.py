"""The contests that can be settled in a firefight: intimidation, deception, persuasion and interrogation."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from skirmish.engine.questions import Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Line, Preview, Row, Share
from skirmish.engine.values import Id, Refused, listed, percent
from skirmish.rules.dice import when
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.mission.state import distance, figure_named, foes, sees, target_of, things
from skirmish.rules.mission.subjects import within_reach
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from ...book import INTIMIDATING, LIFESTYLES, RESISTING, TABLES
from ...checks import Check, action, attempt, check_of, contest, count_action, extra_actions, talent, title
from ...people import Person, change
from .. import quiet
from ..book import AT_GUNPOINT, REACHES
from ..state import STEPS, Fight, record
from ..wounds import surrender

INTIMIDATE, DECEIVE, PERSUADE, INTERROGATE = "intimidate", "deceive", "persuade", "interrogate"


class Talk(NamedTuple):
    label: str
    icon: str
    skill: str
    against: str
    win: str
    tie: str


TALKS = TABLES.read("talks", dict[str, Talk])


def contest_checks(person: Person, target: Person, verb: str) -> tuple[Check, Check]:
    talk, parts = TALKS[verb], [extra_actions(person)]
    if verb == INTIMIDATE:
        loaded = any(left for _, left in person.guns)
        parts += [when(loaded, "At gunpoint", AT_GUNPOINT), talent(person, INTIMIDATING)]
    elif verb == PERSUADE:
        parts.append(Modifier("A bribe", LIFESTYLES.get(person.lifestyle, 0)))
    doing, trying = f"tries to {verb} {target.name}", ("is not convincing", "is convincing")
    resisting = ("wavers", "stands firm")
    return (
        check_of(person, talk.skill, doing, trying, *parts, kind=verb, against=target.id),
        check_of(target, talk.against, "resists", resisting, talent(target, RESISTING), kind="resist"),
    )


def is_hopeless(person: Person, target: Person, verb: str) -> bool:
    """Whether his earlier actions this turn have left him only the rolls that always pass."""
    return bool(person.actions) and contest_checks(person, target, verb)[0].hopeless


def _captives(table: Fight, person: Person) -> list[Person]:
    return [p for p in table.pieces.values() if p.status == "surrendered" and p.side != person.side]


def _offers(table: Fight, person: Person, verb: str) -> Iterator[Offer]:
    talk, targets = TALKS[verb], (_captives if verb == INTERROGATE else foes)(table, person)
    hint = f"{title(talk.skill)} against his {title(talk.against)}. {talk.win}."
    yield Offer(talk.label, talk.icon, hint, placed(p for p in targets if not is_hopeless(person, p, verb)))


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    if order.verb == INTERROGATE:
        target = figure_named(table, first_word(order, "a captive"))
        if target not in _captives(table, person):
            raise Refused("Only an enemy who has surrendered can be questioned")
        within_reach(table, person, target)
    else:
        target = target_of(table, person, order)
        if distance(table, person.at, target.at) > REACHES[0] or not sees(table, person.at, target.at):
            raise Refused(f"{target.name} must be in sight, and within {REACHES[0]} spaces")
    if order.verb == PERSUADE and not target.dossier.minor:
        raise Refused("Only a minor NPC can be talked out of a fight")
    if order.verb in target.heard:
        raise Refused(f"{target.name} has heard it all before")
    return (interrogate(person.id, target.id) if order.verb == INTERROGATE else talk(person.id, target.id, order.verb),)


@STEPS.add("talk")
def talk(table: Fight, who: Id, whom: Id, verb: str) -> Rule[None]:
    checks = contest_checks(table[who], table[whom], verb)
    count_action(table, who)
    if verb == INTIMIDATE:
        table.then(*quiet.given_away(table, change(table, who, concealed=False), table[whom]))
    outcome, target = (yield from contest(table, *checks)), table[whom]
    if outcome or verb != DECEIVE:
        target = change(table, whom, heard=(*target.heard, verb))
    if (verb, outcome) == (INTIMIDATE, 1) and (target.dossier.minor or not target.guns):
        surrender(table, whom)
        return
    # He keeps the drop on someone only if it is with another gun than the one that he lets fall.
    drop = target.drop if target.drop and target.drop[1] in dict(target.guns[1:]) else None
    results = {
        (INTIMIDATE, 1): ("drops a gun", target._replace(guns=target.guns[1:], drop=drop)),
        (INTIMIDATE, 0): ("hesitates", target._replace(hesitant=True)),
        (DECEIVE, 1): ("looks the wrong way", target._replace(stunned=True)),
        (DECEIVE, 0): ("is not sure", target),
        (PERSUADE, 1): ("lowers his guard", target._replace(swayed=True)),
    }
    text, after = results.get((verb, outcome), ("is unmoved", target))
    table.put(after)
    table.note(whom, f"{target.name} {text}")
    if outcome < 0:
        quiet.startle(table, whom, table[who].at)


@STEPS.add("interrogate")
def interrogate(table: Fight, who: Id, whom: Id) -> Rule[None]:
    """A critical success ends it for good: the captive's because he will never crack, the other's by breaking him."""
    asking, resisting = contest_checks(table[who], table[whom], INTERROGATE)
    asked, resisted = (yield from action(table, asking)), (yield from attempt(table, resisting))
    captive, told = table[whom], table.setting.secrets.get(whom, ())
    if asked and asked.critical:
        text = "breaks down, and is of no more use"
    elif resisted and (resisted.critical or not asked):
        text = "will not crack"
    elif asked and not resisted:
        record(table, learned=tuple(sorted({*table.ledger.learned, *((asking.side, task) for task in told)})))
        names = [f"the {task.name}" for task in things(table, "terminal") if task.id in told]
        text = f"tells all that he knows of {listed(names)}" if names else "talks, but knows nothing"
    else:
        table.note(whom, f"{captive.name} holds out for now")
        return
    change(table, whom, heard=(*captive.heard, INTERROGATE))
    table.note(whom, f"{captive.name} {text}")


def _preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    target, verb = table[order.words[0]], order.verb
    ours, theirs = contest_checks(person, target, verb)
    passes, resists = ours.chance(bool), theirs.chance(bool)
    tie: Fraction = passes * resists + (1 - passes) * (1 - resists)
    win = passes * (1 - resists)
    if verb == INTERROGATE:
        plain = ours.chance(lambda result: result.passed and not result.critical)
        held = theirs.chance(lambda result: result.passed and not result.critical)
        win, tie = plain * (1 - resists), plain * held + (1 - passes) * (1 - resists)
    rows = (
        *ours.itemised(),
        Row(f"His {title(theirs.skill)} {theirs.target} holds", percent(resists)),
        Row(f"Tie: {TALKS[verb].tie.lower()}", percent(tie)),
    )
    bar = (Share("Win", win, "ours"), Share("Tie", tie, "attention"))
    shown = chance_preview(win, f"to win. {TALKS[verb].win}", rows, bar)
    return shown._replace(marks=(Line((person.at, target.at), "heard"),), tag=f"{shown.headline} to win")


TALK_VERBS = [
    Verb(Grammar(f"{verb} guard", "id"), partial(_offers, verb=verb), _accept, preview=_preview) for verb in TALKS
]
