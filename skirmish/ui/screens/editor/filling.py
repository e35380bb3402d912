"""Fill this map: stocking the editor's map with a generated mission."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from skirmish.draw.palette import DIM, GOLD
from skirmish.editing.draft import Draft, Source, in_game, tree_of
from skirmish.editing.tree import MAP
from skirmish.files.document import Document
from skirmish.generator.commissions import Commission
from skirmish.generator.difficulties import claim_in
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.workshop import ANY_SEED
from skirmish.systems import short_title
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.generating import DIFFICULTY_HEIGHT, Generating, draw_difficulties
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, column, row

_WIDTH = 860


class FillDialog(Dialog):
    """A map with nothing on it may be filled for any game. `begin` puts another draft in the editor."""

    def __init__(self, app: App, draft: Draft, begin: Callable[[Draft], object]) -> None:
        super().__init__(app)
        self._draft, self._begin = draft, begin
        self.wanted = Commission(draft.system.id, ANY_SEED, map=draft.tree[MAP])

    def _choose_game(self, system: str) -> None:
        self.wanted = self.wanted._replace(system=system)

    def _fill(self) -> None:
        self.close()
        self.app.open(Generating(self.app, self.wanted, self._take, "This map was not filled"))

    def _take(self, text: str) -> None:
        draft, data = self._draft, Document.parse(text, path := Path("mission.toml")).data
        if self.wanted.system != draft.system.id:
            draft, self._draft.saved = in_game(draft, self.wanted.system), draft.tree
            self._begin(draft)
        draft.change(tree_of(Source(path, text, data), None))
        claim = claim_in(data["briefing"])
        self.app.toast(f"{data['name']}. {claim or 'It is not measured'}. Undo takes it off the map.")

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self._fill()
        else:
            super().key(key, mods)

    def draw(self, ui: Ui) -> None:
        bare = self._draft.bare
        room = ui.frame("Fill this map", _WIDTH, DIFFICULTY_HEIGHT + (212 if bare else 132), "dices")
        body, foot = column(room, REST, 44)
        stack = Stack(body)
        ui.write(stack, "It gains a team, guards, locks, objectives and a briefing, which you can then edit.", 15)
        if bare:
            ui.section(stack, "Game", 26, 16)
            games = [(system, short_title(system)) for system in SYSTEMS]
            ui.choice(stack.take(38), "Game", games, self.wanted.system, self._choose_game)
        ui.section(stack, "Difficulty", 26, 16)
        draw_difficulties(ui, stack.take(DIFFICULTY_HEIGHT), self.wanted, partial(setattr, self, "wanted"))
        note, cancel, fill = row(foot, REST, 120, 160, gap=10)
        words = "Undo takes it off again." if bare else "It replaces all but the map. Undo brings that back."
        ui.label(note, words, 13, DIM if bare else GOLD)
        ui.button(cancel, "Cancel", self.close)
        ui.button(fill, "Fill it", self._fill, "main")
