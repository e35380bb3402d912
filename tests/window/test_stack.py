"""The stack of screens, and the routes between them."""

import subprocess
import sys

import pygame

from skirmish.editing.draft import open_draft
from skirmish.ui.routes import ToEditor
from skirmish.ui.screens.editor.screen import Editor
from skirmish.ui.screens.menu import Menu


def test_a_trial_and_the_lab_lead_back_to_the_same_editor_and_that_to_the_menu(window):
    window = window(ToEditor(open_draft("villa-volkov")))
    editor = window.screen
    for way in (["Play", "Menu", "Leave for the editor"], ["Lab", "Back to the editor"]):
        for name in way:
            window.click(name)
            while "Go on" in window.names:
                window.click("Go on")
        assert window.app.stack == [editor]
    window.click("Files")
    window.click("Leave for the menu")
    assert [type(screen) for screen in window.app.stack] == [Menu]


def test_closing_the_window_in_a_trial_asks_once_in_the_editor(window):
    window = window(ToEditor(open_draft("villa-volkov")))
    window.screen.work.set(("name",), "Another")
    window.click("Play")
    window.send(pygame.WINDOWCLOSE)
    window.send(pygame.QUIT)
    window.click("Go on editing")
    assert window.app.running and [type(screen) for screen in window.app.stack] == [Editor]


def test_the_menu_opens_without_the_other_screens():
    program = (
        "import sys; from skirmish.ui import app, router, routes; app.App(router.screen_for).push(routes.ToMenu());"
        "print([name for name in sys.modules if name.startswith(('skirmish.ui.screens.', 'skirmish.lab'))])"
    )
    shown = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert shown == "['skirmish.ui.screens.menu']\n"
