"""The crew from job to job: made from a file, built on a form, hired, dismissed and kept afterwards."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.questions import Option, Order, Rule
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, Point, Refused, counted
from skirmish.rules import homemade
from skirmish.rules.builders import (
    SideOrder,
    ask_side,
    choice_form,
    dressing,
    look_in,
    name_field,
    plain_choices,
    tried,
)
from skirmish.rules.kit import first_given, stocked
from skirmish.rules.mission.state import Thing, active, room_near
from skirmish.rules.mission.views import known
from skirmish.rules.rosters import as_seen, as_written, kept_file
from skirmish.rules.verbs import Grammar, Plan, first_word
from . import book
from .book import CREW
from .combat import squares_for
from .file import MOST_EARNED, MOST_MEMBERS, MOST_ROUNDS, MOST_TOOLS, MOST_WEAPONS, HeistFile, Person, Profile
from .state import STEPS, Figure, Heist, HeistWorld, Setting, police_came

_GENDERS = ("man", "woman")
_SHOWN = ("Light Tool", "Sneak", "Handgun", "Speech", "Clothing", "Trap", "Hacking")
_ALSO = {"body": "Strength, Speed, Health", "mind": "Reaction, Intelligence", "sense": "Stress", "con": "Perception"}

_STARTER = Person(perks=("Cool Head", "Wallflower"), wears=("T-Shirt", "Jeans", "Sneakers"))

MOST_MONEY = 10**9
"""As much as a crew's file can hold."""
_LEARNING = {"Quick Learner": 10, "Professional Resume": 20}
"""The perks that add to the points for a job, in per cent."""


def figure_of(
    who: Id,
    name: str,
    at: Point,
    person: Person,
    *,
    role: str = "",
    usual: Profile | None = None,
    arsenal: tuple[homemade.OwnWeapon[book.Gun], ...] = (),
) -> Figure:
    """With no `ammo` given, each gun has one full load of its first calibre."""

    def given(key: str) -> Any:
        return first_given(key, person, usual)

    defaults = book.ROLES[role].stats if role else (book.BASE_STAT,) * len(book.STATS)
    body, mind, sense, con = (n if given(s) is None else given(s) for s, n in zip(book.STATS, defaults, strict=True))
    weapons, known_guns = given("weapons") or (), book.GUNS | {own.name: own.values for own in arsenal}
    guns = tuple((gun, known_guns[gun].magazine) for gun in weapons if gun in known_guns)
    stock = Counter([*(given("tools") or ()), *(weapon for weapon in weapons if weapon not in known_guns)])
    if (ammo := given("ammo")) is not None:
        stock.update(ammo)
    else:
        for gun, rounds in guns:
            stock[known_guns[gun].calibres[0]] += rounds
    character = book.Character(
        body,
        mind,
        sense,
        con,
        perks=tuple(dict.fromkeys(given("perks") or ())),
        wears=given("wears") or (),
        veteran=person.veteran,
        trained=person.trained or (known_guns[guns[0][0]].calibres[0] if guns else next(iter(book.AMMO))),
        female=person.female,
        points=person.points,
        jobs=person.jobs,
        stock=role == "civilian",
        armor_lost=tuple(person.armor_lost.items()),
        wounds=person.wounds,
    )
    icon = person.icon or (book.ROLES[role].icon if role else "venetian-mask")
    figure = Figure(who, name, CREW, role, icon, at=at, facing=0, character=character, health=0, armor=0)
    return refitted(figure._replace(guns=guns, stock=stocked(stock), look=person.dress, arsenal=arsenal), character)


def refitted(figure: Figure, character: book.Character) -> Figure:
    """Ready for a job, as a character with other stats or clothes. Lost Armor stays lost while its garment is worn."""
    state = book.conditions(character)
    lost = tuple((garment, points) for garment, points in character.armor_lost if garment in state.garments)
    character = character._replace(armor_lost=lost)
    health = _less(state.health, character.wounds)
    return figure._replace(character=character, health=health, armor=book.armor_left(character))


def _less(health: float, wounds: float) -> float:
    """Wounds from elsewhere never keep anyone from staying awake."""
    return max(min(health, book.AWAKE), health - wounds)


def wounded(world: HeistWorld, who: Id, lost: int) -> HeistWorld:
    """A finished job, with one of the crew hurt in its getaway."""
    figure = world.pieces[who]
    return world._replace(pieces={**world.pieces, who: figure._replace(health=_less(figure.health, lost))})


def _new_wounds(file: HeistFile, figure: Figure) -> dict[str, float]:
    """Those that he came with have had a job's time to heal."""
    lost = _less(figure.conditions.health, figure.character.wounds) - figure.health
    return {"wounds": lost} if file.rules.lasting_wounds and lost > 0 else {}


# The form on which a character is built, or spends the points that he has earned.


def spent_on(character: book.Character) -> int:
    return sum(book.points_for(getattr(character, stat)) for stat in book.STATS)


def built(figure: Figure, draft: Draft) -> Figure:
    before = figure.character
    character = before._replace(
        body=amount(draft, "body"),
        mind=amount(draft, "mind"),
        sense=amount(draft, "sense"),
        con=amount(draft, "con"),
        perks=picked(draft, "perks"),
        veteran=picked(draft, "veteran"),
        trained=sole(draft, "trained"),
        female=sole(draft, "gender") == "woman",
    )
    character = character._replace(points=before.points + spent_on(before) - spent_on(character))
    return refitted(figure._replace(name=str(draft["name"]), look=look_in(draft, figure)), character)


def condition_rows(table: Heist, figure: Figure) -> list[Row]:
    state = figure.conditions
    plain = ("endurance", "intelligence", "reaction", "perception")
    raised = [
        Row(f"{stat.title()} {getattr(figure.character, stat)}, {', '.join(map(str, bonuses))}", str(state.stats[stat]))
        for stat in book.STATS
        if (bonuses := book.stat_bonuses(figure.character, stat))
    ]
    return [
        *([Row("Stats, as on the card", strong=True), *raised] if raised else ()),
        Row("Conditions", strong=True),
        Row("Strength", f"{state.strength:g} lb"),
        Row("Speed", f"{state.speed:g} ({counted(squares_for(table, figure), 'square')})"),
        *(Row(name.title(), f"{getattr(state, name):g}") for name in plain),
        Row("Secondary stats", strong=True),
        *(Row(name.title(), f"{getattr(state, name):g}") for name in ("health", "stress")),
        Row("Armor", f"{figure.armor:g}" if figure.armor == state.armor else f"{figure.armor:g} of {state.armor:g}"),
        Row("Fatigue", f"{state.endurance:g}"),
        Row("Skills", strong=True),
        *(Row(skill, str(book.rating(figure.character, skill).value)) for skill in _SHOWN),
    ]


def _faults(before: book.Character, figure: Figure) -> Iterator[str]:
    after, fewest = figure.character, book.PERK_COUNT[0]
    if not figure.name.strip():
        yield "Give a name"
    if after.points < 0:
        yield f"That is {counted(-after.points, 'point')} too many"
    if figure.health < book.AWAKE:
        yield f"With Health under {book.AWAKE} nobody can stay awake"
    if len(after.perks) < fewest and after.perks != before.perks:
        yield f"Choose at least {fewest} perks"
    yield from (f"{a} and {b} cannot be combined" for a, b in book.CONFLICTS if a in after.perks and b in after.perks)
    if "Veteran" in after.perks and len(after.veteran) != 2:
        yield "Choose a Veteran’s two stats"


def builder(table: Heist, figure: Figure) -> PickForm:
    """Only a new character can lower a stat or change his perks."""
    who = figure.character
    new = not who.jobs

    def stat_field(stat: str) -> Field:
        skills = ", ".join([skill for skill, own in book.SKILLS.items() if own.stat == stat][:4])
        least = 0 if new else getattr(who, stat)
        return Field(stat, stat.title(), book.HIGHEST_STAT, least, page="Stats", note=f"{_ALSO[stat]}; {skills}")

    calibres = tuple((name, str(ammo.damage)) for name, ammo in book.AMMO.items())
    perks = tuple((name, perk.effect) for name, perk in book.PERKS.items())
    fields = (
        name_field(figure.name, "Stats"),
        *map(stat_field, book.STATS),
        Field("gender", "Gender", 1, 1, plain_choices(_GENDERS), "Stats"),
    )
    choices = (
        Field("perks", "Perks", book.PERK_COUNT[1], 0, perks, "Perks"),
        Field("veteran", "A Veteran’s two stats", 2, 0, tuple((stat, "+2") for stat in book.STATS), "Perk choices"),
        Field("trained", "The calibre of Weapons Training", 1, 1, calibres, "Perk choices"),
    )

    def review(draft: Draft) -> Review:
        after = built(figure, draft)
        left, perks = after.character.points, after.character.perks
        costs = [
            Row(f"{stat.title()} {amount(draft, stat)}", f"{book.points_for(amount(draft, stat))}")
            for stat in book.STATS
        ]
        rows = (Row("Points spent", strong=True), *costs, *condition_rows(table, after))
        summary = f"{counted(left, 'point')} left · {counted(len(perks), 'perk')}"
        return Review(summary, tuple(_faults(who, after)), rows)

    draft: Draft = {
        "name": figure.name,
        "gender": ("woman" if who.female else "man",),
        **{stat: getattr(who, stat) for stat in book.STATS},
        "perks": who.perks,
        "veteran": who.veteran,
        "trained": (who.trained,),
    }
    form = PickForm((*fields, *choices) if new else fields, draft, review, dressing(figure, built))
    return homemade.offering(form, figure, table.setting.abilities)


def _as_ordered(table: Heist, figure: Figure, words: tuple[str, ...]) -> Figure:
    draft = builder(table, figure).filled(words)
    return homemade.with_chosen(built(figure, draft), draft, table.setting.abilities)


# The questions before the job.


CrewOrder = SideOrder[Heist, Figure | Plan]
"""Its `accept` gives a member as the order leaves him, or the steps that carry the order out."""


def member_named(table: Heist, order: Order) -> Figure:
    figure = table.pieces.get(first_word(order, "one of the crew"))
    if figure is None or figure.side != CREW or not figure.standing:
        raise Refused("Nobody of that name is in the crew")
    return figure


def first_name(figure: Figure) -> str:
    return figure.name.split()[0][:10]


# Choosing the crew.


def _build_offers(table: Heist) -> Iterator[Option]:
    for member in active(table, CREW):
        form = builder(table, member)
        yield Option("build", first_name(member), member.icon, f"Build {member.name}", form, words=(member.id,))


def _accept_build(table: Heist, order: Order) -> Figure:
    return _as_ordered(table, member_named(table, order), order.words[1:])


def _recruit(table: Heist) -> Figure:
    crew, free = active(table, CREW), [who for who in table.setting.recruits if who not in table.pieces]
    if len(crew) >= book.CREW_SIZE[1] or not free:
        raise Refused(f"A crew has at most {book.CREW_SIZE[1]}" if free else "Nobody else will work with you")
    person = _STARTER.model_copy(update={"points": table.setting.plan.points})
    return figure_of(free[0], f"Recruit {len(crew) + 1}", crew[0].at, person, arsenal=table.setting.arsenal)


def _hire_offers(table: Heist) -> Iterator[Option]:
    option = tried(table, Option("hire", "Hire", "user-plus", "Build a new character"), lambda *_: _recruit(table))
    yield option if option.barred else option._replace(pick=builder(table, _recruit(table)))


def _accept_hire(table: Heist, order: Order) -> Figure:
    return _as_ordered(table, _recruit(table), order.words)


def _dismissal(table: Heist) -> PickForm:
    crew, needed = active(table, CREW), {goal.target for goal in table.setting.objectives}
    spare = [member for member in crew if member.id not in needed] or crew

    def review(draft: Draft) -> Review:
        return Review(
            "Their kit stays with them", ("The job needs this member",) if sole(draft, "who") in needed else ()
        )

    field = Field("who", "Who stays at home", 1, 1, tuple((f.id, f.name) for f in crew))
    return PickForm((field,), {"who": (spare[-1].id,)}, review)


def _dismiss_offers(table: Heist) -> Iterator[Option]:
    option = Option("dismiss", "Dismiss", "user-minus", "Leave someone out", _dismissal(table))
    yield tried(table, option, _accept_dismiss)


def _accept_dismiss(table: Heist, order: Order) -> Figure:
    if len(active(table, CREW)) <= book.CREW_SIZE[0]:
        raise Refused(f"A crew has at least {book.CREW_SIZE[0]}")
    return table[sole(_dismissal(table).filled(order.words), "who")]._replace(status="reserve")


def _recall(table: Heist) -> PickForm:
    """Those who wait for a trigger to bring them on are not at home."""
    away = (f for f in table.pieces.values() if f.side == CREW and f.status == "reserve")
    home = tuple((f.id, f.name) for f in away if f.id not in table.setting.awaited)
    return choice_form("who", "Who comes along", home, "With the kit that they have")


def _recall_offers(table: Heist) -> Iterator[Option]:
    if (form := _recall(table)).draft["who"]:
        yield tried(table, Option("recall", "Recall", "user-plus", "Bring someone from home", form), _accept_recall)


def _accept_recall(table: Heist, order: Order) -> Figure:
    who = sole(_recall(table).filled(order.words), "who")
    if not who:
        raise Refused("Nobody of that name is at home")
    if len(active(table, CREW)) >= book.CREW_SIZE[1]:
        raise Refused(f"A crew has at most {book.CREW_SIZE[1]}")
    return table[who]._replace(status="active")


_HIRE = Grammar("hire name=kit body=12 perks=lockpicker+wallflower", "entries?")

HIRING = {
    "build": CrewOrder(Grammar("build ada body=12 mind=8", "id", "entries?"), _build_offers, _accept_build),
    "hire": CrewOrder(_HIRE, _hire_offers, _accept_hire),
    "dismiss": CrewOrder(Grammar("dismiss who=ada", "entries?"), _dismiss_offers, _accept_dismiss),
    "recall": CrewOrder(Grammar("recall who=ada", "entries?"), _recall_offers, _accept_recall),
}


@STEPS.add("pick_crew")
def pick_crew(table: Heist) -> Rule[None]:
    prompt = "Choose the crew: click a name to rebuild that character"
    figure = yield from ask_side(known(table, CREW), CREW, HIRING, "crew", prompt, otherwise="Take this crew")
    if not isinstance(figure, Figure):
        return
    # A newcomer's square is found only now, since someone whom the crew cannot see may be on it.
    if figure.id not in (member.id for member in active(table, CREW)):
        figure = figure._replace(at=room_near(table, figure.at))
    done = "is ready" if figure.standing else "stays at home"
    if figure.id not in table.pieces:
        done = "joins the crew"
    table.put(figure)
    table.note(figure.id, f"{figure.name} {done}")
    table.then(pick_crew())


# What a job leaves.


def still_free(world: HeistWorld) -> list[Figure]:
    """Those who escaped, and those still on their feet if the police never came or the crew won."""
    walks = world.result == CREW or not police_came(world.pieces.values())
    return [f for f in world.pieces.values() if f.side == CREW and (f.status == "escaped" or (f.standing and walks))]


def loot_kept(world: HeistWorld) -> list[Thing]:
    holders = [f.id for f in still_free(world) if f.status == "escaped" or world.result == CREW]
    return [thing for thing in world.ledger.things if thing.holder in holders]


def take_of(world: HeistWorld) -> int:
    return sum(thing.value for thing in loot_kept(world)) // (2 if world.ledger.ditched else 1)


def points_for_job(file: HeistFile, world: HeistWorld, figure: Figure) -> int:
    earned = file.points if world.result == CREW else file.points // 2
    bonus = sum(more for perk, more in _LEARNING.items() if perk in figure.character.perks)
    return earned * (100 + bonus) // 100


def member_data(figure: Figure, points: int, jobs: int = 1) -> dict[str, Any]:
    """A member as a crew's file holds him, with the points and jobs that he has just earned."""
    who = figure.character
    data = as_written(figure, "id", "name") | as_seen(figure) | as_written(who, "female", *book.STATS)
    data |= {"points": min(who.points + points, MOST_EARNED), "jobs": min(who.jobs + jobs, MOST_EARNED)}
    guns = [gun for gun, _ in figure.guns]
    data |= as_written(who, "perks", "wears") | {"weapons": guns[:MOST_WEAPONS]} | homemade.kept_abilities(figure)
    data["tools"] = [name for name, count in figure.stock if name not in book.AMMO for _ in range(count)][:MOST_TOOLS]
    data["ammo"] = {name: min(count, MOST_ROUNDS) for name, count in figure.stock if name in book.AMMO}
    if lost := book.losses(who, figure.armor):
        data["armor_lost"] = lost
    if "Veteran" in who.perks:
        data["veteran"] = list(who.veteran)
    if "Weapons Training" in who.perks:
        data["trained"] = who.trained
    return data


def kept_crew(file: HeistFile, setting: Setting, world: HeistWorld) -> dict[str, Any] | None:
    """Members of a kept crew who stayed at home are in it still, and have earned nothing."""
    members = [
        member_data(figure, points_for_job(file, world, figure)) | _new_wounds(file, figure)
        for figure in still_free(world)
    ]
    at_home = [figure for who in setting.members if (figure := world.pieces[who]).status == "reserve"]
    members += [member_data(figure, 0, jobs=0) for figure in at_home]
    everyone = (*still_free(world), *at_home)
    own = homemade.kept_tables(everyone, (gun for figure in everyone for gun, _ in figure.guns), file)
    name = file.crew.name if file.crew else ""
    money = min(MOST_MONEY, world.ledger.money + take_of(world))
    return kept_file(world, members[:MOST_MEMBERS], system="heist", kind="crew", name=name, money=money, **own)
