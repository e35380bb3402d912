"""The menu's frames at 1920x1080: while its covers are first made, coming back to it, and going from game to game."""

import time

import pygame

from benchmarks.timing import report, timed


def main():
    from skirmish.ui.app import App
    from skirmish.ui.router import screen_for
    from skirmish.ui.routes import ToMenu

    app = App(screen_for, (1920, 1080))
    app.push(ToMenu())
    app.frame(0)
    menu, first, began = app.screen, [], time.perf_counter()
    while len(menu.shelf.covers.made) + len(menu.shelf.covers.faulty) < len(menu.listings):
        first.append(timed(app.frame, 0.016))
        time.sleep(0.1)
    print(f"{len(menu.listings)} covers were made in {time.perf_counter() - began:.1f} s")
    report("A frame while covers are being made", first)
    report("Coming back to the menu", [timed(lambda: (app.replace(ToMenu()), app.frame(0))) for _ in range(5)])
    menu, turning = app.screen, []
    for system in menu.groups:
        menu.system = system
        turning += [timed(app.frame, 0.016) for _ in range(20)]
    report("A frame while going from game to game", turning)
    report(
        "Baseline: filling the window and showing it",
        [timed(lambda: (app.surface.fill("black"), app.window.flip())) for _ in range(50)],
    )
    menu.leave()
    pygame.quit()


if __name__ == "__main__":  # The process that makes the covers imports this too.
    main()
