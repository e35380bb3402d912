"""Forces: what they cost, the ready-made ones, small changes to them, and those that are kept in files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from skirmish.engine.values import listed
from skirmish.files.document import FORMAT, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import home, library_files, locate
from skirmish.files.storage import made, stem_for, write_with_backup
from skirmish.files.toml_writer import fresh_text
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.skirmishes.books import book_of
from skirmish.rules.schema import Checks, Label, Model, Whole, fold, one_of, suggestion, title_of

MOST_FIGURES = 12
USUAL_POINTS = 100
KEPT_IN = "forces"
_THRIFT = 14
"""How much more it matters that a ready-made force spends its points than that it keeps its mix."""


class Force(NamedTuple):
    """`troops` has a kind for each figure."""

    name: str
    troops: tuple[str, ...]

    @property
    def words(self) -> str:
        return troops_in_words(self.troops)


def troops_in_words(troops: Iterable[str]) -> str:
    return listed(
        f"{title_of(kind)} ×{count}" if count > 1 else title_of(kind) for kind, count in Counter(troops).items()
    )


def points_of(system: str, troops: Iterable[str]) -> int:
    return sum(book_of(system).points[kind] for kind in troops)


def in_order(system: str, troops: Iterable[str]) -> tuple[str, ...]:
    """That of the book's table, so that two forces of the same troops are equal."""
    return tuple(sorted(troops, key=list(book_of(system).troops).index))


class Change(NamedTuple):
    """Some troops who leave a force, and some who join it."""

    leaving: tuple[str, ...]
    joining: tuple[str, ...]

    @property
    def size(self) -> int:
        return max(len(self.leaving), len(self.joining))

    def made_to(self, system: str, troops: tuple[str, ...]) -> tuple[str, ...]:
        return in_order(system, (Counter(troops) - Counter(self.leaving) + Counter(self.joining)).elements())

    @property
    def words(self) -> str:
        """To follow a force's name."""
        if self.leaving and self.joining:
            return f"swaps {troops_in_words(self.leaving)} for {troops_in_words(self.joining)}"
        return f"gains {troops_in_words(self.joining)}" if self.joining else f"loses {troops_in_words(self.leaving)}"


def changes_to(system: str, troops: tuple[str, ...], most: int) -> Iterator[Change]:
    """Each swap of one figure, and each gain or loss of up to `most`."""
    kinds = list(book_of(system).troops)
    yield from (Change((old,), (new,)) for old in dict.fromkeys(troops) for new in kinds if new != old)
    for count in range(1, most + 1):
        if len(troops) + count <= MOST_FIGURES:
            yield from (Change((), joining) for joining in combinations_with_replacement(kinds, count))
        if count < len(troops):
            yield from (Change(leaving, ()) for leaving in dict.fromkeys(combinations(troops, count)))


@lru_cache(64)
def _mustered(system: str, wanted: tuple[str, ...], points: int) -> tuple[str, ...]:
    """The troops that use up some points and are mixed most like those `wanted`. The cheapest kind fills any gap."""
    cheapest = min(book_of(system).points, key=book_of(system).points.__getitem__)
    kinds = in_order(system, {*wanted, cheapest})

    def misfit(troops: tuple[str, ...]) -> float:
        unlike = sum(abs(troops.count(kind) / len(troops) - wanted.count(kind) / len(wanted)) for kind in kinds)
        return unlike + _THRIFT * (1 - points_of(system, troops) / points)

    every = (troops for count in range(MOST_FIGURES) for troops in combinations_with_replacement(kinds, count + 1))
    return min((troops for troops in every if points_of(system, troops) <= points), key=misfit, default=(cheapest,))


def ready_forces(system: str, points: int) -> list[Force]:
    return [Force(name, _mustered(system, tuple(wanted), points)) for name, wanted in book_of(system).ready.items()]


def usual_forces(system: str, points: int) -> tuple[Force, Force]:
    first, second, *_ = ready_forces(system, points)
    return first, second


# Kept forces.


class ForceFile(Model):
    format: Whole
    system: Annotated[str, one_of("system with skirmishes", SYSTEMS)]
    name: Label = ""
    troops: dict[str, Annotated[Whole, Field(ge=0, le=MOST_FIGURES)]]


class KeptForce(NamedTuple):
    """One that cannot be read has an `error`, and is listed so that it is not lost."""

    path: Path
    force: Force
    error: str = ""


def read_force(document: Document, system: str = "") -> Force:
    """It must be for `system`, if that is given."""
    document.check_format()
    file, checks, troops = document.validated(ForceFile), Checks(), list[str]()
    if system and file.system != system:
        checks.add(("system",), f"this force is for {file.system}, and the skirmish is for {system}")
    for name, count in file.troops.items():
        troops += [checks.find(("troops", name), name, book_of(file.system).troops, "kind of troop")] * count
    if not 1 <= len(troops) <= MOST_FIGURES:
        checks.add(("troops",), f"a force has from 1 to {MOST_FIGURES} figures, not {len(troops)}")
    if checks.problems:
        raise document.error(checks.problems)
    return Force(file.name or title_of(Path(document.source).stem), in_order(file.system, troops))


def kept_forces(system: str) -> list[KeptForce]:
    """Those of other systems are left out."""
    found, others = [], {fold(other) for other in SYSTEMS if other != system}
    for name, path in library_files(KEPT_IN).items():
        try:
            document = Document.read(path)
            if fold(str(document.data.get("system"))) not in others:
                found.append(KeptForce(path, read_force(document, system)))
        except BadInput as error:
            found.append(KeptForce(path, Force(title_of(name), ()), error.messages[0]))
    return found


def force_named(system: str, name: str, points: int) -> Force:
    """A force's file, or a kept force, or a ready-made one of so many points."""
    ready = {fold(force.name): force for force in ready_forces(system, points)}
    try:
        path = locate(name, KEPT_IN)
    except BadInput:
        if fold(name) in ready:
            return ready[fold(name)]
        names = [*(force.name for force in ready.values()), *(kept.path.stem for kept in kept_forces(system))]
        raise BadInput(f'There is no file "{name}", and no force of that name. {suggestion(name, names)}') from None
    return read_force(Document.read(path), system)


def place_for(name: str) -> Path:
    """The file for a force of this name, which may be there already."""
    stem = stem_for(name, "force")
    return library_files(KEPT_IN).get(stem) or home() / KEPT_IN / f"{stem}.toml"


def keep_force(system: str, force: Force) -> Path:
    """A different file that was there is kept as a backup."""
    path = place_for(force.name)
    made(path.parent)
    data = {"format": FORMAT, "system": system, "name": force.name, "troops": dict(Counter(force.troops))}
    write_with_backup(path, fresh_text(data).encode(errors="replace"))
    return path
