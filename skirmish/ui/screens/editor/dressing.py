"""The look of the selected figure, at the head of his form."""

from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from skirmish.editing.fields import spec_at
from skirmish.editing.tree import get, put
from skirmish.engine.looks import Look, parts_in, text_of
from skirmish.engine.scene import Tone
from skirmish.files.errors import BadInput
from skirmish.files.library import beside, home
from skirmish.files.likenesses import read_likeness, write_likeness
from skirmish.files.scenarios.links import way_to
from skirmish.rules.looks import Dressed, dressed, look_data
from skirmish.rules.schema import Place, fold
from skirmish.ui.dialogs.looks import LookDialog, look_card
from skirmish.ui.dialogs.messages import guarded
from skirmish.ui.screens.editor.wording import name_at
from skirmish.ui.screens.editor.workspace import Workspace
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import Stack


def draw_look(ui: Ui, stack: Stack, work: Workspace) -> None:
    """Nothing, unless a person is selected."""
    place = work.selected
    spec = spec_at(work.system, place) if place else None
    if not (spec and spec.model and issubclass(spec.model, Dressed)):
        return
    who, name = fold(str(get(work.tree, (*place, "id"), ""))), name_at(work.tree, place) or "This figure"
    tone: Tone = next((sheet.tone for sheet in work.build.built.scene.sheets if fold(sheet.id) == who), "plain")
    text, shown = _written(work, place), partial(_shown, work, who)

    def take(chosen: str) -> None:
        guarded(work.app, "The picture was not kept", partial(_write, work, place, text, chosen))

    def change() -> None:
        work.app.open(LookDialog(work.app, name, text, shown, take, tone))

    look_card(ui, stack.take(84, gap=10), shown(text), tone, change)


def _written(work: Workspace, place: Place) -> str:
    """The text of an entry's look, less whatever has a fault. The list of problems tells of those."""
    parts = {}
    with suppress(ValidationError):
        parts = parts_in(Dressed.model_validate({"look": get(work.tree, (*place, "look"))}).dress)
    if isinstance(picture := get(work.tree, (*place, "picture")), str) and picture:
        with suppress(BadInput):
            parts["picture"] = read_likeness(beside(work.build.folder, picture))
    return text_of(parts)


def _shown(work: Workspace, who: str, text: str) -> Look:
    scenario = work.build.built.scenario
    piece = next((p for p in scenario.start.pieces.values() if fold(p.id) == who), None) if scenario else None
    look: Look = piece._replace(look=text).appearance if piece else dressed(text, who, "")
    return look


def _write(work: Workspace, place: Place, before: str, text: str) -> None:
    """A new picture is copied among the user's own files, so that the scenario does not break when it is moved."""
    data = look_data(text)
    tree = put(work.tree, (*place, "look"), data.get("look"))
    if not (key := data.get("picture")):
        tree = put(tree, (*place, "picture"), None)
    elif key != parts_in(before).get("picture"):
        copy = write_likeness(key, home(), name_at(tree, place))
        tree = put(tree, (*place, "picture"), way_to(work.build.folder, copy))
    work.draft.change(tree)
