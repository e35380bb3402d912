"""Drives the window with the events that a mouse and keyboard would send."""

import pygame

from skirmish.draw.render_queue import finish_all
from skirmish.engine.questions import PASS, PickPoint, PickTarget
from skirmish.ui.app import App
from skirmish.ui.board.floats import SWITCHES
from skirmish.ui.board.screen import BoardScreen
from skirmish.ui.router import screen_for
from skirmish.ui.screens.briefing import Briefing
from skirmish.ui.screens.table import TableScreen


def router(app, route):
    """A test's own kind of screen serves as the route to it."""
    return route(app) if callable(route) else screen_for(app, route)


def match_of(screen):
    """Tests may know what the table may not."""
    return screen.session._match if isinstance(screen, TableScreen) else screen.match


class Window:
    def __init__(self, first, size=(1280, 720), density=None):
        self.app = App(router, size, density)
        pygame.event.clear()
        self.app.push(first)
        self.frames(2)

    @property
    def screen(self):
        return self.app.screen

    @property
    def names(self):
        return [hot.name for hot in self.app.ui.hots]

    def frames(self, count=1, seconds=0.016):
        for _ in range(count):
            self.app.frame(seconds)
        if isinstance(self.screen, BoardScreen) and not self.screen.is_laid_out:
            self.app.frame(0)  # Nobody is quick enough to click before the panels come.

    def send(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.frames()

    def _point(self, pixel):
        density = self.app.surface.width / self.app.window.size[0]
        return (round(pixel[0] / density), round(pixel[1] / density))

    def hover(self, pixel):
        self.send(pygame.MOUSEMOTION, pos=self._point(pixel))

    def click_pixel(self, pixel, button=1, release=None):
        self.hover(pixel)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self._point(pixel), button=button)
        if release:
            self.hover(release)
        self.send(pygame.MOUSEBUTTONUP, pos=self._point(release or pixel), button=button)

    def hot(self, name):
        hots = reversed(self.app.ui.hots)
        return next((hot for hot in hots if hot.name == name or hot.name.startswith(f"{name} (")), None)

    def _open_the_list_with(self, name):
        """An option that shares its slot, or a switch, is a click further away."""
        table = self.screen
        lists = {
            each.slot.label: f"{each.slot.label} (slot {place})"
            for place, each in enumerate(table.desk.slots, 1)
            if len(each.options) > 1 and any(option.label == name for option in each.options)
        }
        if any(switch.label == name for _, switches in table.switches() for switch in switches):
            lists = {SWITCHES: SWITCHES}
        if lists and table.flyout not in lists:
            self.click_pixel(self.hot(next(iter(lists.values()))).area.center)

    def click(self, name):
        if isinstance(self.screen, TableScreen) and not self.app.dialog:
            self._open_the_list_with(name)
        if isinstance(self.screen, Briefing) and not (self.hot(name) or self.screen.options_open):
            self.click("Options")
        hot = self.hot(name)
        assert hot and hot.action, f"{name} cannot be clicked among {self.names}"
        if not hot.area.height:
            self._scroll_to(hot)
            self.click(name)
            return
        self.click_pixel(hot.area.center)

    def _scroll_to(self, hot):
        """Turn the wheel a notch toward something that has scrolled out of sight."""
        ui = self.app.ui
        lists = [ui._scrolled[name] for name in ui._live]
        area = next(area for _, spare, area in lists if spare and area.left <= hot.area.x < area.right)
        self.hover(area.center)
        self.send(pygame.MOUSEWHEEL, y=1 if hot.area.y < area.y else -1)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def pixel_of(self, p):
        """As a player would, it first brings the place out from under any panel, or on to the screen."""
        camera = self.screen.camera
        if isinstance(self.screen, BoardScreen):
            pixel = camera.pixel(p)
            if self.app.ui.hot_at(pixel) or not camera.viewport.collidepoint(pixel):
                camera.look_at(p)
                self.frames()
        return camera.pixel(p)

    def point_at(self, p):
        self.hover(self.pixel_of(p))

    def click_at(self, p):
        self.click_pixel(self.pixel_of(p))

    def key(self, key, mod=0):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
        self.send(pygame.KEYUP, key=key, mod=mod)

    def rest(self):
        """Wait for all that is drawn off the frame. Not every screen can tell, and those are given long enough."""
        for frame in range(1000):
            finish_all()
            self.frames(1, 0)
            if frame > 3 and getattr(self.screen, "settled", frame > 60):
                return
        raise AssertionError("the picture never came to rest")

    def pixels(self):
        self.rest()
        return pygame.image.tobytes(self.app.surface, "RGB")

    def settle(self):
        """Wait until the game wants something of a person."""
        for _ in range(3000):
            table = self.screen
            curtain = isinstance(table, TableScreen) and table.session.sent_for
            if not isinstance(table, TableScreen) or self.app.dialog or table.ordering or curtain:
                self.frames()
                return
            self.frames(1, 5.0)
        raise AssertionError("the game never came to rest")

    def give(self, order):
        """Give an order by clicking. If the pointer cannot say just that, pass."""
        ordering = self.screen.ordering
        extra = {"shut"}
        option = next(
            (o for o in ordering.options if o.verb == order.verb and set(o.words) <= {*order.words} - extra), None
        )
        if order.verb != PASS and option and not option.barred:
            if option != ordering.option:
                self.insist(self.click, option.label)
            if self.screen.ordering is ordering and isinstance(option.pick, PickTarget):
                self.insist(self.click_at, next(t.at for t in option.pick.targets if t.id == order.words[0]))
            elif self.screen.ordering is ordering:
                for waypoint in () if isinstance(option.pick, PickPoint) else order.points[:-1]:
                    self.point_at(waypoint)
                    self.key(pygame.K_SPACE)
                here = match_of(self.screen).game.world.pieces[ordering.question.figure].at
                self.insist(self.click_at, order.points[-1] if order.points else here)
        if self.screen.ordering is ordering and ordering.must_choose:
            self.click(ordering.question.pass_label)
        elif self.screen.ordering is ordering:
            self.insist(self.key, pygame.K_RETURN)

    def insist(self, act, what):
        """Do something, and again if the table asks twice."""
        table, ordering = self.screen, self.screen.ordering
        act(what)
        if table.ordering is ordering and ordering.warning:
            act(what)
