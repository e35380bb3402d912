"""The step in which a ready-made operative is replaced by one of the player's own."""

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, sole
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id
from skirmish.rules.builders import fill_in
from skirmish.systems.covert_ops.checks import Ops
from skirmish.systems.covert_ops.dossier import ABILITIES
from skirmish.systems.covert_ops.operatives import rolls
from skirmish.systems.covert_ops.operatives.building import FIXED, PRIORITIZED, Building, Wares
from skirmish.systems.covert_ops.operatives.outfitting import Quartermaster
from skirmish.systems.covert_ops.operatives.training import Recruit, train, training_form
from skirmish.systems.covert_ops.people import Person


def build_operative(table: Ops, who: Id, wares: Wares) -> Rule[None]:
    """For any system whose pieces are `Person`s. It reads the `build` and `figures` of `table.setting.file`."""
    person, building = table[who], table.setting.file.build
    bonus = next(entry.damage_bonus for entry in table.setting.file.figures if entry.id == who)
    if not (recruit := (yield from _recruit(person, building, wares, bonus))):
        return
    form = training_form(recruit)
    option = Option("train", "Dossier", "file-text", "Abilities, background, skills and maneuvers", form)
    draft = yield from _ask(person, f"{person.name}’s dossier", option, "As offered")
    person = yield from train(recruit, draft or form.draft)
    stores = Quartermaster(person, building, wares)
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


def _recruit(person: Person, building: Building, wares: Wares, damage_bonus: int | None) -> Rule[Recruit | None]:
    way = building.abilities
    hints = {PRIORITIZED: "Name two abilities, and roll for all four.", FIXED: "Place 65, 60, 55 and 50."}
    hint = hints.get(way, "Roll four scores of 5D+30, and place them.")
    option = Option("build", "Build", "user-plus", hint, _priorities(person) if way == PRIORITIZED else None)
    draft = yield from _ask(person, f"Build an operative in place of {person.name}?", option, "Keep this one")
    if draft is None:
        return None
    rises: tuple[int, ...] = ()
    dice: list[Roll[int] | None] = [None for _ in ABILITIES]
    if way == PRIORITIZED:
        named = {sole(draft, "primary"): rolls.PRIMARY, sole(draft, "secondary"): rolls.SECONDARY}
        columns = {ability: named.get(ability.upper(), rolls.TYPICAL) for ability in ABILITIES}
        dice = [rolls.prioritized_score(person, ability, column) for ability, column in columns.items()]
        rises = tuple(rise for _, rise in columns.values())
    elif way != FIXED:
        dice = [rolls.rolled_score(person) for _ in ABILITIES]
    scores = list(rolls.FIXED_SCORES) if way == FIXED else []
    for question in filter(None, dice):
        scores.append((yield from roll(question)))
    return Recruit(
        person,
        scores=tuple(scores if rises else sorted(scores, reverse=True)),
        rises=rises,
        rerolls=tuple(dice),
        backgrounds=(yield from rolls.rolled_backgrounds(person)),
        levels=building.levels,
        wares=wares,
        damage_bonus=damage_bonus,
    )
