"""A report that spends no time on learning."""

import explorer


def report_on(game, bots=None, **how):
    """A game with no bots of its own is played at random, unless a bot is named."""
    bots = bots or (None if explorer.load(game).bots() else "random")
    return explorer.report(game, bots=bots, jobs=1, **how)
