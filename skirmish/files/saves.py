"""The save file. It carries its own scenarios and maps, so it opens wherever it is taken."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.engine.game import Game, Position
from skirmish.engine.questions import Refused
from skirmish.files.document import Document
from skirmish.files.errors import BadInput
from skirmish.files.journal import Data, answers_data, answers_from, journal_data, journal_from, world_data, world_from
from skirmish.files.pictures import checked_picture
from skirmish.files.scenarios import Loaded, assemble
from skirmish.files.text import MEGABYTE, read_text, write_atomically

FORMAT = 1


class Save(NamedTuple):
    """`marks` are where people chose, for rewinding. `notice` is anything the player must be told."""

    loaded: Loaded
    game: Game
    seats: dict[str, str]
    seed: int
    own_dice: bool = False
    marks: tuple[Position, ...] = ()
    notice: str = ""


def is_save(path: Path) -> bool:
    """Told by its look, since no TOML file begins with a brace."""
    try:
        with path.open("rb") as file:
            start = file.read(256).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    except OSError:
        return False
    return start.startswith(b"{") or path.suffix.lower() == ".json"


def _checksum(stages: Any) -> str:
    return hashlib.sha256(json.dumps(stages, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def write_save(path: Path, save: Save) -> None:
    game, loaded = save.game, save.loaded
    image, *later_images = (base64.b64encode(picture).decode() for picture in loaded.pictures)
    stages = [
        {
            "name": loaded.name,
            "scenario": loaded.document.data,
            "map": loaded.map_document.data,
            "image": image,
            "later_images": later_images,
            "seats": save.seats,
            "seed": save.seed,
            "own_dice": save.own_dice,
            "start": world_data(game.start),
            "journal": journal_data(game.start, game.journal),
            "answers": answers_data(game.position.answers),
            "marks": [[mark.steps, answers_data(mark.answers)] for mark in save.marks],
        }
    ]
    document = {"format": FORMAT, "checksum": _checksum(stages), "stages": stages}
    write_atomically(path, json.dumps(document, separators=(",", ":")).encode())


def read_save(path: Path) -> Save:
    text = read_text(path, 200 * MEGABYTE)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput(f"{path}: this is not a save, or it is damaged: it is not complete JSON.") from None
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int | float) and version > FORMAT:
        raise BadInput(
            f"{path}: this save is format {version}, and this Skirmish reads format {FORMAT}. Upgrade "
            "Skirmish to open it."
        )
    if version != FORMAT or "stages" not in document:
        raise BadInput(f"{path}: this is not a Skirmish save: it lacks a format or stages.")
    try:
        if document.get("checksum") != _checksum(document["stages"]):
            raise ValueError("its contents do not match its checksum")
        return _stage(path, document["stages"][-1])
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise BadInput(f"{path}: this save is damaged: {cause}.") from None


def _stage(path: Path, stage: Data) -> Save:
    images = map(base64.b64decode, (stage["image"], *stage.get("later_images", ())))
    first, *later = (image and checked_picture(image, f"{path}: its image") for image in images)
    document, map_document = (Document(f"{path} ({part})", stage[part]) for part in ("scenario", "map"))
    loaded = assemble(str(stage["name"]), document, map_document, first, later_pictures=later)
    scenario = loaded.scenario
    start = world_from(stage["start"], scenario)
    game, notice = Game(scenario, start, journal_from(stage["journal"], scenario, start)), ""
    try:
        game.go_to(Position(len(game.journal), answers_from(stage["answers"])))
    except Refused as reason:
        notice = f"The action that was under way no longer fits the rules, so it starts again. {reason}."
    seats = {side: str(stage["seats"][side]) for side in scenario.sides}
    if any(seat not in ("human", "orders", *scenario.bots(side)) for side, seat in seats.items()):
        raise ValueError("it names a bot that this release lacks")
    marks = tuple(Position(int(steps), answers_from(answers)) for steps, answers in stage["marks"])
    return Save(loaded, game, seats, int(stage["seed"]), bool(stage["own_dice"]), marks, notice)
