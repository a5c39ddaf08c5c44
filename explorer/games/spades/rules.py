"""The rules of Spades."""

import re
from collections.abc import Sequence

from explorer import (
    EVERYONE,
    Card,
    Game,
    Move,
    Must,
    View,
    decision,
    forbids,
    obliges,
    rule,
    seat_name,
)
from explorer.games.spades.options import SpadesOptions
from explorer.games.spades.pieces import (
    CARD_NAMES,
    NIL,
    RANKS,
    SEATS,
    SIDE_CARDS,
    SPADES,
    SUIT_CARDS,
    SUITS,
    SYMBOLS,
    TEAMS,
    Match,
    NamedCards,
    best_of,
    card_name,
    clockwise,
    partner,
    suit_of,
    team_of,
)
from explorer.parsing import plain

HANDS = [f"hand {seat}" for seat in SEATS]
TRICK_VALUE = 10


class Spades(Game[Match], odds="told"):
    """Two partnerships bid the tricks that they will take, with spades as trumps, or bid nil and
    try to take none."""

    designer = "Traditional"
    face_names = CARD_NAMES
    tags = ("collect", "goal test", "trick-taking")
    options: SpadesOptions = SpadesOptions()
    presets = {
        "source": {},
        "standard": {"nil_value": 100, "double_nil_value": 200},
        "openspiel": {
            "hands": 1,
            "double_nil": False,
            "nil_value": 100,
            "bid_cap": True,
            "nil_helps": True,
            "lead_spades": "never",
        },
        "tiny": {"ranks": 1, "packs": 2, "hands": 1},
    }

    @property
    def how_to_win(self) -> str:
        goal = (
            "Have the higher score after {hands:# hand}"
            if self.options.hands
            else "Reach {target} points"
        )
        return f"{goal} with your partner. A team scores by taking the tricks that it bid."

    def setup(self) -> Match:
        s, o = Match(), self.options
        pack = [Card(rank + suit) for suit in SUITS for rank in RANKS[-o.ranks :]]
        for hand in HANDS:
            s.table.add(hand, held=True)  # not even its owner sees a hand before looking
        s.table.add("deck", pack * o.packs)
        s.table.add("trick", seen_by=EVERYONE)
        s.table.add("played", seen_by=EVERYONE)
        s.then(self.begin_hand)
        return s

    def begin_hand(self, s: Match) -> None:
        s.hand += 1
        s.bids, s.blind, s.tricks = [None] * 4, [False] * 4, [0] * 4
        s.leaders, s.spades_open = [(s.hand - 1) % 4], self.options.lead_spades == "always"
        for hand in HANDS:
            s.table.cover(hand)
        s.shuffle("deck", "played")
        s.then(self.deal)

    @rule("published")
    def deal(self, s: Match) -> None:
        """Red and Yellow play against Blue and Green. The pack is dealt out evenly: 13 cards each
        from a full one. Red bids and leads first in the first hand, and this passes one seat on
        each hand."""
        size, first = self.options.tricks, s.leaders[0]
        for hand in HANDS:
            s.table.deal("deck", hand, size)
        told = "Hand {hand}: everyone is dealt {size:# card}. {seat} bids and leads first."
        s.say("deal", told, hand=s.hand, size=size, seat=first)
        for seat in clockwise(first):
            if self.options.double_nil:
                s.ask(seat, self.blind_choices)
            else:
                self.pick_up(s, seat)
        s.then(self.bidding)

    def pick_up(self, s: Match, seat: int) -> None:
        cards = NamedCards(*s.table.reveal(HANDS[seat], to=seat))
        s.say("deal", "{seat} picks up {cards}.", seat=seat, cards=cards)

    # The bidding

    @decision("look at the hand, or bid double nil unseen", rule="double-nil")
    def blind_choices(self, s: Match, seat: int) -> list[Move]:
        return [Move("look"), Move("double nil")]

    @rule("published", ruling="A player who bids double nil then picks up the hand at once.")
    def double_nil(self, s: Match, seat: int) -> None:
        """Before looking at the hand, each player in turn may bid double nil: to take no trick."""
        s.bids[seat], s.blind[seat] = NIL, True
        s.say("double-nil", "{seat} bids double nil, without looking.", seat=seat)
        self.pick_up(s, seat)

    def look(self, s: Match, seat: int) -> None:
        self.pick_up(s, seat)

    def bidding(self, s: Match) -> None:
        for seat in clockwise(s.leaders[0]):
            if not s.blind[seat]:
                s.ask(seat, self.bid_choices)
        s.then(self.begin_trick)

    @decision("bid (0 is nil)", rule="bid")
    def bid_choices(self, s: Match, seat: int) -> list[Move]:
        return [Move("bid", tricks) for tricks in range(self.options.tricks + 1)]

    @rule("published", id="bid")
    @forbids("bid")
    def bid_cap(self, s: Match, seat: int, tricks: int) -> str | None:
        """The others then bid in turn the tricks that they will take, from 0 (nil) to all 13.
        With the option bid_cap, a team's two bids may not total more than there are tricks."""
        total, most = tricks + (s.bids[partner(seat)] or 0), self.options.tricks
        if self.options.bid_cap and total > most:
            return f"With {seat_name(partner(seat))}'s bid that makes {total}, of only {most}."
        return None

    def bid(self, s: Match, seat: int, tricks: int) -> None:
        s.bids[seat] = tricks
        s.say("bid", "{seat} bids {bid}.", seat=seat, bid=tricks or "nil")

    # The play

    def begin_trick(self, s: Match) -> None:
        for seat in clockwise(s.leaders[-1]):
            s.ask(seat, self.cards_to_play)
        s.then(self.trick)

    @decision("play a card", rule="trick")
    def cards_to_play(self, s: Match, seat: int) -> list[Move]:
        return [Move("play", card) for card in s.table[HANDS[seat]]]

    def read_move(self, s: Match, text: str) -> Move | None:
        """Also read `bid nil`, and a held card written as `10H` or `Q♠`."""
        words = plain(text).upper().replace("10", "T")
        if None in s.bids:  # no card is played until all have bid
            return Move("bid", NIL) if words in ("NIL", "BID NIL") else None
        for suit, symbol in SYMBOLS.items():
            words = words.replace(symbol, suit)
        if typed := re.fullmatch(r"PLAY (..)", words):
            seat = (s.leaders[-1] + len(s.table["trick"])) % 4
            held = {card.face: card for card in s.table[HANDS[seat]]}
            return Move("play", held[typed[1]]) if typed[1] in held else None
        return None

    @rule("published")
    @obliges("play")
    def follow_suit(self, s: Match, seat: int) -> Must | None:
        """Follow the suit led if you can."""
        if not s.table["trick"]:
            return None
        led = suit_of(s.table["trick"][0])
        return Must(HANDS[seat], SUIT_CARDS[led], f"A {SUITS[led]} was led, and you can follow.")

    @rule("published")
    @obliges("play")
    def break_spades(self, s: Match, seat: int) -> Must | None:
        """Spades can't be led until one has been played, unless the leader holds nothing else.
        The option lead_spades can lift this ban, or keep it for the whole hand."""
        if s.table["trick"] or s.spades_open:
            return None
        return Must(HANDS[seat], SIDE_CARDS, "Spades are not broken, and you hold another suit.")

    def play(self, s: Match, seat: int, card: Card) -> None:
        trick, suit, name = s.table["trick"], suit_of(card), card_name(card)
        if not trick and suit == SPADES and not s.spades_open:
            s.say("break-spades", "{seat} has only spades, and leads {card}.", seat=seat, card=name)
        elif not trick:
            s.say("trick", "{seat} leads {card}.", seat=seat, card=name)
        elif suit == suit_of(trick[0]):
            s.say("follow-suit", "{seat} follows with {card}.", seat=seat, card=name)
        else:
            told = "{seat} has no {suit}s, and plays {card}."
            s.say("follow-suit", told, seat=seat, suit=SUITS[suit_of(trick[0])], card=name)
        s.table.move(HANDS[seat], "trick", card)
        if suit == SPADES and not s.spades_open and self.options.lead_spades == "once broken":
            s.spades_open = True
            s.say("break-spades", "Spades are broken: anyone may now lead one.")

    @rule("published")
    def trick(self, s: Match) -> None:
        """Each player in turn plays a card. The highest spade wins the trick, or else the highest
        card of the suit led. The winner leads next."""
        faces = [card.face for card in s.table["trick"]]
        best = best_of(faces)
        winner = (s.leaders[-1] + best) % 4
        s.tricks[winner] += 1
        name = card_name(faces[best])
        s.say("trick", "{seat} takes the trick with {card}.", seat=winner, card=name)
        s.frame()
        s.table.move_all("trick", "played")
        s.leaders.append(winner)
        if s.table[HANDS[winner]]:
            self.begin_trick(s)
        else:
            self.score_hand(s)

    # The score

    def score_hand(self, s: Match) -> None:
        s.earned = []
        for team, seats in enumerate(TEAMS):
            before = s.points[team]
            nils = [seat for seat in seats if s.bids[seat] == NIL]
            helpers = [seat for seat in seats if seat not in nils or self.options.nil_helps]
            new_bags = self.contract(s, team, sum(s.tricks[seat] for seat in helpers))
            for seat in nils:
                self.nil(s, seat)
                new_bags += self.failed_nil(s, seat)
            self.bags(s, team, new_bags)
            s.earned.append(s.points[team] - before)
        self.end(s)

    @rule("published")
    def contract(self, s: Match, team: int, taken: int) -> int:
        """A team that takes its bid scores 10 a trick bid, and 1 a trick over (a bag). One that
        falls short loses 10 a trick bid."""
        bid = s.contract(team)
        over = max(0, taken - bid)
        points = TRICK_VALUE * bid + over if taken >= bid else -TRICK_VALUE * bid
        s.points[team] += points
        if bid or over:
            told = "{seat} bid {bid} and make {taken}: {points:+}."
            s.say("contract", told, seat=TEAMS[team], bid=bid, taken=taken, points=points)
        return over

    @rule("published")
    def nil(self, s: Match, seat: int) -> None:
        """A nil scores {nil_value} if its bidder takes no trick, and else loses {nil_value}.
        A double nil scores or loses {double_nil_value}. The source gives the values 50 and 100."""
        value = self.options.double_nil_value if s.blind[seat] else self.options.nil_value
        points = -value if s.tricks[seat] else value
        s.points[team_of(seat)] += points
        bid = "double nil" if s.blind[seat] else "nil"
        told = "{seat}'s {bid} fails: {n:+}." if s.tricks[seat] else "{seat}'s {bid} holds: {n:+}."
        s.say("nil", told, seat=seat, bid=bid, n=points)

    @rule("published", ruling="They are bags even when the partner's bid falls short.")
    def failed_nil(self, s: Match, seat: int) -> int:
        """A failed nil's tricks don't help the partner's bid. They are bags, at 1 point each.
        With the option nil_helps, they count like the partner's own tricks instead."""
        taken = s.tricks[seat]
        if not taken:
            return 0
        if self.options.nil_helps:
            s.say("failed-nil", "The team's count has {seat}'s {n:# trick}.", seat=seat, n=taken)
            return 0
        s.points[team_of(seat)] += taken
        s.say("failed-nil", "{seat}'s failed nil brings {n:# bag}: {n:+}.", seat=seat, n=taken)
        return taken

    @rule("published")
    def bags(self, s: Match, team: int, new: int) -> None:
        """A team loses {bag_penalty} for every {bag_limit:# bag}. The rest carry over."""
        total = s.bags[team] + new
        penalties, s.bags[team] = divmod(total, self.options.bag_limit)
        cost = penalties * self.options.bag_penalty
        s.points[team] -= cost
        if penalties:
            told = "{seat} reach {n:# bag}, lose {cost}, and carry {rest} over."
            s.say("bags", told, seat=TEAMS[team], n=total, cost=cost, rest=s.bags[team])
        elif new:
            s.say("bags", "{seat} now have {n:# bag}.", seat=TEAMS[team], n=total)

    @rule(
        "published",
        ruling="A fixed number of hands is ours. It replaces the target and the floor, and level "
        "scores then share the win.",
    )
    def end(self, s: Match) -> None:
        """After a hand, a team at {target} or more wins, and one at {floor} or less loses. If both
        teams are there the higher score wins, and level scores play on. With the option hands
        set, the higher score wins after that many."""
        o, high, low = self.options, max(s.points), min(s.points)
        told = "After hand {hand}: {one:seat} {a}, {other:seat} {b}."
        s.say("end", told, hand=s.hand, one=TEAMS[0], a=s.points[0], other=TEAMS[1], b=s.points[1])
        decided = high > low and (high >= o.target or low <= o.floor)
        if s.hand == o.hands or (decided and not o.hands):
            winners = [seat for seat in SEATS if s.points[team_of(seat)] == high]
            told = "{seat} win, {high} to {low}." if high > low else "The teams share the win."
            s.say("end", told, seat=winners, high=high, low=low)
            s.end("end", winners)
        else:
            s.frame()
            s.then(self.begin_hand)

    def scores(self, s: Match) -> list[int]:
        return [s.points[team_of(seat)] for seat in SEATS]

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        return TEAMS

    def secrets(self, view: View[Match]) -> list[str]:
        return HANDS[:]

    def round_of(self, s: Match) -> int:
        return s.hand

    def headline(self, s: Match) -> str:
        last = self.options.hands
        return f"hand {s.hand} of {last}" if last else f"hand {s.hand}"
