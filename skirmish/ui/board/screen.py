"""What playing and replaying share: the board, its camera and ruler, and the mouse and keys."""

from math import dist
from typing import NamedTuple

import pygame
from pygame import FRect

from skirmish.draw.camera import Camera
from skirmish.draw.city import OUTSKIRTS
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.items import Item
from skirmish.draw.palette import GOLD
from skirmish.draw.pen import Pen
from skirmish.draw.regions import Key
from skirmish.draw.shades import shades_at
from skirmish.draw.stairs import DEPTH, stairs_at
from skirmish.draw.surround import spill_over
from skirmish.draw.tabletop import all_rounds, paint
from skirmish.draw.tokens import mark_out
from skirmish.draw.walls import material_at
from skirmish.engine.events import Event
from skirmish.engine.scene import Chart, Mark, Scene, Token
from skirmish.engine.values import Id, Point
from skirmish.files.saves.party import Party
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.session import Switch
from skirmish.play.terms import glossary_of
from skirmish.play.viewpoint import Viewpoint
from skirmish.ui.app import App, Screen
from skirmish.ui.board.director import Director, tension_of
from skirmish.ui.board.floats import Panels
from skirmish.ui.board.playback import Playback
from skirmish.ui.board.ruler import Ruler
from skirmish.ui.dialogs.help import Help
from skirmish.ui.hud.mission import Bearing, bearings, by_the_stairs, goals_of
from skirmish.ui.hud.odds import Odds
from skirmish.ui.hud.places import STRIP, Places, places_in
from skirmish.ui.hud.seats import Owner, bases_of, owners_of
from skirmish.ui.hud.status import pointed_in_strip
from skirmish.ui.hud.team import pointed_card, team_depth
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.keys import COMMAND
from skirmish.ui.widgets.layout import padded

THINKING = 0.004
"""The seconds of a frame after which no further step is begun."""
HURRY = 5
"""How many times as fast the animation goes while Shift is held."""

_GRIPS = {"vehicle": 1.2, "car": 0.75}
_PAN_KEYS = {
    pygame.K_a: (1, 0), pygame.K_LEFT: (1, 0), pygame.K_d: (-1, 0), pygame.K_RIGHT: (-1, 0),
    pygame.K_w: (0, 1), pygame.K_UP: (0, 1), pygame.K_s: (0, -1), pygame.K_DOWN: (0, -1),
}  # fmt: skip


class Pin(NamedTuple):
    """Where the pointer is taken to be while the odds are pinned: on the board, or on a button."""

    at: Point | None
    button: str


class BoardScreen(Screen):
    mode = ""
    hint = ""
    in_a_game = True

    def __init__(self, app: App, loaded: Loaded, viewpoint: Viewpoint) -> None:
        super().__init__(app)
        self.loaded, self.scenario, self.board = loaded, loaded.scenario, loaded.scenario.board
        self.playback = Playback(viewpoint, self.happened)
        self.camera = Camera(self.board.plan.size, app.surface.get_rect())
        self.camera.frame(self.board.plan.size, storeys=self.board.storeys)
        self.director = Director(app, self.camera)
        self.ruler: Ruler | None = None
        self.chosen: Id = ""
        self.scene = Scene()
        self.party = Party()
        self.owners: dict[Id, Owner] = {}
        self._under_panels: list[pygame.Rect] = []
        """As they lay in the last frame, since tags are written before them."""
        self.showing_rounds = False
        """Whether every watcher shows his ring, patrol and next view, and not only the one who is pointed at."""
        self._dragged: tuple[Point, float] | None = None
        self._clicking, self._ground = False, Ground(app.clock)
        self._clicked_at: Point | None = None
        """A figure who walks under a pointer that is still there is not being asked about."""
        self._place: tuple[int, Chart | None] = (0, None)
        self._opening = False
        """Whether the camera has yet to find the team."""
        self.flyout = ""
        """The name of the list that is open."""
        self.reasons = False
        self.pin: Pin | None = None
        self.panels = Panels(self)
        self._frames = 0
        self.open_on_the_team()

    # What a subclass supplies.

    def controls(self, ui: Ui, places: Places) -> float:
        """Draw the panels along the bottom. Gives the top of any that stand in the right-hand column."""
        raise NotImplementedError

    def odds(self, ui: Ui) -> tuple[Odds, pygame.Rect] | None:
        """What the card of odds shows, and the pixels that it is about."""
        return (Odds(self.ruler.preview), self.around(p)) if self.ruler and (p := self.pointer) else None

    def switches(self) -> list[tuple[str, list[Switch]]]:
        """Those that wait behind their button, under their headings."""
        return []

    def standing_orders(self) -> list[Switch]:
        """Those that show under the team."""
        return []

    def kept(self) -> tuple[Item, ...]:
        """What lies on the ground and seldom changes."""
        return ()

    @property
    def legend(self) -> tuple[Key, ...]:
        """What the tints of the reach mean, while there is one."""
        return ()

    @property
    def settled(self) -> bool:
        """Whether all that is worked out off the frame has been, and is on the screen."""
        return self.is_laid_out and self._ground.settled

    @property
    def is_laid_out(self) -> bool:
        """The board comes in the first frame and the panels in the second, since each is work enough for one."""
        return self._frames > 1

    def marks(self) -> list[Mark]:
        return []

    def above_team(self, ui: Ui, room: FRect) -> float:
        """Draw what goes over the team's cards, and give where they begin."""
        return room.y

    def beneath_team(self, ui: Ui, room: FRect) -> float:
        """Draw what goes under the team's cards, and give its bottom."""
        return room.y

    def overlay(self, pen: Pen) -> None:
        """Draw over the board."""

    def click(self, p: Point) -> None:
        self.chosen = token.id if (token := self.pointed_token) else ""
        if not token and (end := stairs_at(self.board.storeys, p)):
            self.camera.keep_in_view(end.leads_to)

    def cancel(self) -> bool:
        """Back out of whatever is under way. False if nothing is."""
        busy = bool(self.ruler or self.chosen)
        self.ruler, self.chosen = None, ""
        return busy

    def pause(self) -> None:
        raise NotImplementedError

    @property
    def acting(self) -> Id:
        return ""

    @property
    def side(self) -> str:
        """Whose cards and objectives are shown."""
        return next(iter(self.scenario.sides))

    # Input.

    @property
    def pointer(self) -> Point | None:
        """Where on the board the mouse is, if it is there and not over a widget."""
        ui = self.app.ui
        if self.pin:
            return self.pin.at
        free = self.camera.viewport.collidepoint(ui.mouse) and not ui.over and not self.app.dialog
        return self.camera.pointed(ui.mouse) if free else None

    @property
    def pointed_name(self) -> str:
        """That of the widget that the mouse is over."""
        over = self.app.ui.over
        return self.pin.button if self.pin else over.name if over else ""

    @property
    def pointed_token(self) -> Token | None:
        p = self.pointer
        return next(
            (t for t in reversed(self.scene.tokens) if p and dist(t.at, p) < _GRIPS.get(t.shape, 0.6)),
            None,
        )

    def leave(self) -> str:
        # The screen itself may not be freed until the next full collection, and its pictures are large.
        self._ground = Ground(self.app.clock)
        return ""

    def happened(self, event: Event) -> None:
        """An event has begun to be shown."""

    @property
    def tension(self) -> int:
        return tension_of(self.scene)

    def update(self, seconds: float) -> None:
        self.director.update(seconds, self.playback)
        self.panels.inspector.update(seconds)
        held = self.app.held()
        for key, (dx, dy) in _PAN_KEYS.items():
            if key in held and not pygame.key.get_mods() & COMMAND:
                self.camera.pan(dx * seconds * 800 * self.app.ui.scale, dy * seconds * 800 * self.app.ui.scale)

    def hurried(self, seconds: float) -> float:
        return seconds * self.app.settings.speed * (HURRY if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1)

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE and not (self.put_away() or self.cancel()):
            self.pause()
        elif key in (pygame.K_SPACE, pygame.K_RETURN):
            self.director.skip(self.playback)
        elif key == pygame.K_F1:
            self.help()
        elif key == pygame.K_m:
            self.toggle_ruler()
        elif key == pygame.K_l:
            self.panels.toggle_log()
        elif key == pygame.K_q:
            self.toggle_pin()
        elif key == pygame.K_v:
            self.toggle_rounds()
        elif key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN) and self.camera.part:
            order = self.board.storeys.from_the_top
            place = order.index(self.camera.storey) + (1 if key == pygame.K_PAGEDOWN else -1)
            self.turn_to(order[min(max(place, 0), len(order) - 1)])
        elif key == pygame.K_0:
            self.camera.fit()
        elif key in (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_MINUS):
            self.camera.zoom_by(0.8 if key == pygame.K_MINUS else 1.25, self.camera.viewport.center)
        elif key == pygame.K_TAB and (ids := [t.id for t in self.scene.tokens if t.shape in ("figure", "car")]):
            step = -1 if mods & pygame.KMOD_SHIFT else 1
            self.choose(ids[(ids.index(self.chosen) + step) % len(ids) if self.chosen in ids else 0])

    def mouse(self, event: pygame.Event) -> None:
        at, inside = self.app.ui.mouse, self.camera.viewport.collidepoint(self.app.ui.mouse)
        if event.type == pygame.MOUSEWHEEL and inside:
            self.camera.zoom_by(1.2**event.y, at)
        elif event.type == pygame.MOUSEBUTTONDOWN and inside:
            self._clicking = event.button == pygame.BUTTON_LEFT and not self._skips()
            self._dragged = (at, 0.0) if event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT) else self._dragged
        elif event.type == pygame.MOUSEMOTION and self._dragged:
            last, travelled = self._dragged
            self.camera.pan(at[0] - last[0], at[1] - last[1])
            self._dragged = (at, travelled + dist(at, last))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            # Acting on release makes dragging a figure the same as clicking where he should go.
            clicked, self._clicking = self._clicking and inside and not self.put_away(), False
            if clicked and self.ruler:
                self.ruler.start = self.ruler.snapped(self.scene, self.camera.pointed(at))
            elif clicked:
                self._clicked_at = at
                self.click(self.camera.pointed(at))
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
            if event.button == pygame.BUTTON_RIGHT and self._dragged and self._dragged[1] < 5 and not self.put_away():
                self.cancel()
            self._dragged = None

    def _skips(self) -> bool:
        """Whether a click is taken to skip the animation. One on a piece or with the ruler is meant for that."""
        return not (self.playback.beat and (self.pointed_token or self.ruler)) and self.director.skip(self.playback)

    def choose(self, piece: Id) -> None:
        self.chosen = piece
        for token in self.scene.tokens:
            if token.id == piece:
                self.camera.keep_in_view(token.at)

    def turn_to(self, storey: int) -> None:
        """At the player's wish, so the camera stays there for a moment whatever happens elsewhere."""
        self.camera.handled += 1
        self.camera.turn_to(storey)

    def pick_out(self, piece: Id) -> None:
        """What a click on a card does."""
        self.choose(piece)

    def put_away(self) -> bool:
        """Close the open list, and let go of pinned odds. False if there was neither."""
        was_out, self.flyout, self.pin = bool(self.flyout or self.pin), "", None
        return was_out

    def toggle_flyout(self, name: str) -> None:
        self.flyout, self.pin = "" if self.flyout == name else name, None

    def toggle_pin(self) -> None:
        self.pin = None if self.pin else Pin(self.pointer, self.pointed_name)

    def toggle_reasons(self) -> None:
        self.reasons = not self.reasons
        # No card shows while the pointer is on the button, so nothing else would say what it did.
        self.app.toast("Cards of odds now list every reason." if self.reasons else "Cards of odds are short again.")

    def open_on_the_team(self) -> None:
        """As soon as there is a scene with any of them in it."""
        self._opening = True
        self.panels.inspector.close()
        self.camera.fit()

    def help(self) -> None:
        self.app.open(Help(self.app, self.playback.stage.system))

    def toggle_rounds(self) -> None:
        self.showing_rounds = not self.showing_rounds

    def toggle_ruler(self) -> None:
        start = next((token.at for token in self.scene.tokens if token.id == (self.chosen or self.acting)), None)
        self.ruler = Ruler(self.board, start) if self.ruler is None and self.scene.measuring else None

    # Drawing.

    def set_scene(self, scene: Scene, stage: int) -> None:
        """If it is on another board than the last, the camera turns to that."""
        self.scene, self.board = scene, board_under(self.scenario.stages[stage].board, scene)
        playback, seated = self.playback, self.party.players or self.party.bots
        cars = playback.viewpoint.view_after(playback.steps).ledger.vehicles if seated and scene.chart else ()
        self.owners = owners_of(self.party, scene.sheets, {car.id: car.crew[0] for car in cars})
        if (stage, scene.chart) != self._place:
            self._place, self.ruler, self.chosen = (stage, scene.chart), None, ""
            self.camera.frame(self.board.plan.size, OUTSKIRTS if scene.chart else (0, 0), self.board.storeys)
            self.open_on_the_team()

    def around(self, p: Point) -> pygame.Rect:
        """The pixels of a place on the board, with room for a figure there."""
        side = max(1.9 * self.camera.zoom, 56 * self.app.ui.scale)
        return pygame.Rect(0, 0, side, side).move_to(center=self.camera.pixel(self.stand_in(p)))

    def stand_in(self, p: Point) -> Point:
        """A place, or if it is on a storey that is hidden, the stairs that lead to it."""
        end = None if self.camera.holds(p) else self.board.storeys.stairs_towards(self.camera.storey, p, self.pointer)
        return end.at if end else p

    def bearings(self) -> list[Bearing]:
        """Where on the storey that is shown to make for, to meet each goal."""
        wanted = bearings(self.scene, self.board, goals_of(self.scene, self.side))
        start = next((token.at for token in self.team_in(self.scene)), None) if self.camera.part else None
        return list(by_the_stairs(self.board.storeys, self.camera.storey, wanted, start))

    def team_in(self, scene: Scene) -> list[Token]:
        """Whoever acts comes first."""
        ours, acting = {sheet.id for sheet in scene.sheets if sheet.side == self.side}, self.acting or scene.acting
        return sorted((token for token in scene.tokens if token.id in ours), key=lambda token: token.id != acting)

    def _aim_camera(self, ui: Ui, places: Places) -> None:
        scene = self.scene
        clear = padded(places.clear, top=0 if scene.chart else STRIP)
        self.camera.resize(ui.surface.get_rect(), 4 * ui.scale, ui.px(clear))
        cards = team_depth(sum(sheet.side == self.side for sheet in scene.sheets))
        beneath = padded(
            places.left, top=max(cards, self.panels.team_depth) + STRIP, right=places.left.right - clear.right
        )
        self.camera.nooks = [ui.px(beneath)]
        if self._opening and not scene.chart:
            team = self.team_in(scene)
            if team and self.camera.fitted:
                self.camera.open_on([token.at for token in team])
            self._opening = not team

    def draw(self, ui: Ui) -> None:
        self.set_scene(scene := self.playback.scene(), self.playback.stage_number)
        ui.glossary = glossary_of(self.playback.stage, scene)
        places = places_in(ui.area)
        self._aim_camera(ui, places)
        pen, listed = Pen(ui.surface, self.camera, ui.scale), pointed_in_strip(ui, scene)
        pen.kept_clear += self._under_panels
        pointed = listed or self.pointed_token
        focus = pointed.id if pointed else self.chosen
        kept = (*self.kept(), *(all_rounds(self.board, scene) if self.showing_rounds else ()))
        details = (mark for piece, mark in scene.details if piece == focus)
        marks = [*details, *self.marks()]
        paint(pen, self.board, self.director.staged(scene), marks, self._ground, kept, bases=bases_of(self.owners))
        ui.surface.set_clip(self.camera.viewport)
        spill_over(ui.surface, self.camera.viewport, self.camera.shown, ui.scale)
        # Someone who rides in a car has no token of his own.
        acting = self.acting if any(token.id == self.acting for token in scene.tokens) else scene.acting
        for token in scene.tokens:
            if (token.id in (self.chosen, acting) or token == listed) and self.camera.holds(token.at):
                mark_out(pen, token, acting=token.id == acting)
        self._flag_stairs(pen)
        self.overlay(pen)
        if (p := self.pointer) and not pointed and not self.ruler:
            self._name_place(pen, p)
        if self.ruler:
            self.ruler.draw(pen, scene, self.pointer)
        ui.surface.set_clip(None)
        self.director.draw(pen, self.playback, scene)
        asked_about = pointed if ui.mouse != self._clicked_at else None
        self.panels.inspector.follow(ui, asked_about.id if asked_about else pointed_card(ui, scene), self.chosen)
        if self._frames:
            self.panels.draw(ui, places)
        self._frames += 1
        self._under_panels = list(ui.covered)

    def _flag_stairs(self, pen: Pen) -> None:
        """Stairs that are in view say which goal they lead to. Those that are not have a pointer."""
        ends = {end.at for end in self.board.storeys.ends}
        for at, each in {each.at: each for each in reversed(self.bearings() if ends else [])}.items():
            if at in ends and self.camera.shown.collidepoint(self.camera.pixel(at)):
                pen.tag(
                    each.name, (at[0], at[1] + DEPTH / 2 + 12 * pen.scale / self.camera.zoom), GOLD, 10.5, icon="flag"
                )

    def _name_place(self, pen: Pen, p: Point) -> None:
        """Below the pointer, since an order's tag is above it."""
        holes = self.scene.breaches
        standing = all(dist(p, panel) > 0.5 for panel in holes)
        material = material_at(self.board.breached(holes), p) if standing else ""
        if name := material or " · ".join(shades_at(self.scene.marks, p)):
            pen.tag(name, (p[0], p[1] + 32 * pen.scale / self.camera.zoom))
