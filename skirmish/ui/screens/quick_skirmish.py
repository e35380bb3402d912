"""Quick skirmish: a game, a map, a kind of fight and two forces, and how even the lab finds them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED, TEAL, TONES, mix
from skirmish.editing.saving import own_path
from skirmish.engine.scene import Sheet
from skirmish.engine.values import counted, percent
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.saves.stakes import Stakes
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.storage import stem_for
from skirmish.generator.filing import write_mission
from skirmish.generator.missions import SYSTEMS
from skirmish.generator.places import KINDS
from skirmish.generator.skirmishes.books import FIGHTS
from skirmish.generator.skirmishes.drafting import Skirmish, about_the_fight, draft_skirmish, loaded_from
from skirmish.generator.skirmishes.forces import USUAL_POINTS, Force, points_of, ready_forces, usual_forces
from skirmish.generator.skirmishes.weighing import SECONDS, Weighing
from skirmish.lab.workers import Work, Workers
from skirmish.play.match import Match, fresh_seed
from skirmish.play.seats import DEFAULT_BOT, HUMAN
from skirmish.rules.schema import title_of
from skirmish.rules.system import EXPERT
from skirmish.systems import short_title, system_named
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.forces import ForceBuilder, pick_force
from skirmish.ui.dialogs.generating import draw_card
from skirmish.ui.dialogs.maps import pick_map, take_map
from skirmish.ui.dialogs.messages import guarded
from skirmish.ui.dialogs.pickers import Picker
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import Route, ToBriefing, ToTable
from skirmish.ui.shelf import without_folders
from skirmish.ui.widgets import readouts
from skirmish.ui.widgets.brief import framed
from skirmish.ui.widgets.cards import face
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row

SETTLING = 0.5
"""The seconds for which a choice must stand before the lab begins on it."""
_LAB_SECONDS = 0.004
"""The time that the lab has in each frame, to hand out games and count them."""
_PLAYERS = ((HUMAN, "Person"), (DEFAULT_BOT, "Bot"), (EXPERT, "Expert"))
_SIZES = (60, USUAL_POINTS, 150)
_FOG = ((False, "No fog"), (True, "Fog of war"))
_FORCE = 196
_POSTER = 46


class QuickSkirmish(Screen):
    def __init__(self, app: App, system: str) -> None:
        super().__init__(app)
        last = app.skirmish
        system = system if system in SYSTEMS else last[0].system if last else SYSTEMS[0]
        fresh = Skirmish(system, usual_forces(system, USUAL_POINTS), seed=fresh_seed())
        self.wanted, self.points, self.seats = last or (fresh, USUAL_POINTS, (HUMAN, DEFAULT_BOT))
        self.loaded: Loaded | None = None
        self.weighing: Weighing | None = None
        self.fault, self.lab_fault = "", ""
        self._data: Data = {}
        self._sheets: tuple[Sheet, ...] = ()
        self._workers, self._stood = Workers(background=True, urgent=True), 0.0
        self._work: Work | None = None
        self._stale, self._shown = True, False
        """Laying out a map takes a moment, so a frame is drawn first that shows what was chosen."""
        self._choose_game(system)

    # Choosing.

    def _choose(self, wanted: Skirmish) -> None:
        if wanted != self.wanted:
            self._stop_weighing()
            self.wanted, self._stale, self._shown = wanted, True, False

    def _choose_game(self, system: str) -> None:
        if system != self.wanted.system:
            self._choose(self.wanted._replace(system=system, forces=usual_forces(system, self.points)))

    def _choose_points(self, points: int) -> None:
        """Ready-made forces grow or shrink to them. One that was built or kept stays as it is."""
        self.points, ready = points, {force.name: force for force in ready_forces(self.wanted.system, points)}
        first, second = (ready.get(force.name, force) for force in self.wanted.forces)
        self._choose(self.wanted._replace(forces=(first, second)))

    def _choose_force(self, side: int, force: Force) -> None:
        self._choose(self.wanted.with_force(side, force))

    def _choose_seat(self, side: int, seat: str) -> None:
        self.seats = (seat, self.seats[1]) if side == 0 else (self.seats[0], seat)

    def _choose_map(self, path: Path) -> None:
        self._choose(self.wanted._replace(map=path, kind=None))

    def _pick_place(self) -> None:
        def take(kind: str) -> None:
            self._choose(self.wanted._replace(map=None, kind=kind or None, seed=fresh_seed()))

        kinds = [(kind, title_of(kind or "anywhere"), "") for kind in ("", *KINDS)]
        self.app.open(
            Picker(self.app, "Make a new place", kinds, take, None if self.wanted.map else self.wanted.kind or "")
        )

    def _shuffle(self) -> None:
        self._choose(self.wanted._replace(seed=fresh_seed()))

    def dropped(self, path: Path) -> None:
        take_map(self.app, path, self._choose_map)

    # Laying out, and the lab.

    def _lay_out(self) -> None:
        self._stale, self._stood = False, 0.0
        try:
            self._data = draft_skirmish(self.wanted)
            self.loaded, self.fault = loaded_from(self._data, *filter(None, [self.loaded])), ""
            self._sheets = self.loaded.scenario.presenter.scene(self.loaded.scenario.start).sheets
        except BadInput as error:
            self.loaded, self._sheets, self.fault = None, (), without_folders(error)

    def _stop_weighing(self) -> None:
        if self._work:
            self._work.close()
        self.weighing, self._work, self.lab_fault = None, None, ""

    def update(self, seconds: float) -> None:
        self._stood += seconds
        if self._stale:
            if self._shown:
                self._lay_out()
        elif self.loaded and not self.weighing and self._stood >= SETTLING:
            self.weighing = Weighing(self.wanted, self.loaded.scenario, seconds=SECONDS)
            self._work = self.weighing.work(self._workers)
        until = perf_counter() + _LAB_SECONDS
        try:
            while self._work and next(self._work, False) and perf_counter() < until:
                pass
        except BadInput as error:
            self.lab_fault = str(error)

    def leave(self) -> str:
        self.app.browsed, self.app.skirmish = self.wanted.system, (self.wanted, self.points, self.seats)
        self._stop_weighing()
        self._workers.close()
        return ""

    # Going on.

    def _go(self, route: Callable[[Loaded, dict[str, str]], Route]) -> None:
        if self._stale:
            self._lay_out()
        if self.loaded:
            self.app.replace(route(self.loaded, dict(zip(self.loaded.scenario.sides, self.seats, strict=True))))

    def _table(self, loaded: Loaded, seats: dict[str, str]) -> Route:
        match = Match(loaded, seats, fresh_seed())
        match.stakes = Stakes(no_medals="it is a quick skirmish", rewinds=self.app.settings.rewinds)
        return ToTable(match)

    def _keep(self) -> None:
        path = own_path("scenarios", stem_for(self._data["name"], "skirmish"))
        write_mission(self._data, path)
        self.app.toast(f"It is on the menu, among your own scenarios, as {path.name}.")

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_RETURN:
            self._go(self._table)
        elif key == pygame.K_ESCAPE:
            self.app.pop()

    # Drawing.

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        self._shown = True
        page, side = readouts.page_and_side(ui, gap=24)
        head, games, fights, about, plan, tools = column(page, 62, 36, 44, 40, REST, 40, gap=8)
        self._head(ui, head)
        ui.choice(games, "Game", [(each, short_title(each)) for each in SYSTEMS], self.wanted.system, self._choose_game)
        self._fights(ui, fights)
        words = about_the_fight(self.wanted.system, self.wanted.fight)
        ui.write(Stack(padded(about, x=4, top=(about.height - ui.depth(words, about.width - 8)) / 2)), words)
        self._map(ui, plan)
        self._tools(ui, tools)
        size, first, second, lab, foot = column(side, 36, _FORCE, _FORCE, REST, 52, gap=10)
        ui.choice(size, "Size", [(each, f"{each} points") for each in _SIZES], self.points, self._choose_points)
        self._force(ui, first, 0)
        self._force(ui, second, 1)
        self._lab(ui, lab)
        options, begin = row(foot, 128, REST, gap=10)
        barred, tip = "Choose another map" if self.fault else "", "The briefing, with house rules and more seats"
        ui.button(options, "Briefing", partial(self._go, ToBriefing), icon="settings", barred=barred, tip=tip)
        label = "Deploy and fight" if HUMAN in self.seats else "Watch the bots"
        gold(ui, begin, Button(barred or label, "chevron-right", partial(self._go, self._table), barred=barred))

    def _head(self, ui: Ui, area: FRect) -> None:
        words, keep, back = row(area, REST, 100, 104, gap=10)
        kicker, title = column(words, 18, REST)
        ui.label(kicker, "Pick a map, and fight", 12, TEAL, "caps")
        ui.label(title, "QUICK SKIRMISH", 42, CREAM, "title")
        action = partial(guarded, self.app, "It could not be kept", self._keep)
        barred, tip = "There is nothing to keep" if self.fault else "", "Put it on the menu, among your own scenarios"
        ui.button(aligned(keep, keep.width, 40), "Keep", action, icon="save", barred=barred, tip=tip, size=14)
        ui.button(aligned(back, back.width, 40), "Back", self.app.pop, icon="arrow-left", size=14)

    def _fights(self, ui: Ui, area: FRect) -> None:
        for cell, (name, fight) in zip(row(area, *equal(len(FIGHTS)), gap=8), FIGHTS.items(), strict=True):
            on, choose = name == self.wanted.fight, partial(self._choose, self.wanted._replace(fight=name))
            lit = draw_card(ui, cell, f"Fight: {fight.title}", choose, on=on)
            ui.icon(fight.icon, cell.x + 20, cell.centery, 18, TEAL if on else DIM)
            ui.label(padded(cell, left=36, right=4), fight.title, 13, CREAM if lit else mix(DIM, CREAM, 0.5), "bold")

    def _map(self, ui: Ui, area: FRect) -> None:
        if self.loaded is None:
            ui.plate(area, PANEL, 12, RAISED)
            words = "Laying out the ground…" if self._stale else self.fault
            ui.write(Stack(aligned(area, min(520, area.width - 40), 80)), words, 16, DIM if self._stale else GOLD)
            return
        scenario, box = self.loaded.scenario, ui.px(area)

        def picture() -> pygame.Surface:
            # Only the ground is shown, since the figures have yet to be deployed.
            scene = scenario.presenter.scene(scenario.start)
            things = tuple(token for token in scene.tokens if token.shape == "thing")
            return framed(scenario.board, scene._replace(tokens=things, details=()), box.size, ui.scale)

        ground = (scenario.board, scenario.system.id, scenario.setting.objectives, box.size)
        ui.surface.blit(ui.picture("skirmish", ground, picture), box)

    def _tools(self, ui: Ui, area: FRect) -> None:
        name, choose, make, shuffle, fog = row(area, REST, 132, 132, 110, 190, gap=8)
        ui.label(name, self.loaded.scenario.board.plan.name if self.loaded else "", 15, CREAM, "bold")
        pick = partial(pick_map, self.app, "A skirmish on", self.wanted.map, self._choose_map)
        ui.button(choose, "Pick a map", pick, icon="folder-open", tip="Shipped, your own, or an export", size=14)
        ui.button(make, "New place", self._pick_place, icon="compass", tip="One that is made for you", size=14)
        tip = "Other starting grounds on this map" if self.wanted.map else "Another place of this kind"
        ui.button(shuffle, "Shuffle", self._shuffle, icon="dices", tip=tip, size=14)
        ui.choice(fog, "Fog", _FOG, self.wanted.fog, lambda on: self._choose(self.wanted._replace(fog=on)))

    def _force(self, ui: Ui, area: FRect, side: int) -> None:
        system, force, take = self.wanted.system, self.wanted.forces[side], partial(self._choose_force, side)
        called, colour = list(system_named(system).sides.values())[side], TONES["theirs" if side else "ours"]
        ui.plate(area, PANEL, 12, RAISED)
        head, choice, faces, troops = column(padded(area, x=14, y=12), 30, 38, _POSTER, REST, gap=8)
        name, seat = row(head, REST, 210)
        ui.label(name, called.upper(), 22, colour, "title")
        ui.choice(seat, called, _PLAYERS, self.seats[side], partial(self._choose_seat, side))
        picker, build = row(choice, REST, 96, gap=8)
        choose = partial(pick_force, self.app, system, self.points, force, take)
        ui.plate(picker, RAISED if ui.hot(picker, f"Choose a force: {called}", choose) else CARD, 9)
        wide = ui.label(padded(picker, right=32), f"{points_of(system, force.troops)} points", 13, GOLD, anchor="right")
        ui.label(padded(picker, left=12, right=40 + wide), force.name, 15, CREAM, "bold")
        ui.icon("chevron-down", picker.right - 16, picker.centery, 16, DIM)
        builder = partial(ForceBuilder, self.app, system, self.points, force, take)
        ui.plate(
            build, RAISED if ui.hot(build, f"Build a force: {called}", lambda: self.app.open(builder())) else CARD, 9
        )
        ui.icon("pencil", build.x + 22, build.centery, 16, CREAM)
        ui.label(padded(build, left=38), "Build", 14, CREAM, "bold")
        ui.write(Stack(troops), force.words, 13, DIM)
        sheets = [sheet for sheet in self._sheets if sheet.side == list(system_named(system).sides)[side]]
        width = min(0.85 * _POSTER, faces.width / max(1, len(sheets)) - 3)
        for cell, sheet in zip(row(faces, *equal(len(sheets), width), gap=3), sheets, strict=True):
            ui.hot(cell, f"portrait {sheet.id}", tip=" · ".join(filter(None, (sheet.name, sheet.kit))))
            face(ui, sheet, cell)

    def _lab(self, ui: Ui, area: FRect) -> None:
        ui.plate(area, PANEL, 12, RAISED)
        stack, weighing = Stack(padded(area, x=14, top=10)), self.weighing
        head = stack.take(20, gap=4)
        ui.label(head, "How even is it?", 12, DIM, "caps")
        if self.fault or self.lab_fault or not (weighing and weighing.odds.games):
            waiting = "Bots are about to try it out. You need not wait."
            ui.write(stack, self.lab_fault or ("" if self.fault else waiting), 13, GOLD if self.lab_fault else DIM)
            return
        odds, names = weighing.odds, list(system_named(self.wanted.system).sides.values())
        ui.label(head, f"{counted(odds.games, 'game')} between bots", 12, DIM, anchor="right")
        shares, bar = stack.take(22, gap=4), stack.take(10, gap=10)
        ui.label(shares, f"{names[0]} {percent(odds.share)}", 15, TONES["ours"], "bold")
        ui.label(shares, f"{percent(1 - odds.share)} {names[1]}", 15, TONES["theirs"], "bold", anchor="right")
        ui.plate(bar, TONES["theirs"], 5)
        if odds.share:
            ui.plate(padded(bar, right=bar.width * (1 - odds.share)), TONES["ours"], 5)
        ui.fill(aligned(bar, 2, 16), CREAM)
        ui.write(stack, weighing.words, 14, CREAM)
        if weighing.remedy and weighing.done:
            stack.skip(6)
            ui.write(stack, weighing.remedy_words, 13, GOLD)
            stack.skip(8)
            ui.button(
                stack.take(34),
                "Make that change",
                partial(self._choose, weighing.remedy.skirmish),
                "on",
                "check",
                size=14,
            )
