"""The pictures of the offers' boards. They are made in another process, and kept on disk for the next evening."""

import json
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from skirmish.campaign.sorties import loaded_for
from skirmish.campaign.state import Campaign, Offer
from skirmish.draw.covers import bare_board, painter
from skirmish.engine.dice import derive
from skirmish.engine.values import Id
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.storage import made, write_atomically
from skirmish.generator.recent import remove_all_but
from skirmish.play.executors import Local
from skirmish.systems import system_named

_SIZE = (760, 760)
_MOST_KEPT = 40
_JPEG_ENDS = (b"\xff\xd8", b"\xff\xd9")


def _place_of(offer: Offer) -> Path:
    shows = json.dumps(offer.scenario.get("map"), sort_keys=True)
    return home() / "cache" / "boards" / f"{derive(painter(), offer.title, shows):032x}.jpg"


def _kept(path: Path) -> bytes:
    with suppress(OSError):
        jpeg = path.read_bytes()
        return jpeg if (jpeg[:2], jpeg[-2:]) == _JPEG_ENDS else b""
    return b""


def _paint(campaign: Campaign, offer: Id, path: Path) -> bytes:
    jpeg = bare_board(loaded_for(campaign, offer).scenario, _SIZE)
    with suppress(BadInput, OSError):
        write_atomically(made(path.parent) / path.name, jpeg)
        remove_all_but(_MOST_KEPT, path.parent)
    return jpeg


def _import_for(system: str) -> None:
    import_module("skirmish.draw.tabletop")
    system_named(system)


class Boards:
    """Nothing here waits. A card does without a picture that cannot be made."""

    def __init__(self) -> None:
        self._places: dict[Id, Path] = {}
        self._made: dict[Path, bytes] = {}
        self._making: dict[Path, Future[bytes]] = {}
        self._process: Local | None = None

    @property
    def busy(self) -> bool:
        return bool(self._making)

    def of(self, offer: Id) -> bytes:
        return self._made.get(self._places[offer], b"")

    def want(self, campaign: Campaign) -> None:
        self._places = {offer.id: _place_of(offer) for offer in campaign.offers}
        for path in [path for path in self._making if path not in self._places.values()]:
            self._making.pop(path).cancel()
        for offer, path in self._places.items():
            if path in self._made or path in self._making:
                continue
            if jpeg := _kept(path):
                self._made[path] = jpeg
                continue
            with suppress(BrokenExecutor):
                self._making[path] = self._started().submit(_paint, campaign, offer, path)

    def _started(self) -> Local:
        self._process = self._process or Local(1, polite=True, urgent=True)
        return self._process

    def get_ready(self, system: str) -> None:
        """Starting the process takes as long as the painting, and can be done while the offers are drafted."""
        with suppress(BrokenExecutor):
            self._started().submit(_import_for, system)

    def work(self) -> None:
        for path, future in list(self._making.items()):
            if future.done():
                self._made[path] = b"" if future.exception() else future.result()
                del self._making[path]
        if not self._making:
            self.close()

    def close(self) -> None:
        process, self._process, self._making = self._process, None, {}
        if process:
            process.shutdown()
