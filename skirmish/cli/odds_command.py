from collections.abc import Collection, Iterable
from pathlib import Path

import click

from skirmish.cli import shared
from skirmish.cli.progress import progress
from skirmish.engine.odds import interval
from skirmish.engine.values import percent
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import read_orders
from skirmish.play.forecast import forecast
from skirmish.play.seats import ORDERS, Orders, seating
from skirmish.rules.schema import fold, named


@click.command("odds")
@click.argument("name", metavar="SCENARIO")
@shared.orders
@click.option("--turns", type=click.IntRange(0, 1000), default=1, show_default=True)
@click.option("--fact", "wanted", multiple=True, metavar="NAME", help="Show this fact; by default, all.")
@shared.game_options
@shared.as_json
def command(
    name: str,
    orders: Path | None,
    turns: int,
    wanted: tuple[str, ...],
    seed: int | None,
    bots: tuple[str, ...],
    changes: tuple[str, ...],
    as_json: bool,
) -> None:
    """The exact odds of a plan."""
    loaded = load_scenario(name, changes)
    scenario = loaded.scenario
    known = scenario.facts(scenario.start)
    # A slip is told before the counting starts, but a thing that is placed during set-up has no facts yet.
    unplaced = {fold(thing) for thing in scenario.ids} - {fold(fact.partition(".")[0]) for fact in known}
    _facts_named([asked for asked in wanted if fold(asked.partition(".")[0]) not in unplaced], known)
    written = Orders(read_orders(orders, scenario) if orders else ())
    with progress() as show:
        found = forecast(loaded, seating(scenario, bots, ORDERS), written, turns, seed or 0, progress=show)
    names = _facts_named(wanted or found.facts, found.facts)
    for line, _, figure, order, reason, chance in found.dropped:
        how_often = "always" if chance == 1 else f"with a chance of {percent(chance)}"
        click.echo(f"warning: {orders}, line {line}: “{figure} {order}” is dropped {how_often}. {reason}.", err=True)
    if (last := max((entry.turn for entry in written.written), default=0)) > turns:
        click.echo(f"note: these odds stop after turn {turns}. For the whole plan, add --turns {last}.", err=True)
    facts = {
        asked: {shared.spelt(value): chance for value, chance in sorted(found.facts[fact].items(), key=lambda v: -v[1])}
        for asked, fact in names.items()
    }
    bounds = {
        fact: {value: interval(int(chance * found.games), found.games) for value, chance in chances.items()}
        for fact, chances in facts.items()
    }
    if as_json:
        document = {"exact": not found.games, "unexplored": str(found.unexplored)}
        document["facts"] = {fact: {value: str(p) for value, p in chances.items()} for fact, chances in facts.items()}
        document["dropped"] = [order._asdict() | {"chance": str(order.chance)} for order in found.dropped]
        shared.print_json(document | ({"games": found.games, "intervals": bounds} if found.games else {}))
        return
    rows = [
        (
            fact if not place else "",
            value,
            percent(chance),
            "–".join(map(percent, bounds[fact][value])) if found.games else str(chance),
        )
        for fact, chances in facts.items()
        if wanted or list(chances) != [shared.spelt(known.get(fact, ""))] or "." not in fact
        for place, (value, chance) in enumerate(chances.items())
    ]
    shared.print_table(("Fact", "Value", "Chance", "95% interval" if found.games else "Exactly"), rows)
    if found.games:
        click.echo(f"Too many branches to count, so these are from {found.games:,} sampled games.")
    if found.unexplored:
        click.echo(f"Endless rerolls leave a chance of {float(found.unexplored):.1e} uncounted.")
    if not wanted:
        click.echo("Facts about figures and doors that cannot change are left out.")


def _facts_named(wanted: Iterable[str], known: Collection[str]) -> dict[str, str]:
    try:
        return {asked: asked if asked in known else named(asked, known, "fact") for asked in wanted}
    except ValueError as error:
        raise BadInput(f"--fact: {error}") from None
