"""The showdown: who takes each city, and what it pays or costs."""

from explorer.engine import (
    rule,
)
from explorer.games.boss.options import CHICAGO
from explorer.games.boss.pieces import (
    Absence,
    Squad,
    Underworld,
    money_of,
    reward_of,
)
from explorer.games.boss.turns import Turns


class Showdown(Turns):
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
        s.say(
            "money",
            "{seat} takes {n} in {city}, and has {has}.",
            seat=seat,
            n=amount,
            city=city,
            has=s.money[seat],
        )

    @rule("source")
    def gun(self, s: Underworld, seat: int, city: str) -> None:
        """The taker of a gun loses one big gangster for good."""
        s.gangs[city][seat] = s.gangs[city][seat].plus(big=-1)
        s.shot.append(seat)
        s.say(
            "gun", "{seat} takes {city}, and loses a big gangster for good.", seat=seat, city=city
        )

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
        pays = self.chicago_pays(s)
        s.say(
            "chicago-value", "To Chicago's left lies {cards}, so it pays {n}.", cards=cards, n=pays
        )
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
        place = s.row.index(CHICAGO) + 1
        s.say(
            "chicago-moves",
            "Round {n}: Chicago is in place {at} from the left.",
            n=s.round,
            at=place,
        )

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
