"""A small deck-builder, as a designer has to write it today. Statue is too dear on purpose."""

import csv
from pathlib import Path

from explorer import EVERYONE, Card, Game, Move, State, decision, forbids, option, rule

with Path(__file__).with_name("cards.csv").open(encoding="utf-8") as file:
    CARDS = {
        row.pop("name"): {key: int(value) for key, value in row.items()}
        for row in csv.DictReader(file)
    }


class Homestead(Game):
    """Buy cards into your deck. Most points wins."""

    rounds = option(25, "The last round.", 5, 40)

    def setup(self):
        s = State(scores=[3, 3], coins=0, round=1)
        for name, card in CARDS.items():
            s.table.add(name, [Card(name)] * card["count"], seen_by=EVERYONE)
        for seat in (0, 1):
            s.table.add(
                f"deck {seat}",
                [Card(name) for name, card in CARDS.items() for _ in range(card["start"])],
            )
            s.table.add(f"play {seat}", seen_by=EVERYONE)
            s.table.add(f"discard {seat}", seen_by=EVERYONE)
            s.shuffle(f"deck {seat}")
        s.then(self.turn, 0)
        return s

    @rule
    def turn(self, s, seat):
        """Turn up five cards, and more for those that draw. Then buy."""
        s.coins = 0
        s.say("turn", "{seat} draws.", seat=seat)
        s.then(self.draw, seat, 5)
        s.ask(seat, self.shop)
        s.then(self.tidy, seat)

    def draw(self, s, seat, left):
        while left and s.table[f"deck {seat}"]:
            card = CARDS[s.table.deal(f"deck {seat}", f"play {seat}").card.face]
            s.coins += card["coins"]
            left += card["draw"] - 1
        if left and s.table[f"discard {seat}"]:
            s.shuffle(f"deck {seat}", f"discard {seat}")
            s.then(self.draw, seat, left)

    @decision("buy a card")
    def shop(self, s, seat):
        """Buy one card, or pass."""
        return [Move("buy", name) for name in CARDS if s.table[name]] + [Move("pass")]

    @forbids("buy")
    def price(self, s, seat, name):
        """A card must be paid for."""
        return f"{name} costs {CARDS[name]['cost']}." if CARDS[name]["cost"] > s.coins else None

    def buy(self, s, seat, name):
        s.scores[seat] += CARDS[name]["points"]
        s.say("shop", "{seat} buys {card}.", seat=seat, card=s.table.deal(name, f"discard {seat}"))

    def pass_(self, s, seat):
        s.say("shop", "{seat} passes.", seat=seat)

    @rule
    def tidy(self, s, seat):
        """The game ends with a round in which the Manors run out, or after round {rounds}."""
        s.table.move_all(f"play {seat}", f"discard {seat}")
        if seat == 1 and (not s.table["Manor"] or s.round == self.rounds):
            s.end("tidy", [i for i in (0, 1) if s.scores[i] == max(s.scores)], say="{seat} wins.")
        else:
            s.round += seat
            s.then(self.turn, 1 - seat)


def big_money(view, rng):
    """The rule of thumb that every player of such games knows."""
    return next(
        move for move in ("buy Manor", "buy Crown", "buy Shilling", "pass") if move in view.legal()
    )
