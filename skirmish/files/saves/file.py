"""The save file. It carries its own scenarios and maps, so it opens wherever it is taken."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from skirmish.engine.game import Entry, Game, Position
from skirmish.engine.values import Refused
from skirmish.files import likenesses
from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.pictures import stored_picture
from skirmish.files.saves.codec import (
    Data,
    answers_data,
    answers_from,
    entry_data,
    journal_from,
    world_data,
    world_from,
)
from skirmish.files.saves.party import Party
from skirmish.files.saves.stakes import Stakes
from skirmish.files.saves.upgrades import FORMAT, UPGRADES, upgrade
from skirmish.files.scenarios.loading import Loaded, assemble
from skirmish.files.scenarios.sitters import Sitting
from skirmish.files.storage import write_with_backup
from skirmish.files.text import MEGABYTE, MOST_BYTES, read_text
from skirmish.rules.system import EXPERT


class Save(NamedTuple):
    """A game, with all that is needed to go on with it.

    `marks` are where people chose, for rewinding. `notice` is anything the player must be told.

    `number` tells this game's autosaves from those of any other, and is 0 until it has one. A `trial` was begun from
    the editor. `path` is the file that it was read from.
    """

    loaded: Loaded
    game: Game
    seats: dict[str, str]
    seed: int
    own_dice: bool = False
    marks: tuple[Position, ...] = ()
    number: int = 0
    trial: bool = False
    notice: str = ""
    stakes: Stakes = Stakes()
    path: Path | None = None
    party: Party = Party()

    @property
    def keeps_secrets(self) -> bool:
        """Whether showing everything would spoil it for whoever is playing, or would resume it."""
        world, whole = self.game.world, self.loaded.scenario
        people = [side for side, seat in self.seats.items() if seat == "human"] or list(self.seats)[:1]
        if world.over:
            return False
        views = [whole.view(world, side) for side in people]
        return whole.at(world).fog or any((view.pieces, view.ledger) != (world.pieces, world.ledger) for view in views)


def is_save(path: Path) -> bool:
    """Whether a file is a save. It is told by its look, since no TOML file begins with a brace."""
    try:
        with path.open("rb") as file:
            start = file.read(256).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    except OSError:
        return False
    return start.startswith(b"{") or path.suffix.lower() == ".json"


def is_saved_game(path: Path) -> bool:
    """Whether a file that could be anything is meant as a save. A Universal VTT export is JSON too."""
    try:
        with path.open("rb") as file:
            head = file.read(MEGABYTE)
    except OSError:
        return False
    return b'"checksum"' in head[:256] or (path.suffix.lower() == ".json" and b'"stages"' in head)


def _compact(value: Any, *, sort_keys: bool = True) -> bytes:
    return json.dumps(value, sort_keys=sort_keys, separators=(",", ":")).encode()


def _checksum(stages: Any) -> str:
    return hashlib.sha256(_compact(stages)).hexdigest()


class _Encoded:
    """The JSON of what an earlier save of a game held, so that the next costs only the steps since."""

    def __init__(self, loaded: Loaded, game: Game) -> None:
        image, *later = (b'"%b"' % base64.b64encode(picture) for picture in loaded.pictures)
        files = {"scenario": loaded.document.data, "map": loaded.map_document.data}
        self.fixed = {key: _compact(data) for key, data in files.items()} | {
            "name": _compact(loaded.name),
            "image": image,
            "later_images": b"[%b]" % b",".join(later),
            "start": _compact(world_data(game.start)),
        }
        self.unsorted = {key: _compact(data, sort_keys=False) for key, data in files.items()}
        """The checksum sorts keys, but the order in which a scenario gives them can matter to play."""
        self._steps: list[tuple[Entry, bytes]] = []

    def journal(self, game: Game) -> bytes:
        """A game's journal as JSON.

        Undo takes steps off the end, and a note replaces the last, so only those still in place are kept.
        """
        pairs = zip(self._steps, game.journal, strict=False)
        kept = next((n for n, ((old, _), entry) in enumerate(pairs) if old is not entry), len(game.journal))
        del self._steps[kept:]
        for number in range(len(self._steps), len(game.journal)):
            entry = game.journal[number]
            self._steps.append((entry, _compact(entry_data(entry, game.world_after(number)))))
        return b"[%b]" % b",".join(text for _, text in self._steps)


_encoded: WeakKeyDictionary[Game, _Encoded] = WeakKeyDictionary()
"""Each entry lasts only as long as its game."""


def _stages_text(values: dict[str, bytes]) -> Iterator[bytes]:
    for number, key in enumerate(sorted(values)):
        yield from (b"," if number else b"[{", _compact(key), b":", values[key])
    yield b"}]"


def _figures_pictures(loaded: Loaded, *worlds: bytes) -> dict[str, bytes]:
    """Those that the scenario names, and any that a builder gave to a piece in some encoded worlds."""
    named = {slot: sitting.key for slot, sitting in loaded.sittings.items()}
    chosen = {key.decode() for text in worlds for key in re.findall(rb"picture:([0-9a-f]{16})", text)}
    keys = sorted(filter(likenesses.likeness, {*named.values(), *chosen}))
    return {"named_pictures": _compact(named), "pictures": _compact([*map(likenesses.stored, keys)])} if keys else {}


def write_save(path: Path, save: Save) -> Path | None:
    """Write a save. Gives the backup that was made, if a different file was there."""
    return write_with_backup(path, save_pieces(save, path))


def save_pieces(save: Save, path: Path) -> list[bytes]:
    """What a save's file holds. `path` is where it is going, for errors."""
    game = save.game
    if game not in _encoded:
        _encoded[game] = _Encoded(save.loaded, game)
    encoded = _encoded[game]
    values = encoded.fixed | {
        "seats": _compact(save.seats),
        "seed": _compact(save.seed),
        "number": _compact(save.number),
        "trial": _compact(save.trial),
        "stakes": _compact(save.stakes.model_dump()),
        "own_dice": _compact(save.own_dice),
        "journal": encoded.journal(game),
        "answers": _compact(answers_data(game.position.answers)),
        "marks": _compact([[mark.steps, answers_data(mark.answers)] for mark in save.marks]),
    }
    if save.party != Party():
        values["party"] = _compact(save.party.model_dump())
    values |= _figures_pictures(save.loaded, values["start"], values["journal"])
    checksum = hashlib.sha256()
    for piece in _stages_text(values):
        checksum.update(piece)
    head = f'{{"format":{FORMAT},"checksum":"{checksum.hexdigest()}","stages":'.encode()
    pieces = [head, *_stages_text(values | encoded.unsorted), b"}"]
    if (size := sum(map(len, pieces))) > MOST_BYTES:
        raise BadInput(
            f"{path}: it would be {size / MEGABYTE:.1f} MB, and no save over {MOST_BYTES // MEGABYTE} MB can be "
            "opened. A save holds the map’s picture, so give the map a smaller one."
        )
    return pieces


def _parsed(text: str, path: Path) -> Any:
    # Told before parsing, which for some other program's JSON could take gigabytes.
    if '"stages"' not in text:
        if '"resolution"' in text[:MEGABYTE]:
            raise BadInput(f'{path}: this is a Universal VTT export. Use: skirmish import "{path}" -o MAP.toml')
        if len(text) > MEGABYTE:
            raise BadInput(f"{path}: this is not a Skirmish save: it lacks stages.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        place = f", line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadInput(f"{path}{place}: this is not a save, or it is damaged: it is not complete JSON.") from None


def read_save(path: Path) -> Save:
    return save_in(read_text(path, MOST_BYTES), path)


def save_in(text: str, path: Path) -> Save:
    """The save in some text, which came from `path`."""
    document = _parsed(text, path)
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int | float) and version > FORMAT:
        raise BadInput(
            f"{path}: this save is format {version}, and this Skirmish reads up to format {FORMAT}. Upgrade "
            "Skirmish to open it."
        )
    if version not in (*UPGRADES, FORMAT) or "stages" not in document:
        raise BadInput(f"{path}: this is not a Skirmish save: it lacks a format or stages.")
    try:
        if document.get("checksum") != _checksum(document["stages"]):
            raise ValueError("its contents do not match its checksum. A save cannot be edited")
        stage = document["stages"][-1]
        upgrade(stage, int(version))
        return _stage(path, stage)
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise BadInput(f"{path}: this save is damaged: {cause}.") from None


def _stage(path: Path, stage: Data) -> Save:
    images = (stage["image"], *stage.get("later_images", ()))
    first, *later = (stored_picture(image, f"{path}: its image") if image else b"" for image in images)
    document, map_document = (Document(f"{path} ({part})", stage[part]) for part in ("scenario", "map"))
    for picture in stage.get("pictures", ()):
        likenesses.restore(picture)
    sittings = {slot: Sitting(str(key)) for slot, key in stage.get("named_pictures", {}).items()}
    loaded = assemble(str(stage["name"]), document, map_document, first, later_pictures=later, sittings=sittings)
    scenario = loaded.scenario
    start = world_from(stage["start"], scenario)
    game, notice = Game(scenario, start, journal_from(stage["journal"], scenario, start)), ""
    try:
        game.go_to(Position(len(game.journal), answers_from(stage["answers"])))
    except Refused as reason:
        notice = f"The action that was under way no longer fits the rules, so it starts again. {reason}."
    seats = {side: str(stage["seats"][side]) for side in scenario.sides}
    if any(seat not in ("human", "orders", EXPERT, *scenario.bots(side)) for side, seat in seats.items()):
        raise ValueError("it names a bot that this release lacks")
    party = Party.model_validate(stage.get("party", {}))
    if any(seats.get(player.side) != "human" for player in party.players):
        raise ValueError("it seats a player on a side that no person plays")
    marks = tuple(Position(int(steps), answers_from(answers)) for steps, answers in stage["marks"])
    return Save(
        loaded,
        game,
        seats,
        seed=int(stage["seed"]),
        own_dice=bool(stage["own_dice"]),
        marks=marks,
        number=int(stage.get("number", 0)),
        trial=bool(stage.get("trial")),
        notice=notice,
        stakes=Stakes.model_validate(stage.get("stakes", {"no_medals": "it was begun before there were any"})),
        path=path,
        party=party,
    )
