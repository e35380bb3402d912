"""Saving a draft. What is unchanged is written byte for byte, and no other scenario changes unless that is asked."""

from contextlib import suppress
from pathlib import Path

from skirmish.editing.draft import Draft, Source, map_named_in, pictured, read_source, tree_of
from skirmish.editing.merging import merged
from skirmish.editing.tree import MAP, get, put
from skirmish.files.document import Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import SHIPPED, beside, home, library_files
from skirmish.files.packs import is_pack
from skirmish.files.pictures import read_picture, suffix_of
from skirmish.files.scenarios.links import PICTURE, Linker, links_of
from skirmish.files.scenarios.loading import system_of
from skirmish.files.scenarios.packing import is_unpacked
from skirmish.files.storage import check_destination, made, stem_for, unused, write_atomically, write_with_backup
from skirmish.files.text import MEGABYTE, read_bytes, read_text
from skirmish.files.toml_writer import fresh_text, merged_text
from skirmish.rules.schema import Place

_IMAGE = (MAP, "image")


def is_shipped(path: Path) -> bool:
    return any(path.resolve().parent == (SHIPPED / kind).resolve() for kind in ("scenarios", "maps"))


def own_path(kind: str, name: str) -> Path:
    """A new file among the user's own, whose name hides no other."""
    stem, taken = stem_for(name, kind.removesuffix("s")), library_files(kind)
    hides = stem in taken and (is_shipped(taken[stem]) or is_pack(taken[stem]))
    return unused(home() / kind, f"my-{stem}" if hides else stem, ".toml")


def only_a_map(draft: Draft) -> bool:
    """Whether a draft is to be saved as a map.

    A map that was opened by itself stays one until something else is put on it.
    """
    blank = ("format", "system", "name", MAP, *draft.system.authoring.starter)
    return (
        draft.scenario is None
        and draft.plan is not None
        and not draft.tree.get("name")
        and set(draft.tree) <= set(blank)
    )


def needs_a_name(draft: Draft) -> bool:
    source = draft.plan if only_a_map(draft) else draft.scenario
    return source is None or is_shipped(source.path) or is_unpacked(source.path)


def _map_is_changed(draft: Draft, plan: Source) -> bool:
    return repr(draft.tree.get(MAP)) != repr(pictured(plan.data, plan.path.parent))


def map_in_question(draft: Draft) -> Path | None:
    """The user's map file, if the scenario's changes could go into it. Any scenario in any folder may name it too."""
    plan = draft.plan
    return plan.path if draft.scenario and plan and not is_shipped(plan.path) and _map_is_changed(draft, plan) else None


def adopt_picture(path: Path) -> Path:
    """A copy among the user's maps, so that the map does not break when the original is moved."""
    data, folder = read_picture(path), home() / "maps"
    if path.resolve().parent == folder.resolve():
        return path.absolute()
    write_atomically(copy := unused(folder, stem_for(path.stem, "picture"), suffix_of(data)), data)
    return copy.absolute()


def _bytes_of(source: Source | None) -> bytes:
    """Its file, if that still says what was read."""
    with suppress(BadInput):
        if source and read_text(source.path) == source.text:
            return read_bytes(source.path, 10 * MEGABYTE)
    return b""


def _catch_up(draft: Draft, notes: list[str]) -> bool:
    """Take in what something else has changed in its files. Gives whether that clashed with the editor's changes."""
    scenario, plan = draft.scenario, draft.plan
    if all(_bytes_of(source) for source in (scenario, plan) if source):
        return False
    with suppress(BadInput):  # One that is gone, or is half-way through being edited, has nothing to take in.
        if scenario:
            scenario = _reread_scenario(draft, scenario)
        elif plan:
            plan = _reread_map(plan.path)
    if scenario and draft.scenario:
        if not isinstance(scenario.data.get(MAP), str):
            plan = None
        else:
            with suppress(BadInput):
                plan = _reread_map(map_named_in(scenario).path)
        base, theirs = tree_of(draft.scenario, draft.plan), tree_of(scenario, plan)
    else:
        base, theirs = ({MAP: pictured(each.data, each.path.parent)} if each else {} for each in (draft.plan, plan))
    tree, clashed = merged(base, draft.tree, theirs)
    if tree != draft.tree:
        notes.append("Changes made outside the editor are taken in.")
    draft.change(tree)
    draft.scenario, draft.plan = scenario, plan
    return clashed


def _reread_map(path: Path) -> Source:
    now = read_source(path)
    Document("", now.data).check_format()
    return now


def _reread_scenario(draft: Draft, source: Source) -> Source:
    now = read_source(source.path)
    if system_of(Document("", now.data)) is not draft.system or (draft.system.mapped and MAP not in now.data):
        raise BadInput(f"{source.path}: it is now a scenario of another game, or has no map.")
    return now


def _write(path: Path, source: Source | None, data: Data, notes: list[str], *, clashed: bool) -> Source:
    """Write some data in the layout of the file that it came from. A backup is made if anything there would be lost."""
    old = _bytes_of(source)
    unchanged = source is not None and repr(data) == repr(source.data)
    text = None
    if source:
        text = source.text if unchanged else merged_text(source.text, source.data, data)
    if source and unchanged and path == source.path and path.exists():
        if not old:
            notes.append(f"{path.name} had been changed by something else, and is left as it is.")
        return source
    kept_layout, text = bool(text), text or fresh_text(data)
    if old and unchanged:
        written = old
    else:
        line_end = "\r\n" if b"\r" in old else "\n"
        written = text.replace("\n", line_end).encode(errors="replace")
    if source and path == source.path and old and kept_layout and not clashed:
        write_atomically(path, written)
    elif backup := write_with_backup(path, written):
        why = "could not keep its layout" if old and not kept_layout else "had been changed by something else"
        notes.append(f"{path.name} {why}, so the old one is kept as {backup.name}.")
    return Source(path.absolute(), text, data)


def _as_written(plan: Data, before: object, linker: Linker) -> Data:
    """A map with its picture named from the folder that it is saved in, and as before if that still finds it."""
    image, old = plan.get("image"), get(before, ("image",))
    if not image or not isinstance(image, str):
        return plan
    if isinstance(old, str) and str(beside(linker.path.parent, old).absolute()) == image and not Path(image).exists():
        return plan | {"image": old}
    return plan | {"image": linker.name_for(old, PICTURE, Path(image))}


def _scenario_data(draft: Draft, linker: Linker, plan: Source | None) -> Data:
    """A draft's data as its file is to have it.

    The files that it names must be found from where it is written. With no `plan`, its map is within it.
    """
    tree, source = draft.tree, draft.scenario
    origin, before = (source.path, source.data.get(MAP)) if source else (Path("draft.toml"), None)
    if origin != linker.path:
        for link in links_of(tree, origin):
            if link.place[0] != MAP:
                tree = put(tree, link.place, linker.name_for(link.given, link.kind, link.target))
    if plan:
        same = origin == linker.path and isinstance(before, str)
        return tree | {MAP: before if same else linker.name_for(before or plan.path.stem, "maps", plan.path)}
    inline = tree.get(MAP)
    return tree | {MAP: _as_written(inline, before, linker)} if isinstance(inline, dict) else tree


def _follow(draft: Draft, saved: Data, path: Path) -> None:
    """From now on the draft names its files as `saved` does, since the originals may go."""
    places: list[Place] = [link.place for link in links_of(saved, path) if link.place[0] != MAP]
    for place in (*places, _IMAGE):
        old, new = get(draft.tree, place), get(saved, place)
        if isinstance(new, str) and new != old:
            draft.relink(place, old, new)


def _save_map(draft: Draft, plan: Source, linker: Linker, notes: list[str], *, clashed: bool) -> None:
    data = _as_written(draft.tree[MAP], plan.data, linker)
    draft.plan = _write(linker.path, plan, data, notes, clashed=clashed)
    if draft.plan is not plan:
        notes.insert(0, f"The map is saved as {linker.path}.")
    _follow(draft, {MAP: pictured(data, linker.path.parent)}, linker.path)


def _save_scenario(draft: Draft, linker: Linker, notes: list[str], *, clashed: bool) -> None:
    plan, path = draft.plan, linker.path
    moving = not draft.scenario or draft.scenario.path != path
    if plan and (_map_is_changed(draft, plan) or not plan.path.exists() or (moving and not _bytes_of(plan))):
        # Within the scenario's own file is the one place where no other scenario, in whatever folder, can be using it.
        notes.append(f"It now holds its own map, and {plan.path.name} is left as it was.")
        plan = None
    data = _scenario_data(draft, linker, plan)
    draft.scenario = _write(path, draft.scenario, data, notes, clashed=clashed)
    draft.plan = map_named_in(draft.scenario) if plan and moving else plan
    notes.insert(0, f"Saved as {path}.")
    _follow(draft, tree_of(draft.scenario, draft.plan), path)


def save(draft: Draft, path: Path | None = None, *, map_too: bool = False) -> list[str]:
    """Save to `path`, or else back where it came from. Gives a sentence on each thing that was done.

    A scenario's changes go into its map's file only if `map_too`.
    """
    notes, alone = list[str](), only_a_map(draft)
    source = draft.plan if alone else draft.scenario
    target = (path or (source.path if source else own_path("scenarios", str(draft.tree.get("name", ""))))).absolute()
    if is_shipped(target):
        raise BadInput(f"{target}: this is shipped with Skirmish, and is never changed. Save a copy.")
    check_destination(target)
    linker, sources = Linker(target, bring=not source or target != source.path), (draft.scenario, draft.plan)
    clashed = _catch_up(draft, notes)
    try:
        if alone and draft.plan:
            _save_map(draft, draft.plan, linker, notes, clashed=clashed)
        else:
            if map_too and draft.plan and map_in_question(draft):
                _save_map(draft, draft.plan, Linker(draft.plan.path, bring=False), notes, clashed=clashed)
            _save_scenario(draft, linker, notes, clashed=clashed)
    except BadInput:
        draft.scenario, draft.plan = sources  # So that the next try meets any clash again, and makes its backup.
        raise
    if linker.folder:
        notes.append(f"The files that it needs are copied to {linker.folder.name}, beside it.")
    draft.saved = draft.tree
    return notes or ["Nothing has changed."]


def trial_copy(draft: Draft) -> Path:
    """One file with the map inside, to play or study without touching the user's own."""
    name = draft.tree.get("name") or next((each.path.stem for each in (draft.scenario, draft.plan) if each), "")
    path = made(home() / "drafts" / "trial") / f"{stem_for(str(name), 'untitled')}.toml"
    data, source = _scenario_data(draft, Linker(path, bring=False), None), draft.scenario
    text = merged_text(source.text, source.data, data) if source and not draft.plan else None
    write_atomically(path, (text or fresh_text(data)).encode(errors="replace"))
    return path
