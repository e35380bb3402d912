"""Who plays each side in the lab, and making the batches of a scenario and its variants accordingly."""

from collections.abc import Iterable, Mapping, Sequence

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import Loaded
from skirmish.files.scenarios.recipes import Recipe
from skirmish.lab.batch import Batch
from skirmish.lab.planning import BRISK, THOROUGH, Effort, Planning, Terms
from skirmish.lab.work import Job
from skirmish.play.seats import DEFAULT_BOT, seating
from skirmish.rules.system import EXPERT, Scenario, WrittenPlan

BEST = "best"
"""The seat of a first side that plays its best known way."""
_FEW_VARIANTS = 6
"""With no more than so many, each is planned as thoroughly as the scenario itself."""


def lab_seating(scenario: Scenario, bots: Iterable[str] = ()) -> dict[str, str]:
    """Where no `SIDE=NAME` says otherwise, the best known way meets the opponent that a player would."""
    opponent = EXPERT if scenario.file.players == 2 else DEFAULT_BOT
    return seating(scenario, bots, dict.fromkeys(scenario.sides, opponent) | {next(iter(scenario.sides)): BEST})


def effort_for(variants: int) -> Effort:
    return THOROUGH if variants <= _FEW_VARIANTS else BRISK


class Lineup:
    """`plans` are the designer's, besides those in the scenario. `earlier` is that of a scenario much like this."""

    def __init__(
        self,
        loaded: Loaded,
        seats: Mapping[str, str],
        seed: int,
        plans: Sequence[WrittenPlan] = (),
        earlier: "Lineup | None" = None,
    ) -> None:
        self.loaded, self.scenario, self.seed = loaded, loaded.scenario, seed
        self.side = next(iter(self.scenario.sides))
        self.at_least = seats[self.side] == BEST
        """Whether results are those of the best known way, which a better one might beat."""
        self.seats = {side: EXPERT if seats[side] == BEST else seats[side] for side in self.scenario.sides}
        if plans and not self.at_least:
            raise BadInput(
                f"--orders: a plan races the expert’s, but --bot measures only {self.seats[self.side]}. Leave one out."
            )
        written = (*self.scenario.file.plans, *plans) if self.at_least else ()
        self._terms = Terms(self.seats, seed, written, best_known=self.at_least)
        self.planning: Planning | None = None
        if EXPERT in self.seats.values():
            known = earlier.planning if earlier and self.at_least else None
            while known and not known.answer:
                known = known.base
            self.planning = Planning(Recipe.of(loaded), self._terms, known)

    @property
    def matchup(self) -> str:
        first, *others = (f"{bot} {self.scenario.sides[side]}" for side, bot in self.seats.items())
        if self.at_least:
            first = f"{self.scenario.sides[self.side]} by their best known way,"
        return " against ".join((first, *others))

    def planning_of(
        self, changes: Sequence[str], effort: Effort = THOROUGH, denied: str = "", base: Planning | None = None
    ) -> Planning | None:
        """For a variant. It carries the ways of `base`, or else the scenario's own. None if nothing is planned."""
        if self.planning is None or not (changes or denied):
            return self.planning
        recipe = Recipe.of(self.loaded, changes)
        if not self.at_least:  # A bot that is named knows nothing of any other variant.
            return Planning(recipe, self._terms)
        return Planning(recipe, self._terms._replace(effort=effort, denied=denied), base or self.planning)

    def job(self, changes: Sequence[str] = (), bot: str = "") -> Job:
        """`bot` takes the first side."""
        return Job(Recipe.of(self.loaded, changes), self.seats | ({self.side: bot} if bot else {}), self.seed)

    def rival(self, label: str, games: int, job: Job) -> Batch:
        """Of the scenario itself, played otherwise. It waits for the planning only if the other side needs that."""
        opposed = EXPERT in list(self.seats.values())[1:]
        return Batch(self.scenario, job, games, label, self.planning if opposed else None)

    def variant(
        self, label: str, games: int, changes: Sequence[str], effort: Effort = BRISK, denied: str = ""
    ) -> Batch:
        return Batch(self.scenario, self.job(changes), games, label, self.planning_of(changes, effort, denied))
