"""The form on which rolled scores and a background become a dossier."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.forms import Draft, Entry, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.scene import Row
from skirmish.engine.values import counted, listed
from skirmish.systems.covert_ops.checks import title
from skirmish.systems.covert_ops.dossier import ABILITIES, BONES, SKILLS, TALENTS, TRAINED_ONLY, Dossier, scores
from skirmish.systems.covert_ops.maneuvers import MANEUVERS, maneuvers_allowed
from skirmish.systems.covert_ops.operatives.rolls import (
    ALERT,
    BACKGROUNDS,
    DIVERSE,
    EXPERIENCED,
    GIFTED,
    QUICK,
    TALENTED,
    TOUGH,
)
from skirmish.systems.covert_ops.people import Person

LONGEST_NAME, HIGHEST_LEVEL, RISE = 24, 6, 5
PLACES = ("highest", "second", "third", "lowest")
AS_ROLLED = "as rolled"
_USES = {
    "str": "BP and Martial Arts. +1 MOV at 65",
    "dex": "Soldier, Thief, Pilot and dodging. +1 MOV and INIT at 65",
    "log": "The five learned skills. +1 INIT at 65",
    "wil": "Leader, intimidating and resisting",
}


class Recruit(NamedTuple):
    """What the dice gave. With `rises` the scores belong to the abilities in order, and a bone raises each by so much.

    Without, they run from highest to lowest and are his to place.
    """

    person: Person
    scores: tuple[int, ...]
    rises: tuple[int, ...]
    backgrounds: tuple[str, ...]
    levels: int


def _key(skill: str) -> str:
    return skill.replace(" ", "-")


def _backgrounds(recruit: Recruit, draft: Draft) -> tuple[str, ...]:
    return recruit.backgrounds if sole(draft, "background") == AS_ROLLED else picked(draft, "background")


def _bones_left(recruit: Recruit, draft: Draft) -> int:
    raised = sum(amount(draft, ability) for ability in ABILITIES) if recruit.rises else len(picked(draft, "raise"))
    return BONES - raised - (sole(draft, "background") != AS_ROLLED)


def _abilities(recruit: Recruit, draft: Draft, backgrounds: tuple[str, ...]) -> tuple[int, int, int, int]:
    if recruit.rises:
        found = [recruit.scores[n] + recruit.rises[n] * amount(draft, name) for n, name in enumerate(ABILITIES)]
    else:
        found = [recruit.scores[PLACES.index(sole(draft, name))] for name in ABILITIES]
        for name in picked(draft, "raise"):
            found[ABILITIES.index(name.lower())] += RISE
    found[found.index(min(found))] -= 5 * (DIVERSE in backgrounds)
    found[ABILITIES.index(sole(draft, "gift").lower())] += 5 * backgrounds.count(GIFTED)
    return (found[0], found[1], found[2], found[3])


def trained(recruit: Recruit, draft: Draft) -> Person:
    backgrounds = _backgrounds(recruit, draft)
    dossier = Dossier(
        _abilities(recruit, draft, backgrounds),
        sole(draft, "primary"),
        sole(draft, "secondary"),
        tuple((skill, level) for skill in SKILLS if (level := amount(draft, _key(skill)))),
        damage_bonus=recruit.person.dossier.damage_bonus,
        maneuvers=picked(draft, "maneuvers"),
        backgrounds=backgrounds,
        talent=sole(draft, "talent") * (TALENTED in backgrounds),
    )
    gains = {"bp": 5 * backgrounds.count(TOUGH), "init": backgrounds.count(ALERT), "mov": backgrounds.count(QUICK)}
    dossier = dossier._replace(given=tuple((name, scores(dossier)[name] + up) for name, up in gains.items() if up))
    bp = scores(dossier)["bp"]
    body = (bp,) * len(recruit.person.body)
    return recruit.person._replace(
        name=str(draft["name"]), dossier=dossier, bp=bp, body=body, bones=_bones_left(recruit, draft)
    )


def _fields(recruit: Recruit) -> Iterator[Field]:
    yield Field("name", "Name", max(LONGEST_NAME, len(recruit.person.name)), 1, page="Abilities", text=True)
    for n, name in enumerate(ABILITIES):
        if recruit.rises:
            label = f"Bones spent on {name.upper()} {recruit.scores[n]}"
            yield Field(name, label, BONES, page="Abilities", note=_USES[name], price=f"+{recruit.rises[n]} each")
        else:
            yield Field(name, name.upper(), 1, 1, tuple((place, "") for place in PLACES), "Abilities", _USES[name])
    abilities = tuple((name.upper(), "") for name in ABILITIES)
    if not recruit.rises:
        yield Field("raise", f"+{RISE}, for a bone each", BONES, 0, abilities, "Abilities")
    rolled = "; ".join(f"{name}: {BACKGROUNDS.get(name, '−5 to the lowest ability')}" for name in recruit.backgrounds)
    others = ((AS_ROLLED, rolled), *BACKGROUNDS.items())
    yield Field("background", "Background", 1, 1, others, "Background", "Any but the one rolled costs a bone.")
    yield Field("gift", "If Gifted", 1, 1, abilities, "Background")
    yield Field("talent", "If Talented", 1, 1, tuple((name, "") for name in TALENTS), "Background")
    skills = tuple((skill, "") for skill in SKILLS)
    yield Field("primary", "Primary skill, +20", 1, 1, skills, "Skills")
    yield Field("secondary", "Secondary skill, +10", 1, 1, skills, "Skills")
    for skill, ability in SKILLS.items():
        note = f"Half {ability.upper()}, +10 a level{'. 0 without one' * (skill in TRAINED_ONLY)}"
        yield Field(_key(skill), title(skill), HIGHEST_LEVEL, page="Levels", note=note)
    earned = "Two for each level of Soldier if it is primary, one if secondary, and otherwise one for two levels."
    yield Field("maneuvers", "Firearm maneuvers", 2 * HIGHEST_LEVEL, 0, tuple(MANEUVERS.items()), "Maneuvers", earned)


def _first_draft(recruit: Recruit) -> Draft:
    """As near to the ready-made operative as the dice allow."""
    was = recruit.person.dossier
    ranked = sorted(ABILITIES, key=lambda name: -scores(was)[name])
    primary = was.primary or next(skill for skill in ("soldier", "thief") if skill != was.secondary)
    secondary = was.secondary or next(skill for skill in ("thief", "soldier") if skill != primary)
    draft: dict[str, Entry] = {name: 0 if recruit.rises else (PLACES[ranked.index(name)],) for name in ABILITIES}
    draft |= {} if recruit.rises else {"raise": ()}
    draft |= dict.fromkeys(map(_key, SKILLS), 0)
    draft[_key(primary)] = min(HIGHEST_LEVEL, (recruit.levels + 1) // 2)
    draft[_key(secondary)] = min(HIGHEST_LEVEL, recruit.levels // 2)
    draft |= {"name": recruit.person.name, "primary": (primary,), "secondary": (secondary,), "maneuvers": ()}
    return draft | {"background": (AS_ROLLED,), "gift": (ranked[0].upper(),), "talent": (TALENTS[0],)}


def _review(recruit: Recruit, draft: Draft) -> Review:
    person = trained(recruit, draft)
    dossier, own = person.dossier, person.scores
    levels = recruit.levels + dossier.backgrounds.count(EXPERIENCED) - sum(level for _, level in dossier.levels)
    ranks = {"primary": dossier.primary == "soldier", "secondary": dossier.secondary == "soldier"}
    maneuvers = maneuvers_allowed(dossier.level("soldier"), **ranks) - len(dossier.maneuvers)
    placed = recruit.rises or len({draft[name] for name in ABILITIES}) == len(ABILITIES)
    left = {"bone": person.bones, "level": levels, "maneuver": maneuvers}
    problems = ["Give each score to one ability"] * (not placed)
    problems += ["The primary and secondary skills must differ"] * (dossier.primary == dossier.secondary)
    problems += [f"That is {counted(-number, what)} too many" for what, number in left.items() if number < 0]
    rows = (
        Row("Abilities" if recruit.rises else f"To place: {', '.join(map(str, recruit.scores))}", strong=True),
        *(Row(name.upper(), str(own[name])) for name in (*ABILITIES, "bp", "init", "mov")),
        Row("Skills", strong=True),
        *(Row(title(skill), str(own[skill])) for skill in SKILLS),
    )
    return Review(f"{listed(counted(max(0, n), what) for what, n in left.items())} left", tuple(problems), rows)


def training_form(recruit: Recruit) -> PickForm:
    return PickForm(tuple(_fields(recruit)), _first_draft(recruit), lambda draft: _review(recruit, draft))
