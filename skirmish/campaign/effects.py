"""Prizes and prices: what they do, and how a card words them. An errand may have one too."""

from functools import reduce

from skirmish.campaign.changes import (
    add_heat,
    add_stock,
    announce,
    change_member,
    earn,
    line,
    turn_clock,
    with_lieutenant,
)
from skirmish.campaign.people import book_recruit, join
from skirmish.campaign.state import Campaign, Effect
from skirmish.campaign.terms import terms_of
from skirmish.engine.scene import Tone
from skirmish.engine.values import Id, counted, listed, signed
from skirmish.generator.missions.casting import facts_of


def bring_about(campaign: Campaign, effect: Effect, about: Id = "") -> Campaign:
    """`about` is the lieutenant or captive whom it `does` something to. A rescue frees all who are held."""
    campaign = _counted(campaign, effect)
    match effect.does:
        case "unmask":
            return unmask(campaign, about)
        case "take":
            return take(campaign, about)
        case "free":
            return reduce(free, (member.id for member in campaign.members), campaign)
        case "lose" if campaign.member(about).status == "captured":
            lost = change_member(campaign, about, status="left", fate=line(campaign, "fate_lost"))
            return announce(lost, "captive_lost", "theirs", name=campaign.member(about).name)
        case "recruit":
            campaign = join(campaign, book_recruit(campaign))
            return announce(campaign, "joins", "ours", name=campaign.members[-1].name)
    return campaign


def _counted(before: Campaign, effect: Effect) -> Campaign:
    """The news tells of what really changed, since the clock and the heat have their ends."""
    terms = terms_of(before.system)
    campaign = turn_clock(add_heat(earn(before, effect.money), effect.heat), effect.clock)
    if effect.money > 0:
        campaign = announce(campaign, "paid", "ours", amount=terms.cash(effect.money))
    if hours := campaign.clock - before.clock:
        topic = "clock_on" if hours > 0 else "clock_back"
        tone: Tone = "theirs" if hours > 0 else "ours"
        campaign = announce(campaign, topic, tone, hours=counted(abs(hours), terms.words["hour"]))
    if campaign.heat > before.heat:
        campaign = announce(campaign, "hotter", "theirs")
    elif campaign.heat < before.heat:
        campaign = announce(campaign, "cooler", "ours")
    for item, amount in effect.stock.items():
        campaign = add_stock(campaign, item, amount)
        if amount > 0:
            name = terms.stock[item].name
            campaign = announce(campaign, "gained", "ours", item=name[:1].lower() + name[1:])
    return campaign


def unmask(campaign: Campaign, who: Id) -> Campaign:
    lieutenant = campaign.lieutenant(who)
    if lieutenant.status != "hidden":
        return campaign
    campaign = with_lieutenant(campaign, lieutenant._replace(status="known", since=campaign.week))
    return announce(campaign, "unmasked", "ours", **facts_of(lieutenant.person, "target"))


def take(campaign: Campaign, who: Id, *, dead: bool = False) -> Campaign:
    lieutenant = campaign.lieutenant(who)
    if not lieutenant.at_large:
        return campaign
    campaign = with_lieutenant(campaign, lieutenant._replace(status="dead" if dead else "taken", since=campaign.week))
    facts = facts_of(lieutenant.person, "target") | {"ends": terms_of(campaign.system).traits[lieutenant.trait].ends}
    return announce(campaign, "lieutenant_dead" if dead else "lieutenant_taken", "ours", **facts)


def free(campaign: Campaign, who: Id) -> Campaign:
    if campaign.member(who).status != "captured":
        return campaign
    campaign = change_member(campaign, who, status="free", fate="")
    return announce(campaign, "freed", "ours", name=campaign.member(who).name)


def in_words(campaign: Campaign, effect: Effect, about: Id = "") -> tuple[str, ...]:
    """A short line for each thing that it does, the weightiest first."""
    terms, lines = terms_of(campaign.system), [effect.says] if effect.says else []
    if effect.does in ("unmask", "take"):
        lieutenant = campaign.lieutenant(about)
        lines.append(line(campaign, f"card_{effect.does}", name=lieutenant.person.name))
        if effect.does == "take":
            lines.append(terms.traits[lieutenant.trait].ends)
    elif effect.does == "free":
        held = listed(member.name for member in campaign.members if member.status == "captured")
        lines.append(line(campaign, "card_free", name=held))
    elif effect.does:
        lines.append(line(campaign, f"card_{effect.does}", name=campaign.member(about).name if about else ""))
    for key, amount in effect.stock.items():
        item = terms.stock[key]
        lines.append(f"{item.name}: {item.about}" if amount == 1 and item.about else f"{item.name} {signed(amount)}")
    if effect.clock:
        topic = "card_clock_on" if effect.clock > 0 else "card_clock_back"
        lines.append(line(campaign, topic, hours=counted(abs(effect.clock), terms.words["hour"])))
    if effect.heat:
        lines.append(f"{terms.words['heat'].capitalize()} {signed(effect.heat)}")
    if effect.money:
        lines.append(terms.cash(effect.money))
    return tuple(lines)
