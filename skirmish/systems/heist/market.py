"""The open and black markets, as one form for each member of the crew."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, sole
from skirmish.engine.scene import Row
from skirmish.engine.values import listed, signed
from skirmish.rules.names import squashed
from skirmish.systems.heist.builder import condition_rows
from skirmish.systems.heist.burden import kit_weight
from skirmish.systems.heist.character import armor_of
from skirmish.systems.heist.kit import (
    AMMO,
    AREAS,
    BLACK_MARKET,
    GARMENTS,
    GOODS,
    GUN_STORE,
    GUNS,
    ROCKET,
    STORES,
    STYLES,
    Garment,
    stocked,
    style_and_garment,
)
from skirmish.systems.heist.noticing import flaunted, is_restricted
from skirmish.systems.heist.people import refitted
from skirmish.systems.heist.state import Figure, Heist

OPEN, BLACK = "open", "black"
RESALE = 0.5
HEAVY_ARMOR = 10
"""Armour this good is sold only on the black market."""


class Ware(NamedTuple):
    name: str
    store: str
    price: float
    note: str
    most: int = 1
    step: int = 1


def _wares(table: Heist) -> Iterator[Ware]:
    for name, tool in GOODS.items():
        if tool.store:
            yield Ware(name, tool.store, tool.price, f"{tool.effect} {tool.pounds:g} lb.", 9 if tool.spent else 1)
    for name, gun in GUNS.items():
        banned = is_restricted(table.setting, gun)
        kind = gun.kind.upper() if gun.kind in ("smg", "lmg") else gun.kind
        rates = listed(gun.rates, "or")
        note = f"{gun.size.title()} {kind}, {rates}, holds {gun.magazine} of {listed(gun.calibres, 'or')}"
        note = f"{note.removesuffix('.')}."  # A gauge brings its own full stop.
        note += f" {gun.pounds} lb.{' Restricted here.' * banned}"
        store = BLACK_MARKET if banned or gun.kind == "heavy" else GUN_STORE
        yield Ware(name, store, gun.price, note, 2)
    for name, ammo in AMMO.items():
        heavy = name in (ROCKET, ".70 mm")
        note = f"A round does {ammo.damage}, and weighs {ammo.ounces} oz."
        yield Ware(name, BLACK_MARKET if heavy else GUN_STORE, ammo.price, note, 600, 1 if heavy else 6)


def rate(table: Heist, figure: Figure, store: str) -> float:
    """What haggling and connections make of a price."""
    black = store == BLACK_MARKET
    haggled = dict(table.ledger.prices).get(BLACK if black else OPEN, 100)
    return haggled / 100 * (0.7 if black and "I Know a Guy" in figure.character.perks else 1)


def _store_of(garment: Garment) -> str:
    return BLACK_MARKET if garment.armor >= HEAVY_ARMOR else STORES[0]


def _holdings(figure: Figure) -> dict[str, int]:
    worn = [part for garment in figure.character.wears for part in style_and_garment(garment) if part]
    return {**dict(figure.stock), **Counter(gun for gun, _ in figure.guns), **Counter(worn)}


def bill(table: Heist, before: Figure, after: Figure) -> int:
    """What he sells fetches half, and armour less for what it has lost."""
    lists = {ware.name: (ware.price, ware.store) for ware in _wares(table)}
    lists |= {name: (garment.price, _store_of(garment)) for name, garment in GARMENTS.items()}
    lists |= {name: (style.price, BLACK_MARKET) for name, style in STYLES.items()}
    for name, lost in before.character.armor_lost:
        if whole := armor_of(before.character, name):
            lists[name] = (lists[name][0] * max(0, 1 - lost / whole), lists[name][1])
    had, has, total = _holdings(before), _holdings(after), 0.0
    for name, (price, store) in lists.items():
        more = has.get(name, 0) - had.get(name, 0)
        total += more * price * (rate(table, before, store) if more > 0 else RESALE)
    return ceil(total - 1e-6)


def outfitted(table: Heist, figure: Figure, draft: Draft) -> Figure:
    counts = {**dict(figure.stock), **{ware.name: amount(draft, squashed(ware.name)) for ware in _wares(table)}}
    # Guns keep their order, since an attack uses the first that can reach.
    guns = [gun for gun in dict.fromkeys((*(gun for gun, _ in figure.guns), *GUNS)) for _ in range(counts.pop(gun))]
    wears = (f"{sole(draft, f'{area}-style')} {sole(draft, area)}".strip() for area in AREAS if sole(draft, area))
    figure = figure._replace(guns=tuple((gun, GUNS[gun].magazine) for gun in guns), stock=stocked(counts))
    return refitted(figure, figure.character._replace(wears=tuple(wears)))


def _dollars(price: float) -> str:
    return f"${price:.2f}" if price < 5 else f"${price:,.0f}"


def _described(table: Heist, figure: Figure, name: str) -> str:
    garment = GARMENTS[name]
    gains = [f"{signed(n)} {key.title()}" for key in Garment._fields[3:8] if (n := getattr(garment, key))]
    if lost := dict(figure.character.armor_lost).get(name):
        gains.append(f"yours has lost {lost:g}: sell it, then buy anew")
    passes = any(name in rooms.dress for rooms in table.setting.file.restricted)
    parts = (*gains, garment.effect, "passes for staff here" * passes, "black market" * (garment.armor >= HEAVY_ARMOR))
    return " · ".join(filter(None, (_dollars(garment.price * rate(table, figure, _store_of(garment))), *parts)))


def shop(table: Heist, figure: Figure) -> PickForm:
    held, fields = _holdings(figure), []
    draft: dict[str, int | str | tuple[str, ...]] = {}
    for ware in sorted(_wares(table), key=lambda ware: STORES.index(ware.store)):
        key, price = squashed(ware.name), _dollars(ware.price * rate(table, figure, ware.store))
        draft[key] = have = held.get(ware.name, 0)
        fields.append(Field(key, ware.name, max(ware.most, have), 0, (), ware.store, ware.note, price, ware.step))
    dressed = {
        GARMENTS[garment].area: (style, garment) for style, garment in map(style_and_garment, figure.character.wears)
    }
    black = rate(table, figure, BLACK_MARKET)
    styles = tuple((name, f"{_dollars(style.price * black)} · {style.effect}") for name, style in STYLES.items())
    for area, label in AREAS.items():
        style, worn = dressed.get(area, ("", ""))
        names = [name for name, garment in GARMENTS.items() if garment.area == area and (garment.price or name == worn)]
        fields.append(Field(area, label, 1, 0, tuple((n, _described(table, figure, n)) for n in names), "Clothes"))
        fields.append(Field(f"{area}-style", label, 1, 0, styles, "Styles"))
        draft |= {area: (worn,) * bool(worn), f"{area}-style": (style,) * bool(style)}

    def review(draft: Draft) -> Review:
        after = outfitted(table, figure, draft)
        cost, pounds = bill(table, figure, after), kit_weight(after.character, after.guns, after.stock)
        left = table.ledger.money - cost
        problems = [f"That is ${-left:,} more than the crew has"] * (left < 0)
        bare = [label for area, label in AREAS.items() if sole(draft, f"{area}-style") and not sole(draft, area)]
        problems += [f"A style needs a garment on the {label.lower()}" for label in bare]
        empty = [gun for gun, _ in after.guns if not any(map(after.has, GUNS[gun].calibres))]
        rows = [Row("Kit", strong=True), Row("Bill", f"${cost:,}".replace("$-", "−$"))]
        rows += [
            Row("Load", f"{pounds:.1f} of {after.conditions.carry:g} lb"),
            *(Row(gun, "no rounds") for gun in empty),
        ]
        rows += [Row(gun, "cannot be hidden") for gun in [flaunted(table, after)] if gun]
        return Review(f"${left:,} left", tuple(problems), (*rows, *condition_rows(table, after)))

    return PickForm(tuple(fields), draft, review)
