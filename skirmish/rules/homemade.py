"""A scenario's own weapons and abilities: their entries in its file, and the records that its figures carry.

Every figure carries the whole `arsenal`, so that a weapon means the same in whoever's hands it ends up.
"""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from typing import Annotated, Any, Generic, NamedTuple, Protocol, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from skirmish.engine import forms
from skirmish.engine.forms import Draft, PickForm, picked
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import listed, signed
from skirmish.rules.names import squashed
from skirmish.rules.schema import Checks, Model, Name, Unknown, fold

W = TypeVar("W")
B = TypeVar("B")
E = TypeVar("E", bound=Model)

WEAPONS, ABILITIES = TABLES = ("weapons", "abilities")
"""The keys of the tables that define them, which are also those of the lists that name them."""
Defined = Annotated[dict[Name, E], Field(max_length=50)]

# Names.

_DEFINED: ContextVar[Mapping[str, Iterable[str]]] = ContextVar("defined")


class Defining(Model):
    """A scenario or a roster. While it is being read, the names of its own tables are allowed beside the book's."""

    @model_validator(mode="wrap")
    @classmethod
    def _with_its_own_names(cls, data: Any, read: Callable[[Any], Self]) -> Self:
        tables = {key: data[key] for key in TABLES if isinstance(data, dict) and isinstance(data.get(key), dict)}
        outer = _DEFINED.get({})
        token = _DEFINED.set({key: (*tables.get(key, ()), *outer.get(key, ())) for key in TABLES})
        try:
            return read(data)
        finally:
            _DEFINED.reset(token)


def roster_in(file: Model) -> Any:
    """The kept crew, team or cell that a scenario fields, if any."""
    return next((part for _, part in file if isinstance(part, Defining)), None)


def defined(file: Model, table: str) -> dict[str, Any]:
    """A scenario's own table, and what its roster has brought under other names. Nobody else is offered that."""
    own = dict(getattr(file, table, {}))
    taken, brought = set(map(squashed, own)), getattr(roster_in(file), table, {})
    return own | {k: e.model_copy(update={"offered": False}) for k, e in brought.items() if squashed(k) not in taken}


def spelt(key: str) -> str:
    """The name that a table's key gives, for a book that writes names in small letters."""
    return fold(key).replace("-", " ")


def titled(key: str) -> str:
    """And for one that gives them capitals."""
    return " ".join(word.capitalize() for word in spelt(key).split())


def own_or(table: str, book: AfterValidator, spelling: Callable[[str], str] = spelt) -> AfterValidator:
    """For a field that takes a name from one of the scenario's own `TABLES`, or else one of the book's."""

    def read(name: str) -> str:
        own = {squashed(key): spelling(key) for key in _DEFINED.get({}).get(table, ())}
        try:
            return own.get(squashed(name)) or book.func(name)  # type: ignore[call-arg]
        except Unknown as unknown:
            raise Unknown(unknown.kind, name, (*own.values(), *unknown.known)) from None

    return AfterValidator(read)


def check_names(checks: Checks, table: str, keys: Iterable[str], book: Iterable[str]) -> None:
    """Orders could not tell a name from another that differs only in its spaces."""
    taken = {squashed(name): f'the book already has "{name}"' for name in book}
    for key in keys:
        if fault := taken.get(squashed(key)):
            checks.add((table, key), f"{fault}. Give yours another name")
        taken[squashed(key)] = f'"{spelt(key)}" is defined already'


# Weapons.


class WeaponEntry(Model):
    """A system's entry adds `like`, and an optional key for each value that may be changed."""

    offered: bool = True

    @property
    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in self if value is not None and key not in ("like", "offered")}


class OwnWeapon(NamedTuple, Generic[W]):
    """`about` says in words how it differs from the book's weapon that it is `like`."""

    name: str
    like: str
    values: W
    about: str = ""
    offered: bool = True


def _in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}"
    parts = value if isinstance(value, tuple) else (value,)
    return f"{key} {'/'.join(f'{part:g}' if isinstance(part, float) else str(part) for part in parts)}"


def arsenal_of(
    entries: Mapping[str, Any], made: Callable[[Any], W], spelling: Callable[[str], str] = spelt
) -> tuple[OwnWeapon[W], ...]:
    """`made` gives the values of the weapon that a `WeaponEntry` describes."""
    arsenal = []
    for key, entry in entries.items():
        changes = ", ".join(_in_words(*change) for change in entry.changes.items())
        about = f"Like the {entry.like}{', but ' if changes else ''}{changes}."
        arsenal.append(OwnWeapon(spelling(key), entry.like, made(entry), about, entry.offered))
    return tuple(arsenal)


def values_of(arsenal: Iterable[OwnWeapon[W]], name: str) -> W:
    """Of a weapon that is not the book's."""
    return {own.name: own.values for own in arsenal}[name]


def as_in_the_book(arsenal: Iterable[OwnWeapon[Any]], name: str) -> str:
    """What a weapon counts as: in looks, and in rules that name one."""
    return next((own.like for own in arsenal if own.name == name), name)


def on_sale(arsenal: Iterable[OwnWeapon[W]], held: Iterable[str] = ()) -> list[OwnWeapon[W]]:
    """Those that a builder lists for someone, who may keep whatever he has."""
    held = tuple(held)
    return [own for own in arsenal if own.offered or own.name in held]


# Abilities.

SHOOTING, MELEE, EVASION, SNEAKING, WATCHING = "shooting", "melee", "evasion", "sneaking", "watching"
LOCKS, TERMINALS = "locks", "terminals"


class AbilityEntry(Model):
    """A system's entry adds a whole number for each modifier that it has a use for. More is better for the owner."""

    offered: bool = True

    @property
    def bonuses(self) -> tuple[tuple[str, int], ...]:
        return tuple((key, amount) for key, amount in self if amount and key != "offered")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.bonuses:
            keys = [key for key in type(self).model_fields if key != "offered"]
            raise ValueError(f"it changes nothing. Give a number for {listed(keys, 'or')}")
        return self


class Modifiers(AbilityEntry, Generic[B]):
    """Those of a book that rolls dice for all of these. `B` bounds them."""

    shooting: B | None = None
    melee: B | None = None
    evasion: B | None = None
    sneaking: B | None = None
    watching: B | None = None
    locks: B | None = None
    terminals: B | None = None


class OwnAbility(NamedTuple):
    name: str
    bonuses: tuple[tuple[str, int], ...]
    offered: bool = True

    @property
    def effect(self) -> str:
        """Such as "+1 shooting, −1 melee". A key of three letters or fewer is a stat's initials."""
        return ", ".join(f"{signed(n)} {key if key[3:] else key.upper()}" for key, n in self.bonuses)


class Able(Protocol):
    @property
    def own_abilities(self) -> tuple[OwnAbility, ...]: ...
    def _replace(self, *, own_abilities: tuple[OwnAbility, ...] = ...) -> Self: ...


A = TypeVar("A", bound=Able)


def abilities_of(entries: Mapping[str, AbilityEntry]) -> tuple[OwnAbility, ...]:
    return tuple(OwnAbility(titled(key), entry.bonuses, entry.offered) for key, entry in entries.items())


def with_named(figure: A, names: Iterable[str], abilities: Iterable[OwnAbility]) -> A:
    """With those of some abilities that his entry in a file names."""
    own = tuple(each for each in abilities if spelt(each.name) in names)
    return figure._replace(own_abilities=own) if own else figure


def helping(figure: Able, kind: str) -> tuple[Modifier, ...]:
    """What his abilities add to one kind of roll, each with its reason."""
    if not figure.own_abilities:
        return ()
    return tuple(Modifier(own.name, n) for own in figure.own_abilities for key, n in own.bonuses if key == kind)


def reversed_signs(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """For a number that is to be reached, or a roll that is made against their owner."""
    return tuple([Modifier(reason, -amount) for reason, amount in modifiers])


def hindering(figure: Able, kind: str) -> tuple[Modifier, ...]:
    """What his abilities take off a roll that someone else makes against him."""
    return reversed_signs(helping(figure, kind)) if figure.own_abilities else ()


def bonus_of(figure: Able, kind: str) -> int:
    return sum([modifier.amount for modifier in helping(figure, kind)])


# In a builder.

_KEY = "special"


def offering(form: PickForm, figure: Able, abilities: Iterable[OwnAbility]) -> PickForm:
    """A builder's form, on which he may also choose one of the scenario's abilities, or as many as he has."""
    choices = tuple((own.name, f"{own.effect}.") for own in abilities if own.offered)
    if not choices:
        return form
    held = tuple(own.name for own in figure.own_abilities if own.offered)
    page = "Special" if form.fields[-1].page else ""
    field = forms.Field(_KEY, "Special ability", max(1, len(held)), 0, choices, page)
    return form._replace(fields=(*form.fields, field), draft={**form.draft, _KEY: held})


def with_chosen(figure: A, draft: Draft, abilities: Iterable[OwnAbility]) -> A:
    """As such a form leaves him. He keeps any ability that is not on offer."""
    if _KEY not in draft:
        return figure
    chosen = (own for own in abilities if own.name in picked(draft, _KEY))
    return figure._replace(own_abilities=(*(own for own in figure.own_abilities if not own.offered), *chosen))


# In a roster's file.


def kept_abilities(figure: Able) -> dict[str, list[str]]:
    """A member's key for them, if he has any."""
    return {ABILITIES: [spelt(own.name) for own in figure.own_abilities]} if figure.own_abilities else {}


def kept_tables(figures: Iterable[Able], weapons: Iterable[str] = (), file: Model | None = None) -> dict[str, Any]:
    """The tables that define some members' abilities, and those of their weapons that are not the book's."""
    held, entries = set(map(squashed, weapons)), defined(file, WEAPONS) if file else {}
    tables = {
        WEAPONS: {
            fold(key): entry.model_dump(mode="json", exclude_none=True, exclude={"offered"})
            for key, entry in entries.items()
            if squashed(key) in held
        },
        ABILITIES: {fold(own.name): dict(own.bonuses) for figure in figures for own in figure.own_abilities},
    }
    return {key: table for key, table in tables.items() if table}
