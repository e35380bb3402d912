"""The cell between operations: building agents, the prize, advancement, and the file in which it is kept."""

from collections.abc import Iterable, Iterator
from typing import Any

from skirmish.engine.events import Achieved
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked, sole
from skirmish.engine.questions import Option, Order, Rule
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, counted, listed, signed
from skirmish.rules import homemade
from skirmish.rules.builders import draft_of, dressing, fill_in, look_in, name_field
from skirmish.rules.mission.views import known
from skirmish.rules.rosters import as_seen, as_written, kept_file
from skirmish.rules.verbs import Grammar, ask, by_word
from . import book
from .book import CELL, POWERS
from .powers import cost_of, price_tag
from .state import STEPS, Asset, Figure, Op, PsiWorld, record

ADVANCEMENT = "advancement"
"""The phase after a mission is won."""
CELL_GRAMMAR = by_word(
    Grammar("build best=tp worst=pk talents=mind-scan+thief", "entries?"),
    Grammar("awaken talent=dowsing", "entries"),
    Grammar("train talent=thief", "entries"),
    Grammar("recover"),
)
_STATS = (("TP", "Telepathy"), ("ESP", "Extra-sensory perception"), ("PK", "Psychokinesis"))
_EFFECTS = {power.name: f"{power.stat.upper()}. {power.effect}" for power in POWERS.values()}
_EFFECTS |= {name: f"Ordinary. {book.uses_of(tags)}." for name, tags in book.ORDINARY.items()}


def _choices(talents: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, _EFFECTS[name]) for name in talents)


def _prices(table: Op, agent: Figure) -> tuple[Row, ...]:
    rows = (Row(power.name, price_tag(cost_of(table, agent, power, ()))) for power in POWERS.values())
    return (Row("At the base measures", strong=True), *rows)


def built(agent: Figure, draft: Draft) -> Figure:
    stats = {stat: 0 for stat, _ in _STATS}
    stats[sole(draft, "best")] += 1
    stats[sole(draft, "worst")] -= 1
    tp, esp, pk = stats.values()
    agent = agent._replace(name=str(draft["name"]), look=look_in(draft, agent))
    return agent._replace(stats=(tp, esp, pk), talents=picked(draft, "talents"))


def builder(table: Op, agent: Figure) -> PickForm:
    def review(draft: Draft) -> Review:
        after = built(agent, draft)
        able, problems = homemade.with_chosen(after, draft, table.setting.abilities), []
        if not after.name.strip():
            problems.append("Give a name")
        if sorted(after.stats) != [-1, 0, 1]:
            problems.append("Choose one stat for +1 and another for −1")
        values = zip(book.STATS, after.stats, strict=True)
        stats = " · ".join(f"{stat.upper()} {signed(value) if value else 0}" for stat, value in values)
        return Review(f"{stats} · {counted(len(after.talents), 'Talent')}", tuple(problems), _prices(table, able))

    worst, _, best = (stat for _, (stat, _) in sorted(zip(agent.stats, _STATS, strict=True)))
    fields = (
        name_field(agent.name, "Stats"),
        Field("best", "The stat at +1", 1, 1, _STATS, "Stats"),
        Field("worst", "The stat at −1", 1, 1, _STATS, "Stats"),
        Field("talents", "Talents", book.STARTING_TALENTS, 0, _choices(book.TALENTS), "Talents"),
    )
    talents = agent.talents[: book.STARTING_TALENTS]
    draft: Draft = {"name": agent.name, "best": (best,), "worst": (worst,), "talents": talents}
    return homemade.offering(PickForm(fields, draft, review, dressing(agent, built)), agent, table.setting.abilities)


@STEPS.add("build")
def build(table: Op, who: Id) -> Rule[None]:
    agent, seen = table[who], known(table, CELL)
    option = Option("build", "Build", "user-plus", "Assign the stats, and choose Talents.", builder(seen, agent))
    prompt, otherwise = f"Build an agent in {agent.name}’s place", f"Keep {agent.name}"
    if draft := (yield from fill_in(agent, prompt, option, otherwise, weighty=True)):
        made = homemade.with_chosen(built(agent, draft), draft, table.setting.abilities)
        table.put(made)
        table.note(who, f"{made.name} joins the cell", listed(made.talents))


@STEPS.add("win_the_prize")
def win_the_prize(table: Op) -> None:
    prize = table.setting.prize
    assert prize
    others = (asset for asset in table.ledger.assets if asset.name != prize.name)
    record(table, phase=ADVANCEMENT, lasting=(), stalked=False, assets=(*others, prize))
    table.emit(Achieved(text="A new Asset", detail=f"The cell wins the {prize.name}."))


def _taught(agent: Figure, draft: Draft) -> Figure:
    return agent._replace(talents=(*agent.talents, *picked(draft, "talent")))


def _lessons(table: Op, agent: Figure, talents: Iterable[str]) -> PickForm | None:
    new = [name for name in talents if name not in agent.talents]

    def review(draft: Draft) -> Review:
        problems = () if sole(draft, "talent") else ("Choose a Talent",)
        return Review(listed(_taught(agent, draft).talents), problems, _prices(table, _taught(agent, draft)))

    return PickForm((Field("talent", "Talent", 1, 1, _choices(new)),), {"talent": (new[0],)}, review) if new else None


def gains(table: Op, agent: Figure) -> Iterator[Option]:
    psi = _lessons(table, agent, book.PSI_TALENTS)
    barred = "" if psi else f"{agent.name} has them all"
    yield Option("awaken", "A psi Talent", "brain", "Choose a power to cost a point less.", psi, barred=barred)

    room = sum(name in book.ORDINARY for name in agent.talents) < book.MOST_ORDINARY
    career, hint = _lessons(table, agent, book.ORDINARY if room else ()), "Choose a career to draw on once a mission."
    barred = "" if career else f"{book.MOST_ORDINARY} ordinary Talents are the most"
    yield Option("train", "An ordinary Talent", "graduation-cap", hint, career, barred=barred)

    hint = "The count goes down. A −1 already taken stays."
    barred = "" if agent.burnouts else f"{agent.name} has no burn-out"
    yield Option("recover", "Remove a burn-out", "heart-pulse", hint, barred=barred)


def advanced(agent: Figure, verb: str, draft: Draft) -> Figure:
    """With one of his `gains`."""
    return agent._replace(burnouts=agent.burnouts - 1) if verb == "recover" else _taught(agent, draft)


def _advancement(table: Op, agent: Figure) -> Rule[Figure | None]:
    options = {option.verb: option._replace(rash=True) for option in gains(table, agent)}

    def accept(order: Order) -> Figure:
        return advanced(agent, order.verb, draft_of(options[order.verb], order))

    prompt = f"What has {agent.name} gained from the mission?"
    return ask(agent, prompt, *options.values(), accept=accept, otherwise="Nothing", key="advance", weighty=True)


@STEPS.add("advance")
def advance(table: Op, who: Id) -> Rule[None]:
    agent = table[who]
    if agent.status in ("dead", "reserve"):
        return
    if grown := (yield from _advancement(known(table, CELL), agent)):
        table.put(grown)
        gain = f"gains the Talent {grown.talents[-1]}" if grown.talents != agent.talents else "sheds a burn-out"
        table.note(who, f"{agent.name} {gain}")


def members(world: PsiWorld) -> list[Figure]:
    """Those who are still agents. Hits never cost the cell one; only a third burn-out does."""
    return [figure for figure in world.pieces.values() if figure.side == CELL and figure.status != "dead"]


def member_data(agent: Figure) -> dict[str, Any]:
    data = as_written(agent, "id", "name") | as_seen(agent) | dict(zip(book.STATS, agent.stats, strict=True))
    return data | as_written(agent, "talents", "burnouts", "scarred") | homemade.kept_abilities(agent)


def _asset_data(asset: Asset) -> str | dict[str, Any]:
    return asset.name if book.ASSETS.get(asset.name) == asset.tags else {"name": asset.name, "tags": list(asset.tags)}


def kept(world: PsiWorld) -> dict[str, Any] | None:
    """Stress and spent Talents end with the mission, however it went."""
    left = [member_data(agent) for agent in members(world)[: book.LARGEST_CELL]]
    assets = [_asset_data(asset) for asset in world.ledger.assets]
    own = homemade.kept_tables(members(world))
    return kept_file(world, left, system="psirarchy", kind="cell", name=world.ledger.cell, assets=assets, **own)
