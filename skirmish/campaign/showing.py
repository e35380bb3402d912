"""A campaign as its cards."""

from collections.abc import Iterator

from skirmish.campaign.aftermath import FLIGHT, LOUD
from skirmish.campaign.book import ADVANCES, Errand, Resource
from skirmish.campaign.books import book_of
from skirmish.campaign.cards import (
    CounterCard,
    Difficulty,
    Dossier,
    Epilogue,
    Honour,
    LieutenantCard,
    MemberCard,
    OfferCard,
    Overview,
    PlotStep,
)
from skirmish.campaign.changes import facts_about, line, lots_for
from skirmish.campaign.choices import COOLING, errands_of
from skirmish.campaign.effects import in_words
from skirmish.campaign.measuring import is_current
from skirmish.campaign.offers import present
from skirmish.campaign.parties import bar_on, hindrance, is_last_chance, may_lie_low, party_for, why_not
from skirmish.campaign.people import look_of
from skirmish.campaign.state import (
    FINALE,
    FINALE_WEEKS,
    HOURS,
    MOST_HEAT,
    MOST_WOUNDS,
    Campaign,
    Lieutenant,
    Member,
    Offer,
)
from skirmish.campaign.terms import Counter, terms_of
from skirmish.campaign.weeks import STEP_HOURS
from skirmish.engine.scene import Tone
from skirmish.engine.values import counted, listed, sentence
from skirmish.generator.difficulties import BANDS
from skirmish.generator.missions.casting import facts_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.templates import worded

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def _spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def week_words(campaign: Campaign) -> str:
    if campaign.result:
        return f"{campaign.result.capitalize()} in week {campaign.week}"
    return f"Week {campaign.week}" if campaign.written else f"Week {campaign.week} of {FINALE_WEEKS[1]}"


def overview(campaign: Campaign) -> Overview:
    book, errands = book_of(campaign.system), errands_of(campaign)
    words, chosen = book.terms.words, campaign.offer(campaign.chosen) if campaign.chosen and campaign.offers else None
    most = book.seats(chosen) if chosen else book.terms.party[1]
    lots = Lots("chart", campaign.seed)
    regions = (*lots.shuffled(book.terms.lines["lands"])[:2], lots.one(book.terms.lines["seas"]))
    low = f"Everybody heals a wound and the {words['heat']} falls by {COOLING}, but the clock runs and offers lapse."
    return Overview(
        title=campaign.title,
        week=week_words(campaign),
        resources=tuple(_resources(campaign)),
        counters=tuple(_counters(campaign, errands)),
        offers=tuple(_offer(campaign, offer, "ABCDEFGH"[number]) for number, offer in enumerate(campaign.offers)),
        team_heading=f"Your {words['team']}",
        team_hint=f"{f'Up to {_spelt(most)} go' if most > 1 else 'One goes'}. {line(campaign, 'resting')}",
        members=tuple(
            _member(campaign, each, errands) for each in campaign.members if each.status in ("free", "captured")
        ),
        dossier=_dossier(campaign),
        go=f"Go to {chosen.place}" if chosen else "Go",
        barred=hindrance(campaign) if not campaign.result else "The campaign is over",
        lie_low=low if may_lie_low(campaign) and not campaign.result else "",
        home=words["home"],
        regions=regions,
    )


def _resources(campaign: Campaign) -> Iterator[Resource]:
    book = book_of(campaign.system)
    terms = book.terms
    if terms.currency:
        yield Resource(sentence(terms.words["money"]), terms.cash(campaign.money), "banknote")
    if not campaign.written:
        about = f"Each point makes new targets harder. A loud mission adds {LOUD}, and a silent one takes off 1."
        yield Resource(sentence(terms.words["heat"]), f"{campaign.heat} of {MOST_HEAT}", "flame", about)
    yield from book.resources(campaign)
    for key, count in campaign.stock.items():
        if item := terms.stock.get(key):
            yield Resource(item.name, str(count), item.icon, sentence(item.about))


def _counters(campaign: Campaign, errands: list[Errand]) -> Iterator[CounterCard]:
    counters = terms_of(campaign.system).counters
    for key, counter in (counters | {ADVANCES: counters.get(ADVANCES, Counter("Advances", "star"))}).items():
        if its := tuple(errand for errand in errands if errand.counter == key):
            yield CounterCard(key, *counter, its)


def _difficulty(campaign: Campaign, offer: Offer) -> Difficulty:
    measure = offer.measure
    if measure is None:
        return Difficulty("unmeasured", "", None, None, "Not measured yet")
    share = measure.wins / measure.games
    band = next((name for name, band in BANDS.items() if share >= band.low), "desperate")
    games = f"{measure.games} test games" if measure.thorough else f"{measure.games} hasty games"
    if current := is_current(campaign, offer):
        words = f"{games} with this party"
    elif measure.party != party_for(campaign, offer):
        words = f"{games} with another party"
    else:
        words = f"{games}, before things changed"
    return Difficulty(
        "measured" if current else "stale", band, share, measure.careful_wins / measure.careful_games, words
    )


def _offer(campaign: Campaign, offer: Offer, letter: str) -> OfferCard:
    book, finale = book_of(campaign.system), offer.kind == FINALE
    prize, price = (in_words(campaign, effect, offer.about) for effect in (offer.prize, offer.price))
    if finale:
        prize = (line(campaign, "card_finale"), *prize)
        topic = "card_finale_last" if is_last_chance(campaign) else "card_finale_early"
        price = (line(campaign, topic, hours=counted(FLIGHT, book.terms.words["hour"])), *price)
    haunting = [each for each in present(campaign, offer) if each.id != offer.about]
    notes = [line(campaign, "lieutenant_here", **facts_of(each.person, "target")) for each in haunting]
    return OfferCard(
        id=offer.id,
        letter=letter,
        title=offer.title,
        blurb=offer.scenario.get("blurb", ""),
        place=sentence(offer.place),
        at=offer.at,
        icon=book.terms.kinds[offer.kind].icon,
        prize=prize,
        price=price,
        notes=(*notes, *book.notes(campaign, offer)),
        hours=offer.prize.clock,
        last_chance=is_last_chance(campaign) if finale else offer.last_week <= campaign.week and not campaign.written,
        finale=finale,
        chosen=offer.id == campaign.chosen,
        barred=bar_on(campaign, offer),
        difficulty=_difficulty(campaign, offer),
    )


def _record(member: Member) -> str:
    return f"{counted(member.missions, 'mission')}, {member.wins} won" if member.missions else "No missions"


def _member(campaign: Campaign, member: Member, errands: list[Errand]) -> MemberCard:
    profile, barred = book_of(campaign.system).profile(campaign, member), why_not(member)
    hurt = f"Hurt: {profile.hurt}" if profile.hurt else "Hurt"
    tone: Tone = "theirs" if member.wounds or member.status != "free" else "attention" if barred else "plain"
    return MemberCard(
        id=member.id,
        name=member.name,
        look=look_of(member.sheet),
        status=member.status,
        health=(MOST_WOUNDS + 1 - member.wounds, MOST_WOUNDS + 1),
        condition=barred or (hurt if member.wounds else "Fit"),
        tone=tone,
        going=member.id in campaign.party,
        barred=barred,
        may_advance=any(each.counter == ADVANCES and each.member == member.id and not each.barred for each in errands),
        profile=profile,
        record=_record(member),
    )


def _lieutenant(campaign: Campaign, lieutenant: Lieutenant) -> LieutenantCard:
    terms, person = terms_of(campaign.system), lieutenant.person
    trait = terms.traits[lieutenant.trait].does
    if lieutenant.status == "hidden":
        return LieutenantCard(person.name, None, "", "Face unknown", trait)
    look = look_of({"look": person.look})
    if not lieutenant.at_large:
        stamp = sentence(terms.words["taken"]) if lieutenant.status == "taken" else "Killed"
        return LieutenantCard(person.name, look, stamp, f"{stamp} in week {lieutenant.since}", "")
    found = (
        offer for offer in campaign.offers if offer.about == lieutenant.id or lieutenant in present(campaign, offer)
    )
    at_large = f"Has escaped {_times(lieutenant.escapes)}" if lieutenant.escapes else "At large"
    return LieutenantCard(person.name, look, "", next((f"At {offer.place}" for offer in found), at_large), trait)


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{_spelt(number)} times")


def _dossier(campaign: Campaign) -> Dossier:
    book, villain, facts = book_of(campaign.system), campaign.villain, facts_about(campaign)
    done = len(STEP_HOURS) if campaign.result == "lost" else min(campaign.steps, len(STEP_HOURS) - 1)
    steps = enumerate(zip(STEP_HOURS, villain.plot.steps, strict=False))
    about = villain.person.about.removeprefix("who ").removesuffix(".")
    about = f"the one {about}" if about.startswith(("whom ", "whose ")) else about
    return Dossier(
        name=villain.person.name,
        organisation=sentence(villain.organisation),
        colour=villain.colour,
        look=look_of({"look": villain.person.look}),
        about=f"{sentence(about)}." if about else "",
        stats=() if campaign.written else book.villain_stats(campaign),
        plot_heading=sentence(f"{facts['his']} {facts['plot']}"),
        plot=villain.plot.name,
        clock=campaign.clock,
        hours=0 if campaign.written else HOURS,
        clock_words="" if campaign.written else f"of {counted(HOURS, facts['hour'])}",
        steps=tuple(PlotStep(hour, text, number < done) for number, (hour, text) in steps),
        lieutenants_heading=sentence(f"{facts['his']} {facts['lieutenants']}"),
        lieutenants=tuple(_lieutenant(campaign, each) for each in villain.lieutenants),
    )


def epilogue(campaign: Campaign) -> Epilogue:
    """Of a campaign that has its result. The roll has whoever went on a mission, those who did most first."""
    won, plot, reports = campaign.result == "won", campaign.villain.plot, campaign.reports
    opening = campaign.ending or worded(plot.foiled if won else plot.done, facts_about(campaign), lots_for(campaign))
    paragraphs = [*filter(None, map(str.strip, opening.split("\n\n"))), *book_of(campaign.system).epilogue(campaign)]
    if names := listed(each.person.name for each in campaign.villain.lieutenants if each.at_large):
        paragraphs.append(line(campaign, "end_lieutenants" if won else "end_lieutenants_lost", names=names))
    elif campaign.villain.lieutenants and won:
        paragraphs.append(line(campaign, "end_lieutenants_none"))
    wins, silent = sum(each.won for each in reports), sum(each.won and each.grade == "silent" for each in reports)
    weeks = f"{_spelt(campaign.week)} week{'s' * (campaign.week > 1)}"
    tally = [line(campaign, "end_tally", weeks=weeks, times=_times(len(reports)), wins=_spelt(wins))]
    if silent and wins > 1:
        tally.append(line(campaign, "end_silent", silent=_spelt(silent)))
    lost = listed(member.name for member in campaign.members if member.status in ("dead", "captured"))
    if lost or all(member.status == "free" for member in campaign.members):
        tally.append(line(campaign, "end_losses", names=lost) if lost else line(campaign, "end_no_losses"))
    served = sorted((each for each in campaign.members if each.missions), key=lambda each: (-each.wins, -each.missions))
    roll = tuple(Honour(each.name, look_of(each.sheet), each.status, _record(each), each.fate) for each in served)
    return Epilogue(f"{campaign.title} {'succeeds' if won else 'fails'}", won, (*paragraphs, " ".join(tally)), roll)
