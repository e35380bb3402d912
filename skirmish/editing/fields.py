"""The fields of a form, read from a file's model, so that every system gets its forms without writing any."""

from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel
from pydantic_core import PydanticUndefined

from skirmish.editing.tree import MAP
from skirmish.files.scenarios.maps import MapFile
from skirmish.rules.schema import Bearing, Label, Name, Place, Spot, Text, Unknown
from skirmish.rules.stages import NEXT, Next, possible_sequels
from skirmish.rules.system import System

Kind = Literal[
    "truth", "number", "bearing", "numbers", "spot", "id", "line", "text", "choice", "reference", "list", "table",
    "model",
]  # fmt: skip

_MARKS: tuple[tuple[Any, Kind], ...] = (
    (Spot, "spot"),
    (Name, "id"),
    (Label, "line"),
    (Text, "text"),
    (Bearing, "bearing"),
)
_NO_NAME = "\0"


class Spec(NamedTuple):
    """What a field of a form may hold.

    `inner` describes a list's items or a table's values, and `choices` a table's keys.

    A "reference" is plain text that names something else in the file.
    """

    kind: Kind
    default: Any = None
    required: bool = False
    least: float | None = None
    most: float | None = None
    whole: bool = False
    choices: tuple[str, ...] = ()
    inner: "Spec | None" = None
    model: type[BaseModel] | None = None


def _bound(metadata: tuple[Any, ...], *names: str) -> float | None:
    limits = (limit for item in metadata for limit in getattr(item, "metadata", [item]))
    return next((getattr(limit, name) for limit in limits for name in names if hasattr(limit, name)), None)


def _choices(metadata: tuple[Any, ...]) -> tuple[str, ...]:
    """The names that a field allows. A validator of names tells what it knows when it is given one that it does not."""
    for item in metadata:
        try:
            if isinstance(item, AfterValidator):
                item.func(_NO_NAME)  # type: ignore[call-arg]
        except Unknown as error:
            return error.known
        except ValueError:
            continue
    return ()


def _spec(annotation: Any, metadata: tuple[Any, ...] = ()) -> Spec:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _spec(arguments[0], (*arguments[1:], *metadata))
    if origin in (Union, UnionType):
        return _spec(next(each for each in arguments if each is not NoneType), metadata)
    least, most = _bound(metadata, "ge", "min_length"), _bound(metadata, "le", "max_length")
    if kind := next((kind for mark, kind in _MARKS if any(item is get_args(mark)[-1] for item in metadata)), None):
        return Spec(kind, most=most)
    if origin is tuple and arguments[-1] is not Ellipsis and _spec(arguments[0]).kind == "number":
        return Spec("numbers", least=len(arguments), most=len(arguments))
    if origin is tuple:
        count = None if arguments[-1] is Ellipsis else len(arguments)
        return Spec("list", least=count or least, most=count or most, inner=_spec(arguments[0]))
    if origin is dict:
        return Spec("table", choices=_spec(arguments[0]).choices, inner=_spec(arguments[1]))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Spec("model", model=annotation)
    if annotation in (int, float):
        return Spec("number", least=least, most=most, whole=annotation is int)
    if annotation is bool:
        return Spec("truth")
    choices = arguments if origin is Literal else _choices(metadata)
    return Spec("choice" if choices else "reference", choices=choices)


@cache
def fields_of(model: type[BaseModel]) -> dict[str, Spec]:
    """A model's fields, by their keys."""
    found = {}
    for name, field in model.model_fields.items():
        default = None if field.default is PydanticUndefined else field.default
        found[field.alias or name] = _spec(field.annotation, tuple(field.metadata))._replace(
            default=default, required=field.is_required()
        )
    return found | {"scenario": Spec("reference", required=True)} if model is Next else found


@cache
def top_fields(system: System) -> dict[str, Spec]:
    """The fields at the top of a scenario."""
    extra = {MAP: Spec("model", model=MapFile), NEXT: Spec("model", model=Next)} if system.mapped else {}
    if not possible_sequels(system):
        extra.pop(NEXT, None)
    return fields_of(system.authoring.model) | extra


def spec_at(system: System, place: Place) -> Spec | None:
    """The field at a place in a scenario. None for a key that the format does not have."""
    spec = top_fields(system).get(str(place[0]))
    for key in place[1:]:
        spec = spec and (fields_of(spec.model).get(str(key)) if spec.model else spec.inner)
    return spec


def values_in(system: System, tree: Any, kind: Kind, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every value of one kind, with its place."""
    if not isinstance(tree, dict | list):
        return
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        spec = spec_at(system, here := (*place, key))
        if spec and spec.kind == kind:
            yield here, value
        elif spec and spec.kind in ("list", "table", "model"):
            yield from values_in(system, value, kind, here)


def blank(spec: Spec) -> Any:
    """The least that will do for a new value."""
    if spec.model:
        needed = {key: inner for key, inner in fields_of(spec.model).items() if inner.required and key != "id"}
        return {key: blank(inner) for key, inner in needed.items()}
    values: dict[str, Any] = {
        "truth": True, "number": spec.least or 0, "bearing": 0, "spot": [1, 1], "numbers": [1] * int(spec.least or 0),
        "list": [], "table": {}, "choice": next(iter(spec.choices), ""),
    }  # fmt: skip
    return values.get(spec.kind, "")
