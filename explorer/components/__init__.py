"""Stock components: decks, hands, turn order, secret choices, votes, roles, tricks and boards."""

from explorer.components.boards import Board, Piece
from explorer.components.choices import SecretChoice, Tally, Vote, seat_moves
from explorer.components.component import Component
from explorer.components.decks import Deck
from explorer.components.drafts import Draft, SecretPlay
from explorer.components.graphs import GraphBoard
from explorer.components.grids import Cell, HexBoard, SquareBoard
from explorer.components.hands import Hands
from explorer.components.markets import Market, Supply
from explorer.components.packs import standard_pack
from explorer.components.roles import Roles
from explorer.components.tricks import Tricks
from explorer.components.turns import Turns

__all__ = [
    "Board",
    "Cell",
    "Component",
    "Deck",
    "Draft",
    "GraphBoard",
    "Hands",
    "HexBoard",
    "Market",
    "Piece",
    "Roles",
    "SecretChoice",
    "SecretPlay",
    "SquareBoard",
    "Supply",
    "Tally",
    "Tricks",
    "Turns",
    "Vote",
    "seat_moves",
    "standard_pack",
]
