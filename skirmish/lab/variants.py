"""`--vary KEY=A,B`: the variants that it asks for, and how far each is from the scenario."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import dist, prod
from typing import Any, NamedTuple

from skirmish.files.document import key_of
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.overrides import spelling_of, value_of
from skirmish.files.scenarios.stages import terms_of
from skirmish.rules.schema import fold
from skirmish.rules.stages import LATER

MOST_VARIANTS = 500


class Axis(NamedTuple):
    """A key, and the values that it is to be given."""

    key: str
    values: tuple[Any, ...]

    def change(self, value: Any) -> str:
        bare = isinstance(value, str) and value.isidentifier() and value_of(value) == value
        return f"{self.key}={value if bare else spelling_of(value)}"


def axes_of(given: Iterable[str]) -> list[Axis]:
    axes: dict[str, Axis] = {}
    for text in given:
        key, _, inside = text.partition("=")
        values = value_of(f"[{inside}]")
        if not all(part.strip() for part in key.split(".")) or not isinstance(values, list) or not values:
            raise BadInput(f"--vary {text}: write KEY=A,B, such as rules.guard_sight=8,10,12")
        if key_of(key) in axes:
            raise BadInput(f"--vary {text}: this key is varied twice. Give all its values at once.")
        axes[key_of(key)] = Axis(key.strip(), tuple({repr(value): value for value in values}.values()))
    if (count := prod(len(axis.values) for axis in axes.values())) > MOST_VARIANTS:
        raise BadInput(f"--vary: these make {count:,} variants, and the limit is {MOST_VARIANTS}. Give fewer values.")
    return list(axes.values())


def checked(loaded: Loaded, changes: Sequence[str]) -> Loaded:
    """A scenario with some changes, whose faults are laid at `--vary`."""
    try:
        return loaded.changed(changes)
    except BadInput as error:
        origin = f"--vary {' '.join(changes)}: "
        raise BadInput(*(f"--vary{m[5:]}" if m.startswith("--set ") else origin + m for m in error.messages)) from None


def every_combination(loaded: Loaded, axes: Sequence[Axis]) -> list[tuple[str, ...]]:
    """The `--set`s of each variant. All are checked now, so that a slip is told before any game is played."""
    found = list(product(*([axis.change(value) for value in axis.values] for axis in axes))) if axes else []
    for changes in found:
        checked(loaded, changes)
    return found


def smallest_first(loaded: Loaded, axes: Sequence[Axis]) -> list[tuple[str, ...]]:
    """Every way to change some of the keys or none: the fewest keys first, and then the least distance."""
    options: list[list[tuple[str, float]]] = []
    for axis in axes:
        now = _value_now(loaded, axis.key)
        far = {}
        for place, value in enumerate(axis.values, 1):
            if _substance(checked(loaded, [axis.change(value)])) != _substance(loaded) and value != now:
                far[axis.change(value)] = _distance(now, value) or place
        options.append([("", 0.0), *((change, away / max(far.values())) for change, away in far.items())])
    if (count := prod(map(len, options))) > 8 * MOST_VARIANTS:
        raise BadInput(f"--vary: these make {count:,} combinations, which is too many to search. Vary fewer keys.")
    found = [(tuple(c for c, _ in way if c), sum(away for _, away in way)) for way in product(*options)]
    return [changes for changes, _ in sorted(found, key=lambda way: (len(way[0]), way[1]))]


def _substance(loaded: Loaded) -> list[object]:
    """What its games depend on, however it was spelt."""
    terms = (terms_of(source.document).when for source in loaded.stages[:-1])
    return [*((stage.file, stage.board.plan) for stage in loaded.scenario.stages), *terms]


def _value_now(loaded: Loaded, key: str) -> Any:
    """What a key is set to. None where the scenario does not say."""
    keys, (stage, *later) = [key_of(part) for part in key.split(".")], loaded.scenario.stages
    while later and tuple(keys[:2]) == LATER:
        keys, stage = keys[2:], later.pop(0)
    for parameter in stage.tuning.sliders():
        if parameter.key.split(".") == keys:
            return parameter.value
    value: Any = stage.file.model_dump()
    for part in keys:
        if isinstance(value, list | tuple):
            value = next((v for v in value if isinstance(v, dict) and fold(str(v.get("id"))) == fold(part)), None)
        else:
            value = value.get(part) if isinstance(value, dict) else None
    return value


def _distance(a: Any, b: Any) -> float:
    """How far it is between two numbers or two points; 0 for anything else."""
    try:
        return float(abs(a - b)) if isinstance(a, int | float) else dist(a, b)
    except (TypeError, ValueError):
        return 0.0
