"""An offer's card: its board, its prize and price, and how hard it has been measured to be."""

from pygame import FRect

from skirmish.campaign.cards import Difficulty, OfferCard
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED, TEAL, VERMILION, Colour, mix
from skirmish.engine.values import percent, sentence
from skirmish.generator.difficulties import BANDS
from skirmish.ui.screens.campaign.chart import draw_letter
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row
from skirmish.ui.widgets.scenario_cards import Pictures, draw_pill

_WORDS = 208
"""The height of all that is under the picture."""
_SEGMENTS = 20
_WARNING = mix(VERMILION, CREAM, 0.35)


def _in_full(offer: OfferCard) -> str:
    """A card has room for only the first lines."""
    parts = (
        offer.blurb,
        "\n".join(("If you win:", *offer.prize)) if offer.prize else "",
        "\n".join(("If it is lost, or you let it go:", *offer.price)) if offer.price else "",
        "\n".join(offer.notes),
    )
    return "\n\n".join(filter(None, parts))


def draw_offer(
    ui: Ui,
    area: FRect,
    offer: OfferCard,
    pictures: Pictures,
    board: bytes,
    *,
    measuring: str,
    under_way: bool,
    choose: Action,
    prepare: Action | None,
) -> None:
    """`measuring` says what is being done about its difficulty, and `prepare` opens the errands that are for it."""
    over = ui.hot(area, f"Offer {offer.letter}", choose)
    fill = CARD if offer.chosen or over else PANEL
    ui.plate(area, fill, 12, GOLD if offer.chosen else DIM if over else RAISED)
    picture, words = column(padded(area, x=5, top=5), REST, _WORDS)
    if not pictures.draw_board(ui, picture, board, 8):
        ui.plate(picture, INK, 8)
        ui.icon("map-pin", *picture.center, 30, RAISED)
    _badges(ui, padded(picture, x=8, y=8), offer, "Under way" if under_way else "Chosen", prepare)
    stack = Stack(padded(words, x=11, top=10))
    title = stack.take(26, gap=7)
    draw_letter(ui, offer.letter, (title.x + 12, title.centery), 24, GOLD if offer.chosen else CREAM)
    ui.label(padded(title, left=32), offer.title.upper(), 21, CREAM, "title")
    stakes = stack.take(62, gap=5)
    ui.hot(stakes.union(title), f"Stakes {offer.letter}", choose, _in_full(offer))
    _stakes(ui, stakes, offer)
    ui.fill(stack.take(1.2, gap=6), RAISED)
    if offer.barred:
        ui.icon("lock", stack.x + 11, stack.y + 18, 18, _WARNING)
        ui.paragraph(offer.barred, stack.x + 32, stack.y + 8, stack.width - 32, 14, colour=_WARNING, face="medium")
    else:
        _difficulty(ui, stack, offer.difficulty, measuring)


def _badges(ui: Ui, area: FRect, offer: OfferCard, chosen: str, prepare: Action | None) -> None:
    top, foot = aligned(area, area.width, 22, down="start"), aligned(area, area.width, 22, down="end")
    if offer.finale:
        draw_pill(ui, top, "The finale", "crown", VERMILION, INK)
    elif offer.last_chance and offer.price:
        draw_pill(ui, top, "Last chance", "hourglass", VERMILION, INK)
    elif offer.last_chance:
        draw_pill(ui, top, "This week only", "hourglass", INK, CREAM)
    if offer.chosen:
        draw_pill(ui, padded(top, left=top.width - ui.measure(chosen, 12, "bold") - 41), chosen, "check", GOLD, INK)
    if prepare:
        button = aligned(area, 98, 28, "end", "end")
        ui.plate(button.inflate(4, 4), INK, 10)
        ui.button(button, "Prepare", prepare, "on", "search", tip="What can be done about it beforehand", size=13)
        ui.hots[-1] = ui.hots[-1]._replace(name=f"Prepare {offer.letter}")
        foot = padded(foot, right=106)
    for note in offer.notes:
        if foot.y > top.bottom:
            draw_pill(ui, foot, note, "info", INK, CREAM)
        foot = FRect(area.x, foot.y - (32 if foot.width < area.width else 25), area.width, foot.height)


def _stakes(ui: Ui, area: FRect, offer: OfferCard) -> None:
    headline, more, price = column(padded(area, left=32), 20, 19, 21)
    first, *rest = offer.prize or (offer.blurb,)
    ui.icon(offer.icon, area.x + 12, headline.bottom - 2, 20, GOLD)
    if ui.measure(first, 13, "bold") > headline.width and ": " in first:
        first, explanation = first.split(": ", 1)
        rest = [*rest, sentence(explanation)]
    elif ui.measure(first, 12, "bold") > headline.width:
        first, *over = ui.lines(first, headline.width, 13, "bold")
        rest = [" ".join(over), *rest]
    ui.label(headline, first, 14, GOLD, "bold")
    if rest or not offer.prize:
        ui.label(more, " · ".join(rest), 12, mix(DIM, CREAM, 0.4))
    else:
        opening, *over = ui.lines(offer.blurb, more.width, 12) or ("",)
        ui.label(more, offer.blurb if offer.price else opening, 12, DIM)
        if over and not offer.price:
            ui.label(price.move(0, -4), " ".join(over), 12, DIM)
            return
    if offer.price:
        ui.icon("triangle-alert", area.x + 12, price.centery, 14, _WARNING)
        ui.label(price, f"{'If lost' if offer.finale else 'If missed'}: {' · '.join(offer.price)}", 12, _WARNING)
    elif rest and ui.measure(offer.blurb, 11) <= price.width:
        ui.label(price, offer.blurb, 12, DIM)


def _colour_of(share: float) -> Colour:
    if share >= BANDS["easy"].low:
        return TEAL
    return GOLD if share >= BANDS["fair"].low else mix(VERMILION, CREAM, 0.12)


def _difficulty(ui: Ui, stack: Stack, difficulty: Difficulty, measuring: str) -> None:
    line, bar, share = stack.take(28, gap=3), stack.take(8, gap=7), difficulty.expert
    colour = _colour_of(share) if share is not None and difficulty.state == "measured" else DIM
    if share is None:
        ui.label(line, measuring or "Not measured", 14, DIM, "bold")
    else:
        wide = ui.label(line, "An expert wins", 14, CREAM, "bold")
        ui.label(padded(line, left=wide + 7, bottom=2), percent(share), 26, colour, "title")
    if ui.measure(difficulty.band, 11, "caps") < line.width - 165:
        ui.label(line, difficulty.band, 11, colour, "caps", anchor="right")
    for place, cell in enumerate(row(bar, *equal(_SEGMENTS), gap=3)):
        ui.plate(cell, colour if place < round((share or 0) * _SEGMENTS) else RAISED, 3)
    if difficulty.careful is not None:
        ui.label(stack.take(16), f"Careful play, with no plan, wins {percent(difficulty.careful)}", 11.5, DIM)
        ui.label(stack.take(16), difficulty.words, 11.5, DIM if difficulty.state == "measured" else GOLD)
    elif measuring:
        ui.write(stack, "Bots are trying it with your party. You need not wait for them.", 11.5, DIM)
