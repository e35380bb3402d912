"""The firearm designer. Each change for the better costs a point of allowance, and each for the worse saves one."""

from collections.abc import Iterator

from skirmish.campaign.book import Errand
from skirmish.campaign.changes import note, pay, shortfall, tell
from skirmish.campaign.state import Campaign
from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked, sole
from skirmish.engine.scene import Row
from skirmish.engine.values import counted, signed
from skirmish.files.document import Data
from skirmish.generator.missions.people import id_for
from skirmish.rules.builders import LONGEST_NAME
from skirmish.rules.homemade import WEAPONS, titled
from skirmish.rules.names import squashed
from skirmish.systems.covert_ops.book import ALIASES, BANDS, BURST_ROUNDS, GUNS, HAND_WEAPONS, Gun
from skirmish.systems.covert_ops.operatives import ISSUED, PRICES, described

BASES = (ISSUED, "Revolver", "Submachine Gun", "Shotgun", "Rifle")
MOST_DESIGNS = 12
FEE = 500
"""For each change, on top of the price of the gun that is changed."""
MOST_SMUGGLING = 2
STEP = 5
"""Of accuracy, and of Conceal."""
LONGER, BURSTS, SHORTER = "One band further", "Fires bursts", "One band shorter"
_BETTER, _CHEAPER = "Better", "Cheaper"
_NUMBERS = ("accuracy", "damage", "conceal", "rounds")
_UNCHANGED = {f"{way}-{key}": 0 for way in ("more", "less") for key in _NUMBERS}
_BLANK: Draft = {"name": "House Special", "base": (ISSUED,), "gains": (), "losses": (), **_UNCHANGED}
_BOTS_CHOICE: Draft = {**_BLANK, "more-accuracy": 2, "less-rounds": 2}


def smuggling(gun: Gun) -> int:
    """The points that it takes to get a gun that is hard to hide over a border."""
    return MOST_SMUGGLING if gun.conceal is None else min(MOST_SMUGGLING, max(0, -gun.conceal // STEP))


def _net(draft: Draft, key: str) -> int:
    return amount(draft, f"more-{key}") - amount(draft, f"less-{key}")


def _band(draft: Draft) -> int:
    further = (LONGER in picked(draft, "gains")) - (SHORTER in picked(draft, "losses"))
    return BANDS.index(GUNS[sole(draft, "base")].reach) + further


def designed(draft: Draft) -> Gun:
    base = GUNS[sole(draft, "base")]
    return base._replace(
        accuracy=base.accuracy + STEP * _net(draft, "accuracy"),
        plus=base.plus + _net(draft, "damage"),
        conceal=None if base.conceal is None else base.conceal + STEP * _net(draft, "conceal"),
        rounds=base.rounds + _net(draft, "rounds"),
        reach=BANDS[min(len(BANDS) - 1, max(0, _band(draft)))],
        bursts=base.bursts or BURSTS in picked(draft, "gains"),
    )


def _changes(draft: Draft) -> list[int]:
    """What each adds to the cost. A magazine is one change, whatever its size."""
    magazine = max(-1, min(1, _net(draft, "rounds")))
    steps = [_net(draft, key) for key in ("accuracy", "damage", "conceal")]
    return [*steps, magazine, len(picked(draft, "gains")), -len(picked(draft, "losses"))]


def points_for(draft: Draft) -> int:
    return max(1, PRICES[sole(draft, "base")].points + sum(_changes(draft)))


def fee_for(draft: Draft) -> int:
    return PRICES[sole(draft, "base")].dollars + FEE * sum(map(abs, _changes(draft)))


def _faults(campaign: Campaign, draft: Draft) -> Iterator[str]:
    name, base, gun = sole(draft, "base"), GUNS[sole(draft, "base")], designed(draft)
    key, taken = id_for(str(draft["name"])), (*GUNS, *HAND_WEAPONS, *ALIASES, *campaign.roster.get(WEAPONS, ()))
    if not key:
        yield "Its name needs a letter from A to Z, or a digit"
    elif squashed(key).removesuffix("s") in (squashed(each).removesuffix("s") for each in taken):
        yield "There is already a weapon of that name"
    if abs(_net(draft, "rounds")) > base.rounds // 2:
        yield f"A {name} can gain or lose {counted(base.rounds // 2, 'round')} at most"
    if _net(draft, "conceal") and base.conceal is None:
        yield f"A {name} is too long to conceal, whatever is done to it"
    elif _net(draft, "conceal") < 0 and smuggling(base) == MOST_SMUGGLING:
        yield f"A {name} is as bulky as it can be already"
    if _band(draft) not in range(len(BANDS)):
        yield f"A {name} has {base.reach} range already"
    if BURSTS in picked(draft, "gains") and base.bursts:
        yield f"A {name} fires bursts already"
    if gun.bursts and gun.rounds < BURST_ROUNDS:
        yield f"A burst takes {BURST_ROUNDS} rounds"
    if gun == base:
        yield f"Change something, or it is only a {name}"
    if reason := shortfall(campaign, fee_for(draft)):
        yield reason


def _rows(draft: Draft) -> tuple[Row, ...]:
    gun = designed(draft)
    return (
        Row(titled(id_for(str(draft["name"]))), strong=True),
        Row("Damage", f"{gun.dice}D{signed(gun.plus) if gun.plus else ''}"),
        Row("To hit", signed(gun.accuracy)),
        Row("Range", gun.reach),
        Row("Rounds", str(gun.rounds)),
        Row("Bursts", "Yes" if gun.bursts else "No"),
        Row("Conceal", "Too long" if gun.conceal is None else signed(gun.conceal)),
        Row("Allowance, each mission", counted(points_for(draft), "point"), True),
        *([Row("And to smuggle it", counted(smuggling(gun), "point"))] if smuggling(gun) else []),
        Row("The gunsmith, once", f"${fee_for(draft):,}", True),
    )


def design_form(campaign: Campaign) -> PickForm:
    def review(draft: Draft) -> Review:
        summary = f"${fee_for(draft):,} now, and {counted(points_for(draft), 'point')} to sign out"
        return Review(summary, tuple(_faults(campaign, draft)), _rows(draft))

    bases = tuple((n, f"{counted(PRICES[n].points, 'point')} · {described(GUNS[n], quiet=True)}") for n in BASES)
    magazine, up, down = "Up to half as many as it holds", "+1 point each", "−1 point each"
    gains = ((LONGER, "+1 point · Short, Medium, Long"), (BURSTS, "+1 point · Five rounds, for +10 and +1D"))
    fields = (
        Field("name", "Name", LONGEST_NAME, 1, page="The gun", text=True),
        Field("base", "Start from", 1, 1, bases, "The gun"),
        Field("more-accuracy", "Truer", 2, page=_BETTER, note="+5 to hit", price=up),
        Field("more-damage", "Heavier", 3, page=_BETTER, note="+1 damage", price=up),
        Field("more-conceal", "Slimmer", 2, page=_BETTER, note="+5 to conceal it from a search", price=up),
        Field("more-rounds", "More rounds", 15, page=_BETTER, note=magazine, price="+1 point in all"),
        Field("gains", "Besides", 2, 0, gains, _BETTER),
        Field("less-accuracy", "Wilder", 2, page=_CHEAPER, note="−5 to hit", price=down),
        Field("less-damage", "Lighter", 3, page=_CHEAPER, note="−1 damage", price=down),
        Field(
            "less-conceal",
            "Bulkier",
            2,
            page=_CHEAPER,
            note="−5 to conceal it. Below 0 it must be smuggled",
            price=down,
        ),
        Field("less-rounds", "Fewer rounds", 15, page=_CHEAPER, note=magazine, price="−1 point in all"),
        Field("losses", "Besides", 1, 0, ((SHORTER, "−1 point · Long, Medium, Short"),), _CHEAPER),
    )
    return PickForm(fields, _BLANK, review)


def _make(campaign: Campaign, draft: Draft) -> Campaign:
    key, base, gun = id_for(str(draft["name"])), sole(draft, "base"), designed(draft)
    entry: Data = {"like": base} | {k: v for k, v in gun._asdict().items() if v != getattr(GUNS[base], k)}
    campaign = pay(campaign, fee_for(draft))
    campaign = campaign._replace(roster=campaign.roster | {WEAPONS: campaign.roster.get(WEAPONS, {}) | {key: entry}})
    campaign = note(campaign, designs=campaign.own.get("designs", {}) | {titled(key): points_for(draft)})
    return tell(campaign, f"The {titled(key)} has passed its trials, and anyone may sign one out.")


def designing(campaign: Campaign) -> Errand:
    full = len(campaign.roster.get(WEAPONS, ())) >= MOST_DESIGNS
    is_due = not campaign.own.get("designs") and campaign.money > 3 * fee_for(_BOTS_CHOICE)
    return Errand(
        "design",
        "outfitting",
        "Design a firearm",
        "Trade accuracy, damage, size, rounds and range against its cost. Anyone may then sign one out.",
        _make,
        price=f"From ${min(PRICES[name].dollars for name in BASES) + FEE:,}",
        barred=f"The armory has room for only {MOST_DESIGNS} designs" if full else "",
        shelf="The gunsmith",
        icon="wrench",
        form=lambda: design_form(campaign),
        worth=1 if is_due and not any(_faults(campaign, _BOTS_CHOICE)) else 0,
        draft=lambda: _BOTS_CHOICE,
    )
