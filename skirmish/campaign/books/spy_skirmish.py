"""Sixties' Spy Skirmish between missions. The book has no campaign, so all of this is ours."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from math import ceil
from typing import NamedTuple

from pydantic import TypeAdapter

from skirmish.campaign.book import ADVANCES, Book, Errand, Outcome, Profile
from skirmish.campaign.changes import (
    announce,
    can_advance,
    change_sheet,
    earn,
    line,
    lots_for,
    note,
    note_offer,
    spend_advance,
    turn_clock,
)
from skirmish.campaign.effects import free, unmask
from skirmish.campaign.favours import doctor, hushing
from skirmish.campaign.hiring import recruiting
from skirmish.campaign.preparations import plain_guards
from skirmish.campaign.state import FINALE, MOST_WOUNDS, Campaign, Lieutenant, Member, Offer
from skirmish.campaign.terms import terms_of
from skirmish.engine.forms import Draft, Field, PickForm, Review, sole
from skirmish.engine.values import Id, Refused, listed, sentence
from skirmish.files.document import Data
from skirmish.generator.missions.casting import facts_of
from skirmish.rules import homemade
from skirmish.rules.mission.gadgets import GADGETS, Gadgets
from skirmish.rules.schema import fold, title_of
from skirmish.systems.spy_skirmish.book import ABILITIES, GRENADES, MOST_WEAPONS, RANKS, STATS, WEAPONS, kit_name
from skirmish.systems.spy_skirmish.file import SpyFile

SYSTEM = "spy-skirmish"
_PART = ("id", "at", "facing", "keys", "present")
"""The keys of an Agent's entry that belong to the mission, and not to him."""
_LONGEST_BRIEFING = 4000
_ONLY_FOR = {"sex appeal": True, "debonair": False}
"""Whether each is for a woman."""


class Ware(NamedTuple):
    """`worth` is to a bot."""

    cost: int
    worth: float
    about: str = ""
    bonus: dict[str, int] = {}  # noqa: RUF012 - never changed


class Tables(NamedTuple):
    """The table `own`, which explains each."""

    caps: dict[str, int]
    stat_words: dict[str, str]
    advance_worth: dict[str, float]
    pockets: int
    shelves: dict[str, int]
    wares: dict[str, dict[str, Ware]]
    prices: dict[str, int]
    boss: dict[str, int]


_OWN = TypeAdapter(Tables).validate_python(terms_of(SYSTEM).own)
_GADGETS: TypeAdapter[tuple[str, ...]] = TypeAdapter(Gadgets)
_GEAR = _OWN.wares["gear"]


def _is_agent(entry: Data) -> bool:
    return fold(entry["rank"]) == "agent" and entry.get("present", True)


def _called(entry: Data) -> str:
    return " ".join(entry.get("name", "").split()) or title_of(fold(entry["id"]))


def _brawn(member: Member) -> int:
    """Each wound costs a point."""
    return max(1, int(member.sheet["brawn"]) - member.wounds)


def _name_of(shelf: str, ware: str) -> str:
    if shelf == "gadgets":
        return GADGETS[ware].name
    return sentence(GRENADES[ware] if shelf == "grenades" else kit_name(ware))


class SpyBook(Book):
    def cast_of(self, data: Data) -> list[Data]:
        """Each is spelt out, and brings the scenario's own weapons and abilities in case any is his."""
        tables = {key: data[key] for key in homemade.TABLES if key in data}
        agents = list(filter(_is_agent, data["figures"]))
        file = SpyFile.model_validate(
            {key: data[key] for key in ("format", "system", "ranks", *tables) if key in data} | {"figures": agents}
        )
        usual = dict(zip(STATS, RANKS["agent"].profile, strict=True))
        if profile := file.ranks.get("agent"):
            usual |= profile.model_dump(mode="json", exclude_none=True)
        own = (
            each.model_dump(mode="json", exclude_defaults=True, exclude={*_PART, "gadgets"}) for each in file.figures
        )
        return [
            usual | sheet | {"name": _called(entry), "tables": tables} for entry, sheet in zip(agents, own, strict=True)
        ]

    def weekly(self, campaign: Campaign) -> Campaign:
        return note(campaign, bought=[])

    def errands(self, campaign: Campaign) -> Iterable[Errand]:
        yield from _advances(campaign)
        yield from _wares(campaign)
        yield from _favours(campaign)

    # A mission.

    def seats(self, offer: Offer) -> int:
        return sum(map(_is_agent, offer.scenario["figures"]))

    def fielded(self, campaign: Campaign, member: Member) -> Data:
        sheet: Data = deepcopy(member.sheet) | {"brawn": _brawn(member)}
        gear, _ = sheet.pop("gear", []), sheet.pop("tables", None)
        return sheet | {"abilities": [*sheet.get("abilities", []), *gear]}

    def seat(self, campaign: Campaign, party: Sequence[Member], data: Data) -> None:
        """Each takes the part that has his name, or else another. In a written mission he is lent its gadgets."""
        parts = list(filter(_is_agent, data["figures"]))
        names = list(map(_called, parts))
        cast = {names.index(member.name): member for member in party if member.name in names}
        spare = (number for number in range(len(parts)) if number not in cast)
        cast |= dict(zip(list(spare), (member for member in party if member.name not in names), strict=False))
        for number, part in enumerate(parts):
            if number not in cast:
                data["figures"].remove(part)
                continue
            lent = _GADGETS.validate_python(part.get("gadgets", ())) if campaign.written else ()
            if campaign.written and cast[number].name != names[number]:
                stand_in = line(campaign, "stand_in", name=cast[number].name, part=names[number])
                data["briefing"] = f"{data.get('briefing', '').rstrip()}\n\n{stand_in}"[-_LONGEST_BRIEFING:]
            entry = {key: part[key] for key in _PART if key in part} | self.fielded(campaign, cast[number])
            part.clear()
            part |= entry | {"gadgets": list(dict.fromkeys((*lent, *entry.get("gadgets", ()))))}
        for name in (name for member in party for name in member.sheet.get("gear", ())):
            data.setdefault("abilities", {})[name.replace(" ", "-")] = _GEAR[name].bonus | {"offered": False}
        for key, table in (pair for member in party for pair in member.sheet.get("tables", {}).items()):
            data[key] = deepcopy(table) | data.get(key, {})
        data.get("deployment", {}).pop("team", None)

    def prepare(self, campaign: Campaign, offer: Offer, party: Sequence[Member], data: Data) -> None:
        if campaign.written:
            return
        data["figures"] = [entry for entry in data["figures"] if entry["id"] != offer.own.get("bribed")]
        _strengthen(campaign, data)
        if offer.kind == FINALE:
            _lair(campaign, data)
        elif offer.prize.does == "take":
            _as_lieutenant(campaign.lieutenant(offer.about), _quarry(data), posted=False)

    def wounds(self, outcome: Outcome, member: Member) -> int:
        piece = outcome.pieces[member.id]
        return min(MOST_WOUNDS, ceil(MOST_WOUNDS * (piece.full_brawn - piece.brawn) / piece.full_brawn))

    def slips_away(self, campaign: Campaign, member: Member) -> bool:
        """On his Cool or less, on a d10."""
        return lots_for(campaign, "slips away", member.id).chance(member.sheet["cool"] / 10)

    def returned(self, campaign: Campaign, member: Member, outcome: Outcome) -> Member:
        """He keeps what he did not use, but no more than he took. A prisoner's pockets are emptied."""
        member, piece = super().returned(campaign, member, outcome), outcome.pieces[member.id]
        unused = [kind for who, kind in outcome.world.ledger.gadgets if who == piece.id]
        gadgets = [kind for kind in member.sheet.get("gadgets", ()) if kind in unused]
        left = {
            kind: min(count, piece.grenades.count(kind)) for kind, count in member.sheet.get("grenades", {}).items()
        }
        kit = {"gadgets": gadgets, "grenades": {kind: count for kind, count in left.items() if count}}
        return member._replace(
            sheet=member.sheet | (kit if member.status == "free" else {"gadgets": [], "grenades": {}})
        )

    def settle(self, campaign: Campaign, outcome: Outcome) -> Campaign:
        """A lieutenant who is taken alive gives another away."""
        if outcome.bonus:
            amount = _OWN.prices["bonus"]
            campaign = announce(earn(campaign, amount), "bonus", "ours", amount=self.terms.cash(amount))
        lieutenants = campaign.villain.lieutenants
        talker = next((each for each in lieutenants if (each.status, each.since) == ("taken", campaign.week)), None)
        hidden = next((each for each in lieutenants if each.status == "hidden"), None)
        if talker and hidden:
            campaign = unmask(announce(campaign, "talks", "plain", **facts_of(talker.person, "target")), hidden.id)
        return campaign

    # What is shown.

    def profile(self, campaign: Campaign, member: Member) -> Profile:
        sheet = member.sheet
        grenades = [kind for kind, count in sheet.get("grenades", {}).items() for _ in range(count)]
        kit = [_name_of(shelf, ware) for shelf in ("gear", "gadgets", "weapons") for ware in sheet.get(shelf, ())]
        return Profile(
            role="Agent",
            stats=tuple((stat.title(), str(sheet[stat])) for stat in STATS),
            traits=tuple(name.title() for name in sheet.get("abilities", ())),
            kit=(*kit, *(_name_of("grenades", kind) for kind in grenades)),
            meters=self.merit_meter(campaign, member),
            hurt=f"−{sheet['brawn'] - _brawn(member)} Brawn" if sheet["brawn"] > _brawn(member) else "",
        )

    def notes(self, campaign: Campaign, offer: Offer) -> Iterable[str]:
        if offer.own.get("bribed"):
            yield "A Guard has been bought"
        if offer.kind == FINALE:
            if names := listed(each.person.name for each, _ in _garrison(campaign, offer.scenario)):
                yield f"Guarded by {names}"
            if "plans" in campaign.stock:
                yield "You have a key to every door"
            if "insider" in campaign.stock:
                yield "No cameras, and no reserves"

    def villain_stats(self, campaign: Campaign) -> tuple[tuple[str, str], ...]:
        return tuple((stat.title(), str(value)) for stat, value in _boss(campaign).items())

    def power(self, member: Member) -> float:
        sheet = member.sheet
        return float(sum(sheet[stat] for stat in STATS) + len(sheet.get("abilities", ())) + len(sheet.get("gear", ())))


# The opposition.


def _quarry(data: Data) -> Data:
    entry: Data = next(entry for entry in data["figures"] if entry["rank"] == "boss")
    return entry


def _strengthen(campaign: Campaign, data: Data) -> None:
    """What each lieutenant who is at large does for every target."""
    for entry in (entry for entry in data["figures"] if entry["rank"] == "goon"):
        if campaign.faces("drill"):
            entry["cool"] = min(RANKS["goon"].cap, entry.get("cool", data["ranks"]["goon"]["cool"]) + 1)
    if campaign.faces("lamps"):
        data["rules"]["guard_sight"] += 1
    if campaign.faces("ears"):
        data["turn_limit"] -= 2
    if campaign.faces("wireless"):
        for trigger in (each for each in data.get("triggers", ()) if each["id"] == "reinforcements"):
            trigger["when"]["delay"] = max(1, trigger["when"]["delay"] - 2)


def _as_lieutenant(lieutenant: Lieutenant, entry: Data, *, posted: bool) -> None:
    """He takes over a figure's entry, and is the harder for each time that he has got away."""
    person, cap = lieutenant.person, RANKS["lieutenant"].cap
    entry |= {"name": person.name, "look": deepcopy(person.look), "female": person.female, "rank": "lieutenant"}
    entry |= {"cool": min(cap, 3 + lieutenant.escapes), "brains": 3, "brawn": min(cap, 1 + posted + lieutenant.escapes)}


def _boss(campaign: Campaign) -> dict[str, int]:
    """He grows cooler with each step of his plot, and tougher for each time that he has fled."""
    gains = {"cool": campaign.steps, "brains": campaign.seed % 3, "brawn": campaign.villain.escapes}
    return {stat: min(RANKS["boss"].cap, _OWN.boss[stat] + gains[stat]) for stat in STATS}


def _garrison(campaign: Campaign, data: Data) -> list[tuple[Lieutenant, Data]]:
    """Those who are at large, as many as the lair has posts for, each with the entry that he takes over."""
    at_large = [each for each in campaign.villain.lieutenants if each.at_large]
    henchmen = [entry for entry in data["figures"] if entry["rank"] == "henchman"]
    return list(zip(at_large, (*henchmen, *plain_guards(data)), strict=False))


def _lair(campaign: Campaign, data: Data) -> None:
    abilities = ["monologue", *["human shield"] * (campaign.steps >= 3), *["paranoid"] * (campaign.heat >= 4)]
    _quarry(data).update(_boss(campaign), abilities=abilities)
    for lieutenant, entry in _garrison(campaign, data):
        _as_lieutenant(lieutenant, entry, posted=True)
    if "plans" in campaign.stock:
        locked = [door["id"] for door in data["map"]["doors"] if door.get("state") == "locked" and "id" in door]
        for agent in filter(_is_agent, data["figures"]):
            agent["keys"] = locked
    if "insider" in campaign.stock:
        called = [each for each in data.get("triggers", ()) if each["id"] == "reinforcements"]
        reserves = [who for trigger in called for who in trigger["do"]["arrive"]]
        data["triggers"] = [each for each in data.get("triggers", ()) if each not in called]
        data["figures"] = [entry for entry in data["figures"] if entry["id"] not in reserves]
        data.pop("cameras", None)
        for terminal in data.get("terminals", ()):
            terminal.get("do", {}).pop("disable", None)


# Advances.


def _advances(campaign: Campaign) -> Iterator[Errand]:
    for member in (each for each in campaign.members if can_advance(campaign, each)):
        sheet, held = member.sheet, member.sheet.get("abilities", [])
        choices = [
            (stat, f"{stat.title()} {sheet[stat] + 1}", _OWN.stat_words[stat], {stat: sheet[stat] + 1})
            for stat in STATS
            if sheet[stat] < _OWN.caps[stat]
        ]
        for name, ability in ABILITIES.items():
            suits = "agent" in ability.ranks and _ONLY_FOR.get(name) in (None, bool(sheet.get("female")))
            if suits and name not in held and len(ABILITIES.keys() & held) < RANKS["agent"].abilities:
                choices.append((name, name.title(), ability.effect, {"abilities": [*held, name]}))
        for key, title, detail, change in choices:
            do = partial(_advance, member.id, title, change)
            worth = 10 + _OWN.advance_worth[key]
            yield Errand(f"advance {member.id} {key}", ADVANCES, title, detail, do, member=member.id, worth=worth)


def _advance(who: Id, title: str, change: Data, campaign: Campaign, _: Draft) -> Campaign:
    campaign = change_sheet(spend_advance(campaign, who), who, **change)
    return announce(campaign, "advanced", "ours", name=campaign.member(who).name, gain=title)


# The quartermaster.


def _no_room(shelf: str, ware: str, member: Member) -> bool:
    held = member.sheet.get(shelf, ())
    if shelf == "grenades":
        return sum(member.sheet.get(shelf, {}).values()) >= _OWN.pockets
    return ware in held or (shelf != "weapons" and len(held) >= _OWN.pockets)


def _wares(campaign: Campaign) -> Iterator[Errand]:
    """A few of each shelf are in this week, and one of each."""
    going_first = sorted(campaign.team, key=lambda member: (member.id not in campaign.party, -member.missions))
    for shelf, count in _OWN.shelves.items():
        for name in sorted(lots_for(campaign, "shelf", shelf).shuffled(_OWN.wares[shelf])[:count]):
            ware, title = _OWN.wares[shelf][name], _name_of(shelf, name)
            takers = [member for member in going_first if not _no_room(shelf, name, member)]
            barred = "" if takers else "Nobody has room for it"
            wanted = takers and takers[0].id in campaign.party
            yield Errand(
                f"buy {name}",
                "quartermaster",
                title,
                ware.about or GADGETS[name].does,
                partial(_buy, shelf, name),
                cost=ware.cost,
                barred="There is no more this week" if name in campaign.own.get("bought", ()) else barred,
                shelf=sentence(shelf),
                icon=GADGETS[name].icon
                if shelf == "gadgets"
                else {"grenades": "bomb", "gear": "wrench"}.get(shelf, "crosshair"),
                form=partial(_for_whom, shelf, name, takers),
                worth=ware.worth if wanted else 0,
            )


def _rearmed(member: Member, weapon: str) -> list[str]:
    """With no hand free, he gives up one of its sort: a gun for a gun."""
    held = list(member.sheet.get("weapons", ()))
    if len(held) >= MOST_WEAPONS:
        is_gun = bool(WEAPONS[weapon].ranges)
        held.remove(next((each for each in held if each in WEAPONS and bool(WEAPONS[each].ranges) == is_gun), held[-1]))
    return [weapon, *held] if WEAPONS[weapon].ranges else [*held, weapon]


def _for_whom(shelf: str, ware: str, takers: list[Member]) -> PickForm:
    def about(member: Member) -> str:
        held = [_name_of(shelf, each).lower() for each in member.sheet.get(shelf, ())]
        given_up = [
            each for each in member.sheet.get(shelf, ()) if shelf == "weapons" and each not in _rearmed(member, ware)
        ]
        return f"Gives up the {kit_name(given_up[0])}." if given_up else f"Has {listed(held) or 'none'}."

    field = Field("for", "For whom", 1, 1, tuple((member.name, about(member)) for member in takers))
    return PickForm((field,), {"for": (takers[0].name,)}, lambda draft: Review(f"For {sole(draft, 'for')}", ()))


def _buy(shelf: str, ware: str, campaign: Campaign, draft: Draft) -> Campaign:
    member = next((each for each in campaign.team if each.name == sole(draft, "for")), None)
    if member is None:
        raise Refused("Choose whom it is for")
    held: object = [*member.sheet.get(shelf, ()), ware]
    if shelf == "grenades":
        grenades = member.sheet.get(shelf, {})
        held = grenades | {ware: grenades.get(ware, 0) + 1}
    elif shelf == "weapons":
        held = _rearmed(member, ware)
    campaign = note(change_sheet(campaign, member.id, **{shelf: held}), bought=[*campaign.own.get("bought", ()), ware])
    name = _name_of(shelf, ware)
    return announce(campaign, "issued", name=member.name, ware=name[:1].lower() + name[1:])


# What Control can arrange.


def _favours(campaign: Campaign) -> Iterator[Errand]:
    prices, favour = _OWN.prices, partial(Errand, counter="control")
    for member in campaign.members:
        if member.status == "free" and member.wounds:
            yield doctor(campaign, member, "control", f"A Swiss clinic for {member.name}", prices["clinic"])
        elif member.status == "captured":
            yield favour(
                id=f"exchange {member.id}",
                title=f"Buy back {member.name}",
                detail="An exchange on a bridge, at dawn. They spend the money well: the clock gains an hour.",
                do=partial(_exchange, member.id),
                cost=prices["exchange"],
                member=member.id,
                shelf="Trouble",
                icon="handshake",
            )
    yield from recruiting(BOOK, campaign, "control", prices["recruit"], "Newcomers")
    if campaign.written:
        return
    yield hushing(campaign, "control", "Plant a false trail", prices["cover"])
    for offer in campaign.offers:
        # A lieutenant is not for sale. Nor is anyone with keys, since a way in may depend on them.
        posted = [entry for _, entry in _garrison(campaign, offer.scenario)] if offer.kind == FINALE else []
        if guard := next(
            (each for each in plain_guards(offer.scenario) if not each.get("keys") and each not in posted), None
        ):
            yield favour(
                id=f"bribe {offer.id}",
                title=f"Bribe a Guard at {offer.place}",
                detail=f"{guard['name']} will be ill that night.",
                do=partial(_bribe, offer.id, guard["id"]),
                cost=prices["bribe"],
                barred="One has been bought already" if offer.own.get("bribed") else "",
                offer=offer.id,
                shelf="Bribes",
                icon="coins",
                worth=(9 if offer.kind == FINALE else 2) * (offer.id == campaign.chosen),
            )


def _exchange(who: Id, campaign: Campaign, _: Draft) -> Campaign:
    return free(campaign if campaign.written else turn_clock(campaign, 1), who)


def _bribe(offer: Id, guard: Id, campaign: Campaign, _: Draft) -> Campaign:
    return announce(note_offer(campaign, offer, bribed=guard), "bribed", place=campaign.offer(offer).place)


BOOK = SpyBook(SYSTEM)
