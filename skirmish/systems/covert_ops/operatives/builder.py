"""The step in which a ready-made operative is replaced by one of the player's own."""

from collections.abc import Mapping
from typing import NamedTuple

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, sole
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id
from skirmish.rules.builders import fill_in
from skirmish.rules.verbs import Grammar, by_word
from skirmish.systems.covert_ops.book import ABILITIES
from skirmish.systems.covert_ops.file import FIXED, PRIORITIZED, Building
from skirmish.systems.covert_ops.operatives.outfitting import Quartermaster
from skirmish.systems.covert_ops.operatives.training import (
    FIXED_SCORES,
    PRIMARY,
    SECONDARY,
    TYPICAL,
    Recruit,
    Wares,
    prioritized_score,
    rolled_backgrounds,
    rolled_score,
    train,
    training_form,
)
from skirmish.systems.covert_ops.people import L, People, Person, S

BUILD_FORMS = by_word(
    Grammar("build primary=dex secondary=log", "entries?"),
    Grammar("train primary=soldier secondary=thief soldier=1", "entries?"),
    Grammar("outfit guns=m1911 armor=leather-jacket", "entries?"),
)


class Recruiting(NamedTuple):
    """A scenario's terms for building its operatives."""

    building: Building
    wares: Wares
    damage_bonuses: Mapping[Id, int | None]
    """As the file gives them."""


def build_operative(table: People[S, L], who: Id, terms: Recruiting) -> Rule[None]:
    person = table[who]
    if not (recruit := (yield from _recruit(person, terms))):
        return
    form = training_form(recruit)
    option = Option("train", "Dossier", "file-text", "Abilities, background, skills and maneuvers", form)
    draft = yield from _ask(person, f"{person.name}’s dossier", option, "As offered")
    person = yield from train(recruit, draft or form.draft)
    stores = Quartermaster(person, terms.building, terms.wares)
    form = stores.form()
    option = Option("outfit", "Outfit", "shopping-bag", "Guns, ammunition and armor", form)
    table.put(stores.outfitted((yield from _ask(person, f"{person.name}’s kit", option, "Pistol only")) or form.draft))
    table.emit(Noted(figure=who, text=f"{person.name} reports for duty"))


def _ask(person: Person, prompt: str, option: Option, otherwise: str) -> Rule[Draft | None]:
    return fill_in(option, seat=person.side, figure=person.id, prompt=prompt, pass_label=otherwise)


def _priorities(person: Person) -> PickForm:
    def review(draft: Draft) -> Review:
        problems = ("Choose two abilities",) if draft["primary"] == draft["secondary"] else ()
        return Review("The other two run from 35 to 75", problems)

    names = tuple((name.upper(), "") for name in ABILITIES)
    first, second, *_ = sorted(ABILITIES, key=lambda name: -person.scores[name])
    return PickForm(
        (Field("primary", "Primary, 55 to 79", 1, 1, names), Field("secondary", "Secondary, 45 to 77", 1, 1, names)),
        {"primary": (first.upper(),), "secondary": (second.upper(),)},
        review,
    )


def _recruit(person: Person, terms: Recruiting) -> Rule[Recruit | None]:
    way = terms.building.abilities
    hints = {PRIORITIZED: "Name two abilities, and roll for all four.", FIXED: "Place 65, 60, 55 and 50."}
    hint = hints.get(way, "Roll four scores of 5D+30, and place them.")
    option = Option("build", "Build", "user-plus", hint, _priorities(person) if way == PRIORITIZED else None)
    draft = yield from _ask(person, f"Build an operative in place of {person.name}?", option, "Keep this one")
    if draft is None:
        return None
    rises: tuple[int, ...] = ()
    dice: list[Roll[int] | None] = [None for _ in ABILITIES]
    if way == PRIORITIZED:
        named = {sole(draft, "primary"): PRIMARY, sole(draft, "secondary"): SECONDARY}
        columns = {ability: named.get(ability.upper(), TYPICAL) for ability in ABILITIES}
        dice = [prioritized_score(person, ability, column) for ability, column in columns.items()]
        rises = tuple(rise for _, rise in columns.values())
    elif way != FIXED:
        dice = [rolled_score(person) for _ in ABILITIES]
    scores = list(FIXED_SCORES) if way == FIXED else []
    for question in filter(None, dice):
        scores.append((yield from roll(question)))
    return Recruit(
        person,
        scores=tuple(scores if rises else sorted(scores, reverse=True)),
        rises=rises,
        rerolls=tuple(dice),
        backgrounds=(yield from rolled_backgrounds(person)),
        levels=terms.building.levels,
        wares=terms.wares,
        damage_bonus=terms.damage_bonuses[person.id],
    )
