"""Getting out of the way of a hit: by a dodge, a turned shoulder or a bone."""

from skirmish.engine.questions import Choose, Option, Rule, choose
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused, counted
from skirmish.systems.covert_ops.checks import Check, Ops, action, check_of, extra_actions, spend_bone, talent
from skirmish.systems.covert_ops.damage import damage_words
from skirmish.systems.covert_ops.dossier import DODGING, half
from skirmish.systems.covert_ops.maneuvers import SHOULDER
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.shots import Mode

DODGED, SHOULDERED = "dodge", "shoulder"


def dodge_check(person: Person, *, bullet: bool = True) -> Check:
    dex = person.scores["dex"]
    parts = (Modifier("A bullet", (half(dex) - dex) * bullet), talent(person, DODGING), extra_actions(person))
    return check_of(person, "dex", "dodges", ("is too slow", "dodges"), *parts, kind=DODGED)


def _shoulder_check(person: Person) -> Check:
    words = ("turns too late", "takes it in the shoulder")
    return check_of(person, "soldier", "turns a shoulder", words, extra_actions(person), kind=SHOULDERED)


def resist(
    table: Ops, who: Id, what: str, *, bullet: bool = True, shoulder: bool = False, only_bones: bool = False
) -> Rule[str]:
    """`DODGED`, `SHOULDERED` or nothing. The question's plan is the check, or True for a bone."""
    person = table[who]
    only_bones = only_bones or person.pain == "overcome"

    def accept(verb: str) -> Check | bool:
        if verb == "bone":
            if not person.bones:
                raise Refused(f"{person.name} has no bones left")
            return True
        if only_bones:
            raise Refused("Only a bone can turn this aside")
        return dodge_check(person, bullet=bullet) if verb == DODGED else _shoulder_check(person)

    def options() -> tuple[Option, ...]:
        cost = "It is an action, so later ones this turn are at −20 more."
        dodge = Option(DODGED, "Dodge", "wind", f"{'Half DEX' if bullet else 'A DEX check'}. {cost}")
        turn = Option(SHOULDERED, "Shoulder", "shield", f"A Soldier check to make it a lesser wound. {cost}")
        bone = Option("bone", "Use a bone", "dices", f"Dodge with no roll. {counted(person.bones, 'bone')} left.")
        return (*[dodge, *[turn] * shoulder] * (not only_bones), *[bone] * bool(person.bones))

    chosen = yield from choose(
        Choose(
            key="dodge",
            seat=person.side,
            figure=who,
            prompt=f"{person.name} is about to be hit by {what}",
            verbs=frozenset({DODGED, "bone", *[SHOULDERED] * shoulder}),
            options=options,
            accept=lambda order: accept(order.verb),
            pass_label="Take the hit",
            forced=only_bones and not person.bones,
        )
    )
    if not isinstance(chosen, Check):
        if chosen:
            spend_bone(table, who, "to dodge")
        return DODGED if chosen else ""
    passed = yield from action(table, who, lambda _: chosen)
    return chosen.kind if passed else ""


def resist_shot(table: Ops, who: Id, shooter: Person, mode: Mode, *, sudden: bool) -> Rule[str]:
    what = f"{shooter.name}’s {mode.gun} ({damage_words(shooter, mode)}){', too fast to dodge' * sudden}"
    return resist(table, who, what, shoulder=table[who].knows(SHOULDER), only_bones=sudden)
