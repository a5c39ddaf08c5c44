"""The game that the source uses to teach the rules.

The source gives the hands, the first two turns, the first two eliminations and the final bets.
The moves between them, and Red's secret card, are ours. Its yellow player is Red here, and its
red player is Blue.
"""

from explorer import Timeline
from explorer.games.soul_tokens.rules import SoulTokens
from explorer.parsing import unknown

RED = "Wamuu 0, Wamuu 3, Wamuu 5, Jonathan 9, Dio Brando 4, Jotaro 10, Polnareff 1, Relic 3"
BLUE = "Kars 3, Kars 4, Kars 10, Dio Brando 0, Joseph 1, DIO 8, Polnareff 10, Relic 1"
DECK = (
    "Jotaro 4, Joseph 2, Jotaro 8, Polnareff 7, Jonathan 7, DIO 2, Jotaro 9, Joseph 5, "
    "Dio Brando 6, Wamuu 7, Polnareff 0, Wamuu 8, Kars 7, Jonathan 6, Jotaro 7, Joseph 7, "
    "Wamuu 9, Jonathan 8, Kars 6, Jotaro 6, Wamuu 10, Jonathan 10, Jotaro 5"
)
# A line a turn, from Red's first.
STAGES = {
    "start": ["bet Polnareff, play Dio Brando 4, done"],
    "secret": ["secret Polnareff 10", "secret Jotaro 10"],
    "first row": [
        "play Kars 4, done",
        "bet Wamuu, play Wamuu 5, done",
        "play Joseph 2, done",
        "play Jonathan 9, done",
        "play Polnareff 7, done",
        "play Jotaro 4, done",
    ],
    "tie": ["play DIO 2, done"],
    "elimination": ["play Relic 3 on Joseph, done"],
    "reveal": ["reveal, bet Wamuu, play Kars 10, discard DIO 8, done"],
    "ability": ["bet Jotaro, play Jotaro 8, use, play Jonathan 7, play Wamuu 3, done"],
    "relic": [
        "play Relic 1 on Jotaro, done",
        "play Jotaro 9, done",
        "play Joseph 5, done",
        "play Dio Brando 6, done",
        "play Wamuu 7, done",
    ],
    "lost bets": ["play Polnareff 0, discard Polnareff 1, done"],
    "control": [
        "bet Wamuu, play Wamuu 8, done",
        "play Jonathan 6, done",
        "play Dio Brando 0, done",
        "play Jotaro 7, decline, done",
        "play Kars 7, done",
        "play Joseph 7, done",
        "play Joseph 1, done",
        "bet Jonathan, play Jonathan 8, done",
        "play Wamuu 9, done",
        "play Jotaro 6, decline, done",
        "play Kars 6, done",
        "play Jonathan 10, done",
        "play Wamuu 10, done",
        "play Jotaro 5, decline, done",
    ],
    "last card": ["play Kars 3"],
}


def example(stage: str = "start") -> Timeline:
    """The whole game, with the cursor just before a stage, or at the "end"."""
    if stage not in (*STAGES, "end"):
        raise unknown("stage", stage, (*STAGES, "end"))
    deal = {"hand 0": RED.split(", "), "hand 1": BLUE.split(", "), "deck": DECK.split(", ")}
    timeline, starts = SoulTokens(abilities="sourced").start(seed=1, deal=deal), {}
    for name, turns in STAGES.items():
        starts[name] = timeline.node
        for move in ", ".join(turns).split(", "):
            timeline.play(move)
    timeline.jump(starts.get(stage, timeline.node))
    return timeline
