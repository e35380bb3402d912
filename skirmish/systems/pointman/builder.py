"""The forms on which an agent is built and equipped, and a group's template is chosen."""

from collections.abc import Iterator

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.scene import Row
from skirmish.engine.values import counted, listed, signed
from skirmish.rules.builders import name_field
from skirmish.systems.pointman.agents import Agent, Dossier
from skirmish.systems.pointman.kit import (
    ARMOR,
    BANDS,
    BEST_COMPUTER,
    COMPUTER_COST,
    GEAR,
    GRENADE,
    UNARMED,
    WEAPONS,
)
from skirmish.systems.pointman.tables import (
    ATTRIBUTES,
    CAUSES,
    CHAMPION,
    HIGHEST_AT_FIRST,
    LEVELS,
    SKILLS,
    SKILLS_AT_FIRST,
    TALENTS,
    TEMPLATES,
    title,
)

MOST_GRENADES = 9
"""Ours: the form needs some limit."""
_MEANS = {
    "pointman": "Fighting, driving and hit points",
    "hacker": "Computers, locks and noticing",
    "thief": "Sneaking, dodging, Fate and concealed items",
}


def skill_choices(skills: tuple[str, ...] = tuple(SKILLS)) -> tuple[tuple[str, str], ...]:
    """Those with a use on every table come first."""
    ranked = sorted(skills, key=lambda skill: not SKILLS[skill].use)
    return tuple(
        (
            skill,
            f"{listed(map(title, SKILLS[skill].attributes), 'or')}. "
            f"{SKILLS[skill].use or 'Tasks for which a scenario names it'}.",
        )
        for skill in ranked
    )


def cause_field(page: str, taken: tuple[str, ...] = ()) -> Field:
    return Field("cause", "A Champion’s cause", 1, 0, tuple((c, "") for c in CAUSES if c not in taken), page)


def cost_of(agent: Agent) -> int:
    own = agent.dossier
    arms = sum(WEAPONS[weapon].cost for weapon in agent.weapons) + (ARMOR[own.armor].cost if own.armor else 0)
    return arms + sum(GEAR[name].cost for name in own.gear) + COMPUTER_COST * own.computer


def derived_rows(agent: Agent) -> list[Row]:
    own = agent.dossier
    return [
        Row("Hit points", str(own.hp)),
        Row("Defense", str(own.defense)),
        Row("Fate", str(agent.fate)),
        Row("Concealed items", str(own.thief)),
        Row("Most Exposure", str(own.most_exposure)),
    ]


def built(agent: Agent, draft: Draft) -> Agent:
    """Only someone who has been on no mission can be changed in anything but his kit."""
    own = agent.dossier._replace(
        armor=sole(draft, "armor"), gear=picked(draft, "gear"), computer=amount(draft, "computer")
    )
    agent = agent._replace(dossier=own, weapons=(*picked(draft, "weapons"), *[GRENADE] * amount(draft, "grenades")))
    if own.missions:
        return agent
    pointman, hacker, thief = (amount(draft, attribute) for attribute in ATTRIBUTES)
    talents = picked(draft, "talent")
    causes = picked(draft, "cause") if CHAMPION in talents else ()
    own = Dossier(
        pointman,
        hacker,
        thief,
        skills=picked(draft, "skills"),
        talents=talents,
        causes=causes,
        enemy_of=own.enemy_of,
        armor=own.armor,
        gear=own.gear,
        computer=own.computer,
        advances=own.advances,
    )
    return agent._replace(name=str(draft["name"]), dossier=own, hp=own.hp, fate=own.fate)


def _kit_fields() -> Iterator[Field]:
    weapons = tuple(
        (name, f"${kind.cost:,} · {kind.code} · {BANDS[kind.band]} · {title(kind.skills[-1])}")
        for name, kind in WEAPONS.items()
        if name not in (UNARMED, GRENADE)
    )
    yield Field("weapons", "Weapons", len(weapons), 0, weapons, "Weapons")
    note, price = f"{WEAPONS[GRENADE].code} to everyone within Close range", f"${WEAPONS[GRENADE].cost}"
    yield Field("grenades", "Grenades", MOST_GRENADES, page="Weapons", note=note, price=price)
    armor = tuple((name, f"${kind.cost:,} · Defense {signed(kind.bonus)}") for name, kind in ARMOR.items())
    yield Field("armor", "Armor", 1, 0, armor, "Gear")
    note = "Its Rating is its damage to a System, and its own Wounds"
    yield Field("computer", "Computer", BEST_COMPUTER, page="Gear", note=note, price=f"${COMPUTER_COST}")
    gear = tuple((name, f"${kind.cost:,} · {kind.effect}") for name, kind in GEAR.items())
    yield Field("gear", "Gear", len(gear), 0, gear, "Gear")


def _faults(own: Dossier) -> Iterator[str]:
    if spare := LEVELS - own.pointman - own.hacker - own.thief:
        yield f"{counted(abs(spare), 'level')} {'still to place' if spare > 0 else 'too many'}"
    if len(own.skills) != SKILLS_AT_FIRST:
        yield f"Choose {SKILLS_AT_FIRST} skills"
    yield from (f"{title(s)} needs {title(own.attribute_for(s))} 1" for s in own.skills if not own.knows(s))
    if not own.talents:
        yield "Choose a talent"
    if CHAMPION in own.talents and not own.causes:
        yield "Choose the Champion’s cause"


def builder(agent: Agent, money: int) -> PickForm:
    """It opens on the agent as he is written, held to the limits of a new one."""
    own, new = agent.dossier, not agent.dossier.missions
    fields = (
        name_field(agent.name, "Attributes"),
        *(Field(a, title(a), HIGHEST_AT_FIRST, page="Attributes", note=_MEANS[a]) for a in ATTRIBUTES),
        Field("skills", "Skills", SKILLS_AT_FIRST, 0, skill_choices(), "Skills"),
        Field("talent", "Talent", 1, 0, tuple(TALENTS.items()), "Talent"),
        cause_field("Talent"),
    )
    draft: Draft = {
        "name": agent.name,
        **{attribute: min(HIGHEST_AT_FIRST, own.level(attribute)) for attribute in ATTRIBUTES},
        "skills": own.skills[:SKILLS_AT_FIRST],
        "talent": tuple(talent for talent in own.talents if talent in TALENTS)[:1],
        "cause": tuple(cause for cause in own.causes if cause in CAUSES)[:1],
        "weapons": tuple(dict.fromkeys(weapon for weapon in agent.weapons if weapon != GRENADE)),
        "grenades": min(MOST_GRENADES, agent.weapons.count(GRENADE)),
        "armor": (own.armor,) if own.armor else (),
        "computer": own.computer,
        "gear": own.gear,
    }

    def review(draft: Draft) -> Review:
        after = built(agent, draft)
        left = money - cost_of(after)
        problems = list(_faults(after.dossier)) if new else []
        if left < 0:
            problems.append(f"That is ${-left:,} too much")
        rows = (Row(after.name, strong=True), *derived_rows(after), Row("Kit", f"${cost_of(after):,}", strong=True))
        return Review(f"${max(0, left):,} left of ${money:,}", tuple(problems), rows)

    return PickForm((*fields, *_kit_fields()) if new else tuple(_kit_fields()), draft, review)


def template_form(group: tuple[int, ...]) -> PickForm:
    def review(draft: Draft) -> Review:
        spare = LEVELS - sum(amount(draft, attribute) for attribute in ATTRIBUTES)
        problem = f"{counted(abs(spare), 'point')} {'still to place' if spare > 0 else 'too many'}"
        rows = (Row(title(name), " / ".join(map(str, points))) for name, points in TEMPLATES.items())
        return Review(
            f"{LEVELS} points in all", (problem,) if spare else (), (Row("Usual templates", strong=True), *rows)
        )

    note = "Anyone may add these to a check. They come back with the next mission"
    fields = tuple(Field(attribute, title(attribute), LEVELS, note=note) for attribute in ATTRIBUTES)
    return PickForm(fields, {name: min(LEVELS, points) for name, points in zip(ATTRIBUTES, group, strict=True)}, review)
