"""The team from mission to mission: made from a file, built, advanced, and kept afterwards."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.questions import Option, Rule, roll
from skirmish.engine.rolls import D6
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, counted, listed, signed
from skirmish.engine.world import AnyWorld
from skirmish.rules import homemade
from skirmish.rules.builders import dressing, fill_in, look_in, name_field, plain_choices
from skirmish.rules.dice import total_of
from skirmish.rules.parameters import Span, stats_of
from skirmish.rules.rosters import as_seen, as_written, kept_file
from skirmish.rules.schema import Checks
from skirmish.rules.system import CarryOver, Roster, Tuning
from skirmish.rules.verbs import Actor, Asked, Grammar, by_word
from . import book
from .book import AGENTS, ATTRIBUTES, CHAMPION, GENRES, MONEY, NPCS, TEMPLATES, UNARMED
from .file import MOST, CampaignFile, Character, CommonRules, Member, OwnWeaponEntry, TeamFile
from .state import SHARED, Agent, Campaign, Dossier, Game, record

MEDICINE = 2
"""The hit points that a day's rest adds when someone in the team knows medical science."""
DAYS_TO_COOL = 182
"""Half a year's rest takes off a point of Exposure."""
MOST_MEMBERS = 20
"""As many as a team's file can hold."""


def agent_of(who: Id, name: str, side: str, given: Character) -> Agent:
    """With no attributes at all he is a typical civilian in those."""
    stock = NPCS.get(given.npc or "", {})

    def told(key: str, otherwise: Any = None) -> Any:
        own = getattr(given, key)
        return own if own is not None else stock.get(key, otherwise)

    pointman, hacker, thief = (told(attribute, NPCS["civilian"][attribute]) for attribute in ATTRIBUTES)
    dossier = Dossier(
        pointman,
        hacker,
        thief,
        skills=tuple(dict.fromkeys(told("skills", ()))),
        talents=tuple(dict.fromkeys(told("talents", ()))),
        causes=tuple(dict.fromkeys(told("causes", ()) if given.causes or CHAMPION in told("talents", ()) else ())),
        enemy_of=given.enemy_of,
        armor=told("armor", "").removesuffix("none"),
        gear=tuple(dict.fromkeys(told("gear", ()))),
        computer=given.computer,
        advances=given.advances,
        missions=given.missions,
        major=given.major,
        npc=given.npc or "",
        days_cooling=given.days_cooling,
    )
    printed = Dossier(*(stock.get(key, 0) for key in ATTRIBUTES))._replace(armor=stock.get("armor", ""))
    extra_hp, extra_defense = (
        getattr(given, key) - getattr(dossier, key)
        if getattr(given, key) is not None
        else stock.get(key, getattr(printed, key)) - getattr(printed, key)
        for key in ("hp", "defense")
    )
    dossier = dossier._replace(extra_hp=extra_hp, extra_defense=extra_defense)
    weapons = tuple(weapon for weapon in told("weapons", ()) if weapon != UNARMED)
    icon = told("icon", "glasses" if side == AGENTS else "user")
    hp, fate = max(1, dossier.hp - given.wounds), told("fate", dossier.fate)
    return Agent(who, name, side, icon, dossier, hp, fate, weapons, given.exposure, look=given.dress)


def member_data(agent: Agent) -> dict[str, Any]:
    """What a team's file says of him. Whatever follows from the rest is left out."""
    own = agent.dossier
    more = {
        **as_written(own, "skills", "talents", "causes", "enemy_of"),
        "weapons": list(agent.weapons),
        **homemade.kept_abilities(agent),
        **as_written(own, "armor", "gear", "computer"),
        "hp": own.extra_hp and min(999, own.hp),
        "wounds": own.hp - agent.hp,
        "defense": own.extra_defense and min(MOST, max(0, own.defense)),
        "exposure": min(MOST, agent.exposure),
        "days_cooling": own.days_cooling,
        "advances": min(MOST, own.advances),
        "missions": min(MOST, own.missions),
    }
    data = as_written(agent, "name") | as_seen(agent) | as_written(own, *ATTRIBUTES)
    return data | {key: value for key, value in more.items() if value} | {"fate": agent.fate}


def campaign_of(file: CampaignFile, rules: CommonRules, people: Mapping[Id, Agent]) -> Campaign:
    team = tuple(who for who, agent in people.items() if agent.side == AGENTS)
    return Campaign(GENRES[file.genre], team, rules.opposition_bonus, file.build, MONEY + file.requisition)


def group_of(file: CampaignFile) -> tuple[int, ...]:
    usual = GENRES[file.genre].template
    if not usual:
        return (0, 0, 0)
    return (file.team and file.team.group) or file.group or TEMPLATES[usual]


def check_characters(checks: Checks, file: CampaignFile, figures: Iterable[Character]) -> None:
    members = file.team.members if file.team else ()
    for key, characters in ((("figures",), figures), (("team", "members"), members)):
        for number, given in enumerate(characters):
            own = agent_of("", "", AGENTS, given).dossier
            if given.wounds >= own.hp:
                checks.add((*key, number, "wounds"), f"he has {own.hp} hit points, so that would kill him")
            if bool(own.causes) != (CHAMPION in own.talents):
                checks.add((*key, number), 'the talent "champion" and causes = ["justice"] go together')


def arsenal_of(file: CampaignFile) -> tuple[homemade.OwnWeapon[book.Weapon], ...]:
    return homemade.arsenal_of(homemade.defined(file, homemade.WEAPONS), OwnWeaponEntry.weapon)


def _rested(file: CampaignFile, who: Id, member: Member) -> Agent:
    agent, team = agent_of(who, member.name, AGENTS, member), file.team.members if file.team else ()
    abilities = homemade.abilities_of(homemade.defined(file, homemade.ABILITIES))
    agent = homemade.with_named(agent._replace(arsenal=arsenal_of(file)), member.abilities, abilities)
    treated = any(agent_of("", "", AGENTS, each).dossier.knows("medical science") for each in team)
    healed = file.rest_days * (agent.dossier.highest + (MEDICINE if treated else 0))
    cooled, days_over = divmod(agent.dossier.days_cooling + file.rest_days, DAYS_TO_COOL)
    exposure = max(0, agent.exposure - cooled)
    # Days with no Exposure to lose are not saved up against the future.
    dossier = agent.dossier._replace(days_cooling=days_over if exposure else 0)
    return agent._replace(dossier=dossier, hp=min(dossier.hp, agent.hp + healed), exposure=exposure)


def fielded(file: CampaignFile, people: Mapping[Id, Agent]) -> dict[Id, Agent]:
    """A kept team's members take the places of a scenario's agents, in order. Any places left keep their own."""
    members, found = list(file.team.members if file.team else ()), {}
    for agent in people.values():
        if agent.side != AGENTS:
            continue
        agent = _rested(file, agent.id, members.pop(0)) if members else agent
        own = agent.dossier
        more = 0 if own.missions else GENRES[file.genre].advances
        found[agent.id] = agent._replace(dossier=own._replace(advances=own.advances + more))
    return found


def fate_of(file: CampaignFile, agent: Agent) -> str:
    """Why an agent leaves the team; empty if he stays."""
    if agent.status == "dead":
        return "Dead"
    if agent.status == "surrendered":
        return "Captured"
    exposed = GENRES[file.genre].exposure and agent.exposure >= max(1, agent.dossier.most_exposure)
    return "Disavowed" if exposed else ""


def _after(agent: Agent, *, won: bool) -> Agent:
    """Success earns an advancement and a point of Fate. What was revealed is handed back."""
    own = agent.dossier
    for item in agent.revealed:
        agent = agent.without(item)
    agent = agent._replace(dossier=own._replace(missions=own.missions + 1))
    if not won:
        return agent
    fate = agent.fate + 1 if agent.fate < own.fate else agent.fate
    return agent._replace(dossier=agent.dossier._replace(advances=own.advances + 1), fate=fate)


def kept(file: CampaignFile, world: AnyWorld, team: tuple[Id, ...]) -> dict[str, Any] | None:
    """Members for whom the scenario had no place are in the team still."""
    staying = [world.pieces[who] for who in team if not fate_of(file, world.pieces[who])]
    at_home = file.team.members[len(team) :] if file.team else ()
    agents = [_after(agent, won=world.result == AGENTS) for agent in staying]
    agents = [*agents, *(_rested(file, "", member) for member in at_home)][:MOST_MEMBERS]
    own = homemade.kept_tables(agents, (weapon for agent in agents for weapon in agent.weapons), file)
    name = file.team.name if file.team else ""
    # A genre with no group template leaves the team's own as it was.
    template = world.ledger.template if any(world.ledger.template) else file.team and file.team.group
    group = {"group": list(template)} if template else {}
    return kept_file(world, list(map(member_data, agents)), system="pointman", kind="team", name=name, **group, **own)


# Making the team ready: building and equipping agents, choosing a group template, and advancement.

TEAM_FORMS = by_word(
    Grammar("build pointman=5 hacker=2 thief=3 skills=pistols+drive+stealth", "entries?"),
    Grammar("template pointman=1 hacker=8 thief=1", "entries?"),
    Grammar("advance attribute=thief", "entries?"),
)
MOST_GRENADES = 9
"""Ours: the form needs some limit."""
_MEANS = book.TABLES.read("attributes", dict[str, str])


@SHARED.add("make_ready")
def make_ready(table: Game) -> None:
    team = [agent for agent in table.pieces.values() if agent.side == book.AGENTS and agent.standing]
    if table.setting.campaign.building:
        table.then(*(build(agent.id) for agent in team))
        if table.setting.campaign.genre.template:
            table.then(choose_template())
    table.then(*(advance(agent.id) for agent in team if agent.dossier.advances))


def _ask(actor: Actor, verb: str, prompt: str, form: PickForm, icon: str) -> Rule[Draft | None]:
    return fill_in(actor, prompt, Option(verb, prompt, icon, prompt, form), "As written")


@SHARED.add("build")
def build(table: Game, who: Id) -> Rule[None]:
    """A veteran may always keep what he has."""
    agent = table[who]
    money = max(table.setting.campaign.money, cost_of(agent) if agent.dossier.missions else 0)
    prompt = f"{'Equip' if agent.dossier.missions else 'Initiation:'} {agent.name}"
    abilities = table.setting.campaign.abilities
    form = homemade.offering(agent_form(agent, money, table.setting.campaign.needed), agent, abilities)
    if draft := (yield from _ask(agent, "build", prompt, form, "user-plus")):
        table.put(homemade.with_chosen(built(agent, draft), draft, abilities))


@SHARED.add("choose_template")
def choose_template(table: Game) -> Rule[None]:
    form = template_form(table.ledger.group)
    if draft := (yield from _ask(Asked(book.AGENTS, book.AGENTS), "template", "The group template", form, "users")):
        group = tuple(amount(draft, attribute) for attribute in book.ATTRIBUTES)
        record(table, group=group, template=group)


# The forms.


def skill_choices(skills: tuple[str, ...] = tuple(book.SKILLS)) -> tuple[tuple[str, str], ...]:
    """Those with a use on every table come first."""
    notes = {}
    for skill in sorted(skills, key=lambda skill: not book.SKILLS[skill].use):
        attributes, use = book.SKILLS[skill]
        notes[skill] = f"{listed(map(book.title, attributes), 'or')}. {use or 'Tasks for which a scenario names it'}."
    return tuple(notes.items())


def cause_field(page: str, taken: tuple[str, ...] = ()) -> Field:
    return Field("cause", "A Champion’s cause", 1, 0, plain_choices(c for c in book.CAUSES if c not in taken), page)


def cost_of(agent: Agent) -> int:
    own = agent.dossier
    arms = sum(agent.weapon(weapon).cost for weapon in agent.weapons) + (book.ARMOR[own.armor].cost if own.armor else 0)
    return arms + sum(book.GEAR[name].cost for name in own.gear) + book.COMPUTER_COST * own.computer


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
    armor, gear, computer = sole(draft, "armor"), picked(draft, "gear"), amount(draft, "computer")
    own = agent.dossier._replace(armor=armor, gear=gear, computer=computer)
    weapons = picked(draft, "weapons") + (book.GRENADE,) * amount(draft, "grenades")
    agent = agent._replace(dossier=own, weapons=weapons, look=look_in(draft, agent))
    if own.missions:
        return agent
    pointman, hacker, thief = (amount(draft, attribute) for attribute in book.ATTRIBUTES)
    talents = picked(draft, "talent")
    causes = picked(draft, "cause") if book.CHAMPION in talents else ()
    new = Dossier(pointman, hacker, thief, picked(draft, "skills"), talents, causes=causes, enemy_of=own.enemy_of)
    own = new._replace(armor=own.armor, gear=own.gear, computer=own.computer, advances=own.advances)
    return agent._replace(name=str(draft["name"]), dossier=own, hp=own.hp, fate=own.fate)


def _kit_fields(agent: Agent, needed: tuple[str, ...]) -> Iterator[Field]:
    """Gear that has no effect of its own is sold only where it is `needed`, though he may keep what he has."""
    own = {each.name: each.values for each in homemade.on_sale(agent.arsenal, agent.weapons)}
    weapons = tuple(
        (name, f"${kind.cost:,} · {kind.code} · {book.BANDS[kind.band]} · {book.title(kind.skills[-1])}")
        for name, kind in (book.WEAPONS | own).items()
        if name not in (book.UNARMED, book.GRENADE)
    )
    yield Field("weapons", "Weapons", len(weapons), 0, weapons, "Weapons")
    grenade = book.WEAPONS[book.GRENADE]
    note, price = f"{grenade.code} to everyone within Close range", f"${grenade.cost}"
    yield Field("grenades", "Grenades", MOST_GRENADES, page="Weapons", note=note, price=price)
    armor = tuple((name, f"${kind.cost:,} · Defense {signed(kind.bonus)}") for name, kind in book.ARMOR.items())
    yield Field("armor", "Armor", 1, 0, armor, "Gear")
    note = "Its Rating is its damage to a System, and its own Wounds"
    yield Field("computer", "Computer", book.BEST_COMPUTER, page="Gear", note=note, price=f"${book.COMPUTER_COST}")
    wanted = (*needed, *agent.dossier.gear)
    sold = {name: kind for name, kind in book.GEAR.items() if kind.effect != book.FOR_TASKS or name in wanted}
    gear = tuple((name, f"${kind.cost:,} · {kind.effect}") for name, kind in sold.items())
    yield Field("gear", "Gear", len(gear), 0, gear, "Gear")


def _miscount(placed: int, unit: str) -> Iterator[str]:
    if spare := book.LEVELS - placed:
        yield f"{counted(abs(spare), unit)} {'still to place' if spare > 0 else 'too many'}"


def _faults(own: Dossier) -> Iterator[str]:
    yield from _miscount(own.pointman + own.hacker + own.thief, "level")
    if len(own.skills) != book.SKILLS_AT_FIRST:
        yield f"Choose {book.SKILLS_AT_FIRST} skills"
    yield from (f"{book.title(s)} needs {book.title(own.attribute_for(s))} 1" for s in own.skills if not own.knows(s))
    if not own.talents:
        yield "Choose a talent"
    if book.CHAMPION in own.talents and not own.causes:
        yield "Choose the Champion’s cause"


def agent_form(agent: Agent, money: int, needed: tuple[str, ...] = ()) -> PickForm:
    """It opens on the agent as he is written, held to the limits of a new one."""
    own, new = agent.dossier, not agent.dossier.missions
    fields = (
        name_field(agent.name, "Attributes"),
        *(Field(a, book.title(a), book.HIGHEST_AT_FIRST, page="Attributes", note=_MEANS[a]) for a in book.ATTRIBUTES),
        Field("skills", "Skills", book.SKILLS_AT_FIRST, 0, skill_choices(), "Skills"),
        Field("talent", "Talent", 1, 0, tuple(book.TALENTS.items()), "Talent"),
        cause_field("Talent"),
    )
    draft: Draft = {
        "name": agent.name,
        **{attribute: min(book.HIGHEST_AT_FIRST, own.level(attribute)) for attribute in book.ATTRIBUTES},
        "skills": own.skills[: book.SKILLS_AT_FIRST],
        "talent": tuple(talent for talent in own.talents if talent in book.TALENTS)[:1],
        "cause": tuple(cause for cause in own.causes if cause in book.CAUSES)[:1],
        "weapons": tuple(dict.fromkeys(weapon for weapon in agent.weapons if weapon != book.GRENADE)),
        "grenades": min(MOST_GRENADES, agent.weapons.count(book.GRENADE)),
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

    return PickForm((*(fields if new else ()), *_kit_fields(agent, needed)), draft, review, dressing(agent, built))


def template_form(group: tuple[int, ...]) -> PickForm:
    def review(draft: Draft) -> Review:
        problems = tuple(_miscount(sum(amount(draft, attribute) for attribute in book.ATTRIBUTES), "point"))
        rows = (Row(book.title(name), " / ".join(map(str, points))) for name, points in book.TEMPLATES.items())
        return Review(f"{book.LEVELS} points in all", problems, (Row("Usual templates", strong=True), *rows))

    note = "Anyone may add these to a check. They come back with the next mission"
    fields = tuple(Field(attribute, book.title(attribute), book.LEVELS, note=note) for attribute in book.ATTRIBUTES)
    draft = {name: min(book.LEVELS, points) for name, points in zip(book.ATTRIBUTES, group, strict=True)}
    return PickForm(fields, draft, review)


# Advancement, which an agent earns by a successful mission and takes before the next.

FIXED_HP = 3
"""The hit points that may be taken in place of a die."""
HIGHEST = 20
"""The highest level that a team's file can hold."""
ROLLED, FIXED = "roll a die", f"take {FIXED_HP}"
_KINDS = ("attribute", "hp", "skill", "talent")


def with_hp(agent: Agent, more: int) -> Agent:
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
        causes=(*own.causes, *picked(draft, "cause")) if book.CHAMPION in talents else own.causes,
        advances=own.advances - 1,
    )
    agent = agent._replace(dossier=after, hp=agent.hp + after.hp - own.hp, fate=agent.fate + after.fate - own.fate)
    return with_hp(agent, FIXED_HP) if sole(draft, "hp") == FIXED else agent


def _advance_form(agent: Agent) -> PickForm:
    own = agent.dossier
    levels = {attribute: own.level(attribute) for attribute in book.ATTRIBUTES}
    attributes = tuple((name, f"From {level} to {level + 1}") for name, level in levels.items() if level < HIGHEST)
    skills = tuple(skill for skill in book.SKILLS if skill not in own.skills and own.level(own.attribute_for(skill)))
    talents = tuple((name, use) for name, use in book.TALENTS.items() if name == book.CHAMPION or not agent.has(name))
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
        if sole(draft, "talent") == book.CHAMPION and not sole(draft, "cause"):
            problems.append("Choose the Champion’s cause")
        to_take = f"{counted(own.advances, 'advancement')} to take"
        summary = to_take if chosen else f"With none chosen he takes {FIXED_HP} hit points"
        return Review(summary, tuple(problems), tuple(derived_rows(advanced(agent, _or_usual(draft)))))

    return PickForm(tuple(field for field in fields if field.choices), dict.fromkeys((*_KINDS, "cause"), ()), review)


def _or_usual(draft: Draft) -> Draft:
    return draft if any(picked(draft, kind) for kind in _KINDS) else {**draft, "hp": (FIXED,)}


@SHARED.add("advance")
def advance(table: Game, who: Id) -> Rule[None]:
    agent, form = table[who], _advance_form(table[who])
    prompt, otherwise = f"{agent.name} advances", f"Take {FIXED_HP} hit points"
    option = Option("advance", "Advance", "star", f"{prompt}.", form)
    filled = yield from fill_in(agent, prompt, option, otherwise)
    draft = _or_usual(filled or form.draft)
    after = advanced(agent, draft)
    if sole(draft, "hp") == ROLLED:
        prompt = f"{agent.name}’s new hit points"
        die = total_of(D6, "hit points", who, prompt, lambda more: f"{agent.name} gains {counted(more, 'hit point')}")
        after = with_hp(after, (yield from roll(die)))
    else:
        gain = book.title("".join(sole(draft, kind) for kind in _KINDS if kind != "hp")) or f"{FIXED_HP} hit points"
        table.note(who, f"{agent.name} advances: {gain}")
    table.put(after)
    if after.dossier.advances:
        table.then(advance(who))


# The parts that missions and chases both give their clients.

KEEPS_THE_TEAM = CarryOver[Any](
    roster=Roster("team", TeamFile),
    kept=lambda scenario, world: kept(scenario.file, world, scenario.setting.campaign.team),
    caught="surrendered",
)


class TeamTuning(Tuning):
    file: CampaignFile
    stats = stats_of(Span(0, 8), "Pointman", "Hacker", "Thief")
    gifts = "talents"

    def house_rules(self) -> tuple[str, ...]:
        """The genre comes first, with the optional rules that it brings."""
        genre = GENRES[self.file.genre]
        uses: dict[str, object] = {
            "a group template": genre.template,
            "Concealment": genre.concealment,
            "Exposure": genre.exposure,
            f"{genre.advances} advancements to start with": genre.advances,
        }
        return (f"{genre.title}: {listed(rule for rule, used in uses.items() if used)}", *super().house_rules())

    def harder(self, level: int) -> list[str]:
        """Each level against the agents is +1 on every check of the opposition's."""
        return [f"rules.opposition_bonus={max(-10, min(10, self.setting.campaign.bonus + level))}"]
