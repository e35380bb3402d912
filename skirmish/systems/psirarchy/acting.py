"""The one question of a figure's go, which is put again after each thing that he does."""

from collections.abc import Iterator
from functools import cache, partial

from skirmish.engine.questions import Choose, Option, Order
from skirmish.engine.values import counted
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Action, Plan, offered
from skirmish.systems.psirarchy import calling, movement
from skirmish.systems.psirarchy.dial import power_options
from skirmish.systems.psirarchy.psi import accept_psi
from skirmish.systems.psirarchy.state import Figure, Op

_ACCEPTS = {verb: action.accept for verb, action in (movement.ACTIONS | calling.ACTIONS).items()} | {"psi": accept_psi}
_VERBS = frozenset(_ACCEPTS)


def _options(table: Op, figure: Figure, actions: dict[str, Action], *, rash: bool) -> Iterator[Option]:
    for verb, action in actions.items():
        for offer in action.offers(table, figure):
            yield from offered(verb, offer, partial(action.accept, table, figure), rash=rash)


def go_question(table: Op, figure: Figure) -> Choose[Plan]:
    seen = cache(lambda: known(table, figure.side))

    def accept(order: Order) -> Plan:
        return _ACCEPTS[order.verb](seen(), figure, order)

    def options() -> tuple[Option, ...]:
        return (
            *_options(seen(), figure, movement.ACTIONS, rash=False),
            *power_options(seen(), figure),
            *_options(seen(), figure, calling.ACTIONS, rash=True),
        )

    question = Choose(
        key="go",
        seat=figure.side,
        figure=figure.id,
        prompt=f"{figure.name}’s go" + f": {counted(figure.points, 'point')}" * figure.psychic,
        verbs=_VERBS,
        options=options,
        accept=accept,
        pass_label="End go",
        routine=True,
    )
    question.forced = figure.moved and figure.acted and all(option.barred for option in options())
    return question
