"""Jobs and ways in words. A job is told by its verb as an order spells it, so a new verb needs nothing here."""

from math import inf

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.jobs import FELLED, HELD, JOINED, Cue, Job, Way
from skirmish.engine.questions import PASS
from skirmish.engine.values import Id, sentence
from skirmish.rules.schema import title_of

MOST_NAMED = 4  # The jobs that a way's name has room for.


def deed(briefing: Briefing, job: Job) -> str:
    """What a job is, as an instruction: "pick the vault door"."""
    if job.zone:
        return f"reach the {title_of(job.zone).lower()}"
    subject = _name(briefing, job.subject)
    if job.verb == PASS:
        kinds = {kind for kind, _ in job.gains}
        verb = "fight" if FELLED in kinds else "take" if HELD in kinds else "free" if JOINED in kinds else "go to"
        return f"{verb} {subject}"
    order = job.orders[0][1]
    means = [word for word in order.words if word != job.subject and "=" not in word]
    if not subject:
        place = f"at {job.place[0]:g},{job.place[1]:g}" if job.place and not job.blind else ""
        return " ".join(filter(None, (order.verb, *means, place)))
    if job.subject not in order.words:
        return " ".join((order.verb, *means, "at", subject))
    if order.words[0] != job.subject:
        return " ".join((order.verb, *means, "on", subject))
    return f"{order.verb} {subject}" + (f" ({' '.join(means)})" if means else "")


def name_of(briefing: Briefing, way: Way) -> str:
    """By what sets it apart from other ways, which is all that it does besides the objectives."""
    if not way.planned:
        return "Improvise"
    if way.drill:
        return sentence(", ".join(list(dict.fromkeys(_cued(briefing, cue) for cue in _in_order(way)))[:MOST_NAMED]))
    jobs = [job for job in way.jobs if not job.goal] or way.jobs
    deeds = list(dict.fromkeys(deed(briefing, job) for job in jobs))
    if all(job.goal for job in way.jobs):
        return sentence(f"go straight in: {', '.join(deeds[:MOST_NAMED])}" if deeds else "go straight through")
    more = f" and {len(deeds) - MOST_NAMED} more" if deeds[MOST_NAMED:] else ""
    return sentence(", ".join(deeds[:MOST_NAMED]) + more)


def steps_of(briefing: Briefing, way: Way) -> list[str]:
    """A line for each job, in order: "Okoro: pick the vault door"."""
    if way.drill:
        return [f"{_when(briefing, cue)}: {_cued(briefing, cue)}" for cue in _in_order(way)]
    return [f"{' and '.join(_name(briefing, who) for who in job.doers)}: {deed(briefing, job)}" for job in way.jobs]


def _in_order(way: Way) -> list[Cue]:
    return sorted(way.drill, key=lambda cue: inf if cue.turn is None else cue.turn)


def _when(briefing: Briefing, cue: Cue) -> str:
    when = "whenever possible" if cue.turn is None else f"in turn {cue.turn}" if cue.turn else "before play"
    return f"{_name(briefing, cue.figure)}, {when}" if cue.figure else sentence(when)


def _cued(briefing: Briefing, cue: Cue) -> str:
    verb, words, points = cue.order
    if verb == PASS:
        return f"pass when asked to {cue.key}" if cue.key not in ("turn", "go") else "do nothing more"
    place = [f"({points[-1][0]:g},{points[-1][1]:g})"] if points else []
    named = (_name(briefing, word) if word in briefing.start.pieces else word for word in words)
    return " ".join((verb, *named, *place))


def _name(briefing: Briefing, which: Id) -> str:
    setting, start = briefing.setting, briefing.start
    known = (*start.pieces.values(), *setting.cast.values(), *start.ledger.things, *setting.board.plan.doors)
    return next((str(each.name) for each in known if each.id == which), title_of(which))
