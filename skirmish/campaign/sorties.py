"""From an offer and a party to a scenario that can be played."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from copy import deepcopy

from skirmish.campaign.books import book_of
from skirmish.campaign.parties import party_for
from skirmish.campaign.state import Campaign, Offer
from skirmish.engine.values import Id
from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.pictures import stored_picture
from skirmish.files.scenarios.loading import Loaded, assemble
from skirmish.files.scenarios.sitters import Sitting, pictures_named, slot_of
from skirmish.generator.missions.people import id_for
from skirmish.rules.stages import NEXT
from skirmish.systems import system_named


def scenario_for(campaign: Campaign, offer: Offer, party: Sequence[Id]) -> Data:
    """An offer's scenario with a party in it, as things now stand."""
    book, data = book_of(campaign.system), deepcopy(offer.scenario)
    members = [campaign.member(who) for who in party]
    if members:
        book.seat(campaign, members, data)
        book.prepare(campaign, offer, members, data)
    return data


def digest_of(data: Data) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def loaded_for(campaign: Campaign, which: Id) -> Loaded:
    """The mission under way, or else an offer as it would be if the party set out now."""
    offer, sortie = campaign.offer(which), campaign.sortie
    if sortie and sortie.offer == which:
        return load(campaign, offer, deepcopy(sortie.scenario))
    return load(campaign, offer, scenario_for(campaign, offer, party_for(campaign, offer)))


def stages_in(data: Data) -> Iterator[Data]:
    while data:
        yield data
        data = data.get(NEXT, {}).get("scenario", {})


def load(campaign: Campaign, offer: Offer, data: Data) -> Loaded:
    """It uses up `data`. Like a save, a campaign names a figure's picture by its key, and opens no other file."""
    name, roster = id_for(offer.title) or "mission", system_named(campaign.system).carry_over.roster
    sittings = {
        slot_of(number, place, key): Sitting(key)
        for number, stage in enumerate(stages_in(data))
        for place, key in pictures_named(stage, roster.key if roster else "")
    }
    images = campaign.written["chapters"][offer.id]["images"] if campaign.written else [""]
    first, *later = (stored_picture(image, offer.title) if image else b"" for image in images)
    map_document = Document(offer.title, {"format": FORMAT} | data.pop("map"))
    return assemble(name, Document(offer.title, data), map_document, first, later_pictures=later, sittings=sittings)
