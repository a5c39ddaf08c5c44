"""The rules of Soul Tokens: the table, playing a card, the row and the end.

The rulebook starts in bets.py. What each character's ability does is in abilities.py.
"""

from explorer import (
    EVERYONE,
    Card,
    Move,
    Must,
    Rule,
    View,
    decision,
    forbids,
    highest,
    listed,
    obliges,
    rule,
)
from explorer.games.soul_tokens import abilities
from explorer.games.soul_tokens.abilities import ABILITIES, Abilities, Ability, ability_rule
from explorer.games.soul_tokens.pieces import RELIC, SECOND_SET, Arena, name_of


class SoulTokens(Abilities, odds="told"):
    """Bet on which characters will survive, then play cards to knock out the others.

    The preset `source` has the source's numbers, but 13 of the 16 abilities in it are ours. To play
    with the source's three alone, set `abilities` to `sourced`.

    Each character has a column, and each round has a row of cards and tokens.
    """

    title = "Soul Tokens"
    how_to_win = "Have the most points bet on the characters who are still alive at the end."
    designer = "Fan-made, after Reiner Knizia's Titan: The Arena"
    tags = ("collect", "eliminate", "defeating enemies", "betting")
    presets = {
        "source": {},
        "second-set": {"characters": ", ".join(SECOND_SET)},
        "tiny": {
            "characters": "Dio Brando, Joseph, Jonathan, Wamuu, Kars, Jotaro, Polnareff, DIO",
            "in_play": 2,
            "eliminations": 1,
            "top_card": 1,
            "relics": 2,
            "hand_size": 2,
            "tokens": 2,
        },
    }

    def setup(self) -> Arena:
        s = Arena(alive=list(self.cast), spare=[self.options.tokens] * self.players)
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.add(f"secret {seat}", seen_by=seat)
        s.table.add("deck", [card for suit in self.suits.values() for card in suit])
        s.table.add("rows", seen_by=EVERYONE, held=True)
        s.table.add("discards", seen_by=EVERYONE)
        s.table.add("shown", held=True)  # the part of a hand that Joseph is looking at
        s.shuffle("deck")
        s.then(self.deal)
        return s

    def deal(self, s: Arena) -> None:
        for seat in range(self.players):
            cards = s.table.deal("deck", f"hand {seat}", self.options.hand_size)
            s.say("turn", "{seat} is dealt {cards}.", seat=seat, cards=cards)
        self.begin_turn(s, 0)

    def begin_turn(self, s: Arena, seat: int) -> None:
        s.ask(seat, self.turn)
        s.then(self.end_turn, seat)

    # Cards

    @rule("source", id="play")
    @forbids("play")
    def own_column(self, s: Arena, seat: int, card: Card, name: str) -> str | None:
        """A card goes to its own living character in the current row, on top of any card there.
        Only the top card counts."""
        if name_of(card) == RELIC:
            return None
        if name_of(card) != name:
            return f"{card} goes on {name_of(card)}, not on {name}."
        return None if name in s.alive else f"{self.gone(s, name)} {card} can only be discarded."

    @rule("source", ruling="A Relic triggers no ability.")
    @forbids("play")
    def relic(self, s: Arena, seat: int, card: Card, name: str) -> str | None:
        """A Relic goes on any living character, and triggers no ability. A card laid directly on
        a Relic can't use its ability."""
        return self.gone(s, name) if name_of(card) == RELIC and name not in s.alive else None

    def play(self, s: Arena, seat: int, card: Card, name: str) -> None:
        under, s.has_played = s.pile(name), True
        s.table.move(f"hand {seat}", "rows", card)
        s.piles[name, s.round] = (*under, card)
        told = {"seat": seat, "card": card, "name": name, "under": under and under[-1]}
        covering = ", covering {under}." if under else "."
        if name_of(card) == RELIC:
            s.say("relic", "{seat} plays {card} on {name}" + covering, **told)
        else:
            s.say("play", "{seat} plays {card}" + covering, **told)
        if s.using:
            s.extra_cards -= 1
            self.offer_extra_card(s, seat)
            return
        if name_of(card) != RELIC and self.ability_of(name) and self.controller(s, name) == seat:
            if under and name_of(under[-1]) == RELIC:
                s.say("relic", "{under} blocks {name}'s ability.", **told)
            else:
                self.ability(s, seat, name)
        s.then(self.eliminate)
        s.ask(seat, self.discards)

    # Abilities

    @rule("source")
    def ability(self, s: Arena, seat: int, name: str) -> None:
        """A controller who plays that character's card from hand may use its ability."""
        ability = ABILITIES[name]
        if ability.targets and not ability.targets(s, seat, name):
            told = "{name}'s ability has nothing to act on: {ability}."
            s.say(ability.rule, told, name=name, ability=str(ability))
        else:
            s.ask(seat, self.use_or_decline, name, ability)

    @decision("use {0}'s ability or decline: {1}", rule="ability")
    def use_or_decline(self, s: Arena, seat: int, name: str, ability: Ability) -> list[Move]:
        return [Move("use", name, text="use"), Move("decline", name, text="decline")]

    def use(self, s: Arena, seat: int, name: str) -> None:
        ability = ABILITIES[name]
        s.using, s.extra_cards = name, ability.cards - 1
        s.say("ability", "{seat} controls {name}, and uses his ability.", seat=seat, name=name)
        s.say(ability.rule, "{name}: {ability}.", name=name, ability=str(ability))
        if ability.targets:
            s.ask(seat, self.aim, ability)
        self.offer_extra_card(s, seat)

    def decline(self, s: Arena, seat: int, name: str) -> None:
        s.say("ability", "{seat} declines {name}'s ability.", seat=seat, name=name)

    def offer_extra_card(self, s: Arena, seat: int) -> None:
        if s.extra_cards:
            s.ask(seat, self.extra_card)

    @decision("play another card, or stop", rule=abilities.EXTRA_CARDS)
    def extra_card(self, s: Arena, seat: int) -> list[Move]:
        return [*self.plays(s, seat), Move("stop")]

    def stop(self, s: Arena, seat: int) -> None:
        s.extra_cards = 0
        s.say(abilities.EXTRA_CARDS, "{seat} plays no more cards.", seat=seat)

    # The row

    @rule("source")
    def eliminate(self, s: Arena) -> None:
        """When every living character has a card in the row, the lowest is eliminated, and its
        tokens score nothing. The next player starts the next row."""
        row = s.row()
        if len(row) < len(s.alive):
            return
        low = min(row.values())
        lowest = [name for name in row if row[name] == low]
        if len(lowest) > 1:
            told = "The row is full, but {names} tie for lowest with {low}: the round goes on."
            s.say("tie", told, names=listed(lowest), low=low)
            return
        s.frame()
        s.alive.remove(lowest[0])
        s.out.append(lowest[0])
        told = "The row is full. {name} is lowest with {low}, and is eliminated."
        s.say("eliminate", told, name=lowest[0], low=low)
        for seat, total in sorted(self.stakes(s, lowest[0]).items()):
            s.say("eliminate", "{seat} loses {n:# point} with him.", seat=seat, n=total)
        if len(s.out) == self.options.eliminations:
            s.say("end", "With {n:# character} out, the game ends.", n=len(s.out))
            self.winner(s)
        else:
            s.round += 1

    tie = Rule("While the lowest is tied, the round goes on.", "published")

    # The end of a turn

    @rule("published", ruling="They may still bet, and must discard all dead cards.")
    @obliges("pass", "done")
    def no_card(self, s: Arena, seat: int) -> Must | None:
        """A player with no playable card shows the hand and plays none. They may still bet, and
        must discard all dead cards."""
        hand = f"hand {seat}"
        if s.passed:
            return Must(hand, self.cards_of(s.out), "After a pass, every dead card is discarded.")
        if s.has_played:
            return None
        return Must(hand, self.cards_of([*s.alive, RELIC]), "A playable card must be played.")

    def pass_(self, s: Arena, seat: int) -> None:
        s.passed, s.showing = True, seat
        cards = s.table.reveal(f"hand {seat}")
        s.say("no-card", "{seat} has no card to play, and shows {cards}.", seat=seat, cards=cards)
        s.ask(seat, self.discards)

    @decision("discard, or end the turn", rule="discard")
    def discards(self, s: Arena, seat: int) -> list[Move]:
        return [Move("done"), *(Move("discard", card) for card in s.table[f"hand {seat}"])]

    @rule("source", id="discard", ruling="They are discarded face up.")
    @forbids("discard")
    def dead_cards(self, s: Arena, seat: int, card: Card) -> str | None:
        """At the end of a turn any number of eliminated characters' cards may be discarded, face
        up."""
        if name_of(card) in s.out or s.using == "Kars":
            return None
        return f"{card} can still be played, and only dead cards are discarded."

    def discard(self, s: Arena, seat: int, card: Card) -> None:
        s.table.move(f"hand {seat}", "discards", card)
        by_rule = "discard" if name_of(card) in s.out else abilities.REDRAW
        s.say(by_rule, "{seat} discards {card}.", seat=seat, card=card)
        s.ask(seat, self.discards)

    def done(self, s: Arena, seat: int) -> None:
        """Stop discarding, by asking for no further card."""

    def end_turn(self, s: Arena, seat: int) -> None:
        if s.showing is not None:
            s.table.move_all("shown", f"hand {s.showing}")
            s.table.cover("shown")
            s.table.cover(f"hand {s.showing}")
        s.new_turn()
        missing = self.options.hand_size - len(s.table[f"hand {seat}"])
        cards = s.table.deal("deck", f"hand {seat}", missing)
        s.say("turn", "{seat} draws {cards}.", seat=seat, cards=cards)
        self.end(s, seat)

    # The end of the game

    @rule(
        "source",
        ruling="The last elimination ends it at once; the last card, with that turn. "
        "An unfinished row eliminates nobody.",
    )
    def end(self, s: Arena, seat: int) -> None:
        """The game ends at once with {eliminations:# character} out, or with the turn in which
        the deck's last card is drawn. An unfinished row eliminates nobody."""
        if s.table["deck"]:
            self.begin_turn(s, (seat + 1) % self.players)
        else:
            s.say("end", "The deck is empty, so the game ends.")
            self.winner(s)

    @rule("source", ruling="A tie is shared.")
    def winner(self, s: Arena) -> None:
        """Secret bets are turned. Most points on living characters wins; a tie is shared."""
        s.frame()
        for seat in sorted(s.secret_bets):
            if s.secret_bets[seat] is None:
                self.turn_up(s, seat, "winner")
        scores = self.scores(s)
        best = highest(scores)
        verdict = "wins" if len(best) == 1 else "share the win"
        told = "{seat} {verdict} with {top:# point} on living characters."
        s.say("winner", told, seat=best, verdict=verdict, top=max(scores))
        s.end("winner", best)

    # The abilities, by effect. Each character's own sentence is in abilities.py.

    redraw = ability_rule(
        abilities.REDRAW,
        "It holds even if he is eliminated that turn.",
        ruling="It holds even if he is eliminated that turn.",
    )
    extra_cards = ability_rule(
        abilities.EXTRA_CARDS,
        "Extra cards are any playable ones and trigger nothing. The row is checked after the last.",
        ruling="The source says only that they use 2 and 3 hand cards. The rest is ours.",
    )
    looking = ability_rule(abilities.LOOK, "A half is rounded up. The look ends with the turn.")
    demanding = ability_rule(abilities.DEMAND, "The rival hands it over face up, or has none.")
    striking = ability_rule(abilities.ROW, "The row is checked afterwards.")
    salvaging = ability_rule(abilities.SALVAGE, "It goes into your hand, even if it is a Relic.")
    rebetting = ability_rule(
        abilities.TOKENS,
        "A late token goes on a living character, has its row's value, and is not the turn's one "
        "token. A token can be taken back from a dead character, but not from a secret bet.",
    )

    def scores(self, s: Arena) -> list[int]:
        """Each seat's open points on living characters."""
        stakes = [self.stakes(s, name) for name in s.alive]
        return [sum(totals.get(seat, 0) for totals in stakes) for seat in range(self.players)]

    def secrets(self, view: View[Arena]) -> list[str]:
        hidden = [seat for seat, name in sorted(view.state.secret_bets.items()) if name is None]
        hands = (f"hand {seat}" for seat in range(self.players))
        return [*(f"secret {seat}" for seat in hidden), *hands, "deck"]

    def round_of(self, s: Arena) -> int:
        return s.round

    def headline(self, s: Arena) -> str:
        return f"round {s.round} of {self.options.eliminations}"
