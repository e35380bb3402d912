"""A turn: extended actions, initiative by dice or by cards, everyone's go, and the check for victory.

It ends with the hooks by which this book has its say in the shared rules.
"""

from dataclasses import replace
from typing import Self

from skirmish.engine.questions import Choose, Option, Order, Rule, Target, offer, roll
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Point, Refused, counted, signed
from skirmish.engine.world import AnyWorld, Step
from skirmish.geometry.space import Grid
from skirmish.rules.dice import die_of
from skirmish.rules.mission.activation import Activation, act
from skirmish.rules.mission.contest import lead_of
from skirmish.rules.mission.keys import SEARCH
from skirmish.rules.mission.state import DOWN, Trail, active, foes, standing, target_of
from skirmish.rules.mission.triggers import spring_due
from skirmish.rules.mission.turns import begin_turn, judge_the_turn, start_mission
from skirmish.rules.mission.unease import keep_vigil
from skirmish.rules.mission.views import known
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, ask, by_word, simple_verb
from ..book import MANEUVERS, MINOR_INITIATIVE, QUICK_DRAW, SNAP_SHOT
from ..checks import extra_actions, initiative, initiative_dice, spend_bone
from ..operatives import build_operative
from ..people import Person, change, refreshed
from . import quiet
from .book import DECK, MOST_ACTIONS, SKIP, WILD
from .file import AGENTS
from .state import STEPS, Fight, Ledger, Setting, record
from .stealth import with_alarm
from .verbs.attacks import AIM, CALL, FIRE, RELOAD, SHOOT, STRIKE, THROW_GRENADE, face_the_drop, holder_of, quick_draw
from .verbs.moving import DOOR_VERBS, MOVE
from .verbs.talk import TALK_VERBS
from .verbs.tasks import BIND, BLAST_LOCK, PICK, TAKE_ITEM, WORK_ON, work
from .verbs.tricks import TRICKS
from .verbs.weapons import CONCEAL, DITCH
from .wounds import USUAL_HIT, bear_the_pain, disabled_limbs


@STEPS.add("recruit")
def recruit(table: Fight) -> None:
    if table.setting.recruiting.building.wanted:
        table.then(*(build(person.id) for person in active(table, AGENTS) if not person.dossier.minor))


@STEPS.add("build_operative")
def build(table: Fight, who: Id) -> Rule[None]:
    return build_operative(table, who, table.setting.recruiting)


@STEPS.add("set_up")
def set_up(table: Fight) -> None:
    for person in active(table, AGENTS) if table.setting.public and not table.ledger.alarm else ():
        change(table, person.id, concealed=bool(quiet.weapons_of(person)) and not quiet.too_long(person))
    start_mission(table)
    table.then(*(quick_draw(p.id) for p in standing(table) if p.knows(QUICK_DRAW) and p.guns and table.ledger.alarm))


fight_the_pain = STEPS.add("fight_the_pain")(bear_the_pain)


@STEPS.add("turn")
def turn(table: Fight) -> None:
    begin_turn(table)
    keep_vigil(table)
    spring_due(table)
    table.then(*(fight_the_pain(p.id) for p in standing(table) if disabled_limbs(p)))
    table.then(*map(work, dict.fromkeys(p.working for p in standing(table) if p.working)), find_initiative())


@STEPS.add("end_turn")
def end_turn(table: Fight) -> None:
    table.pieces = {who: refreshed(person) for who, person in table.pieces.items()}
    judge_the_turn(table)


# Initiative. Minor NPCs neither roll nor draw.

INITIATIVE_FORMS = by_word(Grammar("snap"), Grammar("redraw"), Grammar("jam guard", "id"))


@STEPS.add("find_initiative")
def find_initiative(table: Fight) -> None:
    """Each roll or card has a step of its own. Before the Alarm there are none, and the agents go first."""
    if not table.ledger.alarm:
        table.then(line_up())
        return
    find = deal if table.setting.rules.initiative_cards else roll_initiative
    people = [person for person in standing(table) if not person.dossier.minor]
    table.then(*(snap_shot(person.id) for person in people if person.knows(SNAP_SHOT) and person.guns))
    table.then(*(find(person.id) for person in people), line_up())


def _settle(table: Fight, who: Id, value: int) -> None:
    record(table, initiatives=(*table.ledger.initiatives, (who, value)))


@STEPS.add("snap_shot")
def snap_shot(table: Fight, who: Id) -> Rule[None]:
    person, option = table[who], Option("snap", "Snap Shot", "zap", MANEUVERS[SNAP_SHOT])
    prompt = f"Will {person.name} hurry this turn?"
    if (yield from ask(person, prompt, option, accept=bool, otherwise="Take it steady")):
        change(table, who, snapped=True)


@STEPS.add("roll_initiative")
def roll_initiative(table: Fight, who: Id) -> Rule[None]:
    _settle(table, who, (yield from initiative(table[who])))


@STEPS.add("deal")
def deal(table: Fight, who: Id) -> None:
    table.then(*(draw(who) for _ in range(initiative_dice(table[who]))), play_card(who))


@STEPS.add("draw")
def draw(table: Fight, who: Id) -> Rule[None]:
    """An empty deck is made up again from every card that nobody holds."""
    ledger, name = table.ledger, table[who].name
    deck = list(ledger.deck or DECK)
    for card in () if ledger.deck else (*ledger.hand, *(card for _, card in ledger.initiatives)):
        if card in deck and deck[1:]:
            deck.remove(card)
    prompt = f"{name} draws one of the {counted(len(deck), 'card')} left, counted from the lowest"
    titles = {SKIP: "Skip", WILD: "Wild"}
    card = yield from roll(die_of(tuple(deck), "card", who, prompt, lambda n: f"{name} draws {titles.get(n, n)}"))
    deck.remove(card)
    record(table, deck=tuple(deck), hand=(*ledger.hand, card))


def _exchange_wild(table: Fight, person: Person) -> Rule[Id | None]:
    seen = known(table, person.side)

    def accept(order: Order) -> Id:
        foe = target_of(seen, person, order)
        if not foe.guns:
            raise Refused(f"{foe.name} has no gun")
        return foe.id

    hint = "Trade the Wild for another card, and an enemy’s first gun is useless until he reloads."
    targets = [Target(foe.id, foe.at) for foe in foes(seen, person) if foe.guns]
    option = offer("jam", "Jam a gun", "circle-x", hint, targets, "No enemy in sight has a gun")
    return ask(person, f"{person.name} holds the Wild", option, accept=accept, otherwise="Keep it")


@STEPS.add("play_card")
def play_card(table: Fight, who: Id) -> Rule[None]:
    """He keeps the best of his hand."""
    person, card = table[who], max(table.ledger.hand)
    again = Option("redraw", "Draw again", "dices", f"It costs a bone. {counted(person.bones, 'bone')} left.")
    prompt = f"{person.name} must skip this turn"
    if card == WILD and (whom := (yield from _exchange_wild(table, person))):
        (gun, _), *others = table[whom].guns
        foe = change(table, whom, guns=((gun, 0), *others), reloads=table[whom].reloads + 1)
        table.note(whom, f"{foe.name}’s {gun} jams")
    elif card == SKIP and person.bones and (yield from ask(person, prompt, again, accept=bool, otherwise="Skip it")):
        spend_bone(table, who, "to draw again")
    else:
        record(table, hand=())
        _settle(table, who, card)
        change(table, who, wild=card == WILD)
        return
    record(table, hand=())
    table.then(draw(who), play_card(who))


@STEPS.add("line_up")
def line_up(table: Fight) -> None:
    """Highest first. Ties go to the side with the lead, then to those who are not minor NPCs, then by the file."""
    rolled, lead = dict(table.ledger.initiatives), lead_of(table)
    people = [person for person in standing(table) if rolled.get(person.id) != SKIP]
    people.sort(key=lambda p: (-rolled.get(p.id, MINOR_INITIATIVE), p.side != lead, p.dossier.minor))
    # The numbers are forgotten, so that the odds can merge all the rolls that give one order.
    record(table, order=tuple(person.id for person in people), initiatives=())
    table.then(*map(go, range(len(people))), end_turn())


# A figure's go.


@STEPS.add("go")
def go(table: Fight, place: int) -> None:
    person = table[table.ledger.order[place]]
    if person.standing:
        record(table, acting=person.id)
        if holder_of(table, person):
            table.then(face_the_drop(person.id))
        table.then(gather_wits(person.id))


@STEPS.add("gather_wits")
def gather_wits(table: Fight, who: Id) -> Rule[None]:
    person = table[who]
    if not person.standing or person.swayed:
        return
    if person.side != AGENTS and not table.ledger.alarm and not person.stunned:
        table.then(quiet.keep_watch(who))
        return
    if person.stunned:
        table.note(who, f"{change(table, who, stunned=False).name} loses his go")
        return
    # For a limb that was disabled since the turn began.
    yield from bear_the_pain(table, who)
    if table[who].pain != "overcome":
        if person.hesitant:
            change(table, who, hesitant=False, actions=person.actions + 1)
        table.then(act(who))


def _accept_wait(table: Fight, person: Person, order: Order) -> Plan:
    if not person.wild:
        raise Refused("Only someone who holds the Wild, and has not begun, can wait")
    return ()


_WAIT = Offer("Wait", "hourglass", "He holds the Wild: let the next figure go first.")
WAIT = simple_verb(Grammar("wait"), _WAIT, _accept_wait, free=True)


class Go(Activation[Fight, Person]):
    """A move, and up to five actions at ever worse odds."""

    def barred(self, table: Fight, figure: Person, verb: Verb[Fight, Person]) -> str:
        if figure.actions >= MOST_ACTIONS and not verb.free:
            return f"{figure.name} has no time for more than {MOST_ACTIONS} actions"
        return ""

    def is_rash(self, table: Fight, figure: Person, verb: Verb[Fight, Person]) -> bool:
        """Before the Alarm an attack cannot be taken back."""
        return verb.word in _RASH and not table.ledger.alarm

    def preview(self, table: Fight, figure: Person, order: Order, plan: Plan) -> Preview:
        shown, verb = super().preview(table, figure, order, plan), self.verbs[order.verb]
        if table.ledger.alarm or verb is MOVE or (verb in TRICKS and verb.preview):
            return shown
        return with_alarm(table, figure, (*_seen_at_it(table, figure, verb), *plan), shown)

    def ask(self, table: Fight, figure: Person) -> Choose[Plan]:
        question = super().ask(table, figure)
        if figure.actions:
            question.prompt += f": {signed(extra_actions(figure).amount)} after {counted(figure.actions, 'action')}"
        if figure.working:
            question.pass_label = "Keep at it"
        return question

    def carry_out(self, table: Fight, who: Id, verb: Verb[Fight, Person], plan: Plan) -> None:
        """One who waits changes places with the next figure. With nobody left to wait for, it is his go after all."""
        order = list(table.ledger.order)
        if verb is WAIT and order[-1] != who:
            place = order.index(who)
            order[place : place + 2] = order[place + 1], who
            record(table, order=tuple(order))
            change(table, who, wild=not table[order[place]].wild)  # Or two Wilds could wait for each other for ever.
            table.then(go(place))
            return
        if table[who].wild:
            change(table, who, wild=False)
        super().carry_out(table, who, verb, (*_seen_at_it(table, table[who], verb), *plan))


def _seen_at_it(table: Fight, person: Person, verb: Verb[Fight, Person]) -> list[Step]:
    """Nobody who is seen at a lock or a safe passes for one of the public."""
    return quiet.notices(table, person, (person.at,), blatant=True) if verb.word in _TAMPERING else []


_RASH = frozenset(verb.word for verb in (SHOOT, FIRE, STRIKE, THROW_GRENADE, BLAST_LOCK, *TALK_VERBS, DITCH))
_TAMPERING = frozenset(verb.word for verb in (WORK_ON, TAKE_ITEM, PICK))
_ATTACKS = (SHOOT, FIRE, AIM, RELOAD, STRIKE, THROW_GRENADE, CALL)
GO = Go(
    (
        MOVE,
        *_ATTACKS,
        WORK_ON,
        TAKE_ITEM,
        SEARCH,
        *DOOR_VERBS,
        PICK,
        BLAST_LOCK,
        *TALK_VERBS,
        BIND,
        CONCEAL,
        DITCH,
        *TRICKS,
        WAIT,
    )
)


# Where this book has its say in the shared rules.


class Rules(Setting):
    own_steps = (STEPS,)
    activation = GO
    measure = Grid
    staff_have_keys = False
    for_good = DOWN
    open_steps = frozenset(
        {"turn", "find_initiative", "line_up", "gather_wits", "keep_watch", "act", "end_turn", "set_up", "vary"}
    )

    def hits_left(self, figure: Person) -> float:
        return figure.bp / max(USUAL_HIT / 4, USUAL_HIT - figure.dr) + figure.bones

    def set_off_alarm(self, table: Fight, who: Id, at: Point) -> None:
        quiet.raise_alarm(table, "Set off", who, at, "Something has set it off.")

    def watch(self, table: Fight, who: Id, trail: Trail) -> None:
        table.then(*quiet.notices(table, table[who], tuple(at for path, _ in trail for at in path)))

    def outwardly(self, figure: Person) -> Person:
        return figure._replace(beat=None) if figure.beat else figure

    def jammed(self, ledger: Ledger) -> int:
        return ledger.jammed

    def conceal(self, table: Fight, side: str, view: AnyWorld) -> AnyWorld:
        if not self.fog:
            return view
        ledger = view.ledger._replace(
            initiatives=tuple(entry for entry in view.ledger.initiatives if entry[0] in view.pieces),
            jammed=view.ledger.memories[0].jammed,
            learned=tuple(entry for entry in view.ledger.learned if entry[0] == side),
            deck=(),
            hand=(),
        )
        return view._replace(ledger=ledger)

    def without_secrets(self, side: str) -> Self:
        """Which of the enemy hold their ground, and what each of them knows, is secret even without fog."""
        own = {who for who, person in self.cast.items() if person.side == side}
        return replace(
            super().without_secrets(side),
            secrets={who: tasks for who, tasks in self.secrets.items() if who in own},
            posts={who: at for who, at in self.posts.items() if who in own},
        )

    def known_agenda(self, world: AnyWorld, view: AnyWorld) -> tuple[Step, ...]:
        """A go is known by its place in the order, from which those out of sight have been taken."""
        steps: list[Step] = []
        for step in world.agenda:
            if step.name != "go":
                steps += super().known_agenda(world._replace(agenda=(step,)), view)
            elif (who := world.ledger.order[step.args[0]]) in view.ledger.order:
                steps.append(Step("go", (view.ledger.order.index(who),)))
        return tuple(steps)
