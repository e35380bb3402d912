"""Writing a changed copy of a scenario, with its comments and layout kept."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from skirmish.files.document import key_of, with_slashes
from skirmish.files.errors import BadInput
from skirmish.files.library import beside, home
from skirmish.files.scenarios.links import PICTURE, Linker
from skirmish.files.scenarios.loading import MAP_LISTS, Loaded
from skirmish.files.scenarios.overrides import ids_in, keys_of, spelling_of, value_of
from skirmish.files.scenarios.rosters import as_toml, library_kind
from skirmish.files.storage import check_destination, write_with_backup
from skirmish.rules.schema import named
from skirmish.rules.stages import LATER, NEXT


def write_changed(loaded: Loaded, path: Path, note: str = "") -> Path | None:
    """The file that `loaded` came from, with its `--set`s written in. `note` heads the copy as a comment.

    Gives the backup that was made, if a different file was there.
    """
    check_destination(path)
    # A copy among the user's own files stays on the menu, so it must outlast the folder that it came from.
    linker = Linker(path, bring=path.resolve().parent == (home() / "scenarios").resolve())
    try:
        document = tomlkit.parse(with_slashes(loaded.document.text))
        edits = [
            ([key_of(key) for key in keys_of(change)], value_of(change.partition("=")[2])) for change in loaded.sets
        ]
        roster = loaded.scenario.system.carry_over.roster
        swapped = {keys[0] for keys, _ in edits if roster and keys == [roster.key]}
        for keys, value in edits:
            if keys == ["map"]:
                _put(document, keys, value)
        # Later stages that reach beyond this file are written in whole, so their changes need no editing in.
        apart = any(loaded.pictures[1:]) or any(
            s != loaded.document.source for each in loaded.later for s in each.files
        )
        for keys, value in edits:
            later = apart and tuple(keys[:2]) == LATER
            if keys != ["map"] and keys[0] not in (*loaded.document.parts, *swapped) and not later:
                _edit(document, loaded, keys, value)
        if apart:
            _keep_sequel(document, loaded, linker, any(tuple(keys[:2]) == LATER and keys[2:] for keys, _ in edits))
        _keep_roster(document, loaded, linker, swapped)
        _keep_map(document, loaded, linker)
        text = tomlkit.dumps(document)
    except (TOMLKitError, ValueError) as error:
        raise BadInput(f"{loaded.document.source}: the changes cannot be written into a copy: {error}") from None
    heading = "".join(f"# {''.join(filter(str.isprintable, line))}\n" for line in note.splitlines())
    return write_with_backup(path, (heading + text).encode(errors="replace"))


def _edit(document: Any, loaded: Loaded, keys: list[str], value: Any) -> None:
    inner = keys[keys[0] == "map" :]
    if inner[0] in MAP_LISTS and len(inner) == 3:
        _put(document, inner, value)  # A table such as [doors.vault], which leaves the map's own file alone.
    elif keys[0] == "map" or keys[0] in MAP_LISTS:
        if isinstance(document[spelt := _spelt(document, "map")], str):
            del document[spelt]
            document["map"] = tomlkit.parse(with_slashes(loaded.map_document.text)).unwrap()
        _put(document, ["map", *inner], value)
    else:
        _put(document, keys, value)


def _spelt(table: Any, key: str) -> str:
    return next((str(own) for own in table if key_of(own) == key), key)


def _put(holder: Any, keys: Sequence[str], value: Any) -> None:
    for depth, key in enumerate(keys, 1):
        step: str | int
        if isinstance(holder, list):
            ids = ids_in([{key_of(k): v for k, v in item.items()} for item in holder], keys[depth - 2])
            step = ids[named(key, ids, "item")]
        else:
            step = _spelt(holder, key)
        if depth == len(keys):
            whole_entry = isinstance(holder, tomlkit.items.AoT)
            holder[step] = tomlkit.item(value) if whole_entry else tomlkit.value(spelling_of(value))
            return
        if isinstance(holder, dict) and step not in holder:
            inline = isinstance(holder, tomlkit.items.InlineTable)
            holder[step] = tomlkit.inline_table() if inline else tomlkit.table(depth < len(keys) - 1)
        holder = holder[step]


def _keep_map(document: Any, loaded: Loaded, linker: Linker) -> None:
    """The copy may be in another folder, from which the map and its picture must still be found."""
    spelt, source = _spelt(document, "map"), Path(loaded.map_document.source)
    given = document.get(spelt, {})
    if not isinstance(given, str):
        _keep_picture(given, source, linker)
    elif (name := linker.name_for(given, "maps", source)) != given:
        document[spelt] = name


def _keep_picture(plan: Any, source: Path, linker: Linker) -> None:
    if image := plan.get(key := _spelt(plan, "image")):
        plan[key] = linker.name_for(None, PICTURE, beside(source.parent, image))


def _keep_sequel(document: Any, loaded: Loaded, linker: Linker, changed: bool) -> None:
    """The next stage's file is named so that the copy finds it. Changed stages are written in, and left alone."""
    terms, later = document[_spelt(document, NEXT)], deepcopy(loaded.later)
    spelt, sequel = _spelt(terms, "scenario"), later[0].document
    if changed or sequel.prefix:
        for _, map_document in later:
            _keep_picture(map_document.data, Path(map_document.source), linker)
        terms.pop(spelt, None)
        terms[spelt] = sequel.data
    elif (name := linker.name_for(terms.get(spelt), "scenarios", Path(sequel.source))) != terms.get(spelt):
        terms[spelt] = name


def _keep_roster(document: Any, loaded: Loaded, linker: Linker, swapped: set[str]) -> None:
    """A roster's file is named so that the copy finds it. A changed one is written in, and its file left alone."""
    roster = loaded.scenario.system.carry_over.roster
    if roster is None or roster.key not in (*loaded.document.parts, *swapped):
        return
    spelt, part, data = _spelt(document, roster.key), loaded.document.parts.get(roster.key), loaded.document.data
    given = document.get(spelt)
    if part and part.data == data[roster.key]:
        value = linker.name_for(given, library_kind(roster), Path(part.source))
        if value == given:
            return
    else:
        value = as_toml(data[roster.key], inner=True)
    document.pop(spelt, None)
    document[spelt] = value
