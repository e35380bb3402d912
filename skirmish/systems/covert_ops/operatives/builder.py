"""The step in which a ready-made operative is replaced by one of the player's own."""

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, sole
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.values import Id
from skirmish.systems.covert_ops.asking import ask
from skirmish.systems.covert_ops.checks import Ops
from skirmish.systems.covert_ops.dossier import ABILITIES
from skirmish.systems.covert_ops.operatives import rolls
from skirmish.systems.covert_ops.operatives.building import FIXED, PRIORITIZED, Building
from skirmish.systems.covert_ops.operatives.outfitting import Quartermaster
from skirmish.systems.covert_ops.operatives.training import Recruit, trained, training_form
from skirmish.systems.covert_ops.people import Person


def build_operative(table: Ops, who: Id) -> Rule[None]:
    """Any system whose pieces are `Person`s can add this to its steps. It reads `table.setting.file.build`."""
    person, building = table[who], table.setting.file.build
    if not (recruit := (yield from _recruit(person, building))):
        return
    form = training_form(recruit)
    option = Option("train", "Dossier", "file-text", "Abilities, background, skills and maneuvers", form)
    person = trained(recruit, (yield from _ask(person, f"{person.name}’s dossier", option, "As offered")) or form.draft)
    stores = Quartermaster(person, building)
    form = stores.form()
    option = Option("outfit", "Outfit", "shopping-bag", "Guns, ammunition and armor", form)
    table.put(stores.outfitted((yield from _ask(person, f"{person.name}’s kit", option, "Pistol only")) or form.draft))
    table.emit(Noted(figure=who, text=f"{person.name} reports for duty"))


def _ask(person: Person, prompt: str, option: Option, otherwise: str) -> Rule[Draft | None]:
    form = option.pick if isinstance(option.pick, PickForm) else PickForm((), {}, lambda _: Review("", ()))
    return ask(person.side, person.id, prompt, option, otherwise, lambda order: form.filled(order.words))


def _priorities(person: Person) -> PickForm:
    names = tuple((name.upper(), "") for name in ABILITIES)
    first, second, *_ = sorted(ABILITIES, key=lambda name: -person.scores[name])
    return PickForm(
        (Field("primary", "Primary, 55 to 79", 1, 1, names), Field("secondary", "Secondary, 45 to 77", 1, 1, names)),
        {"primary": (first.upper(),), "secondary": (second.upper(),)},
        lambda draft: Review(
            "The other two run from 35 to 75", ("Choose two abilities",) * (draft["primary"] == draft["secondary"])
        ),
    )


def _recruit(person: Person, building: Building) -> Rule[Recruit | None]:
    way = building.abilities
    hints = {PRIORITIZED: "Name two abilities, and roll for all four.", FIXED: "Place 65, 60, 55 and 50."}
    hint = hints.get(way, "Roll four scores of 5D+30, and place them.")
    option = Option("build", "Build", "user-plus", hint, _priorities(person) if way == PRIORITIZED else None)
    draft = yield from _ask(person, f"Build an operative in place of {person.name}?", option, "Keep this one")
    if draft is None:
        return None
    scores, rises = list(rolls.FIXED_SCORES) if way == FIXED else [], []
    for ability in ABILITIES * (way != FIXED):
        if way == PRIORITIZED:
            columns = {sole(draft, "primary"): rolls.PRIMARY, sole(draft, "secondary"): rolls.SECONDARY}
            column = columns.get(ability.upper(), rolls.TYPICAL)
            scores.append((yield from roll(rolls.prioritized_score(person, ability, column))))
            rises.append(column[1])
        else:
            scores = sorted([*scores, (yield from roll(rolls.rolled_score(person)))], reverse=True)
    backgrounds = yield from rolls.rolled_backgrounds(person)
    return Recruit(person, tuple(scores), tuple(rises), backgrounds, building.levels)
