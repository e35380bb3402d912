"""The window, its loop, and its stack of screens."""

import gc
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from skirmish.campaign.listings import is_campaign
from skirmish.draw import palette, vector
from skirmish.draw.palette import CREAM, INK, TEAL
from skirmish.draw.render_queue import finish_all
from skirmish.engine.slices import FRAME, FrameClock
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.packs import is_pack
from skirmish.files.settings import read_settings, write_settings
from skirmish.files.storage import write_atomically
from skirmish.ui.routes import Route, ToInstall, ToMenu
from skirmish.ui.sound.mixer import Sounds
from skirmish.ui.sound.noises import Noise
from skirmish.ui.widgets.canvas import Action, Hot
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.keys import is_command, usual_key
from skirmish.ui.widgets.layout import aligned, padded
from skirmish.ui.widgets.text_box import TextBox

if TYPE_CHECKING:  # The menu must open without the generator being imported.
    from skirmish.generator.commissions import Commission
    from skirmish.generator.skirmishes.drafting import Skirmish
    from skirmish.generator.workshop import Workshop

NO_DISPLAY = (
    "There is no display to open a window on. These commands need none: list, check, run, odds, measure, "
    "render, balance, solve, tune, import, generate, pack, print, report."
)
TOAST_SECONDS = 4.0
SWITCH_INTERVAL = 0.0002
"""The seconds that a thread waits for another to give up the interpreter. A frame lets go of it in many a call to
numpy or shapely, and by default would wait 5 ms each time to have it back."""
_RESURFACING = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED, pygame.WINDOWDISPLAYCHANGED)
"""After these the window may have a new, blank surface."""
_HINTS = {"SDL_WINDOWS_DPI_AWARENESS": "permonitorv2", "SDL_WINDOWS_DPI_SCALING": "1", "SDL_IME_SHOW_UI": "1"}
"""Without the first two, Windows stretches a blurred picture over a dense display. The last shows an IME's choices."""


class Screen:
    """A page of the window."""

    name = ""
    """What a button that leads back here calls it."""
    takes_digits = False
    """A key that is both a digit and a sign, as on a French keyboard, is then the digit."""
    in_a_game = False
    """Opening it is then no time for a full collection of garbage."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def tension(self) -> int | None:
        """How tight its music is, if it has any."""
        return None

    @property
    def guidance(self) -> pygame.FRect | None:
        """Where it tells the player what to do. That stays bright behind a form."""
        return None

    def opened(self) -> None:
        """It has just been put on the stack."""

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def key(self, key: int, mods: int) -> None:
        """A key went down. The numpad's, and those of other layouts, come as the usual ones."""

    def mouse(self, event: pygame.Event) -> None:
        """A mouse event that no widget took. The pointer is at `app.ui.mouse`."""

    def leave(self) -> str:
        """It is being taken off the stack. Says where anything unsaved was kept."""
        return ""

    def before_leaving(self, then: Action) -> None:
        """Call `then`, once anything that leaving would lose has been asked about."""
        then()

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""
        self.app.toast("Drop files on the menu or the editor.")

    def installed(self, path: Path, news: str) -> None:
        """A pack is among the user's scenarios, at `path`."""
        self.app.toast(f"{news}. It is on the menu.")


class Dialog(Screen):
    """A box over a screen, which waits for it. Of several, only the top one is shown."""

    veil = 190
    """How much it darkens the screen."""
    guided = False
    """Whether it leaves the screen's `guidance` bright."""
    stills = False
    """Whether the screen is drawn only once, to leave the processor to what the dialog waits for."""
    closing_keys: tuple[int, ...] = (pygame.K_ESCAPE,)

    def close(self) -> None:
        # A key and a click may both close it in one frame.
        if self in self.app.stack:
            self.app.stack.remove(self)
            self.leave()

    def dropped(self, path: Path) -> None:
        self.app.screen.dropped(path)

    def key(self, key: int, mods: int) -> None:
        if key in self.closing_keys:
            self.close()


Router = Callable[["App", Route], Screen]


class App:
    def __init__(self, router: Router, size: tuple[int, int] | None = None, density: float | None = None) -> None:
        """`density` imitates a display with that many pixels to the point."""
        for hint, value in _HINTS.items():
            os.environ.setdefault(hint, value)
        try:
            pygame.display.init()
        except pygame.error:
            raise BadInput(NO_DISPLAY) from None
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise BadInput(NO_DISPLAY)
        if pygame.display.get_driver() == "x11":
            # Shared memory shows a finished frame as fast as OpenGL, and far faster where OpenGL is emulated.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        sys.setswitchinterval(SWITCH_INTERVAL)
        self.settings, fault = read_settings()
        palette.use(self.settings.palette)
        desktop = pygame.display.get_desktop_sizes()[0]
        size = size or (min(1600, round(desktop[0] * 0.92)), min(900, round(desktop[1] * 0.88)))
        self.window = pygame.Window("Skirmish", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = (min(960, size[0]), min(540, size[1]))
        self.window.set_icon(vector.figure("glasses", TEAL, 44, None))
        self._imitation = pygame.Surface((size[0] * density, size[1] * density), depth=32) if density else None
        self.ui, self.sounds = Ui(self.surface), Sounds()
        self._router = router
        self.stack: list[Screen] = []
        """The screens, with any dialogs on top."""
        self.browsed = ""
        """The game that the menu showed when it was last left."""
        self.workshop: Workshop | None = None
        """It outlasts the screens, so that the next mission is made while one is played."""
        self.commissioned: Commission | None = None
        """The sort of mission that was last asked for."""
        self.skirmish: tuple[Skirmish, int, tuple[str, str]] | None = None
        """The quick skirmish that was last set up, with its points and who plays each side."""
        self.running, self._full, self._typing = True, False, False
        # SDL starts with text input on, and an input method would then take the shortcuts.
        pygame.key.stop_text_input()
        self._composer: TextBox | None = None
        self._pressed: Hot | None = None
        self._commanded = False
        """The last key of this frame was a shortcut. X11 sends Ctrl and a Cyrillic letter as text too."""
        self._meant: dict[int, int] = {}
        """What each key stood for when it last went down."""
        self._went_down_on: dict[int, Screen] = {}
        """For each key that is still down, the screen or dialog that was then in front."""
        self._toast = (fault, 2 * TOAST_SECONDS if fault else 0.0)
        self.clock = FrameClock()
        self._collected_for: Screen | None = None
        self._modules = 0

    @property
    def surface(self) -> pygame.Surface:
        return self._imitation or self.window.get_surface()

    # The stack.

    @property
    def screens(self) -> list[Screen]:
        return [screen for screen in self.stack if not isinstance(screen, Dialog)]

    @property
    def screen(self) -> Screen:
        """The one that is shown."""
        return self.screens[-1]

    @property
    def dialog(self) -> Dialog | None:
        top = self.stack[-1]
        return top if isinstance(top, Dialog) else None

    def open(self, dialog: Dialog) -> None:
        self.stack.append(dialog)

    def push(self, route: Route) -> None:
        """Go somewhere, keeping this screen to come back to."""
        self.replace(route, screens=0)

    def replace(self, route: Route, screens: int = 1) -> None:
        """Go somewhere in place of so many screens. If it will not open, they stay."""
        screen = self._router(self, route)
        self._take_off(screens)
        self.stack.append(screen)
        screen.opened()

    def pop(self, screens: int = 1) -> None:
        """Go back. Behind the last screen is the menu."""
        self._take_off(screens)
        if not self.stack:
            self.push(ToMenu())

    def pop_to(self, screen: Screen) -> None:
        self._take_off(self.screens[::-1].index(screen))

    def behind(self, screens: int = 1) -> str:
        """The name of the screen that `pop` would go back to."""
        left = self.screens[:-screens]
        return left[-1].name if left else "menu"

    def ask_to_leave(self, screens: int, then: Action) -> None:
        """Each of the top screens in turn may ask about what would be lost."""
        self._take_off(0)
        for screen in self.screens[-screens:]:
            then = partial(screen.before_leaving, then)
        then()

    def quit(self) -> None:
        self.ask_to_leave(len(self.screens), partial(setattr, self, "running", False))

    def _take_off(self, screens: int) -> None:
        """Every dialog, and so many screens."""
        dialogs = len(self.stack) - len(self.screens)
        for _ in range(min(dialogs + screens, len(self.stack))):
            self.stack[-1].leave()
            self.stack.pop()

    # What every screen can use.

    def take(self, path: Path) -> None:
        """A file that was dropped. A pack is installed on any screen, and any other is for what is in front."""
        if is_pack(path) and not is_campaign(path):  # Both are zips.
            self.stack.append(self._router(self, ToInstall(path)))
        else:
            self.stack[-1].dropped(path)

    def toast(self, text: str) -> None:
        self._toast = (text, TOAST_SECONDS)

    def change_setting(self, key: str, value: object) -> None:
        self.settings = self.settings.model_copy(update={key: value})
        if self.settings.palette != palette.in_use():
            palette.use(self.settings.palette)
            self.ui.forget_pictures()
        try:
            write_settings(self.settings)
        except BadInput as error:
            self.toast(f"That will last only until Skirmish closes. {error}")

    def play_sound(self, name: Noise) -> None:
        if self.settings.sound:
            self.sounds.play(name)

    def held(self) -> set[int]:
        """The keys that are down, as `Screen.key` was given them."""
        pressed = pygame.key.get_pressed()
        return {meant for key, meant in self._meant.items() if pressed[key]}

    # The loop.

    def run(self, first: Route) -> None:
        clock = pygame.Clock()
        try:
            self.push(first)
            self.frame(0)
            while self.running:
                seconds = min(0.1, clock.tick(1 / FRAME) / 1000)
                self.spare_the_collector()
                self.frame(seconds)
            self._take_off(len(self.stack))
        except KeyboardInterrupt:
            self._take_off(len(self.stack))
        except BadInput:
            self._take_off(len(self.stack))
            raise
        except Exception as error:
            raise BadInput(self._rescue(error)) from error
        finally:
            if self.workshop:
                self.workshop.close()
            finish_all()
            pygame.quit()

    def spare_the_collector(self) -> None:
        """Set the modules and the scenario aside, or a full collection would go through them all, for five frames.

        What has been set aside and is no longer wanted is freed between games.
        """
        if self.screen is not self._collected_for:
            self._collected_for = self.screen
            if not self.screen.in_a_game:
                gc.unfreeze()
                gc.collect()
            gc.freeze()
        if len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            gc.freeze()

    def _rescue(self, error: Exception) -> str:
        """The game is saved before anything else is tried."""
        kept, report = "", home() / "error.log"
        for screen in reversed(self.screens):
            with suppress(Exception):
                kept = screen.leave() or kept
        message = f"Skirmish met a fault of its own ({type(error).__name__}: {error})."
        with suppress(BadInput, OSError):
            home().mkdir(parents=True, exist_ok=True)
            write_atomically(report, "".join(traceback.format_exception(error)).encode())
            message += f" The details are in {report}."
        return message + (f" Your game was saved to {kept}; continue it with: skirmish resume" if kept else "")

    def frame(self, seconds: float) -> None:
        self.clock.begin()
        self._commanded = False
        for event in pygame.event.get():
            self._handle(event)
        self.stack[-1].update(seconds)
        self._toast = (self._toast[0], self._toast[1] - seconds)
        self.sounds.update(seconds, self.screen.tension if self.settings.sound else None, self.settings.music)
        self._draw()
        self._follow_focus()
        if self._imitation is None:
            self.window.flip()

    def _follow_focus(self) -> None:
        """Held keys repeat, and an input method shows, only while there is a box to type in."""
        caret = self.ui.caret
        if caret is None:
            self.ui.focus = None
        else:
            points = self.window.size[0] / self.surface.width
            pygame.key.set_text_input_rect([round(pixels * points) for pixels in caret])
        if self._composer and self._composer is not self.ui.focus:
            # Stopping makes the input method drop what it had for the box that was left.
            self._composer.composing, self._composer, self._typing = "", None, False
            pygame.key.set_repeat(0)
            pygame.key.stop_text_input()
        if self._typing != (caret is not None):
            self._typing = not self._typing
            pygame.key.set_repeat(400 if self._typing else 0, 35)
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()

    def _draw(self) -> None:
        ui = self.ui
        ui.begin(self.surface, self.settings.scale)
        if self.dialog and self.dialog.stills:
            ui.surface.blit(ui.picture("still", (self.dialog, ui.surface.size), lambda: self._draw_screen().copy()))
        else:
            self._draw_screen()
        if self.dialog:
            self.dialog.draw(ui)
        if self._toast[1] > 0:
            width = min(ui.measure(self._toast[0], 14, "medium") + 3, 640)
            height = ui.depth(self._toast[0], width, 14, "medium") + 20
            box = aligned(padded(ui.area, bottom=140), width + 36, height, down="end")
            ui.forget_panels(box)
            ui.plate(box, CREAM, 12)
            ui.paragraph(self._toast[0], box.x + 18, box.y + 10, width, 14, colour=INK, face="medium")
        ui.show_tip()

    def _draw_screen(self) -> pygame.Surface:
        self.screen.draw(self.ui)
        if self.dialog:
            self.ui.dim(self.dialog.veil, self.screen.guidance if self.dialog.guided else None)
        return self.ui.surface

    def _handle(self, event: pygame.Event) -> None:
        front, ui = self.stack[-1], self.ui
        if event.type in _RESURFACING:
            ui.forget_panels()
        if getattr(event, "button", 0) in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            return  # pygame also reports the wheel as two buttons.
        if hasattr(event, "pos"):
            # Mouse positions are in points, which on a dense display are not pixels.
            ui.mouse = (
                event.pos[0] * self.surface.width / self.window.size[0],
                event.pos[1] * self.surface.height / self.window.size[1],
            )
        hot, left = ui.hot_at(ui.mouse), getattr(event, "button", 0) == pygame.BUTTON_LEFT
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.take(Path(event.file))
        elif event.type == pygame.KEYDOWN:
            self._key(event)
        elif event.type == pygame.KEYUP:
            self._went_down_on.pop(event.key, None)
        elif event.type == pygame.TEXTINPUT and ui.focus and not self._commanded:
            ui.focus.type(event.text)
        elif event.type == pygame.TEXTEDITING and ui.focus:
            self._composer, ui.focus.composing = ui.focus if event.text else None, event.text
        elif event.type == pygame.MOUSEBUTTONDOWN and hot:
            self._pressed = hot if left else None
            if left and hot.point:
                hot.point(0 if pygame.key.get_mods() & pygame.KMOD_SHIFT else getattr(event, "clicks", 1))
        elif event.type == pygame.MOUSEMOTION and self._pressed and self._pressed.point:
            self._pressed.point(0)
        elif event.type == pygame.MOUSEBUTTONUP and left and self._pressed:
            pressed, self._pressed = self._pressed, None
            if hot and hot.action and hot.name == pressed.name:
                # What was drawn is stale now, so a second click in this frame must not reach it.
                ui.hots = [Hot(self.surface.get_rect(), "stale", None, "")]
                ui.focus = None
                hot.action()
        elif event.type == pygame.MOUSEWHEEL:
            # A trackpad turns by parts of a notch, which `y` would round away.
            notches = getattr(event, "precise_y", event.y)
            if not (ui.scroll(notches) or hot):
                front.mouse(pygame.Event(pygame.MOUSEWHEEL, y=notches))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION):
            front.mouse(event)

    def _key(self, event: pygame.Event) -> None:
        box, front = self.ui.focus, self.stack[-1]
        if self._went_down_on.setdefault(event.key, front) is not front:
            # A key repeats for as long as its work holds up the window, and would answer whatever opened next.
            return
        key = self._meant[event.key] = usual_key(event, typing=box is not None, digits=front.takes_digits)
        self._commanded = is_command(event.mod) and not (box and box.composing)
        if key == pygame.K_F11:
            self.toggle_full_screen()
        elif key == pygame.K_F12:
            self.screenshot()
        elif not (box and box.key(key, event.mod)):
            front.key(key, event.mod)

    def toggle_full_screen(self) -> None:
        self._full = not self._full
        if self._full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def screenshot(self) -> None:
        path, data = home() / "screenshots" / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png", io.BytesIO()
        pygame.image.save(self.surface, data, "screenshot.png")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data.getvalue())
            self.toast("Screenshot saved in “screenshots”, in your data folder.")
        except (BadInput, OSError) as error:
            self.toast(str(error))
