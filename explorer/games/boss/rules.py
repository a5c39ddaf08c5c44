"""The rules of The Boss."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from explorer import (
    EVERYONE,
    Card,
    Game,
    Move,
    Rule,
    View,
    decision,
    forbids,
    highest,
    rule,
    seat_name,
)
from explorer.games.boss.options import CHICAGO, BossOptions
from explorer.games.boss.pieces import Absence, Squad, Underworld, money_of, most_badges, reward_of
from explorer.parsing import plain


@lru_cache(maxsize=256)
def placements(cities: tuple[str, ...], bigs: int, smalls: int) -> tuple[Move, ...]:
    """Every squad of up to so many gangsters, in every city."""
    squads = [Squad(big, small) for small in range(smalls + 1) for big in range(bigs + 1)]
    return tuple(Move("place", city, squad) for city in cities for squad in squads[1:])


class Boss(Game[Underworld], odds="told"):
    """Send gangsters to cities whose rewards lie face down, and deduce them as cards are played."""

    title, designer, score_name = "The Boss", "Alain Ollier", "money"
    how_to_win = (
        "Have the most money at the end. Each city's hidden reward goes to whoever has the most "
        "gangsters there."
    )
    tags = ("collect", "discover", "area majority")
    options: BossOptions = BossOptions()
    presets = {
        "source": {},
        "published": {"chicago_start": 2, "police_cards": "gold, gold, silver, silver, both"},
        "tiny": {
            "players": 2,
            "big_gangsters": 2,
            "small_gangsters": 1,
            "cards": "Boston: 1, 3, prison\nDetroit: 2, 2, gun",
            "police_cards": "gold, gold, silver, silver",
            "police_drawn": 3,
            "badges": 2,
        },
    }

    @cached_property
    def cities(self) -> dict[str, list[Card]]:
        """The reward cards of each city in play but Chicago."""
        shown = self.options.backs_shown
        return {
            name: [Card(f"{name} {reward}", name if shown else "reward") for reward in rewards]
            for name, _, rewards in self.options.cities
        }

    def setup(self) -> Underworld:
        n, o = self.players, self.options
        s = Underworld(money=[0] * n, supply=[Squad(o.big_gangsters, o.small_gangsters)] * n)
        for seat in range(n):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        for city, cards in self.cities.items():
            s.table.add(city)
            s.table.add(f"{city} played", seen_by=EVERYONE)
            s.table.add(f"{city} cards", cards, held=True)
        s.table.add("deck")
        s.table.add("police box", [Card(face, "police") for face in o.police], removed=True)
        s.table.add("police deck")
        s.table.add("police shown", seen_by=EVERYONE)
        s.shuffle("police box")
        s.then(self.police_deck)
        s.then(self.begin_round)
        return s

    # A round

    def begin_round(self, s: Underworld) -> None:
        s.round += 1
        self.chicago_moves(s)
        s.gangs = {city: [Squad()] * self.players for city in s.row}
        s.last_played, s.settled, s.earned = {}, {}, [0] * self.players
        for city in self.cities:
            s.table.move_all(city, f"{city} cards")
            s.table.move_all(f"{city} played", f"{city} cards")
            s.table.cover(city)
            s.pick(f"{city} cards", city)
        s.shuffle("deck", *(f"{city} cards" for city in self.cities))
        s.then(self.deal)
        s.then(self.play_round)

    def play_round(self, s: Underworld) -> None:
        self.lap(s, self.start_player(s))

    def lap(self, s: Underworld, order: list[int]) -> None:
        """Give everyone one turn."""
        cards_left = len(s.table["hand 0"])
        if cards_left == 2:
            self.police(s)
        for seat in self.last_turn(s, order) if cards_left == 1 else order:
            s.ask(seat, self.turn)
            s.ask(seat, self.cards_to_play)
        if cards_left > 1:
            s.then(self.lap, order)
        else:
            s.then(self.showdown)
            s.then(self.end)

    @rule("source")
    def deal(self, s: Underworld) -> None:
        """Each round, one card of each city but Chicago lies face down as its hidden reward.
        The rest are shuffled and dealt evenly."""
        s.say("deal", "Each city but Chicago gets a hidden reward.")
        size = len(s.table["deck"]) // self.players
        for seat in range(self.players):
            cards = s.table.deal("deck", f"hand {seat}", size)
            s.say("deal", "{seat} is dealt {cards}.", seat=seat, cards=cards)

    @rule("published")
    def start_player(self, s: Underworld) -> list[int]:
        """Red starts round 1. The start passes one seat on each round."""
        order = [(s.round - 1 + i) % self.players for i in range(self.players)]
        s.say("start-player", "{seat} starts round {round}.", seat=order[0], round=s.round)
        return order

    # A turn

    @rule("published")
    @decision("place gangsters in a city, or skip")
    def turn(self, s: Underworld, seat: int) -> Sequence[Move]:
        """A turn is an optional placement in one city, then one card played face up under its
        own city. The source has both steps, but not that placing is optional or in one city."""
        bigs, smalls = s.supply[seat]
        bigs = min(bigs + 1, self.options.big_gangsters)  # one too many, to show why not
        return [*placements((*self.cities, CHICAGO), bigs, smalls), Move("skip")]

    def read_move(self, s: Underworld, text: str) -> Move | None:
        """Read a placement of any size, so that the rules can say what is wrong with it."""
        if s.card_due:
            return None
        if typed := re.fullmatch(r"place (.+?) ?(\d{1,4})(?:\+(\d{1,4}))?", plain(text)):
            for city in (*self.cities, CHICAGO):
                if plain(city) == typed[1]:
                    return Move("place", city, Squad(int(typed[2]), int(typed[3] or 0)))
        return None

    def place(self, s: Underworld, seat: int, city: str, squad: Squad) -> None:
        s.card_due = True
        had = s.gangs[city][seat].size
        s.supply[seat] = s.supply[seat].plus(-squad.big, -squad.small)
        s.gangs[city][seat] = s.gangs[city][seat].plus(*squad)
        told = {"seat": seat, "squad": squad, "city": city, "now": had + squad.size}
        if had:
            s.say("top-up", "{seat} adds {squad:words} in {city}, making {now}.", **told)
        elif rival := s.rival(city, seat):
            outbids = "{seat} outbids {rival} in {city} with {squad:words}."
            s.say("outbid", outbids, rival=rival, **told)
        else:
            s.say("turn", "{seat} places {squad:words} in {city}.", **told)

    def skip(self, s: Underworld, seat: int) -> None:
        s.card_due = True
        s.say("turn", "{seat} places nobody.", seat=seat)

    @decision("play a card", rule="turn")
    def cards_to_play(self, s: Underworld, seat: int) -> list[Move]:
        return [Move("play", card) for card in s.table[f"hand {seat}"]]

    def play(self, s: Underworld, seat: int, card: Card) -> None:
        city = card.face.rpartition(" ")[0]
        s.table.move(f"hand {seat}", f"{city} played", card)
        s.last_played[city], s.card_due = card.face, False
        s.say("turn", "{seat} plays {card}.", seat=seat, card=card)

    @rule(
        "source",
        ruling="The source asks only for more than the other players have. We set the placer's "
        "total against each rival's, and count big and small alike.",
    )
    @forbids("place")
    def outbid(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """After a placement the placer must have more gangsters in that city than any other one
        player. Big and small count alike."""
        mine, rival = s.gangs[city][seat].size + squad.size, s.rival(city, seat)
        if rival and mine <= rival:
            return f"That makes {mine} in {city}, and it takes more than the {rival} of its leader."
        return None

    top_up = Rule(
        "Outbid gangsters stay. Anyone may add to their own, the leader too.", "published"
    )

    @rule("house")
    @forbids("place")
    def supply(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """A placement is of at least one gangster, taken from those in the player's supply."""
        has = s.supply[seat]
        if squad.big > has.big or squad.small > has.small:
            return f"That takes {squad:words}, and {seat_name(seat)} has {has:words} left."
        return None if squad.size else "A placement needs at least 1 gangster, not 0. Skip instead."

    @rule("source")
    @forbids("place")
    def escort(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """Small gangsters need a big one of their owner in that city, placed now or earlier."""
        if squad.small and not squad.big and not s.gangs[city][seat].big:
            return f"{seat_name(seat)} has 0 big gangsters in {city} to escort {squad:words}."
        return None

    @rule("source")
    @forbids("place")
    def chicago_entry(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """Only a player with gangsters in another city this round may place in Chicago."""
        if city == CHICAGO and not any(s.gangs[other][seat].size for other in self.cities):
            return f"{seat_name(seat)} has 0 gangsters in other cities, so Chicago is closed."
        return None

    @rule("source")
    @forbids("place")
    def banned(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """A banned player never again places in the city of the ban."""
        return f"{seat_name(seat)} is banned from {city}." if (seat, city) in s.bans else None

    # The last laps

    def is_last_round(self, s: Underworld) -> bool:
        return most_badges(s.police) >= self.options.badges

    @rule("source")
    def police(self, s: Underworld) -> None:
        """When every hand is down to 2 cards, one police card is turned."""
        s.frame()
        s.police.append(s.table.move("police deck", "police shown").card.face)
        face = s.police[-1].replace("both", "both badges")
        s.say("police", "The police card is {face}.", face=face)
        if self.is_last_round(s):
            told = "That is {n:# badge} of one colour: this round is the last."
            s.say("end", told, n=self.options.badges)

    @rule("source", ruling="The order is fixed once, and does not change during the last turns.")
    def last_turn(self, s: Underworld, order: list[int]) -> list[int]:
        """When every hand is down to 1 card, the last turns go in order of gangsters left in
        supply, most first, size ignored. Ties go to the seat earlier in this round's turn order.
        The order is fixed at that moment."""
        if not self.options.last_turn_order:
            return order
        order = sorted(order, key=lambda seat: -s.supply[seat].size)
        queue = ", ".join(f"{seat_name(seat)} ({s.supply[seat].size} left)" for seat in order)
        s.say("last-turn", "The last turns go: {queue}.", queue=queue)
        return order

    # The showdown

    @rule("source")
    def showdown(self, s: Underworld) -> None:
        """With all hands empty the hidden rewards are turned, and the player with most gangsters
        in a city takes its reward. A city without gangsters pays nobody."""
        s.frame()
        for city in s.row:
            reward = self.chicago_value(s) if city == CHICAGO else self.turn_reward(s, city)
            taker = s.settled[city] = s.leader(city)
            if taker is None:
                s.say("showdown", "Nobody is in {city}, so it pays nobody.", city=city)
            elif reward.isdigit():
                self.money(s, taker, city, int(reward))
            else:
                getattr(self, reward)(s, taker, city)
            s.frame()
        self.return_(s)

    def turn_reward(self, s: Underworld, city: str) -> str:
        reward = reward_of(s.table.reveal(city).card.face)
        s.say("showdown", "The reward in {city} is: {reward}.", city=city, reward=reward)
        return reward

    @rule("source")
    def money(self, s: Underworld, seat: int, city: str, amount: int) -> None:
        """Money is score."""
        s.money[seat] += amount
        s.earned[seat] += amount
        told = "{seat} takes {n} in {city}, and has {has}."
        s.say("money", told, seat=seat, n=amount, city=city, has=s.money[seat])

    @rule("source")
    def gun(self, s: Underworld, seat: int, city: str) -> None:
        """The taker of a gun loses one big gangster for good."""
        s.gangs[city][seat] = s.gangs[city][seat].plus(big=-1)
        s.shot.append(seat)
        told = "{seat} takes {city}, and loses a big gangster for good."
        s.say("gun", told, seat=seat, city=city)

    @rule("source")
    def prison(self, s: Underworld, seat: int, city: str) -> None:
        """Prison costs the taker one big gangster for the next {prison_term:# round}."""
        self.send_away(s, seat, city, "prison", self.options.prison_term)

    @rule("source")
    def hospital(self, s: Underworld, seat: int, city: str) -> None:
        """Hospital costs the taker one big gangster for the next {hospital_term:# round}."""
        self.send_away(s, seat, city, "hospital", self.options.hospital_term)

    def send_away(self, s: Underworld, seat: int, city: str, where: str, term: int) -> None:
        s.gangs[city][seat] = s.gangs[city][seat].plus(big=-1)
        s.absent.append(Absence(seat, where, s.round + term))
        told = "{seat} takes {city}: a big gangster goes to {where} for {term:# round}."
        s.say(where, told, seat=seat, city=city, where=where, term=term)

    @rule("source")
    def ban(self, s: Underworld, seat: int, city: str) -> None:
        """The taker of a ban is banned from that city."""
        s.bans.append((seat, city))
        s.say("ban", "{seat} takes {city}, and is banned from it.", seat=seat, city=city)

    @rule("source", ruling="A penalty card counts 0.")
    def chicago_value(self, s: Underworld) -> str:
        """Chicago has no hidden reward. It pays the sum of the last card played on each city to
        its left, divided by {chicago_divisor} and rounded down. A penalty card counts 0."""
        cards = " + ".join(map(str, self.chicago_cards(s))) or "nothing"
        pays, told = self.chicago_pays(s), "To Chicago's left lies {cards}, so it pays {n}."
        s.say("chicago-value", told, cards=cards, n=pays)
        return str(pays)

    def chicago_cards(self, s: Underworld) -> list[int]:
        return [money_of(s.last_played[c]) for c in s.left_of(CHICAGO) if c in s.last_played]

    def chicago_pays(self, s: Underworld) -> int:
        return sum(self.chicago_cards(s)) // self.options.chicago_divisor

    @rule("source", ruling="Once rightmost, Chicago stays there.")
    def chicago_moves(self, s: Underworld) -> None:
        """Chicago starts in place {chicago_start} from the left, and moves one place right each
        round. Once rightmost it stays."""
        s.row = list(self.cities)
        s.row.insert(self.options.chicago_start + s.round - 2, CHICAGO)
        told = "Round {n}: Chicago is in place {at} from the left."
        s.say("chicago-moves", told, n=s.round, at=s.row.index(CHICAGO) + 1)

    @rule("source")
    def return_(self, s: Underworld) -> None:
        """Big gangsters come back after the round. Small ones that were placed never do."""
        for seat in range(self.players):
            big = sum(gangs[seat].big for gangs in s.gangs.values())
            small = sum(gangs[seat].small for gangs in s.gangs.values())
            big += sum(away.seat == seat and away.until <= s.round for away in s.absent)
            s.supply[seat] = s.supply[seat].plus(big, small if self.options.small_return else 0)
            s.say("return", "{seat} now has {has:words}.", seat=seat, has=s.supply[seat])
        s.absent = [away for away in s.absent if away.until > s.round]
        s.gangs = {city: [Squad()] * self.players for city in s.row}

    # The end

    @rule("source")
    def end(self, s: Underworld) -> None:
        """The game ends with the round in which {badges} badges of one colour are showing."""
        s.then(self.winner if self.is_last_round(s) else self.begin_round)

    @rule(
        "source", ruling="The source says only that there are at most 3 of each; the draw is ours."
    )
    def police_deck(self, s: Underworld) -> None:
        """The police deck is {police_drawn} cards drawn unseen from: {police_cards}."""
        s.table.deal("police box", "police deck", self.options.police_drawn)
        s.say("police-deck", "{n} police cards are drawn unseen.", n=self.options.police_drawn)

    @rule(
        "source",
        ruling="Gangsters are counted after the round's return and, as in the published game, "
        "its penalties. A full tie is shared.",
    )
    def winner(self, s: Underworld) -> None:
        """Most money wins. Ties go to most money in the last round; then to most gangsters in
        supply after that round's return and penalties (one whose term ends with that round is
        back); then the win is shared."""
        best = list(range(self.players))
        tests = {
            "most money": s.money,
            "most money in the last round": s.earned,
            "most gangsters left": [squad.size for squad in s.supply],
        }
        for test, values in tests.items():
            best = highest({seat: values[seat] for seat in best})
            top = values[best[0]]
            if len(best) == 1:
                s.say("winner", "{seat} wins with {test}: {top}.", seat=best, test=test, top=top)
                break
            s.say("winner", "{seat} tie for {test}: {top}.", seat=best, test=test, top=top)
        else:
            s.say("winner", "{seat} share the win.", seat=best)
        s.end("winner", best)

    def scores(self, s: Underworld) -> list[int]:
        return s.money

    def secrets(self, view: View[Underworld]) -> list[str]:
        return list(self.cities)

    def round_of(self, s: Underworld) -> int:
        return s.round

    def headline(self, s: Underworld) -> str:
        return f"round {max(s.round, 1)}{', the last' if self.is_last_round(s) else ''}"
