"""The cell between operations: building agents, the prize, and advancement."""

from collections.abc import Iterable
from functools import partial

from skirmish.engine.events import Achieved, Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked, sole
from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, counted, listed, signed
from skirmish.rules.builders import draft_of, fill_in, name_field
from skirmish.systems.psirarchy.calling import uses_of
from skirmish.systems.psirarchy.dial import price_tag
from skirmish.systems.psirarchy.psi import cost_of
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, record
from skirmish.systems.psirarchy.tables import (
    CELL,
    MOST_ORDINARY,
    ORDINARY,
    POWERS,
    PSI_TALENTS,
    STARTING_TALENTS,
    STATS,
    TALENTS,
)

ADVANCEMENT = "advancement"
_STATS = (("TP", "Telepathy"), ("ESP", "Extra-sensory perception"), ("PK", "Psychokinesis"))
_EFFECTS = {power.name: f"{power.stat.upper()}. {power.effect}" for power in POWERS.values()} | {
    name: f"Ordinary. {uses_of(tags)}." for name, tags in ORDINARY.items()
}


def _choices(talents: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, _EFFECTS[name]) for name in talents)


def _prices(table: Op, agent: Figure) -> tuple[Row, ...]:
    rows = (Row(power.name, price_tag(cost_of(table, agent, power, ()))) for power in POWERS.values())
    return (Row("At the base measures", strong=True), *rows)


def _built(agent: Figure, draft: Draft) -> Figure:
    stats = {stat: 0 for stat, _ in _STATS}
    stats[sole(draft, "best")] += 1
    stats[sole(draft, "worst")] -= 1
    tp, esp, pk = stats.values()
    return agent._replace(name=str(draft["name"]), stats=(tp, esp, pk), talents=picked(draft, "talents"))


def _builder(table: Op, agent: Figure) -> PickForm:
    def review(draft: Draft) -> Review:
        after = _built(agent, draft)
        problems = []
        if not after.name.strip():
            problems.append("Give a name")
        if sorted(after.stats) != [-1, 0, 1]:
            problems.append("Choose one stat for +1 and another for −1")
        stats = " · ".join(
            f"{stat.upper()} {signed(value) if value else 0}" for stat, value in zip(STATS, after.stats, strict=True)
        )
        return Review(f"{stats} · {counted(len(after.talents), 'Talent')}", tuple(problems), _prices(table, after))

    worst, _, best = (stat for _, (stat, _) in sorted(zip(agent.stats, _STATS, strict=True)))
    fields = (
        name_field(agent.name, "Stats"),
        Field("best", "The stat at +1", 1, 1, _STATS, "Stats"),
        Field("worst", "The stat at −1", 1, 1, _STATS, "Stats"),
        Field("talents", "Talents", STARTING_TALENTS, 0, _choices(TALENTS), "Talents"),
    )
    draft: Draft = {"name": agent.name, "best": (best,), "worst": (worst,), "talents": agent.talents[:STARTING_TALENTS]}
    return PickForm(fields, draft, review)


@STEPS.add("build")
def build(table: Op, who: Id) -> Rule[None]:
    agent = table[who]
    option = Option("build", "Build", "user-plus", "Assign the stats, and choose Talents.", _builder(table, agent))
    prompt, otherwise = f"Build an agent in {agent.name}’s place", f"Keep {agent.name}"
    if draft := (yield from fill_in(option, seat=CELL, figure=who, prompt=prompt, pass_label=otherwise, weighty=True)):
        built = _built(agent, draft)
        table.put(built)
        table.emit(Noted(figure=who, text=f"{built.name} joins the cell", detail=listed(built.talents)))


@STEPS.add("win_the_prize")
def win_the_prize(table: Op) -> None:
    prize, assets = table.setting.prize, table.ledger.assets
    assert prize
    record(
        table,
        phase=ADVANCEMENT,
        lasting=(),
        stalked=False,
        assets=(*(a for a in assets if a.name != prize.name), prize),
    )
    table.emit(Achieved(text="A new Asset", detail=f"The cell wins the {prize.name}."))


def _taught(agent: Figure, draft: Draft) -> Figure:
    return agent._replace(talents=(*agent.talents, *picked(draft, "talent")))


def _lessons(table: Op, agent: Figure, talents: Iterable[str]) -> PickForm | None:
    new = [name for name in talents if name not in agent.talents]

    def review(draft: Draft) -> Review:
        problems = () if sole(draft, "talent") else ("Choose a Talent",)
        return Review(listed(_taught(agent, draft).talents), problems, _prices(table, _taught(agent, draft)))

    return PickForm((Field("talent", "Talent", 1, 1, _choices(new)),), {"talent": (new[0],)}, review) if new else None


def _advancement(table: Op, agent: Figure) -> Choose[Figure]:
    room = sum(name in ORDINARY for name in agent.talents) < MOST_ORDINARY
    psi, ordinary = _lessons(table, agent, PSI_TALENTS), _lessons(table, agent, ORDINARY if room else ())
    option = partial(Option, rash=True)
    options = {
        "awaken": option(
            "awaken", "A psi Talent", "brain", "Choose a power to cost a point less.", psi,
            barred="" if psi else f"{agent.name} has them all",
        ),
        "train": option(
            "train", "An ordinary Talent", "graduation-cap", "Choose a career to draw on once a mission.", ordinary,
            barred="" if ordinary else f"{MOST_ORDINARY} ordinary Talents are the most",
        ),
        "recover": option(
            "recover", "Remove a burn-out", "heart-pulse", "The count goes down. A −1 already taken stays.",
            barred="" if agent.burnouts else f"{agent.name} has no burn-out",
        ),
    }  # fmt: skip

    def accept(order: Order) -> Figure:
        draft = draft_of(options[order.verb], order)
        return agent._replace(burnouts=agent.burnouts - 1) if order.verb == "recover" else _taught(agent, draft)

    return Choose(
        key="advance",
        seat=CELL,
        figure=agent.id,
        prompt=f"What has {agent.name} gained from the mission?",
        verbs=frozenset(options),
        options=lambda: tuple(options.values()),
        accept=accept,
        pass_label="Nothing",
        weighty=True,
    )


@STEPS.add("advance")
def advance(table: Op, who: Id) -> Rule[None]:
    agent = table[who]
    if agent.status not in ("dead", "reserve") and (grown := (yield from choose(_advancement(table, agent)))):
        table.put(grown)
        gain = f"gains the Talent {grown.talents[-1]}" if grown.talents != agent.talents else "sheds a burn-out"
        table.emit(Noted(figure=who, text=f"{agent.name} {gain}"))
