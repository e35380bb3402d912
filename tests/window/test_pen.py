"""The same drawing always gives the same pixels."""

import pygame

from skirmish.draw.camera import Camera
from skirmish.draw.pen import Pen


def test_a_thin_line_of_two_points_is_not_left_to_aalines(monkeypatch):
    """It reads a third point from whatever lies next in memory, so only now and then would the pixels show it."""
    real = pygame.draw.aalines

    def aalines(surface, colour, closed, points):
        assert len(points) > 2
        return real(surface, colour, closed, points)

    monkeypatch.setattr(pygame.draw, "aalines", aalines)
    surface = pygame.Surface((100, 100), depth=32)
    pen = Pen(surface, Camera((10, 10), surface.get_rect()), 1)
    pen.line(((2, 1), (2, 9)), (255, 255, 255))
    pen.line(((5, 1), (5, 9), (9, 9)), (255, 255, 255))
    assert [x for x in range(100) if surface.get_at((x, 50)).r] == [20, 50]
