"""Saving and resuming matches, rotating autosaves, and checking a replay."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from skirmish.engine.game import Game
from skirmish.engine.values import Refused
from skirmish.files.errors import BadInput
from skirmish.files.library import contents, home
from skirmish.files.saves import Save, read_save, write_save
from skirmish.files.storage import made, sweep
from skirmish.play.match import Match
from skirmish.play.seats import DEFAULT_BOT, HUMAN, ORDERS

KEPT_PER_GAME = 3
GAMES_KEPT = 20
_NAME = re.compile(r"(\d{8}-\d{6})-\d{6}\.(auto|saved)\.(.*)\.(-?\d+)\.turn-(\d+)(-over)?\.json")


class Kept:
    """A save in the user's folder. All that the menu shows of it is in its name."""

    def __init__(self, path: Path, name: re.Match[str]) -> None:
        self.path, self.automatic, self.game = path, name[2] == "auto", (name[3], name[4])
        self.scenario, self.turn, self.over = name[3], int(name[5]), bool(name[6])
        self.when = f"{name[1][:4]}-{name[1][4:6]}-{name[1][6:8]} {name[1][9:11]}:{name[1][11:13]}"


def kept_saves() -> list[Kept]:
    """The newest first."""
    found = []
    for path in contents(home() / "saves"):
        with suppress(OSError):  # Another window may be rotating them.
            if name := _NAME.fullmatch(path.name):
                found.append((path.stat().st_mtime_ns, path.name, Kept(path, name)))
    return [kept for *_, kept in sorted(found, reverse=True)]


def saved(match: Match) -> Save:
    return Save(match.loaded, match.game, match.seats, match.seed, match.dice is None, tuple(match.marks), match.number)


def resumed(save: Save, humans: list[str] | None = None) -> Match:
    """A game that nobody was playing is taken over as its first side."""
    humans = humans or [side for side, seat in save.seats.items() if seat == HUMAN] or list(save.seats)[:1]
    bots = {side: DEFAULT_BOT if seat in (HUMAN, ORDERS) else seat for side, seat in save.seats.items()}
    match = Match(save.loaded, bots | dict.fromkeys(humans, HUMAN), save.seed, game=save.game)
    match.marks = list(save.marks) if match.seats == save.seats else []
    match.number = save.number
    if save.own_dice:
        match.dice = None
    return match


def keep(match: Match, *, automatic: bool) -> Path:
    """Always a new file. Older autosaves go only once it is safely written, and a player's own never do."""
    folder, world = made(home() / "saves"), match.game.world
    match.number = match.number or 1 + secrets.randbelow(999_999_999)
    name, kind = re.sub(r"[^\w-]+", "-", match.loaded.name)[:60], "auto" if automatic else "saved"
    game, turn = f"{name}.{match.number}", f"turn-{world.turn}{'-over' * world.over}"
    path = folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}.{kind}.{game}.{turn}.json"
    write_save(path, saved(match))
    sweep(folder)
    games: dict[tuple[str, str], list[Path]] = {}
    for kept in kept_saves():
        if kept.automatic:
            games.setdefault(kept.game, []).append(kept.path)
    for place, paths in enumerate(games.values()):
        for old in paths[KEPT_PER_GAME if place < GAMES_KEPT else 0 :]:
            with suppress(OSError):
                if old != path:
                    old.unlink()
    return path


def last_good_autosave() -> Path | None:
    for kept in kept_saves():
        with suppress(BadInput):
            if kept.automatic and read_save(kept.path):
                return kept.path
    return None


def open_save(path: Path) -> Save:
    """For the command line: a save that cannot be read comes with the way to the last good autosave."""
    try:
        return read_save(path)
    except BadInput as error:
        if good := last_good_autosave():
            raise BadInput(f'{error}\n  The last good autosave can be opened with: skirmish resume "{good}"') from None
        raise


def first_difference(game: Game) -> int | None:
    """Re-run a journal's answers by today's rules. The first step that comes out otherwise, if any does."""
    again = Game(game.rules, game.start)
    for number, entry in enumerate(game.journal):
        try:
            again.advance()
            for given in entry.answers:
                again.answer(given.answer)
        except Refused:
            return number
        if len(again.journal) != number + 1 or again.world != entry.world:
            return number
    return None
