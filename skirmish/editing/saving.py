"""Saving a draft. What is unchanged is written byte for byte, and a shipped file is never written to."""

import re
from contextlib import suppress
from pathlib import Path

from skirmish.editing.data import MAP, get, put
from skirmish.editing.draft import Draft, Source
from skirmish.editing.merging import fresh_text, merged_text
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, beside, home, locate, shelf
from skirmish.files.pictures import read_picture
from skirmish.files.rewriting import way_to
from skirmish.files.storage import made, unused, write_atomically
from skirmish.files.text import MEGABYTE, read_bytes, read_text
from skirmish.systems.joins import NEXT
from skirmish.systems.schema import Place, fold


def is_shipped(path: Path) -> bool:
    return any(path.resolve().parent == (SHIPPED / kind).resolve() for kind in ("scenarios", "maps"))


def stem_for(name: str) -> str:
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", fold(name)))[:60].strip("-") or "untitled"


def own_path(kind: str, name: str) -> Path:
    """A new file among the user's own, whose name hides no other."""
    stem, taken = stem_for(name), shelf(kind)
    return unused(home() / kind, stem if stem not in taken or not is_shipped(taken[stem]) else f"my-{stem}", ".toml")


def only_a_map(draft: Draft) -> bool:
    """A map that was opened by itself stays one until something else is put on it."""
    blank = ("format", "system", "name", MAP, *draft.system.starter)
    return (
        draft.scenario is None
        and draft.plan is not None
        and not draft.tree.get("name")
        and set(draft.tree) <= set(blank)
    )


def needs_a_name(draft: Draft) -> bool:
    source = draft.plan if only_a_map(draft) else draft.scenario
    return source is None or is_shipped(source.path)


def adopt_picture(path: Path) -> Path:
    """A copy among the user's maps, so that the map does not break when the original is moved."""
    data, folder = read_picture(path), home() / "maps"
    if path.resolve().parent == folder.resolve():
        return path.absolute()
    write_atomically(copy := unused(folder, stem_for(path.stem), path.suffix.lower()), data)
    return copy.absolute()


def _as_written(plan: Data, before: Data, folder: Path) -> Data:
    """With its picture named from the folder that it is saved in, and as before if that still finds it."""
    image, old = plan.get("image"), before.get("image")
    if not image or not isinstance(image, str):
        return plan
    same = isinstance(old, str) and str(beside(folder, old).absolute()) == image
    return plan | {"image": old if same else way_to(folder, Path(image))}


def _naming(given: object, target: Path, kind: str, saved_at: Path) -> str:
    with suppress(BadInput, OSError):
        if isinstance(given, str) and locate(given, kind, folder=saved_at.parent, but=saved_at).samefile(target):
            return given
    return way_to(saved_at.parent, target)


def _relinked(draft: Draft, tree: Data, path: Path) -> Data:
    """The other files that a scenario names must still be found from its new folder."""
    roster, source = draft.system.roster, draft.scenario
    links: list[tuple[Place, str]] = [
        ((NEXT, "scenario"), "scenarios"),
        *([((roster.key,), f"{roster.key}s")] if roster else []),
    ]
    for place, kind in links:
        with suppress(BadInput):
            if source and isinstance(given := get(tree, place), str):
                target = locate(given, kind, folder=source.path.parent, but=source.path)
                tree = put(tree, place, _naming(given, target, kind, path))
    return tree


def _write(path: Path, source: Source | None, data: Data, notes: list[str]) -> Source:
    old = b""
    with suppress(BadInput):
        old = read_bytes(source.path, 10 * MEGABYTE) if source and read_text(source.path) == source.text else b""
    text = (
        None
        if source is None
        else source.text
        if repr(data) == repr(source.data)
        else merged_text(source.text, source.data, data)
    )
    if source and path == source.path and path.is_file() and (text is None or not old):
        write_atomically(backup := unused(path.parent, path.stem, ".bak"), read_bytes(path, 200 * MEGABYTE))
        why = "had been changed by something else" if not old else "could not keep its layout"
        notes.append(f"{path.name} {why}, so the old one is kept as {backup.name}.")
    text = fresh_text(data) if text is None else text
    if not (source and old and text == source.text):
        write_atomically(path, (text.replace("\n", "\r\n") if b"\r" in old else text).encode(errors="replace"))
    elif path != source.path:
        write_atomically(path, old)
    return Source(path.absolute(), text, data)


def _scenario_data(draft: Draft, path: Path, plan: Source | None) -> Data:
    tree, before = _relinked(draft, draft.tree, path), get(draft.scenario and draft.scenario.data, (MAP,))
    if plan:
        return tree | {MAP: _naming(before or plan.path.stem, plan.path, "maps", path)}
    inline = tree.get(MAP)
    return (
        tree | {MAP: _as_written(inline, before if isinstance(before, dict) else {}, path.parent)}
        if isinstance(inline, dict)
        else tree
    )


def save(draft: Draft, path: Path | None = None) -> list[str]:
    """To `path`, or else back where it came from. Gives a sentence on each thing that was written."""
    notes, plan, alone = list[str](), draft.plan, only_a_map(draft)
    if plan and (
        (alone and path) or repr(_as_written(draft.tree[MAP], plan.data, plan.path.parent)) != repr(plan.data)
    ):
        # Saving under a new name must leave the old scenario as it was, map and all.
        copied = is_shipped(plan.path) or (path is not None and draft.scenario is not None)
        target = path if alone and path else own_path("maps", (path or plan.path).stem) if copied else plan.path
        plan = draft.plan = _write(target, plan, _as_written(draft.tree[MAP], plan.data, target.parent), notes)
        notes.insert(0, f"The map is saved as {target}.")
    if not alone:
        target = path or (draft.scenario.path if draft.scenario else own_path("scenarios", str(draft.tree.get("name"))))
        if is_shipped(target):
            raise BadInput(f"{target}: this is shipped with Skirmish, and is never changed. Save a copy.")
        draft.scenario = _write(target, draft.scenario, _scenario_data(draft, target, plan), notes)
        notes.insert(0, f"Saved as {target}.")
    draft.saved = draft.tree
    return notes or ["Nothing has changed."]


def trial_copy(draft: Draft) -> Path:
    """One file with the map inside, to play or study without touching the user's own."""
    name = draft.tree.get("name") or next((each.path.stem for each in (draft.scenario, draft.plan) if each), "")
    path = made(home() / "drafts" / "trial") / f"{stem_for(str(name))}.toml"
    data, source = _scenario_data(draft, path, None), draft.scenario
    text = merged_text(source.text, source.data, data) if source and not draft.plan else None
    write_atomically(path, (text or fresh_text(data)).encode(errors="replace"))
    return path
