"""Ways that a book has thought of for him, where fog hides too much for jobs to be rehearsed."""

from skirmish.ai.expert.briefing import Briefing, scheming_in
from skirmish.ai.expert.jobs import Job
from skirmish.ai.expert.ways import Way
from skirmish.engine.questions import PASS
from skirmish.engine.world import Table
from skirmish.rules.mission.schemes import Deed


def schemed_ways(briefing: Briefing) -> list[Way]:
    scheming = scheming_in(briefing.system, briefing.setting) if briefing.is_first_side else None
    found = scheming.schemes(Table(briefing.setting, briefing.start)) if scheming else ()
    allowed = (scheme for scheme in found if all(deed.order.verb != briefing.denied for deed in scheme))
    return [Way(tuple(map(_job, scheme)), scheme=scheme) for scheme in allowed]


def _job(deed: Deed) -> Job:
    zone = deed.subject if deed.order.verb == PASS else ""
    return Job(((deed.who, deed.order),), "" if zone else deed.subject, zone=zone, goal=deed.goal)
