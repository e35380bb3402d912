"""Saving and resuming matches, rotating autosaves, and checking a replay."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from skirmish.engine.game import Game, Position
from skirmish.engine.values import Refused
from skirmish.files.errors import BadInput
from skirmish.files.library import contents, home
from skirmish.files.saves.file import Save, read_save, write_save
from skirmish.files.saves.party import OPEN
from skirmish.files.saves.stakes import Stakes
from skirmish.files.storage import made, sweep
from skirmish.play.match import Match, fresh_seed
from skirmish.play.medals import remember
from skirmish.play.overruling import ruled
from skirmish.play.seats import DEFAULT_BOT, HUMAN, ORDERS
from skirmish.rules.schema import in_a_word

KEPT_PER_GAME = 3
GAMES_KEPT = 20
TRIALS_KEPT = 5
_NAME = re.compile(r"(\d{8}-\d{6})-\d{6}\.(auto|trial|saved)\.(.*)\.(-?\d+)\.turn-(\d+)(-over)?\.json")


class Kept:
    """A save in the user's folder. All that the menu shows of it is in its name."""

    def __init__(self, path: Path, name: re.Match[str]) -> None:
        self.path, self.automatic, self.game = path, name[2] != "saved", (name[3], name[4])
        self.trial = name[2] == "trial"
        self.scenario, self.turn, self.over = name[3], int(name[5]), bool(name[6])
        self._written = name[1]

    @property
    def when(self) -> str:
        try:
            return _when(datetime.strptime(self._written, "%Y%m%d-%H%M%S"))
        except ValueError:
            return "undated"


def _when(then: datetime) -> str:
    """As short as tells it."""
    now = datetime.now()
    if then.date() == now.date():
        return f"today, {then:%H:%M}"
    return f"{then.day} {then:%b}, {then:%H:%M}" if then.year == now.year else f"{then.day} {then:%b %Y}"


def named_saves() -> list[tuple[Path, str]]:
    """Those in the user's folder that he named himself, each with when it was written. The newest first."""
    found = []
    for path in contents(home() / "saves"):
        if path.suffix.lower() == ".json" and not path.name.startswith(".") and not _NAME.fullmatch(path.name):
            with suppress(OSError, OverflowError, ValueError):
                found.append((datetime.fromtimestamp(path.stat().st_mtime), path))
    return [(path, _when(then)) for then, path in sorted(found, reverse=True)]


def kept_saves() -> list[Kept]:
    """The newest first."""
    found = []
    for path in contents(home() / "saves"):
        with suppress(OSError):  # Another window may be rotating them.
            if name := _NAME.fullmatch(path.name):
                found.append((path.stat().st_mtime_ns, path.name, Kept(path, name)))
    return [kept for *_, kept in sorted(found, reverse=True)]


def unfinished(saves: list[Kept]) -> list[Kept]:
    """The newest save of each game that was left unfinished, the latest first, not counting the editor's trials."""
    trials, newest = {kept.game for kept in saves if kept.trial}, dict[tuple[str, str], Kept]()
    for kept in saves:
        newest.setdefault(kept.game, kept)
    return [kept for kept in newest.values() if not kept.over and kept.game not in trials]


def saves_of(game: tuple[str, str]) -> list[Kept]:
    """The newest first."""
    return [kept for kept in kept_saves() if kept.game == game]


def discard(saves: list[Kept]) -> None:
    """The oldest go first, so that a failure never leaves a game set back."""
    for kept in reversed(saves):
        try:
            kept.path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(f"{kept.path}: it cannot be removed: {error.strerror or error}.") from None


def give_up(match: Match) -> None:
    """Remove an unfinished game's autosaves. A player's own stay."""
    if not match.game.world.over:
        discard([kept for kept in saves_of((_file_name(match), str(match.number))) if kept.automatic])


def saved(match: Match) -> Save:
    return Save(
        match.loaded,
        match.game,
        match.seats,
        match.seed,
        own_dice=match.dice is None,
        marks=tuple(match.marks),
        number=match.number,
        trial=match.trial,
        stakes=match.stakes,
        party=match.party,
    )


def resumed(save: Save, humans: list[str] | None = None) -> Match:
    """A game that nobody was playing or ruling is taken over as its first side."""
    humans = humans or [side for side, seat in save.seats.items() if seat == HUMAN]
    if not humans and not save.party.has_master:
        humans = list(save.seats)[:1]
    bots = {side: DEFAULT_BOT if seat in (HUMAN, ORDERS) else seat for side, seat in save.seats.items()}
    match = Match(save.loaded, bots | dict.fromkeys(humans, HUMAN), save.seed, game=save.game)
    match.marks = list(save.marks) if match.seats == save.seats else []
    match.number, match.trial, match.party = save.number, save.trial, save.party.on_sides(humans)
    match.stakes = save.stakes if match.seats == save.seats else save.stakes.forfeited("it changed hands")
    if _is_overtaken(save, saves_of((_file_name(match), str(save.number)))):
        # It becomes a game of its own, which leaves the first one's autosaves alone.
        match.number, match.stakes = 0, match.stakes.after_going_back()
    if save.own_dice:
        match.dice = None
    return match


def _is_overtaken(save: Save, others: list[Kept]) -> bool:
    """Whether an unfinished game has been played on, or rewound, since it was saved."""
    if save.game.world.over or not others or others[0].path == save.path:
        return False
    try:
        newest = read_save(others[0].path)
    except BadInput:  # Falling back from a damaged save is nobody's choice.
        return _is_overtaken(save, others[1:])
    now, then = newest.game, save.game
    if len(then.journal) > len(now.journal) and all(kept.path != save.path for kept in others):
        # It may have come back by post, and then it is this game played further.
        by_post = list(save.seats.values()).count(HUMAN) > 1
        if by_post and then.world_after(len(now.journal)) == now.world:
            return False
    return (now.position, now.world, newest.stakes) != (then.position, then.world, save.stakes)


def branched(save: Save, position: Position, humans: list[str] | None = None) -> Match:
    """A new game from an earlier position. The save's own is left as it was."""
    game = Game(save.game.rules, save.game.start, save.game.journal)
    game.go_to(position)
    earlier = (mark for mark in save.marks if (mark.steps, len(mark.answers)) < (position.steps, len(position.answers)))
    stakes = Stakes().forfeited("it was taken up from the middle of another")
    return resumed(save._replace(game=game, marks=tuple(earlier), number=0, stakes=stakes), humans)


def sandbox(save: Save, position: Position) -> Match:
    """A trial from some position, with a game master's seat in the open. Its dice tell nothing of the game's own."""
    party = save.party.model_copy(update={"master": OPEN})
    match = branched(save._replace(party=party, seed=fresh_seed(), trial=True), position)
    match.stakes = Stakes().forfeited("it only asks “what if”")
    return match


def _file_name(match: Match) -> str:
    name = "".join(c if in_a_word(c) or c in "-_" else " " for c in match.loaded.name)
    # A name's limit is in bytes, of which a letter may take four.
    return re.sub(" +", "-", name)[:60].encode()[:160].decode(errors="ignore")


def keep(match: Match, *, automatic: bool) -> Path:
    """Always a new file. Older autosaves go only once it is safely written, and a player's own never do."""
    folder, world = made(home() / "saves"), match.game.world
    match.number = match.number or 1 + secrets.randbelow(999_999_999)
    kind = "saved"
    if automatic:
        kind = "trial" if match.trial else "auto"
    turn = f"turn-{world.turn}-over" if world.over else f"turn-{world.turn}"
    path = folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}.{kind}.{_file_name(match)}.{match.number}.{turn}.json"
    write_save(path, saved(match))
    with suppress(BadInput):  # This is for a game that is left before its debrief, which tells of any fault.
        remember(match)
    sweep(folder)
    for spent in _spent(kept_saves()):
        if spent.path != path:
            with suppress(OSError):
                spent.path.unlink()
    return path


def _spent(saves: list[Kept]) -> Iterator[Kept]:
    """The autosaves that may go. Trials, finished games and unfinished ones are counted apart."""
    games: dict[tuple[str, str], list[Kept]] = {}
    for kept in saves:
        if kept.automatic:
            games.setdefault(kept.game, []).append(kept)
    trials = finished = unfinished = 0
    for autosaves in games.values():
        # After a rewind, the newest is not the furthest.
        newest, furthest = autosaves[0], max(autosaves, key=lambda kept: kept.turn)
        staying = [*autosaves[:KEPT_PER_GAME], furthest]
        if newest.trial:
            trials += 1
            if trials > TRIALS_KEPT:
                staying = []
        elif newest.over:
            finished += 1
            if finished > GAMES_KEPT:
                staying = []
        else:
            unfinished += 1
            if unfinished > GAMES_KEPT:
                staying = [newest, furthest]
        yield from (kept for kept in autosaves if kept not in staying)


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
            if entry.ruling:
                again.overrule(ruled(again, entry.ruling))
            else:
                again.advance()
                for given in entry.answers:
                    again.answer(given.answer)
        except Refused:
            return number
        if len(again.journal) != number + 1 or again.world != entry.world:
            return number
    return None
