"""Numbering the defenders, so that one can be told from another on the table, on a card and in the log.

They are numbered as a side comes to know of them, so a number says nothing of anyone unseen. The numbers follow from
the journal, and are never stored.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from skirmish.engine.events import Achieved, Ended, Event, Overruled, Told
from skirmish.engine.game import Game
from skirmish.engine.scene import Preview, Scene
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.rules.schema import title_of
from skirmish.rules.system import Scenario


class Numbers:
    """Those that have been given so far. `names` has those figures' names, and `others` any that might hold one.

    One of the `leaders` goes by his name alone, unless another has it too.
    """

    def __init__(
        self, given: Mapping[Id, int], names: Mapping[Id, str], others: Iterable[str] = (), leaders: Iterable[Id] = ()
    ) -> None:
        self.given, self._names, self._others = given, names, others
        self._well_known = {who for who in leaders if list(names.values()).count(names[who]) == 1}

    def in_scene(self, scene: Scene) -> Scene:
        if not self.given:
            return scene
        tokens = (
            token._replace(name=self._called(token.id), number=self.given[token.id])
            if token.id in self.given
            else token
            for token in scene.tokens
        )
        sheets = (s._replace(name=self._called(s.id)) if s.id in self.given else s for s in scene.sheets)
        return scene._replace(tokens=tuple(tokens), sheets=tuple(sheets))

    def in_event(self, event: Event) -> Event:
        """A scenario's own prose is left as it was written."""
        if not (self.given and event.text) or isinstance(event, Told | Achieved | Ended):
            return event
        if isinstance(event, Overruled):
            return replace(event, text=self.in_text(event.text, [event.target]))
        about = [getattr(event, part, "") for part in ("figure", "target", "other")]
        text, detail = self.in_text(event.text, about), self.in_text(event.detail, about)
        return event if (text, detail) == (event.text, event.detail) else replace(event, text=text, detail=detail)

    def in_preview(self, preview: Preview, about: Iterable[Id] = ()) -> Preview:
        def numbered(text: str) -> str:
            return self.in_text(text, about)

        return preview._replace(
            caption=numbered(preview.caption),
            tag=numbered(preview.tag),
            refusal=numbered(preview.refusal),
            rows=tuple(row._replace(label=numbered(row.label)) for row in preview.rows),
        )

    def in_text(self, text: str, about: Iterable[Id] = ()) -> str:
        """A name that several share is numbered only if just one of them is among those whom the text is `about`."""

        def numbered(name: re.Match[str]) -> str:
            meant = [who for who in self.given if self._names[who] == name[0]]
            if len(meant) > 1 or name[0] in self._others:
                meant = [who for who in meant if who in about]
            return self._called(meant[0]) if len(meant) == 1 else name[0]

        return self._any_name.sub(numbered, text) if self.given else text

    def _called(self, who: Id) -> str:
        name, number = self._names[who], self.given[who]
        if who in self._well_known:
            return name
        if name == title_of(who):  # A number that only told his id from the next would now be one too many.
            name = re.sub(r" \d+$", "", name)
        return name if name.endswith(f" {number}") else f"{name} #{number}"

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """The longest first, so that Krebs is not found in Krebs’s driver."""
        names = sorted(filter(None, {*self._names.values(), *self._others}), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")


NO_NUMBERS = Numbers({}, {})


class RollCall:
    """A game's numbers as one side has them. With no `side`, everyone is known as soon as he is on the table."""

    def __init__(self, scenario: Scenario, game: Game, side: str | None = None) -> None:
        self._scenario, self._game, self._side = scenario, game, side or ""
        self._steps: list[tuple[AnyWorld, tuple[Id, ...], Numbers]] = []
        """After each step: the world, all who have been met in its stage, and their numbers."""
        self._leaders: set[tuple[int, Id]] = set()
        """By stage. One who has left the table may have no sheet to tell it by."""

    def after(self, steps: int) -> Numbers:
        known, game = self._steps, self._game
        # An undo puts other worlds at the same steps.
        while known and (len(known) > len(game.journal) + 1 or known[-1][0] is not game.world_after(len(known) - 1)):
            known.pop()
        while len(known) <= steps:
            world = game.world_after(len(known))
            met, numbers = known[-1][1:] if known and known[-1][0].stage == world.stage else ((), NO_NUMBERS)
            if new := [who for who in self._scenario.at(world).met(world, self._side) if who not in met]:
                met = (*met, *dict.fromkeys(new))
                numbers = self._numbered(world, met, numbers)
            known.append((world, met, numbers))
        return known[steps][2]

    def _numbered(self, world: AnyWorld, met: tuple[Id, ...], before: Numbers) -> Numbers:
        """Bystanders have no numbers, though a book may count them with the defenders."""
        stage = self._scenario.at(world)
        tones = {sheet.id: sheet.tone for sheet in stage.presenter.scene(world).sheets}
        numbered = [who for who in met if tones.get(who) in ("theirs", "chief") or who in before.given]
        places = [zone.name for zone in stage.board.plan.zones] + [door.name for door in stage.board.plan.doors]
        others = {*places, *(piece.name for who, piece in world.pieces.items() if who not in numbered)}
        names = {who: world.pieces[who].name for who in numbered}
        self._leaders.update((world.stage, who) for who in numbered if tones.get(who) == "chief")
        leaders = (who for who in numbered if (world.stage, who) in self._leaders)
        return Numbers({who: number for number, who in enumerate(numbered, 1)}, names, others, leaders)
