"""Random clicks, drags and keys, for any screen with a board."""

import pygame

CTRL = pygame.KMOD_CTRL
KEYS = [
    *((key, CTRL) for key in (pygame.K_z, pygame.K_y, pygame.K_d)),
    *((key, 0) for key in (pygame.K_DELETE, pygame.K_RETURN, pygame.K_0, pygame.K_MINUS, pygame.K_SPACE, pygame.K_TAB)),
]
WORDS = ["7", "x y", "-1", "3, 4", "1e9", "", ""]


def fiddle(window, dice, count, shunned=(), places=lambda: ()):
    """It never clicks the buttons that are `shunned`, and favours the pixels that `places` gives."""

    def somewhere():
        anywhere = tuple(dice.uniform(0, side) for side in window.app.surface.size)
        pixel = dice.choice([anywhere, *dice.sample(known := list(places()), min(2, len(known)))])
        hot = window.app.ui.hot_at(pixel)
        return somewhere() if hot and hot.name.startswith(shunned) else pixel

    for _ in range(count):
        hots = [
            hot for hot in window.app.ui.hots if hot.action and hot.area.height and not hot.name.startswith(shunned)
        ]
        choice = dice.random()
        if choice < 0.5 or window.app.dialog:
            if window.app.dialog:
                window.type(dice.choice(WORDS))
            window.click_pixel(dice.choice(hots).area.center)
        elif choice < 0.87:
            window.click_pixel(somewhere(), release=somewhere() if choice < 0.68 else None)
        elif choice < 0.92:
            window.send(pygame.MOUSEWHEEL, y=dice.choice([-3, -1, 1]))
        else:
            window.key(*dice.choice(KEYS))
