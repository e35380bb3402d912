"""Seating players and overruling a game, with the mouse."""

from skirmish.engine.questions import PASS, Order
from skirmish.files.saves.party import CURTAINED, OPEN, Party
from skirmish.ui.routes import ToBriefing, ToTable
from skirmish.ui.screens.master import MasterScreen
from tests.games import people, shipped
from tests.window.driver import match_of

SMALL = (960, 540)


def at_the_table(window, master, *changes, name="first-night"):
    match = people(shipped(name, *changes), 1)
    match.party = Party(master=master)
    opened = window(ToTable(match), size=SMALL)
    carry_on(opened)
    return opened, match


def carry_on(window):
    """Gives the messages that were shown on the way to the next question."""
    said = []
    window.settle()
    while window.app.dialog:
        said.append(window.app.dialog.text)
        window.click("Go on")
        window.settle()
    return said


def caught_up(window):
    window.frames(3, 5.0)


def test_players_are_seated_from_the_briefing(window):
    window = window(ToBriefing(shipped("first-night")), size=SMALL)
    window.click("Players")
    window.click("Name of player 1")
    window.type("Ann")
    window.click("Add a player")
    window.type("ann")
    assert window.app.dialog.fault == "Two players are called Ann"
    window.type("e")
    window.click("Colour of player 1")
    guard = next(name for name in window.names[::-1] if name.endswith(": Bot"))
    window.click(guard)
    window.click("Game master: In the open")
    window.click("Done")
    window.click("Begin hot-seat")
    party = match_of(window.screen).party
    assert [(p.name, p.colour, p.side) for p in party.players] == [
        ("Ann", "yellow", "agents"),
        ("anne", "blue", "antagonists"),
    ]
    assert (party.bots, party.master) == ((guard.partition(":")[0],), OPEN)


def test_every_kind_of_ruling_is_made_by_clicking_and_undone(window):
    window, match = at_the_table(window, OPEN, "rules.fog=true")
    start = match.game.world
    agent, guard = (next(f for f in start.pieces.values() if f.side == side) for side in match.scenario.sides)
    door = next(door for door in match.scenario.board.plan.doors if door.state != "open")
    window.click("Game master")
    free = [window.screen.seat.place_near((guard.at[0] + aside, guard.at[1])) for aside in (-1.5, 1.5)]
    for tool, *places in (
        ("Wound", agent.at),
        ("Heal", agent.at),
        ("Fix a roll", agent.at),
        ("Add", guard.at, free[0], guard.at),
        ("Move", guard.at, free[1], guard.at),
        ("Remove", free[0]),
        ("Door", door.at),
        ("Alarm", agent.at),
    ):
        window.click(tool)
        for place in places:
            window.click_at(place)
        caught_up(window)
    window.click("Call off the Alarm")
    caught_up(window)
    window.click("Undo")
    for button in ("Reveal", "Reveal everything", "Speak", "Mwa-ha-ha-ha!", "Say it"):
        window.click(button)
    made = [match.game.journal[place].ruling.verb for place in match.game.rulings]
    assert made == ["wound", "heal", "fix", "add", "move", "remove", "door", "alarm", "reveal", "say"]
    window.click("Back to the game")
    assert "The game master says:\n\nMwa-ha-ha-ha!" in carry_on(window)
    assert window.screen.ordering.question is match.game.question


def test_a_curtain_keeps_what_the_game_master_sees_from_the_players(window):
    window, _ = at_the_table(window, CURTAINED, "rules.fog=true")
    seen = {token.id for token in window.screen.scene.tokens}
    window.click("Game master")
    assert not window.screen.scene.tokens
    window.click("Lift the curtain")
    assert {token.id for token in window.screen.scene.tokens} > seen
    window.click("Back to the game")
    assert window.names == ["Lift the curtain"]
    window.click("Lift the curtain")
    assert {token.id for token in window.screen.scene.tokens} == seen


def test_what_if_is_tried_in_a_copy_and_left_again(window):
    window, match = at_the_table(window, "none", name="last-orders")
    table, world = window.screen, match.game.world
    for button in ("Menu", "What if…", "Try it"):
        window.click(button)
    assert isinstance(window.screen, MasterScreen)
    assert "Door" not in window.names
    window.click("Wound")
    window.click(f"card {world.ledger.cars[0].id}")
    assert window.screen.seat.world.pieces != world.pieces
    window.click("Back to the game")
    carry_on(window)
    window.click("End this “what if”")
    assert (window.screen, match.game.world) == (table, world)
    table.give(Order(PASS))
    assert match.marks
