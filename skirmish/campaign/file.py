"""A campaign's file: a zip of its state, the mission under way and the replays of past ones.

Each part is compressed once, when it changes, so that saving costs little however many replays there are.
"""

import gzip
import io
import json
import zipfile
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from skirmish.campaign.aftermath import finish
from skirmish.campaign.books import SYSTEMS
from skirmish.campaign.listings import FAULTS, FORMAT, HEAD, SUFFIX, earlier, folder, head_of
from skirmish.campaign.measuring import seats_for
from skirmish.campaign.people import look_of
from skirmish.campaign.showing import week_words
from skirmish.campaign.sorties import loaded_for
from skirmish.campaign.state import Campaign
from skirmish.engine.looks import text_of
from skirmish.files import likenesses
from skirmish.files.errors import BadInput
from skirmish.files.library import stamp_of
from skirmish.files.saves.file import Save, save_in, save_pieces
from skirmish.files.saves.stakes import UNLIMITED, Stakes
from skirmish.files.storage import stem_for, sweep, unused, write_atomically, write_with_backup
from skirmish.files.text import MEGABYTE, MOST_BYTES, read_bytes
from skirmish.play.autosaves import resumed
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN

MOST_REPLAYS = 40 * MEGABYTE
"""Beyond so many bytes of them, the oldest are dropped."""
_STATE, _FIXED, _BEFORE, _GAME = "state.json.gz", "fixed.json.gz", "before.json.gz", "game.json.gz"
_UNCHANGING = ("written", "likenesses")
"""The campaign's fields that are a part of their own, since they may be large."""


class Damaged(BadInput):
    """`last_good` is whether the file as it was one save earlier can be had, by `CampaignFile.recover`."""

    def __init__(self, message: str, *, last_good: bool) -> None:
        super().__init__(message)
        self.last_good = last_good


def _replay(number: int) -> str:
    return f"replays/{number + 1}.json.gz"


def _plain(value: Any) -> Any:
    """Records keep their field names, so that later releases can add fields."""
    if isinstance(value, tuple):
        names = getattr(value, "_fields", None)
        return dict(zip(names, map(_plain, value), strict=True)) if names else [_plain(item) for item in value]
    return value


def _packed(text: bytes) -> bytes:
    return gzip.compress(text, 3, mtime=0)


def _unpacked(part: bytes) -> bytes:
    with gzip.open(io.BytesIO(part)) as stream:
        text = stream.read(MOST_BYTES + 1)
    if len(text) > MOST_BYTES:
        raise ValueError(f"a part of it is over {MOST_BYTES // MEGABYTE} MB")
    return text


def _state_of(campaign: Campaign) -> bytes:
    state = {key: value for key, value in _plain(campaign).items() if key not in _UNCHANGING}
    state["foreseen"] = {number: _plain(measure) for number, measure in campaign.foreseen.items()}
    return _packed(json.dumps(state, separators=(",", ":")).encode())


_CAMPAIGN = TypeAdapter(Campaign)


def _campaign_in(parts: dict[str, bytes], state: str) -> Campaign:
    campaign = _CAMPAIGN.validate_python(json.loads(_unpacked(parts[state])) | json.loads(_unpacked(parts[_FIXED])))
    if campaign.system not in SYSTEMS:
        raise ValueError("it is for a system that this release lacks")
    for picture in campaign.likenesses:
        likenesses.restore(picture)
    return campaign


def _read(path: Path) -> tuple[Campaign, dict[str, bytes]]:
    """Raises one of `FAULTS` if it is spoilt. The zip's own checksums cover every part."""
    with zipfile.ZipFile(io.BytesIO(read_bytes(path, MOST_BYTES))) as archive:
        head_of(archive, path)
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise ValueError(f"its parts are over {MOST_BYTES // MEGABYTE} MB")
        parts = {name: archive.read(name) for name in archive.namelist() if name != HEAD}
    return _campaign_in(parts, _STATE), parts


def _is_good(path: Path) -> bool:
    try:
        _read(path)
    except (BadInput, *FAULTS):
        return False
    return True


class CampaignFile:
    """A campaign with its file. Each change is on the disk before it is taken up here."""

    def __init__(self, path: Path, campaign: Campaign, parts: dict[str, bytes]) -> None:
        self.path, self.campaign, self._parts = path, campaign, parts
        self._stamp = stamp_of(path)

    @classmethod
    def create(cls, campaign: Campaign, path: Path | None = None) -> "CampaignFile":
        """With no `path` it goes among the player's own. It never replaces a file."""
        path = path or unused(folder(), stem_for(campaign.title, "campaign"), SUFFIX)
        fixed = {key: getattr(campaign, key) for key in _UNCHANGING}
        return cls(path, campaign, {_FIXED: _packed(json.dumps(fixed).encode())}).copied(path)

    def copied(self, path: Path) -> "CampaignFile":
        """The same campaign in a new file."""
        if path.is_file():
            raise BadInput(f"{path}: there is a file of that name already. Name another.")
        made = CampaignFile(path, self.campaign, self._parts)
        made.keep(self.campaign)
        sweep(path.parent)
        return made

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        try:
            return cls(path, *_read(path))
        except FAULTS as fault:
            cause = f"it lacks {fault}" if isinstance(fault, KeyError) else str(fault).split("\n")[0].removesuffix(".")
            last_good = _is_good(earlier(path))
            words = f"{path}: this campaign is damaged: {cause[:1].lower()}{cause[1:]}."
            raise Damaged(words + " The save before it is good." * last_good, last_good=last_good) from None

    @classmethod
    def recover(cls, path: Path) -> "CampaignFile":
        """Put the last good save in a damaged file's place. That is kept as a backup."""
        if not _is_good(earlier(path)):
            raise BadInput(f"{path}: no earlier save of this campaign can be read.")
        write_with_backup(path, read_bytes(earlier(path), MOST_BYTES))
        return cls.open(path)

    def check(self) -> None:
        """Raise any fault in its missions or games, which opening it does not read."""
        for offer in self.campaign.offers:
            loaded_for(self.campaign, offer.id)
        for name in self._parts.keys() - {_STATE, _FIXED, _BEFORE}:
            self._save(name)

    def keep(self, campaign: Campaign) -> None:
        parts = dict(self._parts)
        if campaign.sortie and not self.campaign.sortie and not campaign.ironman:
            parts[_BEFORE] = _state_of(campaign._replace(sortie=None, foreseen={}))
        self._write(campaign, parts)

    def _write(self, campaign: Campaign, parts: dict[str, bytes]) -> None:
        if (stamp := stamp_of(self.path)) and stamp != self._stamp:
            raise BadInput(f"{campaign.title} has been played on in another window. Open it again from the menu.")
        if campaign is not self.campaign or _STATE not in parts:
            parts[_STATE] = _state_of(campaign)
        if not campaign.sortie:
            parts.pop(_GAME, None)
        replays = [name for number in range(len(campaign.reports)) if (name := _replay(number)) in parts]
        while sum(len(parts[name]) for name in replays) > MOST_REPLAYS:
            del parts[replays.pop(0)]
        head = {"format": FORMAT} | {key: getattr(campaign, key) for key in ("title", "system", "result", "ironman")}
        head["look"] = text_of(look_of({"look": campaign.villain.person.look})._asdict() | {"picture": None})
        whole = io.BytesIO()
        with zipfile.ZipFile(whole, "w") as archive:
            for name, part in {HEAD: json.dumps(head | {"week": week_words(campaign)}).encode(), **parts}.items():
                archive.writestr(zipfile.ZipInfo(name), part)
        if whole.tell() > MOST_BYTES:
            raise BadInput(
                f"{self.path}: it would be over {MOST_BYTES // MEGABYTE} MB. Give its maps smaller pictures."
            )
        if stamp:
            write_atomically(earlier(self.path), read_bytes(self.path, MOST_BYTES))
        write_atomically(self.path, whole.getvalue())
        self.campaign, self._parts, self._stamp = campaign, parts, stamp_of(self.path)

    # The mission under way.

    def match(self) -> Match:
        """The mission under way, as it was left."""
        sortie = self.campaign.sortie
        assert sortie
        if _GAME in self._parts:
            return resumed(self._save(_GAME))
        loaded = loaded_for(self.campaign, sortie.offer)
        match = Match(loaded, seats_for(loaded.scenario, HUMAN), sortie.seed)
        rewinds = "none" if self.campaign.ironman else UNLIMITED
        match.stakes = Stakes(rewinds=rewinds).forfeited("it is part of a campaign")
        return match

    def keep_game(self, save: Save) -> None:
        if self.campaign.sortie:
            self._write(self.campaign, self._parts | {_GAME: self._part_for(save)})

    def finish(self, save: Save) -> None:
        """Take in the mission's result. A game that is not over is called off."""
        if self.campaign.sortie:
            parts = self._parts | {_replay(len(self.campaign.reports)): self._part_for(save)}
            self._write(finish(self.campaign, save.loaded.scenario, save.game.world), parts)

    def _part_for(self, save: Save) -> bytes:
        return _packed(b"".join(save_pieces(save, self.path)))

    def _save(self, name: str) -> Save:
        try:
            text = _unpacked(self._parts[name]).decode()
        except FAULTS:
            raise BadInput(f"{self.campaign.title} no longer has that game.") from None
        return save_in(text, self.path)._replace(path=None)

    def has_replay(self, number: int) -> bool:
        return _replay(number) in self._parts

    def replay(self, number: int) -> Save:
        """The game of one of the campaign's reports."""
        return self._save(_replay(number))

    @property
    def can_take_back(self) -> bool:
        return _BEFORE in self._parts

    def take_back(self) -> None:
        """Go back to just before the party last set out."""
        if not self.can_take_back:
            raise BadInput("There is no going back from here.")
        campaign = _campaign_in(self._parts, _BEFORE)
        dropped = (_BEFORE, _replay(len(campaign.reports)))
        self._write(campaign, {name: part for name, part in self._parts.items() if name not in dropped})
