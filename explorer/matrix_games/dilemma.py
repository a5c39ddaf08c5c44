"""The prisoner's dilemma, repeated between strategies that remember one turn."""

import numpy as np

from explorer.matrix_games.matrix import Array

REWARD, SUCKER, PUNISHMENT = 3, 0, 1
# Whether it cooperates at first, and after (my move, yours) = CC, CD, DC and DD.
STRATEGIES = {
    "Always cooperate": (1, 1, 1, 1, 1),
    "Always defect": (0, 0, 0, 0, 0),
    "Tit for tat": (1, 1, 0, 1, 0),
    "Grudger": (1, 1, 0, 0, 0),
}


def totals(turns: float, temptation: float, mistakes: float) -> Array:
    """Each strategy's exact expected score against each, when some moves come out wrong."""
    meant = np.array(list(STRATEGIES.values()), dtype=float)
    mine = (meant + mistakes * (1 - 2 * meant))[:, None]
    yours = mine.swapaxes(0, 1)[..., [0, 1, 3, 2, 4]]
    after = np.stack([a * b for a in (mine, 1 - mine) for b in (yours, 1 - yours)], axis=-1)
    chances, visits = after[:, :, :1], np.zeros((len(meant), len(meant), 4))
    for _ in range(int(turns)):
        visits += chances[:, :, 0]
        chances = chances @ after[:, :, 1:]
    return np.asarray(visits @ [REWARD, SUCKER, temptation, PUNISHMENT]).round(9)
