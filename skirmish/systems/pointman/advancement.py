"""Advancement, which an agent earns by a successful mission and takes before the next."""

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked, sole
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, counted
from skirmish.rules.builders import fill_in
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.builder import cause_field, derived_rows, skill_choices
from skirmish.systems.pointman.state import SHARED, AnyGame
from skirmish.systems.pointman.tables import ATTRIBUTES, CHAMPION, SKILLS, TALENTS, title

FIXED_HP = 3
"""The hit points that may be taken in place of a die."""
HIGHEST = 20
"""The highest level that a team's file can hold."""
ROLLED, FIXED = "roll a die", f"take {FIXED_HP}"
_KINDS = ("attribute", "hp", "skill", "talent")


def _with_hp(agent: Agent, more: int) -> Agent:
    return agent._replace(dossier=agent.dossier._replace(extra_hp=agent.dossier.extra_hp + more), hp=agent.hp + more)


def advanced(agent: Agent, draft: Draft) -> Agent:
    """All but a die for hit points, which is still to be rolled."""
    own, talents = agent.dossier, picked(draft, "talent")
    raised = {attribute: own.level(attribute) + 1 for attribute in picked(draft, "attribute")}
    after = own._replace(
        pointman=raised.get("pointman", own.pointman),
        hacker=raised.get("hacker", own.hacker),
        thief=raised.get("thief", own.thief),
        skills=(*own.skills, *picked(draft, "skill")),
        talents=tuple(dict.fromkeys((*own.talents, *talents))),
        causes=(*own.causes, *picked(draft, "cause")) if CHAMPION in talents else own.causes,
        advances=own.advances - 1,
    )
    agent = agent._replace(dossier=after, hp=agent.hp + after.hp - own.hp, fate=agent.fate + after.fate - own.fate)
    return _with_hp(agent, FIXED_HP) if sole(draft, "hp") == FIXED else agent


def _form(agent: Agent) -> PickForm:
    own = agent.dossier
    attributes = tuple((a, f"From {own.level(a)} to {own.level(a) + 1}") for a in ATTRIBUTES if own.level(a) < HIGHEST)
    skills = tuple(skill for skill in SKILLS if skill not in own.skills and own.level(own.attribute_for(skill)))
    talents = tuple((name, effect) for name, effect in TALENTS.items() if name == CHAMPION or not agent.has(name))
    fields = (
        Field("attribute", "Raise an attribute", 1, 0, attributes, "Attributes"),
        Field("hp", "Gain hit points", 1, 0, ((FIXED, "The sure thing"), (ROLLED, "From 1 to 6")), "Attributes"),
        Field("skill", "Learn a skill", 1, 0, skill_choices(skills), "Skills"),
        Field("talent", "Gain a talent", 1, 0, talents, "Talents"),
        cause_field("Talents", own.causes),
    )

    def review(draft: Draft) -> Review:
        chosen = sum(len(picked(draft, kind)) for kind in _KINDS)
        problems = []
        if chosen > 1:
            problems.append("Choose only one thing")
        if sole(draft, "talent") == CHAMPION and not sole(draft, "cause"):
            problems.append("Choose the Champion’s cause")
        summary = (
            f"{counted(own.advances, 'advancement')} to take"
            if chosen
            else f"With none chosen he takes {FIXED_HP} hit points"
        )
        return Review(summary, tuple(problems), tuple(derived_rows(advanced(agent, _or_usual(draft)))))

    return PickForm(tuple(field for field in fields if field.choices), dict.fromkeys((*_KINDS, "cause"), ()), review)


def _or_usual(draft: Draft) -> Draft:
    return draft if any(picked(draft, kind) for kind in _KINDS) else {**draft, "hp": (FIXED,)}


@SHARED.add("advance")
def advance(table: AnyGame, who: Id) -> Rule[None]:
    agent, form = table[who], _form(table[who])
    prompt, otherwise = f"{agent.name} advances", f"Take {FIXED_HP} hit points"
    option = Option("advance", "Advance", "star", f"{prompt}.", form)
    filled = yield from fill_in(option, seat=agent.side, figure=who, prompt=prompt, pass_label=otherwise)
    draft = _or_usual(filled or form.draft)
    after = advanced(agent, draft)
    if sole(draft, "hp") == ROLLED:
        die = Roll(
            key="hit points",
            figure=who,
            prompt=f"{agent.name}’s new hit points",
            read=lambda total, _: total,
            tell=lambda more: (f"{agent.name} gains {counted(more, 'hit point')}", ""),
        )
        after = _with_hp(after, (yield from roll(die)))
    else:
        gain = title("".join(sole(draft, kind) for kind in _KINDS if kind != "hp")) or f"{FIXED_HP} hit points"
        table.emit(Noted(figure=who, text=f"{agent.name} advances: {gain}"))
    table.put(after)
    if after.dossier.advances:
        table.then(advance(who))
