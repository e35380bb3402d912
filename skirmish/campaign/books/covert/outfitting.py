"""An operative's allowance, and the kit that he signs out against it for every mission."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from skirmish.campaign.book import Errand
from skirmish.campaign.books.covert.gunsmith import smuggling
from skirmish.campaign.books.covert.tables import GADGETS, has, person_of, rank_of
from skirmish.campaign.changes import change_member, note_member, tell
from skirmish.campaign.state import Campaign, Member
from skirmish.engine.forms import Draft, Field, PickForm, picked, sole
from skirmish.engine.values import Id, counted, listed
from skirmish.rules.builders import choice_form
from skirmish.rules.mission import gadgets
from skirmish.systems.covert_ops import book
from skirmish.systems.covert_ops.file import Building
from skirmish.systems.covert_ops.firefight.team import kit_data
from skirmish.systems.covert_ops.operatives import (
    CALIBER,
    ISSUED,
    LIFESTYLE,
    MOST_GUNS,
    MOST_OF_EACH,
    SILENCER,
    Quartermaster,
    Wares,
)

COUNTER = "outfitting"
GADGET_POINTS = 3
MOST_GADGETS = 3
TRICKS = {gadget.name: kind for kind, gadget in gadgets.GADGETS.items()}
"""The gadgets that are used at the table, each with its name in a file."""
_ABOUT = {name: edge.about for name, edge in GADGETS.items()} | {n: gadgets.GADGETS[k].does for n, k in TRICKS.items()}
_KIT_KEYS = ("weapons", "ammunition", "armor", "dr", "grenades", "heavier_caliber", "silencer", "lifestyle", "reloads")
_BARE: Draft = {
    "guns": (ISSUED,),
    "ammunition": (book.FULL_METAL,),
    **dict.fromkeys(("frag", "flash", "reloads"), 0),
    **dict.fromkeys(("armor", "hand", "extras", "gadgets"), ()),
}


def allowance_of(member: Member) -> int:
    """For his next mission, less what is gone on strings and the black market, and what he borrowed for the last."""
    own = member.own
    return int(rank_of(member).allowance + own.get("brought", 0) - own.get("spent", 0) - own.get("borrowed", 0))


def credit_of(member: Member) -> int:
    return rank_of(member).allowance // 2 if has(member, "Line of Credit") else 0


@dataclass(frozen=True)
class Outfitter(Quartermaster):
    """A builder's quartermaster, who also has gadgets and the team's own guns, and knows what an operative owns."""

    member: Member
    designs: dict[str, int]

    @property
    def budget(self) -> int:
        return allowance_of(self.member) + credit_of(self.member)

    def listed_at(self, name: str) -> int:
        return GADGET_POINTS if name in _ABOUT else self.designs.get(name) or super().cost(name)

    def cost(self, name: str) -> int:
        points = 0 if name in self.member.own.get("owned", ()) else self.listed_at(name)
        if self.person.like(name) in book.GUNS and not has(self.member, "Concealed Weapons Permit"):
            return points + smuggling(self.person.gun(name))
        return points

    def bill(self, draft: Draft) -> list[tuple[str, int]]:
        return [*super().bill(draft), *((name, self.cost(name)) for name in picked(draft, "gadgets"))]

    def total(self, draft: Draft) -> int:
        return sum(cost for _, cost in self.bill(draft))

    @property
    def signed_out(self) -> Draft:
        """His kit as it is, as nearly as the form can say it."""
        person = self.person
        extras = {CALIBER: person.heavier_caliber, SILENCER: person.silencer, LIFESTYLE: bool(person.lifestyle)}
        return {
            "guns": tuple(dict(person.guns))[:MOST_GUNS],
            "ammunition": (person.ammunition,),
            "armor": tuple(name for name, dr in book.ARMOR.items() if dr == person.dr),
            "hand": (person.hand_weapon,) if person.hand_weapon else (),
            "extras": tuple(name for name, fitted in extras.items() if fitted),
            "frag": min(MOST_OF_EACH, person.grenades.count(book.FRAG)),
            "flash": min(MOST_OF_EACH, person.grenades.count(book.FLASH_BANG)),
            "reloads": min(MOST_OF_EACH, max(0, person.reloads - 1 - person.knows(book.CASTING))),
            "gadgets": tuple(self.member.own.get("gadgets", ())),
        }

    @property
    def spare(self) -> int:
        """It is less than nothing if he is drawing on credit."""
        return allowance_of(self.member) - self.total(self.signed_out)

    def form(self) -> PickForm:
        form = super().form()
        wares = tuple(self._priced(name, about) for name, about in _ABOUT.items())
        shelf = Field("gadgets", "Gadgets", MOST_GADGETS, 0, wares, "Gadgets")
        return form._replace(fields=(*form.fields, shelf), draft=self.signed_out)

    @property
    def advised(self) -> Draft:
        """What a bot signs out: each of some wishes in turn, if it can be had without credit."""
        gadget = "Keylogger" if self.person.dossier.primary == "technician" else "Auto Drone"
        guns = [name for name in self.designs if self.person.gun(name).takes_a_silencer] or ["M1911"]
        wishes: tuple[Draft, ...] = (
            {"extras": (SILENCER,)},
            {"armor": ("Bullet Proof Vest",)},
            {"extras": (SILENCER, CALIBER)},
            {"reloads": 1},
            {"gadgets": (gadget,)},
            {"guns": (guns[0],)},
            {"armor": ("Impact Suit",)},
            {"armor": ("Body Armor",)},
        )
        draft = _BARE
        for wish in wishes:
            if self.total({**draft, **wish}) <= allowance_of(self.member):
                draft = {**draft, **wish}
        return draft


def outfitter(campaign: Campaign, member: Member) -> Outfitter:
    designs = campaign.own.get("designs", {})
    return Outfitter(person_of(campaign, member), Building(), Wares(silencer=True), member, designs)


def _sign_out(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    member = campaign.member(who)
    kit = kit_data(outfitter(campaign, member).outfitted(draft))
    sheet = {key: value for key, value in member.sheet.items() if key not in _KIT_KEYS} | kit
    return note_member(change_member(campaign, who, sheet=sheet), who, gadgets=list(picked(draft, "gadgets")))


def _outfit(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    return tell(_sign_out(who, campaign, draft), f"{campaign.member(who).name} has signed for new kit.")


def spend_allowance(campaign: Campaign, who: Id, points: int) -> Campaign:
    return note_member(campaign, who, spent=campaign.member(who).own.get("spent", 0) + points)


def lack_of_points(stores: Outfitter, points: int) -> str:
    spare = stores.spare + credit_of(stores.member)
    return f"{stores.member.name}’s kit leaves only {counted(max(0, spare), 'point')}" if spare < points else ""


def _buy_outright(who: Id, campaign: Campaign, draft: Draft) -> Campaign:
    member, name = campaign.member(who), sole(draft, "item")
    campaign = spend_allowance(campaign, who, 2 * outfitter(campaign, member).listed_at(name))
    campaign = note_member(campaign, who, owned=[*member.own.get("owned", ()), name])
    return tell(campaign, f"{member.name}’s {name} is no longer on anybody’s books.")


def _black_market(stores: Outfitter) -> Errand:
    """He is signing it out already, so he needs only its price once more."""
    member, kit = stores.member, stores.signed_out
    held = (name for key in ("guns", "armor") for name in picked(kit, key) if name not in member.own.get("owned", ()))
    prices = {n: stores.listed_at(n) for n in held if not lack_of_points(stores, stores.listed_at(n))}
    choices = [(name, counted(2 * points, "point")) for name, points in prices.items() if points]
    return Errand(
        f"black-market:{member.id}",
        COUNTER,
        "Buy on the black market",
        "Pay twice its points, once, for a gun or armor that is signed out. From then on it costs nothing.",
        partial(_buy_outright, member.id),
        price="Twice its points",
        barred="" if choices else "The allowance will not cover any of this kit twice over",
        member=member.id,
        icon="shopping-bag",
        form=lambda: choice_form("item", "Buy outright", choices, "It is lost if its owner is captured"),
        worth=0.5,
    )


def outfitting(stores: Outfitter) -> Iterator[Errand]:
    member, kit, advised = stores.member, stores.signed_out, stores.advised
    yield Errand(
        f"outfit:{member.id}",
        COUNTER,
        f"Outfit {member.name}",
        f"{listed(name for name, _ in stores.bill(kit)) or 'Nothing'}.",
        partial(_outfit, member.id),
        price=f"{stores.total(kit)} of {counted(stores.budget, 'point')}",
        member=member.id,
        icon="briefcase",
        form=stores.form,
        worth=2 if stores.total(advised) > stores.total(kit) else 0,
        draft=lambda: advised,
    )
    if has(member, "Black Market"):
        yield _black_market(stores)


def close_the_books(campaign: Campaign, who: Id) -> Campaign:
    """After his mission. What he did not spend may go offshore, and what he borrowed comes off the next."""
    member = campaign.member(who)
    spare = outfitter(campaign, member).spare
    saved = member.own.get("offshore", 0) + (max(0, spare) if has(member, "Offshore Account") else 0)
    campaign = note_member(campaign, who, spent=0, borrowed=min(credit_of(member), max(0, -spare)), offshore=saved)
    stores = outfitter(campaign, campaign.member(who))
    if stores.total(stores.signed_out) <= stores.budget:
        return campaign
    campaign = _sign_out(who, campaign, stores.advised)
    news = f"{member.name}’s allowance will not cover it all again, and Outfitting has issued plainer kit."
    return tell(campaign, news, "attention") if member.status == "free" else campaign
