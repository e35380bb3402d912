"""What several screens do with a generated mission: keeping it, and copying its code."""

from pathlib import Path

import pygame

from skirmish.generator.recent import keep_mission
from skirmish.ui.app import App


def keep_recent(app: App, path: Path) -> Path:
    kept = keep_mission(path)
    app.toast(f"Kept as {kept.name}. It is now on the menu, where it can be edited too.")
    return kept


def copy_code(app: App, code: str) -> None:
    try:
        pygame.scrap.put_text(code)
    except pygame.error:
        app.toast(f"There is no clipboard. The code is {code}.")
    else:
        app.toast(f"Copied {code}. A friend enters it under New mission.")
