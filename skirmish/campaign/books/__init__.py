"""Each book's rules for the time between missions. One is imported only when a campaign of it is played."""

from importlib import import_module

from skirmish.campaign.book import Book
from skirmish.campaign.terms import FOLDER
from skirmish.generator import missions

SYSTEMS = tuple(name for name in missions.SYSTEMS if (FOLDER / f"{name.replace('-', '_')}.py").exists())


def book_of(system: str) -> Book:
    book: Book = import_module(f"{__name__}.{system.replace('-', '_')}").BOOK
    return book
