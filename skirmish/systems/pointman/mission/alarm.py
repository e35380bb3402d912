"""The end of secrecy: being found out, springing an ambush, and Exposure."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point
from skirmish.engine.world import Step
from skirmish.rules.mission import triggers
from skirmish.rules.mission.state import active, sees
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.checks import check_of, passes
from skirmish.systems.pointman.kit import DISGUISE_KIT, MEDIUM, REACHES
from skirmish.systems.pointman.mission.state import STEPS, Job, record
from skirmish.systems.pointman.state import first_time_this_turn
from skirmish.systems.pointman.tables import AGENTS, CHALLENGING, CIVILIANS, DEVILISH_CHARM, SIXTH_SENSE

CAMERA = Cone(REACHES[MEDIUM], 45, "camera")
DISGUISE, CHARM, SENSES_ON = 4, 3, 4


def raise_alarm(table: Job, cause: str, who: Id, at: Point, detail: str, *, ambush: bool = False) -> None:
    """If the agents did not strike first, the turn ends here and initiative is rolled."""
    if not table.ledger.alarm:
        record(table, interrupted=not ambush)
        if ambush:
            spring_ambush(table, AGENTS)
        triggers.raise_alarm(table, cause, who, at, detail)


def spring_ambush(table: Job, side: str) -> None:
    record(table, first=side)
    for victim in active(table, table.setting.opponent(side)):
        change(table, victim.id, surprised=True)
        table.then(*sensing(victim))


def sensing(agent: Agent) -> list[Step]:
    return [sixth_sense(agent.id)] * agent.has(SIXTH_SENSE)


@STEPS.add("sixth_sense")
def sixth_sense(table: Job, who: Id) -> Rule[None]:
    agent = table[who]
    if not agent.standing or not first_time_this_turn(table, who, SIXTH_SENSE):
        return
    question = Roll(
        key=SIXTH_SENSE,
        figure=who,
        prompt=f"{agent.name}’s Sixth Sense",
        read=lambda total, _: total >= SENSES_ON,
        tell=lambda senses: (f"{agent.name} {'senses it coming' if senses else 'is caught off guard'}", "Sixth Sense."),
        side=agent.side,
    )
    if (yield from roll(question)):
        raise_alarm(table, "Sixth Sense", who, agent.at, f"{agent.name} senses an attack.", ambush=True)
        table.then(Step("go", (who,)))


def charm(agent: Agent) -> Modifier:
    return Modifier("Devilish Charm", CHARM * agent.has(DEVILISH_CHARM))


@STEPS.add("disguise")
def disguise(table: Job, who: Id) -> Rule[None]:
    agent = table[who]
    if table.setting.genre.exposure and DISGUISE_KIT in agent.dossier.gear:
        check = check_of(table, agent, "deception", Modifier("Disguise Kit", DISGUISE), charm(agent))
        disguised = yield from passes(table, check.against(CHALLENGING, "is no good in disguise", "goes in disguise"))
        change(table, who, disguised=disguised)


def expose(table: Job, who: Id, reason: str) -> None:
    agent = table[who]
    most = agent.dossier.most_exposure
    if table.setting.genre.exposure and who in table.setting.team and not agent.disguised and agent.exposure < most:
        agent = change(table, who, exposure=agent.exposure + 1)
        detail = f"{reason}. That is {agent.exposure} of {most}{': he will be disavowed' * (agent.exposure == most)}."
        table.emit(Noted(figure=who, text=f"{agent.name} gains Exposure", detail=detail))


def caught_on_film(table: Job, who: Id, camera: Id) -> None:
    """Each camera counts once."""
    if camera not in table[who].filmed_by:
        change(table, who, filmed_by=(*table[who].filmed_by, camera))
        expose(table, who, "On camera")


def onlookers(table: Job, at: Point) -> list[Agent]:
    return [each for each in active(table, CIVILIANS) if not each.captive and sees(table, each.at, at)]


def in_public(table: Job, who: Id) -> None:
    """An act of espionage, which counts once a turn if a civilian sees it."""
    if table[who].side == AGENTS and onlookers(table, table[who].at) and first_time_this_turn(table, who, "public"):
        expose(table, who, "In the public eye")
