"""Jobs and ways in words. A job is told by its verb as an order spells it, so a new verb needs nothing here."""

from collections.abc import Iterator
from math import inf

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.cases import briefing_for, case_words, is_varied
from skirmish.ai.expert.jobs import FELLED, HELD, JOINED, Job
from skirmish.ai.expert.lines import is_a_deed
from skirmish.ai.expert.set_up.set_ups import Asked, rehearse_set_up
from skirmish.ai.expert.ways import Case, Cue, SetUp, Way
from skirmish.engine.forms import Draft, Field, PickForm, picked
from skirmish.engine.questions import PASS, Order
from skirmish.engine.values import Id, listed, sentence
from skirmish.rules.mission.moving import SHUT
from skirmish.rules.phrases import the
from skirmish.rules.schema import title_of

MOST_NAMED = 4  # The jobs that a way's name has room for.


def deed(briefing: Briefing, job: Job) -> str:
    """What a job is, as an instruction: "pick the vault door"."""
    if job.zone:
        return f"reach the {title_of(job.zone).lower()}"
    if job.diverts:
        x, y = job.diverts.at
        return f"lure {_name(briefing, job.diverts.whom)} ({job.verb} at {x:g},{y:g})"
    subject = _name(briefing, job.subject)
    subject = f"the {subject}" if subject[:1].islower() and not subject.startswith("the ") else subject
    if job.verb == PASS:
        kinds = {kind for kind, _ in job.gains}
        verb = "fight" if FELLED in kinds else "take" if HELD in kinds else "free" if JOINED in kinds else "go to"
        return f"{verb} {subject}"
    order = job.orders[0][1]
    means = [word.replace("-", " ") for word in order.words if word != job.subject and "=" not in word]
    if not subject:
        return " ".join(filter(None, (order.verb, *means, _whereabouts(briefing, job))))
    if job.subject not in order.words:
        return " ".join((order.verb, *means, "at", subject))
    if order.words[0] != job.subject:
        return " ".join((order.verb, *means, "on", subject))
    return f"{order.verb} {subject}" + (f" ({' '.join(means)})" if means else "")


def _whereabouts(briefing: Briefing, job: Job) -> str:
    """Of a job that names no subject: whom it is meant to fell, and where it is done."""
    if not job.place or job.blind:
        return ""
    spot, felled = f"{job.place[0]:g},{job.place[1]:g}", job.gained(FELLED)
    if not felled:
        return f"at {spot}"
    meant = [who for who in felled if job.aim == (FELLED, who)] or felled
    room = briefing.setting.board.place_name(job.place)
    return f"at {listed(_name(briefing, who) for who in meant)} from {the(room) if room else spot}"


def name_of(briefing: Briefing, way: Way) -> str:
    """A long one is told by what sets it apart from other ways, which is all that it does besides the objectives."""
    if way.cases[1:]:
        return "A plan for each set-up"
    if way.cases:
        return name_of(_in_case(briefing, way.cases[0][0]), way.cases[0][1])
    if way.set_up:
        ready, told = _prepared(briefing, way.set_up)
        rest = name_of(ready, way._replace(set_up=()))
        first = ", ".join(list(dict.fromkeys(brief for _, brief, _ in told))[:MOST_NAMED])
        return sentence(f"{first}; then {rest[0].lower()}{rest[1:]}") if first else rest
    if not way.planned:
        return "Improvise"
    if way.drill:
        return sentence(", ".join(list(dict.fromkeys(_cued(briefing, cue) for cue in _in_order(way)))[:MOST_NAMED]))
    if way.line:
        deeds = list(dict.fromkeys(_order_told(briefing, move.order) for move in way.line if is_a_deed(move.order)))
        return sentence(_listed(deeds) or "go straight through")
    means = list(dict.fromkeys(deed(briefing, job) for job in way.jobs if not job.goal))
    every = list(dict.fromkeys(deed(briefing, job) for job in way.jobs))
    if not means:
        return sentence(f"go straight in: {_listed(every)}" if every else "go straight through")
    return sentence(_listed(every if len(every) < MOST_NAMED else means))


def _listed(deeds: list[str]) -> str:
    more = f" and {len(deeds) - MOST_NAMED} more" if deeds[MOST_NAMED:] else ""
    return ", ".join(deeds[:MOST_NAMED]) + more


def _order_told(briefing: Briefing, order: Order) -> str:
    """Shutting doors behind a move goes without saying."""
    words = (_name(briefing, word, otherwise=word.replace("-", " ")) for word in order.words if word != SHUT)
    return " ".join((order.verb, *words, *(f"({x:.4g},{y:.4g})" for x, y in order.points[-1:])))


def steps_of(briefing: Briefing, way: Way) -> list[str]:
    """A line for each job, in order: "Okoro: pick the vault door"."""
    if way.cases[1:] and is_varied(briefing):
        return [f"{case_words(briefing, c)}. {name_of(briefing_for(briefing, c), each)}" for c, each in way.cases]
    if way.cases:
        return steps_of(_in_case(briefing, way.cases[0][0]), way.cases[0][1])
    if way.set_up:
        ready, told = _prepared(briefing, way.set_up)
        return [*(f"{who}, before play: {full}" for who, _, full in told), *steps_of(ready, way._replace(set_up=()))]
    if way.line:
        given = (move for move in way.line if move.order.verb != PASS)
        return [f"{_name(briefing, move.figure)}: {_order_told(briefing, move.order)}" for move in given]
    if way.drill:
        return [f"{_when(briefing, cue)}: {_cued(briefing, cue)}" for cue in _in_order(way)]
    return [f"{' and '.join(_name(briefing, who) for who in job.doers)}: {deed(briefing, job)}" for job in way.jobs]


def _in_case(briefing: Briefing, case: Case) -> Briefing:
    return briefing_for(briefing, case) if is_varied(briefing) else briefing


def _prepared(briefing: Briefing, set_up: SetUp) -> tuple[Briefing, list[tuple[str, str, str]]]:
    """The briefing after a set-up. Also who gives each of its orders, and what that is, in brief and in full."""
    rehearsed, told = rehearse_set_up(briefing, set_up), []
    ready = rehearsed.briefing
    for asked in (each for each in rehearsed.asked if each.place is not None):
        verb, words, _ = asked.order
        named = (_name(ready, word) if word in ready.start.pieces else word for word in words if "=" not in word)
        head, entries = "do nothing more" if verb == PASS else " ".join((verb, *named)), list(_entries(asked))
        brief, full = (f"{head} ({', '.join(some)})" if some else head for some in (entries[:MOST_NAMED], entries))
        told.append((_name(ready, asked.question.figure), brief, full))
    return ready, told


def _entries(asked: Asked) -> Iterator[str]:
    """What an order changes on its form, or all that a form of one field says."""
    for option in asked.question.options():
        if isinstance(form := option.pick, PickForm) and (draft := asked.draft_on(option)):
            for field in form.fields:
                if not form.fields[1:] or draft[field.key] != form.draft[field.key]:
                    yield _entry(form, field, draft)


def _entry(form: PickForm, field: Field, draft: Draft) -> str:
    """Such as "Brains 6", "Lockpick" or "no Pistol". A choice is told with its label if another field has it too."""
    label, value = field.label.partition(",")[0], draft[field.key]
    if not field.choices:
        return label if field.price and value == 1 else f"{label} {value}"
    now, was = picked(draft, field.key), picked(form.draft, field.key)
    if set(now) < set(was):
        return f"no {listed([name for name in was if name not in now], 'or')}"
    new = [name for name in now if name not in was] or now
    is_shared = sum(name in new[:1] for other in form.fields for name, _ in other.choices) > 1
    return f"{label} {listed(new)}" if is_shared else listed(new)


def _in_order(way: Way) -> list[Cue]:
    return sorted(way.drill, key=lambda cue: inf if cue.turn is None else cue.turn)


def _when(briefing: Briefing, cue: Cue) -> str:
    when = "whenever possible" if cue.turn is None else f"in turn {cue.turn}" if cue.turn else "before play"
    return f"{_name(briefing, cue.figure)}, {when}" if cue.figure else sentence(when)


def _cued(briefing: Briefing, cue: Cue) -> str:
    if cue.order.verb == PASS:
        return f"pass when asked to {cue.key}" if cue.key not in ("turn", "go") else "do nothing more"
    return _order_told(briefing, cue.order)


def _name(briefing: Briefing, which: Id, otherwise: str = "") -> str:
    setting, start = briefing.setting, briefing.start
    known = (*start.pieces.values(), *setting.cast.values(), *start.ledger.things, *setting.board.plan.doors)
    return next((str(each.name) for each in known if each.id == which), otherwise or title_of(which))
