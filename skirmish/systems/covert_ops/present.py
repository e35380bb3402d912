"""What both games show alike: a person's card and facts, and an attack's chances once reactions are allowed for."""

from collections.abc import Iterable
from fractions import Fraction

from skirmish.engine.odds import Decide, Spread
from skirmish.engine.scene import Preview, Row, Share, Sheet, Tone
from skirmish.engine.values import Fact, counted, percent
from skirmish.engine.world import AnyWorld
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.mission.showing import figure_sheet
from skirmish.rules.reactions import Harm, reacting
from skirmish.rules.system import Bot, facts_of
from .book import FULL_METAL
from .checks import Check, title
from .people import Person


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
    return facts_of(person.id, own | {"status": person.status})


def allowing_for(react: Bot, setting: object, side: str) -> Decide:
    """Everyone dodges as `react` would, and the enemies of `side` spend bones so too. Its own rerolls are left out."""
    return reacting(setting, react, but_for=lambda asked: asked.forced or (asked.seat == side and asked.key != "dodge"))


def harm_done(before: Person, after: Spread) -> Harm:
    return Harm.over((harm_in(before, world), share) for world, share in after.worlds)


def harm_in(before: Person, world: AnyWorld) -> Harm:
    """What has come of someone in one world. To be dazzled counts as being hurt."""
    after: Person = world.pieces[before.id]
    changed = (after.bp, after.body, after.stunned) != (before.bp, before.body, before.stunned)
    return Harm(Fraction(changed), Fraction(not after.bp))


def attack_preview(check: Check, target: Person, damage: Row, harm: Harm, unresisted: Harm) -> Preview:
    wounds, falls = percent(harm.hurt), percent(harm.felled)
    rows = [*(row._replace(strong=False) for row in check.itemised()), damage]
    rows.append(Row(f"Falls ({target.bp} BP left)", falls, True))
    if harm != unresisted:
        rows.append(Row("Undodged: hurt / falls", f"{percent(unresisted.hurt)} / {percent(unresisted.felled)}"))
    if target.bones:
        rows.append(Row(f"Has {counted(target.bones, 'bone')}"))
    bar = (Share("Falls", harm.felled, "ours"), Share("Hurt", harm.hurt - harm.felled, "attention"))
    tag = f"{wounds} to wound · {falls} to fell"
    return chance_preview(harm.hurt, f"to wound {target.name}", rows, bar)._replace(tag=tag)
