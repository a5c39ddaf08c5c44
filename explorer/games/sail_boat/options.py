"""Sail Boat's options: the draft's numbers, our rulings on its gaps, and a few variants."""

import re
from dataclasses import dataclass
from typing import Any

from explorer import Card, Options, option
from explorer.games.sail_boat.pieces import BLACK_WHITE, STANCES, STOCKS, production_card
from explorer.parsing import list_text, plain, quoted

SAME, SELLS, ONLY_SELLS = "same", "B sells", "B only sells"
BY_LOT = "by lot"
MAX_BLACK_CARDS = 40
BLACK_CARDS = (
    "black/white, orange, red, gray x2, purple, green, "
    "army 1.5 x3, army 2 x4, army 2.5 x3, cooperate x5, hostile x5"
)


def _black_card(name: str) -> Card:
    if (kind := name.removesuffix(" goods")) in (*STOCKS, BLACK_WHITE):
        return production_card(kind, "black")
    if name in STANCES or re.fullmatch(r"army ([1-9](\.5)?|0\.5)", name):
        return Card(name, "black")
    raise ValueError(
        f"{quoted(name)} is no card. Write cooperate, hostile, an army from `army 0.5` to "
        f"`army 9.5` in halves, or one of: {', '.join((*STOCKS, BLACK_WHITE))}."
    )


def read_deck(text: str) -> list[Card]:
    """Read a list such as `orange, army 2 x4, hostile x5`."""
    cards: list[Card] = []
    for entry in filter(None, plain(text.replace("\n", ",")).split(",")):
        copies = re.fullmatch(r"(.+) x([0-9]{1,3})", entry)
        cards += [_black_card(copies[1])] * int(copies[2]) if copies else [_black_card(entry)]
    if not 1 <= len(cards) <= MAX_BLACK_CARDS:
        raise ValueError(f"it needs 1 to {MAX_BLACK_CARDS} cards, not {len(cards)}.")
    return cards


def _deck_text(value: Any) -> str:
    text = list_text(value)
    read_deck(text)
    return text


@dataclass(frozen=True)
class SailBoatOptions(Options):
    players: int = option(4, "How many play.", 4, 7)

    # Rulings
    turn_order: str = option(
        "alternate groups",
        "Whether the groups alternate, or play goes round the seats, which differ with 5 or 7. "
        "Our repairs: each round starts one seat later, or its order is drawn by lot.",
        choices=("alternate groups", "seat order", "rotating start", BY_LOT),
        ruling="The default. The draft has the two groups play at once.",
    )
    short_production: bool = option(
        True,
        "A player may still produce when the stocks can't supply a full production.",
        ruling="The default. The draft does not cover short stocks.",
    )
    black_white: str = option(
        "foreign",
        "Whether the black/white card makes the other group's kind, or one's own.",
        choices=("foreign", "home"),
        ruling="The default. The draft only names the card.",
    )
    consumer_chooses: bool = option(
        True,
        "The consumer chooses which goods to remove. Otherwise they are drawn at random.",
        ruling="The default. The draft does not say who chooses.",
    )
    empty_city_consumes: bool = option(
        False,
        "A player with an empty city may roll to consume, hoping for a 1.",
        ruling="The default. The draft does not cover an empty city.",
    )
    one_hits: str = option(
        "own group",
        "Whose cities lose goods when a consumer rolls a 1.",
        choices=("own group", "both groups"),
        ruling="The default. The draft says all other players, yet also keeps the groups apart.",
    )
    reset_at_zero: bool = option(
        True,
        "A reset counts toward the end even when the score was already 0.",
        ruling="The default. The draft does not say.",
    )
    back_to_stock: str = option(
        "none",
        "Which removed goods return to the stocks.",
        choices=("none", "payments and ones", "all"),
        ruling="The default. The draft does not say where payments and the losses to a 1 go.",
    )
    reshuffle: bool = option(
        False,
        "When the deck runs out, the black discards are shuffled into a new one.",
        ruling="The default. The draft does not cover an empty deck.",
    )
    empty_docks: bool = option(
        True,
        "A player with no goods at the dock may voyage, and may be the target.",
        ruling="The default. The draft does not cover an empty dock.",
    )
    open_armies_fight: bool = option(
        False,
        "Face-up armies always join a battle. Otherwise their owner may hold them back.",
        ruling="The default. The draft speaks only of turning armies up.",
    )
    spoils_chooser: str = option(
        "winner",
        "Who chooses the goods that the winner of a war takes.",
        choices=("winner", "loser"),
        ruling="The default. The draft does not say who chooses.",
    )
    war_tie: str = option(
        "keep",
        "Whether both sides keep or lose their dock goods when a war is tied.",
        choices=("keep", "lose"),
        ruling="The default. The draft does not cover a tied war.",
    )
    ransom_pick: str = option(
        "by back",
        "How a ransom is taken: at random among one back colour, at random from the whole "
        "hand, or by looking at the hand and choosing.",
        choices=("by back", "blind", "by face"),
        ruling="The default. The draft does not say how the card is picked.",
    )
    max_turns: int = option(
        600,
        "Turns before time is up.",
        1,
        10_000,
        ruling="The limit. Nothing in the draft forces an end.",
    )

    # The draft's numbers
    stock_percent: int = option(100, "The size of the stocks, in percent of the draft's.", 5, 200)
    empty_stocks: int = option(4, "Exhausted kinds that end the game.", 1, len(STOCKS))
    resets: int = option(2, "Resets of one player that end the game.", 1, 99)
    explore_cost: int = option(5, "City goods for each further card explored in a turn.", 0, 20)
    red_cards: int = option(7, "Red cards of each stance.", 2, 20)
    black_cards: str = option(BLACK_CARDS, "The black deck.", read=_deck_text)

    # Variants
    import_points: int = option(
        1, "Points for a kind that the consumer has never produced. The draft gives 1.", 1, 9
    )
    reusable_voyages: bool = option(
        False, "A used voyage card returns to its owner's hand. The draft discards it."
    )
    time_up_scores: bool = option(
        False, "When time is up the highest scores win, which makes a game of fixed length."
    )

    # Repairs
    rounds: int = option(
        0, "Our repair: the game ends after this many rounds, and no sooner. 0 is off.", 0, 80
    )
    both_stances: bool = option(
        False, "Our repair: everyone keeps a red card of each stance for the whole game."
    )
    fresh_imports: bool = option(
        False, "Our repair: imports spoil once they have scored, and running out of one is safe."
    )
    gentle_ones: bool = option(False, "Our repair: a rival's 1 never takes a kind's last good.")
    unloading: str = option(
        "never",
        "Our repair: after which meetings the imports gained go straight to the city.",
        choices=("never", "trades", "all meetings"),
    )
    surprise: int = option(0, "Our repair: what a raiding voyager adds in the battle.", 0, 6)
    victory: str = option(
        SAME,
        "Our repair: group B scores by selling its imports, as well as by consuming or instead. "
        "The designer wished for different victory conditions, but gave none.",
        choices=(SAME, SELLS, ONLY_SELLS),
    )

    # A turn takes a few decisions, and at most about one for each good and card in the game.
    turn_limit: int = option(1_000_000, "Decisions before the game stops unfinished.", 1, 1_000_000)

    @property
    def can_time_out(self) -> bool:
        return not 0 < self.rounds * self.players <= self.max_turns

    def __post_init__(self) -> None:
        fewest = self.players if self.both_stances else -(-self.players // 2)
        if self.red_cards < fewest:
            raise ValueError(
                f"Option red_cards must be at least {fewest} for {self.players} players, "
                f"not {self.red_cards}."
            )
