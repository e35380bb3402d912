"""A stage as it is set out: what a side or the game master knows of it, with a label for each piece."""

from typing import NamedTuple

from skirmish.engine.dice import SeededDice
from skirmish.engine.game import Game
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.scene import Scene, Token
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, AnyWorld
from skirmish.rules.system import Scenario
from skirmish.sharing.printing.tiles import letters


class Layout(NamedTuple):
    """`side` is empty for the game master. `reserves` are drawn where they will come on."""

    stage: Scenario
    side: str
    scene: Scene
    labels: dict[Id, str]
    reserves: frozenset[Id] = frozenset()

    @property
    def pieces(self) -> list[Token]:
        """In the order of their labels."""
        tokens = {token.id: token for token in self.scene.tokens}
        return [tokens[which] for which in self.labels]


def _opening(stage: Scenario, seed: int) -> AnyWorld:
    """A map is printed as its file has it. A chart may not be there until its dice are rolled."""
    game, dice = Game(stage, stage.start), SeededDice(seed)
    while not stage.system.mapped and (game.question or game.world.agenda[:1] not in ((), (NEXT_TURN,))):
        if game.question is None:
            game.advance()
        else:
            game.answer(Order(PASS) if isinstance(game.question, Choose) else dice(game, game.question))
    return game.world


def is_figure(token: Token) -> bool:
    return token.shape in ("figure", "body", "car")


def _labels(tokens: list[Token]) -> dict[Id, str]:
    """Figures have numbers, and things letters. On a chart the letters are the junctions', and a sign has none."""
    figures = dict.fromkeys(token.id for token in tokens if is_figure(token))
    things = dict.fromkeys(token.id for token in tokens if token.id not in figures and token.shape != "sign")
    labels = {which: str(number) for number, which in enumerate(figures, 1)}
    return labels | {which: letters(number) for number, which in enumerate(things)}


def layouts_of(stage: Scenario, sides: list[str], seed: int) -> list[Layout]:
    """One for each side, and last the game master's.

    What the first side knows is labelled first, so that its labels are his too, yet skip nobody unseen.
    """
    world, presenter = _opening(stage, seed), stage.presenter
    scenes = {side: presenter.scene(stage.view(world, side)) for side in sides}
    reserves = {who: piece for who, piece in world.pieces.items() if getattr(piece, "status", "") == "reserve"}
    everyone = {**world.pieces, **{who: piece._replace(status="active") for who, piece in reserves.items()}}
    whole = presenter.scene(presenter.revealed(world._replace(pieces=everyone)))
    known = {token.id for token in scenes[sides[0]].tokens}
    order = {token.id: (token.id not in known, token.id in reserves, n) for n, token in enumerate(whole.tokens)}

    def labels(scene: Scene) -> dict[Id, str]:
        return _labels(sorted(scene.tokens, key=lambda token: order.get(token.id, (True, True, 0))))

    seen = [Layout(stage, side, scene, labels(scene)) for side, scene in scenes.items()]
    return [*seen, Layout(stage, "", whole, labels(whole), frozenset(reserves))]
