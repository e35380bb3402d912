"""Measuring a campaign's offers in a process that gives way to all else. It goes on while a mission is played."""

from concurrent.futures import BrokenExecutor, Future
from threading import Thread

from skirmish.campaign.measuring import Request, measure, wanted, with_measure
from skirmish.campaign.state import Campaign, Measure
from skirmish.engine.values import Id
from skirmish.play.executors import Local, give_way


class Surveyor:
    def __init__(self) -> None:
        self._asked: list[tuple[Request, Future[Measure]]] = []
        self._failed: set[str] = set()
        """The keys of those that are not tried again until the campaign is next opened."""
        self._process: Local | None = None

    @property
    def queue(self) -> list[Id]:
        """This week's offers that are still to be measured. The one in hand comes first."""
        return [each.campaign.offers[each.number].id for each, _ in self._asked if not each.ahead]

    @property
    def has_news(self) -> bool:
        return any(future.done() for _, future in self._asked[:1])

    def want(self, campaign: Campaign) -> None:
        """Measure what a campaign lacks, in place of whatever was asked for before."""
        requests = [request for request in wanted(campaign) if request.key not in self._failed]
        keys = {request.key for request in requests}
        begun = [(request, future) for request, future in self._asked if not future.cancel()]
        self._asked = [(request, future) for request, future in begun if future.done() or request.key in keys]
        if len(self._asked) < len(begun) or not requests:
            self._stop()
        for request in requests:
            if all(request.key != each.key for each, _ in self._asked):
                self._ask(request)

    def _ask(self, request: Request) -> None:
        try:
            if self._process is None:
                self._process = Local(1, polite=True)
                self._process.submit(give_way)
        except BrokenExecutor:
            self._failed.add(request.key)
        else:
            self._asked.append((request, self._process.submit(measure, request)))

    def taken_in(self, campaign: Campaign) -> Campaign:
        """The campaign with all that has been measured since this was last asked."""
        while self._asked and self._asked[0][1].done():
            request, future = self._asked.pop(0)
            if isinstance(future.exception(), BrokenExecutor):
                self.close()  # All the rest would fail with it, and are asked for again.
            if future.exception():
                self._failed.add(request.key)
            else:
                campaign = with_measure(campaign, request, future.result())
        return campaign

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            # On a busy machine, a process of the lowest priority is slow even to die.
            Thread(target=process.shutdown).start()

    def close(self) -> None:
        self._asked = []
        self._stop()
