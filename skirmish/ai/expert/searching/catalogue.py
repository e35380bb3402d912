"""Every job that a mission offers, found by standing each figure at each thing and rehearsing what he could do there.

It knows no verb. An order is a job if it gains something, or leaves some other lasting sign.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from math import dist, prod
from typing import NamedTuple

import numpy as np

from skirmish.ai.expert.jobs import (
    FELLED,
    FREES,
    TOUCH,
    Band,
    Change,
    Job,
    gains_in,
    is_list,
    key_of,
    shifted,
    shows,
)
from skirmish.ai.expert.practice import OFF_THE_TABLE, Practice, put_at, rise
from skirmish.ai.expert.routes.forecast import STILL, Forecast, Go
from skirmish.ai.expert.routes.traces import signs_left
from skirmish.ai.expert.routes.values import Values
from skirmish.ai.expert.searching.trials import (
    A_STRIDE,
    Sampling,
    Trial,
    can_follow_a_move,
    go_wrong,
    try_out,
    usual_heat,
    worked,
)
from skirmish.engine.questions import PASS, Option, Order, plain_orders
from skirmish.engine.values import Id, Point
from skirmish.engine.world import AnyWorld
from skirmish.geometry.plane import BASE, SLACK
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.gadgets import CRICKET
from skirmish.rules.mission.ruses import AMBUSH, RUSES
from skirmish.rules.mission.state import NOWHERE, touching
from skirmish.rules.mission.stealth import Risk

REACHES = (TOUCH, 2.0, 3.0, 4.5, 6.0, 8.0, 10.5, 15.0, 21.0)
"""The distances from which a job is rehearsed, to learn how far it reaches and how its chance falls."""
FIRST_REACHES = (2.0, TOUCH, 8.0)  # Those from which orders are looked for.
A_SAVING = 5.0  # A way of moving is a job only if it saves a walk of so many inches.
AIMED_AT = 5.0  # A point is taken to be aimed at a figure who is this near to it.
HURTFUL = 0.15  # What is left of a job's chance at a distance from which it hurts its doer.
POOR = 0.3  # An order that is less likely than this to work is tried from other distances too.
A_LOB = 10.5  # The furthest that anything is tried round a corner.
MOST_LOBS = 6
BLIND_TRIES = 3  # A job needs no sight of its subject if it is accepted from so many places that have none.
SAMPLES = 10
LISTING = 15  # The work of listing the orders at one place.
UNTELLING = frozenset({"at", "facing", "sightings", "memories", "order", "acting", "alarm", "sprung", "due", "vigil"})
"""Fields whose change says nothing of what an order was for."""
PLANNED_OTHERWISE = RUSES - {AMBUSH} | {CRICKET}
"""A noise is a job of `lures.py`, hiding is a pace, and a peek is taken whenever it can be."""


class Scene(NamedTuple):
    """Where one order is rehearsed: the world as the doer is asked for its verb, with the team off the table."""

    world: AnyWorld
    go: Go
    late: bool


class Catalogue:
    """`shortcuts` are places from which it would pay to get through or over something, each with where to."""

    def __init__(
        self, practice: Practice, forecast: Forecast, values: Values, start: AnyWorld, shortcuts: Mapping[Point, Floats]
    ) -> None:
        self.practice, self.forecast, self.values, self.terrain = practice, forecast, values, values.terrain
        self.start, self._shortcuts = start, shortcuts
        self.jobs: list[Job] = []
        self._tried: dict[Job | None, set[Hashable]] = {}
        self._found_at: dict[Job, tuple[Scene, Point, AnyWorld]] = {}
        self._followed: dict[Job, list[Job]] = {}
        self._control = lru_cache(500)(self._stand_idle)
        self.measured = lru_cache(None)(self._measure)

    # Finding jobs.

    def survey(self, who: Id) -> None:
        """Find what one figure could do from the start."""
        self._search(self.start, who, None)

    def after(self, job: Job) -> list[Job]:
        """The jobs that another makes possible for its doer."""
        if job not in self._followed:
            world = self._found_at[job][2]
            self._followed[job] = [] if world.over or job.doers[1:] else self._search(world, job.doers[0], job)
        return self._followed[job]

    def _search(self, world: AnyWorld, who: Id, needs: Job | None) -> list[Job]:
        tried = self._tried.setdefault(needs, set())
        for earlier in (None, *needs.with_all_it_needs()[:-1]) if needs else ():
            tried |= self._tried.get(earlier, set())
        here, found = world.pieces[who].at, dict[Hashable, Job]()
        # Keys lead on only to the things that they free. Their doors are seen to as a way is completed.
        freed = needs.gained(FREES) if needs else []
        for scene, verbs in self._scenes(world, who):
            leads = self._at_things(scene, who, verbs, freed) if freed else self._leads(scene, who, verbs, here)
            for subject, spot, order in leads:
                name = (who, order, subject, _state_of(scene.world, subject), None if subject else _bound(order, spot))
                if (
                    name not in tried
                    and (who, order) not in tried
                    and self.practice.accepts(put_at(scene.world, who, spot), who, order)
                ):
                    job, was_too_near = self._rehearse(scene, {who: (spot, order)}, subject, needs)
                    if not was_too_near:
                        tried.add(name)
                    if job and job.blind:
                        tried.add((who, order))
                    if job and (name not in found or job.bands[0].chance >= found[name].bands[0].chance):
                        found[name] = job
        tried.update(found)
        self.jobs += found.values()
        return list(found.values())

    def _scenes(self, world: AnyWorld, who: Id) -> Iterator[tuple[Scene, frozenset[str]]]:
        """One for each question that a figure is asked in a turn, with the verbs that it is the first to take."""
        seen: frozenset[str] = frozenset()
        for before, question in self.practice.goes(self.practice.without_team(world))[0]:
            if question.figure == who and (verbs := (question.verbs | {PASS}) - seen):
                go = self.forecast.go(before, who, ())
                yield Scene(before, go, late=bool(seen)), verbs
                seen |= verbs

    def _leads(self, scene: Scene, who: Id, verbs: frozenset[str], here: Point) -> Iterator[tuple[Id, Point, Order]]:
        """Orders that are offered at or about each subject, at each shortcut, and where the figure stands."""
        world, go = scene.world, scene.go
        doors = [door.id for number, door in enumerate(go.board.plan.doors) if go.barred >> number & 1]
        subjects = [subject for subject, at in go.places.items() if at != NOWHERE] + doors
        for subject in subjects:
            for reach in FIRST_REACHES:
                if (spot := self._spot(Job((), subject), reach, go)) is None:
                    continue
                if reach == TOUCH and PASS in verbs:
                    yield subject, spot, Order(PASS)
                for order in self._offered(put_at(world, who, spot), who, verbs):
                    if subject in order.words or self._aimed_at(order, go) == subject:
                        yield subject, spot, order
                    elif subject in doors and reach == TOUCH and order.words and not _names(order, subjects):
                        yield "", spot, order
        for goal in self.values.goals:
            if goal.kind == "defeat" and goal.target in go.places:
                yield from (("", spot, order) for spot, order in self._round_corners(scene, who, verbs, goal.target))
        for spot in (here, *self._shortcuts):
            offered = self._offered(put_at(world, who, spot), who, verbs)
            orders = [order for order in offered if not _names(order, subjects) and not self._aimed_at(order, go)]
            yield from (("", spot, order) for order in orders if not order.points and (order.words or spot == here))
            yield from (("", spot, order) for order in self._leaps(spot, [order for order in orders if order.points]))

    def _at_things(
        self, scene: Scene, who: Id, verbs: frozenset[str], things: Iterable[Id]
    ) -> Iterator[tuple[Id, Point, Order]]:
        for thing in things:
            if spot := self._spot(Job((), thing), TOUCH, scene.go):
                offered = self._offered(put_at(scene.world, who, spot), who, verbs)
                yield from ((thing, spot, order) for order in offered if thing in order.words)

    def _round_corners(self, scene: Scene, who: Id, verbs: frozenset[str], foe: Id) -> list[tuple[Point, Order]]:
        """Orders that can be aimed at a foe from out of his sight, as a grenade can, from a few places far apart."""
        go, terrain, at = scene.go, self.terrain, scene.go.places[foe]
        unseen = ~self.values.within(Job((), foe), at, REACHES[-1], go.board, go.shut) & (terrain.apart(at) <= A_LOB)
        spots = [terrain.point(waypoint) for waypoint in np.flatnonzero(unseen).tolist()]
        offered = self._offered(put_at(scene.world, who, spots[0]), who, verbs) if spots else ()
        orders = [order for order in offered if order.points and dist(order.points[-1], at) < BASE]
        found: list[tuple[Point, Order]] = []
        for spot in sorted(spots, key=lambda spot: -dist(spot, at)) if orders else ():
            if len(found) < MOST_LOBS and all(dist(spot, other) > A_STRIDE for other, _ in found):
                self.practice.work += LISTING
                world = put_at(scene.world, who, spot)
                found += [(spot, order) for order in orders if self.practice.accepts(world, who, order)]
        return found

    def _offered(self, world: AnyWorld, who: Id, verbs: frozenset[str]) -> Iterator[Order]:
        """The candidates of every verb but those that only walk. Some may be refused."""
        table, activation = self.practice.table(world), self.practice.activation
        figure = table[who]
        self.practice.work += LISTING
        for word, verb in activation.verbs.items():
            if word not in verbs or word in PLANNED_OTHERWISE or not activation.is_offered(table, figure, verb):
                continue
            if verb.candidates:
                if word not in activation.walks or "id" in verb.grammar.words:
                    yield from verb.candidates(table, figure)
                continue
            for offer in verb.offers(table, figure):
                if isinstance(offer, Option):
                    yield from plain_orders([offer])
                elif offer.targets is not None:
                    near = (
                        which for which, at in offer.targets if word not in activation.walks or _near(at, figure.at)
                    )
                    yield from (Order(word, (which, *offer.words)) for which in near)
                elif offer.pick is None:
                    yield Order(word, offer.words)

    def _aimed_at(self, order: Order, go: Go) -> Id:
        """The figure at whom an order's point is aimed, if it names nobody and is aimed at anyone."""
        if not order.points or _names(order, go.places):
            return ""
        figures = ((dist(at, order.points[-1]), who) for who, at in go.places.items() if who in self.terrain.figures)
        apart, who = min(figures, default=(AIMED_AT, ""))
        return who if apart < AIMED_AT else ""

    def _leaps(self, spot: Point, orders: list[Order]) -> list[Order]:
        """Of orders that name only a point, the one that would save the longest walk if it took him there."""
        if (to_go := self._shortcuts.get(spot)) is None:
            return orders
        ground = self.terrain.ground

        def left(order: Order) -> float:
            return float(to_go[ground.spot(order.points[-1])] + dist(spot, order.points[-1]))

        return sorted((order for order in orders if left(order) < to_go[ground.spot(spot)] - A_SAVING), key=left)[:3]

    def _spot(self, job: Job, reach: float, go: Go, beside: Iterable[Point] = ()) -> Point | None:
        """A free place at about some reach from a job's subject, as little watched as may be."""
        at, terrain = self.values.subject_at(job, go), self.terrain
        if at is None:
            return None
        fits = self.values.within(job, at, reach, go.board, go.shut).copy()
        if reach != TOUCH:
            fits &= terrain.apart(at) > REACHES[REACHES.index(reach) - 1]
        calm = terrain.unnoticed(go, STILL, "standing", frozenset()) * terrain.unnoticed(
            go, STILL, "working", frozenset()
        )
        for other in (*beside, *(place for who, place in go.places.items() if who in terrain.figures and place != at)):
            fits &= terrain.apart(other) >= 2 * BASE
        if not fits.any():
            return None
        spot = terrain.point(int(np.where(fits, 100 * calm + terrain.apart(at), -1).argmax()))
        return self.values.stand_for(job, at, spot) if reach == TOUCH else spot

    # Rehearsing one.

    def _laid_out(self, scene: Scene, spots: Mapping[Id, Point], subject: Id, *, alone: bool = False) -> AnyWorld:
        """Where the subject is a figure he is alone, for who else is near depends on when and where it is done."""
        world = scene.world
        if alone or subject in world.pieces:
            others = (f for f in world.pieces.values() if f.standing and f.side != self.practice.side)
            away = {f.id: f._replace(status="reserve") for f in others if f.id != subject}
            world = world._replace(pieces={**world.pieces, **away})
        if alone:
            things = (
                thing._replace(at=(OFF_THE_TABLE, 0.0)) if thing.kind == "camera" and thing.id != subject else thing
                for thing in world.ledger.things
            )
            world = world._replace(ledger=world.ledger._replace(things=tuple(things)))
        for who, spot in spots.items():
            world = put_at(world, who, spot)
        return world

    def _stand_idle(self, key: "_Keyed", who: Id, subject: Id) -> Trial:
        return try_out(self.practice, key.world, {who: Order(PASS)}, subject)

    def _try(
        self, scene: Scene, tries: Mapping[Id, tuple[Point, Order]], subject: Id
    ) -> tuple[AnyWorld, Trial, Trial | None]:
        """The world in which some orders are tried, how they go, and how it goes with none."""
        world = self._laid_out(scene, {who: spot for who, (spot, _) in tries.items()}, subject)
        orders = {who: order for who, (_, order) in tries.items()}
        doer, order = next(iter(orders.items()))
        idle = self._control(_Keyed(world), doer, subject)
        if self.practice.heat(idle.first) >= 1 > self.practice.heat(world):
            # He would be seen here whatever he did, which would hide what the order itself risks.
            world = self._laid_out(scene, {who: spot for who, (spot, _) in tries.items()}, subject, alone=True)
            idle = self._control(_Keyed(world), doer, subject)
        if order.verb == PASS:
            return world, idle, None
        # What he would gain by standing there, as by a melee, must not hide what the order gains.
        control = idle
        if subject in world.pieces:
            control = idle._replace(gains=frozenset(gain for gain in idle.gains if gain[1] != subject))
            if touching(self.practice.table(world), world.pieces[doer].at, world.pieces[subject].at):
                control = control._replace(rolls=frozenset())
        return world, try_out(self.practice, world, orders, subject, control), control

    def _rehearse(
        self, scene: Scene, tries: Mapping[Id, tuple[Point, Order]], subject: Id, needs: Job | None
    ) -> tuple[Job | None, bool]:
        """The job that some orders amount to, if any, and whether they might go better from further off."""
        world, trial, control = self._try(scene, tries, subject)
        is_loud = self.practice.heat(trial.first) >= 1 > self.practice.heat(world)
        # A blast may catch its thrower, and what is done to a thing may draw eyes to it.
        was_too_near = trial.hurt or prod(trial.chances) < POOR or (is_loud and subject not in world.pieces)
        doer, (spot, order) = next(iter(tries.items()))
        at = self.values.subject_at(Job((), subject), scene.go) if subject else spot
        assert at is not None
        end, body = trial.last.pieces[doer].at, trial.last.pieces.get(subject)
        puts = body.at if body and not body.standing and not world.pieces[subject].standing and body.at != at else None
        moves = dist(end, spot) > A_STRIDE
        gains = trial.gains if control or any(gain[1] == subject for gain in trial.gains) else frozenset()
        if control and subject not in world.pieces and any(gain[1] == subject for gain in control.gains):
            return None, False  # Standing there is enough.
        changes: tuple[Change, ...] = ()
        # The Alarm changes many things, none of which the order was for.
        if control and not gains and not is_loud:
            changes = self._changes(world, control.first, trial.first)
        if not trial.given or (moves and not order.points) or not (gains or changes or puts or moves):
            return None, was_too_near
        only_readies = not gains and all(change.owner == doer for change in changes)
        anywhere = not (subject or order.points) and (only_readies or not order.words)
        job = Job(
            orders=tuple(
                (who, o if puts else o._replace(points=shifted(o.points, at, -1))) for who, (_, o) in tries.items()
            ),
            subject=subject,
            place=(needs.place if needs else None) if anywhere else None if subject else spot,
            blind=anywhere,
            turns=self._turns(trial),
            late=scene.late,
            ends_at=end if moves else None,
            puts=puts,
            hides=bool(puts and body and body.hidden),
            gains=gains,
            changes=changes,
            silences=self._silenced(control.first if control else world, trial.last, doer)
            | {str(who) for kind, who in gains if kind == FELLED},
            needs=needs,
            leaves=signs_left(self.practice, world, trial.last),
            bands=(self._band(TOUCH, world, trial, control),),
        )
        self._found_at[job] = (scene, spot, trial.last)
        return job, was_too_near

    def _turns(self, trial: Trial) -> int:
        """Those of its last roll aside, a turn in which the dice must be kind is counted as often as it takes."""
        return round(sum(1 / chance for chance in trial.chances[:-1])) + 1

    def _band(self, reach: float, world: AnyWorld, trial: Trial, control: Trial | None) -> Band:
        noise = rise(usual_heat(self.practice, world, control), self.practice.heat(trial.last))
        return Band(reach, trial.chances[-1] * (HURTFUL if trial.hurt else 1), noise)

    def _changes(self, before: AnyWorld, idle: AnyWorld, after: AnyWorld) -> tuple[Change, ...]:
        """The fields that an order changed, and that would not have changed without it."""
        records = [("", before.ledger, idle.ledger, after.ledger)]
        records += [(who, f, idle.pieces[who], after.pieces[who]) for who, f in before.pieces.items()]
        found = []
        for owner, was, usual, now in records:
            for field, old, same, new in zip(was._fields, was, usual, now, strict=True) if now != usual else ():
                if field in UNTELLING or new == same:
                    continue
                if is_list(old) and is_list(new):
                    known = [*map(key_of, old), *map(key_of, same)]
                    found += [Change(owner, field, key) for key in map(key_of, new) if key not in known]
                elif old == same:
                    found.append(Change(owner, field, old))
        return tuple(found)

    def _silenced(self, idle: AnyWorld, after: AnyWorld, who: Id) -> frozenset[Id]:
        """Those who no longer threaten the ground that they did."""
        done = frozenset(t.id for t in after.ledger.things if t.done and t not in idle.ledger.things)
        if self.practice.heat(after) >= 1 > self.practice.heat(idle):
            return done
        go = self.forecast.go(idle, who, ())
        was, now = set(go.risks[STILL]), set(self.forecast.go(after, who, ()).risks[STILL])
        still = {source for risk in now for source in risk.sources}
        if after.turn != idle.turn:
            # The figures will have moved meanwhile, so only what stays put can be compared: a camera, trap or light.
            return done | ({source for risk in was for source in risk.sources} - still - idle.pieces.keys())
        lights = {risk.sources[-1] for risk in was - now if risk.sources[1:] and risk.who in still}
        changed = {risk.who for risk in was - now if not risk.sources[1:]}
        return frozenset((changed - self._still_on_guard(go, now, idle)) | (lights - still))

    def _still_on_guard(self, go: Go, now: set[Risk], idle: AnyWorld) -> set[Id]:
        """Those who are only talked out of some of their doubts, and have a thing in view that they would see taken."""
        was = go.risks[STILL]
        fewer = Counter(risk.who for risk in was) - Counter(risk.who for risk in now)
        wary = {risk.who for risk in now if risk.working and risk.who in fewer}
        things = [go.places[thing.id] for thing in idle.ledger.things if go.places.get(thing.id, NOWHERE) != NOWHERE]
        spots = [spot for at in things if wary for spot in self.terrain.ground.beside(at)]
        eyes = (risk for risk in was if risk.working and risk.who in wary)
        return {risk.who for risk in eyes if self.terrain.region(go, risk)[spots].any()}

    # Measuring one, which is left until a plan wants it.

    def _measure(self, job: Job) -> Job:
        """The job with its reach, its chance from each distance, and its place in a turn."""
        scene, spot, _ = self._found_at[job]
        at = self.values.subject_at(job, scene.go)
        bands: list[Band] = []
        scale, was_hurt = 1.0, False
        found: tuple[AnyWorld, Trial, Trial | None] | None = None
        ranged = (job.subject or (job.place and job.blind)) and job.verb != PASS and not job.ends_at
        for reach in REACHES if ranged else (TOUCH,):
            tries = self._placed(job, reach, scene, at) if at else {job.doers[0]: (spot, job.orders[0][1])}
            if tries is None:
                continue
            laid = self._laid_out(scene, {who: place for who, (place, _) in tries.items()}, job.subject)
            if not all(self.practice.accepts(laid, who, order) for who, (_, order) in tries.items()):
                if any(band.chance for band in bands):
                    break
                bands.append(Band(reach, 0.0))
                continue
            world, trial, control = tried = self._try(scene, tries, job.subject)
            doer, (place, order) = next(iter(tries.items()))
            # Some orders walk him to their subject first, which is a move and no part of the job.
            walked = reach != TOUCH and not order.points and trial.last.pieces[doer].at != place
            if worked(self.practice, job, trial) and self._turns(trial) <= job.turns + 1 and not walked:
                # It is known to work only from as far as it was tried.
                tried_from = self.terrain.distance(place, at) if at and reach != TOUCH else reach
                band = self._band(tried_from, world, trial, control)
                if trial.is_rough and not found:
                    scale = self._sampled(job, tried, tries) / trial.chances[-1]
                band = band._replace(chance=min(1.0, band.chance * scale))
                found = found or tried
                if was_hurt and not trial.hurt and bands[-1].reach != TOUCH:
                    # And it is known to be safe only from as near as it was tried.
                    bands[-1] = bands[-1]._replace(reach=tried_from - 2 * SLACK)
                was_hurt = trial.hurt
                bands.append(band._replace(slip=1.0 if was_hurt else self._slip(job, band, bands, tried, tries)))
            else:
                bands.append(Band(reach, 0.0))
        if found is None:
            return job._replace(bands=(Band(TOUCH, 0.0),))
        job = self._timed(job, found, at)._replace(bands=tuple(bands), blind=self._is_blind(job, bands, scene, at))
        is_aimed = job.subject in job.gained(FELLED) and not (job.blind or job.doers[1:] or found[1].is_rough)
        return job._replace(covered=self._despite_cover(job, scene, at)) if at and is_aimed else job

    def _despite_cover(self, job: Job, scene: Scene, at: Point) -> float:
        """It is tried from the furthest place in its reach at which its subject has cover, if there is one."""
        band, go = max(job.bands, key=lambda band: (band.chance > 0, band.reach)), scene.go
        within = np.flatnonzero(self.values.within(job, at, band.reach, go.board, go.shut)).tolist()
        if not band.chance or not (places := self.values.with_cover(within, at, go.board, go.shut)):
            return 1.0
        spot, doer = self.terrain.point(max(places, key=self.terrain.apart(at).item)), job.doers[0]
        _, trial, _ = self._try(scene, {doer: (spot, job.order_for(doer, at))}, job.subject)
        return min(1.0, prod(trial.chances) / band.chance) if worked(self.practice, job, trial) else HURTFUL

    def _sampled(
        self, job: Job, tried: tuple[AnyWorld, Trial, Trial | None], tries: Mapping[Id, tuple[Point, Order]]
    ) -> float:
        """The chance of a job whose dice, such as those for damage, cannot be told apart as kind and unkind."""
        world, _, control = tried
        orders = {who: order for who, (_, order) in tries.items()}
        wins = 0
        for key in range(SAMPLES):
            trial = try_out(self.practice, world, orders, job.subject, control, Sampling(key, job.turns))
            calm = rise(self.practice.heat(tried[1].last), self.practice.heat(trial.last)) < 1
            wins += calm and worked(self.practice, job, trial)
        return (wins + 0.5) / (SAMPLES + 0.5)

    def _placed(self, job: Job, reach: float, scene: Scene, at: Point) -> dict[Id, tuple[Point, Order]] | None:
        tries: dict[Id, tuple[Point, Order]] = {}
        for who in job.doers:
            if (spot := self._spot(job, reach, scene.go, (place for place, _ in tries.values()))) is None:
                return None
            tries[who] = (spot, job.order_for(who, at))
        return tries

    def _slip(
        self,
        job: Job,
        band: Band,
        nearer: list[Band],
        tried: tuple[AnyWorld, Trial, Trial | None],
        tries: Mapping[Id, tuple[Point, Order]],
    ) -> float:
        """What comes of failing is taken to be the same from any distance but touch."""
        if band.chance == 1:
            return 0.0
        if known := [each.slip for each in nearer if each.reach != TOUCH and HURTFUL < each.chance < 1]:
            return known[0]
        orders = {who: order for who, (_, order) in tries.items()}
        return go_wrong(self.practice, tried[0], orders, job.subject, tried[2], job.turns)[1]

    def _timed(self, job: Job, tried: tuple[AnyWorld, Trial, Trial | None], at: Point | None) -> Job:
        """With its place in a turn, and only those signs that a failure would not leave too."""
        (world, trial, control), doer = tried, job.doers[0]
        if job.verb == PASS:
            return job
        orders = {who: job.order_for(who, at) for who in job.doers}
        changes = job.changes
        if changes and prod(trial.chances) < 1:
            failed = self.practice.table(go_wrong(self.practice, world, orders, job.subject, control, 1)[0])
            changes = tuple(change for change in changes if not shows(failed, change)) or changes
        changes = tuple(change for change in changes if change.owner not in orders) or changes
        job = job._replace(changes=changes)
        done_at_once = False
        if trial.at_once:
            table = self.practice.table(trial.at_once)
            done_at_once = job.gains <= gains_in(table, self.practice.side) and job.turns == 1
        after_move = job.late or can_follow_a_move(self.practice, world, doer, orders[doer])
        return job._replace(before_move=done_at_once, after_move=after_move)

    def _is_blind(self, job: Job, bands: list[Band], scene: Scene, at: Point | None) -> bool:
        reach = max(band.reach for band in bands if band.chance)
        if job.blind or at is None or reach == TOUCH:
            return job.blind
        go, doer = scene.go, job.doers[0]
        unseen = ~self.values.within(job, at, reach, go.board, go.shut) & (self.terrain.apart(at) <= reach)
        places = np.flatnonzero(unseen)[:: max(1, int(unseen.sum()) // BLIND_TRIES)].tolist()
        worlds = (put_at(scene.world, doer, self.terrain.point(place)) for place in places)
        return bool(places) and all(self.practice.accepts(world, doer, job.order_for(doer, at)) for world in worlds)

    def together(self, first: Job, second: Job) -> Job | None:
        """Two figures' jobs on one subject, done at once."""
        scene = self._found_at[first][0]
        at, both = self.values.subject_at(first, scene.go), first._replace(orders=first.orders + second.orders)
        tries = at and self._placed(both, REACHES[2], scene, at)
        job = self._rehearse(scene, tries, first.subject, None)[0] if tries else None
        if job and job.gained(FELLED) and job.turns < min(first.turns, second.turns):
            self.jobs.append(job)
            return job
        return None


class _Keyed:
    """A world as the key of a cache."""

    def __init__(self, world: AnyWorld) -> None:
        self.world, self._key = world, world.key()

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Keyed) and self._key == other._key


def _names(order: Order, subjects: Iterable[Id]) -> bool:
    return any(subject in order.words for subject in subjects)


def _near(a: Point, b: Point) -> bool:
    return dist(a, b) < A_STRIDE + 2 * BASE


def _bound(order: Order, spot: Point) -> Point | None:
    """An order with no subject means something else at each place, unless it is a bare verb."""
    return spot if order.words or order.points else None


def _state_of(world: AnyWorld, subject: Id) -> Hashable:
    if subject in world.pieces:
        status: str = world.pieces[subject].status
        return status
    return next((thing for thing in world.ledger.things if thing.id == subject), None)
