"""The charts of where the unseen cards of Spades may be."""

from fractions import Fraction

from explorer import charts, seat_name
from explorer.charts import INK, Cell, Chart, Label, Line, Story
from explorer.drawing import SEATS as SEAT_STYLES
from explorer.games.spades.pieces import SEATS, SUITS, SYMBOLS, card_name, rank_name, suit_of
from explorer.games.spades.rules import HANDS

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
    """Whole percent, which reads 0 or 100 only for a certainty."""
    return str(100 * int(chance) if chance in (0, 1) else min(99, max(1, round(100 * chance))))


def card_map(story: Story) -> Chart:
    """Every card against every hand that could hold it."""
    if empty := _no_hands(story):
        return empty
    view, own = story.view, _seen_hand(story)
    belief, who = story.belief(), seat_name(view.seat)
    seats = [seat for seat in SEATS if seat != own]
    ranks = list(dict.fromkeys(face[0] for face in view.faces))[::-1]
    rows = [(suit, seat) for suit in HIGH_FIRST for seat in seats]
    mine = "" if own is None else f", and {who[0]} is one of {who}'s"
    chart = Chart(
        f"Who holds each card, as {who} knows it",
        f"The chance in percent that a seat holds a card. A gap is a card played{mine}. "
        f"{charts.basis(belief, HANDS)}",
        charts.categories("Rank", [rank_name(rank) for rank in ranks]),
        click_hint=charts.ASK,
    )
    names = [f"{seat_name(seat)} {SYMBOLS[suit]}" for suit, seat in rows]
    odds = [belief.odds(hand) for hand in HANDS]
    possible = [view.belief().odds(hand) for hand in HANDS]  # only the rules can prove a void
    hidden = {face for seat in seats for face in possible[seat]}
    for y, (suit, seat) in enumerate(rows):
        faces, colour = [rank + suit for rank in ranks], SEAT_STYLES[seat].colour
        void = not any(possible[seat][face] for face in faces)
        for x, face in enumerate(faces):
            if face in hidden:
                chance = odds[seat][face]
                in_full = charts.odds_tip(belief, HANDS[seat], face)
                tip = f"{seat_name(seat)} holds {card_name(face)}: {in_full}"
                if void:
                    tip = f"{seat_name(seat)} has no {SUITS[suit]}s"
                text, target = _percent(chance), charts.why(HANDS[seat], face)
                chart.heat(x, y, chance, tip, text=text, colour=colour, size=11, target=target)
        if void and hidden.intersection(faces):
            names[y] = f"{seat_name(seat)}: no {SYMBOLS[suit]}"
    chart.y = charts.categories("Seat and suit", names, down=True)
    if own is not None:
        style = SEAT_STYLES[own]
        for face in (face for face in odds[own] if face not in hidden):
            x, y = ranks.index(face[0]), rows.index((suit_of(face), seats[1]))
            tip = f"{who} holds {card_name(face)}"
            chart.cells.append(Cell(x, y, 0.5, 2.6, style.colour, 1, tip))
            chart.labels.append(Label(x, y, who[0], style.ink, 11, bold=True))
    for y in range(len(seats), len(rows), len(seats)):
        chart.lines.append(Line([-0.5, len(ranks) - 0.5], [y - 0.5, y - 0.5], INK, 1))
    return chart


def suit_lengths(story: Story) -> Chart:
    """How many cards of each suit to expect in each hand."""
    if empty := _no_hands(story):
        return empty
    view = story.view
    belief, who = story.belief(), seat_name(view.seat)
    chart = Chart(
        f"Suit lengths, as {who} expects them",
        "How many different cards of a suit each seat holds, on average. One seat's void lengthens "
        f"that suit for the others, and shortens their other suits. {charts.basis(belief, HANDS)}",
        charts.categories("Suit", [f"{SYMBOLS[suit]} {SUITS[suit]}s" for suit in HIGH_FIRST]),
        charts.categories("Seat", [seat_name(seat) for seat in SEATS], down=True),
        click_hint=charts.ASK,
    )
    for seat, hand in enumerate(HANDS):
        odds = belief.odds(hand)
        for x, suit in enumerate(HIGH_FIRST):
            length = sum(chance for face, chance in odds.items() if suit_of(face) == suit)
            tip = f"{seat_name(seat)} holds {float(length):.3f} {SUITS[suit]}s on average"
            possible = suit in map(suit_of, view.belief().odds(hand))
            text = f"{float(length):.1f}" if possible else "void"
            share = length / len(view.zones[hand]) if length else 0
            colour = SEAT_STYLES[seat].colour
            faces = [face for face in view.faces if suit_of(face) == suit]
            target = charts.why(hand, faces, note=f"These cards are the {SUITS[suit]}s.")
            chart.heat(x, seat, share, tip, text=text, colour=colour, size=16, target=target)
    return chart


CHARTS = {"Who holds each card": card_map, "Suit lengths": suit_lengths}
