"""Safer clicks, with the mouse and keys."""

import pygame

from skirmish.ui.routes import ToTable
from tests.covert_ops import fights
from tests.games import people
from tests.psirarchy import positions as psi
from tests.spy import positions as spy
from tests.window.driver import match_of


def opened(window, tabletop):
    table = window(ToTable(people(tabletop.loaded, 0)))
    table.settle()
    table.key(pygame.K_0)
    table.frames(3, 1.0)
    return table, match_of(table.screen).game


def test_a_friend_is_selected_and_a_ruinous_move_takes_two_clicks(window):
    figures = (spy.agent(20, 20), spy.agent(20, 25, "bo"), spy.guard(38, 20, facing=270))
    table, game = opened(window, spy.Position(*figures, rules={"guard_sight": 10}))
    table.click_at((20, 25))
    assert (table.screen.chosen, game.world.pieces["vale"].at) == ("bo", (20, 20))
    assert "fix the order of play" in table.screen.notice
    table.click_at((33, 20))
    assert table.screen.ordering.warning and game.world.pieces["vale"].at == (20, 20)
    table.click_at((33, 20))
    table.settle()
    assert game.world.ledger.alarm and table.app.ui.cut == set()


def test_a_friend_is_given_the_go_and_leads_until_a_right_click(window):
    table, game = opened(window, psi.operation(psi.agent(at=(12, 15)), psi.agent("bo", (14, 15)), psi.bystander()))
    table.click_at((14, 15))
    table.settle()
    table.click("The others follow")
    table.click_at((36, 15))
    while game.world.turn < 2:
        table.frames(1, 0.2)
    assert {"Ana follows Bo"} < set(table.names)
    table.click_pixel(table.screen.camera.pixel((24, 10)), button=3)
    table.settle()
    assert table.screen.ordering and all(14 < game.world.pieces[who].at[0] < 30 for who in ("ana", "bo"))


def test_enter_ends_a_go_and_does_not_take_a_hit(window):
    table, game = opened(window, fights.fight(fights.agent(dex=60), fights.enemy(weapons=["M1911"], score=99)))
    for _ in range(3):
        table.key(pygame.K_RETURN)
        table.settle()
    assert game.question.key == "dodge" and "Enter" in table.screen.notice
    whole = game.world.pieces["ann"].bp
    table.click("Take the hit")
    table.settle()
    assert game.world.pieces["ann"].bp < whole
