"""All that a side is given of a game played from a small position."""


def view_of(position, played, side):
    return position.scenario.view(played.world, side)


def log_of(position, played, side):
    game = played._game
    told = (
        position.scenario.witnessed(game.world_after(step), entry.world, event, side)
        for step, entry in enumerate(game.journal)
        for event in entry.events
    )
    return [event for event in told if event]


def given(position, played, side):
    view = view_of(position, played, side)
    return view, position.scenario.presenter.scene(view), log_of(position, played, side)
