"""What a player gives his orders from: the panels of a game in play, and hot-seat’s curtain."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect, Rect

from skirmish.draw.palette import GOLD, INK, TONES, VERMILION
from skirmish.engine.questions import PASS, Option, Order, PickPath
from skirmish.engine.scene import Ghost
from skirmish.engine.values import Point
from skirmish.play.session import Switch
from skirmish.play.slots import Filled, filled, on_the_bar, slots_in
from skirmish.play.wording import target_of
from skirmish.ui.board import action_bar
from skirmish.ui.board.ordering import Ordering
from skirmish.ui.hud.buttons import Button, gold, strip, strip_width
from skirmish.ui.hud.curtain import draw_curtain
from skirmish.ui.hud.odds import Odds, says_something
from skirmish.ui.hud.places import GAP, STRIP, Places
from skirmish.ui.hud.tools import RULER, draw_notice, draw_prompt, draw_switches
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.layout import REST, aligned, column, padded, row

if TYPE_CHECKING:
    from skirmish.ui.screens.table import TableScreen

NOTICED = 0.3
"""The seconds that an expert may take before he is shown to be thinking, lest the words flicker."""
MOST_KEYS = 9
_GOLD = 56
_LESSER = 36
_EVERYONE = 184
_OVER_THE_PROMPT = 62
_NOTICE = (560, 68)
_NOT_YOUR_GO = "Not your go"
_HANDOVER = (
    "Hand the screen to whoever plays this side. They will first be shown what their side has seen "
    "since they last looked."
)


class Desk:
    def __init__(self, table: "TableScreen") -> None:
        self.table = table
        self._asked: Ordering | None = None
        """The question that was last drawn."""
        self._options: dict[str, Option] = {}
        """Those that had a button of their own in the last frame, by its name."""
        self._barred_stage = -1
        """The stage for which the bar shows. It comes with the first go, since a set-up has no use for it."""
        self._faces: dict[int, tuple[str, str]] = {}
        """The label and icon that each slot had at the last go. It keeps them while others move, lest it flicker."""
        self._gold = FRect(0, 0, 0, 0)
        self._raised: FRect | None = None
        """The list, answers or dial that stand on the bar."""
        self._uncovered: tuple[Ordering, Option | None] | None = None

    def draw_curtain(self, ui: Ui) -> None:
        """Nothing here may depend on the state of the game, but for whose go it is."""
        sides, wanted = self.table.scenario.sides, self.table.session.sent_for
        self._faces = {}  # They would tell the next player what the last one carries.
        if not wanted:
            ui.surface.fill(INK)
            return
        table = self.table
        colour = TONES["ours" if wanted == next(iter(sides)) else "theirs"]
        others = [("Menu", table.pause), *([("Game master", table.overrule)] if table.party.has_master else [])]
        players = table.party.of_side(wanted)
        draw_curtain(ui, sides[wanted], colour, _HANDOVER, players=players, lift=table.lift_curtain, others=others)

    def switches(self) -> list[tuple[str, list[Switch]]]:
        session = self.table.session
        asking = session.prompt_switches(self.table.playback.stage_number)
        return [("Ask me", asking), ("Fewer handovers", session.handover_switches())]

    def standing_orders(self) -> list[Switch]:
        table = self.table
        names = {sheet.id: sheet.name for sheet in table.scene.sheets if sheet.side == table.side and not sheet.out}
        return [*table.session.stand_by_switches(names), *table.session.march_switches(names)]

    # The options.

    @property
    def slots(self) -> list[Filled]:
        table = self.table
        return filled(slots_in(table.playback.stage), table.ordering.options if table.ordering else ())

    @property
    def _answers(self) -> tuple[Option, ...] | None:
        """Those of a question that is not for the bar. A lone one that is already chosen needs no button."""
        ordering = self.table.ordering
        if not ordering or on_the_bar(slots_in(self.table.playback.stage), ordering.options):
            return None
        return () if list(ordering.options) == [ordering.option] else ordering.options

    @property
    def _listed(self) -> tuple[Option, ...]:
        """The options of the slot that is open."""
        return next((each.options for each in self.slots if each.slot.label == self.table.flyout), ())

    @property
    def pointed_option(self) -> Option | None:
        option = self._options.get(self.table.pointed_name)
        return option if self._asked is self.table.ordering else None

    def way_to(self, ui: Ui, option: Option) -> list[tuple[str, str]]:
        """The buttons that lead to an option, in order: the label of each, and how its name begins."""
        for place, each in enumerate(self.slots if self._answers is None else (), 1):
            if len(each.options) > 1 and option in each.options:
                return [(each.slot.label, f"{each.slot.label} (slot {place})"), (option.label, option.label)]
            if option in each.options:
                return [(action_bar.slot_label(ui, option.label, each.slot.label), option.label)]
        return [(option.label, option.label)]

    def press_number(self, place: int) -> None:
        """A number's key does what the button with that number does."""
        if options := self._listed or self._answers:
            if place < len(options):
                self._press(options[place])
        elif place < len(slots := self.slots):
            self._press_slot(slots[place])

    def _press_slot(self, slot: Filled) -> None:
        if len(slot.options) > 1:
            self.table.ruler = None
            self.table.toggle_flyout(slot.slot.label)
        elif slot.options:
            self._press(slot.options[0])
        else:
            self.table.app.toast(f"{slot.slot.none}.")

    def _press(self, option: Option) -> None:
        """Only a key can press what is barred, and a key has no tip."""
        if option.barred:
            self.table.app.toast(f"{option.barred}.")
        else:
            self.table.put_away()
            self.table.press(option)

    def _button(self, option: Option, place: int, name: str) -> Button:
        ordering = self.table.ordering
        self._options[name] = option
        # While it is pointed at, its odds say what it is for.
        carded = ordering and name == self.table.pointed_name and ordering.order and says_something(ordering.preview)
        tip = "" if carded and ordering and ordering.at_once(option) else option.hint
        on, key = bool(ordering and option == ordering.option), str(place + 1) if place < MOST_KEYS else " "
        return Button(option.label, option.icon, partial(self._press, option), tip, option.barred, on, key, name)

    def _slot_button(self, ui: Ui, each: Filled, place: int) -> Button:
        slot, ordering = each.slot, self.table.ordering
        if len(each.options) == 1:
            option = each.options[0]
            button = self._button(option, place, f"{option.label} ({place + 1})")
            if (label := action_bar.slot_label(ui, option.label, slot.label)) != option.label:
                button = button._replace(label=label, tip=button.tip and f"{option.label}: {button.tip}")
            self._faces[place] = (button.label, button.icon)
            return button
        name, press = f"{slot.label} (slot {place + 1})", partial(self._press_slot, each)
        button = Button(slot.label, slot.icon, press, key=str(place + 1) if place < MOST_KEYS else " ", name=name)
        if not ordering or self._answers is not None:
            label, icon = self._faces.get(place, (slot.label, slot.icon))
            return button._replace(label=label, icon=icon, barred="Answer the question" if ordering else _NOT_YOUR_GO)
        self._faces.pop(place, None)
        if not each.options:
            return button._replace(barred=slot.none)
        if (chosen := ordering.option) and chosen in each.options:
            button = button._replace(
                label=action_bar.slot_label(ui, chosen.label, slot.label), icon=chosen.icon, on=True
            )
        usable = [option.label for option in each.options if not option.barred]
        tip = "" if self.table.flyout else ", ".join(usable) or "None of these can be done just now. Click to see why."
        return button._replace(tip=tip, more=True, idle=not usable)

    def _history_buttons(self) -> list[Button]:
        table, session, kind = self.table, self.table.session, self.table.session.undo_kind
        tip = "Dice have been rolled, and the same choices will meet the same dice" if kind == "rewind" else "Ctrl+Z"
        why_not = "Dice have been rolled or something seen since" if session.has_history else "Nothing to undo"
        left, undo = session.stakes.rewinds_left, (kind or "undo").title()
        if left == 0 and session.has_history:
            why_not += ", and you have no rewind left" if session.stakes.rewound else ", and this game has no rewinds"
        if session.was_last_overruled:
            why_not = "Only the game master can take a ruling back"
        count = f" ×{left}" if left and kind == "rewind" else ""
        no_redo = "" if table.ordering and session.can_redo else "Nothing to redo"
        why = "Show every reason behind the odds, always. Q does it for one card, and pins that so you can point at it."
        return [
            Button("Reasons", "list-ordered", table.toggle_reasons, why, on=table.reasons),
            Button(undo + count, "undo-2", table.undo, tip, "" if kind else why_not, name=undo),
            Button("Redo", "redo-2", table.redo, "Ctrl+Shift+Z", no_redo),
        ]

    # Drawing.

    def draw(self, ui: Ui, places: Places) -> float:
        """Gives the top of what it has put at the foot of the right-hand column."""
        table = self.table
        if table.ordering is not self._asked:
            self._asked = table.ordering
            table.put_away()
        self._options, self._raised = {}, None
        top = self._draw_main(ui, places.main)
        if advising := table.advising:
            top = advising.draw(ui, padded(places.right, bottom=places.right.bottom - top + GAP), table.take_advice)
        self._draw_question(ui, places.bar)
        self._draw_notice(ui, places)
        self._uncover(ui)
        return top

    def _uncover(self, ui: Ui) -> None:
        """Once for each set of answers or dial, so that the player may still pan as he likes."""
        ordering = self.table.ordering
        if not (ordering and self._raised) or self._listed or self._uncovered == (ordering, ordering.option):
            return
        self._uncovered = (ordering, ordering.option)
        for token in self.table.scene.tokens:
            if token.id == ordering.question.figure:
                self.table.camera.uncover(token.at, ui.px(self._raised))

    def _draw_notice(self, ui: Ui, places: Places) -> None:
        """Over the bar, unless it would hide fewer figures at the top."""
        table, ordering = self.table, self.table.ordering
        if not ordering or not (ordering.warning or table.notice):
            return
        low = FRect(0, 0, *_NOTICE).move_to(midbottom=(self._raised or places.bar.move(0, -_OVER_THE_PROMPT)).midtop)
        high = low.move_to(top=places.clear.y + STRIP)
        figures = [token.at for token in table.scene.tokens if token.shape in ("figure", "car")]
        boxes = [table.around(at) for at in (*figures, *filter(None, [ordering.armed_at]))]
        room = min(low, high, key=lambda each: len(ui.px(each).collidelistall(boxes)))
        if not ordering.warning:
            # Once a list or a dial is open it has been read, and would only hide more of the board.
            if not (table.flyout or ordering.dialling.knobs):
                draw_notice(ui, ordering.numbers.in_text(table.notice), GOLD, room)
        # The card of odds says it, if that is about the same order.
        elif not ((carded := self.odds(ui)) and carded[0].warning):
            draw_notice(ui, _warning(ordering), VERMILION, room)

    def _draw_question(self, ui: Ui, room: FRect) -> None:
        table, ordering, answers = self.table, self.table.ordering, self._answers
        stage = table.playback.stage_number
        if ordering and answers is None and stage != self._barred_stage:
            self._barred_stage, self._faces = stage, {}
        bar = aligned(room, 420, 0, down="end")
        if table.session.humans:
            slots = self.slots if stage == self._barred_stage else []
            buttons = [self._slot_button(ui, each, place) for place, each in enumerate(slots)]
            bar = action_bar.draw_bar(ui, self, buttons, self._history_buttons(), room)
        if thinking := self.thinking:
            draw_prompt(ui, thinking, "", bar, bar.width, "brain")
        elif table.ruler:
            draw_prompt(ui, *RULER, bar, room.right - bar.x)
        elif ordering and self._listed:
            self._draw_list(ui, ordering)
        elif ordering and ordering.option and ordering.option.dial:
            self._raised = action_bar.draw_dial(ui, ordering, ordering.option, self._press, bar)
        elif ordering and answers is not None:
            buttons = [
                self._button(option, n, f"{option.label} ({n + 1})")._replace(label=ordering.label_of(option))
                for n, option in enumerate(answers)
            ]
            hint = ordering.option.hint if ordering.option else ""
            self._raised = action_bar.draw_answers(ui, ordering, self._prompt(ordering), hint, buttons, bar)
            self._draw_flags(ui, ordering, self._raised)
        elif ordering:
            flags = self._draw_flags(ui, ordering, bar)
            draw_prompt(ui, self._prompt(ordering), table.hint, bar, (flags.x - GAP if flags else room.right) - bar.x)

    def _prompt(self, ordering: Ordering) -> str:
        prompt = ordering.numbers.in_text(ordering.question.prompt)
        return f"Ahead: {prompt}" if self.table.session.is_ahead(ordering.question) else prompt

    def _draw_flags(self, ui: Ui, ordering: Ordering, under: FRect) -> FRect | None:
        """The ticks of the chosen move stand on the right of what is `under` them."""
        pick, flags = ordering.option.pick if ordering.option else None, ordering.flags
        if not isinstance(pick, PickPath):
            return None
        ticks = [
            Switch(label, word in flags, partial(flags.symmetric_difference_update, {word}))
            for word, label in pick.flags
        ]
        if follow := self.table.session.follow_switch(ordering.question):
            ticks.insert(0, follow)
        if not ticks:
            return None
        return draw_switches(ui, "flags", self, [("", ticks)], right=under.right, bottom=under.y - GAP / 2)

    def _draw_list(self, ui: Ui, ordering: Ordering) -> None:
        label = self.table.flyout
        buttons = [
            self._button(option, n, f"{option.label} ({label} {n + 1})") for n, option in enumerate(self._listed)
        ]
        if slot := _area_of(ui, f"{label} (slot "):
            self._raised = action_bar.draw_list(ui, ordering, buttons, FRect([side / ui.scale for side in slot]))

    @property
    def thinking(self) -> str:
        """The dots come and go, to show that the window is alive."""
        waited, doing = self.table.waited, self.table.session.thinking
        return f"The expert is {doing}{'.' * (1 + int(2 * waited) % 3)}" if doing and waited >= NOTICED else ""

    def _main_button(self) -> Button:
        table = self.table
        if table.session.over and not table.playback.busy:
            return Button("Debrief", "chevron-right", table.debrief)
        if not table.session.humans:
            return Button(*(("Go on", "play") if table.paused else ("Pause", "pause")), table.toggle_pause)
        if table.ordering and table.ordering.must_choose:
            return Button("Choose an answer", "", table.put_away, barred="Choose an answer")
        if ordering := table.ordering:
            return Button(ordering.usual_label, "chevron-right", table.carry_on)
        return Button("Shift hurries · Space skips", "", table.put_away, barred=_NOT_YOUR_GO)

    def _lesser_buttons(self, room: FRect) -> list[tuple[FRect, Button]]:
        """Each has its own place, so that one which comes and goes moves no other."""
        table, ordering = self.table, self.table.ordering
        if not ordering:
            return []
        buttons, (own, others) = [], row(room, REST, _EVERYONE, gap=6)
        alone = ordering.asked.is_a_go and not table.session.has_others(ordering.question)
        if table.session.can_stand_still(ordering.question) and not alone:
            turn = table.playback.stage.system.words.turn
            tip = f"Nobody who has yet to be given orders moves this {turn}. Shots and reactions are kept (Shift+Enter)"
            label = "Everyone else stands still" if ordering.asked.is_a_go else "Skip the set-up"
            if ordering.asked.is_a_go and (table.party.bots or table.party.of_side(table.side)[1:]):
                label = "All of mine stand still"
            tip = tip if ordering.asked.is_a_go else "Take all that is still to be chosen as it stands (Shift+Enter)"
            buttons.append((others, Button(label, "", table.stand_still, tip)))
        if ordering.advised:
            buttons.append((own, Button(ordering.question.pass_label, "", partial(table.give, Order(PASS)))))
        elif ordering.question.routine:
            tip = "Pass this figure’s turns until something happens, or until it is unticked under the team"
            buttons.append((own, Button("Wait till needed", "hourglass", table.stand_by, tip)))
        return buttons

    def _draw_main(self, ui: Ui, room: FRect) -> float:
        above, below = column(room, _LESSER, _GOLD, gap=6, align="end")
        table, main, lesser = self.table, self._main_button(), self._lesser_buttons(above)
        ask, self._gold = row(below, 98, REST, gap=6)
        tip = "" if table.advising else "What the expert would do, from what your side knows (H)"
        barred = "" if table.ordering else _NOT_YOUR_GO
        advice = Button("Advice", "compass", table.toggle_advice, tip, barred, bool(table.advising))

        def draw() -> FRect:
            gold(ui, self._gold, main)
            cells = [(aligned(ask, ask.width, 44, down="end"), advice)] if table.session.humans else []
            for cell, button in lesser:
                cells.append((aligned(cell, min(cell.width, strip_width(ui, button)), cell.height, "end"), button))
            for cell, button in cells:
                ui.glass(cell, Glass(9))
                strip(ui, cell, button, None)
            return self._gold.unionall([cell for cell, _ in cells])

        shows = (self, table.ordering, action_bar.looks([main, advice, *(button for _, button in lesser)]))
        ui.floating("main", shows, draw, look=None)
        return above.y

    # The odds.

    def odds(self, ui: Ui) -> tuple[Odds, Rect] | None:
        """What to show, and the pixels that it is about."""
        table, ordering = self.table, self.table.ordering
        if not ordering:
            return None
        shown, option, advising = ordering.preview, self.pointed_option, table.advising
        warning = _warning(ordering) if ordering.is_armed(ordering.order) else ""
        if ordering.order and says_something(shown):
            if option and ordering.at_once(option):
                about = _area_of(ui, table.pointed_name)
                if about and self._raised and ui.px(self._raised).contains(about):
                    about = ui.px(self._raised.inflate(GAP, GAP))
                elif about:
                    about = about.inflate(0, 2 * (_LESSER + GAP) * ui.scale)
                return (Odds(shown, option.label, option.hint, warning=warning), about) if about else None
            if table.flyout:
                return None
            if ordering.option and ordering.option.dial and not ordering.option.pick and self._raised:
                return Odds(shown, warning=warning), ui.px(self._raised.inflate(GAP, GAP))
            spot = _spot(ordering, ordering.order) or table.pointer
            return (Odds(shown, ordering.tag, warning=warning), table.around(spot)) if spot else None
        if ordering.order or table.flyout:
            return None
        on_gold = table.pointed_name == ordering.question.pass_label
        if advising and advising.spot and says_something(advising.preview) and not on_gold:
            return Odds(advising.preview, "The expert’s advice"), table.around(advising.spot)
        if shown.bar and (on_gold or any(share.chance for share in shown.bar)):
            # A button has no room for the article that a sentence needs: "End go".
            passing = ordering.question.pass_label.replace("End ", "End the ").lower()
            about = ui.px(self._gold.inflate(0, 2 * (_LESSER + 14)))
            what, comma, proviso = shown.caption.partition(", ")
            return Odds(shown._replace(caption=f"{what} if you {passing}{comma}{proviso}"), still=True), about
        return None


def _warning(ordering: Ordering) -> str:
    return f"{ordering.warning}. Again to go ahead; right-click or Esc to cancel."


def _area_of(ui: Ui, beginning: str) -> Rect | None:
    """That of the button whose name begins so."""
    return next((hot.area for hot in ui.hots if hot.name.startswith(beginning)), None)


def _spot(ordering: Ordering, order: Order) -> Point | None:
    """The target of an order, or where its path ends."""
    if target := target_of(ordering.question, order):
        return target.at
    ends = [mark.at for mark in ordering.preview.marks if isinstance(mark, Ghost) and mark.style != "next"]
    return ends[-1] if ends and ordering.option and isinstance(ordering.option.pick, PickPath) else None
