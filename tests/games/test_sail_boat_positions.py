"""Prepared Sail Boat positions, for the tests beside this file."""

from explorer import CHANCE, REFEREE, Card
from explorer.games.sail_boat.pieces import PLACES
from explorer.games.sail_boat.rules import SailBoat

RED, BLUE, YELLOW, GREEN = range(4)
CARD_ZONES = {"hand": "hand", "guards": "dock", "makes": "production"}
FIELDS = {"points": "points", "resets_had": "resets", "pawns": "pawns", "produced": "produced"}


def prepared(*, red=None, deck=(), bare=(), stock=None, **given):
    """A game at turn 1, with manual chance.

    By seat: `red` is its red card; `warehouse`, `city` and `dock` its goods; `hand`, `guards` and
    `makes` its cards. `deck` starts with the row's card. `bare` seats have no hand. Any other
    name is one of FIELDS, or an option.
    """
    arranged = {name: given.pop(name) for name in (*PLACES, *CARD_ZONES, *FIELDS) if name in given}

    def fetch(s, face, seat, zone):
        sources = [(f"hand {seat}", "white"), ("deck", "black"), ("row", "black")]
        source, back = next((z, b) for z, b in sources if Card(face, b) in s.table[z])
        s.table.move(source, f"{zone} {seat}", Card(face, back))

    class Prepared(SailBoat, odds="told"):
        def begin(self, s):
            s.stock.update(stock or {})
            for name, value in arranged.items():
                if name in FIELDS:
                    setattr(s, FIELDS[name], list(value))
                    continue
                for seat, things in value.items():
                    if name in PLACES:
                        s.goods[seat][name] = dict(things)
                    else:
                        for face in things:
                            fetch(s, face, seat, CARD_ZONES[name])
            for seat in bare:
                s.table.move_all(f"hand {seat}", "discards")
            s.table.deal("deck", "row", max(s.pawns) + 1 - len(s.table["row"]))
            super().begin(s)

    deal = {f"hand {seat}": [f"{face} (red)"] for seat, face in (red or {}).items()}
    if deck:
        deal |= {"row": deck[:1], "deck": deck[1:]}
    t = Prepared(**given).start(0, deal=deal, chance="manual")
    assert t.actor is not CHANCE
    return t


def meeting(card, stance, **given):
    """Red has sailed to Blue with this card, nobody has cleared a dock, and Blue has declared."""
    t = prepared(red={RED: card}, **given)
    play(t, f"voyage {card} (red)")
    while "wait" in t.legal():
        play(t, "wait")
    play(t, "visit Blue", f"declare {stance}")
    return t


def play(t, *moves):
    for move in moves:
        t.play(move)


def refused(t, move):
    return [refusal.rule for refusal in t.why_not(move)]


def state(t):
    return t.view(REFEREE).state


def goods(t, seat):
    return state(t).goods[seat]


def faces(t, zone):
    return [card.face for card in t.view(REFEREE).zones[zone]]


def told(t, rule):
    return [str(event) for event in t.view(REFEREE).log if event.rule == rule]
