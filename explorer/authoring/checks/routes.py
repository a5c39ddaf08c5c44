"""Finding a secret move that shows in where cards go, which everyone sees."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from explorer.authoring.checks.playouts import nodes_of
from explorer.authoring.checks.twins import Swap, other_choices, twins
from explorer.engine import CHANCE, SPECTATOR, Timeline, seat_name
from explorer.engine.play.node import Node
from explorer.engine.table.table import Act
from explorer.text.wording import quoted

MOST_MOVES, MOST_OTHERS = 16, 2  # secret moves a game, and others tried in the place of each
MOST_STEPS = 24  # for which each of those is followed
Way = tuple[str, str]


def ways_of(acts: Iterable[Act], places: bool = False) -> list[Way]:
    """From where and to where cards went, in order. `acts` has the newest first."""

    def spot(zone: str, at: int | None) -> str:
        return f"place {at + 1} of {zone}" if places and at else zone

    ways = []
    for verb, _, _, *details in acts:
        if verb in ("move", "pick"):
            ways.append((spot(*details[:2]), spot(*details[2:4])))
        elif verb in ("deal", "merge"):
            ways.append((details[0], details[1]))
    return ways[::-1]


def first_other_way(real: Sequence[Way], other: Sequence[Way]) -> str:
    """The first way that differs, in words, or nothing."""
    for a, b in zip_longest(real, other):
        if a != b:
            return "from {} to {}".format(*(a or b))
    return ""


def _shown(nodes: list[Node], swap: Swap) -> str:
    """The way that gives a choice away before the rules say anything that tells of it."""
    for pair in islice(twins(nodes, swap), MOST_STEPS):
        steps = [(n.position.known_to(SPECTATOR), n.parent.position) for n in pair if n.parent]
        said, other_said = ([*known.past(since)] for known, since in steps)
        if said != other_said:
            break
        places = swap.move.card is None  # a card that is named has to come from its own place
        if way := first_other_way(*(ways_of(known.acts(since), places) for known, since in steps)):
            return way
    return ""


def shown_choice(played: Sequence[Timeline]) -> str:
    """A warning, or nothing."""
    for nodes in map(nodes_of, played):
        made = (
            (start, node.move, seat)
            for start, node in enumerate(nodes)
            if node.parent and node.move and node.move.secret
            if (seat := node.parent.position.actor) is not None and seat is not CHANCE
        )
        for start, move, seat in islice(made, MOST_MOVES):
            swaps = other_choices(nodes, start)
            for swap in swaps[:: 1 + len(swaps) // (MOST_OTHERS + 1)]:
                if way := _shown(nodes, swap):
                    return (
                        f"{seat_name(seat)}'s secret move {quoted(str(move))} shows in where cards "
                        f"go: it decides whether a card goes {way}. Everyone sees that, even of a "
                        "card that is face down. To swap roles unseen, use Roles.swap. If the "
                        "choice is meant to be known by then, tell it with s.say."
                    )
    return ""
