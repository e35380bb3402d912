"""Writing a changed copy of a scenario, with its comments and layout kept."""

from copy import deepcopy
from functools import reduce
from itertools import count
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.files.document import MAP_LISTS, Data, Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, beside, home, stamp_of
from skirmish.files.scenarios.links import PICTURE, Linker
from skirmish.files.scenarios.loading import Loaded, load_scenario
from skirmish.files.scenarios.orders import BadLine, lines_of, plan_of
from skirmish.files.scenarios.overrides import keys_of, put, spelling_of, value_of
from skirmish.files.scenarios.packing import unpacked
from skirmish.files.scenarios.rosters import library_kind
from skirmish.files.scenarios.sitters import pictures_named, slot_of
from skirmish.files.storage import check_destination, made, write_with_backup
from skirmish.files.toml_writer import fresh_text, merged_text
from skirmish.rules.stages import LATER, NEXT
from skirmish.rules.system import Roster


class _Change(NamedTuple):
    """One `--set`."""

    keys: tuple[str, ...]
    value: Any

    @classmethod
    def of(cls, text: str) -> "_Change":
        return cls(tuple(map(key_of, keys_of(text))), value_of(text.partition("=")[2]))


def write_changed(loaded: Loaded, path: Path, note: str = "") -> Path | None:
    """Write the file that `loaded` came from, with its `--set`s written in. `note` heads the copy as a comment.

    Gives the backup that was made, if a different file was there.
    """
    check_destination(path)
    if from_a_pack := loaded.document.enclosed is not None:
        loaded = load_scenario(str(unpacked(Path(loaded.document.source))), loaded.sets)
    # A copy among the user's own files stays on the menu, so it must outlast the folder that it came from.
    linker = Linker(path, bring=from_a_pack or path.resolve().parent == (home() / "scenarios").resolve())
    original = _as_written(loaded.document)
    copy = deepcopy(original)
    _change(copy, loaded, linker)
    text = merged_text(original.text, original.data, copy.data) or fresh_text(copy.data)
    heading = "".join(f"# {''.join(filter(str.isprintable, line))}\n" for line in note.splitlines())
    return write_with_backup(path, (heading + text).encode(errors="replace"))


def add_plan(loaded: Loaded, name: str, orders: str) -> Path:
    """Add to the [[plans]] in a scenario's file, or if it is shipped or packed, in a copy. Gives the file.

    The file is read afresh, so nothing that was chosen for one game is written into it.
    """
    at_hand = loaded.document.text and stamp_of(Path(loaded.document.source))
    original = load_scenario(loaded.document.source if at_hand else loaded.name)
    if original.title != loaded.title and not at_hand:
        raise BadInput(f"This game was saved from a scenario called {loaded.title}, whose file cannot be found.")
    path, changes = Path(original.document.source), []
    if original.document.enclosed is not None or path.resolve().parent == (SHIPPED / "scenarios").resolve():
        path = made(home() / "scenarios") / f"{original.name}-plans.toml"
        if path.exists():
            original = load_scenario(str(path))
        else:
            changes.append(f"name={spelling_of(f'{original.title} (with plans)')}")
    plan_of(name, orders, original.scenario, "The game’s orders")
    known = original.scenario.file.plans
    if all(plan.orders != orders.strip() for plan in known):
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        name = next(each for each in names if all(plan.name != each for plan in known))
        plans = [*original.document.data.get("plans", ()), {"name": name, "orders": orders}]
        write_changed(original.changed([*changes, f"plans={spelling_of(plans)}"]), path)
    return path


def _as_written(document: Document) -> Document:
    """A file's own data, without what loading has changed or put in."""
    return Document.parse(document.text, Path(document.source))


def _change(copy: Document, loaded: Loaded, linker: Linker) -> None:
    # A map is swapped before anything on it is changed.
    changes = sorted(map(_Change.of, loaded.sets), key=lambda change: change.keys != ("map",))
    roster = loaded.scenario.system.carry_over.roster
    # A roster that is not the scenario's own table, and stages that reach beyond its file, are dealt with whole.
    if roster and (roster.key in loaded.document.parts or any(change.keys == (roster.key,) for change in changes)):
        changes = [change for change in changes if change.keys[0] != roster.key]
        _link_roster(copy.data, loaded, roster, linker)
    reach_beyond = any(loaded.pictures[1:]) or any(file != copy.source for each in loaded.later for file in each.files)
    for change in changes:
        if not (reach_beyond and change.keys[:2] == LATER):
            _apply(change, copy, loaded)
    if reach_beyond:
        changed = any(change.keys[:2] == LATER and change.keys[2:] for change in changes)
        _link_later_stages(copy.data.setdefault(NEXT, {}), loaded, linker, changed=changed)
    _link_map(copy.data, Path(loaded.map_document.source), linker)
    copy.data = deepcopy(copy.data)  # A roster that was written in is still the scenario's own.
    _link_figures_pictures(copy.data, loaded, linker)
    for plan in copy.data.get("plans", ()):
        plan["orders"] = _without_strays(plan["orders"], loaded)


def _without_strays(orders: str, loaded: Loaded) -> str:
    """An order that names what the changes have taken away becomes a comment, or the copy would not open."""
    strays = {each.line for each in lines_of(orders, loaded.scenario) if isinstance(each, BadLine)}
    return "\n".join(f"# {line}" if number in strays else line for number, line in enumerate(orders.split("\n"), 1))


def _apply(change: _Change, copy: Document, loaded: Loaded) -> None:
    keys = change.keys
    on_map = keys[1:] if keys[0] == "map" else keys
    if on_map and (keys[0] == "map" or keys[0] in MAP_LISTS):
        if on_map[0] in MAP_LISTS and len(on_map) == 3:
            keys = on_map  # A table such as [doors.vault], which leaves the map's own file alone.
        else:
            keys = ("map", *on_map)
            if isinstance(copy.data["map"], str):
                copy.data["map"] = _as_written(loaded.map_document).data
    put(copy, keys, change.value, f"{copy.source}: the changes cannot be written into a copy")


def _link_map(data: Data, source: Path, linker: Linker) -> None:
    """The copy may be in another folder, from which the map and its picture must still be found."""
    given = data.get("map", {})
    if isinstance(given, str):
        data["map"] = linker.name_for(given, "maps", source)
    else:
        _link_picture(given, source, linker)


def _link_picture(plan: Data, source: Path, linker: Linker) -> None:
    if image := plan.get("image"):
        plan["image"] = linker.name_for(None, PICTURE, beside(source.parent, image))


def _link_figures_pictures(data: Any, loaded: Loaded, linker: Linker) -> None:
    """In the copy, and in every stage and roster that is written in it."""
    for number, stage in enumerate(loaded.scenario.stages):
        roster = stage.system.carry_over.roster
        for place, name in pictures_named(data, roster.key if roster else ""):
            if (sitting := loaded.sittings.get(slot_of(number, place, name))) and sitting.file:
                reduce(getitem, place[:-1], data)["picture"] = linker.name_for(name, PICTURE, Path(sitting.file))
        data = data.get(NEXT, {}).get("scenario")
        if not isinstance(data, dict):
            return


def _link_later_stages(terms: Data, loaded: Loaded, linker: Linker, *, changed: bool) -> None:
    """The next stage's file is named so that the copy finds it. Changed stages are written in, and left alone."""
    later = deepcopy(loaded.later)
    sequel = later[0].document
    if changed or sequel.prefix:
        if pack := next((document.source for document, _ in later if document.enclosed), None):
            raise BadInput(
                f"{pack}: a stage that is a pack cannot be changed. Save a copy in the editor, and name that."
            )
        for _, map_document in later:
            _link_picture(map_document.data, Path(map_document.source), linker)
        terms["scenario"] = sequel.data
    else:
        terms["scenario"] = linker.name_for(terms.get("scenario"), "scenarios", Path(sequel.source))


def _link_roster(data: Data, loaded: Loaded, roster: Roster, linker: Linker) -> None:
    """A roster's file is named so that the copy finds it. A changed one is written in, and its file left alone."""
    file, members = loaded.document.parts.get(roster.key), loaded.document.data[roster.key]
    if file and file.data == members:
        data[roster.key] = linker.name_for(data.get(roster.key), library_kind(roster), Path(file.source))
    else:
        data[roster.key] = members
