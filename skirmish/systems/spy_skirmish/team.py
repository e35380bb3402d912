"""The form on which an Agent is built."""

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked
from skirmish.engine.questions import Option, Rule
from skirmish.engine.values import Id, counted, inches
from skirmish.rules.builders import fill_in
from skirmish.systems.spy_skirmish.grenades import EFFECTS, blast_radius
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import ABILITIES, AGENTS, GRENADES, MOST_WEAPONS, RANKS

STATS = ("cool", "brains", "brawn")

ARMOURY = (
    ("silenced pistol", "Quiet, to 5″."),
    ("silenced smg", "Quiet, to 50″."),
    ("scoped rifle", "Loud, to 200″, and 2 easier to hit with."),
    ("cosh", "Adds 1 in melee."),
)


def builder(table: Spy, agent: Figure) -> PickForm:
    points = table.setting.deployment.points
    abilities = tuple((name, ability.effect) for name, ability in ABILITIES.items() if "agent" in ability.ranks)
    own = tuple((weapon, "His own.") for weapon in dict.fromkeys(agent.weapons) if weapon not in dict(ARMOURY))
    grenades = tuple((kind, f"Within {inches(blast_radius(table, kind))}: each {EFFECTS[kind]}.") for kind in GRENADES)
    fields = (
        *(Field(stat, stat.title(), RANKS["agent"].cap, 1) for stat in STATS),
        Field("abilities", "Abilities", RANKS["agent"].abilities, choices=abilities),
        Field("weapons", "Weapons", MOST_WEAPONS, choices=ARMOURY + own),
        Field("grenades", "Grenade", 1, choices=grenades),
    )

    def review(draft: Draft) -> Review:
        spent = sum(amount(draft, stat) for stat in STATS)
        problems = []
        if spent > points:
            problems.append(f"That is {counted(spent - points, 'point')} too many")
        if {"sex appeal", "debonair"} <= set(picked(draft, "abilities")):
            problems.append("Sex Appeal is a woman’s ability and Debonair a man’s: choose one")
        return Review(f"{spent} of {points} points spent", tuple(problems))

    draft: Draft = {stat: getattr(agent, stat) for stat in STATS}
    kit = {"abilities": agent.abilities, "weapons": agent.weapons, "grenades": agent.grenades[:1]}
    return PickForm(fields, {**draft, **kit}, review)


@STEPS.add("build")
def build(table: Spy, who: Id) -> Rule[None]:
    agent = table[who]
    option = Option("build", "Build", "user", pick=builder(table, agent))
    draft = yield from fill_in(
        option, seat=AGENTS, figure=who, prompt=f"Build {agent.name}", pass_label="Take as written"
    )
    if draft is not None:
        abilities = picked(draft, "abilities")
        female = "sex appeal" in abilities or (agent.female and "debonair" not in abilities)
        cool, brains, brawn = (amount(draft, stat) for stat in STATS)
        change(table, who, cool=cool, brains=brains, brawn=brawn, full_brawn=brawn, abilities=abilities, female=female)
        change(table, who, weapons=picked(draft, "weapons"), grenades=picked(draft, "grenades"))
