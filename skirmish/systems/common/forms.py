"""Reading a filled-in form."""

from skirmish.engine.questions import Draft


def picked(draft: Draft, key: str) -> tuple[str, ...]:
    value = draft[key]
    return value if isinstance(value, tuple) else ()


def amount(draft: Draft, key: str) -> int:
    value = draft[key]
    return value if isinstance(value, int) else 0


def sole(draft: Draft, key: str) -> str:
    """The one choice made, or nothing."""
    return "".join(picked(draft, key)[:1])
