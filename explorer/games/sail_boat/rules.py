"""The rules of Sail Boat: the table, the loop of turns and the end.

Each chapter of the rulebook is a module of functions that take the game first. The class names them
as its methods, in the rulebook's order. They call each other through the game, so a subclass can
override any of them.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from explorer import EVERYONE, Bot, Card, Game, Rule, View, highest, listed, rule
from explorer.games.sail_boat import card_row, economy, islands, meetings, repairs, voyages
from explorer.games.sail_boat.options import BY_LOT, SAME, SailBoatOptions, read_deck
from explorer.games.sail_boat.pieces import (
    GROUPS,
    MEETINGS,
    PLACES,
    STANCES,
    STOCKS,
    WHITE_CARDS,
    Sea,
    production_card,
)
from explorer.games.sail_boat.rulebook import in_force


class SailBoat(Game[Sea], odds="told"):
    """Two islands play a game each, and meet on voyages to trade goods or to take them."""

    title, designer = "Sail Boat", "Taiju Sawada"
    tags = ("collect", "growth", "sealed choices")
    options: SailBoatOptions = SailBoatOptions()
    presets = {
        "source": {},
        "repaired": {
            "rounds": 20,
            "turn_order": "by lot",
            "both_stances": True,
            "fresh_imports": True,
            "gentle_ones": True,
            "import_points": 2,
            "back_to_stock": "all",
            "unloading": "all meetings",
            "surprise": 3,
            "victory": "B sells",
        },
        "tiny": {
            "red_cards": 2,
            "black_cards": "army 2, hostile, orange",
            "stock_percent": 20,
            "explore_cost": 1,
            "max_turns": 36,
        },
    }

    @property
    def how_to_win(self) -> str:
        scoring = "Consuming scores for each kind of goods in your city, unless one runs out."
        if self.options.victory != SAME:
            scoring = "Group A scores by consuming many kinds of goods, and B by selling imports."
        return f"Have the most points on your island at the end. {scoring}"

    def setup(self) -> Sea:
        n, o = self.players, self.options
        s = Sea(
            stock={kind: count * o.stock_percent // 100 for kind, count in STOCKS.items()},
            goods=[{place: {} for place in PLACES} for _ in range(n)],
            points=[0] * n,
            resets=[0] * n,
            pawns=[0] * n,
            produced=[frozenset()] * n,
            last_stance=[None] * n,
            meetings=dict.fromkeys(MEETINGS, 0),
            trades=(0,) * n,
        )
        whites = [production_card(kind, "white") for kind in Counter(WHITE_CARDS).elements()]
        reds = [Card(stance, "red") for stance in STANCES] * o.red_cards
        s.table.add("white cards", whites, seen_by=EVERYONE, removed=True)
        s.table.add("red cards", reds, seen_by=EVERYONE if o.both_stances else (), removed=True)
        s.table.add("deck", read_deck(o.black_cards))
        s.table.add("row")
        s.table.add("voyage")
        s.table.add("discards", seen_by=EVERYONE)
        for seat in range(n):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.add(f"production {seat}", seen_by=EVERYONE)
            s.table.add(f"dock {seat}", seen_by=seat)
        if not o.both_stances:
            s.shuffle("red cards")
        s.shuffle("deck")
        s.then(self.deal)
        s.then(self.begin)
        return s

    def begin(self, s: Sea) -> None:
        if self.options.rounds:
            s.say("last-round", "The game lasts {n:# round}.", n=self.options.rounds)
        if self.options.can_time_out:
            s.say("time-up", "The game lasts at most {n:# turn}.", n=self.options.max_turns)
        if self.options.turn_order != BY_LOT:
            s.say("turn-order", "{seat} starts, for group A.", seat=self.seat_at(1))
        self.next_turn(s)

    def next_turn(self, s: Sea) -> None:
        s.turn += 1
        if self.options.turn_order == BY_LOT:
            self.draw_lots(s)
        else:
            s.ask(self.seat_at(s.turn), self.turn)
        s.then(self.end)

    # The groups, the deal and a turn
    groups = Rule(
        "The first, third, fifth and seventh seats are group A, and the others group B. Each "
        "group plays its own game, with the same stocks and cards."
    )
    islanders = islands.islanders
    strangers = islands.strangers
    deal = islands.deal
    secrecy = Rule("Nobody shows a hand or a peeked card on purpose.", "source")
    seat_at = islands.seat_at
    coming = islands.coming
    turn = islands.turn
    actions = islands.actions
    one_action = islands.one_action
    pass_ = islands.pass_
    done = islands.done

    # Producing, consuming and moving goods
    kinds_made = economy.kinds_made
    produce = economy.produce
    goods_to_take = economy.goods_to_take
    take = economy.take
    each_kind = economy.each_kind
    short_stock = economy.short_stock
    kind_made = economy.kind_made
    empty_city = economy.empty_city
    consume = economy.consume
    appetite = economy.appetite
    use_up = economy.use_up
    goods_to_remove = economy.goods_to_remove
    remove = economy.remove
    consumed = economy.consumed
    score = economy.score
    value = economy.value
    missed = economy.missed
    consume_one = economy.consume_one
    reset = economy.reset
    removed = economy.removed
    move = economy.move
    goods_to_shift = economy.goods_to_shift
    shift = economy.shift
    stays_put = economy.stays_put
    production_card = economy.production_card
    lay = economy.lay
    replace = economy.replace

    # Armies and voyages
    army_card = voyages.army_card
    deploy = voyages.deploy
    hide = voyages.hide
    voyage = voyages.voyage
    voyage_response = voyages.voyage_response
    responses = voyages.responses
    shelter = voyages.shelter
    recall = voyages.recall
    wait = voyages.wait
    voyage_target = voyages.voyage_target
    call_off = voyages.call_off
    visit = voyages.visit
    voyage_stance = voyages.voyage_stance

    # Trades, raids and wars
    declare = meetings.declare
    empty_dock = meetings.empty_dock
    trade = meetings.trade
    battle = meetings.battle
    muster = meetings.muster
    armies_to_use = meetings.armies_to_use
    use = meetings.use
    fight = meetings.fight
    aftermath = meetings.aftermath
    sink = meetings.sink
    war = meetings.war
    spoils = meetings.spoils
    goods_to_seize = meetings.goods_to_seize
    seize = meetings.seize
    raid = meetings.raid
    offer_plunder = meetings.offer_plunder
    goods_to_plunder = meetings.goods_to_plunder
    plunder = meetings.plunder
    city_first = meetings.city_first
    offer_ransom = meetings.offer_ransom
    forfeits = meetings.forfeits
    cards_to_ransom = meetings.cards_to_ransom
    ransom = meetings.ransom
    ransomed = meetings.ransomed

    # The row of black cards
    explore = card_row.explore
    refill = card_row.refill
    extend = card_row.extend
    step_on = card_row.step_on
    further = card_row.further
    explore_on = card_row.explore_on
    row_end = card_row.row_end
    behind_pawn = card_row.behind_pawn
    price = card_row.price
    acquire = card_row.acquire
    pick_up = card_row.pick_up
    payment = card_row.payment
    charge = card_row.charge
    goods_to_pay = card_row.goods_to_pay
    pay = card_row.pay
    paid = card_row.paid

    # Our repairs
    deal_both_stances = repairs.deal_both_stances
    can_lose = repairs.can_lose
    draw_lots = repairs.draw_lots
    drawn = repairs.drawn
    spoil_imports = repairs.spoil_imports
    forgive_imports = repairs.forgive_imports
    exposed = repairs.exposed
    unloads = repairs.unloads
    unloading = repairs.unloading
    surprise_of = repairs.surprise_of
    surprise = repairs.surprise
    sells = repairs.sells
    is_fleeting = repairs.is_fleeting
    selling = repairs.selling
    only_selling = repairs.only_selling
    last_round_over = repairs.last_round_over

    # The end

    @rule("source", ruling="The resets from one roll all happen first.")
    def end(self, s: Sea) -> None:
        """The game ends at once when the stocks of {empty_stocks:# kind} are exhausted, or a
        player has had {resets:# reset}."""
        if s.voyage and s.voyage.stances:
            s.frame()
            self.unloading(s, s.voyage)
        s.voyage, s.arrived = None, frozenset()
        self.selling(s)
        if self.over(s):
            self.winner(s)
        elif s.turn >= self.options.max_turns:
            self.time_up(s)
        else:
            self.next_turn(s)

    def over(self, s: Sea) -> bool:
        """Whether the game has reached its end. If so, it says why."""
        o = self.options
        if o.rounds:
            if not self.last_round_over(s):
                return False
            s.say("last-round", "Round {n} was the last, so the game ends.", n=o.rounds)
        elif ruined := [seat for seat, count in enumerate(s.resets) if count >= o.resets]:
            told = "That makes {n:# reset} for {seat}, so the game ends."
            s.say("end", told, seat=ruined, n=o.resets)
        elif len(s.exhausted) >= o.empty_stocks:
            told = "The {kinds} goods are exhausted, so the game ends."
            s.say("end", told, kinds=listed(s.exhausted))
        else:
            return False
        return True

    @rule(
        "source",
        ruling="A tie is shared. This departs from the draft, which says that there are always "
        "two winners, but gives no way to break a tie.",
    )
    def winner(self, s: Sea) -> None:
        """The highest score in each group wins. The groups are never compared."""
        winners = []
        for name, seats in zip(GROUPS, self.contests, strict=True):
            best = highest({seat: s.points[seat] for seat in seats})
            verb, top = "share" if best[1:] else "wins", s.points[best[0]]
            told = "{seat} {verb} group {name} with {top:# point}."
            s.say("winner", told, seat=best, verb=verb, name=name, top=top)
            winners += best
        s.end("winner", winners)

    @rule("house")
    def time_up(self, s: Sea) -> None:
        """After {max_turns:# turn} the game stops unfinished, with no winner. (With the option
        `time_up_scores`, the highest scores win instead.)"""
        s.say("time-up", "Time is up after {n:# turn}.", n=s.turn)
        if self.options.time_up_scores:
            self.winner(s)
        else:
            s.end("time-up", finished=False)

    def scores(self, s: Sea) -> list[int]:
        return s.points

    @property
    def contests(self) -> list[tuple[int, ...]]:
        return [tuple(range(group, self.players, 2)) for group in (0, 1)]

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return in_force(super().rules, self.options)

    def bots(self) -> Mapping[str, Bot]:
        """The best comes first: the stay-at-home in the draft, but not where imports spoil."""
        bots = dict(super().bots())
        return {"tit-for-tat": bots["tit-for-tat"]} | bots if self.options.fresh_imports else bots

    def round_at(self, turn: int) -> int:
        return (max(turn, 1) - 1) // self.players + 1

    def headline(self, s: Sea) -> str:
        if self.options.rounds:
            return f"round {self.round_at(s.turn)} of {self.options.rounds}"
        return f"turn {max(s.turn, 1)}"

    def secrets(self, view: View[Sea]) -> list[str]:
        seats = range(self.players)
        zones = [
            "voyage",
            "row",
            *(f"{zone} {seat}" for zone in ("hand", "dock") for seat in seats),
        ]
        return [zone for zone in zones if any(not card.public for card in view.zones[zone])]
