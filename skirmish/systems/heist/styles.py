"""Activating a Lucky, Bloody or Romantic garment."""

from collections.abc import Iterator

from skirmish.engine.forms import Field, PickForm, Review, sole
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused
from skirmish.rules.verbs import Offer, Plan
from skirmish.systems.heist.character import conditions
from skirmish.systems.heist.kit import STYLES
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, change
from skirmish.systems.heist.tables import FREE, STATS


def _styles(figure: Figure) -> PickForm | None:
    ready = [s for s in dict.fromkeys(figure.conditions.styles) if STYLES[s].gains and s not in figure.spent]
    fields = [Field("style", "Style", 1, 1, tuple((style, STYLES[style].effect) for style in ready))]
    fields += [Field("stat", "Stat, if Lucky", 1, 1, tuple((stat, "") for stat in STATS))] * ("Lucky" in ready)
    draft = {"style": tuple(ready[:1]), "stat": STATS[:1]}
    return PickForm(tuple(fields), draft, lambda _: Review("A free action, once a job", ())) if ready else None


def _style_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if form := _styles(figure):
        yield Offer("Style", "sparkles", "Activate a garment’s style", pick=form)


def _accept_style(table: Heist, figure: Figure, order: Order) -> Plan:
    if not (form := _styles(figure)):
        raise Refused(f"{figure.name} wears no style that can still be activated")
    draft = form.filled(order.words)
    return (activate(figure.id, sole(draft, "style"), sole(draft, "stat")),)


@STEPS.add("activate")
def activate(table: Heist, who: Id, style: str, stat: str) -> Rule[None]:
    figure, gains = table[who], (0, 0, 0, *STYLES[style].gains)
    gain = yield from roll(
        Roll(
            key=f"style {STYLES[style].id}",
            figure=who,
            prompt=f"{figure.name} tries the {style} garment",
            read=lambda total, _: gains[total - 1],
            tell=lambda gain: (f"{figure.name}’s {style} garment gives {f'+{gain}' if gain else 'nothing'}", ""),
            side=figure.side,
        )
    )
    change(table, who, spent=(*figure.spent, style))
    if style == "Lucky":
        lucky = figure.character._replace(luck=(stat, gain))
        # Else a higher Body would leave him short of his full Health, and slowed as if wounded.
        change(table, who, character=lucky, health=figure.health + conditions(lucky).health - figure.conditions.health)
    else:
        change(table, who, boosts=(*figure.boosts, (style, gain)))


ACTIONS = {"activate": Action(FREE, _style_offers, _accept_style)}
