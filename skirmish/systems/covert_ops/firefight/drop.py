"""Being held dead to rights."""

from skirmish.engine.events import Fired
from skirmish.engine.questions import Option, Rule
from skirmish.engine.values import Id
from skirmish.systems.common.state import change, sees
from skirmish.systems.covert_ops.asking import ask
from skirmish.systems.covert_ops.firefight.shooting import bullet_wounds
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, foes
from skirmish.systems.covert_ops.firefight.wounds import surrender
from skirmish.systems.covert_ops.locations import CHEST
from skirmish.systems.covert_ops.people import Person
from skirmish.systems.covert_ops.shots import (
    Mode,
    spend_rounds,
)


def holder_of(table: Fight, person: Person) -> Person | None:
    """Who has someone dead to rights, and can still see him."""
    holders = (foe for foe in foes(table, person) if foe.drop and foe.drop[0] == person.id)
    return next((foe for foe in holders if sees(table, foe.at, person.at)), None)


@STEPS.add("face_the_drop")
def face_the_drop(table: Fight, who: Id) -> Rule[None]:
    person = table[who]
    if not person.standing or not (holder := holder_of(table, person)) or not holder.drop:
        return
    gun, prompt = holder.drop[1], f"{holder.name} has {person.name} dead to rights"
    option = Option("surrender", "Surrender", "flag", "He is out of the fight, unhurt.")
    yields = yield from ask(person.side, who, prompt, option, "Take the bullet", lambda _: True, key="drop")
    change(table, holder.id, drop=None)
    if yields:
        surrender(table, who)
    elif dict(holder.guns).get(gun):
        spend_rounds(table, holder.id, Mode(gun))
        table.emit(Fired(figure=holder.id, target=who, start=holder.at, end=person.at, hit=True))
        table.then(bullet_wounds(holder.id, who, gun, False, 0, CHEST), face_the_drop(who))
