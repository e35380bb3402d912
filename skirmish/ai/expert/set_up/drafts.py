"""The ways in which a form might be filled in otherwise, found from its fields and its review alone."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from skirmish.engine.forms import Draft, Field, PickForm, amount, picked

NAMED, ALL_IN = "named", "all in"
"""In the names of edits that pick what the scenario names, and of those that raise a score at all others' cost."""
DEEPEST = 4  # How far into a setting names are looked for.


class Edit(NamedTuple):
    """One idea. Its `drafts` are worked out only as they are asked for, and there are none if the form allows none."""

    name: tuple[Hashable, ...]
    drafts: Iterator[Draft]


def names_in(value: Any, depth: int = DEEPEST) -> Iterator[frozenset[str]]:
    """The names that go together in a setting, such as the clothes that pass in some room."""
    if isinstance(value, Mapping):
        parts = list(value.values())
    elif isinstance(value, BaseModel):
        parts = [part for _, part in value]
    elif is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value) if field.compare]
    else:
        parts = list(value) if isinstance(value, tuple) else []
    yield frozenset(part for part in parts if isinstance(part, str))
    for part in parts if depth else ():
        yield from names_in(part, depth - 1)


class Drafting:
    """Varies one draft of a form. `reviews` counts what that has cost. With `trading`, it may give things up."""

    def __init__(self, form: PickForm, draft: Draft, *, trading: bool = True) -> None:
        self.form, self.reviews, self._trading = form, 0, trading
        self._choosing = [field for field in form.fields if field.choices]
        numbers = [field for field in form.fields if not (field.choices or field.text)]
        self._wares = [field for field in numbers if field.price]
        self._scores = [field for field in numbers if not field.price]
        self.draft = self._mended(draft)

    def edits(self, named: Sequence[frozenset[str]]) -> Iterator[Edit]:
        """The likeliest to matter come first."""
        draft = self.draft
        yield Edit(("as it is",), self._first([draft]))
        for wanted in dict.fromkeys(map(self._among, (*named, frozenset[str]().union(*named)))):
            if wanted:
                yield Edit((NAMED, wanted), self._first([self._with_all(wanted)]))
        for field in self._scores:
            donors = [
                each
                for each in self._scores
                if self._trading and each != field and amount(draft, each.key) > each.least
            ]
            yield Edit((field.key, ALL_IN), self._raised(field, donors))
            for donor in donors if donors[1:] else ():
                yield Edit((field.key, donor.key), self._raised(field, [donor]))
        for field in self._wares:
            if amount(draft, field.key) < field.most:
                yield Edit((field.key,), self._first(self._bought(field)))
        for field in self._choosing:
            for name, _ in field.choices:
                if name not in picked(draft, field.key):
                    yield Edit((field.key, name), self._first(self._chosen(field, name)))
        for key, without in self._given_up(draft):
            yield Edit(("without", key), self._first([without]))

    def _problems(self, draft: Draft) -> int:
        self.reviews += 1
        return len(self.form.review(draft).problems)

    def _first(self, drafts: Iterable[Draft]) -> Iterator[Draft]:
        fair = (draft for draft in drafts if self._trading or self._only_adds(draft))
        if allowed := next((draft for draft in fair if not self._problems(draft)), None):
            yield allowed

    def _only_adds(self, draft: Draft) -> bool:
        has_all = all(set(picked(self.draft, field.key)) <= set(picked(draft, field.key)) for field in self._choosing)
        return has_all and all(amount(self.draft, field.key) <= amount(draft, field.key) for field in self._wares)

    def _mended(self, draft: Draft) -> Draft:
        """A figure may be written in a way that the form would not allow, as with points still to place."""
        problems = self._problems(draft)
        while problems and (better := next((d for d in self._filled(draft) if self._problems(d) < problems), None)):
            draft, problems = better, self._problems(better)
        return draft

    def _filled(self, draft: Draft) -> Iterator[Draft]:
        """Ever more of every score, then ever less, then ever more of each kind of choice."""
        for step in (1, -1):
            moved = draft
            while free := [f for f in self._scores if f.least <= amount(moved, f.key) + step <= f.most]:
                for field in free:
                    yield (moved := {**moved, field.key: amount(moved, field.key) + step})
        for field in self._choosing:
            held = picked(draft, field.key)
            new = tuple(name for name, _ in field.choices if name not in held)
            yield from ({**draft, field.key: held + new[: n + 1]} for n in range(min(len(new), field.most - len(held))))

    def _among(self, names: frozenset[str]) -> tuple[tuple[str, str], ...]:
        """The choices that have some names, and are not yet made."""
        found = ((field.key, name) for field in self._choosing for name, _ in field.choices if name in names)
        return tuple((key, name) for key, name in found if name not in picked(self.draft, key))

    def _with_all(self, wanted: Sequence[tuple[str, str]]) -> Draft:
        draft = dict(self.draft)
        for field in self._choosing:
            new = tuple(name for key, name in wanted if key == field.key)
            draft[field.key] = (new + picked(draft, field.key))[: field.most]
        return draft

    def _raised(self, field: Field, donors: Sequence[Field]) -> Iterator[Draft]:
        """A score as high as it can be, and half as much higher, while the highest of the `donors` pays."""
        draft, allowed = dict(self.draft), list[Draft]()
        while amount(draft, field.key) < field.most:
            draft[field.key] = amount(draft, field.key) + 1
            while (problems := self._problems(draft)) and (
                left := [f for f in donors if amount(draft, f.key) > f.least]
            ):
                donor = max(left, key=lambda each: amount(draft, each.key))
                draft[donor.key] = amount(draft, donor.key) - 1
            if problems:
                break
            allowed.append(dict(draft))
        if allowed[1:]:
            yield allowed[-1]
        if allowed:
            yield allowed[(len(allowed) - 1) // 2]

    def _bought(self, field: Field) -> Iterator[Draft]:
        """With any ware that its note names, as a gun's names its rounds. Something else may have to go."""
        draft = dict(self.draft)
        wanted = [other for other in self._wares if other != field and other.label in field.note][:1]
        for each in (field, *wanted):
            draft[each.key] = min(each.most, amount(draft, each.key) + each.step)
        yield draft
        yield from (without for key, without in self._given_up(draft) if self._is_spare(key, field))

    def _chosen(self, field: Field, name: str) -> Iterator[Draft]:
        """A new choice comes first, where it is favoured. Others may have to make way, or be made to go with it."""
        held = picked(self.draft, field.key)
        draft = {**self.draft, field.key: (name, *held)[: field.most]}
        yield draft
        yield from ({**draft, field.key: (name, *held[:n], *held[n + 1 :])} for n in range(len(held)) if field.most > 1)
        others = [other for other in self._choosing if other != field]
        yield from ({**draft, other.key: held} for other in others if picked(draft, other.key) == (name,))
        for other in self._choosing[self._choosing.index(field) + 1 :][:1]:
            if not picked(draft, other.key):
                yield {**draft, other.key: tuple(name for name, _ in other.choices[: other.most])}
        yield from (without for key, without in self._given_up(draft) if self._is_spare(key, field))

    def _is_spare(self, key: tuple[str, str], wanted: Field) -> bool:
        """Whether something is worth trying to give up for a field: a ware that he has, or a choice of this draft's."""
        was, now = self.form.draft[key[0]], self.draft[key[0]]
        return key[0] != wanted.key and (now != was or bool(amount(self.draft, key[0])))

    def _given_up(self, draft: Draft) -> Iterator[tuple[tuple[str, str], Draft]]:
        """The draft without each ware and choice that it has, by the field and the choice."""
        for field in self._wares:
            if amount(draft, field.key) > field.least:
                yield (field.key, ""), {**draft, field.key: field.least}
        for field in self._choosing:
            held = picked(draft, field.key)
            for name in held if len(held) > field.least else ():
                yield (field.key, name), {**draft, field.key: tuple(other for other in held if other != name)}
