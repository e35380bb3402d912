"""Reloading, on foot or in a car."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Rule
from skirmish.engine.values import Id, counted
from skirmish.systems.covert_ops.checks import ALWAYS, Check, Ops, action, check_of, count_action, extra_actions
from skirmish.systems.covert_ops.kit import GUNS
from skirmish.systems.covert_ops.maneuvers import SWIFT_LOAD
from skirmish.systems.covert_ops.people import Person, change


def why_no_reload(person: Person) -> str:
    if all(left == person.magazine(gun) for gun, left in person.guns):
        return f"{person.name} has nothing to reload"
    return "" if person.reloads else f"{person.name} has no spare ammunition"


def reload_hint(person: Person) -> str:
    return f"{'An action' if person.knows(SWIFT_LOAD) else 'A DEX check'}. {counted(person.reloads, 'reload')} left."


def reload_check(person: Person) -> Check:
    emptiest = min(person.guns, key=lambda gun: gun[1] / person.magazine(gun[0]))[0]
    load = GUNS[emptiest].loaded_with
    words = (f"fumbles the {load}", f"gets the {load} in")
    return check_of(person, "dex", "reloads", words, extra_actions(person), kind="reload")


def worth_reloading(person: Person, least: int = ALWAYS + 1) -> bool:
    """Whether he can, and either it is his first action or his check comes to `least`."""
    if why_no_reload(person):
        return False
    return person.knows(SWIFT_LOAD) or not person.actions or reload_check(person).target >= least


def reload(table: Ops, who: Id) -> Rule[None]:
    """A step for either system to add."""
    person = table[who]
    if person.knows(SWIFT_LOAD):
        count_action(table, who)
    elif not (yield from action(table, who, reload_check)):
        return
    change(table, who, reloads=person.reloads - 1, guns=tuple((gun, person.magazine(gun)) for gun, _ in person.guns))
    table.emit(Noted(figure=who, text=f"{person.name} reloads"))
