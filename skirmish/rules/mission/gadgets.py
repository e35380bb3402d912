"""Gadgets, which are ours and no book's: what each is, who has one, and what those in use do to the watchers.

None needs a roll or costs an action, but a figure uses only one in a turn. A system takes part with `gadgets` and
`deployed` in its ledger, which are read only if the setting `has_gadgets`. Field names are stored in saves.
"""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from skirmish.engine.values import Id, Path, Point
from skirmish.geometry.plane import nearest_on
from skirmish.rules.mission.stealth import Risk
from skirmish.rules.names import kind_of, squashed
from skirmish.rules.schema import once_each

DART, LASER, GRAPPLE, SMOKE, UNIFORM, CRICKET = "dart", "laser", "grapple", "smoke", "uniform", "cricket"

# Distances are in inches or in squares, as the book measures. Turns count the one in which it is used.
DART_REACH = 6
LINE_REACH = 6
THROW = 10
CLOUD = 3
SMOKE_TURNS = 3
UNIFORM_TURNS = 4
CLOSE_LOOK = 2.5
CHIRP_CARRIES = 12
CHIRP_TURNS = 4
TIMER = 2


class Gadget(NamedTuple):
    name: str
    icon: str
    does: str


GADGETS = {
    DART: Gadget(
        "Dart cigarette",
        "moon",
        f"Once, before the Alarm, it puts an enemy in sight within {DART_REACH}″ to sleep for the rest of the game.",
    ),
    LASER: Gadget("Watch laser", "zap", "Once, it silently cuts the lock of any door, even one that cannot be picked."),
    GRAPPLE: Gadget(
        "Grapple line",
        "anchor",
        f"It takes him up to {LINE_REACH}″ through a window, or over water or a drop, and ends his move. It is kept.",
    ),
    SMOKE: Gadget(
        "Smoke pen",
        "cloud-fog",
        f"Once, before the Alarm, it is thrown up to {THROW}″. "
        f"Watchers and cameras within {CLOUD}″ notice nothing for {SMOKE_TURNS} turns.",
    ),
    UNIFORM: Gadget(
        "Stolen uniform",
        "venetian-mask",
        f"Once, for {UNIFORM_TURNS} turns, nobody notices him from further than {CLOSE_LOOK:g}″. Cameras still do.",
    ),
    CRICKET: Gadget(
        "Clockwork cricket",
        "bug",
        f"Once, it is thrown up to {THROW}″. At once or in {TIMER} turns it chirps, and holds the nearest watcher "
        f"within {CHIRP_CARRIES}″ there for {CHIRP_TURNS} turns.",
    ),
}
"""By the verb that uses each, which is also its name in a file."""

_FULL_NAMES = {squashed(gadget.name): kind for kind, gadget in GADGETS.items()}
Gadgets = Annotated[tuple[Annotated[str, kind_of("gadget", GADGETS, _FULL_NAMES)], ...], AfterValidator(once_each)]
"""The key `gadgets` of a figure."""

Carried = tuple[tuple[Id, str], ...]
"""Each gadget that is yet to be used, after whoever has it."""


class Deployed(NamedTuple):
    """A gadget that was used in some `turn`, and is at work from `begins` until the turn `ends` is over."""

    id: str
    kind: str
    owner: Id
    turn: int
    begins: int
    ends: int
    at: Point
    caught: tuple[Id, ...] = ()
    """Those whom it has blinded."""


def gadgets_of(table: Any, who: Id) -> list[str]:
    return [kind for owner, kind in table.ledger.gadgets if owner == who] if table.setting.has_gadgets else []


def hand_out(table: Any, who: Id, kinds: Iterable[str]) -> None:
    """In place of any that he had."""
    others = (each for each in table.ledger.gadgets if each[0] != who)
    table.ledger = table.ledger._replace(gadgets=(*others, *((who, kind) for kind in kinds)))


def deployed(table: Any) -> tuple[Deployed, ...]:
    found: tuple[Deployed, ...] = table.ledger.deployed if table.setting.has_gadgets else ()
    return found


def at_work(table: Any, kind: str) -> list[Deployed]:
    return [each for each in deployed(table) if each.kind == kind and each.begins <= table.turn <= each.ends]


def is_blinded(table: Any, watcher: Id) -> bool:
    """Of a figure or a camera."""
    return table.setting.has_gadgets and any(watcher in cloud.caught for cloud in at_work(table, SMOKE))


def is_in_uniform(table: Any, who: Id) -> bool:
    return table.setting.has_gadgets and any(each.owner == who for each in at_work(table, UNIFORM))


def is_fooled(table: Any, eye: Point, who: Id, trail: Iterable[tuple[Path, int]]) -> bool:
    """Whether a watcher at `eye` takes a figure for one of the staff, all along his way."""
    return is_in_uniform(table, who) and all(nearest_on(path, eye)[0] > CLOSE_LOOK for path, _ in trail)


def despite_gadgets(table: Any, who: Id, risks: Iterable[Risk]) -> Iterable[Risk]:
    """For a planner: what smoke and a uniform leave of some risks to a figure."""
    if not deployed(table):
        return risks
    left = (risk for risk in risks if not is_blinded(table, risk.who))
    return _from_close_by(table, left) if is_in_uniform(table, who) else left


def _from_close_by(table: Any, risks: Iterable[Risk]) -> Iterator[Risk]:
    for risk in risks:
        if risk.who in table.pieces and (risk.passing or risk.standing):
            yield risk._replace(cone=risk.cone._replace(reach=min(risk.cone.reach, CLOSE_LOOK)))
            if risk.working or risk.finding:
                yield risk._replace(passing=0.0, standing=0.0)
        else:
            yield risk


def gadgets_as_known(ledger: Any, seen: Container[Id], *, owners: bool) -> Any:
    """Under fog their `owners` know only whom they have `seen` blinded, and the others only of smoke in their eyes."""
    if not owners:
        return ledger._replace(gadgets=(), deployed=tuple(each for each in ledger.deployed if each.caught))
    known = (each._replace(caught=tuple(who for who in each.caught if who in seen)) for each in ledger.deployed)
    return ledger._replace(deployed=tuple(known))
