"""A person's card and facts."""

from collections.abc import Iterable

from skirmish.engine.scene import Sheet, Tone
from skirmish.engine.values import Fact, counted
from skirmish.rules.mission.scene import figure_sheet
from skirmish.systems.covert_ops.checks import title
from skirmish.systems.covert_ops.kit import FULL_METAL
from skirmish.systems.covert_ops.people import Person


def sheet_of(person: Person, tone: Tone, shown: tuple[str, ...], state: str = "", more: Iterable[str] = ()) -> Sheet:
    """`more` is kit to list besides his guns and armor."""
    kit = [f"{gun} {left}/{person.magazine(gun)}" for gun, left in person.guns]
    if person.guns:
        kit.append(counted(person.reloads, "reload"))
    if person.ammunition != FULL_METAL:
        kit.append(person.ammunition)
    if person.dr:
        kit.append(f"DR {person.dr}")
    return figure_sheet(
        person,
        tone,
        (person.bp, max(person.bp, person.scores["bp"])),
        stats=((title(name), person.scores[name]) for name in shown),
        traits=[counted(person.bones, "bone") if person.bones or not person.dossier.minor else "Minor NPC"],
        kit=" · ".join((*kit, *more)) or "Unarmed",
        state=state if person.standing else "Out" if person.status == "unconscious" else person.status.title(),
    )


def person_facts(person: Person) -> dict[str, Fact]:
    own: dict[str, Fact] = {**person.scores, "bp": person.bp, "bones": person.bones, "dr": person.dr}
    return {f"{person.id}.{name.replace(' ', '_')}": value for name, value in (own | {"status": person.status}).items()}
