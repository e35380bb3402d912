"""A world that is made up to fit the cell's view allows for what its powers would have shown."""

from tests.psirarchy.positions import FULL, PARTITION, agent, operation, seen_by, watcher


def test_nobody_is_imagined_where_remote_viewing_would_show_him():
    table = operation(agent(at=(2, 10), esp=3), watcher(at=(46, 28)), **PARTITION)
    view = seen_by(table, table.play("ana psi remote-viewing 26,10 time=100", dice=FULL))
    assert view.ledger.lasting
    for key in range(60):
        assert table.scenario.view(table.scenario.sample(view, key), "cell") == view


def test_an_unseen_stalker_is_imagined_with_points():
    table = operation(agent(), watcher(at=(46, 28), role="stalker"), **PARTITION)
    view = seen_by(table, table.play(dice=(*FULL, *FULL)))
    assert "mark" not in view.pieces
    assert len({table.scenario.sample(view, key).pieces["mark"].points for key in range(20)}) > 1
