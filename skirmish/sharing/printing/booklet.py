"""The whole PDF. What players may see comes first, so that the rest can be left unprinted or kept apart."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from skirmish.files.scenarios.loading import Loaded
from skirmish.sharing.printing.boards import Printed, printed
from skirmish.sharing.printing.cutouts import Card, print_cards, print_pieces
from skirmish.sharing.printing.layouts import Layout, layouts_of
from skirmish.sharing.printing.paper import Paper
from skirmish.sharing.printing.sheets import print_rules, print_sheet
from skirmish.sharing.printing.tiles import print_board


class Booklet(NamedTuple):
    data: bytes
    pages: int
    sections: list[tuple[str, int]]
    """Each with its first page."""


class _Stage(NamedTuple):
    sides: Sequence[Layout]
    whole: Layout
    board: Printed
    prefix: str
    """What begins its headings, if there are several."""


def booklet_of(loaded: Loaded, kind: str, seed: int = 0, tell: Callable[[int], object] = int) -> Booklet:
    """`seed` settles a chart that is rolled for each game. `tell` is given the number of pages so far."""
    paper = Paper(kind, loaded.title)
    for _ in _printing(paper, _stages(loaded, seed)):
        tell(paper.pages)
    return Booklet(paper.finished(), paper.pages, paper.sections)


def _stages(loaded: Loaded, seed: int) -> list[_Stage]:
    scenario, stages = loaded.scenario, list[_Stage]()
    boards: dict[object, Printed] = {}
    for number, stage in enumerate(scenario.stages, 1):
        *sides, whole = layouts_of(stage, list(stage.sides)[: scenario.file.players], seed)
        if (ground := whole.scene.chart or stage.board.plan) not in boards:
            boards[ground] = printed(stage.board, whole.scene)
        stages.append(_Stage(sides, whole, boards[ground], f"Stage {number} · " if len(scenario.stages) > 1 else ""))
    return stages


def _printing(paper: Paper, stages: Sequence[_Stage]) -> Iterator[None]:
    carded: set[tuple[str, str, str]] = set()

    def cards(layout: Layout) -> list[Card]:
        """Nobody has two, though he is in several stages by one book."""
        system = layout.stage.system.id
        sheets = [sheet for sheet in layout.scene.sheets if layout.side in ("", sheet.side)]
        new = [sheet for sheet in sheets if (system, sheet.id, sheet.name) not in carded]
        carded.update((system, sheet.id, sheet.name) for sheet in new)
        return [Card(sheet, layout.labels.get(sheet.id, "")) for sheet in new]

    for number, (sides, _, board, prefix) in enumerate(stages):
        for layout in sides:
            name = layout.stage.sides[layout.side]
            whose = f" ({name})" if len(sides) > 1 else ""
            notes = (f"For the {name} only" if whose else "", "Hand it out when this stage begins" if number else "")
            print_sheet(paper, layout, board, f"{prefix}Players’ sheet{whose}", " · ".join(filter(None, notes)))
            yield from print_cards(paper, cards(layout), f"{prefix}Players’ cards{whose}", secret=False)
    for number, stage in enumerate(stages):
        if all(earlier.whole.stage.system is not stage.whole.stage.system for earlier in stages[:number]):
            print_rules(paper, stage.whole.stage, f"{stage.prefix if number else ''}Rules")
    for number, stage in enumerate(stages):
        if all(earlier.board is not stage.board for earlier in stages[:number]):
            yield from print_board(
                paper, stage.board, f"{stage.prefix}The {'chart' if stage.whole.scene.chart else 'map'}"
            )
    for _, whole, board, prefix in stages:
        print_sheet(paper, whole, board, f"{prefix}Game master’s sheet", "Keep it from the players")
        yield from print_cards(paper, cards(whole), f"{prefix}Game master’s cards", secret=True)
        pieces = [(token, whole.labels[token.id]) for token in whole.pieces]
        yield from print_pieces(paper, pieces, f"{prefix}Figures and counters")
