"""The editor's files: new, open, import, a picture, saving, and the question about unsaved work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from platformdirs import user_downloads_path

from skirmish.editing.draft import Draft, in_game, new_draft, open_draft
from skirmish.editing.saving import adopt_picture, is_shipped, map_in_question, needs_a_name, only_a_map, own_path, save
from skirmish.editing.tree import MAP, get, number, put
from skirmish.files.errors import BadInput
from skirmish.files.importing.converting import SUFFIXES, import_map
from skirmish.files.library import home, library_files
from skirmish.files.packs import SUFFIX as PACK
from skirmish.files.pictures import read_picture, size_of
from skirmish.rules.schema import title_of
from skirmish.systems import SYSTEMS, system_named
from skirmish.ui.app import App
from skirmish.ui.dialogs.files import PICTURES, FileDialog
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.pickers import Ask, Picker
from skirmish.ui.screens.editor.wording import printable
from skirmish.ui.screens.editor.workspace import Workspace
from skirmish.ui.widgets.canvas import Action


def pick_system(app: App, title: str, choose: Callable[[str], object], *, mapped: bool = False) -> None:
    systems = [(name, system_named(name).title, "") for name in SYSTEMS if system_named(name).mapped or not mapped]
    app.open(Picker(app, title, systems, choose))


class FileCommands:
    """What the Files menu does. `begin` puts another draft in the editor."""

    def __init__(self, work: Workspace, begin: Callable[[Draft], object]) -> None:
        self.work, self.app, self.draft, self.begin = work, work.app, work.draft, begin
        self._map_too = False

    def asking(self, then: Action) -> None:
        """Unsaved work is asked about first."""
        if not self.draft.dirty:
            then()
            return

        def discard() -> None:
            self.draft.saved = self.draft.tree
            then()

        buttons: list[tuple[str, Action]] = [
            ("Save", partial(self.save, then)),
            ("Throw the changes away", discard),
            ("Go on editing", lambda: None),
        ]
        self.app.open(Message(self.app, "Save your changes?", "This has changes that are not saved.", buttons, "save"))

    def save(self, then: Action = lambda: None) -> None:
        if needs_a_name(self.draft):
            self.save_as(then)
        elif not self._map_too and (plan := map_in_question(self.draft)):
            self._ask_about(plan, then)
        else:
            self._write(None, then)

    def _ask_about(self, plan: Path, then: Action) -> None:
        def for_all() -> None:
            self._map_too = True
            self._write(None, then)

        buttons: list[tuple[str, Action]] = [
            ("For this scenario only", partial(self._write, None, then)),
            ("For every scenario that uses the map", for_all),
            ("Go on editing", lambda: None),
        ]
        text = (
            f"You have changed the map, and other scenarios may use its file, {printable(plan.name)}. "
            "This scenario can hold a copy of its own, which leaves that file as it is."
        )
        self.app.open(Message(self.app, "Save the map’s changes", text, buttons, "save"))

    def save_as(self, then: Action = lambda: None) -> None:
        draft = self.draft
        kind, source = ("maps", draft.plan) if only_a_map(draft) else ("scenarios", draft.scenario)

        def named(name: str) -> None:
            if not name:
                raise ValueError("Give it a name")
            if kind == "scenarios" and name != draft.tree.get("name"):
                draft.change(put(draft.tree, ("name",), name))
            guarded(self.app, "It was not saved", lambda: self._write(own_path(kind, name), then))

        usual = draft.tree.get("name") or get(draft.tree, (MAP, "name")) or (source.path.stem if source else "")
        about = f"It is saved among your own {kind}, as a new file."
        if kind == "scenarios":
            about += " The menu then lists it."
        self.app.open(Ask(self.app, "Save as", about, str(usual), named))

    def _write(self, path: Path | None, then: Action) -> None:
        def write() -> None:
            if path:
                self._map_too = False
            self.app.toast(" ".join(save(self.draft, path, map_too=self._map_too)))
            if self.draft.scenario:
                self.work.build.folder = self.draft.scenario.path.parent
            then()

        guarded(self.app, "It was not saved", write)

    def new(self) -> None:
        self.asking(partial(pick_system, self.app, "A new scenario of", lambda name: self.begin(new_draft(name))))

    def new_on_a_map(self) -> None:
        """One of the user's own, or a shipped one."""
        maps = [
            (str(path), printable(title_of(name)), "" if is_shipped(path) else "yours")
            for name, path in sorted(library_files("maps").items(), key=lambda each: (is_shipped(each[1]), each[0]))
        ]
        self.app.open(Picker(self.app, "A new scenario on", maps, lambda path: self.take(Path(path))))

    def choose_game(self) -> None:
        """For a bare map. Its unsaved changes go with it, so there is nothing to ask."""

        def start(system: str) -> None:
            other, self.draft.saved = in_game(self.draft, system), self.draft.tree
            self.begin(other)

        pick_system(self.app, "Make it a scenario of", start, mapped=True)

    def fill(self) -> None:
        self._fill(self.draft)

    def _fill(self, draft: Draft) -> None:
        from skirmish.ui.screens.editor.filling import FillDialog  # Most editing needs no generator.

        self.app.open(FillDialog(self.app, draft, self.begin))

    def open(self) -> None:
        dialog = FileDialog(self.app, "Open a scenario or map", (".toml", PACK), self.take, home() / "scenarios")
        self.app.open(dialog)

    def browse_maps(self) -> None:
        self.app.open(FileDialog(self.app, "Import a Universal VTT map", SUFFIXES, self.take, user_downloads_path()))

    def browse_pictures(self) -> None:
        self.app.open(FileDialog(self.app, "Put a picture underneath", PICTURES, self.take, user_downloads_path()))

    def take(self, path: Path) -> None:
        """A file that was chosen or dropped, by what it is."""
        suffix = path.suffix.lower()
        if suffix in PICTURES:
            guarded(self.app, "That picture will not do", partial(self._picture, path))
        elif suffix in (".toml", PACK):
            self.asking(partial(guarded, self.app, "That will not open", lambda: self.begin(open_draft(str(path)))))
        else:
            self.asking(partial(guarded, self.app, "That map cannot be imported", partial(self._import, path)))

    def _picture(self, path: Path) -> None:
        tree = self.draft.tree
        if not self.work.system.mapped:
            raise BadInput("A chart is drawn as a city, and takes no picture.")
        (across, down), wide = size_of(read_picture(path)), self.work.size[0]
        # What is drawn already is taken to be where it should be, so then the picture is stretched to the table.
        if not get(tree, (MAP, "walls")):
            tree = put(tree, (MAP, "size"), [number(wide), number(min(400, max(1, wide * down / across)))])
        self.draft.change(put(tree, (MAP, "image"), str(adopt_picture(path))))
        self.app.toast("Now choose Scale, and click two points whose distance you know.")

    def _import(self, path: Path) -> None:
        imported = import_map(path, own_path("maps", path.stem))
        draft = open_draft(str(imported.path), next(iter(SYSTEMS)))

        def start(system: str) -> None:
            self.begin(in_game(draft, system))

        text = "\n".join((*imported.notes, "", f"It is kept as {imported.path}."))
        if imported.backup:
            text += f" The map that was there is now {imported.backup.name}."
        go_on = partial(pick_system, self.app, "Make it a scenario of", start, mapped=True)
        self.begin(draft)
        buttons: list[tuple[str, Action]] = [
            ("Choose the rules", go_on),
            ("Fill this map", partial(self._fill, draft)),
        ]
        self.app.open(Message(self.app, "The map is imported", text, buttons, "circle-check"))
