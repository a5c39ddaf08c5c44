"""Questions asked of any game.

Who plays: `bots`, `search`, `rollouts`.
What a viewer is shown of a line: `story`, `telling`, `tree`, `lookahead`, `spoilers`, `hindsight`.
What if: `move_values`, `another_roll`, `another_rule`, `win_chances`, `replay`, `variants`.
Exact answers: `best_play` and `solving`; `payoffs` for tables.
Many games: `simulation`, `report`, `statistics`.
For an author: `mistakes`, and `examples` of each rule.
"""
