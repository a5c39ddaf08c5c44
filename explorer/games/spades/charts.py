"""The charts of where the unseen cards of Spades may be."""

from fractions import Fraction

from explorer.analysis.story import Story
from explorer.engine import seat_name
from explorer.games.spades.pieces import SEATS, SUITS, SYMBOLS, rank_name, suit_of
from explorer.games.spades.rules import HANDS
from explorer.plots.beliefs import basis, odds_tip
from explorer.plots.chart import FAINT, HEAT, INK, WARN, Cell, Chart, Label, Line, categories

HIGH_FIRST = list(SUITS)[::-1]


def _no_hands(story: Story) -> Chart | None:
    if any(story.view.zones[hand] for hand in HANDS):
        return None
    return Chart.message("No cards in hand", "The odds appear once a hand is dealt.")


def _seen_hand(story: Story) -> int | None:
    """The viewer's own seat, once it has looked at its cards."""
    view = story.view
    looked = view.seat >= 0 and all(card.face for card in view.zones[HANDS[view.seat]])
    return view.seat if looked else None


def _percent(chance: Fraction | float) -> str:
    """Whole percent, which reads 100 only for a certainty."""
    return "100" if chance == 1 else str(min(99, max(1, round(100 * chance))))


def card_map(story: Story) -> Chart:
    """Every card against every hand that could hold it."""
    if empty := _no_hands(story):
        return empty
    view, own = story.view, _seen_hand(story)
    belief, who = view.belief(), seat_name(view.seat)
    seats = [seat for seat in SEATS if seat != own]
    ranks = list(dict.fromkeys(face[0] for face in view.faces))[::-1]
    rows = [(suit, seat) for suit in HIGH_FIRST for seat in seats]
    mine = "" if own is None else f", and ● is one of {who}'s"
    chart = Chart(
        f"Who holds each card, as {who} knows it",
        f"The chance in percent that a seat holds a card. A gap is a card played{mine}. "
        f"{basis(belief, HANDS)}",
        categories("Rank", [rank_name(rank) for rank in ranks]),
        categories("Seat and suit", [f"{seat_name(p)} {SYMBOLS[s]}" for s, p in rows], down=True),
    )
    odds = [belief.odds(hand) for hand in HANDS]
    hidden = {face for seat in seats for face in odds[seat]}
    for y, (suit, seat) in enumerate(rows):
        faces, colour = [rank + suit for rank in ranks], WARN if suit in "DH" else HEAT
        if any(face in hidden for face in faces) and not any(odds[seat][face] for face in faces):
            tip = f"{seat_name(seat)} has no {SUITS[suit]}s"
            middle = (len(ranks) - 1) / 2
            chart.cells.append(Cell(middle, y, len(ranks) - 0.06, 0.92, FAINT, 0.15, tip))
            chart.labels.append(Label(middle, y, f"void: no {SUITS[suit]}s", INK, 11))
            continue
        for x, face in enumerate(faces):
            if face in hidden:
                chance = odds[seat][face]
                tip = f"{seat_name(seat)} holds {face}: {odds_tip(belief, HANDS[seat], face)}"
                text = _percent(chance) if chance else ""
                chart.heat(x, y, chance, tip, text=text, colour=colour, size=11)
            elif own is not None and odds[own][face] and seat == seats[1]:  # once, mid-suit
                chart.labels.append(Label(x, y, "●", FAINT, 9))
    for y in range(len(seats), len(rows), len(seats)):
        chart.lines.append(Line([-0.5, len(ranks) - 0.5], [y - 0.5, y - 0.5], INK, 1))
    return chart


def suit_lengths(story: Story) -> Chart:
    """How many cards of each suit to expect in each hand."""
    if empty := _no_hands(story):
        return empty
    view = story.view
    belief, who = view.belief(), seat_name(view.seat)
    chart = Chart(
        f"Suit lengths, as {who} expects them",
        "How many different cards of a suit each seat holds, on average. One seat's void lengthens "
        f"that suit for the others, and shortens their other suits. {basis(belief, HANDS)}",
        categories("Suit", [f"{SYMBOLS[suit]} {SUITS[suit]}s" for suit in HIGH_FIRST]),
        categories("Seat", [seat_name(seat) for seat in SEATS], down=True),
    )
    for seat, hand in enumerate(HANDS):
        odds = belief.odds(hand)
        for x, suit in enumerate(HIGH_FIRST):
            length = sum(chance for face, chance in odds.items() if suit_of(face) == suit)
            tip = f"{seat_name(seat)} holds {float(length):.3f} {SUITS[suit]}s on average"
            text = f"{float(length):.1f}" if length else "void"
            share = length / len(view.zones[hand]) if length else 0
            colour = WARN if suit in "DH" else HEAT
            chart.heat(x, seat, share, tip, text=text, colour=colour, size=16)
    return chart


CHARTS = {"Who holds each card": card_map, "Suit lengths": suit_lengths}
