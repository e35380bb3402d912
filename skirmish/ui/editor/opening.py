"""The ways into the editor."""

from contextlib import suppress
from functools import partial

from skirmish.editing import recovery
from skirmish.editing.draft import Draft, new_draft, open_draft
from skirmish.files.errors import BadInput
from skirmish.systems import SYSTEMS
from skirmish.ui.app import App
from skirmish.ui.dialogs import Message
from skirmish.ui.editor.filing import guarded
from skirmish.ui.editor.screen import Editor
from skirmish.ui.editor.wording import printable
from skirmish.ui.kit import Action


def open_editor(app: App, draft: Draft | None = None) -> Editor:
    """Any unsaved work from before is offered first."""
    app.show(editor := Editor(app, draft or new_draft(next(iter(SYSTEMS)))))
    for path in recovery.unsaved_drafts():
        with suppress(BadInput):
            _offer(app, recovery.recovered(path), recovery.Claim(path))
            break
    return editor


def _carry_on(app: App, claim: recovery.Claim) -> None:
    """Another editor may have taken it, or added to it, since it was offered."""
    if not claim.take():
        raise BadInput("It is now open in another editor.")
    try:
        app.show(Editor(app, recovery.recovered(claim.path), claim))
    except BadInput:
        claim.release()
        raise


def _offer(app: App, draft: Draft, claim: recovery.Claim) -> None:
    name = printable(draft.tree.get("name") or "a new scenario")
    reopen = partial(guarded, app, "It will not open", partial(_carry_on, app, claim))
    buttons: list[tuple[str, Action]] = [
        ("Carry on with it", reopen),
        ("Throw it away", claim.discard),
        ("Not now", lambda: None),
    ]
    app.open(Message(app, "There is unsaved work", f"The editor closed while {name} had changes.", buttons, "save"))


def edit_file(app: App, path: str) -> None:
    guarded(app, "That will not open", lambda: open_editor(app, open_draft(path)))


def edit_new(app: App, system: str) -> None:
    open_editor(app, new_draft(system))
