"""What OpenSpiel does not declare about its games. A game that is not listed gets the safe case."""

# Something is hidden, but the rules have every player's move made in the open.
OPEN_MOVES = frozenset({
    "bargaining", "blackjack", "bridge", "bridge_uncontested_bidding", "crazy_eights", "deep_sea",
    "gin_rummy", "go_fish", "kuhn_poker", "leduc_poker", "liars_dice", "oh_hell",
    "repeated_leduc_poker", "solitaire", "spades", "tiny_bridge_2p", "tiny_bridge_4p",
    "tiny_hanabi", "universal_poker",
})  # fmt: skip

# Seats 0 and 2 play against 1 and 3.
PARTNERSHIPS = frozenset({"bridge", "euchre", "spades", "tiny_bridge_4p"})

# The printed position and the turn decide all that follows: no ko, repetition or move count.
MEMORYLESS = frozenset({
    "breakthrough", "catch", "clobber", "connect_four", "gomoku", "hex", "mnk", "nim", "othello",
    "tic_tac_toe", "y",
})  # fmt: skip

# So they do here, but for this parameter's limit on the number of moves.
MOVE_LIMITS = {"pig": "horizon"}

# Their notation marks a check, which would tell where the unseen king stands.
UNSEEN_CHECKS = frozenset({"dark_chess"})

# Between hands every seat is given the whole position. The line that starts so has all the cards.
TELLTALE_LINES = {"repeated_leduc_poker": "Cards ("}
