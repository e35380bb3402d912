"""Several players, each with figures of his own."""

import pytest

from skirmish.engine.questions import PASS, Order
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import read_save, write_save
from skirmish.files.saves.party import OPEN, Party
from skirmish.play.autosaves import resumed, saved
from skirmish.play.medals import stakes_of
from skirmish.play.parties import figures_to_seat, party_of, swapped
from skirmish.play.session import Session
from tests.cli.running import document, invoke
from tests.games import advice, people, shipped

PAIRS = ("villa-volkov", "luckys-loans", "night-freight", "heron-lake", "the-ledger", "border-run", "ring-road")


def team_of(loaded):
    first = next(iter(loaded.scenario.sides))
    return [sheet.id for sheet in figures_to_seat(loaded.scenario, loaded.scenario.start) if sheet.side == first]


def seated(name, *players, left=(), changes=()):
    """`{0}` and `{1}` stand for the first side's first figures."""
    loaded = shipped(name, *changes)
    team = team_of(loaded)
    players, left = ([each.format(*team) for each in given] for given in (players, left))
    party = party_of(loaded.scenario, loaded.scenario.start, players, left)
    match = people(loaded, 1, *{player.side for player in party.players})
    match.party = party
    return match


def asked_of(session):
    while session.tick():
        pass
    return session.next_question()


@pytest.mark.parametrize("name", PAIRS)
def test_a_figure_that_is_left_to_a_bot_is_never_asked_and_plays_as_the_bot_would(name):
    match, alone = seated(name, "Ann={0}", left=["{1}"]), people(shipped(name), 1)
    left = match.party.bots[0]
    for each in (match, alone):
        while not each.has_played(1) and not each.game.world.over:
            if not each.tick():
                assert each is alone or each.player_of(each.waiting.seat, each.waiting.figure).name == "Ann"
                each.give(advice(each))
    assert match.game.world.pieces[left].at == alone.game.world.pieces[left].at


def test_a_car_is_its_drivers():
    match = seated("border-run", "Ann={1}", "Bob={0}")
    assert match.player_of("quarry", match.game.world.ledger.cars[0].id).name == "Bob"


def test_nobody_stands_still_or_follows_for_a_friend():
    match = seated("villa-volkov", "Ann={0}", "Bob={1}")
    session = Session(match)
    first = asked_of(session)
    assert session.follow_switch(first) is None
    session.stand_still(first)
    second = asked_of(session)
    assert match.game.world.turn == 1
    assert {session.player_of(q.seat, q.figure).name for q in (first, second)} == {"Ann", "Bob"}


def test_the_curtain_falls_only_between_sides():
    session = Session(seated("first-mercantile", "Ann={0}", "Bob={1}", changes=["rules.fog=true"]))
    assert not session.taking_turns
    session, order = Session(seated("pier-four", "Ann={0}", "Bob={1}", "Cy=antagonists")), []
    while len(order) < 5:
        if question := asked_of(session):
            order.append(session.player_of(question.seat, question.figure).name)
            session.give(question, Order(PASS))
        else:
            order.append("curtain")
            session.lift_curtain()
    assert order == ["curtain", "Ann", "Bob", "curtain", "Cy"]


def test_a_save_keeps_the_seats_and_such_a_game_earns_no_medals(tmp_path):
    match = seated("villa-volkov", "Zoë:green={0}", "<b>Bob</b>={1}")
    match.stakes = stakes_of(match, match.loaded, "unlimited")
    write_save(path := tmp_path / "game.json", saved(match))
    again = resumed(read_save(path))
    assert [(p.name, p.colour) for p in again.party.players] == [("Zoë", "green"), ("<b>Bob</b>", "blue")]
    assert again.party == match.party == match.restarted().party
    assert again.stakes.no_medals == "several people play"
    assert resumed(read_save(path), ["antagonists"]).party.players == ()


def test_players_change_in_the_middle_of_a_game():
    match = people(shipped("first-night"), 1)
    match.stakes = stakes_of(match, match.loaded, "unlimited")
    match = Session(match).reseated(match.seats, Party(master=OPEN))
    assert (match.party.master, match.stakes.no_medals) == (OPEN, "a game master sits in")


def test_a_rematch_deals_out_the_other_side():
    match = seated("pier-four", "Ann={0}", "Bob={1}", "Cy=antagonists")
    ann, bob, cy = swapped(match.party, match.scenario).players
    assert (ann.side, bob.side, cy.side, cy.figures) == (
        "antagonists",
        "antagonists",
        "agents",
        (*team_of(match.loaded),),
    )
    assert (len(ann.figures), len(bob.figures)) == (5, 4)


@pytest.mark.parametrize(
    ("players", "fault"),
    [
        (["Ann"], "write NAME=FIGURE"),
        (["=agents"], "a name takes"),
        (["Ann=nobody"], 'no figure or side "nobody"'),
        (["Ann={0}+antagonists"], "not all on one side"),
        (["Ann:mauve=agents"], 'no colour "mauve"'),
        (["Ann={0}", "Bob={0}"], "given out twice"),
        (["Ann={0}", "ann={1}"], "two players are called ann"),
        (["Ann:pink={0}", "Bob:pink={1}"], "two players are pink"),
        ([f"P{n}=agents" for n in range(7)], "seats for 6"),
    ],
)
def test_bad_seats_are_refused_with_the_cause(players, fault):
    with pytest.raises(BadInput, match=fault):
        seated("villa-volkov", *players)


def test_run_takes_rulings_and_its_save_verifies(tmp_path):
    save = tmp_path / "game.json"
    log = document(f'run first-night --seed 1 --turns 2 --rule "turn 2: alarm on" --rule "say Hi, All" --save {save}')[
        "log"
    ]
    assert log.index("The game master says: Hi, All") < log.index("The game master raises the Alarm")
    assert sum(line.startswith("Turn") for line in log[: log.index("The game master raises the Alarm")]) == 2
    assert document(f'run {save} --turns 1 --rule "alarm off"')["log"].count("The game master calls off the Alarm") == 1
    assert "steps match" in invoke(f"replay {save} --verify").output
    assert "no Alarm to call off" in invoke('run first-night --rule "alarm off"').output
    assert "before it could be made" in invoke('run first-night --turns 1 --rule "turn 3: alarm on"').output
