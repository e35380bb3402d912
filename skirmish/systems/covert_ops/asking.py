"""The question that has one answer besides passing."""

from collections.abc import Callable
from typing import TypeVar

from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.values import Id

T = TypeVar("T")


def ask(
    seat: str,
    figure: Id,
    prompt: str,
    option: Option,
    otherwise: str,
    accept: Callable[[Order], T],
    *,
    key: str = "",
    forced: bool = False,
) -> Rule[T | None]:
    """`otherwise` is the label of the pass. The key is the option's verb, unless one is given."""
    return choose(
        Choose(
            key=key or option.verb,
            seat=seat,
            figure=figure,
            prompt=prompt,
            verbs=frozenset({option.verb}),
            options=lambda: (option,),
            accept=accept,
            pass_label=otherwise,
            forced=forced,
        )
    )
