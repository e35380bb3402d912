"""Meeting a commission, or drafting the mission of a code: the way in to the generator."""

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

from skirmish.engine.dice import derive
from skirmish.files.document import Data
from skirmish.files.errors import BadInput
from skirmish.files.toml_writer import fresh_text
from skirmish.generator.aiming import first_notch, usual_risk
from skirmish.generator.codes import ANOTHER_RELEASE, Decoded, code_of, code_words, mark_of
from skirmish.generator.commissions import DRAFT_SEEDS, NOTCHES, Commission, Notes, Progress, Ticket
from skirmish.generator.difficulties import BANDS, UNMEASURED
from skirmish.generator.missions import Mission, draft_mission

if TYPE_CHECKING:  # A mission that is not measured is made sooner without the lab being imported.
    from skirmish.generator.measuring import Miss
    from skirmish.generator.searches import Searches

_MOST_SEEDS = 16


class Generated(NamedTuple):
    """`code` is empty if it is set on a map, or has a team, that a friend would lack."""

    ticket: Ticket
    data: Data
    code: str
    misses: "tuple[Miss, ...]"
    """Those that were tried before it."""

    @property
    def title(self) -> str:
        return str(self.data["name"])

    def text(self) -> str:
        return fresh_text(self.data)


class Generation:
    """The making of one mission. Its `result` does not depend on the number of jobs, nor on `notes`."""

    def __init__(self, request: Commission | Decoded, notes: Notes | None = None) -> None:
        self._request, self.notes = request, notes or {}
        self.result: Generated | None = None
        self._map, self._team = (request.map, request.team) if isinstance(request, Commission) else (None, None)
        self._searches: Searches | None = None
        self._refusal: BadInput | None = None
        self._latest: tuple[Ticket, Mission] | None = None

    @property
    def progress(self) -> Progress:
        return self._searches.progress if self._searches else Progress()

    def work(self, jobs: int | None = None) -> Generator[bool, None, None]:
        """It yields as it goes, and closing it cancels it."""
        request = self._request
        if isinstance(request, Decoded):
            if (mission := self._draft(request.ticket)) is None or mark_of(mission.data) != request.mark:
                raise BadInput(ANOTHER_RELEASE)
            self._finish(request.ticket, ())
            return
        tickets = self._tickets(request)
        if request.measured:
            from skirmish.generator.searches import Searches

            self._searches = Searches(tickets, request.difficulty, self._draft, self.notes)
            yield from self._searches.work(jobs)
            self._finish(*self._searches.chosen())
        else:
            self._finish(tickets[0], ())

    def _tickets(self, commission: Commission) -> list[Ticket]:
        """From the first that can be drafted."""
        system, band = commission.system, BANDS[commission.difficulty]
        # A search begins with no risk, and learns how much is wanted. Without one, that can only be guessed.
        risk = 0 if commission.measured else usual_risk(band)
        seeds = (derive(system, commission.seed, number) % DRAFT_SEEDS for number in range(_MOST_SEEDS))
        tickets = [Ticket(system, commission.kind, seed, first_notch(band), risk) for seed in seeds]
        for number, ticket in enumerate(tickets[: _MOST_SEEDS // 2]):
            if self._draft(ticket):
                return tickets[number:]
        assert self._refusal
        raise self._refusal

    def _draft(self, ticket: Ticket) -> Mission | None:
        """None if it cannot be drafted, as on a map that has no room for what this seed wants."""
        system, kind, seed, notch, risk, _ = ticket
        if not self._latest or self._latest[0] != ticket:
            try:
                on, team = self._map, self._team
                self._latest = (
                    ticket,
                    draft_mission(system, seed, pressure=notch / NOTCHES, risk=risk, kind=kind, map=on, team=team),
                )
            except BadInput as refusal:
                self._refusal = refusal
                return None
        return self._latest[1]

    def _finish(self, ticket: Ticket, misses: "tuple[Miss, ...]") -> None:
        mission = self._draft(ticket)
        assert mission
        code = "" if self._map or self._team else code_of(ticket, mission.data)
        last = [ticket.claim.words if ticket.claim else UNMEASURED, *([code_words(code)] if code else [])]
        briefing = f"{mission.data['briefing'].rstrip()}\n\n{' '.join(last)}\n"
        self.result = Generated(ticket, mission.data | {"briefing": briefing}, code, misses)
